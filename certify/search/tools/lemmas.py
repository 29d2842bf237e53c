"""Pieces of proofs, for strategies that know exactly which steps a goal needs."""

from __future__ import annotations

from collections.abc import Sequence

from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term
from ...kernel.goals import Goal
from ..prover import Proof, Prover, Step, Strategy, have
from .terms import text


def equal_to(value: Term, hints: Sequence[Term] = ()) -> list[Step]:
    """Steps for `Prover.via`, that leave a last goal with one target, which has this term."""
    return [["algebra", text(value), [text(hint) for hint in hints]], ["first", len(hints) + 1]]


def with_lemma(
    prover: Prover,
    goal: Goal,
    lemma: Relation,
    proof: Proof | None,
    steps: Sequence[Step],
    depth: int,
    last: Strategy | None = None,
) -> Proof | None:
    """`Prover.via`, after a relation that `proof` establishes, if there is one."""
    rest = proof and prover.via(goal.assuming(lemma), steps, depth, last)
    return [have(lemma), *proof, *rest] if proof and rest else None
