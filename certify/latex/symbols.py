"""A letter or word with its accents and scripts, and the name that it has in the language."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from certify.kernel.core.formats import RESERVED
from certify.latex.errors import LatexError
from certify.latex.nodes import Node, look, shown, texts_of
from certify.latex.tokens import spelled
from certify.latex.vocabulary import ACCENTS, FONTS, FUNCTIONS, LETTERS, MARKS, UPRIGHT

_TAKEN = RESERVED | {"ln", "Gamma", "loggamma", "in", "inf", "not", "and", "or", "implies", "iff"}
_RAISED_MARKS = ("\\prime", "*", "\\star", "\\dagger", "\\ddagger", "\\sharp", "\\flat", "\\bullet", "\\#")
_ALONE_MARKS = (
    "+",
    "-",
    "\\pm",
    "\\circ",
    "\\perp",
    "\\parallel",
    "\\min",
    "\\max",
    "\\uparrow",
    "\\downarrow",
)


class Symbol(NamedTuple):
    stem: str  # the letter or word with its font and accents, as in `x_bar`
    style: str  # what tells it from another symbol with this stem
    sub: Sequence[Node] = ()
    marks: tuple[str, ...] = ()  # primes, stars and words above the line
    upper: Sequence[Node] = ()  # the n of `x^{(n)}`
    power: Sequence[Node] = ()

    @property
    def is_word(self) -> bool:
        return self.style in ("word", "operator")

    @property
    def family(self) -> str:
        """The name of the sequence whose entry it may be."""
        return legal("_".join([self.stem, *self.marks]))

    @property
    def name(self) -> str:
        """Its name, if its scripts are no indices."""
        upper = ["sup", label(self.upper)] if self.upper else []
        return legal("_".join([self.stem, *[label(self.sub)] * bool(self.sub), *self.marks, *upper]))

    @property
    def look(self) -> str:
        """The same for all that print alike, whether a subscript is upright or not."""
        sub = re.sub(r"\\(text|mathrm|operatorname)|\s|\\(?=m(in|ax))", "", look(self.sub))
        sub = sub if "_" in sub or "^" in sub else re.sub("[{}]", "", sub)
        style = "word" if self.is_word else self.style
        return f"{self.stem} {style} {sub} {self.marks} {look(self.upper)}"


def legal(name: str) -> str:
    """A name that the language has taken gets an underscore."""
    return f"{name}_" if name in _TAKEN else name


def is_letter(text: str) -> bool:
    return text in LETTERS or (len(text) == 1 and text.isascii() and text.isalpha())


def word_of(node: Node) -> str | None:
    """The letters and digits of upright text, with `_` between its words."""
    if node.text not in UPRIGHT:
        return None
    if node.args and not all(inner.is_bare and not inner.args for inner in node.args[0]):
        return None
    text = spelled(node.inside) if node.text == "\\text" else "".join(texts_of(node.args[0]))
    text = re.sub(r"\\(rm|it|bf|sf|tiny|small|scriptsize|footnotesize|upshape|normalfont)\b|[{}]", "", text)
    text = re.sub(r"(\\[_,]|[-. ,])+", "_", text.strip(" ."))
    return text if re.fullmatch(r"[^\W_](\w*[^\W_])?", text, re.ASCII) else None


def label(nodes: Sequence[Node]) -> str:
    """A script as part of a name."""
    text, joined = "", False
    for node in nodes:
        plain = node.is_bare and (node.is_number or (is_letter(node.text) and len(node.text) == 1))
        if node.text in MARKS and node.is_bare:
            part = MARKS[node.text]
        elif node.text in FUNCTIONS and node.is_bare:
            part = node.text[1:]
        elif node.is_number and not node.sub:
            part = "_to_".join([node.text.replace(".", "_"), *[label(node.sup or [])] * bool(node.sup)])
        elif (word := word_of(node)) and node.is_bare:
            part = word
        elif symbol := symbol_of(node):
            part = "_".join([symbol.name.rstrip("_"), *[label(symbol.power)] * bool(symbol.power)])
        elif node.text in ("(", "[", "\\{", "{", "\\frac") and node.args and node.is_bare:
            part = "_over_".join(map(label, node.args))
        else:
            raise LatexError(f"{shown([node])} cannot be read as part of a name", node.token)
        text += "_" * bool(text and part and not (plain and joined)) + part
        joined = plain
    return text


def _is_counter(nodes: Sequence[Node]) -> bool:
    """Whether it looks like the number of a step: `n`, `2`, `k+1`, or a list of such."""
    shape = "".join("a" if node.is_number or symbol_of(node) else node.text for node in nodes)
    return bool(re.fullmatch(r"a([-+]a)?(,a)*", shape))


def _raised(symbol: Symbol, sup: Sequence[Node]) -> Symbol | None:
    """Tells the labels above the line from an exponent."""
    if symbol.power and sup:
        return None
    marks, upper, rest = list(symbol.marks), symbol.upper, list(sup)
    while rest and rest[0].text in _RAISED_MARKS and rest[0].is_bare:
        marks.append(MARKS[rest.pop(0).text])
    if len(rest) == 1 and rest[0].is_bare and (symbol.stem != "e" or symbol.sub):
        (node,) = rest
        if node.text in _ALONE_MARKS or word_of(node):
            marks, rest = [*marks, word_of(node) or MARKS[node.text]], []
        elif node.is_bracket("(") and _is_counter(node.args[0]) and not upper:
            upper, rest = node.args[0], []
    return symbol._replace(marks=tuple(marks), upper=upper, power=rest or symbol.power)


def _base(node: Node) -> Symbol | None:
    if is_letter(node.text):
        return Symbol(node.text.lstrip("\\"), "")
    if word := word_of(node):
        letter = node.token.face or "upright"
        style = "operator" if node.text == "\\operatorname" else "word" if word[1:] else letter
        return None if word[0].isdigit() else Symbol(word, "" if word == "e" else style)
    if node.text not in (*ACCENTS, *FONTS, "\\mathrm", "\\operatorname", "{") or not node.args:
        return None
    (inner,), suffix = node.args, FONTS.get(node.text, node.text[1:])
    if (
        node.text in FONTS
        and len(inner) > 1
        and all(n.is_bare and re.fullmatch("[A-Za-z]", n.text) for n in inner)
    ):
        return Symbol("".join(texts_of(inner)), "word")
    if len(inner) != 1 or not (symbol := symbol_of(inner[0])):
        return None
    if node.text in ("\\mathrm", "\\operatorname", "{"):
        return symbol
    if symbol.power and node.text in ACCENTS:
        return None  # the mean of a square is not the square of a mean
    return symbol._replace(stem=f"{symbol.stem}_{suffix}")


def symbol_of(node: Node) -> Symbol | None:
    symbol = _base(node)
    if symbol is None or (symbol.sub and node.sub):
        return None
    return _raised(symbol._replace(sub=node.sub or symbol.sub), node.sup or ())


def plain_name(node: Node) -> str | None:
    """The name of a node that is a symbol, with a power or without. None for any other."""
    try:
        return symbol.name if (symbol := symbol_of(node)) else None
    except LatexError:
        return None


def lone_name(nodes: Sequence[Node]) -> str | None:
    """The name of a symbol that is all there is."""
    symbol = symbol_of(nodes[0]) if len(nodes) == 1 else None
    return plain_name(nodes[0]) if symbol and not symbol.power else None
