"""Seeded points that satisfy a context: simple ones, ends, and ones of extreme magnitude."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate, combinations, product
from math import prod
from random import Random

from gmpy2 import mpq

from ...kernel.core.relations import Relation, condition
from ...kernel.core.terms import Term, subterms
from ...kernel.goals import Context, Range
from ...language.jumps import has_jumps
from .numbers import closed_ends, holds, inside, shorten, simplest
from .order import assumptions, ordered, rising
from .points import Point, enclosure, middle, satisfies, sign_at
from .solving import solutions
from .terms import ends, moving, root

_LONGEST_PERIOD = 64  # each try at a hypothesis on residues counts through this many integers
_NOISE = mpq(1, 10**20)
_SIMPLE = [mpq(n, 12) for n in (0, 12, 6, 24, -12, 36, 4, 48, 18, -24, -6, 60, 3, 120, 9, 8)]
_LONG_CHAIN = 10  # variables; repairs sort a shorter one, and give more varied points
_FAR = 8
_GAPS = (1, 1, 1, 2, 3, 10, 100)


def _tests(value: Term) -> list[Relation]:
    """What the `if`s of a term ask, in its branches too."""
    choices = [part for part in subterms(value) if part.op == "if"]
    inner = (test for part in choices for body in part.bodies for test in _tests(body))
    return [*map(condition, choices), *inner]


def _meets(h: Relation, point: Point, rounded: bool) -> bool:
    """As `satisfies`, but not far out where the sides only look equal, as erf(30) and erf(20) do.

    At a point that is `rounded` to meet an equation, sides that differ only by the rounding are equal.
    """
    if not satisfies(h, point):
        return False
    if rounded and h.op == "!=":
        return sign_at(h.term, point, 128) in (1, -1)
    far = [name for name in h.term.free if abs(point[name]) > _FAR] if h.op == ">=" else []
    if not far or sign_at(h.term, point, 256) or enclosure(h.term, point, 256) == (0, 0):
        return True
    return any(sign_at(h.term, {**point, name: point[name] * mpq(17, 16)}, 256) != 0 for name in far)


def _seems_constant(value: Term, context: Context) -> bool:
    box = Sampler(
        Context(
            {name: context.ranges[name] for name in ordered(context, value.free)},
            context.integers & value.free,
            (),
        )
    )
    values = [x for point in box.first(6) if (x := middle(enclosure(value, point, 192))) is not None]
    return len(values) > 1 and max(values) - min(values) < _NOISE


class Sampler:
    """`wildness` is how many powers of ten a coordinate may lie from the ordinary."""

    def __init__(self, context: Context, tick: Callable[[], None] = lambda: None, wildness: int = 8) -> None:
        self.tick = tick
        self.context, self.wildness, self.random = context, wildness, Random(0)
        self.names = list(context.ranges)
        self.hypotheses = assumptions(context)
        self._rounded = any(h.op == "=" for h in self.hypotheses)
        self._chain = rising(self.hypotheses) if len(self.names) >= _LONG_CHAIN else []
        self.points: list[Point] = []
        self._seen: set[tuple[mpq, ...]] = set()
        self._tries = 0

    @cached_property
    def _pinned(self) -> set[str]:
        """The integers that two hypotheses hold in a strip of constant width, as those of a floor do."""

        def is_pinned(name: str) -> bool:
            bounds = [end for end in ends(self.context, name) if end.at.free]
            gaps = (a.at - b.at for a, b in combinations(bounds, 2) if a.side != b.side)
            return any(_seems_constant(gap, self.context) for gap in gaps)

        return set(filter(is_pinned, self.context.integers)) if len(self.hypotheses) > 1 else set()

    def _in_order(self) -> dict[str, mpq]:
        """Rising values for a long chain of variables, which repairs one at a time would never sort."""
        spans = [self.context.ranges[name] for name in self._chain]
        lo = max((span.lo for span in spans if span.lo is not None), default=None)
        hi = min((span.hi for span in spans if span.hi is not None), default=None)
        if len(spans) < _LONG_CHAIN or Range(lo, hi).empty:
            return {}
        heights = list(accumulate(self.random.choice(_GAPS) for _ in range(len(spans) + 1)))
        if lo is None or hi is None:
            start = lo if lo is not None else hi - heights[-1] if hi is not None else mpq(-heights[-1] // 2)
            lo, hi = start, start + heights[-1]
        values = {
            name: lo + (hi - lo) * h / heights[-1] for name, h in zip(self._chain, heights, strict=False)
        }
        return {n: mpq(x // 1) if n in self.context.integers else x for n, x in values.items()}

    def _scale(self) -> mpq:
        reach = self.random.choice([1, 1, 3, self.wildness])
        return mpq(self.random.randint(10, 99), 30) * mpq(10) ** self.random.randint(-reach, reach)

    def _within(self, span: Range) -> mpq:
        random, lo, hi = self.random, span.lo, span.hi
        kind = random.random()
        if kind < 0.15:
            return random.choice([end for end in (lo, hi) if end is not None] or _SIMPLE)
        if kind < 0.35:
            offset = random.choice([0, 0, 1, -1]) * min(self._scale(), self._scale(), 1)
            return (
                random.choice([value for value in _SIMPLE if holds(span, value)] or [inside(span)]) + offset
            )
        if lo is None:
            return (
                random.choice([1, -1]) * self._scale() if hi is None else hi - self._scale() * max(1, abs(hi))
            )
        if hi is None:
            return lo + self._scale() * max(1, abs(lo))
        if kind < 0.75:
            return lo + (hi - lo) * mpq(random.randint(1, 1023), 1024)
        share = 1 / (1 + self._scale())
        return lo + (hi - lo) * share if kind < 0.9 or hi - lo < 100 else lo + self._scale()

    def draw(self, name: str, around: Range | None = None) -> mpq:
        span, integer = self.context.ranges[name], name in self.context.integers
        for _ in range(0 if span.point else 8):
            value = self._within(around or span)
            value = mpq(value // 1) if integer else value
            if holds(span, value):
                return value
        return inside(span, integer)

    def _repair(self, point: dict[str, mpq], broken: Relation) -> None:
        """Move one variable of a hypothesis that fails: past its root, if it is linear in that variable."""
        if broken.term.scoped and (tests := _tests(broken.term)):  # turn one test of a formula round
            test = self.random.choice(tests)
            self._repair(point, test.negated() if satisfies(test, point) else test)
            return
        names = moving(self.context, broken.term)
        roots = [(name, at) for name in names if (at := root(broken.term, name)) is not None]
        if broken.op == "=" and not roots:
            roots = [(name, at) for name in names for at in solutions(broken.term, name)]
        roots = [(name, at) for name, at in roots if name in self._pinned][-1:] or roots
        if roots and (broken.op == "=" or self.random.random() < 0.8):
            name, at = self.random.choice(roots)
            value = middle(enclosure(at, point, 192))
            if value is not None:
                near = simplest(*sorted([value * (1 - mpq(1, 2**150)), value * (1 + mpq(1, 2**150))]))
                if broken.op == "=":
                    whole = name not in self.context.integers or near.denominator == 1
                    point[name] = near if whole and holds(self.context.ranges[name], near) else point[name]
                    return
                if name in self._pinned:
                    nearest = mpq(near // 1 + 1 if point[name] <= near else -(-near // 1) - 1)
                    on_edge = near.denominator == 1 and broken.op == ">="
                    if holds(self.context.ranges[name], nearest := near if on_edge else nearest):
                        point[name] = nearest
                        return
                span, edge = (
                    self.context.ranges[name],
                    near if near.denominator < 2**40 else shorten(near, 48),
                )
                part = span.above(edge, False) if point[name] <= near else span.below(edge, False)
                if not part.empty:
                    point[name] = self.draw(name, part)
                    return
        if names:
            name = self.random.choice(names)
            point[name] = self.draw(name)
            if name in self.context.integers and has_jumps(broken.term):
                self._to_residue(point, name, broken)

    def _to_residue(self, point: dict[str, mpq], name: str, broken: Relation) -> None:
        """Count up to an integer that satisfies a hypothesis such as mod(n, 60) = 7."""
        values = (point[name] + step for step in range(_LONGEST_PERIOD))
        fitting = (x for x in values if holds(self.context.ranges[name], x))
        point[name] = next((x for x in fitting if satisfies(broken, {**point, name: x})), point[name])

    def mend(self, point: dict[str, mpq], tries: int = 12) -> Point | None:
        """The point, moved if need be until it satisfies the hypotheses."""
        for _ in range(tries + 2 * len(self.hypotheses)):
            broken = next((h for h in self.hypotheses if not _meets(h, point, self._rounded)), None)
            if broken is None:
                return point
            self.tick()
            self._repair(point, broken)
        return None

    def admits(self, point: Point) -> bool:
        context = self.context
        return (
            all(holds(context.ranges[name], point[name]) for name in self.names)
            and all(point[name].denominator == 1 for name in context.integers)
            and all(_meets(h, point, self._rounded) for h in self.hypotheses)
        )

    def first(self, count: int) -> list[Point]:
        """Up to `count` points; the same ones each time."""
        ranges, integers = self.context.ranges, self.context.integers
        while len(self.points) < count and not self.context.void:
            if self._tries >= (2 * count if self.points else count // 2 + 1):
                break
            start = {n: self.draw(n) if self._tries else inside(ranges[n], n in integers) for n in self.names}
            self._tries += 1
            self.tick()
            point = self.mend(start | self._in_order())
            if point is not None and tuple(point.values()) not in self._seen:
                self._seen.add(tuple(point.values()))
                self.points.append(point)
        return self.points[:count]

    def on_ends(self, points: list[Point]) -> list[Point]:
        """For each closed end of a range that these points miss, the first of them moved there."""
        missed = [
            (name, end)
            for name in self.names[:8]
            for end in closed_ends(self.context.ranges[name])
            if all(point[name] != end for point in points)
        ]
        return list(
            filter(self.admits, ({**point, name: end} for point in points[:1] for name, end in missed))
        )

    def walk(self, name: str, start: int, stop: int) -> Iterator[Point]:
        """The first point, with an integer variable moved through its values, the smallest first."""
        for point in self.first(1):
            span = self.context.ranges[name]
            origin = mpq(0) if holds(span, mpq(0)) else min(closed_ends(span.whole()), key=abs)
            for distance in range(start, stop):
                values = [x for x in dict.fromkeys([origin + distance, origin - distance]) if holds(span, x)]
                if not values:
                    return
                for value in values:
                    self.tick()
                    if self.admits(moved := {**point, name: value}):
                        yield moved

    def regimes(self, most: int) -> list[Point]:
        """Points whose coordinates approach their ends at unlike rates, as when n grows and n*x shrinks."""

        def values(name: str) -> list[mpq]:
            (lo, hi, *_), integer = (span := self.context.ranges[name]), name in self.context.integers
            found = [inside(span, integer)]
            for k, (end, side) in product((3, 9, 27), ((lo, 1), (hi, -1))):
                found.append(-side * mpq(10) ** k if end is None else end + side * mpq(1, 10**k))
            return [x for x in found if holds(span, x) and (not integer or x.denominator == 1)]

        if len(self.names) < 2:
            return []
        random, axes = Random(0), [values(name) for name in self.names]
        few = prod(map(len, axes)) <= most
        rows = product(*axes) if few else ([random.choice(axis) for axis in axes] for _ in range(most))
        return list(filter(self.admits, (dict(zip(self.names, row, strict=True)) for row in rows)))
