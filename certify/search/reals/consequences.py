"""What follows from a hypothesis by laws that polynomials do not know. Each comes with its steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...kernel.core.relations import Relation
from ...kernel.core.terms import ZERO, Term, call, mul, replace, subterms, var
from ...kernel.functions.derivatives import derivative
from ...kernel.functions.domains import consequences
from ...kernel.goals import Context
from ...kernel.numeric.signs import Signs
from ..algebra.logarithms import grows
from ..assumptions.absurdity import having
from ..prover import SIGN, Proof
from ..tools.terms import logarithm, root, text, two_sides

_MOST_CALLS = 4


class Consequence(NamedTuple):
    relations: Sequence[Relation]
    steps: Proof


def of_domains(context: Context, values: Sequence[Term]) -> Iterator[Consequence]:
    """The terms are parts of hypotheses, and so have values."""
    signs = Signs(context, 64)
    for part in subterms(*values):
        needs = consequences(part.op, part.args) if part.free else []
        if not all(map(signs.shows, needs)):
            yield Consequence(needs, [["domain", text(part)]])
        if part.op == "log" and part.free:
            yield from _of_positive_product(signs, part.args[0])


def _of_positive_product(signs: Signs, value: Term) -> Iterator[Consequence]:
    """The sign of its last factor, without which its logarithm does not split."""
    factors = value.args if value.op == "mul" else ()
    open_ = [part for part in factors if not signs.span(part).positive and not signs.span(part).negative]
    if len(open_) == 1:
        others = mul(*(part for part in factors if part is not open_[0]))
        side = 1 if signs.span(others).positive else -1
        relation = Relation(side * open_[0], ">")
        yield Consequence([relation], having(relation, side * value / others))


def of_integers(signs: Signs, relation: Relation) -> Iterator[Consequence]:
    value, op = relation
    if op == ">" and value.free and signs.integral(value):
        yield Consequence([Relation(value - 1, ">=")], [["fact", "integer-step", {"a": text(value)}], SIGN])


def _bases(value: Term) -> frozenset[Term]:
    """The parts with variables whose logarithms add up to that of the term."""
    if value.op == "mul" or (value.op == "pow" and not value.args[1].free):
        return frozenset().union(*map(_bases, value.args))
    return frozenset({value} if value.free else ())


def under_logarithms(values: Sequence[Term]) -> frozenset[Term]:
    return frozenset().union(*(_bases(part.args[0]) for part in subterms(*values) if part.op == "log"))


def sides_for_logarithms(signs: Signs, value: Term, logged: frozenset[Term]) -> tuple[Term, Term] | None:
    """Two positive sides, if their logarithms are simpler than they are, or meet those of `logged`."""
    sides = two_sides(value)
    if not sides or not all(signs.span(side).positive for side in sides):
        return None
    return sides if any(side.free and (grows(side) or _bases(side) & logged) for side in sides) else None


def of_logarithms(signs: Signs, relation: Relation, logged: frozenset[Term]) -> Iterator[Consequence]:
    value, op = relation
    if op == "!=" or not (sides := sides_for_logarithms(signs, value, logged)):
        return
    order, name = (">", "log-less") if op == ">" else (">=", "log-at-most")
    for side in (1, -1) if op == "=" else (1,):
        greater, lesser = sides[::side]
        steps = having(Relation(greater - lesser, order), side * value)
        steps += [["fact", name, {"a": text(lesser), "b": text(greater)}], SIGN]
        yield Consequence([Relation(call("log", greater) - call("log", lesser), order)], steps)


def _rising(part: Term) -> Term | None:
    """The logarithm of an exponential, or the argument of a logarithm."""
    if part.op == "exp" or (part.op == "pow" and not part.args[0].free):
        return logarithm(part)
    return part.args[0] if part.op == "log" else None


def compared_calls(value: Term, calls: Sequence[Term]) -> list[tuple[Term, Term]]:
    """If the term vanishes at x = c: each exponential or logarithm of a line in x, and that call at c."""
    if len(value.free) != 1 or (at := root(value, name := min(value.free))) is None:
        return []
    found = (
        part
        for part in subterms(*calls)
        if part.free == value.free and (inner := _rising(part)) and root(inner, name)
    )
    return [(part, replace(part, {var(name): at})) for part in islice(found, _MOST_CALLS)]


def of_monotonicity(signs: Signs, relation: Relation, calls: Sequence[Term]) -> Iterator[Consequence]:
    """A bound on a variable bounds the calls of it."""
    value, op = relation
    for pair in compared_calls(value, calls) if op in (">", ">=") else ():
        name, inner = min(value.free), _rising(pair[0]) or ZERO
        ratio = derivative(inner, name) / derivative(value, name)
        side = signs.span(ratio).sign
        greater, lesser = pair[:: side or 1]
        if greater.op == "log":
            a, b, fact = lesser.args[0], greater.args[0], "log-less" if op == ">" else "log-at-most"
            gap = b - a
        else:
            a, b, fact = lesser, greater, "less-by-logs" if op == ">" else "at-most-by-logs"
            gap = call("log", b) - call("log", a)
        steps = having(Relation(gap, op), side * ratio * value)
        yield Consequence(
            [Relation(greater - lesser, op)], [*steps, ["fact", fact, {"a": text(a), "b": text(b)}], SIGN]
        )
