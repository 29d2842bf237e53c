"""A function with only the required fields of its record: no rule accepts a false claim about it."""

from contextlib import suppress

import pytest

from certify.kernel.core.intervals import I, O
from certify.kernel.core.printer import write
from certify.kernel.core.relations import Relation
from certify.kernel.core.terms import call, var
from certify.kernel.errors import Rejected
from certify.kernel.functions import FUNCTIONS
from certify.kernel.functions.derivatives import derivative
from certify.kernel.functions.record import ALL_REALS, Function, everywhere, nowhere, where
from certify.kernel.replay import Checker

from .. import judge, walking
from ..forging import PAST_DEFINED, accepted, goal, write_proof
from ..rules.test_branches import CALCULUS
from ..sampling import seeds

SUMS = {"each", "instance", "some", "termwise", "vacant", "peel", "cut", "reindex"}  # they ask no record
SUMS |= {"nest", "eventually", "divide", "interior"}
REQUIRED = ["name", "arity", "domain", "enclose", "continuous", "smooth"]
BARE = {  # each record, and what it means
    Function(
        "pole", 1, where(lambda u: [Relation(u, "!=")]), lambda iv, a: iv.inv(a), everywhere, everywhere
    ): (lambda u: 1 / u),
    Function("jump", 1, ALL_REALS, lambda iv, a: tuple(I if x >= 0 else O for x in a), nowhere, nowhere): (
        lambda u: judge.mp.mpf(u >= 0)
    ),
    Function("gap", 2, ALL_REALS, lambda iv, a, b: iv.abs(iv.sub(a, b)), everywhere, nowhere): (
        lambda a, b: abs(a - b)
    ),
}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    """One entry in one table is all that the kernel is told."""
    for record, meaning in BARE.items():
        monkeypatch.setitem(FUNCTIONS, record.name, record)
        monkeypatch.setitem(judge.CALLS, record.name, meaning)


def test_nothing_that_soundness_rests_on_has_a_default():
    assert [field for field in Function._fields if field not in Function._field_defaults] == REQUIRED
    assert not any(Function._field_defaults.values())


@pytest.mark.parametrize(
    "claim",
    [
        "pole(x) > 0; 1 <= x <= 2",
        "0 <= jump(x) <= 1",
        "jump(x) = 1; x >= 0",
        "gap(x, y) >= 0",
        "pole(2*x) = pole(x + x); x > 0",
    ],
)
def test_true_claims_pass_and_need_format_2(claim):
    entry, obstacle = write_proof(claim, [])
    assert obstacle is None
    assert Checker().check(entry).format == 2


def test_its_domain_refutes_and_informs():
    assert accepted("pole(x) > 0", verdict="undefined", point={"x": "0"}, part="pole(x)", case=0)
    assert accepted("x != 0; pole(x) > 1", ["domain", "pole(x)"])
    assert accepted("jump(x) < 1", verdict="refuted", point={"x": "0"}, link=0)


@pytest.mark.parametrize(
    ("claim", "x"),
    [
        ("pole(x) > 0; -1 <= x <= 2", -1),
        ("pole(x - 1) < 0; 0 <= x <= 2", 2),
        ("pole(x) + x - x < 1/2; x > 0", 1),
        ("jump(x - 1) + x - x < 1/2; 0 <= x <= 2", 1),
        ("jump(x - 1) < 1/2; 1/4 <= x <= 1", 1),
        ("jump(x - 1) > 1/2; x >= 0", 0),
        ("gap(x, 1) + x - x > 0; 0 <= x <= 2", 1),
        ("gap(1, x) < 1/2; 0 <= x <= 2", 2),
        ("diff(jump(x), x) >= 0; x = 0", None),
        ("diff(gap(x, 0), x)^2 >= 0; x = 0", None),
        ("pole(x)^2 >= 0; 0 <= x <= 2", None),
    ],
)
def test_no_rule_accepts_a_false_claim(claim, x):
    place, [target] = judge.Place({"x": judge.mp.mpf(x or 0)}), goal(claim).targets
    assert place.is_in(goal(claim).context)
    assert place.holds(target) is (None if x is None else False)
    slopes = [["differentiate", text] for text in ("diff(jump(x), x)", "diff(gap(x, 0), x)")]
    for step in [*CALCULUS, *slopes, ["algebra", "0", []], ["algebra", "1", []]]:
        for steps in [step], [*PAST_DEFINED, step]:
            with suppress(Rejected):
                pytest.fail(f"{Checker().check(write_proof(claim, steps).entry)} by {step}")


@pytest.mark.parametrize("rule", sorted(walking.STEPS.keys() - SUMS))
def test_counterexamples_are_kept(monkeypatch, rule):
    monkeypatch.setattr(walking, "ATOMS", ["{u}", "pole({u})", "jump({u})", "gap({u}, {u})"])
    monkeypatch.setattr(walking, "SUITED", {})
    assert walking.walk(rule, len(seeds(10)))["unsure"] < len(seeds(10)) / 2


@pytest.mark.parametrize("field", ["continuous", "smooth"])
def test_a_slope_has_no_value_where_either_guard_has_none(monkeypatch, field):
    name = f"never_{field}"  # a name of its own, since derivatives are cached
    monkeypatch.setitem(FUNCTIONS, name, FUNCTIONS["sin"]._replace(**{field: nowhere}))
    assert "1/(0*x)" in write(derivative(call(name, var("x")), "x"))
