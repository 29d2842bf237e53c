"""A claim with `exists`: a statement in which some names are constants that are yet to be chosen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from gmpy2 import mpq

from certify.kernel.core.relations import Relation, condition
from certify.kernel.core.sequences import entries
from certify.kernel.core.terms import ZERO, Term, coefficient, replace, subterms, var
from certify.kernel.errors import InputError
from certify.kernel.syntax.definitions import inside
from certify.kernel.syntax.statement import Statement
from certify.language.clauses import clauses
from certify.language.reading import read_head, read_plain
from certify.language.sources import limit_variables

MAX_CONSTANTS = 12


def _slope(value: Term, name: str) -> mpq | None:
    """The rational a for which the term is a*name plus something without that name, if there is one."""
    if name not in value.free or value.op == "var":
        return mpq(name in value.free)
    if value.op == "add":
        slopes = [slope for arg in value.args if (slope := _slope(arg, name)) is not None]
        return sum(slopes, mpq(0)) if len(slopes) == len(value.args) else None
    scale, rest = coefficient(value)
    inner = None if rest is value else _slope(rest, name)
    return None if inner is None else scale * inner


def _bounds(relation: Relation, constant: str, variable: str) -> bool:
    """Whether it compares the variable with the constant, or with the constant plus an integer."""
    value = relation.term
    if value.free != {constant, variable} or not (slope := _slope(value, variable)):
        return False
    offset = replace(value, {var(constant): ZERO, var(variable): ZERO})
    return _slope(value, constant) == -slope and offset.op == "num" and not offset.value % slope


def _direction(relation: Relation, name: str) -> int:
    """1 if it is an inequality that a greater value of the name only helps, -1 if only harms, else 0."""
    slope = _slope(relation.term, name) if relation.op in (">", ">=") else None
    return 0 if not slope else 1 if slope > 0 else -1


class Template:
    """`fields` are `define`, `integers`, `assume` and `show`. Raises `InputError`."""

    def __init__(self, fields: Mapping[str, Any], exists: Iterable[str]) -> None:
        self._fields = fields
        self.statement = read_plain(fields)  # here the constants count as variables
        with inside("exists"):
            self.names = tuple(dict.fromkeys(map(self._name, exists)))
            if len(self.names) > MAX_CONSTANTS:
                raise InputError(f"{len(self.names)} constants are past the limit of {MAX_CONSTANTS}")
            for name in self.names:
                self._require_one_meaning(name)
        self.variables = tuple(name for name in self.statement.variables if name not in self.names)
        self.clauses = clauses(self.statement.conclusions)

    def _name(self, text: str) -> str:
        name, parameters = read_head(text)
        if parameters:
            raise InputError(f"{name} must be a constant, so it cannot have parameters")
        if name in self.statement.definitions.arity:
            raise InputError(f"{name} has a definition, so it cannot also be looked for: rename one of them")
        if name not in self.statement.variables:
            known = ", ".join(self.statement.variables) or "none"
            raise InputError(f"{name} does not occur in the claim, whose free names are: {known}")
        return name

    def _require_one_meaning(self, name: str) -> None:
        """A definition hides a function or a word of the same name, and so could change the reading."""
        before = self.statement
        try:
            after = self.instance({name: "1"})
        except InputError:
            after = None
        if (
            after is None
            or name in before.sequences
            or name in limit_variables(before) & before.integers
            or (after.show, after.assume) != (before.show, before.assume)
            or not before.definitions.surface.items() <= after.definitions.surface.items()
        ):
            raise InputError(f"{name} has another meaning here too: give the constant another name")

    def fields(self, values: Mapping[str, str]) -> dict[str, Any]:
        """Those of the claim that these values make."""
        define = {**self._fields["define"], **values}
        return {**self._fields, "define": define, "integers": sorted(self.statement.integers - values.keys())}

    def instance(self, values: Mapping[str, str]) -> Statement:
        return Statement(**self.fields(values))

    @cached_property
    def whole(self) -> frozenset[str]:
        """The constants that must be integers: those so listed, and those that bound an integer variable."""
        stated = [*self.statement.hypotheses, *self.statement.conclusions]
        parts = subterms(*(relation.term for relation in stated), deep=True)
        relations = stated + [condition(part) for part in parts if part.op == "if"]
        integers = self.statement.integers.intersection(self.variables)
        found = {
            name
            for relation in relations
            for name in relation.term.free.intersection(self.names)
            if any(_bounds(relation, name, variable) for variable in relation.term.free & integers)
        }
        return self.statement.integers.intersection(self.names) | found

    @cached_property
    def conditions(self) -> list[Relation]:
        """The hypotheses and guards that say something of the variables or the sequences."""
        guards = (guard for clause in self.clauses for guard in clause.guards)
        given = (*self.statement.hypotheses, *guards)
        return [one for one in given if not one.term.free.issubset(self.names) or entries(one.term)]

    @cached_property
    def bounding(self) -> frozenset[str]:
        """The constants that stand in those."""
        return frozenset(name for relation in self.conditions for name in relation.term.free & {*self.names})

    def _is_threshold(self, name: str) -> bool:
        """Whether a lower value only claims more, so that where one value fails, all below it do."""
        conditions = [relation for relation in self.conditions if name in relation.term.free]
        guards = (guard for clause in self.clauses for guard in clause.guards)
        claimed = (clause.relation for clause in self.clauses)
        return (
            bool(conditions)
            and all(_direction(r, name) < 0 for r in (*conditions, *guards) if name in r.term.free)
            and all(_direction(r, name) > 0 and r.term.free == {name} for r in claimed if name in r.term.free)
        )

    @cached_property
    def threshold(self) -> str | None:
        """The constant whose least value is asked for: the n0 of `n >= n0`, if there is just one such."""
        found = [name for name in self.whole if self._is_threshold(name)]
        return found[0] if len(found) == 1 else None

    def companion_fields(self, values: Mapping[str, str], verdict: str) -> dict[str, Any]:
        """The claim whose verdict settles whether the threshold, an integer numeral in `values`, is least.

        `proved` is that of the claim for every threshold. Any other is that of the claim with one less.
        """
        name = self.threshold or ""
        if verdict != "proved":
            return self.fields({**values, name: str(mpq(values[name]) - 1)})
        fields = self.fields({other: value for other, value in values.items() if other != name})
        return fields | {"integers": sorted({*fields["integers"], name})}


def companion_id(id: str) -> str:
    """The id of the entry that settles whether the threshold of a claim is the least."""
    return f"{id}:least"
