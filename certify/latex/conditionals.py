"""The commands that choose between texts. One that cannot be decided stays, with both its branches."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable

from certify.latex.macros import NO_VALUE, TRUE, Macro, texts
from certify.latex.state import Command, State
from certify.latex.stream import Mismatch
from certify.latex.tokens import Token, is_command, spelled, stripped

# These begin with "if" and have no \fi.
_WITHOUT_FI = re.compile(
    r"\\if(f|thenelse|(str|def|cs|num|dim)[a-z]{3,}|blank|toggle|bool(expr)?|def|undef)(?<!defined)(?<!csname)"
)
_ORDER = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


def opens_conditional(tex: State, name: str) -> bool:
    if macro := tex.macros.known.get(name):
        name = macro.alias
    return name.startswith("\\if") and not _WITHOUT_FI.fullmatch(name)


def _skip(tex: State, ends: tuple[str, ...], at: Token) -> str:
    """Pass over a branch and its comments, and say what ends it."""
    depth, comments = 0, len(tex.stream.comments)
    while token := tex.stream.next():
        if not depth and token.text in ends:
            del tex.stream.comments[comments:]
            return token.text
        depth += opens_conditional(tex, token.text) - (token.text == "\\fi")
    tex.note(f"{at.text} has no \\fi, so all that follows it is passed over", at)
    return "\\fi"


def _meaning(tex: State, name: str) -> Macro | None:
    """None for a command that is not the author's."""
    if name in ("\\empty", "\\@empty"):
        return Macro()
    return tex.macros.known.get(name) or (None if is_command(name) else Macro(alias=name))


def _same_meaning(tex: State) -> bool | None:
    first, second = tex.stream.single().text, tex.stream.single().text
    meanings = _meaning(tex, first), _meaning(tex, second)
    return True if first == second else meanings[0] == meanings[1] if any(meanings) else None


def _same_character(tex: State) -> bool | None:
    """Also in the test for an empty argument, `\\if\\relax\\detokenize{#1}\\relax`."""
    first = tex.stream.single().text
    if tex.stream.take("\\detokenize"):
        return not tex.stream.argument() and tex.stream.single().text == first
    second = tex.stream.single().text
    return None if is_command(first) or is_command(second) else first == second


def _comparison(tex: State) -> bool | None:
    text = ""
    while len(text) < 40 and re.fullmatch(r"-?\d* ?([<=>] ?-?\d*)?", text):
        token = tex.stream.single()
        macro = tex.macros.known.get(token.text)
        if macro and macro.body and not macro.parameters and re.search(r"(^|[<=>] ?)$", text):
            tex.stream.push([token.saying(str(part)) for part in macro.body])
            tex.spend(token, len(macro.body))
        else:
            text += token.text
    tex.stream.push([token])
    found = re.match(r"(-?\d+) ?([<=>]) ?(-?\d+)", text)
    return found and _ORDER[found[2]](int(found[1]), int(found[3]))


_TESTS: dict[str, Callable[[State], bool | None]] = {
    "\\iftrue": lambda tex: True,
    "\\iffalse": lambda tex: False,
    "\\ifmmode": lambda tex: tex.in_mathematics,
    "\\ifdefined": lambda tex: tex.stream.single().text in tex.macros.known or None,
    "\\ifx": _same_meaning,
    "\\if": _same_character,
    "\\ifnum": _comparison,
}


def conditional(tex: State, token: Token, negated: bool = False) -> Token | None:
    holds = _TESTS[token.text](tex) if token.text in _TESTS else None
    holds = None if holds is None else holds != negated
    if holds is not False or _skip(tex, ("\\else", "\\fi"), token) == "\\else":
        tex.conditions.append(holds is not None)
        tex.undecided += holds is None
    return token if holds is None else None


def _unless(tex: State, token: Token) -> Token | None:
    test = tex.stream.solid()
    if not opens_conditional(tex, test.text):
        tex.stream.push([test])
        return token
    return conditional(tex, test.saying(tex.macros.known.get(test.text, Macro()).alias or test.text), True)


def _else(tex: State, token: Token) -> Token | None:
    if not (tex.conditions and tex.conditions[-1]):
        return token
    _skip(tex, ("\\fi",), token)
    return _fi(tex, token)


