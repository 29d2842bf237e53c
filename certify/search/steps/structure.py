"""Proves a step's conditions by following their shape: into each binder, with the `all`s of its range.

Citing a claim about sequences asks that its conclusion has a value. That is seldom in doubt, and the search
would spend most of its time on looking for a counterexample to it.
"""

from __future__ import annotations

from ...kernel.core.relations import Relation, condition
from ...kernel.core.scope import RANGED
from ...kernel.core.terms import Term, subterms
from ...kernel.goals import Goal
from ...kernel.numeric.signs import Signs
from ..logic.definedness import by_definedness
from ..prover import SIGN, Proof, Prover, Step
from ..sums.instances import asserted
from ..sums.linear import by_ranges
from ..sums.plain import Work
from ..tools.analytic import ANALYTIC
from ..tools.terms import text


def _at_index(prover: Prover, goal: Goal, binder: Term, index: str, outer: Goal) -> Proof | None:
    """Of a goal inside the binder, given what the hypotheses of `outer` say of the same range or terms."""
    stated = subterms(*(h.term for h in outer.context.hypotheses))
    alike = (part for part in stated if part.op in RANGED and part.bodies == binder.bodies)
    work = Work(prover, goal)
    for known in dict.fromkeys([*asserted(outer), *alike]):
        if known.args == binder.args:
            work.take(["instance", text(known), index], by_numbers=True)
    return work.finish(by_structure(prover, work.goal))


def _each(prover: Prover, goal: Goal, binder: Term, holds: bool) -> Proof | None:
    step: Step = ["each", text(binder), index := prover.fresh(goal.context), holds]
    if not (parts := prover.apply(goal, step)):
        return None
    ends = by_ranges(prover, parts[0], 0)
    inside = ends and _at_index(prover, parts[1], binder, index, goal)
    rest = inside and by_structure(prover, parts[2])
    return [step, *ends, *inside, *rest] if ends and inside and rest else None


def _by_cases(prover: Prover, goal: Goal, choice: Term) -> Proof | None:
    value, op = condition(choice)
    proof: Proof = [["cases", text(value), op]]
    parts = prover.apply(goal, proof[0]) or []
    for part in parts:
        if part == goal or (found := by_structure(prover, part)) is None:
            return None
        proof += found
    return proof if parts else None


def by_structure(prover: Prover, goal: Goal) -> Proof | None:
    """Only the domain of a function is left to the search. Any other target must follow by signs."""
    if goal.context.void:
        return [["empty"]]
    signs = Signs(goal.context, 64)
    if (target := next((t for t in goal.targets if not signs.shows(t)), None)) is None:
        return [SIGN]
    for every in (t.term for t in goal.targets if (t.term.op, t.op) == ("all", ">")):
        if Relation(every, ">") not in goal.context.hypotheses:
            return _each(prover, goal, every, True)
    if target.op != "defined":
        return by_ranges(prover, goal, 0)
    part = next(p for p in subterms(target.term) if (p.args or p.bodies) and not signs.in_domain(p))
    if part.op in ANALYTIC:
        return None
    if part.op in RANGED:
        return _each(prover, goal, part, False)
    return _by_cases(prover, goal, part) if part.op == "if" else by_definedness(prover, goal, 1)
