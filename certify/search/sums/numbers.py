"""Hands a goal to the strategies for numbers: each indexed part gets a name, and the rest is forgotten.

Such a goal has many variables, most of which a hypothesis bounds or gives. They are removed first.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, permutations

from ... import library
from ...kernel.algebra.polynomials import difference
from ...kernel.core.relations import Relation
from ...kernel.core.terms import ZERO, Term, call, mul, replace, subterms, term, var
from ...kernel.errors import Rejected
from ...kernel.functions.derivatives import derivative
from ...kernel.goals import Goal
from ...kernel.numeric.signs import Signs
from ..assumptions.linear import by_linear_arithmetic, by_products
from ..errors import ShareSpent
from ..prover import SIGN, Proof, Prover, Step, Strategy, have
from ..tools.forms import collected, form, linear
from ..tools.indexed import about_indexed, is_indexed, visible
from ..tools.order import assumptions, ordered
from ..tools.terms import HOLE, linked, root, size, text
from .linear import by_ranges
from .models import seems_false
from .multipliers import Reduction, is_promising, reduce_to
from .plain import Work, by_step, from_numbers, ground_terms
from .powers import relate_powers, with_plain_binomials

_POWER_TANGENTS = ("power-tangent", "root-tangent", "inverse-power-tangent")
_FAR = 1000  # values of an index, past which it counts as unbounded
_ELIMINATIONS = 2  # that are tried on one goal; each is followed to its end


def _outermost(part: Term, roots: list[Term]) -> Term:
    """An entry with the floor that makes it an integer, or with the square that is its only use."""
    parts = subterms(*roots, deep=True)
    if part.op == "entry" and call("floor", part) in parts:
        return call("floor", part)
    return part**2 if part not in subterms(*(replace(r, {part**2: HOLE}) for r in roots), deep=True) else part


def _name_parts(work: Work) -> None:
    """Put a new variable for each entry, sum and product, the outer ones first."""
    tried: set[Term] = set()
    while not work.goal.context.void:
        roots, context = ground_terms(work.goal), work.goal.context
        part = next((p for p in reversed(visible(*roots)) if p.op != "all" and p not in tried), None)
        if part is None:
            return
        tried.add(part)
        part, name = _outermost(part, roots), work.prover.fresh(context)
        if work.take(["whole" if Signs(context, 64).integral(part) else "let", name, text(part)]):
            equation = len(work.goal.context.hypotheses) - 1
            if part.op == "pow":
                square: Step = ["algebra", text((var(name) - part) + part), []]
                work.take_by(["have", name, ">="], partial(by_step, step=square), 0)
            work.take(["forget", [equation]])


def _is_idle(goal: Goal, name: str, about: list[Relation]) -> bool:
    """Whether these hypotheses can all be met by moving a variable that the targets do not have."""
    slopes, span = [derivative(h.term, name) for h in about], goal.context.ranges[name]
    if any(slope.op != "num" or h.op == "!=" for slope, h in zip(slopes, about, strict=True)):
        return False
    if any(h.op == "=" for h in about):
        return len(about) == 1 and span.lo is None and span.hi is None and name not in goal.context.integers
    return any(
        end is None and all(side * s.value > 0 for s in slopes) for side, end in ((1, span.hi), (-1, span.lo))
    )


def _forget_idle(work: Work) -> None:
    context, names = work.goal.context, work.goal.targets[0].term.free
    plain = context._replace(hypotheses=tuple(h for h in context.hypotheses if not is_indexed(h.term)))
    kept = linked(plain, names) if names else assumptions(plain)
    for name in [*ordered(context, context.ranges.keys() - names)] * 2:
        if _is_idle(work.goal, name, about := [h for h in kept if name in h.term.free]):
            kept = [h for h in kept if h not in about]
    kept += [h for h in plain.hypotheses if h.op == "defined"]
    if dropped := [position for position, h in enumerate(context.hypotheses) if h not in kept]:
        work.take(["forget", dropped])


def _solve_equations(work: Work) -> None:
    """Put its value for each real variable that an equation gives, the newest first."""
    for _ in work.goal.context.hypotheses:
        context = work.goal.context
        names = reversed(ordered(context, context.ranges.keys() - context.integers))
        equations = [h.term for h in context.hypotheses if h.op == "=" and not is_indexed(h.term)]
        slopes = ((name, t, derivative(t, name)) for name in names for t in equations if name in t.free)
        name, equation = next(((n, t) for n, t, s in slopes if s.op == "num" and s is not ZERO), ("", ZERO))
        value = root(equation, name) if name else None
        if value is None:
            return
        multiple: Step = ["algebra", text(equation / derivative(equation, name)), []]
        if not work.take_by(["replace", name, text(value)], partial(by_step, step=multiple), 0):
            return
        spent = Relation(replace(equation, {var(name): value}), "=")
        work.take(["forget", [i for i, h in enumerate(work.goal.context.hypotheses) if h == spent]])


def _at_once(prover: Prover, goal: Goal) -> Proof | None:
    """By the signs of the normal form or of its factors, or as a combination of the hypotheses."""
    (value, op), signs = goal.targets[0], Signs(goal.context, 64)
    found = form(prover, goal.context, value)

    def spellings() -> Iterator[Term]:
        yield ZERO if found.ring.is_zero(found.poly) else found.ring.term(found.poly)
        scale, factors = found.factors()
        yield mul(term(scale), *(factor**power for factor, power in factors))

    for equal in spellings():
        if signs.shows(Relation(equal, op)) and (proof := prover.via(goal, [found.step(equal)], 0)):
            return proof
    return by_linear_arithmetic(prover, goal, 0) if assumptions(goal.context) else None


def _eliminations(prover: Prover, goal: Goal) -> list[Reduction]:
    """Those by which a hypothesis removes an atom from the target."""
    (value, op), context = goal.targets[0], goal.context
    found, options = form(prover, context, value), []
    ring = found.ring
    for position, h in enumerate(context.hypotheses):
        given = ring.poly(h.term) if h.op in (("=",) if op == "=" else ("=", ">", ">=")) else {}
        for number in sorted({n for monomial in given for n, _ in monomial}, reverse=True):
            if (
                ring.atoms[number].term.free
                and (top := linear(found.poly, number))
                and (bottom := linear(given, number))
            ):
                ratio = ring.factor(top).times(ring.factor(bottom).to_the(-1))
                left = difference(found.poly, ring.times(ring.expand(ratio), given))
                rest = ZERO if ring.is_zero(left) else collected(ring, left)
                for weaker in dict.fromkeys([">=" if op == h.op == ">" else op, op]):
                    options.append(
                        Reduction(position, ring.term({ratio.powers: ratio.factor}), Relation(rest, weaker))
                    )
    return sorted(
        dict.fromkeys(options), key=lambda o: (len(o.left.term.free), size(o.multiplier * o.left.term))
    )


def _in_full(prover: Prover, goal: Goal) -> Proof | None:
    """Search as for a claim of its own: with all the depth, and with its variables as if the user's."""
    names = prover.user_names
    prover.user_names = names | set(goal.context.ranges)
    try:
        return prover.prove(goal, prover.effort.depth)
    finally:
        prover.user_names = names


