"""Chains that commas join, such as `x, y > 0` and `i = 1, \\dots, n`, put together again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from certify.latex.nodes import Node, texts_of, tree
from certify.latex.reach import free_names
from certify.latex.splitting import Chain, Sign
from certify.latex.symbols import lone_name

Item = list[Node]


@dataclass
class Fact:
    """A chain in which each side is a list. Without signs, it is a list alone."""

    sides: list[list[Item]]
    signs: list[Sign]
    doubtful: bool = False  # it is `0 < p, q < 1`

    @property
    def relations(self) -> list[str]:
        return [sign.relation for sign in self.signs]

    @property
    def nodes(self) -> list[Node]:
        """For messages."""
        found: list[Node] = []
        for side, sign in zip(self.sides, [None, *self.signs], strict=True):
            found += [Node(sign.token.text, [sign.token])] if sign else []
            for at, item in enumerate(side):
                found += [Node(",", [item[0].token.saying(",")]), *item] if at and item else item
        return found

    def names(self, side: int) -> list[str]:
        """Those of a side that lists only symbols."""
        names = [name for item in self.sides[side] if (name := lone_name(item))]
        return names if len(names) == len(self.sides[side]) else []


def is_dots(item: Sequence[Node]) -> bool:
    return texts_of(item) == ["\\dots"]


def _shares_a_middle(before: Fact, after: Fact) -> bool:
    relations = {relation[0] for relation in before.relations + after.relations}
    lone = before.names(-1) and after.names(0) and not before.names(0)
    lone = lone and set(after.names(0)).isdisjoint(free_names(before.nodes))
    return bool(lone) and relations in ({"<"}, {">"}) and len(before.signs) == len(after.signs) == 1


def facts(chains: Sequence[Chain]) -> list[Fact]:
    """The chains are those between which only commas stand."""
    found: list[Fact] = []
    loose: list[Item] = []
    for chain in chains:
        sides = [[tree(side)] for side in chain.sides]
        if not chain.signs:
            item = sides[0][0]
            counts = is_dots(item) or (len(item) == 1 and item[0].is_number)
            if found and not loose and (counts or is_dots(found[-1].sides[-1][-1])):
                found[-1].sides[-1].append(item)
            elif found and is_dots(item) and found[-1].relations == ["="]:
                found[-1].sides[-1] += [*loose, item]
                loose = []
            else:
                loose.append(item)
            continue
        fact = Fact([loose + sides[0], *sides[1:]], list(chain.signs))
        loose = []
        if found and _shares_a_middle(found[-1], fact):
            before = found.pop()
            middle = before.sides[1] + fact.sides[0]
            fact = Fact([before.sides[0], middle, fact.sides[1]], before.signs + fact.signs, doubtful=True)
        found.append(fact)
    if found:
        found[-1].sides[-1] += loose
    return found or [Fact([loose], [])]
