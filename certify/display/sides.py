"""Why a claim fails at its witness: the comparisons that decide it, and the values of their sides."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import count, pairwise
from typing import Any, NamedTuple

from gmpy2 import mpq

from certify.kernel.core.intervals import Interval
from certify.kernel.core.printer import write
from certify.kernel.core.sequences import listed
from certify.kernel.core.terms import ONE, ZERO, Term, bits, is_integer, node, replace, subterms, var
from certify.kernel.errors import InputError, Rejected
from certify.kernel.numeric.evaluate import enclose
from certify.kernel.rules.sums import Expansion
from certify.kernel.syntax.connectives import Link, links
from certify.kernel.syntax.definitions import read
from certify.kernel.syntax.statement import Statement
from certify.language.jumps import has_jumps, settled, worked_out

_DIGITS = 15
_PRECISIONS = (96, 384, 1536)
_MOST_COMPARISONS = 12  # more explain nothing
_MOST_INDICES = 300  # at which the `all`s of a formula are looked at, together
_Side = tuple[str, tuple[str, str], str | None]  # its text, its enclosure, and its exact value
Further = Callable[[Term, int], tuple[str, str] | None]  # decimals around a constant, to so many digits


class _Decided(NamedTuple):
    written: Link  # between surface terms
    holds: bool


class _Unexplained(Exception):
    """A part takes more precision, or more indices, than an illustration is worth."""


def _enclosure(value: Term, precision: int) -> Interval | None:
    try:
        return enclose(value, {}, precision)
    except (Rejected, InputError):
        return None


def _plain(value: Term) -> Term:
    """A constant without its sums and derivatives, and without the jumps whose side can be told."""
    for precision in _PRECISIONS:  # an end may be a numeral only once a jump is settled
        with suppress(Rejected):
            value = worked_out(Expansion().of(value)) if value.scoped else value
        value = settled(value, partial(_enclosure, precision=precision)) if has_jumps(value) else value
    return value


def _side(text: str, value: Term, further: Further | None) -> _Side | None:
    """Raise the precision until the digits settle. None if the value is out of reach."""
    exact = write(value) if value.op == "num" and bits(value.value) <= 128 else None
    side = None
    for precision in _PRECISIONS:
        if (found := _enclosure(value, precision)) is None:
            continue
        low, high = found
        ends = format(low, f".{_DIGITS}Dg") if low else "0", format(high, f".{_DIGITS}Ug") if high else "0"
        if exact is None and low == high and 2**-64 < abs(float(low)) < 2**64:  # such as gamma(6)
            exact = str(mpq(low))
        if exact is None and low == high and abs(low) < 10**_DIGITS and low.is_integer():
            exact = str(int(low))
        side = text, ends, exact
        if format(low, f".{_DIGITS + 2}g") == format(high, f".{_DIGITS + 2}g"):
            break
    if side is None and further and (decimals := further(value, _DIGITS)):
        lower, upper = decimals
        return text, (lower, upper), lower if lower == upper else None
    return side


def _written_links(formula: Term) -> list[Link]:
    """Those of a chain or a range, between its surface terms."""
    if formula.op == "in" and all(end.op == "infinity" for end in formula.args[-2:]):
        return [Link(member, "=", member) for member in formula.args[:-2]]
    if formula.op == "chain":  # the kernel's own links compare arctangents where a side is infinite
        return [Link(a, op, b) for op, (a, b) in zip(formula.value, pairwise(formula.args), strict=True)]
    return links(formula, formula.args)


class _Witness:
    def __init__(self, statement: Statement, witness: Mapping[str, str], further: Further | None) -> None:
        self._statement, self._side = statement, partial(_side, further=further)
        self._point = {(read if "[" in name else var)(name): read(text) for name, text in witness.items()}
        self._sequences = listed(statement.sequences, self._point)
        self._indices = 0

    def _value(self, written: Term) -> Term:
        [value] = self._statement.definitions.expand(written)
        with suppress(Rejected):  # with too many entries, it is out of reach
            return _plain(self._statement.at(value, self._point, self._sequences))
        return value

    def _values(self, link: Link) -> list[Term]:
        return [self._value(link.left), self._value(link.right)]

    def sides(self, link: Link) -> list[_Side | None]:
        """Both sides; and their difference too, where the digits shown cannot tell them apart."""
        values = self._values(link)
        found = left, right = list(map(self._side, (write(link.left), write(link.right)), values))
        if left and right and set(left[1]) & set(right[1]) and values[0] is not values[1]:
            difference = node("add", (link.left, node("neg", (link.right,))))
            found.append(self._side(write(difference), values[0] - values[1]))
        return found

    def _holds(self, link: Link) -> bool:
        if "infinity" in (link.left.op, link.right.op):
            raise _Unexplained
        left, right = self._values(link)
        truth = _plain(Link(left, link.op, right).relation.indicator)
        if truth not in (ZERO, ONE):
            raise _Unexplained
        return truth is ONE

    def _instances(self, formula: Term) -> Iterator[Term]:
        """The body of an `all` at each index. Raises `_Unexplained` where it stops short of an end."""
        name, body = formula.value[1], formula.bodies[0]
        ends = [None if end.op == "infinity" else self._value(end) for end in formula.args]
        rebound = any(part.op == "binder" and part.value[1] == name for part in subterms(body, deep=True))
        if rebound or not all(map(is_integer, filter(None, ends))):
            raise _Unexplained
        lo, hi = (None if end is None else int(end.value) for end in ends)
        start = lo if lo is not None else -_MOST_INDICES // 2 if hi is None else hi - _MOST_INDICES + 1
        for k in count(start) if lo is None or hi is None else range(lo, hi + 1):
            self._indices += 1
            if self._indices > _MOST_INDICES:
                raise _Unexplained
            numeral = node("literal", (), str(abs(k)))
            yield replace(body, {node("name", (), name): node("neg", (numeral,)) if k < 0 else numeral})

    def decide(self, formula: Term) -> tuple[bool, list[_Decided]]:
        """Its truth, and comparisons that are enough to show that. Only what needs a value is looked at."""
        if formula.op in ("chain", "in"):
            written = _written_links(formula)
            failed = next((link for link in written if not self._holds(link)), None)
            return (
                (False, [_Decided(failed, False)]) if failed else (True, [_Decided(x, True) for x in written])
            )
        if formula.op == "not":
            holds, why = self.decide(formula.args[0])
            return not holds, why
        if formula.op == "iff":
            (left, before), (right, after) = map(self.decide, formula.args)
            return left == right, before + after
        each = formula.op == "binder"  # an `all` is the `and` of its instances
        enough = not each and formula.op != "and"  # one part with this truth settles the whole
        reasons = []
        for position, part in enumerate(self._instances(formula) if each else formula.args, 1):
            holds, why = self.decide(part)
            premise = formula.op == "implies" and position < len(formula.args)
            if (holds != premise) == enough:
                return enough, why
            reasons += why
        return not enough, reasons


def _is_numeral(written: Term) -> bool:
    return all(part.op in ("literal", "neg", "inv", "mul") for part in subterms(written))


def explained(
    fields: Mapping[str, Any], link: int, witness: Mapping[str, str], further: Further | None = None
) -> tuple[list[tuple[str, bool]], list[_Side]]:
    """The deciding comparisons of a formula with connectives, each with whether it holds; and the sides.

    A chain or a range has no such comparisons: the sides are those of its link that fails.
    `further` is asked for the values that the kernel cannot enclose.
    """
    statement = Statement(**fields)
    there = _Witness(statement, witness, further)
    if statement.show.op in ("chain", "in"):
        return [], list(filter(None, there.sides(_written_links(statement.show)[link])))
    try:
        decided = list(dict.fromkeys(there.decide(statement.show)[1]))[-_MOST_COMPARISONS:]
    except _Unexplained:
        return [], []
    ends = (side for (left, _, right), _ in decided for side in (left, right))
    plain = {*witness, *map(write, filter(_is_numeral, ends))}  # their values are there to see
    sides = (
        side for found in decided for side in there.sides(found.written) if side and side[0] not in plain
    )
    comparisons = [(f"{write(left)} {op} {write(right)}", holds) for (left, op, right), holds in decided]
    return comparisons, list(dict.fromkeys(sides))
