"""Compares two sides of the same shape part by part."""

from __future__ import annotations

from ... import library
from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term, add, mul
from ...kernel.goals import Goal
from ...kernel.numeric.signs import Signs
from ..prover import Proof, Prover, Step, have
from ..tools.terms import factors_of, text, two_sides

_ORDER = library.PREFIX + "power-monotone"


def _same_exponent(prover: Prover, goal: Goal, large: Term, small: Term) -> bool:
    """Whether they are powers with one variable exponent, which seems not to be negative."""
    if not (large.op == small.op == "pow" and large.args[1] is small.args[1] and large.args[1].free):
        return False
    return -1 not in prover.signs(goal.context, large.args[1])


def _of_products(goal: Goal, large: list[Term], small: list[Term]) -> list[Step]:
    """The difference is a sum of steps, in each of which one factor grows."""
    pairs = list(zip(large, small, strict=True))
    needs = [*(a - b for a, b in pairs if a is not b), *large[1:], *small[:-1]]
    steps = (mul(*small[:i], a - b, *large[i + 1 :]) for i, (a, b) in enumerate(pairs) if a is not b)
    signs, wanted = Signs(goal.context, 64), (Relation(need, ">=") for need in dict.fromkeys(needs))
    return [*(have(need) for need in wanted if not signs.shows(need)), ["algebra", text(add(*steps)), []]]


def by_like_sides(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Powers with one exponent by their bases, and products of such powers factor by factor."""
    if not (sides := two_sides(goal.targets[0].term)) or not library.is_lemma(_ORDER):
        return None
    if _same_exponent(prover, goal, *sides):
        (y, s), (x, _) = (side.args for side in sides)
        cited: Step = ["cite", _ORDER, {"x": text(x), "y": text(y), "s": text(s)}]
        return prover.via(goal, [cited, ["algebra", text(sides[0] - sides[1]), []]], depth)
    large, small = (list(factors_of(side)) for side in sides)
    if len(large) == len(small) > 1 and any(
        a is not b and _same_exponent(prover, goal, a, b) for a, b in zip(large, small, strict=True)
    ):
        return prover.via(goal, _of_products(goal, large, small), depth)
    return None
