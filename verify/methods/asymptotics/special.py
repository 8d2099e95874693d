"""Expansions of special functions. Each series is the classical one, with a remainder of the size of its next term."""

from collections.abc import Callable

import sympy as sp
from sympy import Expr, Rational, S, bernoulli, factorial, factorial2, log, oo, pi, sqrt

from verify.methods.asymptotics.expansion import Expansion
from verify.methods.asymptotics.scale import OutOfReach

_POINT = sp.Dummy("z", real=True)
_MARGINS: dict[type, Callable[[Expr], Expr]] = {
    **dict.fromkeys((sp.sin, sp.cos, sp.atan, sp.erf, sp.erfc), lambda _: S.One),
    **dict.fromkeys((sp.asin, sp.acos), lambda point: 1 - point**2),
    **dict.fromkeys((sp.gamma, sp.loggamma, sp.digamma), lambda point: point),
}
"""Each function is analytic at a point where its margin is positive."""

ANALYTIC = tuple(_MARGINS)


def analytic(function: type, argument: Expansion) -> Expansion:
    if function in (sp.sin, sp.cos):
        try:
            bounded = argument.limit() not in (oo, -oo)
        except OutOfReach:
            if not argument.scale.is_last:
                raise
            bounded = False
        if not bounded:
            return argument.like(1).bound()
    point = argument.limit()
    if point in (oo, -oo):
        return _at_infinity(function, argument, point)
    if function is sp.gamma and argument.scale.sign(point) == 0:
        return analytic(function, argument + 1) * argument.power(S.NegativeOne)
    if argument.scale.sign(_MARGINS[function](point)) <= 0:
        raise OutOfReach
    _, _, small = argument.parts()
    return small.taylor(lambda degree: function(_POINT).diff(_POINT, degree).subs(_POINT, point) / factorial(degree))


def _at_infinity(function: type, argument: Expansion, point: Expr) -> Expansion:
    if point == -oo and function in (sp.atan, sp.erf, sp.erfc):
        return _at_infinity(function, argument * -1, oo) * -1 + 2 * (function is sp.erfc)
    if point == -oo:
        raise OutOfReach
    inverse = argument.power(S.NegativeOne)
    match function:
        case sp.atan:
            return analytic(sp.atan, inverse) * -1 + inverse.like(pi / 2)
        case sp.gamma:
            return _at_infinity(sp.loggamma, argument, oo).exp()
        case sp.loggamma:
            tail = inverse.taylor(lambda k: bernoulli(k + 1) / (k * (k + 1)) if k else log(2 * pi) / 2)
            return (argument - argument.like(S.Half)) * argument.log() - argument + tail
        case sp.digamma:
            return argument.log() + inverse.taylor(lambda k: -bernoulli(k) / k if k > 1 else -Rational(k, 2))
        case sp.erfc:
            series = (inverse * inverse).taylor(lambda k: factorial2(2 * k - 1) / S(-2) ** k)
            return (argument * argument * -1).exp() * inverse * series * series.like(1 / sqrt(pi))
        case sp.erf:
            return _at_infinity(sp.erfc, argument, oo) * -1 + 1
    raise OutOfReach


def rounded(function: type, argument: Expansion) -> Expansion:
    """A floor or a ceiling: constant near a limit, and otherwise within 1 of its argument."""
    try:
        point = argument.limit()
        if point.is_Rational:
            side = (argument - point).sign() if point.is_Integer else 0
            return argument.like(function(point + Rational(side, 2)))
    except OutOfReach:
        pass
    return argument + argument.like(1).bound()


def as_simpler(term: Expr) -> Expr | None:
    """The term in functions that have a rule. Both are defined at the same points, or the new one at fewer."""
    match term:
        case sp.factorial():
            return sp.gamma(term.args[0] + 1)
        case sp.binomial():
            top, bottom = term.args
            return sp.gamma(top + 1) / sp.gamma(bottom + 1) / sp.gamma(top - bottom + 1)
        case sp.RisingFactorial():
            return sp.gamma(sum(term.args)) / sp.gamma(term.args[0])
        case sp.FallingFactorial():
            return sp.gamma(term.args[0] + 1) / sp.gamma(term.args[0] - term.args[1] + 1)
        case sp.beta():
            return sp.gamma(term.args[0]) * sp.gamma(term.args[-1]) / sp.gamma(term.args[0] + term.args[-1])
        case sp.tan():
            return sp.sin(term.args[0]) / sp.cos(term.args[0])
        case sp.sinh() | sp.cosh() | sp.tanh():
            return term.rewrite(sp.exp)
        case sp.asinh() | sp.atanh():
            return term.rewrite(sp.log)
        case sp.frac():
            return term.args[0] - sp.floor(term.args[0])
    return None
