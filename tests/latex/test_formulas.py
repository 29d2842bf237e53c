"""How formulas are read, alone and with what is known of their letters."""

import os
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

import certify
from certify.kernel.errors import InputError
from certify.kernel.syntax.parser import parse_expression, parse_formula
from certify.latex.context import Context
from certify.latex.documents import Math, typed
from certify.latex.errors import LatexError
from certify.latex.formulas import read_expression, read_formula
from certify.latex.splitting import Chain, split
from certify.latex.texts import translate
from certify.latex.tokens import printed, spelled

LINES = Path(__file__).with_name("readings.txt").read_text(encoding="utf-8").splitlines()
READINGS = [line.split(" ==> ") for line in LINES if line and not line.startswith("#")]
NOTES = re.compile(
    r"brace\{|color|footnote|array|tag|eqno|since|overset|\\le_|for all"
)  # parts of these do not count
SCALE = int(os.environ.get("FUZZ", "1"))


def delimited(latex):
    return latex if latex.startswith("\\begin") and "cases" not in latex else f"${latex}$"


def tokens(latex):
    return next(item.tokens for item in typed(delimited(latex)).items if isinstance(item, Math))


@pytest.mark.parametrize(("latex", "expected"), READINGS)
def test_a_formula_is_read_as_printed_or_warned_of_or_refused(latex, expected):
    if expected.startswith("! "):
        with pytest.raises(InputError) as error:
            certify.read(delimited(latex))
        assert expected[2:] in str(error.value).split("\n")[0]
    else:
        reading, warnings = certify.read(delimited(latex))
        assert "? " * bool(warnings) + reading == expected


def test_a_refusal_points_at_its_place():
    with pytest.raises(InputError) as error:
        certify.read(r"$\frac{1}{2} + \foo$")
    _, excerpt, caret = str(error.value).split("\n")
    assert excerpt[caret.index("^") :].startswith(r"\foo")


def test_the_texts_of_a_claim_are_read_together():
    read = translate(
        "$n(x+1) > a_1 + f(2)$", ["n > 0", r"$\sum_{i=1}^m a_i = 1$"], define=[("$f(t)$", "$t(2+y)$")]
    )
    assert (read.show, read.define, read.warnings) == ("n*(x + 1) > a[1] + f(2)", {"f(t)": "t*(2 + y)"}, ())


def test_a_definition_learns_of_sequences_from_the_claim():
    read = translate(r"$\sum_{i=1}^n a_i > s$", define=[("s", "$a_1$"), ("unused", "$a/bc$")])
    assert (read.define["s"], read.warnings) == ("a[1]", ())
    assert translate("$s > 0$", define=[("s", "u"), ("u", "$a/bc$")]).warnings


def test_a_definition_gives_a_letter_its_meaning():
    let = {
        "H(n)": "harmonic(n)",
        "I(n, x)": "besseli(n, x)",
        r"$\pi$": "1/2",
        r"$\log(x)$": "log2(x)",
        "g(x)": "x^3",
    }
    found = certify.read(r"$H_n + I_0(x) + \pi + \log x + \ln x + g''(2)$", let=let)
    assert found == ("H(n) + I(0, x) + pi_ + log_(x) + log(x) + diff(g(t_), t_, 2, 2)", [])


def test_a_derivative_needs_its_variable_in_the_body_or_in_a_definition():
    assert certify.read(r"$\frac{d}{dt} u$", let={"u": "t^2"}).reading == "diff(u, t)"
    with pytest.raises(InputError, match="not given in terms of t"):
        certify.read(r"$\frac{d}{dt} Y(t_1)$", let={"Y(s)": "s^2"})


def test_only_an_assumption_declares_integers():
    read = translate(
        r"$m \in \mathbb{Z}$", [r"$n \in \mathbb{N}_0, x \in \mathbb{R}$", r"$k \in \mathbb{Z} \lor k > 0$"]
    )
    assert (read.show, read.assume, read.integers) == (
        "floor(m) = m",
        ("n >= 0", "floor(k) = k or k > 0"),
        ("n",),
    )


def test_an_assumption_for_all_reals_is_not_weakened():
    with pytest.raises(InputError, match="ranges over real numbers"):
        translate("c < 1", [r"$x^2 > c \quad \forall x > 1$"])


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("2*$a+b$", "2*(a + b)"),
        (r"$x > 0 \lor y > 0$ and z > 0", "(x > 0 or y > 0) and z > 0"),
        (r"$x^2 > x$ for all $x > 1$.", "x > 1 implies x^2 > x"),
        (r"\(a < b\), \[c < d\]", "a < b and c < d"),
    ],
)
def test_latex_may_be_part_of_a_text(text, reading):
    assert certify.read(text) == (reading, [])


