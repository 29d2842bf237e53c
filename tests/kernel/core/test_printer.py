from random import Random

import pytest

from certify.kernel.core.printer import write
from certify.kernel.core.terms import replace, var
from certify.kernel.syntax.definitions import read
from certify.kernel.syntax.parser import parse_expression, parse_formula

from ..generating import NUMBERS, expression, formula, infinite_formula


@pytest.mark.parametrize(
    "text",
    [
        "a - (b - c)", "a - b*c", "a + (b + c)", "(a + b) + c", "-(a + b)", "-a + b", "-(-a)", "a - (-b)",
        "(-a)*b",
        "-a*b", "a/(b*c)", "a/b/c", "(a/b)/c", "a*(b/c)", "a/b^2", "(a^b)^c", "a^b^c", "(-a)^2", "-a^2",
        "a^(-b)",
        "a^(1/2)", "0.10*1e-400", "min(a, b, c)", "F(a + 1, b)", "factorial(a)*digamma(e)", "sqrt(pi)",
    ],
)  # fmt: skip
def test_what_was_typed_is_printed(text):
    assert write(parse_expression(text, {"F": 2})) == text


@pytest.mark.parametrize(
    "text",
    [
        "-3/4", "x - 1/2", "x - 2*y", "-x", "-1/x", "1/x*y", "1/(1/x)", "1/x^2", "x/y^2", "x/(y + 1)",
        "2/3*x",
        "-2*x*y", "0*x", "1/0", "(-2)^x", "(1/2)^x", "2^x", "x^(-2)", "x^(2/3)", "sqrt(x)^3", "(1/x)^2",
        "e^x",
        "exp(x)", "sin(1)", "digamma(x)", "polygamma(1, x)", "min(0, x)", "pi + euler", "10^(-8565711)",
        "max(x, 1/2)", "x*max(x, -1)", "-(x*y)*z",
    ],
)  # fmt: skip
def test_core_terms(text):
    assert write(read(text)) == text


def test_chains():
    assert write(parse_formula("0<α≤1≠n!", {})) == "0 < alpha <= 1 != factorial(n)"


@pytest.mark.parametrize("first", ["1e24000", "(-1e24000)"])
def test_numerals_too_large_to_fold_are_all_printed(first):
    value = read(f"{first}*1e24000*(-3)*x")
    assert len(value.args) == 3
    assert write(value).endswith("0*(-3)*x")


def test_a_minus_one_is_not_lost_beside_a_numeral_too_large_to_fold():
    assert write(read("1e24000*1e24000*(-1)*x")).endswith("0*(-1)*x")


@pytest.mark.parametrize("seed", range(5))
def test_text_reads_back_as_the_same_term(seed):
    random = Random(seed)
    for _ in range(100):
        text = expression(random, 4)
        surface, core = parse_expression(text, {}), read(text)
        assert parse_expression(write(surface), {}) is surface
        for value in (core, replace(core, {var("x"): read(random.choice(NUMBERS))})):
            assert read(write(value)) is value


@pytest.mark.parametrize(
    "text",
    [
        "all(k > 0, k, -(inf), (inf))",
        "all(inf[inf] > 0, inf, -inf, inf[1])",
        "all(all(j < k, j, -inf, k) or not k = 1, k, 1, inf)",
        "sum(sum(k*k1*j, j, i, k), i, 1, k1) > not[1] + sum[2] + e[3]",
        *(formula(Random(seed), 3, "kx") for seed in range(40)),
        *(infinite_formula(Random(seed), 2, ["k", "left", "integers"][: 2 + seed % 2]) for seed in range(60)),
    ],
    ids=lambda text: text[:30],
)
def test_binders_and_entries_read_back_as_the_same_term(text):
    surface, core = parse_formula(text, {}), read(f"if({text}, 1, 0)")
    assert parse_formula(write(surface), {}) is surface
    assert read(write(core)) is core


def test_the_lower_branch_of_lamberts_function_is_written_as_a_call():
    assert write(read("2*lambertw(x, -1)^2")) == "2*lambertw(x, -1)^2"
