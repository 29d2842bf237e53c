"""Intervals for the Gamma family, under the contract of `intervals`."""

from functools import cache, lru_cache

from gmpy2 import comb, fac, is_integer, mpfr, mpq

from ..core.facts import rely_on
from ..core.intervals import INF, LINE, MINUS_INF, NOUGHT, UNIT, I, Interval, Intervals, O, hull
from .circular import sin

_LGAMMA_FLOOR = mpq(-1214862905358497, 10**16)  # just below the least value of log Gamma on x > 0


@cache
def bernoulli(n: int) -> mpq:
    """B_n, for an even n."""
    if n == 0:
        return mpq(1)
    return mpq(1, 2) - sum(comb(n + 1, k) * bernoulli(k) for k in range(0, n, 2)) / (n + 1)


def _has_pole(iv: Intervals, a: Interval) -> bool:
    return bool(a[0] <= O and iv.down.rint_ceil(a[0]) <= a[1])


@lru_cache(maxsize=64)
def _log_abs_gamma(iv: Intervals, x: mpfr) -> Interval:
    if x in (O, INF):
        return iv.down.next_below(INF), INF
    return iv.down.lgamma(x)[0], iv.up.lgamma(x)[0]


def _dip(iv: Intervals, a: Interval) -> mpfr:
    """A lower bound of log |Gamma| at a minimum inside `a`, or infinity if it is monotone there."""
    lo, hi = a
    if lo == hi:
        return INF
    rely_on("lgamma-convex")
    if lo >= 2 or (lo >= O and hi <= I):
        return INF
    floor = iv.number(_LGAMMA_FLOOR)[0] if lo >= O else MINUS_INF
    if lo == O or hi == INF:
        return floor
    first, last = iv.down.digamma(lo), iv.up.digamma(hi)
    if first >= O or last <= O:
        return INF
    width = iv.up.sub(hi, lo)
    from_left = iv.down.add(_log_abs_gamma(iv, lo)[0], iv.down.mul(first, width))
    from_right = iv.down.sub(_log_abs_gamma(iv, hi)[0], iv.up.mul(last, width))
    return max(floor, from_left, from_right)


def lgamma(iv: Intervals, a: Interval) -> Interval:
    if a[0] <= O:
        iv.outside("lgamma")
        if a[1] <= O:
            return LINE
        a = O, a[1]
    ends = [_log_abs_gamma(iv, end) for end in set(a)]
    return min(ends[0][0], ends[-1][0], _dip(iv, a)), max(ends[0][1], ends[-1][1])


def gamma(iv: Intervals, a: Interval) -> Interval:
    if _has_pole(iv, a):
        iv.outside("gamma")
        if not a[0] == O < a[1]:
            return LINE
        a = O, a[1]
    lo, hi = min(map(iv.down.gamma, set(a))), max(map(iv.up.gamma, set(a)))
    least = iv.down.exp(_dip(iv, a))
    lo, hi = (min(lo, least), hi) if hi > O else (lo, max(hi, iv.up.minus(least)))
    return lo, hi


def _reciprocal_gamma(iv: Intervals, a: Interval) -> Interval:
    if a[0] > O:
        return iv.exp(iv.neg(lgamma(iv, a)))
    if a[1] >= I:
        half = iv.number(mpq(1, 2))[0]
        return hull(_reciprocal_gamma(iv, (a[0], half)), _reciprocal_gamma(iv, (half, a[1])))
    if a[0] == a[1] and is_integer(a[0]):
        return NOUGHT
    rely_on("gamma-reflection")
    wave = iv.div(sin(iv, iv.mul(iv.pi(), a)), iv.pi())
    return iv.mul(gamma(iv, iv.sub(UNIT, a)), wave)


def binomial(iv: Intervals, n: Interval, k: Interval) -> Interval:
    top, first = iv.add(n, UNIT), iv.add(k, UNIT)
    second = iv.sub(top, k)
    if min(top[0], first[0], second[0]) > O:
        return iv.exp(iv.sub(lgamma(iv, top), iv.add(lgamma(iv, first), lgamma(iv, second))))
    return iv.mul(gamma(iv, top), iv.mul(_reciprocal_gamma(iv, first), _reciprocal_gamma(iv, second)))


def _zeta(iv: Intervals, s: int, a: Interval) -> Interval:
    """Hurwitz's zeta function, which falls on x > 0."""
    lo = _zeta_at(iv, s, a[1])[0] if a[1] < INF else O
    return lo, _zeta_at(iv, s, a[0])[1] if a[0] > O else INF


def polygamma(iv: Intervals, n: int, a: Interval) -> Interval:
    if _has_pole(iv, a):
        iv.outside("polygamma")
        if not a[0] == O < a[1]:
            return LINE
    if n == 0:
        if a[0] < a[1]:
            rely_on("lgamma-convex")
        return iv.down.digamma(a[0]) if a[0] else MINUS_INF, iv.up.digamma(a[1])
    rely_on("stirling")
    if a[0] >= O:
        total = _zeta(iv, n + 1, a)
    else:  # the terms of the sum over (x + k)^-(n+1) with x + k < 0, and those with x + k > 0
        whole = iv.down.rint_floor(a[0])
        part = iv.sub(a, (whole, whole))
        below = iv.sub(_zeta(iv, n + 1, iv.sub(UNIT, part)), _zeta(iv, n + 1, iv.sub(UNIT, a)))
        total = (iv.add if n % 2 else iv.sub)(_zeta(iv, n + 1, part), below)
    return iv.mul(iv.number((-1) ** (n + 1) * fac(n)), total)


@lru_cache(maxsize=4096)
def _zeta_weight(iv: Intervals, s: int, j: int) -> Interval:
    return iv.number(bernoulli(2 * j) * comb(s + 2 * j - 2, 2 * j) / (s - 1))


@lru_cache(maxsize=4096)
def _zeta_at(iv: Intervals, s: int, x: mpfr) -> Interval:
    """The sum of (x + k)^-s over k >= 0, for x > 0: a few terms, then Euler-Maclaurin for the rest."""
    lo, hi, z, start = O, O, (x, x), iv.precision // 4 + s
    while z[0] < start:
        lo, hi = iv.down.add(lo, iv.down.pow(z[1], -s)), iv.up.add(hi, iv.up.pow(z[0], -s))
        z = iv.add(z, UNIT)
    step = power = iv.whole_power(z, -2)
    tail = iv.add(iv.number(mpq(1, s - 1)), iv.inv(iv.add(z, z)))
    negligible = iv.down.div_2exp(tail[0], iv.precision)
    j, term = 1, iv.mul(_zeta_weight(iv, s, 1), step)
    while iv.abs(term)[1] >= negligible and j < iv.precision - 1:
        j, tail, power = j + 1, iv.add(tail, term), iv.mul(power, step)
        term = iv.mul(_zeta_weight(iv, s, j), power)
    tail = iv.add(tail, hull(NOUGHT, term))  # the remainder lies between 0 and the first term left out
    return iv.add((lo, hi), iv.mul(tail, iv.whole_power(z, 1 - s)))
