"""The job for one step: choose its assumptions by samples, and ask the search. Nothing here is trusted."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from certify.claims.files import Claim
from certify.claims.records import read_record
from certify.kernel.errors import InputError, Rejected
from certify.kernel.syntax.statement import Statement
from certify.runner.searching import search
from certify.scanning import guesses
from certify.scanning.claims import statement_of
from certify.scanning.evidence import UNBALANCED, excuse, lone_symbol
from certify.scanning.indices import carried_over, integer_places
from certify.scanning.problems import Premise, Problem, lines_of, renamed
from certify.scanning.samples import is_satisfiable, look

_FEW_POINTS, _POINTS, _MANY_POINTS = 30, 80, 200
_FALSE = ("refuted", "undefined")
_MOST_SEARCHES = 8
Premises = list[Premise]


class Finding(NamedTuple):
    """`record` is an unchecked proof or refutation of the claim `fields`. Or there is a `reason`."""

    status: str
    reason: str = ""
    premises: tuple[Premise, ...] = ()
    fields: dict[str, Any] | None = None
    record: str | None = None
    out_of_time: bool = False


class _Trial:
    def __init__(self, problem: Problem, id: str, seconds: float) -> None:
        self.problem, self.id, self.deadline = problem, id, time.monotonic() + seconds
        self.answers: dict[tuple[Premise, ...], Finding] = {}

    def statement(self, premises: Sequence[Premise]) -> Statement:
        return statement_of(self.problem, premises)

    def fits(self, premises: Premises) -> bool:
        try:
            return is_satisfiable(self.statement(premises))
        except (InputError, Rejected):  # one name may be a number here and a sequence there
            return False

    def extended(self, premises: Premises, more: Premises) -> Premises:
        """With those of `more` that leave a point, the earlier ones by preference."""
        if not more or self.fits(premises + more):
            return premises + more
        for premise in more:
            premises = premises + [premise] * self.fits([*premises, premise])
        return premises

    def seems_true(self, premises: Premises, count: int = _POINTS) -> bool:
        statement, seen = self.statement(premises), 0
        poles = [need.term for need in guesses.needs(statement) if need.op == "!="]
        poles = [pole for pole in poles if not any(h.term is pole for h in statement.hypotheses)]
        signs: dict[object, bool] = {}
        for point, outcome in look(statement, count):
            seen += 1
            if outcome in ("fails", "undefined"):
                return False
            for pole in poles:
                value = point.value(pole)
                if value and value == value and signs.setdefault(pole, value > 0) != (value > 0):
                    return False
        return seen > 0

    def lean(self, premises: Premises, spare: Sequence[Premise], count: int = _FEW_POINTS) -> Premises:
        """Without those of `spare` that the step does not seem to need, the last being the first to go."""
        for premise in reversed(spare):
            fewer = [other for other in premises if other != premise]
            premises = fewer if len(fewer) < len(premises) and self.seems_true(fewer, count) else premises
        return premises

    def ask(self, premises: Premises, share: float = 1.0) -> Finding:
        """The status is the verdict of the search."""
        if (key := tuple(premises)) not in self.answers:
            fields, left = self.statement(premises).fields(), self.deadline - time.monotonic()
            found = search(Claim(self.id, **fields, plain=True), {}, max(0.05, left * share), False)
            if isinstance(found, str):
                self.answers[key] = Finding(read_record(found).verdict, "", key, fields, found)
            else:
                reason = found["reason"] if isinstance(found, dict) else ""
                self.answers[key] = Finding("undecided", reason, key, fields, None, "time" in reason)
        return self.answers[key]

    def few_of(self, premises: Premises, defined: Premises, count: int) -> Premises:
        """Guesses go first. Bounds by numerals stay, since they only help the search."""
        found = [one for one in premises if not one.guessed]
        spare = [one for one in found if len(one.symbols) > 1 or "=" in one.text.split()]
        spare += [one for one in premises if one in defined]
        spare += [one for one in premises if one.guessed and one not in defined]
        few = self.lean(premises, spare, count)
        if any(one.defines and one not in few for one in premises):
            few = self.lean(few, [one for one in few if one.guessed], count)
        symbols = self.problem.symbols | {name for one in few if one in spare for name in one.symbols}
        return [one for one in few if one.symbols & symbols]

    def proof(self, premises: Premises, defined: Premises, share: float) -> Finding:
        """From few of the premises if that will do."""
        few = self.few_of(premises, defined, _FEW_POINTS)
        answer = self.ask(few, share) if self.seems_true(few, _MANY_POINTS) else None
        if answer is None or answer.status in _FALSE:
            answer = self.ask(few := self.few_of(premises, defined, _MANY_POINTS), share)
        for more in ([one for one in premises if one in few or not one.guessed], premises):
            if answer.status in _FALSE and self.seems_true(more):
                answer = self.ask(more, share)
        return answer

    def ladder(self, known: Premises, defined: Premises, usual: Premises) -> Iterator[Premises]:
        """Sets of premises with more and more guesses."""
        yield known
        yield known + defined
        lone = lone_symbol(self.problem)
        if lone and not any(one.defines == lone for one in known):
            return  # a guess would be the step itself
        yield usual
        for more in guesses.bolder(self.problem, self.statement(known), known):
            yield usual + more

    def contradiction(self, known: Premises, dropped: Premises) -> Finding | None:
        """Of premises that are meant to hold together."""
        for group in dict.fromkeys(one.group for one in dropped if one.group):
            together = [one for one in known + dropped if one.group == group or not one.line]
            if not self.fits(together) and self.ask(together, 0.5).status == "vacuous":
                lines = lines_of([one for one in together if one.line])
                return Finding("undecided", f"the assumptions of {lines} contradict each other", (*together,))
        return None

    def verdict(self) -> Finding:
        problem = self.problem
        firm = [*integer_places(problem), *carried_over(problem, problem.firm)]
        known = self.extended([], firm)
        dropped = [one for one in firm if one not in known]
        if found := self.contradiction(known, dropped):
            return found
        statement = self.statement(known)
        stated = [one for one in known if one.line and not one.defines and one.text == problem.show]
        if stated:
            return Finding("context", f"it repeats {lines_of(stated)}")
        defined = self.extended(known, guesses.definedness(statement))[len(known) :]
        customary = guesses.customary(problem, statement, known)
        usual = self.extended(known + defined, customary)
        tied = {name for one in known if len(one.symbols) > 1 or one.defines for name in one.symbols}
        if all(problem.sides) and (problem.sides[0] ^ problem.sides[1]) - tied and problem.sign == "=":
            if all(seen.outcome == "unknown" for seen in look(statement, _FEW_POINTS)):
                return Finding("context", UNBALANCED)
        for premises in self.ladder(known, defined, usual):
            if len(self.answers) >= _MOST_SEARCHES:
                break
            if self.seems_true(premises):
                answer = self.proof(premises, defined, 0.6 if len(premises) < len(usual) else 1.0)
                if answer.status == "proved":
                    return answer
                if answer.status == "undecided":
                    last = self.ask(usual) if len(premises) < len(usual) else answer  # guesses may ease it
                    best = last if last.status == "proved" else answer
                    return best._replace(out_of_time=answer.out_of_time)
        if any(one not in usual and one.text.endswith("> 0") for one in customary):
            self.problem = problem = problem._replace(excuse="no ordinary point meets its assumptions")
        if dropped:
            reliance = f"{lines_of(dropped)} could not be met together with the other assumptions"
            self.problem = problem._replace(reliance=problem.reliance or reliance)
        return self.judgement(usual)

    def other_base(self, premises: Premises) -> str:
        """If the step seems to hold with another meaning of log or lg."""
        for word, old, new, base in (("log", "log", "log2", 2), ("lg", "log2", "log10", 10)):
            if word in self.problem.logarithms:
                statement = statement_of(self.problem, premises, renamed(self.problem.show, {old: new}))
                outcomes = {seen.outcome for seen in look(statement, _FEW_POINTS)}
                if "holds" in outcomes and "fails" not in outcomes:
                    return f"it seems to hold if {word} is to base {base}"
        return ""

    def rescue(self, usual: Premises, soft: Premises) -> Finding | None:
        """If relations nearby seem to make the step true."""
        around = self.extended(usual, soft)
        defined = guesses.definedness(self.statement(around))
        around = self.extended(around, defined)
        around = self.extended(around, guesses.customary(self.problem, self.statement(around), around))
        for premises in (around, *([*usual, one] for one in soft if one not in around)):
            if self.fits(premises) and self.seems_true(premises):
                premises = self.lean(
                    list(dict.fromkeys(premises)), sorted(soft, key=lambda one: not one.lapsed)
                )
                if not (used := [one for one in premises if one in soft]):
                    continue
                if all(one.lapsed for one in used) and (answer := self.proof(premises, defined, 1.0)).record:
                    return answer if answer.status == "proved" else None
                return Finding("context", f"it seems to follow from {lines_of(used)}")
        return None

    def is_implied(self, premise: Premise, others: Premises) -> bool:
        return bool(premise.text) and not self.fits([*others, premise._replace(text=f"not ({premise.text})")])

    def refutation(self, premises: Premises) -> Finding:
        """Under the premises on the step's own variables, if that gives a point which fits the others."""
        symbols = set(self.problem.symbols)
        for one in premises * 2:
            symbols |= one.symbols if one.defines in symbols else set()
        own = [one for one in premises if one.symbols <= symbols]
        for one in [one for one in own if one.guessed]:
            others = [other for other in own if other != one]
            own = others if self.is_implied(one, others) else own
        whole = own + guesses.whole_numbers(self.statement(own), own)
        if whole != own and any(seen.outcome == "fails" for seen in look(self.statement(whole), _FEW_POINTS)):
            own = whole
        answer = self.ask(own, 0.5)
        if answer.status == "refuted" and answer.record:
            point = read_record(answer.record).proof["point"]
            pins = [Premise(f"{name} = {value}", frozenset()) for name, value in point.items()]
            if all(one.symbols <= symbols for one in premises) or self.fits(premises + pins):
                return answer
        return self.ask(premises)

    def judgement(self, usual: Premises) -> Finding:
        """For a step that no guess mends."""
        problem = self.problem
        soft = [one for one in carried_over(problem, problem.soft) if one not in usual]
        if problem.excuse and not any(one.lapsed for one in soft):
            return Finding("context", problem.excuse)
        seen = list(look(self.statement(usual), _POINTS))
        if seen and all(one.outcome == "undefined" for one in seen):
            return Finding("undecided", "no point was found at which both sides have a value")
        close = [one for one in soft if one.near and one.symbols <= problem.symbols and len(one.symbols) > 1]
        reason, closer = excuse(problem, self.statement(usual), usual, seen), self.extended(usual, close)
        if closer != usual and any(one.outcome == "fails" for one in seen):
            if self.seems_true(closer):
                reason = f"it seems to follow from {lines_of(closer[len(usual) :])}"
            elif reason and all(" = " in one.text for one in closer[len(usual) :]):
                seen = list(look(self.statement(closer), _POINTS))
                reason = excuse(problem, self.statement(closer), closer, seen) and reason
        soft = [one for one in soft if one.lapsed or not reason]
        if soft and any(one.outcome == "fails" for one in seen) and (rescued := self.rescue(usual, soft)):
            return rescued
        usual = closer
        if reason := reason or self.other_base(usual):
            return Finding("context", reason)
        if (answer := self.refutation(usual)).status in ("refuted", "undecided"):
            return answer
        if answer.status == "proved" and not any(one in soft for one in answer.premises):
            return answer
        return Finding("undecided", "it fails at samples, but no counterexample was certified")


def try_step(problem: Problem, id: str, seconds: float) -> Finding:
    return _Trial(problem, id, seconds).verdict()
