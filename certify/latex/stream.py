"""The tokens that are yet to be read, unexpanded, and the ways in which TeX takes arguments from them."""

from __future__ import annotations

from collections.abc import Sequence

from certify.latex.errors import LatexError
from certify.latex.tokens import PARAGRAPH, SPACE, Lexer, Source, Token, characters, is_run, spelled

MAX_READ = 6_000_000  # tokens and comments, so that a paper fits in 2 GB
BRACES = {"{": 1, "}": -1}


class Mismatch(Exception):
    """What follows a command is not what it takes."""


class Stream:
    def __init__(self) -> None:
        self.comments: list[Token] = []
        self.lexers: list[Lexer] = []
        self.waiting: list[Token] = []  # the last is next
        self.fresh = 0  # how many tokens have come from files
        self._read = 0
        self._suspended: list[list[Token]] = []

    def open(self, source: Source) -> None:
        self.lexers.append(Lexer(source, lambda comment: self.comments.append(self._counted(comment))))
        self._suspended.append(self.waiting)
        self.waiting = []

    def _counted(self, token: Token, count: int = 1) -> Token:
        self._read += count
        if self._read > MAX_READ:
            raise LatexError(f"the TeX is past the limit of {MAX_READ:,} tokens", token)
        return token

    def split(self, run: Token) -> None:
        """Put a run of text back, as its characters."""
        self.push(characters(self._counted(run, len(run.text))))

    def push(self, tokens: Sequence[Token]) -> None:
        self.waiting += reversed(tokens)

    def next(self) -> Token | None:
        """It may be a run of text."""
        while not self.waiting:
            if not self.lexers:
                return None
            if token := self.lexers[-1].next():
                self.fresh += 1
                return self._counted(token)
            self.lexers.pop()
            self.waiting = self._suspended.pop()
        return self.waiting.pop()

    def single(self) -> Token:
        """The next command or character."""
        token = self.next()
        if token is None:
            raise Mismatch
        if is_run(token.text):
            self.split(token)
            return self.waiting.pop()
        return token

    def solid(self) -> Token:
        while (token := self.single()).text == SPACE:
            pass
        return token

    def take(self, text: str) -> Token | None:
        """The next token but for spaces, if it is this. Otherwise nothing is taken."""
        passed = []
        while token := self.next():
            if token.text == text:
                return token
            passed.append(token)
            if token.text != SPACE:
                break
        self.push(passed[-2:])
        return None

    def group(self, opening: Token) -> list[Token]:
        """What follows an opening brace, with its closing brace."""
        found, depth = [], 1
        while depth:
            token = self.next()
            if token is None:
                raise LatexError("this { is never closed", opening)
            depth += BRACES.get(token.text, 0)
            found.append(token)
        return found

    def braced(self) -> list[Token]:
        """One argument, with its braces if it has any."""
        token = self.solid()
        if token.text in ("}", PARAGRAPH):
            self.push([token])
            raise Mismatch
        return [token, *self.group(token)] if token.text == "{" else [token]

    def argument(self) -> list[Token]:
        return unbraced(self.braced())

    def word(self) -> str:
        return spelled(self.argument()).strip()

    def until(self, ends: Sequence[str], nested: str = "") -> list[Token]:
        """All up to and with these tokens, outside braces. Each `nested` token needs an end of its own."""
        found: list[Token] = []
        depth = 0
        while True:
            found.append(token := self.single())
            if token.text == "{" and ends[-1] != "{":
                found += self.group(token)
            elif [t.text for t in found[-len(ends) :]] == list(ends):
                if not depth:
                    return found
                depth -= 1
            elif token.text in ("}", PARAGRAPH):
                self.push(found[-1:])
                raise Mismatch
            depth += token.text == nested

    def optional(self) -> list[Token] | None:
        return unbraced(self.until("]")[:-1]) if self.take("[") else None


def unbraced(tokens: list[Token]) -> list[Token]:
    """Without a pair of braces that holds them all."""
    depth = 0
    for at, token in enumerate(tokens):
        depth += BRACES.get(token.text, 0)
        if not depth:
            return tokens[1:-1] if 0 < at == len(tokens) - 1 else tokens
    return tokens
