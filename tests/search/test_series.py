"""Each method for limits, series and products, on claims whose verdicts the kernel then checks."""

import mpmath
import pytest
from gmpy2 import mpq

from certify.kernel.goals import Context, Goal, defined
from certify.kernel.numeric.signs import Signs
from certify.kernel.syntax.definitions import read
from certify.kernel.syntax.statement import Statement
from certify.search.limits import knowledge
from certify.search.scheduler import new_prover
from certify.search.sums.plain import Work

QUICK = """
proved | limit(t*log(t), t, 0, right) = 0
proved | limit(erf(x), x, -inf) = -1
proved | limit(1/x^2, x, 0) = inf
proved | limit((1 + a/x)^x, x, inf) = exp(a)
proved | limit(t^p*exp(-a*t)*sin(t), t, inf) = 0 | a > 0
proved | limit(sum(1/(n + k), k, 1, n), n, inf) = log(2) | | n
proved | limit(floor(a*x)/x, x, inf) = a | a > 0
proved | sum(2^k, k, -inf, 0) = 2
proved | sum(x^(2^k) - x^(2^(k + 1)), k, 0, inf) = x | 0 < x < 1
proved | sum(1/(k*2^k), k, 1, inf) = log(2)
proved | sum(sin(k*x)/k^2, k, 1, inf) in (-inf, inf)
proved | 1.2020 < sum(1/k^3, k, 1, inf) < 1.2021
refuted | sum(x^k, k, 0, inf) = 1/(1 - x) + 1e-6 | 0 < x < 1
undefined | limit(sin(pi*x), x, inf) = 0
undefined | sum((-1)^k, k, 0, inf) = 1/2
""".strip().splitlines()
SLOW = """
proved | 1/(s - 1) < sum(k^(-s), k, 1, inf) < s/(s - 1) | s > 1
proved | sum(2*k/(k^2 + r^2)^2, k, 1, inf) < 1/r^2 | r > 0
proved | sum((2*k + 1)/((k^2 + a)*((k + 1)^2 + a)), k, 0, inf) = 1/a | a > 0
undefined | sum(1/(k - 3)^2, k, 0, inf) > 0
undefined | sum(1/k, k, 1, inf) > 0
proved | limit(q^n, n, inf) = 0 | -1 < q < 1 | n
undefined | limit(abs(x)/x, x, 0) = 1
proved | sum(1/(k*(k + 1)), k, n, inf) = 1/n | n >= 1 | n
proved | sum(1/k^2, k, n + 1, inf) < 1/n | n >= 1 | n
proved | limit((a^n + b^n)^(1/n), n, inf) = max(a, b) | a > 0; b > 0 | n
proved | limit(gamma(x + a)/gamma(x)/x^a, x, inf) = 1
proved | limit(zeta(s), s, inf) = 1
proved | sum(x^(2*k)/factorial(2*k), k, 0, inf) = cosh(x)
proved | sum((-1)^k/(k + a), k, 0, inf) = (digamma((a + 1)/2) - digamma(a/2))/2 | a > 0
proved | prod(1 - 1/k^2, k, 2, inf) = 1/2
proved | sum((-1)^k/(k + 1)^s, k, 0, inf) < 1 | s > 0
proved | sum(1/(k^2 + a^2), k, 1, inf) < pi/(2*a) | a > 0
proved | sum(exp(-k^2*t), k, 1, inf) <= exp(-t)/(1 - exp(-3*t)) | t >= 1/10
proved | sum(exp(-c*k^2), k, n, inf) <= exp(-c*n^2)/(1 - exp(-2*c*n)) | c > 0; n >= 1 | n
proved | integral(min(1, b*exp(-t)), t, 0, inf) = 1 + log(b) | b >= 1
proved | besselj(0, x) + besselj(2, x) = 2/x*besselj(1, x) | x > 0
undefined | sum(1/(k*log(k)), k, 2, inf) > 0
undefined | prod(1 + 1/k, k, 1, inf) > 0
""".strip().splitlines()


@pytest.mark.parametrize("line", [*QUICK, *(pytest.param(line, marks=pytest.mark.slow) for line in SLOW)])
def test_verdicts(checked, line):
    verdict, show, assume, integers = [*map(str.strip, line.split("|")), "", ""][:4]
    assert checked(show, assume.split(";") if assume else [], integers.split()).verdict == verdict


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "true"),
    [
        ("sum(1/k^3, k, 1, inf)", lambda: mpmath.zeta(3)),
        ("sum((-1)^k/(2*k + 1)^2, k, 0, inf)", lambda: +mpmath.catalan),
        ("sum((zeta(k) - 1)/k, k, 2, inf)", lambda: 1 - mpmath.euler),
        ("prod(1 - 2^(-k), k, 1, inf)", lambda: mpmath.qp(0.5)),
        ("besselj(-2, 30)", lambda: mpmath.besselj(-2, 30)),
    ],
)
def test_an_enclosure_holds_the_value_and_is_as_narrow_as_was_asked(text, true):
    node, bits = read(text), 24
    work = Work(new_prover(600), goal := Goal(Context.empty(), defined(node)))
    assert knowledge.enclose(work, node, bits, 1)
    assert work.prover.replays(goal, [*work.proof, ["sign", 64]])
    lo, hi = map(mpq, Signs(work.goal.context, 64).span(node)[:2])
    assert lo < mpq(float(true())) < hi < lo + mpq(2) ** -bits


@pytest.mark.parametrize(
    "text",
    ["limit(exp(a*x), x, inf)", "sum(a^k, k, 0, inf)", "sum(k^a, k, 1, inf)", "limit(sin(a*x), x, inf)"],
)
def test_nothing_is_learnt_of_what_may_diverge(text):
    node = read(text)
    work = Work(new_prover(600), goal := Goal(Context.of(Statement(f"{text} = 0")), defined(node)))
    assert not knowledge.exact(work, node, 1)
    assert not knowledge.converges(work, node, 1)
    assert (work.proof, work.goal) == ([], goal)
