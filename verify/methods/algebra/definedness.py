"""Whether a term is a finite real number on the whole domain, and whether it is an integer."""

from __future__ import annotations

from itertools import product
from math import prod
from typing import TYPE_CHECKING

import sympy
from sympy import Expr, S
from sympy.core.relational import Relational

from verify.claims.domain import Span
from verify.methods.algebra.binders import Binder
from verify.methods.algebra.calculus import ENTIRE, value_at
from verify.methods.algebra.closed.closing import BINDERS, closed_node
from verify.methods.algebra.conditions import where
from verify.methods.algebra.rewriting import BRANCHING, DEFINITIONS
from verify.methods.algebra.signs import NONNEGATIVE, NONZERO, POSITIVE

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

_MOST_RESIDUES = 64


def is_defined(node: Expr, facts: Facts) -> bool:
    """Reads the term as written: substituting or cancelling first could hide a pole."""
    if node.is_Atom:
        return bool(node.is_Rational or node.is_NumberSymbol or node.is_Symbol)
    if isinstance(node, sympy.Piecewise):
        return _piecewise_is_defined(node.args, facts)
    if isinstance(node, BINDERS):
        return _is_proper(node, facts) or closed_node(node, facts) is not None
    if isinstance(node, sympy.Derivative | sympy.Subs):
        return closed_node(node, facts) is not None
    if not all(isinstance(argument, Expr) and facts.is_defined(argument) for argument in node.args):
        return False
    if type(node) in DEFINITIONS:
        return facts.is_defined(DEFINITIONS[type(node)](*node.args))
    return isinstance(node, (*ENTIRE, *BRANCHING, sympy.floor)) or _arguments_are_allowed(node, facts)


def _is_proper(node: Expr, facts: Facts) -> bool:
    """A finite sum or product of defined terms, or the integral of a continuous function over a compact range."""
    binder = Binder.of(node, facts)
    if binder is None or not (binder.is_finite and binder.has_defined_ends(facts) and binder.is_forward(facts)):
        return False
    if binder.is_discrete:
        return binder.inside(facts).is_defined(binder.body)
    compact = facts.within(binder.variable, Span(binder.lower, binder.upper))
    return value_at(binder.body, binder.variable, binder.variable, compact) is not None


def _arguments_are_allowed(node: Expr, facts: Facts) -> bool:
    has = facts.require
    match node:
        case sympy.Pow():
            base, exponent = node.args
            real = facts.is_integer(exponent) or has(base, NONNEGATIVE)
            return real and (facts.sign(base) <= NONZERO or has(exponent, NONNEGATIVE) or has(base, NONZERO))
        case sympy.log() | sympy.gamma():
            return has(node.args[0], POSITIVE)
        case sympy.polygamma():
            return bool(node.args[0].is_Integer and node.args[0] >= 0) and has(node.args[1], POSITIVE)
        case sympy.harmonic():
            if all(order.is_Integer and order > 0 for order in node.args[1:]) and not facts.is_integer(node.args[0]):
                return has(node.args[0] + 1, POSITIVE)
            return facts.is_integer(node.args[0]) and has(node.args[0], NONNEGATIVE)
        case sympy.zeta():
            return len(node.args) == 1 and has(node.args[0] - 1, POSITIVE)
        case sympy.asin() | sympy.acos():
            return has(1 - node.args[0] ** 2, NONNEGATIVE)
        case sympy.binomial():
            top, bottom = node.args
            return facts.is_integer(bottom) or all(has(each + 1, POSITIVE) for each in (top, bottom, top - bottom))
        case sympy.RisingFactorial() | sympy.FallingFactorial():
            if facts.is_integer(node.args[1]) and has(node.args[1], NONNEGATIVE):
                return True
            rising = isinstance(node, sympy.RisingFactorial)
            return rising and has(node.args[0], POSITIVE) and has(node.args[0] + node.args[1], POSITIVE)
    return False


def _piecewise_is_defined(pieces: tuple[tuple[Expr, Expr], ...], facts: Facts) -> bool:
    if not pieces:
        return False
    (value, condition), others = pieces[0], pieces[1:]
    return (
        all(facts.is_defined(side) for relation in condition.atoms(Relational) for side in relation.args)
        and all(part.is_defined(value) for part in where(condition, True, facts))
        and all(_piecewise_is_defined(others, part) for part in where(condition, False, facts))
    )


def is_integer(term: Expr, facts: Facts) -> bool:
    """Where the term is defined."""
    if _is_built_from_integers(term, facts):
        return True
    form = None if term.is_Rational else facts.factored_if_small(term)
    if form is None or form.denominator.degrees:
        return False
    polynomial = form.numerator
    if not all(_is_built_from_integers(generator, facts) for generator in polynomial.degrees):
        return False
    # A polynomial that is whole on a box of integers wider than its degrees is whole on all of them.
    sides = [int(degree) + 1 for degree in polynomial.flint.degrees()]
    return prod(sides) <= _MOST_RESIDUES and all(
        polynomial.flint(*point).q == 1 for point in product(*map(range, sides))
    )


def _is_built_from_integers(term: Expr, facts: Facts) -> bool:
    match term:
        case sympy.Symbol():
            return term in facts.integers
        case sympy.floor() | sympy.ceiling():
            return True
        case sympy.Pow():
            whole = all(_is_built_from_integers(argument, facts) for argument in term.args)
            return whole and (term.base is S.NegativeOne or facts.sign(term.exp) <= NONNEGATIVE)
        case sympy.Add() | sympy.Mul() | sympy.Max() | sympy.Min() | sympy.Abs() | sympy.Mod():
            return all(_is_built_from_integers(argument, facts) for argument in term.args)
        case sympy.factorial() | sympy.gamma() | sympy.binomial():
            return all(_is_built_from_integers(argument, facts) for argument in term.args)
    return bool(term.is_Integer)
