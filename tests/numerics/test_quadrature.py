"""Integrals, means and the continuation to complex boxes."""

import random
from dataclasses import dataclass

import mpmath
import pytest
import sympy as sp
from flint import acb, arb, fmpq
from sympy import Integral, exp, log, oo, pi, sqrt

from tests.numerics.oracle import SMOOTH, R, assert_agrees, b, ball, contains, function_of, n, random_term, x, y
from verify.errors import EvaluationError, Undefined, Unresolved, Unsupported
from verify.numerics import work
from verify.numerics.balls import precision
from verify.numerics.holomorphic import holomorphic
from verify.numerics.quadrature import integrate
from verify.terms import GAP, Mean, quantity

P = sp.Symbol("P")


@dataclass(frozen=True)
class HalfAtomic:
    density = GAP ** R(-1, 2) / 4
    atoms = ((R(1, 2), R(1, 2)),)


ENV = {b: fmpq(1, 10), n: 10**12, y: fmpq(1, 3), P: HalfAtomic()}
ramp = quantity("ramp", [x], meaning="a test", evaluate=lambda _: 0, closed_form=lambda at: sp.Max(at, 0))
opaque = quantity("opaque", [x], meaning="a test", evaluate=lambda at: at)


@pytest.mark.parametrize(
    ("term", "closed_form"),
    [
        (Integral(x ** R(-100, 101), (x, 0, 1)), 101),
        (Integral(x ** R(3, 2), (x, 1, 10)), (10 ** R(5, 2) - 1) * 2 / 5),
        (Integral(x**n * (1 - x) ** R(9, 2), (x, 0, 1)), sp.beta(n + 1, R(11, 2))),
        (Integral(x ** (n**8) * (1 - x) ** (b - 1), (x, 0, 1)), sp.beta(n**8 + 1, b)),
        (Integral((2 - 2 * x) ** 10**12 / 2**n, (x, 0, 1)), 1 / (n + 1)),
        (Integral((1 - x) ** 19, (x, R(9, 10), 1)), R(5, 10**22)),
        (Integral((-log(x)) ** (b - 1), (x, 0, 1)), sp.gamma(b)),
        (Integral(x ** (pi - 4), (x, 0, 1)), 1 / (pi - 3)),
        (Integral(1 / sqrt(1 - x**2), (x, -1, 1)), pi),
        (Integral(log(sp.sin(x)), (x, 0, pi)), -pi * log(2)),
        (Integral(log(-log(x)), (x, 0, 1)), -sp.EulerGamma),
        (Integral(sp.betainc(b, R(1, 2), 0, x), (x, 0, 1)), sp.beta(b, R(3, 2))),
        (Integral(sp.betainc(R(5, 2), b, 0, 1 - x**3) * 3 * x**2, (x, 0, 1)), sp.beta(R(5, 2), b + 1)),
        (Integral(sp.loggamma(x), (x, 0, 1)), log(2 * pi) / 2),
        (Integral(x ** (b - 1) * exp(-x), (x, 0, oo)), sp.gamma(b)),
        (Integral(x / (exp(x) - 1), (x, 0, oo)), pi**2 / 6),
        (Integral(exp(-((x - 1000) ** 2)), (x, -oo, oo)), sqrt(pi)),
        (Integral(exp(x - exp(x)), (x, -oo, oo)), 1),
        (Integral(sp.erfc(x), (x, 0, oo)), 1 / sqrt(pi)),
        (Integral(1 / (x * log(x) ** 2), (x, 2, oo)), 1 / log(2)),
        (Integral(sp.diff(sqrt(x) * (1 - x) ** 9 / (1 - log(x)), x), (x, 0, y)), sqrt(y) * (1 - y) ** 9 / (1 - log(y))),
        (Integral(1 / (1 + x**2), (x, oo, 0)), -pi / 2),
        (Integral(1 / x, (x, 1, n**4)), 4 * log(n)),
        (Integral(sp.Abs(x - sqrt(2)) ** R(-1, 2), (x, 0, 2)), 2 * 2 ** R(1, 4) + 2 * sqrt(2 - sqrt(2))),
        (Integral(sp.Max(x**2, R(1, 2)), (x, 0, 1)), sqrt(2) / 6 + R(1, 3)),
        (Integral(sp.Piecewise((1, (x > y) & (x < 2 * y)), (0, True)), (x, 1, 0)), -y),
        (Integral(sp.Max(x, log(4) / 2), (x, log(2), 1)), (1 - log(2) ** 2) / 2),
        (Integral(sp.floor(x), (x, 0, R(7, 2))), R(9, 2)),
        (Integral(ramp(x - y), (x, 0, 1)), R(2, 9)),
        (Integral(y * x, (y, 0, y)), x * y**2 / 2),
        (Integral(exp(x + y), (x, 0, y), (y, 0, 1)), (sp.E - 1) ** 2 / 2),
        (Integral(Integral(y**9, (y, x ** R(1, 3), 1)) / sqrt(x), (x, 0, 1)), R(4, 23)),
        (Mean(x**n, x, P), sp.beta(n + 1, R(1, 2)) / 4 + 2 ** (-n - 1)),
        (Mean(sp.Piecewise((1, x >= R(1, 2)), (0, True)), x, P), R(1, 2) + sqrt(2) / 4),
        (Mean(sp.Piecewise((1, x > 1 - pi / n**5), (0, True)), x, P), sqrt(pi / n**5) / 2),
    ],
    ids=str,
)
def test_closed_forms(term, closed_form):
    assert_agrees(term, closed_form, {**ENV, x: 5})


