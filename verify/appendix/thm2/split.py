"""The regret as the cost of exploring plus the cost of exploiting, and the limit of each."""

from sympy import Expr, Interval, Rational, floor, oo, sqrt

from verify.appendix.notation import FROM_ONE, FROM_TWO, OPEN_UNIT, epsilon, integers, m, n, s, u
from verify.appendix.priors import ALPHA, BETA, PRIORS, UNIFORM, F, P, moment
from verify.appendix.quantities.bellman import V, epsilon_k, threshold
from verify.appendix.quantities.exploration import (
    exploitation,
    explored,
    overshoot,
    quick,
    quick_and_reached,
    search_time,
    selected_gap,
)
from verify.appendix.thm2.gain import THRESHOLD_EQUIVALENT, THRESHOLD_LOWER
from verify.appendix.thm2.scales import EPSILON_ASYMPTOTIC
from verify.appendix.thm2.selection import (
    A_TENTH,
    INDEPENDENCE,
    MARKOV,
    SELECTED_GAP,
    SELECTED_MEAN,
    SLOW_LADDERS,
    STOPS_IN_TIME,
    STOPS_IN_TIME_REPAIRED,
    TIME_LIKELY_SHORT,
    TIME_NEGLIGIBLE,
)
from verify.appendix.thm2.setting import (
    ANY_EPSILON,
    EASY_LEVEL,
    LADDERS,
    ON_THE_PROCESS,
    POWER,
    PROOF,
    THETA_BAR,
    TIME_ALLOWED,
    TIME_SEARCHED,
    theta_bar,
)
from verify.appendix.thm2.value import DIRECTION, DIRECTION_CORRECTED
from verify.claims import (
    And,
    AtMost,
    Bits,
    Claim,
    Equal,
    Equivalent,
    Erratum,
    Eventually,
    Gap,
    Instances,
    LiminfAtLeast,
    Tends,
)

_STRAY_FACTOR = "a factor 1−ε is carried over from A_n to A′_n"
_EXPLOITATION = (n - TIME_SEARCHED) * SELECTED_GAP
_TIME_LEFT = n - TIME_ALLOWED
_WITHOUT_EPSILON = {P: PRIORS, n: FROM_TWO}

REGRET_SPLIT_REPAIRED = Claim(
    "thm2.regret-split.repaired",
    AtMost(explored(P, n) - 1 + exploitation(P, n, u), V(P, n, 0)),
    {P: PRIORS, n: FROM_ONE, u: OPEN_UNIT},
    [AtMost(overshoot(P, n, u), 0)],
    title="The same with E K_n − 1",
    note=ON_THE_PROCESS,
    source=PROOF,
    rests_on=[STOPS_IN_TIME_REPAIRED],
    hints=[Instances({P: [UNIFORM], n: [1], u: [Rational(1, 1000)]}), Instances({n: [3], u: [threshold(P, n)]})],
)

REGRET_SPLIT = Claim(
    "thm2.regret-split",
    AtMost(explored(P, n) + exploitation(P, n, THETA_BAR), V(P, n, 0)),
    ANY_EPSILON,
    [AtMost(overshoot(P, n, THETA_BAR), 0)],
    title="The regret is at least the arms explored plus the cost of playing arm A_n",
    note="E R_n is V(n, 0), the regret of the threshold policy. The hypothesis says that K_n ≤ A_n is certain.",
    source=PROOF,
    rests_on=[STOPS_IN_TIME],
    finding=Gap(
        explanation=(
            "If the policy reaches arm A_n, both terms charge for that arm's first run. So K_n ≤ A_n alone does not "
            "give the inequality, as the witness shows at a short horizon. The proof needs it only for a fixed ε and "
            "large n, where it is true."
        ),
        cause="one failure is counted twice",
        witness={P: UNIFORM, epsilon: Rational(63, 100), n: 10},
        correction=REGRET_SPLIT_REPAIRED,
        readings=[
            Claim(
                "thm2.regret-split.reading-large-n",
                Eventually(AtMost(1 / F(P, threshold(P, n)) + _EXPLOITATION, n * (1 - threshold(P, n))), n),
                ANY_EPSILON,
                title="The printed inequality, for a fixed ε and large n",
                note=(
                    "Checked in a stronger form, because E K_n ≤ 1/F(μ_n) and V(n, 0) ≥ n(1 − μ_n). thm2.simulated "
                    "tries the printed form on the policy itself."
                ),
                source=PROOF,
                rests_on=[THRESHOLD_EQUIVALENT, DIRECTION_CORRECTED],
                hints=[
                    Instances({epsilon: [Rational(1, 2)]}),
                    Instances({P: [UNIFORM], epsilon: [Rational(1, 50)]}),
                    *LADDERS,
                ],
            )
        ],
    ),
)

