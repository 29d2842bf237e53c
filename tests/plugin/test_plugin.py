"""The plugin as a user meets it: a fresh pytest, in an empty folder."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import certify

CLAIMS = """
[[claim]]
id = "true"
tags = "logs"
assume = "0 <= x <= 1"
show = "log(1 + x) <= 0.7"

[[claim]]
id = "false"
assume = "x = 3/2"
show = "gamma(x) > 1"
"""
ERRATUM = CLAIMS + 'expect = "refuted"\n'


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_pytest(*arguments, autoload=False):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    if not autoload:  # other plugins only cost time
        env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        command += ["-p", "certify.plugin", "--assert=plain"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=env | {"COLUMNS": "120"})
    assert "Traceback" not in done.stdout + done.stderr
    return done.returncode, done.stdout + done.stderr


def test_one_true_and_one_false_claim():
    Path("a.claims.toml").write_text(CLAIMS)
    Path("other.toml").write_text(CLAIMS)
    status, out = run_pytest(autoload=True)
    assert status == 1 and "1 failed, 1 passed" in out
    assert "FAILED a.claims.toml::false - refuted, expected proved; at x = 3/2" in out
    assert "gamma(x) is in [0.886226925452758, 0.886226925452759]\n             1\n" in out


def test_without_claim_files_the_engine_is_not_loaded():
    Path("test_x.py").write_text(
        "import sys\n"
        "def test_x():\n"
        "    ours = {name for name in sys.modules if name.startswith(('certify', 'gmpy2', 'flint'))}\n"
        "    assert ours == {'certify', 'certify.plugin'}\n"
    )
    assert run_pytest()[0] == 0


def test_a_claim_is_selected_by_tag_and_its_lemma_is_still_decided():
    citing = '[[claim]]\nid = "b"\ntags = "wanted"\nshow = "log(2) <= 0.7"\nproof = "use true with x = 1"\n'
    Path("a.claims.toml").write_text(CLAIMS + citing)
    status, out = run_pytest("-k", "wanted", "-m", "claim")
    assert status == 0 and "1 passed, 2 deselected" in out


def test_constants_are_found_and_stored_ones_are_accepted():
    Path("a.claims.toml").write_text(
        '[[claim]]\nid = "a"\nexists = "n0"\nintegers = "n"\nassume = "n >= n0"\nshow = "n^2 >= 10"\n'
    )
    assert certify.run("a.claims.toml", output="out", isolate=False)
    for options in ([], ["--certify-certificates", "out"]):
        status, out = run_pytest(*options)
        assert status == 0 and "1 passed" in out


def test_mistakes_fail_their_own_claim_or_file():
    Path("a.claims.toml").write_text(ERRATUM + '[[claim]]\nid = "typo"\nshwo = "1 > 0"\n')
    Path("b.claims.toml").write_text("[[claim]\n")
    status, out = run_pytest("--continue-on-collection-errors")
    assert status == 1 and "1 failed, 2 passed, 1 error" in out
    assert "did you mean 'show'?" in out and "b.claims.toml: not valid TOML" in out


def test_undecided_fails():
    Path("a.claims.toml").write_text('[[claim]]\nid = "a"\nshow = "sin(2^10^9) > 0"\n')
    status, out = run_pytest("--certify-timeout", "0.2")
    assert status == 1 and "undecided, expected proved" in out and " --timeout" not in out


def test_stored_certificates_are_checked_without_a_search():
    Path("a.claims.toml").write_text(ERRATUM)
    assert certify.run("a.claims.toml", output="certs/deep")
    Path("conftest.py").write_text("import sys\nsys.modules['certify.search'] = None\n")
    status, out = run_pytest("--certify-certificates", "certs")
    assert status == 0 and "2 passed" in out


def test_stored_certificates_must_be_valid_current_and_there():
    Path("a.claims.toml").write_text(ERRATUM)
    certify.run("a.claims.toml", output="certs")
    forged = json.loads(Path("certs/a.cert.json").read_text())
    forged["claims"][1]["verdict"] = "proved"
    Path("certs/a.cert.json").write_text(json.dumps(forged))
    Path("a.claims.toml").write_text(CLAIMS.replace("0.7", "0.6") + '[[claim]]\nid = "new"\nshow = "1 > 0"\n')
    Path("b.claims.toml").write_text(ERRATUM)
    Path("certs/b.cert.json").write_text("{")
    status, out = run_pytest("--certify-certificates", "certs")
    assert status == 1 and "5 failed in" in out
    assert "it states another claim" in out and "a.claims.toml::false - invalid" in out
    assert "certify run a.claims.toml -o certs" in out and "is truncated" in out


@pytest.mark.parametrize("flag", [("--certify-timeout", "0"), ("--certify-certificates", "absent")])
def test_bad_options(flag):
    status, out = run_pytest(*flag)
    assert status == 4 and f"ERROR: {flag[0]}" in out


def test_ids_stay_text():
    ids = ["<script>", "../x", "\x1bc", "a::b"]
    claims = "".join(f'[[claim]]\nid = {json.dumps(id)}\nshow = "1 > 2"\n' for id in ids)
    Path("a.claims.toml").write_text(claims)
    status, out = run_pytest("--junit-xml", "junit.xml")
    assert status == 1 and "4 failed" in out and "\x1b" not in out
    names = [case.get("name") for case in ElementTree.parse("junit.xml").iter("testcase")]
    assert names == ["<script>", "../x", "\\x1bc", "a:_:b"]


def test_a_paper_with_marks_is_collected():
    Path("macros.sty").write_text(r"\def\two{2}")
    Path("plain.tex").write_text(r"\[ 1 > 2 \]")
    Path("paper.tex").write_text("% certify:\n\\[ \\two > 1 \\]\n% certify: id slip\n\\[ \\two > 3 \\]")
    status, out = run_pytest("--certify-preamble=macros.sty")
    assert status == 1 and "1 failed, 1 passed" in out and "FAILED paper.tex::slip - refuted" in out
    assert "display    paper.tex:4" in out


def test_a_slow_claim_that_was_started_early_is_left_to_its_own_test():
    slow = '[[claim]]\nid = "slow"\nassume = ["0 < x < 1", "0 < y < 1"]\nshow = "x^y + y^x > 1"\n'
    Path("a.claims.toml").write_text(CLAIMS + slow)
    status, out = run_pytest("-x", "--certify-timeout", "3600")
    assert status == 1 and "1 failed, 1 passed" in out
