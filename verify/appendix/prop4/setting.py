"""What the steps of Proposition 4 share: its constants, and where each step is tried."""

from sympy import Expr, Max, Min, Rational, Symbol

from verify.appendix.notation import FROM_TWO, integers, m, n, t
from verify.appendix.priors import ALPHA, BETA, PRIORS, P
from verify.appendix.quantities.gamma_sums import gamma_m, gamma_prime
from verify.claims import Domain, Instances, Ladder, Source

PROOF = Source("C.1", "proof of Proposition 4")

POWER = BETA / (BETA + 1)
"""The exponent p of the regret."""

LARGE_HORIZONS: dict[Symbol, Domain] = {P: PRIORS, m: FROM_TWO, n: FROM_TWO}
LATE_TIMES: dict[Symbol, Domain] = {P: PRIORS, m: FROM_TWO, t: FROM_TWO}
STRETCH = Max(25, (BETA + 1) * (BETA + 2) / Min(1, BETA**2))
"""The slowest errors are ℓ1/ℓ2 and the share of arms that pass ℓ1. Time goes to 10^100, or to 10^41208 at β = 100."""
LADDERS = tuple(
    Ladder(4, Rational(1, 1000), logarithmic_error=Rational(1, 120), stretch=factor * STRETCH) for factor in (1, 2)
)
"""The longer one is for an error in which a power and a logarithm of the scale have opposite signs."""
ON_THE_LADDER = (Instances({m: [3]}), *LADDERS)

_MOST_PULLS = 10
SMALL_HORIZONS: dict[Symbol, Domain] = {P: PRIORS, m: integers(2, 3), n: integers(1, _MOST_PULLS)}
EARLY_TIMES: dict[Symbol, Domain] = {P: PRIORS, m: integers(2, 3), t: integers(1, _MOST_PULLS)}
EVERY_SMALL_HORIZON = Instances({m: [2, 3], n: range(1, _MOST_PULLS + 1)})
EVERY_EARLY_TIME = Instances({m: [2, 3], t: range(1, _MOST_PULLS + 1)})
ON_THE_PROCESS = "The policy is played pull by pull on every reward path."


def final_constant(constant: Expr, exponent: Expr) -> Expr:
    """The constant of Proposition 4, when α is `constant` and β is `exponent`."""
    return (exponent + 1) / exponent * (exponent / constant) ** (1 / (exponent + 1))


def fixed_m_constant(constant: Expr, exponent: Expr) -> Expr:
    """The printed bound on limsup E R_n/n^p at a fixed m, when α is `constant` and β is `exponent`."""
    gamma, gamma_next = gamma_m(exponent, m), gamma_prime(exponent, m)
    exploring = 1 / (constant * exponent * gamma) * (constant / exponent) ** (exponent / (exponent + 1))
    return exploring + gamma_next / gamma * (exponent / constant) ** (1 / (exponent + 1)) * (exponent + 1) / exponent


ARMS_EQUIVALENT = (ALPHA * n / BETA) ** POWER / (ALPHA * BETA * gamma_m(BETA, m))
GAP_EQUIVALENT = gamma_prime(BETA, m) / gamma_m(BETA, m) * (BETA / (ALPHA * t)) ** (1 / (BETA + 1))
