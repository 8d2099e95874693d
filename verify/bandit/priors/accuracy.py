"""Winning back the bits that cancellation takes."""

from collections.abc import Callable

from flint import arb, ctx

from verify.errors import Unresolved
from verify.numerics.arithmetic import hull
from verify.numerics.balls import Number, precision

GUARD_BITS = 32
_EXTRA_BITS = tuple(GUARD_BITS * 4**attempt for attempt in range(5))


def accurately(compute: Callable[[], Number]) -> Number:
    """Repeat a computation at rising precision until it has the ambient number of correct bits, or stops gaining."""
    wanted, best = ctx.prec, None
    for extra in _EXTRA_BITS:
        try:
            with precision(wanted + extra):
                value = compute()
        except Unresolved:
            continue
        if not isinstance(value, arb) or value.rel_accuracy_bits() >= wanted:
            return value
        if best is not None and 2 * value.rad() > best.rad():
            return value
        best = value if value.is_finite() else best
    if best is None:
        raise Unresolved("a quantity of the prior that stays too wide at any precision")
    return best


def ends(point: Number) -> tuple[Number, Number]:
    """Exact numbers just outside a ball. An exact number is both of its own ends."""
    if not isinstance(point, arb):
        return point, point
    with precision(max(ctx.prec, point.bits()) + GUARD_BITS):
        return point.lower(), point.upper()


def over_ends(function: Callable[[Number], Number], point: Number) -> Number:
    """A monotone function of a ball, from its values at the two ends."""
    lower, upper = ends(point)
    return function(lower) if lower == upper else hull(function(lower), function(upper))
