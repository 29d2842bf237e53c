"""Proposes potentials for summands without entries: exact ones, and ones from an antiderivative."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, permutations, product
from math import comb, factorial

from gmpy2 import log2, mpq

from ...kernel.core.scope import body_at
from ...kernel.core.terms import (
    HALF,
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    add,
    call,
    is_integer,
    mul,
    rebuild,
    replace,
    subterms,
    term,
    var,
)
from ...kernel.errors import Rejected
from ...kernel.functions.derivatives import derivative, in_simpler_terms
from ...kernel.functions.gamma_intervals import bernoulli
from ..tools.numbers import simplest
from ..tools.points import measure, middle, sign_at
from ..tools.terms import HOLE
from .linear import tidy
from .summands import Monomial, at, is_finite, monomials, moves, spelled, tidied, total

_PLACE = var("#sum")
_MOST_STEPS = 4  # by which the argument of a factorial may move with the index
_HIGHEST_POWER = 12
_FAR, _FIT = mpq(10**12), mpq(1, 1000)  # where a summand is compared with a power, and how closely
_WIDENINGS = (
    mpq(9, 8),
    mpq(7, 8),
    mpq(2),
    mpq(1, 2),
    mpq(4),
)  # of an estimate that is right only in the limit


def _slope(value: Term) -> Term | None:
    """Of a term that is linear in the index."""
    return None if moves(slope := tidy(derivative(value, HOLE.value))) or slope is ZERO else slope


def ratio(value: Term, x: Term = HOLE) -> Term:
    """The term at x + 1 over the term at x, with its powers, factorials and products cancelled."""
    op, args = value.op, value.args
    if x.value not in value.free:
        return ONE
    slope = tidy(derivative(args[-1], x.value)) if args else ONE
    if op == "mul":
        return mul(*(ratio(arg, x) for arg in args))
    if op == "binomial":
        return ratio(in_simpler_terms(value), x)
    if op == "pow" and x.value not in args[1].free:
        return ONE if (inner := ratio(args[0], x)) is ONE else inner ** args[1]
    if op == "pow" and x.value not in args[0].free | slope.free:
        return args[0] ** slope
    if op == "exp" and x.value not in slope.free:
        return call("exp", slope)
    if op == "gamma" and is_integer(slope) and abs(count := int(slope.value)) <= _MOST_STEPS:
        return mul(
            *(tidy(args[0] + j) for j in range(count)), *(1 / tidy(args[0] + j) for j in range(count, 0))
        )
    if op == "prod" and slope is ONE and x.value not in args[0].free | value.bodies[0].free:
        return tidied(body_at(value, args[1] + 1))
    return replace(value, {x: x + 1}) / value


def _linearly(summand: Term, rule: Callable[[Monomial], Term | None]) -> Term | None:
    parts = [(c, rule(monomial)) for monomial, c in monomials(summand).items()]
    return add(*(c * part for c, part in parts if part)) if all(part for _, part in parts) else None


def _tabulated(monomial: Monomial) -> Term | None:
    """For powers of the index, reciprocals, logarithms, geometric terms and waves."""
    [(atom, power), *others] = monomial or [(HOLE, 0)]
    if atom is HOLE and not others and 0 <= power <= _HIGHEST_POWER:  # Faulhaber's formula
        numbers = {0: mpq(1), 1: mpq(-1, 2)} | {j: bernoulli(j) for j in range(2, power + 1, 2)}
        terms = (HOLE ** (power + 1 - j) * (b * comb(power + 1, j)) for j, b in numbers.items() if j <= power)
        return add(*terms) / (power + 1)
    if not moves(quotient := ratio(spelled(monomial))):
        return spelled(monomial) / tidy(quotient - 1) if quotient is not ONE else None
    if others:
        return None
    if -_HIGHEST_POWER <= power < 0 and (slope := _slope(atom)):
        scale = term(mpq((-1) ** (-power - 1), factorial(-power - 1))) * slope**power
        return scale * call("polygamma", -power - 1, tidy(atom / slope))
    if power == 1 and atom.op in ("log", "sin", "cos") and (slope := _slope(u := atom.args[0])):
        if atom.op == "log":
            return call("lgamma", tidy(u / slope)) + (ZERO if slope is ONE else HOLE * call("log", slope))
        wave = -call("cos", u - slope / 2) if atom.op == "sin" else call("sin", u - slope / 2)
        return wave / (2 * call("sin", slope / 2))
    return None


def _cancel(a: Term, b: Term) -> bool:
    """Whether two terms seem to add up to 0, at two places where each variable is between 0 and 1."""
    names = [part.value for part in subterms(a, b, deep=True) if part.op == "var"]
    for index in (2, 3):
        point = {name: mpq(7 + n, 11 + 3 * n) for n, name in enumerate(names)} | {HOLE.value: mpq(index)}
        if not sign_at(a, point, 128) or sign_at(a + b, point, 128) != 0:
            return False
    return True


def _of_pairs(summand: Term) -> Term | None:
    """For terms of any kind that cancel in pairs, a few indices apart, beside those of the table."""
    left, parts = monomials(summand), []
    for (a, b), gap in product(permutations(list(left), 2), range(1, _MOST_STEPS + 1)):
        if a in left and b in left:
            earlier = left[a] * spelled(a)
            if _cancel(at(earlier, HOLE + gap), left[b] * spelled(b)):
                parts += [-tidied(at(earlier, HOLE + j)) for j in range(gap)]
                del left[a], left[b]
    if not parts or not left:
        return add(*parts) if parts else None
    return (rest := _linearly(total(left), _tabulated)) and add(*parts, rest)


def is_rational(value: Term) -> bool:
    """Whether it is a rational function of the index."""
    parts = filter(moves, subterms(value))
    return all(p.op in ("add", "mul", "var") or (p.op == "pow" and is_integer(p.args[1])) for p in parts)


def _has_poles(value: Term) -> bool:
    return any(
        p.op == "pow" and moves(p.args[0]) and p.args[1].op == "num" and p.args[1].value < 0
        for p in subterms(value)
    )


def without_poles(certificate: Term, summand: Term, others: list[tuple[Term, Term]]) -> Term:
    """The certificate times the summand. Each of the others is a term, and its ratio to the summand.

    A pole of the certificate may stand against a zero of the summand, and one of the others may have neither.
    """
    from ...symbolic.summation import RationalFunctions

    if certificate is ZERO:
        return ZERO
    field = RationalFunctions(HOLE)
    options = []
    for factor, other in [(certificate, summand), *((certificate / r, other) for other, r in others)]:
        parts = other.args if other.op == "mul" else (other,)
        rational = [part for part in parts if moves(part) and is_rational(part)]
        options.append(
            (field.factored(mul(factor, *rational)), mul(*(p for p in parts if p not in rational)))
        )
    return mul(*min(options, key=lambda option: _has_poles(option[0])))


def antidifference(summand: Term) -> Term | None:
    """A potential whose steps are the summand."""
    with suppress(Rejected):
        if found := _linearly(summand, _tabulated):
            return found
        if not is_rational(quotient := ratio(summand)):
            return _of_pairs(summand)
        from ...symbolic.summation import RationalFunctions

        field = RationalFunctions(HOLE)
        if solution := field.certificate(quotient):
            before = tidied(at(summand, HOLE - 1)), 1 / at(quotient, HOLE - 1)
            return without_poles(solution[1], summand, [before])
        return _linearly(field.partial_fractions(summand), _tabulated)
    return None


def _power_of(monomial: Monomial) -> dict[Term, Term]:
    """Each base with its exponent, which may be any term without the index."""
    powers: dict[Term, Term] = {}
    for atom, count in monomial:
        base, exponent = atom.args if atom.op == "pow" and not moves(atom.args[1]) else (atom, ONE)
        powers[base] = tidy(powers.get(base, ZERO) + exponent * count)
    return powers


def _integral(monomial: Monomial) -> Term | None:
    """For u^p, u^p*log(u) and log(u)^q/u, where u is linear; and for an exponential."""
    powers = _power_of(monomial)
    logarithm = next((base for base in powers if base.op == "log"), None)
    q = powers.pop(logarithm) if logarithm else ZERO
    [(u, p), *others] = powers.items() or [(logarithm.args[0] if logarithm else HOLE, ZERO)]
    if not logarithm and monomial and not moves(quotient := ratio(spelled(monomial))):
        return spelled(monomial) / call("log", quotient)
    if others or (logarithm and logarithm.args[0] is not u) or not (slope := _slope(u)):
        return None
    if p is MINUS_ONE:
        return (
            call("log", call("log", u)) if q is MINUS_ONE else call("log", u) ** tidy(q + 1) / tidy(q + 1)
        ) / slope
    plain = u ** tidy(p + 1) / tidy(p + 1) / slope
    return plain if q is ZERO else plain * (call("log", u) - 1 / tidy(p + 1)) if q is ONE else None


def along_partial_sums(summand: Term) -> Iterator[Term]:
    """For a[k]*f(S), where S is a partial sum of the a[k]: an antiderivative of f, at the sum before k."""
    for part in subterms(summand):
        if is_finite(part, "sum") and moves(part.args[1]) and not moves(part.bodies[0]):
            with suppress(Rejected):
                height = replace(summand, {part: _PLACE}) / tidied(body_at(part, HOLE))
                profile = total(monomials(tidied(height)))
                if not moves(profile) and (area := _linearly(replace(profile, {_PLACE: HOLE}), _integral)):
                    yield at(area, rebuild(part, (part.args[0], HOLE - 1)))


def plain_area(summand: Term) -> Term | None:
    """An antiderivative, where each term has one in the table."""
    return _linearly(summand, _integral)


def _leading_power(summand: Term) -> Term | None:
    """The multiple of a power of the index that the summand seems to approach."""
    close, far = (middle(measure(summand, {HOLE.value: x}, 1024, bits=40)[0]) for x in (_FAR, _FAR**2))
    if not close or not far or close * far < 0:
        return None
    slope = mpq(float(log2(abs(far / close)) / log2(_FAR)))
    power = HOLE ** simplest(slope - _FIT, slope + _FIT)
    scale = middle(measure(summand / power, {HOLE.value: _FAR**2}, 1024, bits=40)[0])
    if not scale or abs(slope) > _HIGHEST_POWER:
        return None
    return mul(power, term(simplest(*sorted([scale * (1 - _FIT), scale * (1 + _FIT)]))))


def near(summand: Term, area: Term) -> Iterator[Term]:
    """By rectangles, by midpoints, by trapezoids, and with Euler and Maclaurin's corrections."""
    first = derivative(summand, HOLE.value)
    third = derivative(derivative(first, HOLE.value), HOLE.value)
    yield from (area, tidied(at(area, HOLE - 1)), tidied(at(area, HOLE - HALF)), area - summand / 2)
    yield area - summand / 2 + first / 12
    yield area - summand / 2 + first / 12 - third / 720


def estimates(summand: Term) -> Iterator[Term]:
    """Potentials whose steps are near the summand: from its antiderivative, or that of its leading power.

    Where it has neither, they are the tails of geometric series.
    """
    if area := plain_area(summand):
        yield from near(summand, area)
    elif summand.free == HOLE.free and (power := _leading_power(summand)):
        area = _linearly(power, _integral) or ZERO
        yield from islice(near(power, area), 3)
        yield from (tidied(at(area, HOLE - 1)) * factor for factor in _WIDENINGS)
    elif is_rational(ratio(summand)):
        yield from (-summand * factor for factor in _WIDENINGS if factor > 1)
