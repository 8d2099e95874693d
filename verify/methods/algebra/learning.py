"""Turn a constraint into what sign reasoning uses: a bound on a kernel, a solved symbol, or a contradiction."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sympy import Abs, Expr, Max, Min, Mul, S, Symbol, ceiling, exp, floor, log

from verify.methods.algebra import positivity
from verify.methods.algebra import signs as sign_sets
from verify.methods.algebra.bounds import ABOVE, BELOW, Bound, bounds
from verify.methods.algebra.building import put
from verify.methods.algebra.effort import GaveUp
from verify.methods.algebra.polynomials import MOST_DEGREE, Polynomial
from verify.methods.algebra.signs import ANY, NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO, Signs

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts


def learn(facts: Facts, term: Expr, signs: Signs) -> Facts:
    if facts.contradictory:
        return facts
    possible = facts.sign(term)
    if not possible & signs:
        return replace(facts, contradictory=True)
    if possible <= signs and signs != ZERO:
        return facts
    form, signs = facts.factored(term), signs & possible
    if form.is_zero:
        return facts
    signs, open_factors = sign_sets.times(signs, facts.sign(form.constant)), []
    for factor, power in form.factors:
        own = sign_sets.raised(facts.irreducible_sign(factor), power)
        if own in (POSITIVE, NEGATIVE):
            signs = sign_sets.times(signs, own)
        else:
            open_factors.append((factor, power))
    if len(open_factors) == 1:
        ((factor, power),) = open_factors
        allowed = (sign for sign in ANY if sign_sets.raised(frozenset({sign}), power) & signs)
        return _learn_irreducible(facts, factor, frozenset(allowed))
    narrowed = facts
    for factor, _ in open_factors if signs <= NONZERO else ():
        narrowed = learn(narrowed, factor.expr, NONZERO)
    if signs <= NONZERO and any(narrowed.sign(factor.expr) in (POSITIVE, NEGATIVE) for factor, _ in open_factors):
        return learn(narrowed, Mul(*(factor.expr**power for factor, power in open_factors)), signs)
    product = facts.factored(Mul(*(factor.expr ** (2 - power % 2) for factor, power in open_factors)))
    return replace(
        narrowed, hypotheses=(*narrowed.hypotheses, (product.numerator.expr / product.denominator.expr, signs))
    )


def _learn_irreducible(facts: Facts, polynomial: Polynomial, signs: Signs) -> Facts:
    signs &= facts.irreducible_sign(polynomial)
    if not signs:
        return replace(facts, contradictory=True)
    if signs == ZERO and (solution := _solution(facts, polynomial)):
        return with_solution(facts, *solution)
    term, leader = polynomial.expr, polynomial.leader
    narrowed = replace(facts, known={**facts.known, term: signs})
    rest, slope, *higher = polynomial.coefficients(leader)
    bounding = not higher and facts.sign(slope) in (POSITIVE, NEGATIVE)
    if not (bounding and leader.is_Symbol):
        narrowed = replace(narrowed, hypotheses=(*narrowed.hypotheses, (term, signs)))
    for side in (BELOW, ABOVE) if bounding else ():
        if -side not in sign_sets.times(signs, facts.sign(slope)):
            narrowed = _with_bound(narrowed, leader, Bound(facts.normal(-rest / slope), side, 0 not in signs))
    if bounding and isinstance(leader, log) and not (rest / slope).has(log):
        return learn(narrowed, leader.args[0] - exp(-rest / slope), sign_sets.times(signs, facts.sign(slope)))
    logarithmic = positivity.logarithmic_form(polynomial, facts) if len(polynomial.terms) == 2 else None
    return narrowed if logarithmic is None else learn(narrowed, logarithmic, signs)


def _with_bound(facts: Facts, kernel: Expr, bound: Bound) -> Facts:
    value, side, strict = bound
    if facts.is_integer(kernel) and value.is_Rational and not value.is_Integer:
        bound = Bound(ceiling(value) if side == BELOW else floor(value), side, False)
    elif strict and facts.is_integer(kernel) and facts.is_integer(value):
        bound = Bound(value + side, side, False)
    others = facts.bounds.get(kernel, ())
    kept = [old for old in others if old.side != side or not (old.value - bound.value).is_Rational]
    narrowed = replace(facts, bounds={**facts.bounds, kernel: (bound, *kept)})
    inherent = bounds(kernel, facts) if isinstance(kernel, Abs | Max | Min | floor) else others
    for opposite in (old for old in inherent if old.side != side):
        room, is_open = (opposite.value - bound.value) * side, bound.strict or opposite.strict
        if not is_open and kernel.is_Symbol and facts.vanishes(room) and _is_small(bound.value):
            return with_solution(narrowed, kernel, bound.value)
        narrowed = learn(narrowed, room, POSITIVE if is_open else NONNEGATIVE)
    return narrowed


def _solution(facts: Facts, polynomial: Polynomial) -> tuple[Symbol, Expr] | None:
    """A symbol that the equation determines. Solving for an integer would forget that it is one."""
    linear = [kernel for kernel, degree in polynomial.degrees.items() if kernel.is_Symbol and degree == 1]
    for symbol in sorted(linear, key=lambda symbol: symbol in facts.integers):
        rest, slope = polynomial.coefficients(symbol)
        if not rest.has(symbol) and not slope.has(symbol) and facts.sign(slope) <= NONZERO:
            value = facts.normal(-rest / slope)
            if _is_small(value):
                return symbol, value
    return None


def with_solution(facts: Facts, symbol: Symbol, value: Expr) -> Facts:
    """The part of the domain on which the symbol has this value, which is defined there."""
    if symbol in facts.integers and value.is_Rational and not value.is_Integer:
        return replace(facts, contradictory=True)
    solved = {other: put(old, {symbol: value}) for other, old in facts.solved.items()} | {symbol: value}
    if any(each.has(S.NaN, S.ComplexInfinity) for each in solved.values()):
        raise GaveUp
    narrowed = replace(facts, solved=solved, bounds={}, known={}, hypotheses=(), constraints=())
    for term, signs in facts.constraints:
        narrowed = narrowed.constrained(term, signs)
    return narrowed


def _is_small(value: Expr) -> bool:
    """SymPy evaluates as it substitutes, and a large number in an exponent or a factorial does not return."""
    return bool(not value.is_Rational or abs(value) <= MOST_DEGREE)
