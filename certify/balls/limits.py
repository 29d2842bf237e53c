"""Limits, infinite sums and infinite products. The kernel writes all three as a limit at infinity."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from flint import arb, ctx

from ..kernel.core.scope import body_at
from ..kernel.core.terms import ZERO, Term, add, call, replace, term, var
from ..kernel.errors import Rejected
from ..kernel.rules.sums import Expansion
from ..kernel.series.scales import X
from .bodies import Body
from .conversions import Value, ball
from .deadline import check_time
from .errors import RangeError, Stuck, UnsettledError
from .functions import Outside
from .tails import Diverges, keeps_turning, tail
from .waves import SLOWEST, FarOut, Wave

SLACK_BITS = 16  # of the working precision, which a sum or an integral need not reach
LONGEST = 64  # the most terms of an expansion
_MOST_TERMS = 2**16
_K = var("#index")
Evaluate = Callable[[Term], Value]


class Inexact(Exception):
    """The method is at its end, and more precision would not narrow this ball."""

    def __init__(self, value: arb) -> None:
        self.value = value


def opened(binder: Term, at: Term) -> Term:
    """Its body, with short sums and products written out."""
    with suppress(Rejected):
        return Expansion().of(body_at(binder, at))
    return body_at(binder, at)


def _limit_of(waves: list[Wave], frequency: Callable[[Wave], arb], integers: bool) -> Term | None:
    found, lasting = [], []
    for wave in waves:
        parts = [p for p in wave.amplitude.parts if not wave.amplitude.vanishes(p)]
        if wave.frequency is ZERO and all(part.exact and not part.scale for part in parts):
            found += [part.exact for part in parts if part.exact]
        elif parts:
            lasting.append(wave)
    if len(lasting) == 1:
        [wave] = lasting
        if wave.frequency is ZERO and wave.amplitude.exceeds(SLOWEST):
            raise Outside(f"it tends to {'inf' if wave.amplitude.sign > 0 else '-inf'}")
        if keeps_turning(wave, frequency(wave), integers):
            raise Outside("it oscillates")
    return None if lasting else add(*found)


def limit(part: Term, value: Evaluate) -> Term:
    """A term with its value: the constant in the expansion of its body."""
    f = opened(part, X)
    for start, length in ((2**16, 2), (2**64, 5), (2**64, 12), (2**4096, 24)):
        far = FarOut(start, length, part.value, value)

        def frequency(wave: Wave, far: FarOut = far) -> arb:
            return ball(value(replace(wave.frequency, far.constants)))

        with suppress(Rejected):
            if found := _limit_of(far.waves(f), frequency, part.value):
                return replace(found, far.constants)
    raise UnsettledError("no expansion shows whether {} exists", part)


class Series(NamedTuple):
    binder: Term  # the partial sum or product
    end: Term  # the finite one
    way: int  # 1 if the other is inf, -1 if it is -inf


def as_series(part: Term) -> Series | None:
    f = body_at(part, X)
    if part.value and f.op in ("sum", "prod") and not f.bodies[0].free:
        lo, hi = f.args
        if hi is X and not lo.free:
            return Series(f, lo, 1)
        if lo is -X and not hi.free:
            return Series(f, hi, -1)
    return None


def _terms(f: Term, indices: range, value: Evaluate) -> list[arb]:
    body = Body(f, _K, lambda constant: ball(value(constant)))
    found = []
    for k in indices:
        check_time()
        one = body.at(arb(k)) if body.is_plain else None
        found.append(ball(value(replace(f, {_K: term(k)}))) if one is None else one)
    return found


def summed(part: Term, series: Series, value: Evaluate) -> arb:
    """Takes more terms until the rest is known well enough."""
    binder, end, way = series
    if isinstance(first := value(end), arb) and first.contains_integer():
        raise Stuck(part, end)
    if isinstance(first, arb) or first.denominator > 1:
        raise Outside("its ends must be integers")
    f, first, is_sum = opened(binder, way * _K), way * int(first), binder.op == "sum"
    far = replace(f if is_sum else call("log", f), {_K: X})
    head, size, best, done = arb(0 if is_sum else 1), arb(0 if is_sum else 1), None, first
    if first < -_MOST_TERMS:
        raise RangeError(f"{{}} has more than the limit of {_MOST_TERMS:,} terms before its tail", part)
    count, length, tried = 16, 2, None
    while tried != (tried := (start := max(first, 0) + count, length)):
        count = min(_MOST_TERMS, 2 * count)
        try:
            rest, is_slow, _ = tail(far, start, length, value, integers=True)
        except Rejected:
            length = max(length, min(16, 2 * length))
            continue
        except Diverges as diverges:
            factors = [] if is_sum else _terms(f, range(first, start), value)
            if not is_sum and (diverges.sign < 0 or any(factor.is_zero() for factor in factors)):
                return arb(0)
            if is_sum or (diverges.sign and not any(factor.contains(0) for factor in factors)):
                raise Outside("it diverges") from None
            break
        if is_slow:  # more terms cost less than a longer expansion
            count, length = min(_MOST_TERMS, 2 * count), min(LONGEST, length * 4 // 3 + 1)
        if not rest.is_finite():
            continue
        for one in _terms(f, range(done, start), value):
            head, size = (head + one, size.max(abs(one))) if is_sum else (head * one, size)
        best, done = head + rest if is_sum else head * rest.exp(), start
        if rest.rad() <= (size + rest.abs_lower()).mid() * arb(2) ** (SLACK_BITS - ctx.prec):
            return best
    if best is not None:
        raise Inexact(best)
    with suppress(Stuck, UnsettledError):
        _terms(f, range(first, first + 16), value)  # one of them may have no value
    raise UnsettledError("no expansion of its terms shows whether {} converges", part)
