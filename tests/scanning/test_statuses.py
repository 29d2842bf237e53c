from pathlib import Path

import pytest

import certify
from certify.scanning import trying

CASES = [
    case.split("\n", 1) for case in Path(__file__).with_name("statuses.txt").read_text().split("\n== ")[1:]
]


@pytest.mark.parametrize(("heading", "paper"), CASES, ids=[heading.partition(":")[0] for heading, _ in CASES])
def test_status(scan, heading, paper):
    steps = scan(paper)
    assert [step.status for step in steps] == heading.partition(": ")[2].split(), [s.as_json() for s in steps]
    for step in steps:
        verdict = {"proved": "proved", "conditional": "proved", "suspect": "refuted"}.get(step.status)
        assert (None if step.result is None else step.result.verdict) == verdict
        assert bool(step.reason) == (verdict is None)
        assert step.status == "suspect" or bool(step.guesses) == (step.status == "conditional") or not verdict


def test_a_step_that_was_guessed_at_for_want_of_time_is_tried_again(tmp_path, monkeypatch):
    search, answers = trying.search, [{"reason": "the time ran out"}]
    monkeypatch.setattr(trying, "search", lambda *arguments: answers.pop() if answers else search(*arguments))
    (tmp_path / "p.tex").write_text(r"We have \[ x^2 + 1 > x. \]")
    [step] = certify.scan(tmp_path / "p.tex", isolate=False)
    assert (step.status, answers) == ("proved", [])


def test_no_assumption_is_empty_or_doubled(scan):
    [step] = scan(r"We use that $1 + x \le e^x$ for all real $x$.")
    assert step.assumptions == ()
    [step] = scan(r"Let $T$ be a positive integer. Then \[ \sum_{t=1}^T t > 0. \]")
    assert [one.text for one in step.assumptions] == ["T > 0 and T is an integer"]
