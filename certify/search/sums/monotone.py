"""Orders the distant entries of a sequence, where a hypothesis orders its neighbours."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from ...kernel.core.terms import ZERO, Term, is_integer
from ...kernel.goals import Goal
from ..lemmas.plans import Instance, Plan, instance
from ..prover import Proof, Prover
from ..tools.indexed import visible
from ..tools.terms import HOLE
from .entries import by_instances
from .indices import make_tidy
from .instances import asserted, facts_of, indices_at_hand
from .linear import follows, tidy
from .summands import at, offsets, tidied
from .telescoping import ahead


def _rising(every: Term) -> Iterator[Term]:
    """The terms in `HOLE` of which it says that they do not fall from an index to the next."""
    for value, op in facts_of(every):
        for step in (value, -value) if op == "=" else (value,):
            held = ahead(step)
            if offsets(held) and tidy(tidied(step - at(held, HOLE + 1) + held)) is ZERO:
                yield held


def _orders(goal: Goal) -> Iterator[Instance]:
    """Between the entries at hand, and the first and the last one of which the hypothesis speaks."""
    for every in (every for every in asserted(goal) if len(every.args) == 2):
        for held in _rising(every):
            first, last = every.args[0], tidy(every.args[1] + 1)
            at_hand = indices_at_hand(goal, held)
            for lo, hi in permutations(dict.fromkeys([*at_hand, first, last]), 2):
                if (lo in at_hand or hi in at_hand) and not is_integer(tidy(hi - lo)):
                    if all(follows(goal.context, gap) for gap in (lo - first, hi - lo, last - hi)):
                        yield instance("monotone", (lo, hi), a=held)


def by_monotone_entries(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if any(part.op != "entry" for part in visible(goal.targets[0].term)):
        return None
    plan = Plan(prover, goal)
    if not [order for order in _orders(goal) if plan.cite(order)]:
        return None
    make_tidy(plan)
    return plan.finish([["empty"]] if plan.goal.context.void else by_instances(prover, plan.goal, depth))
