"""What a layout is made of. A `Notation` spells the parts, and a `Box` knows how tightly its text binds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple, Protocol


class Notation(Protocol):
    """Each method returns one group, but for `operator`, `times` and `row`."""

    def number(self, digits: str) -> str: ...
    def letter(self, letter: str) -> str: ...
    def word(self, word: str) -> str: ...
    def operator(self, symbol: str, *, prefix: bool = False) -> str: ...
    def times(self, *, dot: bool) -> str: ...
    def row(self, *parts: str) -> str: ...
    def fraction(self, top: str, bottom: str) -> str: ...
    def binomial(self, top: str, bottom: str) -> str: ...
    def raised(self, base: str, exponent: str) -> str: ...
    def lowered(self, base: str, index: str) -> str: ...
    def ranging(self, symbol: str, below: str, above: str) -> str: ...
    def limit(self, below: str) -> str: ...
    def styled(self, font: str, letter: str) -> str: ...
    def accented(self, accent: str, base: str) -> str: ...
    def mark(self, name: str) -> str: ...
    def scripted(self, base: str, below: str, above: str) -> str: ...
    def root(self, inner: str) -> str: ...
    def fenced(self, left: str, inner: str, right: str, *, tall: bool) -> str: ...
    def cases(self, rows: Sequence[tuple[str, str, str]]) -> str:
        """Each row has a value, the words before its condition, and that condition."""


class Level(IntEnum):
    """From the loosest to the tightest."""

    IMPLICATION = auto()
    JUNCTION = auto()  # "and" and "or" share a level, so that neither stands in the other without parentheses
    RELATION = auto()
    OPEN = auto()  # such as a mod b: it stands bare only as a whole side or argument
    SUM = auto()
    SIGNED = auto()
    OPERATOR = auto()  # ∑ or d/dx: it would seem to reach over a factor after it, but not over a summand
    PRODUCT = auto()
    FRACTION = auto()
    POWER = auto()
    ATOM = auto()


class Box(NamedTuple):
    text: str
    level: Level = Level.ATOM
    tall: bool = False
    dotted: bool = False  # it starts with a digit or a word, so a factor before it needs a dot
    word: bool = False  # a name of several letters, so a factor after it needs one too
    pieces: tuple[str, ...] = ()  # the same text, cut where a line may break


def is_tall(boxes: Iterable[Box]) -> bool:
    return any(box.tall for box in boxes)


def fenced(n: Notation, left: str, box: Box, right: str) -> Box:
    return Box(n.fenced(left, box.text, right, tall=box.tall), tall=box.tall)


def wrapped(n: Notation, box: Box, level: Level) -> Box:
    """In parentheses, unless it binds at least this tightly."""
    return box if box.level >= level else fenced(n, "(", box, ")")


def listed(n: Notation, boxes: Sequence[Box]) -> Box:
    return Box(n.row(n.operator(",").join(box.text for box in boxes)), tall=is_tall(boxes))


def joined(n: Notation, boxes: Sequence[Box], symbols: Iterable[str], level: Level) -> Box:
    """With an operator between each two, before which a line may break."""
    pieces = list(boxes[0].pieces or [boxes[0].text])
    for symbol, box in zip(symbols, boxes[1:], strict=True):
        first, *rest = box.pieces or [box.text]
        pieces += [n.operator(symbol) + first, *rest]
    return Box(n.row(*pieces), level, is_tall(boxes), pieces=tuple(pieces))
