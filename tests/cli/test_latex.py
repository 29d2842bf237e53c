"""LaTeX on the command line, in claim files, and a paper as its own claim file."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import certify as api
from certify.claims.files import load
from certify.claims.paths import claim_files

MACROS = r"\documentclass{article} \newcommand{\sq}[1]{{(#1)}^2} \begin{document} $\foo$ \end{document}"
PAPER = r"""\documentclass{article}
\newcommand{\eps}{\varepsilon}
\begin{document}
% certify: define $f(x) = x^2$
Some text, and a display that is not claimed: \[ 1 > 2 \]

% certify: assume $0 < \eps \le 1$
% certify: integers n
For small $\eps$,
\begin{equation} \label{eq:small} f(\eps) \le \eps + n^2 \end{equation}
\input{part}
\end{document}
"""
PART = "\\renewcommand{\\eps}{t}\n%certify: expect refuted\n$$ \\eps^2 > \\eps $$\n"


@pytest.fixture
def paper(certify):
    Path("paper.tex").write_text(PAPER)
    Path("part.tex").write_text(PART)
    return Path("paper.tex")


def test_read_prints_the_reading_and_its_warnings(certify):
    done = certify("read", "$a/bc$", "--json")
    assert (done.status, done.json["reading"], len(done.json["warnings"])) == (0, "a/(b*c)", 1)
    assert certify("read", "x**2 ≤ 1").out == "x^2 <= 1\n"
    refused = certify("read", r"$\sq{x}$")
    assert refused.status == 2 and r"\sq is not known" in refused.err


def test_the_certificate_holds_the_reading(certify):
    Path("macros.tex").write_text(MACROS)
    done = certify(
        "prove", r"$\sq{a/bc} \ge 0$", "--assume", "$b, c > 0$", "--preamble", "macros.tex", "-o", "c.json"
    )
    assert done.status == 0 and "(a/(b*c))^2 >= 0" in done.out and "a/bc is read as" in done.out
    assert "(a/(b*c))^2 >= 0" in json.dumps(json.loads(Path("c.json").read_text()))
    assert certify("check", "c.json").status == 0


def test_a_claim_file_takes_latex_in_every_text(certify):
    Path("in").mkdir()
    Path("in/macros.tex").write_text(MACROS)
    Path("in/a.claims.toml").write_text(r"""preamble = "macros.tex"
        define = { '$\gamma$' = '$\frac12$' }
        [[claim]]
        id = "good"
        integers = '$n_0$'
        show = '$\sq{n_0} + \gamma > 0$'
        proof = ['have $\sq{n_0} \ge 0$']
        [[claim]]
        id = "bad"
        show = '$\foo > 0$'""")
    done = certify("run", "in")
    assert done.status == 2 and "1 proved, 1 error" in done.out and "n_0^2 + gamma_ > 0" in done.out
    assert r"claim 'bad': show: \foo is not known" in done.err


def test_eval_bounds_and_sweep_show_the_reading(certify):
    value = certify("eval", r"$\frac{\alpha}{4}$", "--let", r"$\alpha = 2$", "--json").json
    assert (value["reading"], value["value"]) == ("alpha/4", ["0.5", "0.5"])
    assert (
        "read as 2*x, for x in [0, 1]"
        in certify("bounds", "$2x$", "--assume", r"$x \in [0,1]$", "--digits", 2).out
    )
    swept = certify(
        "sweep", "$g(k) > 2$", "--let", "$g(x) = 2x$", "--over", "k=1", "-o", "out", "--json"
    ).json
    assert (swept["reading"], swept["verdicts"]) == ("g(k) > 2", {"claim": {"refuted": 1}})


def test_the_functions_take_a_preamble(certify):
    Path("macros.tex").write_text(MACROS)
    assert api.read(r"$\sq{x}$", preamble="macros.tex") == api.Reading("x^2", [])
    assert api.assert_proved(r"$\sq{x} \ge 0$", preamble=[Path("macros.tex")], isolate=False)
    assert api.evaluate(r"$\sq{3}$", preamble="macros.tex", isolate=False) == ("9", "9")
    with pytest.raises(api.InputError, match=r"none\.tex"):
        api.read("$x$", preamble="none.tex")


def test_an_edited_formula_fails_until_it_is_proved_again(certify, paper):
    ids = {"eq:small": "proved", "display-1": "refuted"}
    assert certify("run", paper, "-o", "out", "--json").verdicts == ids
    paper.write_text(PAPER.replace(r"\le \eps + n^2", "\\leq\n \\eps+n^{2} \\,."))
    assert certify("check", "out", "--against", paper).status == 0
    paper.write_text(PAPER.replace("+ n^2", "+ 2n^2"))
    done = certify("check", "out", "--against", paper)
    assert done.status == 1 and "paper.tex:10: claim 'eq:small'" in done.out
    assert (
        certify("run", paper, "-o", "out").status == certify("check", "out", "--against", paper).status == 0
    )


def test_a_report_takes_a_paper(certify, paper):
    assert certify("report", paper, "-o", "r.md").status == 0
    assert "1 proved, 1 refuted" in Path("r.md").read_text(encoding="utf-8")


def test_a_folder_stands_for_its_papers_and_not_their_parts(paper):
    Path("other.tex").write_text(r"5\% certify: $x$")
    assert claim_files(["."]) == {Path("paper.tex"): Path("paper.cert.json")}


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("% certify: asume $x > 0$\n\\[ x > 0 \\]", "did you mean 'assume'"),
        ("% certify: assume\n\\[ x > 0 \\]", "nothing follows"),
        ("% certify: show $1 > 0$\n\\[ x > 0 \\]", "the display is what is shown"),
        ("% certify:\nNow $x > 0$.\n\n\\[ 1 > 0 \\]", "no display follows"),
        ("% certify:\n\\[ x >\n\\foo \\]", "p.tex:3: \\foo is not known"),
        ("% certify: id a\n\\[ 1 > 0 \\]\n\\[ 2 > 0 \\] % certify: id a", "the same id"),
    ],
)
def test_a_mistake_in_a_mark_stays_with_its_claim(tmp_path, text, mistake):
    (tmp_path / "p.tex").write_text(text + "\n\n% certify:\n\\[ 3 > 0 \\]")
    *_, faulty, good = load(tmp_path / "p.tex").claims
    assert mistake in faulty.mistake and (good.mistake, good.show) == ("", "3 > 0")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"\input{gone}", "gone is not found"),
        (r"\input{../x}", "outside"),
        ("$x\n\n", "never closed"),
        ("% certify: preamble ../x.tex", "outside"),
    ],
)
def test_what_might_hide_a_claim_is_an_error(certify, paper, text, message):
    paper.write_text(PAPER.replace(r"\input{part}", text))
    done = certify("run", paper)
    assert done.status == 2 and message in done.err


def test_plain_text_does_not_load_the_reader():
    code = "import sys, certify; certify.read('1 > 0'); assert 'certify.latex' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_failure_names_its_display_and_a_mark_without_its_colon_is_warned_of(certify, paper):
    Path("part.tex").write_text("% certify\n\\[ 1 > 0 \\]\n% certify:\n\\[ \\int_0^1 2t\\,dt > 1 \\]")
    out = certify("run", paper).out
    assert out.count("  display  ") == 1 and "display    part.tex:4" in out
    assert "part.tex:1: this comment marks nothing" in out


def test_a_paper_without_marks_is_sent_to_scan(certify):
    Path("p.tex").write_text("\\[ 1 > 0 \\]")
    assert "'certify scan'" in certify("run", "p.tex").err and "'certify scan'" in certify("p.tex").err


@pytest.mark.parametrize(
    ("show", "advised"),
    [(r"$\sum_{k=1}^n k \ge 0$", True), ("a[n]^2 >= 0", True), ("sum(1/(2*n - 3), k, 1, 2) != 0", False)],
)
def test_a_forgotten_integer_gets_advice(show, advised):
    result = api.prove(show, assume="n >= 1", isolate=False)
    assert result.verdict == "undefined" and ("list n among the integers" in result.advice) == advised


def test_an_integral_with_an_exact_value_is_shown_with_it():
    assert api.prove("1 + integral(1/t, t, 1, x) > 2", assume="x = 1", isolate=False).sides[0].exact == "1"
