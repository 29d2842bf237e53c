"""The samples of a released format are frozen: every later release must accept them as they are."""

import json
import re
from hashlib import sha256
from itertools import product
from pathlib import Path

import pytest

from certify.kernel.certificate import VERDICTS, read_certificate
from certify.kernel.core.formats import RELEASED
from certify.kernel.core.printer import CONNECTIVES
from certify.kernel.core.scope import RANGED
from certify.kernel.replay import Checker
from certify.kernel.syntax.definitions import read

SAMPLES = Path(__file__).parent / "samples" / "format-1"
CERTIFICATES = sorted(SAMPLES.glob("*.cert.json"))
LATER = sorted((SAMPLES.parent / "format-2").glob("*.cert.json"))
FORMAT_1_RULES = {
    "empty", "sign", "enclose", "algebra", "series", "first", "split", "cases", "have", "contradict",
    "domain", "let", "replace", "fact", "cite", "face", "monotone", "concave", "limit", "telescope",
}  # fmt: skip
DIGESTS = {  # If one differs, restore the files. A sample that is no longer accepted shows a bug.
    "format-1": "f66a8b9788577dd258045f9128d15abfff3a5b4a43fb2aae006e44a5ed147b46",
    "format-2": "d10e9333536bbb14d24dbe3c50f4eec341b972e2923ac0d5698333b10b283398",
}


@pytest.mark.parametrize("folder", DIGESTS)
def test_no_sample_has_changed(folder):
    files = sorted((SAMPLES.parent / folder).glob("[!.]*"), key=lambda path: path.name)
    texts = {path.name: path.read_text(encoding="utf-8") for path in files}  # whatever the line ends
    assert sha256(json.dumps(texts).encode()).hexdigest() == DIGESTS[folder]


