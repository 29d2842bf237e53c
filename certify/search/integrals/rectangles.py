"""Compares an integral with a sum: each term bounds the body on the unit interval before or after it."""

from __future__ import annotations

from functools import partial

from ...kernel.core.relations import Relation
from ...kernel.core.scope import ranged
from ...kernel.core.terms import ZERO, Term, is_integer, rebuild
from ...kernel.errors import require
from ...kernel.goals import Goal
from ..limits.steps import after, attempt, equal_to_one_of, keeping, note, plainly, take
from ..prover import SIGN, Proof, Prover
from ..sums.linear import follows, tidy
from ..sums.plain import Work
from ..sums.summands import Combination, at, combinations, moving_entry
from ..sums.termwise import termwise_step
from ..tools.terms import HOLE, text
from . import ranges
from .ranges import Bound, Integral

_DEPTH = 2  # for the comparison of the body with a term


def _compare(work: Work, node: Term, lower: Bound | None, upper: Bound | None, strict: bool = False) -> Term:
    """Gives the term that is then known to have a value or a sign."""
    step = Integral(work.prover, work.goal.context, node).compare(lower, upper, strict)
    require(ranges.take(work, step, _DEPTH), "the body does not compare")
    return work.goal.context.hypotheses[-1].term


def _nothing_between(prover: Prover, goal: Goal) -> Proof:
    """The last two hypotheses put the variable strictly between two equal ends."""
    if goal.context.void:
        return [["empty"]]
    known = goal.context.hypotheses
    return [["contradict", len(known) - 2], ["algebra", text(known[-1].term), []], SIGN]


def _one_term(prover: Prover, goal: Goal, area: Term, height: Term, side: int, i: Term) -> Proof:
    """The area grows from i to i + 1 by more (side 1) or by less than the height."""
    work, before, later = Work(prover, goal), at(area, i), at(area, i + 1)
    piece = Integral(prover, goal.context, ranged("integral", area.bodies[0], before.args[1], later.args[1]))
    take(work, ["divide", text(later), text(before.args[1])])
    for node in (before, piece.node):
        _compare(work, node, None, None)
    bounds: tuple[Bound | None, ...] = ((at(height, i) * piece.t, ()), None)[::side]
    known = _compare(work, piece.node, bounds[0], bounds[1], goal.targets[-1].op == ">")
    return work.proof + equal_to_one_of(known)(prover, work.goal)


def _gain(work: Work, node: Term, sums: Combination, side: int, op: str, shift: int) -> list[Relation]:
    area, i = rebuild(node, (node.args[0], HOLE + shift)), Integral(work.prover, work.goal.context, node).t
    signed = Combination({part: -side * c for part, c in sums.factors.items()}, ZERO)

    def by_terms(inner: Work) -> None:
        each = partial(_one_term, area=area, height=sums.summand, side=side, i=i)
        empty = Integral(inner.prover, inner.goal.context, at(area, sums.ends[0]))
        take(inner, empty.compare((ZERO, ()), (ZERO, ())), plainly, plainly, _nothing_between)
        take(inner, termwise_step(signed, i.value, -side * area, op), plainly, each)
        total, nothing = (h.term for h in inner.goal.context.hypotheses[:-3:-1])
        note(inner, wanted, equal_to_one_of(total + side * nothing))

    note(work, wanted := Relation(side * (node - sums.sums), op), after(by_terms))
    return [wanted]


def by_rectangles(work: Work, node: Term, side: int, op: str, other: Term) -> bool:
    """Gain a bound on a convergent integral by the sums in `other`, but for a few terms at their ends."""
    for found in combinations(other) if op != "=" and len(node.args) == 2 else ():
        for shift in () if moving_entry(found.summand) else (0, -1):
            lo, hi = tidy(node.args[0] - shift), tidy(node.args[1] - 1 - shift)
            gaps = (tidy(new - old) for new, old in zip((lo, hi), found.ends, strict=True))
            if all(is_integer(gap) and abs(gap.value) <= work.prover.effort.peeled_terms for gap in gaps):
                sums = Combination({rebuild(part, (lo, hi)): c for part, c in found.factors.items()}, ZERO)
                strength = op if follows(work.goal.context, hi - lo) else ">="
                plan = partial(_gain, node=node, sums=sums, side=side, op=strength, shift=shift)
                if attempt(work, partial(keeping, plan=plan)):
                    return True
    return False
