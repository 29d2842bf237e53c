"""The strategies for sums on claims unlike their examples, each beside a false twin."""

import pytest

from certify import library
from certify.kernel.replay import Checker
from certify.kernel.syntax.statement import Statement
from certify.search.decide import decide

FALLING = "all(a[k + 1] <= a[k], k, 1, n - 1)"
TWINS = [
    ("sum(1/k^p, k, 1, n) <= {}", "p/(p - 1)", "1/(p - 1)", ["p > 1"]),
    ("sum(r^k, k, 0, n) = (1 - r^({}))/(1 - r)", "n + 1", "n", ["r != 1"]),
    ("sum(binomial(n, k)^2, k, {}, n) = binomial(2*n, n)", "0", "1", []),
    ("sum(a[k], k, 1, 2*n) = sum(a[2*k - 1] + a[{}], k, 1, n)", "2*k", "2*k + 1", []),
    ("sum(a[k]*a[k + 1], k, 1, n - 1) <= sum(a[k]^2, k, 1, {})", "n", "n - 1", []),
    ("{}*sum((-1)^k*a[k], k, 1, n) >= 0", "(-1)", "1", [FALLING, "a[n] >= 0"]),
    ("sum(a[k]^3, k, 1, n) <= n*a[{}]^3", "1", "n", [FALLING, "a[n] >= 0"]),
    ("sum(atan(k + 2) - atan(k), k, 0, n) = atan(n + 1) + atan(n + 2) - {}", "pi/4", "0", []),
    ("sum(exp(-c*k^2), k, {}, n) <= integral(exp(-c*t^2), t, 0, n)", "1", "0", ["c > 0"]),
    ("sum(exp(k^2), k, {}, n + 1) > integral(exp(t^2), t, 1, n + 1)", "2", "n + 2", []),
]


def verdict(show, assume, integers=("n",)):
    entry, checker = decide(Statement(show, assume, integers)), Checker()
    for lemma in library.needed_for(library.cited_by(entry)):
        checker.check(lemma)
    return checker.check(entry).verdict


@pytest.mark.parametrize(("show", "true", "false", "assume"), TWINS)
def test_a_claim_is_proved_and_its_twin_refuted(show, true, false, assume):
    verdicts = [verdict(show.format(part), ["n >= 1", *assume]) for part in (true, false)]
    assert verdicts == ["proved", "refuted"]


@pytest.mark.parametrize(("last", "expected"), [("q", "proved"), ("q + 1", "refuted")])
def test_a_sum_is_regrouped_by_the_values_of_an_integer_sequence(last, expected):
    show = "sum(D[K[i]], i, 1, n) = sum(D[k]*sum(if(K[i] = k, 1, 0), i, 1, n), k, 1, q)"
    assert (
        verdict(show, ["n >= 1", "q >= 1", f"all(1 <= K[i] <= {last}, i, 1, n)"], ["n", "q", "K"]) == expected
    )


@pytest.mark.parametrize("show", ["sum(1/k, k, 1, 10^12) < 29", "sum(1/(k*log(k)), k, 2, 10^15) < 5"])
def test_a_long_sum_is_bounded_without_adding_it_up(show):
    assert verdict(show, [], []) == "proved"


def test_a_divisor_need_only_differ_from_zero():
    assert verdict("(1 - r^2)/(1 - r) = 1 + r", ["r != 1"], []) == "proved"
