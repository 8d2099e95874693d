"""What is known about one kernel: its sign, and simpler terms that bound it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import sympy
from sympy import Expr, S, exp, log, pi

from verify.methods.algebra import signs as sign_sets
from verify.methods.algebra.binders import Binder
from verify.methods.algebra.building import rebuilt
from verify.methods.algebra.signs import ANY, NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, ZERO, Signs

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

BELOW, ABOVE = 1, -1


class Bound(NamedTuple):
    """kernel − value has the sign `side`, or is zero unless `strict`. The value is defined wherever the kernel is."""

    value: Expr
    side: int
    strict: bool


def bounds(kernel: Expr, facts: Facts) -> list[Bound]:
    found = [*facts.bounds.get(kernel, ())]
    if not kernel.is_Symbol:
        found += [*_of_function(kernel, facts), *_inherited(kernel, facts), *_at(S.Zero, function_sign(kernel, facts))]
    return list(dict.fromkeys(found))


def function_sign(node: Expr, facts: Facts) -> Signs:
    """The sign of a function's value, from the signs of its arguments."""
    match node:
        case exp() | sympy.cosh() | sympy.erfc():
            return POSITIVE
        case sympy.Pow():
            return _power_sign(node.base, node.exp, facts)
        case log():
            return facts.sign(node.args[0] - 1)
        case sympy.sinh() | sympy.tanh() | sympy.atan() | sympy.asin() | sympy.erf() | sympy.sign():
            return facts.sign(node.args[0])
        case sympy.Abs():
            return sign_sets.raised(facts.sign(node.args[0]), 2)
        case sympy.gamma() if facts.sign(node.args[0]) <= NONNEGATIVE:
            return POSITIVE
        case sympy.gamma():
            return NONZERO
        case sympy.binomial() if facts.is_integer(node.args[1]) and _is_count(node.args[0], facts):
            return NONNEGATIVE
        case sympy.harmonic() if _is_count(node.args[0], facts):
            return facts.sign(node.args[0])
        case sympy.floor() if facts.sign(node.args[0]) <= NONNEGATIVE:
            return POSITIVE if facts.sign(node.args[0] - 1) <= NONNEGATIVE else NONNEGATIVE
        case sympy.sin() if facts.sign(node.args[0]) <= NONNEGATIVE:
            inside = facts.sign(node.args[0] * (pi - node.args[0]))
            return inside if inside <= NONNEGATIVE else ANY
        case sympy.cos():
            inside = facts.sign(pi**2 / 4 - node.args[0] ** 2)
            return inside if inside <= NONNEGATIVE else ANY
        case sympy.Max() | sympy.Min():
            pick = max if isinstance(node, sympy.Max) else min
            each = [facts.sign(argument) or ANY for argument in node.args]
            return frozenset(range(pick(map(min, each)), pick(map(max, each)) + 1))
        case sympy.Piecewise():
            return frozenset().union(*(facts.sign(value) for value, _ in node.args))
        case sympy.Sum() | sympy.Integral() | sympy.Product():
            return _binder_sign(node, facts)
    return ANY


def _is_count(term: Expr, facts: Facts) -> bool:
    return facts.is_integer(term) and facts.sign(term) <= NONNEGATIVE


def _power_sign(base: Expr, exponent: Expr, facts: Facts) -> Signs:
    signs = facts.sign(base)
    if exponent.is_Integer:
        return sign_sets.raised(signs, int(exponent))
    if exponent.is_Rational:
        signs -= NEGATIVE
    if signs >= ZERO and facts.sign(exponent) <= NONPOSITIVE:
        signs = signs - ZERO | POSITIVE
    elif signs >= ZERO and facts.sign(exponent) >= ZERO:
        signs |= POSITIVE
    if signs >= NEGATIVE:
        return signs - NEGATIVE | (POSITIVE if facts.is_integer(exponent / 2) else NONZERO)
    return signs


