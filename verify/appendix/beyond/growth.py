"""Under the tail hypothesis, n·z_n grows like the constant of Theorem 2 times n^(β/(β+1))."""

from sympy import Eq, Piecewise, Rational, S, log

from verify.appendix.beyond.any_policy import ROOT
from verify.appendix.beyond.setting import POWER, known_horizon_constant
from verify.appendix.intro import TAIL
from verify.appendix.notation import FROM_ONE, FROM_TWO, POSITIVE, alpha, beta, c, n
from verify.appendix.priors import ALPHA, BETA, PRIORS, P, shortfall
from verify.appendix.prop3 import FIRST_TARGET_ASYMPTOTIC
from verify.appendix.quantities.any_policy import bound_gap, rho
from verify.claims import And, BigO, Claim, Equal, Instances, Ladder, Tends

_LADDERS = [Ladder(48, Rational(1, 10**7), logarithmic_error=Rational(1, 150)), Ladder(1000, Rational(1, 10**7))]
"""The long ladder is for a large β: at β = 100 the level n^(−1/(β+1)) takes a hundred decades to fall by one."""

SHORTFALL_SCALE = Claim(
    "beyond.shortfall-scale",
    Tends(n * shortfall(P, c * n ** (-1 / (BETA + 1))), ALPHA * c ** (BETA + 1) / (BETA + 1), n),
    {P: PRIORS, c: POSITIVE, n: FROM_ONE},
    title="Ψ is of order 1/n at levels of order n^(−1/(β+1))",
    rests_on=[TAIL],
    hints=[Instances({c: [S.Half]}), *_LADDERS],
)

RHO_GROWTH = Claim(
    "beyond.rho-growth",
    BigO(rho(P, n), Piecewise((n ** (1 - BETA), BETA < 1), (log(n), Eq(BETA, 1)), (1, True)), n),
    {P: PRIORS, n: FROM_TWO},
    title="ρ_n grows no faster than the sum of s^(−β) up to n",
    rests_on=[FIRST_TARGET_ASYMPTOTIC],
    hints=_LADDERS,
)

RHO_EXPONENTS = Claim(
    "beyond.rho-exponents",
    And(Tends(n ** (1 - beta) / n ** (1 / (beta + 1)), 0, n), Tends(log(n) / n ** (1 / (beta + 1)), 0, n)),
    {beta: POSITIVE, n: FROM_TWO},
    title="Each of those rates is below n^(1/(β+1))",
)

RHO_NEGLIGIBLE = Claim(
    "beyond.rho-negligible",
    Tends(rho(P, n) / n ** (1 / (BETA + 1)), 0, n),
    {P: PRIORS, n: FROM_ONE},
    title="First runs take a vanishing share of the time",
    rests_on=[RHO_GROWTH, RHO_EXPONENTS],
    hints=_LADDERS,
)

LIMIT_LEVEL = Claim(
    "beyond.limit-level",
    Equal(alpha * known_horizon_constant(alpha, beta) ** (beta + 1) / (beta + 1), 1),
    {alpha: POSITIVE, beta: POSITIVE},
    title="The constant of Theorem 2 solves the limit of z_n's equation",
)

BOUND_LIMIT = Claim(
    "beyond.bound-limit",
    Tends(n * bound_gap(P, n) / n**POWER, known_horizon_constant(), n),
    {P: PRIORS, n: FROM_ONE},
    title="The bound for every policy has the constant of Theorem 2",
    rests_on=[ROOT, SHORTFALL_SCALE, RHO_NEGLIGIBLE, LIMIT_LEVEL],
    hints=_LADDERS,
)

CLAIMS = (SHORTFALL_SCALE, RHO_GROWTH, RHO_EXPONENTS, RHO_NEGLIGIBLE, LIMIT_LEVEL, BOUND_LIMIT)
