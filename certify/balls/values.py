"""Encloses constant terms to the digits asked for, and raises the precision until it has them."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from flint import arb, ctx
from gmpy2 import mpq

from ..kernel.core.terms import Term, bits, coefficient, is_integer, term
from ..kernel.errors import InputError, LimitError
from .conversions import Value, certain_sign
from .deadline import OutOfTime, until
from .decimals import Decimal, adjacent, round_ball, round_rational
from .errors import Stuck, UnsettledError
from .evaluate import Pass
from .exact import by_algebra
from .functions import exponent

MAX_DIGITS = 1_000_000
MAX_BITS = 2**23
SPARE_BITS = 2**15  # for cancellation that the sizes of the parts do not explain
_GUARD_BITS = 32
_ALGEBRA_BITS = 200  # once this many more have not helped, a value may well be exact
_TEN = term(10)
_lock = threading.RLock()


class Enclosure(NamedTuple):
    """Decimals with `lower <= value <= upper`."""

    lower: str
    upper: str


class Estimate(NamedTuple):
    """An enclosure, and how good it is."""

    enclosure: Enclosure
    complete: bool  # the ends have the digits asked for, and differ by at most 2 in the last
    near_zero: bool  # not complete, as the value cannot be told from 0; it is below 10^-digits in size


@contextmanager
def precision(count: int) -> Iterator[None]:
    """Work with this many bits. python-flint has one setting for all threads, so they take turns."""
    with _lock, ctx.workprec(count):
        yield


def check_digits(digits: int) -> None:
    if isinstance(digits, bool) or not isinstance(digits, int) or digits < 1:
        raise InputError("the number of digits must be a whole number, 1 or more")
    if digits > MAX_DIGITS:
        raise LimitError(f"the number of digits is past the limit of {MAX_DIGITS:,}")


def _size(value: Value) -> int:
    """About how many bits it takes to add the value to 1."""
    if not isinstance(value, arb):
        return bits(value)
    return int(abs(exponent(value.mid()))) if value.rel_accuracy_bits() > 0 else 0


class _Attempts:
    """Evaluates one term again and again, with more bits each time."""

    def __init__(self, root: Term, wanted: int, spare: int | None = None) -> None:
        if root.free:
            names = ", ".join(sorted(root.free))
            raise InputError(f"{names} {'has' if len(root.free) == 1 else 'have'} no value")
        self.root = root
        self.wanted, self.spare = wanted, spare
        self.bits = max(64, wanted + _GUARD_BITS)
        self.stuck: Stuck | None = None
        self._known: dict[Term, mpq] = {}
        self._pass = Pass(self._known)
        self._asked: set[Term] = set()

    def value(self) -> Value | None:
        """The value at the present precision, or None with the obstacle in `stuck`."""
        with precision(self.bits):
            self.stuck, self._pass = None, Pass(self._known)
            try:
                return self._pass.value(self.root)
            except Stuck as stuck:
                self.stuck = stuck
            except RecursionError:
                raise UnsettledError("{} is nested too deeply to be evaluated", self.root) from None
        return None

    @property
    def is_costly(self) -> bool:
        return self._pass.is_costly

    def _ceiling(self) -> int:
        """Cancellation comes from parts of very different sizes, so those set how far it is worth going."""
        if self.spare is not None:
            return self.wanted + self.spare
        if self._pass.is_costly:
            return self.bits if self._pass.is_final else 2 * self.wanted + 2 * _ALGEBRA_BITS
        sizes = [size for size in map(_size, self._pass.values.values()) if size < MAX_BITS]
        return min(MAX_BITS, 2 * self.wanted + SPARE_BITS + 3 * max(sizes, default=0))

    def try_algebra(self) -> bool:
        """Whether algebra gives the exact value of the term, or of the argument that is in doubt."""
        doubt = self.stuck.doubt if self.stuck else self.root
        if (plain := self._pass.resolved(doubt)) in self._asked and doubt in self._asked:
            return False
        self._asked |= {doubt, plain}
        if (exact := by_algebra(plain)) is not None:
            self._known[doubt] = exact
        return exact is not None

    def improve(self) -> bool:
        """Prepare a better attempt, if one is worth making."""
        if self.bits >= self.wanted + _ALGEBRA_BITS and self.try_algebra():
            return True
        value, ceiling = self._pass.values.get(self.root), self._ceiling()
        if self.bits >= ceiling:
            return False
        accuracy = 0 if value is None else value.rel_accuracy_bits()
        missing = self.wanted + _GUARD_BITS - accuracy
        self.bits = min(ceiling, self.bits + (max(missing, self.bits // 2) if accuracy > 0 else self.bits))
        return True


def _times_power_of_ten(root: Term) -> tuple[mpq, int] | None:
    """The term as (q, n) for q*10^n, which is how a literal such as 1e-8565711 is kept."""
    factor, rest = coefficient(root)
    if (
        rest.op == "pow"
        and rest.args[0] is _TEN
        and is_integer(rest.args[1])
        and bits(rest.args[1].value) < 64
    ):
        return factor, int(rest.args[1].value)
    return None


def decimals(
    root: Term, digits: int, *, timeout: float = math.inf, max_bits: int | None = None
) -> tuple[Decimal, Decimal, bool]:
    """Both ends of an enclosure, and whether it is complete. `enclose` describes the rest."""
    deadline = time.monotonic() + timeout
    if scaled := _times_power_of_ten(root):
        return *round_rational(*scaled, digits), True
    attempts = _Attempts(root, math.ceil(digits * math.log2(10)) + 4, max_bits)
    best, complete, retries = None, False, 2
    while True:
        try:
            with until(deadline):
                value = attempts.value()
        except OutOfTime:
            if best is None:
                raise UnsettledError("the evaluation ran out of time") from None
            break
        if isinstance(value, arb):
            with precision(attempts.bits):
                best = round_ball(value, digits)
            complete = value.rel_accuracy_bits() >= attempts.wanted
            # A value very near a short decimal, such as 1/2 + 1e-30, is worth a little more to place.
            retries -= complete
            placed = adjacent(*best) or attempts.is_costly
            if complete and (placed or (retries < 0 and not attempts.try_algebra())):
                break
        elif value is not None:
            return *round_rational(value, 0, digits), True
        if time.monotonic() >= deadline or not attempts.improve():
            break
    if best is None:
        part = attempts.stuck.part if attempts.stuck else root
        question = "on which side of a jump {} is" if part.op in ("if", "floor") else "whether {} has a value"
        raise UnsettledError(f"{attempts.bits:,} bits do not show {question}", part)
    return *best, complete


def enclose(root: Term, digits: int = 15, timeout: float = math.inf) -> Estimate:
    """Enclose a constant term between decimals of `digits` significant digits.

    Raises `UndefinedError`, `LimitError`, or `UnsettledError` if not even a wide enclosure was found.
    The timeout is looked at between attempts, terms and points, but not inside a call of a function.
    """
    check_digits(digits)
    deadline = time.monotonic() + timeout
    lower, upper, complete = decimals(root, digits, timeout=timeout)
    near_zero = not complete and time.monotonic() < deadline and lower.mantissa <= 0 <= upper.mantissa
    near_zero &= all(
        not mantissa or len(str(abs(mantissa))) + shift <= -digits for mantissa, shift in (lower, upper)
    )
    return Estimate(Enclosure(lower.text(digits), upper.text(digits)), complete, near_zero)


def sign(root: Term, max_bits: int | None = None) -> int | None:
    """The sign of a constant term as -1, 0 or 1, or None if that takes more than about `max_bits`."""
    attempts = _Attempts(root, 0, max_bits)
    while True:
        value = attempts.value()
        if value is not None and (found := certain_sign(value)) is not None:
            return found
        if not attempts.improve():
            return None


def rational_value(root: Term) -> mpq | None:
    """The value of a constant term, if it is plainly a rational number."""
    attempts = _Attempts(root, 0)
    value = attempts.value()
    while not isinstance(value, mpq) and attempts.try_algebra():
        value = attempts.value()
    return None if isinstance(value, arb) else value
