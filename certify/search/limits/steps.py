"""Pieces of proofs that are planned in full. Each raises `Rejected` where its plan fails."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from itertools import groupby, zip_longest

from ...kernel.core.relations import Relation
from ...kernel.core.scope import FAR, at_infinity
from ...kernel.core.terms import ZERO, Term, call, subterms
from ...kernel.errors import Rejected
from ...kernel.goals import Context, Goal
from ...kernel.numeric.signs import Signs
from ..logic.forgetting import forgetting
from ..prover import SIGN, Proof, Prover, Step, have
from ..sums.linear import linear_proof
from ..sums.plain import Work
from ..sums.summands import at
from ..tools.analytic import is_analytic
from ..tools.indexed import is_indexed
from ..tools.terms import text

Tactic = Callable[[Prover, Goal], Proof]
_DEPTH = 2  # side conditions are plain, or are not worth a long search


def limit_of(body: Term, integers: bool = False) -> Term:
    return at_infinity(at(body, FAR), integers)


def about_numbers(context: Context) -> Context:
    kept = (h for h in context.hypotheses if not is_analytic(h.term) and not is_indexed(h.term))
    return context._replace(hypotheses=tuple(kept))


def found(proof: Proof | None) -> Proof:
    if proof is None:
        raise Rejected("a side condition is not proved")
    return proof


def searched(prover: Prover, goal: Goal) -> Proof:
    """By the table, from the hypotheses that are no more involved than the targets."""
    op = goal.targets[0].op
    if len(goal.targets) == 1 and (linear := linear_proof(goal.context, goal.targets[0])):
        return linear
    if len(goal.targets) == 1 and op == "=" and prover.replays(goal, proof := [["algebra", "0", []], SIGN]):
        return proof
    if op == "defined" and is_analytic(value := goal.targets[0].term):
        work = Work(prover, goal)
        for arg in (a for part in subterms(value) if is_analytic(part) for a in part.args):
            if not is_analytic(arg) and not Signs(work.goal.context, 64).shows(Relation(arg, "defined")):
                note(work, Relation(call("abs", arg), ">="))
        if Signs(work.goal.context, 64).shows(goal.targets[0]):
            return [*work.proof, SIGN]
    indexed, bare = any(is_indexed(t) for t, _ in goal.targets), about_numbers(goal.context).hypotheses
    spent = [h for h in goal.context.hypotheses if h not in bare and (not indexed or is_analytic(h.term))]
    return found(forgetting(prover, goal, spent, _DEPTH + indexed))


def plainly(prover: Prover, goal: Goal, hard: Tactic = searched) -> Proof:
    """By signs, but for the targets that they do not show, which are taken one by one."""
    if goal.context.void:
        return [["empty"]]
    if not goal.targets:
        return [SIGN]
    parts: list[tuple[int, Proof]] = []
    for shown, targets in groupby(goal.targets, Signs(goal.context, 64).shows):
        if shown:
            parts.append((len(list(targets)), [SIGN]))
        else:
            parts += [(1, hard(prover, Goal(goal.context, (target,)))) for target in targets]
    return [step for count, proof in parts[:-1] for step in (["first", count], *proof)] + parts[-1][1]


def equal_to_one_of(*values: Term) -> Tactic:
    """Each target is plain, or has the normal form of a term whose sign is. They are tried in turn."""
    waiting = deque(values)

    def hard(prover: Prover, goal: Goal) -> Proof:
        for _ in values if goal.targets[0].op != "defined" else ():
            waiting.rotate(-1)
            if prover.replays(goal, proof := [["algebra", text(waiting[-1]), []], SIGN]):
                return proof
        return searched(prover, goal)

    return lambda prover, goal: plainly(prover, goal, hard)


def take(work: Work, step: Step, *sides: Tactic) -> None:
    """Apply a step. Its side goals are proved by these tactics, and those left over `plainly`."""
    if work.goal.context.void or not (parts := work.prover.apply(work.goal, step)):
        raise Rejected(f"the rule {step[0]} does not apply")
    pairs = zip_longest(parts[:-1], sides)
    proof = [s for side, tactic in pairs for s in (tactic or plainly)(work.prover, side)]
    work.proof, work.goal = [*work.proof, step, *proof], parts[-1]


def note(work: Work, relation: Relation, tactic: Tactic = plainly) -> None:
    if relation not in work.goal.context.hypotheses:
        take(work, have(relation), tactic)


def after(prepare: Callable[[Work], object], last: Tactic = plainly) -> Tactic:
    """Take some steps, and prove what they leave."""

    def tactic(prover: Prover, goal: Goal) -> Proof:
        prepare(work := Work(prover, goal))
        return work.proof + last(prover, work.goal)

    return tactic


def put(work: Work, old: Term, new: Term, tactic: Tactic = plainly) -> None:
    if old is not new:
        take(work, ["replace", text(old), text(new)], tactic)


def forget_about(work: Work, x: Term) -> None:
    if spent := [i for i, h in enumerate(work.goal.context.hypotheses) if x.free <= h.term.free]:
        take(work, ["forget", spent])


def shows(prover: Prover, context: Context, relation: Relation) -> bool:
    try:
        return bool(plainly(prover, Goal(context, (relation,))))
    except Rejected:
        return False


def attempt(work: Work, plan: Callable[[Work], object]) -> bool:
    """Extend the work by a plan, or leave it untouched."""
    trial = work.fork()
    try:
        plan(trial)
    except Rejected:
        return False
    work.proof, work.goal = trial.proof, trial.goal
    return True


def keeping(work: Work, plan: Callable[[Work], Iterable[Relation]]) -> None:
    """Of the hypotheses that a plan gains, keep only those that it returns."""
    before = work.goal.context.hypotheses
    wanted = {*plan(work), *before}
    if spent := [i for i, h in enumerate(work.goal.context.hypotheses) if h not in wanted]:
        take(work, ["forget", spent])


def equation(left: Term, right: Term = ZERO) -> Relation:
    return Relation(left - right, "=")
