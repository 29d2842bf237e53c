"""The `certify` command. Each subcommand is a module here with `configure(parser)` and `run(args) -> int`."""

from __future__ import annotations

import argparse
import io
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from certify.kernel.errors import InputError
from certify.report.text import complain, say
from certify.workers.signals import as_interrupts
from certify.workers.starting import forks_allowed

COMMANDS = {
    "scan": "try every step of a paper, from its .tex file",
    "read": "show how LaTeX, or any other text, is read",
    "prove": "decide one claim",
    "run": "decide the claims of claim files, and the displays that a paper marks",
    "check": "verify certificates, without searching",
    "report": "write the verdicts as HTML, Markdown or LaTeX",
    "eval": "enclose the value of an expression",
    "bounds": "enclose the infimum and the supremum of an expression",
    "sweep": "decide a claim over a grid of parameters",
    "lda": "certify the LDA paper's inequalities at given parameters",
    "paper": "run the LDA paper's proofs, and print the ledger of its equations",
    "posterior": "exact posterior means of a set-cover instance of the LDA paper",
}
_OPTION = re.compile(r"--[A-Za-z][\w-]*(=.*)?", re.DOTALL)


class _Parser(argparse.ArgumentParser):
    def _parse_optional(self, arg_string: str) -> Any:
        """Take what begins with a minus sign for mathematics, unless it has the shape of an option."""
        short = arg_string[:2] in self._option_string_actions and arg_string[:2] != "-h"
        joined = short and not re.search("[<>=≤≥≠]", arg_string[2:].removeprefix("="))  # as in -oFILE
        if arg_string == "-h" or joined or _OPTION.fullmatch(arg_string):
            return super()._parse_optional(arg_string)
        return None

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}\nSee '{self.prog} --help'.")


def _overview(arguments: Sequence[str]) -> int:
    """Answer a command line that names no command."""
    if arguments and arguments[0] == "--version":
        from importlib.metadata import version

        say(f"certify {version('certify-math')}")
        return 0
    commands = "\n".join(f"  {name:<11}{job}" for name, job in COMMANDS.items())
    usage = f"usage: certify COMMAND ...\n\n{commands}\n\nSee 'certify COMMAND --help'."
    if arguments and arguments[0] in ("-h", "--help", "help"):
        say(f"Proves and refutes inequalities, with certificates.\n\n{usage}")
        return 0
    problem = f"unknown command {arguments[0]!r}" if arguments else "a command is needed"
    if arguments and arguments[0].endswith(".tex"):
        problem += "; a paper goes after 'certify scan'"
    elif arguments:
        from certify.claims.files import suggestion

        problem += suggestion(arguments[0], COMMANDS)
    raise InputError(f"{problem}\n\n{usage}")


def _dispatch(arguments: Sequence[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        return _overview(arguments)
    name = arguments[0]
    command = import_module(f"certify.cli.{name}")
    parser = _Parser(prog=f"certify {name}", description=COMMANDS[name], allow_abbrev=False)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.conflict_handler = parser._optionals.conflict_handler = "resolve"
    command.configure(parser)
    with forks_allowed(), as_interrupts():
        status: int = command.run(parser.parse_intermixed_args(arguments[1:]))
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except (InputError, OSError) as error:
        complain(f"error: {error}")
    except KeyboardInterrupt:
        complain("interrupted")
        return 130
    return 2
