"""What the search can learn of an integral. Each function extends the work, or leaves it and says no."""

from __future__ import annotations

from ...kernel.core.terms import Term
from ...kernel.numeric.signs import Signs
from ..analysis.naming import adopt
from ..sums.plain import Work
from ..tools.analytic import analytic_parts
from ..tools.terms import moving
from .antiderivatives import by_antiderivative, plain_antiderivative, sympy_antiderivative
from .classical import by_classical_form
from .comparison import by_comparison, by_continuity
from .divergence import absurd as absurd
from .ranges import Integral
from .rectangles import by_rectangles
from .tails import enclose as enclose

_ROUGH_BITS = 4


def exact(work: Work, node: Term, depth: int) -> bool:
    whole = Integral(work.prover, work.goal.context, node)
    return (
        by_antiderivative(work, whole, plain_antiderivative(whole, whole.f), depth)
        or by_classical_form(work, whole, depth)
        or by_antiderivative(work, whole, sympy_antiderivative(whole, whole.f), depth)
    )


def converges(work: Work, node: Term, depth: int) -> bool:
    context = work.goal.context
    if by_continuity(work, Integral(work.prover, context, node), depth):
        return True
    return (not moving(context, node) and enclose(work, node, _ROUGH_BITS, depth)) or exact(work, node, depth)


def bound(work: Work, node: Term, side: int, op: str, other: Term, depth: int) -> bool:
    trial = work.fork()
    for part in analytic_parts(node, other):
        if part.op == "integral" and part not in Signs(trial.goal.context, 64).have_values:
            by_continuity(trial, Integral(work.prover, trial.goal.context, part), depth)
    whole = Integral(work.prover, trial.goal.context, node)
    found = by_rectangles(trial, node, side, op, other) or by_comparison(trial, whole, side, op, other, depth)
    return found and adopt(work, trial)
