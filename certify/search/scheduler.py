"""Tries the rows of the table on a goal, in their order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from ..kernel.errors import Rejected
from ..kernel.goals import Goal
from ..kernel.syntax.statement import Statement
from . import table
from .errors import EquivalentGoalFailed, ShareSpent
from .prover import Proof, Prover, Trace
from .rows import Budget, Row, Skip, Stage
from .shape import Shape
from .tools.analytic import about_analysis
from .tools.indexed import about_indexed


def _run(row: Row, shape: Shape) -> Proof | None:
    prover, goal, shared = shape.prover, shape.goal, row.budget is not Budget.ALL
    shares = prover.effort.shares if row.budget is Budget.SHARES else 1
    attempt = partial(prover.rationed, row.load(), shares=shares) if shared else partial(row.load(), prover)
    prover.trail.append(row.name)
    try:
        if prover.tracer:
            return prover.tracer.strategy(row.name, goal, partial(attempt, goal, shape.depth))
        return attempt(goal, shape.depth)
    except ShareSpent:
        if not shared:
            raise  # it is the share of a strategy further out
        return None
    except Rejected:  # by a kernel function that the strategy called for its own planning
        return None
    finally:
        prover.trail.pop()


def _applies(row: Row, shape: Shape) -> bool:
    return (row.depth is None or shape.depth >= row.depth) and bool(row.when(shape))


def _through(stages: Sequence[Stage], shape: Shape) -> Proof | None:
    for stage in stages:
        if not stage.when(shape):
            continue
        for row in stage.rows:
            try:
                if _applies(row, shape) and (proof := _run(row, shape)) is not None:
                    return proof
            except EquivalentGoalFailed:
                if row.skips is Skip.EVERYTHING:
                    return None
                if row.skips is Skip.STAGE:
                    break
        if stage.final:
            break
    return None


def schedule(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    shape, proof = Shape(prover, goal, depth), None
    try:
        if about_analysis(goal):
            return _through(table.ANALYTIC, shape)
        if about_indexed(goal):
            return _through(table.INDEXED, shape)
        for row in table.PREPARATION:
            if _applies(row, shape):
                return _run(row, shape)
    except Rejected:
        return None
    if shape.fails_at_a_sample:
        return None
    try:
        proof = _through(table.STAGES, shape)
    except Rejected:  # a term is too large for a condition of the table
        return None
    finally:  # also when the time runs out
        if proof is None and prover.stuck is None:
            prover.note_stuck(goal, shape.signs.span(shape.term)[:2])
    return proof


def new_prover(
    timeout: float, lemmas: Mapping[str, Statement] | None = None, trace: Trace | None = None
) -> Prover:
    """A prover that works through the table."""
    return Prover(schedule, lemmas or {}, timeout, trace)
