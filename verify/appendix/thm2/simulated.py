"""A simulation at long horizons, where the other steps of Theorem 2 have only bounds to go by."""

from sympy import Rational

from verify.appendix.notation import FROM_ONE, FROM_TWO, OPEN_UNIT, epsilon, n
from verify.appendix.priors import ALPHA, BETA, SQUARE_ROOT, UNIFORM, P
from verify.appendix.quantities.simulated import runs
from verify.appendix.quantities.threshold_policy import (
    simulated_explored,
    simulated_failures,
    simulated_quick,
    simulated_search_time,
    simulated_split,
)
from verify.appendix.thm2.conclusion import least_regret
from verify.appendix.thm2.selection import TIME_LIKELY_SHORT
from verify.appendix.thm2.setting import POWER, PROOF, THETA_BAR, TIME_ALLOWED, TIME_SEARCHED
from verify.appendix.thm2.split import EXPLORED_CORRECTED, REGRET_SPLIT_REPAIRED, exploration_limit
from verify.bandit.priors import parse_prior
from verify.claims import And, AtMost, Claim, Family, Instances, Within

_SINE = parse_prior("sine")
_PRIORS = Family("simulated priors", (SQUARE_ROOT, UNIFORM, _SINE))
_PLAYED = (P, n, THETA_BAR, runs)
_CONSTANT = least_regret(ALPHA, BETA)
_MARGIN = Rational(1, 10)

THRESHOLD_POLICY = Claim(
    "thm2.simulated",
    And(
        Within(simulated_explored(*_PLAYED) / n**POWER, exploration_limit(ALPHA, BETA, 1), _MARGIN),
        Within(simulated_failures(*_PLAYED) / n**POWER, _CONSTANT, _MARGIN),
        AtMost(simulated_split(*_PLAYED), simulated_failures(*_PLAYED)),
        Within(simulated_search_time(*_PLAYED), TIME_SEARCHED, _MARGIN),
        Within(simulated_quick(*_PLAYED, TIME_ALLOWED), 1, _MARGIN / 2),
    ),
    {P: _PRIORS, epsilon: OPEN_UNIT, runs: FROM_TWO, n: FROM_ONE},
    title="The last steps of the proof, on the simulated threshold policy",
    note=(
        "Not in the paper. In order: E K_n is near its limit without 1−ε, the regret is near the constant, the "
        "printed split of the regret holds, the search takes the time that Wald's identity gives, and it nearly always "
        "ends within n^ϕ pulls. The margins allow for two half-widths and for the finite horizon. The policy's "
        "thresholds are solved at up to 40 values of k and interpolated between them."
    ),
    source=PROOF,
    rests_on=[EXPLORED_CORRECTED, REGRET_SPLIT_REPAIRED, TIME_LIKELY_SHORT],
    still_true={
        **dict.fromkeys(
            ("constant.1", "constant.2", "constant.4", "constant.5", "exponent.1", "exponent.2"),
            "The right side moves by 1% or less, which is inside the margin.",
        ),
        "constant.3": "At this ε the split is more than 1% below the regret.",
        "exponent.5": "A longer allowance is met at least as often.",
        **{f"index.{part}": "One pull in 10⁵ or more changes too little to matter." for part in range(1, 6)},
    },
    hints=[
        Instances({P: [prior], epsilon: [Rational(1, 3)], runs: [25_000], n: [horizon]})
        for prior, horizon in ((SQUARE_ROOT, 10**8), (UNIFORM, 10**6), (_SINE, 10**5))
    ],
)

CLAIMS = (THRESHOLD_POLICY,)
