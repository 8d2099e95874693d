"""The devices for an integral over a proper interval, inside which the integrand is defined."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sympy import Add, Expr, S, exp, gamma, log, oo, polygamma

from verify.methods.algebra.binders import Binder
from verify.methods.algebra.calculus import derivative, is_smooth, varies
from verify.methods.algebra.closed.antiderivatives import antiderivative
from verify.methods.algebra.closed.result import Closed
from verify.methods.algebra.limits import limit
from verify.methods.algebra.linear import coefficients, summands
from verify.methods.algebra.signs import NEGATIVE, POSITIVE

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts


def _by_antiderivative(binder: Binder, facts: Facts) -> Closed | None:
    x, inside = binder.variable, binder.inside(facts)
    primitive = antiderivative(binder.body, x, inside) if is_smooth(binder.body, x, inside) else None
    if primitive is None or not is_smooth(primitive, x, inside):
        return None
    slope = derivative(primitive, x)
    if not (inside.is_defined(slope) and inside.vanishes(slope - binder.body)):
        return None
    first = limit(primitive, x, binder.lower, 1, facts)
    last = None if first is None else limit(primitive, x, binder.upper, -1, facts)
    return None if last is None else Closed(last - first, "an antiderivative")


def _eulerian(binder: Binder, facts: Facts) -> Closed | None:
    """Move the range to (0, 1) or (0, ∞), and try both of Euler's integrals on each."""
    x, lower, upper = binder.variable, binder.lower, binder.upper
    if (lower, upper) == (-oo, oo) or not is_smooth(binder.body, x, binder.inside(facts)):
        return None
    if binder.is_finite:
        unit = _on(binder, binder.length * binder.at(lower + binder.length * x), S.One)
        return _beta(unit, facts) or _gamma(_on(binder, exp(-x) * unit.at(exp(-x)), oo), facts)
    ray = _on(binder, binder.at(upper - x if lower == -oo else lower + x), oo)
    return _gamma(ray, facts) or _beta(_on(binder, ray.at(x / (1 - x)) / (1 - x) ** 2, S.One), facts)


def _on(binder: Binder, body: Expr, upper: Expr) -> Binder:
    return replace(binder, body=body, lower=S.Zero, upper=upper)


def _multiple(binder: Binder, model: Expr, facts: Facts) -> Expr | None:
    """The constant by which the integrand differs from a positive model."""
    constant = binder.inside(facts).normal(binder.body / model)
    return None if varies(constant, binder.variable) or not facts.is_defined(constant) else constant


def _beta(binder: Binder, facts: Facts) -> Closed | None:
    x, inside = binder.variable, binder.inside(facts)
    line = coefficients(x * (1 - x) * derivative(binder.body, x) / binder.body, x, inside)
    if line is None or len(line) > 2:
        return None
    first, second = line[0] + 1, 1 - Add(*line)
    if not all(facts.is_defined(each) and facts.require(each, POSITIVE) for each in (first, second)):
        return None
    constant = _multiple(binder, x ** (first - 1) * (1 - x) ** (second - 1), facts)
    if constant is None:
        return None
    return Closed(constant * gamma(first) * gamma(second) / gamma(first + second), "Euler's Beta integral")


def _gamma(binder: Binder, facts: Facts) -> Closed | None:
    """∫ x^(s−1) exp(−λ x^r) dx, with or without a factor ln x."""
    x, inside = binder.variable, binder.inside(facts)
    logarithmic = any(factor.expr == log(x) and power == 1 for factor, power in inside.factored(binder.body).factors)
    body = inside.normal(binder.body / log(x)) if logarithmic else binder.body
    parts = summands(x * derivative(body, x) / body, x, inside, by_powers=True)
    moving = [part for part in parts if varies(part, x)]
    if len(moving) != 1:
        return None
    power = inside.normal(x * derivative(moving[0], x) / moving[0])
    order, rate = Add(*parts) - moving[0] + 1, inside.normal(-moving[0] / power / x**power)
    if any(varies(each, x) or not facts.is_defined(each) for each in (power, order, rate)):
        return None
    if (direction := facts.sign(power)) not in (POSITIVE, NEGATIVE):
        return None
    if not (facts.require(order / power, POSITIVE) and facts.require(rate, POSITIVE)):
        return None
    constant = _multiple(replace(binder, body=body), x ** (order - 1) * exp(-rate * x**power), facts)
    if constant is None:
        return None
    value = constant * gamma(order / power) / (min(direction) * power * rate ** (order / power))
    return Closed(
        value * ((polygamma(0, order / power) - log(rate)) / power if logarithmic else 1), "Euler's Γ integral"
    )


def centre(binder: Binder, facts: Facts) -> Expr:
    """Where to cut the real line: at the peak of a Gaussian factor, if there is one."""
    exponent = Add(*(factor.args[0] for factor in binder.body.atoms(exp)))
    terms = coefficients(exponent, binder.variable, binder.inside(facts))
    peak = -terms[1] / (2 * terms[2]) if terms and len(terms) == 3 else S.Zero
    return facts.normal(peak) if facts.is_defined(peak) else S.Zero


DEVICES = (_eulerian, _by_antiderivative)
