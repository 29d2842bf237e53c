"""What makes a checked entry the answer to a claim with `exists`, beyond what the kernel says of it."""

from __future__ import annotations

import re
from collections.abc import Mapping

from certify.kernel.core.printer import write
from certify.kernel.core.relations import Relation
from certify.kernel.core.sequences import entries
from certify.kernel.errors import require
from certify.kernel.goals import Context
from certify.kernel.numeric.signs import Signs
from certify.kernel.syntax.statement import Statement
from certify.language.template import Template

_PRECISIONS = (64, 2048)  # at which a value must be seen to exist


def _value(name: str, stated: Statement) -> str:
    """The text of a constant, free of the entry's other definitions. An integer is a numeral."""
    known = stated.definitions
    require(known.arity.get(name) == 0, f"it does not define the constant {name}")
    value, written = known.read(name), known.surface[name][1]
    numeral = value.op == "num" and value.value.denominator == 1
    return write(value if numeral or known.used_by(written) else written)


def _shown(relation: Relation) -> bool:
    return any(Signs(Context.empty(), precision).shows(relation) for precision in _PRECISIONS)


def values_in(template: Template, stated: Statement) -> dict[str, str]:
    """The constants with which `stated` is the template. Raises `Rejected` if there are none."""
    values = {name: _value(name, stated) for name in template.names}
    instance = template.instance(values)
    for name in template.names:
        value = instance.definitions.read(name)
        varies = value.free or entries(value)
        require(not varies, f"the value of the constant {name} has a variable in it")
        require(_shown(Relation(value, "defined")), f"the constant {name} is not seen to have a value")
        if name in template.whole:
            require(_shown(Relation(value, "integer")), f"the constant {name} is not seen to be an integer")
    require(stated.says_the_same_as(instance), "it states another claim than the one asked")
    return values


def constants_in(template: Template, stated: Statement, verdict: str, *, has_point: bool) -> dict[str, str]:
    """The constants that a checked entry establishes. Raises `Rejected` if it establishes none."""
    values = values_in(template, stated)
    require(verdict == "proved", f"it says {verdict} of one choice of constants, which settles nothing")
    require(has_point, "it names no point that meets the assumptions, which its constants may have emptied")
    return values


def settles_threshold(template: Template, values: Mapping[str, str], stated: Statement, verdict: str) -> bool:
    """Whether a checked entry shows that the threshold is the least or, if it is `proved`, that none is."""
    name = template.threshold or ""
    if not re.fullmatch(r"-?\d+", values.get(name, "")) or verdict == "vacuous":
        return False
    limits = (h for h in template.statement.hypotheses if h not in template.conditions)
    if verdict == "proved" and any(name in limit.term.free for limit in limits):
        return False  # with n0 >= 1 assumed, the lower values hold only vacuously
    return stated.says_the_same_as(Statement(**template.companion_fields(values, verdict)))
