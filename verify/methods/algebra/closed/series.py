"""Sums of a polynomial times the term of a classical series."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import permutations
from math import comb, factorial
from typing import TYPE_CHECKING, NamedTuple

from sympy import Add, Expr, Mul, S, Symbol, binomial, exp, gamma, log, oo

from verify.methods.algebra.binders import Binder
from verify.methods.algebra.building import MOST_COUNTED, put
from verify.methods.algebra.closed import gosper
from verify.methods.algebra.closed.result import Closed
from verify.methods.algebra.effort import GaveUp
from verify.methods.algebra.linear import coefficients, root
from verify.methods.algebra.signs import NONNEGATIVE, POSITIVE

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

MOST_MISSING_TERMS = 8


class Series(NamedTuple):
    """Σ t(t−1)…(t−r+1)·term(t) over 0 ≤ t ≤ last is the product of moment(r). Our index is t − start."""

    name: str
    term: Expr
    moment: Callable[[int], tuple[Expr, ...]]
    start: int = 0
    last: Expr = oo


def classical(binder: Binder, facts: Facts) -> Closed | None:
    """The binder starts at 0."""
    if binder.upper.is_Integer and binder.upper > MOST_COUNTED:
        return None
    for series in (*_by_ratio(binder, facts), *_convolutions(binder, facts)):
        if (value := _matched(binder, series, facts)) is not None:
            return Closed(value, series.name)
    return None


def _matched(binder: Binder, series: Series, facts: Facts) -> Expr | None:
    index = binder.variable
    moved = replace(
        binder, body=binder.at(index - series.start), lower=S(series.start), upper=binder.upper + series.start
    )
    inside = moved.inside(facts)
    missing = facts.normal(series.last - moved.upper) if binder.is_finite else S.Zero
    if not (missing.is_Integer and 0 <= missing <= MOST_MISSING_TERMS):
        return None
    weights = coefficients(moved.body / series.term, index, inside)
    if weights is None or not all(map(facts.is_defined, weights)):
        return None

    def polynomial(point: Expr | int) -> Expr:
        return Add(*(weight * S(point) ** order for order, weight in enumerate(weights)))

    if not inside.vanishes(moved.body - polynomial(index) * series.term):
        return None
    total = S.Zero
    for order in range(len(weights)):
        difference = Add(*((-1) ** (order - at) * comb(order, at) * polynomial(at) for at in range(order + 1)))
        if not facts.vanishes(difference):
            if not all(map(facts.is_defined, series.moment(order))):
                return None
            total += difference / factorial(order) * Mul(*series.moment(order))
    outside = [*map(S, range(series.start)), *(series.last - step for step in range(missing))]
    return total - Add(*(polynomial(point) * put(series.term, {index: point}) for point in outside))


def _falling(top: Expr, count: int) -> Expr:
    return Mul(*(top - step for step in range(count)))


def _by_ratio(binder: Binder, facts: Facts) -> Iterator[Series]:
    t, steps = binder.variable, replace(binder, upper=binder.upper - 1).inside(facts)
    form = gosper.ratio(binder.body, t, steps)
    if form is None or len(form.below) != 1 or len(form.above) > 1 or not facts.is_defined(form.constant):
        return
    z, pole = form.constant, root(form.below[0], t, steps)
    if pole is None or not pole.is_Integer or abs(pole) > MOST_MISSING_TERMS:
        return
    start = max(0, int(-pole - 1))
    if not form.above:
        if not binder.is_finite:
            yield Series("the exponential series", z**t / gamma(t + 1), lambda r: (z**r, exp(z)), start)
        return
    zero = root(form.above[0], t, steps)
    if zero is None or not facts.is_defined(zero):
        return
    if binder.is_finite:
        beyond = facts.normal(zero - binder.upper)
        n = binder.upper + start + (max(beyond, 0) if beyond.is_Integer else 0)
        term = binomial(n, t, evaluate=False) * (-z) ** t
        yield Series("the binomial theorem", term, lambda r: _binomial_moment(n, -z, r), start, n)
    elif zero.is_Integer and zero < 0:
        if facts.require(1 - z, POSITIVE) and facts.require(1 + z, NONNEGATIVE) and facts.require(z**2, POSITIVE):
            yield Series(
                "the logarithmic series", z ** (t + 1) / (t + 1), lambda r: _logarithmic_moment(z, r), int(-zero - 1)
            )
    elif facts.sign(a := -zero - start) == POSITIVE and facts.require(1 - z**2, POSITIVE):
        term = gamma(a + t) / gamma(a) / gamma(t + 1) * z**t
        yield Series("the binomial series", term, lambda r: (_falling(-a, r), (-z) ** r, (1 - z) ** (-a - r)), start)


def _binomial_moment(n: Expr, z: Expr, order: int) -> tuple[Expr, ...]:
    return _falling(n, order), z**order, (1 + z) ** (n - order)


def _logarithmic_moment(z: Expr, order: int) -> tuple[Expr, ...]:
    if order:
        raise GaveUp
    return (-log(1 - z),)


def _convolutions(binder: Binder, facts: Facts) -> Iterator[Series]:
    t, n = binder.variable, binder.upper
    tops = [
        base.args[0]
        for base, power in (factor.as_base_exp() for factor in Mul.make_args(binder.body))
        if isinstance(base, binomial) and base.has(t) and not base.args[0].has(t) and power in (1, 2)
        for _ in range(power)
    ]
    if binder.is_finite and len(tops) == 2 and all(map(facts.is_defined, tops)):
        for a, b in dict.fromkeys(permutations(tops)):
            yield _vandermonde(a, b, n, t)


def _vandermonde(a: Expr, b: Expr, n: Expr, t: Symbol) -> Series:
    term = binomial(a, t, evaluate=False) * binomial(b, n - t, evaluate=False)
    return Series("Vandermonde's identity", term, lambda r: (_falling(a, r), binomial(a + b - r, n - r)), 0, n)
