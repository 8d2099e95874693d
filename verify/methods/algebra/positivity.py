"""The signs that a term can take where it is defined."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import comb
from typing import TYPE_CHECKING

import sympy
from flint import arb, fmpq, fmpq_poly
from sympy import Add, Expr, Mul, S, log

from verify.errors import EvaluationError
from verify.methods.algebra import signs as sign_sets
from verify.methods.algebra.bounds import ABOVE, BELOW, Bound, bounds, function_sign
from verify.methods.algebra.polynomials import Factored, Polynomial, exact
from verify.methods.algebra.signs import ANY, NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, ZERO, Signs
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

_HIGHEST_SHIFTED_DEGREE = 12
_HIGHEST_SOLVED_DEGREE = 40
_CONSTANT_BITS = 256
_DEEPEST_INVERSION = 4
"""Logarithms and exponentials undo each other, and the terms grow on each round."""
_SLOW = (sympy.Sum, sympy.Product, sympy.Integral, sympy.Derivative)
_INCREASING = (sympy.floor, sympy.erf, sympy.atan)


def term_sign(term: Expr, facts: Facts) -> Signs:
    """By the term's structure, and then by its factors."""
    if term.is_Add:
        signs = sign_sets.total(map(facts.sign, term.args))
    elif term.is_Mul:
        signs = POSITIVE
        for factor in term.args:
            signs = sign_sets.times(signs, facts.sign(factor))
    else:
        signs = function_sign(term, facts)
    if len(signs) <= 1:
        return signs
    form = facts.factored_if_small(term)
    return signs if form is None else signs & factored_sign(form, facts)


def factored_sign(form: Factored, facts: Facts) -> Signs:
    signs = frozenset({int(sympy.sign(form.constant))})
    for factor, power in form.factors:
        signs = sign_sets.times(signs, sign_sets.raised(facts.irreducible_sign(factor), power))
    return signs


def polynomial_sign(polynomial: Polynomial, facts: Facts) -> Signs:
    signs = ANY
    for more in _evidence(polynomial, facts):
        signs &= more
        if len(signs) <= 1:
            return signs
    # Another order of elimination may rule out zero: 1 − p + p·exp(t) is positive at both ends of p's range.
    for kernel, degree in polynomial.degrees.items():
        if signs in (NONNEGATIVE, NONPOSITIVE) and kernel != polynomial.leader and kernel.is_Symbol and degree == 1:
            constant = [bound for bound in bounds(kernel, facts) if bound.value.is_Rational]
            signs = signs.intersection(*_by_bounds(polynomial.coefficients(kernel), constant, facts))
    return signs


