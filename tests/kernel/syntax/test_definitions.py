import pytest
from gmpy2 import mpq

from certify.kernel.core.terms import EULER, PI, call, subterms, term, var
from certify.kernel.errors import InputError, LimitError
from certify.kernel.syntax.definitions import Definitions, definitions, read
from certify.kernel.syntax.parser import parse_expression

x, y, z = map(var, "xyz")


def expanded(text, define):
    return Definitions(define.items()).read(text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1", mpq(1, 10)), ("010", 10), (".5", mpq(1, 2)), ("5.", 5), ("1.25e+2", 125),
        ("25e-01", mpq(5, 2)),
        ("1e-400", mpq(1, 10**400)), ("2^-52", mpq(1, 2**52)), ("1e010", 10**10),
        pytest.param("9" * 5000, 10**5000 - 1, id="5000 digits"),
    ],
)  # fmt: skip
def test_numbers_are_exact(text, value):
    assert read(text) is term(value)


def test_a_huge_exponent_stays_a_power():
    assert read("1e-8565711").args == (term(10), term(-8565711))
    assert read("1.5e" + "9" * 5000).args[1].args == (term(10), term(10**5000 - 2))


@pytest.mark.parametrize(
    ("text", "core"),
    [
        ("pi + euler", PI + EULER), ("e", call("exp", 1)), ("sqrt(x)", x ** mpq(1, 2)), ("x/y", x * y**-1),
        ("digamma(x)", call("polygamma", 0, x)), ("x!", call("gamma", x + 1)),
        ("max(x, y)", call("max", x, y)),
        ("min(x, y, z)", call("min", call("min", x, y), z)),
        ("max(x, y, z, 1)", call("max", call("max", x, y), call("max", z, 1))),
        ("polygamma(4/2, x)", call("polygamma", 2, x)),
    ],
)  # fmt: skip
def test_core_terms(text, core):
    assert read(text) is core


@pytest.mark.parametrize(
    ("define", "text", "same"),
    [
        ({"a": "x + 1"}, "2*a^2", "2*(x + 1)^2"),
        ({"F(n)": "n*n"}, "F(x + 1)", "(x + 1)*(x + 1)"),
        ({"F(a, b)": "a/b"}, "F(b, a)", "b/a"),
        ({"G(a, b)": "F(b, a) + a", "F(a, b)": "a/b"}, "G(x, y)", "y/x + x"),
        ({"F(n)": "n + alpha"}, "F(F(alpha))", "(alpha + alpha) + alpha"),
        ({"H(k)": "beta + k", "beta": "k^2"}, "H(3)", "k^2 + 3"),
        ({"H(k)": "G(k + 1)", "G(n)": "n*k"}, "H(3)", "4*k"),
        ({"H(k)": "k^2", "k": "17"}, "H(x) + k", "x^2 + 17"),
        ({"H(F)": "F^2", "F(n)": "H(n)"}, "F(x)", "x^2"),
        ({"k": "H(2)", "H(k)": "k^2"}, "k", "4"),
        ({"F(n)": "1"}, "F(1/0)", "1"),
        ({"α": "2"}, "alpha", "2"),
        ({"P(n)": "polygamma(n, x)", "m": "1 + 1"}, "P(m)", "polygamma(2, x)"),
    ],
)
def test_definitions_are_macros_with_local_parameters(define, text, same):
    assert expanded(text, define) is read(same)


@pytest.mark.parametrize(
    ("define", "message"),
    [
        ({"a": "a + 1"}, "refer to themselves: a -> a"),
        ({"a": "b", "b": "c", "c": "a"}, "refer to themselves: (a -> b|b -> c|c -> a) -> . -> .$"),
        ({"F(n)": "F(n - 1)"}, "refer to themselves: F -> F"),
        ({"pi": "3"}, "define: pi is built in"),
        ({"α": "1", "alpha": "2"}, "alpha is defined twice"),
        ({"F": "1", "F(n)": "2"}, "F is defined twice"),
        ({"a": "1 +"}, "definition of a: a number"),
        ({"G(F)": "F(1)", "F(n)": "n"}, "definition of G: unknown function F"),
    ],
)
def test_bad_definitions_are_refused_even_if_unused(define, message):
    with pytest.raises(InputError, match=message):
        expanded("1", define)


