"""A sign chart in one variable, with the others as parameters.

The range is cut where the term or one of its first derivatives has a zero in closed form. On each piece the
term is differentiated until its sign is plain, and each derivative hands its sign up from an end.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product

from gmpy2 import mpq

from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term, call, mul, replace, subterms, term, var
from ...kernel.functions.derivatives import derivative
from ...kernel.goals import Context, Goal, established
from ...kernel.numeric.signs import Signs
from ..algebra.simplifying import by_simplifying
from ..prover import SIGN, Proof, Prover, Step, Strategy, have
from ..tools.forms import form
from ..tools.lemmas import equal_to, with_lemma
from ..tools.points import enclosure, middle
from ..tools.terms import HOLE, ends, root, size, text
from .monotonicity import ranked, simple_places, strictness
from .moving import moved

_MOST_DERIVATIVES = 5  # in a row, on one piece
_MOST_NODES = 600  # of a derivative that is still worth differentiating
_CHARTED = 3  # derivatives whose factors are searched for zeros
_MOST_CUTS = 4
_INVERSE = {"exp": "log", "log": "exp"}


def _plain(prover: Prover, context: Context, value: Term) -> Term:
    found = form(prover, context, value)
    return found.ring.term(found.poly)


def _moves(prover: Prover, goal: Goal, name: str) -> Iterator[Step]:
    """Steps that compare the term with its value at an end, as far as samples allow them."""
    context = goal.context
    slope = derivative(goal.targets[0].term, name)
    bounds, seen = list(dict.fromkeys(ends(context, name))), prover.signs(context, slope)
    for at, side in bounds:
        if -side not in seen:
            modes = strictness(prover, goal, name, [at])
            yield from (["monotone", name, text(at), side, strict] for strict in modes[:1])
    if 1 in seen and -1 in seen and 1 not in prover.signs(context, derivative(slope, name)):
        for lower, upper in product(bounds, bounds):
            if lower.side > 0 > upper.side and lower.at is not upper.at:
                modes = strictness(prover, goal, name, [lower.at, upper.at])
                yield from (["concave", name, text(lower.at), text(upper.at), strict] for strict in modes[:1])


def _from_ends(prover: Prover, goal: Goal, depth: int, name: str, left: int) -> Proof | None:
    again = partial(by_derivatives, name=name, left=left - 1)
    attempts = (moved(prover, goal, depth, step, again) for step in _moves(prover, goal, name))
    return next(filter(None, attempts), None) if left else None


def _at_sight(prover: Prover, goal: Goal) -> Proof | None:
    """By intervals, once the arguments of polygammas are known to be positive; or by the normal form."""
    calls = (part for part in subterms(goal.targets[0].term) if part.op == "polygamma")
    needs = [Relation(part.args[-1], ">") for part in calls]
    if Signs(goal.context.assume(*needs), 64).shows(goal.targets[0]):
        return prover.via(goal, [*map(have, needs), SIGN], 1)
    return by_simplifying(prover, goal, 1)


def _factor_by_factor(
    prover: Prover, goal: Goal, depth: int, needs: list[Relation], finish: list[Step], each: Strategy
) -> Proof | None:
    if not needs:
        return prover.via(goal, finish, 0)
    proof = prover.once_defined(Goal(goal.context, established(needs[0])), depth, each)
    others = partial(_factor_by_factor, needs=needs[1:], finish=finish, each=each)
    return with_lemma(prover, goal, needs[0], proof, [], depth, others)


def _signs_needed(prover: Prover, goal: Goal, parts: list[tuple[Term, mpq | int]]) -> list[Relation] | None:
    """Those of the factors that intervals do not show; None if a factor changes its sign."""
    signs, needs = Signs(goal.context, 64), []
    for part, power in parts:
        op = ">" if power < 0 else goal.targets[0].op
        if (op == ">=" and power % 2 == 0) or any(signs.shows(Relation(s * part, op)) for s in (1, -1)):
            continue
        seen = prover.signs(goal.context, part)
        if 1 in seen and -1 in seen:
            return None
        needs.append(Relation(-part if -1 in seen else part, op))
    return needs


def by_derivatives(
    prover: Prover, goal: Goal, depth: int, name: str, left: int = _MOST_DERIVATIVES
) -> Proof | None:
    """Differentiate the term, or else its factors, at most `left` times."""
    (f, _), context = goal.targets[0], goal.context
    if Signs(context, 64).shows(goal.targets[0]) or name not in f.free:
        return prover.prove(goal, max(depth - 1, 1))
    found = form(prover, context, f)
    plain, (scale, parts) = found.ring.term(found.poly), found.factors()
    if size(plain) > _MOST_NODES:
        return None

    def one_factor(prover: Prover, goal: Goal, depth: int) -> Proof | None:
        if name not in goal.targets[0].term.free:
            return prover.prove(goal, max(depth - 1, 1))
        return _at_sight(prover, goal) or _from_ends(prover, goal, depth, name, left)

    def slope_size(value: Term) -> int:
        return size(_plain(prover, context, derivative(value, name)))

    options = [
        (slope_size(plain), partial(prover.via, goal, equal_to(plain, found.hints), depth, one_factor))
    ]
    if (needs := _signs_needed(prover, goal, parts)) is not None and [p for _, p in parts] != [1]:
        finish = equal_to(mul(term(scale), *(part**power for part, power in parts)), found.hints)
        by_factors = partial(_factor_by_factor, prover, goal, depth, needs, finish, one_factor)
        options.append((max((slope_size(need.term) for need in needs), default=0), by_factors))
    return next(filter(None, (attempt() for _, attempt in sorted(options, key=lambda o: o[0]))), None)


def _solved(value: Term, name: str) -> Term | None:
    """Where a term vanishes that is linear in the variable, or in one exponential or logarithm of it."""
    if (at := root(value, name)) is not None:
        return at
    for part in subterms(value):
        if part.op in _INVERSE and name in part.free:
            level = root(replace(value, {part: HOLE}), HOLE.value)
            if level is not None and name not in level.free:
                return root(part.args[0] - call(_INVERSE[part.op], level), name)
    return None


def _cuts(prover: Prover, goal: Goal, name: str) -> list[Term]:
    """Zeros of the first derivatives, and their mirror images in each other; the greatest first."""
    context, curves, zeros = goal.context, [goal.targets[0].term], []
    for _ in range(_CHARTED):
        curves.append(_plain(prover, context, derivative(curves[-1], name)))
        if size(curves[-1]) > _MOST_NODES:
            break
        factors = (part for part, power in form(prover, context, curves[-1]).factors()[1] if power > 0)
        zeros += [at for part in factors if (at := _solved(part, name)) is not None]
    zeros = [at for at in dict.fromkeys(zeros) if None not in prover.signs(context, at)]
    mirrored = [2 * at - end.at for at in zeros for end in ends(context, name)]
    guesses = [
        at
        for at in (*mirrored, *simple_places(context, curves[0], name))
        if any(prover.vanishes(context, replace(curve, {var(name): at})) for curve in curves[:2])
    ]
    places = {
        middle(enclosure(at, prover.points(context)[-1], 64)): at
        for at in reversed([*zeros, *guesses])
        if {1, -1} <= prover.signs(context, var(name) - at).keys()
    }
    ordered = sorted((value for value in places if value is not None), reverse=True)
    return [_plain(prover, context, places[value]) for value in ordered[:_MOST_CUTS]]


def _piecewise(prover: Prover, goal: Goal, depth: int, name: str, cuts: list[Term]) -> Proof | None:
    for position, at in enumerate(cuts):
        if {1, -1} <= prover.signs(goal.context, var(name) - at).keys():
            rest = partial(_piecewise, name=name, cuts=cuts[position + 1 :])
            return prover.cases(goal, Relation(var(name) - at, ">="), depth, rest, rest)
    return by_derivatives(prover, goal, depth, name)


def by_sign_chart(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if goal.targets[0].op == "!=" or not prover.points(goal.context):
        return None
    for name in ranked(prover, goal):
        if proof := _piecewise(prover, goal, depth, name, _cuts(prover, goal, name)):
            return proof
    return None
