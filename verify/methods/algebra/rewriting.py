"""One step from any term towards kernels: recurrences of special functions, and branches whose condition is known.

Every rule returns a term that is defined and equal wherever its input is defined.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import sympy
from sympy import Add, Expr, Mul, S, binomial, cos, exp, floor, gamma, harmonic, log, pi, polygamma, sin, sqrt

from verify.errors import EvaluationError
from verify.methods.algebra import powers
from verify.methods.algebra.building import is_too_large, rebuilt
from verify.methods.algebra.conditions import truth
from verify.methods.algebra.effort import GaveUp
from verify.methods.algebra.polynomials import opaque
from verify.methods.algebra.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, POSITIVE
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate
from verify.terms import Quantity, build

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

BRANCHING = (sympy.Piecewise, sympy.Max, sympy.Min, sympy.Abs, sympy.sign, sympy.Heaviside, sympy.KroneckerDelta)
_LONGEST_SHIFT = 40
_FLOOR_LEVELS = 7
_FLOOR_BITS = 256

DEFINITIONS: dict[type, Callable[..., Expr]] = {
    sympy.factorial: lambda n: gamma(n + 1),
    sympy.beta: lambda a, b: gamma(a, evaluate=False) * gamma(b, evaluate=False) / gamma(a + b, evaluate=False),
    sympy.loggamma: lambda x: log(gamma(x)),
    sympy.sinh: lambda x: (exp(x) - exp(-x)) / 2,
    sympy.cosh: lambda x: (exp(x) + exp(-x)) / 2,
    sympy.tanh: lambda x: (exp(2 * x) - 1) / (exp(2 * x) + 1),
    sympy.atanh: lambda x: (log(1 + x) - log(1 - x)) / 2,
    sympy.tan: lambda x: sin(x) / cos(x),
    sympy.erfc: lambda x: 1 - sympy.erf(x),
    sympy.ceiling: lambda x: -build(floor, [-x]),
    sympy.frac: lambda x: x - build(floor, [x]),
    sympy.re: lambda x: x,
    sympy.Mod: lambda a, b: a - b * build(floor, [a / b]),
}
"""Functions that are defined exactly where these terms are."""


def rewrite(node: Expr, facts: Facts) -> Expr:
    if node.is_Symbol:
        return facts.solved.get(node, opaque(node))
    if node in (S.NaN, S.ComplexInfinity, S.Infinity, S.NegativeInfinity, S.ImaginaryUnit):
        raise GaveUp
    if is_too_large(node, node.args):
        return opaque(node)
    if type(node) in DEFINITIONS:
        return DEFINITIONS[type(node)](*node.args)
    if isinstance(node, BRANCHING):
        chosen = branch(node, facts)
        return _kernel(node, facts) if chosen is None else chosen
    match node:
        case sympy.Pow():
            return powers.power(node.base, node.exp, facts)
        case exp():
            return powers.exponential(node.args[0], facts)
        case log():
            return powers.logarithm(node.args[0], facts)
        case gamma():
            return _gamma(node.args[0], facts)
        case binomial():
            return _binomial(node, facts)
        case sympy.RisingFactorial() if facts.sign(node.args[0]) == facts.sign(Add(*node.args)) == POSITIVE:
            return gamma(Add(*node.args)) / gamma(node.args[0])
        case sympy.FallingFactorial() if facts.is_integer(node.args[1]) and facts.sign(node.args[1]) <= NONNEGATIVE:
            return binomial(*node.args, evaluate=False) * gamma(node.args[1] + 1)
        case harmonic():
            return _harmonic(node.args[0], node.args[1] if len(node.args) > 1 else S.One, facts)
        case polygamma() if node.args[0].is_Integer and facts.sign(node.args[1]) == POSITIVE:
            order, argument = node.args
            at_one = polygamma(order, 1)
            return at_one + (-1) ** order * sympy.factorial(order) * _harmonic(argument - 1, order + 1, facts)
        case floor():
            return _floor(node.args[0], facts)
    return _kernel(node, facts)


def branch(node: Expr, facts: Facts) -> Expr | None:
    """What a branching function equals on the whole domain, if one branch is always taken."""
    match node:
        case sympy.Piecewise():
            for value, condition in node.args:
                if (holds := truth(condition, facts)) is not False:
                    return value if holds else None
            return None
        case sympy.Max() | sympy.Min():
            return _extreme(node, facts)
    argument = node.args[0] - node.args[1] if isinstance(node, sympy.KroneckerDelta) else node.args[0]
    signs = facts.sign(argument)
    if isinstance(node, sympy.Abs):
        values = {argument} if signs <= NONNEGATIVE else {-argument} if signs <= NONPOSITIVE else set()
    elif isinstance(node, sympy.KroneckerDelta):
        values = {S(int(sign == 0)) for sign in signs}
    else:
        values = {node.func(sign, *node.args[1:]) for sign in signs}
    if len(values) == 1:
        return values.pop()
    facts.blocked_by(argument, needing=NONNEGATIVE if isinstance(node, sympy.Abs) else None)
    return None


def _extreme(node: Expr, facts: Facts) -> Expr | None:
    beaten = NONPOSITIVE if isinstance(node, sympy.Max) else NONNEGATIVE
    left = list(node.args)
    for candidate in node.args:
        if any(other is not candidate and facts.sign(candidate - other) <= beaten for other in left):
            left.remove(candidate)
    if len(left) == 1:
        return left[0]
    facts.blocked_by(left[0] - left[1], needing=NONNEGATIVE)
    return None


def _kernel(node: Expr, facts: Facts) -> Expr:
    """The node with its arguments in normal form. SymPy may evaluate it once they are."""
    if isinstance(node, sympy.Abs):  # SymPy would take the symbols for complex numbers.
        return opaque(sympy.Abs(facts.normal(node.args[0]), evaluate=False))
    if node.is_Function and all(isinstance(argument, Expr) for argument in node.args):
        tidy = rebuilt(node, [facts.normal(argument) for argument in node.args])
    else:
        tidy = facts.reduce(node)
    return opaque(tidy) if tidy.func == node.func else tidy


def _anchored(argument: Expr, facts: Facts) -> tuple[Expr, int] | None:
    """A positive anchor, and the argument's integer distance from it. All integer shifts share one anchor."""
    pieces = powers.parts(argument, facts)
    constant = Add(*(multiple for multiple, unit in pieces if unit == 1))
    whole = int(constant // 1)
    if abs(whole) > _LONGEST_SHIFT:
        return None
    stem = Add(*(multiple * unit for multiple, unit in pieces)) - whole
    for shift in sorted({0, 1, 2, 3, max(whole, 0)}):
        if facts.sign(stem + shift) == POSITIVE:
            return stem + shift, whole - shift
    return None


def _gamma(argument: Expr, facts: Facts) -> Expr:
    anchored = _anchored(argument, facts)
    if anchored is None:
        return opaque(gamma(facts.normal(argument), evaluate=False))
    anchor, distance = anchored
    steps = Mul(*(anchor + step for step in range(min(distance, 0), max(distance, 0))))
    varying = anchor.as_coeff_Add()[1]
    if varying != 0 and all(term.as_coeff_Mul()[0] % 2 == 0 for term in Add.make_args(varying)):
        at_anchor = 2 ** (anchor - 1) * gamma(anchor / 2) * gamma((anchor + 1) / 2) / sqrt(pi)
    elif _is_reflected(anchor, facts):
        at_anchor = pi / (sin(pi * (1 - anchor)) * gamma(1 - anchor))
    else:
        at_anchor = opaque(gamma(anchor)) if isinstance(gamma(anchor), gamma) else gamma(anchor)
    return at_anchor * steps if distance >= 0 else at_anchor / steps


def _is_reflected(anchor: Expr, facts: Facts) -> bool:
    """Of two arguments in (0, 1) that add up to 1, this picks one to be written through the other."""
    if anchor.is_Rational:
        return bool(S.Half < anchor < 1)
    return bool(facts.factored(anchor).constant < 0) and facts.sign(1 - anchor) == POSITIVE


def _binomial(node: Expr, facts: Facts) -> Expr:
    top, bottom = map(facts.normal, node.args)
    rest = facts.normal(top - bottom)
    if is_too_large(node, (top, bottom, rest)):
        raise GaveUp
    counting = facts.is_integer(top) and facts.sign(top) <= NONNEGATIVE
    for count in (bottom, rest) if counting else (bottom,):
        if facts.is_integer(count) and facts.sign(count) == NEGATIVE:
            return S.Zero
        if count.is_Integer and count <= _LONGEST_SHIFT:
            return Mul(*((top - step) / (step + 1) for step in range(count)))
    if facts.sign(top) == NEGATIVE and facts.is_integer(bottom) and facts.sign(bottom) <= NONNEGATIVE:
        return (-1) ** bottom * gamma(bottom - top) / gamma(-top) / gamma(bottom + 1)
    blocking = [each + 1 for each in (bottom, rest, top) if facts.sign(each + 1) != POSITIVE]
    if not blocking:
        return gamma(top + 1) / gamma(bottom + 1) / gamma(rest + 1)
    facts.blocked_by(*blocking, needing=POSITIVE)
    return opaque(binomial(top, bottom, evaluate=False))


def _harmonic(argument: Expr, order: Expr, facts: Facts) -> Expr:
    anchored = _anchored(argument + 1, facts)
    start, distance = (facts.normal(argument), 0) if anchored is None else (anchored[0] - 1, anchored[1])
    steps = Add(*((start + step + 1) ** -order for step in range(min(distance, 0), max(distance, 0))))
    at_start = S.Zero if start == 0 else opaque(harmonic(*((start,) if order == 1 else (start, order)), evaluate=False))
    return at_start + steps if distance >= 0 else at_start - steps


def _floor(argument: Expr, facts: Facts) -> Expr:
    whole, rest = S.Zero, S.Zero
    for multiple, unit in powers.parts(argument, facts):
        count = multiple // 1 if facts.is_integer(unit) else 0
        whole, rest = whole + count * unit, rest + (multiple - count) * unit
    if facts.is_integer(rest):
        return argument
    if rest.is_Rational:
        return whole
    if rest.is_number and not rest.has(sympy.Sum, sympy.Product, sympy.Integral, Quantity):
        with suppress(EvaluationError), precision(_FLOOR_BITS):
            if isinstance(level := evaluate(floor(rest, evaluate=False), {}), int):
                return whole + level
    if facts.sign(rest + _FLOOR_LEVELS) <= NONNEGATIVE and facts.sign(rest - _FLOOR_LEVELS) == NEGATIVE:
        level = next(each for each in range(-_FLOOR_LEVELS, _FLOOR_LEVELS) if facts.sign(rest - each - 1) == NEGATIVE)
        if facts.require(rest - level, NONNEGATIVE):
            return whole + level
    return whole + opaque(floor(rest, evaluate=False))
