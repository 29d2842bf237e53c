"""Encloses the infimum and the supremum of an expression, and shows that it has values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from certify.balls.values import Enclosure
from certify.claims.results import Result, Results
from certify.extremes.extreme import MAX_DIGITS, Extreme, Question, definedness
from certify.kernel.core.printer import write
from certify.kernel.errors import InputError, LimitError
from certify.language.reading import Reading, read_expression, surface_expression
from certify.search.tools.analytic import refuse_analysis
from certify.workers.scheduler import Work

Drive = Callable[[list[Work[Any]]], list[Any]]


@dataclass(frozen=True)
class Bounds:
    """Decimals, as text, between which the infimum and the supremum lie; None if `results` has a fault."""

    inf: Enclosure | None
    sup: Enclosure | None
    complete: bool  # both have the digits asked for, and the expression is shown to have values
    results: Results  # the certified claims behind the four ends, or the one that is undefined or vacuous

    def __bool__(self) -> bool:
        return self.complete


class Asked(NamedTuple):
    """The texts are as the kernel prints them."""

    expression: str
    assume: list[str]
    integers: list[str]
    free: list[str]  # the variables of the expression that no assumption mentions
    warnings: tuple[str, ...]


def require_digits(digits: int, name: str) -> None:
    if digits > MAX_DIGITS:
        raise LimitError(f"{name} is past the limit of {MAX_DIGITS:,} for bounds")


def asked(text: str, assume: Sequence[str], integers: Sequence[str]) -> Asked:
    free, reading = read_expression(text).free, Reading(f"{text} >= 0", assume, integers)
    refuse_analysis(reading.statement.conclusions + reading.statement.hypotheses, "looking for an extreme")
    mentioned = (relation.term.free for relation in reading.statement.hypotheses)
    expression, fields = write(surface_expression(text)), reading.statement.fields()
    unmentioned = sorted(free.difference(*mentioned))
    return Asked(expression, fields["assume"], fields["integers"], unmentioned, reading.warnings)


class Both:
    """What is certified so far can be read at any time, also after an interrupt."""

    def __init__(self, question: Asked, digits: int, timeout: float) -> None:
        questions = (Question(*question[:3], side, digits) for side in (1, -1))
        self.extremes = {each.name: Extreme(each, timeout) for each in questions}
        self._timeout = timeout
        self._defined: list[Result] = []

    def run(self, drive: Drive) -> None:
        drive([extreme.work() for extreme in self.extremes.values()])
        if not any(extreme.floor or extreme.fault is not None for extreme in self.extremes.values()):
            self._defined = drive([definedness(self.extremes["inf"].question, self._timeout)])

    @property
    def has_values(self) -> bool:
        return any(self._defined) or any(extreme.floor for extreme in self.extremes.values())

    def bounds(self) -> Bounds:
        inf, sup = extremes = self.extremes.values()
        faults = [extreme.fault for extreme in extremes if extreme.fault is not None]
        faults += [result for result in self._defined if result.verdict not in ("proved", "undecided")]
        if faults and faults[0].verdict == "error":
            raise InputError(faults[0].reason)
        if faults:
            return Bounds(None, None, False, Results(faults[:1]))
        results = Results([*inf.results, *sup.results, *filter(None, self._defined)])
        complete = self.has_values and inf.complete and sup.complete
        return Bounds(Enclosure(*inf.enclosure), Enclosure(*sup.enclosure), complete, results)