_LOWER_LEVEL = 1 - epsilon_k(P, m - s)

REACHES = Claim(
    "thm2.K-ge-Aprime",
    And(
        Equal(quick_and_reached(P, m, u, s, _LOWER_LEVEL), quick(P, u, s)),
        Eventually(AtMost(1 - epsilon_k(P, _TIME_LEFT), THETA_BAR), n),
    ),
    {**ANY_EPSILON, m: FROM_TWO, s: integers(0, m - 1), u: Interval.Ropen(_LOWER_LEVEL, 1)},
    [AtMost(1, (m - s) * moment(P, 1, 0))],
    title="If the search is short, the policy explores at least up to arm A′_n",
    note=(
        "The first part enumerates the process at a small horizon m, with s for n^ϕ and a level u at or above that "
        "of A′: the event T ≤ s loses nothing by also asking K ≥ A′. The second puts θ̄_n there."
    ),
    source=PROOF,
    rests_on=[DIRECTION, THRESHOLD_LOWER],
    hints=[
        Instances(
            {
                epsilon: [Rational(1, 2)],
                m: [floor(1 / moment(P, 1, 0) + Rational(36, 7))],
                s: [3],
                u: [(1 + 3 * _LOWER_LEVEL) / 4],
            }
        ),
        Bits(40),
        *LADDERS,
    ],
)


def _arms_before(area: Expr) -> Expr:
    """The mean index of the first arm with less than this area above its mean."""
    return 1 / F(P, 1 - epsilon_k(P, 1 / area))


def _printed_arms(share: Expr) -> Expr:
    return (ALPHA * _TIME_LEFT / (share * (BETA + 1))) ** POWER / ALPHA


def exploration_limit(constant: Expr, exponent: Expr, share: Expr | int) -> Expr:
    """The first term of the final bound, where the paper has `share` = 1−ε."""
    return (constant / (share * (exponent + 1))) ** (exponent / (exponent + 1)) / constant


def exploitation_limit(constant: Expr, exponent: Expr, share: Expr | int) -> Expr:
    """The second term of the final bound."""
    return exponent / (exponent + 1) * (share * (exponent + 1) / constant) ** (1 / (exponent + 1))


ARMS_REACHED_CORRECTED = Claim(
    "thm2.EAprime.corrected",
    Equivalent(_arms_before(1 / _TIME_LEFT), _printed_arms(1), n, oo),
    _WITHOUT_EPSILON,
    title="The mean index of arm A′_n, without 1−ε",
    source=PROOF,
    rests_on=[EPSILON_ASYMPTOTIC],
    hints=LADDERS,
)

