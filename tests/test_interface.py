"""The released names. Scripts are written against them, so one may be added here, but never taken away."""

import argparse
import inspect
import json
import re
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

import certify
from certify import plugin
from certify.claims import files
from certify.cli import COMMANDS, main

DOCS = Path(__file__).parent.parent / "docs"
CLAIM = "show * assume integers define exists proof preamble timeout isolate"
FUNCTIONS = {
    "assert_proved": CLAIM,
    "bounds": "expression * assume integers digits preamble timeout jobs isolate",
    "certify_lda": "* k alpha N T c only solve digits timeout jobs isolate",
    "check": "paths * against preamble timeout jobs isolate",
    "evaluate": "expression * let digits preamble timeout isolate",
    "prove": CLAIM,
    "read": "text * let preamble",
    "run": "paths * only tags output fresh preamble timeout jobs isolate",
    "scan": "paper * preamble timeout jobs isolate",
}
MEMBERS = {
    "Bounds": "inf sup complete results",
    "InputError": "",
    "LdaResult": "results values meanings parameters k0 status save",
    "Reading": "reading warnings",
    "Result": "id verdict seconds witness comparisons sides part constants threshold reason advice stuck "
    "sampled facts unconstrained warnings save as_json",
    "Results": "by_id",
    "Step": "file line latex status id reading statement assumptions guesses unknowns witness reason "
    "warnings result as_json",
    "Steps": "suspects warnings",
}
FLAGS = {
    "bounds": "--assume --integer --digits -o --output --preamble --timeout --jobs",
    "check": "--against --preamble --timeout --jobs",
    "eval": "--let --digits --preamble --timeout",
    "lda": "--k --alpha --N --T --c --only --solve --digits -o --output --timeout --jobs",
    "paper": "-o --output --timeout --jobs --scheduler",
    "posterior": "--alpha --timeout",
    "prove": "--assume --integer --exists -o --output --trace --preamble --timeout --jobs",
    "read": "--let --preamble",
    "report": "-o --output --preamble --timeout --jobs --scheduler",
    "run": "--only --tag -o --output --fresh --trace --preamble --timeout --jobs --scheduler",
    "scan": "-o --output --all --preamble --timeout --jobs",
    "sweep": "--file --lda --only --over --let --assume --integer --exists --curve -o --output --preamble "
    "--timeout --jobs --scheduler",
}
PROGRAM = """
from typing import assert_type
import certify

assert_type(certify.read("$x$").reading, str)
assert_type(certify.scan("a.tex").suspects[0].witness, dict[str, str] | None)
assert_type(certify.run("a.tex").by_id("a").constants, dict[str, str] | None)
assert_type(certify.evaluate("pi").lower, str)
if (sup := certify.bounds("x").sup) is not None:
    assert_type(sup.upper, str)
certify.scan("a.tex")[0].status == "suspicious"  # type: ignore[comparison-overlap]
certify.read(1)  # type: ignore[arg-type]
certify.solve  # type: ignore[attr-defined]
"""


def test_the_exported_names():
    assert set(certify.__all__) == {*FUNCTIONS, *MEMBERS}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_arguments(name):
    parameters = inspect.signature(getattr(certify, name)).parameters.values()
    positional, keywords = map(str.split, FUNCTIONS[name].split("*"))
    assert [one.name for one in parameters if one.kind != one.KEYWORD_ONLY] == positional
    assert {one.name for one in parameters if one.kind == one.KEYWORD_ONLY} == set(keywords)


@pytest.mark.parametrize("name", MEMBERS)
def test_the_members(name):
    kind = getattr(certify, name)
    members = {*dir(kind() if name == "Steps" else kind), *inspect.get_annotations(kind)}
    assert members >= set(MEMBERS[name].split())


def test_the_commands_and_their_flags():
    found = {}
    for name in COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"certify.cli.{name}").configure(parser)
        found[name] = {flag for action in parser._actions for flag in action.option_strings} - {"--json"}
    assert found == {name: set(flags.split()) for name, flags in FLAGS.items()}


def test_the_options_of_the_plugin():
    options = set()
    group = SimpleNamespace(addoption=lambda name, **more: options.add(name))
    plugin.pytest_addoption(SimpleNamespace(getgroup=lambda *names: group))
    assert options == {"--certify-certificates", "--certify-timeout", "--certify-preamble"}


def test_the_keys_of_a_claim_file():
    assert set(files._FILE_KEYS) == {"title", "preamble", "define", "claim"}
    keys = "id show assume integers exists expect proof tags ref source note"
    assert {*files._TEXTS, *files._LISTS} == set(keys.split())


def test_the_manual_has_every_name():
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    code = " ".join(re.findall(r"`([^`\n]+)`", manual))
    names = " ".join([*FUNCTIONS, *MEMBERS, *FUNCTIONS.values(), *MEMBERS.values(), *FLAGS.values()])
    assert set(names.split()) - {"*"} - set(re.findall(r"[-\w]+", code)) == set()


def keys(value, path=""):
    """Of the objects in some JSON, but for those whose keys are names of the user's."""
    if isinstance(value, list):
        return {key for item in value for key in keys(item, path)}
    if not isinstance(value, dict) or path.endswith((".witness.", ".example.", ".constants.", ".unknowns.")):
        return set()
    return {key for name, item in value.items() for key in {path + name} | keys(item, f"{path}{name}.")}


STATEMENT = "statement statement.define statement.integers statement.assume statement.show"
SIDES = "sides sides.text sides.enclosure sides.exact"
RESULT = f"id verdict seconds expect {STATEMENT}"


@pytest.mark.parametrize(
    ("arguments", "outer", "inner"),
    [
        (["read", "$x$"], "reading warnings", ""),
        (["eval", "$1$"], "value complete reading", ""),
        (
            ["prove", "x^2 > 1 or x > 1"],
            "results certificates",
            f"{RESULT} unconstrained witness {SIDES} comparisons comparisons.text comparisons.holds",
        ),
        (
            ["prove", "n^2 > 3", "--assume", "n >= m", "--integer", "n", "--exists", "m"],
            "results certificates",
            f"{RESULT} statement.define.m example exists constants threshold threshold.name "
            "threshold.status threshold.witness",
        ),
        (
            ["scan", "a.tex"],
            "steps warnings",
            f"file line latex status id reading {STATEMENT} witness {SIDES} guesses unknowns reason "
            "assumptions assumptions.text assumptions.file assumptions.line assumptions.note",
        ),
    ],
)
def test_the_keys_of_the_json(arguments, outer, inner, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    text = r"Let $x > 0$. Then \[ 2x \le x. \] Also \[ \sqrt{u^2} = u \]"
    Path("a.tex").write_text(text + r" and \[ \|v\| \ge -1 \] and \[ \foo < 1 \]")
    main([*arguments, "--json"])
    first, *_ = outer.split()
    expected = {*outer.split(), *(f"{first}.{key}" for key in inner.split())}
    assert keys(json.loads(capsys.readouterr().out)) == expected


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("mypy"), reason="it needs mypy")
def test_a_program_gets_real_types(tmp_path):
    """From outside the checkout, so that mypy finds the package as a user's would."""
    command = [sys.executable, "-m", "mypy", "--strict", "-c", PROGRAM]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
