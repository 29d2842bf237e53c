"""Linear arithmetic that knows integers: the negated target is refuted by rounding, and by cases."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from gmpy2 import mpq

from ...kernel.algebra.polynomials import UNITY, total
from ...kernel.core.relations import Relation
from ...kernel.core.terms import ZERO, Term, add, subterms, term
from ...kernel.errors import Rejected
from ...kernel.goals import Goal
from ...kernel.numeric.signs import Signs
from ..logic.chains import Chain, as_equal_to
from ..prover import SIGN, Proof, Prover, Step
from ..tools.bounds import bounds_of
from ..tools.order import assumptions
from ..tools.terms import text
from .elimination import Elimination, Given, Inequality, Rounded, Sum
from .lattice import Lattice, stated_parts

_WIDEST_STRIP = 32  # values of one integer that are taken in turn
_MOST_DIVISORS = 4


def floor_bounds(part: Term) -> tuple[Step, list[Relation]]:
    """The step that bounds a floor, and the hypotheses that it adds."""
    u = part.args[0]
    return ["fact", "floor-bounds", {"x": text(u)}], [Relation(u - part, ">="), Relation(part + 1 - u, ">")]


def _given(goal: Goal, lattice: Lattice) -> list[Inequality]:
    """The hypotheses, the bounds of their floors, and what intervals know of each monomial."""
    known = [h for h in assumptions(goal.context) if h.op != "!="]
    for value in (h.term for h in assumptions(goal.context) if h.op == "!="):
        known += filter(lattice.signs.shows, (Relation(value, ">"), Relation(-value, ">")))
    found = [
        Inequality(lattice.poly(side * value), op == ">", Given(side * value))
        for value, op in known
        for side in ((1, -1) if op == "=" else (1,))
    ]
    for part in subterms(*(h.term for h in assumptions(goal.context))):
        if part.op == "floor":
            step, bounds = floor_bounds(part)
            found += [Inequality(lattice.poly(value), op == ">", Given(value, step)) for value, op in bounds]
    return found + _ranges(found, lattice)


def _ranges(inequalities: list[Inequality], lattice: Lattice) -> list[Inequality]:
    monomials = sorted({monomial for inequality in inequalities for monomial, _ in inequality.slopes})
    terms = (lattice.term({monomial: mpq(1)}) for monomial in monomials)
    bounds = (bound for value in terms for bound in bounds_of(value, lattice.signs))
    return [Inequality(lattice.poly(value), op == ">", Given(value)) for value, op in bounds]


def _with_products(given: list[Inequality], lattice: Lattice, work: Elimination) -> list[Inequality]:
    """For divisors that are no numerals: each inequality without its own, and then times each of them."""

    def times(inequality: Inequality, factor: Term) -> Inequality:
        poly = lattice.poly(factor * lattice.ring.term(inequality.poly))
        return Inequality(poly, inequality.strict, Sum(((factor, inequality),)))

    own = [lattice.divisor(inequality.poly) for inequality in given]
    divisors = list(dict.fromkeys(filter(None, own)))[:_MOST_DIVISORS]
    if not divisors:
        return []
    cleared = work.strongest(times(i, d) if d else i for i, d in zip(given, own, strict=True))
    products = [times(i, divisor) for i in cleared for divisor in divisors if i.slopes]
    return cleared + products + _ranges(cleared, lattice)


def _plain_absurdity(goal: Goal) -> Proof | None:
    """Signs show no hypothesis that intervals contradict. They show its negation."""
    if goal.context.void:
        return [["empty"]]
    signs = Signs(goal.context, 64)
    for position, h in enumerate(goal.context.hypotheses):
        if h.op != "defined" and signs.shows(h.negated()):
            return [["contradict", position], SIGN]
    return None


class _Writer:
    """Turns the reasons of an absurd inequality into steps."""

    def __init__(self, chain: Chain, lattice: Lattice) -> None:
        self.chain, self.lattice = chain, lattice
        self._spelled: dict[Inequality, Term] = {}

    def spelled(self, inequality: Inequality) -> Term:
        """A term with the inequality's normal form, whose sign is plain after the steps that this makes."""
        if inequality not in self._spelled:
            self._spelled[inequality] = self._new(inequality)
        return self._spelled[inequality]

    def _new(self, inequality: Inequality) -> Term:
        reason = inequality.reason
        if isinstance(reason, Sum):
            return add(*(term(weight) * self.spelled(part) for weight, part in reason.parts))
        if isinstance(reason, Rounded):
            equal = term(reason.scale) * self.spelled(reason.source) + reason.slack
            positive = self.lattice.term(total([inequality.poly, UNITY]))
            self.chain.step(["fact", "integer-step", {"a": text(positive)}], as_equal_to(equal))
            return positive - 1
        if reason.step and reason.step not in self.chain.steps:
            self.chain.step(reason.step)
        return reason.term

    def proof(self, absurd: Inequality) -> Proof | None:
        with suppress(Rejected):  # as when the hypotheses are plainly absurd before the last step
            self.chain.have(Relation(ZERO, ">"), as_equal_to(self.spelled(absurd) - absurd.offset))
        rest = _plain_absurdity(self.chain.goal)
        return rest and self.chain.steps + rest


