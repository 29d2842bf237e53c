"""Takes a formula apart into chains of relations and the words between them, across the rows of a display."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from certify.latex.cleaning import clean
from certify.latex.tokens import SPACE, Token, spelled
from certify.latex.vocabulary import (
    CONNECTIVES,
    DOUBTFUL_BREAK,
    LINKING_WORDS,
    OPERATORS,
    RELATIONS,
    ROWS,
    depth_change,
)

GAP = "\\quad"
_THIN, _BREAK = ("\\,", SPACE), "\\\\"
_MODULI = ("\\pmod", "\\mod")
_DEFINING = re.compile(r"\W*(def|Delta|triangle|df)\w*\W*")
_OTHER_SENSE = re.compile(r"[^\w(]*(d|D|p|P|law|a\.?s|a\.?e|[iI]\.?[iI]\.?[dD]|\?)\W*")


def _wording(note: Sequence[Token]) -> str:
    return re.sub(r"\\(text|mathrm|tiny)", "", spelled(note))


class Sign(NamedTuple):
    relation: str
    token: Token
    note: Sequence[Token] = ()
    scripted: bool = False  # the note is a script, and does not stand above or below the sign

    @property
    def is_qualified(self) -> bool:
        """Whether its note may be more than a reason: a condition, or another sense of the sign."""
        note = _wording(self.note)
        if _DEFINING.fullmatch(note):
            return False
        if _OTHER_SENSE.fullmatch(note) or any(token.text in RELATIONS for token in self.note):
            return True
        return self.scripted and not re.search(r"\(|ref\b", note)


@dataclass
class Chain:
    """There is one side more than there are signs. A side may be empty."""

    row: int
    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    signs: list[Sign] = field(default_factory=list)
    labels: tuple[str, ...] = ()

    @property
    def tokens(self) -> list[Token]:
        rest = (t for sign, side in zip(self.signs, self.sides[1:], strict=True) for t in (sign.token, *side))
        return [*self.sides[0], *rest]


@dataclass
class Words:
    text: str
    tokens: list[Token]
    row: int
    aside: bool = False  # a tag, or text between rows


class _Piece(NamedTuple):
    """A token with its arguments, or a bracket with all that it holds."""

    kind: str  # "sign", "operator", "operand", "words", "separator", "gap", "label", "&" or "break"
    tokens: list[Token]


def _extent(tokens: Sequence[Token], at: int) -> int:
    """The end of what opens here. In braces only braces count, since text may hold a lone bracket."""
    depth = braces = 0
    for end in range(at, len(tokens)):
        text = tokens[end].text
        if braces or text == "{":
            braces += (text == "{") - (text == "}")
        elif text not in ROWS:
            depth += depth_change(text)
        if depth <= 0 and not braces:
            return end + 1
    return len(tokens)


def _piece(tokens: Sequence[Token], at: int) -> _Piece:
    text, end = tokens[at].text, _extent(tokens, at)
    if text == "\\{" and tokens[at + 1 : at + 2] and tokens[at + 1].text.startswith("\\begin"):
        after = _extent(tokens, at + 1)  # the brace of cases has no partner
        end = after if tokens[after - 1].text not in ROWS else at + 1
    texts = ("\\text", "\\intertext", "\\tag", "\\mathrm", "\\operatorname", "^", "_")
    for _ in range(2 if text in ("\\overset", "\\underset") else text in texts):
        end = _extent(tokens, end) if end < len(tokens) else end
    own = list(tokens[at:end])
    stacked = text in ("\\overset", "\\underset") and len(own) > 5 and _extent(own, 1) == len(own) - 3
    if text in RELATIONS or (stacked and own[-2].text in RELATIONS):
        return _Piece("sign", own)
    if text in (",", ";", ":") or text in CONNECTIVES:
        return _Piece("separator", own)
    if text.startswith("\\label{"):
        return _Piece("label", own)
    kinds = {"&": "&", _BREAK: "break", GAP: "gap", "\\intertext": "words", "\\tag": "words"}
    return _Piece(kinds.get(text, "operator" if text in OPERATORS else "operand"), own)


def _is_inside_number(tokens: Sequence[Token], at: int) -> bool:
    """Whether this comma or point is that of `12,345` or `0.5`."""
    ahead = "".join(token.text[0] for token in tokens[at : at + 5])
    return bool(
        re.match(r"\.\d", ahead)
        or (at and tokens[at - 1].text.isdigit() and re.match(r",\d{3}(?!\d)", ahead))
    )


def _pieces(tokens: Sequence[Token]) -> list[_Piece]:
    pieces: list[_Piece] = []
    thin: list[Token] = []
    at = 0
    while at < len(tokens):
        piece, text = _piece(tokens, at), tokens[at].text
        if text in (",", "."):
            piece = piece._replace(kind="operand" if _is_inside_number(tokens, at) else "separator")
        at += len(piece.tokens)
        if text in _THIN:
            thin += piece.tokens
            continue
        if text in ("^", "_") and pieces and pieces[-1].kind in ("sign", "operand"):
            pieces[-1].tokens.extend(piece.tokens)
        elif text not in ROWS:
            if thin and pieces and piece.kind == pieces[-1].kind == "operand":
                pieces[-1].tokens.extend(thin)
            pieces.append(piece)
        thin = []
    return [
        piece._replace(kind="words") if _is_prose(pieces, at) else piece for at, piece in enumerate(pieces)
    ]


def _inside_text(tokens: Sequence[Token]) -> list[Token]:
    return list(tokens[2 : _extent(tokens, 1) - 1])


def _is_prose(pieces: Sequence[_Piece], at: int) -> bool:
    """Whether this is text between formulas, and not the name of a quantity."""
    tokens = pieces[at].tokens
    before = pieces[at - 1].kind if at else "break"
    after = pieces[at + 1] if at + 1 < len(pieces) else _Piece("break", [])
    if tokens[0].text in ("(", "[") and tokens[1:2] and tokens[1].text in ("\\text", "\\eqref", "\\ref"):
        return before in ("gap", "&") and after.kind not in ("sign", "operator", "operand")
    if tokens[0].text not in ("\\text", "\\mathrm", "\\operatorname") or _extent(tokens, 1) < len(tokens):
        return False
    text = spelled(_inside_text(tokens)).replace("\\,", " ").replace("~", " ")
    if (text.lower().split() or [""])[0].rstrip(",:") in LINKING_WORDS or re.match(r"\s*[(\[,.;]|.*\$", text):
        return True
    if tokens[0].text != "\\text" or before in ("sign", "operator") or after.kind in ("sign", "operator"):
        return False
    if " " in text:
        return True
    return before in ("gap", "&") and after.kind != "operand"


def _sign(tokens: list[Token]) -> Sign:
    stacked = tokens[0].text not in RELATIONS
    end = _extent(tokens, 1) if stacked else 0
    token = tokens[end + stacked]
    scripts = tokens[end + 3 :] if stacked else tokens[1:]
    note, scripted = [*tokens[2 : max(end - 1, 0)], *scripts[2:-1]], bool(scripts)
    defining = token.text == "=" and _DEFINING.fullmatch(_wording(note))
    return Sign(":=" if defining else RELATIONS[token.text], token, note, scripted)


def _prose(tokens: list[Token], row: int) -> Iterator[Chain | Words]:
    """The words of a text, and the formulas among them."""
    aside, inside = tokens[0].text in ("\\tag", "\\intertext"), False
    if tokens[0].text in ("(", "["):
        yield Words(re.sub(r"\\text|[{}]", "", spelled(tokens)), tokens, row)
        return
    run: list[Token] = []
    for token in [*_inside_text(tokens), tokens[-1].saying("$")]:
        if token.text not in ("$", "\\(", "\\)"):
            run.append(token)
            continue
        text = " ".join(re.sub(r"\\[, ;]|~|\\q?quad", " ", spelled(run)).split())
        if inside:
            for part in split(run):
                part.row = row
                yield part
        elif text or aside:
            yield Words(text, run or tokens, row, aside)
        run, inside = [], not inside


class _Splitter:
    def __init__(self) -> None:
        self.parts: list[Chain | Words] = []
        self.open: Chain | None = None  # the chain to which the next operand belongs
        self.main: Chain | None = None  # the chain with which a later row goes on
        self.row = 0

    def chain(self) -> Chain:
        if self.open is None:
            self.open = Chain(self.row)
            self.parts.append(self.open)
        return self.open

    def resumes(self, row: Sequence[_Piece]) -> bool:
        """Whether the row goes on with the main chain."""
        kinds = [piece.kind for piece in row if piece.kind not in ("gap", "label")]
        first = next(piece for piece in row if piece.kind not in ("gap", "label", "&"))
        if self.main is None or first.kind in ("words", "separator"):
            return False
        side = self.main.sides[-1]
        if first.kind == "sign" or not side or side[-1].text in OPERATORS:
            return True
        if first.kind == "operator" and (first.tokens[0].text != "-" or not self.main.signs):
            return True
        if "sign" in kinds and "&" in kinds[1:] and kinds[0] != "&":
            return False  # it has a left side of its own
        if first.kind == "operand" and (self.open is not self.main or (self.main.signs and "sign" in kinds)):
            return False
        if first.kind == "operand" or ("sign" in kinds and kinds[0] != "&"):
            side.append(first.tokens[0].saying(DOUBTFUL_BREAK))
        return True

    def repeats(self, chain: Chain, first: _Piece) -> bool:
        """Whether a row starts with the sign that ended the last, as some traditions have it."""
        side, text = chain.sides[-1], first.tokens[0].text
        if not side:
            return bool(chain.signs) and first.tokens[1:] == [] and chain.signs[-1].token.text == text
        if first.kind != "operator" or side[-1].text != text:
            return False
        side += [first.tokens[0].saying(DOUBTFUL_BREAK)] * (text == "-")
        return True

    def read(self, row: Sequence[_Piece]) -> None:
        solid = [at for at, piece in enumerate(row) if piece.kind not in ("gap", "label", "&")]
        if solid:
            self.open = self.main if self.resumes(row) else None
            if self.open and self.repeats(self.open, row[solid[0]]):
                solid = solid[1:]
        last_sign = max((at for at, piece in enumerate(row) if piece.kind == "sign"), default=-1)
        anchor, worded, signed, columns, previous = self.open, False, False, 0, -1
        for at in solid:
            piece, between = row[at], [one.kind for one in row[previous + 1 : at]]
            columns += between.count("&")
            parted = "gap" in between or ("&" in between and columns > 1)
            if parted and previous >= 0 and row[previous].kind not in ("sign", "operator"):
                starts = (piece.kind == "operand" and piece.tokens[0].text not in _MODULI) or (
                    piece.tokens[0].text == "-" and at < last_sign and signed
                )
                if starts or (piece.kind == "sign" and signed and between.count("&") > 1):
                    self.separate(Words(GAP, row[at - 1].tokens, self.row))
            previous, signed = at, signed or piece.kind == "sign"
            if piece.kind == "words":
                self.separate(*_prose(piece.tokens, self.row))
                worded = True
            elif piece.kind == "separator":
                self.separate(Words(piece.tokens[0].text, piece.tokens, self.row))
                worded = worded or piece.tokens[0].text == "\\forall"
            else:
                self.extend(piece)
                if not anchor and (columns or not worded):
                    self.main = self.open
                    anchor = self.open if columns else None
        labels = [
            token.text[7:-1] for one in row for token in one.tokens if token.text.startswith("\\label{")
        ]
        if labels:
            self.main = self.main or self.chain()
            self.main.labels += tuple(labels)

    def separate(self, *parts: Chain | Words) -> None:
        self.parts += parts
        self.open = None

    def extend(self, piece: _Piece) -> None:
        chain = self.chain()
        if piece.kind == "sign":
            chain.signs.append(_sign(piece.tokens))
            chain.sides.append([])
        else:
            chain.sides[-1] += piece.tokens


def _rows(pieces: Sequence[_Piece]) -> Iterator[list[_Piece]]:
    """Text between rows is a row of its own."""
    row: list[_Piece] = []
    for piece in pieces:
        if piece.kind == "break" or piece.tokens[0].text == "\\intertext":
            yield from [row] * bool(row or piece.kind == "break")
            yield from [[piece]] * (piece.kind != "break")
            row = []
        else:
            row.append(piece)
    yield row


def _without_columns(tokens: list[Token]) -> list[Token]:
    """An array that holds the whole display only lines it up."""
    texts = [
        token.text for token in tokens if token.text not in (*_THIN, ".", ",") and "\\label" not in token.text
    ]
    if texts[:1] == ["\\begin{array}"] and texts.count("\\end{array}") == 1 and texts[-1] == "\\end{array}":
        return [token for token in tokens if not token.text.endswith("{array}")]
    return tokens


def split(tokens: Sequence[Token]) -> list[Chain | Words]:
    splitter = _Splitter()
    for splitter.row, row in enumerate(_rows(_pieces(_without_columns(clean(tokens))))):
        splitter.read(sorted(row, key=lambda piece: piece.tokens[0].text == "\\tag"))  # a tag prints last
    parts = [part for part in splitter.parts if isinstance(part, Words) or part.signs or part.sides[0]]
    for part in parts:
        if isinstance(part, Chain) and any(t.text in _MODULI for t in part.sides[-1]):
            part.signs = [s._replace(relation="\\equiv") if s.relation == "=" else s for s in part.signs]
    return parts
