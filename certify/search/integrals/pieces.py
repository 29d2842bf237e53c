"""Brings the integrals of a goal into a plain form: ends in order, and bodies without jumps or corners."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, floor

from ...kernel.core.relations import Relation
from ...kernel.core.scope import bind, body_at, ends, ranged
from ...kernel.core.terms import Term, call, replace, subterms, term
from ...kernel.goals import Goal
from ...kernel.numeric.signs import Signs
from ...kernel.rules.sums import Expansion
from ..analysis.naming import put_value
from ..analysis.values import knowledge
from ..logic.conditions import on_test
from ..prover import Proof, Prover
from ..sums.plain import Work
from ..tools.analytic import analytic_parts
from ..tools.indexed import is_closed
from ..tools.points import allows, enclosure, middle
from ..tools.solving import solutions
from ..tools.terms import HOLE, logarithm, root, text
from .holes import zeros
from .ranges import Integral, take

_MOST_JUMPS = 300  # of one floor


def _integrals(goal: Goal) -> list[Term]:
    parts = analytic_parts(*(value for value, _ in (*goal.targets, *goal.context.hypotheses)))
    return [part for part in parts if part.op == "integral"]


def by_integral_ends(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Exchange ends that are the wrong way round, and take cases if they may be."""
    for node in (part for part in _integrals(goal) if len(part.args) == 2):
        old, (lo, hi), work = Integral(prover, goal.context, node), node.args, Work(prover, goal)
        if -1 not in (signs := old.signs(hi - lo)):
            continue
        if 1 in signs:
            return prover.cases(goal, Relation(hi - lo, ">="), depth)
        new = Integral(prover, goal.context, ranged("integral", bind(old.name, -old.f), hi, lo))
        if take(work, old.substitute(new, new.t, -1), depth):
            return work.finish(prover.commit_to(work.goal, [], depth))
    return None


def by_parameter_tests(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Take cases on an `if` in a body, whose test does not move with the variable."""
    parts = subterms(*(body_at(node, HOLE) for node in _integrals(goal)), deep=True)
    tests = (p for p in parts if p.op == "if" and is_closed(p.args[0]) and not HOLE.free <= p.args[0].free)
    part = next(tests, None)
    return on_test(prover, goal, depth, part) if part else None


def _curve(part: Term) -> Term | None:
    """What changes its sign at the part's corner or jump."""
    if part.op in ("min", "max"):
        return part.args[0] - part.args[1]
    return part.args[0] if part.op in ("if", "abs") else None


def _levels(whole: Integral, value: Term) -> range:
    """The integers that a term may cross."""
    lo, hi = Signs(whole.inner, 64).span(value)[:2]
    return range(floor(lo) + 1, ceil(hi)) if hi - lo <= _MOST_JUMPS else range(0)


def _places(whole: Integral, part: Term, exact: bool) -> Iterator[Term]:
    """Quadrature finds other corners than linear ones for itself, unless the value must be `exact`."""
    curve = _curve(part)
    for line in [curve] if curve else (part.args[0] - k for k in _levels(whole, part.args[0])):
        if whole.node.free or root(line, whole.name) is not None:
            for at in solutions(line, whole.name):
                gaps = (end and side * (at - end) for end, side in ((whole.lo, 1), (whole.hi, -1)))
                if all(whole.signs(gap) <= {0, 1} and 1 in whole.signs(gap) for gap in gaps if gap):
                    yield at
        elif exact or part.op == "if":
            yield from zeros(whole.node, line, whole.name)


def _plain(whole: Integral, part: Term) -> Term | None:
    """What the part seems to be on the whole range."""
    if curve := _curve(part):
        if (signs := whole.signs(curve) - {0}) not in ({1}, {-1}):
            return None
        sign = signs.pop() or 0
        if part.op == "if":
            return part.bodies[not allows(part.value, sign)]
        return sign * curve if part.op == "abs" else part.args[(part.op == "max") != (sign > 0)]
    values = {middle(enclosure(part, point, 64)) for point in whole.prover.points(whole.inner)}
    value = values.pop() if len(values) == 1 else None
    return None if value is None else term(value)


def _worked_out(whole: Integral, body: Term, depth: int) -> Term:
    """The body with the values of the limits and integrals in it."""
    for part in analytic_parts(body):
        inside = Work(whole.prover, Goal(whole.inner, (Relation(part, "defined"),)))
        if knowledge(part).exact(inside, part, depth) and (value := put_value(inside, part)):
            body = replace(body, {part: value})
    return body


def _with_exponentials(whole: Integral, body: Term) -> Term:
    """e^u and 2^u by exp, the one spelling that the methods for antiderivatives know."""
    changes = {}
    for part in subterms(body):
        if part.op == "pow" and whole.name in part.args[1].free - part.args[0].free:
            base, exponent = part.args
            if whole.signs(base) == {1}:
                changes[part] = call("exp", exponent * logarithm(base))
    return replace(body, changes)


def _smooth(work: Work, node: Term, depth: int, exact: bool) -> None:
    pending = [node]
    while pending and not work.goal.context.void:
        whole = Integral(work.prover, work.goal.context, pending.pop())
        body = _worked_out(whole, _with_exponentials(whole, Expansion().of(whole.f)), depth)
        for part in (p for p in subterms(body) if whole.name in p.free and (_curve(p) or p.op == "floor")):
            if body is not whole.f:
                break
            places = list(_places(whole, part, exact))
            if places and work.take(
                ["divide", text(whole.node), text(at := places[len(places) // 2])], depth
            ):
                lo, hi = ends(whole.node)
                pending += [ranged("integral", whole.node.bodies[0], *two) for two in ((lo, at), (at, hi))]
                break
            if not places and (plain := _plain(whole, part)):
                body = replace(body, {part: plain})
        if body is not whole.f:
            new = Integral(work.prover, work.goal.context, whole.of(body))
            if take(work, whole.substitute(new, new.t), depth):
                pending.append(new.node)


def by_integral_pieces(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Divide each range at the jumps and corners of its body, and write short sums in a body out."""
    work, exact = Work(prover, goal), any(op == "=" for _, op in goal.targets)
    for node in _integrals(goal):
        _smooth(work, node, depth, exact)
    return work.finish(prover.commit_to(work.goal, [], depth)) if work.proof else None
