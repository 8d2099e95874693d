"""The start of the proof of Lemma 3: the mean length of a run is at most a constant plus an integral of u^−β."""

from sympy import Expr, Integral, Interval, Max, Rational, S, Sum, oo

from verify.appendix.intro import TAIL
from verify.appendix.lemma3.cases import C_AND_EPSILON, LOWER, PRINTED_UPPER, PROOF, UPPER, WITNESS, WRONG_LIMIT
from verify.appendix.notation import OPEN_UNIT, c, delta, epsilon, t, theta, u
from verify.appendix.priors import ALPHA, BETA, PRIORS, UNIFORM, F, P, indicator
from verify.appendix.quantities.envelope import envelope_ratio
from verify.appendix.quantities.runs import conditional_run, run_tail_integral
from verify.claims import And, AtMost, BigO, Bits, Claim, Equal, Erratum, Eventually, Instances, Ladder

RUN = conditional_run(P, epsilon)

_TAIL_AT_RUN = F(P, 1 - 1 / u)
_NOT_AMONG_BEST = 1 - F(P, 1 - epsilon)
_DOMAIN = {P: PRIORS, **C_AND_EPSILON}
_SETTLING = Ladder(30, Rational(1, 10**6), logarithmic_error=Rational(1, 120))
_ANY_FACTOR = "F is equivalent to α(1−u)^β, so any factor above 1 serves in place of 2."
_UNDER_ENVELOPE = AtMost(envelope_ratio(P, c), 2)


def _layer_cake(lower: Expr, upper: Expr) -> Expr:
    return 1 + Integral(_TAIL_AT_RUN - F(P, 1 - epsilon), (u, lower, upper)) / _NOT_AMONG_BEST


_PRINTED_INTEGRAL = Integral(_TAIL_AT_RUN, (u, LOWER, PRINTED_UPPER))
_INTEGRAL = run_tail_integral(P, LOWER, UPPER)
_WITH_UPPER_LIMIT_CORRECTED = 1 + (_INTEGRAL - (UPPER - LOWER) * F(P, 1 - epsilon)) / _NOT_AMONG_BEST


def _envelope_integral(upper: Expr) -> Expr:
    return Integral(2 * ALPHA / u**BETA, (u, LOWER, upper))


MEAN = Claim(
    "lemma3.mean",
    Equal(Sum(t * theta ** (t - 1) * (1 - theta), (t, 1, oo)), 1 / (1 - theta)),
    {theta: Interval.Ropen(0, 1)},
    title="A run's mean length given θ",
    note="The length counts the failing pull. The printed step is the mean of this identity over θ ≤ 1−ε.",
    source=PROOF,
)

ENVELOPE = Claim(
    "lemma3.envelope",
    Eventually(AtMost(F(P, u), 2 * ALPHA * (1 - u) ** BETA), u, 1),
    {P: PRIORS, u: Interval.Ropen(0, 1)},
    title="Near 1 the tail is at most twice its equivalent",
    source=PROOF,
    rests_on=[TAIL],
    hints=[_SETTLING],
    still_true={"constant": _ANY_FACTOR},
)

LAYER_CAKE_CORRECTED = Claim(
    "lemma3.layer-cake.corrected",
    And(
        Equal(RUN, _layer_cake(S.One, UPPER)),
        Equal(1 / (1 - theta), 1 + Integral(indicator(1 - 1 / u < theta), (u, 1, UPPER))),
    ),
    {P: PRIORS, epsilon: OPEN_UNIT, theta: Interval(0, 1 - epsilon)},
    title="The mean length as an integral of the tail from 1 to 1/ε",
    note="The second identity is for each θ. Its mean over θ ≤ 1−ε is the first, for any prior.",
    source=PROOF,
    rests_on=[MEAN],
    hints=[Instances({epsilon: [Rational(1, 20)]}), Bits(64)],
)

_SHORT_GRID = Instances({c: [0, Rational(1, 100), S.Half], epsilon: [Rational(1, 10**6), Rational(2, 5)]})

