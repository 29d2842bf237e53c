"""Builds a proof one step after another, for strategies that know how each side goal is proved."""

from __future__ import annotations

from collections.abc import Collection

from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term
from ...kernel.errors import require
from ...kernel.goals import Goal
from ..prover import SIGN, Proof, Prover, Step, Strategy, have
from ..tools.terms import text
from .forgetting import forgetting


def plainly(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """By signs if they do, which spares the samples; else by a search."""
    return [SIGN] if prover.apply(goal, SIGN) is not None else prover.prove(goal, depth)


def as_equal_to(equal: Term) -> Strategy:
    """The target has the normal form of this term, whose sign is plain."""

    def strategy(prover: Prover, goal: Goal, depth: int) -> Proof | None:
        return prover.via(goal, [["algebra", text(equal), []]], 1, plainly)

    return strategy


class Chain:
    """The steps so far, and the goal that they leave. A step that fails raises `Rejected`."""

    def __init__(self, prover: Prover, goal: Goal, depth: int) -> None:
        self.prover, self.goal, self.depth = prover, goal, depth
        self.steps: Proof = []

    def _side(self, goal: Goal, by: Strategy | None) -> Proof | None:
        prover, depth = self.prover, max(self.depth, 1)
        if goal.context.void or by is None or prover.apply(goal, SIGN) is not None:
            return plainly(prover, goal, depth)
        if len(goal.targets) == 1:
            return by(prover, goal, self.depth)
        last = by(prover, Goal(goal.context, goal.targets[-1:]), self.depth)
        first = last and plainly(prover, Goal(goal.context, goal.targets[:-1]), depth)
        return [["first", len(goal.targets) - 1], *first, *last] if first and last else None

    def step(self, step: Step, by: Strategy | None = None) -> None:
        """Go on with the last subgoal. `by` proves the last target of the one before it."""
        if self.goal.context.void:
            return
        parts = self.prover.apply(self.goal, step) or []
        require(parts, "the step does not apply")
        steps = [step]
        for position, part in enumerate(parts[:-1], 2):
            proof = self._side(part, by if position == len(parts) else None) or []
            require(proof, "a side goal is not proved")
            steps += proof
        self.steps, self.goal = self.steps + steps, parts[-1]

    def have(self, relation: Relation, by: Strategy | None = None) -> None:
        self.step(have(relation), by)

    def replace(self, old: Term, new: Term, by: Strategy | None = None) -> None:
        self.step(["replace", text(old), text(new)], by)

    def end(self, by: Strategy = Prover.prove, spent: Collection[Relation] = ()) -> Proof | None:
        """The whole proof, with the goal that is left proved without the `spent` hypotheses."""
        if self.goal.context.void:
            return [*self.steps, ["empty"]]
        rest = forgetting(self.prover, self.goal, spent, self.depth, by)
        return rest and self.steps + rest
