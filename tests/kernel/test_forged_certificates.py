"""Whole certificates that misuse a lemma, a fact or a point. Each stands beside a twin that is accepted."""

import pytest

from certify.kernel.errors import Rejected
from certify.kernel.replay import Checker

from .forging import statement, write_proof

LEMMAS = {
    "less": "a[1] < b[1]; b[1] - a[1] > 1",
    "capture": "sum(x, k, 1, 2) >= 0; x > 0",
    "entries": "sum(a[k]^2, k, 1, n) >= 0; n integer",
    "nested": "a[a[1]] > 0; a[a[1]] > 1",
    "rows": "p[1, 2] > 0; p[1, 2] > 1",
    "slope": "0*diff(a[x], x) = 0; diff(a[x], x) = 0",
    "real": "limit(k - floor(k), k, inf) < 1; limit(k - floor(k), k, inf) = 0",
}
STATEMENTS = {name: statement(claim) for name, claim in LEMMAS.items()}


def is_accepted(claim, *steps, **keys):
    checker = Checker()
    for name, lemma in LEMMAS.items():
        checker.check(write_proof(lemma, [], id=name).entry)
    entry, obstacle = write_proof(claim, steps, lemmas=STATEMENTS, **keys)
    try:
        checker.check(entry)
    except Rejected:
        assert obstacle
        return False
    return True


def cite(name, **values):
    return ["cite", name, {key + "[]" * isinstance(value, list): value for key, value in values.items()}]


def fact(name, **values):
    return ["fact", name, values]


# A claim and a step with the gap $; what fills it in the false one, and in the true one.
USES = [
    ("b[1] < a[1]; $ > 1", cite("less", a=["j", "b[j]"], b=["j", "a[j]"]), "b[1] - a[1]", "a[1] - b[1]"),
    ("sum(k, $, -2, -1) >= 0; k > 0", cite("capture", x="k"), "k", "j"),
    ("sum((1/(k - $))^2, k, 1, 3) >= 0", cite("entries", n="3", a=["j", "1/(j - $)"]), "2", "4"),
    ("sum(k^2, k, 1, $) >= 0", cite("entries", n="$", a=["j", "j"]), "1/2", "2"),
    ("p[2, 1] > 0; p[$] > 1", cite("rows", p=["i", "j", "p[j, i]"]), "1, 2", "2, 1"),
    ("0*(-1)^$ = 0", cite("nested", a=["j", "$"]), "pi", "2"),
    ("limit(k - floor(k), k, inf) < 1; limit(k - floor(k), k, inf$) = 0", cite("real"), ", integers", ""),
    # Series and integrals that diverge, or are not the function, just past the edge of a fact.
    ("0*sum((-($))^k/k, k, 1, inf) = 0", fact("log-series", x="$"), "-1", "1"),
    ("0*sum((-($))^k/k, k, 1, inf) = 0", fact("log-series", x="$"), "1.001", "-0.999"),
    ("0*sum((-1)^k*($)^(2*k + 1)/(2*k + 1), k, 0, inf) = 0", fact("atan-series", x="$"), "-1.001", "-1"),
    ("0*sum(k^(-$), k, 1, inf) = 0", fact("zeta-series", s="$"), "1", "1.001"),
    ("sum(k^(-$), k, 1, inf) = zeta($)", fact("zeta-series", s="$"), "0", "2"),
    ("sum(k^(-2), k, $, inf) = zeta(2)", fact("zeta-series", s="2"), "0", "1"),
    ("sum(log($)^k/factorial(k), k, 0, inf) = exp(log($))", fact("exp-series", x="log($)"), "0", "1"),
    ("sum(k^$/factorial($), $, 0, inf) = exp(k)", fact("exp-series", x="k"), "k", "j"),
    ("integral(t^($ - 1)*exp(-t), t, 0, inf) = gamma($)", fact("gamma-integral", a="$"), "-1/2", "1/2"),
    ("0*integral(t^1*(1 - t)^($ - 1), t, 0, 1) = 0", fact("beta-integral", a="2", b="$"), "0", "0.001"),
    ("0*integral(exp(-$*t)/t^1, t, 1, inf) = 0", fact("expint-integral", n="1", x="$"), "0", "0.001"),
    ("expint($, 0) = 1/($ - 1)", fact("expint-at-zero", n="$"), "1/2", "3/2"),
    ("2*expint(3, $) + $*expint(2, $) = exp(-($))", fact("expint-recurrence", n="2", x="$"), "-1", "1"),
    ("lambertw($)*exp(lambertw($)) = $", fact("lambert-upper", x="$"), "-0.368", "-0.367"),
    ("lambertw($, -1)*exp(lambertw($, -1)) = $", fact("lambert-lower", x="$"), "0", "-0.001"),
    ("(-1)^($) = cos(pi*($))*1^($)", fact("negative-power", x="-1", a="$"), "1/2", "3"),
    ("0^$ = 0", fact("power-of-zero", x="0", a="$"), "0", "pi"),
    ("binomial(3, $) = 0", fact("binomial-zeros", n="3", k="$"), "3", "4"),
    ("binomial(3, $) = 0", fact("binomial-zeros", n="3", k="$"), "7/2", "-1"),
    ("binomial($, 4) = 0", fact("binomial-zeros", n="$", k="4"), "1/2", "0"),
]


