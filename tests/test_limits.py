"""Every stated limit, and input meant to exhaust the machine, through the real command under a 2 GB cap."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
CAPPED = ["sh", "-c", 'ulimit -v 2097152 && exec "$@"', "sh", sys.executable, "-m", "certify"]
LATE = 2  # seconds by which a claim may outlive its timeout
START = 15  # allowed for starting Python on a busy machine


@pytest.fixture
def certify(tmp_path):
    def run(*arguments, timeout=10):
        command = [*CAPPED, *map(str, arguments), "--json", "--timeout", str(timeout)]
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, timeout=timeout + LATE + START
        )
        assert done.returncode in (0, 1, 2, 3)
        assert "Traceback" not in done.stderr
        document = json.loads(done.stdout or "{}")
        results = document.get("results", [])
        assert all(result["seconds"] <= timeout + LATE for result in results)
        verdict = results[0]["verdict"] if results else None
        return SimpleNamespace(
            status=done.returncode, verdict=verdict, json=document, said=done.stdout + done.stderr
        )

    return run


@pytest.fixture
def claim_file(tmp_path):
    def write(define, show):
        lines = ["[define]", *(f'"{head}" = "{text}"' for head, text in define.items())]
        (tmp_path / "big.claims.toml").write_text(
            "\n".join([*lines, "[[claim]]", 'id = "a"', f'show = "{show}"'])
        )
        return "big.claims.toml"

    return write


@pytest.fixture
def certificate(tmp_path):
    def write(show="pi > 3", steps=(("sign", 64),), define=None):
        claim = {"id": "a", "define": define or {}, "integers": [], "assume": [], "show": show}
        claim |= {"verdict": "proved", "proof": {"steps": steps}}
        (path := tmp_path / "big.cert.json").write_text(json.dumps({"format": 2, "claims": [claim]}))
        return path

    return write


@pytest.mark.parametrize(
    ("show", "right"),
    [
        ("9^9^9^9 > 0", "proved"),
        ("gamma(10^10^10) > 0", "proved"),
        ("sin(2^10^9) < 2", "proved"),
        ("factorial(10^12) = 1", "refuted"),
        ("0 < 1e-8565711 < 1", "proved"),
    ],
)
def test_huge_numbers_get_their_verdict(certify, show, right):
    assert certify("prove", show).verdict == right


@pytest.mark.parametrize("show", ["9^9^9^9 < 9^9^9^9 + 1", "sin(2^10^9)^2 > 0"])
def test_true_claims_past_any_precision_are_not_refuted(certify, show):
    assert certify("prove", show, timeout=0.5).verdict in ("proved", "undecided")


def test_a_witness_may_list_an_entry_at_a_huge_index(certify):
    assert certify("prove", "a[10^5000] < 1").verdict == "refuted"


def test_characters(certify):
    done = certify("prove", "1" + " " * 99_997 + ">0")
    assert (done.status, done.verdict) == (0, "proved")
    done = certify("prove", "1" + " " * 99_998 + ">0")
    assert (done.status, "the limit is 100,000" in done.said) == (2, True)


def test_a_flat_sum_that_prints_past_the_limit_still_gets_a_valid_certificate(certify):
    assert certify("prove", "1+" * 30_000 + "1>0", "-o", "sum.cert.json").verdict == "proved"
    assert certify("check", "sum.cert.json").verdict == "proved"


def test_nesting(certify):
    assert certify("prove", "sin(" * 200 + "x" + ")" * 200 + " < 2").verdict == "proved"
    for depth in (201, 40_000):
        done = certify("prove", "(" * depth + "1" + ")" * depth + " > 0")
        assert (done.status, "the limit is 200" in done.said) == (2, True)


def doubling(times):
    return {"a0": "x"} | {f"a{n + 1}": f"a{n} + a{n}" for n in range(times)}


def test_nodes(certify, claim_file, certificate):
    assert certify("run", claim_file(doubling(18), "a18^2 >= 0")).verdict == "proved"
    for arguments in [
        ("run", claim_file(doubling(40), "a40^2 >= 0")),
        ("check", certificate("a40^2 >= 0", define=doubling(40))),
    ]:
        done = certify(*arguments)
        assert (done.status, "limit of 1,000,000 nodes" in done.said) == (2, True)


def test_definitions_that_refer_to_themselves(certify, claim_file):
    done = certify("run", claim_file({"F(n)": "n*F(n - 1)"}, "F(3) > 0"))
    assert (done.status, "refer to themselves" in done.said) == (2, True)


def test_half_a_million_nested_calls_are_stopped_in_time(certify, claim_file):
    define = {"a0(t)": "sin(t)"} | {f"a{n + 1}(t)": f"a{n}(a{n}(t))" for n in range(19)}
    assert certify("run", claim_file(define, "a19(x) < 2"), timeout=0.2).verdict in ("proved", "undecided")


def nested(form, depth, core):
    for level in range(depth):
        core = form.replace("@", core).replace("#", str(level))
    return core


@pytest.mark.slow
@pytest.mark.parametrize(
    "form",
    [
        "sum(@, k#, 1, 2)",
        "prod(@, k#, 1, 1)",
        "integral(@ + t#, t#, 0, 1)",
        "if(x > #, 1, @)",
        "diff(x*@, x)",
    ],
)
def test_nested_binders(certify, form):
    assert certify("prove", nested(form, 99, "1") + " > 0", timeout=0.5).verdict in ("proved", "undecided")
    done = certify("eval", nested(form, 99, "1"), "--let", "x=1/3", timeout=0.5)
    assert (done.status in (0, 3), "Error" in done.said) == (True, False)
    done = certify("prove", nested(form, 101, "1") + " > 0")
    assert (done.status, "limit of 100 levels" in done.said) == (2, True)


def test_a_sum_too_long_to_write_out(certify, certificate):
    long = "sum(k, k, 1, 10^100)"
    assert certify("prove", f"{long} = 10^100*(10^100 + 1)/2").verdict == "proved"
    done = certify("eval", long)
    assert (done.status, "limit of 100,000 terms" in done.said) == (2, True)
    done = certify("check", certificate(f"{long} > 0", [["expand"], ["sign", 64]]))
    assert (done.verdict, "too many terms" in done.said) == ("invalid", True)


def test_an_integral_that_oscillates_wildly(certify):
    wild = "integral(sin(exp(t)), t, 0, 1000)"
    assert certify("prove", f"{wild} > 0", timeout=0.3).verdict in ("proved", "undecided")
    assert certify("eval", wild, timeout=0.3).status == 3


@pytest.mark.slow
def test_a_huge_sum_of_squares_as_a_hint(certify, tmp_path):
    squares = " + ".join(f"({n}*x^{n % 40} - y^{n % 37})^2" for n in range(2500))
    lines = ["[[claim]]", 'id = "a"', 'show = "x^2 + y^2 >= 2*x*y"', f'proof = "have {squares} >= 0"']
    (tmp_path / "a.toml").write_text("\n".join(lines))
    assert certify("run", "a.toml", timeout=1).verdict in ("proved", "undecided")


BELL, STEEP = "integral(exp(-t^2), t, 0, 1)", "diff(gamma(x)^x^x/sin(exp(x)), x, 20)"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("show", "step"),
    [
        (
            f"{BELL} < 0",
            ["quadrature", BELL, 64, [[f"{n + 1}/1000", 20, 10_000] for n in range(1000)], "0", "1"],
        ),
        (f"{BELL} < 0", ["quadrature", BELL, 2**20, [["1", 20, 10_000]], "0", "1"]),
        (f"{STEEP} < 0", ["differentiate", STEEP]),
        ("prod(k^100000, k, 1, 50000) < 0", ["expand"]),
        ("zeta(1/3) > 0", ["sign", 23_000]),
    ],
)
def test_a_certificate_that_asks_for_huge_work(certify, certificate, show, step):
    assert certify("check", certificate(show, [step]), timeout=0.3).verdict in ("invalid", "undecided")


@pytest.mark.slow
def test_the_size_of_a_paper(certify, tmp_path):
    display, line = "\n% certify:\n$$1 < 2$$", "Some words, and 2 more.\n"
    text = (line * 10**6)[: 20_000_000 - len(display)] + display
    (tmp_path / "p.tex").write_text(text)
    assert certify("run", "p.tex").verdict == "proved"
    (tmp_path / "p.tex").write_text(text + ".")
    done = certify("run", "p.tex")
    assert (done.status, "limit of 20 MB" in done.said) == (2, True)


def test_digits(certify):
    lower, upper = certify("eval", "1/3", "--digits", 1_000_000).json["value"]
    assert (lower, upper) == ("0." + "3" * 10**6, "0." + "3" * (10**6 - 1) + "4")
    done = certify("eval", "1/3", "--digits", 1_000_001)
    assert (done.status, "limit of 1,000,000" in done.said) == (2, True)


def test_eval_refuses_what_it_cannot_print(certify):
    done = certify("eval", "9^9^9^9")
    assert (done.status, "past the limit" in done.said) == (2, True)


def test_the_size_of_a_certificate(certify, certificate):
    with (path := certificate()).open("ab") as file:
        file.truncate(256 * 2**20 + 1)
    done = certify("check", path)
    assert (done.status, "limit of 256 MB" in done.said) == (2, True)


def test_a_certificate_that_asks_for_too_many_bits(certify, certificate):
    done = certify("check", certificate(steps=[["sign", 10**12]]))
    assert (done.status, done.verdict) == (1, "invalid")


def test_a_certificate_whose_intervals_would_fill_the_memory(certify, certificate):
    show = "+".join(f"{n}*pi" for n in range(1, 10_000)) + " > 0"
    done = certify("check", certificate(show, [["sign", 2**20]]))
    assert (done.verdict, "precision is too high" in done.said) == ("invalid", True)


def test_one_long_library_call_does_not_outlive_the_timeout(certify, certificate):
    done = certify("check", certificate("gamma(1/7) > 0", [["sign", 2**20]]), timeout=0.2)
    assert (done.status, done.verdict) == (3, "undecided")
