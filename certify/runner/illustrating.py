"""Adds to a verdict what helps its reader: values of sides that the kernel cannot enclose, or advice."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from certify.claims.files import Claim
from certify.claims.results import Result
from certify.claims.verify import with_sides
from certify.kernel.core.scope import RANGED
from certify.kernel.core.terms import Term, subterms
from certify.kernel.errors import InputError
from certify.kernel.syntax.statement import Statement
from certify.workers.jobs import Job, Stopped
from certify.workers.scheduler import Clock, Work


def _by_arb(value: Term, digits: int) -> tuple[str, str] | None:
    if any(part.op in ("limit", "integral") for part in subterms(value, deep=True)):
        from certify.balls.values import enclose

        with suppress(InputError, ArithmeticError):
            return enclose(value, digits).enclosure
    return None


def _explained(fields: dict[str, Any], link: int, witness: dict[str, str]) -> Any:
    from certify.display.sides import explained

    return explained(fields, link, witness, _by_arb)


def _on_integers(fields: dict[str, Any], witness: dict[str, str]) -> str:
    """Advice, if the witness has a fraction for a variable of an index or of the end of a sum."""
    statement = Statement(**fields)
    parts = subterms(*(one.term for one in statement.conclusions + statement.hypotheses), deep=True)
    ends = (end for part in parts if part.op in (*RANGED, "entry") for end in part.args)
    counting = {name for end in ends for name in end.free}
    names = [
        name for name, value in witness.items() if name in counting and not re.fullmatch(r"-?\d+", value)
    ]
    advice = f"list {', '.join(names)} among the integers: indices and the ends of a sum must be whole"
    return advice if names else ""


def illustrated(result: Result, claim: Claim, clock: Clock) -> Work[Result]:
    """Checking needs no Arb, so this comes after it."""
    if result.verdict == "undefined" and result.format > 1 and result.expect != "undefined":
        with suppress(Stopped, InputError):
            advice = yield Job(_on_integers, (claim.written, result.witness), min(1.0, clock.left()))
            return result.replace(advice=advice)
    if result.verdict != "refuted" or result.format == 1 or len(result.sides) > 1:
        return result
    return (yield from with_sides(result, claim, clock, _explained))
