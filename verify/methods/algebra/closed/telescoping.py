"""Sums by a checked antidifference."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from sympy import Add, Expr, Mul, S, Symbol, gamma, harmonic, log, oo, polygamma

from verify.claims.domain import Span
from verify.methods.algebra.binders import Binder
from verify.methods.algebra.building import put
from verify.methods.algebra.calculus import is_smooth, varies
from verify.methods.algebra.closed import gosper
from verify.methods.algebra.closed.gosper import shifted
from verify.methods.algebra.closed.result import Closed
from verify.methods.algebra.limits import limit
from verify.methods.algebra.linear import coefficients, root, summands
from verify.methods.algebra.signs import NEGATIVE, NONZERO, POSITIVE, ZERO

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

_FAR_ENOUGH = 10


def telescope(binder: Binder, facts: Facts) -> Closed | None:
    """The binder starts at 0."""
    for candidate in _candidates(binder, facts):
        if (value := checked(binder, candidate, facts)) is not None:
            return Closed(value, "telescoping")
    return None


def checked(binder: Binder, candidate: Expr, facts: Facts) -> Expr | None:
    """The sum, if the candidate is an antidifference. It may have a pole just past the last term."""
    index = binder.variable
    for kept in (0, 1) if binder.is_finite else (0,):
        steps = replace(binder, upper=binder.upper - kept)
        nodes = Binder(binder.kind, candidate, index, binder.lower, steps.upper + 1)
        if not nodes.inside(facts).is_defined(candidate):
            continue
        if not steps.inside(facts).vanishes(shifted(candidate, index, 1) - candidate - binder.body):
            continue
        last = nodes.at(nodes.upper) if binder.is_finite else _at_infinity(candidate, index, nodes.inside(facts), facts)
        return None if last is None else last - nodes.at(binder.lower) + (binder.at(binder.upper) if kept else 0)
    return None


def _candidates(binder: Binder, facts: Facts) -> Iterator[Expr]:
    index, inside = binder.variable, binder.inside(facts)
    steps = replace(binder, upper=binder.upper - 1).inside(facts)
    form = gosper.ratio(binder.body, index, steps)
    if form and (proposed := gosper.antidifference(binder.body, index, form, steps)) is not None:
        yield inside.normal(proposed)
    if form is None:
        yield from (-part for part in Add.make_args(binder.body) if varies(part, index) and part != binder.body)
        parts = summands(binder.body, index, inside)
        yield from (-part for part in parts if 1 < len(parts) <= 4)
    yield from _special_functions(inside.normal(binder.body), index, inside)


def _special_functions(body: Expr, index: Symbol, facts: Facts) -> Iterator[Expr]:
    """Γ sums the logarithm of a linear term, and its derivatives sum the negative powers."""
    constant, shape = body.as_independent(index, as_Add=False)
    base, exponent = (shape.args[0], S.Zero) if isinstance(shape, log) else shape.as_base_exp()
    zero = root(base, index, facts) if exponent.is_Integer and exponent <= 0 else None
    if zero is None:
        return
    rising = facts.sign(index - zero) == POSITIVE
    direction, argument = (1, index - zero) if rising else (-1, zero - index + 1)
    slope = facts.normal(base / (index - zero)) * direction
    if exponent == 0:
        yield constant * (index * log(slope) + direction * log(gamma(argument)))
    elif facts.is_integer(zero):
        yield constant * slope**exponent * direction * harmonic(argument - 1, -exponent)
    else:
        order = -exponent - 1
        yield constant * slope**exponent * direction * (-1) ** order * polygamma(order, argument) / gamma(order + 1)


def _at_infinity(term: Expr, index: Symbol, inside: Facts, facts: Facts) -> Expr | None:
    if _dies_out(term, index, inside, facts):
        return S.Zero
    constant, shape = term.as_independent(index, as_Add=False)
    if isinstance(shape, harmonic | polygamma):
        order, argument = shape.args if isinstance(shape, polygamma) else (*shape.args, S.One)[1::-1]
        at_end = S.Zero if isinstance(shape, polygamma) else harmonic(oo, order)
        converges = order.is_Integer and order > (0 if isinstance(shape, polygamma) else 1)
        return constant * at_end if converges and not varies(argument - index, index) else None
    far = facts.within(index, Span(S(_FAR_ENOUGH), oo, True, True))
    return limit(term, index, oo, -1, facts) if is_smooth(term, index, far) else None


def _dies_out(term: Expr, index: Symbol, inside: Facts, facts: Facts) -> bool:
    """By the ratio test, or by Gauss's when the ratio tends to 1."""
    following = put(term, {index: index + 1})
    form = inside.factored(following / term)
    above, below = (
        Mul(*(factor.expr ** abs(power) for factor, power in form.factors if power * side > 0)) for side in (1, -1)
    )
    top, bottom = coefficients(form.constant * above, index, inside), coefficients(below, index, inside)
    if top is None or bottom is None or len(top) > len(bottom) or not all(map(facts.is_defined, top + bottom)):
        return False
    if not (facts.sign(bottom[-1]) <= NONZERO and inside.vanishes(following * below - form.constant * above * term)):
        return False
    if len(top) < len(bottom):
        return True
    excess = facts.sign(top[-1] ** 2 - bottom[-1] ** 2)
    if excess == ZERO and len(top) > 1:
        return facts.sign(top[-2] / top[-1] - bottom[-2] / bottom[-1]) == NEGATIVE
    return excess == NEGATIVE
