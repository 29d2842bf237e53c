"""Expands definitions, and so turns surface terms into core terms."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from gmpy2 import mpz

from ..core.formats import needs
from ..core.scope import bind
from ..core.sequences import entries
from ..core.terms import Term, call, choice, is_integer, node, rebuild, replace, subterms, term, var
from ..errors import InputError, LimitError
from ..functions import FUNCTIONS, SPELLINGS
from .connectives import truth
from .infinite import limit, over
from .parser import is_formula, parse, parse_head

MAX_NODES = 1_000_000
MAX_DERIVATIVE_ORDER = 20
MAX_SCOPES = 100  # code that enters a body calls itself, and Python's stack is short
_CORE_NODES_EACH = 5  # no node of format 1's text stands for more, so that all of it stays within the limit
_TOO_LARGE = f"with definitions expanded, this is past the limit of {MAX_NODES:,} nodes"
_TOO_DEEP = f"connectives, ifs, diffs and sums are nested past the limit of {MAX_SCOPES} levels"
# These put copies of their parts under binders, where the copies share no nodes.
_COPIES = dict.fromkeys(["limit", "besseli", "besselj", "besselk", "ellipk", "ellipe"], 3)
_CONSTANTS = {"pi": node("pi"), "euler": node("euler"), "e": call("exp", 1)}
_Size = tuple[int, ...]  # the nodes of an expanded text, and then the copies of each of its parameters
_Locals = Mapping[str, Term]  # the parameters and the bound variables in scope


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Name the place in any input error."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise


@lru_cache(maxsize=256)
def _literal(text: str) -> Term:
    digits, _, exponent = text.partition("e")
    whole, _, fraction = digits.partition(".")
    shift = mpz(exponent.lstrip("+") or "0", 10) - len(fraction)
    return term(mpz(whole + fraction, 10)) * term(10) ** term(shift)


def _in_pairs(op: str, args: list[Term]) -> Term:
    """min or max of many, as a shallow tree."""
    half = (len(args) + 1) // 2
    return call(op, _in_pairs(op, args[:half]), _in_pairs(op, args[half:])) if args[1:] else args[0]


@lru_cache(maxsize=256)
def _names(root: Term, local: tuple[str, ...] = ()) -> tuple[str, ...]:
    """The names in a surface term that nothing in it binds. `diff(f, x)` is taken at x, so x stays free."""
    found: list[str] = []
    for part in subterms(root):
        if part.op == "binder":
            kind, name = part.value
            found += _names(part.bodies[0], (name,)) + (name,) * (kind == "diff" and len(part.args) < 2)
        elif part.op in ("name", "apply"):
            found.append(part.value)
    return tuple(name for name in dict.fromkeys(found) if name not in local)


@lru_cache(maxsize=256)
def _count(root: Term, local: tuple[str, ...], used: tuple[tuple[str, _Size], ...]) -> _Size:
    """The size of a surface term, from those of the definitions that it uses, without expanding it."""
    copies, size, sizes = Counter({root: 1}), Counter[str](), dict(used)
    for part in reversed(subterms(root, deep=True)):
        count, kind = min(copies[part], MAX_NODES + 1), part.value[0] if part.op == "binder" else part.op
        nodes, weights = 1, [_COPIES.get(kind, 1)] * len(part.args + part.bodies)
        if part.op in ("name", "apply") and part.value in sizes:
            nodes, *weights = sizes[part.value]
        size[part.value if part.op == "name" and part.value in local else ""] += count * nodes
        for arg, weight in zip(part.args + part.bodies, weights, strict=True):
            copies[arg] += count * max(1, weight)
    return min(size[""], MAX_NODES + 1), *(size[name] for name in local)


def _parameters(local: _Locals) -> set[str]:
    """The variables that stand for parameters. Those have numbers, and bound variables have names."""
    return {x.value for x in local.values() if x.value[1:].isdigit()}


def _check(roots: list[Term]) -> None:
    """Refuse core terms that no text may stand for. `mod`, `sign` and `iff` double what is in them."""
    sizes: dict[Term, int] = {}
    scopes: dict[Term, int] = {}
    for part in subterms(*roots, deep=True):
        children = part.args + part.bodies
        sizes[part] = 1 + sum(map(sizes.__getitem__, children))
        scopes[part] = bool(part.bodies) + max(map(scopes.__getitem__, children)) if part.scoped else 0
        if sizes[part] > _CORE_NODES_EACH * MAX_NODES:
            raise LimitError(_TOO_LARGE)
        if scopes[part] > MAX_SCOPES:
            raise LimitError(_TOO_DEEP)
        if part.op in FUNCTIONS and (check := FUNCTIONS[part.op].check):
            check(*part.args)


class Definitions:
    """Macros. `surface` maps each name to its parameters and its text as parsed."""

    def __init__(self, texts: Iterable[tuple[str, str]] = (), integers: Collection[str] = ()) -> None:
        self.integers = integers  # a limit at infinity by one of these names runs over the integers
        heads: dict[str, tuple[tuple[str, ...], str]] = {}
        for head, text in texts:
            with inside("define"):
                name, parameters = parse_head(head)
            if name in heads:
                raise InputError(f"{name} is defined twice")
            heads[name] = parameters, text
        self.arity = {name: len(parameters) for name, (parameters, _) in heads.items()}
        self.surface: dict[str, tuple[tuple[str, ...], Term]] = {}
        self.formats: dict[str, int] = {}  # the oldest that can read each text
        for name, (parameters, text) in heads.items():
            with inside(f"definition of {name}"):
                visible = ChainMap(dict.fromkeys(parameters, 0), self.arity)
                body, self.formats[name] = parse(text, visible)
                self.surface[name] = parameters, body
                if both := parameters and {entry.value for entry in entries(body)}.intersection(parameters):
                    raise InputError(
                        f"a parameter is a number, so {min(both)} cannot have an index: "
                        "use the sequence without passing it"
                    )
        self._uses = {name: self._named(body, local) for name, (local, body) in self.surface.items()}
        try:
            self._order = list(TopologicalSorter(self._uses).static_order())
        except CycleError as error:
            raise InputError(f"definitions refer to themselves: {' -> '.join(error.args[1][::-1])}") from None
        self._sizes: dict[str, _Size] = {}
        for name in self._order:
            self._sizes[name] = self._size(self.surface[name][1], self.surface[name][0])
        self._bodies: dict[str, Term] = {}

    def _without(self, name: str) -> Definitions:
        """The other definitions, as they were parsed, with this name as a variable."""
        others = copy(self)
        others.arity = {other: count for other, count in self.arity.items() if other != name}
        others._order, others._bodies = [other for other in self._order if other != name], {}
        return others

    def _named(self, root: Term, local: tuple[str, ...] = ()) -> list[str]:
        return [name for name in _names(root, local) if name in self.arity]

    def used_by(self, *roots: Term) -> list[str]:
        """The definitions that these surface terms need, each after those that it needs itself."""
        needed = {name for root in roots for name in self._named(root)}
        for name in reversed(self._order):
            if name in needed:
                needed.update(self._uses[name])
        return [name for name in self._order if name in needed]

    def _size(self, root: Term, local: tuple[str, ...] = ()) -> _Size:
        return _count(root, local, tuple((name, self._sizes[name]) for name in self._named(root, local)))

    def _lower(self, root: Term, local: _Locals) -> Term:
        done: dict[Term, Term] = {}
        for part in subterms(root):
            op, name, args = part.op, part.value, [done[arg] for arg in part.args]
            if op == "literal":
                new = _literal(name)
            elif op == "name":
                new = local.get(name) or _CONSTANTS.get(name) or self._bodies.get(name) or var(name)
            elif op == "apply":
                self._refuse_doubt_in_call(part)
                new = replace(self._bodies[name], {var(f"#{i}"): arg for i, arg in enumerate(args)})
            elif op in ("neg", "inv"):
                new = -args[0] if op == "neg" else args[0] ** -1
            elif op in SPELLINGS:
                new = SPELLINGS[op].term(*args)
            elif op in ("min", "max"):
                new = _in_pairs(op, args)
            elif op == "select":
                new = choice(args[0], ">", args[1], args[2])
            elif op == "binder" and name[0] == "limit":
                new = limit(self._body(part, local), name[1] in self.integers, *args)
            elif op == "binder" and name[0] != "diff":
                new = over(name[0], self._body(part, local), *args)
            elif op == "binder":
                new = self._derivative(part, args, local)
            else:
                new = truth(part, args) if is_formula(part) else rebuild(part, args)
            done[part] = new
        return done[root]

    def _body(self, binder: Term, local: _Locals) -> Term:
        """The core body of a binder whose variable is its own, which no definition can mean."""
        name, body = binder.value[1], binder.bodies[0]
        for used in self._named(body, (name, *local)):
            if name in self._mentions(node("name", (), used)) - {used}:
                raise InputError(
                    f"the {name} in the definition of {used} is not the {name} of this {binder.value[0]}: "
                    f"give {used} a parameter, as in {used}({name})"
                )
        return bind(f"#{name}", self._lower(body, {**local, name: var(f"#{name}")}))

    def _derivative(self, binder: Term, args: list[Term], local: _Locals) -> Term:
        name, order = binder.value[1], args[0] if args else term(1)
        if not is_integer(order) or order.value < 1:
            raise InputError("the order of a derivative must be an integer constant, 1 or more")
        if order.value > MAX_DERIVATIVE_ORDER:
            raise LimitError(f"the order of a derivative is past the limit of {MAX_DERIVATIVE_ORDER}")
        at = args[1] if args[1:] else self._lower(node("name", (), name), local)
        if args[1:] or name in local:
            body = self._body(binder, local)
            if not args[1:] and name not in _names(binder.bodies[0]) and body.free & _parameters(local):
                raise InputError(
                    f"this diff is 0, as a parameter does not vary with {name}: write the diff in place"
                )
            return node("diff", (at,), int(order.value), (body,))
        # Definitions see this variable. If it has one itself, that says where the derivative is taken.
        known = self
        if name in self.arity:
            known = self._without(name)
            known._prepare(*binder.bodies)
        body = bind(name, known._lower(binder.bodies[0], local))
        if both := at.free & body.free:  # with u = x^2, diff(x^4, u) could mean 2*u or 0
            raise InputError(
                f"{name} is defined by {min(both)}, so it is unclear whether {min(both)} varies in this diff"
            )
        return node("diff", (at,), int(order.value), (body,))

    def _mentions(self, root: Term) -> set[str]:
        """The free names of a surface term, and of the definitions that it needs."""
        needed = (self.surface[name] for name in self.used_by(root))
        return set(_names(root)).union(*(_names(body, local) for local, body in needed))

    def _refuse_doubt_in_call(self, use: Term) -> None:
        """With D(f) = diff(f, x), the call D(x^2) could mean 2*x or 0."""
        if not self._bodies[use.value].scoped:
            return
        for local, body in (self.surface[name] for name in self.used_by(node("name", (), use.value))):
            binders = (part for part in subterms(body, deep=True) if part.op == "binder")
            moved = {part.value[1] for part in binders if part.value[0] == "diff" and len(part.args) < 2}
            if local and (both := (moved - set(local)) & set().union(*map(self._mentions, use.args))):
                raise InputError(
                    f"{use.value} differentiates by {min(both)}, which is in its argument too: "
                    "write the diff in place"
                )

    def _prepare(self, *roots: Term) -> None:
        for name in self.used_by(*roots) if self.arity else ():
            if name not in self._bodies:
                parameters, body = self.surface[name]
                self._bodies[name] = self._lower(body, {x: var(f"#{i}") for i, x in enumerate(parameters)})

    def expand(self, *roots: Term) -> list[Term]:
        """The core terms that these surface terms stand for."""
        if sum(self._size(root)[0] for root in roots if self.arity or root.scoped) > MAX_NODES:
            raise LimitError(_TOO_LARGE)
        try:
            self._prepare(*roots)
            results = [self._lower(root, {}) for root in roots]
        except RecursionError:
            raise LimitError("with definitions expanded, this is nested too deeply") from None
        _check(results)
        return results

    def read(self, text: str) -> Term:
        """The core term of an expression."""
        return self.expand(parse(text, self.arity).term)[0]


@lru_cache(maxsize=64)
def definitions(
    texts: tuple[tuple[str, str], ...] = (), integers: frozenset[str] = frozenset()
) -> Definitions:
    """The definitions with these (head, text) pairs. The claims of one file share them."""
    return Definitions(texts, integers)


@lru_cache(maxsize=1024)
def _read(text: str) -> tuple[Term, int]:
    surface, format = parse(text, {})
    return definitions().expand(surface)[0], format


def read(text: str) -> Term:
    """The core term of an expression that uses no definitions."""
    value, format = _read(text)
    if format > 1:
        needs(format)
    return value
