import subprocess
import sys
from pathlib import Path

import pytest

from certify.kernel.core.relations import Relation
from certify.kernel.core.terms import ZERO
from certify.kernel.goals import Goal
from certify.kernel.replay import replay
from certify.kernel.syntax.statement import Statement
from certify.library import WithLibrary
from certify.search import catalogue, table
from certify.search.decide import decide
from certify.search.errors import EquivalentGoalFailed
from certify.search.rows import Budget, Row, Skip, Stage
from certify.search.scheduler import new_prover
from certify.search.tools.order import first_context

ROWS = {row.name: row for row in table.ROWS}
EXAMPLES = {}
for line in Path(__file__).with_name("strategies.txt").read_text(encoding="utf-8").splitlines():
    if line and not line.startswith("#"):
        name, show, assume, integers = [*map(str.strip, line.split("|")), "", ""][:4]
        EXAMPLES.setdefault(name, (show, assume.split(";") if assume else [], integers.split()))


def prepared(statement):
    prover = new_prover(600)
    prover.variables, prover.user_names = statement.variables, set(statement.variables)
    return prover, Goal(first_context(statement), statement.conclusions)


def test_each_strategy_has_a_row_and_an_example():
    entries = {
        name for name, f in vars(catalogue).items() if getattr(f, "__module__", "") == catalogue.__name__
    }
    assert entries == ROWS.keys() == EXAMPLES.keys()


@pytest.mark.parametrize("name", ROWS)
def test_a_strategy_proves_its_example(name):
    prover, goal = prepared(Statement(*EXAMPLES[name]))
    if name in ("definedness", "defined_terms", "pole_cases", "convergence"):
        goal = goal._replace(targets=(Relation(goal.targets[0].term, "defined"),))
    if name in ("missing_value", "divergence"):
        goal = Goal(goal.context.assume(Relation(goal.targets[0].term, "defined")), (Relation(ZERO, ">"),))
    proof = ROWS[name].load()(prover, goal, 3)
    assert proof
    replay([goal], proof, WithLibrary({}), lambda: None)


def tried(monkeypatch, stages):
    """The names of the rows that the scheduler runs on a goal that no row of the preparation takes."""
    monkeypatch.setattr(table, "STAGES", stages)
    lines = []
    goal = prepared(Statement("x^2 + 1 > x"))[1]
    assert new_prover(600, trace=lines.append).prove(goal, 1) is None
    return [line.split(":")[0] for line in lines]


def fails():
    return lambda prover, goal, depth: None


def endless():
    def strategy(prover, goal, depth):
        while True:
            prover.tick(100)

    return strategy


def hands_on():
    def strategy(prover, goal, depth):
        raise EquivalentGoalFailed

    return strategy


@pytest.mark.parametrize(
    ("stage", "names"),
    [
        (Stage(Row(endless, budget=Budget.SHARE)), ["endless", "fails"]),
        (Stage(Row(endless, lambda g: g.multivariate), Row(endless, depth=2)), ["fails"]),
        (Stage(Row(endless), when=lambda g: g.multivariate, final=True), ["fails"]),
        (Stage(final=True), []),
        (Stage(Row(hands_on), Row(hands_on)), ["hands_on", "hands_on", "fails"]),
        (Stage(Row(hands_on, skips=Skip.STAGE), Row(endless)), ["hands_on", "fails"]),
        (Stage(Row(hands_on, skips=Skip.EVERYTHING), Row(endless)), ["hands_on"]),
    ],
)
def test_the_scheduler_follows_the_columns(monkeypatch, stage, names):
    assert tried(monkeypatch, [stage, Stage(Row(fails))]) == names


def test_an_easy_claim_loads_nothing_heavy():
    program = """
import sys
from certify.kernel.syntax.statement import Statement
from certify.search.decide import decide
assert decide(Statement("exp(x) > 2*x", ["0 <= x <= 2"])).verdict == "proved"
heavy = {"sympy", "flint", "mpmath", "numpy", "certify.kernel.algebra.normal"} & sys.modules.keys()
assert not heavy, heavy
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_trace_changes_no_proof_and_shows_each_attempt():
    statement, lines = Statement("exp(x*y) >= 1 + x*y"), []
    assert decide(statement, trace=lines.append) == decide(statement)
    assert lines[0] == "round 1" and lines[1].startswith("refute_at_a_glance: found none, work ")
    assert any(line.startswith("  hypothesis: failed, work ") for line in lines)
    assert any(line.startswith("    ") for line in lines)
    assert lines[-1].startswith("splitting_targets: proved, work ")
    assert lines[-1].endswith(" | exp(x*y) - (x*y + 1) >= 0")


def test_a_trace_cuts_long_goals():
    lines = []
    decide(Statement(" + ".join(f"exp({k}*x)" for k in range(2, 60)) + " > 0"), trace=lines.append)
    assert lines[-1].endswith("...") and all(len(line) < 160 and line.isprintable() for line in lines)
