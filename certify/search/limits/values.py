"""Proves the value of a limit over the reals.

A body without parameters is within a multiple of 1/log(log(x)) of its limit, by two series. Any other is a
continuous function of simpler ones: scales that tend to 0, and quotients for L'Hôpital's rule.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import product

from gmpy2 import mpq

from ...kernel.core.relations import Relation
from ...kernel.core.scope import body_at
from ...kernel.core.terms import ONE, ZERO, Term, add, call, mul, rebuild, replace, subterms
from ...kernel.errors import Rejected, require
from ...kernel.functions.derivatives import derivative
from ...kernel.goals import Goal
from ...library import PREFIX
from ..prover import SIGN, Proof, Prover, Step
from ..sums.plain import Work
from ..sums.summands import at, moves
from ..tools.forms import collected, form
from ..tools.terms import HOLE, logarithm, size, text
from .growth import Growth
from .scales import Scaled
from .starts import FAR, Start, far_out, new_variable, start_for
from .steps import (
    Tactic,
    after,
    attempt,
    equal_to_one_of,
    equation,
    limit_of,
    note,
    plainly,
    put,
    searched,
    take,
)

_SLOW = limit_of(1 / call("log", call("log", HOLE)))
_WIDTH = 1000  # the multiple of it: so large that a start need not be
_STARTS, _LENGTHS = (FAR, mpq(2) ** 200), (2, 4, 7, 12)
_MOST_QUOTIENTS = 8
Preparation = Callable[[Work, Term], Tactic | None]


def by_series(name: str, start: mpq, lengths: tuple[int, ...] = _LENGTHS) -> Tactic:
    """For strict or weak inequalities that hold from the start on."""

    def hard(prover: Prover, goal: Goal) -> Proof:
        if goal.targets[0].op not in (">", ">=") or goal.targets[0].term.scoped:
            return searched(prover, goal)
        for length in lengths:
            prover.tick(length**2)
            proof: Proof = [["series", name, None, 1, str(start), length, 128, []], SIGN]
            if prover.replays(goal, proof):
                return proof
        raise Rejected("no series decides the sign")

    return partial(plainly, hard=hard)


def _note_zeta(work: Work) -> None:
    for part in subterms(work.goal.targets[-1].term):
        if part.op == "zeta":
            attempt(work, partial(take, step=["cite", PREFIX + "zeta-tail", {"s": text(part.args[0])}]))


def _series(start: mpq, work: Work, x: Term) -> Tactic:
    return by_series(x.value, start)


class Limits:
    """Gains a hypothesis `limit - value = 0` for each limit that it meets."""

    def __init__(self, work: Work) -> None:
        self.work, self.growth = work, Growth(work.prover, work.goal.context)
        self.scaled = Scaled(self.growth)
        self.values: dict[Term, Term] = {}
        self._open: set[Term] = set()
        self._quotients = 0

    def simplified(self, value: Term) -> Term:
        found = form(self.work.prover, far_out(self.growth.context), value)
        simpler = ZERO if found.ring.is_zero(found.poly) else collected(found.ring, found.poly)
        return simpler if moves(value) or size(simpler) <= size(value) else value

    def _put_values(self, work: Work) -> None:
        for part in subterms(*(value for value, _ in work.goal.targets)):
            if part in self.values:
                put(work, part, self.values[part])

    def conclude(self, node: Term, step: Step, bound: Term, there: Tactic) -> Term:
        """The step equates the limit with a term in known ones, once what it asks far out is proved."""
        value = self.simplified(
            replace(bound, {p: self.values[p] for p in subterms(bound) if p in self.values})
        )

        def here(prover: Prover, goal: Goal) -> Proof:
            return plainly(prover, goal, after(self._put_values))

        def steps(work: Work) -> None:
            take(work, step, here, there)
            if bound is not value:
                put(work, node, bound)
                self._put_values(work)

        note(self.work, equation(node, value), after(steps))
        self.values[node] = value
        return value

    def squeeze(
        self,
        node: Term,
        lower: Term,
        upper: Term | None = None,
        *,
        start: Start | None = None,
        along: Term = HOLE,
        prepare: Preparation = lambda work, x: None,
    ) -> Term:
        """`prepare` takes steps far out, and may return the tactic for what is left."""
        x, upper = new_variable(self.work), upper or lower
        if start is None:
            inner = {p: body_at(p, along) for p in subterms(lower, upper) if p.op == "limit"}
            bodies = body_at(node, HOLE), replace(lower, inner), replace(upper, inner)
            start = start_for(self.growth, bodies, [along])

        def there(prover: Prover, goal: Goal) -> Proof:
            start.prepare(work := Work(prover, goal), x)
            last = prepare(work, x) or plainly
            return work.proof + last(prover, work.goal)

        step: Step = ["squeeze", text(node), x.value, *map(text, (start.at, at(along, x), lower, upper))]
        return self.conclude(node, step, lower, there)

    def _by_series(self, body: Term, value: Term) -> Term:
        if _SLOW not in self.values:
            take(self.work, ["fact", "slow-limit", {}])
            self.values[_SLOW] = ZERO
        for least, fast in product(_STARTS, (False, True)):
            with suppress(Rejected):
                # The kernel cannot compare the fastest scales with the slowest.
                require(not fast or self.growth.trend((body - value) * HOLE) < 0, "the body is slow")
                width = _WIDTH * (self.inner(1 / HOLE) if fast else _SLOW)
                start, prepare = start_for(self.growth, [body], least=least), partial(_series, least)
                return self.squeeze(
                    limit_of(body), value - width, value + width, start=start, prepare=prepare
                )
        raise Rejected("no series shows the limit")

    def _decaying(self, scale: Term) -> None:
        """A scale with parameters is exp(-c/t), where t tends to 0 and c to a positive number."""
        exponent = self.simplified(-logarithm(scale))
        require(self.growth.sign(exponent) > 0, "the scale does not fall")
        first = self.growth.leading(exponent).scale
        t, c = self.simplified(1 / first), self.simplified(exponent / first)

        def bound(t: Term, c: Term) -> Term:
            return t / call("max", t, c) * call("exp", 1 - c / call("max", t, c))

        def cite(work: Work, x: Term) -> Tactic:
            take(work, ["cite", PREFIX + "exponential-decay", {"t": text(at(t, x)), "c": text(at(c, x))}])
            return equal_to_one_of(work.goal.context.hypotheses[-1].term)

        start = start_for(self.growth, [scale, c])
        self.squeeze(limit_of(scale), ZERO, bound(self.inner(t), self.inner(c)), start=start, prepare=cite)

    def _damped(self, wave: Term, terms: list[tuple[Term, Term]]) -> Term:
        """A product of sines and cosines, times terms that tend to 0."""
        rest = add(*(scale * self.scaled.restored(c) for scale, c in terms))
        if self.growth.trend(rest) >= 0:
            raise Rejected("the body oscillates")

        def cite(work: Work, x: Term) -> Tactic:
            for place, (*distances, radius) in self.scaled.bracketed.items():
                for side, distance in zip((1, -1), distances, strict=True) if place in subterms(wave) else ():
                    note(work, Relation(at(distance, x), ">="), after(_note_zeta))
                    note(
                        work,
                        Relation(at(side * place + 1, x), ">="),
                        equal_to_one_of(at(distance / radius, x)),
                    )
            take(work, ["cite", PREFIX + "damping", {"w": text(at(wave, x)), "x": text(at(rest, x))}])
            return equal_to_one_of(*(h.term for h in work.goal.context.hypotheses[-2:]))

        if (node := limit_of(wave * rest)) not in self.values:
            self.squeeze(node, -call("abs", self.inner(rest)), call("abs", self.inner(rest)), prepare=cite)
        return node

    def _vanishing(self, scale: Term) -> Term:
        if limit_of(scale) not in self.values and scale.free == HOLE.free:
            with suppress(Rejected):  # it may fall too slowly for any start
                self._by_series(scale, ZERO)
        if limit_of(scale) not in self.values:
            self._decaying(scale)
        return limit_of(scale)

    def _hospital(self, body: Term, u: Term, v: Term) -> Term:
        """The body is u/v, and both tend to 0."""
        self._quotients += 1
        require(self._quotients <= _MOST_QUOTIENTS, "L'Hôpital's rule does not end")
        require(self.value(u) is ZERO and self.value(v) is ZERO, "the quotient has no limit")
        ratio, x = derivative(u, HOLE.value) / derivative(v, HOLE.value), new_variable(self.work)
        if limit_of(ratio) not in self.values:
            self.squeeze(limit_of(ratio), self.inner(self.simplified(ratio)))
        start = start_for(self.growth, [body, ratio])
        parts = [text(at(u, x)), text(at(v, x))]
        step: Step = ["hospital", text(limit_of(body)), x.value, text(start.at), parts, False]
        self.conclude(limit_of(body), step, limit_of(ratio), after(partial(start.prepare, x=x)))
        return limit_of(body)

    def _growing(self, terms: list[tuple[Term, Term]]) -> Term:
        """Scales that grow, with coefficients that make up for that."""
        terms = [(scale, self.scaled.restored(c)) for scale, c in terms]
        top = self.growth.leading(add(*(scale for scale, _ in terms))).scale
        body = add(*(scale * c for scale, c in terms))
        if limit_of(body) in self.values:
            return limit_of(body)
        u = add(*(c if scale is top else self.simplified(scale / top) * c for scale, c in terms))
        return self._hospital(body, u, self.simplified(1 / top))

    def _part(self, part: Term) -> Term:
        """One that is set aside, as a term in known limits."""
        if part in self.scaled.composed:
            outer, u = self.scaled.composed[part]
            if u is HOLE:
                return self.inner(outer)
            if limit_of(part) not in self.values:
                self.value(1 / u)
                self.squeeze(limit_of(part), self.inner(outer), along=u)
            return limit_of(part)
        if part.op in ("pow", "log"):
            self.growth.sign(part.args[0])
        return rebuild(part, map(self.inner, part.args))

    def _in_simpler_limits(self, body: Term) -> Term:
        groups, growing = self.scaled.terms(body), []
        parts = [self._damped(wave, terms) for wave, terms in groups.items() if wave is not ONE]
        for scale, c in groups.get(ONE, ()):
            if (trend := self.growth.trend(scale)) > 0:
                growing.append((scale, c))
            else:
                aside = {
                    name: self._part(p) for p, name in [*self.scaled.aside.items()] if name.free <= c.free
                }
                parts.append(mul(replace(c, aside), self._vanishing(scale) if trend else scale))
        apart = all(self.growth.limit(scale * self.scaled.restored(c)) for scale, c in growing)
        return add(*parts, *map(self._growing, [[pair] for pair in growing] if apart else [growing]))

    def _find(self, body: Term) -> None:
        guess = self.growth.limit(body) if moves(body) else body
        if guess is None:
            self.growth.sign(body)  # other parameters may give it one
            raise Rejected("the body has no limit")
        if body.free == HOLE.free:
            with suppress(Rejected):
                self._by_series(body, guess)
                return
        bound = self._in_simpler_limits(body)
        if limit_of(body) not in self.values:
            self.squeeze(limit_of(body), bound)

    def value(self, body: Term) -> Term:
        """Raises `Rejected`; or `SignNeededError`, if cases on the parameters may help."""
        if (node := limit_of(body)) not in self.values:
            require(node not in self._open, "the limit leads back to itself")
            self._open.add(node)
            self._find(body)
            self._open.remove(node)
        return self.values[node]

    def inner(self, body: Term) -> Term:
        """Its limit, whose value is then known; or the body itself, if that is constant."""
        if not moves(body):
            return body
        self.value(body)
        return limit_of(body)
