"""`differentiate` and `kink`: each side condition stops a false claim, beside a true twin."""

import pytest

from certify.kernel.errors import Rejected

from ..forging import accepted, obstacle, subgoals

UNKNOWN_TEST = "differentiate: the sign of the test of an `if` is unknown"


@pytest.mark.parametrize(
    ("slope", "false", "true", "stop"),
    [
        ("diff(log(x), x)", "x = -1", "x = 1", "log(x) is defined"),
        ("diff(abs(x), x)", "x = 0", "x = 1", "x/abs(x) is defined"),
        ("diff(max(x, 0), x)", "x = 0", "x = 1", "x/abs(x)"),
        ("diff(x^(3/2), x)", "x = 0", "x = 1", "1/x is defined"),
        ("diff(x^y, x)", "x = 0; y = 3/2", "x = 0; y = 2; y integer", "1/x is defined"),
        ("diff(x^(5/2), x, 2)", "x = 0", "x = 1", "1/x is defined"),
        ("diff(0^x, x)", "x = 0", None, "log(0) is defined"),
        ("diff((-1)^x, x)", "x = 2; x integer", None, "log(-1) is defined"),
        ("diff(asin(x), x)", "x = 1", "x = 0", "1/(-x + 1) is defined"),
        ("diff(acos(x), x)", "x = -1", "x = 0", "1/(x + 1) is defined"),
        ("diff(acosh(x), x)", "x = 1", "x = 2", "1/(x - 1) is defined"),
        ("diff(expint(3, x), x)", "x = 0", "x = 1", "1/x is defined"),
        ("diff(floor(x), x)", "x = 1", "x = 1/2", "1/sin(pi*x) is defined"),
        ("diff(floor(x), x)", "x = 1; x integer", "x = 1/2", "1/sin(pi*x) is defined"),
        ("diff(x*abs(x), x, 2)", "x = 0", "x = 1", "/abs(x)"),
        ("diff(k, k, 1, log(x))", "x = 0", "x = 1", "log(x) is defined"),
        ("diff(1, k, 1, log(x))", "x = 0", "x = 1", "log(x) is defined"),
        ("diff(log(y), x)", "y = 0", "y = 1", "log(y) is defined"),
        ("diff(if(x >= 0, 1, 0), x)", "x = 0", "x = 1", UNKNOWN_TEST),
        ("diff(if(x = 0, 1, x), x)", "x = 0", "x = -1", UNKNOWN_TEST),
        ("diff(if(0 < x < 1, 1, x), x)", "x = 1", "x = 2", UNKNOWN_TEST),
        ("diff(if(floor(x) > 1/2, 1, 0), x)", "x = 1", "x = 3/2", "1/sin(pi*x) is defined"),
        ("diff(if(sqrt(x) > -1, 1, 0), x)", "x = 0", "x = 1", "1/x is defined"),
        ("diff(if(x > 0, 1, log(x)), x)", "x = -1", "x = 1", "log(x) is defined"),
        ("diff(diff(k*abs(x), k, 1, 1), x)", "x = 0", "x = 1", "/abs(x)"),
        ("diff(diff(k^(5/2), k, 1, x), x)", "x = 0", "x = 1", "1/x is defined"),
        ("diff(diff(k + x^(3/2), k, 1, 1), x)", "x = 0", "x = 1", "1/x is defined"),
        ("diff(diff(if(x >= 0, k, 0), k, 1, 1), x)", "x = 0", "x = 1", UNKNOWN_TEST),
        ("diff(x*diff(abs(y), y), x)", "y = 0", "x = 1; y = 1", "diff(abs(y), y)"),
    ],
)
def test_a_derivative_that_does_not_exist_has_no_value(slope, false, true, stop):
    step, claim = ["differentiate", slope], f"0*{slope} + 0*x = 0"
    assert stop in obstacle(f"{claim}; {false}", step)
    if true:
        inner = [["differentiate", "diff(abs(y), y)"], ..., ...] if "abs(y)" in slope else []
        assert accepted(f"{claim}; {true}", step, *inner, *inner[:1])


