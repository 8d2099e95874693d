"""Inequality (3), by which μ_k does not decrease for large k."""

from sympy import Expr, Interval, Max, Rational, S, Sum, oo

from verify.appendix.notation import FROM_ONE, FROM_TWO, OPEN_UNIT, delta, epsilon, k, mu, theta
from verify.appendix.priors import BETA, PRIORS, UNIFORM, P, indicator, mean
from verify.appendix.quantities.bellman import V1, V2
from verify.appendix.quantities.new_arm import L
from verify.appendix.thm2.gain import MEAN_EXCESS, THRESHOLD_UPPER
from verify.appendix.thm2.oracle import COST_GIVEN_THETA, EXPLORING
from verify.appendix.thm2.scales import EPSILON_ASYMPTOTIC, EPSILON_DEFINED, TAIL_INTEGRAL, THRESHOLD_EXISTS
from verify.appendix.thm2.setting import (
    ANY_ARM,
    ANY_DELTA,
    ANY_K,
    ANY_STATE,
    EXPLORE,
    FOR_EACH_THETA,
    LADDERS,
    MU_K,
    PROOF,
    SHORT_LADDER,
    UPPER_LEVEL,
    area_above,
)
from verify.bandit.priors import parse_prior
from verify.claims import (
    And,
    AtMost,
    Bits,
    Claim,
    Equal,
    Erratum,
    Eventually,
    Family,
    Instances,
    Ladder,
    Less,
    NonDecreasing,
    Source,
)
from verify.terms import substitute

_BETTER = Max(mu, theta)
_INCREMENT_GIVEN_THETA = COST_GIVEN_THETA - substitute(COST_GIVEN_THETA, {k: k - 1})
_INCREMENT = (1 - _BETTER) * (1 - theta ** (k - 1)) + theta ** (k - 1) * (1 - theta)
_HEAVY_TAILS = Family("priors", (*PRIORS.members, parse_prior("beta:1,1/4"), parse_prior("beta:1,1/10")))


def _by_run(chance: Expr, shortest: int, boundary: Expr) -> Expr:
    """The mean given θ of 1{L < boundary}(1 − θ∨μ) + 1{L = boundary}, where `chance` is the law of L."""
    return Sum(chance * (1 - _BETTER), (L, shortest, boundary - 1)) + substitute(chance, {L: boundary})


def _delta_leaving(share: Expr) -> Expr:
    """The δ at which the area above 1 − ε_k(1−δ) tends to this share of the area above 1 − ε_k."""
    return 1 - share ** (1 / (BETA + 1))


_WITH_FAILURE, _SUCCESSES_ONLY = theta ** (L - 1) * (1 - theta), theta**L * (1 - theta)

INCREMENT_INDICATOR = Claim(
    "thm2.increment-indicator",
    Equal(EXPLORE - V2(P, k - 1, mu), mean(_by_run(_WITH_FAILURE, 1, k - 1))),
    {**ANY_STATE, k: FROM_TWO},
    title="The cost of one more pull, by the length of the first run",
    note="The mean over L is written out from its law. L includes the failing pull, as in Lemma 3.",
    source=PROOF,
    rests_on=[EXPLORING],
    finding=Erratum(
        explanation="Here L counts successes only. Everywhere else it includes the failure, and then k−1 should be k.",
        cause="the run length changes its meaning",
        witness={P: UNIFORM, k: 2, mu: S.Half},
        correction=Claim(
            "thm2.increment-indicator.corrected",
            Equal(_INCREMENT_GIVEN_THETA, _by_run(_WITH_FAILURE, 1, k)),
            ANY_ARM,
            title="The same with 1{L ≤ k−1} and 1{L = k}",
            note=FOR_EACH_THETA,
            source=PROOF,
            rests_on=[EXPLORING],
        ),
        readings=[
            Claim(
                "thm2.increment-indicator.reading-successes",
                Equal(_INCREMENT_GIVEN_THETA, _by_run(_SUCCESSES_ONLY, 0, k - 1)),
                ANY_ARM,
                title="The printed formula, if L counts successes only",
                note=FOR_EACH_THETA,
                source=PROOF,
                rests_on=[EXPLORING],
            )
        ],
    ),
)

INCREMENT = Claim(
    "thm2.increment",
    Equal(_INCREMENT_GIVEN_THETA, _INCREMENT),
    ANY_ARM,
    title="The cost of one more pull, in closed form",
    note=FOR_EACH_THETA,
    source=PROOF,
    rests_on=[INCREMENT_INDICATOR],
)

INEQUALITY_REWRITTEN = Claim(
    "thm2.ineq3-equivalent",
    Equal(_INCREMENT - (1 - mu), mu - _BETTER - theta ** (k - 1) * (theta - _BETTER)),
    ANY_ARM,
    title="Inequality (3) as the sign of one mean",
    note=f"The two inequalities have the same slack, at μ_k as at any μ. {FOR_EACH_THETA}",
    source=PROOF,
    rests_on=[INCREMENT],
)