def _fi(tex: State, token: Token) -> Token | None:
    if not tex.conditions:
        return token
    decided = tex.conditions.pop()
    tex.undecided -= not decided
    return None if decided else token


def _set_flag(tex: State, token: Token) -> None:
    """`\\newif\\ifdraft`, and the booleans and toggles of packages."""
    if token.text == "\\newif":
        name, value = tex.stream.solid().text.removeprefix("\\if"), "false"
    else:
        name = tex.stream.word()
        value = (
            tex.stream.word().lower() if "set" in token.text else "true" if "true" in token.text else "false"
        )
    tex.define(f"\\if{name}", Macro(alias=f"\\if{value}"), everywhere=True)
    for value in ("true", "false"):
        tex.define(f"\\{name}{value}", Macro(("\\setboolean", "{", *name, "}", "{", *value, "}")))


def _flag(tex: State, name: str) -> bool | None:
    return {"\\iftrue": True, "\\iffalse": False}.get(tex.macros.known.get(f"\\if{name}", Macro()).alias)


def _ifthenelse(tex: State) -> bool | None:
    test = tex.stream.word()
    if found := re.fullmatch(r"\\boolean\{(\w+)\}", test):
        return _flag(tex, found[1])
    if found := re.fullmatch(r"\\isempty\{(.*)\}", test):
        return not found[1]
    found = re.fullmatch(r"\\equal\{([^{}]*)\}\{([^{}]*)\}", test)
    if not found or any(side in tex.macros.known for side in found.groups()):
        return None
    return found[1] == found[2]


def _known_only_to_tex(tex: State) -> None:
    tex.stream.argument()


def _is(tex: State, text: str) -> bool:
    return texts(tex.stream.argument()) == (text,)


_CHOICES: dict[str, Callable[[State], bool | None]] = {
    "\\ifthenelse": _ifthenelse,
    "\\ifblank": lambda tex: not stripped(tex.stream.argument()),
    "\\ifstrempty": lambda tex: not tex.stream.argument(),
    "\\ifstrequal": lambda tex: tex.stream.word() == tex.stream.word(),
    **dict.fromkeys(("\\iftoggle", "\\ifbool"), lambda tex: _flag(tex, tex.stream.word())),
    "\\@ifundefined": lambda tex: False if f"\\{tex.stream.word()}" in tex.macros.known else None,
    **dict.fromkeys(("\\@ifpackageloaded", "\\@ifclassloaded"), _known_only_to_tex),
    "\\IfNoValue": lambda tex: _is(tex, NO_VALUE),
    "\\IfValue": lambda tex: not _is(tex, NO_VALUE),
    "\\IfBoolean": lambda tex: _is(tex, TRUE),
}


def _choose(tex: State, token: Token) -> None:
    """A test, and then its branches as arguments."""
    name = token.text.rstrip("TF")
    holds = _CHOICES[name](tex)
    branches = {letter: tex.stream.argument() for letter in token.text.removeprefix(name) or "TF"}
    if holds is None:
        marks = [token.saying(text) for text in ("\\ifundecided", "\\else", "\\fi")]
        tex.stream.push([marks[0], *branches["T"], marks[1], *branches["F"], marks[2]])
    else:
        tex.stream.push(branches.get("T" if holds else "F", []))


def _look_ahead(tex: State, token: Token) -> None:
    wanted = "*" if token.text == "\\@ifstar" else spelled(tex.stream.argument())
    if not wanted:
        raise Mismatch
    then, otherwise = tex.stream.argument(), tex.stream.argument()
    found = tex.stream.take(wanted)
    tex.stream.push([*then, *[found] * (token.text != "\\@ifstar")] if found else otherwise)


_FLAGS = "newif newboolean setboolean newtoggle settoggle toggletrue togglefalse newbool booltrue boolfalse"
CHOOSING: dict[str, Command] = {
    **{name + end: _choose for name in _CHOICES for end in (("TF", "T", "F") if "If" in name else ("",))},
    **{f"\\{name}": _set_flag for name in _FLAGS.split()},
    **dict.fromkeys(("\\@ifstar", "\\@ifnextchar"), _look_ahead),
    "\\unless": _unless,
    "\\else": _else,
    "\\fi": _fi,
}
