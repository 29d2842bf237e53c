"""Rough values of limits, series and integrals. They only tell the search where to look."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from gmpy2 import mpq

from ...kernel.core.scope import body_at, ends
from ...kernel.core.terms import ZERO, Term, node, rebuild, replace, subterms, term
from ...kernel.errors import Rejected
from ..integrals.holes import hole
from ..refutation.unrolling import at_point
from ..sums.floats import NO_VALUE, compiled
from ..tools.analytic import analytic_parts
from ..tools.indexed import is_closed
from ..tools.points import enclosure, middle

_ROUNDING = 1e-13
_DOUBLINGS = 12  # of the length of a partial sum
_STEP, _REACH = 1 / 16, 64  # of the tanh-sinh rule
_FAR = (2**60, 2**120 + 1, 2**121 + mpq(1, 3))


class Estimate(NamedTuple):
    value: float
    error: float


def _number(value: Term) -> float:
    return compiled(value)(lambda name: math.nan, ())


def _function(body: Term) -> Callable[[float], float]:
    f = compiled(body)
    return lambda x: f(lambda name: math.nan, (x,))  # type: ignore[arg-type]


def _series(partial: Term, side: int) -> Estimate:
    """Partial sums or products of doubling lengths, and Aitken's extrapolation of those, twice."""
    f, k = _function(partial.bodies[0]), round(_number(partial.args[0 if side > 0 else 1]))
    total, totals, last, start = float(partial.op == "prod"), [], math.inf, k
    largest = 0.0  # rounding is relative to it, however much cancels later
    for length in (2**n for n in range(3, _DOUBLINGS + 1)):
        while abs(k - start) < length:
            last, k = f(k), k + side
            total = total + last if partial.op == "sum" else total * last
            largest = max(largest, abs(total))
        totals.append(total)
        if totals[1:] and abs(total - totals[-2]) <= _ROUNDING * abs(total) and abs(last) != 1:
            return Estimate(total, _ROUNDING * (1 + largest))
    if abs(totals[-1] - totals[-2]) > 0.95 * abs(totals[-2] - totals[-3]) or abs(f(k) + f(k + side)) == 0:
        raise ValueError("it does not seem to converge")
    for _ in range(2):
        triples = zip(totals, totals[1:], totals[2:], strict=False)
        totals = [c - (c - b) ** 2 / (c - 2 * b + a) if c - 2 * b + a else c for a, b, c in triples]
    return Estimate(totals[-1], abs(totals[-1] - totals[-2]) + _ROUNDING * 100 * (1 + largest))


def _limit(part: Term) -> Estimate:
    body, index = part.bodies[0], node("bound", (), 0)
    if body.op in ("sum", "prod") and (body.args[1] is index or body.args[0] is -index):
        if not is_closed(rebuild(body, (ZERO, ZERO))):
            raise ValueError("the terms depend on their number")
        return _series(body, 1 if body.args[1] is index else -1)
    places = (term(mpq(x) // 1 if part.value else x) for x in _FAR)
    values = [middle(enclosure(at_point(body_at(part, x), {}, []), {}, 1024)) for x in places]
    first, *others = (math.nan if value is None else float(value) for value in values)
    return Estimate(others[0], max(abs(first - other) for other in others) + _ROUNDING * abs(first))


def _integral(part: Term) -> Estimate:
    """The tanh-sinh rule, and half of its nodes for the error. Nodes that round to an end are left out."""
    f, (lo, hi) = _function(part.bodies[0]), (_number(end) if end else None for end in ends(part))
    terms = []
    for k in range(-_REACH, _REACH + 1):
        s, slope = math.pi / 2 * math.sinh(k * _STEP), math.pi / 2 * math.cosh(k * _STEP) * _STEP
        if lo is not None and hi is not None:
            gap = (hi - lo) / (1 + math.exp(2 * abs(s)))
            x, weight = (hi - gap if k > 0 else lo + gap), (hi - lo) / 2 / math.cosh(s) ** 2
        elif lo is None and hi is None:
            x, weight = math.sinh(s), math.cosh(s)
        else:
            weight = math.exp(s)
            x = lo + weight if lo is not None else (hi or 0.0) - weight
        try:
            terms.append(0.0 if x in (lo, hi) else f(x) * weight * slope)
        except OverflowError:  # near an end, it is most often a divisor that overflows
            if k == 0:
                raise
            terms.append(0.0)
    outer = [abs(value) for value in terms if value] or [0.0]
    total, coarse = math.fsum(terms), 2 * math.fsum(terms[::2])
    return Estimate(total, abs(total - coarse) + 10 * (outer[0] + outer[-1]) + _ROUNDING * sum(outer))


@lru_cache(maxsize=1024)
def estimate(part: Term) -> Estimate | None:
    """Of a limit or an integral without variables. None if it may have no value."""
    try:
        if part.op == "integral" and hole(part):
            return None
        found = _limit(part) if part.op == "limit" else _integral(part)
    except (*NO_VALUE, Rejected):
        return None
    return found if found.error < 0.01 * (1 + abs(found.value)) else None


def bounds(value: Term) -> tuple[mpq, mpq] | None:
    """Between which a term without variables seems to lie. None if it may have no value."""
    parts = analytic_parts(value)
    known = [found for part in parts if (found := estimate(part))]
    if len(known) < len(parts):
        return None

    def at(moved: int) -> mpq | None:
        near = (e.value + 10 * e.error * (i == moved) for i, e in enumerate(known))
        plain = replace(_joined(value), {p: term(mpq(x)) for p, x in zip(parts, near, strict=True)})
        if analytic_parts(plain):  # they were in a branch
            return inner[0] if (inner := bounds(plain)) else None
        return middle(enclosure(at_point(plain, {}, []), {}, 128))

    try:
        centre, *others = (at(moved) for moved in range(-1, len(parts)))
    except Rejected:
        return None
    if centre is None or None in others:
        return None
    error = sum((abs(x - centre) for x in others if x is not None), mpq(1, 10**30))
    return centre - error, centre + error


def _joined(value: Term) -> Term:
    """The term with one side for each limit whose two sides seem to agree."""
    both = (part for part in subterms(value) if part.op == "if" and part.bodies[0].op == "limit")
    agreeing = (p for p in both if p.value == "=" and (gap := bounds(p.args[0])) and gap[0] <= 0 <= gap[1])
    return replace(value, {part: part.bodies[0] for part in agreeing})
