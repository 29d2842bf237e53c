"""The pytest plugin. Every pytest run loads this file, so it imports nothing until it meets a claim file."""

from __future__ import annotations

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("certify", "claim files (*.claims.toml) and papers with claims (*.tex)")
    help = "check the certificates in this folder, instead of searching for proofs"
    group.addoption("--certify-certificates", metavar="DIR", help=help)
    help = "time allowed for each claim (default 60)"
    group.addoption("--certify-timeout", type=float, default=60.0, metavar="SECONDS", help=help)
    help = "a file with the macros that the LaTeX uses; may be repeated"
    group.addoption("--certify-preamble", action="append", default=[], metavar="FILE", help=help)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "claim: a claim of a *.claims.toml file, or a marked display of a paper"
    )
    if not config.getoption("certify_timeout") > 0:
        raise pytest.UsageError("--certify-timeout must be a positive number of seconds")
    folder = config.getoption("certify_certificates")
    if folder is not None and not (config.invocation_params.dir / folder).is_dir():
        raise pytest.UsageError(f"--certify-certificates: there is no folder {folder!r}")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.endswith((".claims.toml", ".tex")) or file_path.name.startswith("."):
        return None
    if file_path.suffix == ".tex":
        from certify.claims.papers import is_marked_paper

        if not (parent.session.isinitpath(file_path) or is_marked_paper(file_path)):
            return None
    from certify.plugin.items import ClaimsFile

    return ClaimsFile.from_parent(parent, path=file_path)
