import base64
import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from certify.cli import report as command
from certify.lda import ledger
from certify.lda.location import PROOFS

CLAIMS = """
title = "Bounds"

[[claim]]
id = "recurrence"
ref = "Eq. 1"
assume = "1 <= x <= 2"
show = "gamma(x + 1)/x = gamma(x)"

[[claim]]
id = "erratum"
note = "Erdős"
assume = "1 <= x <= 2"
show = "gamma(x) >= 1"
expect = "refuted"

[[claim]]
id = "square"
assume = ["1 <= x <= 2", "1 <= y <= 2"]
show = "x*y/2 < 3"
"""
HOSTILE = ["<script>alert(1)</script>", r"\input{x}", "=1+1", "../x", "\x1b[2J", "[a](b) | `c` $d$ & 5% #_"]
SUFFIXES = ["html", "md", "tex"]


@pytest.fixture(autouse=True)
def claims(certify):
    Path("a.claims.toml").write_text(CLAIMS, encoding="utf-8")


class Page(HTMLParser):
    """The elements and the text of a page, or of Markdown as it is rendered."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        source = Path(path).read_text(encoding="utf-8")
        self.feed(MarkdownIt().enable("table").render(source) if path.endswith(".md") else source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data * (self.tags[-1:] != ["style"])

    def values(self, name):
        return [value for key, value in self.attributes if key == name]


def write_hostile():
    tables = (
        f'[[claim]]\nid = {t}\nnote = {t}\nref = {t}\nshow = "2 > 1"\n' for t in map(json.dumps, HOSTILE)
    )
    broken = f'[[claim]]\nid = "broken"\nshow = {json.dumps(HOSTILE[0] + HOSTILE[1])}\n'
    Path("a.claims.toml").write_text(f"title = {json.dumps(' '.join(HOSTILE))}\n{''.join(tables)}{broken}")


def test_the_page_is_complete_and_fetches_nothing(certify):
    done = certify("report", "a.claims.toml", "-o", "r.html", "--json")
    assert (done.status, done.verdicts) == (
        0,
        {"recurrence": "proved", "erratum": "refuted", "square": "proved"},
    )
    page = Page("r.html")
    for text in (
        "Bounds",
        "Eq. 1",
        "Erdős",
        "refuted, as expected",
        "counterexample",
        "Γ(x)≥1",
        "DLMF 5.5.1",
    ):
        assert text in page.text
    assert {"math", "mfrac"} <= set(page.tags) and not {"script", "link"} & set(page.tags)
    assert page.values("href") and {href[1:] for href in page.values("href")} <= set(page.values("id"))
    assert done.err == ""


def test_markdown_and_latex_have_a_row_for_each_claim(certify):
    assert certify("report", ".", "-o", "r.md").status == certify("report", ".", "-o", "r.tex").status == 0
    assert "erratum\nrefuted, as expected\ngamma(x) >= 1 for 1 <= x <= 2\ncounterexample" in Page("r.md").text
    assert r"$\Gamma(x) \ge 1$ for $1 \le x \le 2$" in Path("r.tex").read_text(encoding="ascii")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_forged_certificate_does_not_get_its_verdict_shown(certify, suffix):
    certify("prove", "pi > 3", "-o", "certs/a.cert.json")
    assert certify("report", "certs", "-o", f"r.{suffix}", "--json").verdicts == {"claim": "proved"}
    path = Path("certs/a.cert.json")
    path.write_text(path.read_text().replace("pi > 3", "pi > 4"))
    assert certify("report", "certs", "-o", f"r.{suffix}").status == 1
    text = Path(f"r.{suffix}").read_text(encoding="utf-8").replace("Each verdict of proved", "")
    assert "invalid" in text and "proved" not in text


def test_the_paper_has_its_ledger(certify, monkeypatch):
    layout = ledger.read_layout(PROOFS)
    parts = [part for part in layout["section"][1]["part"] if part.get("definition")]
    section = {
        "title": "B",
        "files": ["map-objective.claims.toml"],
        "part": [p | {"checks": []} for p in parts],
    }
    monkeypatch.setattr(ledger, "read_layout", lambda folder: layout | {"section": [section]})
    statuses = [(row["number"], row["status"]) for row in certify("paper", "--json").json["equations"]]
    assert len(statuses) == 3
    for suffix in SUFFIXES:
        assert certify("report", "-o", f"r.{suffix}").status == 0
        text = Path("r.tex").read_text() if suffix == "tex" else Page(f"r.{suffix}").text
        assert "each word draws its topic on its own" in text
        for number, status in statuses:
            assert re.search(rf"Eq\. {number}(\s*| &.* )" + status, text)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_users_text_stays_text(certify, suffix):
    write_hostile()
    done = certify("report", "a.claims.toml", "-o", f"out/r.{suffix}")
    source = Path(f"out/r.{suffix}").read_text(encoding="utf-8")
    assert done.status == 2 and "\x1b" not in done.out + done.err + source
    assert {str(path) for path in Path().rglob("*")} == {"a.claims.toml", "out", f"out/r.{suffix}"}
    if suffix == "tex":
        assert r"\input" not in source and source.count(r"\textbackslash{}input\{x\}") >= 4
    else:
        page = Page(f"out/r.{suffix}")
        assert all(page.text.count(text.replace("\x1b", r"\x1b")) >= 4 for text in HOSTILE)
        assert "script" not in page.tags and all(href[0] == "#" for href in page.values("href"))


def test_a_file_saved_another_way_gives_the_same_report(certify):
    certify("report", "a.claims.toml", "-o", "clean.md")
    pasted = CLAIMS.replace("<=", "≤").replace(">=", "≥").replace("gamma", "Γ").replace("*", "·")
    Path("a.claims.toml").write_text(pasted, encoding="utf-8-sig", newline="\r\n")
    assert certify("report", "a.claims.toml", "-o", "pasted.md").status == 0
    assert Path("pasted.md").read_bytes() == Path("clean.md").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.claims.toml", "-o", "r.pdf"], "suffix"),
        (["a.claims.toml", "-o", "paper.tex"], "is not a report"),
        (["a.claims.toml", "-o", "empty.html"], "is a folder"),
        (["empty.html", "-o", "r.md"], "neither claim files nor certificates"),
        (["absent.toml", "-o", "r.md"], "no such file"),
    ],
)
def test_bad_usage_changes_no_file(certify, arguments, message):
    Path("paper.tex").write_text("my paper")
    Path("empty.html").mkdir()
    done = certify("report", *arguments)
    assert done.status == 2 and message in done.err
    assert len(list(Path().iterdir())) == 3 and Path("paper.tex").read_text() == "my paper"


def test_inequalities_in_one_or_two_variables_get_a_plot(certify):
    assert certify("report", "a.claims.toml", "-o", "r.html").err == ""
    page = Page("r.html")
    plots = [base64.b64decode(src.removeprefix("data:image/svg+xml;base64,")) for src in page.values("src")]
    assert [(b">margin<" in svg, b">y<" in svg) for svg in plots] == [(True, False), (True, True)]
    assert page.text.count("Illustration, not proof.") == 2


@pytest.mark.slow
def test_a_plot_that_passes_the_timeout_is_dropped_and_said_so(certify):
    slow = " + ".join(f"sin(2^{power}*x*y)^2" for power in range(30_000, 30_100))
    claim = f'[[claim]]\nid = "slow"\nassume = ["1 <= x <= 2", "1 <= y <= 2"]\nshow = "{slow} > -1"\n'
    Path("a.claims.toml").write_text(claim)
    done = certify("report", "a.claims.toml", "-o", "r.html", "--timeout", 0.5)
    note = "The claim slow has no plot, as drawing it ran out of time."
    assert note in done.err and note in Page("r.html").text and "img" not in Page("r.html").tags


@pytest.mark.parametrize("output", ["a.claims.toml/r.md", "a.claims.toml/deep/r.html", "x" * 300 + ".tex"])
def test_a_report_that_cannot_be_written_is_refused_before_the_work(certify, monkeypatch, output):
    monkeypatch.delattr(command, "follow")
    done = certify("report", "a.claims.toml", "-o", output)
    assert done.status == 2 and output in done.err


MEASURE = """<iframe srcdoc="{page}" style="width: {width}px; border: 0" onload="
    const page = contentDocument, [top, bottom] = page.querySelector('mfrac').children;
    document.title = JSON.stringify([
        top.getBoundingClientRect().bottom <= bottom.getBoundingClientRect().top,
        page.documentElement.scrollWidth <= contentWindow.innerWidth])"></iframe>"""


