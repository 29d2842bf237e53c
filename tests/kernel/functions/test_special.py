"""zeta, Lambert's function and the exponential integral against Arb and mpmath; and the spellings."""

from functools import cache
from itertools import combinations_with_replacement, product
from types import SimpleNamespace

import gmpy2
import mpmath
import pytest
from flint import arb, ctx
from gmpy2 import is_finite, mpfr, mpq

from certify.kernel.core.intervals import INF, MINUS_INF, arithmetic
from certify.kernel.errors import Rejected
from certify.kernel.functions import FUNCTIONS, special
from certify.kernel.syntax.definitions import read

from ..forging import accepted
from ..grids import as_mpfr, numbers
from ..judge import Undefined
from ..oracle import real
from ..summing import summed

BITS = 64
BRANCH_POINT = arithmetic(BITS).neg(arithmetic(BITS).exp((mpfr(-1), mpfr(-1))))  # the numbers beside -1/e
ONE = arithmetic(BITS).down.next_below(mpfr(1, BITS)), arithmetic(BITS).up.next_above(mpfr(1, BITS))
_LAMBERT = [*numbers("-1 -0.3678 -0.3 -1e-3 -1e-9999 0 1e-9999 0.5 3 1e30 1e9999", BITS), *BRANCH_POINT]
# For each function: its values by Arb and by mpmath, its domain, and the ends of the intervals to try.
ENCLOSED = {
    "zeta": (
        arb.zeta,
        mpmath.zeta,
        lambda s: s != 1,
        [[*numbers("-301 -40 -4 -2.717 -2.1 -2 -1e-99 0 1e-99 0.5 1 2 70 1e30", BITS), *ONE]],
    ),
    "lambertw": (arb.lambertw, mpmath.lambertw, lambda x: x > BRANCH_POINT[0], [_LAMBERT]),
    "lambertw-1": (
        lambda x: x.lambertw(-1),
        lambda x: mpmath.lambertw(x, -1),
        lambda x: BRANCH_POINT[0] < x < 0,
        [_LAMBERT],
    ),
    "expint": (
        lambda n, x: x.expint(n) if x != 0 else 1 / (n - 1),
        lambda n, x: None if abs(n) > 9 else mpmath.expint(n, x) if x else 1 / (n - 1),
        lambda n, x: x > 0 or (x == 0 and n > 1),
        [numbers("-1100.5 -2.5 0 1 1.25 3 1100.5", BITS), numbers("-1 0 1e-400 1e-9 0.75 40 1e6", BITS)],
    ),
}
SPELLED = {
    "uppergamma(x, y)": (lambda a, x: mpmath.gammainc(a, x), lambda a, x: x > 0 or (x == 0 and a > 0)),
    "lowergamma(x, y)": (lambda a, x: mpmath.gammainc(a, 0, x), lambda a, x: a > 0 and x >= 0),
    **{
        f"{f}(x, y)": (getattr(mpmath, f), lambda nu, x: x > 0 or (x == 0 and nu >= 0) or nu.denominator == 1)
        for f in ("besselj", "besseli")
    },
    "besselk(x, y)": (mpmath.besselk, lambda nu, x: x > 0),
    "ellipk(x)": (mpmath.ellipk, lambda m: m < 1),
    "ellipe(x)": (mpmath.ellipe, lambda m: m <= 1),
}
SPECIAL = [*ENCLOSED, *SPELLED]


def exact(x):
    return arb(tuple(map(int, x.as_mantissa_exp()))) if is_finite(x) else arb(float(x))


@cache
def ball(name, *point):
    """Arb's value, with which mpmath's must agree."""
    by_arb, by_mpmath, *_ = ENCLOSED[name]
    with ctx.workprec(600), mpmath.workprec(200):
        value, other = by_arb(*map(exact, point)), by_mpmath(*map(real, point))
        assert value.is_zero() or value.rel_accuracy_bits() > 2 * BITS, point
        assert other is None or abs(exact(as_mpfr(other)) - value) <= abs(value) / 2**90, point
    return value


def enclosure(name, strict, *box, bits=BITS):
    try:
        return FUNCTIONS[name].enclose(arithmetic(bits, strict), *box)
    except Rejected:
        return None


@pytest.mark.parametrize("name", ENCLOSED)
def test_every_box_holds_its_values_and_is_refused_just_if_one_is_missing(name):
    *_, in_domain, axes = ENCLOSED[name]
    sides = (combinations_with_replacement([MINUS_INF, *sorted(axis), INF], 2) for axis in axes)
    for box in product(*([(a, b) for a, b in side if a < INF and b > MINUS_INF] for side in sides)):
        points = list(
            product(*([x for x in axis if a <= x <= b] for axis, (a, b) in zip(axes, box, strict=True)))
        )
        (lo, hi), strict = enclosure(name, False, *box), enclosure(name, True, *box)
        assert lo <= hi and lo < INF and hi > MINUS_INF, box
        assert strict == ((lo, hi) if all(in_domain(*point) for point in points) else None), box
        least, most = exact(lo), exact(hi)
        values = (ball(name, *point) for point in points if in_domain(*point))
        assert not any(value < least or value > most for value in values), box


