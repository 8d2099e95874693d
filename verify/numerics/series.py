"""Taylor coefficients at a point or over a ball: exact rationals where they can be, and balls otherwise."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import sympy as sp
from flint import acb, arb, arb_series, ctx, fmpq, fmpq_series

from verify.errors import Unresolved
from verify.numerics import arithmetic, elementary
from verify.numerics.balls import Number
from verify.numerics.evaluation import Environment
from verify.numerics.lifting import Arithmetic, lift

Series: TypeAlias = fmpq_series | arb_series

_EXACT_AT = {"exp": 0, "sin": 0, "cos": 0, "atan": 0, "log": 1}
_LARGEST_EXACT_POWER = 256


class PowerSeries(Arithmetic[Series]):
    """Series of a fixed length. Use it inside `series_of_length`."""

    def __init__(self, length: int) -> None:
        self.length = length

    def of(self, coefficients: list[Number]) -> Series:
        kind = arb_series if any(isinstance(coefficient, arb) for coefficient in coefficients) else fmpq_series
        return kind(coefficients[: self.length], prec=self.length)

    def coefficients(self, series: Series) -> list[Number]:
        assert series.prec >= self.length, "FLINT cut a series short"
        return [arithmetic.tidy(series[index]) for index in range(self.length)]

    def constant(self, number: Number) -> Series:
        return self.of([number])

    def add(self, first: Series, second: Series) -> Series:
        return first + second if type(first) is type(second) else self._balls(first) + self._balls(second)

    def multiply(self, first: Series, second: Series) -> Series:
        return first * second if type(first) is type(second) else self._balls(first) * self._balls(second)

    def power(self, base: Series, exponent: Number) -> Series:
        value = arithmetic.tidy(base[0])
        if isinstance(exponent, int) and exponent >= 0 and (exponent <= _LARGEST_EXACT_POWER or arb(value).contains(0)):
            return self._repeated_product(base if exponent <= _LARGEST_EXACT_POWER else self._balls(base), exponent)
        if not (value > 0 or (value < 0 and isinstance(exponent, int))):
            raise Unresolved("a power that may not be smooth here")
        scaled = self.multiply(base, self.constant(arithmetic.reciprocal(value)))
        logarithm = self.of([1, *self.coefficients(scaled)[1:]]).log()
        relative = self.multiply(logarithm, self.constant(exponent)).exp()
        return self.multiply(relative, self.constant(arithmetic.power(value, exponent)))

    def _repeated_product(self, base: Series, count: int) -> Series:
        result = self.constant(1)
        for digit in f"{count:b}":
            result = self.multiply(result, result)
            if digit == "1":
                result = self.multiply(result, base)
        return result

    def call(self, name: str, argument: Series, *orders: Number) -> Series:
        value = argument[0]
        if isinstance(argument, fmpq_series) and value == _EXACT_AT.get(name):
            return getattr(argument, name)()
        if name in ("log", "lgamma", "gamma_lower", "gamma_upper") and not value > 0:
            raise Unresolved(f"{name} of a number that may not be positive")
        if name == "beta_lower" and not 0 < value < 1:
            raise Unresolved("betainc at what may be an end of its range")
        balls = self._balls(argument)
        if name == "polygamma":
            return self._polygamma(int(orders[0]), balls)
        result = getattr(arb_series, name)(*map(arb, orders), balls)
        return self.of([*map(arb, self.coefficients(result))])

    def _polygamma(self, order: int, argument: arb_series) -> arb_series:
        value, *others = self.coefficients(argument)
        outer = [acb(value).polygamma(order + k).real / arb.fac_ui(k) for k in range(self.length)]
        composed = self.of([*map(arithmetic.tidy, outer)])(self.of([arb(0), *others]))
        return self.of(self.coefficients(composed))

    def sign(self, value: Series) -> int:
        if value[0] != 0:
            return 1 if value[0] > 0 else -1
        raise Unresolved("a derivative at what may be a kink")

    def floor(self, value: Series) -> Series:
        below = elementary.floor(value[0])
        if not (isinstance(below, int) and value[0] > below):
            raise Unresolved("a derivative at what may be a jump")
        return self.constant(below)

    def _balls(self, series: Series) -> arb_series:
        if isinstance(series, arb_series):
            return series
        return arb_series([arb(fmpq(coefficient)) for coefficient in series.coeffs()], prec=self.length)


@contextmanager
def series_of_length(length: int) -> Iterator[None]:
    """FLINT silently cuts every series at `ctx.cap` terms."""
    before, ctx.cap = ctx.cap, length
    try:
        yield
    finally:
        ctx.cap = before


def coefficients_of(function: Callable[[Series], Series], series: PowerSeries, point: Number) -> list[Number]:
    with series_of_length(series.length):
        return series.coefficients(function(series.of([point, 1])))


def taylor(term: sp.Expr, variable: sp.Symbol, point: Number, env: Environment, series: PowerSeries) -> list[Number]:
    """The first Taylor coefficients of a term. At a ball, each holds for every point of the ball."""
    with series_of_length(series.length):
        return coefficients_of(lift(term, variable, env, series), series, point)
