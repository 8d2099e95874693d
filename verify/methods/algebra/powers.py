"""Rewriting powers, exponentials and logarithms into kernels.

Every rule returns a term that is defined and equal wherever its input is defined. 0**0 is 1, and a negative base needs
an integer exponent.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from flint import fmpz
from sympy import Add, Dummy, E, Expr, Mul, Pow, Rational, S, apart, exp, log

from verify.methods.algebra.effort import GaveUp
from verify.methods.algebra.polynomials import MOST_DEGREE, Kernel, Polynomial, opaque
from verify.methods.algebra.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, ZERO

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

_TRIAL_DIVISOR_BITS = 10


def power(base: Expr, exponent: Expr, facts: Facts) -> Expr:
    exponent = facts.normal(exponent)
    if exponent.is_Rational and max(abs(exponent.p), exponent.q) > MOST_DEGREE:
        if base.is_Rational and abs(exponent) > MOST_DEGREE:
            raise GaveUp
        return opaque(Pow(base, exponent, evaluate=False))
    if exponent.is_Integer:
        return base**exponent
    form, whole = facts.factored(base), facts.is_integer(exponent)
    if form.constant == 0:
        if facts.sign(exponent) <= NONZERO:
            return S.Zero
        facts.blocked_by(exponent)
        return opaque(Pow(0, exponent, evaluate=False))
    negative = bool(form.constant < 0)
    strict = _primes(abs(form.constant))
    weak: list[tuple[Expr, int]] = []
    unknown: list[tuple[Expr, int]] = []
    for factor, count in form.factors:
        signs = facts.sign(factor.expr) - (ZERO if count < 0 else frozenset())
        flipped = signs <= NONPOSITIVE
        negative ^= flipped and count % 2 == 1
        group = strict if signs in (POSITIVE, NEGATIVE) else weak if flipped or signs <= NONNEGATIVE else unknown
        group.append((-factor.expr if flipped else factor.expr, count))
    if whole:
        parity = _parity(exponent, facts) if negative else S.One
        return parity * Mul(*(_raised(part, count * exponent, facts) for part, count in strict + weak + unknown))
    if not unknown and not negative:
        return Mul(*(_raised(part, count * exponent, facts) for part, count in strict + weak))
    facts.blocked_by(*(part for part, _ in unknown))
    rest = Mul(-1 if negative else 1, *(part**count for part, count in weak + unknown))
    if rest.is_Rational and exponent.is_Rational:
        raise GaveUp
    kept = Kernel(rest, S.One) ** exponent if exponent.is_Rational and not rest.is_Pow else opaque(rest**exponent)
    return kept * Mul(*(_raised(part, count * exponent, facts) for part, count in strict))


def exponential(exponent: Expr, facts: Facts) -> Expr:
    factors = []
    for multiple, unit in parts(exponent, facts):
        logarithms = [factor for factor in Mul.make_args(unit) if isinstance(factor, log)]
        if logarithms:
            factors.append(power(logarithms[0].args[0], multiple * unit / logarithms[0], facts))
        else:
            factors.append(_kernel_power(E, unit, multiple))
    return Mul(*factors)


def logarithm(argument: Expr, facts: Facts) -> Expr:
    """Where the logarithm is defined no factor is zero, so weak signs are enough to split it."""
    form = facts.factored(argument)
    if form.constant == 0:
        raise GaveUp
    summands = [count * opaque(log(prime)) for prime, count in _primes(abs(form.constant))]
    rest = S.One if form.constant > 0 else S.NegativeOne
    for factor, count in form.factors:
        signs = facts.sign(factor.expr)
        if signs <= NONNEGATIVE:
            summands.append(count * _logarithm_of_factor(factor.expr, facts))
        elif signs <= NONPOSITIVE:
            summands.append(count * _logarithm_of_factor(-factor.expr, facts))
            rest *= (-1) ** (count % 2)
        else:
            facts.blocked_by(factor.expr)
            rest *= factor.expr**count
    if rest == -1:
        raise GaveUp
    return Add(*summands, 0 if rest == 1 else opaque(log(rest)))


def parts(exponent: Expr, facts: Facts) -> list[tuple[Rational, Expr]]:
    """The exponent as a rational combination of units, such that 1/(β+1) and β/(β+1) share theirs."""
    form = facts.factored(exponent)
    below = form.denominator
    if sum(count < 0 for _, count in form.factors) > 1 and all(each.is_Symbol for each in below.generators):
        pieces = _partial_fractions(form.expr, below.leader) if len(below.degrees) == 1 else ()
        if pieces and facts.factored(Add(*pieces) - exponent).constant == 0:
            return [part for piece in pieces for part in _divided(piece, facts)]
    return _divided(exponent, facts)


@lru_cache(maxsize=1000)
def _partial_fractions(fraction: Expr, symbol: Dummy) -> tuple[Expr, ...]:
    return tuple(Add.make_args(apart(fraction, symbol)))


def _divided(exponent: Expr, facts: Facts) -> list[tuple[Rational, Expr]]:
    form = facts.factored(exponent)
    below = form.denominator
    quotient, remainder = (Polynomial(each, below.generators) for each in divmod(form.numerator.flint, below.flint))
    fractions = [(multiple, unit / below.expr) for multiple, unit in (term.as_coeff_Mul() for term in remainder.terms)]
    return [*(term.as_coeff_Mul() for term in quotient.terms), *fractions]


def _primes(number: Rational) -> list[tuple[Expr, int]]:
    """Small primes and what is left: any factorisation is sound."""
    return [
        (S(int(prime)), direction * int(count))
        for whole, direction in ((number.p, 1), (number.q, -1))
        for prime, count in fmpz(int(whole)).factor_smooth(_TRIAL_DIVISOR_BITS, proved=-1)
    ]


def _kernel_power(base: Expr, unit: Expr, multiple: Rational) -> Expr:
    if max(abs(multiple.p), multiple.q) > MOST_DEGREE:
        if base.is_Rational and unit == 1:
            raise GaveUp
        return Kernel(base, unit * abs(multiple)) ** (1 if multiple > 0 else -1)
    return base**multiple if unit == 1 and multiple.is_Integer and base != E else Kernel(base, unit) ** multiple


def _raised(base: Expr, exponent: Expr, facts: Facts) -> Expr:
    """One irreducible factor to a power. Unless the exponent is an integer, the factor is not negative."""
    if base == E or isinstance(base, exp):
        return exponential(base.as_base_exp()[1] * exponent, facts)
    if base.is_Pow:
        inner, first = base.args
        if facts.sign(inner) <= NONNEGATIVE or (facts.is_integer(first) and facts.is_integer(exponent)):
            return power(inner, first * exponent, facts)
        return opaque(Pow(base, exponent, evaluate=False))
    signs, pieces = facts.sign(base), parts(exponent, facts)
    splits = signs <= NONZERO or all(multiple > 0 and facts.sign(unit) <= NONNEGATIVE for multiple, unit in pieces)
    if splits and (signs <= NONNEGATIVE or _all_integers(pieces, facts)):
        return Mul(*(_kernel_power(base, unit, multiple) for multiple, unit in pieces))
    if len(pieces) == 1 and pieces[0][1] == 1:
        return _kernel_power(base, S.One, pieces[0][0])
    facts.blocked_by(base)
    return opaque(base ** facts.normal(exponent))


def _all_integers(pieces: list[tuple[Rational, Expr]], facts: Facts) -> bool:
    return all(multiple.is_Integer and facts.is_integer(unit) for multiple, unit in pieces)


def _parity(exponent: Expr, facts: Facts) -> Expr:
    pieces = parts(exponent, facts)
    if not _all_integers(pieces, facts):
        return opaque(Pow(-1, exponent))
    return Mul(*(-1 if unit == 1 else Kernel(S.NegativeOne, unit) for multiple, unit in pieces if multiple % 2))


def _logarithm_of_factor(factor: Expr, facts: Facts) -> Expr:
    base, exponent = factor.as_base_exp()
    if base == E:
        return exponent
    if factor.is_Pow and facts.sign(base) == POSITIVE:
        return exponent * log(base)
    if factor.is_Pow and exponent.is_Rational and not exponent.is_Integer:
        return exponent * log(base)
    if factor.is_Pow:
        facts.blocked_by(base)
    return opaque(log(factor))
