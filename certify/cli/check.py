"""`certify check`: verify certificates, without searching."""

from __future__ import annotations

import argparse
from functools import partial

from certify.claims.audit import Audit
from certify.cli.common import (
    add_preamble,
    add_repeated,
    add_search_flags,
    by_file,
    follow,
    print_results_json,
)
from certify.report.terminal import show_result, summary
from certify.report.text import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="FILE_OR_DIR", help="certificates, or folders of them")
    add_repeated(parser, "--against", "FILE", "demand a certificate for each claim of this file or paper")
    add_preamble(parser)
    add_search_flags(parser)


def run(args: argparse.Namespace) -> int:
    audit = Audit(args.paths, against=args.against, preambles=args.preamble, timeout=args.timeout)
    status = follow(audit, args, by_file(partial(show_result, statement=True, grounds=True)))
    if args.json:
        print_results_json(audit.results())
    else:
        say(f"\n{summary(audit.results())}")
    return status
