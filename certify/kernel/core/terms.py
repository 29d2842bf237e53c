"""Expressions as shared, immutable trees.

Equal trees are one object, so `is` compares them. A *core* term has only these nodes: `num`, `var`, `pi`,
`euler`, `add`, `mul`, `if`, `entry`, the binders, and the calls in `functions.FUNCTIONS`. The constructors
here fold rational arithmetic, but never drop a subterm that might be undefined: `0*log(x)` stays as it is.

A node has two kinds of children. Its `args` are *strict*: where the node has a value, so has each of them.
Its `bodies` are not: they are the branches of an `if`, or the body of a binder. `subterms` does not enter
them, so code that knows nothing of a node with bodies sees one opaque value, which depends on `free`.
A binder's variable has no name: see `scope`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from operator import eq, ge, gt, ne
from typing import Any, TypeAlias
from weakref import ref

from gmpy2 import mpq, mpz

MAX_EXACT_BITS = 100_000  # larger numbers stay as the powers and products that spell them
_NO_NAMES: frozenset[str] = frozenset()


class Term:
    """A node. `value` is the rational of a `num`, or the name of a `var`; `free` holds the variables."""

    __slots__ = ("__weakref__", "args", "bodies", "free", "op", "scoped", "value")
    op: str
    args: tuple[Term, ...]
    value: Any
    bodies: tuple[Term, ...]
    free: frozenset[str]  # those of the bodies too
    scoped: bool  # whether it, or any subterm, has bodies

    def __reduce__(self) -> tuple[Any, ...]:
        return node, (self.op, self.args, self.value, self.bodies)  # so that a copy is the term itself

    def __add__(self, other: Operand) -> Term:
        return add(self, term(other))

    def __radd__(self, other: Operand) -> Term:
        return add(term(other), self)

    def __sub__(self, other: Operand) -> Term:
        return add(self, -term(other))

    def __rsub__(self, other: Operand) -> Term:
        return add(term(other), -self)

    def __neg__(self) -> Term:
        return mul(MINUS_ONE, self)

    def __mul__(self, other: Operand) -> Term:
        return mul(self, term(other))

    def __rmul__(self, other: Operand) -> Term:
        return mul(term(other), self)

    def __truediv__(self, other: Operand) -> Term:
        return mul(self, power(term(other), MINUS_ONE))

    def __rtruediv__(self, other: Operand) -> Term:
        return term(other) / self

    def __pow__(self, other: Operand) -> Term:
        return power(self, term(other))


Operand: TypeAlias = Term | int | mpz | mpq
_table: dict[tuple[Any, ...], ref[Term]] = {}


def node(op: str, args: tuple[Term, ...] = (), value: Any = None, bodies: tuple[Term, ...] = ()) -> Term:
    """The one node with these fields. A second one would escape substitution."""
    key = op, args, value, bodies
    found = link() if (link := _table.get(key)) else None
    while found is None:
        new = Term()
        new.op, new.args, new.value, new.bodies = key
        new.free, others = frozenset([value]) if op == "var" else _NO_NAMES, []
        new.scoped = bool(bodies)
        for arg in args + bodies:
            new.scoped = new.scoped or arg.scoped
            if new.free <= arg.free:
                new.free = arg.free
            elif not arg.free <= new.free:
                others.append(arg.free)
        if others:
            new.free = new.free.union(*others)
        found = _table.setdefault(key, ref(new, partial(_table.pop, key)))()  # atomic: threads may race here
    return found


def term(value: Operand) -> Term:
    """A rational as a term; a term as itself."""
    return value if isinstance(value, Term) else node("num", (), mpq(value))


def var(name: str) -> Term:
    return node("var", (), name)


def call(function: str, *args: Operand) -> Term:
    return node(function, tuple(map(term, args)))


ZERO, ONE, MINUS_ONE, HALF = term(0), term(1), term(-1), term(mpq(1, 2))
PI, EULER = node("pi"), node("euler")
COMPARISONS = {">": gt, ">=": ge, "=": eq, "!=": ne}


def bits(value: mpq) -> int:
    """The size of a rational."""
    return int(max(value.numerator.bit_length(), value.denominator.bit_length()))


def add(*args: Term) -> Term:
    """A sum, with its rational part last."""
    total, rest = mpq(0), []
    for arg in args:
        if arg.op == "num" and bits(total) <= MAX_EXACT_BITS:
            total += arg.value
        else:
            rest.append(arg)
    if total or not rest:
        rest.append(term(total))
    return rest[0] if len(rest) == 1 else node("add", tuple(rest))


def mul(*args: Term) -> Term:
    """A product, with its rational part first."""
    factor, rest = mpq(1), []
    for arg in args:
        if arg.op == "num" and bits(factor) <= MAX_EXACT_BITS:
            factor *= arg.value
        else:
            rest.append(arg)
    if len(rest) == 1 and rest[0].op == "mul" and factor != 1:
        return mul(term(factor), *rest[0].args)
    if factor != 1 or not rest:
        rest.insert(0, term(factor))
    return rest[0] if len(rest) == 1 else node("mul", tuple(rest))


def power(base: Term, exponent: Term) -> Term:
    if exponent is ONE:
        return base
    if base.op == "num" and is_integer(exponent) and (base.value or exponent.value >= 0):
        count = int(exponent.value)
        if bits(base.value) * abs(count) <= MAX_EXACT_BITS:
            return term(base.value**count)
    return node("pow", (base, exponent))


def choice(test: Term, op: str, then: Term, otherwise: Term) -> Term:
    """`then` where `test op 0`, and `otherwise` elsewhere. Only the branch that is taken needs a value."""
    if test.op == "num":
        return then if COMPARISONS[op](test.value, 0) else otherwise
    if test.op == "all" and (op, then, otherwise) == (">", ONE, ZERO):
        return test
    if test.op == "if" and op == ">" and set(test.bodies) == {ZERO, ONE}:
        branches = (then, otherwise) if test.bodies[0] is ONE else (otherwise, then)
        return node("if", test.args, test.value, branches)
    return node("if", (test,), op, (then, otherwise))


def is_integer(value: Term) -> bool:
    """Whether the term is an integer numeral."""
    return value.op == "num" and value.value.denominator == 1


def coefficient(value: Term) -> tuple[mpq, Term]:
    """The term as (rational factor, the rest)."""
    if value.op == "mul" and value.args[0].op == "num":
        return value.args[0].value, mul(*value.args[1:])
    return mpq(1), value


def rebuild(old: Term, args: Iterable[Term], bodies: Iterable[Term] | None = None) -> Term:
    """The node `old` with other arguments, and with other bodies if they are given."""
    new, inner = tuple(args), old.bodies if bodies is None else tuple(bodies)
    if old.op == "add":
        return add(*new)
    if old.op == "mul":
        return mul(*new)
    if old.op == "if":
        return choice(new[0], old.value, *inner)
    if old.op == "all":
        inner = (choice(inner[0], ">", ONE, ZERO),)
    return power(*new) if old.op == "pow" else node(old.op, new, old.value, inner)


def subterms(*roots: Term, deep: bool = False) -> list[Term]:
    """Each distinct strict subterm once, children before the terms that use them, from left to right.

    With `deep`, the parts of bodies too. Those need not have values, and may hold a binder's variable.
    """
    done: dict[Term, None] = {}
    stack: list[tuple[Term, Iterator[Term]]] = []  # each node on the path, with the siblings after it
    rest = iter(roots)
    while True:
        for part in rest:
            if part not in done:
                if children := part.args + part.bodies if deep else part.args:
                    stack.append((part, rest))
                    rest = iter(children)
                    break
                done[part] = None
        else:
            if not stack:
                return list(done)
            part, rest = stack.pop()
            done[part] = None


def replace(root: Term, changes: Mapping[Term, Term]) -> Term:
    """Replace subterms, all at once and in bodies too. A product is also found behind a rational factor.

    Nothing can be captured, since a binder's variable has no name.
    """
    new, products = dict(changes), any(old.op == "mul" for old in changes)
    for current in subterms(root, deep=root.scoped):
        if products and current not in new and (scaled := coefficient(current))[1] in changes:
            new[current] = changes[scaled[1]] * scaled[0]
        elif current not in new:
            args = tuple([new[arg] for arg in current.args])
            bodies = current.bodies and tuple([new[body] for body in current.bodies])
            same = args == current.args and bodies == current.bodies
            new[current] = current if same else rebuild(current, args, bodies)
    return new[root]
