"""A claim file as a pytest collector, and each claim as a test."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from certify.api import check
from certify.claims.files import Claim, load_claims
from certify.claims.paths import certificate_name
from certify.claims.results import OK, Result
from certify.kernel.errors import InputError
from certify.report.text import one_line, plain
from certify.testing import explain, warn
from certify.workers.scheduler import Task, Work, drive

_TIMEOUT_FLAG = "--certify-timeout"
_AHEAD_SECONDS = 0.5  # for which one test starts on later claims. They get as long again to finish.
_CERTIFICATES = pytest.StashKey[dict[str, list[Path]]]()


def _by_name(folder: Path) -> dict[str, list[Path]]:
    """Its certificates at any depth, since `certify run -o` mirrors subfolders."""
    found: dict[str, list[Path]] = {}
    for path in sorted(folder.rglob("*.cert.json")):
        found.setdefault(path.name, []).append(path)
    return found


class _Failure(Exception):
    """Its message is the whole report: a traceback would say nothing about the claim."""


class _Enough(Exception):
    """A later claim is slow, and its own test should pay for it."""


class ClaimsFile(pytest.File):
    def collect(self) -> Iterator[ClaimItem]:
        try:
            self._claims = load_claims(self.path, self._preambles).claims
        except InputError as error:
            raise self.CollectError(plain(str(error))) from None
        self._decided: dict[Claim, Result] = {}
        for claim in self._claims:
            yield ClaimItem.from_parent(self, name=one_line(claim.id).replace("::", ":_:"), claim=claim)

    @property
    def _preambles(self) -> list[Path]:
        return [
            self.config.invocation_params.dir / name for name in self.config.getoption("certify_preamble")
        ]

    @property
    def _timeout(self) -> float:
        return float(self.config.getoption("certify_timeout"))

    @cached_property
    def _cited(self) -> dict[Claim, list[Claim]]:
        from certify.runner.deciding import tasks_for

        claims = dict(zip(tasks_for(self._claims), self._claims, strict=True))
        return {claim: [claims[need] for need in task.needs] for task, claim in claims.items()}

    @cached_property
    def _selected(self) -> list[Claim]:
        """Those whose tests this process will run. A worker of xdist does not know, and has only one core."""
        items = () if hasattr(self.config, "workerinput") else self.session.items
        return [item._claim for item in items if isinstance(item, ClaimItem) and item.parent is self]

    def _searched(self, claim: Claim) -> Result:
        """Decide the claim, and first those that it cites, whether or not their tests were selected.

        Other cores meanwhile start on the tests that follow. No work goes on between tests.
        """
        from certify.runner.deciding import deciding

        tasks: dict[Claim, Task[Result]] = {}
        start = time.monotonic()

        def deciding_once(one: Claim) -> Work[Result]:
            lemmas = [self._decided[lemma] for lemma in self._cited[one]]
            self._decided[one] = yield from deciding(one, self._timeout, lemmas)
            return self._decided[one]

        def stream() -> Iterator[Task[Result]]:
            for wanted in (claim, *self._selected):
                if time.monotonic() > start + _AHEAD_SECONDS and tasks:
                    return
                for one in self._unsettled(wanted) if not wanted.mistake else ():
                    if one not in tasks:
                        needs = [tasks[lemma] for lemma in self._cited[one] if lemma in tasks]
                        tasks[one] = Task(deciding_once(one), needs)
                        yield tasks[one]

        def stop_if_late() -> None:
            if claim in self._decided and time.monotonic() > start + 2 * _AHEAD_SECONDS:
                raise _Enough

        if claim not in self._decided:
            with suppress(_Enough), closing(drive(stream(), pulse=stop_if_late)) as done:
                for _ in done:
                    pass
        return self._decided[claim]

    def _unsettled(self, claim: Claim) -> list[Claim]:
        """The claim and all that it rests on, in the file's order, but for those that are decided."""
        if claim in self._decided or not self._cited[claim]:
            return [claim] * (claim not in self._decided)
        needed = {claim}
        for other in reversed(self._claims):
            if other in needed and other not in self._decided:
                needed.update(self._cited[other])
        return [other for other in self._claims if other in needed and other not in self._decided]

    @cached_property
    def _audited(self) -> dict[str | None, list[Result]]:
        """The check of this file's certificates by id, and under None the files that were not read."""
        folder = self.config.invocation_params.dir / self.config.getoption("certify_certificates")
        if _CERTIFICATES not in self.config.stash:
            self.config.stash[_CERTIFICATES] = _by_name(folder)
        paths = self.config.stash[_CERTIFICATES].get(certificate_name(self.path).name)
        by_id: dict[str | None, list[Result]] = {}
        for result in (
            check(paths, against=self.path, preamble=self._preambles, timeout=self._timeout) if paths else ()
        ):
            by_id.setdefault(None if result.id == result.file else result.id, []).append(result)
        return by_id

    def _stored(self, claim: Claim) -> Result:
        own = self._audited.get(claim.id, [])
        for result in own:
            if result.expect is not None and result.status == OK:  # only `against` sets `expect`
                return result
        unread = self._audited.get(None)
        fault = next((result for result in own if result.status != OK), None)
        if fault is not None and fault.verdict != "missing":
            return fault
        if unread:
            return unread[0]
        folder, name = self.config.getoption("certify_certificates"), certificate_name(self.path).name
        reason = f"{folder} holds no {name} with this claim"
        advice = f"certify run {os.path.relpath(self.path, self.config.invocation_params.dir)} -o {folder}"
        return Result(id=claim.id, verdict="missing", reason=reason, advice=advice)

    def result_of(self, claim: Claim) -> Result:
        if claim.mistake:
            return Result(id=claim.id, verdict="error", reason=f"{claim.place}: {claim.mistake}")
        searching = self.config.getoption("certify_certificates") is None
        return self._searched(claim) if searching else self._stored(claim)


class ClaimItem(pytest.Item):
    def __init__(self, *, claim: Claim, **more: Any) -> None:
        super().__init__(**more)
        self._claim = claim
        self.add_marker("claim")
        self.extra_keyword_matches.update(claim.tags)

    def runtest(self) -> None:
        file = self.getparent(ClaimsFile)
        assert file is not None
        result = file.result_of(self._claim)
        if result.status != OK:
            result = result.replace(advice=result.advice.replace("--timeout", _TIMEOUT_FLAG))
            display = self._claim.display.removeprefix(f"{self.config.invocation_params.dir}{os.sep}")
            raise _Failure(explain(result, display))
        warn(result)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, _Failure):
            report = excinfo.getrepr(style="value")
            if report.reprcrash:  # the summary line, which would start with the name of the class
                report.reprcrash.message = str(excinfo.value)
            return report
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        line = re.match(r":(\d+):", self._claim.place.removeprefix(str(self.path)))
        return self.path, int(line[1]) - 1 if line else 0, f"claim {self.name}"
