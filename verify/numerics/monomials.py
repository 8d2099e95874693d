"""Orders of growth as t ↓ 0. With L = −ln t, a monomial is t^a · exp(Σ c·scale(L)) for a few standard scales."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from flint import arb, fmpq

from verify.errors import Unresolved, Unsupported
from verify.numerics.arithmetic import EXACT_BITS, hull, magnitude, multiply, power, sign, tidy, whole
from verify.numerics.balls import Number, exact_value
from verify.numerics.special import upper_gamma

Exact: TypeAlias = int | fmpq
Scale: TypeAlias = tuple[Exact, Exact]
"""(p, q) is t^−p · L^q, and (0, 0) is ln L. Scales are ordered as these pairs are."""

LOG_LOG: Scale = (0, 0)
LOG: Scale = (0, 1)


@dataclass(frozen=True, eq=False)
class _Unknown:
    """A number known only by a ball. It cancels against itself, but not against another with the same ball."""

    ball: arb


Factor: TypeAlias = frozenset[tuple[tuple[Scale, _Unknown | None], Exact]]
"""exp(Σ multiple · unknown · scale), where an unknown of None is 1."""

Monomial: TypeAlias = tuple[Factor, Exact]
"""A factor, and the rational power of t."""

PLAIN: Factor = frozenset()
ONE: Monomial = (PLAIN, 0)


def exponential(scale: Scale, weight: Number) -> Monomial:
    """exp(weight · scale)."""
    if weight == 0:
        return ONE
    if isinstance(weight, arb) and weight.is_exact() and abs(magnitude(weight)) < EXACT_BITS:
        weight = exact_value(weight)
    if isinstance(weight, arb):
        return frozenset({((scale, _Unknown(weight)), 1)}), 0
    return (PLAIN, -weight) if scale == LOG else (frozenset({((scale, None), weight)}), 0)


def times(first: Monomial, second: Monomial) -> Monomial:
    factor = _merged(first[0], second[0]) if first[0] and second[0] else first[0] or second[0]
    return factor, first[1] + second[1]


@lru_cache(1024)
def _merged(first: Factor, second: Factor) -> Factor:
    multiples = dict(first)
    for key, multiple in second:
        multiples[key] = multiples.get(key, 0) + multiple
    return frozenset((key, multiple) for key, multiple in multiples.items() if multiple)


def raised(monomial: Monomial, exponent: Number) -> Monomial:
    if not isinstance(exponent, arb):
        return frozenset((key, multiple * exponent) for key, multiple in monomial[0]), monomial[1] * exponent
    result = ONE
    for scale, weight in weights(monomial).items():
        result = times(result, exponential(scale, exponent * weight))
    return result


def weights(monomial: Monomial) -> dict[Scale, Number]:
    """The logarithm of a monomial, as the weight of each scale."""
    factor, exponent = monomial
    found: dict[Scale, Number] = {LOG: -exponent} if exponent else {}
    for (scale, unknown), multiple in factor:
        found[scale] = found.get(scale, 0) + (multiple if unknown is None else unknown.ball * multiple)
    return found


def trend(monomial: Monomial) -> int:
    """1 if it grows without bound, −1 if it vanishes, and 0 if it is 1."""
    found = weights(monomial)
    return next((direction for scale in sorted(found, reverse=True) if (direction := sign(found[scale]))), 0)


def largest(monomials: Iterable[Monomial]) -> Monomial:
    """A guess from the midpoints, which the caller confirms by bounding the others against it."""
    logarithms = {monomial: weights(monomial) for monomial in monomials}
    scales = sorted({scale for found in logarithms.values() for scale in found}, reverse=True)
    return max(logarithms, key=lambda key: [arb(logarithms[key].get(scale, 0)).mid() for scale in scales])


def span(monomial: Monomial, bits: int) -> Number:
    """All its values for 0 < t ≤ 2^−bits, where bits ≥ 2.

    If every other scale grows more slowly than the dominant one from here on, the logarithm is at most the dominant
    scale times a negative constant, and so at most what that product is at the start.
    """
    if monomial == ONE:
        return 1
    if not monomial[0] and monomial[1] > 0:
        return hull(0, arb(2) ** (-bits * monomial[1]))
    start, found = bits * arb.const_log2(), weights(monomial)
    top = max(found)
    total = found[top] * _value(top, start)
    rate = top[0] * start + top[1]
    settled = found[top] < 0 and rate >= 0
    for scale, weight in found.items():
        if scale != top and not weight <= 0:
            total += arb(weight).upper() * _value(scale, start)
            slack = (top[0] - scale[0]) * start + top[1] - scale[1]
            settled &= slack >= (1 / start.log() if scale == LOG_LOG else 0)
    if not (settled and total < 0):
        raise Unresolved("a term that is not yet small near this end")
    return hull(0, total.upper().exp())


def _value(scale: Scale, logarithm: arb) -> arb:
    return logarithm.log() if scale == LOG_LOG else (scale[0] * logarithm).exp() * logarithm ** scale[1]


def power_and_log(monomial: Monomial) -> tuple[Number, Number] | None:
    """(a, b), if the monomial is t^a · L^b."""
    found = weights(monomial)
    exponents = tidy(-found.pop(LOG, 0)), tidy(found.pop(LOG_LOG, 0))
    return None if found else exponents


def log_integral(rate: Number, log_power: Number, start: arb, end: arb | None = None) -> arb:
    """The integral of e^(−rate·L) · L^log_power from `start` to `end`, which is infinite if None."""
    if end is not None:
        return _antiderivative(rate, log_power, end) - _antiderivative(rate, log_power, start)
    if rate > 0 or (rate == 0 and log_power < -1):
        return -_antiderivative(rate, log_power, start)
    raise Unresolved("a tail that may not converge")


def _antiderivative(rate: Number, log_power: Number, point: arb) -> arb:
    """The one that vanishes at infinity, if there is one."""
    if rate == 0:
        return point.log() if log_power == -1 else point ** (log_power + 1) / arb(log_power + 1)
    count = whole(log_power)
    if count is not None and 0 <= count <= 16:
        by_parts = count * _antiderivative(rate, count - 1, point) if count else 0
        return (by_parts - (-rate * point).exp() * point**count) / arb(rate)
    if not rate > 0:
        raise Unsupported("a growing power times a fractional power of a logarithm")
    return -arb(multiply(upper_gamma(log_power + 1, rate * point), power(rate, -log_power - 1)))
