"""A refutation as steps of the kernel. Only the facts on which it rests are written."""

from __future__ import annotations

from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term, add, mul
from ...kernel.goals import Goal
from ..assumptions.absurdity import absurd, having, left_by
from ..prover import SIGN, Proof, Prover
from ..tools.terms import text
from .atoms import Atoms
from .signed import NONZERO, NULL, OF_RELATION, AtLeastOne, Fact, Refutation, Signed, Written

_OPS = {signs: op for op, signs in OF_RELATION.items()}


def _needed(refutation: Refutation) -> set[Fact]:
    if refutation.absurd is None:
        return set[Fact]().union(*(_needed(rest) for _, rest in refutation.branches))
    found, waiting = set(), [refutation.absurd]
    while waiting:
        if (fact := waiting.pop()) not in found:
            found.add(fact)
            waiting += fact.parents
    return found


def _nonzero_summand(value: Signed) -> Signed | None:
    """If its sign comes from a sum of zeros and one such summand, which the rule of signs cannot follow."""
    if value.op == "product" and value.parts[0].poly.is_constant():
        inner = _nonzero_summand(value.parts[1])
        return inner and value.parts[0] * inner
    if value.op == "sum" and value.signs == NONZERO:
        part = next(part for part in value.parts if part.signs != NULL)
        return _nonzero_summand(part) or part
    return None


class Writer:
    def __init__(self, prover: Prover, atoms: Atoms) -> None:
        self.prover, self.atoms = prover, atoms

    def _term(self, value: Signed, without_nonzero: bool = False) -> Term:
        if not value.parts:
            return self.atoms.spelled(value.poly)
        summands = value.op == "sum" and without_nonzero
        kept = [part for part in value.parts if not summands or part.signs == NULL or part.op == "sum"]
        parts = [self._term(part, without_nonzero and part.signs == NONZERO) for part in kept]
        if isinstance(value, Written):
            return mul(value.value, *parts)
        return add(*parts) if value.op == "sum" else mul(*parts) ** value.exponent

    def _relation(self, fact: Fact) -> Relation:
        value = self.atoms.spelled(fact.poly)
        return Relation(value if fact.side > 0 else -value, _OPS[fact.upright.signs])

    def _steps(self, goal: Goal, fact: Fact) -> Proof | None:
        relation, reason = self._relation(fact), fact.reason
        if reason is None:
            return [["fact", "integer-step", {"a": text(self._relation(fact.parents[0]).term)}], SIGN]
        if (summand := _nonzero_summand(reason)) is None:
            return having(relation, fact.side * self._term(reason))
        # Were the fact's polynomial 0, so would that summand be.
        vanishing = having(Relation(self._term(summand), "="), relation.term - self._term(reason, True))
        start: Proof = [["cases", text(relation.term), "="], SIGN]
        for steps in (start, start + vanishing):
            if (goals := left_by(self.prover, goal, steps)) and (end := absurd(goals[-1].context)):
                return steps + end
        return None

    def proof(self, goal: Goal, refutation: Refutation, done: frozenset[Fact] = frozenset()) -> Proof | None:
        """The kernel may see the absurdity sooner than was planned, and then refuse the next step."""
        proof: Proof = []
        ready = {fact for fact in _needed(refutation) - done if fact.cases <= done}
        for fact in sorted(ready, key=lambda fact: fact.number):
            if (fact.reason or isinstance(fact, AtLeastOne)) and not goal.context.void:
                steps = self._steps(goal, fact)
                if not steps or not (goals := left_by(self.prover, goal, steps)):
                    end = absurd(goal.context)
                    return end and proof + end
                proof, goal = proof + steps, goals[0]
        if (end := absurd(goal.context)) or not refutation.branches:
            return end and proof + end
        value, op = self._relation(refutation.branches[0][0])
        start: Proof = [["cases", text(value), op], SIGN]
        if not (goals := left_by(self.prover, goal, start)):
            return None
        proof += start
        for (case, rest), branch in zip(refutation.branches, reversed(goals), strict=True):
            if (steps := self.proof(branch, rest, done | ready | {case})) is None:
                return None
            proof += steps
        return proof
