import itertools
from random import Random

import pytest
from gmpy2 import mpfr, mpq

from certify.kernel.core.relations import Relation
from certify.kernel.core.terms import subterms
from certify.kernel.errors import Rejected
from certify.kernel.goals import Context, Range
from certify.kernel.numeric.signs import Signs, Span
from certify.kernel.syntax.definitions import read

from ..forging import goal, relation, statement
from ..generating import assumptions, expression
from ..meaning import GRID, TINY, Unsure, admits, holds, mp, real, value_at


def signs(assume, precision=64):
    return Signs(goal("; ".join(["x + y > 0", *filter(None, [assume])])).context, precision)


def spanned(text, assume):
    lo, hi, lo_open, hi_open = signs(assume).span(read(text))
    return f"{'[('[bool(lo_open)]}{float(lo) + 0:.3g}, {float(hi) + 0:.3g}{'])'[bool(hi_open)]}"


@pytest.mark.parametrize(
    ("text", "assume", "expected"),
    [
        ("x", "", "(-inf, inf)"),
        ("3 - 2*x", "0 < x <= 1", "[1, 3)"),
        ("x/2", "x > 1", "(0.5, inf)"),
        ("x/2 + 1", "x/3 > 1/9", "(1.17, inf)"),
        ("x + y", "0 < x <= 1; 0 <= y < 1", "(0, 2)"),
        ("x + y", "0 <= x <= 1; 0 <= y <= 1", "[0, 2]"),
        ("x*y*x", "1 < x <= 2; 1 <= y <= 2", "(1, 8]"),
        ("x*y", "0 < x < 1; 0 <= y <= 2", "[0, 2)"),
        ("x*y", "1 < x < 2; y = 0", "[0, 0]"),
        ("x*y", "-2 <= x < -1; -2 <= y <= -1", "(1, 4]"),
        ("x*y", "-1 < x < 1; 0 <= y <= 1", "[-1, 1]"),
        ("x*y", "1 < x < 2; -2 <= y <= 1", "[-4, 2]"),
        ("y*x", "1 <= x < 2; -1 <= y <= 1", "[-2, 2]"),
        ("-x", "0 <= x < 1", "(-1, 0]"),
        ("-x", "0 < x <= 1", "[-1, 0)"),
        ("-sin(x)", "0 < sin(x) <= 1/2", "[-0.5, 0)"),
        ("-sin(x)", "0 <= sin(x) < 1/2", "(-0.5, 0]"),
        ("if(y > 0, x, 2*x)", "0 < x <= 1", "(0, 2]"),
        ("if(y > 0, x, 1)", "0 <= x < 1", "[0, 1]"),
        ("sum(-k, k, 0, 3)", "", "(-inf, 0]"),
        ("sum(-k, k, 1, 3)", "", "(-inf, 0)"),
        ("sum(k - 1, k, 0, 3)", "", "(-inf, inf)"),
        ("prod(k, k, 1, 3)", "", "(0, inf)"),
        ("x^2", "", "[0, inf)"),
        ("x^2", "x != 0", "(0, inf)"),
        ("x^2", "-1 < x <= 2", "[0, 4]"),
        ("x^2", "-2 <= x < 1", "[0, 4]"),
        ("x^2", "0 <= x < 2", "[0, 4)"),
        ("x^0", "1 < x < 2", "[1, 1]"),
        ("1/x", "1 < x <= 2", "[0.5, 1)"),
        ("x^y", "1 < x < 2; 0 <= y <= 1", "[1, 2]"),
        ("sqrt(x)", "-1 < x <= 4", "[0, 2]"),
        ("-abs(x)", "2*x != 0", "(-inf, 0)"),
        ("-x^2", "x != 0", "(-inf, 0)"),
        ("x^3", "x <= 0; x != 0", "(-inf, 0)"),
        ("exp(x)", "x < 0", "(0, 1)"),
        ("exp(-10^10)", "", "(0, 0]"),
        ("erfc(10^10)", "", "(0, 0]"),
        ("erfc(x)", "x > 0", "(0, 1)"),
        ("log(x)", "x > 1", "(0, inf)"),
        ("atan(x)", "0 <= x < 1", "[0, 0.785)"),
        ("sinh(x) + tanh(y)", "x > 0; y >= 0", "(0, inf)"),
        ("tanh(x)", "", "(-1, 1)"),
        ("erf(x)", "x >= 0", "[0, 1)"),
        ("erfc(x)", "x >= 0", "(0, 1]"),
        ("asin(x)", "-1 < x < 1", "(-1.57, 1.57)"),
        ("asin(x)", "0 < x < 2", "[0, 1.57]"),
        ("acos(x)", "-1 <= x < 1", "(0, 3.14]"),
        ("acos(x)", "0 < x < 2", "[0, 1.57]"),
        ("acos(x)", "-2 < x < 0", "[1.57, 3.14]"),
        ("cosh(x)", "-1 < x < 1", "[1, 1.54]"),
        ("min(x, y)", "x > 0; y = 0", "[0, 0]"),
        ("polygamma(1, x)", "x > 0", "(0, inf)"),
        ("1 - 2*sin(x)", "0 < sin(x) <= 1/4", "[0.5, 1)"),
        ("sin(x)", "-1 < sin(x) < 1", "(-1, 1)"),
        ("sin(x)", "-1 <= sin(x) <= 1", "[-1, 1]"),
        ("x*y", "2*x*y = 1", "[0.5, 0.5]"),
        ("sin(x)", "sin(x) > 0; sin(x) < -1/2", "(0, 1]"),
        ("sin(x)", "sin(x) > 2", "[-1, 1]"),
        ("x^2", "x^2 <= 0", "[0, 0]"),
    ],
)
def test_open_and_closed_ends(text, assume, expected):
    assert spanned(text, assume) == expected


