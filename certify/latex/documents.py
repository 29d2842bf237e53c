"""A paper as its prose, mathematics, comments and environments, in order and with macros expanded."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from certify.latex.errors import LatexError, Missing
from certify.latex.expander import DISPLAYS, Expander
from certify.latex.files import Files
from certify.latex.macros import Macro
from certify.latex.stream import BRACES
from certify.latex.tokens import PARAGRAPH, Source, Token, printed, spelled

AnyPath = str | os.PathLike[str]
_CLOSINGS = {
    "$": "$", "$$": "$", "\\(": "\\)", "\\[": "\\]",
    **{f"\\begin{{{name}}}": f"\\end{{{name}}}" for name in (*DISPLAYS, "math")},
}  # fmt: skip
MARK = re.compile(r"[%\s]*certify\s*:", re.IGNORECASE)
_LONGEST_FORMULA = 100_000
_INLINE = ("$", "\\(", "math")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(.*)\}", re.DOTALL)


@dataclass(slots=True)
class Prose:
    tokens: list[Token]


@dataclass(eq=False, slots=True)
class Math:
    tokens: list[Token]  # between the delimiters
    environment: str
    opening: Token
    closing: Token

    @property
    def display(self) -> bool:
        return self.environment not in _INLINE

    @property
    def labels(self) -> tuple[str, ...]:
        return labels_in(self.tokens)

    @property
    def printed(self) -> str:
        return printed([self.opening, self.closing])


@dataclass(slots=True)
class Comment:
    text: str
    token: Token
    macros: Mapping[str, Macro]  # for one that is for certify: those in force


@dataclass(slots=True)
class Begin:
    name: str
    token: Token


@dataclass(slots=True)
class End:
    name: str
    token: Token


Item = Prose | Math | Comment | Begin | End


@dataclass
class Document:
    items: list[Item]  # of its body
    theorems: dict[str, str]  # the title of each such environment
    problems: list[LatexError]  # those that cost only a part
    macros: dict[str, Macro]
    front: list[Comment]  # the comments before its body
    lacking: list[LatexError]  # the problems that are only files which its preamble lacks


@dataclass(eq=False)
class Preamble:
    """The author's macros, for texts that stand outside the paper."""

    macros: Mapping[str, Macro]
    problems: Sequence[LatexError] = ()

    @classmethod
    def of(cls, paths: Sequence[AnyPath]) -> Preamble:
        document = load(paths[-1], paths[:-1])
        return cls(document.macros, document.problems)


NO_PREAMBLE = Preamble({})


def labels_in(tokens: Iterable[Token]) -> tuple[str, ...]:
    return tuple(label.strip() for label in re.findall(r"\\label ?\{([^{}]*)\}", spelled(tokens)))


def _mathematics(tex: Expander, opening: Token) -> Math | None:
    """What follows an opening. If it is never closed, or is too long, that is noted."""
    if opening.text == "$" and (second := tex.stream.next()):
        if second.text == "$":
            opening = opening.saying("$$")
        else:
            tex.stream.push([second])
    tokens, depth, closing = list[Token](), 0, _CLOSINGS[opening.text]
    tex.in_mathematics = True
    while token := tex.next():
        if token.text == closing and (depth <= 0 or closing not in ("$", "\\)")):
            break
        is_display = token.text in _CLOSINGS and token.text not in ("$", "\\(") and depth <= 0
        if is_display or token.text == "\\end{document}" or (token.text == PARAGRAPH and closing == "$"):
            tex.stream.push([token])
            token = None
            break
        depth += BRACES.get(token.text, 0)
        tokens.append(token)
    tex.in_mathematics = False
    if token and opening.text == "$$":
        token = tex.stream.take("$")
    if token is None:
        tex.note(f"this {opening.text} is never closed", opening)
        return None
    if len(tokens) > _LONGEST_FORMULA:
        tex.note(f"a formula has more than {_LONGEST_FORMULA:,} tokens, which is the limit", opening)
        return None
    named = _ENVIRONMENT.fullmatch(opening.text)
    if named and re.match("alignat|IEEE", named[2]):  # their first argument lays out the columns
        tokens = tokens[next((at + 1 for at, t in enumerate(tokens) if t.text == "}"), 0) :]
    return Math(tokens, named[2] if named else opening.text, opening, token)


def _items(tex: Expander, source: Source) -> Iterator[Item]:
    tex.stream.open(source)
    prose: list[Token] = []
    comments, documents = tex.stream.comments, 0
    while True:
        token = tex.next()
        item: Item | None = None
        if token and token.text in _CLOSINGS:
            item = _mathematics(tex, token)
        elif token and token.text[-1] == "}" and (named := _ENVIRONMENT.fullmatch(token.text)):
            item = (Begin if named[1] == "begin" else End)(named[2], token)
        if prose and (item or comments or not token):
            yield Prose(prose)
            prose = []
        if comments:
            yield from (
                Comment(
                    one.text[1:], one, tex.macros.snapshot() if MARK.match(one.text) else NO_PREAMBLE.macros
                )
                for one in comments
            )
            comments.clear()
        if token is None:
            return
        if item is None:
            prose.append(token)
            continue
        yield item
        if isinstance(item, Begin | End) and item.name == "document":
            if not documents:
                tex.lacking = [problem for problem in tex.problems if isinstance(problem, Missing)]
            documents += 1 if isinstance(item, Begin) else -1
            if not documents and tex.stream.lexers:
                tex.stream.lexers[-1].skip_past(None)


def _document(tex: Expander, items: list[Item]) -> Document:
    starts = (at + 1 for at, one in enumerate(items) if isinstance(one, Begin) and one.name == "document")
    start = next(starts, 0)
    body = [one for one in items[start:] if not (isinstance(one, Begin | End) and one.name == "document")]
    front = [one for one in items[:start] if isinstance(one, Comment)]
    return Document(body, tex.theorems, tex.problems, tex.macros.known, front, tex.lacking)


def load(path: AnyPath, preambles: Iterable[AnyPath] = ()) -> Document:
    """Of the preambles, which may be whole documents, only the definitions count."""
    paths = [*map(Path, preambles), Path(path)]
    tex = Expander(Files(paths))
    for one in paths:
        source = tex.files.read(one, str(one))
        source.name = one.name if one is paths[-1] else source.name
        tex.packages.add(one.name)
        tex.lacking = [problem for problem in tex.problems if isinstance(problem, Missing)]
        items = list(_items(tex, source))
    return _document(tex, items)


def typed(text: str, macros: Mapping[str, Macro] = {}, name: str = "") -> Document:
    """A text that includes no files."""
    tex = Expander(Files([]), dict(macros))
    return _document(tex, list(_items(tex, Source(name, text))))
