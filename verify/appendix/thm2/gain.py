"""What one more arm saves, and the bounds on μ_k that follow."""

from sympy import Expr, Integral, Interval, Max, Min, Rational, S, Symbol, oo

from verify.appendix.intro import TAIL
from verify.appendix.lemma3 import MEAN, VANISHING
from verify.appendix.notation import FROM_ONE, OPEN_UNIT, UNIT, delta, k, mu, theta, u
from verify.appendix.priors import BETA, PRIORS, UNIFORM, F, P, indicator, mean, moment
from verify.appendix.quantities.new_arm import L, failures_removed, run_term
from verify.appendix.quantities.runs import conditional_run
from verify.appendix.thm2.oracle import COST_GIVEN_THETA, EXPLORING
from verify.appendix.thm2.scales import EPSILON_ASYMPTOTIC, EPSILON_DEFINED, EPSILON_EXISTS, THRESHOLD_EXISTS
from verify.appendix.thm2.setting import (
    ANY_ARM,
    ANY_DELTA,
    ANY_K,
    EPSILON_K,
    EXPLOIT,
    EXPLORE,
    FOR_EACH_THETA,
    LADDERS,
    MU_K,
    PROOF,
    UPPER_LEVEL,
    area_above,
)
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
    Iff,
    Instances,
    Less,
    Tends,
)

_PAST_THE_HORIZON = "the first run is counted past the horizon"
_BETTER = Max(mu, theta)
_GIVEN_RUN = {k: FROM_ONE, mu: UNIT, theta: UNIT, L: FROM_ONE}
_PRINTED_GAIN = L * (1 - mu) - 1 + (k - L) * (_BETTER - mu)

GAIN_CORRECTED = Claim(
    "thm2.gain-given-run.corrected",
    Equal(failures_removed(k, mu, theta, L), Min(L, k) * (1 - mu) - indicator(k >= L) + Max(k - L, 0) * (_BETTER - mu)),
    _GIVEN_RUN,
    title="The failures removed, with the run cut at the horizon",
    source=PROOF,
)

GAIN_GIVEN_RUN = Claim(
    "thm2.gain-given-run",
    Equal(failures_removed(k, mu, theta, L), _PRINTED_GAIN),
    _GIVEN_RUN,
    title="The failures that a new arm removes, given its mean and its first run",
    source=PROOF,
    finding=Erratum(
        explanation="A run longer than k is credited with pulls, and charged with a failure, that come after the end.",
        cause=_PAST_THE_HORIZON,
        witness={k: 1, mu: S.Half, theta: Rational(1, 4), L: 5},
        correction=GAIN_CORRECTED,
        readings=[
            Claim(
                "thm2.gain-given-run.reading-short-run",
                Equal(failures_removed(k, mu, theta, L), _PRINTED_GAIN),
                _GIVEN_RUN,
                [AtMost(L, k)],
                title="The printed formula, for a run that ends in time",
                source=PROOF,
            )
        ],
    ),
)

GAIN_IDENTITY = Claim(
    "thm2.gain-identity",
    Equal(_PRINTED_GAIN, k * (_BETTER - mu) - 1 + L * (1 - _BETTER)),
    _GIVEN_RUN,
    title="The two forms of the gain",
    source=PROOF,
)

_AREA = Integral(F(P, u), (u, mu, 1))

MEAN_EXCESS = Claim(
    "thm2.mean-excess",
    And(Equal(mean(_BETTER - mu), _AREA), Equal(area_above(P, mu), _AREA)),
    {P: PRIORS, mu: OPEN_UNIT},
    title="The mean excess over μ is the area under the tail",
    note=(
        "The proof uses it at any μ for the criterion, and at μ_k for inequality (3). The second part ties the "
        "integral to the fast evaluator that the other steps use for it."
    ),
    source=PROOF,
    hints=[Instances({mu: [Rational(3, 5)]}), Bits(40)],
)

_BELOW_ONE = {P: PRIORS, k: FROM_ONE, mu: Interval.Ropen(0, 1)}
_MISSING_TERM = (_BETTER - theta) * theta**k / (1 - theta)


def _printed_criterion(known: Expr) -> Expr:
    return k * area_above(P, known) - 1 + run_term(P, known)