ARMS_REACHED = Claim(
    "thm2.EAprime",
    Equivalent(_arms_before(1 / _TIME_LEFT), _printed_arms(1 - epsilon), n, oo),
    ANY_EPSILON,
    title="The mean index of arm A′_n",
    note="The left side is E A′_n, by the first part of thm2.EA.",
    source=PROOF,
    rests_on=[EPSILON_ASYMPTOTIC],
    finding=Erratum(
        explanation="The definition of A′_n has no ε, so its mean cannot have one.",
        cause=_STRAY_FACTOR,
        witness={P: UNIFORM, epsilon: Rational(1, 2)},
        correction=ARMS_REACHED_CORRECTED,
        readings=[
            Claim(
                "thm2.EAprime.reading-with-epsilon",
                Equivalent(_arms_before((1 - epsilon) / _TIME_LEFT), _printed_arms(1 - epsilon), n, oo),
                ANY_EPSILON,
                title="The printed equivalent, if the definition of A′_n was meant to have 1−ε in its numerator",
                note="This reading does not save the next step, because the policy may stop before such an arm.",
                source=PROOF,
                rests_on=[EPSILON_ASYMPTOTIC],
                hints=[A_TENTH, *LADDERS],
            )
        ],
    ),
)

_MOST_EXPLORED = 1 / F(P, theta_bar(P, n, epsilon / 2))
"""E A_n at ε/2, which is at least E K_n for large n."""

EXPLORED_CORRECTED = Claim(
    "thm2.EK-liminf.corrected",
    Tends(
        _arms_before(1 / _TIME_LEFT) * (1 - sqrt(2 * TIME_SEARCHED / TIME_ALLOWED)) / n**POWER,
        exploration_limit(ALPHA, BETA, 1),
        n,
        oo,
    ),
    ANY_EPSILON,
    title="The least number of arms explored, without 1−ε",
    note=(
        "The left side is at most E K_n/n^p. The proof also needs the long searches to add little to E A′_n, and "
        "they add at most E A′_n·√(2·E T/n^ϕ), by the inequalities of Cauchy–Schwarz and Markov."
    ),
    source=PROOF,
    rests_on=[REACHES, ARMS_REACHED_CORRECTED, MARKOV],
    hints=[A_TENTH, *SLOW_LADDERS],
)

EXPLORED = Claim(
    "thm2.EK-liminf",
    LiminfAtLeast(_MOST_EXPLORED / n**POWER, exploration_limit(ALPHA, BETA, 1 - epsilon), n, oo),
    ANY_EPSILON,
    title="The least number of arms explored",
    note=(
        "What is refuted is a consequence of the printed bound, with E K_n replaced by something larger: E A_n at "
        "ε/2, by the paper's own steps thm2.K-le-A and thm2.EA. thm2.simulated estimates E K_n itself."
    ),
    source=PROOF,
    rests_on=[REACHES, ARMS_REACHED, TIME_LIKELY_SHORT],
    finding=Erratum(
        explanation=(
            "K_n does not depend on ε, and at every ε the printed bound is above what K_n ≤ A_n allows at a smaller "
            "one. The proof lets ε tend to 0, so the final constant is not affected."
        ),
        cause=_STRAY_FACTOR,
        witness={P: UNIFORM, epsilon: Rational(1, 10)},
        correction=EXPLORED_CORRECTED,
    ),
)

EXPLOITED = Claim(
    "thm2.exploit-term",
    And(
        Equal(exploitation(P, m, u), (m - search_time(P, u)) * selected_gap(P, u)),
        Tends(_EXPLOITATION / n**POWER, exploitation_limit(ALPHA, BETA, 1 - epsilon), n, oo),
    ),
    {**ANY_EPSILON, m: FROM_ONE, u: OPEN_UNIT},
    title="The cost of exploiting factorises, and has a limit",
    note=f"First part, at a horizon m: {ON_THE_PROCESS}",
    source=PROOF,
    rests_on=[INDEPENDENCE, SELECTED_MEAN, TIME_NEGLIGIBLE],
    hints=[Instances({epsilon: [Rational(1, 10)], m: [20], u: [EASY_LEVEL]}), Bits(20), *SLOW_LADDERS],
)

CLAIMS = (REGRET_SPLIT, REACHES, ARMS_REACHED, EXPLORED, EXPLOITED)
