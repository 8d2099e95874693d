"""Rigorous expansions at a singular end, t ↓ 0.

An expansion maps monomials to coefficients. It says that for every t in (0, 2^−bits] the function equals
Σ c·monomial(t) for some numbers c in those balls, which may vary with t. So it needs no remainder term, and since
monomials are positive it can be summed and integrated term by term.
"""

import math
from collections.abc import Callable
from typing import TypeAlias

import sympy as sp
from flint import arb, fmpq

from verify.errors import Undefined, Unresolved, Unsupported
from verify.numerics import arithmetic, elementary, monomials, special
from verify.numerics.arithmetic import hull, tidy
from verify.numerics.balls import Number
from verify.numerics.evaluation import along, evaluate
from verify.numerics.lifting import Arithmetic, Lifter
from verify.numerics.monomials import LOG, LOG_LOG, ONE, PLAIN, Exact, Factor, Monomial
from verify.numerics.rewriting import outermost
from verify.numerics.series import PowerSeries, Series, coefficients_of
from verify.numerics.work import WORK

Expansion: TypeAlias = dict[Monomial, Number]

_MOST_FACTORS = 3
_SPARE_MONOMIALS = 40
_PRODUCTS_PER_STEP = 4
_LARGE_EXPONENT = 2**16
"""Past this, a power would magnify the rounding in 1 + small."""


