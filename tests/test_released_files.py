"""The frozen claim files and the frozen paper keep their meaning, in every later release.

The pytest plugin collects them too, and so decides each claim afresh.
"""

import json
import re
import tomllib
from pathlib import Path

import pytest

from certify.cli import main

SAMPLES = Path(__file__).parent / "kernel" / "samples" / "format-1"
CLAIMS = SAMPLES / "every-key.claims.toml"
WRITTEN = tomllib.loads(CLAIMS.read_text(encoding="utf-8"))
EXPECTED = {claim["id"]: claim.get("expect", "proved") for claim in WRITTEN["claim"]}
LATER = SAMPLES.parent / "format-2"
LATER_WRITTEN = tomllib.loads((LATER / CLAIMS.name).read_text(encoding="utf-8"))
LATER_EXPECTED = {
    "every-key.claims.toml": {claim["id"]: claim.get("expect", "proved") for claim in LATER_WRITTEN["claim"]},
    "paper.tex": dict.fromkeys(["display-1", "eq:log", "gauss", "eq:bounded"], "proved")
    | {"eq:erratum": "refuted"},
}


def results(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return {result["id"]: result for result in json.loads(capsys.readouterr().out)["results"]}


def verdicts(capsys, *arguments):
    return {name: result["verdict"] for name, result in results(capsys, *arguments).items()}


def test_it_uses_every_key_and_every_kind_of_step():
    assert WRITTEN.keys() == {"title", "define", "claim"}
    keys = {"id", "show", "assume", "integers", "expect", "proof", "tags", "ref", "source", "note"}
    assert {key for claim in WRITTEN["claim"] for key in claim} == keys
    proofs = [claim["proof"] for claim in WRITTEN["claim"] if isinstance(claim.get("proof"), list)]
    assert {step.split()[0] for proof in proofs for step in proof} == {"have", "use", "let", "cases"}


def test_its_frozen_certificate_still_matches_it(capsys):
    assert verdicts(capsys, "check", SAMPLES / "every-key.cert.json", "--against", CLAIMS) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32-be"])
def test_a_certificate_saved_in_another_encoding_still_checks(capsys, tmp_path, encoding):
    path = tmp_path / "a.cert.json"
    path.write_text((SAMPLES / "verdicts.cert.json").read_text(encoding="utf-8"), encoding=encoding)
    assert verdicts(capsys, "check", path) == verdicts(capsys, "check", SAMPLES / "verdicts.cert.json")


def test_it_is_still_decided(capsys, tmp_path):
    assert verdicts(capsys, "run", CLAIMS, "-o", tmp_path) == EXPECTED


def test_the_file_of_format_2_uses_each_new_key_and_kind_of_step():
    assert "preamble" in LATER_WRITTEN
    assert any("exists" in claim for claim in LATER_WRITTEN["claim"])
    steps = {step.split()[0] for claim in LATER_WRITTEN["claim"] for step in claim.get("proof", [])}
    sums = {"termwise", "induction", "fix", "instance", "split", "peel", "shift", "reverse"}
    assert steps == {"use", "replace", "end", *sums}


def test_the_paper_uses_every_mark():
    marks = set(re.findall(r"% certify: ?(\w*)", (LATER / "paper.tex").read_text(encoding="utf-8")))
    keys = {"id", "assume", "integers", "exists", "expect", "proof", "tags", "ref", "source", "note"}
    assert marks == {"", "title", "preamble", "define", *keys}


def against(capsys, name):
    return results(capsys, "check", LATER / f"{name.partition('.')[0]}.cert.json", "--against", LATER / name)


def test_the_frozen_certificate_of_format_2_still_matches_its_file(capsys):
    found = against(capsys, CLAIMS.name)
    assert {name: found[name]["verdict"] for name in LATER_EXPECTED[CLAIMS.name]} == LATER_EXPECTED[
        CLAIMS.name
    ]
    assert (found["constant"]["constants"], found["threshold"]["constants"]) == ({"C": "2"}, {"n0": "11"})
    statuses = [found[name]["threshold"]["status"] for name in ("threshold", "no-threshold")]
    assert statuses == ["least", "no least"]


def test_the_frozen_certificate_of_the_paper_still_matches_it(capsys):
    found = against(capsys, "paper.tex")
    assert {name: result["verdict"] for name, result in found.items()} == LATER_EXPECTED["paper.tex"]
