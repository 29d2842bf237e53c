"""Macros, included files and the places of tokens."""

import os
import random
from contextlib import suppress
from itertools import pairwise
from string import ascii_lowercase

import pytest

from certify.latex import files, state, stream
from certify.latex.context import Context
from certify.latex.documents import Begin, Comment, Math, load, typed
from certify.latex.errors import LatexError
from certify.latex.formulas import read_formula

MACROS = [
    (r"\newcommand{\f}[2][2]{\frac{#2}{#1}} $\f{x} + \f[3]y$", "x/2 + y/3"),
    (r"\newcommand*\s[1]{#1^2} $\s{a+b}$", "a + b^2"),
    (r"\def\f#1/#2;{\frac{#1}{#2}} $\f a+1/b;$", "(a + 1)/b"),
    (r"\let\old\phi \let\phi\varphi \let\varphi=\old $\phi - \varphi$", "varphi - phi"),
    (r"\DeclareMathOperator*{\Erf}{erf} $\Erf x$", "erf(x)"),
    (r"\DeclarePairedDelimiter\ceil{\lceil}{\rceil} $\ceil*{x} + \ceil[\big]{y}$", "ceil(x) + ceil(y)"),
    (r"\DeclarePairedDelimiterXPP\ex[1]{\exp}(){}{-#1} $\ex{x}$", "exp(-x)"),
    (r"\NewDocumentCommand\f{s O{2} m}{\IfBooleanT{#1}{-}#3^#2} $\f{x} \f*[3]y$", "x^2 - y^3"),
    (r"\def\a{x} \providecommand\a{y} {\renewcommand\a{z}} $\a$", "x"),
    (r"\providecommand\log{y} \providecommand\pi{3} \providecommand\erf{z} $\erf \log \pi$", "z*log(pi)"),
    (r"\def\a{\mathsf{x}} \def\b{\mathrm{x}} $\a - \b$", "x - x_v2"),
    (r"\begin{proof}\let\le\ge\end{proof} {\def\pi{3}} $\pi \le 4$", "pi <= 4"),
    (r"\def\a{x} \AtBeginDocument{\def\a{y}} \bgroup \def\a{z} \egroup $\a$", "y"),
    (r"\def\a{x} \def\b{x} {\global\let\a\beta \global\long\def\b{y}} $\a + \b$", "beta + y"),
    (r"\def\a{x} \def\b{\a} \edef\c{\b} \def\a{y} $\c$", "x"),
    (r"\def\a{x} \unless\iftrue \def\a{y} \fi \@ifundefined{a}{\def\a{z}}{} $\a$", "x"),
    (r"\def\a{x} \edef\a{\a+1} $\a$", "x + 1"),
    (r"\def\d#1{\expandafter\def\csname b#1\endcsname{\bar #1}} \d x $\bx$", "x_bar"),
    (r"\newif\iflong \longtrue \iflong \def\a{x} \else \def\a{y} \fi $\a$", "x"),
    (r"\newcommand\f[1][]{\ifthenelse{\equal{#1}{}}{x}{x_{#1}}} $\f + \f[1]$", "x + x_1"),
    (r"\makeatletter \def\f{\@ifstar{2}{3}} $\f* + \f$", "2 + 3"),
    (r"\def\be{\begin{equation}} \def\ee{\end{equation}} \be x \ee", "x"),
    (r"\newenvironment{eq}{\[}{\]} \begin{eq} x \end{eq}", "x"),
    (r"\newcommand\eps{\ensuremath{\epsilon}\xspace} $2\eps$", "2*epsilon"),
    (r"\usepackage{amsmath,physics} $\qty(\abs{x}+1)^2$", "(abs(x) + 1)^2"),
    (r"\usepackage{physics} $\sin[2](x) + \dv{x} x^2$", "sin(x)^2 + diff(x^2, x)"),
    ("$x % + y\n + z$", "x + z"),
    (r"\iffalse $a$ \ifx\a\b \fi $b$ \fi \verb|$| \begin{verbatim} $c$ % \end{verbatim} \url{%} \$ $x$", "x"),
    (r"\renewcommand\small{\@setfontsize\small\@ixpt} \small $x$", "x"),
]  # fmt: skip


def readings(document):
    return [read_formula(one.tokens, Context()).text for one in document.items if isinstance(one, Math)]


@pytest.mark.parametrize(("text", "reading"), MACROS)
def test_macros_are_expanded_as_tex_would(text, reading):
    assert readings(typed(text)) == [reading]


@pytest.mark.parametrize(
    "text",
    [
        r"\ifpdf \def\a{x} \else \def\a{y} \fi",
        r"\def\a{x} \ifpdf \def\a{y} \fi",
        r"\@ifpackageloaded{bm}{\def\a{x}}{\def\a{y}}",
    ],
)
def test_a_macro_that_depends_on_what_only_tex_knows_is_not_guessed(text):
    with pytest.raises(LatexError, match="depends on a condition"):
        readings(typed(text + r"$\a$"))


