"""Norms, probabilities and other quantities that the language lacks: each is refused, or gets a name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count

from certify.latex.knowledge import Unknown
from certify.latex.nodes import Node, look, tokens_of
from certify.latex.reach import free_names
from certify.latex.reader import Reader, Text
from certify.latex.symbols import Symbol, plain_name, symbol_of
from certify.latex.tokens import spelled

_DESCRIPTIONS = {
    "norm": "a norm", "inner": "an inner product", "probability": "a probability",
    "expectation": "an expectation", "variance": "a variance", "cardinality": "the size of a set",
    "order": "an order of growth", "indicator": "an indicator of a set", "extremum": "an extremum over a set",
    "sum": "a sum or product without a range of integers", "other": "a quantity that the language lacks",
}  # fmt: skip
_HEADS = {
    **dict.fromkeys(("Pr", "Prob", "P_bb", "P_bf"), "probability"),
    **dict.fromkeys(("E_bb", "E_bf", "Ex", "Exp"), "expectation"),
    **dict.fromkeys(("Var", "var", "V_bb"), "variance"),
    **dict.fromkeys(("O", "O_cal", "O_tilde", "O_cal_tilde", "Omega_tilde", "Theta_tilde"), "order"),
    **dict.fromkeys(("card", "Card"), "cardinality"),
}
# These are such operators only where they do not stand alone.
_LIKELY_HEADS = {
    "P": "probability",
    "E": "expectation",
    **dict.fromkeys(("o", "Omega", "Theta", "varOmega", "varTheta"), "order"),
}
_BRACKETED = {"norm": ["norm"], "inner": ["inner"], "cardinality": ["size"], "indicator": ["ind"]}
_LONGEST_NAME = 24


def _words(nodes: Sequence[Node]) -> Iterator[str]:
    for node in nodes:
        if (symbol := symbol_of(node)) and (name := plain_name(node)):
            yield name.replace("_bb", "").rstrip("_")
            yield from _words(symbol.power)
            continue
        if node.is_number or (re.fullmatch(r"\\[A-Za-z]+", node.text) and not node.args and not node.inside):
            yield node.text.lstrip("\\").replace(".", "_")
        for part in node.parts:
            yield from _words(part)


def _wanted(nodes: Sequence[Node], kind: str) -> str:
    """A short name that says what it stands for. Its `_of` keeps it apart from those of variables."""
    first, *rest = [*_BRACKETED.get(kind, []), *_words(nodes)] or ["value"]
    first = first if first[0].isalpha() else f"value_{first}"
    return "_".join([first[:_LONGEST_NAME], "of", "_".join(rest)[:_LONGEST_NAME]]).rstrip("_")


def kind_of(symbol: Symbol, alone: bool, bracket: str) -> str | None:
    """What kind of quantity this symbol makes of its argument."""
    likely = _LIKELY_HEADS.get(symbol.stem) if symbol.style or not alone else None
    if likely and not symbol.style and bracket != "[" and (symbol.sub or symbol.marks):
        return None
    return _HEADS.get(symbol.stem, likely)


def unknown(reader: Reader, nodes: Sequence[Node], kind: str, head: str = "") -> Text:
    """The same printed thing has the same name. One that holds the index of a sum is a sequence."""
    known = reader.known
    if known.unknowns is None:
        if kind == "function":
            reader.refuse(
                nodes, f"calls a function that is not known: define {head}, or write \\cdot for a product"
            )
        reader.refuse(nodes, f"is {_DESCRIPTIONS[kind]}, which cannot be read: put a variable in its place")
    symbols, printed = free_names(nodes), look(nodes)
    indices = [name for name in reader.bound if name in symbols]
    if not all(reader.bound[name] for name in indices):
        reader.refuse(
            nodes, "depends on the variable of an integral, a limit or a derivative, in an unknown way"
        )
    for number, name in enumerate(indices):  # so that the name of an index does not matter
        printed = re.sub(rf"(?<![\\\w])\\?{name}(?![A-Za-z0-9])", f"#{number}", printed)
    wanted = name = _wanted(nodes, kind)
    for one in known.unknowns.values() if indices else ():
        wanted = name = one.name if one.look == printed else name
    for number in count(2):
        if name not in known.unknowns or known.unknowns[name].look == printed:
            break
        name = f"{wanted}_{number}"
    name = known.name_for(printed, name, "[" * bool(indices))
    found = Unknown(name, kind, spelled(tokens_of(nodes)), frozenset(symbols), len(indices), head, printed)
    reader.unknowns[name] = known.unknowns.setdefault(name, found)
    reader.use(name)
    return Text(f"{name}[{', '.join(indices)}]" if indices else name)
