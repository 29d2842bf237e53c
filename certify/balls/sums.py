"""Writes out a finite sum, product or `all`, so that it is evaluated as any other term is."""

from __future__ import annotations

from flint import ctx

from ..kernel.core.allowance import size
from ..kernel.core.scope import body_at
from ..kernel.core.terms import Term, add, mul, term
from .deadline import check_time
from .errors import RangeError

MAX_TERMS = 100_000  # of all the sums and products in an expression
_MAX_BYTES = 2**30  # the value of each node is kept
_BYTES_OF_A_NODE = 500  # without its digits


class Writer:
    """Keeps count of what one pass has written out."""

    def __init__(self) -> None:
        self._terms = self._bytes = 0

    def written_out(self, binder: Term, lo: int, hi: int) -> Term:
        count, least = max(0, hi - lo + 1), size(binder.bodies[0])
        self._terms += count
        if self._terms > MAX_TERMS:
            raise RangeError(f"{{}} is past the limit of {MAX_TERMS:,} terms in all", binder)
        self._store(binder, count * least * (_BYTES_OF_A_NODE + ctx.prec // 8))
        parts = []
        for k in range(lo, hi + 1):
            check_time()
            parts.append(body_at(binder, term(k)))
            self._store(binder, max(0, size(parts[-1]) - least) * _BYTES_OF_A_NODE)  # for long numerals
        return add(*parts) if binder.op == "sum" else mul(*parts)

    def _store(self, binder: Term, count: int) -> None:
        self._bytes += count
        if self._bytes > _MAX_BYTES:
            raise RangeError("with their digits, the terms of {} are past the limit of 1 GB", binder)
