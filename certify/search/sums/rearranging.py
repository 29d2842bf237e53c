"""Brings sums to one spelling: multiplied out, with factors outside, the index shifted or reversed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations as pairs_of
from itertools import islice, permutations

from ...kernel.core.relations import Relation
from ...kernel.core.scope import body_at, unused_name
from ...kernel.core.terms import ONE, ZERO, Term, add, rebuild, replace, subterms, var
from ...kernel.goals import Goal
from ..prover import Proof, Prover
from ..tools.indexed import is_closed, visible
from ..tools.terms import HOLE, text
from .indices import solved
from .induction import on_upper_end
from .instances import instantiate
from .linear import follows, linear_parts, tidy
from .models import models, seems_false
from .notes import at_hand, note_signs
from .plain import Work
from .summands import (
    CONSTANT,
    at,
    combination,
    combinations,
    is_finite,
    monomials,
    moves,
    offsets,
    spelled,
    sum_over,
    tidied,
)
from .termwise import rewrite, step_at, with_terms


def _spread(part: Term) -> tuple[dict[Term, Term], Term]:
    """The sum as multiples of sums of monomials; and what else each term holds, which is the same for all."""
    index = var(unused_name(part))
    body = tidied(body_at(part, index))
    inner = {p: _as_one_term(p) for p in visible(body) if is_finite(p, "sum") and index.value in p.free}
    parts = monomials(replace(replace(body, inner), {index: HOLE}))
    constant = parts.pop(CONSTANT, ZERO)
    return {sum_over(spelled(monomial), part): c for monomial, c in parts.items()}, constant


def _as_one_term(part: Term) -> Term:
    sums, constant = _spread(part)
    count = [] if constant is ZERO else [constant * tidy(part.args[1] - part.args[0] + 1)]
    return add(*(c * s for s, c in sums.items()), *count)


def _multiply_out(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    note_signs(work := Work(prover, goal), termwise=True)
    before = work.goal
    for part in at_hand(goal):
        sums, constant = _spread(part) if part.op == "sum" else ({part: ONE}, ZERO)
        if part not in sums:
            rewrite(work, part, sums, tidy(constant * HOLE), depth)
    return work.finish(prover.prove(work.goal, depth - 1)) if work.goal != before else None


def _is_alone(part: Term, uses: Counter[Term]) -> bool:
    """Whether multiplying out would only respell it."""
    sums, constant = _spread(part)
    is_nested = any(p.op == "sum" and is_closed(p) for p in subterms(*part.bodies, deep=True))
    return constant is ZERO and len(sums) == 1 and all(uses[s] == 1 for s in sums) and not is_nested


def by_multiplying_out(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """What each sum is worth by linearity, so that equal parts of different sums can cancel."""
    parts = [part for part in at_hand(goal) if part.op == "sum" and _as_one_term(part) is not part]
    uses = Counter(s for part in at_hand(goal) if part.op == "sum" for s in _spread(part)[0])
    if all(_is_alone(part, uses) for part in parts):
        return None
    counted = [part for part in parts if _spread(part)[1] is not ZERO]
    if counted:
        return with_terms(prover, goal, depth, counted[0].args, _multiply_out, or_none=True)
    return _multiply_out(prover, goal, depth)


def _moves_of_index(goal: Goal) -> Iterator[tuple[Term, Term, int]]:
    """A binder, and an offset and a side by which its body becomes that of another, or much plainer."""
    parts = at_hand(goal)
    for a, b in permutations(parts, 2):
        first, second = (tidied(body_at(part, HOLE)) for part in (a, b))
        shifts = [a.args[0] - b.args[0], *(v - u for _, u in offsets(first) for _, v in offsets(second))]
        turns = [a.args[1] + b.args[0], a.args[0] + b.args[1], a.args[0] + a.args[1]]
        for offset, side in (*((tidy(t), 1) for t in shifts), *((tidy(t), -1) for t in turns)):
            if a.op == b.op and first is not second and tidied(at(first, offset + side * HOLE)) is second:
                yield a, offset, side
    for part in parts:
        body, (lo, hi) = tidied(body_at(part, HOLE)), part.args
        if tidied(at(body, lo + hi - HOLE)).free < body.free:
            yield part, tidy(lo + hi), -1
    groups = combinations(goal.targets[0].term)
    for one, other in permutations(groups, 2):
        if tidy(one.ends[1] - one.ends[0]) is tidy(other.ends[1] - other.ends[0]) and len(one.factors) == 1:
            yield next(iter(one.factors)), tidy(one.ends[0] - other.ends[0]), 1


def by_reindexing(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    for part, offset, side in islice(dict.fromkeys(_moves_of_index(goal)), 2):
        work, step = Work(prover, goal), ["reindex", text(part), text(offset), side]
        [_, alone] = prover.apply(Goal(goal.context, (Relation(part, "="),)), step) or [goal, goal]
        moved = alone.targets[0].term
        if not work.take(step, by_numbers=True):
            continue
        plain = rebuild(moved, moved.args, tidied(moved).bodies)
        if plain is not moved and moved.op == "sum":
            rewrite(work, moved, {plain: ONE}, ZERO)
        elif plain is not moved:
            work.take_by(["replace", text(moved), text(plain)], partial(on_upper_end, ends=moved.args), 1)
        if proof := work.finish(prover.prove(work.goal, depth - 1)):
            return proof
    return None


def _picked(goal: Goal) -> Iterator[tuple[Term, Term, Term]]:
    """A sum, the one index at which an `if` in its body takes a branch, and the body at the other indices."""
    for part in (part for part in at_hand(goal) if part.op == "sum"):
        body = body_at(part, HOLE)
        for choice in (p for p in subterms(body, deep=True) if p.op == "if" and p.value in ("=", "!=")):
            if is_closed(choice) and (index := solved(choice.args[0], HOLE.value)):
                if follows(goal.context, index - part.args[0]) and follows(
                    goal.context, part.args[1] - index
                ):
                    yield part, index, replace(body, {choice: choice.bodies[choice.value == "="]})


def _picking_entry(goal: Goal) -> Term | None:
    """An entry of an integer sequence that such an `if` compares with the index."""
    for part in (part for part in at_hand(goal) if part.op == "sum"):
        for choice in subterms(body_at(part, HOLE), deep=True):
            if choice.op == "if" and choice.value in ("=", "!=") and is_closed(test := choice.args[0]):
                for side in linear_parts(test) if HOLE in linear_parts(test) else ():
                    if side.op == "floor" and side.args[0].op == "entry" and not moves(side):
                        return side
    return None


def by_picking(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Set apart the term that `if(k = j, a, b)` picks. An entry for j first gets its bounds and a name."""
    if entry := _picking_entry(goal):
        instantiate(work := Work(prover, goal))
        named = work.take(["whole", prover.fresh(goal.context), text(entry)])
        return work.finish(by_picking(prover, work.goal, depth)) if named else None
    for part, index, elsewhere in _picked(goal):
        work, height = Work(prover, goal), tidied(body_at(part, index) - at(elsewhere, index))
        height = replace(
            height, {p.args[0]: ZERO for p in subterms(height) if p.op == "if" and tidy(p.args[0]) is ZERO}
        )
        others = {} if tidy(elsewhere) is ZERO else {sum_over(elsewhere, part): ONE}
        if rewrite(work, part, others, step_at(index, height), gain=height):
            return work.finish(prover.prove(work.goal, depth))
    return None


def by_equal_sums(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Where sums stand in a divisor or a call, put one for another that seems to have the same value."""
    value = goal.targets[0].term
    sums, linear = [part for part in visible(value) if is_finite(part, "sum")], combination(value).factors
    tested = not prover.effort.second_guesses and len(sums) > 1 and any(models(prover, goal.context))
    for a, b in pairs_of(sums, 2) if tested else ():
        if a in linear or b in linear or seems_false(prover, Goal(goal.context, (Relation(a - b, "="),))):
            continue
        if (work := Work(prover, goal)).take(["replace", text(b), text(a)], depth):
            return work.finish(prover.prove(work.goal, depth))
    return None
