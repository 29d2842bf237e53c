"""Ranges of integers: below a sum, or after "for all"."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from certify.latex.facts import Fact, Item, is_dots
from certify.latex.nodes import Node, items, look, shown, texts_of
from certify.latex.reach import free_names
from certify.latex.reader import SUM, Reader, Text, call
from certify.latex.splitting import Sign
from certify.latex.tokens import Token
from certify.latex.vocabulary import GREEK

INFINITY, MINUS_INFINITY = Text("inf"), Text("-inf")
_INFINITIES = {("\\infty",): INFINITY, ("+", "\\infty"): INFINITY, ("-", "\\infty"): MINUS_INFINITY}
_NUMBERS = re.compile(r"\\math(?:bb|bf)\{([NZR])\}(?:[_^]\{(.*)\})?")
_LEAST = {"+": 1, ">0": 1, "\\ge0": 0, "\\ge1": 1, "0": 0, "*": 1, "++": 1}
_REAL_LETTERS = {*"exyztXY", *(name[1:] for name in GREEK)}


class Range(NamedTuple):
    name: str
    lo: Text
    hi: Text


def infinity(nodes: Sequence[Node]) -> Text | None:
    return _INFINITIES.get(tuple(texts_of(nodes))) if all(node.is_bare for node in nodes) else None


def end(reader: Reader, nodes: Sequence[Node], near: Token) -> Text:
    return infinity(nodes) or reader.index(nodes, near)


def number_set(nodes: Sequence[Node]) -> tuple[str, str] | None:
    """The letter and the script of a set such as ℕ₀."""
    found = _NUMBERS.fullmatch(look(nodes).replace(" ", ""))
    return (found[1], found[2] or "") if found else None


def _shifted(value: Text, by: int) -> Text:
    if re.fullmatch(r"-?\d{1,9}", value.text):
        return Text(str(int(value.text) + by))
    return Text(f"{value.text} {'+' if by > 0 else '-'} 1", SUM)


def _whole_end(reader: Reader, nodes: Item, side: int, strict: bool, near: Token) -> Text:
    """The first (-1) or last (1) integer that meets a bound."""
    if found := infinity(nodes):
        return found
    value = reader.expression(nodes, near)
    rounded = re.fullmatch(r"(floor|ceil)\([^()]*\)", value.text)
    words = set(re.findall(r"\w+", value.text)) - reader.bound.keys()
    if not rounded and (re.search(r"[/.]|\w\(|\^\(", value.text) or words & _REAL_LETTERS):
        value = call("floor" if (side > 0) != strict else "ceil", value)
    else:
        value = reader.index(nodes, near)
    return _shifted(value, -side) if strict else value


def counts_down(first: str, last: str) -> bool:
    """Whether dots between these ends go downwards, as in `n, \\dots, 1`."""
    if first.isdigit() and last.isdigit():
        return (len(first), first) > (len(last), last)
    return last in ("0", "1") and first[0] != "-"


def _listed(reader: Reader, members: Sequence[Item], near: Token) -> tuple[Text, Text] | None:
    """The ends of `1, 2, \\dots, n`, or of `1, 2, 3`."""
    dots = next((at for at, member in enumerate(members) if is_dots(member)), len(members))
    first = [end(reader, member, near) for member in members[:dots]]
    if dots == 0 and len(members) > 1:
        return None
    last = [end(reader, member, near) for member in members[dots + 1 :]]
    pairs = [*itertools.pairwise(first), *itertools.pairwise(last)]
    if not first or any(_shifted(a, 1).text != b.text and _shifted(b, -1).text != a.text for a, b in pairs):
        return None
    if dots == len(members):
        return (first[0], first[-1]) if first[1:] else None
    if last and not pairs and counts_down(first[0].text, last[0].text):
        return last[0], first[0]
    return first[0], last[-1] if last else INFINITY


def integer_set(reader: Reader, nodes: Item) -> tuple[Text, Text] | None:
    """The ends of a set of consecutive integers."""
    if (named := number_set(nodes)) and named[0] != "R":
        if named == ("N", ""):
            reader.warn(nodes, "is taken to start at 1: to include 0, write \\mathbb{N}_0")
        elif named == ("Z", "+") and nodes[0].sub:
            reader.warn(nodes, "is taken to start at 1: to include 0, write \\mathbb{Z}_{\\ge 0}")
        least = _LEAST.get(named[1], None if named[1] else 1)
        if named == ("Z", ""):
            return MINUS_INFINITY, INFINITY
        if named == ("Z", "*") or (named[0] == "Z" and named[1] == "0"):
            return None
        return None if least is None else (Text(str(least)), INFINITY)
    if len(nodes) != 1 or not nodes[0].is_bare or not nodes[0].closing:
        return None
    node, members = nodes[0], items(nodes[0].args[0])
    if node.is_bracket("[") and len(members) == 1 and not {":", "."} & {*texts_of(members[0])}:
        reader.warn(nodes, "is taken for the integers from 1, not from 0")
        return Text("1"), end(reader, members[0], node.token)
    if node.is_bracket("\\llbracket") and len(members) == 2:
        return end(reader, members[0], node.token), end(reader, members[1], node.token)
    return _listed(reader, members, node.token) if node.is_bracket("\\{") else None


def is_discrete(fact: Fact) -> bool:
    """Whether its looks alone say that it ranges over integers."""
    if fact.relations == ["="]:
        return len(fact.sides[1]) > 1
    if fact.relations != ["in"] or len(fact.sides[1]) > 1 or not (nodes := fact.sides[1][0]):
        return False
    if named := number_set(nodes):
        return named[0] != "R"
    inside = texts_of(nodes[0].args[0]) if nodes[0].closing else [","]
    return (
        "\\dots" in inside or nodes[0].text == "\\llbracket" or (nodes[0].text == "[" and "," not in inside)
    )


def _between(reader: Reader, fact: Fact, top: Item | None) -> list[Range] | None:
    """`1 \\le i < j \\le n`, and `k > 0` with an upper end or without."""
    sides, strict, near = list(fact.sides), ["=" not in one for one in fact.relations], fact.signs[0].token
    names = [fact.names(at) for at in range(len(sides))]
    at = 1 if len(sides) > 2 or not names[0] or reader.bound.keys() & names[0] else 0
    if len(sides) == 2 and not top and not names[0] and free_names(sides[0][0]) - reader.bound.keys():
        return None  # the index of `|k| \le n` is on the left
    if fact.relations[0][0] == ">":
        sides, strict, names, at = sides[::-1], strict[::-1], names[::-1], len(sides) - 1 - at
    if len(sides) == 2 and at == 0:  # only an upper bound
        if names[0] == ["p"] or top or sides[1][1:] or not names[0]:
            return None
        reader.warn(fact.nodes, "has no lower end, and is taken to start at 1")
        return [
            Range(name, Text("1"), _whole_end(reader, sides[1][0], 1, strict[0], near)) for name in names[0]
        ]
    middle = names[1:] if len(sides) == 2 else names[1:-1]
    if not all(middle) or sides[0][1:] or (sides[2:] and (top or sides[-1][1:])):
        return None
    if middle[1:] and any(group[1:] for group in middle):
        return None
    lo = _whole_end(reader, sides[0][0], -1, strict[0], near)
    if sides[2:]:
        hi = _whole_end(reader, sides[-1][0], 1, strict[-1], near)
    else:
        hi = end(reader, top, near) if top else INFINITY
        if not top and names[0]:
            reader.warn(fact.nodes, "has no upper end, and is taken to go on for ever")
    found = []
    for number, group in enumerate(middle, 1):
        found += [Range(name, lo, hi) for name in group]
        lo = _shifted(Text(group[0]), 1) if strict[number:][:1] == [True] else Text(group[0])
    return found


def warn_of_notes(reader: Reader, signs: Sequence[Sign]) -> None:
    for sign in signs:
        if sign.is_qualified:
            note = shown([Node("{", list(sign.note))])
            reader.warnings.append(f"the note {note} on a relation sign is passed over")


def ranges(reader: Reader, fact: Fact, top: Item | None = None) -> list[Range] | None:
    """`top` is what stands above a sum. None if the fact gives no range of integers."""
    if not fact.signs:
        return None
    warn_of_notes(reader, fact.signs)
    if {relation[0] for relation in fact.relations} in ({"<"}, {">"}) and "in" not in fact.relations:
        return _between(reader, fact, top)
    names, near, ends = fact.names(0), fact.signs[0].token, None
    if fact.relations == ["="] and top and len(fact.sides[1]) == 1:
        ends = end(reader, fact.sides[1][0], near), end(reader, top, near)
    elif fact.relations == ["="] and not top:
        ends = _listed(reader, fact.sides[1], near)
    elif fact.relations == ["in"] and not top and len(fact.sides[1]) == 1:
        ends = integer_set(reader, fact.sides[1][0])
    return [Range(name, *ends) for name in names] if ends and names else None
