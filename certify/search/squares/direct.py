"""The strategies that lose nothing on the way to a polynomial."""

from __future__ import annotations

from ...kernel.core.printer import write
from ...kernel.core.relations import Relation
from ...kernel.core.terms import add, mul
from ...kernel.goals import Goal
from ..prover import SIGN, Proof, Prover
from .radicals import radical_sum
from .systems import System, work_of
from .writing import equal_to


def by_sums_of_squares(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Clear the denominators. A root is a variable with an equation, and a call is one with bounds."""
    system = System(prover, goal, work_of(prover, "squares"), rooted=True)
    equal = system.evident_form(*system.target)
    return system.finished(equal_to(equal)) if equal else None


def by_common_power(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """p >= q follows from p >= 0 and p^n >= q^n, for two products of roots and rational functions."""
    system = System(prover, goal, work_of(prover, "power"))
    f, op = system.target
    parts = radical_sum(system.atoms, f)
    if parts is None or len(parts) != 2:
        return None
    n = parts[0].count_with(parts[1])
    for greater, lesser in (parts, parts[::-1]):
        gap = system.atoms.factored(greater.power(n) - lesser.negated().power(n))
        p = greater.term
        if system.establish(Relation(greater.coefficient_term, op)) and system.establish(Relation(gap, op)):
            q = p + -f  # which is not negative where the target fails
            divisor = add(*(mul(*[p] * i, *[q] * (n - 1 - i)) for i in range(n)))
            return system.finished([["cases", write(f), op], SIGN, SIGN, *equal_to(gap / divisor)])
    return None
