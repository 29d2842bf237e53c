"""Runs the commands and examples of README.md and docs/*.md.

The fenced blocks of a page run in order, in one empty folder. It gets a copy of proofs/ or
docs/example.tex if a block names it. A block's language says what happens to it:

    sh       runs in bash, and each command must succeed; `cd` lasts to the end of the block
    console  each `$ command` runs, and must print the lines below it, on either stream. White space and
             timings do not count, and `...` matches anything. A command with no lines below must succeed.
    python   runs as a script of its own, and must succeed
    toml     must be TOML; if it holds a [[claim]], `certify run` must accept it
    json     must be JSON; if it holds a certificate, `certify check` must accept it
    yaml     a CI workflow: each one-line `run:` but those that call pip runs as an `sh` block
    text, latex   are only shown. So is an indented block, such as a synopsis.

Words after the language, which Markdown does not show, change that:

    file=NAME   the block is only saved as NAME, for later blocks to use:   ```toml file=a.claims.toml
    status=N    the exit status, in place of 0:                             ```toml status=1
    setup       not run: it installs something, starts a server or runs these tests
    benchmark   not run: it takes minutes. The scripts of tests/benchmarks/ that it names must exist.
    plot        left out without matplotlib
    cluster     left out without Dask. A cluster that the test starts stands in for tcp://HOST:8786.

`.venv/bin/` stands for the environment of these tests. Relative links must lead to a file or a heading.
"""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import textwrap
import tomllib
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^( *)```([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
EXTRAS = {"plot": "matplotlib", "cluster": "distributed"}
SLOW = {"paper.md", "guide.md", "library.md", "testing.md"}
ADDRESS = "tcp://HOST:8786"


class Block(NamedTuple):
    place: str
    language: str
    marks: dict[str, str]
    text: str


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    for found in FENCE.finditer(text):
        language, *words = found[2].split() or [""]
        line = text.count("\n", 0, found.start()) + 1
        marks = dict(word.partition("=")[::2] for word in words)
        yield Block(f"{page.name}:{line}", language, marks, textwrap.dedent(found[3]))


def shell(script, folder):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    own = {"PATH": path, "COLUMNS": "80", "GITHUB_STEP_SUMMARY": str(folder / ".summary")}
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", re.sub(r"(?<!/)\.venv/bin/", "", script)],
        cwd=folder,
        env=inherited | own,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )
    return done.returncode, done.stdout


def untimed(text):
    return re.sub(r" *\(\d+\.\d s\)|, \d+\.\d s(?=\))|\b\d+\.\d+ ?s\b", "", text)


def run_session(block, folder):
    before, *parts = re.split(r"^\$ ((?:.*\\\n)*.*)\n", block.text, flags=re.MULTILINE)
    assert parts and not before, f"{block.place}: a console block starts with '$ '"
    for command, shown in zip(parts[::2], parts[1::2], strict=True):
        status, output = shell(command, folder)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        wanted = re.sub(r"\s*\.\.\.\s*", "...", untimed(shown))
        same = doctest.OutputChecker().check_output(wanted, untimed(output), flags)
        assert same if shown.strip() else status == 0, f"{block.place}: {command}\n{output}"
        assert "Traceback" not in output, f"{block.place}: {command}\n{output}"


def script_for(block, scratch):
    """The commands that try a block, if any."""
    example = scratch / f"example.{block.language}"
    example.write_text(block.text, encoding="utf-8")
    match block.language:
        case "sh":
            return block.text
        case "python":
            return f"'{sys.executable}' '{example}'"
        case "toml":
            return f"certify run '{example}'" * ("claim" in tomllib.loads(block.text))
        case "json":
            return f"certify check '{example}'" * ("claims" in json.loads(block.text))
        case "yaml":
            lines = re.findall(r"^[ -]*run: (.*)", block.text, re.MULTILINE)
            return "\n".join(line for line in lines if "pip " not in line)
    assert block.language in ("text", "latex"), f"{block.place}: unknown language {block.language!r}"
    return ""


def run_page(page, scratch, address):
    blocks, folder = list(blocks_of(page)), scratch / "work"
    folder.mkdir()
    if any(re.search(r"(?<=[ \"'])proofs(/|[\"']|$| -)", block.text, re.MULTILINE) for block in blocks):
        shutil.copytree(ROOT / "proofs", folder / "proofs")
    if any("docs/example.tex" in block.text for block in blocks):
        (folder / "docs").mkdir()
        shutil.copy(ROOT / "docs" / "example.tex", folder / "docs")
    for block in blocks:
        unknown = block.marks.keys() - {"file", "status", "setup", "benchmark", *EXTRAS}
        assert not unknown, f"{block.place}: unknown mark {min(unknown)!r}"
        for name in re.findall(r"tests/benchmarks/\w+\.py", block.text):
            assert (ROOT / name).is_file(), f"{block.place}: there is no {name}"
        if block.marks.keys() & {"setup", "benchmark"}:
            continue
        if not all(find_spec(EXTRAS[mark]) for mark in block.marks.keys() & EXTRAS):
            continue
        if "cluster" in block.marks:
            block = block._replace(text=block.text.replace(ADDRESS, address()))
        if "file" in block.marks:
            path = folder / block.marks["file"]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block.text, encoding="utf-8")
        elif block.language == "console":
            run_session(block, folder)
        elif script := script_for(block, scratch):
            status, output = shell(script, folder)
            assert status == int(block.marks.get("status", 0)), f"{block.place}: status {status}\n{output}"


def case(page):
    extra = any(block.marks.keys() & EXTRAS for block in blocks_of(page))
    return pytest.param(
        page, id=page.name, marks=[pytest.mark.extra] * extra + [pytest.mark.slow] * (page.name in SLOW)
    )


@pytest.mark.parametrize("page", list(map(case, PAGES)))
def test_examples(page, tmp_path, request):
    run_page(page, tmp_path, lambda: request.getfixturevalue("cluster").scheduler_address)


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"


@pytest.mark.parametrize(
    "block",
    [
        "```sh\nfalse\ntrue\n```",
        "```sh status=1\ntrue\n```",
        "```console\n$ echo proved\nrefuted\n```",
        "```console\n$ false\n```",
        "```python\nassert False\n```",
        '```toml\n[[claim]]\nid = "a"\nshow = "1 > 2"\n```',
        "```yaml\nsteps:\n  - run: exit 1\n```",
        "```sh benchmark\npython tests/benchmarks/absent.py\n```",
        "```sh stup\ntrue\n```",
        "```\ntrue\n```",
    ],
)
def test_a_wrong_example_is_noticed(block, tmp_path):
    (tmp_path / "page.md").write_text(block)
    with pytest.raises(AssertionError, match=r"page\.md:1"):
        run_page(tmp_path / "page.md", tmp_path, None)
