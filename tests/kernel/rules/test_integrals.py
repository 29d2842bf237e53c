"""Each side condition of the rules for integrals alone stops a false claim, beside a true twin."""

import pytest
from gmpy2 import mpq

from certify.kernel.errors import Rejected
from certify.kernel.functions import FUNCTIONS
from certify.kernel.rules import apply
from certify.kernel.syntax.definitions import read

from ..forging import accepted, subgoals
from ..summing import summed
from ..twins import check_alone
from .test_sums import whole_goal


def over(body, lo=0, hi=1):
    return f"integral({body}, k, {lo}, {hi})"


def exactly(whole, value, primitive, closed=True, parts=()):
    return f"{whole} = {value}", ["compare", whole, "k", closed, *[[primitive, list(parts)]] * 2, False]


def above(whole, op):
    return f"{whole} {op} 0", ["compare", whole, "k", True, ["0", []], None, op == ">"]


def within(whole):
    return f"0 <= {whole} <= 1", ["compare", whole, "k", True, ["0", []], ["k", []], False]


def continuous(whole, closed=True):
    return f"0*{whole} = 0", ["compare", whole, "k", closed, None, None, False]


def changed(old, new, place, side=1, closed=True):
    return f"{old} = {new}", ["substitute", old, new, "k", closed, place, side]


def cut(whole, place):
    return f"$0 > 0; {whole} = 0", ["divide", whole, place]


TWINS = [  # as for limits
    (*above(over(1, "$0"), ">="), "2", "1", "-1 >= 0"),
    (*above(over(1, "$0"), ">"), "1", "0", "0 > 0"),
    (*above(over("$0"), ">"), "0", "k", "0 > 0"),
    (*above(over("1/k", "$0"), ">="), "0", "1/2", "integral(1/k, k, 0, 1) is defined"),
    (*continuous(over("1/k", "$0")), "0", "1/2", "1/k is defined"),
    (*continuous(over("1/k", 1, "$0")), "0", "2", "-1 >= 0"),
    (*continuous(over("$0")), "if(k = 0, 0, 1/k)", "abs(k - 1/2)", "1/(0*k) is defined"),
    (*within(over("$0")), "-k", "k", "-k >= 0"),
    (*within(over("$0")), "2", "k", "-1 >= 0"),
    (*exactly(over(0, 1, "$0"), "$1", "floor(k)", False), "1; -1", "2; 0", "0 > 0"),
    (*exactly(over(0, "$0", "inf"), 0, "0"), "log(0)", "0", "log(0) is defined"),
    (*exactly(over(0, "1/2", "$0"), "$1", "floor(k)"), "1; 1", "3/4; 0", "1/sin(pi*k) is defined"),
    (*exactly(over("1/k^2", "$0"), 1, "-1/k", False), "0", "1/2",
     "limit(-1/(-1/k + 1), k, inf) - limit(-1/(1/k), k, inf) is defined"),
    (*exactly(over("1/k^$0", 1, "inf"), 1, "$1"), "1; log(k)", "2; -1/k",
     "limit(log(k), k, inf) - log(1) is defined"),
    (*exactly(over("$0", "-inf", -1), 1, "$1"), "k; k^2/2", "1/k^2; -1/k",
     "-limit(1/2*(-k)^2, k, inf) + 1/2 is defined"),
    (*exactly(over("1/k^2", "$0"), "1/($0) - 1", "-1/k"), "-1", "1/2",
     "-1/k is defined; 1/k^2 - (1/k)^2 is defined"),
    (*exactly(over("0/(k - $0)"), 0, "0"), "1/2", "1", "0/(k - 1/2) is defined"),
    (*exactly(over("$0"), 1, "k"), "2", "1", "1 = 0"),
    (f"0*{over('$0')} = 0", exactly(over("$0"), 0, "0", parts=[["2", over("$0/2")]])[1], "1/k", "k",
     "2*integral(1/2/k, k, 0, 1) is defined"),
    (*changed(over(1, 1, 0), over("$0", "$1", "1 - $1"), "$2"), "2; 1; k", "-1; 0; 1 - k", "-1 >= 0"),
    (*changed(over(1), over(1, "$0"), "k"), "1/2", "0", "1/2 = 0"),
    (*changed(over(1), over(1, 0, "$0"), "k"), "2", "1", "1 = 0"),
    (*changed(over(1, 0, 2), over("$0"), "2*k"), "1", "2", "-1 = 0"),
    (*changed(over(1), over("$0"), "1 - k", -1), "-1", "1", "-2 = 0"),
    (*changed(over(1, 0, "$0"), over(1, 0, "$1"), "k + floor(k + 1/2)"), "3/2; 1/2", "1/4; 1/4",
     "1/sin(pi*(k + 1/2)) is defined"),
    (*changed(over("1/k^2", 1, "inf"), over(1, "$0"), "1/k", -1, False), "1/2", "0",
     "limit(atan(1/(1/k + 1/2)), k, inf) - 1/2*pi = 0"),
    (*changed(over("1/k^2", "-inf", -1), over("1/k^2", "$0", -1), "k"), "-2", "-inf",
     "atan(-2) + 1/2*pi = 0"),
    (f"{over('0/(k - $0)')} = 0", ["divide", over("0/(k - $0)"), "1/2"], "1/2", "1", "0/0 is defined"),
    (*cut(over("0/k", 1, 2), "$1"), "0; -1", "1; 3/2", "-2 >= 0"),
    (*cut(over("0/k", -2, -1), "$1"), "0; 1", "1; -1", "-2 >= 0"),
    *((f"0/($0) = 0; {whole} = 0", ["interior", whole, "$0"], "0", inside, "0 > 0") for whole, inside in [
        (over("0/k"), "1/2"), (over("0/k", 1, 0), "1/2"), (over("0/k", 0, "inf"), "2"),
        (over("0/k", "-inf", 0), "-2")]),
]  # fmt: skip


