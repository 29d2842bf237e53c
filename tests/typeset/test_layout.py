"""What a reader sees must mean what the kernel read."""

from string import ascii_letters
from unicodedata import normalize
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from certify.display.results import ShownStatement
from certify.kernel.core.terms import replace, term, var
from certify.kernel.numeric.evaluate import enclose
from certify.kernel.syntax.definitions import read
from certify.typeset import latex, mathml
from certify.typeset.layout import Formula, lay_out
from certify.typeset.names import letter_of


class AsSeen:
    """Spells a layout in the language, with parentheses only where the eye sees a group."""

    def number(self, digits):
        return digits

    letter = word = number

    def operator(self, symbol, *, prefix=False):
        return symbol

    def times(self, *, dot):
        return "*"

    def row(self, *parts):
        return "".join(parts)

    def fraction(self, top, bottom):
        return f"(({top})/({bottom}))"

    def raised(self, base, exponent):
        return f"{base}^({exponent})"

    def root(self, inner):
        return f"sqrt({inner})"

    def fenced(self, left, inner, right, *, tall):
        return f"{'abs' * (left == '|')}({inner})"


def compounds(parts):
    forms = ["{}+{}", "{}-{}", "{}*{}", "{}/{}", "({})", "-{}", "({})^2", "({})^-3", "abs({})", "cos({})"]
    return st.builds(str.format, st.sampled_from(forms), parts, parts)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.recursive(st.sampled_from(["x", "y", "7", "2.5e-3", "1e2", "3!", "sqrt(x)", "x^y"]), compounds))
