"""Identities between inverse circular functions."""

from __future__ import annotations

from functools import partial

from ...kernel.algebra.identities import MAX_MULTIPLE
from ...kernel.algebra.normal import Normal
from ...kernel.algebra.polynomials import Poly
from ...kernel.core.relations import Relation
from ...kernel.core.terms import ZERO, Term, call, subterms, var
from ...kernel.goals import Goal, established
from ...kernel.numeric.signs import Signs
from ..logic.cases import by_branches
from ..prover import SIGN, Proof, Prover, have
from ..tools.forms import form
from ..tools.lemmas import equal_to, with_lemma
from ..tools.terms import text
from .algebraic_numbers import by_algebraic_numbers

_INVERSES = ("asin", "acos", "atan")
_BATCH = 16  # copies of an arctangent that are added up at a time


def _vanishes(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    found = form(prover, goal.context, goal.targets[0].term)
    if found.ring.is_zero(found.poly):
        return prover.via(goal, equal_to(ZERO, found.hints), depth)
    plain = found.ring.term(found.poly)
    return prover.via(
        goal, equal_to(plain, found.hints), depth, by_branches if plain.free else by_algebraic_numbers
    )


def _by_sine(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A term is 0 if its sine is, and it lies between -3 and 3; or if its cosine is 1, between -6 and 6."""
    span = Signs(goal.context, 64).span(goal.targets[0].term)
    wide = 3 < max(span.hi, -span.lo) <= 6
    return (_by_wave(prover, goal, depth, "cos") if wide else None) or _by_wave(prover, goal, depth, "sin")


def _by_wave(prover: Prover, goal: Goal, depth: int, wave: str) -> Proof | None:
    f, u = goal.targets[0].term, var(prover.fresh(goal.context))
    at_zero, reach = (0, 3) if wave == "sin" else (1, 6)

    def impossible(prover: Prover, goal: Goal, depth: int, side: int) -> Proof | None:
        away = Relation((side if wave == "sin" else -1) * (call(wave, u) - at_zero), ">")
        alone = prover.prove(Goal(goal.context._replace(hypotheses=()), established(away)), depth)
        proof: Proof = [have(away), *(alone or ()), ["replace", text(call(wave, u)), str(at_zero)], SIGN]
        positions = range(len(goal.context.hypotheses) + 1)
        attempts = ([*proof, ["contradict", position], ["sign", 64]] for position in positions)
        return next((attempt for attempt in attempts if alone and prover.replays(goal, attempt)), None)

    def vanishing(prover: Prover, goal: Goal, depth: int) -> Proof | None:
        def not_positive(prover: Prover, goal: Goal, depth: int) -> Proof | None:
            return prover.cases(goal, Relation(-u, ">"), depth, partial(impossible, side=-1))

        return prover.cases(goal, Relation(u, ">"), depth, partial(impossible, side=1), not_positive)

    known = Relation(call(wave, f) - at_zero, "=")
    proof = prover.once_defined(Goal(goal.context, established(known)), max(depth, 1), _vanishes)
    steps = [have(Relation(reach - f, ">=")), have(Relation(reach + f, ">=")), ["let", u.value, text(f)]]
    return with_lemma(prover, goal, known, proof, steps, max(depth, 1), vanishing)


def _fewer_copies(ring: Normal, p: Poly) -> tuple[Term, Term] | None:
    """For an arctangent with too many copies to expand: a term that is 0, and one that has fewer copies."""
    for monomial, count in p.items():
        angle = ring.term({monomial: count / count})
        if angle.op == "atan" and angle.args[0].op == "num" and abs(count) > MAX_MULTIPLE:
            batch = call("atan", ring.term(ring.poly(call("tan", _BATCH * angle))))
            zero = (_BATCH * angle - batch) * int(count / _BATCH)
            return zero, ring.term(ring.poly(ring.term(p) - zero))
    return None


def _from_zeros(prover: Prover, goal: Goal, depth: int, zeros: list[Term], equal: Term) -> Proof | None:
    if not zeros:
        return prover.via(goal, equal_to(equal), max(depth, 1))
    lemma, rest = Relation(zeros[0], "="), partial(_from_zeros, zeros=zeros[1:], equal=equal)
    proof = prover.once_defined(Goal(goal.context, established(lemma)), depth, by_sine_of_sum)
    return with_lemma(prover, goal, lemma, proof, [], depth, rest)


def by_sine_of_sum(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A sum of inverse circular functions is 0 if its sine is, once they have small whole multiples."""
    (f, op), context = goal.targets[0], goal.context
    if op not in ("=", ">=") or not any(part.op in _INVERSES for part in subterms(f)):
        return None
    ring = Normal(context)
    ring.allowance = 100_000
    p = ring.poly(f)
    angles: Poly = {m: c for m, c in p.items() if len(m) == 1 and ring.atoms[m[0][0]].kind in _INVERSES}
    scale = abs(ring.content(angles)[0].factor) or 1
    if scale != 1 or (angles and op == ">="):
        whole = ring.term(ring.poly(f / scale))
        return _from_zeros(prover, goal, depth, [whole], whole * scale)
    if fewer := _fewer_copies(ring, p):
        return _from_zeros(prover, goal, depth, list(fewer), fewer[0] + fewer[1])
    return _by_sine(prover, goal, depth) if op == "=" and angles else None
