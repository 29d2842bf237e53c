"""Shows that a polynomial in integers is not 0, since it is not a multiple of some small number."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import lcm, prod

from gmpy2 import mpq

from ...kernel.algebra.normal import Normal
from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term, add, call, mul, term, var
from ...kernel.goals import Context, Goal, Range
from ..assumptions.absurdity import having, supposing_otherwise
from ..prover import SIGN, Proof, Prover
from ..tools.order import assumptions
from ..tools.terms import text

_Table = dict[tuple[tuple[str, int], ...], int]  # a coefficient for each monomial
_MODULI = (2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19)  # a product of coprime ones excludes no more
_MOST_CASES = 750  # three variables modulo 9


def _table(context: Context, value: Term) -> tuple[int, _Table] | None:
    """A multiple of the term as a polynomial in integer variables, with integer coefficients."""
    if not value.free <= context.integers:
        return None
    ring = Normal(context)
    ring.allowance = 2000
    poly = ring.poly(value)
    if any(ring.atoms[n].kind != "var" or e < 0 or e % 1 for monomial in poly for n, e in monomial):
        return None
    scale = lcm(*(int(c.denominator) for c in poly.values()))
    return scale, {
        tuple((ring.atoms[n].term.value, int(e)) for n, e in monomial): int(c * scale)
        for monomial, c in poly.items()
    }


def _names(table: _Table) -> list[str]:
    return list(dict.fromkeys(name for monomial in table for name, _ in monomial))


def _value(table: _Table, point: dict[str, int]) -> int:
    return sum(c * prod(point[name] ** e for name, e in monomial) for monomial, c in table.items())


def _obstruction(prover: Prover, table: _Table) -> tuple[int, _Table] | None:
    """A modulus for which the polynomial has no zero, and the polynomial modulo that."""
    for modulus in _MODULI:
        rest = {monomial: c % modulus for monomial, c in table.items() if c % modulus}
        names = _names(rest)
        if modulus ** len(names) <= _MOST_CASES:
            prover.tick()
            points = (dict(zip(names, xs, strict=True)) for xs in product(range(modulus), repeat=len(names)))
            if all(_value(rest, point) % modulus for point in points):
                return modulus, rest
    return None


def _spelled(table: _Table, values: dict[str, Term]) -> Term:
    return add(*(mul(term(c), *(values[name] ** e for name, e in m)) for m, c in table.items()))


def _steps(prover: Prover, context: Context, zero: Term, modulus: int, rest: _Table) -> Proof:
    """With r for the remainders and k for an integer, modulus*k + rest(r) = 0, which each r contradicts."""
    steps: Proof = []
    remainders: dict[str, Term] = {}
    for name in _names(rest):
        x = var(name) * mpq(1, modulus)
        remainders[name] = r = var(name) - modulus * call("floor", x)
        steps += [["fact", "floor-bounds", {"x": text(x)}], SIGN]
        steps += having(Relation(r, ">="), modulus * (x - call("floor", x)))
        steps += having(Relation(modulus - r, ">"), modulus * (call("floor", x) + 1 - x))
    ring = Normal(context)
    quotient = ring.term(ring.poly((zero - _spelled(rest, remainders)) / modulus))
    steps += having(Relation(modulus * quotient + _spelled(rest, remainders), "="), zero)
    new: dict[str, Term] = {}
    for name, value in {"": quotient, **remainders}.items():
        new[name] = var(prover.fresh(context))
        context = context.within(new[name].value, Range())
        steps += [["whole", new[name].value, text(value)], SIGN]
    equation = modulus * new[""] + _spelled(rest, new)

    def cases(names: Sequence[str], point: dict[str, int]) -> Proof:
        if not names:
            return [*having(Relation(modulus * new[""] + _value(rest, point), "="), equation), ["empty"]]
        proof: Proof = []
        for r in range(modulus):
            proof += [["split", new[names[0]].value, str(r)]] if r < modulus - 1 else []
            proof += cases(names[1:], {**point, names[0]: r})
        return proof

    return steps + cases(list(remainders), {})


def by_congruences(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """For a target `!=`, or an equation among the hypotheses that no integers satisfy."""
    start = supposing_otherwise(prover, goal) if goal.targets[0].op == "!=" else None
    steps, goal = start or ([], goal)
    for value, op in assumptions(goal.context):
        whole = _table(goal.context, value) if op == "=" and value.free else None
        if whole and (found := _obstruction(prover, whole[1])):
            proof = _steps(prover, goal.context, whole[0] * value, *found)
            with prover.for_free():
                if prover.replays(goal, proof):
                    return steps + proof
    return None
