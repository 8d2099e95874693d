"""Derivatives of elementary terms, and the conditions under which calculus applies to them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import sympy
from sympy import Add, Expr, Mul, S, Sum, Symbol, log

from verify.methods.algebra.binders import Binder
from verify.methods.algebra.building import rebuilt
from verify.methods.algebra.effort import GaveUp
from verify.methods.algebra.rewriting import DEFINITIONS
from verify.methods.algebra.signs import NONNEGATIVE, NONZERO, POSITIVE

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

ENTIRE = (sympy.Add, sympy.Mul, sympy.exp, sympy.sin, sympy.cos, sympy.atan, sympy.erf)
"""Analytic on the whole real line."""


def varies(term: Expr, variable: Symbol) -> bool:
    return variable in term.free_symbols


def derivative(term: Expr, variable: Symbol) -> Expr:
    """Right wherever `is_smooth` holds and the result is defined."""
    if not varies(term, variable):
        return S.Zero
    if term == variable:
        return S.One
    if type(term) in DEFINITIONS:
        return derivative(DEFINITIONS[type(term)](*term.args), variable)
    if isinstance(term, Sum):
        return Sum(derivative(term.function, variable), *term.limits)
    slopes = [derivative(argument, variable) for argument in term.args]
    match term:
        case Add():
            return Add(*slopes)
        case Mul():
            return Add(*(Mul(*term.args[:at], slope, *term.args[at + 1 :]) for at, slope in enumerate(slopes) if slope))
        case sympy.Pow() if slopes[1] == 0:
            return term.exp * term.base ** (term.exp - 1) * slopes[0]
        case sympy.Pow():
            return term * (slopes[1] * log(term.base) + term.exp * slopes[0] / term.base)
        case sympy.polygamma():
            return term.fdiff(2) * slopes[1]
        case sympy.harmonic():
            order = term.args[1] if len(term.args) > 1 else S.One
            return (-1) ** (order - 1) * sympy.polygamma(order, term.args[0] + 1) / sympy.gamma(order) * slopes[0]
        case sympy.Function() if len(slopes) == 1:
            return term.fdiff() * slopes[0]
    raise GaveUp


def is_smooth(term: Expr, variable: Symbol, facts: Facts) -> bool:
    """Whether the term is analytic in the variable on a real neighbourhood of each point of the domain."""
    if term == variable:
        return True
    if not varies(term, variable):
        return facts.is_defined(term)
    if type(term) in DEFINITIONS:
        return is_smooth(DEFINITIONS[type(term)](*term.args), variable, facts)
    if isinstance(term, Sum):
        binder = Binder.of(term, facts)
        if binder is None or not binder.is_finite or any(varies(limit, variable) for limit in term.limits):
            return False
        return facts.is_defined(term) and is_smooth(binder.body, variable, binder.inside(facts))
    inner = all(isinstance(each, Expr) and is_smooth(each, variable, facts) for each in term.args)
    return inner and _is_regular(term, term.args, variable, facts, on_edge=False)


def value_at(term: Expr, variable: Symbol, point: Expr, facts: Facts) -> Expr | None:
    """The value at the point, if the term is continuous there as far as it is defined."""
    if term == variable:
        return point
    if not varies(term, variable):
        return term if facts.is_defined(term) else None
    if type(term) in DEFINITIONS:
        return value_at(DEFINITIONS[type(term)](*term.args), variable, point, facts)
    if isinstance(term, Sum):
        binder = Binder.of(term, facts)
        if binder is None or not binder.is_finite or any(varies(limit, variable) for limit in term.limits):
            return None
        body = value_at(binder.body, variable, point, binder.inside(facts))
        return None if body is None else Sum(body, (binder.variable, binder.lower, binder.upper))
    values = []
    for argument in term.args:
        if not isinstance(argument, Expr) or (value := value_at(argument, variable, point, facts)) is None:
            return None
        values.append(value)
    return rebuilt(term, values) if _is_regular(term, tuple(values), variable, facts, on_edge=True) else None


def _is_regular(node: Expr, values: tuple[Expr, ...], variable: Symbol, facts: Facts, *, on_edge: bool) -> bool:
    """Whether the function is analytic at these arguments, or with `on_edge` at least continuous."""
    match node:
        case sympy.Pow() if varies(node.exp, variable):
            return facts.require(values[0], POSITIVE)
        case sympy.Pow() if facts.is_integer(node.exp):
            return facts.sign(node.exp) <= NONNEGATIVE or facts.require(values[0], NONZERO)
        case sympy.Pow():
            return facts.require(values[0], NONNEGATIVE if on_edge and facts.sign(node.exp) == POSITIVE else POSITIVE)
        case log() | sympy.gamma():
            return facts.require(values[0], POSITIVE)
        case sympy.polygamma():
            return bool(values[0].is_Integer and values[0] >= 0) and facts.require(values[1], POSITIVE)
        case sympy.harmonic():
            return all(order.is_Integer and order > 0 for order in node.args[1:]) and facts.require(
                values[0] + 1, POSITIVE
            )
        case sympy.asin() | sympy.acos():
            return facts.require(1 - values[0] ** 2, NONNEGATIVE if on_edge else POSITIVE)
    return isinstance(node, ENTIRE)
