"""Derivatives of any order, symbolic ones included, at a point where the term is analytic."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from sympy import (
    Abs,
    Add,
    Derivative,
    Dummy,
    Expr,
    Heaviside,
    Integral,
    Max,
    Min,
    Piecewise,
    S,
    Subs,
    Sum,
    Symbol,
    exp,
    ff,
    log,
    oo,
    sign,
)
from sympy.core.relational import Relational

from verify.claims.domain import Span
from verify.methods.algebra.binders import Binder
from verify.methods.algebra.building import put
from verify.methods.algebra.calculus import derivative, is_smooth, varies
from verify.methods.algebra.closed.result import Closed
from verify.methods.algebra.effort import GaveUp
from verify.methods.algebra.rewriting import BRANCHING, branch
from verify.methods.algebra.signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE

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
    term = put(Derivative(node.expr, *earlier) if earlier else node.expr, {symbol: near})
    here = facts.within(near, Span(symbol, symbol))
    if term.has(Derivative, Subs, Integral):
        term = close(term, facts.within(near, _around(symbol, facts)))
    with _reporting(here):
        term = _local_branch(term, near, here)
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
    return Closed(close(facts.reduce(put(term, {near: symbol})), facts), "differentiation")


def _at_point(node: Subs, facts: Facts, close: Callable[[Expr, Facts], Expr]) -> Closed | None:
    fresh = {variable: Dummy(variable.name) for variable in node.variables}
    term, there = node.expr.xreplace(fresh), facts
    for symbol, point in zip(fresh.values(), node.point, strict=True):
        if not facts.is_defined(point):
            return None
        there = there.within(symbol, Span(point, point))
    with _reporting(there):
        if not there.is_defined(term):
            return None
    value = put(close(term, there), dict(zip(fresh.values(), node.point, strict=True)))
    return None if value.has(Subs) else Closed(close(value, facts), "differentiation")


@contextmanager
def _reporting(pinned: Facts) -> Iterator[None]:
    """Pass obstacles on in the caller's symbols."""
    with pinned.effort.watching() as obstacles:
        yield
    for term, signs in obstacles.items():
        pinned.blocked_by(pinned.reduce(term), needing=signs)


def _local_branch(term: Expr, variable: Symbol, facts: Facts) -> Expr:
    """A comparison of smooth terms that is strict at a point keeps its answer near it."""
    if not (term.has(*BRANCHING) and varies(term, variable)):
        return term
    if isinstance(term, Sum) and (binder := Binder.of(term, facts)):
        return replace(binder, body=_local_branch(binder.body, variable, binder.inside(facts))).expr
    if isinstance(term, Piecewise):
        gaps = [relation.lhs - relation.rhs for _, test in term.args for relation in test.atoms(Relational)]
    elif not all(isinstance(argument, Expr) for argument in term.args):
        return term
    else:
        term = term.func(*(_local_branch(argument, variable, facts) for argument in term.args))
        if not isinstance(term, Max | Min | Abs | sign | Heaviside):
            return term
        gaps = (
            [one - other for one, other in combinations(term.args, 2)] if isinstance(term, Max | Min) else term.args[:1]
        )
    moving = [gap for gap in gaps if varies(gap, variable)]
    if facts.is_defined(term) and all(
        is_smooth(gap, variable, facts) and facts.require(gap, NONZERO) for gap in moving
    ):
        chosen = branch(term, facts)
        return term if chosen is None else _local_branch(chosen, variable, facts)
    return term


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
