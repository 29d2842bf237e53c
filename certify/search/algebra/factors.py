"""Writes the target as a product, and proves the sign of each factor."""

from __future__ import annotations

from gmpy2 import mpq

from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term, mul, term
from ...kernel.goals import Goal
from ...kernel.numeric.signs import Signs
from ..prover import Proof, Prover, have
from ..tools.forms import Form, form
from ..tools.terms import size


def with_signs(
    prover: Prover, goal: Goal, depth: int, found: Form, scale: mpq, parts: list[tuple[Term, mpq | int]]
) -> Proof | None:
    """Prove the sign of each factor that needs it; where one changes sign, take cases on the simplest."""
    op, context = goal.targets[0].op, goal.context
    signs, steps = Signs(context, 64), []
    for part, power in sorted(parts, key=lambda item: size(item[0])):
        strict = op != ">=" or power < 0
        span = signs.span(part)
        if (span.positive or span.negative) if strict else (span.lo >= 0 or span.hi <= 0 or power % 2 == 0):
            continue
        seen = prover.signs(context, part)
        if 1 in seen and -1 in seen:
            if op == "!=" or power % 2 == 0:
                steps.append(have(Relation(part, "!=")))
                continue

            def again(prover: Prover, branch: Goal, depth: int) -> Proof | None:
                return prover.prove(branch, 0) or with_signs(prover, branch, depth, found, scale, parts)

            return prover.cases(goal, Relation(part, ">="), depth, again, again)
        steps.append(have(Relation(-part if -1 in seen else part, ">" if strict else ">=")))
    product = mul(term(scale), *(part**power for part, power in parts))
    return prover.via(goal, [*steps, found.step(product)], depth, lambda p, rest, _: p.prove(rest, 0))


def by_factors(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    found = form(prover, goal.context, goal.targets[0].term)
    scale, parts = found.factors()
    irreducible = len(parts) == 1 and parts[0][1] == 1
    return with_signs(prover, goal, depth - 1, found, scale, parts) if parts and not irreducible else None
