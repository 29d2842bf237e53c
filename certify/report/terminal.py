"""Results as lines for a terminal."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from certify.claims.results import BAD_INPUT, OK, UNDECIDED, Result, Side
from certify.display.findings import UNLISTED, has_sequences, sampling_text, threshold_text
from certify.display.ids import shown_id, shown_path, unpadded
from certify.report.text import complain, one_line, say

_WIDTH = len("undecided") + 2


def _pair(enclosure: Sequence[str]) -> str:
    return f"[{enclosure[0]}, {enclosure[1]}]"


def _point(point: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {one_line(value)}" for name, value in point.items())


def _side(side: Side) -> str:
    if side.text == side.exact or re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", side.text):
        return side.text
    if side.exact is None:
        return f"{side.text} is in {_pair(side.enclosure)}"
    return f"{side.text} = {side.exact}"


def _field_lines(fields: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield from (("define", f"{head} = {body}") for head, body in fields["define"].items())
    if fields["integers"]:
        yield "integers", ", ".join(fields["integers"])
    yield from (("assume", text) for text in fields["assume"])
    yield "show", fields["show"]


def display_lines(result: Result, display: str) -> Iterator[tuple[str, str]]:
    """Where to mend a paper. The message of an error has that already."""
    if display and result.status not in (OK, BAD_INPUT):
        yield "display", shown_path(display)


def statement_lines(result: Result) -> Iterator[tuple[str, str]]:
    """What was claimed, as the kernel parsed it, and what `against` asked for: (label, text) pairs."""
    if result.exists:
        yield "exists", ", ".join(result.exists)
    if result.fields:
        define = {k: v for k, v in result.fields["define"].items() if k not in (result.constants or ())}
        yield from _field_lines(result.fields | {"define": define})
    if result.asked:
        yield from (("asked", f"{label} {text}") for label, text in _field_lines(result.asked))


def message(text: str) -> str:
    """A reason may quote a certificate. Only its indentation and a line with a caret keep their spaces."""
    lines = text.split("\n")
    return "\n".join(line if line.strip(" ") == "^" else line[:2] + unpadded(line[2:]) for line in lines)


def expectation(result: Result) -> str:
    """How a verdict with a certificate compares with the expected one."""
    if result.status == OK:
        return "as expected"
    return "but may be vacuous" if result.verdict == result.expect else f"expected {result.expect}"


def evidence_lines(result: Result) -> Iterator[tuple[str, str]]:
    """Why it has its verdict: the witness and both sides there, or where the search stuck."""
    if result.constants:
        yield "constants", _point(result.constants)
    if result.threshold:
        yield "threshold", one_line(threshold_text(*result.threshold))
    if result.witness:
        yield "at", _point(result.witness)
    if result.witness is not None and result.fields and has_sequences(result.fields):
        yield "entries", UNLISTED
    for text, holds in result.comparisons:
        yield "holds" if holds else "fails", text
    for index, side in enumerate(result.sides):
        yield "" if index else "values", _side(side)
    if result.part:
        yield "no value", one_line(result.part)
    if result.verdict == "vacuous":
        yield "reason", "the assumptions contradict each other"
    if result.reason and result.verdict != "error":
        yield "reason", message(result.reason)
    if result.stuck:
        goal, where, enclosure = result.stuck
        if goal:
            yield "stuck on", goal
        if where:
            yield "where", ", ".join(f"{name} in {span}" for name, span in where.items())
        if enclosure:
            yield "enclosure", _pair(enclosure)
    if result.sampled:
        yield "sampled", one_line(sampling_text(*result.sampled))
    if result.advice:
        yield "try", result.advice


def _notes(result: Result) -> Iterator[tuple[str, str]]:
    for name in result.unconstrained:
        kind = "integers" if result.fields and name in result.fields["integers"] else "real numbers"
        yield "note", f"no assumption mentions {name}, so it ranges over all {kind}"
    yield from (("warning", text) for text in result.warnings)


def _grounds(result: Result) -> Iterator[tuple[str, str]]:
    from certify.kernel.core.facts import FACTS

    if result.cites:
        yield "cites", ", ".join(shown_id(cited.id) for cited in result.cites)
    yield from (("fact", f"{name} ({FACTS[name].source})") for name in result.facts)


def show_result(
    result: Result, *, statement: bool = False, grounds: bool = False, name: bool = True, display: str = ""
) -> None:
    """One line for a verdict that was expected, and the details for any other, with its `display`'s place."""
    colour = {OK: "green", UNDECIDED: "yellow"}.get(result.status, "red")
    notes = [f"{result.seconds:.1f} s"] * (result.seconds >= 1)
    if result.record and name and result.expect and (result.status != OK or not result):
        notes.insert(0, expectation(result))
    heading = "  ".join([shown_id(result.id)] * name + [f"({', '.join(notes)})"] * bool(notes))
    say(heading, lead=result.verdict.ljust(_WIDTH if heading else 0), colour=colour)
    lines = [*display_lines(result, display)]
    lines += statement_lines(result) if statement or result.from_latex or result.status != OK else []
    lines += [*evidence_lines(result), *_notes(result), *(_grounds(result) if grounds else ())]
    for label, text in lines:
        say(text.replace("\n", "\n" + " " * (_WIDTH + 2)), lead=f"  {label:<{_WIDTH}}", colour="dim")


def show_error(result: Result) -> None:
    if result.status == BAD_INPUT:
        complain(f"error: {message(result.reason)}")


def summary(results: Sequence[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    parts = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
    surprises = sum(result.record is not None and result.status != OK for result in results)
    return parts + (f"; {surprises} not as expected" if surprises else "")
