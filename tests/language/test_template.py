import pytest

from certify.kernel.errors import InputError
from certify.kernel.syntax.statement import Statement
from certify.language.clauses import clauses
from certify.language.template import Template


def template(show, assume=(), integers=(), exists=("c",), define=None):
    return Template({"show": show, "assume": assume, "integers": integers, "define": define or {}}, exists)


def test_clauses_carry_their_guards():
    found = clauses(Statement("a > 0 and (b > 0 and c > 0 implies d > 0 or 0 < f < 1)").conclusions)
    guards = ["b > 0", "c > 0", "-d >= 0"]
    assert [(list(map(str, one.guards)), str(one.relation)) for one in found] == [
        ([], "a > 0"),
        (guards, "f > 0"),
        (guards, "-f + 1 > 0"),
    ]


@pytest.mark.parametrize(
    ("show", "assume", "whole", "threshold"),
    [
        ("2^n > n", ["n >= c"], True, True),
        ("2^n > n", ["n > c + 1"], True, True),
        ("2^n > n", ["n in [c, inf)"], True, True),
        ("n >= c implies 2^n > n", [], True, True),
        ("n < c or 2^n > n", [], True, True),
        ("c >= 1 and (n >= c implies 2^n > n)", [], True, True),
        ("2^n > n", ["n <= c"], True, False),
        ("2^n > c*n", ["n >= c"], True, False),
        ("c != 7 and (n >= c implies 2^n > n)", [], True, False),
        ("2^n > n", ["c <= n <= 2*c"], True, False),
        ("n >= c iff 2^n > n", [], True, False),
        ("n >= c", ["n >= 1"], True, False),
        ("1/n <= c", ["n >= 1"], False, False),
        ("2^x > x", ["x >= c"], False, False),
    ],
)
def test_which_constants_are_integers_and_thresholds(show, assume, whole, threshold):
    found = template(show, assume, ["n"])
    assert (found.whole, found.threshold) == ({"c"} if whole else set(), "c" if threshold else None)


def test_a_constant_may_be_listed_as_an_integer():
    found = template("2^x > x", ["x >= c"], ["c"])
    assert (found.whole, found.threshold, found.variables) == ({"c"}, "c", ("x",))
    assert not found.instance({"c": "2"}).integers


def test_a_constant_that_also_bounds_an_entry_is_no_threshold():
    assert template("a[1] <= 0 or n >= 5", ["n >= c", "a[1] <= c"], ["n"]).threshold is None


def test_names_are_read_as_elsewhere():
    assert template("x < delta", exists=[" δ", "delta"]).names == ("delta",)


@pytest.mark.parametrize(
    ("show", "exists", "define", "message"),
    [
        ("x < C", ["c"], {}, "c does not occur in the claim, whose free names are: C, x"),
        ("x < C", ["C"], {"C": "2"}, "C has a definition"),
        ("x < C", ["C(x)"], {}, "cannot have parameters"),
        ("x < pi", ["pi"], {}, "pi is built in"),
        ("beta(x, 2) < beta", ["beta"], {}, "beta has another meaning"),
        ("C[1] < C", ["C"], {}, "C has another meaning"),
        ("x in [inf*2, inf)", ["inf"], {}, "inf has another meaning"),
        ("+".join(f"c{i}" for i in range(13)) + " > 0", [f"c{i}" for i in range(13)], {}, "limit of 12"),
    ],
)
def test_a_bad_name_is_refused(show, exists, define, message):
    with pytest.raises(InputError, match=f"^exists: .*{message}"):
        template(show, exists=exists, define=define)
