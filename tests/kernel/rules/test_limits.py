"""Each side condition of the rules for limits alone stops a false claim, beside a true twin."""

import pytest

from certify.kernel.errors import Rejected
from certify.kernel.rules import apply

from ..forging import subgoals
from ..twins import check_alone
from .test_sums import whole_goal


def real(body):
    return f"limit({body}, k, inf)"


def whole(body):
    return f"limit({body}, k, inf, integers)"


def squeeze(limit, lower, upper=None, along="k", start="1"):
    return ["squeeze", limit, "k", start, along, lower, upper or lower]


def hospital(u, v, large, body=None, start="1"):
    return ["hospital", real(body or f"({u})/({v})"), "k", start, [u, v], large]


SAW, INVERSE = "k - floor(k)", real("1/k")
# A claim and a step, with the gaps $0 and $1; what fills them in the false one, and in the true one; and the
# targets that fail in the false one.
TWINS = [
    (f"{real('$0')} = 0", squeeze(real("$0"), "0", start="$1"), "k; log(0)", "0; 1", "log(0) is defined"),
    (f"{real('$0')} = 0", squeeze(real("$0"), "0", "$0"), "1", "0", "-1 = 0"),
    (f"{real('$0')} = 0", squeeze(real("$0"), "0", INVERSE), "-1", "1/k^2", "-1 >= 0"),
    (f"{real('$0')} = 0", squeeze(real("$0"), "0", INVERSE), "1", "1/k^2", "1/k - 1 >= 0"),
    (f"{real('$0')} = 1", squeeze(real("$0"), "1"), "2", "k/k", "1 = 0"),
    (f"{real('0*sqrt($0)')} = 0", squeeze(real("0*sqrt($0)"), "0"), "-k", "k", "0*sqrt(-k) is defined"),
    (f"{real('$0')} = 0", squeeze(real("$0"), real("$0")), "k", "1/k",
     "limit(k, k, inf) - limit(k, k, inf) is defined"),
    (f"{real('floor($0 - 1/k)')} = 0", squeeze(real("floor($0 - 1/k)"), f"floor($0 - {INVERSE})", start="3"),
     "0", "1/2", "1/sin(pi*(-limit(1/k, k, inf))) is defined"),
    (f"{real('1/$0')} = 0", squeeze(real("1/$0"), INVERSE, along="$0"), "1", "k^2", "limit(1, k, inf) = 0"),
    (f"{real('sign($0)')} = 1", squeeze(real("sign($0)"), real("sign(k)"), along="$0"), "-k", "2*k",
     "-k > 0"),
    (f"limit({SAW}, k, inf$0) = 0", squeeze(f"limit({SAW}, k, inf$0)", whole(SAW)), "", ", integers",
     "k is an integer"),
    (f"{whole('$0 - floor($0)')} = 0", squeeze(whole("$0 - floor($0)"), whole(SAW), along="$0"),
     "k + 1/2", "2*k", "k + 1/2 is an integer"),
    (f"{whole('$0/k')} >= $0", ["nest", whole("$0/k"), "k", "1", "1"], "1", "-1", "1/(k + 1) - 1/k >= 0"),
    (f"{whole('$0')} >= -1", ["nest", whole("$0"), "k", "1", "$1"], "k; k", "-1/k; 1/k", "k - (k + 1) >= 0"),
    (f"{whole('$0')} >= -1", ["nest", whole("$0"), "k", "1", "0"], "k", "-1/k", "-k >= 0"),
    (f"{whole(SAW)} >= $0 - floor($0)", ["nest", whole(SAW), "k", "$0", "1"], "1/2", "1",
     "1/2 is an integer"),
    (f"0 > 1; {real('$0')} = 0", ["eventually", real("$0"), "k", "$1", "1/2", ["k"]], "0; log(0)", "1; 1",
     "log(0) is defined"),
    (f"0 > 1; {real('$0')} = 0", ["eventually", real("$0"), "k", "1", "$1", ["k"]], "0; 0", "1; 1/2",
     "0 > 0"),
    (f"0 > 1; {real('$0')} = 0", ["eventually", real("$0"), "k", "1", "1/2", ["$1"]], "1/k; 1", "k; k",
     "-k + 1 >= 0"),
    (f"0 > 1; limit({SAW}, k, inf$0) = 0",
     ["eventually", f"limit({SAW}, k, inf$0)", "k", "1", "1/4", ["k", "k + 1/2"]], ", integers", "",
     "k + 1/2 is an integer"),
    (f"{real('($0)/(1/k)')} = 0", hospital("$0", "1/k", False), "1", "1/k^2", "limit(1, k, inf) = 0"),
    (f"{real('(1/k)/($0)')} = 1", hospital("1/k", "$0", False), "1/k + 1", "1/k",
     "limit(1/k + 1, k, inf) = 0"),
    (f"{real('($0)/($0 + 1)')} = 1", hospital("$0", "$0 + 1", True), "1/k", "k",
     "limit(1/(1/k + 1), k, inf) = 0"),
    (f"{real('(k + $0)/k')} = $1", hospital("k + $0", "k", True), "sin(k); 2", "log(k); 1",
     "limit(cos(k) + 1, k, inf) is defined"),
    (f"{real('$0')} = 1", hospital("k", "k", True, "$0"), "2", "1", "-k/k + 2 = 0"),
    (f"{real('$0')} = 1", hospital("k", "k", True, "$0", "$1"), "2; log(0)", "1; 1", "log(0) is defined"),
]  # fmt: skip


