"""A report as one HTML page, with no script and nothing to fetch. The templates lie beside this file."""

from __future__ import annotations

from base64 import b64encode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from certify.display.ids import shown_id
from certify.display.phrases import Phrase, as_html
from certify.kernel.core.facts import FACTS
from certify.report.document import MARK, MEANINGS, Document, counted, fact_phrase, tone
from certify.typeset.text import visible

_STATUS_TONES = {
    "proved": "good", "refuted": "erratum", "corrected": "erratum", "undefined": "erratum",
    "tested": "tested", "undecided": "open", "failed": "bad", "invalid": "bad", "error": "bad",
}  # fmt: skip


def _typeset(phrase: Phrase) -> Markup:
    return Markup(as_html(phrase))  # which escapes the words itself


def _finalize(value: object) -> object:
    """Autoescaping deals with markup in users' text; this deals with its control characters."""
    return visible(value) if type(value) is str else value


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("certify.report", ""),
        autoescape=True,
        finalize=_finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        typeset=_typeset,
        tone=tone,
        shown_id=shown_id,
        status_tone=lambda status: _STATUS_TONES.get(status, "plain"),
        counted=counted,
        fact_phrase=fact_phrase,
        base64=lambda data: b64encode(data).decode(),
    )
    return environment


def page(template: str, mark: str, **values: object) -> str:
    return _environment().get_template(template).render(mark=Markup(mark), **values)


def render(document: Document) -> str:
    return page(
        "page.html",
        MARK,
        title=document.title,
        footer=document.provenance,
        document=document,
        # Numbered, so that no text of the user's is part of a link.
        anchors={result: f"claim-{number}" for number, result in enumerate(document.results, 1)},
        faults=[result for result in document.results if tone(result) in ("bad", "open")],
        meanings=MEANINGS,
        facts=FACTS,
    )
