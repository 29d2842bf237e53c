"""Formulas and text as LaTeX: ASCII only, and with no package but amsmath, so that any engine reads it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from certify.typeset.layout import Formula, lay_out
from certify.typeset.names import GREEK
from certify.typeset.text import visible

_LETTERS = {letter: f"\\{name}" for name, letter in GREEK.items()} | {
    "γ": r"\gamma", "Γ": r"\Gamma", "ψ": r"\psi", "Π": r"\Pi",
}  # fmt: skip
_OPERATORS = {
    "<=": r"\le", ">=": r"\ge", "!=": r"\ne", "×": r"\times", "∈": r"\in", "mod": r"\bmod", "¬": r"\lnot",
    "∧": r"\;\land\;", "∨": r"\;\lor\;", "⇒": r"\;\Rightarrow\;", "⇔": r"\;\Leftrightarrow\;",
    "∑": r"\sum", "∏": r"\prod", "∀": r"\forall", "∫": r"\int", "→": r"\to",
}  # fmt: skip
_FENCES = {"⌊": r"\lfloor ", "⌋": r"\rfloor ", "⌈": r"\lceil ", "⌉": r"\rceil ", "{": r"\{", "}": r"\}"}
_MATHEMATICS = _LETTERS | {
    "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "−": "-", "×": r"\times", "·": r"\cdot", "±": r"\pm",
    "≈": r"\approx", "∞": r"\infty", "→": r"\to", "∈": r"\in", "√": r"\surd", "∑": r"\Sigma", "∏": r"\Pi",
    "…": r"\dots", "∫": r"\int", "ℤ": r"\mathbf{Z}",
    **{raised: f"^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{lowered: f"_{digit}" for digit, lowered in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}  # fmt: skip
_TEXT = {
    **{letter: rf"\ensuremath{{{command}}}" for letter, command in _MATHEMATICS.items()},
    **{special: f"\\{special}" for special in "#$%&_{}"},
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "|": r"\textbar{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "`": r"\`{}", '"': r"\texttt{\char34}", "-": "-{}",
    "[": "{[}", "]": "{]}", "*": "{*}", "–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''",
    "§": r"\S{}", "…": r"\dots{}", "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}",
    "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ı": r"\i{}", "␣": r"\textvisiblespace{}",
}  # fmt: skip
_ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u", "\u0307": ".",
    "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0327": "c",
}  # fmt: skip
_MATH_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0307": "dot"}
# TeX breaks no line inside a word, a number, a fraction, a root or \left...\right. A column of a report holds
# about so many characters, and what is wider would run over its neighbour and off the page.
_COLUMN, _COLUMN_OF_SMALL, _COLUMN_OF_IDS = 32, 46, 14
_BREAK = r"\allowbreak{}"


def _character(character: str) -> str:
    """It comes with its combining marks."""
    if character in _TEXT or character.isascii():
        return _TEXT.get(character, character)
    parts = unicodedata.normalize("NFD", character)
    base, marks = parts[0], parts[1:]
    if base.isascii() and base.isalpha() and marks in _ACCENTS:
        return f"\\{_ACCENTS[marks]}{{{base}}}"
    if base in _LETTERS and marks in _MATH_ACCENTS:
        return rf"\ensuremath{{\{_MATH_ACCENTS[marks]}{{{_LETTERS[base]}}}}}"
    if character[1:]:
        return "".join(map(_character, character))
    if "SCRIPT CAPITAL" in unicodedata.name(character, ""):
        if (letter := unicodedata.normalize("NFKC", character)).isascii():
            return rf"\ensuremath{{\mathcal{{{letter}}}}}"
    return f"{{[}}U+{ord(character):04X}{{]}}"


def _word(word: str) -> str:
    """One that is wider than a column of ids may break, where no space serves: best after a separator."""
    characters = re.findall(r".[\u0300-\u036f]*", word)
    written = [*map(_character, characters)]
    widths = [9 if "U+" in one else 1.5 if one.isupper() else 1 for one in written]
    if sum(widths) <= _COLUMN_OF_IDS + 1:
        return "".join(written)
    text, unbroken = written[0], widths[0]
    for before, character, one, width in zip(
        characters, characters[1:], written[1:], widths[1:], strict=False
    ):
        if unbroken + width > _COLUMN_OF_IDS or (character[0].isalnum() and not before[0].isalnum()):
            text, unbroken = text + r"\penalty100{}", 0
        text, unbroken = text + one, unbroken + width
    return text


def escape(text: str) -> str:
    """Text for text mode. A character that plain LaTeX lacks is shown as its code, as in [U+4E2D]."""
    return " ".join(map(_word, unicodedata.normalize("NFC", visible(text)).split(" ")))


def _width(mathematics: str) -> int:
    """Roughly, in characters."""
    unseen = r"\\(left|right|big[lr]?|frac|math[a-z]+|allowbreak|[,;])(?![a-z])|[{}^_ ]"
    return len(re.sub(r"\\[A-Za-z]+", "x", re.sub(unseen, " ", mathematics)).replace(" ", ""))


def _bracketed(inner: str) -> str:
    return rf"\bigl({inner}\bigr)"


class _LaTeX:
    def number(self, digits: str) -> str:
        return _BREAK.join(re.findall(".{1,8}", digits)) if len(digits) > _COLUMN else digits

    def letter(self, letter: str) -> str:
        return _MATHEMATICS.get(letter, letter)

    def word(self, word: str) -> str:
        if not word.isascii():
            return rf"\text{{{escape(word)}}}"
        return r"\mathrm{" + word.replace("_", r"\_") + "}"

    def operator(self, symbol: str, *, prefix: bool = False) -> str:
        if prefix or symbol == "!":
            return f"{{{_OPERATORS.get(symbol, symbol)}}}"
        return ", " if symbol == "," else f" {_OPERATORS.get(symbol, symbol)} "

    def times(self, *, dot: bool) -> str:
        return r" \cdot " if dot else r"\,"

    def row(self, *parts: str) -> str:
        return "".join(parts)

    def fraction(self, top: str, bottom: str) -> str:
        if max(_width(top), _width(bottom)) > _COLUMN_OF_SMALL:
            return _bracketed(rf"{_bracketed(top)}\big/{_BREAK}{_bracketed(bottom)}")
        return rf"\frac{{{top}}}{{{bottom}}}"

    def binomial(self, top: str, bottom: str) -> str:
        return rf"\binom{{{top}}}{{{bottom}}}"

    def raised(self, base: str, exponent: str) -> str:
        return f"{base}^{{{exponent}}}"

    def lowered(self, base: str, index: str) -> str:
        return f"{base}_{{{index}}}"

    def ranging(self, symbol: str, below: str, above: str) -> str:
        return f"{_OPERATORS[symbol]}_{{{below}}}^{{{above}}}"

    def limit(self, below: str) -> str:
        return rf"\lim_{{{below}}}"

    def styled(self, font: str, letter: str) -> str:
        return rf"\math{font}{{{letter}}}"

    def accented(self, accent: str, base: str) -> str:
        return rf"\{accent}{{{base}}}"

    def mark(self, name: str) -> str:
        return "*" if name == "star" else r"\prime"

    def scripted(self, base: str, below: str, above: str) -> str:
        base = self.lowered(base, below) if below else base
        return self.raised(base, above) if above.replace(r"\prime", "") else base + "'" * above.count("\\")

    def root(self, inner: str) -> str:
        return rf"\sqrt{{{inner}}}" if _width(inner) <= _COLUMN else self.raised(_bracketed(inner), "1/2")

    def fenced(self, left: str, inner: str, right: str, *, tall: bool) -> str:
        left, right = _FENCES.get(left, left), _FENCES.get(right, right)
        if not tall and left != "|":
            return f"{left}{inner}{right}"
        if _width(inner) > _COLUMN and r"\begin" not in inner:
            return rf"\bigl{left}{inner}\bigr{right}"
        return rf"\left{left}{inner}\right{right}"

    def cases(self, rows: Sequence[tuple[str, str, str]]) -> str:
        lines = (rf"{value} & \text{{{words}{' ' * bool(test)}}}{test}" for value, words, test in rows)
        return r"{\begin{cases}" + r" \\ ".join(lines) + r"\end{cases}}"


def typeset(formula: Formula) -> str:
    """The formula for text mode, between dollar signs."""
    pieces = lay_out(formula, _LaTeX())
    return rf"\texttt{{{escape(formula.text)}}}" if pieces is None else f"${''.join(pieces)}$"
