"""Formulas as MathML, which browsers typeset with no script, and text as HTML."""

from __future__ import annotations

import html
import unicodedata
from collections.abc import Sequence

from certify.typeset.layout import Formula, lay_out
from certify.typeset.names import ACCENTS
from certify.typeset.text import visible

_OPERATORS = {"-": "−", "<=": "≤", ">=": "≥", "!=": "≠"}
_SPACES = {"mod": "0.3em", **dict.fromkeys("∧∨⇒⇔", "0.6em")}  # a connective parts more than a relation does
_FONTS = {"cal": "SCRIPT", "bf": "BOLD"}
_CELL = '<mtd columnalign="left" style="text-align:left;text-align:-webkit-left">'  # browsers differ


def escape(text: str) -> str:
    return html.escape(visible(text))


class _MathML:
    def number(self, digits: str) -> str:
        return f"<mn>{digits}</mn>"

    def letter(self, letter: str) -> str:
        upright = letter.isupper() and not letter.isascii()
        return f'<mi mathvariant="normal">{letter}</mi>' if upright else f"<mi>{letter}</mi>"

    def word(self, word: str) -> str:
        upright = ' mathvariant="normal"' * (len(word) == 1)
        return f"<mi{upright}>{escape(word)}</mi>"

    def operator(self, symbol: str, *, prefix: bool = False) -> str:
        form = "prefix" if prefix else "postfix" if symbol == "!" else "infix"
        space = f' lspace="{_SPACES[symbol]}" rspace="{_SPACES[symbol]}"' if symbol in _SPACES else ""
        return f'<mo form="{form}"{space}>{html.escape(_OPERATORS.get(symbol, symbol))}</mo>'

    def times(self, *, dot: bool) -> str:
        return "<mo>⋅</mo>" if dot else '<mspace width="0.15em"></mspace>'

    def row(self, *parts: str) -> str:
        return f"<mrow>{''.join(parts)}</mrow>"

    def fraction(self, top: str, bottom: str) -> str:
        return f"<mfrac>{top}{bottom}</mfrac>"

    def binomial(self, top: str, bottom: str) -> str:
        return self.fenced("(", f'<mfrac linethickness="0">{top}{bottom}</mfrac>', ")", tall=True)

    def raised(self, base: str, exponent: str) -> str:
        return f"<msup>{base}{exponent}</msup>"

    def lowered(self, base: str, index: str) -> str:
        return f"<msub>{base}{index}</msub>"

    def ranging(self, symbol: str, below: str, above: str) -> str:
        tag = "msubsup" if symbol == "∫" else "munderover"
        return f"<{tag}><mo>{symbol}</mo>{below}{above}</{tag}>"

    def limit(self, below: str) -> str:
        return f'<munder><mo lspace="0" rspace="0.15em">lim</mo>{below}</munder>'

    def styled(self, font: str, letter: str) -> str:
        """Browsers know a font only by the characters that Unicode has for it."""
        name = f"{_FONTS[font]} {'CAPITAL' if letter.isupper() else 'SMALL'} {letter.upper()}"
        older = font == "cal" and letter in "BEFHILMR"
        return f"<mi>{unicodedata.lookup(name if older else f'MATHEMATICAL {name}')}</mi>"

    def accented(self, accent: str, base: str) -> str:
        """Chromium would let it touch the letter."""
        style = "padding-bottom:0.12em" + ";font-size:55%" * (accent == "vec")
        return (
            f'<mover accent="true">{base}<mo stretchy="false" style="{style}">{ACCENTS[accent]}</mo></mover>'
        )

    def mark(self, name: str) -> str:
        return f'<mo lspace="0" rspace="0">{"∗" if name == "star" else "′"}</mo>'

    def scripted(self, base: str, below: str, above: str) -> str:
        return f"<msubsup>{base}{below}{above}</msubsup>" if below else self.raised(base, above)

    def root(self, inner: str) -> str:
        return f"<msqrt>{inner}</msqrt>"

    def fenced(self, left: str, inner: str, right: str, *, tall: bool) -> str:
        start = f'<mo stretchy="{str(tall).lower()}" lspace="0" rspace="0">'
        before, after = (f"{start}{fence}</mo>" if fence else "" for fence in (left, right))
        return self.row(before, inner, after)

    def cases(self, rows: Sequence[tuple[str, str, str]]) -> str:
        lines = (
            f"<mtr>{_CELL}{value}</mtd>{_CELL}<mtext>{words}&#160;</mtext>{test}</mtd></mtr>"
            for value, words, test in rows
        )
        return self.fenced("{", f"<mtable>{''.join(lines)}</mtable>", "", tall=True)


def typeset(formula: Formula) -> str:
    """Browsers do not break a line inside `<math>`, so each piece gets an element of its own."""
    pieces = lay_out(formula, _MathML())
    if pieces is None:
        return f"<code>{escape(formula.text)}</code>"
    joined = "<wbr>".join(f'<math displaystyle="true"><mrow>{piece}</mrow></math>' for piece in pieces)
    return f'<span class="formula" title="{escape(formula.text)}">{joined}</span>'
