"""`certify run`: decide the claims of claim files."""

from __future__ import annotations

import argparse

from certify.claims.results import Result
from certify.cli.common import (
    add_preamble,
    add_repeated,
    add_scheduler,
    add_search_flags,
    add_trace,
    by_file,
    follow,
    report_written,
    show_trace,
    show_warning,
)
from certify.report.terminal import show_result, summary
from certify.report.text import say
from certify.runner.batch import plan


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="FILE_OR_DIR", help="claim files, papers, or folders of them"
    )
    add_repeated(parser, "--only", "ID", "decide only the claim with this id")
    add_repeated(parser, "--tag", "TAG", "decide only the claims with this tag")
    parser.add_argument("-o", "--output", metavar="DIR", help="write a certificate for each file here")
    parser.add_argument("--fresh", action="store_true", help="search again for the proofs that DIR holds")
    add_trace(parser)
    add_preamble(parser)
    add_search_flags(parser)
    add_scheduler(parser)


def run(args: argparse.Namespace) -> int:
    def trace(id: str, line: str) -> None:
        show_trace(line, id if len(batch.tasks) > 1 else None)

    batch = plan(
        args.paths,
        only=args.only,
        tags=args.tag,
        output=args.output,
        timeout=args.timeout,
        fresh=args.fresh,
        trace=trace if args.trace else None,
        warn=show_warning,
        preambles=args.preamble,
    )
    displays = {
        (one.file, claim.id): claim.display for one in batch.sections for claim in one.chosen.values()
    }

    def show(result: Result) -> None:
        show_result(result, display=displays.get((result.file, result.id), ""))

    status = follow(batch, args, by_file(show))
    if not args.json:
        say(f"\n{summary(batch.results())}")
        if batch.reused:
            say(f"stored proofs that were checked and reused: {batch.reused}")
    return report_written(batch, args, status)
