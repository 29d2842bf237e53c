"""Compares sums term by term, with 0 or with the steps of a *potential*, a term in `HOLE`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...kernel.core.relations import Relation
from ...kernel.core.terms import ONE, ZERO, Term, add, choice, is_integer, var
from ...kernel.goals import Goal
from ..prover import SIGN, Proof, Prover, Step, Strategy, have
from ..tools.terms import HOLE, text
from .binders import peeled
from .instances import indices_at_hand
from .linear import follows, tidy
from .models import seems_false
from .numbers import prove_part
from .plain import Work, fails_somewhere, side_proof
from .summands import Combination, at, combination, combinations, tidied


def termwise_step(found: Combination, index: str, potential: Term, op: str) -> Step:
    pairs = [[text(c), text(s)] for s, c in found.factors.items()]
    return ["termwise", pairs, index, text(at(potential, var(index))), op]


def _termwise_proof(prover: Prover, parts: list[Goal], depth: int) -> Proof | None:
    """Of the first two goals that `termwise` leaves."""
    bounds = side_proof(prover, parts[0], by_numbers=True)
    if bounds and parts[1].context.void:
        return [*bounds, ["empty"]]
    inside = bounds and prover.once_defined(parts[1], depth, prove_part)
    return [*bounds, *inside] if bounds and inside else None


def rise(potential: Term, lo: Term, hi: Term) -> Term:
    return at(potential, hi + 1) - at(potential, lo)


def compare(prover: Prover, goal: Goal, depth: int, found: Combination, potential: Term) -> Proof | None:
    """The terms are at least the potential's steps, and its rise makes up for the rest of the target."""
    context, op, gain = goal.context, goal.targets[0].op, rise(potential, *found.ends)
    for of_terms, of_rest in [(">=", ">"), (">", ">=")] if op == ">" else [(op, op)]:
        step = termwise_step(found, prover.fresh(context), potential, of_terms)
        slack = Relation(found.rest + gain, of_rest)
        parts, left = prover.apply(goal, step), Goal(context, (slack,))
        if not parts or seems_false(prover, left) or seems_false(prover, parts[1]):
            continue
        rest = side_proof(prover, parts[0], by_numbers=True) and prove_part(prover, left, depth - 1)
        terms = rest and _termwise_proof(prover, parts, depth - 1)
        if not rest or not terms:
            continue
        known = len(context.hypotheses)
        forget: Step = ["forget", list(range(known, len(parts[2].context.hypotheses)))]
        defined = prover.prove(Goal(parts[2].context, (Relation(slack.term, "defined"),)), depth)
        whole: Step = ["algebra", text((found.sums - gain) + slack.term), []]
        if defined and (last := prover.via(parts[2].assuming(slack), [whole], 0)):
            return [step, *terms, have(slack), ["first", 1], *defined, forget, *rest, *last]
    return None


def rewrite(
    work: Work, part: Term, sums: dict[Term, Term], potential: Term, depth: int = 1, gain: Term | None = None
) -> bool:
    """Put for a sum these multiples of others, and the potential's rise; or `gain`, which equals that."""
    gain = gain or (ZERO if potential is ZERO else tidy(tidied(rise(potential, *part.args))))
    found = Combination({part: ONE} | {s: -c for s, c in sums.items()}, -gain)
    step: Step = ["replace", text(part), text(add(*(c * s for s, c in sums.items()), gain))]
    return work.take_by(step, partial(compare, found=found, potential=potential), depth)


def with_terms(
    prover: Prover, goal: Goal, depth: int, ends: tuple[Term, ...], then: Strategy, *, or_none: bool = False
) -> Proof | None:
    """Prove the goal by `then` where the range is not empty, and in any way where it is.

    With `or_none`, `then` will also do for a range that ends just before its start.
    """
    gap = tidy(ends[1] - ends[0])
    if follows(goal.context, gap + int(or_none)):
        return then(prover, goal, depth)
    return prover.cases(goal, Relation(gap, ">="), depth, then)


