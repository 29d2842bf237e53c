"""Writes sums, products and `all`s out, and takes entries for variables. No verdict rests on any of it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import lru_cache, partial

from gmpy2 import digits, mpq

from ...kernel.core.scope import RANGED, bind, body_at, ends, unused_name
from ...kernel.core.terms import ONE, ZERO, Term, add, mul, rebuild, subterms, term, var
from ...kernel.errors import require
from ...kernel.functions import FUNCTIONS
from ...kernel.rules.sums import MAX_EXPANDED
from ...kernel.syntax.statement import Statement
from ...language.jumps import settled
from ..tools.points import Point, enclosure, middle, put

NO_VALUE = ONE / ZERO  # stands for a part whose end or index is no integer
HORIZON = "#horizon"  # the largest index of an entry that an `all` without an end may make other than 0
_BEYOND = 3  # indices past the horizon that are written out, so that recurrences meet the zeros there
_LOOKED_AT = 100  # indices of such an `all` at a given point
_CHEAP = ("pow", "exp", "log", "sin", "cos", "abs", "min", "max", "floor")
_SPECIAL_COST = 25
_BITS = 128
_NOISE = mpq(1, 10**25)


class Unknown(Exception):
    """An end or an index depends on these variables or entries, which have no values yet."""

    def __init__(self, names: Collection[str]) -> None:
        self.names = names


@lru_cache(maxsize=4096)
def can_unroll(value: Term) -> bool:
    return any(part.op in ("entry", "all") or _is_finite(part) for part in subterms(value, deep=True))


def has_instances(statement: Statement) -> bool:
    stated = (*statement.conclusions, *statement.hypotheses)
    return statement.format > 1 and any(can_unroll(value) for value, _ in stated)


def integer_sequences(*roots: Term) -> set[str]:
    """Those that stand under a floor. A goal does not say which were declared so, and any may be taken so."""
    floors = (part.args[0] for part in subterms(*roots, deep=True) if part.op == "floor")
    return {inner.value for inner in floors if inner.op == "entry"}


def is_endless(part: Term) -> bool:
    return part.op == "all" and len(part.args) < 2


def _is_finite(part: Term) -> bool:
    return part.op in RANGED and len(part.args) == 2


def nearest_integer(value: Term) -> int | None:
    """The integer that an end or an index seems to be."""
    if value.free:
        raise Unknown(value.free)
    near = value.value if value.op == "num" else middle(enclosure(value, {}, _BITS))
    return int(mpq(round(near))) if near is not None and abs(near - round(near)) < _NOISE else None


@lru_cache(maxsize=4096)
def _cost(body: Term) -> int:
    """In nodes, of which a special function counts for many."""
    parts = subterms(body, deep=True)
    return sum(_SPECIAL_COST if p.op in FUNCTIONS and p.op not in _CHEAP else 1 for p in parts)


@lru_cache(maxsize=20_000)
def _body(binder: Term, index: int) -> tuple[Term, bool]:
    """And whether it has nothing to write out. Each size needs the terms of the smaller ones again."""
    body = body_at(binder, term(index))
    return body, not body.scoped and all(part.op not in ("entry", "floor") for part in subterms(body))


class Unrolling:
    """An entry becomes a variable with a name such as "a[1]". `whole` names the sequences of integers.

    Raises `Unknown` until `fixed` has all that is needed, and `Rejected` beyond `allowance` nodes.
    With `listed`, a sequence is 0 beyond the horizon, as that of a point is.
    """

    def __init__(
        self, fixed: Mapping[str, mpq], whole: Collection[str], allowance: int, *, listed: bool = True
    ) -> None:
        self.listed = listed
        self.fixed, self.whole, self.allowance = fixed, whole, allowance
        self.entries: dict[str, tuple[str, tuple[int, ...]]] = {}  # the sequence and the indices of each
        self.integers: set[str] = set()
        self._done: dict[tuple[Term, bool], Term] = {}
        self._endless = False  # whether this is inside an `all` without an end

    def of(self, root: Term) -> Term:
        done, endless = self._done, self._endless
        for part in subterms(root):
            if (part, endless) not in done:
                done[part, endless] = self._node(part, [done[arg, endless] for arg in part.args])
        return done[root, endless]

    def _node(self, part: Term, args: list[Term]) -> Term:
        if part.op == "var":
            return term(self.fixed[part.value]) if part.value in self.fixed else part
        if part.op == "entry":
            return self._entry(part.value, [nearest_integer(arg) for arg in args])
        if part.op == "floor" and not args[0].free:
            return settled(rebuild(part, args), partial(enclosure, point={}, precision=_BITS))
        if part.op == "floor" and args[0].op == "var" and args[0].value in self.integers:
            return args[0]
        if part.op == "if":  # a branch that is not taken is left alone
            decided = args[0].op == "num"
            return self.of(rebuild(part, args)) if decided else rebuild(part, args, map(self.of, part.bodies))
        if _is_finite(part):
            return self._over(part, nearest_integer(args[0]), nearest_integer(args[1]))
        if part.op == "all":
            return self._without_end(part)
        return self._other_binder(part, args) if part.bodies else rebuild(part, args)

    def _entry(self, sequence: str, found: list[int | None]) -> Term:
        indices = tuple(index for index in found if index is not None)
        if len(indices) < len(found):
            return NO_VALUE
        name = f"{sequence}[{', '.join(map(digits, indices))}]"  # `str` refuses long ones
        far = self._endless and self.listed and max(map(abs, indices)) > self.fixed[HORIZON]
        if far and name not in self.entries:
            return ZERO
        self.entries[name] = sequence, indices
        if sequence in self.whole:
            self.integers.add(name)
        return term(self.fixed[name]) if name in self.fixed else var(name)

    def _over(self, part: Term, lo: int | None, hi: int | None) -> Term:
        if lo is None or hi is None:
            return NO_VALUE
        self.allowance -= max(0, hi - lo + 1) * _cost(part.bodies[0])
        require(self.allowance >= 0, "there are too many terms to write out")
        bodies = (_body(part, k) for k in range(lo, hi + 1))
        terms = [t if plain and t.free.isdisjoint(self.fixed) else self.of(t) for t, plain in bodies]
        if part.op == "all":  # one product, so that as a hypothesis it falls into its conjuncts
            terms = [factor for t in terms for factor in (t.args if t.op == "mul" else [t])]
        return add(*terms) if part.op == "sum" else mul(*terms)

    def _without_end(self, part: Term) -> Term:
        """As far as the entries that are listed reach, and a little further."""
        if HORIZON not in self.fixed:
            raise Unknown([HORIZON])
        given = [None if end is None else nearest_integer(self.of(end)) for end in ends(part)]
        if sum(end is not None for end in given) < len(part.args):
            return NO_VALUE
        listed = (abs(index) for _, indices in self.entries.values() for index in indices)
        reach = max([int(self.fixed[HORIZON]), *listed, *(abs(end) for end in given if end)]) + _BEYOND
        outer, self._endless = self._endless, True
        lo, hi = (far if end is None else end for end, far in zip(given, (-reach, reach), strict=True))
        written, self._endless = self._over(part, lo, hi), outer
        return written

    def _other_binder(self, part: Term, args: list[Term]) -> Term:
        name = unused_name(part)
        try:
            return rebuild(part, args, [bind(name, self.of(body_at(part, var(name))))])
        except Unknown as unknown:
            require(name not in unknown.names, "an end or an index has no fixed value")
            raise


def at_point(value: Term, point: Point, spared: Collection[str] = ()) -> Term:
    """The term at a point that lists entries. The others are 0 unless spared, and other variables stay."""
    return _at_point(value, tuple(point.items()), frozenset(spared))


@lru_cache(maxsize=1024)
def _at_point(value: Term, point: tuple[tuple[str, mpq], ...], spared: frozenset[str]) -> Term:
    fixed = {HORIZON: mpq(_LOOKED_AT), **dict(point)}
    while True:
        work = Unrolling(fixed, (), MAX_EXPANDED)
        try:
            written = work.of(value)
            return put(written, dict.fromkeys((written.free - spared) & work.entries.keys(), mpq(0)))
        except Unknown as unknown:
            require(work.entries.keys() >= set(unknown.names), "an end or an index has no value")
            fixed |= dict.fromkeys(unknown.names, mpq(0))
