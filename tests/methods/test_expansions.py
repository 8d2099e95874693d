"""Expansions of seeded random terms against mpmath: what they leave out is no larger than their error terms say."""

import random

import mpmath
import pytest
import sympy as sp

from verify.claims.domain import Span
from verify.methods.algebra import Facts
from verify.methods.asymptotics.expander import Expander
from verify.methods.asymptotics.scale import Monomial, OutOfReach, Scale

t = sp.Dummy("t", positive=True)
k = sp.Dummy("k")
FACTS = Facts.of({}).within(t, Span(sp.S(1000), sp.oo, upper_open=True))
CONSTANTS = [sp.Rational(*pair) for pair in ((1, 2), (2, 1), (-1, 3), (5, 2), (-1, 1), (1, 1))]
DIGITS = 400


def random_term(generator, depth):
    constant = generator.choice(CONSTANTS)
    if not depth:
        return generator.choice([t, 1 / t, t**constant, t + constant, 1 + constant / t, sp.log(t)])
    first, second = random_term(generator, depth - 1), random_term(generator, generator.randrange(depth))
    small = 1 / (1 + first**2)
    return generator.choice(
        [
            first + constant * second,
            first * second,
            first / second,
            abs(first) ** constant,
            sp.log(1 + first**2),
            sp.exp(small),
            (1 + small) ** second if depth < 2 else first - second,
            generator.choice([sp.sin, sp.cos, sp.asin, sp.erf, sp.tanh, sp.gamma])(small / 2),
            generator.choice([sp.atan, sp.floor, sp.sin])(first),
            generator.choice([sp.digamma, sp.loggamma, sp.harmonic])(1 + abs(first)),
            sp.gamma(t + constant) / sp.gamma(t) * first,
            sp.erfc(t + constant) * sp.exp((t + constant) ** 2) + first,
            sp.Max(first, second),
        ]
    )


def monomial_at(monomial, point):
    def atom_at(atom):
        if isinstance(atom, Monomial):
            return mpmath.exp(monomial_at(atom, point))
        return mpmath.log(atom_at(atom - 1)) if atom else point

    return mpmath.fprod(atom_at(atom) ** sp.N(power, DIGITS) for atom, power in monomial.powers)


def assert_remainder_is_bounded(expansion, truth, points):
    excess = []
    for point in points:
        terms = [sp.N(value, DIGITS) * monomial_at(monomial, point) for monomial, value in expansion.terms.items()]
        rounding = (1 + sum(map(abs, terms))) * mpmath.mpf(10) ** (150 - DIGITS)
        allowed = sum(monomial_at(error, point) for error in expansion.errors) + rounding
        excess.append(abs(truth(point) - sum(terms)) / allowed)
    # The constant of an O(·) is unknown, so it is the growth of the quotient that would show a missing term.
    assert excess[1] <= max(10, 1.5 * excess[0]), expansion


def test_random_terms():
    generator, expanded = random.Random(2013), 0
    with mpmath.workdps(DIGITS):
        for _ in range(120):
            term = random_term(generator, generator.choice((1, 2, 2)))
            try:
                expansion = Expander(Scale(FACTS, generator.choice((2, 3))), t, [])(term)
            except OutOfReach:
                continue
            expanded += 1
            truth = sp.lambdify(t, term, "mpmath")
            assert_remainder_is_bounded(expansion, truth, [mpmath.mpf(10) ** power * mpmath.e for power in (8, 24)])
    assert expanded >= 90


@pytest.mark.parametrize(
    ("summand", "truth"),
    [
        (k ** sp.Rational(-1, 4), lambda n: mpmath.zeta(0.25) - mpmath.zeta(0.25, n + 1)),
        (sp.log(k), lambda n: mpmath.loggamma(n + 1)),
        (sp.log(k) / sp.sqrt(k), lambda n: mpmath.zeta(0.5, n + 1, 1) - mpmath.zeta(0.5, 1, 1)),
        (1 / (k + sp.S.Half), lambda n: mpmath.digamma(n + 1.5) - mpmath.digamma(1.5)),
    ],
    ids=["power", "logarithm", "both", "harmonic"],
)
def test_sums_with_a_growing_range(summand, truth):
    facts = FACTS.within(t, Span(sp.S(1000), sp.oo, upper_open=True, integer=True))
    expansion = Expander(Scale(facts, 3), t, [])(sp.Sum(summand, (k, 1, t)))
    assert expansion.terms
    with mpmath.workdps(DIGITS):
        assert_remainder_is_bounded(expansion, truth, [mpmath.mpf(10) ** 8, mpmath.mpf(10) ** 24])
