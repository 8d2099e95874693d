"""The oracle's decision problem, and equation (2)."""

from sympy import Max, Min, Rational, S, Sum, binomial

from verify.appendix.beyond import ANY_POLICY_BOUND
from verify.appendix.notation import FROM_ONE, UNIT, j, k, mu, n, t, theta
from verify.appendix.priors import PRIORS, P, mean, moment
from verify.appendix.quantities.any_policy import bound_gap
from verify.appendix.quantities.bellman import V1, V, optimum, oracle_optimum
from verify.appendix.quantities.new_arm import loyal_optimum, one_more_arm
from verify.appendix.thm2.setting import ANY_ARM, ANY_STATE, EXPLOIT, EXPLORE, PROOF
from verify.bandit.priors import discrete_prior, parse_prior
from verify.claims import And, AtMost, Bits, Claim, Equal, Erratum, Family, Gap, Instances, Source

LEAVING_A_WINNER = "the oracle's best policy may leave an arm that has not failed"
_EQUATION_2 = Source("B.2", "Theorem 2, equation (2)")

_NARROW, _NARROW_MU = parse_prior("beta:100,100"), Rational(504, 1000)
"""One success hardly moves this prior's mean, which then still lies below a known arm that is worth leaving."""
_FINITE_PRIORS = Family(
    "priors of finitely many atoms",
    (
        discrete_prior({Rational(9, 20): S.Half, Rational(11, 20): S.Half}),
        discrete_prior({Rational(1, 10): S.Half, Rational(3, 5): Rational(3, 10), Rational(19, 20): Rational(1, 5)}),
    ),
)

COST_GIVEN_THETA = Sum(theta**t * (1 - theta) * (1 + V1(k - t - 1, Max(mu, theta))), (t, 0, k - 1))
"""The term whose mean is V2."""

_FIRST_PULL_FAILS = moment(P, 0, 1)
_AFTER_ONE_SUCCESS = Min(moment(P, 1, 1), moment(P, 1, 0) * (1 - mu))
_AFTER_ONE_FAILURE = mean((1 - theta) * Min(1 - Max(mu, theta), _FIRST_PULL_FAILS))

STRUCTURE = Claim(
    "thm2.oracle-structure",
    Equal(oracle_optimum(P, n, 0), V(P, n, 0)),
    {P: PRIORS, n: FROM_ONE},
    title="The oracle's best policy plays each new arm until it fails",
    note="Stated as: from the first pull, the best of the policies so described reaches the optimum over all policies.",
    source=PROOF,
    finding=Erratum(
        explanation=(
            "If the prior is narrow, one success says little, and the known arm may still be the better one for the "
            "last pull. A policy that goes back to it after that success beats every one that waits for a failure."
        ),
        cause=LEAVING_A_WINNER,
        witness={P: _NARROW, n: 3},
        correction=Claim(
            "thm2.oracle-structure.corrected",
            Equal(
                oracle_optimum(P, 2, mu),
                Min(
                    1 - mu + Min(1 - mu, _FIRST_PULL_FAILS),
                    _FIRST_PULL_FAILS + _AFTER_ONE_SUCCESS + _AFTER_ONE_FAILURE,
                ),
            ),
            {P: PRIORS, mu: UNIT},
            title="The optimum with two pulls left, where the policy may also leave an arm after a success",
            source=PROOF,
            hints=[Instances({mu: [_NARROW_MU]}), Bits(40)],
        ),
    ),
)

EXPLOITING = Claim(
    "thm2.V1",
    Equal(Sum(j * binomial(k, j) * (1 - mu) ** j * mu ** (k - j), (j, 0, k)), EXPLOIT),
    {k: FROM_ONE, mu: UNIT},
    title="The cost of keeping the best known arm",
    note="The left side is the mean of the number of failures, from its binomial law.",
    source=PROOF,
)

EXPLORING = Claim(
    "thm2.V2",
    And(Equal(one_more_arm(k, mu, theta), COST_GIVEN_THETA), Equal(EXPLORE, mean(COST_GIVEN_THETA))),
    {P: PRIORS, **ANY_ARM},
    title="The cost of trying exactly one more arm",
    note=(
        "The first part counts failures on every reward path. The second ties the printed mean to the evaluator "
        "of V2 that the later steps use up to k = 10^30."
    ),
    source=PROOF,
    rests_on=[EXPLOITING],
    hints=[Instances({k: [1, 5], mu: [Rational(3, 5)]}), Bits(40)],
)

BELLMAN_CORRECTED = Claim(
    "thm2.bellman.corrected",
    And(Equal(loyal_optimum(P, k, mu), V(P, k, mu)), AtMost(oracle_optimum(P, k, mu), V(P, k, mu))),
    {**ANY_STATE, P: _FINITE_PRIORS},
    title="Equation (2) gives the optimum over the policies that never leave an arm before it fails",
    note=(
        "The optimum is found pull by pull, over every arm that such a policy may take. That needs finitely many "
        "means, so these priors do not have the paper's tail, which this step does not use."
    ),
    source=_EQUATION_2,
    rests_on=[EXPLOITING],
    hints=[Instances({k: [1, 2, 3, 6], mu: [0, Rational(509, 1000), Rational(9, 10)]}), Bits(60)],
)

BELLMAN = Claim(
    "thm2.bellman",
    Equal(oracle_optimum(P, k, mu), V(P, k, mu)),
    ANY_STATE,
    title="The least expected number of failures solves equation (2)",
    note="Equation (2) is a recursion in k, so it has one solution, V. The optimum is computed without it.",
    source=_EQUATION_2,
    rests_on=[STRUCTURE, EXPLOITING],
    finding=Erratum(
        explanation="Equation (2) has no term for leaving an arm after a success, so V can exceed the optimum.",
        cause=LEAVING_A_WINNER,
        witness={P: _NARROW, k: 2, mu: _NARROW_MU},
        correction=BELLMAN_CORRECTED,
    ),
)

ORACLE_BOUND = Claim(
    "thm2.oracle-bound",
    AtMost(V(P, n, 0), optimum(P, n)),
    {P: PRIORS, n: FROM_ONE},
    title="No policy does better than V(n, 0)",
    note="Tried against the optimum over all policies, which is known only at small n.",
    source=PROOF,
    rests_on=[BELLMAN],
    hints=[Instances({n: [1, 2, 5]}), Bits(40)],
    finding=Gap(
        explanation=(
            "An oracle can only help, but with one a policy can do better than V, so this does not follow. It held "
            "wherever it was tried and has no proof. The repair puts n·z_n in place of V(n, 0)."
        ),
        cause=LEAVING_A_WINNER,
        correction=Claim(
            "thm2.oracle-bound.repaired",
            AtMost(n * bound_gap(P, n), optimum(P, n)),
            {P: PRIORS, n: FROM_ONE},
            title="No policy does better than n·z_n",
            source=PROOF,
            rests_on=[ANY_POLICY_BOUND],
            hints=[Instances({n: [1, 2, 5]}), Instances({P: [parse_prior("beta:1000,1000")], n: [1]})],
        ),
    ),
)

CLAIMS = (STRUCTURE, EXPLOITING, EXPLORING, BELLMAN, ORACLE_BOUND)