@pytest.mark.parametrize("ends", list(itertools.combinations([-2, -1, 0, 1, 2], 2)))
def test_an_end_of_a_product_is_open_only_if_it_is_never_reached(ends):
    """And always then, if neither factor changes sign."""
    flags = list(itertools.product([False, True], repeat=2))
    others = [(other, flag) for other in itertools.combinations([-2, -1, 0, 1, 3], 2) for flag in flags]
    for flag, (other, other_flag) in itertools.product(flags, [*others, ((0, 0), flags[0])]):
        ranges = Range(*map(mpq, ends), *flag), Range(*map(mpq, other), *other_flag)
        inside = [[(r.lo + r.hi) / 2, *[r.lo] * (not r.lo_open), *[r.hi] * (not r.hi_open)] for r in ranges]
        reached = {a * b for a, b in itertools.product(*inside)}
        for names in ("xy", "yx"):
            span = Signs(Context(dict(zip(names, ranges, strict=True)), frozenset(), ()), 64).span(
                read("x*y")
            )
            assert all(_within(span, value) for value in reached)
            if all(r.lo * r.hi >= 0 for r in ranges):
                assert (not span.lo_open, not span.hi_open) == (
                    mpq(span.lo) in reached,
                    mpq(span.hi) in reached,
                )


@pytest.mark.parametrize(
    ("target", "enough", "not_enough"),
    [
        ("x > 0", "x > 0", "x >= 0"),
        ("x >= 0", "x >= 0", "x > -1e-30"),
        ("x = 0", "x = 0", "0 <= x < 1e-30"),
        ("x = 0", "x = 0", "-1e-30 < x <= 0"),
        ("x != 0", "x < 0", "x <= 0"),
        ("x != 0", "x != 0", "x != 1"),
        ("x != 0", "x != 0", "x^0 != 0"),
        ("x - 1/3 > 0", "x > 1/3", "x >= 1/3"),
        ("x*y != 0", "x != 0; y != 0", "x != 0"),
        ("x^y != 0", "x != 0", "y != 0"),
        ("x + y != 0", "x + y != 0", "x != 0; y != 0"),
        ("sin(x) != 0", "0 < 1/9 < x < 3", "x != 0"),
        ("x*gamma(y)*erfc(y)*exp(y) != 0", "x != 0", "y != 0"),
        ("polygamma(2, x) != 0", "x > 0", "x != 0"),
        ("digamma(x) != 0", "x > 2", "x > 0"),
        ("log(x) defined", "x > 0", "x >= 0"),
        ("log(x) defined", "log(x) < 1", "log(y) < 1"),
        ("0*log(x) + 1 defined", "x > 0", "x >= 0"),
        ("exp(log(x)) defined", "x > 0", "x >= 0"),
        ("log(sqrt(x) + 1) defined", "x >= 0", "x >= -1"),
        ("1/x defined", "x != 0", "x >= 0"),
        ("x^y defined", "x >= 0; y >= 0", "x >= 0; y > -1"),
        ("x^y defined", "x > 0", "x != 0"),
        ("sqrt(x - 1/3) defined", "x >= 1/3", "x > 1/4"),
        ("x^y defined", "y >= 0; y integer", "y >= 0"),
        ("x^y defined", "x != 0; y integer", "y integer"),
        ("x^y defined", "y = 2", "2 <= y <= 3"),
        ("asin(x) defined", "-1 <= x <= 1", "-1 <= x <= 1 + 1e-30"),
        ("tan(x) defined", "2 < x < 4", "1 < x < 2"),
        ("gamma(x) defined", "-3/4 < x < -1/4", "-1 <= x < -1/4"),
        ("binomial(x, y) defined", "x > -1", "x >= -1"),
        ("x*y - 3 integer", "x integer; y integer", "x integer"),
        ("x^y integer", "x integer; y integer; y >= 0", "x integer; y integer; x >= 0"),
        ("x^y integer", "x integer; y integer; y >= 0", "x integer; y integer; y <= 0"),
    ],
)
def test_what_is_shown(target, enough, not_enough):
    assert signs(enough).shows(relation(target))
    assert not signs(not_enough).shows(relation(target))


