"""Densities that are sums of terms c·θ^(a−1)·x^(b−1): Beta laws, their mixtures, and polynomial or power-sum tails."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import sympy as sp
from flint import arb, ctx

from verify.bandit.priors.accuracy import GUARD_BITS, accurately
from verify.bandit.priors.continuous import Continuous
from verify.numerics import special
from verify.numerics.arithmetic import divide, multiply, power, tidy
from verify.numerics.balls import Number, cached_by_precision, precision
from verify.numerics.elementary import log
from verify.numerics.evaluation import evaluate
from verify.terms import GAP

LEAST_SHAPE, MOST_SHAPE = sp.Rational(1, 100), sp.Integer(1000)
"""The range of a Beta prior's parameters, and of any prior's β."""

_MOST_SERIES_TERMS = 2000
"""Beyond it the quadrature rule is quicker than the series of the incomplete Beta function."""
_LONGEST_WRITTEN_SUM = 12

Term = tuple[sp.Expr, sp.Expr, sp.Expr]
"""(c, a, b), with a, b > 0 and c of either sign."""


@dataclass(frozen=True)
class BetaSum(Continuous):
    terms: tuple[Term, ...]

    def mass_below(self, x: Number) -> Number:
        return self.within(0, 0, 0, x)

    def moment(self, s: Number, f: Number) -> Number:
        return self._total(lambda a, b: special.beta(tidy(a + s), tidy(b + f)))

    def run_length(self, length: int) -> Number:
        return self._total(lambda a, b: _beta_sum(a, b, length))

    def moments(self, s: int, f: int, count: int, along_successes: bool) -> list[arb]:
        last = (s + count, f) if along_successes else (s, f + count)
        totals = [arb(0)] * count
        with precision(ctx.prec + GUARD_BITS + max(self._cancelled_bits(s, f), self._cancelled_bits(*last))):
            for weight, a, b in _numbers(self.terms):
                value = arb(weight * special.beta(tidy(a + s), tidy(b + f)))
                top, bottom = arb(a + s if along_successes else b + f), arb(a + b + s + f)
                for index in range(count):
                    totals[index] += value
                    value *= (top + index) / (bottom + index)
        return totals

    def within(self, s: Number, f: Number, lower: Number, upper: Number) -> Number:
        if all(_has_closed_form(tidy(a + s), tidy(b + f), lower, upper) for _, a, b in _numbers(self.terms)):
            return self._total(lambda a, b: _incomplete_beta(tidy(a + s), tidy(b + f), lower, upper))
        return super().within(s, f, lower, upper)

    def _total(self, of_term: Callable[[Number, Number], Number]) -> Number:
        return accurately(lambda: tidy(sum(multiply(weight, of_term(a, b)) for weight, a, b in _numbers(self.terms))))

    def _cancelled_bits(self, s: int, f: int) -> int:
        sizes = [abs(weight * special.beta(tidy(a + s), tidy(b + f))) for weight, a, b in _numbers(self.terms)]
        return int(float((arb(sum(sizes)) / self.moment(s, f)).log_base(2))) if len(sizes) > 1 else 0


def beta_law(a: sp.Rational, b: sp.Rational) -> BetaSum:
    """The law Beta(a, b) of θ."""
    if a.is_Integer:
        weight = sp.rf(b, a) / sp.factorial(a - 1)
    else:
        weight = sp.rf(a, b) / sp.factorial(b - 1) if b.is_Integer else sp.gamma(a + b) / (sp.gamma(a) * sp.gamma(b))
    density = weight * GAP ** (b - 1) * (1 - GAP) ** (a - 1)
    if a.is_Integer and a <= _LONGEST_WRITTEN_SUM:
        tail = GAP**b * sp.Add(*(sp.rf(b, j) / sp.factorial(j) * (1 - GAP) ** j for j in range(int(a))))
    else:
        tail = weight * sp.betainc(b, a, 0, GAP)
    return BetaSum(tail, density, (weight / b, b), sp.S.One, ((weight, a, b),))


@cached_by_precision
def _numbers(terms: tuple[Term, ...]) -> list[tuple[Number, Number, Number]]:
    return [(evaluate(weight, {}), evaluate(a, {}), evaluate(b, {})) for weight, a, b in terms]


def _beta_sum(a: Number, b: Number, length: int) -> Number:
    """The sum of B(a + s, b) over s < length, which telescopes."""
    if b == 1:
        return special.harmonic(tidy(a + length - 1)) - special.harmonic(tidy(a - 1))
    start, end = (multiply(tidy(at + b - 1), special.beta(tidy(at), b)) for at in (a, a + length))
    return divide(start - end, tidy(b - 1))


def _has_closed_form(a: Number, b: Number, lower: Number, upper: Number) -> bool:
    if isinstance(a, int) and a <= _LONGEST_WRITTEN_SUM:
        return not isinstance(b, arb) or b > 0 or not b.contains_integer()
    return b > 0 and (a + b) * (lower if upper == 1 else upper) < _MOST_SERIES_TERMS and b < _MOST_SERIES_TERMS


def _incomplete_beta(a: Number, b: Number, lower: Number, upper: Number) -> Number:
    """The integral of θ^(a−1)·x^(b−1) over lower ≤ x ≤ upper."""
    if isinstance(a, int) and a <= _LONGEST_WRITTEN_SUM:
        signed = ((math.comb(a - 1, j) * (-1) ** j, tidy(b + j)) for j in range(a))
        return sum(multiply(ways, _power_integral(order, lower, upper)) for ways, order in signed)
    return special.incomplete_beta(b, a, 0, upper) - special.incomplete_beta(b, a, 0, lower)


def _power_integral(b: Number, lower: Number, upper: Number) -> Number:
    return log(divide(upper, lower)) if b == 0 else divide(power(upper, b) - power(lower, b), b)
