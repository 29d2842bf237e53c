"""Each side condition of the rules for sums and sequences alone stops a false claim, beside a true twin."""

import json

import pytest
from gmpy2 import mpq

from certify.kernel.errors import Rejected
from certify.kernel.goals import Context, Goal, established
from certify.kernel.rules import apply

from ..forging import SIGN, closing, statement, subgoals
from ..judge import Place, number

LEMMAS = {
    "whole": statement("x^2 >= x; a[x] >= 0"),
    "square": statement("a[1]^2 >= 0"),
    "pairs": statement("b[1, 2] + b[2, 1]^2 >= b[1, 2]"),
    "floors": statement("a[1]^2 >= a[1]; a integer"),
    "tail": statement("a[n] > 0; all(a[k] > 0, k, 1, inf); n >= 1; n integer"),
}
UP_TO_N, FROM_1 = "if(all(a[k] > 0, k, 1, n), 1, 0)", "if(all(a[k] > 0, k, 1, inf), 1, 0)"


def whole_goal(claim):
    return Goal(Context.of(statement(claim)), established(*statement(claim).conclusions))


def stuck(claim, steps):
    """The targets that are not easy, once each step is applied to the last goal that the one before left."""
    goals = [whole_goal(claim)]
    for step in steps:
        goals += apply(goals.pop(), step, LEMMAS)
    singles = (Goal(context, (target,)) for context, targets in goals for target in targets)
    return [str(single.targets[0]) for single in singles if not closing(single)]


def fails_at(claim, point):
    values = dict(part.split("=") for part in point.split())
    return Place({name: number(mpq(text)) for name, text in values.items()}).refutes(whole_goal(claim))


def termwise(total, antidifference, op, factor="1"):
    return ["termwise", [[factor, total]], "i", antidifference, op]