def _evidence(polynomial: Polynomial, facts: Facts) -> Iterator[Signs]:
    """Each device's answer, the cheapest first."""
    term, leader = polynomial.expr, polynomial.leader
    yield facts.known.get(term, ANY)
    if not term.free_symbols:
        yield _constant_sign(term)
        return
    if term == leader:
        yield function_sign(leader, facts)
    coefficients = polynomial.coefficients(leader)
    limits = bounds(leader, facts)
    if len(coefficients) <= _HIGHEST_SOLVED_DEGREE + 1 and all(each.is_Rational for each in coefficients):
        facts.effort.spend(len(coefficients) ** 2 // 16)
        yield _by_roots(coefficients, limits, facts.is_integer(leader))
    if len(coefficients) <= _HIGHEST_SHIFTED_DEGREE + 1:
        yield from _by_bounds(coefficients, limits, facts)
    if len(coefficients) == 3:
        yield _by_discriminant(*coefficients, facts=facts)
    yield from _by_monotone_functions(polynomial, facts)
    yield from _by_hypotheses(polynomial, facts)


def _constant_sign(term: Expr) -> Signs:
    if term.has(*_SLOW) or any(hasattr(call, "evaluator") for call in term.atoms(sympy.Function)):
        return ANY
    try:
        with precision(_CONSTANT_BITS):
            value = evaluate(term, {})
    except EvaluationError:
        return ANY
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else ANY


def _by_roots(coefficients: Sequence[Expr], limits: Sequence[Bound], integer: bool) -> Signs:
    """An irreducible polynomial has simple roots, which are irrational unless it is linear."""
    polynomial = fmpq_poly([exact(coefficient) for coefficient in coefficients])
    if polynomial.degree() == 1:
        return NONZERO if integer and not (coefficients[0] / coefficients[1]).is_Integer else ANY
    ends = [(exact(bound.value), bound.side) for bound in limits if bound.value.is_Rational]
    with precision(_CONSTANT_BITS):
        roots = [root.real for root, _ in polynomial.complex_roots() if root.imag.contains(0)]
        if not all(any((arb(end) - root) * side > 0 for end, side in ends) for root in roots):
            return NONZERO if integer else ANY
    lowers, uppers = ([end for end, side in ends if side == wanted] for wanted in (BELOW, ABOVE))
    return POSITIVE if polynomial(max(lowers, default=min(uppers, default=fmpq(0)))) > 0 else NEGATIVE


def _by_bounds(coefficients: Sequence[Expr], limits: Sequence[Bound], facts: Facts) -> Iterator[Signs]:
    """Write the leader through quantities that are not negative, and read the signs of the new coefficients."""

    def weighted(terms: Iterable[Expr], weights: Sequence[Signs]) -> Signs:
        pairs = zip(terms, weights, strict=True)
        return sign_sets.total(sign_sets.times(facts.normal_sign(term), weight) for term, weight in pairs)

    def distance(bound: Bound) -> Signs:
        return POSITIVE if bound.strict else NONNEGATIVE

    degree = len(coefficients) - 1
    if all(coefficient == 0 for coefficient in coefficients[1::2]):
        yield weighted(coefficients[::2], [POSITIVE, *[NONNEGATIVE] * (degree // 2)])
    for bound in limits:
        yield weighted(_shifted(coefficients, bound), [POSITIVE, *[distance(bound)] * degree])
    for lower, upper in product(limits, limits):
        if (lower.side, upper.side) == (BELOW, ABOVE):
            terms = _bernstein(coefficients, lower.value, upper.value)
            between = sign_sets.times(distance(lower), distance(upper))
            signs = weighted(terms, [distance(upper), *[between] * (degree - 1), distance(lower)])
            # The two end weights never vanish together.
            if signs != ANY and {facts.normal_sign(terms[0]), facts.normal_sign(terms[-1])} == {signs - ZERO}:
                signs -= ZERO
            yield signs


def _shifted(coefficients: Sequence[Expr], bound: Bound) -> Iterator[Expr]:
    """The coefficients in the distance from the bound."""
    for order, own in enumerate(coefficients):
        higher = enumerate(coefficients[order + 1 :] if bound.value != 0 else (), start=order + 1)
        shifted = Add(own, *(Mul(comb(k, order), each, bound.value ** (k - order)) for k, each in higher))
        yield -shifted if bound.side == ABOVE and order % 2 else shifted


def _bernstein(coefficients: Sequence[Expr], lower: Expr, upper: Expr) -> list[Expr]:
    """The coefficients of s^(d−j)·t^j at the point s·lower + t·upper, where s + t = 1."""
    terms = [coefficients[-1]]
    for degree, coefficient in enumerate(coefficients[-2::-1], start=1):
        padded = pairwise([S.Zero, *terms, S.Zero])
        terms = [lower * here + upper * last + comb(degree, j) * coefficient for j, (last, here) in enumerate(padded)]
    return terms


def _by_discriminant(constant: Expr, linear: Expr, square: Expr, *, facts: Facts) -> Signs:
    leading = facts.normal_sign(square)
    if (
        leading in (POSITIVE, NEGATIVE)
        and (room := facts.normal_sign(4 * square * constant - linear**2)) <= NONNEGATIVE
    ):
        return sign_sets.times(leading, room | POSITIVE)
    return ANY


def _by_monotone_functions(polynomial: Polynomial, facts: Facts) -> Iterator[Signs]:
    """Undo a root, a power, a logarithm or another increasing function on both sides of a comparison."""
    if len(polynomial.terms) == 2:
        (first, one), (second, other) = (term.as_coeff_Mul() for term in polynomial.terms)
        if first == -second and one.func == other.func and isinstance(one, _INCREASING):
            order = facts.sign(first * (one.args[0] - other.args[0]))
            yield order | ZERO if isinstance(one, sympy.floor) else order
    if facts.effort.depth > _DEEPEST_INVERSION:
        return
    multiples = polynomial.expr.as_coefficients_dict()
    small = all(max(abs(count.p), count.q) <= _HIGHEST_SHIFTED_DEGREE for count in multiples.values())
    if small and all(unit == 1 or isinstance(unit, log) for unit in multiples):
        exponentials = ((S.Exp1 if unit == 1 else unit.args[0]) ** count for unit, count in multiples.items())
        yield facts.normal_sign(Mul(*exponentials) - 1)
    root = next((kernel for kernel in polynomial.degrees if kernel.is_Pow and kernel.exp.is_Rational), None)
    if root is not None and root.free_symbols:
        for side, above, below in _sides(polynomial, root, facts, NONNEGATIVE):
            yield facts.normal_sign(side * (above**root.exp.q - below**root.exp.q))
    if (logarithmic := logarithmic_form(polynomial, facts)) is not None:
        yield facts.normal_sign(logarithmic)


def logarithmic_form(polynomial: Polynomial, facts: Facts) -> Expr | None:
    """ln A − ln B, if the polynomial is A − B with both positive and a symbolic power in just one of them."""
    for kernel in polynomial.degrees:
        if (kernel.is_Pow or isinstance(kernel, sympy.exp)) and kernel.as_base_exp()[1].free_symbols:
            for side, above, below in _sides(polynomial, kernel, facts, POSITIVE):
                return side * (log(above) - log(below))
            break
    return None


def _sides(polynomial: Polynomial, kernel: Expr, facts: Facts, signs: Signs) -> Iterator[tuple[int, Expr, Expr]]:
    """The polynomial as ±(A − B), where A is a multiple of a power of the kernel, B has none, and both have `signs`."""
    rest, *middle, top = polynomial.coefficients(kernel)
    for side in (1, -1) if all(each == 0 for each in middle) else ():
        above, below = side * top * kernel ** (len(middle) + 1), -side * rest
        if facts.sign(above) <= signs and facts.sign(below) <= signs:
            yield side, above, below


def _by_hypotheses(polynomial: Polynomial, facts: Facts) -> Iterator[Signs]:
    """Subtract the multiple of a hypothesis that cancels a monomial, if that leaves a shorter or equal polynomial."""
    own = polynomial.expr.as_coefficients_dict()
    for hypothesis, signs in facts.hypotheses:
        if signs <= NONNEGATIVE or signs <= NONPOSITIVE:
            theirs = hypothesis.as_coefficients_dict()
            shared = (unit for unit in theirs if unit != 1 and unit in own)
            for multiple in sorted({own[unit] / theirs[unit] for unit in shared}):
                rest = polynomial.expr - multiple * hypothesis
                if len(Add.make_args(rest)) <= len(own):
                    yield sign_sets.total([sign_sets.times(facts.sign(multiple), signs), facts.normal_sign(rest)])
