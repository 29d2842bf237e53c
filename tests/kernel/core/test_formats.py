"""A later format takes no name from an earlier one, and lends it no power."""

import pytest

from certify.kernel.certificate import Entry
from certify.kernel.core.facts import FACTS, recording
from certify.kernel.core.formats import NEWEST, RELEASED
from certify.kernel.core.printer import CONNECTIVES, write
from certify.kernel.core.terms import var
from certify.kernel.errors import Rejected
from certify.kernel.replay import Checker, first_goals
from certify.kernel.rules import RULES
from certify.kernel.syntax.definitions import read
from certify.kernel.syntax.statement import Statement

from ..forging import PAST_DEFINED, SIGN, write_proof
from ..sampling import CALLS

INFINITE = ["limit", "integral", "left", "right", "integers"]
NEW_NAMES = sorted({*CALLS, *CONNECTIVES, "if", "in", "inf", "diff", *INFINITE} - RELEASED[1].calls)


@pytest.mark.parametrize("name", NEW_NAMES)
def test_a_new_name_stays_free(name):
    for show, define, meant in [
        (f"{name} - 1 < 2*{name}", {}, 2 * var(name) - (var(name) - 1)),
        (f"{name} -1 > 0", {name: "x^2"}, read("x^2 - 1")),
        (f"{name}(x) > 0", {f"{name}(t)": "t^2"}, read("x^2")),
        ("f(x) > 0", {f"f({name})": f"{name}^2"}, read("x^2")),
    ]:
        claim = Statement(show, define=define)
        for each in claim, Statement(**claim.fields()):
            assert (each.format, each.conclusions[0].term) == (1, meant)


@pytest.mark.parametrize("name", NEW_NAMES)
def test_a_new_name_is_a_variable_in_format_2_too(name):
    show = "({0}) - 1 > 0 and not x in (-({0}), ({0})] or ({0}) in (0, inf) implies diff({0}^2, {0}) > {0}"
    claim, plain = Statement(show.format(name)), Statement(show.format("v"))
    [conclusion] = claim.conclusions
    assert conclusion.replace({var(name): var("v")}) == plain.conclusions[0]
    assert Statement(**claim.fields()).says_the_same_as(claim)
    assert read(write(conclusion.term)) is conclusion.term


def test_a_definition_hides_a_new_function_in_text_of_format_2():
    claim = Statement("floor(x) > 0 or ceil(x) > 0", define={"floor(t)": "2*t"})
    assert claim.says_the_same_as(Statement("2*x > 0 or ceil(x) > 0"))


@pytest.mark.parametrize(
    ("claim", "steps", "keys", "least"),
    [
        ("x^2 >= 0", [], {}, 1),
        ("2^((-1)^n) > 0; n integer", [], {}, 1),
        ("(-2)^((-1)^n) != 0; n integer", [], {}, 2),
        ("floor(x)^2 >= 0", [], {}, 2),
        ("sec(x)^0 = 1; x = 0", [], {}, 2),
        ("(x^2 >= 0)", [], {}, 2),
        ("x > 0; x in (0, 1)", [], {}, 2),
        ("x^2 >= 0", [["let", "y", "log2(2)"]], {}, 2),
        ("n^2 >= 0; n integer", [["whole", "m", "n"]], {}, 2),
        ("x > 0; x <= 0; log(x) > 0", [["outside", "log(x)", 0]], {}, 2),
        ("x^2 >= 0", [*PAST_DEFINED, ["fact", "floor-bounds", {"x": "x"}]], {}, 2),
        ("x > 0", [], {"verdict": "refuted", "point": {"x": "floor(0)"}, "link": 0}, 2),
        ("log(0) > 0", [], {"verdict": "undefined", "point": {}, "part": "log(0)", "case": 0}, 1),
        (
            "log(0) > 0",
            [..., *[["outside", "log(0)", 0], ...] * 2],
            {"verdict": "undefined", "point": {}, "part": "log(0)"},
            2,
        ),
    ],
)
def test_the_least_format(claim, steps, keys, least):
    entry = write_proof(claim, steps, **keys).entry
    assert Checker().check(entry._replace(format=least)).format == Checker().check(entry).format == least
    with pytest.raises(Rejected, match=f"needs format {least}"):
        Checker().check(entry._replace(format=least - 1))


def test_a_definition_that_is_not_used_counts():
    fields = {"show": "1 > 0", "assume": [], "integers": [], "define": {"f": "floor(2)"}}
    assert Checker().check(Entry("a", fields, "proved", {"steps": [SIGN]})).format == 2


def test_whatever_no_released_format_has_needs_a_new_one():
    calls, rules, facts = (frozenset().union(*lists) for lists in zip(*RELEASED.values(), strict=True))
    binders = {"if", "all", "diff", "sum", "prod", "integral", "limit"}
    held = {*CALLS, *binders}, set(RULES) | {"empty"}, {name for name, fact in FACTS.items() if fact.show}
    assert all(released <= now for released, now in zip((calls, rules, facts), held, strict=True))
    assert held == (calls, rules, facts) or NEWEST not in RELEASED


def test_a_part_without_a_value_needs_format_2_unless_the_proof_names_its_case():
    with recording() as recorded:
        first_goals(Statement("log(0) > 0"), "undefined", {"point": {}, "part": "log(0)", "steps": []})
    assert recorded == {"format 2"}
