"""The first very good arm, A_n: its index, its mean, and the time that the search for it takes."""

from sympy import Eq, Expr, Interval, Piecewise, Rational, floor, log, oo, sqrt, symbols

from verify.appendix.intro import TAIL
from verify.appendix.lemma3 import MEAN, RATES, RATES_CORRECTED
from verify.appendix.notation import (
    FROM_ONE,
    FROM_TWO,
    FROM_ZERO,
    OPEN_UNIT,
    POSITIVE,
    beta,
    c,
    delta,
    epsilon,
    j,
    m,
    n,
    s,
    u,
)
from verify.appendix.priors import ALPHA, BETA, PRIORS, UNIFORM, F, P, moment
from verify.appendix.quantities.bellman import epsilon_k, threshold
from verify.appendix.quantities.exploration import (
    overshoot,
    quick,
    search_arms,
    search_time,
    selected_above,
    selected_at,
    selected_gap,
    v,
)
from verify.appendix.quantities.runs import conditional_run
from verify.appendix.thm2.gain import THRESHOLD_LOWER, THRESHOLD_UPPER_REPAIRED
from verify.appendix.thm2.scales import EPSILON_ASYMPTOTIC, EPSILON_DEFINED, TAIL_INTEGRAL
from verify.appendix.thm2.setting import (
    ANY_EPSILON,
    ARMS_SEARCHED,
    EASY_LEVEL,
    LADDERS,
    ON_THE_PROCESS,
    POWER,
    PROOF,
    THETA_BAR,
    TIME_ALLOWED,
    TIME_SEARCHED,
    area_above,
    larger_exponent,
    smaller_exponent,
)
from verify.appendix.thm2.value import DIRECTION, DIRECTION_CORRECTED
from verify.claims import (
    And,
    AtMost,
    BigO,
    Bits,
    Claim,
    Equal,
    Equivalent,
    Eventually,
    Gap,
    Iff,
    Instances,
    Ladder,
    Less,
    Tends,
)

A_TENTH = Instances({epsilon: [Rational(1, 10)]})
AT_A_LEVEL = (Instances({epsilon: [Rational(1, 10)], u: [EASY_LEVEL]}), Bits(20))
WITH_A_LEVEL = {**ANY_EPSILON, u: OPEN_UNIT}
SLOW_LADDERS = (Ladder(120, Rational(1, 10**3), logarithmic_error=Rational(1, 300)), Ladder(1500, Rational(1, 500)))
"""For ratios to n^φ and n^ϕ, which fall like n^(−1/200) when β = 100."""

AREA = Claim(
    "thm2.thetabar-integral",
    Equivalent(area_above(P, THETA_BAR), (1 - epsilon) / n, n, oo),
    ANY_EPSILON,
    title="The area above θ̄_n",
    note="The proof lets ε be any positive number. It must also be below 1, or no arm is A_n.",
    source=PROOF,
    rests_on=[TAIL_INTEGRAL],
    hints=[A_TENTH, *LADDERS],
)

ORDER = Claim(
    "thm2.thetabar-order",
    Eventually(AtMost(1 - epsilon_k(P, n), THETA_BAR), n),
    ANY_EPSILON,
    title="θ̄_n lies above 1 − ε_n",
    source=PROOF,
    rests_on=[AREA, EPSILON_DEFINED],
    hints=[A_TENTH, *LADDERS],
)

_UPPER_LEVEL = 1 - epsilon_k(P, n) * (1 - delta)

STOPS_IN_TIME_REPAIRED = Claim(
    "thm2.K-le-A.repaired",
    And(Eventually(AtMost(threshold(P, n), _UPPER_LEVEL), n), Eventually(AtMost(_UPPER_LEVEL, THETA_BAR), n)),
    {P: PRIORS, epsilon: OPEN_UNIT, delta: Interval.open(0, 1 - (1 - epsilon) ** (1 / (BETA + 1))), n: FROM_ONE},
    title="θ̄_n lies above μ_n, by the upper bound on μ_n with (1−δ)^(β+1) > 1−ε",
    source=PROOF,
    rests_on=[THRESHOLD_UPPER_REPAIRED, EPSILON_ASYMPTOTIC, DIRECTION_CORRECTED],
    hints=[Instances({epsilon: [Rational(1, 10)], delta: [1 - (1 - epsilon / 2) ** (1 / (BETA + 1))]}), *LADDERS],
)

