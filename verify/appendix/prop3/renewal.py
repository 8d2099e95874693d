"""The renewal inequality, which bounds the regret by three quantities of the first arm."""

from sympy import Interval, Rational, S, oo, symbols

from verify.appendix.notation import FROM_ONE, FROM_TWO, NONNEGATIVE, UNIT, alpha, beta, ell1, ell2, m, n
from verify.appendix.priors import PRIORS, UNIFORM, P
from verify.appendix.prop3.setting import (
    ANY_TAIL,
    ANY_TARGETS,
    ON_THE_PROCESS,
    PLAYED,
    PROOF,
    SCALE,
    SMALL_GAMES,
    UNROUNDED,
)
from verify.appendix.quantities.process import failures_if_left, gap_if_stays, is_left, played_regret, stays
from verify.appendix.quantities.targets import printed_targets
from verify.claims import And, AtMost, Claim, Equivalent, Eventually, Instances, Tends

_REGRET, _KEPT, _LEFT = played_regret(P, *PLAYED), stays(P, *PLAYED), is_left(P, *PLAYED)
FAILURES_GIVEN_LEFT = failures_if_left(P, *PLAYED) / _LEFT
GAP_GIVEN_KEPT = gap_if_stays(P, *PLAYED) / _KEPT

RENEWAL = Claim(
    "prop3.renewal",
    AtMost(_REGRET, _LEFT * (FAILURES_GIVEN_LEFT + _REGRET) + _KEPT * (m + n * GAP_GIVEN_KEPT)),
    {P: PRIORS, **ANY_TARGETS},
    title="The renewal inequality",
    note=ON_THE_PROCESS,
    source=PROOF,
    # At a long horizon the two sides are within 1% of each other.
    hints=[SMALL_GAMES, Instances({P: [UNIFORM], m: [2], ell1: [2], ell2: [5], n: [1000]})],
    still_true={"index": "An arm that is left takes at least one pull, so the bound also holds with n−1 on the right."},
)

regret, kept, failures, gap = symbols("R p M g")

RENEWAL_SOLVED = Claim(
    "prop3.renewal-solved",
    AtMost(regret, failures / kept + m + n * gap),
    {m: FROM_TWO, n: FROM_ONE, kept: Interval.Lopen(0, 1), failures: NONNEGATIVE, gap: UNIT, regret: NONNEGATIVE},
    [AtMost(regret, (1 - kept) * (failures + regret) + kept * (m + n * gap))],
    title="The renewal inequality, solved for the regret",
    note="For any numbers R = E R_n, p = P(U = 1), M = E(M | U = 0) and g = E(1−θ | U = 1) that meet the inequality.",
    source=PROOF,
    rests_on=[RENEWAL],
)

_FIRST, _SECOND = printed_targets(SCALE, beta)

N_LARGE = Claim(
    "prop3.n-large",
    Eventually(AtMost(_SECOND, n), n, oo),
    {**ANY_TAIL, m: FROM_TWO, n: FROM_ONE},
    title="The second target fits within a long horizon",
    source=PROOF,
    hints=[Instances({alpha: [1, 3], beta: [Rational(1, 200), S.Half, 1, 2], m: [3]})],
)

TARGET_GROWTH = Claim(
    "prop3.target-growth",
    And(
        Tends(_FIRST, oo, n, oo),
        Equivalent(_SECOND, UNROUNDED, n, oo),
        Equivalent(_SECOND - _FIRST, _SECOND, n, oo),
    ),
    {**ANY_TAIL, m: FROM_TWO, n: FROM_ONE},
    title="Both targets grow, and the first is negligible beside the second",
    note="The proof uses these without stating them.",
    source=PROOF,
)

CLAIMS = (RENEWAL, RENEWAL_SOLVED, N_LARGE, TARGET_GROWTH)