HALF_MASS = Claim(
    "thm2.half-mass",
    And(
        Eventually(AtMost(area_above(P, UPPER_LEVEL), area_above(P, MU_K)), k),
        Eventually(AtMost(1 / (2 * k), area_above(P, UPPER_LEVEL)), k),
    ),
    ANY_DELTA,
    [Less(delta, _delta_leaving(S.Half))],
    title="The area above μ_k is at least 1/(2k)",
    note="The proof is free to choose δ. Any δ with (1−δ)^(β+1) > ½ will do.",
    source=PROOF,
    rests_on=[MEAN_EXCESS, THRESHOLD_UPPER, TAIL_INTEGRAL, EPSILON_DEFINED],
    hints=[
        Instances({delta: [_delta_leaving(Rational(3, 5))]}),
        Instances({P: [UNIFORM], delta: [_delta_leaving(Rational(201, 400)), _delta_leaving(Rational(199, 200))]}),
        *LADDERS,
    ],
)

_POOR_ARM_LOSS = mu ** (k - 1) * indicator(theta <= mu) * (mu - theta)

POWER_BOUND = Claim(
    "thm2.power-bound",
    And(
        AtMost(theta ** (k - 1) * (_BETTER - theta), _POOR_ARM_LOSS),
        AtMost(_POOR_ARM_LOSS, mu**k),
        AtMost(mu**k, (1 - epsilon * (1 - delta)) ** k),
    ),
    {
        k: FROM_ONE,
        epsilon: Interval.Lopen(0, 1),
        delta: OPEN_UNIT,
        mu: Interval(0, 1 - epsilon * (1 - delta)),
        theta: ANY_ARM[theta],
    },
    title="The other term is at most a k-th power",
    note=f"μ and ε stand for μ_k and ε_k, and the range of μ is what thm2.threshold-upper gives. {FOR_EACH_THETA}",
    source=PROOF,
    rests_on=[THRESHOLD_UPPER],
)

EXPONENTIALLY_SMALL = Claim(
    "thm2.exp-small",
    Eventually(AtMost(UPPER_LEVEL**k, 1 / (2 * k)), k),
    {**ANY_DELTA, P: _HEAVY_TAILS},
    title="That power falls below 1/(2k)",
    note="Tried at (1−δ)^(β+1) = ½, the edge of what thm2.half-mass allows. For small β it starts to hold very late.",
    source=PROOF,
    rests_on=[EPSILON_ASYMPTOTIC],
    hints=[Instances({delta: [_delta_leaving(S.Half)]}), Ladder(30, S.One), Ladder(120, S.One)],
    still_true=dict.fromkeys(("constant", "exponent"), "The left side falls faster than any power of k."),
)

INEQUALITY = Claim(
    "thm2.ineq3",
    Eventually(AtMost(V2(P, k, MU_K) - V2(P, k - 1, MU_K), 1 - MU_K), k),
    {**ANY_K, k: FROM_TWO},
    title="One more pull costs less after exploring than after exploiting",
    source=Source("B.2", "Theorem 2, equation (3)"),
    rests_on=[INEQUALITY_REWRITTEN, HALF_MASS, POWER_BOUND, EXPONENTIALLY_SMALL],
    hints=[SHORT_LADDER],
)

ONE_PULL_FEWER = Claim(
    "thm2.one-pull-fewer",
    And(
        Equal(V1(k - 1, MU_K), V2(P, k, MU_K) - (1 - MU_K)),
        AtMost(V1(k - 1, MU_K), V2(P, k - 1, MU_K)),
    ),
    {**ANY_K, k: FROM_TWO},
    title="At μ_k, exploiting is also better with k−1 pulls left",
    source=PROOF,
    rests_on=[INEQUALITY, THRESHOLD_EXISTS],
    hints=[Instances({k: [2, 10, 10**6]}), Bits(60)],
)

THRESHOLD_MONOTONE = Claim(
    "thm2.threshold-monotone",
    Eventually(NonDecreasing(MU_K, k), k, oo),
    ANY_K,
    title="μ_k does not decrease for large k",
    note="beyond.threshold-monotone shows it for every k.",
    source=PROOF,
    rests_on=[ONE_PULL_FEWER],
    hints=[SHORT_LADDER],
)

CLAIMS = (
    INEQUALITY,
    ONE_PULL_FEWER,
    THRESHOLD_MONOTONE,
    INCREMENT_INDICATOR,
    INCREMENT,
    INEQUALITY_REWRITTEN,
    HALF_MASS,
    POWER_BOUND,
    EXPONENTIALLY_SMALL,
)
