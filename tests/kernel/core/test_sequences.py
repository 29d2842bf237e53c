"""Points that list entries, and the names that an index or a sequence may have."""

import pytest

from certify.kernel.certificate import Entry
from certify.kernel.core.allowance import Allowance
from certify.kernel.core.sequences import substitute
from certify.kernel.core.terms import ONE
from certify.kernel.errors import InputError, Rejected
from certify.kernel.replay import Checker
from certify.kernel.syntax.definitions import read
from certify.kernel.syntax.statement import Statement

from ..forging import accepted, obstacle, write_proof

EXPAND = ["expand"]


def refuted(claim, point, judge=accepted):
    return judge(claim, EXPAND, verdict="refuted", point=point, link=0)


@pytest.mark.parametrize(
    ("claim", "point", "other"),
    [
        ("a[i] != a[j]; i integer; j integer", {"i": "1", "j": "1", "a[1]": "1"}, {"j": "2"}),
        ("a[x] > 0", {"x": "1"}, {"x": "1/2"}),
        ("sum(a[k*x], k, 1, 2) > 0", {"x": "1"}, {"x": "1/2"}),
        ("if(x > 0, a[x], 1) > 0", {"x": "1"}, {"x": "1/2"}),
        ("a[1] <= 0; a integer", {"a[1]": "1"}, {"a[1]": "3/2"}),
        ("a[1] > 0", {"a[2]": "1"}, {"a[2]": "1/0"}),
        ("a[1] = a", {"a": "1"}, {"a[1]": "1"}),
        ("sum(p[k, -1], k, 1, 2) = 0", {"p[2, -1]": "1", "p[-1, 1]": "5"}, {"p[1, -1]": "-1"}),
        ("a[a[1]] = 0", {"a[1]": "2", "a[2]": "1"}, {"a[1]": "1/2"}),
        ("sum(a[k]*k, k, 1, k) < 2", {"k": "2", "a[2]": "1"}, {"k": "1"}),
    ],
)
def test_a_point_refutes_only_where_it_should(claim, point, other):
    assert refuted(claim, point)
    assert refuted(claim, point | other, obstacle)


@pytest.mark.parametrize("key", ["b[1]", "a[1, 1]", "a[1/2]", "a[01]", "a[ 1]", "a[2 - 1]", "a[x]", "a", "1"])
def test_a_point_lists_each_entry_in_one_way(key):
    assert "has too much" in refuted("a[1] > x", {"x": "0", key: "0"}, obstacle)


@pytest.mark.parametrize("value", ["a[2]", "x", "sum(a[k], k, 1, 0)"])
def test_an_entry_is_a_constant(value):
    assert "must be a constant" in refuted("a[1] > x", {"x": "0", "a[1]": value}, obstacle)


def test_an_entry_has_no_value_between_integers():
    keys = {"verdict": "undefined", "part": "a[x]", "case": 0}
    assert accepted("a[x] > 0", point={"x": "1/2"}, **keys)
    assert obstacle("a[x] > 0", point={"x": "1"}, **keys)


def test_a_sequence_that_ignores_its_index_has_no_derivative():
    written = write_proof("diff(a[x], x) > 0; x integer", [], "refuted", point={"x": "1"}, link=0)
    assert "0*(-1)^k" in written.obstacle


@pytest.mark.parametrize("step", [EXPAND, ["forget", []]])
def test_format_1_has_none_of_this(step):
    entry = write_proof("1 > 0", [step]).entry
    assert Checker().check(entry).format == 2
    with pytest.raises(Rejected, match="needs format 2"):
        Checker().check(entry._replace(format=1))


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"show": "a[1] > 0", "assume": ["all(a[k, k] > 0, k, 1, 2)"]}, "same number of indices"),
        ({"show": "sum(f, k, 1, 2) > 0", "define": {"f": "g", "g": "k"}}, r"as in f\(k\)"),
        ({"show": "S(a) = S(b)", "define": {"S(a)": "sum(a[k], k, 1, 2)"}}, "a parameter is a number"),
        ({"show": "sum(k, k, 1, -inf) > 0"}, "cannot be -inf"),
        ({"show": "all(k > 0, k, inf, 1)"}, "cannot be inf"),
        ({"show": "if(a, 1, 2) > 0"}, "a relation is expected"),
        ({"show": "all(k > 0 and a[k], k, 1, 2)"}, "a relation is expected"),
        ({"show": "(1,5) > 0"}, "unexpected comma"),
    ],
)
def test_statements_that_are_refused(fields, why):
    with pytest.raises(InputError, match=why):
        Statement(**fields)


def test_an_argument_is_not_captured():
    defined = Statement("sum(S(k), k, 1, 2) > S(k)", define={"S(t)": "sum(t*k, k, 1, t)"})
    assert defined.says_the_same_as(Statement("sum(sum(i*j, j, 1, i), i, 1, 2) > sum(k*j, j, 1, k)"))


def rejection(show, point=None, **define):
    fields = {"define": define, "integers": [], "assume": [], "show": show}
    proof = {"steps": [["sign", 64]], **({"point": point, "link": 0} if point else {})}
    with pytest.raises(Rejected) as refusal:
        Checker().check(Entry("claim", fields, "refuted" if point else "proved", proof))
    return str(refusal.value)


def test_work_that_grows_faster_than_the_text_is_refused(monkeypatch):
    monkeypatch.setattr(Allowance.__init__, "__defaults__", (2000,))
    doubling = {f"f{i + 1}": f"sum(f{i}, k, 1, 2) + sum(f{i}, k, 1, 3)" for i in range(16)}
    assert "too many sums" in rejection("f16 >= 0", f0="x^2", **doubling)
    shifted = " + ".join(f"a[k + {i}]" for i in range(40))
    assert "too large to put in" in rejection(
        f"sum({shifted}, k, 1, 2) < 0", {f"a[{i}]": "1" for i in range(40)}
    )


def test_an_entry_with_very_many_indices_is_refused():
    point = {f"a[{', '.join('1' * 1000)}]": "1"}
    assert "nested too deeply" in rejection(f"sum(a[{', '.join('k' * 1000)}], k, 1, 2) < 0", point)


def test_only_the_entries_of_a_listed_sequence_are_integers():
    [claimed] = Statement("a[1] + b[1] + a > 0", integers=["a"]).conclusions
    assert str(claimed) == "floor(a[1]) + b[1] + a > 0"


@pytest.mark.parametrize("name", ["p[1, 1/2]", "p[1/2, 1]", "p"])
def test_a_point_lists_entries_only_at_integers(name):
    assert "has too much" in refuted("p[1, 1] > 0", {name: "1"}, obstacle)


@pytest.mark.parametrize(
    ("index", "doubtful"),
    [("2*n + 1", False), ("n*n", False), ("n/2", True), ("x", True), ("abs(n)", True)],
)
def test_an_index_that_may_not_be_an_integer_leaves_its_condition_behind(index, doubtful):
    sequences = {"a": lambda index: ONE}
    assert (substitute(read(f"a[{index}]"), {}, sequences, frozenset("n")) is not ONE) is doubtful


def test_the_index_of_a_sum_is_an_integer_and_that_of_an_integral_is_not():
    for binder, body in (("sum", "1"), ("integral", "1 + 0*(-1)^k")):
        found = substitute(read(f"{binder}(a[k], k, 0, 1)"), {}, {"a": lambda index: ONE}, frozenset())
        assert found is read(f"{binder}({body}, k, 0, 1)")