@pytest.mark.parametrize("row", TWINS, ids=lambda row: f"{row[1][0]}: {row[0]}")
def test_a_side_condition_alone_stops_a_false_claim(row):
    check_alone(*row)


def test_a_substitution_does_not_turn_back():
    assert "2*k != 0" in subgoals(*changed(over(1), over("2*k"), "k^2"))[2]


def quadrature(whole, pieces, lower="-99", upper="99"):
    return ["quadrature", whole, 64, pieces, lower, upper]


@pytest.mark.parametrize(
    ("whole", "pieces", "width"),
    [
        (over("exp(-k^2)"), [["1", 5, 4]], 1e-7),
        (over("k^2", 2, -1), [["1/3", 1, 1], ["1", 1, 2]], 1e-7),
        (over("k^4"), [["1", 1, 3]], 0.05),
        (over("sqrt(k)"), [["1/64", 0, 4], ["1/8", 2, 9], ["1", 2, 20]], 0.002),
        (over("1/k", "e", "pi"), [["1", 4, 1]], 1e-7),
        (over("if(k > 1/2, 1, 0)"), [["31/64", 0, 1], ["33/64", 0, 1], ["1", 0, 1]], 0.02),
        (over("k", 1, 1), [["1", 0, 1]], 1e-7),
    ],
)
def test_quadrature_encloses_the_value_and_no_more(whole, pieces, width):
    value = mpq(float(summed(read(whole), {})))
    below, just_below, just_above, over_it = (str(value + mpq(gap)) for gap in (-width, -1e-12, 1e-12, width))
    assert accepted(f"{below} <= {whole} <= {over_it}", quadrature(whole, pieces, below, over_it))
    for bounds in (just_above, over_it), (below, just_below):
        with pytest.raises(Rejected, match="too wide"):
            apply(whole_goal("0 > 1"), quadrature(whole, pieces, *bounds), {})


def test_quadrature_may_be_exact_and_so_gives_no_strict_bound():
    [goal] = subgoals("x > 0", quadrature(over(1), [["1", 0, 1]], "1", "1"))
    assert goal == f"{over(1)} - 1 >= 0, -{over(1)} + 1 >= 0 |- x > 0"


