"""The classic slips with sums, limits and integrals: each is stopped, beside a true twin."""

import pytest

from certify.kernel.core.terms import HALF, call
from certify.kernel.functions import FUNCTIONS

from ..twins import check_alone
from .test_integrals import changed, exactly, over
from .test_limits import INVERSE, hospital, real, squeeze, whole

NESTED, SOME = "sum(sum(1/(j - i - $0), j, 1, 3), i, 1, 2)", "all(1/(j - $0) > 9, j, 1, 3)"
SPIKE = over("if(k = 0, 0, 1/k)", 1)  # from 1 to 1, so it is 0


def tends(limit, value):
    return f"{limit} = {value}", squeeze(limit, value)


# Each row is as in `test_limits`.
A_POLE_AT_ONE_INDEX = [
    (f"0*{NESTED} = 0", ["each", NESTED, "k", False], "2", "3", "sum(1/(k1 - k - 2), k1, 1, 3) is defined"),
    ("0*sum(1/(j - $0), j, 1, 3) = 0", ["peel", "sum(1/(j - $0), j, 1, 3)", 1], "3", "4",
     "0*(sum(1/(k - 3), k, 1, 2) + 1/0) is defined"),
    ("prod(0/(j - $0), j, 1, 3) = 0", ["expand"], "2", "4", "0/0 is defined"),
    ("0/(4 - $0) = sum(0, j, 1, 3)", ["termwise", [["1", "sum(0, j, 1, 3)"]], "k", "0/(k - $0)", "="],
     "4", "5", "-(0/((k + 1) - 4) + 0/(k - 4)) is defined"),
    (f"not {SOME}", ["some", f"if({SOME}, 1, 0)", "k"], "3", "4",
     "-if(all(1/(k - 3) - 9 > 0, k, 1, 3), 1, 0) is defined; "
     "if(if(all(1/(k - 3) - 9 > 0, k, 1, 3), 1, 0) > 0, 0, 1) is defined"),
]  # fmt: skip
ENDS = [
    ("sum(1, j, $0, $0 + 2) = 3", ["reindex", "sum(1, j, $0, $0 + 2)", "$0", 1], "1/2", "1",
     "1/2 is an integer; 5/2 is an integer; 1/2 is an integer"),
    ("all(j > 5, j, 1, $0) iff $0 > 5", ["peel", "if(all(j > 5, j, 1, $0), 1, 0)", 1], "0", "1", "-1 >= 0"),
    ("all(0*j > $0, j, -inf, 0)", ["each", "if(all(0*j > $0, j, -inf, 0), 1, 0)", "k", True], "0", "-1",
     "0*k > 0"),  # an induction without a first case
]  # fmt: skip
A_CAPTURED_VARIABLE = [
    ("sum($0, k, 1, 2) = 2; k = 1", ["replace", "k", "1"], "k", "1", "sum(k, k, 1, 2) - 2 = 0"),
    ("integral($0, k, 0, 1) = 1; k = 1", ["replace", "k", "1"], "k", "1", "integral(k, k, 0, 1) - 1 = 0"),
    ("limit(1/$0, k, inf) = 1; k = 1", ["replace", "k", "1"], "k", "1", "limit(1/k, k, inf) - 1 = 0"),
    ("all($0 > 0, k, -1, 1); k > 0", ["have", "k", ">"], "k", "1", "if(all(k > 0, k, -1, 1), 1, 0) > 0"),
    ("sum(if(k > 0, 1, 0), $0, 0, 1) = 2; k > 0", ["have", "k", ">"], "k", "j",
     "sum(if(k > 0, 1, 0), k, 0, 1) - 2 = 0"),
    ("sum(sum($0, j, 1, i), i, 1, 2) = 4", ["reindex", "sum(sum($0, j, 1, i), i, 1, 2)", "3", -1], "i", "j",
     "sum(sum(-k + 3, k1, 1, -k + 3), k, 1, 2) - 4 = 0"),
]  # fmt: skip
THE_WAY_TO_A_LIMIT = [
    (*tends("limit(sign(k), k, 0, $0)", "1"), "left", "right", "if(-1/k > 0, 1, if(1/k > 0, -1, 0)) - 1 = 0"),
    ("limit(0*sqrt(k), k, $0) = 0", squeeze("limit(0*sqrt(k), k, $0, left)", "0"), "0", "1",
     "0*sqrt(-1/k) is defined"),
    (*tends("limit(1, k, log($0), right)", "1"), "0", "1", "(0*log(0) + 1) - 1 is defined"),
    (*tends("limit(if(k = 0, $0, 1), k, 0, right)", "$0"), "2", "1", "if(1/k = 0, 2, 1) - 2 = 0"),
    (f"{real('$0^(1/k)')} = 1", squeeze(real("$0^(1/k)"), f"$0^{INVERSE}"), "0", "2",
     "log(0) is defined; log(0) is defined"),
    (f"{real('0*sqrt($0/k)')} = 0", squeeze(real("0*sqrt($0/k)"), f"0*sqrt($0*{INVERSE})"), "-1", "1",
     "0*sqrt(-1/k) + 0*sqrt(-1/k) is defined"),
    (*tends("limit(cos(2*pi*k), k, inf$0)", "1"), "", ", integers", "cos(2*pi*k) - 1 = 0"),
    (f"{whole('$0/k')} = $1", hospital("$0", "k", True), "floor(k); 0", "k; 1",
     "0*(1/sin(pi*k))^0 is defined"),
]  # fmt: skip
IMPROPER_INTEGRALS = [
    (*exactly(over("$0", "-inf", "inf"), 0, "$1"), "k; k^2/2", "0; 0",
     "limit(1/2*k^2, k, inf) - limit(1/2*(-k)^2, k, inf) is defined"),
    (f"{over('$0', '-inf', 'inf')} = 0", ["divide", over("$0", "-inf", "inf"), "0"], "k", "0*k",
     "integral(k, k, -inf, 0) + integral(k, k, 0, inf) is defined"),
    (*exactly(over("if(k = 0, 0, 1/k)", "$0"), "-log(abs($0))", "log(abs(k))"), "-1", "1",
     "log(abs(k)) is defined; if(k = 0, 0, 1/k) - (k/abs(k))/abs(k) is defined"),
    (*exactly(over(1, 0, "$0"), "atan(tan(pi*$0))/pi", "atan(tan(pi*k))/pi"), "1", "1/4",
     "atan(tan(pi*k))/pi is defined; -1/pi*((pi*(tan(pi*k)^2 + 1))/(tan(pi*k)^2 + 1)) + 1 is defined"),
    (f"0*{over('1/k^$0', 1, 'inf')} = 0",
     ["compare", over("1/k^$0", 1, "inf"), "k", True, ["0", []], ["$1", []], False], "1; log(k)", "2; -1/k",
     "limit(log(k), k, inf) - log(1) is defined"),
    (*changed(over("1/(1 + k^2)", "$0"), over("-1/(1 + k^2)", "1/$0"), "1/k"), "-1", "1",
     "1/k is defined; -(1/k)^2 is defined; -1/(k^2 + 1) - (-(1/k)^2)/((1/k)^2 + 1) is defined"),
    # A substitution that turns back visits a pole that lies outside the old range.
    (f"0*{over('if(k = 0, 0, 2/k)', '$0')} = 0; {SPIKE} = 0",
     changed(SPIKE, over("if(k = 0, 0, 2/k)", "$0"), "k^2")[1], "-1", "1", "2*k != 0"),
]  # fmt: skip


@pytest.mark.parametrize(
    "row",
    [*A_POLE_AT_ONE_INDEX, *ENDS, *A_CAPTURED_VARIABLE, *THE_WAY_TO_A_LIMIT, *IMPROPER_INTEGRALS],
    ids=lambda row: f"{row[1][0]}: {row[0]}",
)
def test_a_slip_is_stopped(row):
    check_alone(*row)


def test_the_guards_of_squeeze_hold_on_the_way_to_the_limit(monkeypatch):
    """floor is continuous on [0, 1), as a record may say. So the guards at the limit 0 are not enough."""

    def from_0_to_1(f, name):
        return [f.args[0] ** HALF, call("log", 1 - f.args[0])]

    monkeypatch.setitem(FUNCTIONS, "floor", FUNCTIONS["floor"]._replace(continuous=from_0_to_1))
    limit = real("floor($0/k)")
    step = squeeze(limit, f"floor({real('$0/k')})", start="2")
    check_alone(f"{limit} = 0", step, "-1", "1", "sqrt(-1/k) is defined")
