"""Only a conjunction is taken apart, and only a formula's test is folded."""

import pytest

from certify.kernel.core.relations import Relation
from certify.kernel.syntax.definitions import read

X, Y, EVERY = "if(x > 0, 1, 0)", "if(y > 0, 1, 0)", "if(all(k > 0, k, 1, n), 1, 0)"


@pytest.mark.parametrize(
    ("text", "op", "parts"),
    [
        ("if(x > 0, y, 0)", ">", "x > 0; y > 0"),
        ("if(x > 0, 0, y)", ">", "-x >= 0; y > 0"),
        (f"{X}*{Y}", ">", "x > 0; y > 0"),
        (f"{X}*{EVERY}", ">", f"x > 0; {EVERY} > 0"),
    ],
)
def test_a_conjunction_is_taken_apart(text, op, parts):
    assert "; ".join(map(str, Relation(read(text), op).conjuncts())) == parts


@pytest.mark.parametrize(
    ("text", "op"),
    [
        ("if(x > 0, y, 0)", ">="),
        ("if(x > 0, y, 1)", ">"),
        ("sum(0, k, 1, n)", ">"),
        *((f"{X}*{Y}", op) for op in (">=", "=", "defined")),
        ("if(x > 0, 1, -1)*if(y > 0, 1, -1)", ">"),
        (f"{X}*y", ">"),
    ],
)
def test_nothing_else_is(text, op):
    relation = Relation(read(text), op)
    assert relation.conjuncts() == [relation]


@pytest.mark.parametrize(
    "text",
    [f"if({X} = 0, y, z)", f"if({X} >= 0, y, z)", f"if({EVERY} = 0, 1, 0)", f"if({EVERY} > 0, y, z)"],
)
def test_an_if_keeps_a_test_that_does_more_than_assert_a_formula(text):
    assert read(text).args in [(read(X),), (read(EVERY),)]
    assert len(read(text).bodies) == 2
