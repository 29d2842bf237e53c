"""Damaged papers give steps or a message. FUZZ=100 in the environment makes the seeded runs longer."""

import os
import re
from contextlib import suppress
from pathlib import Path
from random import Random

from certify.kernel.syntax.parser import parse_formula
from certify.latex.documents import typed
from certify.latex.errors import LatexError
from certify.scanning.gathering import steps_of

SCALE = int(os.environ.get("FUZZ", "1"))
CASES = Path(__file__).with_name("statuses.txt").read_text().split("\n== ")[1:]
PAPERS = [re.findall(r"\\?[A-Za-z]+|\\?[\s\S]", case.partition("\n")[2]) for case in CASES]


def damaged(seed, count):
    random = Random(seed)
    for _ in range(count):
        paper = [*random.choice(PAPERS), *random.choice(PAPERS) * (random.random() < 0.3)]
        for _ in range(random.randint(1, 3)):
            other = random.choice(PAPERS)
            at, start = random.randrange(len(paper)), random.randrange(len(other))
            paper[at : at + random.choice((0, 1, 1, 4))] = other[start : start + random.choice((0, 1, 1, 8))]
        yield "".join(paper)


def test_what_is_posed_is_text_of_the_language():
    posed = 0
    for paper in damaged(0, 100 * SCALE):
        with suppress(LatexError):
            for step, problem in steps_of(typed(paper, name="paper.tex")):
                assert 1 <= step.line <= paper.count("\n") + 1, paper
                if problem:
                    arity = {head.partition("(")[0]: head.count(",") + 1 for head in problem.functions}
                    for text in filter(None, [problem.show, *(premise.text for premise in problem.firm)]):
                        parse_formula(text, arity)
                    posed += 1
    assert posed > 20


def test_each_step_has_a_certificate_or_a_reason(scan):
    statuses = set()
    for paper in damaged(1, 12 * SCALE):
        with suppress(LatexError):
            for step in scan(paper, timeout=0.3):
                assert (step.result is None) == bool(step.reason), paper
                assert "failed with" not in step.reason, paper
                statuses.add(step.status)
    assert "context" in statuses
