"""Derivatives of any order, read off a power series. Integrals and means follow Leibniz's rule."""

import math
from collections.abc import Callable

import sympy as sp
from flint import arb, ctx

from verify.errors import Undefined, Unresolved, Unsupported
from verify.numerics.arithmetic import divide, multiply, tidy
from verify.numerics.balls import Number, precision
from verify.numerics.evaluation import Environment, depends, evaluate
from verify.numerics.lifting import Lifter
from verify.numerics.quadrature import integrate, order, pieces
from verify.numerics.rewriting import differentiated, opened, outermost, shifted
from verify.numerics.series import PowerSeries, Series, taylor
from verify.numerics.switches import first_switch
from verify.numerics.work import WORK
from verify.terms import substitute

HIGHEST_ORDER = 1000


def derivative(term: sp.Expr, variable: sp.Symbol, count: int, env: Environment) -> Number:
    """The derivative of this order at the variable's value in `env`."""
    if not 0 <= count <= HIGHEST_ORDER:
        raise Unsupported(f"a Derivative whose order is not from 0 to {HIGHEST_ORDER}")
    value = evaluate(term, env)
    if count == 0 or not depends(term, variable):
        return 0 if count else value
    with WORK.running(), precision(ctx.prec + 32 + 2 * count):
        try:
            coefficients = taylor(term, variable, evaluate(variable, env), env, _WithIntegrals(count + 1))
        except Undefined as error:
            # The term has a value here, so it is only the method that failed.
            raise Unsupported(f"a Derivative that meets {error}") from None
        return tidy(multiply(coefficients[count], math.factorial(count)))


class _WithIntegrals(PowerSeries):
    def integral(self, term: sp.Integral, lifter: Lifter[Series]) -> Callable[[Series], Series]:
        (variable,) = lifter.variables
        return lambda point: self.of(_leibniz(term, variable, tidy(point[0]), lifter.env, self.length))


def _leibniz(term: sp.Integral, variable: sp.Symbol, point: Number, env: Environment, length: int) -> list[Number]:
    """Taylor coefficients of an integral in a parameter.

    The parameter is widened to a ball. Then the order of the kinks, and the majorants that make each integral finite,
    hold in a neighbourhood of the point, which is what differentiation under the integral sign needs.
    """
    radius = (abs(arb(point)).upper() if point != 0 else arb(1)) * arb(2) ** -ctx.prec
    scope = {**env, variable: point + arb(0, radius)}
    body, inner, lower, upper = outermost(term)
    body, inner = shifted(body, inner, sp.S.Zero, 1)
    body = opened(opened(body, inner, scope), variable, scope)
    direction, known = order(lower, upper, scope), len(scope)
    ends = (lower, upper) if direction != -1 else (upper, lower)
    parts = [*pieces((body, *ends), inner, scope)]
    if len(scope) > known or (not direction and first_switch(body, inner, scope) is not None):
        raise Unresolved("a derivative of an integral where a kink meets a limit")
    totals: list[Number] = [0] * length
    for smooth, start, end in parts:
        for count in range(length):
            integrand = differentiated(smooth, variable, count)
            totals[count] += integrate(integrand, inner, start, end, scope)
            for limit, side in ((end, 1), (start, -1)):
                if count + 1 < length and depends(limit, variable):
                    flux = substitute(integrand, {inner: limit}) * differentiated(limit, variable, 1)
                    # The flux counts only if the integrand is smooth across the moving limit.
                    taylor(integrand, inner, evaluate(limit, scope), scope, PowerSeries(length))
                    for extra in range(length - count - 1):
                        totals[count + 1 + extra] += side * derivative(flux, variable, extra, scope)
    sign = -1 if direction == -1 else 1
    return [divide(sign * total, math.factorial(count)) for count, total in enumerate(totals)]
