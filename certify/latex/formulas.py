"""From the tokens of a formula to text of the language."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from certify.latex.cleaning import clean
from certify.latex.context import Context
from certify.latex.errors import LatexError
from certify.latex.knowledge import Unknown
from certify.latex.logic import Logic
from certify.latex.nodes import tree
from certify.latex.reader import SUM, Text
from certify.latex.relations import TRUE
from certify.latex.symbols import lone_name
from certify.latex.tokens import Token


class Reading(NamedTuple):
    text: str  # empty for an assumption that only declares integers, or real numbers
    warnings: tuple[str, ...]  # each is a choice between readings
    symbols: frozenset[str]  # its free variables and sequences
    unknowns: tuple[Unknown, ...]
    integers: frozenset[str]  # the variables that it declares to be integers
    indices: frozenset[str]  # the symbols in its indices and in the ends of its sums
    is_formula: bool


def _read(tokens: Sequence[Token], context: Context, read: Callable[[Logic], Text]) -> Reading:
    if not tokens:
        raise LatexError("the formula is empty")
    own = replace(context, unknowns=None, names={}).copy()
    own.unknowns, own.names = context.unknowns, context.names
    try:
        own.learn(tokens)
        reader = Logic(own)
        value = read(reader)
    except RecursionError:
        raise LatexError("the formula is nested too deeply", tokens[0]) from None
    return Reading(
        value.text,
        tuple(dict.fromkeys(reader.warnings)),
        frozenset(reader.symbols),
        tuple(reader.unknowns.values()),
        frozenset(reader.integers),
        frozenset(reader.indices),
        value.level < SUM or value.text.startswith("all("),
    )


def read_expression(tokens: Sequence[Token], context: Context) -> Reading:
    """One side of a relation."""
    return _read(tokens, context, lambda reader: reader.expression(tree(clean(tokens)), tokens[0]))


def read_formula(
    tokens: Sequence[Token], context: Context, *, claimed: bool = False, declaring: bool = True
) -> Reading:
    """A whole formula, as an assumption or as what is `claimed`. It may also be a lone expression.

    Unless it is `declaring`, it has no `integers`, and its text says all.
    """

    def read(reader: Logic) -> Text:
        reader.declaring = declaring
        return reader.statement(tokens, tokens[0], "show" if claimed else "assume")

    reading = _read(tokens, context, read)
    vacuous = reading.text == TRUE.text and bool(reading.symbols) and not claimed
    return reading._replace(text="") if vacuous else reading


def name_of(tokens: Sequence[Token]) -> str | None:
    """The name of a lone symbol."""
    return lone_name(tree(clean(tokens)))
