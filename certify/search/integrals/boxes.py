"""Proves an inequality between integrals with bounded parameters, by quadrature on boxes of those."""

from __future__ import annotations

from gmpy2 import mpq

from ...kernel.goals import Goal
from ...kernel.numeric.signs import Signs
from ..prover import SIGN, Proof, Prover
from ..sums.plain import Work
from ..tools.analytic import analytic_parts
from ..tools.numbers import cut
from ..tools.terms import moving
from .quadrature import by_quadrature

_MOST_CUTS = 14  # the error falls only in step with the width of a box


def _on_box(prover: Prover, goal: Goal, names: list[str], cuts: int) -> Proof | None:
    if goal.context.void:
        return [["empty"]]
    work, ranges = Work(prover, goal), goal.context.ranges
    parts = analytic_parts(*(value for value, _ in goal.targets))
    if all(by_quadrature(work, part, 8 + cuts) for part in parts):
        if all(map(Signs(work.goal.context, 64).shows, goal.targets)):
            return work.finish([SIGN])
    name = max(names, key=lambda name: mpq(ranges[name].hi) - mpq(ranges[name].lo))
    if cuts == _MOST_CUTS or ranges[name].point:
        return None
    proof: Proof = [["split", name, str(cut(ranges[name], name in goal.context.integers))]]
    for half in prover.apply(goal, proof[0]) or ():
        if (found := _on_box(prover, half, names, cuts + 1)) is None:
            return None
        proof += found
    return proof


def by_parameter_boxes(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    value = goal.targets[-1].term
    names, parts = moving(goal.context, value), analytic_parts(value)
    bounded = all(end is not None for name in names for end in goal.context.ranges[name][:2])
    proper = all(part.op == "integral" and len(part.args) == 2 for part in parts)
    return _on_box(prover, goal, names, 0) if names and parts and bounded and proper else None
