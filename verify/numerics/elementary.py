"""Elementary and step functions of numbers, each with its real domain."""

from collections.abc import Callable
from functools import reduce

from flint import arb, fmpq

from verify.errors import Undefined, Unresolved
from verify.numerics.arithmetic import (
    EXACT_BITS,
    absolute,
    divide,
    guarded_bits,
    hull,
    is_wide,
    monotone,
    multiply,
    power,
    tidy,
    whole,
)
from verify.numerics.balls import Number, precision

Unary = Callable[[Number], Number]


def require(inside: bool, outside: bool, what: str) -> None:
    """Go on only inside a domain. A ball may be neither certainly inside nor certainly outside."""
    if outside:
        raise Undefined(what)
    if not inside:
        raise Unresolved(f"possibly {what}")


def from_ball_function(function: Callable[[arb], arb], exact: dict[int, int], *, is_monotone: bool = True) -> Unary:
    """Lift an Arb function to numbers, given its exact values. A large rational is not rounded on the way in."""

    def apply(value: Number) -> Number:
        if isinstance(value, arb):
            return monotone(function, value) if is_monotone else function(value)
        if isinstance(value, int) and value in exact:
            return exact[value]
        with precision(guarded_bits(value)):
            return function(arb(value))

    return apply


exp = from_ball_function(arb.exp, {0: 1})
expm1 = from_ball_function(arb.expm1, {0: 0})
sin = from_ball_function(arb.sin, {0: 0}, is_monotone=False)
cos = from_ball_function(arb.cos, {0: 1}, is_monotone=False)
atan = from_ball_function(arb.atan, {0: 0})
sinh = from_ball_function(arb.sinh, {0: 0})
tanh = from_ball_function(arb.tanh, {0: 0})
asinh = from_ball_function(arb.asinh, {0: 0})
erf = from_ball_function(arb.erf, {0: 0})
erfc = from_ball_function(arb.erfc, {0: 1})
_cosh = from_ball_function(arb.cosh, {0: 1})


def cosh(value: Number) -> Number:
    return _cosh(absolute(value))


def sin_pi(value: Number) -> Number:
    """sin(π·value), exact wherever it is rational, so that poles and floors at those points are decided."""
    if isinstance(value, arb):
        return value.sin_pi()
    sixths = whole(6 * fmpq(value))
    if sixths is not None and sixths % 6 not in (2, 4):
        return tidy(fmpq({0: 0, 1: 1, 3: 2, 5: 1}[sixths % 6], 2 if sixths % 12 < 6 else -2))
    return arb.sin_pi_fmpq(value)


def cos_pi(value: Number) -> Number:
    return value.cos_pi() if isinstance(value, arb) else sin_pi(value + fmpq(1, 2))


def log(value: Number) -> Number:
    require(value > 0, value <= 0, "the logarithm of a number that is not positive")
    if isinstance(value, arb):
        return monotone(arb.log, value)
    if value == 1:
        return 0
    return arb(value - 1).log1p() if 1 < 2 * value < 4 else arb(value).log()


def log1p(value: Number) -> Number:
    if isinstance(value, arb) and abs(value) < 0.5:
        return monotone(arb.log1p, value)
    return log(1 + value)


def log_ratio(log_value: Number, log_base: Number, value: Number, base: Number) -> Number:
    """The quotient of two logarithms. It is exact at a whole power of the base, so that its floor is decided there."""
    ratio = divide(log_value, log_base)
    if isinstance(base, arb) or not isinstance(ratio, arb) or not abs(ratio) < EXACT_BITS:
        return ratio
    if (count := ratio.unique_fmpz()) is not None:
        return int(count) if power(base, int(count)) == value else ratio
    return ratio


def _on_domain(function: Unary, name: str, inside: Callable[..., bool], outside: Callable[..., bool]) -> Unary:
    def apply(value: Number) -> Number:
        require(inside(value), outside(value), f"{name} outside its real domain")
        return function(value)

    return apply


asin = _on_domain(from_ball_function(arb.asin, {0: 0}), "asin", lambda x: -1 <= x <= 1, lambda x: abs(x) > 1)
acos = _on_domain(from_ball_function(arb.acos, {1: 0}), "acos", lambda x: -1 <= x <= 1, lambda x: abs(x) > 1)
acosh = _on_domain(from_ball_function(arb.acosh, {1: 0}), "acosh", lambda x: x >= 1, lambda x: x < 1)
atanh = _on_domain(from_ball_function(arb.atanh, {0: 0}), "atanh", lambda x: -1 < x < 1, lambda x: abs(x) >= 1)
erfinv = _on_domain(from_ball_function(arb.erfinv, {0: 0}), "erfinv", lambda x: -1 < x < 1, lambda x: abs(x) >= 1)


def acot(value: Number) -> Number:
    return arb.pi() / 2 if value == 0 else atan(power(value, -1))


def floor(value: Number) -> Number:
    if not isinstance(value, arb):
        return int(fmpq(value).floor())
    rounded = hull(value.lower().floor(), value.upper().floor()) if is_wide(value) else value.floor()
    if not rounded.is_exact() and (only := rounded.unique_fmpz()) is not None:
        return tidy(int(only))
    count = whole(rounded)
    return rounded if count is None else count


def ceiling(value: Number) -> Number:
    return -floor(-value)


def frac(value: Number) -> Number:
    below = floor(value)
    return value - below if isinstance(below, int) else hull(0, 1)


def modulo(value: Number, modulus: Number) -> Number:
    return multiply(modulus, frac(divide(value, modulus)))


def step(value: Number, below: Number, at_zero: Number, above: Number) -> Number:
    """One of three values by the sign, or a ball around all that the sign allows."""
    allowed = ((below, value >= 0), (at_zero, value != 0), (above, value <= 0))
    possible = [result for result, excluded in allowed if not excluded]
    return reduce(hull, possible)


def maximum(*values: Number) -> Number:
    return reduce(_larger, values)


def minimum(*values: Number) -> Number:
    return -maximum(*(-value for value in values))


def _larger(first: Number, second: Number) -> Number:
    if first >= second:
        return first
    if second >= first:
        return second
    left, right = arb(first), arb(second)
    return hull(left.lower().max(right.lower()), left.upper().max(right.upper()))
