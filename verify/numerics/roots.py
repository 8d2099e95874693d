"""Enclose the point at which a convex function that starts from zero reaches a level."""

from collections.abc import Callable

from flint import arb, ctx

from verify.errors import Unresolved
from verify.numerics.arithmetic import magnitude
from verify.numerics.balls import Number, precision

_GUARD_BITS = 16
_SEARCH_BITS = 64
_MOST_STEPS = 200
_NARROW = 0.999


def convex_root(function: Callable[[arb], tuple[Number, Number]], level: Number, start: Number = 1) -> arb:
    """The z in (0, 1] with h(z) = `level` > 0, for a convex h with h(0) = 0 and h(1) ≥ `level`.

    `function` gives h and a slope of h at an exact point. Since h(z)/z does not decrease, the root lies between any
    point z and z·level/h(z). The enclosure rests on that alone, and the slope only steers the search.
    """
    goal, wanted, spare = ctx.prec, _SEARCH_BITS, _GUARD_BITS
    low, high, point = arb(0), arb(1), arb(start).mid()
    for _ in range(_MOST_STEPS):
        with precision(bits := min(wanted, goal) + spare):
            height, slope = map(arb, function(point))
        # Where h is steep, each bit of z moves it by many, and the chord from zero needs them all.
        spare = max(spare, _GUARD_BITS + magnitude(point * slope / height.upper().max(arb(level).upper())))
        with precision(goal + spare):
            ratio = level / height
            correct_bits = ratio.union(arb(1)).rel_accuracy_bits() if height > 0 else 0
            on_level = height.overlaps(arb(level))
            if correct_bits >= goal or (on_level and bits == goal + spare):
                return point.union(point * ratio)
            # The next point has twice the correct bits of this one, and its own step needs twice as many again.
            wanted = goal if on_level else max(wanted, 4 * correct_bits)
            if height > level:
                high = (point - (height - level) / slope).upper()
            elif height < level:
                low, high = point, high if point < high else arb(1)
            if not on_level:
                point = _within(point * ratio ** (height / (point * slope)), low, high)
    raise Unresolved("a root search did not settle")


def _within(step: arb, low: arb, high: arb) -> arb:
    """`step` is Newton's for log h against log z, exact for a power. `high` is the plain one, exact for a line."""
    if step.is_finite() and low <= step.mid() <= high:
        return step.mid()
    return (low * high).sqrt().mid() if 0 < low < high * _NARROW else high
