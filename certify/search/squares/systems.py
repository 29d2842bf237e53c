"""What a goal knows, as polynomial conditions on its atoms, with a proof that grows by hypotheses."""

from __future__ import annotations

from collections.abc import Iterator

from gmpy2 import mpq

from ...kernel.core.printer import write
from ...kernel.core.relations import Relation
from ...kernel.core.terms import ZERO, Term, call, mul, subterms, term
from ...kernel.errors import Rejected
from ...kernel.goals import Goal
from ...kernel.numeric.signs import Signs
from ...polynomial.certificates import Certificate
from ...polynomial.problems import Condition, Problem, Work
from ...polynomial.quotients import Quotient
from ...polynomial.rings import Poly, primitive, product, variables
from ...polynomial.solving import solve
from ..prover import SIGN, Proof, Prover
from ..tools.terms import linked
from .atoms import Atoms
from .writing import Writer, equal_to, having

_BOUND_GRID = 2**12  # bounds of calls are rounded outward to this, since closer ones are ill conditioned
_MOST_HYPOTHESES = 24


def work_of(prover: Prover, strategy: str) -> Work:
    """What is left to a strategy in this round, for all goals together."""
    effort = prover.effort
    return prover.kept(("work", strategy, effort.level), lambda: Work(effort.squares_work, prover.tick))