# A claim with a gap; what fills it in the false one, and a point at which that fails; what fills it in the
# true one; the one target that stops the false one; and the steps, which may have the gap too.
TWINS = [
    ("0*sum(1, k, 1, n) = 0; {}", "n > 0", "n=1/2", "n integer",
     "n is an integer", ["each", "sum(1, k, 1, n)", "i", False]),
    ("0*prod(1/k, k, {}, 3) = 0", "0", "", "1",
     "1/i is defined", ["each", "prod(1/k, k, {}, 3)", "i", False]),
    ("all(k > 0, k, {}, inf)", "0", "", "1",
     "i > 0", ["each", "if(all(k > 0, k, {}, inf), 1, 0)", "i", True]),
    ("all(k^2 >= 0, k, -inf, n); {}", "n > 0", "n=1/2", "n integer",
     "n is an integer", ["each", "if(all(k^2 >= 0, k, -inf, n), 1, 0)", "i", True]),
    ("all(1/k^2 >= 0, k, -inf, {})", "0", "", "-1",
     "1/i^2 is defined", ["each", "if(all(1/k^2 >= 0, k, -inf, {}), 1, 0)", "i", True]),
    ("a[1] > 0; all(a[k] > 0, k, 1, n); {}", "n >= 0", "n=0", "n >= 1",
     "n - 1 >= 0", ["instance", UP_TO_N, "1"]),
    ("a[m] > 0; all(a[k] > 0, k, 1, inf); m integer; {}", "m >= 0", "m=0", "m >= 1",
     "m - 1 >= 0", ["instance", "if(all(a[k] > 0, k, 1, inf), 1, 0)", "m"]),
    ("x^2 - x >= 0; all(k^2 - k >= 0, k, -inf, inf); {}", "x > 0", "x=1/2", "x integer",
     "x is an integer", ["instance", "if(all(k^2 - k >= 0, k, -inf, inf), 1, 0)", "x"]),
    ("a[1] > 0; n >= 1; {} all(a[k] > 0, k, 1, n)", "not", "n=1", "",
     "a[1] > 0", ["instance", UP_TO_N, "1"]),
    ("a[1] > 0; {}", "sum(a[k], k, 1, 2) > 0", "a[2]=1", "sum(a[k], k, 1, 2) > 0 and a[1] > 0",
     "a[1] > 0", ["instance", "sum(a[k], k, 1, 2)", "1"]),
    ("0 > 1; n integer; n <= 0; {} all(a[k] > 0, k, 1, n)", "", "n=0", "not",
     f"-{UP_TO_N} >= 0", ["some", UP_TO_N, "i"]),
    ("sum(k, k, 1, n) > 0; n integer; {}", "n >= 0", "n=0", "n >= 1",
     "n - 1 >= 0", termwise("sum(k, k, 1, n)", "0", ">")),
    ("sum(1, k, 0, n) - (n + 1) = 0; n integer; {}", "n >= -2", "n=-2", "n >= -1",
     "n + 1 >= 0", termwise("sum(1, k, 0, n)", "i", "=")),
    ("sum(k, k, 1, n) >= 0; {}", "n > 0", "n=1/2", "n integer",
     "n is an integer", termwise("sum(k, k, 1, n)", "0", ">=")),
    ("sum(k, k, {}, 3) >= 0", "-5", "", "0",
     "i >= 0", termwise("sum(k, k, {}, 3)", "0", ">=")),
    ("sum(1/k^2, k, {}, 3) >= 0", "0", "", "1",
     "1/i^2 is defined", termwise("sum(1/k^2, k, {}, 3)", "0", ">=")),
    ("log(x)*sum(1, k, 1, 0) = 0; {}", "x >= 0", "x=0", "x > 0",
     "log(x) is defined", termwise("sum(1, k, 1, 0)", "0", "=", "log(x)")),
    ("sum(1, k, 1, 0) - (log(x) - log(x)) = 0; {}", "x >= 0", "x=0", "x > 0",
     "log(x) is defined", termwise("sum(1, k, 1, 0)", "log(x)", "=")),
    ("sum(k, k, 1, n) = 0; n integer; {}", "n <= 1", "n=1", "n <= 0",
     "-n + 1 > 0", ["vacant", "sum(k, k, 1, n)"]),
    ("prod(k, k, 1, n) = 1; n <= 0; {}", "n > -1", "n=-1/2", "n integer",
     "n is an integer", ["vacant", "prod(k, k, 1, n)"]),
    ("sum(1, k, 1, n) >= 1; n integer; {}", "n >= 0", "n=0", "n >= 1",
     "n - 1 >= 0", ["peel", "sum(1, k, 1, n)", 1]),
    ("prod(0, k, 1, n) = 0; n integer; {}", "n >= 0", "n=0", "n >= 1",
     "n - 1 >= 0", ["peel", "prod(0, k, 1, n)", -1]),
    ("sum(1, k, 1, n) >= sum(1, k, 1, 2); n integer; {}", "n >= 1", "n=1", "n >= 2",
     "n - 2 >= 0", ["cut", "sum(1, k, 1, n)", "2"], ["algebra", "sum(1, k, 3, n)", []]),
    ("sum(1, k, n, 4) >= sum(1, k, 3, 4); n integer; {}", "n <= 4", "n=4", "n <= 3",
     "(-n + 2) + 1 >= 0", ["cut", "sum(1, k, n, 4)", "2"], ["algebra", "sum(1, k, n, 2)", []]),
    ("x^2 - x >= 0; {}", "x > 0", "x=1/2", "x integer",
     "0*(-1)^x + 1 is defined", ["cite", "whole", {"x": "x", "a[]": ["j", "1"]}]),
    ("log(x)^2 >= 0; {}", "x >= 0", "x=0", "x > 0",
     "log(x)^2 is defined", ["cite", "square", {"a[]": ["j", "log(j*x)"]}]),
    ("{0}^2 - {0} >= 0", "x", "x=1/2", "floor(x)",
     "x^2 - x >= 0", ["cite", "floors", {"a[]": ["j", "x"]}]),
]  # fmt: skip


@pytest.mark.parametrize("row", TWINS, ids=lambda row: f"{row[5][0]}: {row[0].format(row[1])}")
def test_a_side_condition_alone_stops_a_false_claim(row):
    claim, false, point, true, stop, *steps = row
    ones = " ".join(f"a[{k}]=1" for k in range(1, 30)) if "a[k] > 0, k, 1, inf" in claim else ""
    assert fails_at(claim.format(false), f"{point} {ones}")
    if len(steps) > 1:  # `algebra` takes one target
        steps.insert(1, ["first", 1])
    for filling, expected in ((false, [stop]), (true, [])):
        filled = json.loads(json.dumps(steps).replace("{}", filling))
        assert stuck(claim.format(filling), filled) == expected


