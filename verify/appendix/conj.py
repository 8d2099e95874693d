"""Section C.2: the conjecture that no policy has a smaller constant than Proposition 4's, and the argument for it."""

from typing import NoReturn

from sympy import Expr, Rational, S, Sum, Symbol, oo

from verify.appendix.intro import TAIL
from verify.appendix.notation import FROM_ONE, OPEN_UNIT, POSITIVE, alpha, beta, c, n, t, z
from verify.appendix.priors import ALPHA, BETA, PRIORS, P, mass_below, shortfall
from verify.appendix.prop4.exploitation import INTEGRAL, RIEMANN, RIEMANN_SUM
from verify.appendix.prop4.setting import POWER, final_constant
from verify.claims import (
    And,
    AtMost,
    Claim,
    Conjecture,
    Equal,
    Equivalent,
    Erratum,
    Family,
    Ladder,
    LiminfAtLeast,
    NonDecreasing,
    Source,
    Statement,
    Tends,
)
from verify.errors import Unsupported
from verify.terms import quantity

_ARGUMENT = Source("C.2", "argument for the conjecture")
_ANY_SCALE = {alpha: POSITIVE, beta: POSITIVE, c: POSITIVE}
_COST = c**beta / alpha + 1 / c

policy, limit = Symbol("pi"), Symbol("C")


def _out_of_reach(*arguments: object) -> NoReturn:
    raise Unsupported("a quantity of a conjecture, which no program here computes")


policy_regret = quantity(
    "policy_regret",
    [P, policy, n],
    meaning="the expected number of failures in the first n pulls of a policy π that does not know the horizon",
    latex=r"\mathbb{E}^{#2}\left[R_{#3}\right]",
    evaluate=_out_of_reach,
)
oracle_threshold = quantity(
    "oracle_threshold",
    [P, t],
    meaning="the least θ that an optimal policy with the oracle and no horizon exploits at time t, if there is one",
    latex=r"\bar\theta_{#2}",
    evaluate=_out_of_reach,
)
threshold_regret = quantity(
    "threshold_regret",
    [P, c, n],
    meaning=(
        "the expected number of failures in n pulls of a policy with the oracle that exploits an arm at time t when "
        "1−θ is below a threshold equivalent to 1/(c·t^(1/(β+1)))"
    ),
    latex=r"\mathbb{E}^{#2}\left[R_{#3}\right]",
    evaluate=_out_of_reach,
)

THRESHOLD_POLICY = Claim(
    "conj.threshold-policy",
    NonDecreasing(oracle_threshold(P, t), t),
    {P: PRIORS, t: FROM_ONE},
    title="An optimal policy with the oracle exploits above a rising threshold",
    source=_ARGUMENT,
    unchecked=(
        "Without a horizon the paper gives no criterion by which a policy is optimal, and one policy is not best at "
        "every n, so there is no threshold to compute. beyond.anytime-lower-bound does without this step."
    ),
    finding=Conjecture(explanation="It is offered without proof, as the first step of a heuristic."),
)

THRESHOLD_COSTS = Claim(
    "conj.threshold-costs",
    And(
        Equivalent(1 / mass_below(P, z), 1 / (ALPHA * z**BETA), z, 0),
        Equivalent(z - shortfall(P, z) / mass_below(P, z), POWER * z, z, 0),
    ),
    {P: PRIORS, z: OPEN_UNIT},
    title="What a threshold at 1−z costs: the arms explored, and the failure rate of the one that is kept",
    note="The argument takes these two equivalents from the proof of Theorem 2, without stating them.",
    source=_ARGUMENT,
    rests_on=[TAIL],
    hints=[Ladder(90, Rational(1, 10**12), logarithmic_error=Rational(1, 120))],
)


def _costs_reach_the_display(decay: Expr, exponent: Expr) -> Statement:
    """The two costs of the threshold 1/(c·t^`decay`), over n^p, when β is `exponent`."""
    power = exponent / (exponent + 1)
    arms = (c * n**decay) ** exponent / alpha
    failures = Sum(power / (c * t**decay), (t, 1, n))
    return Tends((arms + failures) / n**power, c**exponent / alpha + 1 / c, n, oo)


_PARAPHRASE = (
    "The term is the arms explored by time n plus the failure rates summed over time, each at its equivalent from "
    "conj.threshold-costs. The limit is the value of the displayed expression."
)

