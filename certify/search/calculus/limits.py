"""Strategies that send a variable to infinity, where the term is least."""

from __future__ import annotations

from functools import partial

from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term, replace, subterms, var
from ...kernel.functions.derivatives import derivative
from ...kernel.goals import Context, Goal, established
from ..intervals.series import plan_series
from ..intervals.tasks import Hopeless
from ..prover import SIGN, Proof, Prover, Step
from ..tools.forms import collected, form
from ..tools.lemmas import with_lemma
from ..tools.terms import Approach, ends, moving

_FAR = 2**20


def _others_bounded(goal: Goal, name: str) -> bool:
    """Whether the target has other variables, and they are all bounded."""
    others = [goal.context.ranges[n] for n in moving(goal.context, goal.targets[-1].term) if n != name]
    return bool(others) and not any(None in span[:2] for span in others)


def _far_out(prover: Prover, goal: Goal, depth: int, name: str, side: int) -> Proof | None:
    """The last subgoal of `limit` or `telescope`: by one series if the other variables allow it."""

    def series(prover: Prover, goal: Goal, depth: int) -> Proof | None:
        approach = Approach(name, None, side)
        try:
            with prover.for_free():
                plan = plan_series(prover, goal.context, *goal.targets[0], approach)
        except Hopeless:
            return None
        return prover.via(goal, [plan.step(approach)], 1) if plan and plan.start <= _FAR else None

    if _others_bounded(goal, name):
        if proof := prover.once_defined(goal, depth, series):
            return proof
    return prover.prove(goal, depth)


def by_limit(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The term falls towards infinity, and its limit there is not negative."""
    (f, op), context = goal.targets[0], goal.context
    for name in moving(context, f) if op != "!=" else ():
        for side in (1, -1):
            unbounded = all(end.side == side for end in ends(context, name))
            if unbounded and not prover.doubt(Goal(context, (Relation(-side * derivative(f, name), ">="),))):
                far = partial(_far_out, name=name, side=side)
                if proof := prover.via(goal, [["limit", name, side, str(_FAR)]], depth - 1, far):
                    return proof
    return None


def _has_gamma(value: Term) -> bool:
    return any(part.op in ("gamma", "lgamma", "polygamma") and part.free for part in subterms(value))


def _without_gamma(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    found = form(prover, goal.context, goal.targets[0].term)
    simpler = collected(found.ring, found.poly)
    return None if _has_gamma(simpler) else prover.via(goal, [found.step(simpler)], depth)


def by_telescoping(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """As `by_limit`, from x to x + 1, if the Gamma family cancels in that difference."""
    (f, op), context = goal.targets[0], goal.context
    for name in moving(context, f) if op != "!=" and _has_gamma(f) else ():
        step: Step = ["telescope", name, str(_FAR)]
        alone_unbounded = _others_bounded(goal, name) and all(end.side > 0 for end in ends(context, name))
        if not alone_unbounded or not (parts := prover.apply(goal, step)):
            continue
        falls = None if prover.doubt(parts[0]) else prover.once_defined(parts[0], depth, _without_gamma)
        if falls and (far := _far_out(prover, parts[1], depth - 1, name, 1)):
            return [step, *falls, *far]
    return None


def vanishing_period(prover: Prover, goal: Goal, depth: int, name: str) -> Proof | None:
    """The term is 0, since it has period 1 in this variable and tends to 0."""
    f, context = goal.targets[0].term, goal.context
    above, below = Relation(f, ">="), Relation(-f, ">=")

    def bound(relation: Relation, known: Context) -> Proof | None:
        steps: list[Step] = [["first", 1], ["telescope", name, str(_FAR)]]
        return prover.via(Goal(known, established(relation)), steps, max(depth, 1))

    def from_above(prover: Prover, goal: Goal, depth: int) -> Proof | None:
        return with_lemma(prover, goal, below, bound(below, goal.context), [SIGN], depth)

    return with_lemma(prover, goal, above, bound(above, context), [], depth, from_above)


def by_vanishing_period(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """An identity of the Gamma family whose sides have the same recurrence, and agree at infinity."""
    f, context = goal.targets[0].term, goal.context
    for name in moving(context, f) if _has_gamma(f) else ():
        found = form(prover, context, f - replace(f, {var(name): var(name) + 1}))
        if found.ring.is_zero(found.poly) and (proof := vanishing_period(prover, goal, depth, name)):
            return proof
    return None