@pytest.mark.parametrize(
    "text",
    [
        r"\def\a{\a}",
        r"\def\a{\csname a\endcsname}",
        r"\def\a{\b\b} \def\b#1{#1#1}",
        r"\def\a{x\b} \def\b{\a}",
        r"\def\a{\b x} \def\b#1{\b{#1#1}}",
    ],
)
def test_a_macro_that_never_ends_is_named(text):
    with pytest.raises(LatexError, match=r"p.tex:2: the macro \\a never ends"):
        typed(text + "\n$\\a$", name="p.tex")


def test_macros_that_double_are_refused_long_before_the_limit():
    macros = "".join(f"\\def\\{name}{{\\{inner}\\{inner}}}" for name, inner in pairwise(ascii_lowercase))
    with pytest.raises(LatexError, match=r"the macro \\a never ends, or is past"):
        typed(macros + r"\def\z{} \a")


def test_a_long_call_that_ends_is_expanded():
    macros = "".join(f"\\def\\{name}{{" + f"\\{inner}" * 11 + "}" for name, inner in ("ab", "bc", "cd", "de"))
    assert readings(typed(macros + r"\def\e{} $x\a$")) == ["x"]


def write(folder, **texts):
    for name, text in texts.items():
        (folder / name.replace("_", ".")).write_text(text, encoding="utf-8")
    return folder / "p.tex"


def test_tokens_keep_their_file_and_line(tmp_path):
    paper = "\\usepackage{own}\\newtheorem{lem}{Lemma}$0$\\begin{document}\\input a\n\\end{document}$1$"
    part = "\\begin{lem}% why\n\\begin{align}\\label{one}\n \\half{x}\n\\le 1\\end{align}\\endinput $2$"
    document = load(write(tmp_path, p_tex=paper, a_tex=part, own_sty=r"\def\half#1{\frac{#1}2}"))
    begin, comment, math = (one for one in document.items if isinstance(one, Begin | Comment | Math))
    assert (document.theorems[begin.name], comment.text, math.labels) == ("Lemma", " why", ("one",))
    places = {token.text: (token.file, token.line) for token in math.tokens}
    assert (places["\\frac"], places["\\le"]) == (("a.tex", 3), ("a.tex", 4))
    assert math.printed == part[part.index("\\begin{align}") : part.index("\\endinput")]


def test_a_space_ends_the_name_of_a_file_without_braces(tmp_path):
    assert (
        readings(load(write(tmp_path, p_tex="\\input a.tex and then\n\\input a\nagain", a_tex="$x$")))
        == ["x"] * 2
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_line_ends_and_the_encoding_of_prose_change_nothing(tmp_path, encoding, end):
    (tmp_path / "p.tex").write_bytes(f"Hölder % $y${end}$x${end}".encode(encoding))
    assert readings(load(tmp_path / "p.tex")) == ["x"]


def test_a_file_that_includes_itself_is_refused(tmp_path):
    with pytest.raises(LatexError, match=r"a.tex:1: p includes itself"):
        load(write(tmp_path, p_tex=r"\input{a}", a_tex=r"\include{p}"))


@pytest.mark.parametrize("name", ["../other", "link", "{root}/other.tex"])
def test_a_file_outside_the_folder_is_read_only_if_the_user_names_it(tmp_path, name):
    write(tmp_path, other_tex="$y$")
    (folder := tmp_path / "paper").mkdir()
    (folder / "link.tex").symlink_to(tmp_path / "other.tex")
    paper = write(folder, p_tex=f"\\input{{{name.format(root=tmp_path)}}} $x$")
    document = load(paper)
    assert readings(document) == ["x"] and "outside the paper's folder" in str(document.problems[0])
    assert readings(load(paper, [tmp_path / "other.tex"])) == ["y", "x"]


@pytest.mark.parametrize(
    ("module", "limit", "words"),
    [
        (files, "MAX_BYTES", "the limit of"),
        (files, "MAX_FILES", "includes more than"),
        (state, "MAX_EXPANSIONS", "expansions"),
        (stream, "MAX_READ", "20 tokens"),
    ],
)
def test_a_paper_past_a_limit_is_refused(tmp_path, monkeypatch, module, limit, words):
    paper = write(tmp_path, p_tex=r"\def\a{x}" + r"\input{a}" * 21, a_tex=r"\a")
    monkeypatch.setattr(module, limit, 20)
    with pytest.raises(LatexError, match=words):
        load(paper)


def test_a_formula_that_is_never_closed_costs_only_its_paragraph():
    document = typed("$x + \n\n $y$", name="p.tex")
    assert (readings(document), str(document.problems[0])) == (["y"], "p.tex:1: this $ is never closed")


def damaged(seed, count):
    generator = random.Random(seed)
    for _ in range(count):
        first, second = (generator.choice(MACROS)[0] for _ in range(2))
        at, start = generator.randrange(len(first)), generator.randrange(len(second))
        yield (
            first[:at]
            + second[start : start + generator.choice((0, 1, 9, 40))]
            + first[at + generator.randrange(4) :]
        )


def test_damaged_documents_give_messages():
    read = 0
    for text in damaged(0, 200 * int(os.environ.get("FUZZ", "1"))):
        with suppress(LatexError):
            read += len(readings(typed(text)))
    assert read > 50
