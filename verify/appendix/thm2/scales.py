"""The threshold μ_k, and the scale ε_k with which it is compared."""

from sympy import Derivative, Integral, Interval, Rational, Sum, Symbol, oo

from verify.appendix.intro import TAIL
from verify.appendix.notation import FROM_ONE, OPEN_UNIT, epsilon, k, mu, t, theta, u
from verify.appendix.priors import ALPHA, BETA, PRIORS, F, P, indicator, mean, moment
from verify.appendix.quantities.bellman import V1, V2
from verify.appendix.thm2.oracle import COST_GIVEN_THETA, EXPLOITING, EXPLORING
from verify.appendix.thm2.setting import (
    ANY_ARM,
    ANY_K,
    ANY_STATE,
    EPSILON_K,
    EXPLOIT,
    EXPLORE,
    LADDERS,
    MU_K,
    PROOF,
    area_above,
    threshold_scaled,
)
from verify.claims import And, AtMost, Bits, Claim, Equal, Equivalent, Iff, Instances, Ladder, Less, Tends

h = Symbol("h")
EPSILON_EXISTS = AtMost(1, k * moment(P, 1, 0))
_SAVED_BY_A_BETTER_MU = Sum(theta**t * (1 - theta) * (k - t - 1) * indicator(theta <= mu), (t, 0, k - 1))

DERIVATIVE = Claim(
    "thm2.derivative",
    And(
        Equal(Derivative(COST_GIVEN_THETA, mu) - Derivative(EXPLOIT, mu), -_SAVED_BY_A_BETTER_MU + k),
        AtMost(0, -_SAVED_BY_A_BETTER_MU + k),
    ),
    ANY_ARM,
    [Less(0, abs(theta - mu))],
    title="V2 − V1 does not decrease in μ",
    note="Checked for each θ ≠ μ. thm2.derivative-mean checks the mean over θ.",
    source=PROOF,
    rests_on=[EXPLOITING, EXPLORING],
)

DERIVATIVE_MEAN = Claim(
    "thm2.derivative-mean",
    Tends((V2(P, k, mu + h) - V1(k, mu + h) - EXPLORE + EXPLOIT) / h, k - mean(_SAVED_BY_A_BETTER_MU), h, 0),
    {P: PRIORS, k: FROM_ONE, mu: OPEN_UNIT, h: Interval.open(0, 1 - mu)},
    title="The derivative passes under the mean",
    note="Where the prior has an atom at μ, V2 has a kink, and the printed formula is the derivative from the right.",
    source=PROOF,
    rests_on=[DERIVATIVE],
    hints=[Instances({k: [4], mu: [Rational(1, 2)]}), Ladder(12, Rational(1, 10**10))],
)

THRESHOLD_EXISTS = Claim(
    "thm2.threshold-exists",
    Iff(AtMost(EXPLOIT, EXPLORE), AtMost(MU_K, mu)),
    ANY_STATE,
    title="Keeping the known arm is better exactly from a threshold μ_k on",
    source=PROOF,
    rests_on=[DERIVATIVE_MEAN],
    hints=[
        Instances({k: [1, 10, 10**30], mu: threshold_scaled(1 - Rational(1, 10**6), 1 + Rational(1, 10**6))}),
        Instances({k: [2], mu: [0, 1]}),
    ],
)

EPSILON_DEFINED = Claim(
    "thm2.eps-defined",
    Equal(Integral(F(P, u), (u, 1 - EPSILON_K, 1)), 1 / k),
    ANY_K,
    [EPSILON_EXISTS],
    title="The equation that defines ε_k",
    note="It has no solution for k < 1/Eθ. The proof uses only large k.",
    source=PROOF,
    hints=[Instances({k: [10, 10**6]}), Bits(40)],
)

TAIL_INTEGRAL = Claim(
    "thm2.tail-integral",
    Equivalent(area_above(P, 1 - epsilon), ALPHA / (BETA + 1) * epsilon ** (BETA + 1), epsilon, 0),
    {P: PRIORS, epsilon: OPEN_UNIT},
    title="The integral of the tail near 1",
    source=PROOF,
    rests_on=[TAIL],
    hints=[Ladder(60, Rational(1, 10**12), logarithmic_error=Rational(1, 120))],
)

EPSILON_ASYMPTOTIC = Claim(
    "thm2.eps-asymptotic",
    Equivalent(EPSILON_K, ((BETA + 1) / (ALPHA * k)) ** (1 / (BETA + 1)), k, oo),
    ANY_K,
    title="The size of ε_k",
    source=PROOF,
    rests_on=[EPSILON_DEFINED, TAIL_INTEGRAL],
    hints=LADDERS,
)

CLAIMS = (THRESHOLD_EXISTS, DERIVATIVE, DERIVATIVE_MEAN, EPSILON_DEFINED, TAIL_INTEGRAL, EPSILON_ASYMPTOTIC)
