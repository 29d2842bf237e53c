"""`certify report`: a page for claim files, marked papers, certificates or the LDA paper."""

from __future__ import annotations

import argparse
from pathlib import Path

from certify.claims.results import INTERRUPTED
from certify.claims.store import require_writable, write_whole
from certify.cli.common import (
    add_preamble,
    add_scheduler,
    add_search_flags,
    follow,
    print_results_json,
    require_free,
)
from certify.cli.report_sources import Files, Paper
from certify.kernel.errors import InputError
from certify.report import html, latex, markdown
from certify.report.document import MARK
from certify.report.illustrating import add_plots
from certify.report.terminal import summary
from certify.report.text import complain, one_line, say

_FORMATS = {".html": html.render, ".htm": html.render, ".md": markdown.render, ".tex": latex.render}


def configure(parser: argparse.ArgumentParser) -> None:
    help = "claim files, marked papers, certificates, or folders of them (default: the LDA paper)"
    parser.add_argument("paths", nargs="*", metavar="FILE_OR_DIR", help=help)
    help = "the report; its suffix is .html, .md or .tex"
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help=help)
    add_preamble(parser)
    add_search_flags(parser)
    add_scheduler(parser)


def run(args: argparse.Namespace) -> int:
    render = _FORMATS.get(Path(args.output).suffix.lower())
    if render is None:
        raise InputError(f"the suffix of {args.output} must be .html, .md or .tex, to say what to write")
    require_free(Path(args.output), MARK)
    source = Files(args.paths, args.timeout, args.preamble) if args.paths else Paper(timeout=args.timeout)
    require_writable(args.output)
    interrupted = follow(source, args, lambda result: None) == INTERRUPTED
    document = source.document()
    if render is html.render and not interrupted:
        try:
            add_plots(document, args.timeout, args.jobs)
        except KeyboardInterrupt:
            interrupted = True
            document.plot_notes.append("Plots may be missing, as drawing them was interrupted.")
    write_whole(args.output, render(document).encode())
    if args.json:
        print_results_json(document.results, report=args.output)
    else:
        say(f"{summary(document.results)}\nwrote {one_line(args.output)}")
    for note in document.plot_notes:
        complain(f"note: {note}")
    return INTERRUPTED if interrupted else source.status
