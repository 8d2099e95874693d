"""Steps (a), (b) and (c) of the bound for every policy, each checked on the process itself."""

from sympy import Rational, Sum

from verify.appendix.beyond.setting import ANY_PRIOR, TIES
from verify.appendix.notation import FROM_ONE, FROM_ZERO, UNIT, n, s, t, z
from verify.appendix.priors import P, moment, shortfall
from verify.appendix.quantities.any_policy import (
    POLICIES,
    allowed_failures,
    allowed_pulls,
    allowed_surplus,
    failed_arms,
    failed_surplus,
    failing_surplus,
    old_chance,
    old_cost,
    policy,
    policy_regret,
    rho,
)
from verify.claims import And, AtMost, Claim, Equal, Instances, NonDecreasing

_ENUMERATED = "Exact, over every sequence of rewards, for policies that recall arms and leave them after a success."
_AT_HORIZON = {P: ANY_PRIOR, policy: POLICIES, n: FROM_ONE}
_AT_PULL = {P: ANY_PRIOR, policy: POLICIES, t: FROM_ONE, z: UNIT}
_HORIZONS = Instances({n: [1, 3, 7]})
_LEVELS = [Rational(1, 5), Rational(3, 4)]
_PULLS = Instances({t: [2, 7], z: _LEVELS})
_FRESH_PULLS = Sum(1 - old_chance(P, policy, t), (t, 1, n))

SPLIT = Claim(
    "beyond.regret-split",
    Equal(policy_regret(P, policy, n), failed_arms(P, policy, n) + Sum(old_cost(P, policy, t), (t, 1, n))),
    _AT_HORIZON,
    title="(a) A failure is its arm's first, or comes on an old pull",
    note=_ENUMERATED,
    hints=[_HORIZONS, TIES],
    still_true={"index": "The first pull is never old, so its term is zero."},
)

DECOUPLING = Claim(
    "beyond.decoupling",
    And(
        Equal(failed_arms(P, policy, n), allowed_failures(P, policy, n)),
        Equal(_FRESH_PULLS, allowed_pulls(P, policy, n)),
        Equal(failed_surplus(P, policy, n, z), allowed_surplus(P, policy, n, z)),
    ),
    {**_AT_HORIZON, z: UNIT},
    title="Up to its first failure, an arm is played for a time that is independent of it",
    note=f"The left sides follow the real process, and the right sides one in which arm i never fails. {_ENUMERATED}",
    hints=[Instances({n: [2, 7], z: _LEVELS[1:]}), TIES],
)

PULLED_GAP = Claim(
    "beyond.pulled-gap",
    AtMost(z * old_chance(P, policy, t), old_cost(P, policy, t) + failed_surplus(P, policy, t, z)),
    _AT_PULL,
    title="An old pull beats the level z by no more than all failed arms together",
    note=_ENUMERATED,
    hints=[_PULLS, TIES],
)

CHEBYSHEV = Claim(
    "beyond.chebyshev",
    AtMost(failing_surplus(P, t, z), shortfall(P, z) * (1 - moment(P, t, 0))),
    {P: ANY_PRIOR, t: FROM_ONE, z: UNIT},
    title="An arm that has failed is no more promising than a new one",
    hints=[Instances({t: [1, 2, 7, 20], z: [*_LEVELS, 1]}), TIES],
)

OLD_PULL_COST = Claim(
    "beyond.old-pull-cost",
    AtMost(z * old_chance(P, policy, t), old_cost(P, policy, t) + failed_arms(P, policy, t) * shortfall(P, z)),
    _AT_PULL,
    title="(b) Cheap old pulls need many failed arms",
    note=_ENUMERATED,
    rests_on=[PULLED_GAP, DECOUPLING, CHEBYSHEV],
    hints=[_PULLS, TIES],
)

LOG_CONVEX = Claim(
    "beyond.log-convex",
    AtMost(moment(P, s + 1, 0) ** 2, moment(P, s, 0) * moment(P, s + 2, 0)),
    {P: ANY_PRIOR, s: FROM_ZERO},
    title="The longer a run, the less likely it is to end",
    hints=[Instances({s: [0, 1, 2, 10, 1000]}), TIES],
)

RHO_MONOTONE = Claim(
    "beyond.rho-monotone",
    NonDecreasing(rho(P, n), n),
    {P: ANY_PRIOR, n: FROM_ONE},
    title="The pulls spent for each failed arm rise with the time allowed",
    rests_on=[LOG_CONVEX],
    hints=[Instances({n: [1, 2, 3, 10, 1000]}), TIES],
)

FRESH_PULLS = Claim(
    "beyond.fresh-pulls",
    AtMost(_FRESH_PULLS, failed_arms(P, policy, n) * rho(P, n)),
    _AT_HORIZON,
    title="(c) Pulls that are not old need failed arms too",
    note=_ENUMERATED,
    rests_on=[DECOUPLING, RHO_MONOTONE],
    hints=[_HORIZONS, TIES],
)

CLAIMS = (SPLIT, DECOUPLING, PULLED_GAP, CHEBYSHEV, OLD_PULL_COST, LOG_CONVEX, RHO_MONOTONE, FRESH_PULLS)
