"""Reads one fact: a chain of relations, a membership or a congruence."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from itertools import product as combinations

from certify.latex.cleaning import clean
from certify.latex.ellipses import fresh_index, pattern_of
from certify.latex.errors import LatexError
from certify.latex.facts import Fact, Item, is_dots
from certify.latex.nodes import Node, items, texts_of, tree
from certify.latex.ranges import (
    INFINITY,
    MINUS_INFINITY,
    infinity,
    integer_set,
    is_discrete,
    number_set,
    ranges,
    warn_of_notes,
)
from certify.latex.reader import AND, OR, PRODUCT, RELATION, Reader, Text, call, joined
from certify.latex.splitting import Sign

TRUE = Text("0 = 0", RELATION)
_MAX_COMBINATIONS = 100
_SIGNS = {**{one: one for one in ("<", "<=", ">", ">=", "=", "!=")}, ":=": "=", "=:": "="}
_REAL_SETS = {"": "(-inf", ">0": "(0", "++": "(0", "\\ge0": "[0", "+": "[0"}


def conjunction(parts: Sequence[Text]) -> Text:
    return joined("and", AND, [part for part in parts if part != TRUE] or [TRUE])


def bounded(name: str, lo: Text, hi: Text) -> Text:
    text = f"{lo.text} <= {name}" + f" <= {hi.text}" * (hi != INFINITY)
    if hi == INFINITY:
        return TRUE if lo == MINUS_INFINITY else Text(f"{name} >= {lo.text}", RELATION)
    return Text(f"{name} <= {hi.text}" if lo == MINUS_INFINITY else text, RELATION)


def _whole(value: Text) -> Text:
    return Text(f"floor({value.text}) = {value.text}", RELATION)


def _interval(reader: Reader, nodes: Item) -> str | None:
    if (named := number_set(nodes)) and named[0] == "R" and named[1] in _REAL_SETS:
        if named[1] == "+":
            reader.warn(nodes, "is taken to hold 0: to leave it out, write \\mathbb{R}_{>0}")
        return f"{_REAL_SETS[named[1]]}, inf)"
    if len(nodes) != 1 or nodes[0].text not in ("(", "[") or nodes[0].closing not in (")", "]"):
        return None
    if not nodes[0].is_bare or len(ends := items(nodes[0].args[0])) != 2:
        return None
    lo, hi = (infinity(end) or reader.expression(end, nodes[0].token) for end in ends)
    return f"{nodes[0].text}{lo.text}, {hi.text}{nodes[0].closing}"


def _member(reader: Reader, value: Text, nodes: Item, sign: Sign, integers: set[str] | None) -> Text:
    if interval := _interval(reader, nodes):
        return (
            TRUE
            if interval == "(-inf, inf)" and integers is not None and value.text.isidentifier()
            else Text(f"{value.text} in {interval}", RELATION)
        )
    if (
        len(nodes) == 1
        and nodes[0].is_bracket("\\{")
        and nodes[0].is_bare
        and "\\dots" not in texts_of(nodes[0].args[0])
    ):
        members = [reader.expression(item, sign.token) for item in items(nodes[0].args[0])]
        return joined("or", OR, [Text(f"{value.text} = {one.text}", RELATION) for one in members])
    if not nodes or not (ends := integer_set(reader, nodes)):
        raise LatexError("only an interval or a set of numbers can be read after this sign", sign.token)
    return _integer(reader, value, ends, integers)


def _integer(reader: Reader, value: Text, ends: Sequence[Text], integers: set[str] | None) -> Text:
    """Where the fact is assumed, its variable can be declared an integer."""
    if integers is None or value.text not in reader.symbols or value.text in reader.known.functions:
        return conjunction([_whole(value), bounded(value.text, *ends)])
    integers.add(value.text)
    return bounded(value.text, *ends)


def _congruence(reader: Reader, sides: Sequence[Item], near: Sign) -> Text:
    *others, last = sides
    at = next(at for at, node in enumerate(last) if node.text in ("\\pmod", "\\mod"))
    if last[at].args and last[at + 1 :]:
        reader.refuse(last[at + 1 :], "is not expected after a modulus")
    modulus = reader.expression(last[at].args[0] if last[at].args else last[at + 1 :], near.token)
    values = [reader.expression(side, near.token) for side in (*others, last[:at])]
    differences = (a.text if b.text == "0" else f"{a.text} - {b.at(PRODUCT)}" for a, b in pairwise(values))
    return conjunction([Text(f"{call('mod', one, modulus).text} = 0", RELATION) for one in differences])


def _relation(reader: Reader, sign: Sign) -> str:
    if sign.relation in ("\\equiv", "\\doteq"):
        reader.warnings.append(f"{sign.relation} is read as =")
        return "="
    if sign.relation not in _SIGNS:
        raise LatexError(f"{sign.token.text} is a relation that the language lacks", sign.token)
    return _SIGNS[sign.relation]


def _against_infinity(reader: Reader, values: list[Text], signs: list[str], near: Sign) -> Text:
    """`0 < x < \\infty` is a range."""
    if signs[0][0] == ">":
        values, signs = values[::-1], [sign.replace(">", "<") for sign in signs[::-1]]
    if len(values) == 2:
        values = [*values, INFINITY] if values[0] == MINUS_INFINITY else [MINUS_INFINITY, *values]
        signs = ["<", *signs] if values[0] == MINUS_INFINITY and values[2] == INFINITY else [*signs, "<"]
    inner = values[1:-1]
    if (
        {*signs} - {"<", "<=", "="}
        or "=" in (signs[0], signs[-1])
        or {INFINITY, MINUS_INFINITY} & {*inner}
        or values[0] == INFINITY
        or values[-1] == MINUS_INFINITY
    ):
        raise LatexError(
            "\\infty is no number: it may be an end of a range, or the value of a limit", near.token
        )
    if len(inner) == 1:
        left, right = "(["[signs[0] == "<="], ")]"[signs[1] == "<="]
        return Text(f"{inner[0].text} in {left}{values[0].text}, {values[2].text}{right}", RELATION)
    lo, hi = values[0] == MINUS_INFINITY, len(signs) - (values[-1] == INFINITY)
    return _linked(values[lo : hi + 1], signs[lo:hi])


def _linked(values: Sequence[Text], signs: Sequence[str]) -> Text:
    links = (f" {sign} {value.text}" for sign, value in zip(signs, values[1:], strict=True))
    return Text(values[0].text + "".join(links), RELATION)


def _chain(reader: Reader, sides: Sequence[Item], signs: Sequence[Sign], integers: set[str] | None) -> Text:
    last = signs[-1]
    if {sign.relation for sign in signs} == {"\\equiv"} and {"\\pmod", "\\mod"} & {*texts_of(sides[-1])}:
        return _congruence(reader, sides, last)
    if last.relation in ("in", "\\notin"):
        before = [_chain(reader, sides[:-1], signs[:-1], None)] if signs[1:] else []
        value = reader.expression(sides[-2], last.token)
        member = _member(reader, value, sides[-1], last, integers if last.relation == "in" else None)
        return conjunction(
            [*before, member if last.relation == "in" else Text(f"not ({member.text})", RELATION)]
        )
    if len(signs) == 1 and last.relation in ("\\mid", "\\nmid"):
        divisor, value = (reader.expression(side, last.token) for side in sides)
        return Text(
            f"{call('mod', value, divisor).text} {'=' if last.relation[1] == 'm' else '!='} 0", RELATION
        )
    relations = [_relation(reader, sign) for sign in signs]
    near = [signs[0], *signs]
    values = [
        infinity(side) or reader.expression(side, sign.token) for side, sign in zip(sides, near, strict=True)
    ]
    if any(map(infinity, sides)) and not any(value.text.startswith("limit(") for value in values):
        return _against_infinity(reader, values, relations, last)
    return _linked(values, relations)


def _for_each_entry(reader: Reader, fact: Fact, side: int) -> Text:
    """`x_1, \\dots, x_n > 0`"""
    members = fact.sides[side]
    at = next(at for at, member in enumerate(members) if is_dots(member))
    pattern, count = pattern_of(reader, members[:at], members[-1], members[at][0])
    index = fresh_index(reader, fact.nodes)
    if count != at or len(members) != at + 2 or index is None:
        reader.refuse(fact.nodes, "has a list whose pattern is not plain")
    sides = [[tree(clean(pattern.at(index)))] if one is members else one for one in fact.sides]
    ends = [reader.index(tree(end), index) for end in (pattern.lo, pattern.hi)]
    with reader.binding([index.text], whole=True):
        return call("all", relation(reader, Fact(sides, fact.signs)), index.text, *ends)


def relation(reader: Reader, fact: Fact, integers: set[str] | None = None) -> Text:
    """`integers` is given where the fact is assumed, and takes the variables that it makes integers."""
    nodes: list[Node] = fact.nodes
    warn_of_notes(reader, fact.signs)
    if fact.relations == ["="] and is_discrete(fact):
        spans = ranges(reader, fact) if fact.sides[1][2:] or any(map(is_dots, fact.sides[1])) else None
        if not spans:
            reader.refuse(
                nodes, "has a list that cannot be read: write \\in \\{...\\}, and decimals with a point"
            )
        values = [reader.expression(item, nodes[0].token) for item in fact.sides[0]]
        return conjunction(
            [_integer(reader, value, span[1:], integers) for value, span in zip(values, spans, strict=True)]
        )
    for side, members in enumerate(fact.sides):
        if members[1:] and any(map(is_dots, members)):
            return _for_each_entry(reader, fact, side)
    count = 1
    for side in range(len(fact.sides)):
        count *= len(fact.sides[side])
        if any(
            a and b and a[-1].is_number and b[0].is_number and a[-1].is_bare
            for a, b in pairwise(fact.sides[side])
        ):
            reader.refuse(nodes, "has a comma between digits: write decimals with a point")
        if fact.sides[side][1:] and (count > _MAX_COMBINATIONS or not (fact.names(side) or side == 0)):
            reader.refuse(nodes, "has a list that cannot be read: give each part a relation of its own")
    if fact.doubtful:
        reader.warn(nodes, "is read with both bounds for each variable: if not, put \\quad after the comma")
    return conjunction([_chain(reader, sides, fact.signs, integers) for sides in combinations(*fact.sides)])
