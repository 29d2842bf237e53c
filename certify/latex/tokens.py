"""TeX's tokens, each with its place in a file."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

SPACE, PARAGRAPH = " ", "\\par"
_TOKEN = re.compile(
    r"(?P<space>\s+)"
    r"|(?P<words>[A-Za-z](?:[ \n]?[A-Za-z0-9.,;:?]){0,200})"
    r"|(?P<comment>%[^\n]*)"
    r"|(?P<verbatim>\\(?:url|href|path|lstinline(?:\[[^]\n]{0,200}\])?|mintinline\{\w+\})\{[^}\n]{0,999}\}"
    r"|\\(?:verb\*?|lstinline|mintinline\{\w+\})(?P<mark>[^A-Za-z\s*{[]).{0,999}?(?P=mark))"
    r"|(?P<command>\\[A-Za-z@]+)"
    r"|\\?[\s\S]"
)


class Source:
    """A text, with the name of its file. One that was typed has no name."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text

    @cached_property
    def _breaks(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.text)]

    def line_of(self, offset: int) -> int:
        return bisect_left(self._breaks, offset) + 1


class Token(NamedTuple):
    """A command, a character, or in prose a run of text. One from a macro has the place of the call."""

    text: str
    source: Source
    start: int
    end: int
    face: str = ""  # "sf" or "tt", for a font that is otherwise read as `\mathrm` or `\text` is

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def line(self) -> int:
        return self.source.line_of(self.start)

    def saying(self, text: str) -> Token:
        """Another token in the same place."""
        return Token(text, self.source, self.start, self.end)


def commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def is_command(text: str) -> bool:
    return text[:1] == "\\"


def is_run(text: str) -> bool:
    return len(text) > 1 and text[0] != "\\"


def characters(run: Token) -> list[Token]:
    return [Token(c, run.source, at, at + 1) for at, c in enumerate(run.text, run.start)]


class Lexer:
    """Gives the tokens of a source one by one, and puts its comments aside."""

    def __init__(self, source: Source, aside: Callable[[Token], object]) -> None:
        self.source, self._aside, self._at, self._skipping = source, aside, 0, False

    def next(self) -> Token | None:
        while found := _TOKEN.match(self.source.text, self._at):
            kind, text, (start, self._at) = found.lastgroup, found[0], found.span()
            skipping, self._skipping = self._skipping, kind in ("command", "comment")
            if kind == "comment":
                self._aside(Token(text, self.source, start, self._at))
                continue
            if kind == "space":
                text = PARAGRAPH if text.count("\n") > 1 else SPACE
                if skipping and text == SPACE:
                    continue
            elif kind == "words":
                text = text.replace("\n", SPACE)
            elif kind == "verbatim":
                text = "\\verb"
            elif text[1:].isspace():
                text = "\\ "
            return Token(text, self.source, start, self._at)
        return None

    def skip_past(self, mark: str | None) -> None:
        """Pass over raw text, to the end if the mark is None or does not come."""
        found = -1 if mark is None else self.source.text.find(mark, self._at)
        self._at = len(self.source.text) if found < 0 else found + len(mark or "")


def printed(tokens: Sequence[Token]) -> str:
    """The text that the tokens cover, as the author typed it."""
    if not tokens:
        return ""
    own = [token for token in tokens if token.source is tokens[0].source]
    whole, start, end = own[0].source.text, min(t.start for t in own), max(t.end for t in own)
    steps = ({"{": 1, "}": -1}.get(one, 0) for one in re.findall(r"\\.|[{}]", whole[start:end]))
    depths = list(accumulate(steps, initial=0))  # braces that print as nothing may have lost their partners
    return "{" * -min(depths) + whole[start:end].strip() + "}" * (depths[-1] - min(depths))


def spelled(tokens: Iterable[Token]) -> str:
    """The tokens themselves as TeX."""
    parts, after_word = [], False
    for token in tokens:
        parts.append(" " * (after_word and token.text[0].isalpha()) + token.text)
        after_word = is_command(token.text) and token.text[-1].isalpha()
    return "".join(parts)


def stripped(tokens: Sequence[Token]) -> list[Token]:
    """Without white space at either end."""
    solid = [at for at, token in enumerate(tokens) if token.text not in (SPACE, PARAGRAPH)]
    return list(tokens[solid[0] : solid[-1] + 1]) if solid else []
