"""Mutation testing of the kernel:  python -m tests.mutation goals rules.logic [--tests PATH...]

It works on a copy of the repository. The tests are collected once, and traced once to learn which lines each
runs. Each mutant then gets a forked process, in which the tests that reach it run, the quickest first, until
one fails. A mutant outside any function needs a fresh import; it meets the tests of its folder, or all with
`--again`. Every mutant that is not killed is printed. Needs `fork`.
"""

import argparse
import gc
import importlib
import os
import pickle
import resource
import shutil
import signal
import sys
import tempfile
import time
import types
from collections import Counter
from pathlib import Path

import hypothesis
import pytest
from _pytest.runner import runtestprotocol

from .mutants import mutants

PYTEST = ["-q", "-x", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", "-p", "no:cov"]


def forked(job, seconds: float) -> str:
    """Run `job`, which says whether the tests pass, in a child with this much processor time."""
    sys.stdout.flush()
    if not (child := os.fork()):
        status = 1
        try:
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
            signal.setitimer(signal.ITIMER_PROF, seconds)
            status = 0 if job() else 1
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return {0: "survived", -signal.SIGPROF: "timeout"}.get(status, "killed")


def passes(item, following=None) -> bool:
    return not any(report.failed for report in runtestprotocol(item, log=False, nextitem=following))


def code_named(code: types.CodeType, name: str) -> types.CodeType | None:
    inner = (code_named(c, name) for c in code.co_consts if isinstance(c, types.CodeType))
    return code if code.co_qualname == name else next(filter(None, inner), None)


def distance(module: Path, test: Path) -> int:
    """How much quicker a test must be, to run before one of the module's own."""
    return 1 if module.stem in test.stem else 3 if module.parent.name == test.parent.name else 10


class Campaign:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, chosen: dict[Path, list], budget: float, record) -> None:
        self.chosen, self.budget, self.record = chosen, budget, record

    def trace(self, items, caches) -> bool:
        files, traces = set(map(str, self.chosen)), []

        def line(frame, event, arg):
            seen.add((frame.f_code.co_filename, frame.f_lineno))
            return line

        for item in items:
            seen, start = set(), time.process_time()
            for cache in caches:
                cache.cache_clear()
            sys.settrace(lambda frame, event, arg: line if frame.f_code.co_filename in files else None)
            passed = passes(item)
            sys.settrace(None)
            traces.append((time.process_time() - start, seen, passed))
        Path("traces").write_bytes(pickle.dumps(traces))
        return True

    def pytest_runtestloop(self, session) -> bool:
        for path in self.chosen:
            name = ".".join(path.relative_to(Path.cwd()).with_suffix("").parts)
            importlib.import_module(name.removesuffix(".__init__"))
        functions = [f for f in gc.get_objects() if type(f) is types.FunctionType]
        modules = [module for name, module in sys.modules.items() if name.startswith("certify.kernel")]
        caches = {c for module in modules for c in vars(module).values() if hasattr(c, "cache_clear")}
        forked(lambda: self.trace(session.items, caches), 3600)
        traces = dict(zip(session.items, pickle.loads(Path("traces").read_bytes()), strict=True))
        if failing := [item.nodeid for item, (_, _, passed) in traces.items() if not passed]:
            pytest.exit(f"these fail without any mutant: {failing}", 1)
        for cache in caches:
            cache.cache_clear()
        gc.freeze()
        for path, found in self.chosen.items():
            live = {f.__code__.co_qualname: f for f in functions if f.__code__.co_filename == str(path)}
            order = sorted(traces, key=lambda test: traces[test][0] * distance(path, test.path))
            for mutant in (mutant for mutant in found if mutant.function):
                lines = {(str(path), line) for line in mutant.lines}
                reaching = [(item, traces[item][0]) for item in order if lines & traces[item][1]]
                self.record(path, mutant, self.judge(path, mutant, live[mutant.function], reaching))
        return True

    def judge(self, path, mutant, function, reaching) -> str:
        items, cost = [], 0.0
        for item, seconds in reaching:
            if cost < self.budget:
                items, cost = [*items, item], cost + seconds

        def job():
            function.__code__ = code_named(compile(mutant.source, str(path), "exec"), mutant.function)
            return all(map(passes, items, [*items[1:], None]))

        return forked(job, 2 + 2 * cost) if items else "unreached"


def judge_afresh(path: Path, mutant, tests: list[str]) -> str:
    """The module's own tests come first. Without `tests`, the others are those of its folder."""
    folder = Path("tests/kernel", path.parent.name.replace("kernel", ""))
    own = sorted(map(str, folder.glob(f"test_{path.stem.strip('_')}*.py")))
    others = [test for test in tests or sorted(map(str, folder.glob("test_*.py"))) if test not in own]
    source, outcome = path.read_text(), "survived"
    path.write_text(mutant.source)
    for files in filter(None, (own, others)):
        if outcome == "survived":
            outcome = forked(lambda files=files: pytest.main([*PYTEST, *files]) == 0, 120)
    path.write_text(source)
    return outcome


def label(path: Path, mutant) -> str:
    return f"{path.name}:{mutant.line} {mutant.change}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.mutation", description=__doc__)
    parser.add_argument("modules", nargs="+", help="names under certify.kernel, such as rules.logic")
    parser.add_argument("--tests", nargs="+", default=["tests/kernel"], help="the tests to run")
    parser.add_argument("--budget", type=float, default=3, help="traced seconds of tests for each mutant")
    parser.add_argument("--again", type=Path, help="an earlier output: run only the mutants that it lists")
    options = parser.parse_args()
    listed = options.again.read_text().splitlines() if options.again else []
    earlier = {line.partition(" ")[2] for line in listed}
    counts: dict[str, Counter] = {}

    def record(path, mutant, outcome):
        counts.setdefault(path.name, Counter())[outcome] += 1
        if outcome != "killed":
            print(outcome, label(path, mutant), flush=True)

    sys.dont_write_bytecode = True
    quick = [hypothesis.Phase.explicit, hypothesis.Phase.generate]
    hypothesis.settings.register_profile("mutation", phases=quick, deadline=None, database=None)
    hypothesis.settings.load_profile("mutation")
    with tempfile.TemporaryDirectory() as folder:
        root, copy = Path(__file__).parents[2], Path(folder).resolve()
        for name in ("certify", "tests", "proofs", "docs"):
            shutil.copytree(root / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(root / "pyproject.toml", copy)
        os.chdir(copy)
        sys.path.insert(0, str(copy))
        paths = [copy / "certify/kernel" / f"{name.replace('.', '/')}.py" for name in options.modules]
        chosen = {
            p: [m for m in mutants(p.read_text()) if not earlier or label(p, m) in earlier] for p in paths
        }
        for path, found in chosen.items():  # first, while the kernel is not yet imported
            for mutant in (mutant for mutant in found if not mutant.function):
                record(path, mutant, judge_afresh(path, mutant, options.tests if earlier else []))
        status = pytest.main([*PYTEST, "-s", *options.tests], [Campaign(chosen, options.budget, record)])
    for name, count in {**counts, "total": sum(counts.values(), Counter())}.items():
        print(f"{name}: {count.total()} mutants,", ", ".join(f"{n} {what}" for what, n in count.items()))
    return int(status)


if __name__ == "__main__":
    sys.exit(main())
