import copy
import gc
import pickle
import sys
import threading
import weakref

import pytest
from gmpy2 import mpq, mpz

from certify.kernel.core.terms import (
    ONE,
    ZERO,
    add,
    bits,
    call,
    coefficient,
    is_integer,
    mul,
    node,
    replace,
    subterms,
    term,
    var,
)
from certify.kernel.syntax.definitions import read

x, y, z = map(var, "xyz")


def test_equal_trees_are_one_object():
    assert call("sin", x + 1) is call("sin", 1 + x)
    assert term(2) is term(mpz(2)) is term(mpq(4, 2)) is term(term(2))
    assert x + y is not y + x


def test_a_copy_is_the_term_itself():
    """A second `x` would escape substitution, and a cited lemma would capture the claim's variable."""
    value = read("x + pi*log(2*y)")
    assert copy.copy(value) is copy.deepcopy(value) is pickle.loads(pickle.dumps(value)) is value


def test_threads_build_the_same_objects():
    built = [[] for _ in range(4)]
    barrier = threading.Barrier(len(built))

    def build(terms):
        barrier.wait()
        terms.extend(var(f"raced{i}") for i in range(20_000))

    threads, interval = (
        [threading.Thread(target=build, args=[terms]) for terms in built],
        sys.getswitchinterval(),
    )
    sys.setswitchinterval(1e-6)
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert {len(set(same)) for same in zip(*built, strict=True)} == {1}


def test_a_deep_term_is_walked_and_freed_without_recursion():
    deep = leaf = var("leaf")
    for _ in range(20_000):
        deep = node("sin", (deep,))
    assert len(subterms(replace(deep, {leaf: x}))) == 20_001
    watch = weakref.ref(leaf)
    del deep, leaf
    gc.collect(0)
    assert watch() is None
    assert var("leaf").value == "leaf"


@pytest.mark.parametrize(
    ("text", "free"),
    [("1", ""), ("x*x", "x"), ("x + x*y", "xy"), ("x*y + x", "xy"), ("x + y + z*x + w", "wxyz")],
)
def test_free_variables(text, free):
    assert read(text).free == set(free)


@pytest.mark.parametrize(
    ("built", "op", "args"),
    [
        (add(term(1), x, term(2), y), "add", [x, y, 3]),
        (add(term(1), x, term(-1), y), "add", [x, y]),
        ((x + 1) + 1, "add", [x + 1, 1]),
        (mul(x, term(2), y, term(3)), "mul", [6, x, y]),
        (2 * (3 * x * y), "mul", [2, 3 * x, y]),
        (2 * (3 * x), "mul", [6, x]),
        (0 * (x * y), "mul", [0, x, y]),
        (mul(term(2), x * y, z), "mul", [2, x * y, z]),
        (0 * call("log", x), "mul", [0, call("log", x)]),
        (x - y, "add", [x, mul(term(-1), y)]),
        (1 - x, "add", [-x, 1]),
        (x / y, "mul", [x, y**-1]),
        (2 / x, "mul", [2, x**-1]),
        (x**0, "pow", [x, 0]),
        (ZERO**-1, "pow", [0, -1]),
        (term(4) ** mpq(1, 2), "pow", [4, mpq(1, 2)]),
        (term(2) ** -50_001, "pow", [2, -50_001]),
    ],
)
def test_shapes(built, op, args):
    assert (built.op, built.args) == (op, tuple(map(term, args)))


def test_what_folds():
    assert [add(), mul(), add(x), mul(x), x**1, -(-x), x + 0] == [ZERO, ONE, x, x, x, x, x]  # noqa: B002
    assert [ZERO**0, ZERO**2, term(-2) ** -3, term(2) ** 50_000] == [
        ONE,
        ZERO,
        term(mpq(-1, 8)),
        term(2**50_000),
    ]


@pytest.mark.parametrize(("join", "op"), [(add, "add"), (mul, "mul")])
def test_folding_stops_once_the_number_is_large(join, op):
    at_limit = term(2**99_999)
    assert join(at_limit, term(3)).op == "num"
    assert join(at_limit * 2, term(3)).op == op
    assert set(join(at_limit * 2, term(3)).args) == {at_limit * 2, term(3)}


def test_numerals():
    assert [bits(mpq(-8, 3)), bits(mpq(3, 16))] == [4, 5]
    assert [is_integer(read(text)) for text in ["-2", "1/2", "x", "pi"]] == [True, False, False, False]
    assert [coefficient(value) for value in (-x, 2 * (x * y), x * y, x + 1)] == [
        (-1, x), (2, x * y), (1, x * y), (1, x + 1)
    ]  # fmt: skip


def test_a_shared_subterm_is_walked_once():
    doubled = x
    for _ in range(100):
        doubled += doubled
    assert len(subterms(doubled)) == 101


def test_subterms_come_once_each_and_inside_out():
    assert subterms(x * y + x, y**z) == [x, y, x * y, x * y + x, z, y**z]


@pytest.mark.parametrize(
    ("text", "changes", "result"),
    [
        ("x - y", {"x": "y", "y": "x"}, "y - x"),
        ("sin(x)", {"x": "x + 1"}, "sin(x + 1)"),
        ("x^2*y + x", {"x": "3"}, "9*y + 3"),
        ("1/x + 0*log(x)", {"x": "0"}, "1/0 + 0*log(0)"),
        ("3*x*y + sin(x*y) + x*y*z", {"x*y": "w"}, "3*w + sin(w) + x*y*z"),
        ("3*x*y + 2*x*y", {"x*y": "w", "3*x*y": "z"}, "z + 2*w"),
        ("3*x*y + sin(x)", {"x*y": "w", "x": "z"}, "3*w + sin(z)"),
        ("sin(x) + x", {"sin(x)": "y", "x": "z"}, "y + z"),
    ],
)
def test_replace(text, changes, result):
    assert replace(read(text), {read(old): read(new) for old, new in changes.items()}) is read(result)


def test_a_term_with_bodies_says_so_and_keeps_them_in_a_copy():
    inner = node("if", (var("x"),), ">", (ONE, var("y")))
    assert (inner + 1).scoped and not (var("x") + 1).scoped
    assert pickle.loads(pickle.dumps(inner + 1)) is inner + 1
