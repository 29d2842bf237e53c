"""Integrals: Arb's quadrature where the integrand is bounded, and a tail at each end where it is not."""

from __future__ import annotations

from contextlib import suppress
from itertools import pairwise

from flint import acb, arb, ctx

from ..kernel.core.scope import ends
from ..kernel.core.terms import ONE, ZERO, Term, replace, subterms, var
from ..kernel.errors import Rejected
from ..kernel.functions.derivatives import derivative
from ..kernel.series.scales import X
from .bodies import Body
from .conversions import ball, certain_sign, rational_ends
from .deadline import check_time
from .errors import PartError, Stuck, UndefinedError, UnsettledError, describe
from .functions import Outside, exponent
from .limits import LONGEST, SLACK_BITS, Evaluate, Inexact, opened
from .tails import Diverges, tail

_T = var("#t")
_MOST_CUTS = 32
_SAMPLES = 7
_FARTHEST_WAVE = 2**8  # times the first start of a tail: the quadrature has to follow each turn up to there
_ATTEMPTS = 14  # at a tail, each further out


class _Integral:
    def __init__(self, part: Term, value: Evaluate) -> None:
        self._part, self._value, self._f = part, value, opened(part, _T)
        self._body = Body(self._f, _T, self.ball)
        self._size = arb(0)  # of the pieces so far
        self._interruption: BaseException | None = None
        self.is_inexact = False
        if not self._body.is_plain:
            raise UnsettledError("there is no way to evaluate {}, whose integrand holds a binder", part)

    def ball(self, constant: Term) -> arb:
        return ball(self._value(constant))

    def _require_value(self, at: Term) -> None:
        """At a point strictly between the ends."""
        try:
            self._value(replace(self._f, {_T: at}))
        except UndefinedError:
            raise Outside(f"its integrand has no value at {describe(at)}") from None

    def _cuts(self, lo: Term | None, hi: Term | None) -> list[Term]:
        """Points between the ends at which a linear argument is 0, and the integrand may not be analytic."""
        args = {arg: None for part in subterms(self._f, deep=True) for arg in part.args if arg.free}
        found: list[tuple[arb, Term]] = []
        for arg in args:
            if arg.scoped or (slope := derivative(arg, _T.value)).free:
                continue
            with suppress(PartError, Stuck):
                x = self.ball(root := -replace(arg, {_T: ZERO}) / slope)
                inside = (lo is None or x > self.ball(lo)) and (hi is None or x < self.ball(hi))
                is_new = not any(x.overlaps(seen) for seen, _ in found)
                if inside and is_new and self._body.around(acb(x)) is None:
                    found.append((x, root))
        return [root for _, root in sorted(found[:_MOST_CUTS], key=lambda cut: cut[0].mid())]

    def _integrand(self, z: acb, analytic: bool) -> acb:
        """Arb would go on calling it after an exception, such as Ctrl-C. So that is kept until Arb ends."""
        try:
            if self._interruption is None:
                check_time()
                value = self._body.around(z) if analytic else self._body.over(z.real)
                return acb("nan" if value is None else value)
        except BaseException as error:
            self._interruption = error
        return acb(0)

    def _quadrature(self, a: arb, b: arb) -> arb:
        """Between points that lie within the range."""
        size, prec = self._size, ctx.prec
        for k in range(1, _SAMPLES + 1):
            x = (a + (b - a) * k / (_SAMPLES + 1)).mid()
            if (sample := self._body.at(x)) is not None:
                size = max(size, (sample * (b - a)).abs_upper())
            elif (x - a) * (b - x) > 0:
                with suppress(Stuck, Rejected):
                    self._require_value(ZERO + rational_ends(x)[0])
        unit = arb(2) ** (SLACK_BITS // 2 - prec)
        tolerance = unit * (size if size > 0 else unit)
        most = 2000 * prec + 4 * prec**2
        found = acb.integral(self._integrand, a, b, abs_tol=tolerance.mid(), eval_limit=most).real
        if self._interruption is not None:
            raise self._interruption
        if not found.is_finite():
            raise UnsettledError(
                "the integrand of {} was not seen to be bounded between its ends", self._part
            )
        self._size = max(self._size, found.abs_lower())
        return found

    def _towards(self, end: Term | None, side: int, inner: arb) -> arb:
        """Between a point and the lower (-1) or the upper (1) end, at which the integrand is singular."""
        place = side * X if end is None else end - side / X
        far = replace(self._f, {_T: place}) * (1 if end is None else X**-2)
        distance = inner if end is None else 1 / (self.ball(end) - inner)
        start, length = 16 << max(0, int(exponent(distance.abs_upper()))), 2
        head, best, step, first = arb(0), None, 2, start
        for _ in range(_ATTEMPTS):
            try:
                rest, is_slow, oscillates = tail(far, start, length, self._value, integers=False)
            except Rejected:
                start, length = 4 * start, min(16, 2 * length)
                continue
            except Diverges:
                raise Outside("it diverges") from None
            if rest.is_finite():
                cut = self.ball(replace(place, {X: ZERO + start}))
                if end is not None and not (self.ball(end) - cut).rel_accuracy_bits() > SLACK_BITS:
                    if best is None:
                        raise Stuck(self._part, end)
                    return best  # more precision will come nearer
                head, inner = head + side * self._quadrature(inner, cut), cut
                best, size = head + rest, self._size + rest.abs_lower()
                if rest.rad() <= size.mid() * arb(2) ** (SLACK_BITS - ctx.prec):
                    return best
            if oscillates and start >= _FARTHEST_WAVE * first:
                break
            if is_slow:
                length = min(LONGEST if oscillates else 8, 2 * length)
            start, step = start * (2 if oscillates else step), min(step**2, 2 ** (ctx.prec // 4))
        if best is None:
            raise UnsettledError("no expansion of its integrand shows whether {} converges", self._part)
        self.is_inexact = True
        return best

    def _is_bounded_at(self, end: Term | None) -> bool:
        if end is None:
            return False
        x = self.ball(end)
        return self._body.over(x + arb(0, (abs(x) + 1).mid() * arb(2) ** (-ctx.prec // 2))) is not None

    def _piece(self, lo: Term | None, hi: Term | None) -> arb:
        a, b = (None if end is None else self.ball(end) for end in (lo, hi))
        if a is None:
            middle = arb(0) if b is None else (b - 1).mid()
        else:
            middle = (a + 1 if b is None else (a + b) / 2).mid()
        if not ((a is None or a < middle) and (b is None or middle < b)):
            raise Stuck(self._part, lo or hi or ZERO)
        low, high = self._is_bounded_at(lo), self._is_bounded_at(hi)
        if not (low or high):
            self._require_value(ZERO + rational_ends(middle)[0])
        first, last = (
            self.ball(end) if end and bounded else middle for end, bounded in ((lo, low), (hi, high))
        )
        total = self._quadrature(first, last) if low or high else arb(0)
        for end, side, bounded in ((lo, -1, low), (hi, 1, high)):
            total += arb(0) if bounded else self._towards(end, side, middle)
        return total

    def between(self, lo: Term | None, hi: Term | None) -> arb:
        """For lo < hi."""
        cuts = self._cuts(lo, hi)
        for cut in cuts:
            self._require_value(cut)
        return sum((self._piece(a, b) for a, b in pairwise([lo, *cuts, hi])), arb(0))


def integral(part: Term, value: Evaluate) -> arb:
    """Raises `Outside` if it has no value, `Inexact`, `Stuck`, or a `PartError`."""
    lo, hi = ends(part)
    length = ONE if lo is None or hi is None else ZERO if lo is hi else hi - lo
    if (sign := certain_sign(value(length))) is None:
        raise Stuck(part, length)
    if not sign:
        return arb(0)
    whole = _Integral(part, value)
    found = whole.between(lo, hi) if sign > 0 else -whole.between(hi, lo)
    if whole.is_inexact:
        raise Inexact(found)
    return found