_LAST_CHOICE = threshold(P, m - 1)

STOPS_IN_TIME = Claim(
    "thm2.K-le-A",
    And(
        Iff(AtMost(overshoot(P, m, u), 0), AtMost(_LAST_CHOICE, u)),
        Eventually(AtMost(threshold(P, n), THETA_BAR), n),
    ),
    {**ANY_EPSILON, m: FROM_TWO, u: OPEN_UNIT},
    title="For large n the policy stops exploring at arm A_n or before",
    note=(
        "The first part enumerates the process at a small horizon m: K_m ≤ A is certain exactly when the level is "
        "at least μ_(m−1). The second puts θ̄_n there."
    ),
    source=PROOF,
    rests_on=[ORDER, THRESHOLD_LOWER, DIRECTION],
    hints=[
        Instances(
            {
                epsilon: [Rational(1, 10)],
                m: [5],
                u: [_LAST_CHOICE - Rational(1, 10**4), _LAST_CHOICE + Rational(1, 10**4)],
            }
        ),
        *LADDERS,
    ],
    finding=Gap(
        explanation=(
            "It needs θ̄_n ≥ μ_n. The proof has θ̄_n ≥ 1 − ε_n, and μ_n is above 1 − ε_n too, so nothing follows. "
            "The upper bound on μ_n closes the gap."
        ),
        cause="the wrong bound on μ_n is used",
        correction=STOPS_IN_TIME_REPAIRED,
    ),
)

ARMS = Claim(
    "thm2.EA",
    And(
        Equal(search_arms(P, u), 1 / F(P, u)),
        Equivalent(ARMS_SEARCHED, (ALPHA * n / ((1 - epsilon) * (BETA + 1))) ** POWER / ALPHA, n, oo),
    ),
    WITH_A_LEVEL,
    title="The mean index of arm A_n",
    note=f"First part: {ON_THE_PROCESS}",
    source=PROOF,
    rests_on=[TAIL],
    hints=[*AT_A_LEVEL, *LADDERS],
)

INDEPENDENCE = Claim(
    "thm2.independence",
    Equal(selected_above(P, u, s, j, v), selected_at(P, u, s, j) * F(P, v) / F(P, u)),
    {P: PRIORS, u: OPEN_UNIT, v: Interval.open(u, 1), j: FROM_ONE, s: FROM_ZERO},
    title="How long the search took says nothing of how good arm A_n is",
    note=f"{ON_THE_PROCESS} The proof uses the earlier runs only through their total T.",
    source=PROOF,
    hints=[Instances({u: [EASY_LEVEL], v: [moment(P, 1, 0)], j: [1, 3], s: [2, 4]}), Bits(40)],
)


def _gap_above(level: Expr) -> Expr:
    return 1 - level - area_above(P, level) / F(P, level)


SELECTED_GAP = _gap_above(THETA_BAR)

SELECTED_MEAN = Claim(
    "thm2.selected-mean",
    And(
        Equal(selected_gap(P, u), _gap_above(u)),
        Equivalent(SELECTED_GAP, POWER * ((1 - epsilon) * (BETA + 1) / (ALPHA * n)) ** (1 / (BETA + 1)), n, oo),
    ),
    WITH_A_LEVEL,
    title="How good arm A_n is on average",
    note=f"First part: {ON_THE_PROCESS}",
    source=PROOF,
    rests_on=[INDEPENDENCE, TAIL_INTEGRAL],
    hints=[*AT_A_LEVEL, *LADDERS],
)

WALD = Claim(
    "thm2.wald",
    Equal(search_time(P, u), (search_arms(P, u) - 1) * conditional_run(P, 1 - u)),
    {P: PRIORS, u: OPEN_UNIT},
    title="Wald's identity for the time before arm A_n",
    note=ON_THE_PROCESS,
    source=PROOF,
    rests_on=[MEAN],
    hints=AT_A_LEVEL,
)

_ORDER_OF_TIME = Piecewise((n ** (1 / (BETA + 1)), BETA < 1), (sqrt(n) * log(n), Eq(BETA, 1)), (n**POWER, True))