def test_the_layout_has_the_value_of_the_text(text):
    seen = "".join(lay_out(Formula(text), AsSeen()))
    point = {var("x"): term(11), var("y"): term(13) / 17}
    if read(seen) is not read(text):
        low, high = enclose(replace(read(seen) - read(text), point), {}, 512)
        assert low <= 0 <= high, seen


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a - (b - c) <= -x^2", r"a - (b - c) \le {-}x^{2}"),
        ("(-x)^2 != (a^b)^c", r"({-}x)^{2} \ne (a^{b})^{c}"),
        ("2*(1/3)", r"2 \cdot \frac{1}{3}"),
        ("1.5e-7", r"1.5 \times 10^{{-}7}"),
        ("(n + 1)!", r"(n + 1){!}"),
        ("α_t*euler*x2", r"\alpha_{t}\,\gamma_{\mathrm{E}}\,x_{2}"),
        ("lgamma(x)^2", r"(\mathrm{log}\,\Gamma(x))^{2}"),
        ("polygamma(2, x) < binomial(n, k)", r"\psi^{(2)}(x) < \binom{n}{k}"),
        ("max_rate*t", r"\mathrm{max\_rate} \cdot t"),
        ("gamma_*gamma_1 < gamma_E", r"\gamma\,\gamma_{1} < \mathrm{gamma\_E}"),
        ("x_prime^2 + x_1_prime_prime - x_primed", r"(x')^{2} + x_{1}'' - x_{\mathrm{primed}}"),
        ("p, q in [0, inf)", r"p, q \in [0, \infty)"),
        ("x in (-inf, 1/2]", r"x \in \left({-}\infty, \frac{1}{2}\right]"),
        ("a > 0 or b > 0 and not c > 0", r"a > 0 \;\lor\; (b > 0 \;\land\; {\lnot}(c > 0))"),
        ("a > 0 implies b > 0 implies c > 0", r"a > 0 \;\Rightarrow\; (b > 0 \;\Rightarrow\; c > 0)"),
        ("a > 0 implies b > 0 iff c > 0", r"(a > 0 \;\Rightarrow\; b > 0) \;\Leftrightarrow\; c > 0"),
        ("floor(x) + ceil(x/2)", r"\lfloor x\rfloor  + \left\lceil \frac{x}{2}\right\rceil "),
        ("mod(n, 2) = mod(a + b, 2*c) + 1", r"n \bmod 2 = ((a + b) \bmod (2\,c)) + 1"),
        ("log2(x) < normcdf(x)*harmonic(n)", r"\mathrm{log}_{2}(x) < \Phi(x)\,H_{n}"),
        ("integral(t + 1, t, -inf, x)", r"\int_{{-}\infty}^{x}(t + 1)\,\mathrm{d}t"),
        ("limit(x - 1, x, a + 1, left) = inf", r"\lim_{x \to (a + 1)^{{-}}}(x - 1) = \infty"),
        ("limit(a[n], n, inf, integers)", r"\lim_{n \to \infty, n \in \mathbf{Z}}a_{n}"),
        ("lambertw(x, -1) + besselj(nu, zeta(s))", r"W_{{-}1}(x) + J_{\nu}(\zeta(s))"),
        ("lambertw(W, -1) + ellipk(m)", r"\mathrm{lambertw}(W, {-}1) + \mathrm{ellipk}(m)"),
        ("uppergamma(a, x) + lowergamma(a, x)", r"\Gamma(a, x) + \gamma(a, x)"),
        ("beta(beta, 2)", r"\mathrm{B}(\beta, 2)"),
        ("harmonic(n) - H_n", r"\mathrm{harmonic}(n) - H_{n}"),
        ("-diff(x^2, x)*y", r"{-}\left(\frac{\mathrm{d}}{\mathrm{d}x}(x^{2})\right)\,y"),
        ("2*sum(a[k]^2, k, 1, n) + 1", r"2\,\sum_{k = 1}^{n}a_{k}^{2} + 1"),
        ("sum(k + 1, k, 0, n)*x", r"\left(\sum_{k = 0}^{n}(k + 1)\right)\,x"),
        ("(x*prod(k, k, 1, n))*y", r"\left(x\,\prod_{k = 1}^{n}k\right)\,y"),
        (
            "sum(prod(p[i, j], j, 1, i), i, 1, n)^2",
            r"\left(\sum_{i = 1}^{n}\prod_{j = 1}^{i}p_{i, j}\right)^{2}",
        ),
        ("x[1] - x_1 + y_t[k] + euler[k]", r"x[1] - x_{1} + y_{t}[k] + \gamma_{\mathrm{E}}[k]"),
        ("x_prime[k]^2 < H[n] - harmonic(n)", r"(x'_{k})^{2} < H_{n} - \mathrm{harmonic}(n)"),
        (
            "all(a[k + 1] > 0, k, 1, inf) or x > 0",
            r"({\forall}k \in \{1, \dots, \infty\} : a_{k + 1} > 0) \;\lor\; x > 0",
        ),
        ("diff(y, x, 2, 0)", r"\left[\frac{\mathrm{d}^{2}}{\mathrm{d}x^{2}}(y)\right]_{x = 0}"),
        (
            "if(x > 0, 1, if(x < 0, 2, 3)) + 1",
            r"\left({\begin{cases}1 & \text{if }x > 0 \\ 2 & \text{else if }x < 0 \\ "
            r"3 & \text{otherwise}\end{cases}}\right) + 1",
        ),
    ],
)
def test_formulas(text, expected):
    assert latex.typeset(Formula(text)) == f"${expected}$"
    assert ElementTree.fromstring(mathml.typeset(Formula(text)).replace("<wbr>", ""))[0].tag == "math"


@pytest.mark.parametrize("text", ["<script>", r"\input{x}", "x" + "+x" * 2000, "exp(" * 40 + "x" + ")" * 40])
def test_what_cannot_be_typeset_is_shown_as_text(text):
    assert ElementTree.fromstring(mathml.typeset(Formula(text))).text == text
    assert latex.typeset(Formula(text)) == rf"\texttt{{{latex.escape(text)}}}"


def test_a_function_gives_up_its_letter_to_a_name_elsewhere_in_the_statement():
    fields = {"define": {"Phi(t)": "t"}, "integers": [], "assume": ["Phi(x) > 0"], "show": "normcdf(x) > 0"}
    assert latex.typeset(*ShownStatement(fields).show) == r"$\mathrm{normcdf}(x) > 0$"


def test_latex_text_is_ascii():
    assert (
        latex.escape("θ̂ᾱ𝒩") == r"\ensuremath{\hat{\theta}}\ensuremath{\bar{\alpha}}\ensuremath{\mathcal{N}}"
    )
    assert latex.escape("\\\u0302") == r"\textbackslash{}\textbackslash{}u0302"
    assert latex.escape("Erdős, α ≤ 5% & 中") == (
        r"Erd\H{o}s, \ensuremath{\alpha} \ensuremath{\le} 5\% \& {[}U+4E2D{]}"
    )


