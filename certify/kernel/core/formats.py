"""What each released certificate format adds. These lists never change.

Whatever no list has belongs to the format `NEWEST`. A later format reserves no name: its functions and words
are special only where the earlier formats could not read the text, so no stored statement changes meaning.
"""

from collections.abc import Collection
from typing import NamedTuple

from .facts import rely_on


class Format(NamedTuple):
    calls: frozenset[str]
    rules: frozenset[str]
    facts: frozenset[str]  # those that a step may name


def _format(*lists: str) -> Format:
    return Format(*(frozenset(words.split()) for words in lists))


NEWEST = 2
RELEASED = {
    1: _format(
        "exp log sqrt abs min max sin cos tan asin acos atan sinh cosh tanh erf erfc "
        "gamma lgamma digamma polygamma factorial binomial",
        "empty sign enclose algebra series first split cases have contradict domain let replace fact cite "
        "face monotone concave limit telescope",
        "integer-step sine-zeros log-less log-at-most less-by-logs at-most-by-logs log-tangent exp-tangent "
        "lgamma-tangent gamma-reflection digamma-reflection trigamma-reflection gamma-duplication "
        "digamma-duplication",
    ),
    2: _format(
        "if all diff sum prod integral limit floor ceil mod sign log2 log10 xlogy cot sec csc asinh acosh "
        "atanh coth sech csch normcdf harmonic beta zeta lambertw expint uppergamma lowergamma "
        "besselj besseli besselk ellipk ellipe",
        "forget outside whole differentiate kink each instance some termwise vacant peel cut reindex expand "
        "squeeze nest eventually hospital compare substitute divide interior quadrature",
        "floor-bounds negative-power power-of-zero binomial-zeros slow-limit exp-series log-series "
        "sine-series cosine-series atan-series zeta-series gamma-integral beta-integral expint-integral "
        "expint-recurrence expint-at-zero lambert-upper lambert-lower",
    ),
}
RESERVED = RELEASED[1].calls | {"pi", "e", "euler"}  # no variable or definition has one of these names


def first_with(kind: str, name: str) -> int:
    """The oldest format that has this among its "calls", "rules" or "facts"."""
    return next((number for number, held in RELEASED.items() if name in getattr(held, kind)), NEWEST)


def needs(number: int) -> None:
    """Record that the claim being checked does not fit an older format."""
    rely_on(f"format {number}")


def needed(recorded: Collection[str]) -> int:
    return next((number for number in range(NEWEST, 1, -1) if f"format {number}" in recorded), 1)
