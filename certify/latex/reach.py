"""Which variables an operator binds, and how far it reaches to the right."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from certify.latex.nodes import Node, texts_of
from certify.latex.symbols import plain_name, symbol_of, word_of
from certify.latex.vocabulary import BIG, EXTREMA, FUNCTIONS, OPERATORS, RELATIONS, TIMES, UPRIGHT

_BINDING = BIG | EXTREMA


class Differential(NamedTuple):
    at: int  # of the d, or of the fraction whose numerator ends with it
    end: int
    variable: Node


def is_d(node: Node) -> bool:
    return node.sub is None and (node.text == "d" or word_of(node) == "d")


def _differential_at(nodes: Sequence[Node], at: int) -> Differential | None:
    node = nodes[at]
    if (
        is_d(node)
        and node.is_bare
        and at + 1 < len(nodes)
        and symbol_of(nodes[at + 1])
        and not is_d(nodes[at + 1])
    ):
        return Differential(at, at + 2, nodes[at + 1])
    top = node.args[0] if node.text == "\\frac" and node.is_bare else []
    if (
        len(top) > 1
        and is_d(top[-2])
        and top[-2].is_bare
        and symbol_of(top[-1])
        and not any(map(is_d, node.args[1][:1]))
    ):
        return Differential(at, at + 1, top[-1])
    return None


def differential(nodes: Sequence[Node], at: int) -> Differential | None:
    """That of the integral whose sign stands before `at`."""
    inner = 0
    while at < len(nodes) and nodes[at].text not in RELATIONS:
        if found := _differential_at(nodes, at):
            if not inner:
                return found
            inner -= 1
        inner += nodes[at].text == "\\int"
        at += 1
    return None


def bound_by(nodes: Sequence[Node], at: int) -> set[str]:
    """The names that the operator at this place binds, as far as its looks tell."""
    node = nodes[at]
    if node.text == "\\int":
        found = differential(nodes, at + 1)
        return {plain_name(found.variable) or ""} if found else set()
    below = node.sub if node.text in _BINDING and node.sub else []
    below = below[0].args[0] if texts_of(below) == ["\\substack"] else below
    signs = [place for place, one in enumerate(below) if one.text in RELATIONS]
    if len(signs) > 1 and below[signs[0]].text not in ("=", "\\in"):
        below = below[signs[0] : signs[-1]]
    elif signs:
        below = below[: signs[0]] if any(map(symbol_of, below[: signs[0]])) else below
    return {name for one in below if (name := plain_name(one))}


def free_names(nodes: Sequence[Node]) -> set[str]:
    """Those of all symbols, also in scripts, but for the ones that an operator among the nodes binds."""
    found, bound = set[str](), set[str]()
    for at, node in enumerate(nodes):
        if node.text in _BINDING:
            bound |= bound_by(nodes, at)
        parts = node.parts[-2:] if node.text in UPRIGHT else node.parts
        found |= {plain_name(node) or ""}.union(*map(free_names, parts)) - bound
    return found - {""}


def term_end(nodes: Sequence[Node], at: int) -> int:
    """The place of the next plus or minus that adds a term."""
    start = at
    while at < len(nodes):
        text, before = nodes[at].text, nodes[at - 1].text
        follows = before not in OPERATORS and before not in FUNCTIONS and before not in BIG
        if text in ("+", "-", "\\pm", "\\mp") and at > start and follows:
            break
        found = differential(nodes, at + 1) if text == "\\int" else None
        at = found.end if found else at + 1
    return at


def body_end(nodes: Sequence[Node], start: int, names: Collection[str]) -> tuple[int, bool]:
    """Where the body of an operator ends, and whether it had to take in further terms that hold its names.

    It stops before another operator that has nothing to do with them.
    """
    end, names = term_end(nodes, start), set(names)
    for at in range(start, end):
        if nodes[at].text in BIG and (nodes[start - 1].text != "\\lim" or nodes[at].text == "\\lim"):
            if (
                at > start
                and nodes[at - 1].text not in (*BIG, *FUNCTIONS)
                and names.isdisjoint(free_names(nodes[at:end]))
            ):
                if not names.isdisjoint(free_names(nodes[start:at])):
                    return at - (nodes[at - 1].text in (*TIMES, "/")), False
            names |= bound_by(nodes, at) if nodes[at].text != "\\int" else set()
    first = at = end
    while names and at < len(nodes):
        following = term_end(nodes, at)
        if not names.isdisjoint(free_names(nodes[at:following])):
            end = following
        elif any(node.text in BIG for node in nodes[at:following]):
            break
        at = following
    return end, end > first