@pytest.mark.extra
@pytest.mark.skipif(not shutil.which("chromium"), reason="it needs Chromium")
@pytest.mark.parametrize("width", [1200, 360])
def test_chromium_stacks_fractions_and_nothing_sticks_out(certify, width):
    long = f'[[claim]]\nid = "{"long" * 40}"\nshow = "{" + ".join(["pi"] * 60)} > 1"\n'
    Path("a.claims.toml").write_text(CLAIMS + long, encoding="utf-8")
    certify("report", "a.claims.toml", "-o", "r.html")
    page = Path("r.html").read_text(encoding="utf-8").replace("&", "&amp;").replace('"', "&quot;")
    Path("frame.html").write_text(MEASURE.format(page=page, width=width), encoding="utf-8-sig")
    flags = ["--headless", "--disable-gpu", "--user-data-dir=profile", "--dump-dom"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium does not start as root without it
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    browser = ["chromium", *flags, *offline, Path("frame.html").resolve().as_uri()]
    assert b"<title>[true,true]</title>" in subprocess.run(browser, capture_output=True, timeout=120).stdout


def test_a_constant_that_was_found_is_shown_once(certify):
    Path("a.claims.toml").write_text('[[claim]]\nid = "a"\nexists = "C"\nshow = "sin(x) <= C"')
    assert certify("report", "a.claims.toml", "-o", "r.md").status == 0
    assert Path("r.md").read_text().count("`C = ") == 1


@pytest.mark.extra
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="it needs LaTeX")
def test_tex_sets_the_tables_and_nothing_sticks_out(certify):
    wide = " + ".join(f"x_bar_{k}^2" for k in range(16))
    shows = [
        f"abs({wide})/(1 + sqrt({wide})) >= 0",
        "sum(a_hat[k]^2, k, 1, 3) >= 0 and limit(1/x, x, inf) = 0 implies integral(t, t, 0, 1) > 0",
        "if(x_star_prime > 0, floor(L_cal), diff(x^2, x)) > 0",
        f"{'123' * 40} < 0",
    ]
    tables = (
        f'[[claim]]\nid = "an_id/of:{k}ABCDEFGHIJKLMNOP中文"\nshow = "{s}"\n' for k, s in enumerate(shows)
    )
    write_hostile()
    Path("b.claims.toml").write_text(CLAIMS + "".join(tables), encoding="utf-8")
    Path("a_paper_with_a_long_name.tex").write_text(
        r"So $\sqrt{u+v}\le\sqrt{u}+\sqrt{v}+\frac{u}{2}+\frac{v}{2}$."
    )
    certify("report", ".", "-o", "r.tex")
    assert "1 conditional" in certify("scan", "a_paper_with_a_long_name.tex", "-o", "s.tex").out
    body = r"\documentclass{article}\usepackage{amsmath,longtable}"
    body += r"\begin{document}\input{r}\input{s}\end{document}"
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", body]
    done = subprocess.run(command, capture_output=True, timeout=100)
    assert done.returncode == 0 and b"Overfull" not in done.stdout, done.stdout.decode(errors="replace")
