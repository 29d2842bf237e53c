"""What words say of a variable: "a positive integer $n$", "let $a$ be nonnegative", "a matrix $A$"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from certify.scanning.cues import NEGATION
from certify.scanning.sentences import MARK

_BOUNDS = {
    "positive": "> 0",
    "nonnegative": ">= 0",
    "negative": "< 0",
    "nonpositive": "<= 0",
    "nonzero": "!= 0",
}
_ADJECTIVE = (
    r"(?:(?:non-? ?)?(?:positive|negative)|non-?zero|strictly|real|arbitrary|fixed|given|any|some|an?"
    r"|two|three|four|all|both|finite|also)"
)
_NOUN = r"(?:integer|natural number|whole number|number|real|constant|parameter|scalar|weight|value)s?"
_LIST = r"⟦\d+⟧(?:(?:[ ,]|and|\\[lc]?dots)++⟦\d+⟧)*+"
_BEFORE = re.compile(rf"(?i)\b((?:{_ADJECTIVE},? )*(?:{_NOUN}|{_ADJECTIVE})) ({_LIST})")
_AFTER = re.compile(rf"(?i)({_LIST}) (be|is|are|denotes?) ((?:[\w-]+ ?){{1,6}})")
_PLAIN = re.compile(
    rf"(?i)(?:(?:{_ADJECTIVE}|{_NOUN}) ?)+?(?:$|\b(?:and|with|such|satisfying|then|for|so)\b)"
)
_OTHER = r"(?:matri(?:x|ces)|(?:vector|operator|projection|complex number|tensor|group|field|ring|ideal)s?)"
_NOT_SCALAR = re.compile(
    rf"(?i)\b{_OTHER} ({_LIST})|({_LIST}) (?:be|is|are) (?:(?!of|the)\S+ ){{0,4}}{_OTHER}\b"
)
_SIZE = r"(?:sufficiently|suitably) (?:large|small|big)|(?:large|small|big) enough"
_EXTREME = re.compile(rf"(?i)(?:{_SIZE})(?: \w+)? ({_LIST})|({_LIST})(?: \w+){{0,3}} (?:{_SIZE})")
_EQUALS = re.compile(r"(⟦\d+⟧) (?:is|equals|is at (?:least|most)|exceeds) (?=⟦)()")
_CALLED = re.compile(rf"(?i)\b(?:functions?|maps?|polynomials?) ({_LIST})")


class Declaration(NamedTuple):
    formula: int  # its number in the sentence
    kind: str  # "number", "not scalar", "function", or "described", if the words say more than we can use
    bounds: tuple[str, ...] = ()
    integer: bool = False
    full: bool = False  # the words give the whole range


def _number(formula: int, words: str, full: bool) -> Declaration:
    words = re.sub(r"non-? ?", "non", words.lower())
    bounds = [bound for word, bound in _BOUNDS.items() if word in words.replace(",", "").split()]
    bounds += [">= 0"] * bool(re.search("natural|whole|number of", words))
    integer = bool(re.search("integer|natural|whole|number of", words))
    return Declaration(formula, "number", tuple(bounds), integer, full and bool(bounds or "real" in words))


def _members(text: str) -> list[int]:
    return [int(number) for number in MARK.findall(text)]


def declarations(text: str) -> Iterator[Declaration]:
    if not MARK.search(text):
        return
    for found in _BEFORE.finditer(text):
        if not re.search(r"\b(not|no)\b", text[max(0, found.start() - 8) : found.start()]):
            yield from (_number(formula, found[1], True) for formula in _members(found[2]))
    for found in _AFTER.finditer(text):
        words, plain = found[3].strip(), _PLAIN.match(found[3].strip())
        stated = found[2] == "be" or re.search(
            r"(?i)\b(if|where|suppose|assume|since|as|because|when|that)\b", text[: found.start()]
        )
        for formula in _members(found[1]):
            if plain and (stated or not NEGATION.search(text)):
                yield _number(formula, plain[0], True)
            elif stated and words.startswith("the number of"):
                yield _number(formula, "number of", False)
            elif stated and re.match(r"(the|a) probability( of| that|$)", words):
                yield Declaration(formula, "number", (">= 0", "<= 1"))
            if not plain:
                yield Declaration(formula, "described")
    for found in _NOT_SCALAR.finditer(text):
        yield from (Declaration(formula, "not scalar") for formula in _members(found[1] or found[2]))
    for found in (*_EXTREME.finditer(text), *_EQUALS.finditer(text)):
        yield from (Declaration(formula, "described") for formula in _members(found[1] or found[2]))
    for found in _CALLED.finditer(text):
        yield from (Declaration(formula, "function") for formula in _members(found[1]))
