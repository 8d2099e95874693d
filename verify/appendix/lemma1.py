"""Lemma 1: an alternating binomial sum is equivalent to Γ(β+j)/Γ(β)·x^j."""

from sympy import Derivative, Expr, Interval, Piecewise, Rational, S, Subs, Sum, binomial, factorial, gamma

from verify.appendix.notation import FROM_ONE, FROM_ZERO, POSITIVE, beta, i, integers, j, k, s, x
from verify.claims import And, AtMost, Claim, Equal, Equivalent, Family, Gap, Instances, Ladder, Less, Source

_PROOF = Source("A", "proof of Lemma 1")
_EXPONENTS = [S.Half, S.One, Rational(5, 2)]


def f(order: Expr) -> Expr:
    return Sum(binomial(order, i) * (-1) ** i / (1 - (order - i) * x) ** beta, (i, 0, order))


def _derivative_at_zero(times: Expr) -> Expr:
    return Subs(Derivative(f(j), (x, times)), x, 0)


_POWER_SUM = Sum(binomial(j, i) * (-1) ** i * (j - i) ** k, (i, 0, j - 1))
_LOWERED_SUM = Sum(binomial(j - 1, i) * (-1) ** i * (j - i) ** (k - 1), (i, 0, j - 1))
_ZERO_OR_FACTORIAL = Piecewise((0, k < j), (factorial(j), True))

DERIVATIVE = Claim(
    "lemma1.derivative",
    Equal(_derivative_at_zero(k), gamma(beta + k) / gamma(beta) * _POWER_SUM),
    {beta: POSITIVE, j: FROM_ZERO, k: FROM_ONE},
    title="The derivatives of f_j at 0",
    source=_PROOF,
    hints=[Instances({beta: _EXPONENTS, j: [0, 1, 2, 5], k: [1, 2, 7]})],
)

BASE = Claim(
    "lemma1.base",
    Equal(Subs(f(j), x, 0), Piecewise((gamma(beta + j) / gamma(beta) * factorial(j), j < 1), (0, True))),
    {beta: POSITIVE, j: FROM_ZERO},
    title="The case j = 0, and f_j(0) = 0 for every later j",
    source=_PROOF,
)

ABSORB = Claim(
    "lemma1.absorb",
    Equal(_POWER_SUM, j * _LOWERED_SUM),
    {j: FROM_ONE, k: FROM_ONE},
    title="One factor j−i is absorbed into the binomial coefficient",
    source=_PROOF,
)


def _hypothesis_sum(exponent: Expr) -> Expr:
    """The sum that the induction hypothesis is about."""
    return Sum(binomial(j - 1, i) * (-1) ** i * (j - 1 - i) ** exponent, (i, 0, j - 1))


INDUCTION_REPAIRED = Claim(
    "lemma1.induction.repaired",
    And(
        Equal((j - i) ** (k - 1), Sum(binomial(k - 1, s) * (j - 1 - i) ** s, (s, 0, k - 1))),
        Equal(_LOWERED_SUM, _hypothesis_sum(k - 1)),
    ),
    {j: FROM_ONE, k: integers(1, j), i: integers(0, j - 1)},
    title="For k ≤ j the sum at hand equals the one in the induction hypothesis",
    note="Expand the power of (j−1−i)+1. The hypothesis makes every lower power of j−1−i sum to zero.",
    source=_PROOF,
    rests_on=[BASE, ABSORB],
)

INDUCTION = Claim(
    "lemma1.induction",
    Equal(j * _LOWERED_SUM, _ZERO_OR_FACTORIAL),
    {j: FROM_ONE, k: integers(1, j)},
    title="The induction step",
    source=_PROOF,
    rests_on=[BASE, ABSORB],
    finding=Gap(
        explanation=(
            "The sum has powers of j−i, and the induction hypothesis is about powers of j−1−i. These sums differ in "
            "general (12 and 6 at j = 3, k = 4). They agree for k ≤ j, which takes one more step."
        ),
        cause="the induction hypothesis is about another sum",
        correction=INDUCTION_REPAIRED,
    ),
)

TAYLOR = Claim(
    "lemma1.taylor",
    Equal(_derivative_at_zero(k), gamma(beta + j) / gamma(beta) * _ZERO_OR_FACTORIAL),
    {beta: POSITIVE, j: FROM_ONE, k: integers(1, j)},
    title="The first derivative of f_j that does not vanish at 0 is the j-th",
    note="The order k = 0 is lemma1.base. Taylor's theorem then gives the lemma, which is checked without it.",
    source=_PROOF,
    rests_on=[DERIVATIVE, BASE, INDUCTION],
)

_LEADING_TERM = gamma(beta + j) / gamma(beta) * x**j

LEMMA1 = Claim(
    "lemma1",
    Equivalent(f(j), _LEADING_TERM, x, 0),
    {beta: POSITIVE, j: FROM_ZERO, x: Interval.open(-1 / (j + 1), 1 / (j + 1))},
    title="Lemma 1: the alternating binomial sum",
    source=Source("A", "Lemma 1"),
    rests_on=[TAYLOR],
    hints=[Instances({beta: _EXPONENTS, j: [0, 1, 2, 3, 10]}), Ladder(30, Rational(1, 10**27))],
)

AT_SCALE = Claim(
    "lemma1.at-scale",
    And(Less(_LEADING_TERM, f(j)), AtMost(f(j), _LEADING_TERM / (1 - j * x) ** (beta + j))),
    {beta: Family("exponents below, at and above 1", _EXPONENTS), j: FROM_ONE, x: Interval.open(0, 1 / j)},
    title="Lemma 1 with an error bound, where the sum cancels up to 6,000 digits",
    note="Not in the paper. The bounds are those that the mean value theorem gives for a j-th difference.",
    source=Source("A", "Lemma 1"),
    hints=[Instances({j: [1, 2, 6, 50, 200], x: [Rational(1, 10**30)]})],
)

CLAIMS = (LEMMA1, AT_SCALE, DERIVATIVE, TAYLOR, BASE, ABSORB, INDUCTION)
