"""Entries that the kernel accepts, held against a claim with `exists`."""

import json

import pytest

import certify

CLAIM = """
[[claim]]
id = "claim"
exists = "{exists}"
integers = {integers}
assume = {assume}
show = "{show}"
"""
GROWTH = {"show": "n^2 >= 10", "assume": ["n >= n0"], "integers": ["n"]}


def entry(show, assume=(), integers=(), id="claim", **define):
    result = certify.prove(show, assume=assume, integers=integers, define=define, isolate=False)
    return json.loads(result.record) | {"id": id}


@pytest.fixture
def against(tmp_path):
    def check(entries, show, assume=(), integers=(), exists="n0"):
        claims, stored = tmp_path / "a.toml", tmp_path / "a.cert.json"
        claims.write_text(
            CLAIM.format(exists=exists, integers=list(integers), assume=list(assume), show=show)
        )
        stored.write_text(json.dumps({"format": 2, "claims": entries}))
        assert certify.check(stored, isolate=False)
        return certify.check(stored, against=claims, isolate=False).by_id("claim")

    return check


@pytest.mark.parametrize("define", [{"n0": "100"}, {"n0": "10^2"}, {"n0": "2*k", "k": "50"}])
def test_any_values_are_accepted(against, define):
    result = against([entry(**GROWTH, **define)], **GROWTH)
    assert (result.status, result.constants) == (0, {"n0": "100"})
    assert result.threshold.status == "not certified"


@pytest.mark.parametrize(
    ("claim", "value", "fault"),
    [
        ({"show": "x <= n0"}, "x + 1", "has a variable in it"),
        ({"show": "a[1] <= n0"}, "a[1]", "has a variable in it"),
        ({"show": "a[1] + a[2] <= n0"}, "sum(a[k], k, 1, 2)", "has a variable in it"),
        ({"show": "x > 0 or n0 > 0", "assume": ["x >= 1"]}, "log(-1)", "not seen to have a value"),
        (GROWTH, "7/2", "not seen to be an integer"),
        ({"show": "0 < n0 < 1", "integers": ["n0"]}, "1/2", "not seen to be an integer"),
        (GROWTH, "1", "says refuted of one choice"),
        ({"show": "x > 5", "assume": ["0 < x < n0"]}, "0", "says vacuous of one choice"),
    ],
)
def test_a_bad_value_is_not(against, claim, value, fault):
    integers = [name for name in claim.get("integers", []) if name != "n0"]
    result = against([entry(**claim | {"integers": integers}, n0=value)], **claim)
    assert result.verdict == "invalid" and fault in result.reason


def test_a_constant_may_not_empty_the_assumptions(against):
    claim = {"show": "x > 5", "assume": ["0 < x < n0"]}
    result = against([entry(**claim, n0="0") | {"verdict": "proved"}], **claim)
    assert result.verdict == "invalid" and "names no point" in result.reason


@pytest.mark.parametrize(
    "change", [{"show": "n^2 >= 9"}, {"assume": ["n >= n0", "n <= 9"]}, {"assume": ["n >= 4"]}, {"n": "5"}]
)
def test_the_entry_must_be_the_claim_with_only_the_constants_added(against, change):
    stated = GROWTH | {"integers": []} | change
    assert against([entry(**stated, n0="4")], **GROWTH).verdict == "invalid"


@pytest.mark.parametrize(
    ("value", "companion", "status"),
    [
        ("4", GROWTH | {"n0": "3"}, "least"),
        ("5", GROWTH | {"n0": "3"}, "not certified"),
        ("5", GROWTH | {"n0": "4"}, "not certified"),
        ("5", GROWTH | {"n0": "4", "show": "n^2 >= 20"}, "not certified"),
        ("4", GROWTH | {"n0": "3", "integers": []}, "not certified"),
    ],
)
def test_only_a_failure_of_the_same_claim_with_one_less_makes_a_threshold_least(
    against, value, companion, status
):
    entries = [entry(**GROWTH, n0=value), entry(**companion, id="claim:least")]
    assert against(entries, **GROWTH).threshold.status == status


@pytest.mark.parametrize(("assume", "status"), [("n >= n0", "no least"), ("n >= n0 >= 1", "not certified")])
def test_there_is_no_least_only_if_every_value_will_do(against, assume, status):
    claim = {"show": "n^2 + 1 > 0", "assume": [assume], "integers": ["n"]}
    every = entry(**claim | {"integers": ["n", "n0"]}, id="claim:least")
    assert against([entry(**claim, n0="1"), every], **claim).threshold.status == status
