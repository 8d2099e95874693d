"""From the regret at a finite horizon to the constant at a fixed m, and from that to the constant of Proposition 4."""

from sympy import Rational, S, ceiling, log, oo

from verify.appendix.lemma2 import LEMMA2
from verify.appendix.notation import FROM_TWO, POSITIVE, alpha, beta, integers, m, n
from verify.appendix.priors import ALPHA, BETA, PRIORS, SQUARE, SQUARE_ROOT, STANDARD, UNIFORM, P
from verify.appendix.prop4.decomposition import DECOMPOSITION
from verify.appendix.prop4.exploitation import CONDITIONAL_MEAN, CONDITIONING, FIRST_MEETING_ARM, INTEGRAL, RIEMANN
from verify.appendix.prop4.exploration import COUPLING, EXPLORED, FIRST_TARGET_SUM
from verify.appendix.prop4.setting import LARGE_HORIZONS, POWER, PROOF, STRETCH, final_constant, fixed_m_constant
from verify.appendix.quantities.anytime import anytime_regret, regret_ceiling
from verify.appendix.quantities.gamma_sums import gamma_m, gamma_prime
from verify.appendix.quantities.simulated import simulated_anytime_regret
from verify.claims import And, AtMost, Claim, Equal, Family, Instances, Ladder, Source, Tends, Within
from verify.terms import quantity

_ANY_TAIL = {alpha: POSITIVE, beta: POSITIVE, m: FROM_TWO}
_blocks = quantity(
    "blocks",
    [P, n],
    meaning="the bound's number of blocks. Any that grows would do, and this is about 300 at the top of every ladder",
    latex=r"b(#2)",
    definition=ceiling(32 * log(n) / STRETCH),
)
_REACHES_FIXED_M = Tends(regret_ceiling(P, n, m, _blocks(P, n)) / n**POWER, fixed_m_constant(ALPHA, BETA), n, oo)
_CEILING_LADDER = Ladder(4, Rational(1, 125), logarithmic_error=Rational(1, 125), var=n, stretch=STRETCH)
_FROM_THE_CEILING = (
    "The exact regret is out of reach at these horizons, so the limit is followed on an upper bound that holds at "
    "every n (prop4.ceiling), which gives the printed limsup. The rate seen is that of the bound's blocks."
)

CEILING = Claim(
    "prop4.ceiling",
    AtMost(anytime_regret(P, n, m), regret_ceiling(P, n, m, 100)),
    {P: PRIORS, m: integers(2, 5), n: integers(1, 1000)},
    title="An upper bound on the regret at every horizon",
    note=(
        "Not in the paper. It is the decomposition with each term bounded as in the repairs of this proof, and here "
        "it is held to the exact regret of the policy."
    ),
    source=PROOF,
    rests_on=[FIRST_MEETING_ARM],
    hints=[Instances({m: [2, 5], n: [1, 10, 100]}), Instances({P: STANDARD, m: [3], n: [1000]})],
    still_true={"constant": "Up to n = 1000 the bound is far more than 1% above the regret."},
)

_RUNS = 30_000

CEILING_SIMULATED = Claim(
    "prop4.ceiling-simulated",
    Within(
        simulated_anytime_regret(P, n, m, _RUNS) / n**POWER, regret_ceiling(P, n, m, 1000) / n**POWER, Rational(1, 15)
    ),
    {P: Family("simulated priors", STANDARD), n: integers(10**9), m: FROM_TWO},
    title="At a long horizon the upper bound is close to the simulated regret",
    note="Not in the paper. The margin allows for two half-widths and for the bound's own excess, of about 1%.",
    source=PROOF,
    rests_on=[CEILING],
    hints=[
        Instances({P: [SQUARE_ROOT], n: [10**12], m: [3]}),
        Instances({P: [UNIFORM, SQUARE], n: [10**9], m: [3]}),
    ],
    still_true={"constant": "The change is smaller than the margin."},
)

FIXED_M = Claim(
    "prop4.fixed-m",
    _REACHES_FIXED_M,
    LARGE_HORIZONS,
    title="The regret constant at a fixed m",
    note=_FROM_THE_CEILING,
    source=PROOF,
    rests_on=[
        DECOMPOSITION,
        COUPLING,
        EXPLORED,
        FIRST_TARGET_SUM,
        CONDITIONING,
        CONDITIONAL_MEAN,
        RIEMANN,
        INTEGRAL,
        CEILING,
    ],
    hints=[Instances({m: [2]}), _CEILING_LADDER],
)

UNIFORM_CASE = Claim(
    "prop4.uniform-case",
    Equal(fixed_m_constant(S.One, S.One), 2 + 1 / m),
    {m: FROM_TWO},
    title="For the uniform prior the constant is the main paper's",
    note="Not in the appendix.",
    source=PROOF,
)

_FACTORED = (
    (beta / alpha) ** (1 / (beta + 1)) / (gamma_m(beta, m) * beta) * (1 / beta + gamma_prime(beta, m) * (beta + 1))
)

FINAL_ALGEBRA = Claim(
    "prop4.final-algebra",
    Equal(fixed_m_constant(alpha, beta), _FACTORED),
    _ANY_TAIL,
    title="The two terms have a common factor",
    source=PROOF,
)

M_LIMIT = Claim(
    "prop4.m-limit",
    And(
        Tends(beta * gamma_m(beta, m), 1, m, oo),
        Tends((beta + 1) * gamma_prime(beta, m), 1, m, oo),
        Tends(_FACTORED, final_constant(alpha, beta), m, oo),
    ),
    _ANY_TAIL,
    title="As m grows, the factored form tends to the constant",
    source=PROOF,
    rests_on=[LEMMA2],
)

PROP4 = Claim(
    "prop4",
    And(_REACHES_FIXED_M, Tends(fixed_m_constant(ALPHA, BETA), final_constant(ALPHA, BETA), m, oo)),
    LARGE_HORIZONS,
    title="Proposition 4: the regret constant without a known horizon",
    note=f"The iterated limit is taken one variable at a time. {_FROM_THE_CEILING}",
    source=Source("C.1", "Proposition 4"),
    rests_on=[FIXED_M, FINAL_ALGEBRA, M_LIMIT],
    hints=[Instances({m: [3]}), _CEILING_LADDER, Ladder(30, Rational(1, 10**28), var=m)],
)

CLAIMS = (CEILING, CEILING_SIMULATED, FIXED_M, UNIFORM_CASE, FINAL_ALGEBRA, M_LIMIT)
