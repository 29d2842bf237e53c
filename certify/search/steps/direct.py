"""Proves what a step has all but said: a target that adds up from the latest hypotheses."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ...kernel.algebra.normal import Normal
from ...kernel.algebra.polynomials import difference
from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term, add
from ...kernel.errors import Rejected
from ...kernel.goals import Context, Goal
from ...kernel.numeric.signs import Signs
from ..prover import SIGN, Proof, Prover
from ..sums.linear import by_ranges, linear_proof
from ..tools.analytic import about_analysis, analytic_parts
from ..tools.indexed import about_indexed
from ..tools.terms import text
from .structure import by_structure

_LATEST = 6  # hypotheses; the steps just before are those that a writer has in mind
_MOST_ADDED = 3


def _sums_equal_to(context: Context, target: Relation) -> Iterator[Term]:
    """The sums of hypotheses that have the normal form of the target. An equation may be turned round."""
    ops = ("=",) if target.op == "=" else (">", ">=", "=")
    latest = [h for h in context.hypotheses if h.op in ops and h.term.op != "all"][-_LATEST:]
    ring = Normal(context, [])
    values = [value for h in latest for value in ((h.term, -h.term) if h.op == "=" else (h.term,))]
    wanted, forms = ring.poly(target.term), {value: ring.poly(value) for value in values}
    for count in range(_MOST_ADDED + 1):
        for chosen in combinations(forms, count):
            left = wanted
            for value in chosen:
                left = difference(left, forms[value])
            if not left or (count < 2 and ring.is_zero(left)):
                yield add(*chosen)


def _of_target(prover: Prover, context: Context, target: Relation) -> Proof | None:
    goal = Goal(context, (target,))
    if prover.replays(goal, [SIGN]):
        return [SIGN]
    if target.op == "defined" or target.term.op == "all":
        return by_structure(prover, goal)
    if (linear := linear_proof(context, target)) and prover.replays(goal, linear):
        return linear
    if target.op not in (">", ">=", "="):
        return None
    try:
        proofs: Iterator[Proof] = ([["algebra", text(s), []], SIGN] for s in _sums_equal_to(context, target))
        return next((proof for proof in proofs if prover.replays(goal, proof)), None)
    except Rejected:  # a normal form is too large
        return None


def direct_proof(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The engine gets the targets that are left, one at a time; or a goal about numbers, as a whole."""
    if goal.context.void:
        return prover.prove(goal, depth)
    if easy := by_ranges(prover, goal, depth):
        return easy
    if not about_indexed(goal) and not about_analysis(goal):
        return prover.prove(goal, depth)
    known = Signs(goal.context, 64).have_values
    if not known.issuperset(analytic_parts(*(value for value, _ in goal.targets))):
        return prover.prove(goal, depth)  # what shows that an integral converges also bounds it
    proof: Proof = []
    for position, target in enumerate(goal.targets, 1):
        found = _of_target(prover, goal.context, target)
        if not (found := found or prover.prove(Goal(goal.context, (target,)), depth)):
            return None
        proof += [["first", 1], *found] if position < len(goal.targets) else found
    return proof
