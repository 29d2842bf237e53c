"""What is known while a document is read, and how much of the limits is used."""

from __future__ import annotations

import re
from collections.abc import Callable

from certify.latex.errors import LatexError, Missing
from certify.latex.files import Files
from certify.latex.macros import MAX_TOKENS_OF_A_CALL, Macro, replacement
from certify.latex.scopes import Macros
from certify.latex.stream import Stream
from certify.latex.tokens import Token, spelled

MAX_EXPANSIONS = 1_000_000
MAX_TOKENS = 4_000_000  # that expansions make
_LONG_CALL = 10_000  # after so many expansions, a call is refused if its macros look endless
_VERBATIM = (
    "verbatim verbatim* Verbatim lstlisting minted comment alltt filecontents filecontents* tikzpicture"
)


class Endless(LatexError):
    """One call of a macro is past its limits."""


class State:
    def __init__(self, files: Files, macros: dict[str, Macro] | None = None) -> None:
        self.files, self.stream, self.macros = files, Stream(), Macros(macros)
        self.theorems: dict[str, str] = {}
        self.problems: list[LatexError] = []
        self.lacking: list[LatexError] = []  # those that are only files which a preamble lacks
        self.verbatim, self.packages = set(_VERBATIM.split()), set[str]()
        self.in_mathematics = False
        self.conditions: list[bool] = []  # whether each open one was decided
        self.undecided = 0  # how many were not
        self._expansions = self._tokens = 0
        self._call = (0, 0, 0)  # the three counts when a token last came from a file
        self._nesting: list[int] = []  # for each expansion that led to this one, how many tokens follow it

    def define(self, name: str, macro: Macro, everywhere: bool = False) -> None:
        self.macros.define(name, macro, everywhere=everywhere, sure=not self.undecided)

    def note(self, message: str, at: Token) -> None:
        self.problems.append(LatexError(message, at))

    def spend(self, call: Token, tokens: int) -> None:
        if self._call[0] != self.stream.fresh:
            self._call, self._nesting = (self.stream.fresh, self._expansions, self._tokens), []
        while self._nesting and self._nesting[-1] > len(self.stream.waiting):
            self._nesting.pop()
        self._nesting.append(len(self.stream.waiting))
        self._expansions, self._tokens = self._expansions + 1, self._tokens + tokens
        long = (
            self._expansions - self._call[1] > _LONG_CALL
            or self._tokens - self._call[2] > MAX_TOKENS_OF_A_CALL
        )
        if long:
            typed = re.match(r"\\[A-Za-z@]*", call.source.text[call.start : call.start + 80])
            name = typed[0] if typed else call.text
            endless = tokens > MAX_TOKENS_OF_A_CALL or len(self._nesting) > _LONG_CALL
            if endless or self.macros.may_exceed(MAX_EXPANSIONS, name, call.text):
                raise Endless(f"the macro {name} never ends, or is past the limit of expansions", call)
            self._call = (self.stream.fresh, self._expansions, self._tokens)
        if self._expansions > MAX_EXPANSIONS or self._tokens > MAX_TOKENS:
            limit = f"{MAX_EXPANSIONS:,} expansions and {MAX_TOKENS:,} tokens"
            raise LatexError(f"the macros are past the limit of {limit}", call)

    def expand(self, macro: Macro, call: Token) -> None:
        tokens = replacement(macro, call, self.stream)
        self.spend(call, len(tokens))
        self.stream.push(tokens)

    def expanded(self, tokens: list[Token]) -> str:
        """The text of a name, whose macros have no arguments."""
        found, waiting = [], tokens[::-1]
        while waiting:
            macro = self.macros.known.get((token := waiting.pop()).text)
            if macro and not (macro.parameters or macro.alias):
                self.spend(token, len(macro.body))
                waiting += [token.saying(str(part)) for part in reversed(macro.body)]
            else:
                found.append(token)
        return spelled(found).strip()

    def include(self, name: str, suffix: str, at: Token) -> None:
        """Without a suffix it is a package, which need not be the author's."""
        path = self.files.find(name, suffix, at)
        if path is None:
            if self.files.is_outside(name + suffix):
                advice = "if it holds macros, name it as a preamble"
                self.note(f"{name} is outside the paper's folder, and so is not read: {advice}", at)
            elif suffix:
                self.problems.append(Missing(f"{name} is not found, and so is not read", at))
            return
        if any(self.files.paths.get(lexer.source) == path for lexer in self.stream.lexers):
            raise LatexError(f"{name} includes itself", at)
        self.stream.open(self.files.include(path, at))


# What obeys a command. It may give a token that stands for it.
Command = Callable[[State, Token], Token | None]