@pytest.mark.parametrize("row", TWINS, ids=lambda row: f"{row[1][0]}: {row[4]}")
def test_a_side_condition_alone_stops_a_false_claim(row):
    check_alone(*row)


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (squeeze(real("k"), INVERSE, along="k^2"), "limit(1/k^2, k, inf) = 0"),
        (squeeze(whole("k"), INVERSE, along="k^2"), "limit(1/k^2, k, inf, integers) = 0"),
        (squeeze(real("k"), f"floor({INVERSE})", along="k^2"), "1/sin(pi/k^2) is defined"),
        (squeeze(real("k"), f"0^{INVERSE}"), "log(0) is defined"),
        (squeeze(real("k"), f"sign({INVERSE})"), "1/(0*limit(1/k, k, inf)) is defined"),
        (squeeze(real("k"), f"{INVERSE} + sum({INVERSE}, j, 1, 2)"), "1/(0*limit(1/k, k, inf)) is defined"),
        (squeeze(real("k"), f"if(x > 0, {INVERSE}, 0)"), "k - if(x > 0, limit(1/k, k, inf), 0) = 0"),
        (squeeze(real("k"), "x", "2*x"), "k - x >= 0, 2*x - k >= 0"),
        (["nest", whole("k"), "k", "1", "x"], "k - 1 >= 0, k integer |-"),
        (["nest", whole("k"), "k", "1", "x"], f"{whole('k')} - 1 >= 0, x - {whole('k')} >= 0 |-"),
        (["hospital", whole("k"), "k", "1", ["k", "1/k"], False], "k - 1 >= 0 |- 1/(-(1/k)^2) is defined"),
        (["squeeze", real("k*x"), "j", "x", "j", "0", "0"], "j - x >= 0 |- j*x is defined"),
    ],
)
def test_the_subgoals(step, expected):
    assert any(expected in each for each in subgoals("x > 0", step))


def test_a_body_is_eventually_near_its_limit_on_both_sides():
    [*_, last] = subgoals(f"x > 0; {real('k')} > 0", ["eventually", real("k"), "k", "1", "x", ["k"]])
    assert last.endswith(f"x + (k - {real('k')}) > 0, x - (k - {real('k')}) > 0 |- x > 0")


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (squeeze("x", "0"), "one of limit is expected"),
        (squeeze(INVERSE, "k"), "may not"),
        (squeeze(INVERSE, "0", start="k"), "may not"),
        (["squeeze", INVERSE, "x", "1", "x", "0", "0"], "not new"),
        (["nest", INVERSE, "k", "1", "0"], "over the integers"),
        (["eventually", whole("k"), "k", "1", "1", ["k"]], "no hypothesis has that part"),
        (["eventually", INVERSE, "k", "1", "1/k", ["k"]], "may not"),
        (["eventually", INVERSE, "k", "1", "1", []], "a place is expected"),
        (["eventually", INVERSE, "k", "1", "1", ["k"] * 100_000], "too many"),
        (["hospital", INVERSE, "k", "1", ["k"], True], "a list of lists of 2"),
        (["hospital", INVERSE, "k", "1", ["1", "k"], 1], "true or false"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_steps_that_do_not_fit(step, why):
    with pytest.raises(Rejected, match=why):
        apply(whole_goal(f"x > 0; {INVERSE} < if(x > 0, 1, {whole('k')})"), step, {})
