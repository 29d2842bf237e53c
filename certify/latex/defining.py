"""The commands that define macros, environments and theorems."""

from __future__ import annotations

import re
from collections.abc import Iterator

from certify.latex.macros import FALSE, NO_VALUE, Macro, Parameter, body_of, texts
from certify.latex.state import Command, State
from certify.latex.stream import Mismatch, Stream
from certify.latex.tokens import SPACE, Token, is_command, spelled, stripped

_DEEPEST = 8  # levels of macros that `\\edef` expands
_STAR, _OPTION = Parameter("*", default=(FALSE,)), Parameter("[", ("]",))


def _name(tex: State) -> str:
    tex.stream.take("*")
    found = stripped(tex.stream.argument())
    if len(found) != 1 or not is_command(found[0].text):
        raise Mismatch
    return found[0].text


def _latex_parameters(stream: Stream) -> tuple[Parameter, ...]:
    """`[2][default]`"""
    count = spelled(stream.optional() or []).strip() or "0"
    if not re.fullmatch("[0-9]", count):
        raise Mismatch
    default = stream.optional()
    first = Parameter() if default is None else _OPTION._replace(default=texts(default))
    return (first, *[Parameter()] * 8)[: int(count)]


def _document_parameters(stream: Stream) -> tuple[Parameter, ...] | None:
    """`{s O{default} m}`. None if one is of a kind that is not read."""
    spec = Stream()
    spec.push(stream.argument())

    def parameters() -> Iterator[Parameter]:
        while spec.waiting:
            kind = spec.single().text
            if kind in ("o", "O", "g", "G", "d", "D", "r", "R"):
                pair = {"o": "[]", "g": "{}"}.get(kind.lower()) or (spec.solid().text, spec.solid().text)
                default = texts(spec.argument()) if kind.isupper() else (NO_VALUE,)
                yield Parameter(pair[0], (pair[1],), default, nests=True)
            elif kind in ("s", "t"):
                yield _STAR._replace(opening="*" if kind == "s" else spec.solid().text)
            elif kind == "m":
                yield Parameter()
            elif kind not in (SPACE, "+", "!"):
                raise Mismatch

    try:
        return tuple(parameters())
    except Mismatch:
        return None


def _macro(stream: Stream, parameters: tuple[Parameter, ...] | None) -> Macro | None:
    body = stream.argument()
    return None if parameters is None else Macro(body_of(body, len(parameters)), parameters)


def _command(tex: State, token: Token) -> None:
    name = _name(tex)
    read = _document_parameters if "Document" in token.text else _latex_parameters
    macro = _macro(tex.stream, read(tex.stream))
    if not (token.text.lower().startswith("\\provide") and tex.macros.has(name)):
        tex.define(name, macro or Macro(alias=f"{name} (whose arguments are not read)"))


def _environment(tex: State, token: Token) -> None:
    tex.stream.take("*")
    name = tex.stream.word()
    read = _document_parameters if "Document" in token.text else _latex_parameters
    opening, closing = _macro(tex.stream, read(tex.stream)), _macro(tex.stream, ())
    if opening and closing:
        tex.define(f"\\begin{{{name}}}", opening)
        tex.define(f"\\end{{{name}}}", closing)


def _def(tex: State, token: Token) -> None:
    name, pattern = tex.stream.solid().text, tex.stream.until("{")
    pieces: list[list[str]] = [[]]  # what stands before the first parameter, and after each
    rest = iter(texts(pattern[:-1]))
    for text in rest:
        if text != "#":
            pieces[-1].append(text)
        elif next(rest, None):
            pieces.append([])
        else:
            pieces[-1].append("{")
    body = body_of(tex.stream.group(pattern[-1])[:-1], len(pieces) - 1)
    if token.text in ("\\edef", "\\xdef"):
        body = tuple(inner for part in body for inner in _at_present(tex, part, name, token))
    macro = Macro(body, tuple(Parameter(closing=tuple(piece)) for piece in pieces[1:]), tuple(pieces[0]))
    if is_command(name):
        tex.define(name, macro, everywhere=token.text in ("\\gdef", "\\xdef"))


