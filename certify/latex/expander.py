"""Expands macros and follows included files. It knows TeX's ways of defining, and none of typesetting."""

from __future__ import annotations

from certify.latex.conditionals import CHOOSING, conditional, opens_conditional
from certify.latex.defining import DEFINING
from certify.latex.macros import Macro
from certify.latex.packages import PACKAGES
from certify.latex.state import Command, Endless, State
from certify.latex.stream import Mismatch
from certify.latex.tokens import PARAGRAPH, SPACE, Source, Token, is_command, is_run

_DISPLAYS = "equation align alignat flalign gather multline eqnarray displaymath IEEEeqnarray dmath"
DISPLAYS = frozenset(name + star for name in _DISPLAYS.split() for star in ("", "*"))


class Expander(State):
    """`\\begin{name}` and `\\end{name}` come out as one token each."""

    def _obey(self, token: Token) -> Token | None:
        macro = self.macros.known.get(token.text) if token.text[-1] != "}" else None
        if macro and not macro.alias:
            if _is_internal(self, macro):
                return token
            self.expand(macro, token)
            return None
        token = token.saying(macro.alias) if macro else token
        if command := _COMMANDS.get(token.text):
            return command(self, token)
        return conditional(self, token) if opens_conditional(self, token.text) else token

    def next(self) -> Token | None:
        while token := self.stream.next():
            if is_command(token.text):
                try:
                    token = self._obey(token)
                except Mismatch:
                    token = token and token.saying(f"{token.text} (which lacks an argument)")
                except Endless:
                    if not (self.undecided and token):
                        raise
                    self.stream.waiting.clear()  # TeX may have ended it, by a condition that only it knows
                    self.conditions, self.undecided = [], 0
                    self.macros.known.pop(token.text, None)
                if token is None:
                    continue
            elif self.in_mathematics and is_run(token.text):
                self.stream.split(token)
                continue
            if token.text in ("{", "\\begingroup", "\\bgroup"):
                self.macros.enter()
            elif token.text in ("}", "\\endgroup", "\\egroup"):
                self.macros.leave()
            return token
        return None


def _is_internal(tex: State, macro: Macro) -> bool:
    """Whether it calls on the insides of LaTeX, as the macros of a journal's style do."""
    return any(
        isinstance(part, str) and "@" in part[1:] and part != "\\@"
        for part in macro.body
        if part not in tex.macros.known and part not in _COMMANDS
    )


def _environment(tex: State, token: Token) -> Token | None:
    taken = tex.stream.braced()
    name, opens = tex.expanded(taken[1:-1]), token.text == "\\begin"
    end = max(token.end, taken[-1].end) if taken[-1].source is token.source else token.end
    mark = token._replace(text=f"{token.text}{{{name}}}", end=end)
    if opens and name in tex.verbatim and tex.stream.lexers and not tex.stream.waiting:
        tex.stream.lexers[-1].skip_past(f"\\end{{{name}}}")
        return token.saying(PARAGRAPH if not tex.in_mathematics else mark.text)
    own = name not in DISPLAYS and name not in ("cases", "split", "aligned", "document")
    macro = tex.macros.known.get(mark.text) if own else None
    if name != "document":  # what its body defines still holds where it serves as a preamble
        (tex.macros.enter if opens else tex.macros.leave)()
    if macro is None or _is_internal(tex, macro):
        return mark
    if opens:
        tex.expand(macro, mark)
        return None if tex.in_mathematics else mark
    tex.stream.push([mark.saying("\\@ended"), mark])
    tex.expand(macro, mark)
    return None


def _ended(tex: State, token: Token) -> Token | None:
    mark = tex.stream.single()
    return None if tex.in_mathematics else mark