class Expansions(Arithmetic[Expansion]):
    """Expansions of about `length` terms. `bits` may be changed between two calls of a lifted term."""

    def __init__(self, length: int) -> None:
        self.length = length
        self.bits = 2

    def constant(self, number: Number) -> Expansion:
        return {} if number == 0 else {ONE: number}

    def add(self, first: Expansion, second: Expansion) -> Expansion:
        total = dict(first)
        for monomial, coefficient in second.items():
            total[monomial] = total.get(monomial, 0) + coefficient
        return self._shortened(total)

    def multiply(self, first: Expansion, second: Expansion) -> Expansion:
        WORK.spend(len(first) * len(second) // _PRODUCTS_PER_STEP)
        total: Expansion = {}
        for left, one in first.items():
            for right, other in second.items():
                monomial = monomials.times(left, right)
                total[monomial] = total.get(monomial, 0) + one * other
        return self._shortened(total)

    def _shortened(self, expansion: Expansion) -> Expansion:
        """Beside each factor, the highest powers of t go into the coefficient of the last one kept."""
        kept = {monomial: coefficient for monomial, coefficient in expansion.items() if not coefficient == 0}  # noqa: SIM201
        if len(kept) <= self.length + 1:
            return kept
        exponents: dict[Factor, list[Exact]] = {}
        for factor, exponent in kept:
            exponents.setdefault(factor, []).append(exponent)
        for factor, found in exponents.items():
            last, *dropped = sorted(found)[self.length :] or [0]
            for exponent in dropped:
                kept[factor, last] += kept.pop((factor, exponent)) * monomials.span((PLAIN, exponent - last), self.bits)
        if len(kept) <= _MOST_FACTORS * self.length + _SPARE_MONOMIALS:
            return kept
        # A series in 1/L gains little from its length, so the next attempt, at a deeper cut, is shorter.
        kind = Unresolved if self.length > 1 else Unsupported
        self.length = max(1, self.length // 2)
        raise kind("an end at which too many orders of growth mix")

    def span(self, expansion: Expansion) -> Number:
        """All its values."""
        return sum((weight * monomials.span(monomial, self.bits) for monomial, weight in expansion.items()), 0)

    def leading(self, expansion: Expansion) -> tuple[Number, Monomial, Expansion]:
        """(c, m, s) such that the function is c·m·(1 + s), with c ≠ 0 and |s| < 1."""
        if not expansion:
            raise Unresolved("the leading term of zero")
        top = monomials.largest(expansion)
        others = {monomial: coefficient for monomial, coefficient in expansion.items() if monomial != top}
        small = self.multiply(others, {monomials.raised(top, -1): arithmetic.reciprocal(expansion[top])})
        if not abs(self.span(small)) < 1:
            raise Unresolved("a leading term that does not lead yet")
        return expansion[top], top, small

    def sign(self, value: Expansion) -> int:
        return arithmetic.sign(self.leading(value)[0]) if value else 0

    def power(self, base: Expansion, exponent: Number) -> Expansion:
        if isinstance(exponent, int) and 0 <= exponent <= 4:
            return self.multiply(base, self.power(base, exponent - 1)) if exponent else self.constant(1)
        coefficient, top, small = self.leading(base)
        if not (coefficient > 0 or isinstance(exponent, int)):
            raise Unresolved("a fractional power of what may be negative")
        if abs(exponent) < _LARGE_EXPONENT:
            relative = self._composed(lambda series, x: series.power(x, exponent), 1, small)
        else:
            relative = self._exp(self._scaled(self.log_of_one_plus(small), exponent))
        return self.multiply({monomials.raised(top, exponent): arithmetic.power(coefficient, exponent)}, relative)

    def floor(self, value: Expansion) -> Expansion:
        centre = value.get(ONE, 0)
        rest = {monomial: coefficient for monomial, coefficient in value.items() if monomial != ONE}
        if _is_unbounded(value):
            return self.add(value, {ONE: hull(-1, 0)})
        if isinstance(centre, int) and abs(self.span(rest)) < 1:
            return self.constant(centre - (self.sign(rest) < 0))
        return self.constant(elementary.floor(self.span(value)))

    def call(self, name: str, argument: Expansion, *orders: Number) -> Expansion:
        if name == "exp":
            return self._exp(argument)
        if name == "log":
            return self._log(argument)
        if _is_unbounded(argument):
            return self._at_infinity(name, argument, *orders)
        if name == "gamma" and ONE not in argument:
            return self.multiply(self.call(name, {**argument, ONE: 1}), self.power(argument, -1))
        if name == "lgamma" and ONE not in argument:
            return self.subtract(self.call(name, {**argument, ONE: 1}), self._log(argument))
        if name == "gamma_lower" and ONE not in argument and orders[0] > 0 and self.sign(argument) > 0:
            # The integrand's factor e^−u lies between 1 − x and 1.
            damping = self.add(self.constant(1), self.multiply(argument, {ONE: hull(-1, 0)}))
            return self.multiply(
                self._scaled(self.power(argument, orders[0]), arithmetic.reciprocal(orders[0])), damping
            )
        if name == "beta_lower" and argument.get(ONE, 0) == 1:
            reflected = self.call(name, self.subtract(self.constant(1), argument), *reversed(orders))
            return self.subtract(self.constant(special.beta(*orders)), reflected)
        if name == "beta_lower" and ONE not in argument and self.sign(argument) > 0:
            # The integrand's factor (1−y)^(q−1) lies between its values at the two ends.
            change = self.add(self.power(self.subtract(self.constant(1), argument), orders[1] - 1), self.constant(-1))
            factor = self.add(self.constant(1), self._scaled(change, hull(0, 1)))
            return self.multiply(
                self.power(argument, orders[0]), self._scaled(factor, arithmetic.reciprocal(orders[0]))
            )
        small = {monomial: coefficient for monomial, coefficient in argument.items() if monomial != ONE}
        return self._composed(lambda series, x: series.call(name, x, *orders), argument.get(ONE, 0), small)

    def _scaled(self, expansion: Expansion, number: Number) -> Expansion:
        return self.multiply(expansion, self.constant(number))

    def _composed(
        self, function: Callable[[PowerSeries, Series], Series], centre: Number, small: Expansion
    ) -> Expansion:
        """Taylor's formula about the centre, with Lagrange's remainder as the last coefficient."""
        series = PowerSeries(self.length + 1)
        coefficients = coefficients_of(lambda x: function(series, x), series, centre)
        between = arb(centre) + hull(0, self.span(small))
        coefficients[-1] = coefficients_of(lambda x: function(series, x), series, between)[-1]
        return self._polynomial(coefficients, small)

    def _polynomial(self, coefficients: list[Number], argument: Expansion) -> Expansion:
        total: Expansion = {}
        for coefficient in reversed(coefficients):
            total = self.add(self.multiply(total, argument), self.constant(coefficient))
        return total

    def _exp(self, argument: Expansion) -> Expansion:
        growth, small = ONE, {}
        for monomial, coefficient in argument.items():
            if monomials.trend(monomial) > 0:
                exponents = monomials.power_and_log(monomial)
                if exponents is None or any(isinstance(exponent, arb) for exponent in exponents):
                    return self._fast_decay(argument)
                scale = (-exponents[0], exponents[1])
                growth = monomials.times(growth, monomials.exponential(scale, tidy(coefficient)))
            elif monomial != ONE:
                small[monomial] = coefficient
        relative = self._composed(lambda series, x: series.call("exp", x), 0, small)
        return self.multiply({growth: elementary.exp(tidy(argument.get(ONE, 0)))}, relative)

    def _fast_decay(self, argument: Expansion) -> Expansion:
        """e^−y ≤ n!/y^n for y > 0."""
        if self.sign(argument) > 0:
            raise Unsupported("growth faster than an exponential of a rational power")
        count = 4 * self.length
        return self._scaled(self.power(argument, -count), hull(0, math.factorial(count)))

    def _log(self, argument: Expansion) -> Expansion:
        coefficient, top, small = self.leading(argument)
        if not coefficient > 0:
            raise Unresolved("the logarithm of what may be negative")
        total = self._composed(lambda series, x: series.call("log", x), 1, small)
        for scale, weight in monomials.weights(top).items():
            if scale == LOG_LOG:
                scale, weight = LOG, weight * hull(0, 1)  # 0 ≤ ln L ≤ L
            total = self.add(total, {(monomials.exponential(LOG_LOG, scale[1])[0], -scale[0]): weight})
        return self.add(total, self.constant(elementary.log(coefficient)))

    def _at_infinity(self, name: str, argument: Expansion, *orders: Number) -> Expansion:
        if name in ("sin", "cos"):
            return {ONE: hull(-1, 1)}
        side = self.sign(argument)
        if name == "atan":
            return self.subtract({ONE: side * arb.pi() / 2}, self.call(name, self.power(argument, -1)))
        if name in ("erf", "erfc"):
            # 0 ≤ erfc|x| ≤ exp(−x²)/|x|
            bound = self.multiply(self._exp(self._scaled(self.power(argument, 2), -1)), self.power(argument, -1))
            complement = self.add(self.constant(1 - side), self._scaled(bound, hull(0, 1)))
            return complement if name == "erfc" else self.subtract(self.constant(1), complement)
        if side > 0 and name in ("gamma", "rgamma"):
            return self._exp(self._scaled(self._stirling(-1, argument), 1 if name == "gamma" else -1))
        if side > 0 and name in ("lgamma", "polygamma"):
            return self._stirling(int(orders[0]) if orders else -1, argument)
        raise Unsupported(f"the behaviour of {name} at infinity")

    def _stirling(self, order: int, x: Expansion) -> Expansion:
        """The derivative of ln Γ of order + 1, for x > 0. The error lies between 0 and the first term left out."""
        inverse = self.power(x, -1)
        corrections: list[Number] = [
            fmpq.bernoulli(2 * k) * math.factorial(2 * k + order - 1) / math.factorial(2 * k)
            for k in range(1, self.length // 2 + 2)
        ]
        corrections[-1] *= hull(0, 1)
        tail = self.multiply(self._polynomial(corrections, self.power(inverse, 2)), self.power(inverse, order + 2))
        if order < 0:
            main = self.multiply(self.add(x, {ONE: fmpq(-1, 2)}), self._log(x))
            return self.add(self.subtract(main, x), self.add(tail, {ONE: (2 * arb.pi()).log() / 2}))
        tail = self.add(tail, self._scaled(self.power(inverse, order + 1), fmpq(math.factorial(order), 2)))
        if order == 0:
            return self.subtract(self._log(x), tail)
        main = self._scaled(self.power(inverse, order), math.factorial(order - 1))
        return self._scaled(self.add(main, tail), 1 if order % 2 else -1)

    def integral(self, term: sp.Integral, lifter: Lifter[Expansion]) -> Callable[[Expansion], Expansion]:
        """If only its limits vary, by the mean value theorem about the points that they tend to."""
        body, inner, *limits = outermost(term)
        ends = sp.Dummy("lower"), sp.Dummy("upper")
        fixed = sp.Integral(body, (inner, *ends))
        if lifter.varies(fixed) or term.limits[-1].has(sp.oo, -sp.oo):
            return super().integral(term, lifter)
        lifted, integrand = [*map(lifter.lift, limits)], along(body, inner, lifter.env)

        def expand(point: Expansion) -> Expansion:
            total: Expansion = {}
            scope = dict(lifter.env)
            try:
                for end, limit, side in zip(ends, lifted, (-1, 1), strict=True):
                    small = dict(limit(point))
                    scope[end] = small.pop(ONE, 0)
                    if small:
                        height = integrand(scope[end] + hull(0, self.span(small)))
                        total = self.add(total, self._scaled(small, side * height))
                return self.add(total, self.constant(evaluate(fixed, scope)))
            except Undefined as error:
                raise Unresolved(f"possibly {error}") from None

        return expand

    def as_powers(self, expansion: Expansion, stand_in: int) -> list[tuple[Number, Number, Number]]:
        """Terms (c, a, b) for c·t^a·L^b. Whatever decays faster is bounded by a multiple of t^stand_in."""
        terms = []
        for monomial, coefficient in expansion.items():
            if (exponents := monomials.power_and_log(monomial)) is None:
                ratio = monomials.span(monomials.times(monomial, (PLAIN, -stand_in)), self.bits)
                terms.append((coefficient * ratio, stand_in, 0))
            else:
                terms.append((coefficient, *exponents))
        return terms

    def refuse_divergence(self, expansion: Expansion, critical: int, what: str) -> None:
        """Raise `Undefined` if the function keeps one sign and is at least of the order of t^critical / L."""
        try:
            top = self.leading(expansion)[1]
            excess = monomials.trend(monomials.times(top, (monomials.exponential(LOG_LOG, 1)[0], -critical)))
        except Unresolved:
            return
        if excess >= 0:
            raise Undefined(f"a divergent {what}")


def _is_unbounded(expansion: Expansion) -> bool:
    return any(monomials.trend(monomial) > 0 for monomial in expansion)
