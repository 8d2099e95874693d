"""The chance that the first arm is kept."""

from sympy import Rational, Sum, binomial, factorial, oo

from verify.appendix.notation import (
    FROM_ONE,
    FROM_TWO,
    FROM_ZERO,
    UNIT,
    alpha,
    beta,
    ell,
    ell1,
    ell2,
    integers,
    j,
    m,
    n,
    u,
)
from verify.appendix.priors import ALPHA, BETA, PRIORS, P
from verify.appendix.prop3.moments import MOMENT_EQUIVALENT, MOMENT_LEMMA1, moment_equivalent
from verify.appendix.prop3.renewal import N_LARGE, TARGET_GROWTH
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
    SECOND,
    SMALL_GAMES,
    UNROUNDED,
)
from verify.appendix.quantities.gamma_sums import gamma_m
from verify.appendix.quantities.keeping import keep_probability
from verify.appendix.quantities.process import fewer_failures_given, stays, stays_given
from verify.claims import AtMost, Claim, Equal, Equivalent, Instances, Source

_MEANS = {u: [0, Rational(1, 7), Rational(9, 10), 1]}

SECOND_TARGET = Claim(
    "prop3.second-target",
    Equal(fewer_failures_given(u, ell, m), Sum(binomial(ell, j) * u ** (ell - j) * (1 - u) ** j, (j, 0, m - 1))),
    {m: FROM_TWO, ell: integers(m - 1), u: UNIT},
    title="The chance of fewer than m failures between the targets",
    note="Here ℓ = ℓ2−ℓ1. The left side is summed over the reward paths of ℓ pulls.",
    source=PROOF,
    hints=[Instances({m: [2, 3, 6], ell: [m - 1, m, 13], **_MEANS})],
)

EQUATION_1 = Claim(
    "prop3.eq1",
    Equal(stays_given(u, *PLAYED), Sum(binomial(ell2 - ell1, j) * u ** (ell2 - j) * (1 - u) ** j, (j, 0, m - 1))),
    {**ANY_TARGETS, u: UNIT},
    [AtMost(m, ell2)],
    title="Equation (1): the chance that the first arm is kept, given its mean",
    note=ON_THE_PROCESS,
    source=Source("B.1", "proof of Proposition 3, equation (1)"),
    rests_on=[N_LARGE, SECOND_TARGET],
    hints=[Instances({**SMALL_GAMES.values, **_MEANS})],
)

KEEP_PROBABILITY = Claim(
    "prop3.keep-probability",
    Equal(stays(P, *PLAYED), keep_probability(P, ell1, ell2, m).unfolded()),
    {P: PRIORS, **ANY_TARGETS},
    [AtMost(m, ell2)],
    title="The chance that the first arm is kept",
    note=ON_THE_PROCESS,
    source=PROOF,
    rests_on=[EQUATION_1],
    hints=[SMALL_GAMES],
)

BINOMIAL_EQUIVALENT = Claim(
    "prop3.binomial-equivalent",
    Equivalent(binomial(ell, j), ell**j / factorial(j), ell, oo),
    {j: FROM_ZERO, ell: FROM_ONE},
    title="The binomial coefficient between distant targets",
    note="The proof uses this at ℓ = ℓ2−ℓ1, without stating it.",
    source=PROOF,
)

KEEP_SUM = Claim(
    "prop3.keep-sum",
    Equal(
        Sum(UNROUNDED**j / factorial(j) * moment_equivalent(alpha, beta, j, UNROUNDED), (j, 0, m - 1)),
        alpha * beta * gamma_m(beta, m) * ((beta + 1) / (alpha * n)) ** (beta / (beta + 1)),
    ),
    {**ANY_TAIL, m: FROM_TWO, n: FROM_ONE},
    title="The sum of the equivalents, at the unrounded second target",
    source=PROOF,
)

KEEP_ASYMPTOTIC = Claim(
    "prop3.keep-asymptotic",
    Equivalent(
        keep_probability(*AT_TARGETS),
        ALPHA * BETA * gamma_m(BETA, m) * ((BETA + 1) / (ALPHA * n)) ** (BETA / (BETA + 1)),
        n,
        oo,
    ),
    LARGE_HORIZONS,
    title="The chance that the first arm is kept, at a long horizon",
    source=PROOF,
    rests_on=[KEEP_PROBABILITY, MOMENT_EQUIVALENT, MOMENT_LEMMA1, TARGET_GROWTH, BINOMIAL_EQUIVALENT, KEEP_SUM],
    hints=HORIZON_HINTS,
)

CONVENTIONS = Claim(
    "prop3.conventions",
    Equivalent(keep_probability(P, FIRST, SECOND + m - 1, m), keep_probability(*AT_TARGETS), n, oo),
    LARGE_HORIZONS,
    title="Counting successes or pulls makes no difference in the limit",
    note=(
        "Not in the paper. The policy asks for ℓ2 successes before the m-th failure, which is equation (1) at "
        "ℓ2+m−1 pulls. At finite n the two chances differ."
    ),
    source=PROOF,
    rests_on=[KEEP_PROBABILITY],
    hints=HORIZON_HINTS,
)