def _binder_sign(node: Expr, facts: Facts) -> Signs:
    binder = Binder.of(node, facts)
    if binder is None or not binder.is_forward(facts):
        return ANY
    signs = binder.inside(facts).sign(binder.body)
    if isinstance(node, sympy.Product):
        return signs | POSITIVE if signs <= NONNEGATIVE else ANY
    if signs <= NONNEGATIVE or signs <= NONPOSITIVE:
        return signs if facts.sign(binder.length) == POSITIVE else signs | ZERO
    return ANY


def _at(value: Expr, signs: Signs) -> Iterator[Bound]:
    """The bounds that say that kernel − value has these signs."""
    for side in (BELOW, ABOVE):
        if -side not in signs:
            yield Bound(value, side, 0 not in signs)


def _of_function(kernel: Expr, facts: Facts) -> Iterator[Bound]:
    match kernel:
        case exp():
            yield from _at(S.One, facts.sign(kernel.args[0]))
        case sympy.Pow() if facts.sign(kernel.base) <= NONNEGATIVE:
            yield from _at(S.One, sign_sets.times(facts.sign(kernel.base - 1), facts.sign(kernel.exp)))
        case sympy.Pow() if kernel.base == -1:
            yield from (Bound(S.NegativeOne, BELOW, False), Bound(S.One, ABOVE, False))
        case sympy.zeta() if len(kernel.args) == 1 and facts.sign(s := kernel.args[0] - 1) == POSITIVE:
            yield from (Bound(S.One, BELOW, True), Bound(1 / s, BELOW, True), Bound(1 + 1 / s, ABOVE, True))
        case sympy.harmonic() if len(kernel.args) == 2 and kernel.args[1].is_Integer and kernel.args[1] > 1:
            if facts.sign(kernel.args[0] + 1) == POSITIVE:
                yield Bound(sympy.zeta(kernel.args[1]), ABOVE, True)
        case sympy.floor():
            argument, form = kernel.args[0], facts.factored(kernel.args[0])
            denominator = form.constant.q * sympy.Mul(*(each.expr**-power for each, power in form.factors if power < 0))
            whole = facts.is_integer(denominator) and facts.is_integer(argument * denominator)
            exact = whole and facts.sign(denominator) == POSITIVE
            yield Bound(argument, ABOVE, False)
            yield Bound(argument - 1 + (S.One / denominator if exact else 0), BELOW, not exact)
            if function_sign(kernel, facts) == POSITIVE:
                yield Bound(S.One, BELOW, False)
        case sympy.Abs():
            yield from (Bound(kernel.args[0], BELOW, False), Bound(-kernel.args[0], BELOW, False))
        case sympy.Max() | sympy.Min():
            side = BELOW if isinstance(kernel, sympy.Max) else ABOVE
            yield from (Bound(argument, side, False) for argument in kernel.args)
        case sympy.sin() | sympy.cos() | sympy.erf() | sympy.atan():
            size = pi / 2 if isinstance(kernel, sympy.atan) else S.One
            strict = isinstance(kernel, sympy.erf | sympy.atan)
            yield from (Bound(-size, BELOW, strict), Bound(size, ABOVE, strict))
        case sympy.gamma() if facts.is_integer(kernel.args[0]):
            yield Bound(S.One, BELOW, False)


def _inherited(kernel: Expr, facts: Facts) -> Iterator[Bound]:
    """A monotone function of a bounded symbol is bounded by its values at those bounds."""
    if isinstance(kernel, exp | log):
        direction = POSITIVE
    elif kernel.is_Pow and facts.sign(kernel.base) <= NONNEGATIVE:
        direction = facts.sign(kernel.exp)
    else:
        return
    argument, *others = kernel.args
    offset, symbol = argument.as_coeff_Add()
    if direction not in (POSITIVE, NEGATIVE):
        return
    for bound in facts.bounds.get(symbol, ()) if symbol.is_Symbol else ():
        end = bound.value + offset
        if isinstance(kernel, exp) or facts.sign(end) == POSITIVE:
            yield Bound(rebuilt(kernel, (end, *others)), bound.side * min(direction), bound.strict)
