"""The first two terms of the decomposition: the arms explored, and those that pass the first target."""

from sympy import Expr, Sum, oo

from verify.appendix import prop3
from verify.appendix.lemma1 import LEMMA1
from verify.appendix.notation import FROM_ONE, POSITIVE, beta, integers, k, m, n
from verify.appendix.priors import ALPHA, BETA, STANDARD, P, moment
from verify.appendix.prop4.setting import (
    ARMS_EQUIVALENT,
    EVERY_SMALL_HORIZON,
    LADDERS,
    LARGE_HORIZONS,
    ON_THE_LADDER,
    ON_THE_PROCESS,
    POWER,
    PROOF,
    SMALL_HORIZONS,
)
from verify.appendix.quantities.anytime import (
    MOST_ARMS,
    first_at,
    first_target_chances,
    meeting_chance,
    search_time,
    second_at,
)
from verify.appendix.quantities.anytime_process import (
    explored,
    explored_at_last_targets,
    explores_at_least,
    long_first_runs,
)
from verify.appendix.quantities.gamma_sums import gamma_m
from verify.appendix.quantities.keeping import keep_probability
from verify.claims import And, AtMost, BigO, Bits, Claim, Equal, Equivalent, Gap, Instances, Less, Tends

_KEEP_EQUIVALENT = ALPHA * BETA * gamma_m(BETA, m) * (BETA / (ALPHA * n)) ** POWER
_MEETS, _KNOWN_HORIZON = meeting_chance(P, n, m), explored_at_last_targets(P, n, m)

KEEP_ASYMPTOTIC = Claim(
    "prop4.keep-asymptotic",
    And(
        Equivalent(keep_probability(P, first_at(n), second_at(n), m), _KEEP_EQUIVALENT, n, oo),
        Equivalent(_MEETS, _KEEP_EQUIVALENT, n, oo),
    ),
    LARGE_HORIZONS,
    title="The chance that an arm meets the targets of time n",
    note="First with targets that count pulls, as in equation (1), and then with the policy's, which count successes.",
    source=PROOF,
    rests_on=[LEMMA1, prop3.KEEP_ASYMPTOTIC],
    hints=ON_THE_LADDER,
)

COUPLING = Claim(
    "prop4.coupling",
    AtMost(explored(P, n, m), _KNOWN_HORIZON),
    SMALL_HORIZONS,
    title="The anytime policy explores no more arms than one that uses its last targets throughout",
    note="Both policies are played pull by pull on every reward path, by separate programs.",
    source=PROOF,
    hints=[EVERY_SMALL_HORIZON, Bits(60)],
)

# By n = 2000 the search is almost surely over, and the second target has just risen.
_SOME_HORIZONS = (Instances({m: [2], n: [1, 10, 100]}), Instances({P: STANDARD, m: [2], n: [2000]}))

SEARCH_LENGTH = Claim(
    "prop4.search-length",
    AtMost(1 - _MEETS * _KNOWN_HORIZON, search_time(P, n, m) / n),
    {**SMALL_HORIZONS, n: integers(1, 2000)},
    title="The horizon seldom cuts the search short",
    note=(
        "Not in the paper. By Wald's identity q(n)·E K′_n is the chance that the search reaches an arm that meets the "
        f"targets, and Markov's inequality bounds the chance that it does not. {ON_THE_PROCESS}"
    ),
    source=PROOF,
    hints=_SOME_HORIZONS,
    still_true={"constant": "Markov's inequality is far from tight for the search time, which is a geometric sum."},
)

_MOST_EXPLORED = Equivalent(1 / _MEETS, ARMS_EQUIVALENT, n, oo)

EXPLORED_REPAIRED = Claim(
    "prop4.EKprime.repaired",
    And(AtMost(_KNOWN_HORIZON, 1 / _MEETS), _MOST_EXPLORED),
    {**LARGE_HORIZONS, n: FROM_ONE},
    title="The number of arms explored is at most a geometric variable",
    note="The proof needs only this upper bound. Its first part is checked on every reward path.",
    source=PROOF,
    rests_on=[KEEP_ASYMPTOTIC],
    hints=[*_SOME_HORIZONS, *LADDERS, Bits(60)],
)

