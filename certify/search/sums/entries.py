"""Proves a goal from what the hypotheses say of the particular entries and sums in it."""

from __future__ import annotations

from itertools import combinations

from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term
from ...kernel.goals import Goal
from ..prover import Proof, Prover
from ..tools.indexed import visible
from ..tools.terms import text
from .instances import facts_of, instantiate
from .linear import tidy
from .models import seems_false
from .notes import at_hand, note_bounds, note_signs
from .numbers import as_numbers, fails_as_numbers
from .plain import Work
from .summands import moves


def _identify(work: Work) -> None:
    """Entries of one sequence in the targets are the same if the hypotheses make their indices equal."""
    found = [part for part in visible(*(value for value, _ in work.goal.targets)) if part.op == "entry"]
    for a, b in combinations(found, 2):
        for u, v in zip(a.args, b.args, strict=True) if a.value == b.value else ():
            if tidy(u - v).free and u.op != "num":
                work.take(["replace", text(u), text(v)], by_numbers=True)


def _signs_may_do(prover: Prover, goal: Goal) -> bool:
    """Whether it may hold as a goal about numbers, with the signs that its sums seem to have."""
    options = (Relation(side * p, op) for p in at_hand(goal) for side in (1, -1) for op in (">", ">="))
    likely = [sign for sign in options if not seems_false(prover, Goal(goal.context, (sign,)))]
    return bool(likely) and not fails_as_numbers(prover, Goal(goal.context.assume(*likely), goal.targets))


def _from_instances(work: Work, depth: int) -> Proof | None:
    """Each round of instances may bring in more entries, as a recurrence does."""
    for rounds in range(work.prover.effort.instance_rounds):
        if not instantiate(work) and rounds:
            break
        tried = None
        for termwise in (False, True):  # a sign that takes a proof is seldom needed, and may cost much
            if termwise and not _signs_may_do(work.prover, work.goal):
                break
            note_signs(known := work.fork(), termwise=termwise)
            if known.goal != tried and (proof := as_numbers(known, depth)):
                return proof
            tried = known.goal
    return None


def by_instances(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    work = Work(prover, goal)
    if prover.effort.equal_indices:
        _identify(work)
    return _from_instances(work, depth)


def by_bounding_sums(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The same, with the bounds on each sum and product that its terms give."""
    note_bounds(work := Work(prover, goal))
    return _from_instances(work, depth) if work.proof else None


def _is_about_rows(every: Term) -> bool:
    """Whether it speaks of a sum over a fixed range at each index."""
    sums = [part for h in facts_of(every) for part in visible(h.term) if part.op == "sum"]
    return bool(sums) and not any(moves(end) for part in sums for end in part.args)


def by_row_sums(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Add what the hypotheses say of the sums in the rows at hand, for the reductions to use."""
    instantiate(work := Work(prover, goal), _is_about_rows)
    if set(work.goal.context.hypotheses) <= set(goal.context.hypotheses):
        return None
    return work.finish(prover.commit_to(work.goal, [], depth))
