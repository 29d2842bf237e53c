"""Gives mathematics one spelling: without what changes only its looks, and with each argument in braces.

Other braces print as nothing, and so they go, unless a script follows. Cleaning twice changes nothing more.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

from certify.latex.tokens import (
    SPACE,
    Lexer,
    Source,
    Token,
    characters,
    is_command,
    is_run,
    spelled,
    stripped,
)
from certify.latex.vocabulary import (
    ARGUMENTS,
    BIG,
    EXTREMA,
    FUNCTIONS,
    LETTERS,
    LOOKS,
    RELATIONS,
    SIDED,
    SIZES,
    SWITCHES,
    SYNONYMS,
    TEXTS,
    TOO_DEEP,
    UPRIGHT,
    depth_change,
)

MAX_DEPTH = 60
_INFIX = {"\\over": "\\frac", "\\choose": "\\binom"}
_PAIRS = {
    (":", "="): "\\coloneqq", ("=", ":"): "\\eqqcolon", ("<", "="): "\\le", (">", "="): "\\ge",
    ("\\not", "="): "\\ne", ("\\not", "\\in"): "\\notin", ("\\not", "\\mid"): "\\nmid", ("<", "<"): "\\ll",
    (">", ">"): "\\gg", ("\\not", "\\le"): "\\nleq", ("\\not", "\\ge"): "\\ngeq", ("\\not", "<"): "\\nless",
    ("\\not", ">"): "\\ngtr", ("\\lim", "\\sup"): "\\limsup", ("\\lim", "\\inf"): "\\liminf",
    ("=", "="): "=",
}  # fmt: skip
_PASTED = {"−": "-", "–": "-", "′": "'", "’": "'", "·": "\\cdot", "ε": "\\varepsilon", "ϵ": "\\epsilon"}
_SCRIPTS = dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "^") | dict.fromkeys("₀₁₂₃₄₅₆₇₈₉", "_")
_LABELS = re.compile("min|max|opt|init|final|crit|lim|mid|out|new|old|eff|tot|avg")
_NAMED = {*FUNCTIONS, *EXTREMA, "\\lim", "\\Pr", "\\det", "\\Re", "\\Im"}
_TAKES_LIMITS = {*BIG, *EXTREMA, *UPRIGHT, "\\mathbb", "\\mathbf", "\\Pr"}
_WITH_AN_OPTION = ("\\smash", "\\color", "\\textcolor", "\\footnote", "\\footnotemark")
# What a square bracket after each of these holds, if it is no mathematics.
_LAYOUTS = {
    "\\\\": r"[-+\d. ]*(pt|mm|cm|em|ex|in|\\\w+)",
    "\\MoveEqLeft": r"[\d.]+",
    **dict.fromkeys(("\\begin{aligned}", "\\begin{gathered}"), "[tbc]"),
}
_SKIPS = ("\\hspace", "\\mspace", "\\kern", "\\mkern", "\\hskip", "\\mskip")


def _pasted(token: Token) -> Iterator[Token]:
    """The TeX for a character such as α or ≤."""
    if unicodedata.category(token.text) == "Cf":
        return
    if not (tex := _PASTED.get(token.text)):
        from pylatexenc.latexencode import get_builtin_uni2latex_dict

        tex = re.sub(r"^\\ensuremath\{(.*)\}$", r"\1", get_builtin_uni2latex_dict().get(ord(token.text), ""))
        tex = re.sub(r"^\\text(times|div|pm|mu|lnot|ellipsis)$", r"\\\1", tex).replace("ellipsis", "dots")
    if not tex or tex.startswith("\\text") or not (tex[1:2].isalpha() or len(tex) == 1):
        yield token
        return
    lexer = Lexer(Source("", tex), lambda comment: None)
    while part := lexer.next():
        yield token.saying(part.text)


def _single(tokens: Sequence[Token]) -> Iterator[Token]:
    """Commands and characters, with `^{2}` for a pasted ²."""
    for mark, run in groupby(tokens, lambda token: _SCRIPTS.get(token.text)):
        if mark:
            digits = [t.saying(unicodedata.normalize("NFKC", t.text)) for t in run]
            yield from [digits[0].saying(mark), *_in_braces(digits, digits[0])]
        else:
            yield from (one for t in run for one in (characters(t) if is_run(t.text) else [t]))


def _joined(text: str, first: Token, last: Token) -> Token:
    """One token in the place of several."""
    return Token(text, first.source, first.start, max(first.end, last.end * (last.source is first.source)))


def _in_braces(tokens: Sequence[Token], near: Token) -> list[Token]:
    first, last = (tokens[0], tokens[-1]) if tokens else (near, near)
    return [first.saying("{"), *tokens, last.saying("}")]


class _Cleaner:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = list(_single(tokens))
        self.texts = [SYNONYMS.get(token.text, token.text) for token in self.tokens]
        self.partner: dict[int, int] = {}  # of each opening brace
        opened = []
        for at, text in enumerate(self.texts):
            if text == "{":
                opened.append(at)
            elif text == "}" and opened:
                self.partner[opened.pop()] = at

    def solid(self, at: int, end: int) -> int:
        while at < end and self.texts[at] == SPACE:
            at += 1
        return at

    def sees(self, at: int, end: int) -> str:
        at = self.solid(at, end)
        return self.texts[at] if at < end else ""

    def extent(self, at: int, end: int, depth: int = 0) -> tuple[int, int, int]:
        """Where an argument starts and stops, and where the rest begins. `x^\\frac12` needs no braces."""
        at = self.solid(at, end)
        if at in self.partner:
            return at + 1, self.partner[at], self.partner[at] + 1
        if at >= end:
            return end, end, end
        stop = at + 1
        if self.texts[at] not in "^_" and depth < MAX_DEPTH:
            for _ in range(ARGUMENTS.get(self.texts[at], self.texts[at] in TEXTS)):
                stop = self.extent(stop, end, depth + 1)[2]
        return at, stop, stop

    def option(self, at: int, end: int) -> tuple[int, int] | None:
        """The inside of a short `[...]`."""
        at = self.solid(at, end)
        if self.sees(at, end) != "[" or "]" not in (ahead := self.texts[at : min(end, at + 60)]):
            return None
        return at + 1, at + ahead.index("]")

    def argument(self, at: int, end: int, depth: int, raw: bool = False) -> tuple[list[Token], int]:
        """It is in braces."""
        start, stop, rest = self.extent(at, end)
        inner = self.tokens[start:stop] if raw else self.run(start, stop, depth + 1)
        if rest > stop:
            return [self.tokens[start - 1], *inner, self.tokens[stop]], rest
        return _in_braces(inner, self.tokens[at - 1]), rest

    def run(self, at: int, end: int, depth: int) -> list[Token]:
        if depth > MAX_DEPTH and at < end:
            return [self.tokens[at].saying(TOO_DEEP)]
        out: list[Token] = []
        starts = [0]  # of the open \left, within which \over works
        while at < end:
            token, text = self.tokens[at].saying(self.texts[at]), self.texts[at]
            at += 1
            if text in _INFIX:
                stop = self.group_end(at, end)
                top, bottom = out[starts[-1] :], self.run(at, stop, depth + 1)
                out[starts[-1] :] = [token.saying(_INFIX[text]), *_in_braces(top, token)]
                out += _in_braces(bottom, token)
                at = stop
                continue
            at = self.step(token, at, end, depth, out)
            if text == "\\left":
                starts.append(len(out))
            elif text == "\\right" and starts[1:]:
                starts.pop()
            elif text in ("&", "\\\\"):
                starts[-1] = len(out)
        return out

    def group_end(self, at: int, end: int) -> int:
        depth = 0
        while at < end and (depth or self.texts[at] not in ("\\right", "&", "\\\\")):
            depth += (self.texts[at] == "\\left") - (self.texts[at] == "\\right")
            at = self.partner.get(at, at) + 1
        return at

    def step(self, token: Token, at: int, end: int, depth: int, out: list[Token]) -> int:
        """Deal with a token, and say where the rest begins."""
        text = token.text
        if at - 1 in self.partner:
            return self.group(at, end, depth, out)
        if text in SIZES:
            return self.sized(token, at, end, out)
        if text in LOOKS:
            if text in _WITH_AN_OPTION and (option := self.option(at, end)):
                at = option[1] + 1
            for _ in range(LOOKS[text]):
                at = self.extent(at, end)[2]
            return at
        if text in _SKIPS:
            out.append(token.saying("\\quad" if text[1] == "h" else "\\,"))
            return self.past_length(at, end)
        if text in SWITCHES:
            stop = self.group_end(at, end)
            font = self.with_face(token.saying(SWITCHES[text]), at)
            self.add_font(font, _in_braces(self.run(at, stop, depth + 1), token), out)
            return stop
        if text in ARGUMENTS or text in TEXTS:
            return self.command(token, at, end, depth, out)
        if text in ("\\eqno", "\\leqno"):
            out += [token.saying("\\tag"), *_in_braces(self.tokens[at:end], token)]
            return end
        if text == "\\num":
            return self.number(token, at, end, out)
        if text == "\\label":
            start, stop, at = self.extent(at, end)
            out.append(token.saying(f"\\label{{{spelled(self.tokens[start:stop]).strip()}}}"))
        elif text in _LAYOUTS:
            option = self.option(at, end)
            if (
                option
                and self.spelled(*option) not in LETTERS
                and re.fullmatch(_LAYOUTS[text], self.spelled(*option))
            ):
                at = option[1] + 1
            out += [token] * (text != "\\MoveEqLeft")
        elif text in ("\\begin{array}", "\\begin{alignedat}"):
            out.append(token)
            at = self.extent(at, end)[2]
        elif not text.isascii() and len(text) == 1:
            parts = list(_pasted(token))
            out += parts if parts == [token] else clean(parts)
        else:
            self.add(token, out)
        return at

    def number(self, token: Token, at: int, end: int, out: list[Token]) -> int:
        """siunitx's `\\num{1.5e-3}`"""
        start, stop, rest = self.extent(at, end)
        found = re.fullmatch(r"(-?[\d.]+)(?:[eE]([-+]?\d+))?", self.spelled(start, stop))
        if not found:
            out.append(token)
            return at
        tens = ["\\times", *"10^{", *found[2], "}"] if found[2] else []
        out += [_joined(text, token, self.tokens[rest - 1]) for text in ["(", *found[1], *tens, ")"]]
        return rest

    def spelled(self, start: int, stop: int) -> str:
        return spelled(self.tokens[start:stop]).strip()

    def past_length(self, at: int, end: int) -> int:
        at += self.sees(at, end) == "*"
        bare = re.match(r"[-+ .\d]+(mu|pt|em|ex|mm|cm)", "".join(self.texts[at : min(end, at + 12)]))
        return at + bare.end() if bare else self.extent(at, end)[2]

    def add(self, token: Token, out: list[Token]) -> None:
        """A space is kept only between digits, where it may matter."""
        if out and out[-1].text == SPACE and not token.text.isdigit():
            out.pop()
        before = out[-1].text if out else ""
        if token.text == "]" and "\\in" in (before, out[-2].text if before == "\\," and out[1:] else ""):
            out.append(token.saying("("))
        elif pair := _PAIRS.get((before, token.text)):
            out[-1] = _joined(pair, out[-1], token)
        elif token.text == "." and before == "." and out[-2:-1] and out[-2].text == ".":
            out[-2:] = [_joined("\\dots", out[-2], token)]
        elif token.text != SPACE or before.isdigit() or before == ",":
            out.append(token)

    def group(self, at: int, end: int, depth: int, out: list[Token]) -> int:
        close = self.partner[at - 1]
        inner, before = self.run(at, close, depth + 1), out[-1].text if out else ""
        scripted = self.sees(close + 1, end) in ("^", "_", "'")
        unknown = is_command(before) and before not in _KNOWN and before not in RELATIONS
        if [token.text for token in inner] == [","] and before.isdigit():
            out.append(inner[0].saying(_COMMA))
        elif (
            (scripted and len(inner) > 1) or unknown or (scripted and not inner and before not in ("}", "'"))
        ):
            out += [self.tokens[at - 1], *inner, self.tokens[close]]
        elif inner:
            self.add(inner[0], out)
            out += inner[1:]
        return close + 1

    def sized(self, token: Token, at: int, end: int, out: list[Token]) -> int:
        start, stop, rest = self.extent(at, end)
        if stop != start + 1:
            return at
        text = self.texts[start]
        if text != ".":
            out.append(_joined(SIDED[SIZES[token.text]].get(text, text), token, self.tokens[start]))
        return rest

    def with_face(self, token: Token, at: int) -> Token:
        """A command, with the face that its name as written asks for."""
        face = re.fullmatch(r"\\(?:math|text)?(sf|tt)", self.tokens[at - 1].text)
        return token._replace(face=face[1]) if face else token

    def command(self, token: Token, at: int, end: int, depth: int, out: list[Token]) -> int:
        text, token, arguments = token.text, self.with_face(token, at), []
        side = "^" if self.tokens[at - 1].text.startswith("\\over") else "_"
        at += text in ("\\operatorname", "\\tag") and self.sees(at, end) == "*"
        if text == "\\sqrt" and (option := self.option(at, end)):
            token, at = token.saying("\\root"), option[1] + 1
            arguments.append(_in_braces(self.run(*option, depth + 1), token))
        for _ in range(ARGUMENTS.get(text, 1)):
            argument, at = self.argument(at, end, depth, raw=text in TEXTS)
            arguments.append(argument)
        inner = arguments[-1][1:-1]
        if text in UPRIGHT:
            self.add_font(token, arguments[0], out, depth)
        elif (
            text == "\\underset"
            and inner
            and inner[0].text in _TAKES_LIMITS
            and (inner[-1].text == "}" or not inner[1:])
        ):
            out += [*inner, token.saying("_"), *arguments[0]]
        elif text == "^" and inner and all(one.text == "'" for one in inner):
            out += inner
        elif text in "_^" and _LABELS.fullmatch("".join(one.text for one in inner)):
            out += [token, *_in_braces([token.saying("\\mathrm"), *arguments[0]], token)]
        elif text == "\\underbrace":  # the script on its own side is a note
            at = self.extent(self.solid(at, end) + 1, end)[2] if self.sees(at, end) == side else at
            out += inner if inner and inner[0].text in ("+", "-") else [token, *arguments[0]]
        else:
            out += [token, *(one for argument in arguments for one in argument)]
        return at

    def add_font(self, token: Token, argument: list[Token], out: list[Token], depth: int = 0) -> None:
        """`\\mathrm{log}` is `\\log`, and `\\text{$x$}` is x."""
        inner = stripped(argument[1:-1])
        texts = [one.text for one in inner if one.text != "\\,"]
        italic = len(texts) == 1 and token.source.text.startswith("\\mathit", token.start)
        name = "\\" + "".join(texts)
        name = "\\bmod" if name == "\\mod" else name
        if token.text in UPRIGHT and (name in _NAMED or name == "\\bmod"):
            out.append(_joined(name, token, argument[-1]))
        elif token.text == "\\text" and not texts:
            out.append(token.saying("\\,"))
        elif token.text == "\\text" and texts[0] == texts[-1] == "$" and texts.count("$") == 2:
            out += _Cleaner(inner).run(1, len(inner) - 1, depth + 1)
        elif token.text in UPRIGHT and re.fullmatch(r"[\d.]*\d", name[1:]):
            out += inner
        elif token.text in UPRIGHT and re.fullmatch("d[xyzt]", name[1:]):
            out += [token, *_in_braces(inner[:1], token), inner[-1]]
        elif italic or (token.text in UPRIGHT - {"\\text"} and texts and texts[0] in _STYLED):
            out += inner
        else:
            out += [token, *argument]


