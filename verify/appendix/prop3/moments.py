"""The moments of the prior at a large order ℓ, which stands for either target."""

from dataclasses import replace

from sympy import Derivative, Expr, Integral, Interval, Rational, Sum, Symbol, binomial, exp, gamma, log, oo

from verify.appendix.intro import TAIL
from verify.appendix.lemma1 import LEMMA1
from verify.appendix.notation import (
    FROM_ONE,
    FROM_ZERO,
    POSITIVE,
    UNIT,
    alpha,
    beta,
    ell,
    i,
    integers,
    j,
    k,
    theta,
    u,
    x,
)
from verify.appendix.priors import ALPHA, BETA, PRIORS, F, P, indicator, moment
from verify.appendix.prop3.setting import ANY_TAIL, PROOF
from verify.appendix.quantities.process import fewer_failures_given
from verify.claims import And, AtMost, Bits, Claim, Equal, Equivalent, Gap, Instances, Ladder, Tends

y = Symbol("y")

_LARGE_ORDERS = {P: PRIORS, j: FROM_ZERO, ell: integers(j + 1)}
_LADDER = Ladder(48, Rational(1, 10**4), logarithmic_error=Rational(1, 120))
_FEW_FAILURES = Instances({j: [0, 1, 3]})

FIRST_TARGET = Claim(
    "prop3.first-target",
    And(
        Equal(fewer_failures_given(theta, ell, 1), theta**ell),
        Equal(moment(P, ell, 0), Integral(F(P, u ** (1 / ell)), (u, 0, 1))),
        Equal(theta**ell, Integral(ell * y ** (ell - 1) * indicator(y < theta), (y, 0, 1))),
    ),
    {P: PRIORS, ell: FROM_ONE, theta: UNIT},
    title="The chance of reaching the first target",
    note="The third identity is for each θ. With u = y^ℓ its mean is the second, for any prior.",
    source=PROOF,
    hints=[Instances({ell: [3]}), Bits(64)],
)

GAMMA_INTEGRAL = Claim(
    "prop3.gamma-integral",
    And(
        Equal(Integral(y ** (x - 1) * exp(-y), (y, 0, oo)), gamma(x)),
        Equal(Integral((-log(u)) ** (x - 1), (u, 0, 1)), gamma(x)),
    ),
    {x: POSITIVE},
    title="Γ as an integral over the unit interval",
    source=PROOF,
)

FIRST_TARGET_INTEGRAL = Claim(
    "prop3.first-target-integral",
    Equal(Integral(alpha * (-log(u) / ell) ** beta, (u, 0, 1)), alpha * gamma(beta + 1) / ell**beta),
    {**ANY_TAIL, ell: FROM_ONE},
    title="The integral of the tail's equivalent",
    source=PROOF,
    rests_on=[GAMMA_INTEGRAL],
)

FIRST_TARGET_ASYMPTOTIC = Claim(
    "prop3.first-target-asymptotic",
    Equivalent(moment(P, ell, 0), ALPHA * gamma(BETA + 1) / ell**BETA, ell, oo),
    {P: PRIORS, ell: FROM_ONE},
    title="The chance of reaching a distant first target",
    note="The proof passes to the limit under the integral without comment. Dominated convergence allows it.",
    source=PROOF,
    rests_on=[TAIL, FIRST_TARGET, FIRST_TARGET_INTEGRAL],
    hints=[_LADDER],
)

MOMENT_EXPANSION = Claim(
    "prop3.moment-expansion",
    Equal(theta ** (ell - j) * (1 - theta) ** j, Sum(binomial(j, i) * (-1) ** i * theta ** (ell - j + i), (i, 0, j))),
    {j: FROM_ZERO, ell: integers(j), theta: UNIT},
    title="A mixed moment as an alternating sum of plain ones",
    note="For each θ. The printed identity is its mean.",
    source=PROOF,
)


def _sum_of_equivalents(constant: Expr, exponent: Expr) -> Expr:
    return Sum(binomial(j, i) * (-1) ** i * constant * gamma(exponent + 1) / (ell - j + i) ** exponent, (i, 0, j))


def moment_equivalent(constant: Expr, exponent: Expr, failures: Expr, order: Expr) -> Expr:
    """The equivalent of a moment with this many factors 1−θ."""
    return constant * exponent * gamma(exponent + failures) / order ** (exponent + failures)


_EVEN, _ODD = 1 / (2 * k) + (2 * k) ** Rational(-3, 2), 1 / (2 * k - 1) - (2 * k - 1) ** Rational(-3, 2)