def _input(tex: State, token: Token) -> None:
    folder = tex.expanded(tex.stream.argument()) if "import" in token.text else ""
    tokens = tex.stream.braced()
    if tokens[0].text == "{":
        tokens = tokens[1:-1]
    else:  # plain TeX's form, which a space ends
        while (more := tex.stream.next()) and more.text != SPACE and not is_command(more.text):
            if is_run(more.text):
                tex.stream.split(more)
            else:
                tokens.append(more)
        tex.stream.push([more] if more else [])
    name = f"{folder}/" * bool(folder) + tex.expanded(tokens).strip('"')
    tex.include(name, ".tex", token)


def _package(tex: State, token: Token) -> None:
    tex.stream.optional()
    names = [name.strip() for name in tex.expanded(tex.stream.argument()).split(",")]
    tex.stream.push([token.saying(t) for name in names for t in ("\\@package", "{", *name, "}")])
    if "class" in token.text.lower():
        tex.stream.waiting[-1] = token.saying("\\@class")


def _load(tex: State, token: Token) -> None:
    name, suffix = tex.stream.word(), ".cls" if token.text == "\\@class" else ".sty"
    if name + suffix in tex.packages:
        return
    tex.packages.add(name + suffix)
    if name in PACKAGES:
        tex.stream.open(Source(name + suffix, PACKAGES[name]))
    else:
        tex.include(name + suffix, "", token)


def _skip_text(tex: State, token: Token) -> None:
    if tex.stream.lexers:
        tex.stream.lexers[-1].skip_past("\\ExplSyntaxOff" if token.text == "\\ExplSyntaxOn" else None)


def _csname(tex: State, token: Token) -> None:
    name = tex.expanded(tex.stream.until(["\\endcsname"])[:-1])
    tex.stream.push([token.saying(f"\\{name}")])


def _expandafter(tex: State, token: Token) -> None:
    held = [tex.stream.single()]
    while (following := tex.stream.single()).text == token.text:
        held.append(tex.stream.single())
    macro = tex.macros.known.get(following.text)
    if macro and not macro.alias:
        tex.expand(macro, following)
    elif following.text in ("\\csname", "\\else", "\\fi"):
        if kept := _COMMANDS[following.text](tex, following):
            tex.stream.push([kept.saying("\\ifundecided@end")])
    else:
        tex.stream.push([following])
    tex.stream.push(held)


def _ensuremath(tex: State, token: Token) -> None:
    ends = [] if tex.in_mathematics else [token.saying("\\("), token.saying("\\)")]
    tex.stream.push([*ends[:1], *tex.stream.argument(), *ends[1:]])


def _quote(tex: State, token: Token) -> Token:
    tex.stream.single()
    return token


def _mathchoice(tex: State, token: Token) -> None:
    displayed, *_ = (tex.stream.argument() for _ in range(4))
    tex.stream.push(displayed)


def _verbatim(tex: State, token: Token) -> None:
    tex.verbatim.add(tex.stream.word())


_COMMANDS: dict[str, Command] = {
    **DEFINING,
    **CHOOSING,
    **dict.fromkeys(("\\begin", "\\end"), _environment),
    **dict.fromkeys(("\\input", "\\include", "\\subfile", "\\import", "\\subimport"), _input),
    **dict.fromkeys(("\\usepackage", "\\RequirePackage", "\\documentclass", "\\LoadClass"), _package),
    **dict.fromkeys(("\\@package", "\\@class"), _load),
    **dict.fromkeys(("\\endinput", "\\ExplSyntaxOn"), _skip_text),
    **dict.fromkeys(("\\excludecomment", "\\lstnewenvironment", "\\DefineVerbatimEnvironment"), _verbatim),
    **dict.fromkeys(("\\protect", "\\relax", "\\xspace", "\\long"), lambda tex, token: None),
    **dict.fromkeys(("\\string", "\\noexpand", "\\meaning"), _quote),
    "\\AtBeginDocument": lambda tex, token: tex.stream.push(tex.stream.argument()),
    "\\@ended": _ended,
    "\\csname": _csname,
    "\\mathchoice": _mathchoice,
    "\\expandafter": _expandafter,
    "\\ensuremath": _ensuremath,
}
