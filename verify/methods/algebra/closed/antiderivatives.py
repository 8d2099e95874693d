"""Proposed antiderivatives, by undetermined coefficients. Nothing here is trusted."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sympy import Add, Expr, Mul, S, Symbol, asin, atan, cos, erf, exp, log, sin, sqrt

from verify.methods.algebra.calculus import derivative, varies
from verify.methods.algebra.linear import coefficients, combination
from verify.methods.algebra.signs import NEGATIVE, POSITIVE

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

_MOST_CANDIDATES = 40
_MOST_SHAPES = 8


def antiderivative(term: Expr, x: Symbol, facts: Facts) -> Expr | None:
    basis = [each for each in dict.fromkeys(_candidates(term, x, facts)) if varies(each, x)]
    if len(basis) > _MOST_CANDIDATES:
        return None
    facts.effort.spend(2 * len(basis))
    multiples = combination(term, [derivative(each, x) for each in basis], x, facts)
    if multiples is None:
        return None
    return Add(*(facts.normal(multiple) * each for multiple, each in zip(multiples, basis, strict=True)))


def _candidates(term: Expr, x: Symbol, facts: Facts) -> Iterator[Expr]:
    form = facts.factored(term)
    poles = [(factor.expr, -power) for factor, power in form.factors if power < 0 and varies(factor.expr, x)]
    # Differentiating raises the order of a pole, except where the factor is a power or an exponential.
    below = Mul(*(pole ** (order - (not _is_power(pole))) for pole, order in poles))
    groups = form.numerator.grouped(lambda kernel: kernel != x and varies(kernel, x))
    degree = max([form.numerator.degrees.get(x, 0), form.denominator.degrees.get(x, 0) - 1]) + 1
    for shape in _with_neighbours(list(groups), x):
        yield from (facts.normal(shape * x**order / below) for order in range(degree + 1))
        for factor in Mul.make_args(shape):
            if isinstance(base := factor.as_base_exp()[0], log | atan):
                yield shape * base
    for pole, _ in poles:
        if not _is_power(pole):
            yield log(-pole if facts.sign(pole) == NEGATIVE else pole)
            yield from _inverse_circular(pole, x, facts, under_root=False)
    for kernel in (*form.numerator.degrees, *form.denominator.degrees):
        if kernel.is_Pow and kernel.exp == S.Half:
            yield from _inverse_circular(kernel.base, x, facts, under_root=True)
    yield from _gaussian(term, x, facts)


def _is_power(factor: Expr) -> bool:
    return bool(factor.is_Pow or isinstance(factor, exp))


def _with_neighbours(shapes: list[Expr], x: Symbol) -> list[Expr]:
    """The shapes that integration by parts leads to."""
    for shape in shapes:
        for factor in Mul.make_args(shape):
            base, power = factor.as_base_exp()
            if isinstance(base, log | atan | erf | sin | cos) and power.is_Integer and len(shapes) < _MOST_SHAPES:
                partner = {sin: cos, cos: sin}.get(base.func)
                neighbour = shape / base * (partner(*base.args) if partner else 1)
                shapes += [] if neighbour in shapes else [neighbour]
    return shapes if S.One in shapes else [*shapes, S.One]


def _inverse_circular(quadratic: Expr, x: Symbol, facts: Facts, *, under_root: bool) -> Iterator[Expr]:
    terms = coefficients(quadratic, x, facts)
    if terms and len(terms) == 3:
        room = 4 * terms[0] * terms[2] - terms[1] ** 2
        if facts.sign(-room if under_root else room) == POSITIVE:
            yield (asin if under_root else atan)(
                facts.normal((2 * terms[2] * x + terms[1]) / sqrt(-room if under_root else room))
            )


def _gaussian(term: Expr, x: Symbol, facts: Facts) -> Iterator[Expr]:
    for factor in sorted(term.atoms(exp), key=str):
        terms = coefficients(factor.args[0], x, facts)
        if terms and len(terms) == 3 and facts.sign(terms[2]) == NEGATIVE:
            yield erf(sqrt(-terms[2]) * (x + terms[1] / (2 * terms[2])))
