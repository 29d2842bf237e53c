"""Looks for a point at which a claim is false or undefined, and proves that it is one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import islice, pairwise, product
from typing import Any

from gmpy2 import mpq

from ...kernel.core.relations import Relation
from ...kernel.core.terms import ZERO, Term, bits, replace, subterms, term, var
from ...kernel.errors import InputError, Rejected
from ...kernel.functions.derivatives import derivative
from ...kernel.functions.domains import conditions, violations
from ...kernel.goals import Context, Range
from ...kernel.numeric.signs import Signs
from ...kernel.replay import first_goals
from ...kernel.syntax.connectives import Link
from ...kernel.syntax.definitions import read
from ...kernel.syntax.statement import Statement
from ...language.jumps import has_jumps
from ..effort import RefutationEffort
from ..errors import Refuted
from ..prover import Prover, Strategy
from ..tools.numbers import closed_ends, simplest
from ..tools.order import assumptions, first_context, ordered
from ..tools.points import Point, allows, enclosure, measure, middle, satisfies, sign_at
from ..tools.roots import closed_root
from ..tools.sampling import Sampler
from ..tools.solving import solutions
from ..tools.terms import CIRCULAR, ends, is_rational_in_roots, root, text
from .formulas import (
    formula_margin,
    is_formula,
    near_jumps,
    on_jumps,
    opened_parts,
    part_without_value,
    small_integers,
)
from .solved import solved_failure, solved_point
from .witnesses import MOST_BITS, shorter_rationals, written, zeros_from_the_origin

Exact = Mapping[str, Term]
Found = tuple[str, dict[str, Any]]  # a verdict and its proof
_PLAIN = 3  # characters of a coordinate that is not worth simplifying
_MOST_CURVES = 12
_FIRST_EXAMPLES = 2  # samples that are put to the kernel before the assumptions are solved
_GLANCED_INTEGERS = 36  # points of a grid, which cost less than an attempt at a proof
_MOST_ZEROS = 8  # tried for each coordinate of a witness


def _approximated(values: Exact) -> Point:
    """Rationals for the coordinates, but for those that are too large or undefined."""
    near = {name: v.value if v.op == "num" else middle(enclosure(v, {}, 512)) for name, v in values.items()}
    return {name: x for name, x in near.items() if x is not None}


def conclude(
    prover: Prover,
    statement: Statement,
    verdict: str,
    proof: dict[str, Any],
    skip: int = 0,
    by: Strategy = Prover.prove,
) -> dict[str, Any] | None:
    """The proof with steps for its goals, but for the first `skip`."""
    try:
        goals = first_goals(statement, verdict, proof)[skip:]
    except (Rejected, InputError):
        return None
    parts = [by(prover, goal, 2) if goal.targets else [["sign", 64]] for goal in goals]
    return {**proof, "steps": [step for part in parts if part for step in part]} if all(parts) else None


class Refuter:
    def __init__(self, prover: Prover, statement: Statement, context: Context | None = None) -> None:
        self.prover, self.statement, self.context = prover, statement, context or first_context(statement)
        self.sampler = Sampler(self.context, prover.tick)
        self.sides = [side for link in statement.links for side in (link.left, link.right)]
        self.parts = opened_parts(*self.sides)
        self.jumps = any(part.op in ("if", "diff", "floor") for part in self.parts)
        self._seen: dict[tuple[Term, ...], int] = {}
        self._suspected: set[tuple[tuple[str, Term], ...]] = set()
        self._busy = False
        self._doubts = 0  # how many points that only seemed to fail were put to the kernel

    @property
    def beyond_points(self) -> bool:
        """Whether the assumptions seem to be met, though not by anything that a point can list."""
        return False

    @property
    def _effort(self) -> RefutationEffort:
        return self.prover.effort.refutation

    def _exact(self, point: Point) -> Exact:
        """The point, with each variable that an equation determines given by that equation."""
        values = {name: term(value) for name, value in point.items()}
        for value, op in assumptions(self.context):
            for name in (
                sorted(ordered(self.context, value.free), key=lambda n: -bits(point[n]))[:1]
                if op == "="
                else ()
            ):
                if bits(point[name]) > 60 and (found := solutions(value, name)):
                    at = next(
                        (at for at in found if satisfies(Relation(at - var(name), "="), point)), found[0]
                    )
                    values[name] = replace(at, {var(other): known for other, known in values.items()})
        return values

    def _is_new(self, values: Exact) -> bool:
        """Each point is put to the prover once in a round."""
        name = tuple(values[name] for name in self.statement.variables)
        before, self._seen[name] = self._seen.get(name, -1), self.prover.effort.level
        return before < self.prover.effort.level

    def certify(self, values: Exact, most: int = 512) -> Found | None:
        """The verdict that this point shows, if any."""
        if not self._is_new(values):
            return None
        point = {name: written(values[name]) for name in self.statement.variables}
        changes = {var(name): value for name, value in values.items()}
        signs = [sign_at(replace(c.term, changes), {}, most) for c in self.statement.conclusions]
        for position, (sign, (_, op)) in enumerate(zip(signs, self.statement.conclusions, strict=True)):
            if not sign or not allows(op, sign):
                if sign == 0 and op in ("=", ">=") and values:
                    continue
                if proof := conclude(
                    self.prover, self.statement, "refuted", {"point": point, "link": position}
                ):
                    return "refuted", proof
        return self._undefined(point, changes, most) if None in signs else None

    def _undefined(self, point: dict[str, str], changes: Mapping[Term, Term], most: int) -> Found | None:
        for part in subterms(*self.sides):
            if violations(part.op, part.args) and sign_at(replace(part, changes), {}, most) is None:
                for case in range(len(violations(part.op, part.args))):
                    details = {"point": point, "part": text(part), "case": case}
                    if proof := conclude(self.prover, self.statement, "undefined", details):
                        return "undefined", proof
        for side in self.sides:  # a part in a branch, or a derivative
            if side.scoped and (inner := part_without_value(side, changes, most)):
                details = {"point": point, "part": text(inner)}
                if proof := conclude(self.prover, self.statement, "undefined", details):
                    return "undefined", proof
        return None

    def _fails(self, point: Point, most: int) -> int:
        """2 if the claim is false there, 1 if it may be (by equality, or for want of a value), else 0."""
        self.prover.tick()
        worst = 0
        for value, op in self.statement.conclusions:
            sign = sign_at(value, point, most)
            if sign is None or not allows(op, sign):
                flat = sign == 0 and self.jumps and measure(value, point, most)[0] == (0, 0)
                worst = max(worst, 2 if sign or flat else 1)
        return worst

    def _simpler(self, point: Point, most: int) -> Point:
        """A point with shorter coordinates at which the claim is still false."""
        for name in [*self.context.ranges] * min(2, len(point)):
            moved = ({**point, name: option} for option in shorter_rationals(point[name]))
            point = next((p for p in moved if self.sampler.admits(p) and self._fails(p, most) == 2), point)
        return point

    def examine(self, point: Point, most: int = 512) -> Found | None:
        failure = self._fails(point, most)
        if failure == 2:
            return self.certify(self._exact(self._simpler(point, most)), most) or self.certify(
                self._exact(point), most
            )
        if failure and (self._doubts < self._effort.doubts or max(map(bits, point.values())) < 5):
            self._doubts += 1
            return self.certify(self._exact(point), most)
        return None

    def _corners(self) -> Iterator[Point]:
        closed = map(closed_ends, self.context.ranges.values())
        for values in islice(product(*closed), self._effort.corners):
            if self.sampler.admits(point := dict(zip(self.context.ranges, values, strict=True))):
                yield point

    def _at(self, values: Exact) -> Found | None:
        """Try a point of which some coordinates are given, perhaps in closed form."""
        known = {name: value for name, value in values.items() if name in self.context.ranges}
        near = _approximated(known)
        samples = self.sampler.first(4)[: 1 if len(known) == len(self.context.ranges) else 4]
        for sample in samples or [dict.fromkeys(self.context.ranges, mpq(0))]:
            point = {**sample, **near}
            if any(value.op != "num" for value in known.values()):
                if found := self.certify({**self._exact(point), **known}):
                    return found
            elif self.sampler.admits(point) and (
                found := self.examine(point, min(MOST_BITS, 512 + 8 * max(map(bits, point.values()))))
            ):
                return found
        return None

    def suspect(self, values: Exact) -> None:
        """Raise `Refuted` if the claim fails at a point that the prover stumbled on."""
        name = tuple(values.items())
        if not self._busy and name not in self._suspected:
            self._busy = True
            self._suspected.add(name)
            try:
                if found := self._at(values):
                    raise Refuted(found)
            finally:
                self._busy = False

    def _nonzero(self) -> list[Term]:
        """The divisors and the like, and the sides of `!=`."""
        signs = Signs(self.context, 64)
        options = (conditions(part.op, part.args) for part in self.parts if part.free)
        unmet = (ways for ways in options if not any(all(map(signs.shows, way)) for way in ways))
        guards = [r for ways in unmet for way in ways for r in way]
        terms = (r.term for r in [*guards, *self.statement.conclusions] if r.op == "!=" and r.term.free)
        return list(dict.fromkeys(terms))[:_MOST_CURVES]

    def simpler(self, found: Found) -> Found | None:
        """For a witness on a zero, where no rounding can move it: a zero with a shorter spelling."""
        values = {name: read(found[1]["point"][name]) for name in self.context.ranges}
        changes = {var(name): value for name, value in values.items()}
        rational = all(value.op == "num" for value in values.values())
        conclusions = self.statement.conclusions
        if (
            rational
            and "link" in found[1]
            and sign_at(replace(conclusions[found[1]["link"]].term, changes), {})
        ):
            return None
        self._busy, best = True, None
        for name, span in self.context.ranges.items():
            length, point = len(written(values[name])), _approximated(values)
            if length <= _PLAIN or len(point) < len(values):
                continue
            curves = [*self._nonzero(), *(c.term for c in [*conclusions, *assumptions(self.context)])]
            curves = [curve for curve in dict.fromkeys(curves) if name in curve.free][:_MOST_CURVES]
            curves += [
                derivative(c.term, name) for c in conclusions if name in c.term.free
            ]  # if it only touches
            zeros = zeros_from_the_origin(curves, point, name, span, name in self.context.integers)
            for at in islice(zeros, _MOST_ZEROS):
                if at is values[name]:
                    break
                if len(written(at)) < length and (simpler := self.certify({**values, name: at})):
                    if simpler[0] == found[0]:
                        best, values = simpler, {**values, name: at}
                        break
        return best

    def _zeros(self) -> Iterator[Exact]:
        """Where a bound is attained, and where a divisor or a side of `!=` changes sign."""
        points = self.sampler.first(24)
        for base, (name, span) in product(points[:1], self.context.ranges.items()):
            curves = [curve for curve in self._nonzero() if name in curve.free]
            zeros = zeros_from_the_origin(curves, base, name, span, name in self.context.integers)
            for at in islice(zeros, 2):
                yield {**{other: term(x) for other, x in base.items()}, name: at}
        for name in self.context.ranges:
            for end in ends(self.context, name):
                for point in points[: 4 if end.at.free else 1] if end.at.op != "num" else ():
                    values = {other: term(value) for other, value in point.items()}
                    yield {**values, name: replace(end.at, {var(n): v for n, v in values.items()})}
        for value in self._nonzero():
            for name, base in product(ordered(self.context, value.free), points[:2]):
                line = sorted({point[name] for point in points})
                signs = [sign_at(value, {**base, name: x}) for x in line]
                flips = [
                    i for i in range(len(line) - 1) if signs[i] and signs[i + 1] and signs[i] != signs[i + 1]
                ]
                for i in flips[:2]:
                    values = {other: term(x) for other, x in base.items()}
                    linear = root(value, name)
                    found = [replace(linear, {var(n): v for n, v in values.items()})] if linear else []
                    for at in found or closed_root(value, base, name, Range(line[i], line[i + 1])):
                        yield {**values, name: at}

    def _margin(self, link: Link, point: Point) -> mpq | None:
        """By how much the link holds, relative to the size of its sides."""
        self.prover.tick()
        if not self.sampler.admits(point):
            return None
        if link.left.scoped and link.right is ZERO and is_formula(link.left):
            return formula_margin(link.left, point)
        gap = middle(measure(link.relation.term, point, 512, 40, 128)[0])
        sides = [middle(enclosure(side, point, 128)) for side in (link.left, link.right)]
        if not gap or sides[0] is None or sides[1] is None:
            return None
        return gap / (abs(sides[0]) + abs(sides[1])) if sides[0] and sides[1] else gap

    def _failing_integers(self) -> Iterator[Point]:
        """Integers inside waves are tried in turn: samples skip most, and a descent has nothing to follow."""
        distances = self._effort.integers
        if len(self._erratic) > 1 and self.jumps and distances:
            yield from (point for point in self._grid(distances.stop) if self._fails(point, 64) == 2)
        for name in self._erratic:
            walk = self.sampler.walk(name, distances.start, distances.stop)
            yield from (point for point in walk if self._fails(point, 64) == 2)

    @cached_property
    def _erratic(self) -> list[str]:
        """The integer variables inside waves, floors and tests."""
        parts = (part for part in self.parts if part.op in (*CIRCULAR, "floor", "if"))
        return ordered(self.context, {name for part in parts for name in part.free} & self.context.integers)

    def _grid(self, most: int) -> Iterator[Point]:
        for base in self.sampler.first(1) if self._erratic else ():
            yield from filter(self.sampler.admits, small_integers(self.context, self._erratic, base, most))

    def _on_jumps(self, bases: int, nonlinear: bool) -> Found | None:
        points = on_jumps(self.parts, self.context, self.sampler.first(bases), nonlinear)
        return next(filter(None, map(self._at, points)), None)

    def _first_failure(self, points: Iterable[Point], most: int = 512) -> Found | None:
        return next(filter(None, (self.examine(point, most) for point in points)), None)

    def glance(self) -> Found | None:
        """A few points, before any proof is tried."""
        found = self._first_failure([*self.sampler.first(12), *self._corners()])
        if found or not self.jumps:
            return found
        near = (p for base in self.sampler.first(1) for p in near_jumps(self.parts, self.context, base))
        return (
            self._first_failure(self._grid(_GLANCED_INTEGERS))
            or self._on_jumps(1, nonlinear=False)
            or self._first_failure(p for p in near if self.sampler.admits(p) and self._fails(p, 512) == 2)
        )

    @property
    def busy(self) -> bool:
        """Whether it is at work on a point, so that another search must not start."""
        return self._busy

    def phases(self) -> list[tuple[str, Callable[[], Found | None]]]:
        """What follows a failed proof, the cheapest first."""
        return [
            ("refute_at_special_points", self.at_special_points),
            ("refute_at_jumps", self.at_jumps),
            ("refute_along_integers", self.along_integers),
            ("refute_at_samples", self.at_samples),
            ("refute_by_descent", self.by_descent),
            ("refute_at_solved_points", self.at_solved_points),
            ("refute_on_boundaries", self.on_boundaries),
            ("refute_where_it_touches", self.where_it_touches),
        ]

    def at_special_points(self) -> Found | None:
        return next(filter(None, map(self._at, self._zeros() if self._effort.special_points else ())), None)

    def at_jumps(self) -> Found | None:
        """Where a floor jumps or the test of an `if` changes, which samples miss."""
        return self._on_jumps(self._effort.jump_bases, nonlinear=True) if self.jumps else None

    def along_integers(self) -> Found | None:
        return self._first_failure(self._failing_integers())

    def _new_samples(self) -> list[Point]:
        samples = self._effort.samples
        return [*self._corners(), *self.sampler.first(samples.stop)[samples.start :]]

    def at_samples(self) -> Found | None:
        """Ordinary ones, and half as many each of extreme magnitude and in mixed regimes."""
        effort, points = self._effort, self._new_samples()
        points += Sampler(self.context, self.prover.tick, effort.wildness).first(effort.samples.stop // 2)
        points += self.sampler.regimes(effort.samples.stop // 2) if effort.regimes else []
        return self._first_failure(points, effort.bits)

    def by_descent(self) -> Found | None:
        """Follow the margin down from the tightest sample, and from a few others."""
        from .descent import descend

        effort, points = self._effort, self._new_samples()[:300]
        for link in self.statement.links:
            if link.op in ("=", "!="):
                continue
            margin = partial(self._margin, link)
            margins = [(m, i) for i, point in enumerate(points) if (m := margin(point)) is not None]
            order = [i for _, i in sorted(margins)]
            others = order[len(order) // 8 :: max(1, len(order) // effort.descents)]
            for i in dict.fromkeys(order[:1] + others):
                best = descend(margin, self.context, points[i], effort.descent_steps)
                if found := self.examine(best) or self.examine(self._rounded(best)):
                    return found
        return None

    def where_it_touches(self) -> Found | None:
        """A strict claim fails where its sides only touch, which no sample finds at an irrational point."""
        strict = [value for value, op in self.statement.conclusions if op in (">", "!=")]
        strict = [value for value in strict if not value.scoped and not has_jumps(value)]
        for value, base in product(strict, self.sampler.first(1) if self._effort.special_points else ()):
            for name in ordered(self.context, value.free - self.context.integers)[:2]:
                slope, span = derivative(value, name), self.context.ranges[name]
                for at in islice(zeros_from_the_origin([slope], base, name, span, False), _MOST_ZEROS // 2):
                    values = {**{other: term(x) for other, x in base.items()}, name: at}
                    if found := self.certify(values):
                        return found
        return None

    def _rounded(self, point: Point) -> Point:
        """The simple point that a descent was heading for, if it is admitted."""
        near = {name: simplest(value - mpq(1, 10**4), value + mpq(1, 10**4)) for name, value in point.items()}
        return near if self.sampler.admits(near) else point

    def example(self) -> dict[str, Any] | None:
        """A point that satisfies the assumptions, with the steps that show it."""
        points = self.sampler.first(1) or self.sampler.first(self._effort.example_samples)
        candidates: list[Exact] = (
            [self._exact(point) for point in self.sampler.first(6)[:6]] if points else []
        )
        return (
            next(filter(None, map(self._as_example, candidates[:_FIRST_EXAMPLES])), None)
            or solved_point(self.prover, self.context, self._as_example)
            or next(filter(None, map(self._as_example, candidates[_FIRST_EXAMPLES:] or self._solved())), None)
        )

    def _as_example(self, values: Exact) -> dict[str, Any] | None:
        point = {name: text(values[name]) for name in self.statement.variables}
        return conclude(self.prover, self.statement, "proved", {"point": point}, skip=1)

    def at_solved_points(self) -> Found | None:
        """Solve for a point at which a link fails or a divisor is 0."""
        failures = [c.negated() for c in self.statement.conclusions]
        failures += [Relation(value, "=") for value in self._nonzero()]
        return solved_failure(self.prover, self.context, failures, self.certify)

    def _solved(self) -> Iterator[Exact]:
        """Points on the boundary of a hypothesis, for assumptions that samples miss and that have calls."""
        if all(is_rational_in_roots(value) for value, _ in self.context.hypotheses):
            return
        points = Sampler(self.context._replace(hypotheses=())).first(24)
        for (value, _), base in product(assumptions(self.context), points[:3]):
            values = {name: term(x) for name, x in base.items()}
            for name in ordered(self.context, value.free):
                line = sorted({point[name] for point in points})
                for lo, hi in pairwise(line):
                    yield from ({**values, name: at} for at in closed_root(value, base, name, Range(lo, hi)))

    def on_boundaries(self) -> Found | None:
        """For assumptions that no sample satisfies, such as x^2 = 2."""
        if self.sampler.points:
            return None
        return next(filter(None, map(self.certify, islice(self._solved(), 12))), None)
