"""From the exact regret to the constant at a fixed m, and from that to the constant of Proposition 3."""

from sympy import Expr, Rational, S, oo, sqrt

from verify.appendix.lemma2 import LEMMA2
from verify.appendix.notation import FROM_ONE, FROM_TWO, POSITIVE, alpha, beta, m, n
from verify.appendix.priors import ALPHA, BETA, P
from verify.appendix.prop3.first_arm import FAILURES_LIMIT, POSTERIOR_MEAN
from verify.appendix.prop3.keeping import KEEP_ASYMPTOTIC
from verify.appendix.prop3.renewal import RENEWAL_SOLVED
from verify.appendix.prop3.setting import ANY_TAIL, HORIZON_HINTS, HORIZON_LADDER, LARGE_HORIZONS, PROOF
from verify.appendix.quantities.gamma_sums import gamma_m, gamma_prime
from verify.appendix.quantities.regret import regret
from verify.claims import And, Claim, Equal, Instances, Ladder, Source, Tends


def _bound(constant: Expr, exponent: Expr, gamma: Expr, gamma_next: Expr) -> Expr:
    exploring = 1 / (constant * exponent * gamma) * (constant / (exponent + 1)) ** (exponent / (exponent + 1))
    exploiting = gamma_next / gamma * ((exponent + 1) / constant) ** (1 / (exponent + 1))
    return exploring + exploiting


def fixed_m_constant(constant: Expr, exponent: Expr) -> Expr:
    """The printed bound on limsup E R_n/n^p at a fixed m, when α is `constant` and β is `exponent`."""
    return _bound(constant, exponent, gamma_m(exponent, m), gamma_prime(exponent, m))


def final_constant(constant: Expr, exponent: Expr) -> Expr:
    """The constant of Proposition 3, when α is `constant` and β is `exponent`."""
    return ((exponent + 1) / constant) ** (1 / (exponent + 1))


_REACHES_FIXED_M = Tends(regret(P, n, m) / n ** (BETA / (BETA + 1)), fixed_m_constant(ALPHA, BETA), n, oo)

FIXED_M = Claim(
    "prop3.fixed-m",
    _REACHES_FIXED_M,
    LARGE_HORIZONS,
    title="The regret constant at a fixed m",
    note=(
        "The paper bounds the limsup. The exact regret of the policy, whose targets count successes, tends to the "
        "bound itself, and this stronger form fails for a constant that is too large as well."
    ),
    source=PROOF,
    rests_on=[RENEWAL_SOLVED, KEEP_ASYMPTOTIC, FAILURES_LIMIT, POSTERIOR_MEAN],
    hints=HORIZON_HINTS,
)

UNIFORM_CASE = Claim(
    "prop3.uniform-case",
    Equal(fixed_m_constant(S.One, S.One), sqrt(2) + 1 / (m * sqrt(2))),
    {m: FROM_TWO},
    title="For the uniform prior the constant is the main paper's",
    note="Not in the appendix.",
    source=PROOF,
)

GAMMA_LIMITS = Claim(
    "prop3.gamma-limits",
    And(Tends(gamma_m(beta, m), 1 / beta, m, oo), Tends(gamma_prime(beta, m), 1 / (beta + 1), m, oo)),
    {beta: POSITIVE, m: FROM_ONE},
    title="The limits of γ and γ′",
    source=PROOF,
    rests_on=[LEMMA2],
)

FINAL_ALGEBRA = Claim(
    "prop3.final-algebra",
    And(
        Equal(_bound(alpha, beta, 1 / beta, 1 / (beta + 1)), final_constant(alpha, beta)),
        Tends(fixed_m_constant(alpha, beta), final_constant(alpha, beta), m, oo),
    ),
    {**ANY_TAIL, m: FROM_TWO},
    title="At those limits the two terms add up to the constant",
    source=PROOF,
    rests_on=[GAMMA_LIMITS],
)

PROP3 = Claim(
    "prop3",
    And(_REACHES_FIXED_M, Tends(fixed_m_constant(ALPHA, BETA), final_constant(ALPHA, BETA), m, oo)),
    LARGE_HORIZONS,
    title="Proposition 3: the regret constant with a known horizon",
    note=(
        "The iterated limit is taken one variable at a time, from the exact regret of the policy. Both limits are "
        "checked as equalities, which is more than the printed inequality."
    ),
    source=Source("B.1", "Proposition 3"),
    rests_on=[FIXED_M, FINAL_ALGEBRA],
    hints=[Instances({m: [20]}), HORIZON_LADDER, Ladder(30, Rational(1, 10**24), var=m)],
)

CLAIMS = (FIXED_M, UNIFORM_CASE, GAMMA_LIMITS, FINAL_ALGEBRA)
