"""A term as a linear combination of functions of one variable."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

from flint import fmpq_mpoly
from sympy import Add, Dummy, Expr, S, Symbol, exp, log

from verify.methods.algebra.effort import GaveUp
from verify.methods.algebra.polynomials import Polynomial
from verify.methods.algebra.positivity import logarithmic_form
from verify.methods.algebra.signs import NEGATIVE, POSITIVE

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

_LARGEST_ENTRY = 400


def coefficients(term: Expr, variable: Symbol, facts: Facts) -> list[Expr] | None:
    """From the constant one upwards, if the term is a polynomial in the variable."""
    form = facts.factored(term)
    above, below = form.numerator, form.denominator
    if any(variable in kernel.free_symbols for kernel in (*(above.degrees.keys() - {variable}), *below.degrees)):
        return None
    if variable not in above.degrees:
        return [form.expr]
    return [facts.normal(coefficient / below.expr) for coefficient in above.coefficients(variable)]


def root(term: Expr, variable: Symbol, facts: Facts) -> Expr | None:
    """Where a term that is linear in the variable vanishes."""
    line = coefficients(term, variable, facts)
    return facts.normal(-line[0] / line[1]) if line and len(line) == 2 else None


def crossings(term: Expr, variable: Symbol, facts: Facts) -> list[Expr]:
    """Proposed zeros, of the factors that are linear in the variable or its logarithm, or whose logarithms are."""
    found, stand_in = [], Dummy()
    for factor, power in facts.factored(term).factors:
        if (
            power < 0
            or variable not in factor.expr.free_symbols
            or facts.irreducible_sign(factor) in (POSITIVE, NEGATIVE)
        ):
            continue
        for form in (factor.expr, *_logarithms(factor, facts)):
            replaced = form.xreplace({log(variable): stand_in})
            if (zero := root(form, variable, facts)) is not None:
                found.append(zero)
            elif variable not in replaced.free_symbols and (zero := root(replaced, stand_in, facts)) is not None:
                found.append(facts.normal(exp(zero)))
    return [zero for zero in dict.fromkeys(found) if facts.is_defined(zero)]


def _logarithms(binomial: Polynomial, facts: Facts) -> list[Expr]:
    if len(binomial.terms) == 2 and facts.sign(ratio := -binomial.terms[0] / binomial.terms[1]) == POSITIVE:
        return [facts.normal(log(ratio))]
    form = logarithmic_form(binomial, facts)
    return [] if form is None else [facts.normal(form)]


def summands(term: Expr, variable: Symbol, facts: Facts, *, by_powers: bool = False) -> list[Expr]:
    """Parts that add up to the term, one for each product of kernels in the variable.

    Unless `by_powers`, parts that differ by a power of the variable stay together.
    """
    form = facts.factored(term)
    groups = form.numerator.grouped(
        lambda kernel: variable in kernel.free_symbols and (by_powers or kernel != variable)
    )
    return [facts.normal(shape * rest.expr / form.denominator.expr) for shape, rest in groups.items()]


def combination(target: Expr, basis: Sequence[Expr], variable: Symbol, facts: Facts) -> list[Expr] | None:
    """Proposed multiples, free of the variable, with which the basis adds up to the target."""
    marks = [Dummy() for _ in range(len(basis) + 1)]
    marked = Add(*(mark * term for mark, term in zip(marks, (*basis, target), strict=True)))
    polynomial = facts.factored(marked).numerator
    positions = [polynomial.generators.index(mark) if mark in polynomial.generators else None for mark in marks]
    zero = polynomial.flint * 0
    rows = [
        [zero if position is None else equation.flint.derivative(position) for position in positions]
        for equation in polynomial.grouped(lambda kernel: variable in kernel.free_symbols).values()
    ]
    pivots = _eliminate(rows, len(basis), facts)
    if any(not row[-1].is_zero() for index, row in enumerate(rows) if index not in pivots.values()):
        return None
    solution = [S.Zero] * len(basis)
    for column, index in pivots.items():
        above, below = (Polynomial(rows[index][at], polynomial.generators).expr for at in (-1, column))
        solution[column] = above / below
    return solution


def _eliminate(rows: list[list[fmpq_mpoly]], columns: int, facts: Facts) -> dict[int, int]:
    """Gauss–Jordan without fractions, in place. Returns each pivot's row by column."""
    pivots: dict[int, int] = {}
    for column in range(columns):
        facts.effort.spend()
        free = [index for index, row in enumerate(rows) if index not in pivots.values() and not row[column].is_zero()]
        if not free:
            continue
        pivots[column] = chosen = min(free, key=lambda index: len(rows[index][column]))
        for index, row in enumerate(rows):
            if index != chosen and not row[column].is_zero():
                pairs = zip(row, rows[chosen], strict=True)
                rows[index] = _primitive([own * rows[chosen][column] - other * row[column] for own, other in pairs])
    return pivots


def _primitive(row: list[Any]) -> list[Any]:
    if any(len(entry) > _LARGEST_ENTRY for entry in row):
        raise GaveUp
    common = reduce(fmpq_mpoly.gcd, row)
    return row if common.is_zero() else [entry / common for entry in row]
