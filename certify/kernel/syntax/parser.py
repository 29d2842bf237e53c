"""Turns text into *surface* terms, which keep the spelling.

Besides `add`, `mul`, `pow` and the calls, a surface expression has the nodes `literal` (its digits), `name`,
`apply` (a call of a definition), `neg`, `inv` (a divisor inside a `mul`), `select` (an `if`), `binder` (its
kind and its variable's name), `entry`, `infinity` and `word` (how a limit is taken). A formula has `chain`
(its signs), `in` (its brackets), the connectives, and the binder `all`.

Text is read by the oldest format that can read it. So a later format changes the meaning of nothing.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, NoReturn

from ..core.formats import NEWEST, RESERVED, first_with
from ..core.printer import CONNECTIVES, write
from ..core.scope import RANGED
from ..core.terms import Term, node
from ..errors import LimitError, Unreadable
from ..functions import arity_of
from .tokens import Token, complain, tokens

MAX_NESTING = 200
RELATIONS = ("<", "<=", ">", ">=", "=", "!=")
# How many arguments each binder may have; and for those that may be infinite, with which sign (0 is either).
_BINDERS = {"diff": (2, 3, 4), "limit": (3, 4), **dict.fromkeys((*RANGED, "integral"), (4,))}
_ENDS = {"limit": {2: 0}, "integral": {2: 0, 3: 0}, **{kind: {2: -1, 3: 1} for kind in RANGED}}
_TOO_DEEP = f"an expression is nested too deeply; the limit is {MAX_NESTING} levels"


class Parsed(NamedTuple):
    term: Term
    format: int


def is_formula(value: Term) -> bool:
    return value.op in ("chain", "in", *CONNECTIVES) or (value.op == "binder" and value.value[0] == "all")


class _Parser:
    def __init__(self, text: str, defined: Mapping[str, int], format: int) -> None:
        self.text, self.defined, self.format = text, defined, format
        self.tokens, self.at, self.depth = tokens(text), 0, 0

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self, *kinds: str) -> str | None:
        kind = self.tokens[self.at].kind
        if kind not in kinds:
            return None
        self.at += 1
        return kind

    def sees(self, word: str) -> bool:
        """Whether this word of format 2 comes next. A definition of the same name hides it."""
        return self.format > 1 and self.next[:2] == ("name", word) and word not in self.defined

    def word(self, word: str) -> bool:
        return self.sees(word) and bool(self.take("name"))

    def fail(self, problem: str, message: str, token: Token | None = None) -> NoReturn:
        complain(self.text, (token or self.next).place, problem, message)

    def close(self, *kinds: str) -> str:
        """Take a token that ends an expression."""
        if kind := self.take(*kinds):
            return kind
        if self.next.kind in ("number", "name", "(", "√"):
            self.fail("operator", "an operator is missing")
        if self.next.kind == "end":
            self.fail("unclosed", f"a {kinds[0]!r} is missing")
        if self.next.kind == ",":
            self.fail("comma", "unexpected comma")
        return self.fail("unexpected", f"unexpected {self.next.text!r}")

    def nest(self, extra: int) -> None:
        if self.depth + extra > MAX_NESTING:
            raise LimitError(_TOO_DEEP)

    def number(self, value: Term, start: Token) -> Term:
        if is_formula(value):
            self.fail("sort", "a formula stands where a number is expected", start)
        return value

    def truth(self, value: Term) -> Term:
        if not is_formula(value):
            self.fail("relation", "a relation is expected: one of < <= > >= = !=")
        return value

    def formula(self, level: int = 0, first: Term | None = None) -> Term:
        """A formula, or an expression. `first` is its first operand, if that has been read."""
        word = CONNECTIVES[level]
        if word == "not":
            count = 0
            while first is None and self.negation():
                self.at, count = self.at + 1, count + 1
                self.nest(count)
            value = self.relation(first or self.sum(or_formula=True))
            return _wrapped("not", self.truth(value), count) if count else value
        parts = [self.formula(level + 1, first)]
        while self.sees(word):
            self.truth(parts[-1])
            if word == "iff" and parts[1:]:
                self.fail("iff", "it is unclear how these iffs group")
            self.at += 1
            self.nest(len(parts))
            parts.append(self.truth(self.formula(level + 1)))
        return node(word, tuple(parts)) if parts[1:] else parts[0]

    def negation(self) -> bool:
        return self.sees("not") and self.tokens[self.at + 1].kind in ("number", "name", "(", "+", "-", "√")

    def relation(self, first: Term) -> Term:
        if is_formula(first):
            return first
        sides, signs, comma, start = [first], [], self.next, self.at
        while sign := self.take(*RELATIONS):
            signs.append(sign)
            sides.append(self.sum())
        if signs:
            return node("chain", tuple(self.side(sides, i, comma) for i in range(len(sides))), tuple(signs))
        while self.format > 1 and self.take(","):
            if self.next.kind == "end":
                break
            sides.append(self.sum())
        if self.word("in"):
            return self.range(sides)
        if comma is not self.next and not self.depth:
            self.fail("comma", "unexpected comma", comma)
        self.at = start  # in a call, the comma ends an argument
        return first

    def side(self, sides: list[Term], place: int, token: Token) -> Term:
        """A side of a chain. Against a limit, inf is infinity."""
        others = [*sides[max(0, place - 1) : place], *sides[place + 1 : place + 2]]
        limits = [other.op == "binder" and other.value[0] == "limit" for other in others]
        if not any(limits) or "inf" in self.defined or (text := write(sides[place])) not in ("inf", "-inf"):
            return sides[place]
        if not all(limits):
            self.fail("infinite", "only a limit can be compared with inf", token)
        return node("infinity", (), text)

    def range(self, members: list[Term]) -> Term:
        left = self.take("(", "[") or self.fail("range", "a range is expected")
        lo = self.end(-1)
        self.close(",")
        return node("in", (*members, lo, self.end(1)), (left, self.close(")", "]")))

    def end(self, side: int) -> Term:
        """A lower (-1) or an upper (1) end, or either (0), which may be infinite."""
        start, sign = self.at, self.take("+", "-")
        if self.word("inf") and self.next.kind in (",", ")", "]"):
            if side and (sign == "-") != (side < 0):
                self.fail("end", f"this end cannot be {'-inf' if side > 0 else 'inf'}", self.tokens[start])
            return node("infinity", (), "-inf" if sign == "-" else "inf")
        self.at = start
        return self.sum()

    def signs(self) -> int:
        count = 0
        while sign := self.take("+", "-"):
            count += sign == "-"
            self.nest(count)
        return count

    def sum(self, or_formula: bool = False) -> Term:
        """With `or_formula`, a formula in parentheses may stand in the place of the whole sum."""
        parts: list[Term] = []
        while not parts or self.next.kind in ("+", "-"):
            alone = or_formula and not parts and self.next.kind not in ("+", "-")
            minuses, factors = self.signs(), [self.power(alone)]
            if is_formula(factors[0]):
                return factors[0]
            while op := self.take("*", "/"):
                factors.append(self.power() if op == "*" else node("inv", (self.power(),)))
            product = factors[0] if len(factors) == 1 else node("mul", tuple(factors))
            parts.append(_wrapped("neg", product, minuses))
        return parts[0] if len(parts) == 1 else node("add", tuple(parts))

    def power(self, or_formula: bool = False) -> Term:
        tower: list[tuple[int, Term]] = []
        while not tower or self.take("^"):
            self.nest(len(tower))
            start, minuses, root, base = self.next, self.signs(), self.take("√"), self.primary()
            if or_formula and not (tower or root) and is_formula(base):
                return base
            self.number(base, start)
            if root and self.next.kind in ("^", "!"):
                self.fail("root", "it is unclear how far the root reaches")
            base = node("sqrt", (base,)) if root else base
            if self.take("!"):
                if self.next.kind == "!":
                    self.fail("factorials", "there is no double factorial")
                base = node("factorial", (base,))
            tower.append((minuses, base))
        minuses, result = tower.pop()
        result = _wrapped("neg", result, minuses)
        for minuses, base in reversed(tower):
            result = _wrapped("neg", node("pow", (base, result)), minuses)
        return result

    def primary(self) -> Term:
        token = self.next
        if self.take("number"):
            return node("literal", (), token.text)
        choosing = self.sees("if") or self.sees("all")
        ends = _ENDS[token.text] if token.text in _ENDS and self.sees(token.text) else {}
        named, args = self.take("name"), []
        if named and self.format > 1 and self.take("["):
            return self.entry(token)
        if self.take("("):
            self.depth += 1
            if self.format == 1 or (named and not choosing):
                args.append(self.sum())
            else:  # the operand comes first, so that plain parentheses cost little of Python's stack
                args.append(self.formula(0, None if self.negation() else self.sum(or_formula=True)))
            if choosing:
                self.truth(args[0])
            while named and self.take(","):
                args.append(self.end(ends[len(args)]) if len(args) in ends else self.sum())
            self.close(")")
            self.depth -= 1
        elif not named:
            self.fail("operand", "a number, a name or '(' is expected here")
        return self.use(token, tuple(args)) if named else args[0]

    def entry(self, token: Token) -> Term:
        self.depth += 1
        indices = [self.sum()]
        while self.take(","):
            indices.append(self.sum())
        self.close("]")
        self.depth -= 1
        return node("entry", tuple(indices), token.text)

    def use(self, token: Token, args: tuple[Term, ...]) -> Term:
        name = token.text
        if name == "digamma" and self.defined.get("psi") and not self.text[token.place].isascii():
            self.fail("psi", "ψ is ambiguous here", token)
        built_in = name not in self.defined and first_with("calls", name) <= (self.format if args else 1)
        if built_in and name in _BINDERS:
            return self.binder(token, args)
        if built_in and name == "lambertw" and len(args) == 2:
            if (branch := write(args[1])) not in ("0", "-1"):
                self.fail("branch", "the branch of lambertw is 0 or -1", token)
            return node(name + branch.strip("0"), args[:1])
        arity = (3 if name == "if" else arity_of(name)) if built_in else self.defined.get(name, 0)
        if arity and not args:
            self.fail("bare", f"{name} is a function", token)
        if args and not arity:
            self.fail("unknown", f"unknown function {name}", token)
        if len(args) != arity and not (name in ("min", "max") and len(args) > 2):
            self.fail("arity", f"{name} takes {arity} argument{'s' * (arity > 1)}, not {len(args)}", token)
        if not built_in:
            return node("apply" if args else "name", args, name)
        return node("select", args, name) if name == "if" else node(name, args)

    def binder(self, token: Token, args: tuple[Term, ...]) -> Term:
        kind = token.text
        if len(args) not in _BINDERS[kind]:
            self.fail("binder", f"{kind} has the wrong number of arguments", token)
        if args[1].op != "name" or args[1].value in RESERVED:
            self.fail("binder", f"the second argument of {kind} must be a variable", token)
        if kind == "integral" and args[2].op == "infinity" and args[2] is args[3]:
            self.fail("infinite", f"both ends of this integral are {args[2].value}", token)
        if kind == "limit" and args[3:]:
            words = ("integers",) if args[2].op == "infinity" else ("left", "right")
            if (word := write(args[3])) not in words:
                self.fail("binder", "a limit may end with left or right, or at inf with integers", token)
            args = (*args[:3], node("word", (), word))
        return node("binder", args[2:], (kind, args[1].value), args[:1])


def _wrapped(op: str, value: Term, times: int) -> Term:
    for _ in range(times):
        value = node(op, (value,))
    return value


@lru_cache(maxsize=256)
def _parse(text: str, defined: tuple[tuple[str, int], ...], formula: bool, format: int = 1) -> Parsed:
    parser = _Parser(text, dict(defined), format)
    try:
        value = parser.formula() if formula else parser.sum()
        if formula and parser.next.kind == "end":
            parser.truth(value)
        parser.close("end")
        return Parsed(value, format)
    except Unreadable:
        if format == NEWEST:
            raise
    except RecursionError:
        raise LimitError(_TOO_DEEP) from None
    return _parse(text, defined, formula, format + 1)


def parse(text: str, defined: Mapping[str, int], formula: bool = False) -> Parsed:
    """`defined` gives the number of parameters of each definition. Only those that the text names matter."""
    names = dict.fromkeys(["psi", *(token.text for token in tokens(text) if token.kind == "name")])
    try:
        return _parse(text, tuple((name, defined[name]) for name in names if name in defined), formula)
    except Unreadable as error:
        error.defined = defined
        raise


def parse_formula(text: str, defined: Mapping[str, int]) -> Term:
    return parse(text, defined, formula=True).term


def parse_expression(text: str, defined: Mapping[str, int]) -> Term:
    return parse(text, defined).term


@lru_cache(maxsize=256)
def parse_head(text: str) -> tuple[str, tuple[str, ...]]:
    """Read `name` or `name(a, b)`: the left side of a definition, or the name of a variable."""
    found = tokens(text)
    names = [token for token in found if token.kind == "name"]
    shape = ["name", "(", *["name", ","] * (len(names) - 2), "name", ")"] if len(names) > 1 else ["name"]
    if [token.kind for token in found] != [*shape, "end"]:
        complain(text, 0, "head", "a name is expected")
    for token in names:
        if token.text in RESERVED:
            complain(text, token.place, "reserved", f"{token.text} is built in")
    parameters = tuple(token.text for token in names[1:])
    if len(set(parameters)) < len(parameters):
        complain(text, 0, "parameters", "two parameters have the same name")
    return names[0].text, parameters
