"""A report as LaTeX tables, to `\\input` into an appendix."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from certify.display.phrases import as_latex
from certify.kernel.core.facts import FACTS
from certify.report.document import MARK, Document, Item, fact_phrase
from certify.report.ledger import Ledger
from certify.typeset.latex import escape

NEEDS = r"The preamble needs \usepackage{amsmath,longtable}."


def table(title: str, shares: Mapping[str, float], rows: Iterable[list[str]]) -> Iterator[str]:
    def row(cells: list[str]) -> str:
        line = " & ".join(rf"\raggedright {cell}" for cell in cells)
        return line + r" \tabularnewline \noalign{\smallskip}"

    columns = "".join(rf"p{{\dimexpr {share}\linewidth-2\tabcolsep\relax}}" for share in shares.values())
    whole = rf"\multicolumn{{{len(shares)}}}{{p{{\dimexpr\linewidth-2\tabcolsep\relax}}}}"
    yield r"\setlength{\tabcolsep}{3pt}"
    yield rf"\begin{{longtable}}{{{columns}}}"
    yield rf"{whole}{{\textbf{{{escape(title)}}}}} \\[2pt] \hline"
    yield " & ".join(shares) + r" \\ \hline \noalign{\smallskip} \endhead"
    yield from map(row, rows)
    yield "\\hline\n\\end{longtable}\n"


def _row(item: Item) -> list[str]:
    result, shown = item.result, item.shown
    lines = [as_latex(shown.statement.sentence)]
    lines += [rf"\emph{{{label}:}} {as_latex(phrase)}" for label, phrase in shown.evidence]
    more = {"note": item.note, "source": item.source, "facts used": ", ".join(result.facts)}
    lines += [rf"\emph{{{label}:}} {escape(text)}" for label, text in more.items() if text]
    name = r"\par ".join(escape(text) for text in (shown.id, item.ref) if text)
    return [name, r"\par ".join(filter(None, lines)), shown.verdict]


def _ledger(ledger: Ledger) -> Iterator[str]:
    for title, equations in ledger.sections:
        rows = []
        for row in equations:
            lines = (rf"\emph{{{own}:}} " * bool(own) + escape(text) for own, text in row.lines)
            rows.append([row.name, r"\par ".join(lines), row.status])
        yield from table(f"Ledger: {title}", {"Equation": 0.15, "Parts": 0.68, "Status": 0.17}, rows)


def render(document: Document) -> str:
    lines = [f"% {MARK} {NEEDS}", r"\begingroup\small", ""]
    if document.ledger is not None:
        lines += _ledger(document.ledger)
    for chapter in document.chapters:
        lines += table(
            chapter.title, {"Claim": 0.22, "Statement": 0.61, "Verdict": 0.17}, map(_row, chapter.items)
        )
    if document.facts:
        rows = ([name, as_latex(fact_phrase(name)), escape(FACTS[name].source)] for name in document.facts)
        lines += table("Facts used", {"Fact": 0.22, "Statement": 0.53, "Source": 0.25}, rows)
    closing = rf"\noindent {escape(document.headline)} {escape(document.provenance)}\par"
    return "\n".join([*lines, closing, r"\endgroup", ""])
