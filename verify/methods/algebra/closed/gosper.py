"""Gosper's algorithm. Nothing here is trusted: it only proposes antidifferences and the shapes of series."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from sympy import Add, Expr, Mul, Symbol

from verify.methods.algebra.building import put
from verify.methods.algebra.linear import coefficients, combination

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

_HIGHEST_DEGREE = 12


class Ratio(NamedTuple):
    """f(i+1)/f(i) = constant · Π above / Π below · polynomial(i+1)/polynomial(i), with monic factors."""

    constant: Expr
    above: list[Expr]
    below: list[Expr]
    polynomial: list[Expr]


def shifted(term: Expr, index: Symbol, distance: Expr | int) -> Expr:
    return put(term, {index: index + distance})


def ratio(term: Expr, index: Symbol, facts: Facts) -> Ratio | None:
    """None unless the term is hypergeometric. `facts` holds both the index and its successor in the range."""
    form = facts.factored(shifted(term, index, 1) / term)
    constant, above, below = form.constant, list[Expr](), list[Expr]()
    for factor, power in form.factors:
        terms = coefficients(factor.expr, index, facts)
        if terms is None:
            return None
        constant *= terms[-1] ** power
        if len(terms) > 1:
            monic = Add(*(facts.normal(term / terms[-1]) * index**order for order, term in enumerate(terms)))
            (above if power > 0 else below).extend([monic] * abs(power))
    polynomial = []
    for top in list(above):
        distances = {bottom: _distance(top, bottom, index, facts) for bottom in below}
        if matches := [bottom for bottom, distance in distances.items() if distance]:
            bottom = min(matches, key=distances.__getitem__)
            above.remove(top)
            below.remove(bottom)
            polynomial += [shifted(bottom, index, step) for step in range(distances[bottom])]
    return Ratio(constant, above, below, polynomial)


def _distance(top: Expr, bottom: Expr, index: Symbol, facts: Facts) -> int:
    """The small h > 0 with top(i) = bottom(i + h), or 0."""
    first, second = (coefficients(each, index, facts) or [] for each in (top, bottom))
    if len(first) != len(second):
        return 0
    distance = facts.normal((first[-2] - second[-2]) / (len(first) - 1))
    is_small = distance.is_Integer and 0 < distance <= _HIGHEST_DEGREE
    return int(distance) if is_small and facts.vanishes(top - shifted(bottom, index, distance)) else 0


def antidifference(term: Expr, index: Symbol, form: Ratio, facts: Facts) -> Expr | None:
    top, bottom = form.constant * Mul(*form.above), shifted(Mul(*form.below), index, -1)
    target = Mul(*form.polynomial)
    degree = _degree_bound(*(coefficients(each, index, facts) or [] for each in (top, bottom, target)), facts=facts)
    if not 0 <= degree <= _HIGHEST_DEGREE:
        return None
    basis = [top * (index + 1) ** order - bottom * index**order for order in range(degree + 1)]
    multiples = combination(target, basis, index, facts)
    if multiples is None:
        return None
    solution = Add(*(multiple * index**order for order, multiple in enumerate(multiples)))
    return bottom * solution / target * term


def _degree_bound(top: list[Expr], bottom: list[Expr], target: list[Expr], *, facts: Facts) -> int:
    if len(top) != len(bottom) or not facts.vanishes(top[-1] - bottom[-1]):
        return len(target) - max(len(top), len(bottom))
    usual = len(target) - len(top) + 1
    special = facts.normal((bottom[-2] - top[-2]) / top[-1]) if len(top) > 1 else None
    return max(usual, int(special)) if special is not None and special.is_Integer else usual