@pytest.mark.parametrize("bits", [16, 53, 300])
@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("zeta", "-7.5; -1; 0.25; 1.5; 30"),
        ("lambertw", "-0.34375; -0.125; 1; 4096"),
        ("lambertw-1", "-0.34375; -0.125; -0.0009765625"),
        ("expint", "1 0.5; -2.5 3; 4 20; 2.5 0; 0 1"),
    ],
)
def test_it_is_narrow_at_a_point(name, points, bits):
    for point in (numbers(text) for text in points.split(";")):
        lo, hi = map(exact, enclosure(name, True, *((x, x) for x in point), bits=bits))
        with ctx.workprec(600):
            assert not (ball(name, *point) < lo or ball(name, *point) > hi)
            assert hi - lo <= abs(hi) / 2 ** (bits - 9), point


def test_zeta_refuses_a_precision_that_would_fill_the_memory():
    assert enclosure("zeta", False, (mpfr(3), mpfr(3)), bits=23_171) is None


@pytest.mark.parametrize(
    "claim",
    [
        "zeta(x) > 1; 1 < x < 9",
        "zeta(x) < 0; -1 < x < 1/2",
        "lambertw(x) >= -1; x + 1/e >= 0",
        "lambertw(x, -1) <= -1; x + 1/e >= 0; x < 0",
        "expint(n, x) > 0; x > 0",
    ],
)
def test_what_sign_knows(claim):
    assert accepted(claim)


@pytest.mark.parametrize("text", SPELLED)
def test_a_spelling_has_the_domain_and_the_values_of_its_function(text):
    (function, in_domain), value = SPELLED[text], read(text)
    axes = [mpq(word) for word in ["-2", "-1/2", "0", "1/3", "1"]], [mpq(-3, 2), mpq(0), mpq(5, 2)]
    for args in product(*axes[: len(value.free)]):
        point = dict(zip("xy", args, strict=False))
        if in_domain(*args):
            assert summed(value, point) == pytest.approx(function(*map(real, args)), rel=1e-9), point
        else:
            with pytest.raises(Undefined):
                summed(value, point)


@pytest.mark.parametrize("error", [-0.01, 0.01])
@pytest.mark.parametrize("other_branch", [False, True])
@pytest.mark.parametrize(("name", "branch"), [("lambertw", 0), ("lambertw-1", -1)])
def test_a_bad_guess_at_lamberts_function_only_widens_its_enclosure(
    monkeypatch, name, branch, other_branch, error
):
    guessing = SimpleNamespace(**vars(gmpy2))
    guessing.log = lambda x: gmpy2.log(x) + error
    if other_branch:
        guessing.sqrt = lambda x: gmpy2.mpfr(-1 if branch else -0.7)
    monkeypatch.setattr(special, "gmpy2", guessing)
    iv = arithmetic(64)
    lo, hi = FUNCTIONS[name].enclose(iv, iv.number(mpq(-1, 4)))
    assert lo < float(mpmath.lambertw(-0.25, branch)) < hi


def test_the_order_of_polygamma_is_not_rounded():
    iv = arithmetic(8)
    with pytest.raises(Rejected, match="too low for the order"):
        FUNCTIONS["polygamma"].enclose(iv, iv.number(999), iv.number(1))


@pytest.mark.parametrize(("name", "branch"), [("lambertw", 0), ("lambertw-1", -1)])
def test_lamberts_function_near_its_branch_point_where_rounding_hides_a_bad_guess(monkeypatch, name, branch):
    monkeypatch.setattr(special, "gmpy2", guessing := SimpleNamespace(**vars(gmpy2)))
    for bits, steps, error in product([12, 24], range(1, 12), range(-8, 9)):
        guessing.log = lambda x, error=error * 2.0 ** (-bits - 3): gmpy2.log(x) + error
        iv = arithmetic(bits)
        x = iv.up.add(iv.neg(iv.exp(iv.number(-1)))[1], steps * 2.0 ** (-bits - 1))
        lo, hi = FUNCTIONS[name].enclose(iv, (x, x))
        assert lo < float(mpmath.lambertw(float(x), branch)) < hi


@pytest.mark.parametrize("name", ["lambertw", "lambertw-1"])
def test_both_branches_of_lamberts_function_are_sharp_below_zero(name):
    lo, hi = FUNCTIONS[name].enclose(iv := arithmetic(64), iv.number(mpq(-1, 4)))
    assert hi - lo < 1e-15


def test_zeta_is_sharp_where_it_is_reflected():
    lo, hi = FUNCTIONS["zeta"].enclose(iv := arithmetic(64), iv.number(-3))
    assert lo <= mpq(1, 120) <= hi and hi - lo < 1e-15