EQUIVALENTS_CANCEL = Claim(
    "prop3.equivalents-cancel",
    And(
        Equivalent(_EVEN, 1 / (2 * k), k, oo),
        Equivalent(_ODD, 1 / (2 * k - 1), k, oo),
        Equivalent(_ODD - _EVEN, -2 * (2 * k) ** Rational(-3, 2), k, oo),
    ),
    {k: FROM_ONE},
    title="Equivalents cannot be subtracted",
    note=(
        "Not in the paper. The sequence 1/ℓ + (−1)^ℓ/ℓ^(3/2), shown at even and odd ℓ, is equivalent to 1/ℓ. Its first "
        "difference is not equivalent to 1/ℓ², as the argument for prop3.moment-equivalent would have it."
    ),
    source=PROOF,
)

_KERNEL = (1 - y / ell) ** (ell - j - 1)

DOMINATED_LIMIT = Claim(
    "prop3.dominated-limit",
    And(
        Tends(_KERNEL, exp(-y), ell, oo),
        AtMost(_KERNEL, exp(-y / 2)),
        Equal(Integral(alpha * y ** (beta + j - 1) * (y - j) * exp(-y), (y, 0, oo)), alpha * beta * gamma(beta + j)),
    ),
    {**ANY_TAIL, j: FROM_ZERO, y: POSITIVE, ell: Interval.open(y, oo)},
    [AtMost(2 * (j + 1), ell)],
    title="The kernel of the repaired step converges, is dominated, and gives the printed constant",
    note="Not in the paper. These are the three ingredients of dominated convergence in the repair of the next step.",
    source=PROOF,
)

MOMENT_EQUIVALENT_REPAIRED = Claim(
    "prop3.moment-equivalent.repaired",
    And(
        Equal(-Derivative((1 - y / ell) ** (ell - j) * y**j, y), _KERNEL * y ** (j - 1) * (y - j)),
        Equivalent(moment(P, ell - j, j), moment_equivalent(ALPHA, BETA, j, ell), ell, oo),
    ),
    {**_LARGE_ORDERS, y: Interval.open(0, ell)},
    title="The mixed moment by parts, with no cancellation",
    note=(
        "Put 1−θ = y/ℓ and integrate by parts: ℓ^j times the moment is the integral of F(1−y/ℓ) against the "
        "derivative shown. Then ℓ^β F(1−y/ℓ) tends to αy^β and is at most a constant times y^β, so dominated "
        "convergence gives the equivalent."
    ),
    source=PROOF,
    rests_on=[TAIL, DOMINATED_LIMIT],
    hints=[_FEW_FAILURES, _LADDER],
)

MOMENT_EQUIVALENT = Claim(
    "prop3.moment-equivalent",
    Equivalent(moment(P, ell - j, j), _sum_of_equivalents(ALPHA, BETA), ell, oo),
    _LARGE_ORDERS,
    title="Each plain moment is replaced by its equivalent",
    source=PROOF,
    rests_on=[MOMENT_EXPANSION, FIRST_TARGET_ASYMPTOTIC],
    # The sum cancels, and only a small stated error makes the checker work precisely enough to see the rate.
    hints=[_FEW_FAILURES, replace(_LADDER, error=Rational(1, 10**40)), _LADDER],
    finding=Gap(
        explanation=(
            "The alternating sum is of order ℓ^(−β−j), and each equivalent is only good to o(ℓ^−β), so for j ≥ 1 the "
            "errors could swamp it, as they do in prop3.equivalents-cancel. The conclusion is true."
        ),
        cause="equivalents inside a sum that cancels",
        correction=MOMENT_EQUIVALENT_REPAIRED,
    ),
)

MOMENT_LEMMA1 = Claim(
    "prop3.moment-lemma1",
    Equivalent(_sum_of_equivalents(alpha, beta), moment_equivalent(alpha, beta, j, ell), ell, oo),
    {**ANY_TAIL, j: FROM_ZERO, ell: integers(j + 1)},
    title="Lemma 1 at x = 1/ℓ",
    source=PROOF,
    rests_on=[LEMMA1],
)

MOMENT_NEXT = Claim(
    "prop3.moment-next",
    Equivalent(moment(P, ell - j, j + 1), moment_equivalent(ALPHA, BETA, j + 1, ell), ell, oo),
    _LARGE_ORDERS,
    title="The mixed moment with one more failure",
    source=PROOF,
    rests_on=[MOMENT_EQUIVALENT, MOMENT_LEMMA1],
    hints=[_FEW_FAILURES, _LADDER],
)
