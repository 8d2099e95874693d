"""The Γ family and other special functions of numbers, with SymPy's conventions at the integers."""

import math

from flint import acb, arb, ctx, fmpq, fmpz

from verify.errors import Undefined, Unresolved, Unsupported
from verify.numerics.arithmetic import (
    EXACT_BITS,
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
from verify.numerics.elementary import exp, require

_LARGEST_EXACT_FACTORIAL = 2000
_MOST_BALL_FACTORS = 64
_HIGHEST_POLYGAMMA = 10_000


def _is_pole(value: Number) -> bool:
    return value <= 0 and whole(value) is not None


def _avoid_poles(value: Number, name: str) -> None:
    near = isinstance(value, arb) and not value > 0 and value.contains_integer()
    require(not near, _is_pole(value), f"a pole of {name}")


def gamma(value: Number) -> Number:
    _avoid_poles(value, "gamma")
    if isinstance(value, int) and value <= _LARGEST_EXACT_FACTORIAL:
        return int(fmpz.fac_ui(value - 1))
    if isinstance(value, arb) and is_wide(value) and value > 0:
        return exp(loggamma(value))
    with precision(guarded_bits(value)):
        return arb(value).gamma()


def reciprocal_gamma(value: Number) -> Number:
    """1/Γ, which is zero at the poles of Γ."""
    if _is_pole(value):
        return 0
    if isinstance(value, arb) and not value > 0:
        return value.rgamma()
    return exp(-loggamma(value)) if isinstance(value, arb) and is_wide(value) else power(gamma(value), -1)


def loggamma(value: Number) -> Number:
    require(value > 0, value <= 0, "loggamma of a number that is not positive")
    if not isinstance(value, arb):
        return 0 if value in (1, 2) else arb(value).lgamma()
    if not is_wide(value):
        return value.lgamma()
    ends = hull(value.lower().lgamma(), value.upper().lgamma())
    # It is convex, with its least value, −0.12148…, at 1.46163….
    return ends if value < 1.4616 or value > 1.4617 else hull(ends, fmpq(-1215, 10_000))


def rising(base: Number, count: Number) -> Number:
    steps = whole(count)
    if steps is None:
        return _gamma_ratio(base, count)
    if steps < 0:
        return power(rising(base + steps, -steps), -1)
    if not isinstance(base, arb) and steps * (fmpq(base).height_bits() + steps.bit_length()) <= 2 * EXACT_BITS:
        top, bottom = int(fmpq(base).p), int(fmpq(base).q)
        return tidy(fmpq(math.prod(range(top, top + steps * bottom, bottom)), bottom**steps))
    if steps <= _MOST_BALL_FACTORS:
        return monotone(lambda end: end.rising(steps), arb(base)) if base >= 0 else arb(base).rising(steps)
    if _is_pole(base):
        return 0 if base + steps > 0 else multiply(power(-1, steps), rising(1 - base - steps, steps))
    return _gamma_ratio(base, steps)


def _gamma_ratio(base: Number, count: Number) -> Number:
    with precision(guarded_bits(base, count)):
        if _is_pole(base) and isinstance(count, arb) and count.contains_integer():
            raise Unresolved("a rising factorial at a pole of gamma")
        return multiply(gamma(tidy(base + count)), reciprocal_gamma(base))


def falling(base: Number, count: Number) -> Number:
    with precision(guarded_bits(base, count)):
        return rising(tidy(base - count + 1), count)


def binomial(top: Number, bottom: Number) -> Number:
    size, chosen = whole(top), whole(bottom)
    if chosen is None:
        if top < 0 and size is not None and isinstance(bottom, arb) and bottom.contains_integer():
            raise Unresolved("a binomial coefficient of a negative integer")
        return multiply(falling(top, bottom), reciprocal_gamma(bottom + 1))
    if chosen < 0 or (size is not None and 0 <= size < chosen):
        return 0
    if size is not None and size >= 0:
        chosen = min(chosen, size - chosen)
        if min(size, chosen * size.bit_length()) <= EXACT_BITS:
            return math.comb(size, chosen)
    return divide(falling(top, chosen), gamma(chosen + 1))


def beta(first: Number, second: Number) -> Number:
    if _is_pole(first + second) and (_is_pole(first) or _is_pole(second)):
        raise Unsupported("beta where the poles of gamma cancel")
    if isinstance(second, int) and not (isinstance(first, int) and first <= second):
        first, second = second, first
    with precision(guarded_bits(first, second)):
        if first > 0 and second > 0:
            return divide(gamma(first), rising(second, first))
        if isinstance(first + second, arb) and not first + second > 0 and arb(first + second).contains_integer():
            raise Unresolved("beta near a pole of gamma")
        return multiply(multiply(gamma(first), gamma(second)), reciprocal_gamma(tidy(first + second)))


def incomplete_beta(first: Number, second: Number, start: Number, point: Number) -> Number:
    """The integral of y^(first−1)·(1−y)^(second−1) from `start`, which must be 0, to `point`."""
    if not (start == 0 and first > 0 and second > 0 and point >= 0 and point <= 1):
        outside = start != 0 or first <= 0 or second <= 0 or point < 0 or point > 1
        raise (Unsupported if outside else Unresolved)("betainc other than from 0 to x ≤ 1, with positive orders")
    if isinstance(point, arb):
        return monotone(lambda end: arb(_beta_from_zero(first, second, end)), point)
    return _beta_from_zero(first, second, point)


def _beta_from_zero(first: Number, second: Number, point: Number) -> Number:
    if point == 0 or point == 1:
        return beta(first, second) if point == 1 else 0
    if 2 * point > 1:
        return beta(first, second) - _beta_from_zero(second, first, 1 - point)
    return _beta_series(arb(first), arb(second), arb(point))


def _beta_series(first: arb, second: arb, x: arb) -> arb:
    """Arb's `beta_lower` cancels, and at a huge second order it bounds its tail too loosely. Here the ratio of terms
    tends to x monotonically, which gives a geometric bound."""
    total, term, top, bottom, tolerance = arb(0), arb(1), first + second, first + 1, arb(2) ** -ctx.prec
    while True:
        for _ in range(16):
            total += term
            term *= top * x / bottom
            top, bottom = top + 1, bottom + 1
        ratio = (top * x / bottom).max(x)
        if ratio < 1 and term.mid() < (total * tolerance).mid():
            total += hull(0, term / (1 - ratio))
            return total * (first * x.log() + second * (-x).log1p()).exp() / first


def lower_gamma(order: Number, point: Number) -> Number:
    if not (order > 0 and point >= 0):
        raise (Unsupported if order <= 0 or point < 0 else Unresolved)("lowergamma outside s > 0, x ≥ 0")
    with precision(guarded_bits(order, point)):
        return 0 if point == 0 else monotone(lambda end: end.gamma_lower(arb(order)), arb(point))


def upper_gamma(order: Number, point: Number) -> Number:
    if point == 0 and order > 0:
        return gamma(order)
    if not (point > 0 or (point >= 0 and order > 0)):
        raise (Unsupported if point <= 0 else Unresolved)("uppergamma outside x > 0")
    with precision(guarded_bits(order, point)):
        return monotone(lambda end: end.gamma_upper(arb(order)), arb(point))


def polygamma(order: Number, value: Number) -> Number:
    count = whole(order)
    if count is None or not 0 <= count <= _HIGHEST_POLYGAMMA:
        raise Unsupported(f"polygamma of an order that is not a whole number from 0 to {_HIGHEST_POLYGAMMA}")
    _avoid_poles(value, "polygamma")

    def at(point: arb) -> arb:
        return acb(point).polygamma(count).real if count else point.digamma()

    return monotone(at, arb(value)) if value > 0 else at(arb(value))


def zeta(order: Number, shift: Number = 1) -> Number:
    require(order != 1, order == 1, "the pole of zeta")
    if not shift > 0:
        raise (Unsupported if shift <= 0 else Unresolved)("zeta with a shift that is not positive")
    if shift != 1:
        return arb(order).zeta(arb(shift))
    if isinstance(order, int) and -_LARGEST_EXACT_FACTORIAL < order <= 0:
        return fmpq.bernoulli(1 - order) / (order - 1) if order else fmpq(-1, 2)
    return monotone(arb.zeta, arb(order)) if order > 1 else arb(order).zeta()


def harmonic(count: Number, order: Number = 1) -> Number:
    if order == 0:
        return count
    if _is_pole(count + 1) and order > 0 and isinstance(order, int):
        raise Undefined("a pole of harmonic")
    if isinstance(count, int) and isinstance(order, int) and count >= 0:
        if order == 1 and count <= _LARGEST_EXACT_FACTORIAL:
            return fmpq.harmonic(count)
        if count * abs(order) <= _LARGEST_EXACT_FACTORIAL:
            return sum((fmpq(index) ** -order for index in range(1, count + 1)), fmpq(0))
    if order == 1:
        return polygamma(0, count + 1) + arb.const_euler()
    return zeta(order) - zeta(order, count + 1)


def lambert_w(value: Number, branch: Number = 0) -> Number:
    if whole(branch) not in (0, -1):
        raise Unsupported("LambertW on a branch other than 0 and −1")
    least = -arb(-1).exp()
    require(value > least, value < least, "LambertW below −1/e")
    if branch == -1:
        require(value < 0, value >= 0, "the lower branch of LambertW at a number that is not negative")
    return 0 if value == 0 else monotone(lambda end: end.lambertw(whole(branch)), arb(value))


def exponential_integral(value: Number) -> Number:
    require(value != 0, value == 0, "the pole of Ei")
    return monotone(arb.ei, arb(value))
