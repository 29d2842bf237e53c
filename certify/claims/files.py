"""Reads claim files. A mistake in one claim stays with that claim."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from certify.kernel.certificate import VERDICTS
from certify.kernel.errors import InputError, LimitError
from certify.kernel.syntax.parser import MAX_NESTING
from certify.kernel.syntax.statement import Statement
from certify.language.latex import AnyPath, holds_latex, preamble_of
from certify.language.reading import Reading, plain_warnings, read_plain
from certify.language.template import Template, companion_id
from certify.readers import toml_escapes
from certify.readers.decimals import integer_text

if TYPE_CHECKING:
    from certify.latex.documents import Preamble

_FILE_KEYS = ("title", "preamble", "define", "claim")
_TEXTS = ("id", "show", "expect", "ref", "source", "note")
_LISTS = ("assume", "integers", "exists", "tags", "proof")
_PROSE = ("title", "ref", "source", "note")
_HEADER = r"\s*\[\[\s*claim\s*\]\]"


class Claim:
    """A statement as someone wrote it. It is read on first use, which may raise `InputError`.

    A `plain` one is the text of a certificate, or of the kernel's printer, and goes straight to the kernel.
    LaTeX is put into the language at once, with the macros of `preamble`.
    """

    def __init__(
        self,
        id: str,
        show: str,
        *,
        assume: Iterable[str] = (),
        integers: Iterable[str] = (),
        define: Mapping[str, str] | None = None,
        exists: Iterable[str] = (),
        expect: str = "proved",
        ref: str = "",
        source: str = "",
        note: str = "",
        tags: Iterable[str] = (),
        steps: Iterable[str] = (),
        place: str = "",
        display: str = "",
        mistake: str = "",
        remarks: Iterable[str] = (),
        plain: bool = False,
        preamble: Preamble | None = None,
    ) -> None:
        self.id, self.show, self.assume, self.integers = id, show, tuple(assume), tuple(integers)
        self.define, self.expect, self.steps = define or {}, expect, tuple(steps)
        self.ref, self.source, self.note, self.tags = ref, source, note, tuple(tags)
        self.exists = tuple(exists)  # constants to be found, which `statement` takes for variables
        self.place = place  # the file, the line and the id, for messages
        self.display = display  # the file and the line of a display that a paper marks
        self.mistake = mistake  # what is wrong with its table in the file
        self.remarks, self.plain = tuple(remarks), plain  # the remarks are warnings about that table
        self._statement: Statement | None = None
        self._reading: Reading | None = None
        texts = self.assume + self.integers + self.exists + self.steps
        self.from_latex = not plain and holds_latex(show, *texts, *self.define, *self.define.values())
        if self.from_latex:
            self._read_latex(preamble)

    def _read_latex(self, preamble: Preamble | None) -> None:
        from certify.latex.texts import translate

        given = self.show, self.assume, self.integers, self.exists, self.define.items(), self.steps
        try:
            read = translate(*given, preamble=preamble)
        except InputError as error:
            self.show, self.define, self.mistake = "", {}, self.mistake or str(error)
            self.assume = self.integers = self.exists = self.steps = ()
        else:
            self.show, self.assume, self.integers, self.exists, self.define, self.steps, warnings = read
            self.remarks += warnings

    @property
    def reading(self) -> Reading:
        if self._reading is None:
            self._reading = Reading(
                self.show, self.assume, self.integers, self.define, self.steps, self.exists
            )
        return self._reading

    @property
    def warnings(self) -> tuple[str, ...]:
        """Where it may say something other than was meant."""
        return self.remarks + (plain_warnings(self.statement) if self.plain else self.reading.warnings)

    @property
    def statement(self) -> Statement:
        if self.mistake:
            raise InputError(self.mistake)
        if self._statement is None:
            self._statement = read_plain(self.written) if self.plain else self.reading.statement
        return self._statement

    @property
    def template(self) -> Template:
        """For a claim with `exists`."""
        return Template(self.written, self.exists)

    def readable(self, fields: dict[str, Any]) -> dict[str, Any]:
        """`fields` as the printer gave them; or the claim as written, if printing took it past a limit."""
        texts = [fields["show"], *fields["assume"], *fields["define"].values()]
        try:
            if max(map(len, texts)) > MAX_NESTING:  # or it can be neither too long nor too deep
                Statement(**fields)
        except LimitError:
            return self.written
        return fields

    @property
    def written(self) -> dict[str, Any]:
        """The fields of its statement as plain text, which the kernel reads as it is."""
        if not self.plain:
            return self.reading.fields
        integers, assume = list(self.integers), list(self.assume)
        return {"define": dict(self.define), "integers": integers, "assume": assume, "show": self.show}

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_statement": None, "_reading": None}  # cheaper to parse again than to send


class ClaimFile(NamedTuple):
    path: Path
    title: str
    define: dict[str, str]
    claims: tuple[Claim, ...]


class _Decimal(NamedTuple):
    """A TOML float, as it was spelled."""

    text: str


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word."""
    import difflib

    choices = list(dict.fromkeys(known))
    if near := difflib.get_close_matches(word.lower(), choices, 1):
        return f"; did you mean {near[0]!r}?"
    return f"; the choices are {', '.join(choices)}" if 0 < len(choices) <= 12 else ""


