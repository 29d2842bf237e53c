"""`certify bounds`: the certified infimum and supremum of an expression."""

from __future__ import annotations

import argparse
from contextlib import closing
from functools import partial
from typing import TypeVar

from certify.balls.decimals import round_rational
from certify.claims.results import INTERRUPTED, OK, UNDECIDED, WRONG
from certify.claims.store import write_certificate
from certify.cli.common import (
    add_certificate,
    add_preamble,
    add_repeated,
    add_search_flags,
    positive_integer,
    print_json,
)
from certify.extremes.both import Both, asked, require_digits
from certify.extremes.extreme import MAX_DIGITS, Extreme
from certify.language.latex import without_latex
from certify.language.reading import read_expression
from certify.report.progress import ProgressBar
from certify.report.terminal import evidence_lines, show_result
from certify.report.text import complain, one_line, say
from certify.workers.jobs import Stopped
from certify.workers.scheduler import Task, Work, call, drive

T = TypeVar("T")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", metavar="EXPR", help='the expression, in quotes: "gamma(x)"')
    add_repeated(parser, "--assume", "REL", 'a relation to assume, such as "1 <= x <= 2"')
    add_repeated(parser, "--integer", "NAME", "a variable that takes only integer values")
    help = f"significant digits (default 15, at most {MAX_DIGITS:,})"
    parser.add_argument("--digits", type=positive_integer, default=15, metavar="D", help=help)
    add_certificate(parser)
    add_preamble(parser)
    add_search_flags(parser)


def _short(coordinate: str) -> str:
    """A long fraction as a decimal. The certificate has it in full."""
    value = read_expression(coordinate)
    long = value.op == "num" and len(coordinate) > 15
    return round_rational(value.value, 0, 30)[0].nearest(10).trimmed().text(10) if long else coordinate


def _show(name: str, extreme: Extreme) -> None:
    say(
        "[{}, {}]".format(*extreme.enclosure),
        lead=f"{name}  ",
        colour="green" if extreme.complete else "yellow",
    )
    point = extreme.reached[1].witness if extreme.reached and not extreme.unbounded else None
    if point:
        say(
            ", ".join(f"{x} = {_short(value)}" for x, value in point.items()),
            lead="  near       ",
            colour="dim",
        )
    if not extreme.complete:
        say("certified, but wider than asked for", lead="  undecided  ", colour="dim")
        for label, text in evidence_lines(extreme.failure) if extreme.failure is not None else ():
            say(text, lead=f"  {label:<11}", colour="dim")


def _drive(works: list[Work[T]], jobs: int | None) -> list[T]:
    tasks = [Task(work) for work in works]
    bar = ProgressBar(len(tasks), lambda: sum(task.done for task in tasks))
    try:
        with closing(drive(tasks, jobs=jobs, pulse=bar.pulse)) as done:
            return [task.result for task in done]
    finally:
        bar.hide()


def run(args: argparse.Namespace) -> int:
    require_digits(args.digits, "--digits")
    read = without_latex(args.expression, (), args.assume, args.integer, args.preamble)
    try:
        question = call(asked, read.text, list(read.assume), list(read.integers), timeout=args.timeout)
    except Stopped as error:
        complain(f"undecided: reading the expression {error}")
        return UNDECIDED
    expression, assume, integers, free, warnings = question
    warnings, reading = read.warnings + warnings, {"reading": expression} if read.from_latex else {}
    if reading and not args.json:
        given = [*assume, *(f"{name} is an integer" for name in integers)]
        say(expression + f", for {' and '.join(given)}" * bool(given), lead="read as ", colour="dim")
    both, status = Both(question, args.digits, args.timeout), None
    try:
        both.run(partial(_drive, jobs=args.jobs))
    except KeyboardInterrupt:
        status = INTERRUPTED
    bounds = both.bounds()
    complete, results = bounds.complete, bounds.results
    fault = results[0] if bounds.inf is None else None
    if args.json:
        found = {"inf": bounds.inf, "sup": bounds.sup, "complete": complete, **reading}
        remarks = {"warnings": warnings} if warnings else {}
        print_json({**found, **remarks, "results": [one.as_json() for one in results]})
    elif fault is not None:
        show_result(
            fault.replace(expect="undefined" if fault.part else "vacuous", remarks=warnings), name=False
        )
    else:
        for name, extreme in both.extremes.items():
            _show(name, extreme)
        if not both.has_values:
            say(
                "whether the expression has a value wherever the assumptions hold",
                lead="undecided ",
                colour="yellow",
            )
        for warning in warnings:
            say(warning, lead="warning ", colour="yellow")
        for name in free:
            say(
                f"no assumption mentions {name}, so it ranges over all its values", lead="note ", colour="dim"
            )
    if args.output is not None and write_certificate(args.output, results) and not args.json:
        say(f"wrote {one_line(args.output)}")
    return status or (WRONG if fault is not None else OK if complete else UNDECIDED)
