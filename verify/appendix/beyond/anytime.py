"""The conjecture of section C.2 holds for the limsup, and fails for the liminf. Throughout, p = β/(β+1)."""

from sympy import Expr, Integer, Interval, Rational, Sum, oo, symbols

from verify.appendix.beyond.growth import RHO_NEGLIGIBLE, SHORTFALL_SCALE
from verify.appendix.beyond.setting import POWER, TIES, anytime_constant, known_horizon_constant
from verify.appendix.beyond.steps import FRESH_PULLS, OLD_PULL_COST, SPLIT
from verify.appendix.notation import (
    FROM_ONE,
    NONNEGATIVE,
    OPEN_UNIT,
    POSITIVE,
    alpha,
    beta,
    delta,
    n,
    s,
    t,
)
from verify.appendix.priors import SKEWED, STANDARD, UNIFORM, P
from verify.appendix.prop3 import PROP3
from verify.appendix.quantities.any_policy import POLICIES, old_chance, policy
from verify.appendix.quantities.horizon_free import burst_regret, epoch_end, restarted_regret
from verify.bandit.adaptive.bursts import Bursts
from verify.claims import (
    AtMost,
    Claim,
    Equal,
    Eventually,
    Family,
    Instances,
    Ladder,
    Less,
    LiminfAtLeast,
    Tends,
)

p, _limsup, _liminf, _regret, _old_cost = symbols("p C y R I")
_ZETA = (beta / alpha) ** (1 / (beta + 1))
_ANY_TAIL = {alpha: POSITIVE, beta: POSITIVE}
_BETA_PRIORS = Family("four Beta priors", (*STANDARD, SKEWED))

ARM_BUDGET = Claim(
    "beyond.arm-budget",
    AtMost(_regret - _old_cost, (_limsup - _liminf + 2 * delta) * t**p),
    {
        p: OPEN_UNIT,
        t: FROM_ONE,
        delta: POSITIVE,
        _limsup: NONNEGATIVE,
        _liminf: Interval(0, _limsup),
        _regret: Interval(0, (_limsup + delta) * t**p),
        _old_cost: Interval((_liminf - delta) * t**p, oo),
    },
    title="What old pulls cost is not available for failed arms",
    note="R is E R_t and I the sum of the e_s up to t, so R − I is k_t. C is limsup R/t^p, and y is liminf I/t^p.",
    rests_on=[SPLIT],
)

LEVEL = Claim(
    "beyond.moving-level",
    Equal(alpha * _ZETA ** (beta + 1) / (beta + 1), beta / (beta + 1)),
    _ANY_TAIL,
    title="At the level (β/(αt))^(1/(β+1)), Ψ is equivalent to p/t",
    rests_on=[SHORTFALL_SCALE],
)

POWER_SUM = Claim(
    "beyond.power-sum",
    Tends(Sum(t ** (p - 1), (t, 1, n)) / n**p, 1 / p, n),
    {p: OPEN_UNIT, n: FROM_ONE},
    title="Terms of order t^(p−1) add up to n^p/p",
)

_FRESH_UP_TO_T = Sum(1 - old_chance(P, policy, s), (s, 1, t))

BY_PARTS = Claim(
    "beyond.by-parts",
    Equal(
        Sum(t ** (p - 1) * (1 - old_chance(P, policy, t)), (t, 1, n)),
        (n + 1) ** (p - 1) * _FRESH_UP_TO_T.subs(t, n)
        + Sum((t ** (p - 1) - (t + 1) ** (p - 1)) * _FRESH_UP_TO_T, (t, 1, n)),
    ),
    {P: Family("priors", (UNIFORM, SKEWED)), policy: POLICIES, p: OPEN_UNIT, n: FROM_ONE},
    title="Summing by parts turns the weighted pulls that are not old into their running total",
    hints=[Instances({p: [Rational(1, 3)], n: [1, 6]}), TIES],
)

WEIGHT_STEP = Claim(
    "beyond.weight-step",
    AtMost(t ** (p - 1) - (t + 1) ** (p - 1), (1 - p) * t ** (p - 2)),
    {p: OPEN_UNIT, t: FROM_ONE},
    title="The weights fall by at most their slope",
)

