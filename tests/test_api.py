import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import flint
import gmpy2
import mpmath
import pytest
import sympy

import certify


def test_the_import_loads_nothing_else():
    script = "import sys; before = set(sys.modules); import certify; print(*set(sys.modules) - before)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "certify\n"


def test_every_public_name_is_there():
    assert [getattr(certify, name).__name__ for name in certify.__all__] == certify.__all__
    assert not hasattr(certify, "no_such_name")


@pytest.mark.parametrize("isolate", [True, False])
def test_only_a_proved_result_is_true(isolate):
    results = [certify.prove(show, isolate=isolate) for show in ("pi > 3", "pi > 4", "1/0 > 0")]
    assert [(r.verdict, bool(r)) for r in results] == [
        ("proved", True),
        ("refuted", False),
        ("undefined", False),
    ]
    assert not certify.Result(id="a", verdict="undecided")


@pytest.mark.parametrize(
    "tenth", [0.1, "1/10", Fraction(1, 10), Decimal("0.1"), mpmath.mpf("0.1"), sympy.S(1) / 10]
)
def test_every_kind_of_tenth_is_a_tenth(tenth):
    assert certify.prove("1/a = 10", define={"a": tenth}, isolate=False)


def test_a_long_integer():
    assert certify.prove("n = 10^5000 + 1", define={"n": 10**5000 + 1})


def test_the_assumptions_of_a_symbol_decide_the_verdict():
    whole, real = sympy.Symbol("n", integer=True, nonnegative=True), sympy.Symbol("n", nonnegative=True)
    assert certify.prove(whole**2 >= whole, assume=whole <= 1)
    assert certify.prove(real**2 >= real, assume=real <= 1).verdict == "refuted"


@pytest.mark.parametrize(
    "call",
    [
        lambda: certify.prove("2x > 0"),
        lambda: certify.prove(3 > 2),
        lambda: certify.prove("1 > 0", timeout=-1),
        lambda: certify.prove("1 > 0", assume=[3]),
        lambda: certify.prove("1 > 0", define=["a"]),
        lambda: certify.run("no such file"),
        lambda: certify.run(3),
        lambda: certify.check([]),
        lambda: certify.evaluate("x + 1"),
        lambda: certify.evaluate("log(-1)"),
        lambda: certify.evaluate("pi", digits=0),
        lambda: certify.Result(id="a", verdict="undecided").save("unused"),
    ],
)
def test_bad_input_raises_one_named_error(call):
    with pytest.raises(certify.InputError):
        call()


def test_run_then_check(tmp_path):
    claims = tmp_path / "x.toml"
    claims.write_text('[[claim]]\nid = "a"\nshow = "pi > 3"\n[[claim]]\nid = "b"\nshow = "pi > 4"')
    results = certify.run(claims, output=tmp_path)
    assert (bool(results), results.by_id("b").verdict) == (False, "refuted")
    assert certify.run(claims, only="a")
    assert certify.check(tmp_path, isolate=False)
    assert not certify.check(tmp_path, against=claims)


def test_a_saved_result_checks(tmp_path):
    certify.prove("e < 3").save(tmp_path / "e.cert.json")
    [result] = certify.check(tmp_path)
    assert (result.verdict, result.fields["show"]) == ("proved", "e < 3")


def test_evaluate():
    x = sympy.Symbol("x")
    assert certify.evaluate(sympy.gamma(x) ** 2, let={x: 0.5}, digits=5) == ("3.1415", "3.1416")


def test_the_papers_job_is_not_shadowed_by_its_package():
    import certify.lda.run

    assert certify.certify_lda(k=17, alpha=1e-15)["beta"].verdict == "proved"


@pytest.mark.parametrize("isolate", [True, False])
def test_the_callers_settings_are_kept_and_do_not_matter(isolate):
    patching, strict = pytest.MonkeyPatch.context(), gmpy2.context(precision=7, trap_inexact=True)
    with patching as patch, mpmath.workprec(13), strict as context:
        patch.setattr(flint.ctx, "prec", 11)
        patch.setattr(flint.ctx, "cap", 2)
        assert certify.prove("exp(2^-52) > 1 + 2^-52", isolate=isolate)
        assert certify.evaluate("pi", isolate=isolate).lower == "3.14159265358979"
        assert (flint.ctx.prec, flint.ctx.cap, mpmath.mp.prec) == (11, 2, 13)
        assert gmpy2.get_context() is context
        assert (context.precision, context.inexact) == (7, False)


def test_bounds_encloses_both_extremes():
    x = sympy.Symbol("x", nonnegative=True)
    found = certify.bounds(x * (1 - x), assume=x <= 1, digits=5)
    assert found and found.results
    assert float(found.inf[0]) <= 0 <= float(found.inf[1]) < 1e-4
    assert 0.2499 < float(found.sup.lower) <= 0.25 <= float(found.sup.upper) < 0.2501


def test_bounds_reports_a_missing_value_and_refuses_too_many_digits():
    found = certify.bounds("1/n", assume="-3 <= n <= 3", integers="n", isolate=False)
    assert not found and found.inf is found.sup is None
    assert [(result.verdict, result.witness) for result in found.results] == [("undefined", {"n": "0"})]
    with pytest.raises(certify.InputError, match="digits is past the limit"):
        certify.bounds("x", digits=1001)
