"""The state of one search, and the means by which strategies apply rules and prove what is left.

Every step goes through the kernel's own `apply`, so a finished proof replays. Effort is counted in steps
and boxes, never in seconds: the same claim gives the same certificate.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from time import monotonic
from typing import Any, TypeVar, cast

from gmpy2 import mpq

from ..kernel.core.intervals import Interval
from ..kernel.core.relations import Relation
from ..kernel.core.terms import Term
from ..kernel.errors import InputError, Rejected
from ..kernel.goals import Context, Goal, established
from ..kernel.rules import apply
from ..kernel.syntax.statement import Statement
from ..library import WithLibrary
from .effort import ROUNDS
from .errors import EquivalentGoalFailed, OutOfTime, ShareSpent
from .tools.analytic import about_analysis, has_analysis
from .tools.indexed import about_indexed, has_indexed
from .tools.numbers import shorten
from .tools.order import ordered
from .tools.points import Point, allows, enclosure, measure, middle
from .tools.sampling import Sampler
from .tools.terms import linked, moving, root, size, text
from .tracing import Tracer

Step = list[Any]
Proof = list[Step]
Strategy = Callable[["Prover", Goal, int], Proof | None]
Trace = Callable[[str], None]
T = TypeVar("T")
SIGN: Step = ["sign", 64]
SAMPLES = 24  # at which a goal is tested before any work is spent on it
_INNER_SHARE = 3 / 4  # of what is left of a share, for a strategy that runs inside it
_NOISE = 1e-25  # in the value of a term at a sample that only nearly satisfies an equation
_MOST_OPEN = 100  # goals inside each other; more would exhaust Python's stack


def key(context: Context) -> Hashable:
    return tuple(context.ranges.items()), context.integers, context.hypotheses


def have(relation: Relation) -> Step:
    return ["have", text(relation.term), relation.op]


class Prover:
    def __init__(
        self, schedule: Strategy, lemmas: Mapping[str, Statement], timeout: float, trace: Trace | None = None
    ) -> None:
        self.schedule, self.lemmas, self.deadline = schedule, lemmas, monotonic() + timeout
        self.variables: Sequence[str] = ()  # those of the claim
        self.user_names: set[str] = set()  # those, and the names that its proof steps give
        self.effort = ROUNDS[0]
        self.trail: list[str] = []  # the names of the strategies under way, the outermost first
        self.tracer = Tracer(trace, lambda: self._work + self._free_work) if trace else None
        # Called with each point at which a subgoal fails or is tight. It raises if the claim fails there.
        self.suspect: Callable[[Mapping[str, Term]], None] = lambda point: None
        self.stuck: tuple[int, Goal, Interval | None] | None = None
        self._kept: dict[Hashable, object] = {}
        self._proved: dict[Hashable, Proof] = {}
        self._failed: dict[Hashable, tuple[int, int]] = {}
        self._work = self._free_work = 0
        self._rations: list[int] = []
        self._open: set[Hashable] = set()
        self._alarm: tuple[int, Callable[[], None]] | None = None
        self._patience = 0

    def fresh(self, context: Context) -> str:
        """A name for a new variable. It is none of the user's, even if this goal does not have them all."""
        names = (f"u{i}" for i in count())
        return next(name for name in names if name not in context.ranges and name not in self.user_names)

    def tick(self, cost: int = 1) -> None:
        """Count work. A unit is about one evaluation of a term."""
        self._work += cost
        if monotonic() > self.deadline:
            raise OutOfTime
        if self._alarm and self._work > self._alarm[0]:
            action, self._alarm = self._alarm[1], None
            with self.for_free():
                action()
            if self._alarm:  # the action has set another, and its own work does not count
                self.after(self._patience, self._alarm[1])
        if self._rations and self._work > self._rations[-1]:
            raise ShareSpent

    @property
    def work(self) -> int:
        return self._work

    def after(self, work: int, action: Callable[[], None] | None) -> None:
        """Run the action once, when this much more work is done. It replaces any that still waits."""
        self._alarm, self._patience = (self._work + work, action) if action else None, work

    def note_progress(self) -> None:
        """A step of the user's has gone through, so the action that waits starts its wait anew."""
        self.after(self._patience, self._alarm and self._alarm[1])

    @property
    def on_ration(self) -> bool:
        return bool(self._rations)

    def rationed(self, strategy: Strategy, goal: Goal, depth: int, shares: int = 1) -> Proof | None:
        """Run a strategy on a share of the work. Raises `ShareSpent` if that does not last."""
        share = self.effort.share * shares
        if self._rations:
            share = min(share, int((self._rations[-1] - self._work) * _INNER_SHARE))
        self._rations.append(self._work + share)
        try:
            return strategy(self, goal, depth)
        finally:
            self._rations.pop()

    @contextmanager
    def for_free(self) -> Iterator[None]:
        """For work that is all but sure to succeed, which no ration should cut short."""
        work, rations, self._rations = self._work, self._rations, []
        try:
            yield
        finally:
            self._free_work += self._work - work
            self._work, self._rations = work, rations

    def kept(self, name: Hashable, make: Callable[[], T]) -> T:
        """A cache for the length of the search. Each name belongs to one module, which alone reads it."""
        if name not in self._kept:
            self._kept[name] = make()
        return cast(T, self._kept[name])

    def points(self, context: Context) -> list[Point]:
        if has_indexed(context) or has_analysis(context):
            return []
        bare = context._replace(hypotheses=tuple(h for h in context.hypotheses if h.op != "defined"))
        sampler: Sampler = self.kept(("sampler", key(bare)), lambda: Sampler(bare, self.tick))
        points = sampler.first(SAMPLES)
        on_ends: list[Point] = self.kept(("ends", key(bare)), lambda: sampler.on_ends(points))
        return points + on_ends

    def active(self, goal: Goal) -> list[Relation]:
        """The hypotheses that seem to cut something from the box that the target needs cut."""
        context, names = goal.context, moving(goal.context, goal.targets[0].term)
        related = linked(context, names)
        if any(not h.term.free <= set(names) for h in related):
            bare = Goal(context._replace(hypotheses=()), established(*goal.targets))
            if self.doubt(bare) is None and len(names) == 1:
                related = [h for h in related if h.term.free <= set(names)]

        def cuts(h: Relation) -> bool:
            box = Context(
                {name: context.ranges[name] for name in ordered(context, h.term.free)},
                context.integers & h.term.free,
                (),
            )
            if h.op == "!=" or (len(h.term.free) == 1 and size(h.term) < 12 and root(h.term, *h.term.free)):
                return True
            return any(sign is None or (sign and not allows(h.op, sign)) for sign in self.signs(box, h.term))

        return [h for h in related if cuts(h)]

    def signs(self, context: Context, value: Term) -> dict[int | None, Point]:
        """The signs that a term takes at the samples (None: undefined), each with a point that shows it."""

        def look() -> dict[int | None, Point]:
            found: dict[int | None, Point] = {}
            rounded = any(h.op == "=" for h in linked(context, value.free))  # samples only nearly satisfy it
            noise, tiny = (_NOISE, _NOISE) if rounded else (0, 1e-100)
            for seen, point in enumerate(self.points(context) if value.free else [{}]):
                self.tick()
                ordinary = all(not point[name] or 0.05 < abs(point[name]) < 12 for name in value.free)
                bounds = measure(value, point, 512 if ordinary else 256)[0]
                if bounds is not None and (bounds[0] > noise or bounds[1] < -noise):
                    found.setdefault(1 if bounds[0] > 0 else -1, point)
                elif bounds == (0, 0) and not rounded:
                    found.setdefault(0, point)
                elif ordinary and (bounds is None or -tiny < bounds[0] <= bounds[1] < tiny):
                    found.setdefault(None if bounds is None else 0, point)
                if (1 in found and -1 in found) or (seen > 5 and found.keys() == {0}):
                    break
            return found

        result: dict[int | None, Point] = self.kept(("signs", key(context), value), look)
        return result

    def vanishes(self, context: Context, value: Term) -> bool:
        """Whether a term seems to be 0 at the samples. Most others show it at once, in few bits."""
        for point in self.points(context)[:2] if value.free else ():
            bounds = enclosure(value, point, 64)
            if bounds is not None and (bounds[0] > _NOISE or bounds[1] < -_NOISE):
                self.tick()
                return False
        return self.signs(context, value).keys() == {0}

    def doubt(self, goal: Goal, zeros: bool = True) -> Point | None:
        """A sample at which the goal fails. With `zeros`, also one at which it only seems to."""
        if about_analysis(goal):
            return None
        if about_indexed(goal):
            from .refutation.doubts import failing_instance

            look = partial(failing_instance, goal, self.tick)
            found: Point | None = self.kept(("instance", key(goal.context), goal.targets), look)
            return found
        for value, op in goal.targets:
            if op != "integer" and value.free and (zeros or op != "defined"):
                for sign, point in self.signs(goal.context, value).items():
                    if (sign or zeros) and (op == "defined" if sign is None else not allows(op, sign)):
                        return point
        return None

    def apply(self, goal: Goal, step: Step) -> list[Goal] | None:
        self.tick()
        try:
            return apply(goal, step, WithLibrary(self.lemmas))
        except (Rejected, InputError):
            return None

    def _likeness(self, goal: Goal) -> Hashable:
        """What a goal in several variables shares with its other spellings, which would fail as it did."""
        value, op = goal.targets[0]
        if len(goal.targets) > 1 or len(value.free) < 2 or len(self._open) < 3 or op == "defined":
            return None
        values: list[mpq] = [middle(enclosure(value, point, 128)) for point in self.points(goal.context)[:4]]
        if len(values) < 4 or not all(v and abs(v) > 1e-20 for v in values):
            return None
        return key(goal.context), op, tuple(shorten(v / abs(values[0]), 40) for v in values)

    def prove(self, goal: Goal, depth: int) -> Proof | None:
        """`depth` is how many more reductions may be stacked on this goal."""
        name = key(goal.context), goal.targets
        if name in self._proved:
            return self._proved[name]
        if (
            name in self._open
            or len(self._open) > _MOST_OPEN
            or self._failed.get(name, (-1, -1)) >= (self.effort.level, depth)
        ):
            return None
        likeness = self._likeness(goal)
        if likeness and self._failed.get(likeness, (-1, -1)) >= (self.effort.level, depth):
            return None
        self._open.add(name)
        try:
            proof = self.schedule(self, goal, depth)
        finally:
            self._open.remove(name)
        if proof is None:
            self._failed[name] = self._failed[likeness] = self.effort.level, depth
        else:
            self._proved[name] = proof
        return proof

    def via(
        self, goal: Goal, steps: Sequence[Step], depth: int, last: Strategy | None = None
    ) -> Proof | None:
        """Apply each step to the last subgoal of the one before. Prove all goals left, the last by `last`."""
        plan: list[Step | Goal] = []
        for step in steps:
            subgoals = self.apply(goal, step)
            if subgoals is None:
                return None
            plan += [step, *subgoals[:-1]]
            if not subgoals:
                break
            goal = subgoals[-1]
        else:
            plan.append(goal)
        known = [self._at_once(item) if isinstance(item, Goal) else [item] for item in plan]
        hard = {i: item for i, item in enumerate(plan) if isinstance(item, Goal) and known[i] is None}
        if any(self.points(item.context) and self.doubt(item) is not None for item in hard.values()):
            return None
        for i, item in hard.items():
            known[i] = last(self, item, depth) if last and i == len(plan) - 1 else self.prove(item, depth)
            if known[i] is None:
                return None
        return [step for part in known if part for step in part]

    def once_defined(self, goal: Goal, depth: int, strategy: Strategy) -> Proof | None:
        """Prove that a goal's terms are defined, and its last target by the strategy."""
        defined, target = (Goal(goal.context, part) for part in (goal.targets[:-1], goal.targets[-1:]))
        second = strategy(self, target, depth)
        first = second and self.prove(defined, max(depth, 1))
        return [["first", len(defined.targets)], *first, *second] if first and second else None

    def commit_to(self, goal: Goal, steps: Sequence[Step], depth: int) -> Proof | None:
        """`via`, for steps that only make the goal easier. If that fails, the table may skip rows."""
        proof = self.via(goal, steps, depth)
        if proof is None and not self.effort.second_guesses:
            raise EquivalentGoalFailed
        return proof

    def _at_once(self, goal: Goal) -> Proof | None:
        """A proof by signs; for an equation, by signs and the normal form."""
        attempts: list[Proof] = [[SIGN]]
        if len(goal.targets) == 2 and goal.targets[1].op == "=" and size(goal.targets[1].term) < 1000:
            attempts.append([["first", 1], SIGN, ["algebra", "0", []], SIGN])
        return next((attempt for attempt in attempts if self.replays(goal, attempt)), None)

    def replays(self, goal: Goal, proof: Proof) -> bool:
        stack = [goal]
        for step in proof:
            if not stack or (more := self.apply(stack.pop(), step)) is None:
                return False
            stack += more[::-1]
        return not stack

    def without(self, goal: Goal, name: str, depth: int) -> Proof | None:
        """Prove a goal as if nothing were assumed about a variable that has left its target."""
        kept = tuple(h for h in goal.context.hypotheses if name not in h.term.free)
        proof = self.prove(Goal(goal.context._replace(hypotheses=kept), goal.targets), depth)
        with self.for_free():
            if not proof or self.replays(goal, proof):  # and then the oldest format may hold it
                return proof
        return [["forget", [i for i, h in enumerate(goal.context.hypotheses) if h not in kept]], *proof]

    def cases(
        self,
        goal: Goal,
        relation: Relation,
        depth: int,
        holds: Strategy | None = None,
        fails: Strategy | None = None,
    ) -> Proof | None:
        """Prove the goal where the relation holds and where it fails, each by its strategy if it has one."""
        proof: Proof = [["cases", text(relation.term), relation.op]]
        parts = self.apply(goal, proof[0]) or []
        for part, strategy in zip(parts, (None, holds, fails), strict=False):
            found = (
                strategy(self, part, depth) if strategy and not part.context.void else self.prove(part, depth)
            )
            if found is None:
                return None
            proof += found
        return proof if parts else None

    def note_stuck(self, goal: Goal, value: Interval | None = None) -> None:
        """Keep, for the report, the failure nearest to the claim itself, and in its own variables."""
        names = goal.targets[0].term.free
        if names and names.issubset(self.variables) and (not self.stuck or len(self._open) <= self.stuck[0]):
            self.stuck = len(self._open), goal, value
