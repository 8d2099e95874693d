"""Random terms, and mpmath as a second opinion on their values."""

import random

import mpmath
import sympy as sp
from flint import arb, fmpq

from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate

x, y, b, j, n = sp.symbols("x y b j n")
R = sp.Rational
DIGITS = 120

SMOOTH = [sp.exp, sp.log, sp.sqrt, sp.sin, sp.cos, sp.tan, sp.atan, sp.asin, sp.acos, sp.sinh, sp.cosh, sp.tanh]
SMOOTH += [sp.asinh, sp.acosh, sp.atanh, sp.coth, sp.erf, sp.erfc, sp.gamma, sp.loggamma, sp.factorial, sp.LambertW]
SMOOTH += [sp.harmonic, lambda t: sp.polygamma(1, t), lambda t: sp.log(1 + t), lambda t: sp.exp(t) - 1]
SMOOTH += [lambda t: 1 / t, lambda t: t**2, lambda t: t**3, lambda t: t ** R(-2, 3), lambda t: (1 + t) ** 20]
STEPS = [sp.Abs, sp.floor, sp.ceiling, sp.sign, lambda t: sp.Piecewise((t, t < 1), (2 - t**2, True))]
BINARY = [sp.Add, sp.Mul, sp.Add, sp.Mul, lambda s, t: s - t, sp.Pow, sp.binomial, sp.rf, sp.beta, sp.Max, sp.Min]


def random_term(rng: random.Random, depth: int, unary=(*SMOOTH, *STEPS), binary=tuple(BINARY)):
    """A term in x and y. Constants are only added on, so that SymPy has nothing to evaluate."""
    if depth == 0:
        return rng.choice([x, x, y]) * rng.choice([1, 1, -1, R(1, 3)]) + rng.choice([0, 0, 1, R(1, 2)])
    first = random_term(rng, depth - 1, unary, binary)
    if rng.random() < 0.6:
        term = rng.choice(unary)(first)
    else:
        term = rng.choice(binary)(first, random_term(rng, rng.randrange(depth), unary, binary))
    return term if term.free_symbols and not term.has(sp.I, sp.zoo, sp.nan, sp.re, sp.im, sp.arg) else first


def function_of(term):
    """The term in mpmath, as a function of x and y."""
    names = {"RisingFactorial": mpmath.rf, "Max": max, "Min": min}
    return sp.lambdify((x, y), term, [names, "mpmath"], docstring_limit=0)


def mp(number: fmpq):
    return mpmath.mpf(int(number.p)) / int(number.q)


def ball(term, env=None, bits=128):
    with precision(bits):
        return evaluate(sp.sympify(term), env or {})


def contains(enclosure, truth, slack=300) -> bool:
    """Whether it contains an mpmath number that is right to `slack` bits, relative to itself or to 1."""
    with precision(1000):
        sign, mantissa, exponent, _ = mpmath.mpf(truth)._mpf_
        centre = (-1) ** sign * arb(int(mantissa)) * arb(2) ** int(exponent)
        return arb(enclosure).is_finite() and (arb(enclosure) - centre).overlaps(
            arb(0, 1) * (abs(centre) + 1) * arb(2) ** -slack
        )


def assert_agrees(term, closed_form, env=None, bits=118):
    """The ball is narrow, and contains the closed form's value at a much higher precision."""
    value, truth = ball(term, env), ball(closed_form, env, 1500)
    with precision(1500):
        assert arb(value).contains(arb(truth)) or (arb(value).is_exact() and arb(value).overlaps(arb(truth)))
        assert arb(value).rel_accuracy_bits() >= bits
