"""Linear terms, and quick proofs of the linear conditions that ranges of indices ask for."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from gmpy2 import mpq

from ...kernel.core.printer import write
from ...kernel.core.relations import Relation
from ...kernel.core.terms import ONE, ZERO, Term, add, coefficient, term, var
from ...kernel.goals import Context, Goal, Range
from ...kernel.numeric.signs import Signs
from ..prover import SIGN, Proof, Prover, have
from ..tools.indexed import is_indexed
from ..tools.terms import text

_MOST_ROWS = 200  # elimination can square their number with each variable


@lru_cache(maxsize=8192)
def linear_parts(value: Term) -> Mapping[Term, mpq]:
    """The term as a combination of others. The constant is the coefficient of 1."""
    factor, core = (value.value, ONE) if value.op == "num" else coefficient(value)
    if core.op != "add":
        return {core: factor} if factor else {}
    parts: dict[Term, mpq] = {}
    for inner, c in (item for arg in core.args for item in linear_parts(arg).items()):
        parts[inner] = parts.get(inner, mpq(0)) + factor * c
    return {inner: c for inner, c in parts.items() if c}


@lru_cache(maxsize=8192)
def tidy(index: Term) -> Term:
    """The index with like terms collected: (k + 1) - 1 is k."""
    parts = sorted(linear_parts(index).items(), key=lambda item: (item[1] < 0, write(item[0])))
    return add(*(term(c) * part for part, c in parts))


@lru_cache(maxsize=8192)
def is_whole_linear(value: Term, integers: frozenset[str]) -> bool:
    """Whether it is a combination of integer variables, with integer coefficients."""
    return value.free <= integers and all(
        (part is ONE or part.op == "var") and c.denominator == 1 for part, c in linear_parts(value).items()
    )


class _Row(NamedTuple):
    total: Term
    weights: dict[Term | None, mpq]  # of the terms that add up to it; None is the negated target


@lru_cache(maxsize=4096)
def _eliminated(known: tuple[Term, ...], target: Term) -> list[_Row]:
    """The numerals that are combinations of `known` and `-target`, by Fourier and Motzkin's method."""
    rows = [_Row(tidy(-target), {None: mpq(1)}), *(_Row(tidy(value), {value: mpq(1)}) for value in known)]
    for name in sorted(target.free.union(*(value.free for value in known))):
        slopes = [(linear_parts(row.total).get(var(name), 0), row) for row in rows[:_MOST_ROWS]]
        rows = [row for slope, row in slopes if not slope]
        for (up, a), (down, b) in product(slopes, slopes):
            if up > 0 > down:
                weights = {
                    t: up * b.weights.get(t, 0) - down * a.weights.get(t, 0) for t in a.weights | b.weights
                }
                rows.append(_Row(tidy(up * b.total - down * a.total), weights))
    return [row for row in rows if row.total.op == "num"]


def known_bounds(context: Context) -> dict[Term, Proof]:
    """The linear terms in integers that are not negative, each with the steps after which signs show so."""
    spans = tuple(item for item in context.ranges.items() if item[0] in context.integers)
    return _bounds(spans, context.integers, context.hypotheses)


@lru_cache(maxsize=256)
def _bounds(
    spans: tuple[tuple[str, Range], ...], integers: frozenset[str], hypotheses: tuple[Relation, ...]
) -> dict[Term, Proof]:
    found: dict[Term, Proof] = {}
    for value, op in hypotheses:
        if op in (">", ">=", "=") and is_whole_linear(value, integers):
            if op == ">":
                found.setdefault(value - 1, [["fact", "integer-step", {"a": text(value)}], SIGN])
            else:
                found |= {side: [] for side in ((value, -value) if op == "=" else (value,))}
    return found | {bound.term: [] for name, span in spans for bound in span.relations(var(name))}


def _witness(context: Context, value: Term, op: str) -> _Row | None:
    rows = (row for row in _eliminated(tuple(known_bounds(context)), value) if None in row.weights)
    return next((row for row in rows if row.total.value < 0 or (op == ">=" and not row.total.value)), None)


def _from_bounds(context: Context, value: Term, op: str) -> Proof | None:
    if (row := _witness(context, value, op)) is None:
        return None
    used = [(t, w / row.weights[None]) for t, w in row.weights.items() if t is not None]
    equal = add(*(t * w for t, w in used), -row.total / row.weights[None])
    return [*(step for t, _ in used for step in known_bounds(context)[t]), ["algebra", text(equal), []], SIGN]


def linear_proof(context: Context, relation: Relation) -> Proof | None:
    """A proof of one linear relation among integers."""
    value, op = relation
    if op in ("defined", "integer") or not is_whole_linear(value, context.integers):
        return None
    if op in (">", ">="):
        return _from_bounds(context, value, op)
    if op == "=" and tidy(value) is ZERO:
        return [["algebra", "0", []], SIGN]
    sides = [Relation(side, ">=" if op == "=" else ">") for side in (value, -value)]
    shown = [[have(r), ["first", 1], SIGN, *proof] for r in sides if (proof := _from_bounds(context, *r))]
    if len(shown) < (2 if op == "=" else 1):
        return None
    return [*(step for proof in shown for step in proof), SIGN]


def follows(context: Context, value: Term, op: str = ">=") -> bool:
    """Whether `value op 0` follows from the linear hypotheses on integers."""
    if op in (">", ">=") and is_whole_linear(value, context.integers):
        return _witness(context, value, op) is not None
    return linear_proof(context, Relation(value, op)) is not None


def is_beyond_ranges(context: Context, relation: Relation) -> bool:
    """Whether more than `linear_proof` knows may bear on a relation."""
    value, op = relation
    if op in ("defined", "integer") or not is_whole_linear(value, context.integers):
        return True
    return any(
        h.op != "defined"
        and not is_indexed(h.term)
        and h.term.free & value.free
        and (h.op == "!=" or not is_whole_linear(h.term, context.integers))
        for h in context.hypotheses
    )


def by_ranges(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Each target follows by signs, or is linear in integers and follows from such hypotheses."""
    context, signs = goal.context, Signs(goal.context, 64)
    proof: Proof = []
    shown = 0
    for position, target in enumerate(goal.targets, 1):
        if signs.shows(target):
            shown += 1
            continue
        if (found := linear_proof(context, target)) is None:
            return None
        proof += [["first", shown], SIGN] if shown else []
        proof += [["first", 1], *found] if position < len(goal.targets) else found
        shown = 0
    prover.tick()
    return proof + [SIGN] * bool(shown)


def by_empty_ranges(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The linear hypotheses on integers contradict each other."""
    known = known_bounds(goal.context)
    for position, (value, op) in enumerate(goal.context.hypotheses):
        if op == "!=" and (zero := linear_proof(goal.context, Relation(value, "="))):
            return [["contradict", position], *zero]
    for total, weights in _eliminated(tuple(known), ZERO):
        if total.value < 0 and len(weights) > 1:
            used = [(t, w) for t, w in weights.items() if t is not None]
            steps = [step for t, _ in used for step in known[t]]
            steps += [have(Relation(add(*(t * w for t, w in used)), ">=")), SIGN]
            for position in range(len(goal.context.hypotheses) + len(used) + 1)[::-1]:
                proof = [*steps, ["contradict", position], ["algebra", text(-total), []], SIGN]
                if prover.replays(goal, proof):
                    return proof
    return None
