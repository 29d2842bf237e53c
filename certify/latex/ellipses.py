"""Reads `a_1 + \\dots + a_n` as a sum, and the same for products and lists, where the pattern is plain."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from certify.latex.cleaning import clean
from certify.latex.nodes import Node, tokens_of, tree
from certify.latex.ranges import counts_down
from certify.latex.reach import free_names, term_end
from certify.latex.reader import Reader
from certify.latex.symbols import is_letter
from certify.latex.tokens import SPACE, Token, spelled
from certify.latex.vocabulary import OPERATORS, TIMES, depth_change

_PLAIN_END = re.compile(r"\d+|(\\[a-z]+|[A-Za-z])([-+]\d)?")


class Pattern(NamedTuple):
    """The general term, with None for its index, and the ends of that."""

    term: list[Token | None]
    lo: list[Token]
    hi: list[Token]
    subscripts: bool  # the index stands only there

    def at(self, index: Token) -> list[Token]:
        return [token or index for token in self.term]


def _hole_end(tokens: Sequence[Token], at: int, whole: bool) -> int:
    """The end of all up to the closing brace, or else of one number or letter."""
    end, depth = at, 0
    while whole and end < len(tokens) and (depth := depth + depth_change(tokens[end].text)) >= 0:
        end += 1
    while not whole and end < len(tokens) and tokens[end].text.isdigit():
        end += 1
    return end if end > at else at + is_letter(tokens[at].text)


def _pattern(first: Sequence[Node], last: Sequence[Node]) -> Pattern | None:
    a, b = ([t for t in tokens_of(nodes) if t.text not in (SPACE, "\\,")] for nodes in (first, last))
    term: list[Token | None] = []
    holes: dict[tuple[str, str], tuple[list[Token], list[Token]]] = {}
    i = j = 0
    subscripts = True
    while i < len(a) and j < len(b):
        numbers = [spelled(x[at : _hole_end(x, at, False)]) for x, at in ((a, i), (b, j))]
        if a[i].text == b[j].text and numbers[0] == numbers[1]:
            term.append(a[i])
            i, j = i + 1, j + 1
            continue
        filled = [token.text for token in a[_hole_end(a, i, False) :][:1]] == ["}"]
        whole = i > 0 and a[i - 1].text == "{" and (a[i - 2].text == "_" or filled)
        lo, hi = a[i : _hole_end(a, i, whole)], b[j : _hole_end(b, j, whole)]
        if not lo or not hi:
            return None
        holes[spelled(lo), spelled(hi)] = lo, hi
        subscripts = subscripts and whole and a[i - 2].text == "_"
        term.append(None)
        i, j = i + len(lo), j + len(hi)
    if i < len(a) or j < len(b) or len(holes) != 1:
        return None
    ((low, high), ends), *_ = holes.items()
    plain = low.isdigit() and _PLAIN_END.fullmatch(high)
    return Pattern(term, *ends, subscripts) if plain or subscripts else None


def pattern_of(
    reader: Reader, earlier: Sequence[Sequence[Node]], last: Sequence[Node], dots: Node
) -> tuple[Pattern, int]:
    """The pattern of the terms around dots, and how many of the earlier ones it takes in."""
    found, count = _pattern(earlier[-1], last) if earlier and last else None, 1
    while found and count < len(earlier) and (other := _pattern(earlier[-1 - count], last)):
        before, after = spelled(other.lo), spelled(found.lo)
        if [t and t.text for t in other.term] != [t and t.text for t in found.term]:
            break
        steps = after == f"{before}+1" or (before.isdigit() and after == str(int(before[:9]) + 1))
        found, count = other if steps else None, count + 1
    if not found:
        reader.refuse([dots], "stands for terms whose pattern is not plain: write a \\sum or a \\prod")
    if counts_down(spelled(found.lo), spelled(found.hi)):
        found = found._replace(lo=found.hi, hi=found.lo)
    if not found.subscripts or (count == 1 and spelled(found.lo) not in ("0", "1")):
        reader.warn(
            [*earlier[-1], dots, *last],
            f"is taken to count from {spelled(found.lo)} to {spelled(found.hi)} by ones",
        )
    return found, count


def fresh_index(reader: Reader, nodes: Sequence[Node]) -> Token | None:
    taken = free_names(nodes) | reader.bound.keys() | reader.known.functions.keys()
    return next((nodes[0].token.saying(name) for name in "kijmlrs" if name not in taken), None)


def _operator(reader: Reader, name: str, pattern: Pattern, nodes: Sequence[Node]) -> list[Node]:
    index = fresh_index(reader, nodes) or reader.refuse(nodes, "has no letter left for an index")
    tokens: list[Token] = []
    for before, part in (
        (["(", name, "_", "{", index.text, "="], pattern.lo),
        ("}^{", pattern.hi),
        ("}(", pattern.at(index)),
        ("))", []),
    ):
        tokens += [*map(index.saying, before), *part]
    return tree(clean(tokens))


def _factors(term: Sequence[Node]) -> list[list[Node]]:
    return [[node] for node in term if node.text not in TIMES]


def without_dots(reader: Reader, nodes: Sequence[Node]) -> Sequence[Node]:
    """The same sum, with an operator in the place of each run of terms or factors that has dots."""
    terms: list[Sequence[Node]] = []  # each with its sign
    at = 0
    while at < len(nodes):
        start, at = at, term_end(nodes, at)
        term = nodes[start:at]
        dots = next((node for node in term if node.text == "\\dots"), None)
        sign = list(term[: term[0].text in ("+", "-")])
        if dots and [node.text for node in term] == ["+", "\\dots"]:
            last = nodes[at : (at := term_end(nodes, at))]
            added: list[Sequence[Node]] = []
            for one in reversed(terms[-4:]):
                if one[0].text == "-":
                    break
                added.insert(0, one[one[0].text == "+" :])
            pattern, count = pattern_of(reader, added, last[1:] if last and last[0].text == "+" else [], dots)
            del terms[-count:]
            term = [*sign, *_operator(reader, "\\sum", pattern, nodes)]
        elif dots:
            place = term.index(dots)
            before, after = _factors(term[len(sign) : place]), _factors(term[place + 1 :])
            if any(node.text in OPERATORS or node.text in ("\\dots", "!") for (node,) in before + after):
                reader.refuse([dots], "stands for factors whose pattern is not plain: write a \\prod")
            pattern, count = pattern_of(reader, before, after[0] if after else [], dots)
            kept = list(term[len(sign) : term.index(before[-count][0])])
            term = [*sign, *kept, Node("\\cdot", dots.tokens)][
                : None if kept and kept[-1].text not in TIMES else -1
            ]
            term += [*_operator(reader, "\\prod", pattern, nodes), *nodes[nodes.index(after[0][0]) + 1 : at]]
        terms.append(term)
    return [node for term in terms for node in term]