FRESH_NEGLIGIBLE = Claim(
    "beyond.fresh-negligible",
    Tends((delta * n**p + Sum((1 - p) * t ** (p - 2) * delta * t, (t, 1, n))) / n**p, delta / p, n),
    {p: OPEN_UNIT, delta: POSITIVE, n: FROM_ONE},
    title="A running total below δt costs at most δn^p/p, for any δ",
    note="By (c) the running total is at most k_t·ρ_t, which is o(t) because k_t = O(t^p).",
    rests_on=[FRESH_PULLS, ARM_BUDGET, RHO_NEGLIGIBLE, BY_PARTS, WEIGHT_STEP, POWER_SUM],
)

CANCELLATION = Claim(
    "beyond.cancellation",
    AtMost(anytime_constant(alpha, beta), _limsup),
    {**_ANY_TAIL, _liminf: NONNEGATIVE, _limsup: NONNEGATIVE},
    where=[AtMost(_ZETA / (beta / (beta + 1)) - (_limsup - _liminf), _liminf)],
    title="Summing (b) over time leaves an inequality from which y cancels",
    rests_on=[OLD_PULL_COST, ARM_BUDGET, LEVEL, POWER_SUM, FRESH_NEGLIGIBLE],
)

_PAST_THE_FIRST_EPOCH = Ladder(160, Rational(1, 1000))


def _at_epoch_ends(growth: int) -> Expr:
    return restarted_regret(P, n, growth, 20) / epoch_end(n, growth) ** POWER


ANYTIME_LOWER_BOUND = Claim(
    "beyond.anytime-lower-bound",
    LiminfAtLeast(_at_epoch_ends(2), anytime_constant(), n),
    {P: _BETA_PRIORS, n: FROM_ONE},
    title="Without a horizon the limsup is at least the conjectured constant: argued for all, tried on doubling",
    note=(
        "For every policy it is the written argument in docs/proofs.md, whose steps this claim rests on. The formula "
        "checked here is one case: the doubling trick stays above the constant at the ends of its epochs."
    ),
    rests_on=[CANCELLATION],
    hints=[_PAST_THE_FIRST_EPOCH],
    still_true=dict.fromkeys(("constant", "exponent"), "On these priors doubling stays over 25% above the constant."),
)

_JUST_AFTER_A_BURST = Integer(3**10 * 9 // 8)
BURSTS = Claim(
    "beyond.bursts",
    AtMost(anytime_constant() * _JUST_AFTER_A_BURST**POWER, burst_regret(P, policy, _JUST_AFTER_A_BURST, 8000)),
    {
        P: Family("pure powers", STANDARD),
        policy: Family("bursts", (Bursts("bursts", 3), Bursts("capped bursts with recall", 3, budget=1))),
    },
    title="Tuned bursts of exploration, with the oracle and with recall, rise above the constant",
    note="Epochs start at the powers of 3, and the time shown comes shortly after the start of one.",
    rests_on=[ANYTIME_LOWER_BOUND],
    still_true=dict.fromkeys(("constant", "exponent"), "The change is under 2%, and the overshoot is larger."),
)

CONSTANTS_DIFFER = Claim(
    "beyond.constants-differ",
    Less(known_horizon_constant(alpha, beta), anytime_constant(alpha, beta)),
    _ANY_TAIL,
    title="Knowing the horizon is worth a constant factor",
)

LIMINF_FAILS = Claim(
    "beyond.liminf-fails",
    Eventually(Less(_at_epoch_ends(10**6), anytime_constant()), n),
    {P: _BETA_PRIORS, n: FROM_ONE},
    title="The liminf can lie below the conjectured constant",
    note="If each epoch dwarfs all before it, the policy ends each one as if it had known the horizon.",
    rests_on=[PROP3, CONSTANTS_DIFFER],
    hints=[_PAST_THE_FIRST_EPOCH],
    still_true=dict.fromkeys(("constant", "exponent"), "On these priors the dips are over 15% below the constant."),
)

CLAIMS = (
    ARM_BUDGET,
    LEVEL,
    POWER_SUM,
    BY_PARTS,
    WEIGHT_STEP,
    FRESH_NEGLIGIBLE,
    CANCELLATION,
    ANYTIME_LOWER_BOUND,
    BURSTS,
    CONSTANTS_DIFFER,
    LIMINF_FAILS,
)
