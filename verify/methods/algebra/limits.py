"""The value of an elementary term at the end of an interval, which antiderivatives and monotone arguments need."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import sympy
from sympy import Add, Dummy, Expr, S, Symbol, exp, log, oo

from verify.claims.domain import Span
from verify.methods.algebra.building import put
from verify.methods.algebra.calculus import ENTIRE, value_at, varies
from verify.methods.algebra.effort import GaveUp
from verify.methods.algebra.linear import coefficients
from verify.methods.algebra.rewriting import DEFINITIONS
from verify.methods.algebra.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, ZERO, Signs

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

_FAR = Dummy("y")
_BOUNDED = (S.Zero,) * 4
_LIMIT_STEPS = 300


class _Growth(NamedTuple):
    """(factor + o(1))·exp(a·y² + b·y)·y^c·(ln y)^d as y → ∞, where `scale` is (a, b, c, d). The factor may be 0."""

    factor: Expr
    scale: tuple[Expr, ...] = _BOUNDED


def limit(term: Expr, variable: Symbol, point: Expr, side: int, facts: Facts) -> Expr | None:
    """The finite limit from above (`side` 1) or below (−1). The term is smooth on that side, and `facts` is without
    the variable."""
    if point in (oo, -oo):
        near = _FAR if point == oo else -_FAR
    elif (value := value_at(term, variable, point, facts)) is not None:
        return value
    else:
        near = point + side / _FAR
    far, moved = facts.within(_FAR, Span(S.One, oo, True, True)), put(term, {variable: near})
    for attempt in (lambda: _finite(moved, far), lambda: _finite(far.normal(moved), far)):
        if (value := facts.effort.attempt(_LIMIT_STEPS, attempt)) is not None and facts.is_defined(value):
            return value
    return None


def _finite(term: Expr, facts: Facts) -> Expr:
    outer, inner = term.as_independent(_FAR, as_Add=False)
    growth = _growth(outer * Add(*(_without_small_part(part, facts) for part in Add.make_args(inner))), facts)
    direction = _direction(growth.scale, facts)
    if direction == POSITIVE:
        raise GaveUp
    return growth.factor if direction == ZERO else S.Zero


def _without_small_part(summand: Expr, facts: Facts) -> Expr:
    """Write c·ln(u) as c·(p·ln y + ln a) + o(1), so that logarithms can cancel."""
    multiple, rest = summand.as_independent(_FAR, as_Add=False)
    if isinstance(rest, log):
        factor, (square, linear, power, logarithmic) = _growth(rest.args[0], facts)
        if facts.sign(factor) == POSITIVE and logarithmic == 0:
            return Add(*(multiple * part for part in (square * _FAR**2, linear * _FAR, power * log(_FAR), log(factor))))
    return summand


def _direction(scale: tuple[Expr, ...], facts: Facts) -> Signs:
    for exponent in scale:
        if (signs := facts.sign(exponent)) in (POSITIVE, NEGATIVE):
            return signs
        if signs != ZERO:
            facts.blocked_by(exponent)
            raise GaveUp
    return ZERO


def _growth(term: Expr, facts: Facts) -> _Growth:
    facts.effort.spend()
    if not varies(term, _FAR):
        return _Growth(term)
    if term == _FAR:
        return _Growth(S.One, (S.Zero, S.Zero, S.One, S.Zero))
    if type(term) in DEFINITIONS:
        return _growth(DEFINITIONS[type(term)](*term.args), facts)
    match term:
        case Add():
            return _dominant([_growth(part, facts) for part in term.args], facts)
        case sympy.Mul():
            factors, scales = zip(*(_growth(part, facts) for part in term.args), strict=True)
            return _Growth(sympy.Mul(*factors), tuple(Add(*column) for column in zip(*scales, strict=True)))
        case sympy.Pow() if varies(term.exp, _FAR):
            return _exponential(term.exp * log(term.base), facts)
        case sympy.Pow():
            factor, scale = _growth(term.base, facts)
            natural = term.exp.is_Integer and term.exp > 0
            if natural or facts.require(factor, NONZERO if facts.is_integer(term.exp) else POSITIVE):
                return _Growth(factor**term.exp, tuple(exponent * term.exp for exponent in scale))
        case exp():
            return _exponential(term.args[0], facts)
        case log():
            return _logarithm(_growth(term.args[0], facts), facts)
        case _ if isinstance(term, ENTIRE):
            factor, scale = _growth(term.args[0], facts)
            if _direction(scale, facts) <= NONPOSITIVE:
                return _Growth(term.func(_finite(term.args[0], facts)))
            if isinstance(term, sympy.sin | sympy.cos):
                return _Growth(S.Zero, (S.Zero, S.Zero, S.Zero, S.One))
            if (signs := facts.sign(factor)) in (POSITIVE, NEGATIVE):
                return _Growth(term.func(min(signs) * oo))
    raise GaveUp


def _dominant(summands: list[_Growth], facts: Facts) -> _Growth:
    """If anything tends to 0, drop it first: the order of such summands may be unknown."""
    if any(summand.scale == _BOUNDED for summand in summands):
        summands = [summand for summand in summands if not _surely_small(summand, facts)]
    best, *others = summands
    for other in others:
        order = _direction(tuple(mine - theirs for mine, theirs in zip(best.scale, other.scale, strict=True)), facts)
        best = (
            _Growth(best.factor + other.factor, best.scale)
            if order == ZERO
            else best
            if order <= NONNEGATIVE
            else other
        )
    return best


def _surely_small(growth: _Growth, facts: Facts) -> bool:
    return facts.sign(next((exponent for exponent in growth.scale if exponent != 0), S.Zero)) == NEGATIVE


def _exponential(exponent: Expr, facts: Facts) -> _Growth:
    polynomial = coefficients(exponent, _FAR, facts)
    if polynomial is not None and len(polynomial) <= 3 and all(map(facts.is_defined, polynomial)):
        constant, linear, square = (*polynomial, S.Zero, S.Zero)[:3]
        return _Growth(exp(constant), (square, linear, S.Zero, S.Zero))
    return _Growth(exp(_finite(exponent, facts)))


def _logarithm(argument: _Growth, facts: Facts) -> _Growth:
    square, linear, power, logarithmic = argument.scale
    if not facts.require(argument.factor, POSITIVE) or logarithmic != 0:
        raise GaveUp
    if square != 0 or linear != 0:
        return _Growth(square if square != 0 else linear, (S.Zero, S.Zero, S(2 if square != 0 else 1), S.Zero))
    return _Growth(power, (S.Zero, S.Zero, S.Zero, S.One)) if power != 0 else _Growth(log(argument.factor))