def _tangents(prover: Prover, goal: Goal) -> Iterator[Step]:
    """For two logarithms, or for the powers of two bases to an exponent that is no numeral."""
    value = goal.targets[0].term
    found = form(prover, goal.context, value)
    atoms = (found.ring.atoms[n].term for n in sorted({n for monomial in found.poly for n, _ in monomial}))
    arguments = [atom.args[0] for atom in atoms if atom.op == "log" and atom.free]
    for a, b in permutations(arguments) if len(arguments) == 2 else ():
        yield ["fact", "log-tangent", {"x": text(a / b)}]
    powers = [p.args for p in subterms(value) if p.op == "pow" and p.args[0].free and p.args[1].free]
    for (a, p), (b, q) in permutations(powers, 2):
        if p is q:
            for id in filter(library.is_lemma, (library.PREFIX + name for name in _POWER_TANGENTS)):
                yield ["cite", id, {"p": text(p), "x": text(a), "y": text(b)}]


def _without_far_end(prover: Prover, goal: Goal) -> Proof | None:
    """An index of a very long sum is better taken as unbounded, where series apply, than cut into boxes."""
    context, names = goal.context, goal.targets[0].term.free
    for name in ordered(context, names & context.integers):
        lo, hi = context.ranges[name][:2]
        if lo is not None and hi is not None and hi - lo > _FAR:
            work, new = Work(prover, goal), prover.fresh(context)
            if work.take(["whole", new, name]) and work.take(have(Relation(var(new) - term(lo), ">="))):
                spent = [i for i, h in enumerate(work.goal.context.hypotheses) if name in h.term.free]
                if work.take(["forget", spent]) and work.goal.context.ranges[new].hi is None:
                    return work.finish(_in_full(prover, work.goal))
    return None


