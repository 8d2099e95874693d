"""The numbers that every layer passes around, and the working precision."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeAlias, TypeVar

from flint import arb, ctx, fmpq

Number: TypeAlias = int | fmpq | arb
"""Exact where it can be, and otherwise a ball. Never a float: `arb(1/3)` excludes a third."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_CACHE_SIZE = 20_000


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Work at this many bits. The setting is shared by threads, so balls are for one thread only."""
    before, ctx.prec = ctx.prec, bits
    try:
        yield
    finally:
        ctx.prec = before


def exact_value(point: arb) -> fmpq:
    """The midpoint of a ball, as a rational."""
    mantissa, exponent = point.mid().man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(exponent)


def cached_by_precision(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Remember results within this process, by arguments (balls included) and working precision."""
    results: dict[Hashable, _Result] = {}

    @wraps(function)
    def remembering(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        key = (ctx.prec, *map(_key, args), *((name, _key(value)) for name, value in kwargs.items()))
        if key not in results:
            if len(results) >= _CACHE_SIZE:
                results.clear()
            results[key] = function(*args, **kwargs)
        return results[key]

    return remembering


def _key(value: object) -> Hashable:
    if isinstance(value, arb):
        return (value.mid().man_exp(), value.rad().man_exp()) if value.is_finite() else "not finite"
    return value
