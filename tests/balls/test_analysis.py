"""Series, products, limits, integrals and the special functions, against mpmath."""

import mpmath
import pytest
from mpmath import mpf, pi

from certify.balls.errors import UndefinedError
from certify.balls.expressions import estimate

DIGITS = 20


@pytest.mark.parametrize(
    "text", ["integral(sin(exp(t)), t, 0, 1000)", "sum(1/k^3, k, 1, inf)", "sum(sqrt(k), k, 1, 99999)"]
)
def test_a_long_loop_stops_when_the_time_is_up(text):
    assert estimate(text, (), DIGITS, 0) == "the evaluation ran out of time"


def assert_encloses(text, expected, let=()):
    found = estimate(text, let, DIGITS, 60)
    with mpmath.workdps(3 * DIGITS):
        value = +expected()
        slack = abs(value) / mpf(10) ** (2 * DIGITS)
        assert mpf(found.enclosure.lower) - slack <= value <= mpf(found.enclosure.upper) + slack
    assert found.complete


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sum(1/(k^2 + 1), k, -inf, inf)", lambda: pi * mpmath.coth(pi)),
        ("sum(sin(k)/k, k, 1, inf)", lambda: (pi - 1) / 2),
        ("sum((-20)^k/k!, k, 0, inf)", lambda: mpmath.exp(-20)),
        ("sum(0^k/k!, k, 0, inf)", lambda: mpf(1)),
        ("sum(log(k)/k^2, k, 1, inf)", lambda: -mpmath.zeta(2, derivative=1)),
        ("sum((-1)^k*log(k)/k, k, 1, inf)", lambda: mpmath.ln2 * (mpmath.euler - mpmath.ln2 / 2)),
        ("sum((zeta(k) - 1)/k, k, 2, inf)", lambda: 1 - mpmath.euler),
        ("sum(k^(-pi), k, 1, inf)", lambda: mpmath.zeta(pi)),
        ("sum(if(mod(k, 2) = 0, 1, 0)/2^k, k, 1, inf)", lambda: mpf(1) / 3),
        ("prod(4*k^2/(4*k^2 - 1), k, 1, inf)", lambda: pi / 2),
        ("prod(1 - 1/k, k, 2, inf)", lambda: mpf(0)),
        ("limit(((2^p + 3^p)/2)^(1/p), p, 0)", lambda: mpmath.sqrt(6)),
        ("limit(n!/(n^n*exp(-n)*sqrt(n)), n, inf)", lambda: mpmath.sqrt(2 * pi)),
        ("limit(sin(pi*n), n, inf, integers)", lambda: mpf(0)),
        ("limit(floor(x) + x*sin(1/x^2), x, 0, left)", lambda: mpf(-1)),
        ("limit(besselj(0, 1)*sin(x)/x, x, 0, right)", lambda: mpmath.besselj(0, 1)),
        ("integral(exp(-t^2), t, 30, inf)", lambda: mpmath.sqrt(pi) / 2 * mpmath.erfc(30)),
        ("integral(1/(1 + t^2), t, inf, 0)", lambda: -pi / 2),
        ("integral(1/sqrt(1 - t^2), t, -1, 1)", lambda: pi),
        ("integral(log(sin(t)), t, 0, pi/2)", lambda: -pi / 2 * mpmath.ln2),
        ("integral(log(log(1/t)), t, 0, 1)", lambda: -mpmath.euler),
        ("integral(sin(t)/t, t, 0, inf)", lambda: pi / 2),
        ("integral(1/(t*log(t)^2), t, 2, inf)", lambda: 1 / mpmath.ln2),
        ("integral(floor(t) + sqrt(abs(t)), t, -1, 4)", lambda: mpf(11)),
        ("integral(abs(sin(t)), t, 0, 10)", lambda: 7 + mpmath.cos(10)),
        ("integral(if(t = 0, 1, sin(t)/t), t, -1, 1)", lambda: 2 * mpmath.si(1)),
        ("integral(1/cosh(1000*t)^2, t, -1/3, 1)", lambda: mpf(2) / 1000),
        ("integral(besselj(1, t), t, -1, 3)", lambda: mpmath.besselj(0, 1) - mpmath.besselj(0, 3)),
        ("integral(lambertw(t, -1), t, -2/e^2, -3/e^3)", lambda: 13 * mpmath.exp(-3) - 7 * mpmath.exp(-2)),
        ("lambertw(-1/e) + lambertw(-exp(-1), -1)", lambda: mpf(-2)),
        ("lambertw(-1e-300, -1)", lambda: mpmath.lambertw(-(mpf(10) ** -300), -1).real),
        ("zeta(-7/2)*zeta(1 + 2^-90)", lambda: mpmath.zeta(-3.5) * mpmath.zeta(1 + mpf(2) ** -90)),
        ("lowergamma(1000, 1/2)", lambda: mpmath.gammainc(1000, 0, 0.5)),
        ("uppergamma(-5/2, 1e6)*expint(3, 0)", lambda: mpmath.gammainc(-2.5, 10**6) / 2),
        ("besselj(-3, -1e20)", lambda: mpmath.besselj(3, 10**20)),
        ("besseli(1/2, 1e5)*besselk(0, 1e5)", lambda: mpmath.besseli(0.5, 10**5) * mpmath.besselk(0, 10**5)),
        ("ellipk(1 - 2^-90)*ellipe(1)", lambda: mpmath.ellipk(1 - mpf(2) ** -90)),
    ],
)
def test_values(text, expected):
    assert_encloses(text, expected)


def test_a_definition_reaches_arbs_own_function():
    assert_encloses("J(1e9)", lambda: mpmath.besselj(0, 10**9), (("J(x)", "besselj(0, x)"),))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("sum(1/(k*log(k)), k, 2, inf)", "it diverges"),
        ("sum((-1)^k, k, 1, inf)", "it diverges"),
        ("sum(1/k^2, k, 1/2, inf)", "its ends must be integers"),
        ("prod(1 + 1/k, k, 2, inf)", "it diverges"),
        ("limit(abs(x)/x, x, 0)", "from the left and the right differ"),
        ("limit(log(x), x, 0, right)", "it tends to -inf"),
        ("limit(sin(pi*x), x, inf)", "it oscillates"),
        ("integral(sin(t)/t, t, -1, 1)", "no value at 0"),
        ("integral(log(t), t, -2, -1)", "no value at"),
        ("integral(1/t, t, 0, 1)", "it diverges"),
        ("integral(t, t, -inf, inf)", "it diverges"),
        ("besselj(1/2, -1)", "unless nu is an integer"),
        ("ellipk(1)", "below 1"),
        ("lambertw(0, -1)", "to below 0"),
    ],
)
def test_what_has_no_value_is_named_as_it_was_written(text, why):
    with pytest.raises(UndefinedError, match=why) as error:
        estimate(f"1 + {text}", (), DIGITS, 60)
    assert str(error.value).startswith(f"{text} is undefined")


@pytest.mark.parametrize(
    "text",
    [
        "integral(tan(t), t, 0, 2)",
        "integral(sqrt(1/1000000 - (t - 1/3)^2)^0 + t, t, 1/3, 1/3 + 1/999)",
        "integral(integral(s*t, s, 0, 1), t, 0, 1)",
        "limit(sqrt(x), x, 0)",
        "limit(sin(n^2), n, inf, integers)",
    ],
)
def test_what_is_out_of_reach_gets_no_digits(text):
    assert isinstance(estimate(text, (), 5, 60), str)
