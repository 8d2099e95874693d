"""The two statements of Lemma 3."""

from sympy import Eq, Expr, Piecewise, Rational, Symbol, exp, log, oo

from verify.appendix.intro import TAIL
from verify.appendix.lemma3 import cases, integral_bound
from verify.appendix.notation import FROM_TWO, OPEN_UNIT, epsilon, k
from verify.appendix.priors import BETA, PRIORS, UNIFORM, F, P
from verify.appendix.quantities.runs import conditional_run
from verify.claims import BigO, Claim, Domain, Erratum, Family, Ladder, Source, Tends

_LEMMA = Source("B.2", "Lemma 3")
_EVERY_SEQUENCE = "A limit as ε → 0 is the same statement as one along every positive sequence that tends to 0."

epsilon_k = Symbol("epsilon_k")
_SCALE = k ** (-1 / (BETA + 1))
_RATE = Piecewise((k ** ((1 - BETA) / (BETA + 1)), BETA < 1), (log(k), Eq(BETA, 1)), (1, True))
_RATES = BigO(conditional_run(P, epsilon_k), _RATE, k, oo)
_SETTLING = Ladder(
    48, Rational(1, 1000), logarithmic_error=Rational(1, 100), stretch=Piecewise((16, Eq(BETA, 1)), (BETA + 1, True))
)
"""ε_k goes down to about 10^−48, and much further at β = 1, where the ratio settles only like 1/ln k."""
_RATE_IN_EPSILON = Piecewise((epsilon ** (BETA - 1), BETA < 1), (-log(epsilon), Eq(BETA, 1)), (1, True))
_AT_MOST_SCALE = BigO(epsilon_k, _SCALE, k, oo)
_AT_LEAST_SCALE = BigO(_SCALE, epsilon_k, k, oo)


def _over_sequences(*sequences: Expr) -> dict[Symbol, Domain]:
    return {P: PRIORS, k: FROM_TWO, epsilon_k: Family("positive sequences", sequences)}


DENOMINATOR = Claim(
    "lemma3.denominator",
    Tends(F(P, 1 - epsilon), 0, epsilon, 0),
    {P: PRIORS, epsilon: OPEN_UNIT},
    title="The conditioning event becomes certain",
    note=_EVERY_SEQUENCE,
    source=cases.PROOF,
    rests_on=[TAIL],
    hints=[Ladder(48, Rational(1, 10**4))],
)

_BOUNDS = [cases.BELOW_ONE_BOUND, cases.AT_ONE_BOUND, cases.ABOVE_ONE, DENOMINATOR]
_CORRECTED_STEPS = [
    integral_bound.DROP_TERM_CORRECTED,
    integral_bound.ENVELOPE_INTEGRAL_CORRECTED,
    cases.BELOW_ONE_CORRECTED,
    cases.AT_ONE_CORRECTED,
    *_BOUNDS,
]

RATES_CORRECTED = Claim(
    "lemma3.rates.corrected",
    _RATES,
    _over_sequences(_SCALE / 2, _SCALE ** Rational(1, 2)),
    [Tends(epsilon_k, 0, k, oo), _AT_LEAST_SCALE],
    title="The three rates, for a sequence that tends to 0 no faster than k^(−1/(β+1))",
    source=_LEMMA,
    rests_on=_CORRECTED_STEPS,
    hints=[_SETTLING],
)

RATES = Claim(
    "lemma3.rates",
    _RATES,
    _over_sequences(_SCALE / 2, 1 / k, exp(-k)),
    [_AT_MOST_SCALE],
    title="Lemma 3: how fast the mean length of a run grows",
    source=_LEMMA,
    rests_on=[integral_bound.DROP_TERM, integral_bound.ENVELOPE_INTEGRAL, cases.BELOW_ONE, cases.AT_ONE, *_BOUNDS],
    finding=Erratum(
        explanation=(
            "A smaller ε_k admits arms with longer runs, so for β ≤ 1 the rates need a lower bound on ε_k and the "
            "lemma assumes an upper one. Theorem 2 uses only sequences of exactly the stated order."
        ),
        cause="Lemma 3 bounds its sequence from the wrong side",
        witness={P: UNIFORM, epsilon_k: exp(-k)},
        correction=RATES_CORRECTED,
        readings=[
            Claim(
                "lemma3.rates.reading-exact-order",
                _RATES,
                _over_sequences(_SCALE * (k + 1) / (3 * k)),
                [_AT_MOST_SCALE, _AT_LEAST_SCALE],
                title="The printed rates, if the O of the hypothesis means the exact order",
                still_true={"direction": "For such a sequence the three rates are exact orders too."},
                source=_LEMMA,
                rests_on=_CORRECTED_STEPS,
                hints=[_SETTLING],
            ),
            Claim(
                "lemma3.rates.reading-in-epsilon",
                BigO(integral_bound.RUN, _RATE_IN_EPSILON, epsilon, 0),
                {P: PRIORS, epsilon: OPEN_UNIT},
                title="The rates in terms of ε itself, which for β > 1 is the printed statement",
                note=f"This is what the three cases of the proof give. {_EVERY_SEQUENCE}",
                still_true={"direction": "In terms of ε the three rates are exact orders."},
                source=_LEMMA,
                rests_on=_CORRECTED_STEPS,
                hints=[_SETTLING],
            ),
        ],
    ),
)

VANISHING = Claim(
    "lemma3.vanishing",
    Tends(epsilon * integral_bound.RUN, 0, epsilon, 0),
    {P: PRIORS, epsilon: OPEN_UNIT},
    title="Lemma 3: the mean length of a run is small beside 1/ε",
    note=_EVERY_SEQUENCE,
    source=_LEMMA,
    rests_on=[integral_bound.DROP_TERM, integral_bound.ENVELOPE_INTEGRAL, cases.VANISH, DENOMINATOR],
    hints=[Ladder(48, Rational(1, 10**4))],
)
