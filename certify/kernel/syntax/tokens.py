"""Splits text into tokens, and gives what people paste its plain spelling."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple, NoReturn

from ..errors import LimitError, Unreadable

MAX_CHARACTERS = 100_000
_SYMBOLS = {
    "**": "^", "==": "=", "≠": "!=", "−": "-", "–": "-", "‐": "-", "‑": "-", "÷": "/", "∕": "/", "⁄": "/",
    **dict.fromkeys("≤⩽≦", "<="), **dict.fromkeys("≥⩾≧", ">="), **dict.fromkeys("×·⋅∙∗", "*"),
    **{plain: plain for plain in ["<=", ">=", "!=", *"<>=+-*/^()[],!√"]},
}  # fmt: skip
_SYNONYMS = {"ln": "log", "loggamma": "lgamma", "Gamma": "gamma"}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NAME = rf"[^\W\d{_RAISED}](?:[^\W{_RAISED}]|[\u0300-\u036f])*"
_PLAIN = r"[A-Za-z_][A-Za-z0-9_\u0300-\u033f]*"  # other scripts have look-alikes, blanks, and run backwards
_SPACE = r"[\s\u200b\u2060\u2061\ufeff]"
_PATTERN = re.compile(
    rf"(?P<space>{_SPACE}+)"
    r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)"
    rf"|(?P<raised>⁻?[{_RAISED}]+)"
    rf"|(?P<name>{_NAME})"
    r"|(?P<symbol>\*\*|[<>=!]=|.)",
    re.DOTALL,
)
_CALL = re.compile(rf"{_SPACE}*\(")
_TIGHTER = re.compile(rf"{_SPACE}*(\^|\*\*|!(?!=)|[⁻{_RAISED}])")  # would bind to a raised exponent alone


class Token(NamedTuple):
    kind: str  # "number", "name", "end", or the symbol itself
    text: str
    place: int


def complain(text: str, place: int, problem: str, message: str) -> NoReturn:
    """Raise an error that shows the text with a caret under `place`."""
    start = max(0, place - 50)
    shown = "".join(c if c.isprintable() else " " for c in text[start : place + 50])
    width = sum(not unicodedata.combining(c) for c in shown[: place - start])
    error = Unreadable(f"{message}\n  {shown}\n  {' ' * width}^")
    error.problem, error.text, error.place, error.defined = problem, text, place, {}
    raise error


def _greek(letter: str) -> str | None:
    found = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(letter, ""))
    if not found:
        return None
    name = found[2].lower().replace("lamda", "lambda")
    return name if found[1] == "SMALL" else name.capitalize()


def _name(text: str, place: int, written: str) -> str:
    if not written.isascii():
        for offset, letter in enumerate(written):
            if letter in "ªº" or (unicodedata.category(letter) in ("Lm", "No") and not "₀" <= letter <= "₉"):
                complain(text, place + offset, "letter", f"{letter!r} cannot stand in a name")
        written = unicodedata.normalize("NFKC", written)
        for part in written.split("_"):
            if any(map(_greek, part)) and sum(map(str.isalpha, part)) > 1:
                complain(text, place, "greek", f"{written} is ambiguous")
        written = unicodedata.normalize("NFKC", "".join(_greek(letter) or letter for letter in written))
        if not re.fullmatch(_PLAIN, unicodedata.normalize("NFD", written)):
            complain(text, place, "script", "this is not a name")
    return _SYNONYMS.get(written, written)


@lru_cache(maxsize=128)
def tokens(text: str) -> tuple[Token, ...]:
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"an expression has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
    found: list[Token] = []
    for match in _PATTERN.finditer(text):
        kind, written, place = match.lastgroup, match[0], match.start()
        if kind == "number":
            found.append(Token("number", written.replace("−", "-").lower(), place))
        elif kind == "raised":
            if _TIGHTER.match(text, match.end()):
                complain(text, place, "exponent", "it is unclear how far this exponent reaches")
            digits = unicodedata.normalize("NFKC", written.lstrip("⁻"))
            symbols = "^-" if written[0] == "⁻" else "^"
            found += [*(Token(s, s, place) for s in symbols), Token("number", digits, place)]
        elif kind == "name":
            name = _name(text, place, written)
            if name == "psi" and not written.isascii() and _CALL.match(text, match.end()):
                name = "digamma"
            found.append(Token("name", name, place))
        elif kind == "symbol":
            if written not in _SYMBOLS:
                complain(text, place, "character", f"unexpected character {written!r}")
            found.append(Token(_SYMBOLS[written], written, place))
    return (*found, Token("end", "", len(text)))
