"""What the three results share."""

from sympy import Expr, Rational

from verify.appendix.priors import ALPHA, BETA, PRIORS
from verify.bandit.priors import discrete_prior
from verify.claims import Bits, Family

ANY_PRIOR = Family(
    "priors",
    (
        *PRIORS.members,
        discrete_prior({Rational(1, 4): 1}),
        discrete_prior({Rational(1, 100): Rational(9, 10), Rational(99, 100): Rational(1, 10)}),
    ),
)
"""The finite-n results need no tail. A single atom makes most of their inequalities tight."""

TIES = Bits(90)
POWER = BETA / (BETA + 1)


def known_horizon_constant(scale: Expr = ALPHA, exponent: Expr = BETA) -> Expr:
    return ((exponent + 1) / scale) ** (1 / (exponent + 1))


def anytime_constant(scale: Expr = ALPHA, exponent: Expr = BETA) -> Expr:
    return (exponent + 1) / exponent * (exponent / scale) ** (1 / (exponent + 1))