def test_a_limit_stays_a_limit_when_its_place_is_named():
    with pytest.raises(LimitError, match="definition of a: an expression is nested"):
        expanded("1", {"a": "(" * 201})


def test_the_order_of_polygamma():
    assert read("polygamma(1000, x) + polygamma(0, x)").free == {"x"}
    for order in ["n", "-1", "1/2", "pi", "0*x"]:
        with pytest.raises(InputError, match="an integer constant, 0 or more"):
            read(f"1 + polygamma({order}, x)")
    with pytest.raises(LimitError, match="limit of 1000"):
        read("polygamma(1001, x)")


def test_the_definitions_that_a_term_needs():
    known = Definitions({"c": "b + 1", "unused": "a", "b": "F(a)", "a": "1", "F(unused)": "unused"}.items())
    used = known.used_by(parse_expression("c + x", known.arity))
    assert (set(used[:2]), used[2:]) == ({"a", "F"}, ["b", "c"])


@pytest.mark.parametrize(
    ("first", "step", "use"),
    [
        (("a0", "x"), ("a{n}", "a{m} + a{m}"), "a40"),
        (("a0(t)", "t"), ("a{n}(t)", "a{m}(t*t)"), "a40(x)"),
        (("a0(t)", "sin(t)"), ("a{n}(t)", "a{m}(a{m}(t))"), "a40(x)"),
        (("a0(t)", "t*t"), ("a{n}(t)", "a{m}(a{m}(t))"), "a40(9)"),
    ],
)
def test_definitions_that_double_are_refused_before_they_are_expanded(first, step, use):
    known = Definitions([first, *([text.format(n=m + 1, m=m) for text in step] for m in range(40))])
    with pytest.raises(LimitError, match="limit of 1,000,000 nodes"):
        known.read(use)
    assert known.read(use.replace("40", "2")).op in ("add", "mul", "sin", "num")


@pytest.mark.parametrize("text", ["F(row)", "block", "F(G(row, x))"])
def test_the_limit_on_nodes_is_exact(text):
    """A row has 1,000 nodes, and the sum of 999 rows has 999,001."""
    many = {"row": "+".join("x" * 999), "F(t)": "+".join("t" * 999), "block": "+".join(["row"] * 999)}
    known = Definitions({**many, "G(t, ignored)": "t"}.items())
    room = 999 - 999 * ("G" in text)
    sides = [parse_expression(side, known.arity) for side in [text, *"y" * room]]
    assert len(subterms(known.expand(*sides)[0])) == 3
    with pytest.raises(LimitError):
        known.expand(*sides, parse_expression("y", {}))


def test_a_long_chain_of_definitions_needs_no_recursion():
    define = {"a0": "x"} | {f"a{n + 1}": f"sin(a{n})" for n in range(1500)}
    assert len(subterms(expanded("a1500", define))) == 1501


def test_the_same_texts_share_their_definitions():
    assert definitions((("a", "1"),)) is definitions((("a", "1"),)) is not definitions((("a", "2"),))


