"""Tries the values of bounded integers in an equation, as for the divisors of a number."""

from __future__ import annotations

from gmpy2 import mpq

from ...kernel.core.relations import Relation
from ...kernel.core.terms import var
from ...kernel.goals import Context, Goal, Range
from ...kernel.numeric.signs import Signs
from ..assumptions.absurdity import absurd
from ..prover import SIGN, Proof, Prover, have
from ..reals.proving import by_real_arithmetic
from ..tools.numbers import closed_ends, cut
from ..tools.order import assumptions
from ..tools.terms import moving, root

_MOST_CUTS = 60  # inside each other
_FAR = 2**40  # a bound beyond this is of no use
_GUESSED_BOUNDS = (16, 1024)


def _tied(context: Context) -> list[str]:
    """The integer variables in equations."""
    names = (name for value, op in assumptions(context) if op == "=" for name in moving(context, value))
    return [name for name in dict.fromkeys(names) if name in context.integers]


def _lowest(context: Context) -> str | None:
    """The bounded one with the lowest values: the others then follow from the equation."""
    ends = {name: closed_ends(context.ranges[name]) for name in _tied(context)}
    reach = {name: max(map(abs, both)) for name, both in ends.items() if len(both) == 2}
    return min(reach, key=reach.__getitem__, default=None)


def _narrowed(goal: Goal) -> tuple[Proof, Goal]:
    """Cut off the values that an equation excludes for an integer in which it is linear."""
    steps: Proof = []
    context = goal.context
    for value, op in assumptions(context):
        for name in moving(context, value) if op == "=" else ():
            if name not in context.integers or (at := root(value, name)) is None:
                continue
            span, x = Signs(context, 64).span(at), var(name)
            for side, end in ((1, span.lo), (-1, span.hi)):
                if abs(end) < _FAR and not context.void:
                    inside = Relation(side * x + (-side * mpq(end)) // 1, ">=")
                    if (outside := context.assume(inside.negated())).void or not (closed := absurd(outside)):
                        continue
                    steps += [["cases", *have(inside.negated())[1:]], SIGN, *closed]
                    context = context.assume(inside)
    return steps, Goal(context, goal.targets)


def _vanishing_factor(goal: Goal) -> str | None:
    """An integer that may be 0, if only that keeps the integers from being bounded."""
    names = [name for name in _tied(goal.context) if goal.context.ranges[name].lo == 0]
    positive = goal.context.assume(*(Relation(var(name), ">") for name in names))
    return names[0] if names and _lowest(_narrowed(Goal(positive, ()))[1].context) else None


def _in_parts(prover: Prover, goal: Goal, depth: int, cuts: int) -> Proof | None:
    prover.tick(len(goal.context.hypotheses))
    if end := absurd(goal.context):
        return end
    steps, goal = _narrowed(goal)
    if end := absurd(goal.context):
        return steps + end
    if prover.apply(goal, SIGN) is not None:
        return [*steps, SIGN]
    ranges = goal.context.ranges
    if name := _lowest(goal.context):
        at = cut(ranges[name], True)
    else:
        name, at = _vanishing_factor(goal), 0
    if name is None or cuts > _MOST_CUTS:
        rest = (by_real_arithmetic(prover, goal, 0) or prover.prove(goal, depth)) if cuts else None
        return rest and steps + rest
    proof: Proof = [*steps, ["split", name, str(at)]]
    for part in prover.apply(goal, proof[-1]) or ():
        if (rest := _in_parts(prover, part, depth, cuts + 1)) is None:
            return None
        proof += rest
    return proof


def _bounded(prover: Prover, goal: Goal) -> tuple[Proof, Goal]:
    """With both ends for one of the integers, if real arithmetic finds them."""
    for bound in _GUESSED_BOUNDS:
        for name in _tied(goal.context):
            steps: Proof = []
            narrower = goal
            for relation in Range(mpq(-bound), mpq(bound), False, False).relations(var(name)):
                if not Signs(goal.context, 64).shows(relation):
                    if not (proof := by_real_arithmetic(prover, Goal(narrower.context, (relation,)), 0)):
                        break
                    steps += [have(relation), ["first", 1], SIGN, *proof]
                    narrower = narrower.assuming(relation)
            else:
                return steps, narrower
    return [], goal


def by_integer_ranges(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Halve the range of one, and narrow the others, until the equation fails or the target holds."""
    depth = min(depth - 1, 1)
    if (proof := _in_parts(prover, goal, depth, 0)) or _lowest(goal.context):
        return proof
    steps, goal = _bounded(prover, goal)
    rest = _in_parts(prover, goal, depth, 0) if steps else None
    return rest and steps + rest
