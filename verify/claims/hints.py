"""Advice to the methods. A hint says where to look or what to try: it is checked, never believed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from sympy import Expr, S, Symbol

from verify.claims.statements import as_term, refuse_inexact
from verify.errors import InputError


@dataclass(frozen=True)
class Hint:
    """The base of all hints."""


@dataclass(frozen=True)
class Instances(Hint):
    """Evaluate on this grid instead of the default samples; several such hints give the union of their grids.

    A value is an exact term (it may use earlier symbols) or a member of the symbol's family. A symbol that is left
    out gets its default samples, or all its family's members. A limit's own variable follows the `Ladder` instead.
    """

    values: Mapping[Symbol, Sequence[Any]]

    def __post_init__(self) -> None:
        if not isinstance(self.values, Mapping) or not all(
            isinstance(symbol, Symbol) and isinstance(values, Sequence) for symbol, values in self.values.items()
        ):
            raise InputError("Instances maps each symbol to a list of values")
        refuse_inexact(value for values in self.values.values() for value in values)


@dataclass(frozen=True)
class Ladder(Hint):
    """Follow a limit out to 10^`decades` (or in to 10^−`decades`), where its relative error must be at most `error`.

    The error must fall like a power of the scale. One that falls like a power of its logarithm passes only if
    `logarithmic_error` is stated and met. With `var`, the hint is for limits in that variable alone.

    `stretch`, a term in the other symbols, multiplies `decades` at each instance, for a limit whose rate depends on
    them. The working precision does not grow with it.
    """

    decades: int
    error: Expr
    logarithmic_error: Expr | None = None
    var: Symbol | None = None
    stretch: Expr = S.One

    def __post_init__(self) -> None:
        _require_count("the decades of a Ladder", self.decades)
        if not (isinstance(self.error, float | int | Expr) and S(self.error).is_positive):
            raise InputError(f"the error of a Ladder must be a positive number, not {self.error!r}")


@dataclass(frozen=True)
class Bits(Hint):
    """Sides that agree to this many bits count as equal, in an equality or where an inequality is tight."""

    count: int

    def __post_init__(self) -> None:
        _require_count("the count of Bits", self.count)


@dataclass(frozen=True)
class Split(Hint):
    """Treat the domain of `symbol` below, at and above each of these points as separate cases."""

    symbol: Symbol
    points: Sequence[Expr]

    def __post_init__(self) -> None:
        if not (isinstance(self.symbol, Symbol) and isinstance(self.points, Sequence)):
            raise InputError("Split takes a symbol and a list of points")
        for point in self.points:
            as_term(point)


@dataclass(frozen=True)
class Antidifference(Hint):
    """A term T in the index such that T(index + 1) − T(index) is a summand."""

    term: Expr
    index: Symbol


def _require_count(name: str, value: object) -> None:
    if not (isinstance(value, Integral) and int(value) > 0):
        raise InputError(f"{name} must be a positive integer, not {value!r}")