def _splits(goal: Goal, lattice: Lattice, work: Elimination) -> Iterator[Term]:
    """Terms whose signs are worth cases: those that are not 0, those at a corner, and narrow integers."""
    for value, op in assumptions(goal.context):
        span = lattice.signs.span(value)
        if op == "!=" and not span.positive and not span.negative:
            yield value
    for part in stated_parts(goal):
        if part.op in ("abs", "min", "max"):
            switch = part.args[0] if part.op == "abs" else part.args[0] - part.args[1]
            if not lattice.signs.span(switch).sign:
                yield switch
    if not work.exact and work.strips:
        width, lower = min(work.strips, key=lambda strip: strip[0])
        if width <= _WIDEST_STRIP:
            yield lattice.term(lower.poly) - width // 2


class _Refutation:
    def __init__(self, prover: Prover) -> None:
        self.prover, self.cases = prover, count()

    def __call__(self, prover: Prover, goal: Goal, depth: int) -> Proof | None:
        """Show that the context is empty."""
        if proof := _plain_absurdity(goal):
            return proof
        lattice = Lattice(goal)
        for position, (value, op) in enumerate(goal.context.hypotheses):
            if op == "!=" and not lattice.poly(value):
                return prover.via(goal, [["contradict", position], ["algebra", "0", []]], 0)
        work, given = Elimination(lattice.unit, prover.tick), _given(goal, lattice)
        prover.tick(len(given))
        absurd = work.refutation(given)
        if absurd is None and (products := _with_products(given, lattice, work)):
            absurd = Elimination(lattice.unit, prover.tick).refutation(products)
        if absurd is not None:
            return _Writer(Chain(prover, goal, 0), lattice).proof(absurd)
        split = next(_splits(goal, lattice, work), None)
        if split is None or next(self.cases) >= prover.effort.integer_cases:
            return None
        return self._by_sign(goal, split)

    def _by_sign(self, goal: Goal, value: Term) -> Proof | None:
        chain = Chain(self.prover, goal, 0)
        chain.step(["cases", text(value), ">"], self)
        if Relation(value, "!=") in goal.context.hypotheses:
            chain.have(Relation(-value, ">"))
        return chain.end(self)


def by_integer_arithmetic(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Floors count as integers between their bounds, and every other monomial as an unknown of its own."""
    target, refute, chain = goal.targets[0], _Refutation(prover), Chain(prover, goal, 0)
    if target.op == "integer":
        return None
    try:
        if target.term.op == "num":
            return refute(prover, goal, 0)
        chain.step(["cases", text(target.negated().term), target.negated().op], refute)
    except Rejected:
        return None
    return chain.end(lambda p, g, _: [SIGN] if p.apply(g, SIGN) == [] else _plain_absurdity(g))