EXPLORATION_TIME = Claim(
    "thm2.exploration-time",
    BigO(TIME_SEARCHED, _ORDER_OF_TIME, n, oo),
    ANY_EPSILON,
    title="The order of the time before arm A_n",
    note="Lemma 3 is used for a sequence of exactly its stated order, where it is true.",
    source=PROOF,
    rests_on=[WALD, ARMS, RATES],
    hints=[A_TENTH, *SLOW_LADDERS],
)

_SMALLER, _LARGER = smaller_exponent(beta), larger_exponent(beta)

EXPONENTS = Claim(
    "thm2.phi-order",
    And(Less(_SMALLER, _LARGER), Less(_LARGER, 1)),
    {beta: POSITIVE},
    title="The two exponents are ordered, and below 1",
    source=PROOF,
)

TIME_NEGLIGIBLE = Claim(
    "thm2.time-negligible",
    Tends(TIME_SEARCHED / n ** smaller_exponent(BETA), 0, n, oo),
    ANY_EPSILON,
    title="The mean time before arm A_n is small beside n^φ",
    source=PROOF,
    rests_on=[EXPLORATION_TIME],
    hints=[A_TENTH, *SLOW_LADDERS],
)

_MARKOV_BOUND = AtMost(s * (1 - quick(P, u, floor(s))), search_time(P, u))
_MARKOV_INSTANCES = (
    Instances({epsilon: [Rational(1, 10)], u: [EASY_LEVEL], s: [2, 4]}),
    Instances({P: [UNIFORM], epsilon: [Rational(1, 10)], u: [Rational(1, 1000)], s: [Rational(999, 1000)]}),
)

MARKOV = Claim(
    "thm2.contradiction.repaired",
    And(_MARKOV_BOUND, Tends(TIME_SEARCHED / TIME_ALLOWED, 0, n, oo)),
    {**WITH_A_LEVEL, s: POSITIVE},
    title="Markov's inequality bounds the probability at every n, by a term that tends to 0",
    note=f"First part, with s for n^ϕ: {ON_THE_PROCESS}",
    source=PROOF,
    rests_on=[WALD, RATES_CORRECTED],
    hints=[*_MARKOV_INSTANCES, *SLOW_LADDERS],
)

_varphi, _phi = symbols("varphi phi")

CONTRADICTION = Claim(
    "thm2.contradiction",
    And(
        _MARKOV_BOUND,
        Tends(c * n ** (_phi - _varphi), oo, n, oo),
    ),
    {
        P: PRIORS,
        u: OPEN_UNIT,
        s: POSITIVE,
        _varphi: OPEN_UNIT,
        _phi: Interval.open(_varphi, 1),
        c: POSITIVE,
        n: FROM_ONE,
    },
    title="A long search with a probability bounded away from 0 would make the mean time too large",
    note=f"The two parts of the display, with s for n^ϕ. {ON_THE_PROCESS}",
    source=PROOF,
    rests_on=[TIME_NEGLIGIBLE, EXPONENTS],
    hints=_MARKOV_INSTANCES,
    finding=Gap(
        explanation=(
            "The contradiction shows that the liminf of the probability is 0, which a sequence such as 0, 1, 0, 1, … "
            "also meets. The limit needs the limsup."
        ),
        cause="a liminf stands for a limsup",
        correction=MARKOV,
    ),
)

TIME_LIKELY_SHORT = Claim(
    "thm2.time-whp",
    Tends(1 - TIME_SEARCHED / TIME_ALLOWED, 1, n, oo),
    ANY_EPSILON,
    title="The search ends within n^ϕ pulls with a probability that tends to 1",
    note=(
        "Checked in a stronger form: the lower bound that Markov's inequality puts on that probability tends to 1. "
        "thm2.simulated estimates the probability itself."
    ),
    source=PROOF,
    rests_on=[CONTRADICTION],
    hints=[A_TENTH, *SLOW_LADDERS],
)

CLAIMS = (
    AREA,
    ORDER,
    STOPS_IN_TIME,
    ARMS,
    INDEPENDENCE,
    SELECTED_MEAN,
    WALD,
    EXPLORATION_TIME,
    EXPONENTS,
    TIME_NEGLIGIBLE,
    TIME_LIKELY_SHORT,
    CONTRADICTION,
)