@pytest.mark.parametrize(
    "text", ["x/2", "sqrt(x)", "pi", "abs(x/2)", "sin(x)", "1/x", "binomial(x, 1/2)", "min(x, e)"]
)
def test_not_integers(text):
    assert not signs("x > 0; x integer").shows(Relation(read(text), "integer"))


def test_a_hypothesis_that_a_term_is_defined_says_nothing_of_its_sign():
    known = Signs(goal("x > 0").context.assume(relation("log(x) defined")), 64)
    assert [known.shows(Relation(read("log(x)"), op)) for op in ("defined", ">=", "!=")] == [
        True,
        False,
        False,
    ]


def test_the_sign_of_a_span():
    assert [Span(mpfr(lo), mpfr(hi)).sign for lo, hi in [(0, 1), (-1, 0), (-1, 1)]] == [1, -1, 0]


def test_too_many_precise_spans_are_rejected():
    with pytest.raises(Rejected, match="precision is too high"):
        signs("", 2**20).span(read("+".join(f"{n}*x" for n in range(300))))


def _within(span, value):
    if isinstance(value, mp.mpf):
        slack = TINY * abs(value)
        return mp.mpf(str(mpfr(span.lo, 256))) - slack < value < mp.mpf(str(mpfr(span.hi, 256))) + slack
    value = mpq(value)
    return (span.lo < value or (span.lo == value and not span.lo_open)) and (
        value < span.hi or (span.hi == value and not span.hi_open)
    )


def compare_with_points(seed, rounds):
    """Whatever is said of each subterm of a random term holds at the points of a random context."""
    random, compared = Random(seed), 0
    for _ in range(rounds):
        text = expression(random, 3)
        claim = "; ".join([f"{text} + x + y > 0", *assumptions(random)])
        context, parts = goal(claim).context, subterms(read(text))
        if context.void:
            continue
        known, stated = Signs(context, random.choice([16, 64])), statement(claim)
        ops = (">", ">=", "=", "!=", "defined", "integer")
        said = {part: [r for op in ops if known.shows(r := Relation(part, op))] for part in parts}
        points = [dict(zip("xy", values, strict=True)) for values in itertools.product(GRID[:9], repeat=2)]
        for point in random.sample(points, 25):
            try:
                for part in parts if admits(stated, point) else ():
                    if (value := value_at(part, point)) is None:
                        assert Relation(part, "defined") not in said[part], (claim, point)
                        continue
                    assert _within(known.span(part), value), (claim, point, real(value))
                    assert all(holds(r, point) for r in said[part]), (claim, point)
                    compared += 1
            except Unsure:
                pass
    return compared


@pytest.mark.parametrize("seed", range(6))
def test_what_is_said_holds_at_sampled_points(seed):
    assert compare_with_points(seed, 40) > 100


def test_join_and_meet_are_the_hull_and_the_intersection():
    def members(span):
        ends = [end for end, is_open in zip(span[:2], span[2:], strict=True) if not is_open]
        return {x for x in (0, 0.5, 1, 1.5, 2) if span.lo < x < span.hi or x in ends}

    ends = itertools.combinations_with_replacement(map(mpfr, range(3)), 2)
    spans = [Span(*pair, *opens) for pair in ends for opens in itertools.product([False, True], repeat=2)]
    for a, b in itertools.product(
        [span for span in spans if span.lo < span.hi or not any(span[2:])], repeat=2
    ):
        either, both = members(a) | members(b), members(a) & members(b)
        assert (min(joined := members(a.join(b))), max(joined)) == (min(either), max(either))
        assert not both or members(a.meet(b)) == both


def test_a_product_of_integers_is_an_integer():
    assert signs("").integral(read("prod(k, k, 1, 3)"))
    assert not signs("").integral(read("prod(k/2, k, 1, 3)"))