def filled(value, text):
    if isinstance(value, dict):
        return {key: filled(each, text) for key, each in value.items()}
    return [filled(each, text) for each in value] if isinstance(value, list) else value.replace("$", text)


@pytest.mark.parametrize(("claim", "step", "false", "true"), USES, ids=[row[0] for row in USES])
def test_a_lemma_or_a_fact_is_misused(claim, step, false, true):
    assert not is_accepted(filled(claim, false), filled(step, false))
    assert is_accepted(filled(claim, true), filled(step, true))


def test_a_constant_sequence_has_no_derivative_to_offer_a_lemma():
    step = cite("slope", x="1", a=["j", "0"])
    assert "(-1)^k" in write_proof("1 > 0", [step], lemmas=STATEMENTS).obstacle


@pytest.mark.parametrize(
    ("claim", "point", "false", "true"),
    [
        ("a[i] = a[j]", {"i": "$", "j": "2", "a[2]": "1"}, "floor(5/2)", "floor(7/2)"),
        ("a[i] > 0", {"i": "$", "a[2]": "1"}, "floor(5/2)", "floor(7/2)"),
        ("a[i] > 0", {"i": "$"}, "sqrt(2)", "floor(sqrt(2))"),
        ("p[i, j] = p[j, i]", {"i": "1", "j": "$", "p[1, 1]": "1", "p[1, 2]": "1"}, "1", "2"),
        ("a[1] > 9; all(a[k] > 0, k, 1, n)", {"n": "$", "a[1]": "1", "a[2]": "1"}, "3", "2"),
        ("sum(1/a[k], k, 1, n) < 0", {"n": "$", "a[1]": "1"}, "2", "1"),
        ("sum(a[k], k, 1, n) > 0", {"n": "$", "a[1]": "1"}, "1/2", "-1"),
    ],
)
def test_a_point_that_does_not_refute(claim, point, false, true):
    assert not is_accepted(claim, ["expand"], verdict="refuted", point=filled(point, false), link=0)
    assert is_accepted(claim, ["expand"], verdict="refuted", point=filled(point, true), link=0)


def test_the_entries_that_a_point_does_not_list_must_meet_the_assumptions():
    def refutes(op):
        each = ["each", f"if(all(if(k = 1, 1, 0) {op} 0, k, 1, inf), 1, 0)", "i", True]
        keys = {"verdict": "refuted", "point": {"a[1]": "1"}, "link": 0}
        return is_accepted(f"a[1] > 9; all(a[k] {op} 0, k, 1, inf)", each, **keys)

    assert refutes(">=") and not refutes(">")
