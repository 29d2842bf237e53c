"""Around a point at which a term and its gradient vanish, and its Hessian is positive definite.

On the ray from the point to any other, the term starts with value and slope 0, and is convex.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations
from typing import NamedTuple

from gmpy2 import mpq

from ...kernel.core.relations import Relation
from ...kernel.core.terms import Term, add, replace, var
from ...kernel.goals import Context, Goal, Range, established
from ...kernel.numeric.signs import Signs
from ..prover import SIGN, Proof, Prover, Step, have
from ..tools.lemmas import equal_to
from ..tools.minima import conjugate_directions, hessian, values_at
from ..tools.numbers import around, shorten
from ..tools.points import Point
from ..tools.terms import text
from .moving import moved

_RADII = [mpq(1, 2**k) for k in range(1, 16)]
_DIRECTION_BITS = 10
_INNER = mpq(5, 6)


class Bowl(NamedTuple):
    """A zero, and a box around it on which the Hessian is a sum of squares with positive weights."""

    centre: Mapping[str, Term]
    box: Mapping[str, Range]
    inner: Mapping[str, Range]  # so much smaller that rounding keeps the rays to its points in the box
    squares: list[tuple[Term, dict[str, mpq]]]  # each weight, and the linear form that is squared


def _squares(f: Term, names: list[str], point: Point) -> Iterator[tuple[Term, dict[str, mpq]]]:
    """In coordinates in which the Hessian is near the identity at the point, its diagonal dominates."""
    second, count = hessian(f, names), len(names)
    rows = [values_at(row, point) or [] for row in second]
    axes = [
        [
            shorten(x / shorten(mpq(bend**0.5), _DIRECTION_BITS), _DIRECTION_BITS)
            if abs(x) > 1e-20
            else mpq(0)
            for x in direction
        ]
        for direction, bend in conjugate_directions(rows) or ()
    ]
    forms: list[list[mpq]] = [[] for _ in names]  # the inverse of the triangular matrix of the axes
    for i in reversed(range(count)):
        later = range(i + 1, count)
        forms[i] = [
            ((i == k) - sum(axes[j][i] * forms[j][k] for j in later)) / axes[i][i] for k in range(count)
        ]

    def entry(i: int, j: int) -> Term:
        pairs = ((a, b) for a in range(i + 1) for b in range(j + 1))
        return add(*(second[a][b] * c for a, b in pairs if (c := axes[i][a] * axes[j][b])))

    margin = mpq(1, count)
    for i in range(count):
        yield entry(i, i) - (count - 1) * margin, dict(zip(names, forms[i], strict=True))
    for i, j in combinations(range(count), 2):
        for side in (1, -1):
            mixed = [a + side * b for a, b in zip(forms[i], forms[j], strict=True)]
            yield (side * entry(i, j) + margin) / 2, dict(zip(names, mixed, strict=True))


def bowl(context: Context, f: Term, centre: Mapping[str, Term], point: Point) -> Bowl | None:
    """The largest one for which intervals show the signs of the weights."""
    squares = list(_squares(f, list(centre), point))
    needs = established(Relation(f, "defined"), *(Relation(weight, ">=") for weight, _ in squares))
    for radius in _RADII:
        box, inner = ({name: around(point[name], r) for name in centre} for r in (radius, radius * _INNER))
        if all(map(Signs(Context({**context.ranges, **box}, frozenset(), ()), 64).shows, needs)):
            return Bowl(centre, box, inner, squares)
    return None


def _convex(prover: Prover, goal: Goal, depth: int, found: Bowl, path: dict[Term, Term]) -> Proof | None:
    """The second derivative along the ray. Its point gets names, so that the normal form stays small."""
    steps: list[Step] = []
    names, context = {}, goal.context
    for x, along in path.items():
        names[x] = var(prover.fresh(context))
        context = context.within(names[x].value, Range())
        bounds = found.box[x.value].relations(along)
        steps += [*map(have, bounds), ["let", names[x].value, text(along)]]

    def linear(form: dict[str, mpq]) -> Term:
        return add(*((var(name) - found.centre[name]) * c for name, c in form.items() if c))

    total = add(*(replace(weight, names) * linear(form) ** 2 for weight, form in found.squares))
    return prover.via(goal, [*steps, *equal_to(total), SIGN], depth)


def along_rays(prover: Prover, goal: Goal, depth: int, found: Bowl) -> Proof | None:
    """For a goal whose box lies inside the bowl's inner one."""
    t = var(prover.fresh(goal.context))
    path = {var(name): at + t * (var(name) - at) for name, at in found.centre.items()}
    outwards = partial(moved, step=["monotone", t.value, "0", 1, False])
    convex = partial(_convex, found=found, path=path)
    steps: list[Step] = [
        ["let", t.value, "abs(1)"],  # a numeral cannot be named
        have(Relation(t - 1, "=")),
        *equal_to(replace(goal.targets[0].term, path)),
    ]
    return prover.via(goal, steps, depth, partial(outwards, inside=partial(outwards, inside=convex)))