def test_joiners_are_kept_but_not_controls_that_reorder_text():
    assert mathml.escape("a\u200cb\u202ec") == "a\u200cb\\u202ec"


def test_the_variants_of_a_letter_are_shown_as_their_own_letters():
    names = ["epsilon", "varepsilon", "phi", "varphi", "theta", "vartheta", "ell"]
    assert [letter_of(name) for name in names] == list("ϵεϕφθϑℓ")
    assert [latex._MATHEMATICS[letter_of(name)] for name in names] == [f"\\{name}" for name in names]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x_bar_n^2", r"\bar{x}_{n}^{2}"),
        ("sigma_hat_prime + gamma_tilde", r"\hat{\sigma}' + \tilde{\gamma}"),
        ("x_t_star^2 + x_star_prime", r"(x_{t}^{*})^{2} + x^{*\prime}"),
        ("L_cal*A_cal*v_bf_dot", r"\mathcal{L}\,\mathcal{A}\,\dot{\mathbf{v}}"),
        ("x_i_j + x_max + x_1_sup_n", r"x_{i, j} + x_{\mathrm{max}} + x_{1}^{(n)}"),
        ("x_bar[k] + y_star[k] + z_1_prime[k]", r"\bar{x}_{k} + y^{*}_{k} + z_{1}'[k]"),
        ("x_barn + x_primes", r"x_{\mathrm{barn}} + x_{\mathrm{primes}}"),
        ("P_of_A + x_cal + x1_hat", r"\mathrm{P\_of\_A} + \mathrm{x\_cal} + \mathrm{x1\_hat}"),
    ],
)
def test_a_name_from_latex_is_shown_as_it_was_printed(text, expected):
    test_formulas(text, expected)


@pytest.mark.parametrize("letter", ascii_letters)
def test_each_font_has_its_letters(letter):
    for name in [f"{letter}_bf", *[f"{letter}_cal"] * letter.isupper()]:
        shown = ElementTree.fromstring(mathml.typeset(Formula(name))).find(".//mi").text
        assert shown != letter == normalize("NFKC", shown)


@pytest.mark.parametrize("show", ["x\u0302 > x_hat", "ā > a_bar", "x1_prime > x_1_prime"])
def test_names_that_would_look_alike_stay_text(show):
    assert ShownStatement({"define": {}, "integers": [], "assume": [], "show": show}).show == [show]


def test_a_function_keeps_its_letter_where_no_variable_has_it():
    fields = {"define": {}, "integers": [], "assume": [], "show": "zeta(2) > 0"}
    assert latex.typeset(*ShownStatement(fields).show) == r"$\zeta(2) > 0$"
    assert r"\mathrm{zeta}(2)" in latex.typeset(*ShownStatement(fields | {"assume": ["zeta > 0"]}).show)


LONG = " + ".join("x" * 30)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"abs({LONG})", rf"\bigl|{LONG}\bigr|"),
        (f"sqrt({LONG})^3", rf"(\bigl({LONG}\bigr)^{{1/2}})^{{3}}"),
        (f"y/({LONG})*z", rf"\bigl(\bigl(y\bigr)\big/\allowbreak{{}}\bigl({LONG}\bigr)\bigr)\,z"),
        ("12345678" * 5, r"\allowbreak{}".join(["12345678"] * 5)),
    ],
)
def test_latex_can_break_what_is_wider_than_a_column(text, expected):
    test_formulas(text, expected)


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("counterexample: a_b", ["counterexample: a\\_b"]),
        ("eq:second_moment.", ["eq:", "second\\_", "moment."]),
        ("x" * 14 + "e\u0301" + "?" * 6, ["x" * 14, "\\'{e}??????"]),
        ("X" * 12, ["X" * 9, "X" * 3]),
        ("中文", ["{[}U+4E2D{]}", "{[}U+6587{]}"]),
    ],
)
def test_only_a_long_word_gets_places_to_break(text, pieces):
    assert latex.escape(text).split(r"\penalty100{}") == pieces
