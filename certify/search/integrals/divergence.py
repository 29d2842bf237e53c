"""Shows that an integral has no value: its body has none somewhere, or is too large near an end."""

from __future__ import annotations

from math import floor

from gmpy2 import mpq

from ...kernel.core.relations import Relation
from ...kernel.core.scope import ranged
from ...kernel.core.terms import Term, call, term, var
from ...kernel.goals import Goal
from ...kernel.numeric.signs import Signs
from ..analysis.naming import put_value, taken
from ..logic.forgetting import forgetting
from ..logic.no_value import by_missing_value
from ..prover import SIGN, Proof, Prover
from ..sums.plain import Work
from ..tools.analytic import shows_analysis
from ..tools.points import sign_at
from ..tools.terms import text
from .holes import hole
from .ranges import Integral, take
from .tails import End

_CUTS = (1, 3, 8, 20)  # powers of two for the place from which the body is bounded


def _at_a_hole(prover: Prover, goal: Goal, node: Term, depth: int) -> Proof | None:
    work = Work(prover, goal)
    if (at := hole(node)) is None or not work.take(["interior", text(node), text(at)], depth):
        return None
    spent = [h for h in work.goal.context.hypotheses if shows_analysis(h.term)]
    return work.finish(forgetting(prover, work.goal, spent, depth, by_missing_value))


def _at_an_end(prover: Prover, goal: Goal, whole: Integral, side: int, k: int, depth: int) -> Proof | None:
    """If the tail had the value y, a bound c/X on its body would put it above y: stop that bound in time."""
    end, work = End(whole, side, whole.f), Work(prover, goal)
    cut, other = end.place(term(2**k)), whole.lo if side > 0 else whole.hi
    sign = sign_at(whole.at(whole.f, cut), {})
    if not sign or (other and not Signs(whole.outer, 64).shows(Relation(side * (cut - other), ">"))):
        return None
    c = term(sign * mpq(2) ** (floor(min(end.size(j) + j for j in (k, k + 4))) - 3))
    tail = ranged("integral", whole.node.bodies[0], *((cut, whole.hi) if side > 0 else (whole.lo, cut)))
    if not work.take(["divide", text(whole.node), text(cut)], depth):
        return None
    y = var(prover.fresh(work.goal.context))
    if not taken(work, ["let", y.value, text(tail)], [SIGN]):
        return None
    near = Integral(prover, work.goal.context, tail)
    reach, gap = term(mpq(1, 2**k)), call("exp", -y / c) / 2**k
    slow = -side * c * call("log", End(near, side, near.f).power(mpq(-1)) + gap)
    if not take(work, near.compare((slow, ()), None) if sign > 0 else near.compare(None, (slow, ())), depth):
        return None
    if not put_value(work, tail):
        return None
    position = max(i for i, h in enumerate(work.goal.context.hypotheses) if h.op == ">=")
    [contrary] = prover.apply(work.goal, step := ["contradict", position]) or [goal]
    gain = sign * c * (call("log", reach + gap) - call("log", reach))
    proof = [
        ["fact", "log-less", {"a": text(reach), "b": text(reach + gap)}],
        SIGN,
        ["algebra", text(gain), []],
        SIGN,
    ]
    return work.finish([step, *proof]) if prover.replays(contrary, proof) else None


def absurd(prover: Prover, goal: Goal, node: Term, depth: int) -> Proof | None:
    if node.free:
        return None
    if proof := _at_a_hole(prover, goal, node, depth):
        return proof
    whole = Integral(prover, goal.context, node)
    sides = [side for side in (1, -1) if -100 < End(whole, side, whole.f).decay() < 1 + 1e-6]
    attempts = (_at_an_end(prover, goal, whole, side, k, depth) for side in sides for k in _CUTS)
    return next(filter(None, attempts), None)
