"""Reads the `% certify:` comments of a paper, and gives each display that they mark as a claim's table."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from certify.kernel.errors import InputError
from certify.language.latex import halves, holds_latex
from certify.latex.documents import MARK, AnyPath, Comment, Document, Math, Preamble, Prose, load
from certify.latex.errors import LatexError
from certify.latex.texts import Given, Mixed, mixed
from certify.latex.tokens import PARAGRAPH, Token

_KEY = re.compile(r"\s*([^\s:=$]*)(?:\s*[:=](?=\s|\$)|:)?\s*(.*?)\s*", re.DOTALL)
_NO_COLON = re.compile(r"[%\s]*certify\s*($|(assume|integers?|define|exists|expect)\b)", re.IGNORECASE)
_OF_THE_FILE = ("define", "preamble", "title")
_NAMES = re.compile(r"\$[^$]*\$|\\\(.*?\\\)|[^\s,]+")
_MATHEMATICS, _WORDS = ("assume", "proof"), ("integers", "exists", "tags")


class Marked(NamedTuple):
    table: dict[str, Any]  # as in a claim file
    show: Mixed
    define: dict[Given, Given]
    place: str
    mistake: str


class Paper(NamedTuple):
    title: str
    claims: list[Marked]
    remarks: list[str]


def _key(comment: Comment) -> tuple[str, str] | None:
    mark = MARK.match(comment.text)
    found = mark and _KEY.fullmatch(comment.text, mark.end())
    return (found[1].lower(), found[2]) if found else None


def _comments(document: Document) -> Iterator[tuple[Comment, str, str]]:
    for item in (*document.front, *document.items):
        if isinstance(item, Comment) and (found := _key(item)):
            yield item, *found


def _document(path: Path, preambles: Sequence[AnyPath]) -> Document:
    document, named = load(path, preambles), []
    for comment, key, value in _comments(document):
        if key == "preamble":
            named.append(path.parent / value)
            if not Path(os.path.realpath(named[-1])).is_relative_to(os.path.realpath(path.parent)):
                raise LatexError(
                    f"{value} is outside the paper's folder: name it by --preamble", comment.token
                )
    return load(path, [*preambles, *named]) if named else document


def _groups(document: Document) -> Iterator[tuple[list[Comment], Math | None]]:
    """Each run of marks with its display: the next, if that comes before a paragraph of text has ended."""
    marks: list[Comment] = []
    worded, last = False, None
    for item in (*document.front, *document.items):
        if isinstance(item, Comment) and _key(item):
            if last and (last.closing.file, last.closing.line) == (item.token.file, item.token.line):
                yield [item], last
                continue
            if worded and all((_key(mark) or "-")[0] in _OF_THE_FILE for mark in marks):
                yield marks, None
                marks = []
            marks, worded = [*marks, item], False
        elif isinstance(item, Math) and item.display:
            of_the_file = worded and all((_key(mark) or "-")[0] in _OF_THE_FILE for mark in marks)
            yield marks, None if of_the_file else item
            marks, worded, last = [], False, item
        elif marks and isinstance(item, Prose | Math):
            for token in item.tokens:
                if token.text == PARAGRAPH and worded and marks:
                    yield marks, None
                    marks = []
                worded = worded or token.text[0].isalnum()
    yield marks, None


def _given(text: str, comment: Comment) -> Given:
    """A text with the macros that hold where it stands."""
    return mixed(text, Preamble(comment.macros)) if holds_latex(text) else text


def _table(marks: Sequence[Comment]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for mark in marks:
        key, value = _key(mark) or ("", "")
        key = {"integer": "integers", "tag": "tags"}.get(key, key)
        if key == "show" or (value and not key):
            raise InputError(
                "the display is what is shown: a comment starts with a key, as in '% certify: assume $x > 0$'"
            )
        if key and not value:
            raise InputError(f"nothing follows the key {key!r}")
        if key in _MATHEMATICS or key in _WORDS:
            texts = _NAMES.findall(value) if key in _WORDS else [value]
            table.setdefault(key, []).extend(text if key == "tags" else _given(text, mark) for text in texts)
        elif key in ("note", "source") and key in table:
            table[key] += f" {value}"
        elif key in table:
            raise InputError(f"the key {key!r} stands twice")
        elif key and key not in _OF_THE_FILE:
            table[key] = value
    return table


def _define(marks: Sequence[Comment], define: dict[Given, Given], heads: dict[str, Given]) -> None:
    """A definition holds from its place on, until one with the same left side."""
    for mark in marks:
        key, value = _key(mark) or ("", "")
        if key != "define":
            continue
        if not (sides := halves(value)):
            raise LatexError("define takes NAME = VALUE", mark.token)
        try:
            head = heads.setdefault("".join(sides[0].split()), _given(sides[0], mark))
            define[head] = _given(sides[1], mark)
        except InputError as error:
            raise LatexError(f"define: {error}", mark.token) from None


def _place(path: Path, token: Token) -> str:
    return f"{path.parent / token.file}:{token.line}"


def _near_marks(path: Path, document: Document) -> Iterator[str]:
    for item in (*document.front, *document.items):
        if isinstance(item, Comment) and _NO_COLON.match(item.text):
            yield f"{_place(path, item.token)}: this comment marks nothing: a mark is '% certify:'"


def read_paper(path: Path, preambles: Sequence[AnyPath]) -> Paper:
    """What is not read may hide a claim, and so is an error, but for a file that the preamble lacks."""
    document = _document(path, preambles)
    for problem in document.problems:
        if problem not in document.lacking:
            raise problem
    runs: list[tuple[list[Comment], Math | None]] = []
    for marks, math in _groups(document):
        if math and runs and runs[-1][1] is math:
            runs[-1][0].extend(marks)
        elif marks:
            runs.append((marks, math))
    define: dict[Given, Given] = {}
    heads: dict[str, Given] = {}
    claims, unnamed = [], 0
    for marks, math in runs:
        _define(marks, define, heads)
        keys = {(_key(mark) or "-")[0] for mark in marks}
        if keys <= {*_OF_THE_FILE} - ({"define"} if math else set()):
            continue
        table, mistake = {}, "" if math else "no display follows this comment in its paragraph"
        try:
            table = _table(marks)
        except InputError as error:
            mistake = str(error)
        if "id" not in table:
            unnamed += not (math and math.labels)
            table["id"] = math.labels[0] if math and math.labels else f"display-{unnamed}"
        place = _place(path, math.opening if math else marks[0].token)
        claims.append(
            Marked(table, Mixed(("", ""), (math,)) if math else Mixed(("",)), dict(define), place, mistake)
        )
    title = next((value for _, key, value in _comments(document) if key == "title"), "")
    return Paper(title, claims, [*map(str, document.lacking), *_near_marks(path, document)])