def test_two_equal_bounds_that_are_strict_ask_for_the_impossible():
    step = ["compare", over("k"), "k", True, ["k^2/2", []], ["k^2/2", []], True]
    assert subgoals("x > 0", step)[2].endswith("k - k > 0, -(k - k) > 0")


def test_which_bodies_may_be_compared():
    """Two bounds show convergence, which needs a tame body. With one, convergence is a subgoal."""
    assert subgoals("x > 0", within(over("a[floor(k)] + sum(k, j, 1, 2)*prod(k, j, 1, 2)"))[1])
    assert "k, 0, 1) is defined" in subgoals("x > 0", above(over(WILD[1]), ">=")[1])[0]


WILD = [
    "diff(abs(x), x, 1, k)",
    "limit(k^j, j, inf)",
    "if(all(k != 1/j, j, 1, inf), 1, 0)",
    "integral(1, j, 0, k)",
]


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (exactly("x", 0, "0")[1], "one of integral is expected"),
        (continuous(over(1), False)[1], "closed and finite"),
        (continuous(over(1, 0, "inf"))[1], "closed and finite"),
        (["compare", over(1), "x", True, ["0", []], None, False], "not new"),
        (["compare", over(1), "k", True, "k", None, False], "a list of lists of 2"),
        (exactly(over(1), 0, "0", parts=[["k", over(1)]])[1], "may not"),
        (exactly(over(1), 0, "0", parts=[["1", over(1, 0, 2)]])[1], "same ends"),
        (exactly(over(1, 0, "inf"), 0, "0", parts=[["1", over(1, "-inf", 0)]])[1], "same ends"),
        *((within(over(f"if(x > 0, {body}, 0)"))[1], "may not be integrable") for body in WILD),
        (changed(over(1), "x", "k")[1], "one of integral is expected"),
        (changed(over(1), over(1), "k", 0)[1], "1 or -1"),
        (["interior", over("1/k", -1), "0"], "no hypothesis has that part"),
        (quadrature(over(0, 0, "inf"), [["1", 0, 1]]), "must be finite"),
        (quadrature(over(1), []), "must be 1"),
        (quadrature(over(1), [["1/2", 0, 1]]), "must be 1"),
        (quadrature(over(1), [["2", 0, 1], ["1", 0, 1]]), "must rise"),
        (quadrature(over(1), [["1", 0, 1], ["1", 0, 1]]), "must rise"),
        (quadrature(over(1), [["1", 0, 1]], lower=str(1 + mpq(1, 2**200))), "too wide"),
        (quadrature(over(1), [["1", 0, 1]], upper=str(1 - mpq(1, 2**200))), "too wide"),
        (quadrature(over(1), [["1", 0, 0]]), "from 1 to 10000"),
        (quadrature(over(1), [["1", 21, 1]]), "from 0 to 20"),
        (quadrature(over("0/(k - 1/3)"), [["1", 0, 2]]), "outside its domain"),
        (quadrature(over(0, "log(x - 1)"), [["1", 0, 1]]), "outside its domain"),
        (quadrature(over("floor(3*k)"), [["1", 1, 1]]), "outside its domain"),
        (quadrature(over("abs(k - 1/3)"), [["1", 1, 1]]), "outside its domain"),
        (quadrature(over("sign(k - 1/3)"), [["1", 1, 1]]), "outside its domain"),
        (quadrature(over("x"), [["1", 0, 1]], "1/2"), "too wide"),
        (quadrature(over(f"if(x > 1, {WILD[0]}, 0)"), [["1", 0, 1]]), "may not be integrable"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_steps_that_do_not_fit(step, why):
    with pytest.raises(Rejected, match=why):
        apply(whole_goal(f"x > 0; 0 <= x <= 1; if(x < 2, 1, {over('1/k', -1)}) > 1/2"), step, {})


def test_a_function_is_not_integrable_unless_its_record_says_so(monkeypatch):
    claim, step = within(over("sin(k)^2"))
    assert accepted(claim, step)
    monkeypatch.setitem(FUNCTIONS, "sin", FUNCTIONS["sin"]._replace(tame=False))
    with pytest.raises(Rejected, match="may not be integrable"):
        apply(whole_goal(claim), step, {})