EXPLORE_IFF_CORRECTED = Claim(
    "thm2.explore-iff.corrected",
    And(
        Equal(EXPLOIT - COST_GIVEN_THETA, k * (_BETTER - mu) - 1 + (1 - _BETTER) / (1 - theta) + _MISSING_TERM),
        AtMost(0, _MISSING_TERM),
        AtMost(_MISSING_TERM, theta**k),
    ),
    ANY_ARM,
    title="V1 − V2 is the printed criterion plus a term between 0 and Eθ^k",
    note=f"{FOR_EACH_THETA} L is replaced by its mean 1/(1−θ).",
    source=PROOF,
    rests_on=[EXPLORING, GAIN_CORRECTED, MEAN, MEAN_EXCESS],
)

EXPLORE_IF = Claim(
    "thm2.explore-iff.reading-if",
    AtMost(_printed_criterion(mu), EXPLOIT - EXPLORE),
    _BELOW_ONE,
    title="The printed criterion is sufficient for exploring",
    source=PROOF,
    rests_on=[EXPLORE_IFF_CORRECTED],
    hints=[Instances({k: [1, 20], mu: [Rational(49, 100), Rational(9, 10)]})],
)

EXPLORE_IFF = Claim(
    "thm2.explore-iff",
    Iff(AtMost(EXPLORE, EXPLOIT), AtMost(0, _printed_criterion(mu))),
    _BELOW_ONE,
    title="When a new arm is worth trying",
    source=PROOF,
    rests_on=[GAIN_GIVEN_RUN, GAIN_IDENTITY, MEAN_EXCESS],
    finding=Erratum(
        explanation="The criterion lacks the mean of (μ−θ)⁺θ^k/(1−θ). So it is sufficient, and not necessary.",
        cause=_PAST_THE_HORIZON,
        witness={P: UNIFORM, k: 1, mu: Rational(49, 100)},
        correction=EXPLORE_IFF_CORRECTED,
        readings=[EXPLORE_IF],
    ),
)

THRESHOLD_LOWER = Claim(
    "thm2.threshold-lower",
    AtMost(1 - EPSILON_K, MU_K),
    ANY_K,
    [EPSILON_EXISTS],
    title="The lower bound on μ_k",
    source=PROOF,
    rests_on=[EXPLORE_IFF, EPSILON_DEFINED, THRESHOLD_EXISTS],
    hints=[Instances({k: [3, 10, 10**6, 10**30]})],
    still_true={
        "index": "One pull fewer lowers the criterion at 1 − ε_k by 1/k, and its last term is at least ε_k ≥ 1/k."
    },
)

_RECTANGLE = k * EPSILON_K * delta * F(P, UPPER_LEVEL)
_HALF, _A_TENTH = Instances({delta: [S.Half]}), Instances({delta: [Rational(1, 10)]})

RECTANGLE = Claim(
    "thm2.rectangle",
    AtMost(_RECTANGLE, k * (area_above(P, 1 - EPSILON_K) - area_above(P, UPPER_LEVEL))),
    ANY_DELTA,
    [EPSILON_EXISTS],
    title="A rectangle fits under the tail",
    source=PROOF,
    hints=[Instances({delta: [Rational(1, 10**4), S.Half], k: [10, 10**6]})],
)

DELTA_LIMIT_CORRECTED = Claim(
    "thm2.delta-limit.corrected",
    Tends(_RECTANGLE, (BETA + 1) * delta * (1 - delta) ** BETA, k, oo),
    ANY_DELTA,
    title="The limit of the rectangle, with its factor β+1",
    source=PROOF,
    rests_on=[EPSILON_ASYMPTOTIC, TAIL],
    hints=[_HALF, *LADDERS],
)

DELTA_LIMIT = Claim(
    "thm2.delta-limit",
    Equivalent(_RECTANGLE, delta * (1 - delta) ** BETA, k, oo),
    ANY_DELTA,
    title="The limit of the rectangle",
    source=PROOF,
    rests_on=[EPSILON_ASYMPTOTIC, TAIL],
    finding=Erratum(
        explanation="A factor β+1 is missing. The proof needs only that the limit is positive.",
        cause="a factor β+1 is dropped",
        witness={P: UNIFORM, delta: S.Half},
        correction=DELTA_LIMIT_CORRECTED,
    ),
)

