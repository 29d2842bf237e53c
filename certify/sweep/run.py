"""Runs a sweep into a folder. Each point's certificate is written when it is done, and is its checkpoint."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from certify.claims.records import write_record
from certify.claims.results import BAD_INPUT, OK, UNDECIDED, Result
from certify.claims.store import certificate_bytes, require_writable, write_whole
from certify.kernel.certificate import MAX_BYTES, VERDICTS, read_certificate
from certify.kernel.errors import InputError
from certify.sweep.attempts import Attempts
from certify.sweep.subjects import Point, Subject
from certify.sweep.table import Table
from certify.workers.jobs import Workers
from certify.workers.scheduler import Task, Work, drive

TABLE, PLOT, CERTIFICATES, _MANIFEST = "sweep.csv", "region.png", "certificates", "sweep.json"
OUTCOMES = ("unfinished", *VERDICTS, "not-applicable", "undecided", "error")


class _Done(NamedTuple):
    number: int
    point: Point
    results: list[Result]
    certificate: str
    resumed: bool


def _remark(result: Result) -> str:
    values = result.constants or result.witness or {}
    return result.reason or ", ".join(f"{name} = {value}" for name, value in values.items())


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """The lock ends with this process, however that ends, and its workers do not inherit it."""
    with (folder / _MANIFEST).open("a") as file:
        with suppress(ImportError):
            import fcntl

            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise InputError(f"another sweep is running in {folder}") from None
        yield


class Sweep:
    """Keeps one byte for each verdict, for the plot, and nothing else of a point that is done."""

    def __init__(self, subject: Subject, folder: Path, timeout: float) -> None:
        self.subject, self.folder, self._timeout = subject, folder, timeout
        self.outcomes = [bytearray(subject.grid.size) for _ in subject.columns]  # positions in OUTCOMES
        self.finished = self.resumed = 0
        self.first_error = ""
        self._latest: dict[str, str] = {}

    def _claim_folder(self) -> None:
        """Refuse to mix two sweeps, or to replace files that no sweep wrote."""
        axes = {axis.name: list(axis.values) for axis in self.subject.grid.axes}
        manifest = json.dumps({"of": self.subject.identity(), "over": axes})
        path, mend = self.folder / _MANIFEST, "choose another folder, or remove this one"
        if path.exists():
            try:
                stored = json.dumps(json.loads(path.read_bytes()))  # a formatter may have been at it
            except (ValueError, RecursionError):
                raise InputError(f"{path} is damaged: {mend}") from None
            if stored != manifest:
                raise InputError(f"{self.folder} holds a sweep of another claim or grid: {mend}")
        elif taken := [name for name in (TABLE, PLOT, CERTIFICATES) if (self.folder / name).exists()]:
            raise InputError(
                f"{self.folder} holds {taken[0]}, which is not from a sweep: choose another folder"
            )
        else:
            write_whole(path, f"{manifest}\n".encode())

    def _deciding(self, number: int, point: Point, evaluate: bool) -> Work[_Done]:
        digits = str(number + 1).zfill(max(4, len(str(self.subject.grid.size))))
        name = re.sub(r"(\d+)\d{3}", rf"{CERTIFICATES}/\1/\g<0>.cert.json", digits)  # a thousand to a folder
        path, old, stored = self.folder / name, None, {}
        with suppress(OSError, InputError), path.open("rb") as file:
            old = file.read(min(path.stat().st_size, MAX_BYTES + 1))
            stored = {entry.id: write_record(entry) for entry in read_certificate(old)}
        results = yield from self.subject.deciding(
            point, Attempts(self._timeout, stored, evaluate, self._latest)
        )
        new = certificate_bytes(results)
        if new is not None and new != old:
            write_whole(path, new)
        return _Done(number, point, results, name if new else "", new is not None and new == old)

    def _record(self, done: _Done, table: Table) -> None:
        for outcomes, result in zip(self.outcomes, done.results, strict=True):
            outcomes[done.number] = OUTCOMES.index(result.verdict)
            if result.verdict == "error":
                self.first_error = self.first_error or result.reason
        remarks = dict.fromkeys(filter(None, map(_remark, done.results)))
        verdicts = (result.verdict for result in done.results)
        table.add(done.number, [*done.point.values(), *verdicts, " | ".join(remarks), done.certificate])
        self.finished += 1
        self.resumed += done.resumed

    def run(
        self,
        *,
        jobs: int | None = None,
        searchers: Workers | None = None,
        pulse: Callable[[], None] = lambda: None,
    ) -> None:
        """However it ends, what was finished is in the folder."""
        self._claim_folder()
        require_writable(self.folder / TABLE)
        grid, columns = self.subject.grid, self.subject.columns
        tasks = (Task(self._deciding(number, point, searchers is None)) for number, point in enumerate(grid))
        with _alone_in(self.folder):
            table = Table(
                self.folder / TABLE, [*grid.names, *(c.heading for c in columns), "remark", "certificate"]
            )
            try:
                with closing(drive(tasks, jobs=jobs, searchers=searchers, pulse=pulse)) as done:
                    for task in done:
                        self._record(task.result, table)
            finally:
                table.close(complete=self.finished == grid.size)

    def counts(self) -> dict[str, dict[str, int]]:
        """For each column, how many points have each verdict."""
        return {
            column.id: {OUTCOMES[code]: count for code, count in sorted(Counter(outcomes).items())}
            for column, outcomes in zip(self.subject.columns, self.outcomes, strict=True)
        }

    @property
    def status(self) -> int:
        """A sweep maps where a claim holds, so no verdict is the wrong one."""
        seen = {verdict for counts in self.counts().values() for verdict in counts}
        return BAD_INPUT if "error" in seen else UNDECIDED if "undecided" in seen else OK
