"""What each strategy yields for its cost, on claim files, or else on the classic claims.

For each strategy and each phase of refutation: its tries; the claims in whose verdict it has a part; its own
CPU seconds, without its subgoals, where it succeeded and where it failed; and the seconds that its failures
wasted, with their subgoals, on claims that were decided. The table's conditions count as `scheduling`.
Imports and the kernel's check are not timed. Claims that are slow or undecided are listed on standard error.
"""

import argparse
import multiprocessing
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

time.monotonic = time.process_time  # before the search takes its clock, so that load changes no verdict

from certify.claims.files import Claim, load  # noqa: E402
from certify.runner.searching import search  # noqa: E402
from certify.search import decide, scheduler, table  # noqa: E402

COLUMNS = {"tries": "8d", "claims": "8d", "won": "8.2f", "failed": "8.2f", "wasted": "8.2f"}
SOON = 1  # second


class Attempt:
    def __init__(self):
        self.start, self.inside = time.process_time(), 0
        self.used, self.wasted = set(), Counter()  # by the attempts inside it; they count only if it succeeds


class Meter:
    def __init__(self):
        self.stack, self.figures = [Attempt()], defaultdict(Counter)

    def measure(self, name, run):
        self.stack.append(attempt := Attempt())
        result = None
        try:
            return (result := run())
        finally:
            self.stack.pop()
            outer, seconds = self.stack[-1], time.process_time() - attempt.start
            outer.inside += seconds
            self.figures[name].update({"tries": 1, "won" if result else "failed": seconds - attempt.inside})
            if result:
                outer.used |= {name, *attempt.used}
            outer.wasted.update(attempt.wasted if result or name == "scheduling" else {name: seconds})


def measured(claim, timeout, without):
    """Whether a claim is decided, its seconds, and the strategies' figures. It needs a process of its own."""
    meter, run, schedule = Meter(), scheduler._run, scheduler.schedule
    scheduler._run = lambda row, shape: (
        None if row.name in without else meter.measure(row.name, partial(run, row, shape))
    )
    scheduler.schedule = lambda *arguments: meter.measure("scheduling", partial(schedule, *arguments))
    decide.Search._phase = lambda _, name, attempt: meter.measure(name, attempt)
    decided, whole = not isinstance(search(claim, {}, timeout, False), dict), meter.stack[0]
    for name, figures in meter.figures.items() if decided else ():
        figures.update(claims=int(name in whole.used), wasted=whole.wasted[name])
    return decided, time.process_time() - whole.start, meter.figures


def listed(file):
    for line in (Path(__file__).parents[1] / "search" / file).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            label, show, assume, integers = [*map(str.strip, line.split("|")), "", ""][:4]
            yield Claim(label, show, assume=assume.split(";") if assume else [], integers=integers.split())


def outcomes(claims, timeout, without=()):
    for row in table.ROWS:  # so that no strategy is charged for its imports
        row.load()
    for module in ("flint", "sympy", "mpmath", "numpy"):
        __import__(module)
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        yield from pool.imap(partial(measured, timeout=timeout, without=without), claims)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--timeout", type=float, default=10, help="CPU seconds for each claim")
    parser.add_argument("--without", nargs="+", default=(), metavar="STRATEGY", help="leave these out")
    parser.add_argument("--examples", action="store_true", help="take their claims in strategies.txt")
    args = parser.parse_args()
    if unknown := set(args.without) - {row.name for row in table.ROWS}:
        parser.error(f"no strategy is named {min(unknown)}")
    claims = [claim for path in args.files for claim in load(path).claims]
    if args.examples:
        claims += [claim for claim in listed("strategies.txt") if claim.id in args.without]
    claims = claims or list(listed("classics.txt"))
    totals = defaultdict(Counter, {row.name: Counter() for row in table.ROWS})
    results, times = outcomes(claims, args.timeout, args.without), []
    for claim, (decided, seconds, figures) in zip(claims, results, strict=True):
        times += [seconds] * decided
        if not decided or seconds > SOON:
            print(f"{'slow' if decided else 'undecided':9} {seconds:5.1f} s  {claim.id}", file=sys.stderr)
        for name, counts in figures.items():
            totals[name].update(counts)
    print(f"{'strategy':32}", *(f"{column:>8}" for column in COLUMNS))
    for name, counts in sorted(totals.items(), key=lambda item: -item[1]["wasted"]):
        print(f"{name:32}", *(format(counts[column], form) for column, form in COLUMNS.items()))
    soon = sum(seconds <= SOON for seconds in times)
    print(f"{len(times)} of {len(claims)} decided, in {sum(times):.1f} s; {soon} of them within {SOON} s")


if __name__ == "__main__":
    main()
