"""Encloses an integral. Singular and infinite ends are cut off, and bounded by a power."""

from __future__ import annotations

from math import floor, inf

from gmpy2 import log2, mpq

from ...kernel.core.intervals import arithmetic
from ...kernel.core.relations import Relation
from ...kernel.core.scope import ranged
from ...kernel.core.terms import ONE, ZERO, Term, add, call, mul, power, replace, subterms, term
from ...kernel.errors import Rejected
from ...kernel.functions.derivatives import derivative
from ...kernel.numeric.evaluate import program
from ...kernel.numeric.signs import Signs
from ..analysis.naming import adopt, put_value, taken
from ..prover import SIGN, have
from ..sums.plain import Work
from ..tools.forms import form
from ..tools.points import enclosure, middle, put
from ..tools.terms import HOLE, factors_of, is_algebraic, root, summands, text
from .quadrature import by_quadrature
from .ranges import Integral, take

_FARTHEST = 600  # the cut is at most 2^this from 0, or 2^-this from a finite end
_PROBES = 48, 96  # powers of two between which the rate of decay is measured
_TIMES_BY_PARTS = 8
_MOST_SUMMANDS = 8


class End:
    """One end of an integral, seen from far: X is t itself at infinity, and else 1 over the distance."""

    def __init__(self, whole: Integral, side: int, body: Term) -> None:
        self.whole, self.side, self.at = whole, side, whole.hi if side > 0 else whole.lo
        fixed = {name: whole.outer.ranges[name].lo for name in whole.node.free}
        self._density = put(whole.at(body, self.place(HOLE)) * (1 if self.at is None else HOLE**-2), fixed)

    def place(self, far: Term) -> Term:
        return self.side * far if self.at is None else self.at - self.side / far

    def power(self, exponent: mpq) -> Term:
        """X to this power."""
        t = self.whole.t
        return (
            power(self.side * t, term(exponent))
            if self.at is None
            else power(self.side * (self.at - t), term(-exponent))
        )

    def _on(self, k: int, start: mpq, end: mpq) -> float:
        iv = arithmetic(64 + 4 * k)
        try:
            [value] = program((self._density,), iv.precision)({HOLE.value: iv.between(start, end)})
        except Rejected:
            return inf
        return float(log2(iv.abs(value)[1]))

    def size(self, k: int) -> float:
        """log2 of the body times dt/dX, near X = 2^k. A fair enclosure sees the crests of waves."""
        self.whole.prover.tick(4)
        seen = max(self._on(k, x, x) for x in (2**k * mpq(n, 7) for n in (7, 8, 9)))
        box = self._on(k, mpq(2**k), 2**k * mpq(9, 7))
        return box if box < seen + 12 else seen

    def decay(self) -> float:
        """The q for which that size falls like X^-q, or 2 if it falls faster."""
        if any(self.size(k) < -4 * k - 200 for k in (4, 8, 12)):
            return 2
        near, far = map(self.size, _PROBES)
        rate = (near - far) / (_PROBES[1] - _PROBES[0])
        return min(2, rate) if rate == rate else -inf  # it is NaN if both sizes are infinite


def _by_parts(whole: Integral) -> tuple[Term, Term] | None:
    """For a body of waves with amplitudes: F, and the rest f - F', in which the amplitudes fall faster."""
    found, rest = [], []
    for part in summands(whole.f):
        factors = factors_of(part)
        waves = [p for p in factors if p.op in ("sin", "cos") and root(p.args[0], whole.name) is not None]
        if len(waves) != 1:
            rest.append(part)
            continue
        wave, amplitude = waves[0], mul(*(factor for factor in factors if factor is not waves[0]))
        speed = derivative(wave.args[0], whole.name)
        for _ in range(_TIMES_BY_PARTS):
            amplitude = amplitude / (speed if wave.op == "cos" else -speed)
            wave = call("sin" if wave.op == "cos" else "cos", *wave.args)
            found.append(amplitude * wave)
            amplitude = -_tidy(whole, derivative(amplitude, whole.name))
        rest.append(amplitude * wave)
    return (add(*found), add(*rest)) if found else None


def _tidy(whole: Integral, value: Term) -> Term:
    known = form(whole.prover, whole.inner, value)
    return known.ring.term(known.poly)


