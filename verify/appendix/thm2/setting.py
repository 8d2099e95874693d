"""What the steps of Theorem 2 share: their notation, and where each is tried."""

from sympy import Expr, Interval, Piecewise, Rational, Symbol

from verify.appendix.notation import FROM_ONE, OPEN_UNIT, UNIT, beta, delta, epsilon, k, mu, n, theta, u
from verify.appendix.priors import ALPHA, BETA, PRIORS, F, P, moment, shortfall
from verify.appendix.quantities.bellman import V1, V2, epsilon_k, threshold
from verify.appendix.quantities.runs import conditional_run
from verify.claims import Domain, Ladder, Source
from verify.terms import quantity

PROOF = Source("B.2", "proof of Theorem 2")

area_above = quantity(
    "area_above",
    [P, u],
    meaning="the integral of F from u to 1",
    latex=r"\int_{#2}^{1} F",
    definition=shortfall(P, 1 - u),
)
theta_bar = quantity(
    "theta_bar",
    [P, n, epsilon],
    meaning="the mean that arm A_n has to exceed",
    latex=r"\bar\theta_{#2}(#3)",
    definition=1 - ((1 - epsilon) * (BETA + 1) / (ALPHA * n)) ** (1 / (BETA + 1)),
)

MU_K, EPSILON_K, THETA_BAR = threshold(P, k), epsilon_k(P, k), theta_bar(P, n, epsilon)
UPPER_LEVEL = 1 - EPSILON_K * (1 - delta)
"""The proof's upper bound on μ_k."""
EXPLOIT, EXPLORE = V1(k, mu), V2(P, k, mu)
POWER = BETA / (BETA + 1)

ARMS_SEARCHED = 1 / F(P, THETA_BAR)
TIME_SEARCHED = (ARMS_SEARCHED - 1) * conditional_run(P, 1 - THETA_BAR)
"""E A_n and E(L(1) + … + L(A_n − 1)), in the forms that thm2.EA and thm2.wald check on the process."""

ANY_STATE: dict[Symbol, Domain] = {P: PRIORS, k: FROM_ONE, mu: UNIT}
ANY_ARM: dict[Symbol, Domain] = {k: FROM_ONE, mu: UNIT, theta: Interval.Ropen(0, 1)}
ANY_K: dict[Symbol, Domain] = {P: PRIORS, k: FROM_ONE}
ANY_DELTA: dict[Symbol, Domain] = {P: PRIORS, delta: OPEN_UNIT, k: FROM_ONE}
ANY_EPSILON: dict[Symbol, Domain] = {P: PRIORS, epsilon: OPEN_UNIT, n: FROM_ONE}

LADDERS = (
    Ladder(30, Rational(1, 10**4), logarithmic_error=Rational(1, 100)),
    Ladder(120, Rational(1, 10**4), logarithmic_error=Rational(1, 300)),
    Ladder(500, Rational(1, 500)),
)
"""The longer ones are for the slow priors. The concentrated one has β = 100, and an ε_k near 1/6 at k = 10^30."""

SHORT_LADDER = Ladder(12, Rational(1, 10**4), logarithmic_error=Rational(1, 100))
"""For an inequality that holds at every k, and whose sides are dear to tell apart far out."""

EASY_LEVEL = Rational(5, 6) * moment(P, 1, 0)
"""A level that many arms exceed under any prior, so that the search for one is short enough to enumerate."""

FOR_EACH_THETA = "Checked for each θ. Taking the mean over θ gives the printed step, for every prior."
ON_THE_PROCESS = "Checked by enumerating the arms and their first runs, with any level u in place of θ̄_n."


def _exponent(share: Expr) -> Expr:
    return Piecewise((1 / (1 + beta * share), beta <= 1), (beta / (beta + share), True))


smaller_exponent = quantity(
    "varphi",
    [beta],
    meaning="an exponent of n that the mean time of the search stays under",
    latex=r"\varphi(#1)",
    definition=_exponent(Rational(1, 2)),
)
larger_exponent = quantity(
    "phi",
    [beta],
    meaning="the exponent of n in the time that the search is allowed",
    latex=r"\phi(#1)",
    definition=_exponent(Rational(1, 3)),
)
TIME_ALLOWED = n ** larger_exponent(BETA)


def threshold_scaled(*factors: Expr) -> list[Expr]:
    """Means whose distances from 1 are these multiples of 1 − μ_k."""
    return [1 - factor * (1 - MU_K) for factor in factors]
