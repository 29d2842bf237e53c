"""Turns a goal with limits and integrals into one about numbers."""

from __future__ import annotations

from collections.abc import Collection

from ...kernel.core.relations import Relation
from ...kernel.core.terms import ZERO, Term, replace, subterms
from ...kernel.functions.derivatives import derivative
from ...kernel.goals import Goal
from ...kernel.numeric.signs import Signs
from ..logic.forgetting import forgetting
from ..prover import SIGN, Proof, Prover, Step
from ..sums.plain import Work
from ..tools.analytic import analytic_parts, shows_analysis
from ..tools.terms import HOLE, text


def taken(work: Work, step: Step, *sides: Proof) -> bool:
    """Apply a step whose side goals have these proofs."""
    parts = work.prover.apply(work.goal, step)
    if not parts or not all(map(work.prover.replays, parts[:-1], sides)):
        return False
    work.proof, work.goal = [*work.proof, step, *(s for side in sides for s in side)], parts[-1]
    return True


def adopt(work: Work, other: Work) -> bool:
    """Go on from where a fork has got to."""
    work.proof, work.goal = other.proof, other.goal
    return True


def by_forgetting_analysis(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """For targets about numbers. The reductions that led here were of another kind, so they do not count."""
    spent = [h for h in goal.context.hypotheses if shows_analysis(h.term)]
    return forgetting(prover, goal, spent, max(depth, prover.effort.depth))


def by_naming_analysis(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Each limit and integral that is known to have a value becomes a variable."""
    work = Work(prover, goal)
    if len(goal.targets) == 1 and goal.targets[0].op != "defined":  # it is taken to have a value
        taken(work, ["algebra", text(goal.targets[0].term), []])
    while not work.goal.context.void:
        context, targets = work.goal
        stated = (h.term for h in context.hypotheses if h.op != "defined" and not _is_name(h, work))
        signs, parts = Signs(context, 64), analytic_parts(*(value for value, _ in targets), *stated)
        if (part := next((p for p in parts[::-1] if p in signs.have_values), None)) is None:
            break
        if not taken(work, ["let", prover.fresh(context), text(part)], [SIGN]):
            return None
        work.instances.append(work.goal.context.hypotheses[-1].term if work.goal.context.hypotheses else ZERO)
    if any(shows_analysis(value) for value, _ in work.goal.targets):
        return None
    return work.finish(by_forgetting_analysis(prover, work.goal, depth))


def _is_name(relation: Relation, work: Work) -> bool:
    """Whether it is the equation that `let` has left."""
    value = relation.term
    names = [known.args[0] for known in work.instances if known.args]
    return relation.op == "=" and value.op == "add" and value.args[0] in names and len(value.args) == 2


def put_value(work: Work, part: Term) -> Term | None:
    """An equation among the hypotheses gives the part's value. Put that in its place."""
    equations = [
        h.term for h in work.goal.context.hypotheses[::-1] if h.op == "=" and part in subterms(h.term)
    ]
    if not equations:
        return None
    equation = min(equations, key=lambda value: len(analytic_parts(value)))
    slope = derivative(replace(equation, {part: HOLE}), HOLE.value)
    value = -replace(equation, {part: ZERO}) / slope
    proof: Proof = [["first", 1], SIGN, ["algebra", text(equation / slope), []], SIGN]
    return value if taken(work, ["replace", text(part), text(value)], proof) else None


def keep_only(work: Work, kept: Collection[Relation]) -> None:
    """Forget the other hypotheses."""
    if spent := [i for i, h in enumerate(work.goal.context.hypotheses) if h not in kept]:
        taken(work, ["forget", spent])
