"""Real values of terms in mpmath, written apart from the product's evaluator."""

from collections.abc import Mapping
from fractions import Fraction
from math import factorial, floor, prod

import mpmath
import sympy as sp

DIGITS = 80


class NoValue(ArithmeticError):
    """The term is not a finite real number at this point."""


def value(term: sp.Expr, point: Mapping[sp.Symbol, Fraction]) -> Fraction | mpmath.mpf:
    """A fraction as long as the arithmetic is exact, so that floors, poles and ties are seen for what they are."""
    if term.is_Symbol:
        return point[term]
    if term.is_Rational:
        return Fraction(int(term.p), int(term.q))
    if term.is_NumberSymbol:
        return mpmath.mpf(term.evalf(DIGITS)._mpf_)
    if isinstance(term, sp.Sum | sp.Product):
        *inner, (index, lower, upper) = term.limits
        body = term.func(term.function, *inner) if inner else term.function
        first, last = int(value(lower, point)), int(value(upper, point))
        if last < first - 1:
            raise NoValue
        terms = _alike([value(body, {**point, index: Fraction(k)}) for k in range(first, last + 1)])
        return (
            (prod if isinstance(term, sp.Product) else sum)(terms) if terms else Fraction(isinstance(term, sp.Product))
        )
    arguments = _alike([value(argument, point) for argument in term.args])
    try:
        result = _FUNCTIONS[term.func](*arguments)
    except (ZeroDivisionError, ValueError):
        raise NoValue from None
    if isinstance(result, mpmath.mpc) or not mpmath.isfinite(real(result)):
        raise NoValue
    return Fraction(result) if isinstance(result, int) else result


def real(number: Fraction | int | mpmath.mpf) -> mpmath.mpf:
    return mpmath.mpf(number.numerator) / number.denominator if isinstance(number, Fraction | int) else number


def _alike(numbers: list) -> list:
    return numbers if all(isinstance(number, Fraction) for number in numbers) else [real(each) for each in numbers]


def _power(base, exponent):
    if exponent == int(exponent):
        return base ** int(exponent)
    if base < 0 or (base == 0 and exponent < 0):
        raise NoValue
    return base if base in (0, 1) else real(base) ** real(exponent)


def _binomial(top, bottom):
    if bottom != int(bottom):
        return mpmath.binomial(real(top), real(bottom))
    return prod((top - step) / (step + 1) for step in range(int(bottom))) if bottom >= 0 else 0


def _gamma(x):
    return factorial(int(x) - 1) if isinstance(x, Fraction) and x == int(x) and x < 1000 else mpmath.gamma(real(x))


def _inexact(function):
    return lambda *arguments: function(*map(real, arguments))


_FUNCTIONS = {
    sp.Add: lambda *terms: sum(terms),
    sp.Mul: lambda *factors: prod(factors),
    sp.Pow: _power,
    sp.Abs: abs,
    sp.Max: max,
    sp.Min: min,
    sp.floor: lambda x: floor(x) if isinstance(x, Fraction) else int(mpmath.floor(x)),
    sp.ceiling: lambda x: -floor(-x) if isinstance(x, Fraction) else int(mpmath.ceil(x)),
    sp.binomial: _binomial,
    sp.exp: lambda x: 1 if x == 0 else mpmath.exp(real(x)),
    sp.log: lambda x: 0 if x == 1 else mpmath.log(real(x)),
    sp.gamma: _gamma,
    sp.factorial: lambda x: _gamma(x + 1),
    sp.harmonic: _inexact(mpmath.harmonic),
    sp.atan: _inexact(mpmath.atan),
    sp.sin: _inexact(mpmath.sin),
}
