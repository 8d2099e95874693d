"""Derivatives, and the expansions at an end that are built on the same series."""

import random

import pytest
import sympy as sp
from flint import arb, ctx, fmpq
from sympy import Derivative, Integral, Subs, Sum, exp, oo

from tests.numerics.oracle import SMOOTH, STEPS, R, assert_agrees, b, ball, j, n, random_term, x, y
from tests.numerics.test_quadrature import ENV, P
from verify.errors import EvaluationError, Undefined, Unresolved, Unsupported
from verify.numerics.balls import precision
from verify.numerics.expansions import Expansions
from verify.numerics.lifting import lift
from verify.numerics.monomials import LOG_LOG, PLAIN, weights
from verify.terms import Mean, quantity

cube = quantity("cube", [x], meaning="a test", definition=x**3)


def test_random_second_derivatives_agree_with_difference_quotients():
    rng, compared, step = random.Random(4), 0, fmpq(1, 2**100)
    for _ in range(150):
        term, point = random_term(rng, 3), fmpq(rng.randint(-50, 300), 101)
        try:
            value = ball(Derivative(term, (x, 2)), {x: point, y: fmpq(2, 7)})
        except EvaluationError:
            continue
        left, middle, right = (ball(term, {x: point + k * step, y: fmpq(2, 7)}, 600) for k in (-1, 0, 1))
        with precision(600):
            quotient = arb(left - 2 * middle + right) / step**2
            assert abs(quotient - value) <= (abs(quotient) + abs(middle) + 1) * arb(2) ** -90, (term, point)
        compared += 1
    assert compared > 70


@pytest.mark.parametrize(
    ("term", "closed_form"),
    [
        (Derivative(exp(2 * y), (y, j)), 2**j * exp(2 * y)),
        (Derivative(exp(y * b), y, b), exp(y * b) * (1 + y * b)),
        (Derivative(cube(sp.sin(y)), y), 3 * sp.sin(y) ** 2 * sp.cos(y)),
        (Derivative(sp.uppergamma(b, y) + 2 * sp.lowergamma(b, y), y), y ** (b - 1) * exp(-y)),
        (Derivative(Integral(exp(-y * x), (x, 0, oo)), (y, 2)), 2 / y**3),
        (Derivative(Integral(x * y, (x, y**2, y)), (y, 2)), 3 * y - 10 * y**3),
        (Derivative(Mean(sp.Max(x, y), x, P), y), (1 - sp.sqrt(1 - y)) / 2),
        (Derivative(Mean(sp.Max(x, y), x, P), (y, 2)), 1 / (4 * sp.sqrt(1 - y))),
        (Integral(Derivative(sp.sin(x) ** 2, x), (x, 0, 1)), sp.sin(1) ** 2),
    ],
    ids=str,
)
def test_closed_forms(term, closed_form):
    cap = ctx.cap
    assert_agrees(term, closed_form, {**ENV, j: 40})
    assert ctx.cap == cap


def test_rational_derivatives_are_exact():
    difference = Sum(sp.binomial(12, j) * (-1) ** j * (1 - (12 - j) * x) ** -b, (j, 0, 12))
    at_zero = Subs(Derivative(difference, (x, n)), x, 0)
    assert ball(at_zero, {b: fmpq(1, 3), n: 11}) == 0
    assert ball(at_zero, {b: fmpq(1, 3), n: 12}) == ball(sp.factorial(12) * sp.rf(R(1, 3), 12))


@pytest.mark.parametrize(
    ("term", "point", "error"),
    [
        (sp.Abs(y), 0, Unresolved),
        (sp.Piecewise((y, y >= 0), (0, True)), 0, Unresolved),
        (sp.floor(y), 1, Unresolved),
        (sp.sqrt(y), 0, Unresolved),
        (Mean(sp.Max(x, y), x, P), fmpq(1, 2), Unresolved),
        (Integral(y**3 * exp(-(y**2) * x), (x, 0, oo)), 0, (Unresolved, Unsupported)),
        (sp.sin(y) / y, 0, Undefined),
    ],
    ids=str,
)
def test_no_derivative_where_the_formula_would_mislead(term, point, error):
    with pytest.raises(error):
        ball(Derivative(term, y), {**ENV, y: point})


@pytest.mark.parametrize("direction", [1, -1], ids=["at zero", "at infinity"])
def test_random_expansions_contain_the_function_beyond_their_cut(direction):
    rng, compared = random.Random(5), 0
    for _ in range(100):
        term, expansions = random_term(rng, 3, (*SMOOTH, *STEPS[:3])), Expansions(3)
        expansions.bits, env = 4, {y: rng.choice([fmpq(2, 7), arb(2).sqrt()])}
        with precision(200):
            try:
                expansion = lift(term, x, env, expansions)({(PLAIN, direction): 1})
            except EvaluationError:
                continue
            for t in (fmpq(1, 16), fmpq(2, 41), fmpq(3, 1001)):
                total = sum((weight * _value(monomial, t) for monomial, weight in expansion.items()), arb(0))
                try:
                    value = ball(term, {**env, x: t**direction}, 200)
                except Unresolved:
                    continue
                assert total.is_finite()
                assert total.overlaps(arb(value)), (term, t)
                compared += 1
    assert compared > 100


def _value(monomial, t):
    logarithm = -arb(t).log()
    scales = {scale: arb(t) ** -scale[0] * logarithm ** scale[1] for scale in weights(monomial)}
    scales[LOG_LOG] = logarithm.log()
    return sum((weight * scales[scale] for scale, weight in weights(monomial).items()), arb(0)).exp()
