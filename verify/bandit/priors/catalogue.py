"""Priors by name."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

import sympy as sp

from verify.bandit.priors.beta import LEAST_SHAPE, MOST_SHAPE, BetaSum, beta_law
from verify.bandit.priors.continuous import Continuous
from verify.bandit.priors.prior import Prior
from verify.bandit.priors.sine import SINE
from verify.bandit.priors.tail import tail_prior
from verify.errors import InputError
from verify.numerics.reading import quoted, read_number
from verify.terms import GAP

STANDARD_PRIORS = ("beta:1,1/2", "uniform", "beta:1,2")
HARD_PRIORS = ("sine", "mixture", "atoms", "logarithmic", "concentrated")

_HALF, _QUARTER = sp.Rational(1, 2), sp.Rational(1, 4)


def _power_sum(*terms: tuple[sp.Expr, sp.Expr]) -> BetaSum:
    """The tail Σ weight·x^exponent, least exponent first."""
    tail = sp.Add(*(weight * GAP**exponent for weight, exponent in terms))
    return BetaSum(
        tail, tail.diff(GAP), terms[0], tail.subs(GAP, 1), tuple((weight * b, sp.S.One, b) for weight, b in terms)
    )


def _logarithmic() -> Continuous:
    tail = GAP * (3 + 1 / (1 - sp.log(GAP))) / 4
    return Continuous(tail, tail.diff(GAP), (3 * _QUARTER, sp.S.One), sp.S.One)


_NAMED = {
    "uniform": lambda: Prior("uniform", beta_law(sp.S.One, sp.S.One)),
    "sine": lambda: Prior("sine", SINE),
    "mixture": lambda: Prior("mixture", _power_sum((_HALF, 3 * _HALF), (_HALF, 5 * _HALF))),
    "atoms": lambda: Prior("atoms", _power_sum((_HALF, sp.S.One)), ((sp.Rational(1, 10), _QUARTER), (_HALF, _QUARTER))),
    "logarithmic": lambda: Prior("logarithmic", _logarithmic()),
    "concentrated": lambda: Prior("concentrated", beta_law(sp.Integer(100), sp.Integer(100))),
}


def parse_prior(text: str | Prior) -> Prior:
    """Read a built-in name, `beta:A,B` or `Beta(A, B)`, or `tail:FORMULA`, where the formula in u is P(θ > u)."""
    if isinstance(text, Prior):
        return text
    if not isinstance(text, str):
        raise InputError(f"a prior is given as text, such as 'beta:1,2', not as {quoted(text)}")
    return _parsed(text.strip())


@lru_cache(256)
def _parsed(text: str) -> Prior:
    if text.lower() in _NAMED:
        return _NAMED[text.lower()]()
    if match := re.fullmatch(r"beta\s*(?::(.*)|\((.*)\))", text, re.IGNORECASE | re.DOTALL):
        return _beta(match[1] or match[2] or "")
    if match := re.fullmatch(r"tail\s*:(.*)", text, re.IGNORECASE | re.DOTALL):
        return tail_prior(match[1].strip())
    raise InputError(f"unknown prior {quoted(text)}: use beta:A,B, tail:FORMULA or one of {', '.join(_NAMED)}")


def _beta(text: str) -> Prior:
    if text.count(",") != 1:
        raise InputError(f"a Beta prior takes two parameters, as in beta:1,2, not {quoted(text)}")
    a, b = shapes = [read_number(part) for part in text.split(",")]
    if not all(LEAST_SHAPE <= shape <= MOST_SHAPE for shape in shapes):
        raise InputError(f"a Beta prior's parameters must lie from {LEAST_SHAPE} to {MOST_SHAPE}, not {quoted(text)}")
    return _parsed("uniform") if a == b == 1 else Prior(f"beta:{a},{b}", beta_law(sp.Rational(a), sp.Rational(b)))


def discrete_prior(masses: Mapping[Fraction | sp.Rational | int | str, Fraction | sp.Rational | int | str]) -> Prior:
    """The prior with these probabilities at these values of θ. It has no α and β."""
    points = sorted((read_number(str(theta)), read_number(str(mass))) for theta, mass in masses.items())
    if not all(0 <= theta <= 1 and mass > 0 for theta, mass in points) or sum(mass for _, mass in points) != 1:
        raise InputError("a discrete prior needs values of θ from 0 to 1, with positive masses that sum to 1")
    name = "{" + ", ".join(f"{theta}: {mass}" for theta, mass in points) + "}"
    return Prior(name, None, tuple((sp.Rational(1 - theta), sp.Rational(mass)) for theta, mass in reversed(points)))
