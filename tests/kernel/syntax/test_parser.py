import pytest

from certify.kernel.core.formats import RELEASED
from certify.kernel.core.terms import subterms, term
from certify.kernel.errors import InputError, LimitError
from certify.kernel.syntax.definitions import read
from certify.kernel.syntax.parser import MAX_NESTING, parse, parse_expression, parse_formula, parse_head

from ..sampling import CALLS

DEFINED = {"F": 1, "Pair": 2, "beta": 0}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2^3^2", 512), ("-2^2", -4), ("(-2)^2", 4), ("2^-1*6", 3), ("16*2^-2^2", 1), ("2^--2", 4),
        ("1 - 2 - 3", -4), ("12/2/3", 2), ("12/2*3", 18), ("1 + 2*3", 7), ("2*-3", -6), ("6/-3", -2),
        ("1 - -2", 3), ("--2", 2), ("+-+2", -2), ("-2 + 5", 3), ("2*3^2", 18), ("-3²", -9), ("2^3²", 512),
        ("2*-3^2", -18), ("0^0", 1),
    ],
)  # fmt: skip
def test_precedence(text, value):
    assert read(text) is term(value)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("2^n!", "2^factorial(n)"), ("n!^2", "factorial(n)^2"), ("-n!", "-factorial(n)"),
        ("(n!)!", "factorial(factorial(n))"), ("2*n!", "2*factorial(n)"), ("√2*x", "sqrt(2)*x"),
        ("√(x + 1)/2", "sqrt(x + 1)/2"), ("2^√x", "2^sqrt(x)"), ("-√x", "-sqrt(x)"),
        ("sin(x)^2", "(sin(x))^2"),
    ],
)  # fmt: skip
def test_roots_and_factorials(text, same):
    assert parse_expression(text, {}) is parse_expression(same, {})


def test_the_functions_are_those_of_the_language():
    of_one = (
        "exp log sqrt abs sin cos tan asin acos atan sinh cosh tanh erf erfc gamma lgamma digamma factorial"
    )
    released = dict.fromkeys(of_one.split(), 1) | dict.fromkeys(["min", "max", "polygamma", "binomial"], 2)
    assert {name: CALLS[name] for name in RELEASED[1].calls} == released


@pytest.mark.parametrize("name", ["N", "beta", "lambda", "E", "I", "S", "inf", "psi", "x_1"])
def test_every_other_name_is_a_variable(name):
    assert read(name).free == {name}


def test_chains():
    chain = parse_formula("0 < x <= 1 = y != 2 > z >= 3", {})
    assert chain.value == ("<", "<=", "=", "!=", ">", ">=")
    assert [side.value for side in chain.args] == list("0x1y2z3")
    assert parse_formula("3!=6", {}) == parse_formula("3 ≠ 6", {}) != parse_formula("3! = 6", {})


def test_an_expression_is_not_a_relation():
    with pytest.raises(InputError, match="unexpected '>'"):
        parse_expression("x > 0", {})


def test_the_greek_psi_is_not_taken_for_digamma_beside_a_function_named_psi():
    with pytest.raises(InputError, match="ψ is ambiguous"):
        parse_expression("ψ(x)", {"psi": 1})
    assert parse_expression("ψ(x)", {"psi": 0}) is parse_expression("digamma(x)", {"psi": 1})
    assert parse_expression("Γ(x)", {"psi": 1}).op == "gamma"


@pytest.mark.parametrize(
    "nested",
    [
        lambda n: "(" * n + "x" + ")" * n,
        lambda n: "sin(" * n + "x" + ")" * n,
        lambda n: "x^" * n + "x",
        lambda n: "-" * n + "x",
        lambda n: "(" * 100 + "x^" * (n - 100) + "x" + ")" * 100,
    ],
)
def test_the_limit_on_nesting(nested):
    assert read(nested(200)).free == {"x"}
    for depth in (201, 10_000):
        with pytest.raises(LimitError, match="the limit is 200 levels"):
            read(nested(depth))


@pytest.mark.parametrize("link", ["+", "-", "*", "/"])
def test_a_long_flat_expression_is_not_nested(link):
    assert len(read(link.join(["(x)"] * 1000)).args) == 1000


def test_heads():
    heads = ["beta", " F( n ) ", "G(α, b, c)", "F(F)"]
    assert list(map(parse_head, heads)) == [
        ("beta", ()),
        ("F", ("n",)),
        ("G", ("alpha", "b", "c")),
        ("F", ("F",)),
    ]


