"""Sums and products: short, huge and infinite."""

import pytest
import sympy as sp
from flint import arb, fmpq
from sympy import Product, Sum, binomial, factorial, gamma, log, oo, pi

from tests.numerics.oracle import R, assert_agrees, b, ball, j, n, x, y
from verify.errors import Undefined, Unresolved, Unsupported
from verify.numerics.balls import precision
from verify.terms import quantity

ENV = {b: fmpq(1, 10), n: 10**30, y: fmpq(1, 3), x: 0}
opaque = quantity("opaque", [x], meaning="a test", evaluate=lambda at: at)


@pytest.mark.parametrize(
    ("term", "closed_form"),
    [
        (Sum(gamma(b + j) / factorial(j), (j, 0, n - 1)), sp.rf(n, b) / b),
        (Sum(gamma(pi + j) / factorial(j), (j, 0, n - 1)), sp.rf(n, pi) / pi),
        (Sum(1 / sp.sqrt(j), (j, 1, n)), sp.zeta(R(1, 2)) - sp.zeta(R(1, 2), n + 1)),
        (Sum(log(j), (j, 1, n)), sp.loggamma(n + 1)),
        (Sum(1 / (j + n), (j, 1, n)), sp.harmonic(2 * n) - sp.harmonic(n)),
        (Sum((1 - 1 / n) ** j, (j, 0, n - 1)), n * (1 - (1 - 1 / n) ** n)),
        (Sum(2**j, (j, 0, 10**12 + x)), 2 ** (10**12 + 1 + x) - 1),
        (Sum((-1) ** j / j, (j, 1, n + 1)), sp.harmonic(n / 2) - sp.harmonic(n) - 1 / (n + 1)),
        (Sum(sp.Min(j, n) * (1 - 1 / n) ** (j - 1) / n, (j, 1, oo)), n * (1 - (1 - 1 / n) ** n)),
        (Sum(sp.KroneckerDelta(j, n) * j, (j, 0, oo)), n),
        (Sum(j ** -(1 + b), (j, 1, oo)), sp.zeta(1 + b)),
        (Sum(sp.harmonic(j) / j**2, (j, 1, oo)), 2 * sp.zeta(3)),
        (Sum(1 / (1 + j**2), (j, -oo, oo)), pi * sp.coth(pi)),
        (Sum(100**j / factorial(j), (j, 0, oo)), sp.exp(100)),
        (Sum(x**j, (j, 0, oo)), 1),
        (Sum(binomial(j + 3, 3) * (-y) ** j, (j, 0, oo)), (1 + y) ** -4),
        (Sum(binomial(2 * j, j) / 5**j, (j, 0, oo)), sp.sqrt(5)),
        (Sum((-1) ** j / (2 * j + 1), (j, 0, oo)), pi / 4),
        (Sum(opaque(j), (j, 1, 5000)), 5000 * 5001 // 2),
        (Product(1 - 1 / (4 * j**2), (j, 1, oo)), 2 / pi),
        (Product(1 + 1 / j, (j, 1, n)), n + 1),
    ],
    ids=str,
)
def test_closed_forms(term, closed_form):
    assert_agrees(term, closed_form, ENV)


@pytest.mark.parametrize(
    "summand",
    [log(j) ** 2 / j, 1 / (j * log(j)), 1 / log(j), sp.sqrt(j * (20_000 - j)), sp.atan(j) / j ** (1 + b), j ** (1 / j)],
    ids=str,
)
def test_a_long_sum_agrees_with_its_terms_added_in_short_runs(summand):
    with precision(200):
        truth = sum(ball(Sum(summand, (j, k, k + 3999)), ENV, 200) for k in range(2, 20_000, 4000) if k < 16_000)
    value = ball(Sum(summand, (j, 2, 16_001)), ENV)
    assert value.overlaps(truth)
    assert value.rel_accuracy_bits() >= 110


def test_short_sums_are_exact():
    tail = ball(Sum(binomial(100, j) / 2**100, (j, 0, 60)))
    assert fmpq(982399899891, 10**12) < tail < fmpq(982399899892, 10**12)
    alternating = Sum((-1) ** j * binomial(n, j) * (n - j) ** 2, (j, 0, n))
    assert [ball(alternating, {n: size}) for size in (1, 2, 3)] == [1, 2, 0]


def test_an_index_is_not_confused_with_a_free_symbol_of_its_name():
    assert ball(Sum(j, (j, 1, j)) + j, {j: 4}) == 14
    assert ball(Sum(n**2 + Sum(Sum(n**2 + j, (j, 1, 1)), (n, 1, 2)), (j, 1, 2)), {n: 10}) == 214


def test_an_empty_range():
    assert ball(Sum(1 / j, (j, 1, n)), {n: 0}) == 0
    assert ball(Product(j, (j, 1, n)), {n: 0}) == 1


def test_an_oscillating_sum_gets_a_wide_ball_around_its_value():
    value = ball(Sum(sp.cos(j) / j**2, (j, 1, oo)))
    assert value.contains(ball(pi**2 / 6 - pi / 2 + R(1, 4)))
    assert value.rad() < 1e-3


@pytest.mark.parametrize(
    ("term", "error"),
    [
        (Sum(1 / j, (j, 1, oo)), Undefined),
        (Sum(1 / (j * log(j)), (j, 2, oo)), Undefined),
        (Sum(y**j + 1 / (n * j), (j, 1, oo)), Undefined),
        (Sum((1 + 1 / n) ** j / j**9, (j, 1, oo)), Undefined),
        (Sum((-1) ** j, (j, 0, oo)), Undefined),
        (Sum((-1) ** j * (1 + 1 / j), (j, 1, oo)), Undefined),
        (Sum(j ** (b - 1), (j, 0, n)), Undefined),
        (Sum(sp.sin(j), (j, 0, oo)), Unresolved),
        (Sum(1 / (j - 10**20) ** 2, (j, 0, n)), Unsupported),
        (Sum(sp.sin(j), (j, 0, n)), Unsupported),
        (Sum(binomial(10**12, j), (j, 0, 10**12)), Unsupported),
        (Sum(opaque(j), (j, 0, n)), Unsupported),
        (Sum(j, (j, 3, x)), Unsupported),
        (Sum(j, (j, 0, y)), Unsupported),
        (Product(1 - 1 / j, (j, 2, oo)), Unsupported),
    ],
    ids=str,
)
def test_no_ball_without_a_value(term, error):
    with pytest.raises(error):
        ball(term, ENV)


def test_an_exponent_that_may_diverge_is_unresolved():
    with pytest.raises(Unresolved):
        ball(Sum(j**-b, (j, 1, oo)), {b: arb(1, 1e-9)})
