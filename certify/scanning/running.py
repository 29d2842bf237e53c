"""Decides the steps of a paper: all with a short budget, then those that ran out of it with the full one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from certify.claims.files import Claim
from certify.claims.paths import AnyPath
from certify.claims.results import Result
from certify.claims.verify import describe
from certify.kernel.errors import InputError, Rejected
from certify.runner.deciding import checking
from certify.scanning.gathering import read_paper
from certify.scanning.problems import Problem, in_order, names_in
from certify.scanning.results import Assumption, Status, Step, Steps
from certify.scanning.trying import Finding, try_step
from certify.workers.jobs import OUT_OF_TIME, Job, Stopped
from certify.workers.scheduler import GRACE, Clock, Task, Work, drive

_SHORT = 1.5  # seconds, in which most steps are settled
_LONG = 10.0  # for the others, unless a timeout is given: a true step seldom takes longer
_POOL, _POOL_EACH = 60.0, 0.4  # what those share, with more for each step of the paper
_CHECK = 10.0  # the least time for the kernel, so that a proof found late is not lost


def _described(step: Step, problem: Problem, finding: Finding, fields: dict[str, Any] | None) -> Step:
    """With what was assumed."""
    used = {name for text in [problem.show, *(p.text for p in finding.premises)] for name in names_in(text)}
    functions = [
        one._replace(text=f"{head} = {one.text}")
        for head, one in problem.functions.items()
        if fields and head in fields["define"]
    ]
    stated = {name for one in finding.premises if one.line for name in one.integers}
    given = [
        one
        for one in in_order([*finding.premises, *functions])
        if not one.guessed and (one.text or (one.integers if one.line else one.integers - stated))
    ]
    return replace(
        step,
        statement=fields or step.statement,
        assumptions=tuple(dict.fromkeys(Assumption(p.wording, p.file, p.line, p.note) for p in given)),
        guesses=tuple(dict.fromkeys(one.wording for one in finding.premises if one.guessed)),
        unknowns={name: latex for name, latex in problem.unknowns.items() if name in used},
    )


def _deciding(step: Step, problem: Problem, seconds: float) -> Work[tuple[Step, bool]]:
    """The step with its status, and whether more time might change that."""
    try:
        finding = yield Job(try_step, (problem, step.id, seconds), seconds + GRACE, trusted=False)
        if finding.record is None:
            status: Status = "context" if finding.status == "context" else "undecided"
            step = _described(step, problem, finding, finding.fields) if finding.fields else step
            return replace(step, status=status, reason=finding.reason), finding.out_of_time
        claim = Claim(step.id, **finding.fields | {"show": problem.show}, plain=True)
        clock = Clock(max(seconds, _CHECK))
        start = Result(id=step.id, verdict="undecided", **(yield Job(describe, (claim,), clock.left())))
        result = yield from checking(start, finding.record, claim, [], clock)
    except Stopped as error:
        return replace(step, reason=f"the search {error}"), str(error) == OUT_OF_TIME
    except InputError as error:
        return replace(step, status="unread", reason=str(error)), False
    except Rejected as error:
        return replace(step, reason=f"the kernel rejected it: {error}"), False
    step = _described(step, problem, finding, result.fields)
    if result.verdict == "refuted":
        return replace(step, status="suspect", reason="", result=result), False
    if result and (result.example is not None or not claim.assume):
        status = "conditional" if step.guesses else "proved"
        hurried = bool(step.guesses) and finding.out_of_time
        return replace(step, status=status, reason="", result=result), hurried
    return replace(step, reason="no point is known that satisfies its assumptions"), False


class Scan:
    """Reads the paper when it is made. `steps` are as far as the work has got, also after Ctrl-C."""

    def __init__(self, path: AnyPath, preambles: Iterable[AnyPath], timeout: float | None) -> None:
        found, warnings = read_paper(path, preambles)
        self.steps = Steps((step for step, _ in found), warnings)
        self._open = {index: problem for index, (_, problem) in enumerate(found) if problem}
        self._timeout, self.total = timeout, len(self._open)

    def finished(self) -> int:
        return self.total - len(self._open)

    def _work(self, index: int, seconds: float, last: bool) -> Work[None]:
        step, again = yield from _deciding(self.steps[index], self._open[index], seconds)
        if step.result is not None or self.steps[index].result is None:  # a second try loses no proof
            self.steps[index] = step
        if last or not again:
            del self._open[index]

    def _budgets(self) -> Iterator[tuple[float, bool]]:
        """The seconds for each step that is still open, and whether that is its last try."""
        if self._timeout is None or self._timeout > 2 * _SHORT:
            yield _SHORT, False
        share = (_POOL + _POOL_EACH * len(self.steps)) / max(1, len(self._open))
        yield self._timeout or min(_LONG, max(2 * _SHORT, share)), True

    def _withdraw(self) -> None:
        """A proof from a remark that has turned out to be a slip is worth nothing."""
        slips = {(step.file, step.line, step.reading) for step in self.steps.suspects}
        for index, step in enumerate(self.steps):
            lines = [one.line for one in step.assumptions if (one.file, one.line, one.text) in slips]
            if lines and step.status in ("proved", "conditional"):
                reason = f"it follows from line {lines[0]}, which is suspect"
                self.steps[index] = replace(step, status="context", reason=reason, result=None, guesses=())

    def run(
        self, *, jobs: int | None = None, isolate: bool = True, pulse: Callable[[], None] = lambda: None
    ) -> None:
        try:
            for seconds, last in self._budgets():
                tasks = (Task(self._work(index, seconds, last)) for index in list(self._open))
                with closing(drive(tasks, jobs=jobs, isolate=isolate, pulse=pulse)) as done:
                    for _ in done:
                        pass
        finally:
            self._withdraw()
