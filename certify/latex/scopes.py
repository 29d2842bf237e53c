"""The macros in force, as groups open and close."""

from __future__ import annotations

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from certify.latex.macros import Macro
from certify.latex.tokens import commands
from certify.latex.vocabulary import ACCENTS, FUNCTIONS, LETTERS, OPERATORS, RELATIONS, SYNONYMS

# Authors and styles redefine these for their looks alone, in ways that only TeX could follow.
_KEPT = commands(
    "left right sqrt frac dfrac binom sum prod int overline widebar text begin end label ref eqref cite tag "
    "par item [ ] ( ) \\ input chapter section subsection subsubsection paragraph footnote caption maketitle"
)
_BUILT_IN = frozenset({*LETTERS, *FUNCTIONS, *RELATIONS, *OPERATORS, *SYNONYMS, *ACCENTS})
# Those of them that LaTeX itself has. It lacks others, such as \erf, which a paper may provide.
_IN_LATEX = LETTERS | ACCENTS | commands(
    "log ln lg exp min max sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan "
    "le leq ge geq ne neq in cdot times"
)  # fmt: skip


class Macros:
    """A group's end undoes its redefinitions. A new name stays, since braces may be those of an argument."""

    def __init__(self, known: dict[str, Macro] | None = None) -> None:
        self.known = dict(known or {})
        self._undo: list[dict[str, Macro | None]] = []
        self._copy: dict[str, Macro] = {}

    def has(self, name: str) -> bool:
        """Whether `\\providecommand` would find the name taken."""
        return name in self.known or name in _IN_LATEX

    def snapshot(self) -> Mapping[str, Macro]:
        if self._copy != self.known:
            self._copy = dict(self.known)
        return self._copy

    def define(self, name: str, macro: Macro, *, everywhere: bool = False, sure: bool = True) -> None:
        """It is not `sure` under a condition that was not decided. If it then changes one, neither counts."""
        if name in _KEPT:
            return
        before = self.known.get(name)
        if not sure and before not in (None, macro):
            macro = Macro(alias=f"{name} (whose definition depends on a condition)")
        if (before or name in _BUILT_IN) and self._undo and not everywhere:
            self._undo[-1].setdefault(name, before)
        self.known[name] = macro

    def may_exceed(self, limit: int, *names: str) -> bool:
        """Whether, by their bodies, one of these macros leads to a cycle or to more expansions than that."""
        calls: dict[str, list[str]] = {}
        waiting = [name for name in names if name in self.known]
        for name in waiting:
            if name not in calls:
                calls[name] = [p for p in self.known[name].body if isinstance(p, str) and p in self.known]
                waiting += calls[name]
        counts: dict[str, int] = {}
        try:
            for name in TopologicalSorter(calls).static_order():
                counts[name] = 1 + sum(counts[other] for other in calls[name])
                if counts[name] > limit:
                    return True
        except CycleError:
            return True
        return False

    def enter(self) -> None:
        self._undo.append({})

    def leave(self) -> None:
        for name, before in self._undo.pop().items() if self._undo else ():
            if before:
                self.known[name] = before
            else:
                self.known.pop(name, None)
