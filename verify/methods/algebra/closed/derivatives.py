"""Derivatives of any order, symbolic ones included, at a point where the term is analytic."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from sympy import Add, Derivative, Dummy, Expr, S, Subs, Sum, Symbol, exp, ff, log, oo

from verify.claims.domain import Span
from verify.methods.algebra.binders import Binder
from verify.methods.algebra.calculus import derivative, is_smooth, varies
from verify.methods.algebra.closed.result import Closed
from verify.methods.algebra.effort import GaveUp
from verify.methods.algebra.signs import NEGATIVE, NONNEGATIVE, POSITIVE
from verify.terms import substitute

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

_HIGHEST_ORDER = 12


def differentiate(node: Expr, facts: Facts, close: Callable[[Expr, Facts], Expr]) -> Closed | None:
    if isinstance(node, Subs):
        return _at_point(node, facts, close)
    *earlier, (symbol, order) = node.variable_count
    if not isinstance(symbol, Symbol) or varies(order, symbol):
        return None
    if not (facts.is_defined(order) and facts.is_integer(order) and facts.require(order, NONNEGATIVE)):
        return None
    # The domain may pin the symbol, or end at it. The term is needed on a whole neighbourhood.
    near = Dummy(symbol.name)
    term = substitute(Derivative(node.expr, *earlier) if earlier else node.expr, {symbol: near})
    here = facts.within(near, Span(symbol, symbol))
    if not is_smooth(term, near, here) or term.has(Derivative, Subs):
        term = close(term, facts.within(near, _around(symbol, facts)))
        if not is_smooth(term, near, here):
            return None
    count = facts.normal(order)
    if count.is_Integer and count <= _HIGHEST_ORDER:
        for _ in range(count):
            facts.effort.spend(term.count_ops() // 4)
            term = derivative(term, near)
    else:
        term = _of_order(term, near, order, here)
    if not here.is_defined(term):
        return None
    return Closed(close(facts.reduce(substitute(term, {near: symbol})), facts), "differentiation")


def _at_point(node: Subs, facts: Facts, close: Callable[[Expr, Facts], Expr]) -> Closed | None:
    fresh = {variable: Dummy(variable.name) for variable in node.variables}
    term, there = substitute(node.expr, fresh), facts
    for symbol, point in zip(fresh.values(), node.point, strict=True):
        if not facts.is_defined(point):
            return None
        there = there.within(symbol, Span(point, point))
    if not there.is_defined(term):
        return None
    value = substitute(close(term, there), dict(zip(fresh.values(), node.point, strict=True)))
    return None if value.has(Subs) else Closed(close(value, facts), "differentiation")


def _around(point: Expr, facts: Facts) -> Span:
    """An open interval that holds the point."""
    lower = next((end for end in (S.One, S.Zero, S.NegativeOne) if facts.sign(point - end) == POSITIVE), -oo)
    upper = next((end for end in (S.Zero, S.One) if facts.sign(point - end) == NEGATIVE), oo)
    return Span(lower, upper, True, True)


def _of_order(term: Expr, variable: Symbol, order: Expr, facts: Facts) -> Expr:
    """Linear combinations of powers, exponentials and logarithms of a linear term."""
    if not varies(term, variable):
        return term * S.Zero**order
    constant, shape = term.as_independent(variable, as_Add=False)
    if constant != 1:
        return constant * _of_order(shape, variable, order, facts)
    if term.is_Add:
        return Add(*(_of_order(part, variable, order, facts) for part in term.args))
    if isinstance(term, Sum) and (binder := Binder.of(term, facts)):
        return replace(binder, body=_of_order(binder.body, variable, order, binder.inside(facts))).expr
    base, exponent = (term.args[0], S.One) if isinstance(term, log) else term.as_base_exp()
    slope = derivative(exponent if varies(exponent, variable) else base, variable)
    if varies(slope, variable) or (varies(base, variable) and varies(exponent, variable)):
        raise GaveUp
    if varies(exponent, variable):
        return term * (slope if isinstance(term, exp) else slope * log(base)) ** order
    if isinstance(term, log):
        if not facts.require(order, POSITIVE):
            raise GaveUp
        return slope * _of_order(1 / base, variable, order - 1, facts)
    lowered = base ** (exponent - order)
    if not facts.is_defined(lowered):
        raise GaveUp
    return ff(exponent, order, evaluate=False) * slope**order * lowered
