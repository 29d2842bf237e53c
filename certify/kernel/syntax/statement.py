"""What a claim says: its text, and the relations that the text stands for."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from ..core.printer import write
from ..core.sequences import Sequences, entries, substitute, with_integers
from ..core.terms import ZERO, Term, replace
from ..errors import InputError
from .connectives import Link, links
from .definitions import Definitions, definitions, inside
from .parser import parse, parse_head


def links_of(known: Definitions, *formulas: Term, integers: Collection[str] = ()) -> list[list[Link]]:
    """What each surface formula says: the links of a chain or a range, else that its core term is above 0."""
    parts = [f.args if f.op in ("chain", "in") else (f,) for f in formulas]
    expanded = known.expand(*(part for group in parts for part in group))
    whole = {entry.value for entry in entries(*expanded)}.intersection(integers) if integers else ()
    core = (with_integers(value, whole) if whole else value for value in expanded)
    return [
        links(f, [next(core) for _ in f.args]) if f.op in ("chain", "in") else [Link(next(core), ">", ZERO)]
        for f in formulas
    ]


class Statement:
    """Wherever `variables` and `sequences` satisfy `hypotheses`, each of `links` is defined and holds."""

    def __init__(
        self,
        show: str,
        assume: Iterable[str] = (),
        integers: Iterable[str] = (),
        define: Mapping[str, str] | None = None,
    ) -> None:
        self.definitions = known = definitions(pairs := tuple((define or {}).items()))
        with inside("show"):
            shown = parse(show, known.arity, formula=True)
        with inside("assume"):
            assumed = [parse(text, known.arity, formula=True) for text in assume]
        with inside("integers"):
            self.integers = frozenset(self._integer(text) for text in integers)
        self.show, self.assume = shown.term, tuple(parsed.term for parsed in assumed)  # surface formulas
        # Definitions that it does not use count too: a checker has to read them.
        self.format = max(shown.format, *(parsed.format for parsed in assumed), *known.formats.values(), 1)
        if self.format > 1:
            self.definitions = known = definitions(pairs, self.integers)
        claimed, *given = links_of(known, self.show, *self.assume, integers=self.integers)
        premises = [link for group in given for link in group]
        self.links = tuple(claimed)
        self.conclusions = tuple(link.relation for link in claimed)
        self.hypotheses = tuple(part for link in premises for part in link.relation.conjuncts())
        sides = [side for link in claimed + premises for side in (link.left, link.right)]
        self.variables = tuple(sorted({name for side in sides for name in side.free}))
        self.sequences: dict[str, int] = {}  # how many indices each has
        for entry in entries(*sides) if self.format > 1 else ():
            if self.sequences.setdefault(name := entry.value, len(entry.args)) != len(entry.args):
                raise InputError(f"the sequence {name} must have the same number of indices everywhere")

    def at(self, value: Term, values: Mapping[Term, Term], sequences: Sequences) -> Term:
        """One of its terms, with these for its variables and sequences. Integers must be given integers."""
        return substitute(value, values, sequences, self.integers) if sequences else replace(value, values)

    def _integer(self, text: str) -> str:
        name, parameters = parse_head(text)
        if parameters or name in self.definitions.arity:
            raise InputError(f"{name} is a definition, so it cannot be listed as an integer variable")
        return name

    def says_the_same_as(self, other: Statement) -> bool:
        """Whether both are one statement once definitions are expanded."""
        return (
            self.conclusions == other.conclusions
            and set(self.hypotheses) == set(other.hypotheses)
            and all((name in self.integers) == (name in other.integers) for name in self.variables)
        )

    def fields(self) -> dict[str, Any]:
        """The text as parsed, with the definitions that it needs. `Statement(**fields)` reads it back."""
        define = {}
        for name in self.definitions.used_by(self.show, *self.assume):
            parameters, body = self.definitions.surface[name]
            define[f"{name}({', '.join(parameters)})" if parameters else name] = write(body)
        return {
            "define": define,
            "integers": sorted(self.integers),
            "assume": [write(assumed) for assumed in self.assume],
            "show": write(self.show),
        }
