"""What the table asks about a goal. Each answer is worked out when a row first needs it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from ..kernel.core.relations import Relation
from ..kernel.core.terms import PI, ZERO, Term, coefficient, replace, subterms
from ..kernel.errors import Rejected
from ..kernel.goals import Goal, Range
from ..kernel.numeric.signs import Signs
from .intervals.constants import MODEST_BITS, has_gamma, overflows
from .logic.narrowing import narrowing
from .prover import Prover, Strategy
from .tools.analytic import first_test, is_analytic, shows_analysis
from .tools.indexed import is_indexed
from .tools.order import assumptions
from .tools.terms import (
    CIRCULAR,
    HOLE,
    first_scoped,
    is_algebraic,
    is_rational_in_roots,
    linked,
    moving,
    root,
    size,
    with_tails,
)

_TWO_TURNS = 13  # just over 4*pi
_FEW = 4
_SMALL = 16  # nodes of a target whose derivatives and factors stay cheap
_SHORT = 150  # nodes of a target and a hypothesis whose normal forms cost less than a bisection


class Shape:
    def __init__(self, prover: Prover, goal: Goal, depth: int) -> None:
        self.prover, self.goal, self.context, self.depth = prover, goal, goal.context, depth
        self.signs = Signs(goal.context, 64)

    # Of any goal

    @cached_property
    def open_target(self) -> Relation | None:
        """The first target that signs alone do not show."""
        return next((target for target in self.goal.targets if not self.signs.shows(target)), None)

    @property
    def beside_poles(self) -> bool:
        """Whether the first part that needs a value is of the Gamma family, at an argument of either sign."""
        if not self.open_target or self.open_target.op != "defined" or not self.assumptions:
            return False
        part = next(p for p in subterms(self.open_target.term) if not self.signs.in_domain(p))
        return (
            part.op in ("gamma", "polygamma")
            and {1, -1} <= self.prover.signs(self.context, part.args[-1]).keys()
        )

    @property
    def narrows(self) -> bool:
        """Whether the hypotheses exclude a part of the box that can be cut off."""
        return bool(narrowing(self.prover, self.context)[0])

    @cached_property
    def scoped(self) -> str | None:
        """Whether an "if" or a "diff" is the first to be taken apart."""
        part = first_scoped(self.goal)
        return part.op if part else None

    @property
    def branches_in_targets(self) -> bool:
        return any(part.op == "if" for part in subterms(*(value for value, _ in self.goal.targets)))

    @cached_property
    def counts_values(self) -> bool:
        """Whether the terms of a sum in the target test an equation, as those of a count do."""
        return any(part.op == "if" and part.value in ("=", "!=") for part in subterms(self.term, deep=True))

    @cached_property
    def has_neighbours(self) -> bool:
        """Whether the terms of a sum in the target have neighbouring entries, which may cancel."""
        from .sums.summands import combinations, relates_neighbours

        return any(relates_neighbours(found.summand) for found in combinations(self.term))

    @cached_property
    def analytic_targets(self) -> bool:
        return any(shows_analysis(value) for value, _ in self.goal.targets)

    @property
    def indexed_analysis(self) -> bool:
        """Whether a target has both an indexed part and an analytic one."""
        return any(is_analytic(value) and is_indexed(value) for value, _ in self.goal.targets)

    @property
    def nested_limits(self) -> bool:
        """Whether the body of a limit holds another, or an integral."""
        parts = subterms(*(value for value, _ in self.goal.targets))
        return any(part.op == "limit" and shows_analysis(part.bodies[0]) for part in parts)

    @property
    def analytic_tests(self) -> bool:
        """Whether an `if` holds a limit or an integral."""
        return first_test(self.goal) is not None

    @cached_property
    def open_ops(self) -> list[str]:
        """Those of the targets that signs alone do not show, other than being defined."""
        return [t.op for t in self.goal.targets if t.op != "defined" and not self.signs.shows(t)]

    @property
    def one_inequality(self) -> bool:
        return self.open_ops in ([">"], [">="])

    @property
    def analysis_bears(self) -> bool:
        """Whether an assumption on a limit or an integral may help with targets about numbers.

        Those that the search has learnt for itself say nothing new of the variables.
        """
        learning = ("analytic_", "integral_", "convergence", "divergence")
        own = any(name.startswith(learning) and name != "analytic_tests" for name in self.prover.trail)
        return not own and any(shows_analysis(value) for value, _ in self.assumptions)

    @property
    def absurd(self) -> bool:
        return self.goal.targets == (Relation(ZERO, ">"),)

    @property
    def fails_in_a_small_case(self) -> bool:
        from .sums.models import seems_false

        return seems_false(self.prover, self.goal)

    @property
    def shown_defined(self) -> bool:
        return all(self.signs.shows(Relation(value, "defined")) for value, _ in self.goal.targets)

    @cached_property
    def assumptions(self) -> list[Relation]:
        """The hypotheses that say more than that a term is defined."""
        return assumptions(self.context)

    @property
    def outermost(self) -> bool:
        """Whether no reduction has been spent on the way to this goal."""
        return self.depth >= self.prover.effort.depth

    def comes_from(self, *entries: Callable[[], Strategy]) -> bool:
        """Whether one of these strategies is among those that led to this goal."""
        return any(entry.__name__ in self.prover.trail for entry in entries)

    # Of a goal with one target

    @property
    def term(self) -> Term:
        return self.goal.targets[0].term

    @property
    def op(self) -> str:
        return self.goal.targets[0].op

    @cached_property
    def names(self) -> list[str]:
        """The variables of the target that are not fixed to one value."""
        return moving(self.context, self.term)

    @property
    def univariate(self) -> bool:
        return len(self.names) == 1

    @property
    def multivariate(self) -> bool:
        return len(self.names) > 1

    @property
    def in_own_variables(self) -> bool:
        """Whether the target is in the user's variables, and in none that the search brought in."""
        return set(self.names) <= self.prover.user_names

    @property
    def _ranges(self) -> list[Range]:
        return [self.context.ranges[name] for name in self.names]

    @cached_property
    def closed(self) -> bool:
        return not any(span.lo_open or span.hi_open for span in self._ranges)

    @cached_property
    def constraints(self) -> list[Relation]:
        """The hypotheses that the target seems to need."""
        return self.prover.active(self.goal)

    @property
    def bounded(self) -> bool:
        return all(span.lo is not None and span.hi is not None for span in self._ranges)

    @property
    def few_bounded(self) -> bool:
        """Whether the target has several variables, all bounded, but not too many for boxes."""
        return 1 < len(self.names) <= _FEW and self.bounded

    @cached_property
    def on_a_box(self) -> bool:
        """Whether the variables are bounded, and no constraint ties two of them together."""
        return self.bounded and all(len(h.term.free) <= 1 for h in self.constraints)

    @property
    def on_a_closed_box(self) -> bool:
        return self.closed and self.on_a_box

    @property
    def on_a_line(self) -> bool:
        """Whether the target has one variable, and its constraints have no others."""
        return self.univariate and all(h.term.free <= self.term.free for h in self.constraints)

    @cached_property
    def algebraic(self) -> bool:
        return is_algebraic(self.term)

    @property
    def has_roots(self) -> bool:
        powers = (part.args[1] for part in subterms(self.term) if part.op == "pow")
        return any(power.op == "num" and power.value.denominator > 1 for power in powers)

    @property
    def like_binomial(self) -> bool:
        """Whether a constraint ties three calls of lgamma or more together, with as many logarithms."""
        calls = Counter(part.op for part in subterms(self.term) if part.free)
        return calls["log"] >= calls["lgamma"] > 2 and bool(self.constraints)

    @cached_property
    def factors_grow(self) -> bool:
        """Whether the target has logarithms, several variables, and a factor longer than itself."""
        from .tools.forms import form

        with suppress(Rejected):
            if self.multivariate and any(part.op == "log" and part.free for part in subterms(self.term)):
                parts = form(self.prover, self.context, self.term).factors()[1]
                return any(size(part) > size(self.term) for part, _ in parts)
        return False

    @property
    def has_variable_exponents(self) -> bool:
        return any(part.op == "pow" and part.args[1].free for part in subterms(self.term))

    @property
    def rational_in_roots(self) -> bool:
        return self.algebraic and not self.has_variable_exponents

    @property
    def rational_in_waves(self) -> bool:
        waves = (part for part in subterms(self.term) if part.op in CIRCULAR)
        return is_rational_in_roots(replace(self.term, dict.fromkeys(waves, HOLE)))

    @property
    def worth_squares(self) -> bool:
        """Whether this round has sums of squares, and the goal is an inequality close to the claim."""
        wanted = self.prover.effort.tries_squares and self.outermost and not self.prover.on_ration
        return wanted and self.op in (">", ">=") and (self.multivariate or bool(self.constraints))

    @property
    def awaits_squares(self) -> bool:
        """Whether the next round will try sums of squares, and this one's reductions would take longer."""
        if self.prover.effort.tries_squares or not self.outermost or self.prover.on_ration or self.op == "!=":
            return False
        large = self.multivariate and len(self.context.ranges) > 2 and size(self.term) > _SMALL
        if not large or self.context.integers or not self.rational_in_roots:
            return False
        return all(is_rational_in_roots(h.term) for h in self.constraints)

    @property
    def vanishes_linearly(self) -> bool:
        """Whether the target's zero can be solved for a variable, and a hypothesis may exclude it."""
        return bool(self.assumptions) and any(root(self.term, name) for name in self.names)

    @cached_property
    def has_expint(self) -> bool:
        return any(part.op == "expint" for part in subterms(self.term))

    @property
    def hides_a_tail(self) -> bool:
        """Whether the target has a part like 1 - normcdf(x)."""
        return with_tails(self.term) is not self.term

    @cached_property
    def equates_integers(self) -> bool:
        """Whether an equation ties two integer variables together, and is no name given by the search."""
        own = (h.term.free for h in self.assumptions if h.op == "=" and h.term.free <= self.prover.user_names)
        return any(len(names & self.context.integers) > 1 for names in own)

    @property
    def constrained_by_corners(self) -> bool:
        """Whether a constraint has an abs, min or max. Taking cases on each at once would multiply them."""
        corners = (
            h for h in self.assumptions if any(p.op in ("abs", "min", "max") for p in subterms(h.term))
        )
        return any(h in self.constraints for h in corners)

    @property
    def has_samples(self) -> bool:
        return bool(self.prover.points(self.context))

    @property
    def fails_at_a_sample(self) -> bool:
        return bool(self.term.free) and self.prover.doubt(self.goal, zeros=False) is not None

    @property
    def seems_zero(self) -> bool:
        return set(self.prover.signs(self.context, self.term)) <= {0}

    @property
    def has_short_assumption(self) -> bool:
        return any(size(h.term) + size(self.term) < _SHORT for h in self.assumptions)

    @property
    def many_turns(self) -> bool:
        """Whether an angle ranges over more than two turns."""
        angles = (part.args[0] for part in subterms(self.term) if part.op in CIRCULAR)
        return any(span.hi - span.lo > _TWO_TURNS for span in map(self.signs.span, angles))

    @cached_property
    def shares_calls(self) -> bool:
        """Whether the target and a hypothesis call the same function, or hold the same power."""
        parts = set(subterms(self.term))
        calls = {part for part in parts if part.free and part.op not in ("add", "mul", "var")}
        # A hypothesis that gives only the sign of a part of the target relates nothing.
        known = subterms(*(h.term for h in self.assumptions if h.term not in parts))
        functions = {part.op for part in known if part.op != "pow"}
        return any(part.op in functions for part in calls) or not calls.isdisjoint(known)

    # Of the target and the assumptions together

    @cached_property
    def _parts(self) -> list[Term]:
        related = linked(self.context, self.names) if self.names else self.assumptions
        # A wave that is not 0 is only a trace of the proof that the target is defined.
        stated = subterms(self.term, *(t for t, op in related if op != "!=" or t.op not in CIRCULAR))
        return [part for part in stated if part.args and moving(self.context, part)]

    @cached_property
    def has_floor(self) -> bool:
        return any(part.op == "floor" for part in self._parts)

    @cached_property
    def special(self) -> set[str]:
        """The functions among these that the normal form knows nothing of, with or without variables."""
        calls = {part.op.removesuffix("-1") for part in (*self._parts, *subterms(self.term))}
        return calls & {"lambertw", "expint", "zeta"}

    @property
    def piecewise_linear(self) -> bool:
        """Whether there are hypotheses, and no call but abs, min and max, and no product of variables."""
        linear = (p.op in ("add", "abs", "min", "max") or coefficient(p)[1] in p.args for p in self._parts)
        return bool(self.assumptions) and all(linear)

    @property
    def has_wave(self) -> bool:
        return any(part.op in CIRCULAR for part in self._parts)

    @cached_property
    def turns_by_integers(self) -> bool:
        """Whether an angle holds both pi and an integer variable."""
        waves = (part for part in self._parts if part.op in CIRCULAR)
        return any(part.free & self.context.integers and PI in subterms(part) for part in waves)

    @property
    def has_signed_power(self) -> bool:
        """Whether a base that may be negative has an exponent with a variable."""
        powers = (part.args for part in self._parts if part.op == "pow" and part.args[1].free)
        return any(self.signs.span(base).lo < 0 for base, _ in powers)

    @property
    def assumes_of_integers(self) -> bool:
        return any(h.term.free & self.context.integers for h in self.assumptions)

    # Of a target without variables that a modest precision does not show

    @cached_property
    def _closer(self) -> Signs:
        return Signs(self.context, MODEST_BITS)

    @cached_property
    def _false(self) -> bool:
        return self.op != "integer" and self._closer.shows(self.goal.targets[0].negated())

    @cached_property
    def overflowing(self) -> bool:
        return not self._false and overflows(self._closer.span(self.term)[:2])

    @property
    def too_close(self) -> bool:
        return not self._false and not self.overflowing

    @property
    def has_gamma(self) -> bool:
        return has_gamma(self.term)
