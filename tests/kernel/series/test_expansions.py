"""Expansions of each function, at ordinary points, poles and infinity, and of random terms."""

import pytest

from certify.kernel.core.facts import recording
from certify.kernel.core.terms import PI, var
from certify.kernel.errors import Rejected
from certify.kernel.series.scales import X

from ..sampling import FRACTIONS, SMOOTH, Sampler, seeds
from ..tails import check_tail, expander, far, starts_with
from ..twins import check_twins

GAMMAS = ["gamma({})", "lgamma({})", "digamma({})", "polygamma(1, {})", "polygamma(2, {})"]


@pytest.mark.parametrize("length", [1, 4])
@pytest.mark.parametrize(
    "text",
    [
        *(text.format(f"{inside} - 1/x") for text, inside in SMOOTH.items()),
        *(f"expint({n}, {u})" for n in ["1", "5/2", "-1"] for u in ["x", "1 + 1/x"]),
        *(f"{name}({u})" for name in ["sin", "atan", "tanh", "erf", "erfc", "abs"] for u in ["y*x", "-x"]),
        *(form.format(u) for form in GAMMAS for u in ["x", "1/x", "1 + 1/x"]),
        *(form.format(u) for form in GAMMAS if form[0] != "l" for u in ["-1/x", "1/x - 2", "1/x - 3/2"]),
        "gamma(1/x - 70 - 1/2)", "asin(1 - 1/x)", "asin(1/x - 1)", "acos(1 - 1/x^2)", "asin(1/x)",
        "tan(pi/2 - 1/x)", "min(x, y)", "max(1/x, y)", "binomial(y + 1/x, 1/x)", "y^x", "abs(1/x - 1)",
        "lgamma(x + y) - lgamma(x)", "floor(x*y)", "asinh(x)", "acosh(1 + 1/x)", "atanh(1/x)",
    ],
)  # fmt: skip
def test_the_expansion_holds(text, length):
    assert check_tail(expander(12, length), far(text)) >= 3


@pytest.mark.parametrize(
    "text", ["expint(-3, x)", "expint(pi, x)", "expint(y, x)", "expint(0, -x)", "zeta(x)"]
)
def test_a_special_function_has_no_expansion_where_its_rest_is_unknown(text):
    with pytest.raises(Rejected, match="no expansion"):
        expander(12, 2).expand(far(text), {})


def test_atanh_beside_its_pole():
    assert check_tail(expander(12, 4), far("atanh(1 - 1/x)")) >= 3


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("lgamma(x) - (x - 1/2)*log(x) + x - log(2*pi)/2", "1/(12*x)"), ("gamma(x)", "sqrt(2*pi/x)*(x/e)^x"),
        ("digamma(x) - log(x) + 1/(2*x) + 1/(12*x^2)", "1/(120*x^4)"), ("polygamma(3, x)", "2/x^3"),
        ("erfc(x)*exp(x^2)*sqrt(pi) - 1/x + 1/(2*x^3) - 3/(4*x^5)", "-15/(8*x^7)"),
        ("erf(-x) + 1", "exp(-x^2)/(x*sqrt(pi))"), ("gamma(1/x) - x", "-euler"), ("gamma(1/x - 1)", "-x"),
        ("polygamma(1, 1/x - 63)", "x^2"), ("lgamma(1/x)", "log(x)"), ("acos(1 - 1/x)", "sqrt(2/x)"),
        ("acos(1/x - 1) - pi", "-sqrt(2/x)"), ("atan(-x) + pi/2", "1/x"),
        ("tan(1/x) - sin(1/x)", "1/(2*x^3)"), ("asin(1/2 + 1/x)", "pi/6"), ("tanh(x) - 1", "-2*exp(-2*x)"),
        ("binomial(2*x, x)", "4^x/sqrt(pi*x)"),
    ],
)  # fmt: skip
def test_the_first_term(text, first):
    assert starts_with(text, first, start=100, length=6)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("abs(x - 4)", "no expansion"), ("abs(3 - x)", "no expansion"),
        ("min(x, 4)", "no expansion"), ("asin(x)", "no expansion"), ("gamma(-x)", "no expansion"),
        ("lgamma(x - 4)", "no expansion"), ("digamma(-x)", "no expansion"), ("atan(x - 4)", "no expansion"),
        ("erfc(4 - x)", "no expansion"), ("lgamma(-1/x)", "sign of a leading"),
        ("lgamma(1/x - 3/2)", "sign of a leading"), ("gamma(-3/x)", "outside"),
        ("asin(1 + 1/x)", "sign of a leading"), ("asin(1 - 7/x)", "outside"), ("asin(4/x)", "outside"),
        ("(-x)^y", "sign of a leading"), ("x + 0*log(y - 1)", "outside"), ("log(y - 1)", "outside"),
        ("gamma(sin(x))", "outside"), ("digamma(3 + cos(x))", "outside"), ("gamma(1/x - 64)", "outside"),
        ("tan(x)", "outside"), ("lgamma(1/x - 141/2)", "outside"), ("floor(1/x)", "outside"),
        ("floor(1/2 + 7/x)", "outside"), ("sign(x)", "no expansion"),
    ],
)  # fmt: skip
def test_refusals(text, reason):
    with pytest.raises(Rejected, match=reason):
        expander().expand(far(text), {})


