"""What the first arm costs: its failures if it is left, and its failure rate if it is kept."""

from sympy import Interval, Sum, factorial, oo, symbols

from verify.appendix.notation import FROM_ONE, FROM_TWO, alpha, beta, ell1, ell2, j, m, n
from verify.appendix.priors import ALPHA, BETA, PRIORS, P, moment
from verify.appendix.prop3 import keeping
from verify.appendix.prop3.moments import FIRST_TARGET_ASYMPTOTIC, MOMENT_NEXT, moment_equivalent
from verify.appendix.prop3.renewal import FAILURES_GIVEN_LEFT, GAP_GIVEN_KEPT, TARGET_GROWTH
from verify.appendix.prop3.setting import (
    ANY_TAIL,
    ANY_TARGETS,
    AT_TARGETS,
    FIRST,
    HORIZON_HINTS,
    LARGE_HORIZONS,
    ON_THE_PROCESS,
    PLAYED,
    PROOF,
    SMALL_GAMES,
    UNROUNDED,
)
from verify.appendix.quantities.gamma_sums import gamma_m, gamma_prime
from verify.appendix.quantities.keeping import keep_probability, kept_gap, posterior_gap
from verify.appendix.quantities.process import is_left, passes_first_and_is_left
from verify.claims import And, AtMost, Claim, Equal, Equivalent, Tends

FAILURES_IDENTITY = Claim(
    "prop3.failures-identity",
    Equal(FAILURES_GIVEN_LEFT, 1 + (m - 1) * passes_first_and_is_left(P, *PLAYED) / is_left(P, *PLAYED)),
    {P: PRIORS, **ANY_TARGETS},
    title="An arm that is left has failed once, or m times if it passed the first target",
    note=ON_THE_PROCESS,
    source=PROOF,
    hints=[SMALL_GAMES],
    still_true={"index": "The first arm's fate is settled by pull ℓ2, so a longer horizon changes nothing."},
)

early, late, kept = symbols("p_1 p_2 p")

FAILURES_BOUND = Claim(
    "prop3.failures-bound",
    AtMost(1 + (m - 1) * late / (early + late), 1 + (m - 1) * (late + kept) / (early + late)),
    {m: FROM_TWO, early: Interval.Lopen(0, 1), late: Interval(0, 1 - early), kept: Interval(0, 1 - early - late)},
    title="The conditional chance is bounded by the unconditional one",
    note=(
        "For any chances p₁ and p₂ of being left at the first and at the second target, and p of being kept. "
        "Then P(U = 0) = p₁+p₂ and P(N_ℓ1 = 0) = p₂+p."
    ),
    source=PROOF,
    rests_on=[FAILURES_IDENTITY],
)

_PASSES_FIRST, _LEFT = moment(P, FIRST, 0), 1 - keep_probability(*AT_TARGETS)

FAILURES_LIMIT = Claim(
    "prop3.failures-limit",
    And(
        Tends(_PASSES_FIRST, 0, n, oo),
        Tends(_LEFT, 1, n, oo),
        Tends(1 + (m - 1) * _PASSES_FIRST / _LEFT, 1, n, oo),
    ),
    LARGE_HORIZONS,
    title="At a long horizon an arm that is left costs one failure",
    note="The last limit is that of the bound on E(M | U = 0), and gives the printed limsup.",
    source=PROOF,
    rests_on=[FAILURES_BOUND, FIRST_TARGET_ASYMPTOTIC, TARGET_GROWTH, keeping.KEEP_ASYMPTOTIC],
    hints=HORIZON_HINTS,
    still_true=dict.fromkeys(("index.1", "index.2", "index.3"), "The limit is the same at every m."),
)

POSTERIOR_FORMULA = Claim(
    "prop3.posterior-formula",
    Equal(GAP_GIVEN_KEPT, kept_gap(P, ell1, ell2, m).unfolded() / keep_probability(P, ell1, ell2, m)),
    {P: PRIORS, **ANY_TARGETS},
    [AtMost(m, ell2)],
    title="The failure rate of the arm that is kept",
    note=ON_THE_PROCESS,
    source=PROOF,
    rests_on=[keeping.EQUATION_1],
    hints=[SMALL_GAMES],
)

POSTERIOR_SUM = Claim(
    "prop3.posterior-sum",
    Equal(
        Sum(UNROUNDED**j / factorial(j) * moment_equivalent(alpha, beta, j + 1, UNROUNDED), (j, 0, m - 1)),
        alpha * beta * gamma_prime(beta, m) * (beta + 1) / (alpha * n),
    ),
    {**ANY_TAIL, m: FROM_TWO, n: FROM_ONE},
    title="The numerator's sum of equivalents, at the unrounded second target",
    source=PROOF,
)

POSTERIOR_NUMERATOR = Claim(
    "prop3.posterior-numerator",
    Equivalent(kept_gap(*AT_TARGETS), ALPHA * BETA * gamma_prime(BETA, m) * (BETA + 1) / (ALPHA * n), n, oo),
    LARGE_HORIZONS,
    title="The numerator at a long horizon",
    source=PROOF,
    rests_on=[MOMENT_NEXT, TARGET_GROWTH, keeping.BINOMIAL_EQUIVALENT, POSTERIOR_SUM],
    hints=HORIZON_HINTS,
)

POSTERIOR_MEAN = Claim(
    "prop3.posterior-mean",
    Equivalent(
        posterior_gap(*AT_TARGETS),
        gamma_prime(BETA, m) / gamma_m(BETA, m) * ((BETA + 1) / (ALPHA * n)) ** (1 / (BETA + 1)),
        n,
        oo,
    ),
    LARGE_HORIZONS,
    title="The failure rate of the arm that is kept, at a long horizon",
    source=PROOF,
    rests_on=[POSTERIOR_FORMULA, POSTERIOR_NUMERATOR, keeping.KEEP_ASYMPTOTIC],
    hints=HORIZON_HINTS,
)
