"""Cuts a paper into sentences. In the text of one, the formula with number k stands as `⟦k⟧`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from certify.latex.documents import Begin, Document, End, Math, Prose
from certify.latex.splitting import Chain, Words, split
from certify.latex.stream import BRACES
from certify.latex.tokens import PARAGRAPH, Token, is_run, spelled

MARK = re.compile(r"⟦(\d+)⟧")
HEADING = re.compile(r"\\(part|chapter|section|subsection|subsubsection|paragraph|subparagraph)\b")
_ABBREVIATION = re.compile(
    r"\b([A-Za-z]\.[A-Za-z]|cf|eqn?s?|resp|st|al|vs|thm|lem|prop|cor|def|fig|sec|ineq|pp?|wrt|wlog|ch|no)$",
    re.I,
)
_STYLE = re.compile(r"\\(emph|text[a-z]{2}|em|it|bf|rm|noindent|[a-z]*skip|newline)\b|\\label ?\{[^{}]*\}")
_PIECE = re.compile(r"[A-Za-z][A-Za-z ,;:]*|.")  # of a run of text
_TRAILING = {" ", PARAGRAPH, "}", "&", "~", "\\,", "\\;", "\\ ", "\\\\", "\\quad", "\\qedhere", "\\nonumber"}
_LONGEST, _MOST_TEXT = 60, 3000  # formulas and characters; a longer sentence is cut, to keep the work linear


def start_of(words: Words) -> int:
    return words.tokens[0].start


@dataclass
class Formula:
    chain: Chain
    math: Math
    notes: list[Words] = field(default_factory=list)  # all the words of its display, such as tags, in order


@dataclass
class Sentence:
    text: str = ""
    formulas: list[Formula] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    opens: str = ""  # "paragraph", "item", or the command of a heading


def _ends_with_stop(tokens: list[Token]) -> bool:
    text = spelled(token for token in tokens if token.text not in _TRAILING)
    text = re.sub(r"\\(label|tag\*?|end) ?\{[^{}]*$|\\(end\{\w+\}|notag)", "", text)
    return text.endswith(".") and not text.endswith(("..", "\\right."))


class _Cutter:
    def __init__(self) -> None:
        self.current, self.done = Sentence(), list[Sentence | Begin | End]()
        self.stopped = ""  # why the sentence may be over: a "stop", a "display", or a "paragraph"
        self.outer: list[tuple[Sentence, str, int]] = []  # what footnotes have interrupted
        self.depth = 0

    def finish(self, opens: str = "") -> None:
        sentence, self.stopped = self.current, ""
        sentence.labels = re.findall(r"\\label ?\{([^{}]*)\}", sentence.text)
        sentence.text = " ".join(re.sub(r"\\[ ,;\\]|[{}~]", " ", _STYLE.sub(" ", sentence.text)).split())
        if sentence.text or sentence.labels:
            self.done.append(sentence)
            self.current = Sentence(opens=opens)
        else:
            self.current = Sentence(
                opens=sentence.opens if "\\" in sentence.opens else opens or sentence.opens
            )

    def _before(self, text: str) -> None:
        """End the sentence, if this is the start of another."""
        if self.stopped == "paragraph" or (self.stopped == "gap" and text[0].isupper()):
            self.finish("paragraph")
        elif (self.stopped == "stop" and not text[0].islower()) or (self.stopped and text[0].isupper()):
            self.finish()
        self.stopped = ""

    def _footnote(self, text: str) -> None:
        self.depth += BRACES.get(text, 0)
        if text == "\\footnote":
            self.outer.append((self.current, self.stopped, self.depth))
            self.current, self.stopped = Sentence(), ""
        elif text == "}" and self.outer and self.depth <= self.outer[-1][2]:
            self.finish()
            self.current, self.stopped, _ = self.outer.pop()

    def prose(self, tokens: list[Token]) -> None:
        for text in (
            text for t in tokens for text in (_PIECE.findall(t.text) if is_run(t.text) else [t.text])
        ):
            if len(self.current.text) > _MOST_TEXT:
                self.finish()
            self._footnote(text)
            if text == PARAGRAPH:
                self.stopped = "paragraph" if self.stopped in ("stop", "paragraph") else "gap"
            elif text == "\\item" or HEADING.fullmatch(text):
                self.finish("item" if text == "\\item" else text)
            elif (
                text[0].isalpha()
                and self.stopped
                and not re.search(r"\\label ?\{[^{}]*$", self.current.text[-200:])
            ):
                self._before(text)
            elif text in ".?!" and not _ABBREVIATION.search(self.current.text[-12:]):
                self.stopped = "stop"
            elif text.isdigit() and self.current.text.endswith("."):
                self.stopped = ""
            self.current.text += f" {text} " if text[0] == "\\" else text.replace("⟦", "[")

    def math(self, math: Math) -> None:
        if self.stopped in ("stop", "paragraph") or len(self.current.formulas) > _LONGEST:
            self.finish("paragraph" if self.stopped == "paragraph" and not math.display else "")
        parts = split(math.tokens)
        notes = sorted((part for part in parts if isinstance(part, Words) and part.tokens), key=start_of)
        for part in parts:
            if len(self.current.formulas) > 2 * _LONGEST or len(self.current.text) > 2 * _MOST_TEXT:
                self.finish()
            if isinstance(part, Words):
                self.current.text += f" {part.text.replace('⟦', '[')} "
            else:
                self.current.text += f" ⟦{len(self.current.formulas)}⟧ "
                self.current.formulas.append(Formula(part, math, notes))
        self.stopped = "stop" if _ends_with_stop(math.tokens) else "display" if math.display else ""


def sentences(document: Document) -> Iterator[Sentence | Begin | End]:
    cutter = _Cutter()
    for item in document.items:
        if isinstance(item, Prose):
            cutter.prose(item.tokens)
        elif isinstance(item, Math):
            cutter.math(item)
        elif isinstance(item, Begin | End) and item.name not in ("subequations", "center", "small"):
            cutter.finish()
            cutter.done.append(item)
        yield from cutter.done
        cutter.done.clear()
    cutter.finish()
    yield from cutter.done