EXPLORED = Claim(
    "prop4.EKprime",
    And(_MOST_EXPLORED, Equivalent((1 - search_time(P, n, m) / n) / _MEETS, ARMS_EQUIVALENT, n, oo)),
    LARGE_HORIZONS,
    title="The number of arms explored with a known horizon",
    note="E K′_n lies between these two terms, by the repair and by prop4.search-length.",
    source=PROOF,
    rests_on=[KEEP_ASYMPTOTIC, SEARCH_LENGTH],
    hints=ON_THE_LADDER,
    finding=Gap(
        explanation=(
            "1/P(U′ = 1) is the mean length of a search that the horizon never interrupts, so it only bounds E K′_n "
            "from above. The equivalence also needs the search to take o(n) pulls, which is true but not shown."
        ),
        cause="an equivalence where only an upper bound is argued",
        correction=EXPLORED_REPAIRED,
    ),
)

_LONG_FIRST_RUNS, _CHANCES = long_first_runs(P, n, m), first_target_chances(P, MOST_ARMS, m)

FIRST_TARGET_COUNT = Claim(
    "prop4.first-target-count",
    And(
        Equal(_LONG_FIRST_RUNS, Sum(explores_at_least(P, n, m, k) * moment(P, first_at(k), 0), (k, 1, n))),
        AtMost(_LONG_FIRST_RUNS, _CHANCES),
    ),
    SMALL_HORIZONS,
    title="The mean number of arms that pass the first target",
    note=(
        "Not in the paper. Whether arm k is reached does not depend on its rewards, which gives the sum. Its weights "
        f"are at most 1 and add up to at most 1/q(n), and E θ^ℓ1(k) does not increase. {ON_THE_PROCESS}"
    ),
    source=PROOF,
    rests_on=[COUPLING, EXPLORED_REPAIRED],
    hints=[EVERY_SMALL_HORIZON, Bits(60)],
    still_true=dict.fromkeys(
        ("constant.2", "index.2"), "The domain is finite, all of it is tried, and the bound is right only in order."
    ),
)


_ANY_M = "It is the same statement at m+1."


def _order(exponent: Expr) -> Expr:
    """The sum of k^(−β/(β+2)) up to k = n^p is of the order of n to this power."""
    return 2 * exponent / ((exponent + 1) * (exponent + 2))


FIRST_TARGET_REPAIRED = Claim(
    "prop4.first-target-sum.repaired",
    And(BigO(_CHANCES, n ** _order(BETA), n, oo), Less(_order(beta), beta / (beta + 1))),
    {**LARGE_HORIZONS, beta: POSITIVE},
    title="The arms that pass the first target are of a lower order than the regret",
    note="The term bounds the printed mean, by prop4.first-target-count.",
    source=PROOF,
    rests_on=[FIRST_TARGET_COUNT, prop3.FIRST_TARGET_ASYMPTOTIC],
    hints=ON_THE_LADDER,
    still_true={"index.1": _ANY_M, "direction.1": "The order is exact."},
)

FIRST_TARGET_SUM = Claim(
    "prop4.first-target-sum",
    Tends(_CHANCES / n**POWER, 0, n, oo),
    LARGE_HORIZONS,
    title="The arms that pass the first target are negligible",
    note="The term bounds the printed mean, by prop4.first-target-count.",
    source=PROOF,
    rests_on=[prop3.FIRST_TARGET_ASYMPTOTIC],
    hints=ON_THE_LADDER,
    still_true={
        "index": _ANY_M,
        "exponent": "The ratio falls like n to the power −β²/((β+1)(β+2)), which is below −1/100 for these priors.",
    },
    finding=Gap(
        explanation=(
            "The step is referred to Proposition 3, which has no such sum: there the first target is the same for all "
            "arms, and here it grows with the arm's index, up to a random number of arms. The limit is true."
        ),
        cause="steps carried over from fixed targets to rising ones",
        correction=FIRST_TARGET_REPAIRED,
    ),
)

CLAIMS = (KEEP_ASYMPTOTIC, COUPLING, SEARCH_LENGTH, EXPLORED, FIRST_TARGET_COUNT, FIRST_TARGET_SUM)
