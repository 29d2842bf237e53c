"""What a document says of one result, as phrases."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from certify.display.findings import UNLISTED, has_sequences, sampling_text, threshold_text
from certify.display.ids import shown_id
from certify.display.phrases import Phrase, listed
from certify.kernel.certificate import VERDICTS
from certify.kernel.syntax.parser import parse_head
from certify.typeset import latex
from certify.typeset.layout import Formula
from certify.typeset.names import has_accent

_NO_STATEMENT: Mapping[str, Any] = {"define": {}, "integers": [], "assume": [], "show": ""}


class Line(NamedTuple):
    label: str
    phrase: Phrase


def _words(fields: Mapping[str, Any]) -> tuple[str, ...]:
    """The names of a statement's variables and definitions."""
    texts = [fields["show"], *fields["assume"], *fields["define"], *fields["define"].values()]
    uncalled = re.findall(r"(?<![\w.])[^\W\d][\w\u0300-\u036f]*+(?!\()", " ".join(texts))
    return tuple(sorted({*uncalled, *(head.partition("(")[0] for head in fields["define"])}))


def _has_twins(names: Sequence[str]) -> bool:
    """Whether two of the names may be typeset alike, as x1 and x_1 are, or x̂ and x_hat."""
    if any(map(has_accent, names)) and not "".join(names).isascii():
        return True
    return len({latex.typeset(Formula(name)) for name in names}) < len(names)


class ShownStatement:
    """`fields` are `define`, `integers`, `assume` and `show`, as the kernel printed them."""

    def __init__(
        self, fields: Mapping[str, Any], unconstrained: Sequence[str] = (), constants: Collection[str] = ()
    ) -> None:
        self._fields, self._unconstrained, self._constants = fields, unconstrained, constants
        self._words = _words(fields)
        self._as_text = _has_twins(self._words)
        self._names = {head: parse_head(head)[0] for head in fields["define"]}

    def formula(self, text: str, parameters: Sequence[str] = ()) -> str | Formula:
        """`text` may use the statement's definitions, but for those that `parameters` hide."""
        heads = (head for head, name in self._names.items() if name not in parameters)
        return text if self._as_text else Formula(text, tuple(heads), self._words)

    @property
    def show(self) -> Phrase:
        return [self.formula(self._fields["show"])] if self._fields["show"] else []

    @property
    def conditions(self) -> Phrase:
        """The assumptions, and what the variables range over."""
        phrase = listed(map(self.formula, self._fields["assume"]))
        integers = self._fields["integers"]
        reals = [name for name in self._unconstrained if name not in integers]
        for kind, names in (("integer ", integers), ("any real ", reals)):
            if names:
                phrase += [*[", "] * bool(phrase), kind, *listed(map(self.formula, names))]
        return phrase

    @property
    def definitions(self) -> list[str | Formula]:
        """But for the constants that were found, which have a line of their own."""
        given = (pair for pair in self._fields["define"].items() if pair[0] not in self._constants)
        return [self.formula(f"{head} = {body}", parse_head(head)[1]) for head, body in given]

    @property
    def sentence(self) -> Phrase:
        """The whole claim."""
        phrase = [*self.show]
        for word, more in ((" for ", self.conditions), (", where ", listed(self.definitions))):
            phrase += [word, *more] if more else []
        return phrase


class ShownResult:
    """`result` is a member of `results` in the JSON output."""

    def __init__(self, result: Mapping[str, Any]) -> None:
        self._result = result
        self.id = shown_id(result["id"])
        fields = result.get("statement", _NO_STATEMENT)
        self.statement = ShownStatement(fields, result.get("unconstrained", ()), result.get("constants", ()))

    @property
    def verdict(self) -> str:
        """With how it compares with the expected one, where that is worth saying."""
        verdict: str = self._result["verdict"]
        expect = self._result.get("expect")
        if self._result.get("owes_a_point") and verdict == expect:
            return f"{verdict}, but may be vacuous"
        if verdict not in VERDICTS or expect is None or verdict == expect == "proved":
            return verdict
        return f"{verdict}, " + ("as expected" if verdict == expect else f"expected {expect}")

    def _side(self, text: str, enclosure: Sequence[str], exact: str | None) -> Phrase:
        formula = self.statement.formula
        if exact is None:
            return [formula(text), " is in [", Formula(enclosure[0]), ", ", Formula(enclosure[1]), "]"]
        return [formula(text if text == exact else f"{text} = {exact}")]

    @property
    def evidence(self) -> Iterator[Line]:
        """Why it has its verdict: the witness and both sides there, or what went wrong."""
        result, formula = self._result, self.statement.formula
        if "asked" in result:
            yield Line("asked", ShownStatement(result["asked"]).sentence)
        if constants := result.get("constants"):
            yield Line("constants", listed(formula(f"{name} = {value}") for name, value in constants.items()))
        elif "exists" in result:
            yield Line("constants sought", listed(map(formula, result["exists"])))
        if "threshold" in result:
            yield Line("threshold", [threshold_text(**result["threshold"])])
        if witness := result.get("witness"):
            point = listed(formula(f"{name} = {value}") for name, value in witness.items())
            yield Line("counterexample" if result["verdict"] == "refuted" else "at", point)
        if "witness" in result and has_sequences(result["statement"]):
            yield Line("entries", [UNLISTED])
        comparisons, sides = result.get("comparisons", ()), result.get("sides", ())
        for comparison in comparisons:
            yield Line("holds" if comparison["holds"] else "fails", [formula(comparison["text"])])
        labels = ["left side", "right side", "difference"] if len(sides) > 1 else ["one side"]
        for side, label in zip(sides, ["value"] * len(sides) if comparisons else labels, strict=False):
            yield Line(label, self._side(**side))
        if "part" in result:
            yield Line("no value", [formula(result["part"])])
        if result["verdict"] == "vacuous":
            yield Line("reason", ["the assumptions contradict each other"])
        if "reason" in result:
            yield Line("reason", [result["reason"]])
        if "goal" in (stuck := result.get("stuck", {})):
            where = ", ".join(f"{name} in {span}" for name, span in stuck.get("where", {}).items())
            yield Line("stuck on", [formula(stuck["goal"]), f", for {where}" if where else ""])
        if "sampled" in result:
            yield Line("sampled", [sampling_text(**result["sampled"])])
        if "advice" in result:
            yield Line("try", [result["advice"]])
        yield from (Line("warning", [text]) for text in result.get("warnings", ()))