def test_the_start_and_the_hints_are_checked():
    with pytest.raises(Rejected, match="start at 3"):
        expander("299/100")
    with pytest.raises(Rejected, match="outside"):
        expander(y=(-1, 1), hints=["sqrt(y)"])
    assert starts_with("x*(sqrt(y^2 + 2*y + 1) - y - 1) + 1", "1", hints=["(y + 1)^2"])


def test_the_start_belongs_to_the_tail():
    assert expander().context.ranges[X.value] == (3, None, False, True)


@pytest.mark.parametrize(
    ("text", "fact"),
    [("erfc(x)", "erfc-tail"), ("digamma(x)", "stirling"), ("gamma(1/x)", "gamma-recurrence")],
)
def test_facts_are_recorded(text, fact):
    with recording() as used:
        expander().expand(far(text), {})
    assert fact in used


@pytest.mark.parametrize("block", range(12))
def test_random_terms(block):
    compared, y = 0, var("y")
    for seed in seeds(10):
        random = Sampler(f"{block} {seed}")
        c = random.choice(FRACTIONS)
        u = random.choice([X, X, -X, 1 / X, 1 / X, -1 / X, c + 1 / X, c - 1 / X, y + 1 / X, PI / 2 - 1 / X])
        f = random.term([u, random.choice([u, u, y, X, 1 / X]), y], random.randint(2, 3))
        ends = random.range_around(random.number(), (0, 0, 0.03, 0.25, 1, None))[:2]
        ring = expander(random.choice([3, 4, 10, 10**6]), random.randint(1, 4), ends, random.choice([16, 64]))
        ring.ring.allowance = 20_000
        try:
            compared += check_tail(ring, f)
        except Rejected:
            continue
    assert compared > 8


def near(at, side=1, start=3, length=3):
    return ["series", "x", at, side, str(start), length, 64, []]


@pytest.mark.parametrize(
    ("step", "false", "witness", "true"),
    [
        (near("0"), "sin(x) > x - x^3/7; 0 < x <= 1/3", "1/10", "sin(x) > x - x^3/5; 0 < x <= 1/3"),
        (near("0", 1, 3, 1), "exp(x) < 1.39; 0 < x <= 1/3", "1/3", "exp(x) < 1.5; 0 < x <= 1/3"),
        (near("0", -1), "abs(x) <= x; -1/3 <= x < 0", "-1/3", "abs(x) <= -x; -1/3 <= x < 0"),
        (near("0"), "x*log(x) > -x^0.99; 0 < x <= 1/3", "1/100", "x*log(x) < -x; 0 < x <= 1/3"),
        (near("-1"), "gamma(x) > 0; -1 < x <= -2/3", "-2/3", "gamma(x) < 0; -1 < x <= -2/3"),
        (near("-1"), "asin(x) < -1; -1 < x <= -2/3", "-2/3", "asin(x) < -1/2; -1 < x <= -2/3"),
        (near(None, -1), "atan(x) > 0; x <= -3", "-3", "atan(x) < 0; x <= -3"),
        (near(None, -1), "erfc(x) < 1; x <= -3", "-3", "erfc(x) < 2; x <= -3"),
        (near(None), "sin(x) < 0.999; x >= 3", "55/7", "sin(x) < 1.001; x >= 3"),
        (near(None, 1, 3, 2), "digamma(x) < log(x) - 1/(2*x) - 1/(12*x^2); x >= 3", "3",
         "digamma(x) < log(x) - 1/(2*x); x >= 3"),
        (near(None, 1, 3, 1), "erfc(x) > 0.99*exp(-x^2)/(x*sqrt(pi)); x >= 3", "3",
         "erfc(x) > 0.9*exp(-x^2)/(x*sqrt(pi)); x >= 3"),
    ],
)  # fmt: skip
def test_forgeries(step, false, witness, true):
    check_twins(step, false, witness, true)


@pytest.mark.parametrize("text", ["expint(2 + 1/x, 1)", "expint(y, 1 + 1/x)"])
def test_only_the_last_argument_of_a_call_may_vary(text):
    with pytest.raises(Rejected, match="no expansion in its first argument"):
        expander(12, 2).expand(far(text), {})


def test_the_tail_of_the_exponential_integral_names_its_fact():
    with recording() as facts:
        expander(12, 2).expand(far("expint(1, x)"), {})
    assert "expint-recurrence" in facts


@pytest.mark.parametrize("name", ["erf", "erfc", "atan"])
def test_far_out_on_a_side_that_is_unknown_there_is_no_expansion(name):
    with pytest.raises(Rejected):
        expander(y=(-1, 1)).expand(far(f"{name}(y*x)"), {})