def _text(key: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, _Decimal):
        if value.text.lstrip("+-") in ("inf", "nan"):
            raise InputError(f"{key} is {value.text}, which is not a real number")
        return value.text.replace("_", "")
    if type(value) is int:
        return integer_text(value)
    raise InputError(f"{key} must be text in quotes, or a number")


def _only(table: Mapping[str, object], known: Sequence[str]) -> None:
    for key in table:
        if key not in known:
            raise InputError(f"unknown key {key!r}{suggestion(key, known)}")


def _fields(table: Mapping[str, object]) -> dict[str, Any]:
    if "define" in table:
        raise InputError("definitions belong to the whole file: put them under [define]")
    _only(table, _TEXTS + _LISTS)
    fields: dict[str, Any] = {key: _text(key, table[key]) for key in _TEXTS if key in table}
    for key in _LISTS:
        value = table.get(key, [])
        fields[key] = [_text(key, item) for item in (value if isinstance(value, list) else [value])]
    for key in ("id", "show"):
        if not fields.get(key, "").strip():
            raise InputError(f"the key {key!r} is missing or empty")
    if (expect := fields.get("expect", "proved")) not in VERDICTS:
        raise InputError(f"expect cannot be {expect!r}{suggestion(expect, VERDICTS)}")
    fields["steps"] = fields.pop("proof")
    return fields


def _refuse_escapes(place: str, marked: object) -> None:
    if command := toml_escapes.eaten(marked):
        raise InputError(
            f"{place}: between double quotes TOML reads the {command[:2]} of {command} as a control "
            f"character: {toml_escapes.MEND}; a name of the language has no backslash"
        )


def _keep_commands(table: dict[str, Any], marked: Mapping[str, Any]) -> list[str]:
    """Undo what TOML did to LaTeX in the prose of a table, and say so. No verdict depends on prose."""
    remarks = []
    for key in _PROSE:
        if isinstance(marked.get(key), str) and (command := toml_escapes.eaten(marked[key], prose=True)):
            table[key] = toml_escapes.as_typed(marked[key])
            remarks.append(
                f"{key}: {command} is kept as typed, but between double quotes TOML reads {command[:2]} "
                f"as an escape: {toml_escapes.MEND}"
            )
    return remarks


def _tables(document: Mapping[str, Any]) -> list[dict[str, Any]]:
    tables = document.get("claim", [])
    tables = [tables] if isinstance(tables, dict) else tables
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError("each claim starts with a line [[claim]]")
    return tables


def _claims(
    document: dict[str, Any],
    marked: dict[str, Any],
    define: dict[str, str],
    path: Path,
    text: str,
    preamble: Preamble | None,
) -> tuple[Claim, ...]:
    """`marked` is the document with its escapes marked."""
    tables, on_title = _tables(document), _keep_commands(document, marked)
    lines = [f":{number}" for number, line in enumerate(text.split("\n"), 1) if re.match(_HEADER, line)]
    claims, seen = [], set()
    for index, (table, escapes) in enumerate(zip(tables, _tables(marked), strict=True)):
        name = f"#{index + 1}"
        try:
            name = _text("id", table.get("id", "")) or name
            if name in seen:
                raise InputError("an earlier claim has the same id")
            remarks = on_title * (index == 0) + _keep_commands(table, escapes)
            fields = _fields(table)
            if fields["exists"] and companion_id(name) in seen:
                raise InputError(f"with exists it needs the id {companion_id(name)!r} too, which is taken")
            fields["remarks"] = remarks
            for key in (key for key in escapes if key not in _PROSE):
                _refuse_escapes(key, escapes[key])
        except InputError as error:
            tags = table.get("tags", [])
            tags = [tag for tag in (tags if isinstance(tags, list) else [tags]) if isinstance(tag, str)]
            fields = {"id": name, "show": "", "tags": tags, "mistake": str(error)}
        seen.update([name, companion_id(name)] if fields.get("exists") else [name])
        line = lines[index] if len(lines) == len(tables) else ""
        claims.append(
            Claim(**fields, define=define, place=f"{path}{line}: claim {name!r}", preamble=preamble)
        )
    return tuple(claims)