NEGATIVE_MARGIN = Claim(
    "thm2.negative-margin",
    Eventually(AtMost(k * area_above(P, UPPER_LEVEL) - 1, -delta * (1 - delta) ** BETA), k),
    ANY_DELTA,
    title="Above the upper level, the main term of the gain stays negative",
    note="With c = δ(1−δ)^β, at μ = 1 − ε_k(1−δ). A larger μ only shrinks the integral.",
    source=PROOF,
    rests_on=[RECTANGLE, DELTA_LIMIT, EPSILON_DEFINED],
    hints=[_HALF, *LADDERS],
    still_true=dict.fromkeys(("constant", "exponent"), "This c is smaller than it may be, by a factor β+1 or more."),
)

_POOR_ARM = indicator(theta <= mu)
_POOR_SHARE = Symbol("q")

RUN_TERM_BOUND = Claim(
    "thm2.run-term-bound",
    AtMost((1 - _BETTER) / (1 - theta), indicator(theta > mu) + (1 - mu) * _POOR_ARM / (1 - theta) / _POOR_SHARE),
    {mu: UNIT, theta: Interval.Ropen(0, 1), _POOR_SHARE: Interval.Lopen(0, 1)},
    title="A bound on the term that holds the run's length",
    note=f"{FOR_EACH_THETA} L is replaced by its mean 1/(1−θ), and q stands for P(θ ≤ μ).",
    source=PROOF,
    rests_on=[MEAN],
)

RUN_TERM_VANISHES = Claim(
    "thm2.run-term-vanishes",
    Tends(F(P, mu) + (1 - mu) * conditional_run(P, 1 - mu), 0, mu, 1),
    {P: PRIORS, mu: OPEN_UNIT},
    title="That bound tends to 0",
    note="As μ → 1, which covers every μ above 1 − ε_k(1−δ) at once.",
    source=PROOF,
    rests_on=[VANISHING, TAIL],
    hints=LADDERS,
)

THRESHOLD_UPPER_REPAIRED = Claim(
    "thm2.threshold-upper.repaired",
    Eventually(Less(k * area_above(P, UPPER_LEVEL) + run_term(P, UPPER_LEVEL) + moment(P, k, 0), 1), k),
    ANY_DELTA,
    title="The printed criterion stays negative when Eθ^k, which bounds the missing term, is added",
    source=PROOF,
    rests_on=[EXPLORE_IFF_CORRECTED, RECTANGLE, DELTA_LIMIT_CORRECTED, RUN_TERM_BOUND, RUN_TERM_VANISHES],
    hints=[_A_TENTH, Instances({P: [UNIFORM], delta: [Rational(1, 300)]}), *LADDERS],
)

THRESHOLD_UPPER = Claim(
    "thm2.threshold-upper",
    Eventually(AtMost(MU_K, UPPER_LEVEL), k),
    ANY_DELTA,
    title="The upper bound on μ_k",
    source=PROOF,
    rests_on=[EXPLORE_IFF, NEGATIVE_MARGIN, RUN_TERM_BOUND, RUN_TERM_VANISHES, THRESHOLD_EXISTS],
    hints=[_A_TENTH, *LADDERS],
    finding=Gap(
        explanation="It uses the direction of the criterion that is false. The term that is missing tends to 0.",
        cause=_PAST_THE_HORIZON,
        correction=THRESHOLD_UPPER_REPAIRED,
    ),
)

THRESHOLD_EQUIVALENT = Claim(
    "thm2.threshold-equivalent",
    Equivalent(1 - MU_K, EPSILON_K, k, oo),
    ANY_K,
    title="μ_k lies at a distance of about ε_k from 1",
    source=PROOF,
    rests_on=[THRESHOLD_LOWER, THRESHOLD_UPPER],
    hints=LADDERS,
)

CLAIMS = (
    GAIN_GIVEN_RUN,
    GAIN_IDENTITY,
    MEAN_EXCESS,
    EXPLORE_IFF,
    THRESHOLD_LOWER,
    RECTANGLE,
    DELTA_LIMIT,
    NEGATIVE_MARGIN,
    RUN_TERM_BOUND,
    RUN_TERM_VANISHES,
    THRESHOLD_UPPER,
    THRESHOLD_EQUIVALENT,
)
