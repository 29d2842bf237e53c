"""The steps of a proof by contradiction."""

from __future__ import annotations

from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term
from ...kernel.goals import Context, Goal
from ...kernel.numeric.signs import Signs
from ..prover import SIGN, Proof, Prover, Step, have
from ..tools.terms import text


def having(relation: Relation, equal: Term) -> Proof:
    """Steps that add a relation, whose term is equal to one with an evident sign."""
    return [have(relation), ["first", 1], SIGN, ["algebra", text(equal), []], SIGN]


def left_by(prover: Prover, goal: Goal, steps: Proof) -> list[Goal] | None:
    """The goals that are open after these steps, the next one last."""
    stack = [goal]
    for step in steps:
        if not stack or (more := prover.apply(stack.pop(), step)) is None:
            return None
        stack += more[::-1]
    return stack


def absurd(context: Context) -> Proof | None:
    """Close a goal in which signs show that a hypothesis fails."""
    if context.void:
        return [["empty"]]
    signs = Signs(context, 64)
    for position, relation in reversed(list(enumerate(context.hypotheses))):
        if relation.op != "defined" and signs.shows(relation.negated()):
            return [["contradict", position], SIGN]
    return None


def holding(context: Context) -> Proof:
    """Close a goal whose target is among its hypotheses."""
    return absurd(context) or [SIGN]


def supposing_otherwise(prover: Prover, goal: Goal) -> tuple[Proof, Goal] | None:
    """Steps that leave only the case in which the target fails, and that goal."""
    target, steps = goal.targets[0], list[Step]()
    if not Signs(goal.context, 64).shows(
        Relation(target.term, "defined")
    ):  # `algebra` lets the rest assume so
        steps += [["algebra", text(target.term), []], ["first", 1], SIGN]
    steps += [["cases", text(target.term), target.op], SIGN]
    if not (cases := left_by(prover, goal, steps)):
        return None
    end = holding(cases[-1].context)
    return (steps + end, cases[0]) if prover.replays(cases[-1], end) else None