@pytest.mark.parametrize(
    ("false", "point", "true"),
    [
        ("sum(1, k, 1, n) > 0; n integer; n >= 0", "n=0", "sum(1, k, 1, n) > 0; n integer; n >= 1"),
        ("sum(-1, k, 1, n) < 0; n integer; n >= 0", "n=0", "sum(-1, k, 1, n) < 0; n integer; n >= 1"),
        ("sum(k, k, 0, n) > 0; n integer; n >= 0", "n=0", "sum(k, k, 0, n) >= 0; n integer"),
        ("prod(k, k, 0, n) > 0; n integer", "n=0", "prod(k, k, 1, n) > 0; n integer"),
        ("prod(0, k, 1, n) <= 0; n integer", "n=0", "prod(0, k, 1, n) >= 0; n integer"),
        ("prod(-1, k, 1, n) <= 0; n integer; n >= 1", "n=2", "0*prod(-1, k, 1, n) = 0; n integer"),
        ("sum(1/k^2, k, -n, n) >= 0; n integer", "n=0", "sum(1/k^2, k, 1, n) >= 0; n integer"),
        ("sum(1, k, 1, n) >= 0", "n=1/2", "sum(1, k, 1, floor(n)) >= 0"),
        ("sum(a[k/2]^2, k, 1, 2) >= 0", "", "sum(a[2*k]^2, k, 1, 2) >= 0"),
        ("a[sum(k/2, k, 1, 2)]^2 >= 0", "", "a[sum(k^2, k, 1, 2)]^2 >= 0"),
        ("a[a[1]]^2 >= 0", "a[1]=1/2", "a[a[1]]^2 >= 0; a integer"),
        ("sum(k, k, -2, 1) >= 0; k > 0", "k=1", "sum(k, j, -2, 1) >= 0; k > 0"),
        ("sum(sum(k, k, -k, 0), k, 1, 2) >= 0", "", "sum(sum(k, j, -k, 0), k, 1, 2) >= 0"),
        ("sum(1, k, 1, 0) + a[1] > 0; a > 0", "a=1", "sum(1, k, 1, 0) + a[1] > 0; a[1] > 0"),
    ],
)
def test_what_sign_concludes(false, point, true):
    assert fails_at(false, point)
    with pytest.raises(Rejected, match="does not follow"):
        apply(whole_goal(false), SIGN, {})
    assert apply(whole_goal(true), SIGN, {}) == []


@pytest.mark.parametrize(
    ("left", "right", "equal"),
    [
        ("a[n + 1]", "a[1 + 2*n - n]", True),
        ("a[n]", "a[m]", False),
        ("a[n]", "b[n]", False),
        ("sum(k, k, 1, 2*n)", "sum(j, j, 1, n + n)", True),
        ("sum(k, k, 1, n)", "prod(k, k, 1, n)", False),
        ("sum(k, k, 1, n)", "sum(k, j, 1, n)", False),
        ("if(all(k > 0, k, n, inf), 1, 0)", "if(all(k > 0, k, -inf, n), 1, 0)", False),
    ],
)
def test_which_atoms_the_normal_form_shares(left, right, equal):
    context, (_, target) = whole_goal(f"{left} = {right}")
    assert bool(closing(Goal(context, (target,)))) is equal


@pytest.mark.parametrize("moving", ["sum(1, k, 1, n)", "sum(n, k, 1, 1)", "a[n]"])
@pytest.mark.parametrize(
    "step", [["monotone", "n", "0", 1, False], ["concave", "n", "0", "2", False], ["limit", "n", 1, "1"]]
)
def test_calculus_does_not_move_an_end_an_index_or_a_body(moving, step):
    assert any("1/(0*n) is defined" in each for each in subgoals(f"{moving} <= 0; n integer; n >= 0", step))