def _rational_bounds(work: Work, node: Term, bits: int) -> bool:
    """Signs read only rational bounds from hypotheses."""
    for value, op in work.goal.context.hypotheses:
        if (
            op == ">="
            and node in subterms(value)
            and (edge := root(replace(value, {node: HOLE}), HOLE.value))
        ):
            side = derivative(replace(value, {node: HOLE}), HOLE.value).value
            if (near := middle(enclosure(put(edge, _fixed(work, edge)), {}, 2 * bits + 64))) is None:
                return False
            bound = (near * 2**bits // 1 - 2 * side) / mpq(2**bits)
            proof = [
                ["first", 1],
                SIGN,
                ["algebra", text(value + side * (edge - bound)), []],
                ["sign", 2 * bits + 64],
            ]
            if not taken(work, have(Relation(side * (node - bound), ">=")), proof):
                return False
    return True


def _fixed(work: Work, value: Term) -> dict[str, mpq]:
    return {name: work.goal.context.ranges[name].lo for name in value.free}


def _cut_off(work: Work, whole: Integral, side: int, bits: int, depth: int) -> tuple[Term, int] | None:
    """Divide the range near one end, and enclose the tail. Gives the other part, and log2 X at the cut."""
    end, known = End(whole, side, whole.f), ZERO
    if end.at is None and end.size(10) > -bits - 10 and (parts := _by_parts(whole)):
        end, known = End(whole, side, parts[1]), parts[0]
    if (rate := end.decay()) < 1.05:
        return None
    q = max(mpq(floor(4 * rate + 1e-6), 4), mpq(floor(8 + 8 * rate), 16))
    signs, other, k = Signs(whole.outer, 64), whole.lo if side > 0 else whole.hi, 0
    while (k := k + 1 + k // 8) < _FARTHEST:
        if end.size(k) + k > -bits:
            continue
        scale, cut = max(end.size(j) + j * float(q) for j in range(k, k + 3)) + 2, end.place(term(2**k))
        inside = other is None or signs.shows(Relation(side * (cut - other), ">"))
        if inside and scale + k * float(1 - q) - log2(q - 1) < -bits:
            break
    else:
        return None
    majorant = -side * term(mpq(2) ** (floor(max(scale, -bits - 20.0)) + 1) / (q - 1)) * end.power(1 - q)
    body = whole.node.bodies[0]
    rest, tail = (ranged("integral", body, *two) for two in ((whole.lo, cut), (cut, whole.hi)))
    rest, tail = (rest, tail)[::side]
    if not work.take(["divide", text(whole.node), text(cut)], depth):
        return None
    step = Integral(work.prover, work.goal.context, tail).compare(
        (known - majorant, ()), (known + majorant, ())
    )
    return (rest, k) if take(work, step, depth) and _rational_bounds(work, tail, bits + 4) else None


def _by_summands(work: Work, node: Term, bits: int, more: int, depth: int) -> bool:
    """Each summand has its own scales, and needs next to no pieces where it is small."""
    whole = Integral(work.prover, work.goal.context, node)
    hard = [part for part in summands(whole.f) if not is_algebraic(part)]
    if more or not 1 < len(hard) <= _MOST_SUMMANDS:
        return by_quadrature(work, node, bits, more)
    parts = [whole.of(body) for body in (*hard, add(*(p for p in summands(whole.f) if p not in hard)))]
    if not all(by_quadrature(work, part, bits + 3) for part in parts):
        return False
    bound = ZERO, [(ONE, part) for part in parts]
    return take(work, whole.compare(bound, bound), depth) and put_value(work, node) is not None


def enclose(work: Work, node: Term, bits: int, depth: int) -> bool:
    trial, more = work.fork(), 0
    for side in (1, -1):
        whole = Integral(work.prover, trial.goal.context, node)
        end = whole.hi if side > 0 else whole.lo
        if end is None or not Signs(whole.outer, 64).shows(Relation(whole.at(whole.f, end), "defined")):
            if (found := _cut_off(trial, whole, side, bits + 2, depth)) is None:
                return False
            node, more = found[0], more + 2 * found[1]
    return _by_summands(trial, node, bits, more, depth) and adopt(work, trial)
