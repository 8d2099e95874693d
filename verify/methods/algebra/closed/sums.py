"""The devices for a sum whose range is not empty and whose terms are defined."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sympy import Add, Dummy, Expr, Mul, PolynomialError, S, Symbol, apart, binomial, gamma, oo, polygamma, zeta

from verify.methods.algebra.binders import Binder
from verify.methods.algebra.building import MOST_COUNTED, put
from verify.methods.algebra.calculus import varies
from verify.methods.algebra.closed import series, telescoping
from verify.methods.algebra.closed.result import Closed
from verify.methods.algebra.linear import coefficients, root
from verify.methods.algebra.signs import NONNEGATIVE, POSITIVE, ZERO

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

_MOST_POLES = 6


def _from_zero(binder: Binder) -> Binder | None:
    if binder.lower == -oo:
        return None
    upper = binder.upper - binder.lower if binder.is_finite else oo
    return replace(binder, body=binder.at(binder.variable + binder.lower), lower=S.Zero, upper=upper)


def _by_hint(binder: Binder, facts: Facts) -> Closed | None:
    for hint in facts.antidifferences if binder.lower != -oo else ():
        value = telescoping.checked(binder, put(hint.term, {hint.index: binder.variable}), facts)
        if value is not None:
            return Closed(value, "telescoping")
    return None


def _by_telescoping(binder: Binder, facts: Facts) -> Closed | None:
    moved = _from_zero(binder)
    return None if moved is None else telescoping.telescope(moved, facts)


def _by_series(binder: Binder, facts: Facts) -> Closed | None:
    moved = _from_zero(binder)
    return None if moved is None else series.classical(moved, facts)


def _finite_difference(binder: Binder, facts: Facts) -> Closed | None:
    """Σ C(n,i)(−1)^i p(i) is 0 if the polynomial p has degree below n, and (−1)^n n! times its coefficient of i^n."""
    index, factors = binder.variable, Mul.make_args(binder.body)
    choices = [each for each in factors if isinstance(each, binomial) and not varies(each.args[0], index)]
    choice = next((each for each in choices if each.args[1] in (index, each.args[0] - index)), None)
    if choice is None or not binder.is_finite or (binder.upper.is_Integer and binder.upper > MOST_COUNTED):
        return None
    n, signs = choice.args[0], [each for each in factors if each.is_Pow and each.base == -1 and varies(each, index)]
    before, after = facts.normal(binder.lower), facts.normal(n - binder.upper)
    if not all(each.is_Integer and 0 <= each <= series.MOST_MISSING_TERMS for each in (before, after)):
        return None
    whole = replace(binder, lower=S.Zero, upper=n)
    inside = whole.inside(facts)
    parity = inside.normal(Mul(*signs) * (-1) ** index)
    if varies(parity, index) or not inside.is_defined(binder.body):
        return None
    degree, leading = S.Zero, parity
    for factor in (each for each in factors if each != choice and each not in signs):
        base, exponent = factor.as_base_exp() if varies(factor, index) else (factor, S.One)
        terms = coefficients(base, index, inside)
        if terms is None or varies(exponent, index) or not all(map(facts.is_defined, (*terms, exponent))):
            return None
        if not (facts.is_integer(exponent) and facts.require(exponent, NONNEGATIVE)):
            return None
        degree, leading = degree + (len(terms) - 1) * exponent, leading * terms[-1] ** exponent
    if (room := facts.sign(n - degree)) not in (POSITIVE, ZERO):
        facts.blocked_by(n - degree)
        return None
    total = (-1) ** n * gamma(n + 1) * leading if room == ZERO else S.Zero
    outside = [*map(S, range(before)), *(n - step for step in range(after))]
    return Closed(total - Add(*map(binder.at, outside)), "the finite difference of a polynomial")


def _zeta(binder: Binder, facts: Facts) -> Closed | None:
    """Σ c/i^s from a small integer to ∞."""
    index, first = binder.variable, facts.normal(binder.lower) if binder.lower != -oo else S.Zero
    if binder.is_finite or not (first.is_Integer and 0 < first <= series.MOST_MISSING_TERMS):
        return None
    constant, shape = binder.body.as_independent(index, as_Add=False)
    base, exponent = shape.as_base_exp()
    if base != index or varies(exponent, index) or not facts.require(-exponent - 1, POSITIVE):
        return None
    return Closed(constant * (zeta(-exponent) - Add(*(S(k) ** exponent for k in range(1, first)))), "the zeta function")


def _rational_series(binder: Binder, facts: Facts) -> Closed | None:
    """Simple poles whose residues cancel give values of the digamma function, though none converges alone."""
    moved = None if binder.is_finite else _from_zero(binder)
    if moved is None:
        return None
    index, inside = moved.variable, moved.inside(facts)
    parts, total, residues = partial_fractions(moved.body, index, inside), S.Zero, S.Zero
    for part in parts:
        poles = [(factor, -power) for factor, power in inside.factored(part).factors if varies(factor.expr, index)]
        zero = root(poles[0][0].expr, index, inside) if len(poles) == 1 and poles[0][1] > 0 else None
        if zero is None or not (facts.is_defined(zero) and facts.require(-zero, POSITIVE)):
            return None
        order = poles[0][1]
        weight = inside.normal(part * (index - zero) ** order)
        if varies(weight, index) or not facts.is_defined(weight):
            return None
        residues += weight if order == 1 else 0
        total += weight * (-1) ** order * polygamma(order - 1, -zero) / gamma(order)
    return Closed(total, "partial fractions") if facts.vanishes(residues) else None


def partial_fractions(term: Expr, index: Symbol, facts: Facts) -> list[Expr]:
    """Parts that add up to the term, with its rational factor taken apart at the poles."""
    factors = [(factor, power) for factor, power in facts.factored(term).factors if varies(factor.expr, index)]
    plain = [(factor, power) for factor, power in factors if all(each.is_Symbol for each in factor.degrees)]
    poles = sum(factor.degrees[index] * -power for factor, power in plain if power < 0)
    if not 0 < poles <= _MOST_POLES or len(plain) < 2:
        return [term]
    facts.effort.spend(30 * poles)
    fraction, stand_in = Mul(*(factor.expr**power for factor, power in plain)), Dummy()
    try:
        pieces = Add.make_args(apart(fraction.xreplace({index: stand_in}), stand_in).xreplace({stand_in: index}))
    except PolynomialError:
        return [term]
    parts = [facts.normal(term / fraction) * piece for piece in pieces]
    return parts if all(map(facts.is_defined, parts)) and facts.vanishes(Add(*parts) - term) else [term]


DEVICES = (_by_hint, _finite_difference, _zeta, _by_telescoping, _by_series, _rational_series)