def _is_hopeless(
    prover: Prover, goal: Goal, found: Combination, potential: Term, apart: tuple[int, ...]
) -> bool:
    """Whether samples tell against the potential, even with these terms set apart."""
    (lo, hi), (context, [(_, op)]) = found.ends, goal
    before, after, index = apart.count(-1), apart.count(1), var(prover.fresh(context))
    written = [
        at(found.summand, k) for k in (*(lo + j for j in range(before)), *(hi - j for j in range(after)))
    ]
    lo, hi = tidy(lo + before), tidy(hi - after)
    inside = context.with_variable(index.value, True).assume(
        Relation(index - lo, ">="), Relation(hi - index, ">=")
    )
    tests = (
        (
            context.assume(Relation(tidy(hi - lo + 1), ">=")),
            add(found.rest, *written, rise(potential, lo, hi)),
        ),
        (inside, at(found.summand, index) - rise(potential, index, index)),
    )
    weakest = "=" if op == "=" else ">="
    return any(fails_somewhere(prover, Goal(where, (Relation(value, weakest),))) for where, value in tests)


def telescope(
    prover: Prover,
    goal: Goal,
    depth: int,
    ends: tuple[Term, ...],
    potential: Term,
    apart: tuple[int, ...] = (),
) -> Proof | None:
    """`compare`, once a term has been set apart at each of these sides."""
    found, (lo, hi) = combination(goal.targets[0].term, ends), ends
    if not found.factors:
        return prover.prove(goal, depth - 1)
    if _is_hopeless(prover, goal, found, potential, apart):
        return None
    if apart:
        inner = (tidy(lo + 1), hi) if apart[0] < 0 else (lo, tidy(hi - 1))
        then = partial(telescope, ends=inner, potential=potential, apart=apart[1:])
        return peeled(prover, goal, depth, list(found.factors), apart[0], then)
    attempt = partial(compare, found=found, potential=potential)
    if potential is ZERO or follows(goal.context, hi - lo + 1):
        return attempt(prover, goal, depth)
    return with_terms(prover, goal, depth, ends, attempt)


def step_at(index: Term, height: Term) -> Term:
    """The potential that rises by this much at one index, and is flat elsewhere."""
    return choice(tidy(HOLE - index), ">", height, ZERO)


def _shares(prover: Prover, goal: Goal, depth: int, found: Combination) -> Iterator[Proof | None]:
    """The rest of the target stands alone, or is spread evenly over the terms, or falls to one of them.

    If it speaks of the first or the last term, that may bound all the others.
    """
    (lo, hi), context = found.ends, goal.context
    yield compare(prover, goal, depth, found, ZERO)
    for end in (index for index in indices_at_hand(goal, found.summand) if index in found.ends):
        if follows(context, hi - lo + 1):
            yield compare(prover, goal, depth, found, tidied(at(found.summand, end)) * HOLE)
    if (found.rest is not ZERO or goal.targets[0].op == ">") and not combination(found.rest).factors:
        even = -found.rest / tidy(hi - lo + 1) * HOLE if found.rest is not ZERO else ZERO
        yield with_terms(prover, goal, depth, found.ends, partial(compare, found=found, potential=even))
    for index in indices_at_hand(goal, found.summand):
        if follows(context, index - lo) and follows(context, hi - index):
            height = -found.rest if goal.targets[0].op != ">" else at(found.summand, index)
            yield compare(prover, goal, depth, found, step_at(index, height))


def by_termwise(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Put the sums of the target under one sign."""
    groups = combinations(goal.targets[0].term)
    return next((p for found in groups for p in _shares(prover, goal, depth, found) if p), None)


def by_common_range(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Where the ends of two sums in the target are a few apart, set the further terms apart."""
    groups = combinations(goal.targets[0].term)
    for longer, other in ((a, b) for a in groups for b in groups):
        lower, upper = (tidy(u - v) for u, v in zip(longer.ends, other.ends, strict=True))
        if all(is_integer(gap) and abs(gap.value) <= prover.effort.peeled_terms for gap in (lower, upper)):
            for side, more in ((1, upper), (-1, -lower)):
                if more.value > 0:
                    return peeled(prover, goal, depth, list(longer.factors), side, Prover.prove)
    return None


def by_value_of_target(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A target need only hold where it has a value, so assume that it has."""
    step: Step = ["algebra", text(goal.targets[0].term), []]
    parts = prover.apply(goal, step)
    rest = parts and prover.commit_to(Goal(parts[0].context, goal.targets), [], depth)
    return [step, ["first", 1], SIGN, *rest] if rest else None