@pytest.mark.parametrize(
    ("slope", "result"),
    [
        ("diff(x^3, x, 2)", "6*x"),
        ("diff(k*x, k, 1, x)", "x"),
        ("diff(diff(k^2*x, k, 1, x), x)", "4*x"),
        ("diff(if(x > 0, x^2, x), x)", "2*x"),
        ("diff(if(x <= 0, x^2, x), x)", "1"),
        ("diff(if(x != 0, x^2, x), x)", "2*x"),
        ("diff(if(x < 0 and x > -1, x^2, x), x)", "1"),
        ("diff(sign(sign(x))*x, x)", "1"),
        ("diff(if(sign(x) = 1, x^2, x), x)", "2*x"),
        ("diff(if(sign(x) = -1, x^2, x), x)", "1"),
        ("diff(if(sign(x) > 1/2, x^2, x), x)", "2*x"),
    ],
)
def test_what_the_usual_rules_give(slope, result):
    assert accepted(f"{slope} = {result}; x > 1", ["differentiate", slope])


def test_what_does_not_move_needs_no_guard_and_no_known_branch():
    [needs, _] = subgoals("x > y", ["differentiate", "diff(x*if(y > 0, 1, 2) + x*sqrt(y), x)"])
    assert "if(y > 0, 1, 2) + sqrt(y) is defined" in needs and "1/y" not in needs


def test_only_a_derivative_of_moderate_size_is_worked_out():
    for text, reason in [("x", "a derivative is expected"), ("diff(tan(x)^x/gamma(x), x, 20)", "too large")]:
        with pytest.raises(Rejected, match=reason):
            subgoals("x > 0", ["differentiate", text])


def test_a_kink_empties_the_context():
    step = ["kink", "diff(abs(x), x)", "h", "-1", "1"]
    gap = "abs((abs(x + h) - abs(x))/h - (abs(x - h) - abs(x))/(-h)) - 1"
    assert subgoals("x > 1; diff(abs(x), x) < 2", step) == [
        f"h > 0, -h + 1 > 0, -diff(abs(x), x) + 2 > 0, {gap} is defined |- {gap} >= 0"
    ]
    assert accepted("x > 1; x = 0; diff(abs(x), x) < 2", step)
    assert obstacle("x > 1; x = 1; diff(abs(x), x) < 2", step).endswith(">= 0")


@pytest.mark.parametrize(
    ("hypothesis", "arguments", "reason"),
    [
        ("x < 1", ["diff(abs(x), x)", "h", "-1", "1"], "no hypothesis has that part"),
        ("x < 1 or diff(abs(x), x) < 2", ["diff(abs(x), x)", "h", "-1", "1"], "no hypothesis has that part"),
        ("abs(x) < 2", ["abs(x)", "h", "-1", "1"], "a first derivative"),
        ("abs(x) + 1 > 0", ["1", "h", "-1", "1"], "a first derivative"),
        ("diff(x, x, 2) < 2", ["diff(x, x, 2)", "h", "-1", "1"], "a first derivative"),
        ("diff(x, x) < 2", ["diff(x, x)", "x", "-1", "1"], "not new"),
        ("diff(x, x) < 2", ["diff(x, x)", "h", "0", "1"], "must not be 0"),
        ("diff(x, x) < 2", ["diff(x, x)", "h", "-1", "0"], "must be positive"),
        ("diff(x, x) < 2", ["diff(x, x)", "h", "-1", "-1"], "must be positive"),
    ],
)
def test_no_kink_is_made_up(hypothesis, arguments, reason):
    assert reason in obstacle(f"x > 1; x = 0; {hypothesis}", ["kink", *arguments])


@pytest.mark.parametrize(("order", "before"), [(1, "log(x)"), (2, "diff(log(x), x)")])
def test_a_derivative_with_a_value_gives_the_one_before_it_a_value(order, before):
    slope = f"diff(log(x), x, {order})"
    [goal] = subgoals(f"x > 0; {slope} != 0", ["domain", slope])
    assert goal.endswith(f", {before} is defined |- x > 0")
