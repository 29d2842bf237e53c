"""Names as letters, with their fonts, accents, subscripts and marks: `x_bar_n` as it was printed."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from certify.typeset.boxes import Box, Level, Notation

# Not psi, Gamma and their like: those letters stand for built-ins, or look like Latin ones.
_LETTERS = (
    "alpha beta delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi "
    "omega Delta Theta Lambda Xi Sigma Phi Psi Omega"
)
GREEK = {
    name: unicodedata.lookup(
        f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name.replace('mbda', 'mda')}"
    )
    for name in _LETTERS.split()
}
# As TeX draws them, so that each pair stays two symbols.
GREEK |= {"epsilon": "ϵ", "varepsilon": "ε", "phi": "ϕ", "varphi": "φ", "vartheta": "ϑ", "varrho": "ϱ"}
GREEK |= {"varsigma": "ς", "ell": "ℓ"}
ACCENTS = {
    "hat": "ˆ",
    "tilde": "˜",
    "bar": "‾",
    "check": "ˇ",
    "breve": "˘",
    "dot": "˙",
    "ddot": "¨",
    "vec": "→",
}
_FONTS = {"cal": "[A-Z]", "bf": "[A-Za-z]"}  # with the letters that plain LaTeX has in each
_NAME = re.compile(
    rf"(?P<stem>[A-Za-z]+)(?P<digits>[0-9]+)?(?:_(?P<font>{'|'.join(_FONTS)}))?(?:_(?P<accent>{'|'.join(ACCENTS)}))?"
    r"(?P<below>(?:_[A-Za-z0-9]+)*?)(?P<marks>(?:_prime|_star)*)(?:_sup_(?P<above>[A-Za-z]|[0-9]+))?"
)
_LIKE_EULERS_CONSTANT = "gamma_E"


class _Symbol(NamedTuple):
    letter: str
    font: str = ""
    accent: str = ""
    below: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    above: str = ""  # the n of x^{(n)}


def _letter(stem: str) -> str | None:
    return stem if len(stem) == 1 else "γ" if stem == "gamma" else GREEK.get(stem)


def _symbol(name: str) -> _Symbol | None:
    """None for a name that is shown as a word."""
    if name == "gamma_":  # gamma itself is the function
        return _Symbol("γ")
    found = _NAME.fullmatch(name)
    if not found or name.startswith(_LIKE_EULERS_CONSTANT) or not (letter := _letter(found["stem"])):
        return None
    font, accent, below = found["font"] or "", found["accent"] or "", found["below"].split("_")[1:]
    if font and not re.fullmatch(_FONTS[font], letter):
        return None
    if found["digits"] and (font or accent or below):
        return None
    if below[1:] and not all(part.isdigit() or _letter(part) for part in below):
        return None
    below = [found["digits"]] if found["digits"] else below
    return _Symbol(
        letter, font, accent, tuple(below), tuple(found["marks"].split("_")[1:]), found["above"] or ""
    )


def letter_of(name: str) -> str | None:
    """The letter that shows a name, apart from all that it bears. None if it is shown as a word."""
    symbol = _symbol(name)
    return symbol and symbol.letter


def has_subscript(name: str) -> bool:
    symbol = _symbol(name)
    return name == "euler" or bool(symbol and symbol.below)


def has_accent(name: str) -> bool:
    symbol = _symbol(name)
    return bool(symbol and symbol.accent)


def _script(n: Notation, part: str) -> str:
    return n.number(part) if part.isdigit() else name_box(n, part).text


def name_box(n: Notation, name: str) -> Box:
    if name == "euler":
        return Box(n.lowered(n.letter("γ"), n.word("E")))
    if (symbol := _symbol(name)) is None:
        return Box(n.word(name), dotted=True, word=True)
    text = n.styled(symbol.font, symbol.letter) if symbol.font else n.letter(symbol.letter)
    if symbol.accent:
        text = n.accented(symbol.accent, text)
    below = symbol.below and n.row(n.operator(",").join(_script(n, part) for part in symbol.below))
    above = [n.mark(mark) for mark in symbol.marks]
    if symbol.above:
        above.append(n.fenced("(", _script(n, symbol.above), ")", tall=False))
    if above:
        return Box(n.scripted(text, below or "", n.row(*above)), Level.POWER)
    return Box(n.lowered(text, below) if below else text)
