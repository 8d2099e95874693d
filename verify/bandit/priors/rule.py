"""A quadrature rule that serves a whole family of moments E θ^s x^f, and whose panels later calls reuse.

The rule's error is carried by nodes too, so its sum encloses the moment for every s, f ≥ 0. The moments that it
was fitted to, and those between them, are also narrow.
"""

import math
from collections.abc import Sequence

from flint import arb, ctx

from verify.bandit.priors.accuracy import GUARD_BITS
from verify.bandit.priors.panels import ELLIPSE, Measure, Node, Panel, logarithms, rough_log
from verify.errors import Unsupported
from verify.numerics.balls import Number, cached_by_precision, precision

_MOST_PANELS = 20_000
_SPARE_BITS = 12
_COUNT_STEP = 8
"""Node counts and precisions are rounded up to a few values, at which the density is remembered."""

Order = tuple[float, float]


def working_bits() -> int:
    return 64 * math.ceil((int(ctx.prec) + GUARD_BITS) / 64)


def fitted_rule(measure: Measure, orders: Sequence[Order], lower: Number = 0, upper: Number = 1) -> list[Node]:
    """The nodes for lower ≤ x ≤ upper, narrow at the ambient precision for each (s, f) in `orders`."""
    bits = ctx.prec + _SPARE_BITS
    with precision(working_bits()):
        first = None if lower == 0 else (arb(lower) / (1 - lower)).log()
        last = None if upper == 1 else (arb(upper) / (1 - upper)).log()
        goals = [(s, f, _rough_size(measure, s, f, first, last) - bits * math.log(2)) for s, f in orders]
        nodes: list[Node] = []
        pending = [(-math.inf, 0.0), (0.0, math.inf)]
        for _ in range(_MOST_PANELS):
            if not pending:
                return nodes
            start, end = pending.pop()
            if (first is not None and first >= end) or (last is not None and last <= start):
                continue
            panel = _panel(measure, _clamped(start, first, last), _clamped(end, first, last), end <= 0)
            crude, *errors = (max(size + s * a + f * b - goal for s, f, goal in goals) for size, a, b in panel.rough)
            needed = max(errors, default=math.inf) / (2 * math.log(ELLIPSE))
            if crude <= 0:
                nodes.append(panel.crude)
            elif needed <= _most_nodes(bits, end - start):
                nodes += panel.gauss(_COUNT_STEP * max(1, math.ceil(max(needed, 0) / _COUNT_STEP)))
            else:
                cut = _cut(start, end)
                pending += [(start, cut), (cut, end)]
    raise Unsupported("a prior whose density is too irregular to integrate")


def _most_nodes(bits: int, width: float) -> float:
    """Halving a narrow panel no longer helps when its bound is loose because terms of the density cancel."""
    return bits * (0.4 if width > 0.25 else 0.4 - math.log2(4 * width) / 8) + 16


def _cut(start: float, end: float) -> float:
    if math.isinf(start):
        return min(2 * end, -1.0)
    return max(2 * start, 1.0) if math.isinf(end) else (start + end) / 2


def _clamped(v: float, first: arb | None, last: arb | None) -> arb | None:
    if math.isinf(v):
        return first if v < 0 else last
    point = arb(v) if first is None else arb(v).max(first)
    return point if last is None else point.min(last)


@cached_by_precision
def _panel(measure: Measure, start: arb | None, end: arb | None, left: bool) -> Panel:
    return Panel(measure, start, end, left)


def _rough_size(measure: Measure, s: float, f: float, first: arb | None, last: arb | None) -> float:
    """The logarithm of about the moment, or less: the integrand near its peak, times the peak's width."""
    log_width = -math.log1p(min(s, f)) / 2
    if first is not None and last is not None:
        log_width = min(log_width, rough_log(last - first))

    def size(v: float) -> float:
        point = _clamped(v, first, last)
        assert point is not None
        with precision(GUARD_BITS):
            log_theta, log_gap = logarithms(point)
            return rough_log(measure.at(point, point < 0)) + s * float(log_theta) + f * float(log_gap)

    # A steep density moves the peak far from that of θ^s x^f, so climb from there.
    start = _clamped(math.log1p(f) - math.log1p(s), first, last)
    assert start is not None
    v, step = float(start), 0.5
    best = size(v)
    while step >= 0.5:
        found, where = max((size(trial), trial) for trial in (v - step, v + step))
        v, best, step = (where, found, 2 * step) if found > best + 0.05 else (v, best, step / 4)
    return best + log_width