@pytest.mark.parametrize("path", CERTIFICATES + LATER, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_each_sample_is_accepted(path):
    checker = Checker()
    found = [checker.check(entry).verdict for entry in read_certificate(path.read_bytes())]
    assert found == [claim["verdict"] for claim in json.loads(path.read_bytes())["claims"]]


def test_together_they_use_every_rule_and_every_verdict():
    entries = [entry for path in CERTIFICATES for entry in read_certificate(path.read_bytes())]
    assert (
        {step[0] for entry in entries for step in entry.proof["steps"]} == FORMAT_1_RULES == RELEASED[1].rules
    )
    assert {entry.verdict for entry in entries} == set(VERDICTS)


ENTRIES = [entry for path in LATER for entry in read_certificate(path.read_bytes())]
STEPS = [step for entry in ENTRIES for step in entry.proof["steps"]]


def test_those_of_format_2_use_each_rule_fact_and_call_that_it_adds():
    assert {step[0] for step in STEPS} >= RELEASED[2].rules
    assert {step[1] for step in STEPS if step[0] == "fact"} >= RELEASED[2].facts
    text = json.dumps([entry.fields for entry in ENTRIES])
    assert set(re.findall(r"(\w+)\(", text)) >= RELEASED[2].calls
    assert set(re.findall(r"\w+", text)) >= {*CONNECTIVES, "in", "inf", "left", "right"}
    assert all(form in text for form in ["-inf)", "inf, integers)", "= inf", "-inf, inf)", ", -1)"])


def kind(text):
    return read(text).op


def finite(text):
    """Which ends of a binder are finite."""
    return read(text).value


def over_integers(text):
    return read(text).value


def bounds(lower, upper):
    given = " ".join(name for name, bound in (("lower", lower), ("upper", upper)) if bound)
    return "equal" if lower and lower == upper else given


BOTH, SIDES = (True, False), (1, -1)
ENDS = set(product(BOTH, BOTH))
# A rule; something about its arguments; and the values which that must take.
VARIANTS = [
    ("forget", bool, {True}),
    ("outside", lambda part, case: case, {0, 1}),
    ("whole", lambda name, value: kind(value), {"floor"}),
    ("differentiate", lambda slope: read(slope).value, {1, 2}),
    ("kink", lambda slope, h, ratio, reach: ratio.startswith("-"), {*BOTH}),
    ("each", lambda b, i, holds: (kind(b), holds), {*product(RANGED, [False]), ("all", True)}),
    ("each", lambda b, i, holds: holds and finite(b), ENDS),
    ("instance", lambda b, index: kind(b), {*RANGED}),
    ("some", lambda b, i: all(finite(b)), {*BOTH}),
    ("termwise", lambda sums, i, f, op: (f == "0", op), {*product(BOTH, [">", ">=", "="])}),
    ("termwise", lambda sums, *rest: len(sums), {1, 2}),
    ("vacant", kind, {*RANGED}),
    ("peel", lambda b, side: (kind(b), side), {*product(RANGED, SIDES)}),
    ("cut", lambda b, place: kind(b), {*RANGED}),
    ("reindex", lambda b, offset, side: (kind(b), side), {*product(RANGED, SIDES)}),
    ("expand", lambda: True, {True}),
    ("squeeze", lambda limit, x, start, u, *rest: (over_integers(limit), u == x), {*product(BOTH, BOTH)}),
    ("squeeze", lambda limit, *rest: (over_integers(limit), rest[-2] == rest[-1]), {*product(BOTH, BOTH)}),
    ("nest", lambda limit, *rest: over_integers(limit), {True}),
    ("eventually", lambda limit, *rest: over_integers(limit), {*BOTH}),
    ("eventually", lambda *args: len(args[-1]), {1, 2}),
    ("hospital", lambda *args: args[-1], {*BOTH}),
    ("compare", lambda whole, *rest: finite(whole), ENDS),
    ("compare", lambda whole, t, closed, *rest: closed, {*BOTH}),
    ("compare", lambda *args: bounds(*args[3:5]), {"", "lower", "upper", "lower upper", "equal"}),
    ("compare", lambda *args: bool(args[3] and args[3][1]), {*BOTH}),  # with other integrals
    ("compare", lambda *args: args[-1], {*BOTH}),
    ("substitute", lambda old, new, t, closed, u, side: (closed, side), {*product(BOTH, SIDES)}),
    ("substitute", lambda old, *rest: finite(old), ENDS - {(False, False)}),
    ("divide", lambda whole, place: all(finite(whole)), {*BOTH}),
    ("interior", lambda whole, place: all(finite(whole)), {*BOTH}),
    ("quadrature", lambda whole, precision, pieces, *rest: all(m for _, m, _ in pieces), {*BOTH}),
    (
        "cite",
        lambda name, values: max((len(values[a]) - 1 for a in values if "[" in a), default=0),
        {0, 1, 2},
    ),
    ("domain", kind, {"acosh", "atanh", "zeta", "lambertw", "lambertw-1", "expint", "diff"}),
]


@pytest.mark.parametrize(("rule", "aspect", "expected"), VARIANTS, ids=[row[0] for row in VARIANTS])
def test_they_use_each_variant_of_a_rule(rule, aspect, expected):
    assert {aspect(*args) for name, *args in STEPS if name == rule} >= expected


def test_the_variants_cover_each_rule():
    assert {row[0] for row in VARIANTS} >= RELEASED[2].rules


def test_they_have_each_verdict_and_each_kind_of_point():
    assert {entry.verdict for entry in ENTRIES} == set(VERDICTS)
    listing = {entry.verdict for entry in ENTRIES if any("[" in key for key in entry.proof.get("point", ()))}
    assert listing == set(VERDICTS) - {"vacuous"}
    cases = {(kind(e.proof["part"]), e.proof.get("case")) for e in ENTRIES if e.verdict == "undefined"}
    assert cases >= {
        *product(["acosh", "zeta", "lambertw"], [0]),
        *product(["atanh", "lambertw-1", "expint", "entry", *RANGED], [0, 1]),
        *product(["diff", "integral", "log"], [None]),
    }