def _document(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text, parse_float=_Decimal)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1].strip(" \t\r") if found else ""
        mend = ""
        if re.match("Unescaped|Invalid hex", str(error)) and "\\" in line:
            mend = f": {toml_escapes.MEND}"
        elif re.search("[“”‘’]", line):
            mend = ': use straight quotes (")'
        elif re.search(r"[^\S \t]", re.sub('"[^"]*"', "", line)):
            mend = ": a pasted space here is not a plain one (a no-break space, perhaps), so type it again"
        elif re.match(r"""[^"'=#]*(\(|[^\x00-\x7f])[^=]*=""", line):
            mend = ': put the name in quotes, as in "F(n)" = "..."'
        raise InputError(f"not valid TOML: {error}{mend}" + (f"\n  {line[:100]}" if line else "")) from None
    except RecursionError:
        raise InputError("not valid TOML: it is nested too deeply") from None
    except ValueError:
        raise InputError("an integer is too long for TOML: put it in quotes") from None


def _paper(path: Path, preambles: Sequence[AnyPath]) -> ClaimFile:
    from certify.claims.marks import read_paper

    paper, claims, seen = read_paper(path, preambles), list[Claim](), set[str]()
    for table, show, define, place, mistake in paper.claims:
        texts = {key: table.pop(key, []) for key in ("assume", "integers", "exists", "proof")}
        name, fields = table["id"], dict[str, Any]()
        try:
            if mistake or name in seen or (texts["exists"] and companion_id(name) in seen):
                raise InputError(mistake or "an earlier claim has the same id")
            fields = _fields({**table, "show": "-"}) | {"steps": texts.pop("proof"), **texts}
            fields |= {"show": show, "define": define, "remarks": [] if claims else paper.remarks}
        except InputError as error:
            fields = {"id": name, "show": "", "tags": table.get("tags", []), "mistake": str(error)}
        seen.update([name, companion_id(name)] if fields.get("exists") else [name])
        claims.append(Claim(**fields, place=f"{place}: claim {name!r}", display=place))
    return ClaimFile(path, paper.title, {}, tuple(claims))


def load(path: AnyPath, preambles: Sequence[AnyPath] = ()) -> ClaimFile:
    """Read a claim file, without parsing its mathematics. Raises `InputError` if the whole is unreadable."""
    path = Path(path)
    if path.suffix.lower() == ".tex":
        return _paper(path, preambles)
    try:
        text = path.read_text(encoding="utf-8-sig")
        document = _document(text)
        _only(document, _FILE_KEYS)
        table = document.get("define", {})
        if not isinstance(table, dict):
            raise InputError("definitions go under a line [define]")
        define = {head: _text(f"the definition of {head!r}", body) for head, body in table.items()}
        marked = _document(toml_escapes.marked(text)) if "\\" in text else document
        for head, body in marked.get("define", {}).items():
            _refuse_escapes("[define]", [head, body])
        _refuse_escapes("preamble", marked.get("preamble"))
        named = document.get("preamble", [])
        own = [
            path.parent / _text("preamble", name) for name in (named if isinstance(named, list) else [named])
        ]
        claims = _claims(document, marked, define, path, text, preamble_of([*preambles, *own]))
        return ClaimFile(path, _text("title", document.get("title", "")), define, claims)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: the file is not UTF-8 text: save it as UTF-8") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def load_claims(path: Path, preambles: Sequence[AnyPath] = ()) -> ClaimFile:
    """`load`, where a file without claims is a mistake."""
    file = load(path, preambles)
    if not file.claims:
        marking = "put a line '% certify:' before each display to decide, or try every step by 'certify scan'"
        mend = marking if path.suffix.lower() == ".tex" else "each starts with a line [[claim]]"
        raise InputError(f"{path}: the file holds no claims: {mend}")
    return file