LAYER_CAKE = Claim(
    "lemma3.layer-cake",
    Equal(RUN, _layer_cake(LOWER, PRINTED_UPPER)),
    _DOMAIN,
    [_UNDER_ENVELOPE],
    title="The mean length as an integral of the tail",
    source=PROOF,
    rests_on=[MEAN],
    finding=Erratum(
        explanation=(
            "Both limits are wrong: 1/(1−θ) ranges from 1 to 1/ε. With only the upper limit put right the equality is "
            "still false, by a bounded amount that the constant of the next line absorbs."
        ),
        cause=WRONG_LIMIT,
        witness={P: UNIFORM, **WITNESS},
        correction=LAYER_CAKE_CORRECTED,
        readings=[
            Claim(
                "lemma3.layer-cake.reading-up-to-a-constant",
                And(
                    AtMost(_WITH_UPPER_LIMIT_CORRECTED, RUN),
                    AtMost(RUN, _WITH_UPPER_LIMIT_CORRECTED + c / (1 - c)),
                ),
                _DOMAIN,
                title="With the upper limit 1/ε, the printed equality holds up to a constant",
                source=PROOF,
                rests_on=[MEAN],
                hints=[_SHORT_GRID, Bits(100)],
            )
        ],
    ),
)

DROP_TERM_CORRECTED = Claim(
    "lemma3.drop-term.corrected",
    AtMost(RUN, 1 / (1 - c) + _INTEGRAL / _NOT_AMONG_BEST),
    _DOMAIN,
    title="The bound with the upper limit 1/ε, where the constant can be 1/(1−c)",
    source=PROOF,
    rests_on=[LAYER_CAKE_CORRECTED],
    hints=[_SHORT_GRID, Bits(100)],
)

DROP_TERM = Claim(
    "lemma3.drop-term",
    BigO(Max(RUN - _PRINTED_INTEGRAL / _NOT_AMONG_BEST, 0), 1, epsilon, 0),
    _DOMAIN,
    [_UNDER_ENVELOPE],
    title="The mean length is at most a constant plus the tail's integral",
    note="Some constant C makes the printed inequality true for all small ε exactly when this excess is bounded.",
    source=PROOF,
    rests_on=[LAYER_CAKE],
    finding=Erratum(
        explanation="Up to 1/(1−ε) the integral stays bounded, and for β ≤ 1 the mean length does not.",
        cause=WRONG_LIMIT,
        witness={P: UNIFORM, c: S.Half},
        correction=DROP_TERM_CORRECTED,
    ),
)

ENVELOPE_INTEGRAL_CORRECTED = Claim(
    "lemma3.envelope-integral.corrected",
    Eventually(AtMost(run_tail_integral(P, LOWER, LOWER / delta), _envelope_integral(LOWER / delta)), c, 1),
    {P: PRIORS, delta: OPEN_UNIT, c: Interval.Ropen(0, 1)},
    title="The two integrals up to 1/ε, once c is close enough to 1",
    note="Here ε = δ(1−c), which is any ε with 1−ε > c.",
    source=PROOF,
    rests_on=[ENVELOPE],
    hints=[Instances({delta: [Rational(1, 3)]}), _SETTLING],
    still_true={"constant": _ANY_FACTOR},
)

ENVELOPE_INTEGRAL = Claim(
    "lemma3.envelope-integral",
    AtMost(_PRINTED_INTEGRAL, _envelope_integral(PRINTED_UPPER)),
    _DOMAIN,
    [_UNDER_ENVELOPE],
    title="The tail's integral is at most the envelope's",
    note="The constant and the positive denominator, which both sides share, are left out.",
    source=PROOF,
    rests_on=[ENVELOPE],
    finding=Erratum(
        explanation="For ε < c the printed upper limit lies below the lower one, and the inequality is reversed.",
        cause=WRONG_LIMIT,
        witness={P: UNIFORM, **WITNESS},
        correction=ENVELOPE_INTEGRAL_CORRECTED,
    ),
)

CLAIMS = (MEAN, ENVELOPE, LAYER_CAKE, DROP_TERM, ENVELOPE_INTEGRAL)
