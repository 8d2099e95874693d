"""Where SymPy, mpmath, FLINT or doubles give a wrong answer: the truth holds, and that answer does not."""

import pytest
from sympy import (
    FiniteSet,
    Function,
    Integral,
    Interval,
    Piecewise,
    Rational,
    S,
    Sum,
    beta,
    betainc,
    binomial,
    exp,
    floor,
    gamma,
    oo,
    sqrt,
    symbols,
)

from verify import AtMost, Claim, Equal, Tends, Within
from verify.methods.decide import decide

b, e, i, j, n, x = symbols("b e i j n x")
POSITIVE, THIRD = Interval.open(0, oo), Rational(1, 3)
DIFFERENCE = Sum((-1) ** i * binomial(j, i) * (j - i) ** 2, (i, 0, j))
LEMMA = Sum((-1) ** i * binomial(j, i) / sqrt(1 - (j - i) * x), (i, 0, j))


def near(left, right):
    return Within(left, right, Rational(1, 50))


def limit_at(variable, point):
    return lambda left, right: Tends(left, right, variable, point)


def at(**values):
    return {symbols(name): FiniteSet(value) for name, value in values.items()}


TRAPS = {
    "dominant power": (
        limit_at(x, oo),
        (x**b + x) / x,
        {b: Interval.Lopen(0, 1), x: POSITIVE},
        Piecewise((1, b < 1), (2, True)),
        1,
    ),
    "sign of an exponent": (limit_at(e, 0), (e ** (b - 1) - 1) / (1 - b), {**at(b=2), e: POSITIVE}, 1, -oo),
    "scaled power": (limit_at(e, 0), (2 * e) ** (b + 1) / e, {b: POSITIVE, e: POSITIVE}, 0, oo),
    "finite difference": (Equal, DIFFERENCE, {j: S.Naturals}, Piecewise((j, j <= 2), (0, True)), 0),
    "binomial tail": (near, Sum(binomial(100, i) / 2**100, (i, 0, 60)), {}, Rational("0.9824"), 0),
    "gamma ratio": (
        near,
        gamma(n + THIRD) / gamma(n + 2 * THIRD),
        at(n=10**20),
        Rational("2.154e-7"),
        Rational("5.2e-9"),
    ),
    "peaked integral": (
        near,
        Integral(x**n * (1 - x) ** Rational(9, 2), (x, 0, 1)),
        at(n=10**12),
        Rational("5.2e-65"),
        Rational("1.3e-68"),
    ),
    "singular integral": (Equal, Integral(x ** Rational(-100, 101), (x, 0, 1)), {}, 101, Rational("35.7")),
    "slow limit": (limit_at(n, oo), Sum(1 / sqrt(i), (i, 1, n)) / sqrt(n), {n: S.Naturals}, 2, Rational("1.98")),
    "incomplete beta": (
        near,
        beta(1, n) - betainc(1, n, 0, Rational(9, 10)),
        at(n=20),
        Rational("5e-22"),
        Rational("-6.8e-21"),
    ),
    "branch cut": (
        lambda left, right: Within(left, right, Rational(1, 10**5)),
        Integral(x ** Rational(3, 2), (x, 1, 10)),
        {},
        Rational("126.091"),
        Rational("125.947"),
    ),
    "exact root": (Equal, floor(n**THIRD), at(n=1000), 10, 9),
    "cancellation": (near, LEMMA, at(j=6, x=Rational(1, 10**4)), Rational("1.62e-22"), Rational("1.8e-15")),
    "huge power": (near, (1 - S.One / 1000) ** n * exp(10005), at(n=10**7), 1, 0),
}


@pytest.mark.parametrize("name", TRAPS)
def test_the_truth_holds_and_the_wrong_answer_is_refuted(name):
    relation, term, given, truth, wrong = TRAPS[name]
    assert decide(Claim(name, relation(term, truth), given)).outcome == "holds"
    assert decide(Claim(name, relation(term, wrong), given)).outcome == "refuted"


def test_an_unknown_function_has_no_limit():
    assert decide(Claim("opaque", Tends(e * Function("f")(e) ** 5, 0, e, 0), {e: POSITIVE})).outcome == "undecided"


def test_a_reversed_sum_gets_no_sign():
    assert decide(Claim("reversed", AtMost(Sum(i, (i, 5, n)), 0), at(n=2))).outcome == "undecided"
