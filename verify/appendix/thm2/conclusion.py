"""The constant, and the statement of Theorem 2."""

from sympy import Expr, Rational, oo

from verify.appendix.beyond import ANY_POLICY_BOUND, BOUND_LIMIT
from verify.appendix.notation import FROM_ONE, FROM_TWO, OPEN_UNIT, POSITIVE, alpha, beta, epsilon, m, n
from verify.appendix.priors import ALPHA, BETA, PRIORS, UNIFORM, P
from verify.appendix.quantities.any_policy import bound_gap
from verify.appendix.quantities.regret import regret
from verify.appendix.thm2.oracle import LEAVING_A_WINNER, ORACLE_BOUND
from verify.appendix.thm2.setting import LADDERS, POWER, PROOF
from verify.appendix.thm2.split import EXPLOITED, EXPLORED, REGRET_SPLIT, exploitation_limit, exploration_limit
from verify.claims import Claim, Equal, Gap, Instances, Ladder, LiminfAtLeast, Source, Tends

STATEMENT = Source("B.2", "Theorem 2")
_ANY_TAIL = {alpha: POSITIVE, beta: POSITIVE}


def _two_terms(share: Expr | int) -> Expr:
    return exploration_limit(alpha, beta, share) + exploitation_limit(alpha, beta, share)


def least_regret(constant: Expr, exponent: Expr) -> Expr:
    return ((exponent + 1) / constant) ** (1 / (exponent + 1))


EPSILON_LIMIT = Claim(
    "thm2.epsilon-limit",
    Tends(_two_terms(1 - epsilon), _two_terms(1), epsilon, 0),
    {**_ANY_TAIL, epsilon: OPEN_UNIT},
    title="The two terms as ε tends to 0",
    source=PROOF,
)

FINAL_ALGEBRA = Claim(
    "thm2.final-algebra",
    Equal(_two_terms(1), least_regret(alpha, beta)),
    _ANY_TAIL,
    title="The two terms add up to the constant",
    source=PROOF,
)

THM2_REPAIRED = Claim(
    "thm2.repaired",
    Tends(n * bound_gap(P, n) / n**POWER, least_regret(ALPHA, BETA), n, oo),
    {P: PRIORS, n: FROM_ONE},
    title="The bound n·z_n, which holds for every policy at every n, tends to the constant of Theorem 2",
    source=STATEMENT,
    rests_on=[ANY_POLICY_BOUND, BOUND_LIMIT],
    hints=LADDERS,
)

THM2 = Claim(
    "thm2",
    LiminfAtLeast(regret(P, n, m) / n**POWER, least_regret(ALPHA, BETA), n, oo),
    {P: PRIORS, m: FROM_TWO, n: FROM_ONE},
    title="Theorem 2: no policy has a smaller regret constant",
    note=(
        "The theorem speaks of every policy. It is tried here on the two-target policies, which come closest to the "
        "bound. The repair's written argument covers every policy, and beyond.bound-simulated tries it on others."
    ),
    source=STATEMENT,
    rests_on=[ORACLE_BOUND, REGRET_SPLIT, EXPLORED, EXPLOITED, EPSILON_LIMIT, FINAL_ALGEBRA],
    hints=[
        Instances({m: [3]}),
        Instances({P: [UNIFORM], m: [100]}),
        Ladder(60, Rational(1, 10**4), logarithmic_error=Rational(1, 120)),
        Ladder(100, Rational(1, 10**4), logarithmic_error=Rational(1, 120)),
    ],
    still_true={"index": "The theorem holds for every m."},
    finding=Gap(
        explanation=(
            "The proof bounds the regret by that of an oracle policy that is not the best one. The statement stands: "
            "a bound that needs no oracle gives the same constant."
        ),
        cause=LEAVING_A_WINNER,
        correction=THM2_REPAIRED,
    ),
)