def test_random_integrands_with_a_singular_end_agree_with_mpmath():
    rng, compared = random.Random(3), 0
    for _ in range(40):
        smooth = random_term(rng, 2, SMOOTH[:21], (sp.Add, sp.Mul))
        try:
            ball(smooth, {x: arb(0.25, 0.3), y: fmpq(1, 3)})
        except EvaluationError:
            continue
        value = ball(Integral(smooth * log(x) / x ** R(2, 3), (x, 0, R(1, 2))), ENV, 64)
        at = function_of(smooth)
        with mpmath.workdps(30):
            third = mpmath.mpf(1) / 3
            truth = mpmath.quad(lambda u, at=at, third=third: 9 * at(u**3, third) * mpmath.log(u), [0, 2**-third])
            assert contains(value, mpmath.re(truth), slack=75), smooth
        assert value.rel_accuracy_bits() >= 50
        compared += 1
    assert compared >= 15


@pytest.mark.parametrize(
    ("term", "error"),
    [
        (Integral(1 / x, (x, 0, 1)), Undefined),
        (Integral(1 / (x * log(x)), (x, 2, oo)), Undefined),
        (Integral(exp(-x) + 1 / (n**9 * (1 + x)), (x, 0, oo)), Undefined),
        (Integral(x / (1 + x**2), (x, -oo, oo)), Undefined),
        (Integral(log(x), (x, -2, -1)), Undefined),
        (Integral(x / (3 * y - 1), (x, 0, 1)), Undefined),
        (Mean(1 / (1 - x), x, P), Undefined),
        (Integral(1 / x**2, (x, -1, 2)), Unresolved),
        (Integral(sp.sin(x), (x, 0, oo)), Unresolved),
        (Integral(opaque(x), (x, 0, 1)), Unsupported),
        (Integral(x, x), Unsupported),
    ],
    ids=str,
)
def test_no_ball_without_a_value(term, error):
    with pytest.raises(error):
        ball(term, ENV)


def test_wide_limits_and_parameters_are_enclosed_throughout():
    with precision(64):
        value = integrate(x**b, x, 0, arb(1, 0.01), {b: arb(-0.5, 0.01)})
    for limit in (0.99, 1.01):
        for exponent in (-0.51, -0.49):
            assert value.contains(limit ** (exponent + 1) / (exponent + 1))
    assert value.rad() < 0.3


def test_boxes_that_touch_a_cut_or_a_kink_are_not_called_analytic():
    for term in (sqrt(x), log(x), sp.Abs(x), sp.floor(x), sp.sin(1 / x), sp.atan(x + 1 / x)):
        function = holomorphic(term, x, {})
        assert not function(acb(arb(0, 0.1), arb(0, 0.1)), True).is_finite()
        assert function(acb(arb(2.5, 0.1), arb(0, 0.1)), True).is_finite()
    assert not holomorphic(sp.atan(x), x, {})(acb(arb(0, 0.1), arb(2, 0.1)), True).is_finite()


def test_work_is_limited_and_the_next_evaluation_starts_afresh(monkeypatch):
    monkeypatch.setattr(work, "MOST_STEPS", 500)
    with pytest.raises(Unsupported, match="steps"):
        ball(Integral(sp.sin(x**2), (x, 0, 1000)))
    assert_agrees(Integral(x, (x, 0, 1)), R(1, 2))
