"""Sums, products, powers and comparisons of numbers: exact while that is cheap, and in balls beyond."""

from collections.abc import Callable

from flint import arb, ctx, fmpq, fmpz

from verify.errors import Undefined, Unresolved
from verify.numerics.balls import Number, precision

EXACT_BITS = 20_000
"""A rational with more bits than this becomes a ball."""

MOST_GUARD_BITS = 4096
_WIDE_BITS = 24


def tidy(value: Number) -> Number:
    """An `int` for a whole number, a ball for an oversized rational, and never an infinite ball."""
    if isinstance(value, arb):
        if value.is_finite():
            return value
        raise Unresolved("a ball is too wide to go on")
    if isinstance(value, int):
        return value if value.bit_length() <= EXACT_BITS else +arb(value)
    if value.height_bits() > EXACT_BITS:
        return +arb(value)
    return int(value.numerator) if value.denominator == 1 else value


def whole(value: Number) -> int | None:
    """The integer that a number certainly is, if it is one of moderate size."""
    if isinstance(value, int):
        return value
    if isinstance(value, arb):
        return int(value.unique_fmpz()) if value.is_integer() and magnitude(value) <= EXACT_BITS else None
    return int(value.p) if value.q == 1 else None


def magnitude(value: Number) -> int:
    """About the binary logarithm of the largest absolute value in the ball, and 0 for zero."""
    mantissa, exponent = arb(value).abs_upper().man_exp()
    return int(mantissa.bit_length() + exponent)


def guarded_bits(*sizes: Number) -> int:
    """The precision at which a function that magnifies errors by these factors loses nothing."""
    return int(ctx.prec) + 16 + min(MOST_GUARD_BITS, sum(max(0, magnitude(size)) for size in sizes))


def sign(value: Number) -> int:
    if value > 0:
        return 1
    if value < 0:
        return -1
    if value == 0:
        return 0
    raise Unresolved("the sign of a ball that contains zero")


def hull(first: Number, second: Number) -> arb:
    """A ball around both. Rounding does not push it across zero, where roots would refuse it."""
    both = arb(first).union(arb(second))
    if first >= 0 and second >= 0:
        return both.nonnegative_part()
    return -(-both).nonnegative_part() if first <= 0 and second <= 0 else both


def is_wide(ball: arb) -> bool:
    return ball.rel_accuracy_bits() < _WIDE_BITS and not ball.is_exact()


def monotone(function: Callable[[arb], arb], ball: arb) -> arb:
    """Apply a function that is monotone on the ball. On a wide one, its two ends give the exact range."""
    return hull(function(ball.lower()), function(ball.upper())) if is_wide(ball) else function(ball)


def absolute(value: Number) -> Number:
    if isinstance(value, arb) and value.contains(0):
        return hull(0, value.abs_upper())
    return abs(value)


def multiply(first: Number, second: Number) -> Number:
    product = first * second
    if not isinstance(product, arb):
        return tidy(product)
    if product.rel_accuracy_bits() >= _WIDE_BITS:
        return 0 if product.is_zero() else product
    # Midpoints and radii would put negative numbers into the product of two wide positive balls.
    left, right = arb(first), arb(second)
    corners = [one * other for one in (left.lower(), left.upper()) for other in (right.lower(), right.upper())]
    return hull(min(corner.lower() for corner in corners), max(corner.upper() for corner in corners))


def divide(top: Number, bottom: Number) -> Number:
    return multiply(top, reciprocal(bottom))


def reciprocal(value: Number) -> Number:
    if value == 0:
        raise Undefined("division by zero")
    if not isinstance(value, arb):
        return tidy(1 / fmpq(value))
    if value.contains(0):
        raise Unresolved("division by a ball that contains zero")
    return monotone(lambda end: 1 / end, value)


def power(base: Number, exponent: Number) -> Number:
    """The real power, with 0^0 = 1. A negative base needs a whole exponent."""
    count = whole(exponent)
    if count is not None:
        return _whole_power(base, count)
    if base > 0:
        return _positive_power(base, exponent)
    if base < 0:
        if isinstance(exponent, arb) and exponent.contains_integer():
            raise Unresolved("a negative base under a power that may be whole")
        raise Undefined("a negative base under a fractional power")
    if base == 0 and exponent < 0:
        raise Undefined("division by zero")
    if base >= 0 and exponent > 0:
        return 0 if base == 0 else hull(0, _positive_power(arb(base).upper(), exponent))
    if base >= 0 and exponent >= 0:
        return hull(0, 1).union(arb(power(arb(base).upper().max(arb(1)), exponent)))
    raise Unresolved("a fractional power of a ball that reaches zero")


def power_of_one_plus(offset: Number, exponent: Number) -> Number:
    """(1 + offset)^exponent, without rounding a tiny offset away."""
    if isinstance(offset, arb) and abs(offset) < 2**-8 and not abs(exponent) < 8:
        return tidy(monotone(arb.exp, offset.log1p() * exponent))
    return power(tidy(1 + offset), exponent)


def _whole_power(base: Number, count: int) -> Number:
    if count <= 0:
        return _whole_power(reciprocal(base), -count) if count else 1
    if count == 1:
        return base
    if not isinstance(base, arb):
        if base in (0, 1, -1):
            return base if count % 2 else abs(base)
        if fmpq(base).height_bits() * count <= 2 * EXACT_BITS:
            return tidy(base**count)
    elif base.contains(0):
        if count % 2 == 0:
            return hull(0, _whole_power(base.abs_upper(), count)) if not base.is_zero() else 0
        return hull(*(0 if end == 0 else _whole_power(end, count) for end in (base.lower(), base.upper())))
    elif count < 64:
        return monotone(lambda end: end**count, base)
    with precision(guarded_bits(count)):
        size = _positive_power(abs(base), arb(count))
        return -size if count % 2 and base < 0 else size


def _positive_power(base: Number, exponent: Number) -> Number:
    if not isinstance(base, arb):
        if base == 1:
            return 1
        if isinstance(exponent, fmpq) and (root := _exact_root(fmpq(base), exponent.q)) is not None:
            return _whole_power(root, int(exponent.p))
    with precision(guarded_bits(exponent)):
        ball, times = arb(base), arb(exponent)
        if is_wide(ball) or is_wide(times):
            return tidy(monotone(arb.exp, arb(multiply(monotone(arb.log, ball), times))))
        return tidy(ball**times)


def _exact_root(value: fmpq, degree: fmpz) -> Number | None:
    if degree > value.height_bits():
        return None
    root = fmpq(value.p.root(int(degree)), value.q.root(int(degree)))
    return tidy(root) if root ** int(degree) == value else None
