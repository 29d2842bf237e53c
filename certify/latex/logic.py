"""Reads facts with the words and connectives between them, such as "for all" and `\\implies`."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from certify.latex.errors import LatexError
from certify.latex.expressions import Expressions
from certify.latex.facts import Fact, facts
from certify.latex.nodes import levels, texts_of
from certify.latex.ranges import INFINITY, MINUS_INFINITY, Range, is_discrete, number_set, ranges
from certify.latex.reach import free_names
from certify.latex.reader import IFF, IMPLIES, OR, RELATION, Text, call, joined
from certify.latex.relations import TRUE, conjunction, relation
from certify.latex.splitting import Chain, Sign, Words, split
from certify.latex.tokens import Token
from certify.latex.vocabulary import RELATIONS

_KINDS = {
    "all": r"\\forall|(and )?(holds )?for( all| every| each| any)?",
    "if": r"(else )?if|when(ever)?|where|with|provided( that)?|as long as|such that|s\.t",
    "then": r"then|:|we have",
    "implies": r"\\implies|implies( that)?",
    "iff": r"\\iff|iff|if and only if",
    "or": r"\\lor|or",
    "and": r"\\land|and",
    "not": r"\\lnot",
    "gap": r"\\quad|;|",
}
_STRENGTH = ["comma", "gap", "row", "and", "then", "or", "implies", "iff", "if", "all"]
_REMARK = re.compile(r"[(\[]|(by|since|because|as|using|from|see|due)\b|\\because", re.IGNORECASE)
_LABEL = re.compile(r"(?!(?i:or|if|for|when|unless)\b|.*\\[lg]e)[^<>=]{0,7}")  # a tag that says nothing
_PROPERTIES = {
    "even": ("\\equiv", "0", "\\pmod", *"{2}"),
    "odd": ("\\equiv", "1", "\\pmod", *"{2}"),
    "integer": ("\\in", "\\mathbb", *"{Z}"),
    "real": ("\\in", "\\mathbb", *"{R}"),
    "positive": (">", "0"),
}
_PROPERTY = re.compile(rf"(?:is |are )?(?:an? )?({'|'.join(_PROPERTIES)})s?[ ,.;]*(and|or)?")
_MAX_PARTS = 2000


class _Part(NamedTuple):
    """A fact, with the strongest of the words before it."""

    kind: str
    token: Token
    fact: Fact
    negated: bool = False


def _kind(words: Words) -> str:
    text = words.text.strip(" ,.").lower()
    found = next((kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, text)), None)
    if found is None:
        advice = ": name the constants with the key exists" if "exist" in text or "some" in text else ""
        shown = "".join(c if c.isprintable() else " " for c in words.text[:60])
        raise LatexError(f'the words "{shown}" cannot be read{advice}', words.tokens[0])
    return "comma" if words.text == "," else found


def _with_properties(parts: Sequence[Chain | Words]) -> Iterator[Chain | Words]:
    """With a relation in the place of words such as "is even"."""
    for before, part in zip([None, *parts], parts, strict=False):
        found = isinstance(part, Words) and _PROPERTY.fullmatch(part.text)
        if not (found and isinstance(part, Words) and isinstance(before, Chain) and not before.signs):
            yield part
            continue
        sign, *side = map(part.tokens[0].saying, _PROPERTIES[found[1]])
        before.signs.append(Sign(RELATIONS[sign.text], sign))
        before.sides.append(side)
        yield replace(part, text=found[2] or "")


def _is_condition(fact: Fact) -> bool:
    """Whether it only bounds variables."""
    lone = [bool(fact.names(side)) for side in range(len(fact.sides))]
    short = all(
        len(item) <= 3 and not any(n.args or n.sup for n in item) for side in fact.sides for item in side
    )
    ranging = is_discrete(fact) or fact.relations == ["in"]
    return any(lone) and (ranging or (short and bool(fact.signs) and "=" not in fact.relations))


def _only_names(part: _Part) -> bool:
    """As in "for all x and y"."""
    return (
        part.kind not in ("if", "or") and not (part.fact.signs or part.negated) and bool(part.fact.names(0))
    )


def _starts_the_claim(parts: Sequence[_Part], at: int) -> bool:
    """In a formula that begins with its conditions."""
    last = at == len(parts) - 1 or parts[at + 1].kind == "implies"
    return parts[at].kind in ("comma", "gap", "row") and (last or not _is_condition(parts[at].fact))


def _subscripts(parts: Sequence[_Part]) -> set[str]:
    nodes = [node for part in parts for level in levels(part.fact.nodes) for node in level]
    found = set[str]().union(
        *(free_names(node.sub or []) for node in nodes if node.text[1:] not in ("sum", "prod", "int", "log"))
    )
    return found & set[str]().union(*(free_names(part.fact.nodes) for part in parts))


class Logic(Expressions):
    def _without_remarks(self, parts: Sequence[Chain | Words]) -> list[Chain | Words]:
        """A reason beside a row says nothing about what is claimed."""
        kept: list[Chain | Words] = []
        row, warned = -1, False
        for part in parts:
            if (
                part.row != row
                and isinstance(part, Words)
                and (part.aside or (kept and _REMARK.match(part.text)))
            ):
                row = part.row
                if warned := not (part.aside and _LABEL.fullmatch(part.text)):
                    shown = "".join(c if c.isprintable() else " " for c in part.text[:40])
                    self.warnings.append(f'the remark "{shown}" is passed over, with the rest of its row')
            elif part.row != row:
                kept.append(part)
            elif isinstance(part, Chain) and part.signs and not warned:
                self.warnings.append("a relation in a tag, or between rows, is passed over")
        return kept

    def _parts(self, tokens: Sequence[Token], near: Token) -> list[_Part]:
        runs: list[tuple[str, Token, int, list[Chain]]] = []
        kinds: list[str] = []
        row, token = 0, near
        for part in self._without_remarks(list(_with_properties(split(tokens)))):
            if isinstance(part, Words):
                kinds.append(_kind(part))
                token = part.tokens[0]
                continue
            if kinds == ["comma"] and runs and part.row == row:
                runs[-1][3].append(part)
            else:
                kind = max({*kinds, "row" if part.row != row else "gap"} - {"not"}, key=_STRENGTH.index)
                if len({*kinds} & {"or", "implies", "iff", "if", "all"}) > 1:
                    raise LatexError("two connectives stand side by side", token)
                runs.append((kind, token, kinds.count("not"), [part]))
            kinds, row = [], part.row
        if not runs or {*kinds} - {"comma", "gap"}:
            raise LatexError("something is missing here", token)
        if sum(len(run[3]) for run in runs) > _MAX_PARTS:
            raise LatexError(f"the formula has more than {_MAX_PARTS:,} parts, which is the limit", near)
        return [
            _Part("comma" if at else kind, token, fact, nots % 2 == 1 and not at)
            for kind, token, nots, chains in runs
            for at, fact in enumerate(facts(chains))
        ]

    def condition(self, tokens: Sequence[Token], near: Token) -> Text:
        first, *rest = self._parts(tokens, near)
        if first.kind in ("if", "all") and not any(part.kind == "then" for part in rest):
            first = first._replace(kind="gap")
        return self._formula([first, *rest], "inner")

    def statement(self, tokens: Sequence[Token], near: Token, role: str) -> Text:
        """`role` is "assume" or "show". A lone expression is read as one."""
        parts = self._parts(tokens, near)
        first = parts[0]
        if len(parts) == 1 and not first.fact.signs and not first.negated and not self._enclosed(first.fact):
            if len(first.fact.sides[0]) == 1 and first.kind in ("gap", "row"):
                return self.expression(first.fact.sides[0][0], near)
        if first.kind in ("implies", "iff", "or", "and", "then"):
            self.warnings.append("the connective before the formula is passed over")
            parts[0] = first._replace(kind="gap")
        return self._formula(parts, role)

    def _enclosed(self, fact: Fact) -> Sequence[Token]:
        """The formula in a bracket that is all there is."""
        nodes = fact.nodes
        if len(nodes) != 1 or not nodes[0].is_bracket("(", "[") or not nodes[0].is_bare:
            return []
        inner = texts_of(nodes[0].args[0])
        return (
            nodes[0].inside
            if any(
                text in RELATIONS or text in ("\\lnot", "\\land", "\\lor", "\\implies", "\\iff")
                for text in inner
            )
            else []
        )

    def _fact(self, part: _Part, role: str) -> Text:
        role = "inner" if part.negated else role
        if inside := self._enclosed(part.fact):
            text = self._formula(self._parts(inside, part.token), role)
            text = text if part.negated else Text(text.at(RELATION), RELATION)
        elif part.fact.signs:
            text = relation(self, part.fact, self.integers if role == "assume" and self.declaring else None)
        else:
            self.expression(part.fact.sides[0][0], part.token)
            self.refuse(part.fact.nodes, "is no relation, but stands in a list or among relations")
        return Text(f"not ({text.text})", RELATION) if part.negated else text

    def _formula(self, parts: Sequence[_Part], role: str) -> Text:
        kinds = [part.kind for part in parts]
        if kinds[0] in ("if", "all"):
            if len(parts) == 1 and role == "assume":
                return self._fact(parts[0], role)
            ends = [at for at, kind in enumerate(kinds) if kind == "then"]
            ends = ends or [at for at in range(1, len(parts)) if _starts_the_claim(parts, at)]
            if not ends:
                raise LatexError("nothing is claimed under this condition", parts[0].token)
            return self._guarded(parts[: ends[0]], _opened(parts[ends[0] :]), role)
        guards = [at for at, kind in enumerate(kinds) if kind in ("if", "all")]
        if guards and "row" in kinds[guards[0] :]:
            at = kinds.index("row", guards[0])
            return conjunction([self._formula(parts[:at], role), self._formula(parts[at:], role)])
        if guards:
            if (
                "iff" in kinds
                or "row" in kinds[1:]
                or (guards[1:] and not all(_is_condition(p.fact) for p in parts[guards[0] :]))
            ):
                self.warn(parts[guards[0]].fact.nodes, "is read as a condition on all that stands before it")
            return self._guarded(parts[guards[0] :], parts[: guards[0]], role)
        for kind in ("iff", "implies", "or"):
            if kind in kinds[1:]:
                return self._connected(parts, kind)
        if "then" in kinds[1:]:
            raise LatexError(
                "this cannot be read without a condition before it", parts[kinds.index("then", 1)].token
            )
        if role == "show" and (at := self._side_condition(parts)):
            self.warn(parts[at].fact.nodes, "is read as a condition: to claim it too, write \\text{ and }")
            return self._guarded(parts[at:], parts[:at], role)
        return conjunction([self._fact(part, role) for part in parts])

    def _side_condition(self, parts: Sequence[_Part]) -> int:
        """Where the conditions start in `f(x) > 0, \\quad x > 1`, or 0."""
        at = len(parts)
        while at > 1 and parts[at - 1].kind in ("gap", "comma"):
            if not (
                _is_condition(parts[at - 1].fact)
                or (parts[at - 1].kind == "gap" and self._enclosed(parts[at - 1].fact))
            ):
                break
            at -= 1
        alike = all(_is_condition(part.fact) for part in parts[:at])
        return 0 if at == len(parts) or (alike and not self._enclosed(parts[at].fact)) else at

    def _connected(self, parts: Sequence[_Part], kind: str) -> Text:
        cuts = [0, *(at for at in range(1, len(parts)) if parts[at].kind == kind), len(parts)]
        texts = [self._formula(_opened(parts[a:b]), "inner") for a, b in itertools.pairwise(cuts)]
        if kind == "or":
            return joined("or", OR, texts)
        level = IFF if kind == "iff" else IMPLIES
        if texts[2:]:
            self.warnings.append(
                "a run of arrows is read as steps, of which each follows from the one before"
            )
        pairs = itertools.pairwise(texts)
        return conjunction([Text(f"{a.at(level + 1)} {kind} {b.at(level + 1)}", level) for a, b in pairs])

    def _guarded(self, guards: Sequence[_Part], body: Sequence[_Part], role: str) -> Text:
        """An index is bound by `all`. Any other variable is one of the whole claim, so it must be shown."""
        first, rest, indices = guards[0], guards[1:], _subscripts(body)
        fact, spans = first.fact, None
        if first.negated and first.kind == "all":
            self.refuse(
                fact.nodes, "is the range of a negated quantifier: put all that is negated in brackets"
            )
        if first.kind != "if" and not first.negated and not (rest and rest[0].kind == "or"):
            middle = range(1, len(fact.sides) - 1) or range(1)
            names = {name for side in middle for name in fact.names(side)}
            if names & indices or (
                is_discrete(fact)
                and (role != "show" or not self.declaring or not number_set(fact.sides[1][0]))
            ):
                spans = ranges(self, fact) if fact.signs else self._all_integers(fact)
        if spans:
            with self.binding([span.name for span in spans], whole=True):
                inner = "assume all" if role == "assume" else "inner"
                text = self._guarded(rest, body, inner) if rest else self._formula(body, inner)
            for span in reversed(spans):
                text = call("all", text, *span)
            return text
        if (
            first.kind == "all"
            and role != "show"
            and (first.token.text == "\\forall" or not fact.signs or role != "inner")
        ):
            self.refuse(fact.nodes, "ranges over real numbers, which only a whole claim can do")
        stated = [part for part in guards if not (first.kind == "all" and _only_names(part))]
        plain = [part._replace(kind="and") if part.kind in ("if", "all") else part for part in stated]
        premise = self._formula(_opened(plain), "assume" if role == "show" else "inner") if plain else TRUE
        claim = self._formula(body, role if role == "show" else "inner")
        return (
            claim
            if premise == TRUE
            else Text(f"{premise.at(IMPLIES + 1)} implies {claim.at(IMPLIES)}", IMPLIES)
        )

    def _all_integers(self, fact: Fact) -> list[Range]:
        self.warn(fact.nodes, "has no range, and is taken to run over all integers")
        return [Range(name, MINUS_INFINITY, INFINITY) for name in fact.names(0)]


def _opened(parts: Sequence[_Part]) -> list[_Part]:
    """Without the word before the first, unless that starts a condition."""
    first = parts[0]
    return [first if first.kind in ("if", "all") else first._replace(kind="gap"), *parts[1:]]
