"""A certificate of `certify.polynomial` as steps of the kernel."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...kernel.core.printer import write
from ...kernel.core.relations import Relation
from ...kernel.core.terms import ONE, ZERO, Term, add, mul
from ...kernel.goals import Context
from ...polynomial.certificates import Absurd, Cases, Certificate, Evident, Nested, OffOrigin, Sum, Summand
from ...polynomial.problems import Condition
from ...polynomial.rings import total
from ..prover import SIGN, Proof
from .atoms import Atoms, rational

_MOST_CHARACTERS = 80_000  # of the summands in one step, which may have 100,000


def equal_to(value: Term) -> Proof:
    """For a target that is this term, whose sign can be read off."""
    return [["algebra", write(value), []], SIGN]


def having(relation: Relation, proof: Proof) -> Proof:
    """Steps that add a relation to the hypotheses, given a proof of it for where it is defined."""
    return [["have", write(relation.term), relation.op], ["first", 1], SIGN, *proof]


class Writer:
    def __init__(self, atoms: Atoms) -> None:
        self.atoms = atoms

    def _nested(self, nested: Nested) -> Term:
        return self.atoms.nested(nested.outer, [self.atoms.spelled(form) for form in nested.forms])

    def _summand(self, summand: Summand) -> Term:
        factors = map(self.atoms.spelled, summand.factors)
        return mul(rational(summand.coefficient), *factors, self.atoms.flat(summand.base) ** 2)

    def _portions(self, summands: Sequence[Summand]) -> Iterator[dict[int, Term]]:
        portion: dict[int, Term] = {}
        length = 0
        for i, summand in enumerate(summands):
            value = self._summand(summand)
            if portion and (length := length + len(write(value))) > _MOST_CHARACTERS:
                yield portion
                portion, length = {}, len(write(value))
            portion[i] = value
        yield portion

    def _sum(self, proof: Sum) -> Proof:
        """A long sum is cut into portions. Each but the last becomes a hypothesis, multiplied out."""
        *earlier, last = self._portions(proof.summands)
        steps: Proof = []
        parts = list(last.values())
        for portion in earlier:
            parts.append(
                self.atoms.spelled(total(self.atoms.ring, (proof.summands[i].value for i in portion)))
            )
            steps += having(Relation(parts[-1], ">="), equal_to(add(*portion.values())))
        multiplier = self._nested(proof.multiplier)
        return steps + equal_to(add(*parts) if multiplier is ONE else add(*parts) / multiplier)

    def _off_origin(self, proof: OffOrigin, context: Context) -> Proof:
        positive = Relation(self._nested(proof.proof.multiplier), ">")
        steps = [["cases", write(positive.term), ">"], SIGN, *self._sum(proof.proof)]
        contradict = ["contradict", len(context.assume(positive.negated()).hypotheses) - 1]
        for form in proof.target.forms:
            steps += [["cases", write(self.atoms.spelled(form)), "!="], SIGN, contradict, SIGN]
        return steps + equal_to(self._nested(proof.target))

    def _absurd(self, proof: Absurd, context: Context) -> Proof:
        target, false = Relation(self.atoms.spelled(proof.target), ">"), Relation(ZERO, ">")
        failing = context.assume(target.negated())
        steps = [["cases", write(target.term), ">"], SIGN, SIGN]
        if failing.void:
            return [*steps, ["empty"]]
        position = failing.assume(false).hypotheses.index(false)
        return [*steps, *having(false, self._sum(proof.proof)), ["contradict", position], SIGN]

    def steps(self, proof: Certificate, context: Context) -> Proof:
        if context.void:
            return [["empty"]]
        if isinstance(proof, Sum):
            return self._sum(proof)
        if isinstance(proof, Evident):
            return equal_to(self._nested(proof.target))
        if isinstance(proof, OffOrigin):
            return self._off_origin(proof, context)
        if isinstance(proof, Absurd):
            return self._absurd(proof, context)
        if isinstance(proof, Cases):
            case = Relation(self.atoms.spelled(proof.at), ">=")
            holds = self.steps(proof.holds, context.assume(case))
            fails = self.steps(proof.fails, context.assume(case.negated()))
            return [["cases", write(case.term), ">="], SIGN, *holds, *fails]
        steps, context = self.lemma(proof.condition, proof.proof, context)
        return steps + self.steps(proof.rest, context)

    def lemma(self, condition: Condition, proof: Certificate, context: Context) -> tuple[Proof, Context]:
        relation = Relation(self.atoms.spelled(condition.poly), condition.op)
        return having(relation, self.steps(proof, context)), context.assume(relation)
