"""Keeps the Gamma family away from its poles, and brings binomial coefficients into their triangle."""

from __future__ import annotations

from functools import partial

from ...kernel.algebra.normal import Normal
from ...kernel.core.relations import Relation
from ...kernel.core.terms import PI, Term, call, subterms
from ...kernel.goals import Goal, established
from ...kernel.numeric.signs import Signs
from ..prover import SIGN, Proof, Prover, Step, have
from ..tools.lemmas import equal_to, with_lemma
from ..tools.terms import text


def by_pole_cases(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A call has a value as its argument is positive in one case, and no integer in the other.

    A hypothesis that mentions the call keeps that, so that the cases of several calls do not multiply.
    """
    signs = Signs(goal.context, 64)
    for part in subterms(*(value for value, op in goal.targets if op == "defined")):
        if part.op in ("gamma", "polygamma") and not signs.in_domain(part):
            u, mention = part.args[-1], Relation(part**2, ">=")
            off_integers = have(Relation(call("sin", PI * u), "!="))
            wanted = Goal(goal.context, established(mention))
            proof = prover.via(wanted, [["cases", text(u), ">"], off_integers], depth)
            return with_lemma(prover, goal, mention, proof, [], depth, Prover.prove)
    return None


def _multiples(goal: Goal, of: Term, within: Term) -> list[tuple[Term, Term]]:
    """The waves in a term that are multiples of another, each written as such."""
    ring, found = Normal(goal.context), []
    for part in subterms(within):
        if part.op in ("sin", "cos") and part.free and part is not of:
            ratio = ring.factor(ring.poly(part)).times(ring.factor(ring.poly(of)).to_the(-1))
            if all(power > 0 for _, power in ratio.powers):
                found.append((part, of * ring.term(ring.expand(ratio))))
    return found


def by_excluded_zeros(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A wave is not 0, since a hypothesis fails where it is: sin(x), if sin(2*x) is assumed not to be 0."""
    f = goal.targets[0].term
    step: Step = ["cases", text(f), "="]
    parts = prover.apply(goal, step) if f.op in ("sin", "cos") else None
    for position, (value, op) in enumerate(goal.context.hypotheses if parts else ()):
        if parts and op != "defined" and f.free <= value.free:
            zero = parts[1]
            proof: Proof = []
            for wave, product in _multiples(goal, f, value):
                vanishes = Relation(wave, "=")
                wanted = Goal(zero.context, established(vanishes))
                if shown := prover.via(wanted, [["first", 1], *equal_to(product, [f])], 1):
                    zero, proof = zero.assuming(vanishes), [*proof, have(vanishes), *shown]
            proof += [["contradict", position], SIGN]
            if prover.replays(parts[1], proof) and (defined := prover.prove(parts[0], depth)):
                return [step, *defined, *proof, SIGN]
    return None


def _outside_triangle(prover: Prover, goal: Goal, depth: int, part: Term) -> Proof | None:
    values = {"n": text(part.args[0]), "k": text(part.args[1])}
    return prover.via(goal, [["fact", "binomial-zeros", values], ["replace", text(part), "0"]], depth)


def by_binomial_zeros(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A binomial coefficient of integers is 0 outside Pascal's triangle. Treat that case on its own."""
    context, signs = goal.context, Signs(goal.context, 64)
    for part in subterms(goal.targets[0].term):
        if part.op == "binomial" and part.free and all(map(signs.integral, part.args)):
            n, k = part.args
            for gap in (k - n, -k):
                if 1 not in prover.signs(context, gap):
                    continue
                return prover.cases(goal, Relation(gap, ">"), depth, partial(_outside_triangle, part=part))
    return None
