"""Cleaned tokens as a tree of what is printed: brackets with their contents, and scripts on their bases.

What does not fit, such as a bracket without a partner, stays as a bare node for the reader to refuse.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from certify.latex.cleaning import MAX_DEPTH
from certify.latex.tokens import SPACE, Token, spelled
from certify.latex.vocabulary import (
    ARGUMENTS,
    BARS,
    BIG,
    BRACKETS,
    CLOSINGS,
    DOUBTFUL_BREAK,
    FUNCTIONS,
    OPERATORS,
    RELATIONS,
    TEXTS,
    TOO_DEEP,
)

_MOST_COPIED = 500_000  # each level keeps its own list of the tokens inside it
_DIGITS = frozenset("0123456789")
_UNPRINTED = ("&", "\\\\", "\\quad", "\\,", SPACE)
_JOINING = frozenset({*OPERATORS, *RELATIONS, ",", ";", ":"})
# A script on one of these is refused, and so is never lost.
_WITHOUT_SCRIPTS = _JOINING - {"*"} | {"\\dots", "\\pmod", DOUBTFUL_BREAK}


@dataclass(eq=False)
class Node:
    """`text` is a command, a character, a number, or the opening of a bracket."""

    text: str
    tokens: list[Token]  # all of it, with its scripts
    args: list[list[Node]] = field(default_factory=list)  # a bracket has its contents as one
    closing: str = ""
    sub: list[Node] | None = None
    sup: list[Node] | None = None
    spaced: bool = False  # the author put space before it
    inside: list[Token] = field(default_factory=list)  # of a bracket, a text or an environment

    @property
    def token(self) -> Token:
        return self.tokens[0]

    @property
    def is_number(self) -> bool:
        return self.text[-1] in _DIGITS and self.text[0] != "\\"

    @property
    def is_bare(self) -> bool:
        return self.sub is None and self.sup is None

    @property
    def parts(self) -> list[list[Node]]:
        return [*self.args, self.sub or [], self.sup or []]

    def is_bracket(self, *openings: str) -> bool:
        return self.text in openings and self.closing == BRACKETS[self.text]


def tokens_of(nodes: Sequence[Node]) -> list[Token]:
    return [token for node in nodes for token in node.tokens]


def shown(nodes: Sequence[Node]) -> str:
    """As TeX, cut short for a message."""
    if len(nodes) == 2 and nodes[0].is_number and nodes[1].is_number and nodes[0].is_bare:
        return f"{shown(nodes[:1])} {shown(nodes[1:])}"
    text = spelled(token for token in tokens_of(nodes) if not token.text.startswith(("\\label{", "\\@")))
    text = "".join(c if c.isprintable() else " " for c in text)
    return text if len(text) <= 60 else f"{text[:57]}..."


def look(nodes: Sequence[Node]) -> str:
    """The same for all that print alike."""
    return " ".join(
        node.text
        + "".join(f"{{{look(arg)}}}" for arg in node.args)
        + (node.closing or spelled(node.inside))
        + (f"_{{{look(node.sub)}}}" if node.sub else "")
        + (f"^{{{look(node.sup)}}}" if node.sup else "")
        for node in nodes
    )


def texts_of(nodes: Sequence[Node] | None) -> list[str]:
    return [node.text for node in nodes or ()]


def items(nodes: Sequence[Node]) -> list[list[Node]]:
    """Those of a list with commas."""
    found: list[list[Node]] = [[]]
    for node in nodes:
        if node.text == ",":
            found.append([])
        else:
            found[-1].append(node)
    return found


def levels(nodes: Sequence[Node]) -> Iterator[Sequence[Node]]:
    """The list itself and each list inside it."""
    yield nodes
    for node in nodes:
        for part in node.parts:
            if part:
                yield from levels(part)


def _bar_roles(nodes: Sequence[Node], places: Sequence[int], minus_closes: bool) -> list[bool] | None:
    """Whether each bar opens. They pair off side by side if they can, and nest if only one way fits."""
    choices = []
    for number, at in enumerate(places):
        before, after = nodes[at - 1].text if at else ",", nodes[at + 1].text if at + 1 < len(nodes) else ","
        may_open = nodes[at].is_bare and (after not in _JOINING or (after == "-" and not minus_closes))
        may_open |= nodes[at].is_bare and after in ("-", "+", "\\cdot") and before in _JOINING
        may_close = before not in _JOINING and before not in FUNCTIONS and before not in BIG
        choices.append((may_open, may_close, number > 0 and places[number - 1] == at - 1))
    pairs = zip(choices[::2], choices[1::2], strict=False)
    if len(places) % 2 == 0 and all(first[0] and second[1] and not second[2] for first, second in pairs):
        return [True, False] * (len(places) // 2)
    ways = {(0, False): 1}  # how many lead to each depth, with this role for the last bar
    history = []
    for may_open, may_close, adjacent in choices:
        sources: dict[tuple[int, bool], list[tuple[int, bool]]] = {}
        for depth, opened in ways:
            if may_close and depth and not (adjacent and opened):
                sources.setdefault((depth - 1, False), []).append((depth, opened))
            if may_open and depth < 4:
                sources.setdefault((depth + 1, True), []).append((depth, opened))
        history.append(sources)
        ways = {state: min(2, sum(ways[one] for one in earlier)) for state, earlier in sources.items()}
    if ways.get(state := (0, False)) != 1:
        return None
    roles = []
    for sources in reversed(history):
        roles.append(state[1])
        state = sources[state][0]
    return roles[::-1]


def _paired(nodes: list[Node], bar: str) -> list[Node]:
    places = [at for at, node in enumerate(nodes) if node.text == bar]
    roles = places and (_bar_roles(nodes, places, True) or _bar_roles(nodes, places, False))
    if not roles:
        return nodes
    opens, stack = dict(zip(places, roles, strict=True)), [list[Node]()]
    for at, node in enumerate(nodes):
        if opens.get(at):
            stack.append([node])
        elif at in opens:
            first, *inner = stack.pop()
            inside, opening = tokens_of(inner), BARS[bar]
            whole = replace(node, text=opening, tokens=[*first.tokens, *inside, *node.tokens], inside=inside)
            whole.args, whole.closing, whole.spaced = [_with_bars(inner)], BRACKETS[opening], first.spaced
            stack[-1].append(whole)
        else:
            stack[-1].append(node)
    return stack[0]


def _with_bars(nodes: list[Node]) -> list[Node]:
    """`||x||` is a norm, where it can be nothing else."""
    nodes = _paired(_paired(nodes, "\\|"), "|")
    doubled: list[Node] = []
    for node in nodes:
        inner = node.args[0] if node.text == "\\lvert" and node.args else []
        if texts_of(inner) == ["\\lvert"] and inner[0].is_bare and inner[0].args:
            node = replace(node, text="\\lVert", closing="\\rVert", args=inner[0].args)
        doubled.append(node)
    return doubled


class _Builder:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = list(tokens)
        self.texts = [*(token.text for token in tokens), ""]
        self.is_too_deep = TOO_DEEP in self.texts
        self.partner: dict[int, int] = {}
        opened: list[list[int]] = [[]]  # the brackets inside each pair of braces, after the brace itself
        for at, text in enumerate(self.texts):
            if text == "{" or text.startswith("\\begin{"):
                opened.append([at])
            elif (text == "}" or text.startswith("\\end{")) and opened[1:]:
                self.partner[opened.pop()[0]] = at
            elif text in BRACKETS and not (text == "\\{" and self.texts[at + 1] == "\\begin{array}"):
                opened[-1].append(at)
            elif text in CLOSINGS and len(opened[-1]) > (len(opened) > 1):
                self.partner[opened[-1].pop()] = at

    def argument(self, at: int, depth: int) -> tuple[list[Node], int]:
        if self.texts[at] != "{" or at not in self.partner:
            return [], at
        return self.nodes(at + 1, self.partner[at], depth + 1), self.partner[at] + 1

    def base(self, start: int, depth: int) -> tuple[Node, int]:
        text, at = self.texts[start], start + 1
        if text == "\\{" and self.texts[at] == "\\begin{array}":
            text, start, at = "\\begin{cases}", at, at + 1
        node = Node(text, [])
        if start in self.partner:
            end = self.partner[start]
            node.inside, node.closing, at = self.tokens[at:end], self.texts[end], end + 1
            node.args = [self.nodes(start + 1, end, depth + 1)]
        elif text in TEXTS and at in self.partner:
            node.inside, at = self.tokens[at + 1 : self.partner[at]], self.partner[at] + 1
        elif text in _DIGITS or (text == "." and self.texts[at] in _DIGITS):
            point = text == "."
            while self.texts[at] in _DIGITS or (
                self.texts[at] == "." and not point and self.texts[at + 1] in _DIGITS
            ):
                point, at = point or self.texts[at] == ".", at + 1
            node.text = "".join(self.texts[start:at])
        elif text not in ("^", "_"):
            for _ in range(ARGUMENTS.get(text, 0)):
                argument, at = self.argument(at, depth)
                node.args.append(argument)
        return node, at

    def scripts(self, node: Node, at: int, end: int, depth: int) -> int:
        """A second script of one kind is left where it is."""
        while at < end:
            text = self.texts[at]
            primed = all(one.text == "\\prime" for one in reversed(node.sup or []))
            if text == "'" and primed and len(node.sup or []) < 9:
                node.sup, at = [*(node.sup or []), Node("\\prime", [self.tokens[at]])], at + 1
            elif text == "^" and primed and at + 1 in self.partner:
                more, at = self.argument(at + 1, depth)
                node.sup = [*(node.sup or []), *more] or None
            elif text == "_" and node.sub is None and at + 1 in self.partner:
                more, at = self.argument(at + 1, depth)
                node.sub = more or None
            else:
                break
        return at

    def nodes(self, at: int, end: int, depth: int) -> list[Node]:
        if at < end and (depth > MAX_DEPTH or depth * (end - at) > _MOST_COPIED):
            self.is_too_deep = True
            return []
        found: list[Node] = []
        spaced = False
        while at < end:
            start, text = at, self.texts[at]
            if text in _UNPRINTED or text.startswith("\\label{"):
                at, spaced = at + 1, spaced or text in ("\\,", "\\quad")
                continue
            node, at = self.base(start, depth)
            at = at if node.text in _WITHOUT_SCRIPTS else self.scripts(node, at, end, depth)
            node.tokens, node.spaced, spaced = self.tokens[start:at], spaced, False
            found.append(_ungrouped(node))
        return _with_bars(found)


def _ungrouped(node: Node) -> Node:
    """`{x_i}^2` is `x_i^2`."""
    if node.text != "{" or not node.args or len(node.args[0]) != 1:
        return node
    inner = node.args[0][0]
    marks = all(text in ("\\prime", "*", "\\star") for text in texts_of(inner.sup))
    if (inner.sub and node.sub) or (node.sup and not marks):
        return node
    sup = [*(inner.sup or []), *(node.sup or [])] or None
    return replace(inner, tokens=node.tokens, sub=inner.sub or node.sub, sup=sup, spaced=node.spaced)


def tree(tokens: Sequence[Token]) -> list[Node]:
    """One node stands for all that is too deep, since some of its parts would be built again from tokens."""
    builder = _Builder(tokens)
    nodes = builder.nodes(0, len(tokens), 0)
    return [Node(TOO_DEEP, list(tokens))] if builder.is_too_deep else nodes
