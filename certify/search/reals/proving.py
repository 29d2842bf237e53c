"""The strategy: assume that the target fails, and refute that together with the hypotheses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term
from ...kernel.goals import Goal
from ...kernel.numeric.signs import Signs
from ...polynomial.rings import variables
from ..assumptions.absurdity import absurd, holding, left_by, supposing_otherwise
from ..prover import SIGN, Proof, Prover, have, key
from ..tools.order import assumptions
from ..tools.terms import linked
from . import consequences
from .atoms import Atoms
from .consequences import Consequence
from .known import GaveUp, Setting
from .procedure import Procedure
from .signed import Signed
from .writing import Writer

_FEW = 6  # facts that tie atoms together; of more, those nearest to the target are tried first


class Allowance:
    """Counts the work of one attempt, and ends it when that is spent."""

    def __init__(self, tick: Callable[[int], None], amount: int) -> None:
        self.tick, self.left = tick, amount

    def __call__(self, cost: int) -> None:
        self.tick(cost)
        self.left -= cost
        if self.left < 0:
            raise GaveUp


def setting(atoms: Atoms, tick: Callable[[int], None]) -> Setting:
    numbered = list(enumerate(atoms.terms))
    constants = frozenset(i for i, atom in numbered if not atom.free)
    integers = frozenset(
        i for i, atom in numbered if atom.op == "var" and atom.value in atoms.context.integers
    )
    return Setting(atoms.seen, constants, integers, tick)


def _selections(
    atoms: Atoms, start: list[Signed], others: list[Signed], whole: bool
) -> Iterator[list[Signed]]:
    """Ever more facts, by their distance from those at the start. With `whole`, also those out of reach."""
    laws = [list(atoms.laws(i)) for i in range(len(atoms.terms))]
    moving = {i for i, atom in enumerate(atoms.terms) if atom.free}
    mentions = {fact: set(variables(fact.poly)) for fact in others}

    def with_laws(facts: list[Signed]) -> list[Signed]:
        used: set[int] = set()
        while more := sorted(set(variables(*(fact.poly for fact in facts))) - used):
            used.update(more)
            facts = facts + [law for i in more for law in laws[i]]
        return facts

    ties = others + [law for group in laws for law in group]
    reach = [moving.intersection(variables(fact.poly)) for fact in ties]
    rings = [moving.intersection(variables(*(fact.poly for fact in with_laws(start))))]
    while (wider := rings[-1].union(*(names for names in reach if names & rings[-1]))) != rings[-1]:
        rings.append(wider)
    many = sum(len(names) > 1 for names in reach) > _FEW
    last = None
    for ring in [*(rings[:2] if many else ()), moving if whole else rings[-1]]:
        chosen = [fact for fact in others if mentions[fact] & moving <= ring]
        if chosen != last:
            yield with_laws(start + (last := chosen))


class _Attempt:
    """A goal whose hypotheses are to be shown absurd, and the steps that have led to it."""

    def __init__(self, prover: Prover, steps: Proof, goal: Goal) -> None:
        self.prover, self.steps, self.goal = prover, steps, goal

    def take(self, steps: Proof) -> bool:
        goals = None if self.goal.context.void else left_by(self.prover, self.goal, steps)
        if goals:
            self.goal, self.steps = goals[0], self.steps + steps
        return bool(goals)

    def draw(self, found: Iterable[Consequence]) -> list[Relation]:
        return [relation for relations, steps in found if self.take(steps) for relation in relations]

    def enriched(self, relations: list[Relation], logged: frozenset[Term]) -> list[Relation]:
        signs, found = Signs(self.goal.context, 64), list(relations)
        for relation in relations:
            found += self.draw(consequences.of_logarithms(signs, relation, logged))
            found += self.draw(consequences.of_integers(signs, relation))
        return found

    def refute(self, first: list[Relation], others: list[Relation], whole: bool) -> tuple[Proof | None, bool]:
        """A proof, and whether more work might find one."""
        values = [relation.term for relation in first + others]
        domains = self.draw(consequences.of_domains(self.goal.context, values))
        logarithms = consequences.under_logarithms(values)
        signs = Signs(self.goal.context, 64)
        images = [r for h in first for r in self.draw(consequences.of_monotonicity(signs, h, values))]
        first, others = self.enriched(first, logarithms) + images, self.enriched(others, logarithms) + domains
        if end := absurd(self.goal.context):
            return self.steps + end, False
        atoms = Atoms(self.goal.context, [relation.term for relation in first + others])
        self.prover.tick(len(atoms.terms) + len(others))
        start, rest = ([fact for r in part if (fact := atoms.hypothesis(r))] for part in (first, others))
        ran_short = False
        for facts in _selections(atoms, start, rest, whole):
            allowance = Allowance(self.prover.tick, _work(self.prover))
            if refutation := Procedure(setting(atoms, allowance)).refute(facts):
                with self.prover.for_free():
                    proof = Writer(self.prover, atoms).proof(self.goal, refutation)
                return proof and self.steps + proof, False
            ran_short |= allowance.left < 0
        return None, ran_short


def _work(prover: Prover) -> int:
    return int(prover.effort.real_arithmetic) // (4 if prover.on_ration else 1)


def _by_refuting(prover: Prover, goal: Goal) -> tuple[Proof | None, bool]:
    target, context = goal.targets[0], goal.context
    if Signs(context, 64).shows(target.negated()):
        return _Attempt(prover, [], goal).refute([], assumptions(context), True)
    if not (start := supposing_otherwise(prover, goal)):
        return None, False
    whole = not prover.points(context)  # then any of the hypotheses may be absurd by themselves
    hypotheses = assumptions(context) if whole else linked(context, target.term.free)
    return _Attempt(prover, *start).refute([target.negated()], hypotheses, whole)


def by_real_arithmetic(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A goal is tried again only with more work, and only if that was what it lacked."""
    (f, op), context = goal.targets[0], goal.context
    tried = prover.kept("real arithmetic", dict[object, float])
    if tried.get(name := (key(context), f, op), 0) >= _work(prover):
        return None
    proof, ran_short = _by_refuting(prover, goal)
    if proof:
        return proof
    if op == "=" and _has_ordered_consequences(goal):
        proof, ran_short = _by_both_orders(prover, goal)
    if not proof:
        tried[name] = _work(prover) if ran_short else float("inf")
    return proof


def _by_both_orders(prover: Prover, goal: Goal) -> tuple[Proof | None, bool]:
    """Logarithms can be taken of `>`, but not of `!=`."""
    proof: Proof = []
    for relation in (Relation(side * goal.targets[0].term, ">=") for side in (1, -1)):
        steps, ran_short = _by_refuting(prover, Goal(goal.context, (relation,)))
        if steps is None:
            return None, ran_short
        proof += [have(relation), ["first", 1], SIGN, *steps]
        goal = goal.assuming(relation)
    return proof + holding(goal.context), False


def _has_ordered_consequences(goal: Goal) -> bool:
    f, values = goal.targets[0].term, [h.term for h in assumptions(goal.context)]
    logged = consequences.under_logarithms([f, *values])
    sides = consequences.sides_for_logarithms(Signs(goal.context, 64), f, logged)
    return bool(sides or consequences.compared_calls(f, values))