class System:
    def __init__(self, prover: Prover, goal: Goal, work: Work, rooted: bool = False) -> None:
        """With `rooted`, a root of a variable takes that variable's place."""
        self.prover, self.goal, self.context, self.work = prover, goal, goal.context, work
        self.steps: Proof = []
        self.target = goal.targets[0]
        defined = Relation(self.target.term, "defined")
        if not self.shows(defined):  # `algebra` lets the steps after it assume so
            self.add(defined, [["algebra", write(defined.term), []], ["first", 1], SIGN])
        self._multiply_out_radicands()
        f = self.target.term
        hypotheses = [h for h in linked(self.context, f.free) if h.op in (">", ">=", "=")][:_MOST_HYPOTHESES]
        self.atoms = Atoms(self.context, [f, *(h.term for h in hypotheses)], rooted)
        self.given: list[Condition] = []
        for relation in (*self._bounds(), *hypotheses):
            self._learn(relation, relation.term)
        for identity in self._identities():
            self._learn(Relation(identity, "="), ZERO)

    def shows(self, relation: Relation) -> bool:
        return Signs(self.context, 64).shows(relation)

    def add(self, relation: Relation, steps: Proof) -> None:
        self.steps, self.context = self.steps + steps, self.context.assume(relation)

    def have(self, relation: Relation, equal: Term) -> None:
        """Add a relation whose term is equal to one with an evident sign."""
        self.add(relation, having(relation, equal_to(equal)))

    def _multiply_out_radicands(self) -> None:
        """The kernel splits the root of a product, and gets the product back only if it sees the signs."""
        for part in subterms(self.target.term):
            if part.op != "pow" or part.args[0].op != "mul" or part.args[1].op != "num" or not part.free:
                continue
            inside, n = part.args[0], part.args[1].value.denominator
            identity = Goal(self.context, (Relation((inside ** mpq(1, n)) ** n - inside, "="),))
            if n == 1 or self.prover.replays(identity, equal_to(ZERO)):
                continue
            atoms = Atoms(self.context, [inside])
            value = atoms.quotient(inside)
            step = ["replace", write(inside), write(atoms.flat(value.top) / atoms.flat(value.bottom))]
            if goals := self.prover.apply(Goal(self.context, (self.target,)), step):
                self.steps += [step, ["first", 1], SIGN, *equal_to(ZERO)]
                self.context, (self.target,) = goals[1]

    def _bounds(self) -> Iterator[Relation]:
        signs = Signs(self.context, 64)
        for atom in self.atoms.terms:
            span = signs.span(atom)
            if span.lo >= 0:
                yield Relation(atom, ">" if span.positive else ">=")
            if variable := self.atoms.variables.get(atom):
                yield from self.context.ranges[variable.value].relations(variable)
            elif atom not in self.atoms.roots:
                for side, end in ((1, span.lo), (-1, span.hi)):
                    if abs(end) < _BOUND_GRID**2:
                        near = side * mpq(side * mpq(end) * _BOUND_GRID // 1, _BOUND_GRID)
                        strict = near != end or (span.lo_open if side > 0 else span.hi_open)
                        yield Relation(side * (atom - near), ">" if strict else ">=")

    def _identities(self) -> Iterator[Term]:
        """Terms in the atoms whose normal form is 0."""
        for atom in self.atoms.terms:
            if root := self.atoms.roots.get(atom):
                yield atom**root.degree - root.inside
            elif atom.op == "sin" and (cosine := call("cos", atom.args[0])) in self.atoms.terms:
                yield atom**2 + cosine**2 - 1

    def _seen_sign(self, p: Poly) -> int:
        span = Signs(self.context, 64).span(self.atoms.spelled(p))
        return int(span.positive) - int(span.negative)

    def _learn(self, relation: Relation, reason: Term) -> None:
        """Take the numerator as a condition, if the signs of the denominators are seen."""
        try:
            value = self.atoms.quotient(relation.term)
        except Rejected:
            return
        scale, factors = self.atoms.factors(Quotient.of(value.bottom))
        sides = [(self._seen_sign(p), p, count) for p, count in factors]
        if value.top.is_constant() or not all(side for side, _, _ in sides):
            return
        top = (
            value.top
            / scale
            * product(self.atoms.ring, (self.atoms.ring.constant(s**n) for s, _, n in sides))
        )
        size = abs(primitive(top)[0])
        condition = Condition(top / size, relation.op)
        if condition not in self.given:
            self.given.append(condition)
            plain = Relation(self.atoms.spelled(condition.poly), relation.op)
            if not self.shows(plain):
                positive = (self.atoms.spelled(p * side) ** count for side, p, count in sides)
                self.have(plain, mul(reason, *positive, term(mpq(int(size.q), int(size.p)))))

    def problem(self, target: Condition) -> Problem:
        """With the conditions that bear on the target. A root that nothing else mentions does not."""
        is_root = [atom in self.atoms.roots for atom in self.atoms.terms]
        mentions = [variables(c.poly) for c in self.given if not c.is_sign_of_variable]
        idle = {i for i, root in enumerate(is_root) if root and sum(i in used for used in mentions) < 2}
        idle -= set(variables(target.poly))
        return Problem(target, tuple(c for c in self.given if idle.isdisjoint(variables(c.poly))))

    def _certificate(self, problem: Problem) -> Certificate | None:
        """A problem is tried again only if the work ran short."""
        settled = self.prover.kept("polynomial problems", dict[str, Certificate | None])
        if (name := str(problem)) in settled:
            return settled[name]
        proof = solve(problem, self.work)
        if proof or not self.work.ran_short:
            settled[name] = proof
        return proof

    def _prove(self, condition: Condition) -> bool:
        if self.shows(Relation(self.atoms.spelled(condition.poly), condition.op)):
            return True
        if (proof := self._certificate(self.problem(condition))) is None:
            return False
        steps, self.context = Writer(self.atoms).lemma(condition, proof, self.context)
        self.steps = self.steps + steps  # a copy of the system keeps its own
        return True

    def strict_sign(self, p: Poly) -> int:
        """1 or -1, which is then among the hypotheses; 0 if neither is proved."""
        seen = self._seen_sign(p)
        return seen or next((side for side in (1, -1) if self._prove(Condition(p * side, ">"))), 0)

    def evident_form(self, value: Term, op: str) -> Term | None:
        """The term as a product that shows `value op 0`, once the signs of its factors are proved."""
        scale, factors = self.atoms.factors(self.atoms.quotient(value))
        core, plain = self.atoms.ring.constant(scale), []
        for p, count in factors:
            spelled = self.atoms.spelled(p)
            if self.shows(Relation(spelled**count, op if count > 0 else ">")) and (
                count > 0 or self.shows(Relation(spelled, "!="))
            ):
                plain.append(spelled**count)
            elif side := (self.strict_sign if count < 0 else self._seen_sign)(p):
                core, plain = core * side ** abs(count), [*plain, self.atoms.spelled(p * side) ** count]
            elif count > 0:
                core *= p**count
            else:
                return None
        whole = mul(self.atoms.spelled(core), *plain)
        return whole if self.shows(Relation(whole, op)) or self._prove(Condition(core, op)) else None

    def establish(self, relation: Relation) -> bool:
        """Add an inequality in the atoms to the hypotheses, if it can be proved."""
        if self.shows(relation):
            return True
        if (equal := self.evident_form(*relation)) is None:
            return False
        self.have(relation, equal)
        return True

    def finished(self, last: Proof) -> Proof | None:
        """The whole proof, if the kernel accepts it."""
        proof = self.steps + last
        with self.prover.for_free():
            return proof if self.prover.replays(self.goal, proof) else None