EXPONENT_CORRECTED = Claim(
    "conj.exponent.corrected",
    _costs_reach_the_display(1 / (beta + 1), beta),
    {**_ANY_SCALE, n: FROM_ONE},
    title="The threshold's exponent is 1/(β+1)",
    note=_PARAPHRASE,
    source=_ARGUMENT,
    rests_on=[THRESHOLD_COSTS, RIEMANN, INTEGRAL],
)

EXPONENT_AT_ONE = Claim(
    "conj.exponent.reading-uniform",
    _costs_reach_the_display(S.Half, S.One),
    {alpha: POSITIVE, c: POSITIVE, n: FROM_ONE},
    title="At β = 1, the case of the main paper, the two exponents are the same",
    note=_PARAPHRASE,
    source=_ARGUMENT,
    rests_on=[THRESHOLD_COSTS],
)

EXPONENT = Claim(
    "conj.exponent",
    _costs_reach_the_display(beta / (beta + 1), beta),
    {**_ANY_SCALE, n: FROM_ONE},
    title="A threshold with the exponent β/(β+1) has the displayed cost",
    note=_PARAPHRASE,
    source=_ARGUMENT,
    rests_on=[THRESHOLD_COSTS],
    finding=Erratum(
        explanation=(
            "The display is computed with the exponent 1/(β+1). With the printed one, exploration (for β > 1) or "
            "exploitation (for β < 1) is of a higher order than n^(β/(β+1)). The displayed inequality then holds only "
            "because its left side is infinite, and says nothing of a good policy."
        ),
        cause="a slip in an exponent",
        witness={alpha: 1, beta: 2, c: 1},
        correction=EXPONENT_CORRECTED,
        readings=[EXPONENT_AT_ONE],
    ),
)

_DISPLAY = RIEMANN_SUM * beta / (c * (beta + 1))

LOWER_BOUND = Claim(
    "conj.lower-bound",
    LiminfAtLeast(threshold_regret(P, c, n) / n**POWER, c**BETA / ALPHA + 1 / c, n, oo),
    {P: PRIORS, c: POSITIVE, n: FROM_ONE},
    title="The regret of a threshold policy is at least the displayed cost",
    note="With the corrected exponent, and the display at its value from conj.simplify.",
    source=_ARGUMENT,
    rests_on=[THRESHOLD_POLICY, EXPONENT],
    unchecked=(
        "The paper refers to the proof of Theorem 2, which has one threshold, and gives no argument for one that "
        "moves. The threshold is known only up to equivalence, so there is no one policy whose regret could be "
        "computed. The two costs are checked in conj.exponent.corrected, and beyond.anytime-lower-bound does "
        "without this step."
    ),
    finding=Conjecture(explanation="It is a step of a heuristic, and is not derived."),
)

SIMPLIFY = Claim(
    "conj.simplify",
    Tends(c**beta / alpha + _DISPLAY, _COST, n, oo),
    {**_ANY_SCALE, n: FROM_ONE},
    title="The value of the displayed cost",
    source=_ARGUMENT,
    rests_on=[RIEMANN, INTEGRAL],
)

MINIMUM = Claim(
    "conj.minimum",
    AtMost(final_constant(alpha, beta), _COST),
    _ANY_SCALE,
    title="No scale c costs less than the constant of Proposition 4",
    source=_ARGUMENT,
)

_BEST = (alpha / beta) ** (1 / (beta + 1))

ARGMIN = Claim(
    "conj.argmin",
    Equal(_COST.subs(c, _BEST), final_constant(alpha, beta)),
    {alpha: POSITIVE, beta: POSITIVE},
    title="The scale that reaches the minimum",
    source=_ARGUMENT,
    rests_on=[MINIMUM],
)

CONJECTURE = Claim(
    "conj",
    AtMost(final_constant(ALPHA, BETA), limit),
    {P: PRIORS, policy: Family("policies without a horizon", ("two-target",)), limit: POSITIVE, n: FROM_ONE},
    [Tends(policy_regret(P, policy, n) / n**POWER, limit, n, oo)],
    title="The conjecture: no policy without a horizon has a smaller limit",
    source=Source("C.2", "conjecture"),
    rests_on=[THRESHOLD_POLICY, LOWER_BOUND, SIMPLIFY, MINIMUM],
    unchecked=(
        "It speaks of every policy, and the paper gives only a heuristic. It follows from "
        "beyond.anytime-lower-bound, a written argument for the limsup whose steps are checked one by one."
    ),
    finding=Conjecture(explanation="The paper states it as a conjecture."),
)

CLAIMS = (CONJECTURE, THRESHOLD_POLICY, THRESHOLD_COSTS, EXPONENT, LOWER_BOUND, SIMPLIFY, MINIMUM, ARGMIN)