@pytest.mark.parametrize(
    ("head", "message"),
    [
        *(
            (head, "a name is expected")
            for head in ["", "2", "F()", "F(1)", "F(n", "F(n,)", "a b", "F(n) + 1"]
        ),
        *(
            (head, "is built in")
            for head in ["e", "π", "euler", "ln(x)", "sqrt", "F(pi)", "F(x, gamma)", "ψ(x)"]
        ),
        ("F(α, alpha)", "the same name"),
    ],
)
def test_bad_heads(head, message):
    with pytest.raises(InputError, match=message) as error:
        parse_head(head)
    assert str(error.value).endswith("\n  ^") or message == "is built in"


@pytest.mark.parametrize("name", ["log2", "lg", "in", "real", "all", "mod"])
def test_a_word_that_messages_explain_is_still_a_variable(name):
    assert [part.value for part in parse_expression(f"{name}*{name}", {}).args] == [name, name]


@pytest.mark.parametrize(
    ("text", "problem"),
    [("√x^2", "root"), ("x!!", "factorials"), ("log + 1", "bare"), ("αβ", "greek"), ("x²^2", "exponent")],
)
def test_a_refusal_names_its_kind(text, problem):
    with pytest.raises(InputError) as refusal:
        parse_expression(text, {})
    assert refusal.value.problem == problem


def test_running_out_of_stack_is_a_refusal():
    with pytest.raises(LimitError, match="nested too deeply"):
        parse_expression("if(x > 0 and " * 190 + "x > 0" + ", 1, 2) > 0" * 189 + ", 1, 2)", {})


@pytest.mark.parametrize(
    ("opening", "closing"),
    [("a[", "]"), ("floor(", ")"), ("(", ")"), ("-", ""), ("2^", "")],
)
def test_text_of_format_2_nests_as_deep_as_the_limit(opening, closing):
    def nested(levels):
        return f"floor(0) + {opening * levels}1{closing * levels}"

    assert parse(nested(MAX_NESTING), {}).format == 2
    assert parse(" + ".join([nested(1)] * 2 * MAX_NESTING), {}).format == 2
    with pytest.raises(LimitError, match="nested too deeply"):
        parse(nested(MAX_NESTING + 1), {})


@pytest.mark.parametrize(
    ("text", "defined", "part"),
    [
        ("floor(x) + sum(1, 2, -inf, inf)", {"sum": 4}, "inf"),
        ("sum(k, k, 1, inf)", {"inf": 0}, "inf"),
        ("limit(k, k, 0) < inf", {"inf": 0}, "inf"),
        ("sum(k, k, 0, 1) < inf", {}, "inf"),
        ("floor(x) + lambertw(x, 1)", {"lambertw": 2}, "lambertw"),
        ("not -floor(x) > 0", {"not": 0}, "not"),
    ],
)
def test_a_word_of_format_2_is_a_plain_name_here(text, defined, part):
    parts = subterms(parse(text, defined, formula="<" in text or ">" in text).term, deep=True)
    assert part in [each.value for each in parts if each.op in ("name", "apply")]
    assert not any(each.op in ("infinity", "not") for each in parts)


@pytest.mark.parametrize("operand", ["1", "x", "(x)", "+x", "-x", "√x"])
def test_not_may_stand_before_any_operand(operand):
    assert parse(f"not {operand} > floor(0)", {}, formula=True).term.op == "not"


@pytest.mark.parametrize(
    "text",
    [
        *(f"{before}(x > 0)" for before in ("-", "+", "1 + ", "2^", "√")),
        *(f"{call} > 0" for call in ("(x > 0)", "floor((x > 0))", "exp(x, x, x)", "min(x)", "max(x)")),
    ],
)
def test_a_formula_is_no_number_and_only_min_and_max_take_many(text):
    with pytest.raises(InputError):
        parse(text, {}, formula=True)


@pytest.mark.parametrize("bracket", ")]")
def test_the_end_of_a_range_is_infinite_before_either_bracket(bracket):
    assert parse_formula(f"x in [0, inf{bracket}", {}).args[-1].op == "infinity"


def test_a_run_of_connectives_counts_as_nesting():
    with pytest.raises(LimitError, match="nested too deeply"):
        parse_formula(" or ".join(["x > 0"] * (MAX_NESTING + 2)), {})


@pytest.mark.parametrize("text", ["pow(x, 2)", "nothing(x)"])
def test_a_call_that_the_language_lacks_is_unknown(text):
    with pytest.raises(InputError, match="unknown function"):
        parse(text, {})


@pytest.mark.parametrize("ends", ["inf, 1", "1, -inf"])
def test_only_an_integral_may_run_backwards_from_or_to_infinity(ends):
    assert parse(f"integral(k, k, {ends})", {}).format == 2
    with pytest.raises(InputError, match="this end cannot be"):
        parse(f"sum(k, k, {ends})", {})
