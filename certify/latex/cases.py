"""Reads a definition by cases, and an indicator."""

from __future__ import annotations

import re
from collections.abc import Sequence

from certify.latex.calls import unscripted
from certify.latex.cleaning import clean
from certify.latex.errors import LatexError
from certify.latex.nodes import Node, look, texts_of, tokens_of, tree
from certify.latex.reader import Cursor, Reader, Text, call
from certify.latex.splitting import Chain, Words, split
from certify.latex.tokens import SPACE, Token
from certify.latex.unknowns import unknown
from certify.latex.vocabulary import RELATIONS, depth_change

CASES = tuple(f"\\begin{{{name}{star}}}" for name in ("cases", "dcases") for star in ("", "*"))
_OTHERWISE = re.compile(r"otherwise|else(where)?|o\.?/?w\.?|in all other cases", re.IGNORECASE)
_OPPOSITE = {"<": ">=", ">=": "<", ">": "<=", "<=": ">", "=": "!=", "!=": "="}
_UNPRINTED = (SPACE, "\\,", "\\quad")
_NO_VALUE = Text("1/0")
_ONE = re.compile(r"\\math(bb|bf)\{1\}|\\mathbb\{I\}")


def _rows(tokens: Sequence[Token]) -> list[list[list[Token]]]:
    rows: list[list[list[Token]]] = [[[]]]
    depth = 0
    for token in tokens:
        depth += depth_change(token.text) * (token.text in "{}" or token.text[-1] == "}" != token.text[1:])
        if token.text == "\\\\" and not depth:
            rows.append([[]])
        elif token.text == "&" and not depth:
            rows[-1].append([])
        else:
            rows[-1][-1].append(token)
    return rows


def _joined(cells: Sequence[Sequence[Token]], before_each: Token) -> list[Token]:
    return [token for cell in cells for token in (before_each, *cell)]


def _solid(tokens: Sequence[Token]) -> list[Chain | Words]:
    return [
        part
        for part in split(tokens)
        if isinstance(part, Chain) or part.text.strip(",.;") not in ("", "\\quad")
    ]


def _end_of(value: Chain, cell: Sequence[Token]) -> int:
    """Where the rest of a cell begins, after the value at its start."""
    solid = sum(token.text not in _UNPRINTED for token in value.sides[0])
    ends = [0, *(at + 1 for at, token in enumerate(cell) if token.text not in _UNPRINTED)]
    return ends[min(solid, len(ends) - 1)]


def _is_opposite(first: Text, second: Text) -> bool:
    a, b = (re.split(r" ([<>!]=|[<>=]) ", one.text) for one in (first, second))
    return len(a) == len(b) == 3 and a[::2] == b[::2] and _OPPOSITE[a[1]] == b[1]


def cases(reader: Reader, node: Node) -> Text:
    """Where no case applies, there is no value."""
    branches: list[tuple[Text, Text]] = []
    otherwise = None
    for row in _rows(node.inside):
        first, cells = clean(row[0]), row[1:]
        parts = _solid([*first, *_joined(cells, node.token.saying(";"))])
        if not parts:
            continue
        value, *rest = parts
        if not isinstance(value, Chain) or value.signs or not rest or otherwise:
            reader.refuse([node], "has a row that is not a value with its condition")
        result = reader.expression(tree(value.sides[0]), node.token)
        if len(rest) == 1 and isinstance(rest[0], Words) and _OTHERWISE.fullmatch(rest[0].text.strip("., ;")):
            otherwise = result
            continue
        tokens = [*first[_end_of(value, first) :], *_joined(cells, node.token.saying("\\quad"))]
        branches.append((reader.condition(tokens, node.token), result))
    if otherwise is None and len(branches) == 2 and _is_opposite(branches[0][0], branches[1][0]):
        otherwise = branches.pop()[1]
    if not branches:
        reader.refuse([node], "has no case with a condition")
    text = otherwise or _NO_VALUE
    for test, then in reversed(branches):
        text = call("if", test, then, text)
    return text


def is_indicator(node: Node) -> bool:
    below = node.sub[0].args[0] if node.sub and node.sub[0].closing else node.sub
    tested = any(text in RELATIONS for text in texts_of(below)) and len(below or []) > 2
    marked = (node.text == "1" and node.sub is not None) or (node.text in ("I", "\\chi") and tested)
    return marked or bool(node.args and _ONE.fullmatch(f"{node.text}{{{look(node.args[0])}}}"))


def indicator(reader: Reader, cursor: Cursor) -> Text:
    nodes = [cursor.take()]
    if cursor.peek().is_bracket("(", "[", "\\{") and (nodes[0].sub is None or cursor.peek().text == "("):
        nodes.append(cursor.take())
    inner = nodes[0].sub or [unscripted(one) for one in nodes[1:]]
    inner = inner[0].args[0] if len(inner) == 1 and inner[0].closing and inner[0].is_bare else inner
    if any(text in RELATIONS for text in texts_of(inner)) and not (nodes[0].sub and nodes[1:]):
        try:
            if not any(one.sup for one in nodes):
                return call("if", reader.condition(tokens_of(inner), nodes[0].token), "1", "0")
        except LatexError:
            if reader.known.unknowns is None:
                raise
    return unknown(reader, nodes, "indicator" if inner else "other")