def _with_tangent(prover: Prover, goal: Goal) -> Proof | None:
    """The step of a logarithm or a power lies between the slopes at its ends."""
    for step in _tangents(prover, goal):
        work = Work(prover, goal)
        if not (parts := prover.apply(goal, step)) or seems_false(prover, parts[0]) or not work.take(step):
            continue
        for option in _eliminations(prover, work.goal):
            left = subterms(option.left.term)
            if not any(p.op == "log" for p in left) and is_promising(prover, work.goal, option):
                if proof := reduce_to(prover, work.goal, 0, option, _reduced):
                    return work.finish(proof)
                break
    return None


def _reduced(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Remove what the hypotheses bound, for as long as the goal seems to stay true. Then search."""
    if proof := by_ranges(prover, goal, 0):
        return proof
    _forget_idle(work := Work(prover, goal))
    goal = work.goal
    if seems_false(prover, goal):
        return None
    with suppress(Rejected):
        if proof := _at_once(prover, goal):
            return work.finish(proof)
        options = (o for o in _eliminations(prover, goal) if is_promising(prover, goal, o))
        for option in islice(options, _ELIMINATIONS):
            with suppress(ShareSpent):
                if proof := prover.rationed(partial(reduce_to, reduction=option, then=_reduced), goal, 0):
                    return work.finish(proof)
        if assumptions(goal.context) and (proof := by_products(prover, goal, 0)):
            return work.finish(proof)
        if proof := _with_tangent(prover, goal):
            return work.finish(proof)
        found = form(prover, goal.context, value := goal.targets[0].term)
        if (plainer := collected(found.ring, found.poly)).free < value.free or 2 * size(plainer) < size(
            value
        ):
            return work.finish(
                prover.via(goal, [found.step(plainer)], 0, partial(_once_defined, then=_reduced))
            )
    return work.finish(_without_far_end(prover, goal) or _in_full(prover, goal))


def _once_defined(prover: Prover, goal: Goal, depth: int, then: Strategy) -> Proof | None:
    return prover.once_defined(goal, depth, then)


def _prepared(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    relate_powers(work := Work(prover, goal))
    _solve_equations(work)
    return work.finish([["empty"]] if work.goal.context.void else _reduced(prover, work.goal, depth))


def by_forgetting(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Prove a target about numbers from the hypotheses about numbers that bear on it."""
    value, op = goal.targets[0]
    if len(goal.targets) > 1 or op not in (">", ">=", "=") or value.scoped or is_indexed(value):
        return from_numbers(prover, goal, depth)
    work = Work(prover, goal)
    work.take(["forget", [i for i, h in enumerate(goal.context.hypotheses) if is_indexed(h.term)]])
    if seems_false(prover, work.goal):
        return None
    if not Signs(work.goal.context, 64).shows(Relation(value, "defined")):
        [known] = prover.apply(work.goal, step := ["algebra", text(value), []]) or [work.goal]
        work.proof, work.goal = [*work.proof, step, ["first", 1], SIGN], Goal(known.context, goal.targets)
    return work.finish(with_plain_binomials(prover, work.goal, depth, _prepared))


def as_numbers(work: Work, depth: int) -> Proof | None:
    """The whole proof, if the goal holds with unknown numbers in the place of its indexed parts."""
    work = work.fork()
    _name_parts(work)
    return work.finish(
        [["empty"]] if work.goal.context.void else by_forgetting(work.prover, work.goal, depth)
    )


def fails_as_numbers(prover: Prover, goal: Goal) -> bool:
    """Whether small cases tell against `as_numbers`."""
    _name_parts(work := Work(prover, goal))
    context, targets = work.goal
    plain = context._replace(hypotheses=tuple(h for h in context.hypotheses if not is_indexed(h.term)))
    return not any(is_indexed(value) for value, _ in targets) and seems_false(prover, Goal(plain, targets))


def prove_part(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Prove a goal that may or may not have indexed parts left."""
    if about_indexed(goal):
        return prover.prove(goal, depth)
    with suppress(ShareSpent):
        return prover.rationed(by_forgetting, goal, depth)
    return None