def test_a_typed_name_that_only_looks_like_one_of_the_latex_is_warned_of():
    assert "read as a[1]" in translate("$a_{n+1} > a_1$", ["a_1 > 0"]).warnings[0]


def test_unknowns_have_one_name_for_each_printed_thing():
    context = Context(unknowns={})
    first = read_expression(tokens(r"\|x\|^2 + \Pr[X > 1] + f(x) + f(y)"), context)
    second = read_expression(tokens(r"\left\lVert x \right\rVert"), context)
    assert [one.kind for one in first.unknowns] == ["norm", "probability", "function", "function"]
    assert first.text.startswith(f"{second.text}^2 + ") and first.unknowns[1].symbols == {"X"}


def test_an_unknown_that_holds_a_bound_variable_is_no_constant():
    context = Context(unknowns={})
    reading = read_expression(tokens(r"\sum_{i=1}^n \|g_i\| - \sum_{j=1}^n \|g_j\|"), context)
    (norm,) = reading.unknowns
    assert reading.text == f"sum({norm.name}[i], i, 1, n) - sum({norm.name}[j], j, 1, n)"
    (whole,) = read_expression(tokens(r"\int_0^1 f(t)\,dt"), context).unknowns
    assert whole.latex.startswith(r"\int")


def test_each_sign_of_a_chain_has_its_line():
    (chain,) = (
        one
        for one in split(tokens("\\begin{align}a &= \\foo \\\\\n&+ b\n\\le c\\end{align}"))
        if isinstance(one, Chain)
    )
    assert [(sign.relation, sign.token.line) for sign in chain.signs] == [("=", 1), ("<=", 3)]
    assert read_expression(chain.sides[2], Context()).text == "c"


def test_a_side_is_quoted_with_its_braces():
    (chain,) = split(tokens("{2}^{-x} < 1 + {y}"))
    assert [printed(side) for side in chain.sides] == ["{2}^{-x}", "1 + {y}"]


def mutants(seed, count):
    generator = random.Random(seed)
    formulas = [tokens(latex) for latex, _ in READINGS]
    for _ in range(count):
        mutant = list(generator.choice(formulas))
        for _ in range(generator.randint(1, 3)):
            at, other = generator.randrange(len(mutant) + 1), generator.choice(formulas)
            start = generator.randrange(len(other))
            mutant[at : at + generator.choice((0, 1, 1, 4))] = other[
                start : start + generator.choice((0, 1, 1, 6))
            ]
        yield mutant


def outcome(formula):
    with suppress(LatexError):
        return read_formula(formula, Context(), claimed=True, declaring=False)[:2]
    return None


def test_a_token_that_is_put_in_is_not_dropped_silently():
    generator = random.Random(0)
    formulas = [
        tokens(latex) for latex, expected in READINGS if expected[0] != "!" and not NOTES.search(latex)
    ]
    for _ in range(200 * SCALE):
        formula = generator.choice(formulas)
        at = generator.randrange(len(formula) + 1)
        extra = generator.choice(["w", "^{w}", "_{w}", ",w,", "&w", "!"])
        longer = [*formula[:at], *map(formula[0].saying, extra), *formula[at:]]
        assert outcome(longer) != outcome(formula), spelled(longer)


def test_damaged_formulas_are_refused_or_read_as_text_of_the_language():
    read = 0
    for number, mutant in enumerate(mutants(0, 600 * SCALE)):
        with suppress(LatexError):
            reading = read_formula(mutant, Context(unknowns={} if number % 2 else None), claimed=True)
            (parse_formula if reading.is_formula else parse_expression)(reading.text, {})
            read += 1
    assert read > 50


@pytest.mark.parametrize(
    "latex",
    [
        "(" * 500 + "x" + ")" * 500,
        "{" * 500 + "x" + "}" * 500,
        "x+" * 50_001,
        r"\begin{cases}" * 70 + "x" + r"& x > 0 \end{cases}" * 70,
        "a_{" * 70 + "x" + "+1}" * 70,
        r"\log" * 3000 + " x",
        r"\sum_{k=1}^n " * 500 + "k",
    ],
    ids=["brackets", "braces", "tokens", "cases", "indices", "functions", "sums"],
)
def test_a_formula_past_the_limits_is_refused(latex):
    with pytest.raises(InputError, match=r"too deeply|limit"):
        certify.read(f"${latex}$")
