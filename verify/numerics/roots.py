"""Enclose the point at which a convex function that starts from zero reaches a level."""

from collections.abc import Callable

from flint import arb, ctx

from verify.errors import Unresolved
from verify.numerics.arithmetic import magnitude
from verify.numerics.balls import Number, precision

_GUARD_BITS = 16
_SEARCH_BITS = 64
_MOST_STEPS = 200


def convex_root(function: Callable[[arb], tuple[Number, Number]], level: Number, start: Number = 1) -> arb:
    """The z in (0, 1] with h(z) = `level` > 0, for a convex h with h(0) = 0 and h(1) ≥ `level`.

    `function` gives h and a slope of h at an exact point. Since h(z)/z does not decrease, the root lies between any
    point z and z·level/h(z). The enclosure rests on that alone, and the slope only steers the search.
    """
    goal, wanted, spare = ctx.prec, _SEARCH_BITS, _GUARD_BITS
    low, high, point = arb(0), arb(1), arb(start).mid()
    for _ in range(_MOST_STEPS):
        with precision(min(wanted, goal) + spare):
            height, slope = map(arb, function(point))
        # Where h is steep, each bit of z moves it by many, and the chord from zero needs them all.
        spare = max(spare, _GUARD_BITS + magnitude(point * slope / height.max(arb(level))))
        with precision(goal + spare):
            ratio = level / height
            if height > 0:
                correct_bits = ratio.union(arb(1)).rel_accuracy_bits()
                if correct_bits >= goal or (wanted >= goal and height.overlaps(arb(level))):
                    return point.union(point * ratio)
                # The next point has twice the correct bits of this one, and its own step needs twice as many again.
                wanted = goal if height.overlaps(arb(level)) else max(wanted, 4 * correct_bits)
            if height > level:
                high = (point - (height - level) / slope).upper()
            elif height < level:
                low, high = point, high if point < high else arb(1)
            # Newton's step for log h against log z is exact for a power, and the plain step `high` for a line.
            step = (point * ratio ** (height / (point * slope))).mid()
            point = (low * high).sqrt().mid() if step < low else step if step <= high else high
    raise Unresolved("a root search did not settle")