def _at_present(tex: State, part: str | int, name: str, at: Token, depth: int = 0) -> tuple[str | int, ...]:
    macro = tex.macros.known.get(part) if isinstance(part, str) else None
    if macro and depth < _DEEPEST and not (macro.parameters or macro.prefix or macro.alias):
        tex.spend(at, len(macro.body))
        return tuple(inner for one in macro.body for inner in _at_present(tex, one, name, at, depth + 1))
    return ("\\undefined",) if part == name else (part,)


def _let(tex: State, token: Token) -> None:
    if token.text in ("\\let", "\\glet"):
        name, _, other = tex.stream.solid().text, tex.stream.take("="), tex.stream.solid().text
    else:
        name, other = _name(tex), _name(tex)
    if is_command(name):
        tex.define(name, tex.macros.known.get(other) or Macro(alias=other), everywhere=token.text == "\\glet")


def _global(tex: State, token: Token) -> Token | None:
    tex.stream.take("\\long")
    for local, everywhere in (("\\def", "\\gdef"), ("\\edef", "\\xdef"), ("\\let", "\\glet")):
        if following := tex.stream.take(local):
            return DEFINING[everywhere](tex, following.saying(everywhere))
    return None


def _operator(tex: State, token: Token) -> None:
    name = _name(tex)
    tex.define(name, Macro(("\\operatorname", "{", *texts(tex.stream.argument()), "}")))


def _delimiter(tex: State, token: Token) -> None:
    """mathtools' three forms. The star and the size come first, and change only the looks."""
    stream, name, form = tex.stream, _name(tex), token.text.removeprefix("\\DeclarePairedDelimiter")
    count = len(_latex_parameters(stream)) if form else 1
    before = body_of(stream.argument(), count) if form == "XPP" else ()
    left, right = (texts(stripped(stream.argument())) or (".",) for _ in "lr")
    after = body_of(stream.argument(), count) if form == "XPP" else ()
    inner = body_of(stream.argument(), count) if form else (0,)
    body = (*before, "\\left", *left, *inner, "\\right", *right, *after)
    shifted = tuple(part + 2 if isinstance(part, int) else part for part in body)
    tex.define(name, Macro(shifted, (_STAR, _OPTION, *[Parameter()] * count)))


def _theorem(tex: State, token: Token) -> None:
    stream = tex.stream
    stream.take("*")
    if token.text == "\\declaretheorem":
        options, name = spelled(stream.optional() or []), stream.word()
        titled = re.search(r"\b(?:name|title) *= *\{?([^,}]+)", options + spelled(stream.optional() or []))
        tex.theorems[name] = titled[1] if titled else name.capitalize()
    else:
        name, _, title, _ = stream.word(), stream.optional(), stream.word(), stream.optional()
        tex.theorems[name] = title


DEFINING: dict[str, Command] = {
    **{f"\\{verb}command": _command for verb in ("new", "renew", "provide")},
    **dict.fromkeys(("\\DeclareRobustCommand", "\\newrobustcmd", "\\renewrobustcmd"), _command),
    **{f"\\{verb}DocumentCommand": _command for verb in ("New", "Renew", "Provide", "Declare")},
    **{f"\\{verb}DocumentEnvironment": _environment for verb in ("New", "Renew", "Declare")},
    **dict.fromkeys(("\\newenvironment", "\\renewenvironment"), _environment),
    **dict.fromkeys(("\\def", "\\gdef", "\\edef", "\\xdef"), _def),
    **dict.fromkeys(("\\let", "\\glet", "\\LetLtxMacro", "\\NewCommandCopy"), _let),
    **{f"\\DeclarePairedDelimiter{form}": _delimiter for form in ("", "X", "XPP")},
    **dict.fromkeys(("\\newtheorem", "\\spnewtheorem", "\\declaretheorem"), _theorem),
    "\\DeclareMathOperator": _operator,
    "\\global": _global,
}
