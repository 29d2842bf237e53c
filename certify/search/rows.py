"""What the table of strategies is made of."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from .prover import Strategy
from .shape import Shape

Condition = Callable[[Shape], object]


class Budget(Enum):
    ALL = auto()  # whatever the goal itself has: for a strategy that is quick, or that limits itself
    SHARE = auto()  # a part of that, so that a hopeless attempt leaves some work for the rows below
    SHARES = auto()  # a few shares, for a strategy whose subgoals each need one


class Skip(Enum):
    """The rows that would only repeat a failure, once a strategy has failed on an equivalent goal."""

    NOTHING = auto()
    STAGE = auto()
    EVERYTHING = auto()


def always(shape: Shape) -> bool:
    return True


class Row(NamedTuple):
    load: Callable[[], Strategy]  # an entry of the catalogue
    when: Condition = always
    budget: Budget = Budget.ALL
    depth: int | None = None  # how many more reductions the goal must allow, if the row needs any
    skips: Skip = Skip.NOTHING

    @property
    def name(self) -> str:
        return self.load.__name__


class Stage:
    """Rows with a condition in common. If a `final` stage applies, no later one is tried."""

    def __init__(self, *rows: Row, when: Condition = always, final: bool = False) -> None:
        self.rows, self.when, self.final = rows, when, final