_COMMA = "\\@comma"  # `{,}` after a digit
_STYLED = {"\\mathrm", "\\mathbb", "\\mathbf", "\\mathcal", "\\text", *LETTERS, *_NAMED}
_KNOWN = {*LETTERS, *_NAMED, *BIG, *SYNONYMS.values(), "\\lvert", "\\rvert", "\\lVert", "\\rVert"}
_KNOWN |= {"\\lfloor", "\\rfloor", "\\lceil", "\\rceil", "\\times", "\\partial", "\\infty", "\\bmod"}
_SHAPES = {"\\,": "_", SPACE: "_", _COMMA: ";", ",": ",", ".": "."}
_GROUPED = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:(?:_+|;_*|,_*(?=0)|,!)\d{3}(?!\d))+|(?<=\.)(?:\d{3}_+)+\d")


def _numbers(tokens: list[Token]) -> list[Token]:
    """Without the separators of thousands that can be nothing else. Another `{,}` is a decimal comma."""

    def shape(token: Token) -> str:
        if token.text == "\\," and token.source.text.startswith("\\!", token.start):
            return "!"
        return token.text if token.text in tuple("0123456789") else _SHAPES.get(token.text, "x")

    text = "".join(map(shape, tokens))
    gone = {at for found in _GROUPED.finditer(text) for at in range(*found.span()) if not text[at].isdigit()}
    return [
        token.saying("." if text[at + 1 : at + 2].isdigit() else ",") if token.text == _COMMA else token
        for at, token in enumerate(tokens)
        if at not in gone
    ]


def _open_ends(tokens: list[Token]) -> list[Token]:
    """With `)` for the `[` that ends an interval, as in `x \\in [0, 1[`."""
    depth = 0  # of brackets since the last \in
    for at, token in enumerate(tokens):
        after = tokens[at + 1].text if at + 1 < len(tokens) else ","
        if (
            depth == 1
            and token.text == "["
            and after in (",", ".", "\\quad", "\\,", "\\text", "\\\\", "}", ":")
        ):
            tokens[at], depth = token.saying(")"), 0
        elif depth or (at and tokens[at - 1].text == "\\in" and token.text in ("(", "[")):
            depth += depth_change(token.text)
    return tokens


def clean(tokens: Sequence[Token]) -> list[Token]:
    cleaner = _Cleaner(tokens)
    return _open_ends(_numbers(cleaner.run(0, len(cleaner.tokens), 0)))
