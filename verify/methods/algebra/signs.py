"""Sets of possible signs, and their arithmetic."""

from collections.abc import Iterable
from typing import TypeAlias

Signs: TypeAlias = frozenset[int]

NEGATIVE: Signs = frozenset({-1})
ZERO: Signs = frozenset({0})
POSITIVE: Signs = frozenset({1})
NONNEGATIVE = ZERO | POSITIVE
NONPOSITIVE = ZERO | NEGATIVE
NONZERO = NEGATIVE | POSITIVE
ANY = NONZERO | ZERO


def times(first: Signs, second: Signs) -> Signs:
    return frozenset(one * other for one in first for other in second)


def raised(signs: Signs, exponent: int) -> Signs:
    """For an exponent other than 0. Where a negative power is defined, its base is not zero."""
    return frozenset(sign if exponent % 2 else abs(sign) for sign in signs if sign or exponent > 0)


def total(summands: Iterable[Signs]) -> Signs:
    """Stops reading as soon as nothing can be known."""
    result = ZERO
    for signs in summands:
        if any(one * other < 0 for one in result for other in signs):
            return ANY
        result = frozenset(one or other for one in result for other in signs)
        if result == ANY:
            break
    return result
