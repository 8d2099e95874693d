"""E R_n ≥ n·z_n for every policy, every n and every prior, and the policies on which that is tried."""

from sympy import Interval, oo, symbols

from verify.appendix.beyond.setting import ANY_PRIOR, TIES
from verify.appendix.beyond.steps import FRESH_PULLS, OLD_PULL_COST, SPLIT
from verify.appendix.notation import FROM_ONE, FROM_TWO, NONNEGATIVE, POSITIVE, m, n, z
from verify.appendix.priors import PRIORS, STANDARD, P, shortfall
from verify.appendix.quantities.any_policy import bound_gap, rho
from verify.appendix.quantities.bellman import optimum, oracle_optimum
from verify.appendix.quantities.regret import regret
from verify.appendix.quantities.simulated import SIMULATED_RIVALS, simulated_anytime_regret
from verify.claims import And, AtMost, Claim, Equal, Family, Instances

_BOUND = n * bound_gap(P, n)
_failed, _old_cost, _fresh, _psi, _rho = symbols("k E U Psi rho")

COMBINATION = Claim(
    "beyond.combination",
    AtMost(n * z + _failed * (1 - z * _rho - n * _psi), _failed + _old_cost),
    {
        n: FROM_ONE,
        z: POSITIVE,
        _psi: NONNEGATIVE,
        _rho: POSITIVE,
        _failed: NONNEGATIVE,
        _fresh: Interval(0, _failed * _rho),
        _old_cost: Interval(z * (n - _fresh) - n * _failed * _psi, oo),
    },
    title="The three steps together bound the regret at every level z",
    note="k is k_n, E is the sum of the e_t, and U the sum of the 1 − w_t. The domains of E and U are (b) and (c).",
    rests_on=[SPLIT, OLD_PULL_COST, FRESH_PULLS],
)

ROOT = Claim(
    "beyond.bound-root",
    Equal(n * shortfall(P, bound_gap(P, n)) + bound_gap(P, n) * rho(P, n), 1),
    {P: ANY_PRIOR, n: FROM_ONE},
    title="At the level z_n the number of failed arms drops out",
    hints=[Instances({n: [1, 7, 10**12]}), TIES],
    still_true={"index": "It is the same equation at n + 1."},
)

ANY_POLICY_BOUND = Claim(
    "beyond.any-policy-bound",
    AtMost(_BOUND, optimum(P, n)),
    {P: ANY_PRIOR, n: FROM_ONE},
    title="No policy has an expected regret below n·z_n",
    note="Checked against the optimum over all policies at small n. For every n it is the argument in docs/proofs.md.",
    rests_on=[COMBINATION, ROOT],
    hints=[Instances({n: [1, 2, 3, 5, 8]}), TIES],
)

WITH_ORACLE = Claim(
    "beyond.bound-with-oracle",
    AtMost(_BOUND, oracle_optimum(P, n, 0)),
    {P: ANY_PRIOR, n: FROM_ONE},
    title="The bound holds with the paper's oracle too",
    note="The oracle says nothing of an arm until it fails, so the same argument applies.",
    rests_on=[COMBINATION, ROOT],
    hints=[Instances({n: [1, 3]}), TIES],
)

TWO_TARGET = Claim(
    "beyond.bound-two-target",
    AtMost(_BOUND, regret(P, n, m)),
    {P: PRIORS, n: FROM_ONE, m: FROM_TWO},
    title="The bound lies under the exact regret of the two-target policy",
    rests_on=[ANY_POLICY_BOUND],
    hints=[Instances({n: [100, 10**30], m: [3]}), Instances({n: [10**100], m: [200]})],
    still_true={"index": "Another m is another policy, and the bound holds for all of them."},
)

_HORIZON = 10**5
_SIMULATED = [
    simulated_anytime_regret(P, _HORIZON, 3, 4000),
    *(rival(P, _HORIZON, 400 if name == "one-failure" else 4000) for name, rival in SIMULATED_RIVALS.items()),
]

SIMULATED = Claim(
    "beyond.bound-simulated",
    And(*(AtMost(_HORIZON * bound_gap(P, _HORIZON), simulated) for simulated in _SIMULATED)),
    {P: Family("priors", STANDARD)},
    title="The bound lies under the simulated regret of the other shipped policies",
    rests_on=[ANY_POLICY_BOUND],
    still_true={
        f"constant.{number}": "On these priors the policy is well over 1% above the bound."
        for number in range(1, len(_SIMULATED) + 1)
    },
)

CLAIMS = (COMBINATION, ROOT, ANY_POLICY_BOUND, WITH_ORACLE, TWO_TARGET, SIMULATED)
