"""Times `certify lda` and `certify eval` against their targets: `python tests/benchmarks/lda.py`.

Whole-process figures are medians of interleaved runs, so that a busy machine slows both sides alike.
A first run, not counted, compiles the bytecode, as installing a wheel does.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from timing import process

CERTIFY = [sys.executable, "-m", "certify"]
MAIN = ["lda", "--k", "17", "--alpha", "1e-15", "--N", "10", "--T", "5"]
EXTREME = ["lda", "--k", "17", "--alpha", "1e-8565711", "--N", "10^6", "--T", "1000"]
BARE_EVAL = "from flint import arb, ctx; ctx.dps = 10000; print((arb(1)/3).lgamma())"


def interleaved(commands, runs):
    rounds = [[process(command) for command in commands] for _ in range(runs + 1)][1:]
    columns = list(zip(*rounds, strict=True))
    return [(statistics.median(s for s, _ in column), max(mb for _, mb in column)) for column in columns]


def in_process(count):
    """Median milliseconds for 14 rows, certified and checked. No parameter is the same twice in a row."""
    from certify.lda.run import certify_lda

    times = []
    for i in range(count + 1):
        start = time.perf_counter()
        found = certify_lda(k=17 + i, alpha=f"{1000 + i}e-22", N=10 + i % 3, T=5 - i % 2, isolate=False)
        times.append(time.perf_counter() - start)
        if [result.verdict for result in found.results] != ["proved"] * 14:
            raise SystemExit(f"not all rows were proved: {found}")
    return 1000 * statistics.median(times[1:])


def line(what, figure, target, unit, detail=""):
    verdict = "met" if figure <= target else "MISSED"
    print(f"{what:<46}{figure:7.2f}{unit:<4}target {target:<5g}{verdict:<8}{detail}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        commands = [
            [*CERTIFY, *MAIN, "-o", str(Path(folder, "lda.cert.json"))],
            [sys.executable, "-c", "import flint, gmpy2"],
            [*CERTIFY, "eval", "lgamma(1/3)", "--digits", "10000"],
            [sys.executable, "-c", BARE_EVAL],
        ]
        (lda, lda_mb), (imports, _), (ours, eval_mb), (bare, _) = interleaved(commands, runs)
        [(extreme, _)] = interleaved([[*CERTIFY, *EXTREME]], min(runs, 3))
    line("lda, against importing flint and gmpy2", lda / imports, 2.1, "x", f"{lda:.3f} s, {imports:.3f} s")
    line("eval to 10,000 digits, against bare flint", ours / bare, 1.5, "x", f"{ours:.3f} s, {bare:.3f} s")
    line("peak memory of either", max(lda_mb, eval_mb), 100, " MB")
    line("one parameter set, in one process", in_process(10 * runs), 10, " ms")
    line("all rows at alpha = 1e-8565711, N = 10^6", extreme, 3, " s")


if __name__ == "__main__":
    main()