@pytest.mark.parametrize(
    ("claim", "step", "expected"),
    [
        ("all(a[k] > 0, k, 1, inf)", ["each", FROM_1, "i", True], "k, 1, i - 1), 1, 0) > 0 |-"),
        ("all(k > 0, k, -inf, 0)", ["each", "if(all(k > 0, k, -inf, 0), 1, 0)", "i", True], "i integer |-"),
        ("sum(a[k], k, m, n) > 0", ["reindex", "sum(a[k], k, m, n)", "n", 1], "a[k + n], k, m - n, n - n"),
        ("sum(a[j], j, 1, k) > 0", ["reindex", "sum(a[j], j, 1, k)", "k", -1], "a[k - k1], k1, k - k, k - 1"),
        ("sum(a[k], k, 0, 1) > 0", ["reindex", "sum(a[k], k, 0, 1)", "1/2", 1], "1/2 is an integer"),
        ("sum(a[k], k, 0, 1) > 0", ["cut", "sum(a[k], k, 0, 1)", "1/2"], "1/2 is an integer"),
        ("x > 0", ["each", "sum(k, k, 1, floor(1/x))", "i", False], "floor(1/x) is defined"),
        ("x > 0; all(a[k] > 0, k, 1, inf)", ["instance", FROM_1, "floor(1/x)"], "floor(1/x) is defined"),
        ("sum(a[k], k, m, n) > 0", ["peel", "sum(a[k], k, m, n)", -1], "sum(a[k], k, m + 1, n) + a[m] > 0"),
        ("sum(a[k], k, m, n) > 0", ["peel", "sum(a[k], k, m, n)", 1], "|- sum(a[k], k, m, n - 1) + a[n] > 0"),
        ("x > 0", ["cite", "pairs", {"b[]": ["i", "j", "x^i*j"]}], "(2*x + (x^2)^2) - 2*x >= 0 |-"),
        ("sum(sum(k*x, j, 1, k), k, 1, 2) > 0", ["expand"], "|- x + (2*x + 2*x) > 0"),
        ("sum(1/k, k, -1, 1) > prod(x, k, 3, 1)", ["expand"], "|- 1/0 - 1 > 0"),
        ("sum(k, k, 1/2, 1) > 0", ["expand"], "|- sum(k, k, 1/2, 1) > 0"),
        ("if(x > 0, sum(k, k, 1, 2), 0) > 1", ["expand"], "|- if(x > 0, 3, 0) - 1 > 0"),
        ("if(sum(k, k, 1, 2) > 0, x, sum(k, k, 1, 10^9)) > 0", ["expand"], "|- x > 0"),
        ("diff(sum(x^k, k, 1, 2), x) > 0", ["differentiate", "diff(sum(x^k, k, 1, 2), x)"], "1/(0*x) is"),
        ("sum(diff(k^2, k), k, 3, 3) > 0", ["expand"], "|- diff(k^2, k, 1, 3) > 0"),
        ("0 > 1; a[x] > 0", ["outside", "a[x]", 0], "|- sin(pi*x) is defined, sin(pi*x) != 0"),
        ("0 > 1; sum(k, k, x, y) > 0", ["outside", "sum(k, k, x, y)", 1], "sin(pi*y) != 0"),
        ("x > 0", ["cite", "floors", {"a[]": ["j", "floor(x)"]}], "floor(x)^2 - floor(x) >= 0 |-"),
        ("x > 0; a[1] > 0; a[2] > 0; a[3] > 0", ["forget", [2, 0]], "a[2] > 0 |- x > 0"),
        ("a[n] > 0", ["cite", "tail", {"n": "n", "a[]": ["j", "a[j + n]"]}], "a[n + n] > 0 |- a[n] > 0"),
    ],
)  # fmt: skip
def test_the_subgoals(claim, step, expected):
    assert any(expected in each for each in subgoals(claim, step, LEMMAS))


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (["each", "n", "i", False], "one of sum, prod, all is expected"),
        (["each", "sum(k, k, 1, n)", "i", True], "one of all is expected"),
        (["each", FROM_1, "n", True], "not new"),
        (["some", "sum(k, k, 1, n)", "i"], "one of all is expected"),
        (["instance", "sum(1/k, k, 0, 1)", "0"], "no hypothesis has that part"),
        (["vacant", FROM_1], "must be finite"),
        (["peel", FROM_1, 1], "must be finite"),
        (["cut", FROM_1, "1"], "must be finite"),
        (["reindex", FROM_1, "1", -1], "must be finite"),
        (termwise("prod(k, k, 1, n)", "0", "="), "one of sum is expected"),
        (termwise("sum(k, k, 1, n)", "0", "!="), "are expected"),
        (termwise("sum(k, k, 1, n)", "0", "=", "i"), "may not"),
        (["termwise", [], "i", "0", "="], "are expected"),
        (["termwise", [["1", "sum(k, k, 1, n)"], ["1", "sum(k, k, 0, n)"]], "i", "0", "="], "same ends"),
        (["forget", 0], "a list of positions"),
        (["forget", [1]], "an integer from 0 to 0"),
        (["cite", "square", {"a": "1"}], "each variable needs one value"),
        (["cite", "square", {"a[]": ["1"]}], "needs its indices"),
        (["cite", "square", {"a[]": "j1"}], "needs its indices"),
        (["termwise", 1, "i", "0", "="], "a list of lists"),
        (["termwise", ["1n"], "i", "0", "="], "a list of lists"),
        (["cite", "square", {"a[]": ["n", "n"]}], "not new"),
    ],
    ids=str,
)  # fmt: skip
def test_steps_that_do_not_fit(step, why):
    with pytest.raises(Rejected, match=why):
        apply(whole_goal("n > 0; if(n > 0, 1, sum(1/k, k, 0, 1)) > 1/2"), step, LEMMAS)


@pytest.mark.parametrize(
    "total",
    [
        "sum(k, k, 1, 10^100)",
        "sum(sum(k, j, 1, 10^6), k, 1, 10)",
        "sum(k, k, 10^25000, 10^25000 + 199999)",
        "sum(x*k^5000, k, 1, 39000)",
    ],
)
def test_expand_refuses_too_many_terms_and_too_many_digits(total):
    with pytest.raises(Rejected, match="too many terms"):
        apply(whole_goal(f"{total} > 0"), ["expand"], {})
