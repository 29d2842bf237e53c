"""`assert_proved`, and the message with which a test of a claim fails."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from certify.api import prove
from certify.claims.paths import AnyPath
from certify.claims.results import Result
from certify.display.ids import shown_id
from certify.report.terminal import display_lines, evidence_lines, expectation, message, statement_lines
from certify.report.text import plain
from certify.workers.scheduler import DEFAULT_TIMEOUT


def explain(result: Result, display: str = "") -> str:
    """The verdict, the statement, and the counterexample with both sides there."""
    if result.verdict == "error":
        return plain(message(result.reason))
    heading = result.verdict + (f", {expectation(result)}" if result.expect else "")
    if result.witness:
        heading += "; at " + ", ".join(f"{name} = {value}" for name, value in result.witness.items())
    warnings = (("warning", text) for text in result.warnings)
    details = [*display_lines(result, display), *statement_lines(result), *evidence_lines(result), *warnings]
    lines = (f"  {label:<11}{text}" for label, text in details)
    return plain("\n".join([heading, *lines]))


def warn(result: Result) -> None:
    import warnings

    for text in result.warnings:
        warnings.warn(plain(f"{shown_id(result.id)}: {text}"), stacklevel=3)


def assert_proved(
    show: object,
    *,
    assume: object = (),
    integers: object = (),
    define: Mapping[Any, object] | None = None,
    exists: object = (),
    proof: str | Iterable[str] = (),
    preamble: AnyPath | Iterable[AnyPath] = (),
    timeout: float = DEFAULT_TIMEOUT,
    isolate: bool = True,
) -> Result:
    """As `prove`, but raise `AssertionError`, with the counterexample, unless the claim is proved."""
    __tracebackhide__ = True
    result = prove(
        show,
        assume=assume,
        integers=integers,
        define=define,
        exists=exists,
        proof=proof,
        preamble=preamble,
        timeout=timeout,
        isolate=isolate,
    )
    if not result:
        raise AssertionError(explain(result))
    warn(result)
    return result
