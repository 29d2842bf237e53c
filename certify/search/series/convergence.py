"""Shows that a series with parameters converges: by its ratio, by a power, or by its alternating signs."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...kernel.core.relations import Relation
from ...kernel.core.terms import ONE, ZERO, Term, add, call, mul, term
from ...kernel.errors import Rejected, require
from ...kernel.functions.derivatives import derivative
from ...kernel.goals import Goal
from ...library import PREFIX
from ..limits.closed import value_of
from ..limits.growth import SignNeededError
from ..limits.plainer import Plainer
from ..limits.starts import FAR, new_variable, start_for
from ..limits.steps import after, equal_to_one_of, limit_of, note, plainly, take
from ..limits.values import Limits, by_series
from ..prover import Proof, Prover
from ..sums.antidifferences import is_rational
from ..sums.plain import Work
from ..sums.summands import at, moves
from ..tools.terms import HOLE, factors_of, text
from .enclosures import enclosed
from .forms import plainer_form
from .partial import Series, as_series, falls_by, gaps, identify, nest
from .tails import SPREADS
from .values import value

_FEW_BITS = 2


class Test(NamedTuple):
    """Two tails. Their gaps equal the `plain` terms, whose signs show once the `signed` ones are positive."""

    ends: tuple[Term, Term]
    plain: tuple[Term, Term, Term]
    signed: list[Term]
    prepare: Callable[[Work, Term], object] = lambda work, x: None


class Terms:
    """The term after `HOLE`, as a wave between -1 and 1 times a positive size."""

    def __init__(self, limits: Limits, summand: Term) -> None:
        self.limits, self.growth = limits, limits.growth
        factors = factors_of(at(summand, HOLE + 1))
        waves = [f for f in factors if f.op in ("sin", "cos") and self.growth.trend(f.args[0]) > 0]
        size = mul(*(f for f in factors if f not in waves))
        side = self.growth.sign(size)
        self.wave, self.size = mul(term(side), *waves), side * size

    @property
    def alternate(self) -> bool:
        return self.limits.simplified(self.wave + at(self.wave, HOLE + 1)) is ZERO

    def _majorant(self, error: Term, spare: Term) -> tuple[tuple[Term, Term], tuple[Term, Term, Term]]:
        """The error falls by the size and the spare."""
        below, above = (spare + (1 + side * self.wave) * self.size for side in (1, -1))
        return (-error, error), (below, above, 2 * error)

    def _geometric(self, size: Term) -> Test:
        """For a bound on the size, whose ratio stays below its mean with 1, or else below its first value."""
        quotient = self.limits.simplified(at(size, HOLE + 1) / size)
        last = self.growth.limit(quotient) if moves(quotient) else quotient
        if last is None or (last is ONE):
            raise Rejected("the ratio does not stay below 1")
        first = last is ZERO and not is_rational(quotient)
        room = self.limits.simplified(1 - at(quotient, ONE) if first else (1 - last) / 2)
        require(self.growth.sign(room) > 0, "the ratio does not stay below 1")
        spare, below = 1 - room - quotient, [size - self.size] * (size is not self.size)
        return Test(
            *self._majorant(size / room, add(size * spare / room, *below)), [room, self.size, spare, *below]
        )

    def by_ratio(self) -> Test:
        return self._geometric(self.size)

    def by_ratio_of_first_term(self) -> Test:
        scale, _, coefficient, _ = self.growth.leading(self.size)
        require(coefficient, "the size has no first term")
        return self._geometric(2 * (coefficient or ONE) * scale)

    def by_power(self) -> Test:
        """The size is below twice its first term."""
        scale, _, coefficient, _ = self.growth.leading(self.size)
        require(coefficient, "the size has no first term")
        factor, following = 2 * (coefficient or ONE), at(scale, HOLE + 1)
        if scale.free == HOLE.free:
            shapes = (scale * spread for spread in SPREADS)
            fitting = (
                s for s in shapes if self.growth.trend(s) < 0 <= self.growth.trend(falls_by(s) / scale)
            )
            if (shape := next(fitting, None)) is None:
                raise Rejected("the terms do not fall fast enough")
            error, following = shape * 2 / (self.growth.leading(falls_by(shape)).coefficient or ONE), scale
            signed = [factor]

            def prepare(work: Work, x: Term) -> None:
                note(work, Relation(at(falls_by(error) - scale, x), ">="), by_series(x.value, FAR))
        else:
            rate = self.limits.simplified(-HOLE * derivative(scale, HOLE.value) / scale - 1)
            require(not moves(rate) and self.growth.sign(rate) > 0, "the terms do not fall fast enough")
            error, following, signed = HOLE**-rate / rate, (HOLE + 1) ** (-rate - 1), [factor, rate]

            def prepare(work: Work, x: Term) -> None:
                take(work, ["cite", PREFIX + "power-tail", {"x": x.value, "p": text(rate)}])
                known = work.goal.context.hypotheses[-1].term
                note(work, Relation(at(falls_by(error) - following, x), ">="), equal_to_one_of(known))

        below = factor * following - self.size
        spare = factor * (falls_by(error) - following) + below
        return Test(*self._majorant(factor * error, spare), [*signed, self.size, below], prepare)

    def by_alternation(self) -> Test:
        require(self.alternate, "it does not alternate")
        require(self.growth.trend(self.size) < 0, "the terms do not tend to 0")
        fall = falls_by(self.size)
        ends = (self.wave - 1) * self.size / 2, (self.wave + 1) * self.size / 2
        return Test(
            ends, ((1 + self.wave) * fall / 2, (1 - self.wave) * fall / 2, self.size), [self.size, fall]
        )


def _apply(work: Work, series: Series, plainer: Plainer, test: Test) -> None:
    limits = Limits(work)
    start = start_for(
        limits.growth, [*test.ends, *test.signed], [*plainer.signed, HOLE - series.lo, *test.signed]
    )
    margin = add(*start.margins)
    first = call("floor", margin) + (start.least + 1) if start.margins else start.at

    def gap(prover: Prover, goal: Goal, x: Term, plain: Term) -> Proof:
        plainer.apply(inner := Work(prover, goal), x + 1)
        return inner.proof + equal_to_one_of(at(plain, x))(prover, inner.goal)

    def beyond(far: Work, x: Term) -> None:
        if start.margins:
            take(far, ["fact", "floor-bounds", {"x": text(margin)}])
            known = far.goal.context.hypotheses[-1].term
            note(far, Relation(x - start.at, ">="), equal_to_one_of((x - first) + known))
        start.prepare(far, x)

    def falling(far: Work, x: Term) -> None:
        beyond(far, x)
        test.prepare(far, x)

    def prepare(far: Work, x: Term) -> None:
        falling(far, x)
        for each, plain in zip(gaps(series, *test.ends), test.plain, strict=True):
            note(far, Relation(at(each, x), ">="), partial(gap, x=x, plain=plain))

    node, x = limit_of(test.ends[0], True), new_variable(work)
    if test.ends[0] is -test.ends[1]:  # it rises to at most 0
        known = (at(part, x) for part in ((test.plain[0] + test.plain[1]) / 2, test.plain[2] / 2))
        step = ["nest", text(node), x.value, text(first), "0"]
        take(work, step, plainly, after(partial(falling, x=x), equal_to_one_of(*known)))
    else:
        value_of(limits, node)
    identify(work, series.node, nest(work, series, first, *test.ends, prepare) - node, first, beyond)


def _by_tests(work: Work, series: Series) -> None:
    limits = Limits(work)
    plainer = Plainer(limits.growth, True)
    if limits.simplified(plain := plainer.of(series.summand)) is ZERO:
        value(work, series.node)
        return
    terms, failure = Terms(limits, plain), Rejected("no test shows that it converges")
    for test in (terms.by_ratio, terms.by_power, terms.by_ratio_of_first_term, terms.by_alternation):
        try:
            _apply(trial := work.fork(), series, plainer, test())
        except Rejected as error:
            failure = failure if isinstance(failure, SignNeededError) else error
            continue
        work.proof, work.goal = trial.proof, trial.goal
        return
    raise failure


def converge(work: Work, node: Term) -> list[Relation]:
    """Gain a hypothesis that has the limit as a part."""
    series = as_series(node)
    if not node.free:
        return enclosed(work, node, _FEW_BITS)
    if form := plainer_form(work, node):
        converge(work, form.inner)
        form.gain(work, node)
    elif series:
        _by_tests(work, series)
    else:
        value(work, node)
    note(work, trivial := Relation(call("abs", node), ">="))
    return [trivial]
