"""Rewriting a typed tail so that it is quick to integrate, and so that nothing cancels at an end."""

import math
from collections import defaultdict

import sympy as sp

from verify.bandit.priors.beta import Term

_MOST_TERMS = 300
_HIGHEST_DEGREE = 64


def tidied(term: sp.Expr, t: sp.Symbol) -> sp.Expr:
    """The same function of t > 0, with factors of t and constants taken out of sums."""

    def tidy(part: sp.Expr) -> sp.Expr:
        if part.is_Add and (polynomial := small_polynomial(part, t)) is not None:
            return sp.factor(part) if polynomial.degree() > 1 and polynomial(0) * polynomial(1) == 0 else part
        if isinstance(part, sp.Function) and _term_count(part.args[0]) <= _MOST_TERMS:
            part = part.func(sp.expand_mul(part.args[0], deep=False))
            return sp.expand_power_exp(part, deep=False)
        return sp.factor_terms(part) if part.is_Add and part.has(sp.E) else part

    return term.replace(lambda part: part.has(t), tidy)


def beta_terms(tail: sp.Expr, u: sp.Symbol) -> tuple[Term, ...] | None:
    """The density's terms, if the tail is a short sum of terms c·u^q·(1−u)^p with p, q ≥ 0."""
    gap, theta = sp.Dummy(positive=True), sp.Dummy(positive=True)
    written = tail.xreplace({1 - u: gap, u - 1: -gap, u: theta})
    if _term_count(written) > _MOST_TERMS or any(call.has(gap, theta) for call in written.atoms(sp.Function)):
        return None
    weights: dict[tuple[sp.Expr, sp.Expr], sp.Expr] = defaultdict(int)
    for term in sp.Add.make_args(sp.expand(written)):
        weight, powers = term.as_independent(gap, theta, as_Add=False)
        exponents = powers.as_powers_dict()
        p, q = sp.sympify(exponents[gap]), sp.sympify(exponents[theta])
        if powers != gap**p * theta**q or not (p.is_number and q.is_number and p.is_nonnegative and q.is_nonnegative):
            return None
        weights[q + 1, p] += weight * p
        weights[q, p + 1] -= weight * q
    return tuple((weight, a, b) for (a, b), weight in weights.items() if weight != 0)


def small_polynomial(term: sp.Expr, t: sp.Symbol) -> sp.Poly | None:
    """The term as a polynomial with rational coefficients, if it is one of low degree."""
    small = term.is_polynomial(t) and _is_rational(term, t) and _degree(term, t) <= _HIGHEST_DEGREE
    return sp.Poly(term, t) if small else None


def _is_rational(polynomial: sp.Expr, t: sp.Symbol) -> bool:
    return all(part.has(t) or part.is_Rational for part in sp.preorder_traversal(polynomial))


def _degree(polynomial: sp.Expr, t: sp.Symbol) -> int:
    """A bound, found without expanding."""
    if polynomial == t or not polynomial.has(t):
        return int(polynomial == t)
    degrees = [_degree(part, t) for part in polynomial.args]
    return degrees[0] * int(polynomial.exp) if polynomial.is_Pow else (max if polynomial.is_Add else sum)(degrees)


def _term_count(term: sp.Expr) -> int:
    """A bound on the terms that expanding would form, anywhere inside."""
    counts = [min(_term_count(part), _MOST_TERMS + 1) for part in term.args]
    if term.is_Add or term.is_Mul:
        return sum(counts) if term.is_Add else math.prod(counts)
    if term.is_Pow:
        whole = int(abs(term.exp.as_coeff_Add()[0]))
        return max(math.comb(counts[0] + whole - 1, whole), *counts)
    return max(counts, default=1)