@pytest.mark.parametrize(
    ("define", "text", "meant"),
    [
        ({"f": "x^2"}, "diff(f, x)", "diff(x^2, x)"),
        ({"g(t)": "t^2", "F(x)": "diff(g(x), x)"}, "F(2)", "diff(k^2, k, 1, 2)"),
        ({"F(x, y)": "diff(x*y, x)"}, "F(y, x)", "diff(k*x, k, 1, y)"),
        ({"F(x)": "diff(x^3, x)"}, "diff(F(x), x)", "diff(diff(x^3, x), x)"),
        ({"F(y)": "diff(k*y, k, 1, 0)"}, "F(k)", "diff(j*k, j, 1, 0)"),
        ({"x": "2", "f": "x^2"}, "diff(f, x) + f", "diff(k^2, k, 1, 2) + 4"),
        ({"x": "2"}, "diff(x^2, x, 1, x + 1)", "diff(k^2, k, 1, 3)"),
        ({"f(t)": "t*y"}, "diff(f(k), k, 1, 0)", "diff(k*y, k, 1, 0)"),
        ({"F(a)": "diff(a*x, x)", "a": "F(2)"}, "a", "diff(2*x, x)"),
        ({"not": "3", "g": "if(not - 1 > 0, 1, 0)"}, "diff(g, not)", "diff(if(k - 1 > 0, 1, 0), k, 1, 3)"),
    ],
)
def test_derivatives_among_definitions(define, text, meant):
    assert definitions(tuple(define.items())).read(text) is definitions().read(meant)


@pytest.mark.parametrize(
    ("define", "text", "message"),
    [
        ({"f": "x^2", "F(x)": "diff(f, x)"}, "F(2)", "give f a parameter"),
        ({"f": "k^2", "g": "f"}, "diff(g, k, 1, 2)", "give g a parameter"),
        ({"D(f)": "diff(f, x)"}, "D(x^2)", "which is in its argument too"),
        ({"D(f)": "diff(f, x)", "E(g)": "D(g)", "y": "x^2"}, "E(y)", "which is in its argument too"),
        ({"D(f, x)": "diff(f, x)"}, "D(x^2, x)", "a parameter does not vary with x"),
        ({"u": "x^2"}, "diff(x^4, u)", "unclear whether x varies"),
        ({"x": "diff(x, x)"}, "x", "refer to themselves"),
        ({f"f{i}": f"if(x > {i}, f{i + 1}, 0)" for i in range(101)}, "f0", "past the limit of 100"),
    ],
)
def test_a_derivative_that_could_be_read_in_two_ways_is_refused(define, text, message):
    with pytest.raises(InputError, match=message):
        definitions(tuple(define.items())).read(text)


def test_running_out_of_stack_is_a_refusal(monkeypatch):
    monkeypatch.setattr(Definitions, "_lower", lambda self, root, local: self._lower(root, local))
    with pytest.raises(LimitError, match="nested too deeply"):
        expanded("x", {})


def test_an_index_or_a_parameter_hides_a_definition_under_a_binder():
    assert expanded("sum(u, u, 1, 2)", {"u": "k"}) is read("sum(k, k, 1, 2)")
    assert expanded("F(3)", {"u": "k", "F(u)": "sum(u, k, 1, 2)"}) is read("sum(3, k, 1, 2)")


def test_a_diff_at_a_given_point_leaves_no_variable_behind():
    assert expanded("sum(u, x, 1, 2)", {"u": "diff(x^2, x, 1, 3)"}).free == set()
    with pytest.raises(InputError, match="give u a parameter"):
        expanded("sum(u, x, 1, 2)", {"u": "diff(x^2, x, 1)"})


def test_a_diff_deep_in_a_definition_still_makes_a_call_ambiguous():
    with pytest.raises(InputError, match="differentiates by x"):
        expanded("D(x^2)", {"D(f)": "sum(diff(f*x, x), k, 1, 2)"})


@pytest.mark.parametrize(
    ("opening", "closing", "fine", "too_many", "message"),
    [("sum(", ", k, 1, 2)", 100, 101, "100 levels"), ("mod(", ", 2)", 15, 25, "1,000,000 nodes")],
)
def test_the_limits_on_core_terms(opening, closing, fine, too_many, message):
    assert read(f"{opening * fine}x{closing * fine}").free == {"x"}
    with pytest.raises(LimitError, match=message):
        read(f"{opening * too_many}x{closing * too_many}")


def test_a_higher_diff_sees_the_variable_inside_a_definition():
    assert expanded("diff(f, x, 20)", {"f": "x^3"}) is read("diff(x^3, x, 20)")
