"""Refutes claims with limits, series and integrals. Estimates choose the points, and the prover decides."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from ...kernel.core.terms import Term, replace, subterms, var
from ..analysis.estimates import bounds, estimate
from ..tools.analytic import ANALYTIC, is_analytic
from ..tools.order import ordered
from ..tools.points import Point, allows, put, sign_at
from ..tools.terms import text
from .formulas import small_integers
from .refuter import Exact, Found, Refuter, conclude
from .witnesses import written

_SHORT = 40  # terms of a finite sum
_GLANCED = 4  # samples; each costs several thousand evaluations of a body


def estimated_sign(value: Term) -> int | None:
    if not is_analytic(value):
        return sign_at(value, {})
    seen = bounds(value)
    return seen and (1 if seen[0] > 0 else -1 if seen[1] < 0 else 0)


class AnalyticRefuter(Refuter):
    def _fails(self, point: Point, most: int) -> int:
        self.prover.tick(20)
        signs = [(estimated_sign(put(value, point)), op) for value, op in self.statement.conclusions]
        return max(
            (2 if sign else 1 for sign, op in signs if sign is None or not allows(op, sign)), default=0
        )

    def suspect(self, values: Mapping[str, Term]) -> None:
        """Side conditions are tight at many extreme points, at which each attempt would be long."""
        changes = {var(name): value for name, value in values.items()}
        there = [(replace(value, changes), op) for value, op in self.statement.conclusions]
        if any(
            not value.free and (sign := estimated_sign(value)) and not allows(op, sign) for value, op in there
        ):
            super().suspect(values)

    def certify(self, values: Exact, most: int = 512) -> Found | None:
        if not self._is_new(values):
            return None
        point = {name: written(values[name]) for name in self.statement.variables}
        changes = {var(name): value for name, value in values.items()}
        signs = [estimated_sign(replace(value, changes)) for value, _ in self.statement.conclusions]
        if None in signs and (found := self._undefined(point, changes, most)):
            return found
        for part in self._doubtful(changes) if None in signs else ():
            if proof := conclude(
                self.prover, self.statement, "undefined", {"point": point, "part": text(part)}
            ):
                return "undefined", proof
        for link, (sign, (_, op)) in enumerate(zip(signs, self.statement.conclusions, strict=True)):
            # Estimates see only large gaps. Without variables, there is nothing else to try.
            if not values or sign is None or not allows(op, sign):
                if proof := conclude(self.prover, self.statement, "refuted", {"point": point, "link": link}):
                    return "refuted", proof
        return None

    def _doubtful(self, changes: dict[Term, Term]) -> Iterator[Term]:
        """The parts that seem to have no value, the innermost first."""
        for part in subterms(*self.sides):
            there = replace(part, changes)
            if part.op in ANALYTIC:
                if there.op in ANALYTIC and estimate(there) is None:
                    yield part
            elif part.args and part.op not in ("add", "mul") and estimated_sign(there) is None:
                if all(estimated_sign(replace(arg, changes)) is not None for arg in part.args):
                    yield part

    def simpler(self, found: Found) -> Found | None:
        return None

    def _with_short_sums(self, points: list[Point]) -> list[Point]:
        """An estimate writes each finite sum out, so the integers at their ends are made small."""
        sums = (part for part in subterms(*self.sides) if part.op in ("sum", "prod"))
        names = ordered(
            self.context, {n for p in sums for end in p.args for n in end.free} & self.context.integers
        )
        found = []
        for count, point in enumerate(points):
            if any(abs(point[name]) > _SHORT for name in names):
                near = filter(self.sampler.admits, small_integers(self.context, names, point, _SHORT))
                point = [point, *islice(near, 1 + count % 4)][-1]
            found.append(point)
        return found

    def glance(self) -> Found | None:
        points = [*self._with_short_sums(self.sampler.first(_GLANCED)), *self._corners()]
        return self._first_failure(point for point in points if self._fails(point, 64) == 2)

    def phases(self) -> list[tuple[str, Callable[[], Found | None]]]:
        return [("refute_at_samples", self.at_samples), ("refute_closely", self.closely)]

    def at_samples(self) -> Found | None:
        points = self.sampler.first(self._effort.samples.stop // 4)
        points = points if self.prover.effort.level else self._with_short_sums(points)
        points = [*self._corners(), *points, *self.sampler.on_ends(points)]
        failures = sorted(((self._fails(point, 64), point) for point in points), key=lambda item: -item[0])
        return self._first_failure(
            point for failure, point in failures[: self._effort.doubts // 2] if failure
        )

    def closely(self) -> Found | None:
        """An equation may be off by less than estimates show."""
        links = [i for i, (_, op) in enumerate(self.statement.conclusions) if op == "="]
        for point in self.sampler.first(1 + self.prover.effort.level)[-1:]:
            values = {name: written(value) for name, value in self._exact(point).items()}
            for link in links:
                if proof := conclude(self.prover, self.statement, "refuted", {"point": values, "link": link}):
                    return "refuted", proof
        return None
