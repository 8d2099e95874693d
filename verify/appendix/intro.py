"""The standing hypothesis on the prior."""

from sympy import Interval, Rational, log, oo, symbols

from verify.appendix.notation import OPEN_UNIT, u, x
from verify.appendix.priors import ALPHA, BETA, PRIORS, F, P
from verify.claims import And, Claim, Equivalent, Ladder, NonDecreasing, Source, Tends

_SOURCE = Source("Introduction", "opening paragraph")

TAIL = Claim(
    "intro.tail",
    Equivalent(F(P, u), ALPHA * (1 - u) ** BETA, u, 1),
    {P: PRIORS, u: Interval.Ropen(0, 1)},
    title="Every prior in use has the assumed tail",
    note="A hypothesis of the paper, checked here so that no prior is tried on a step that does not cover it.",
    source=_SOURCE,
    hints=[Ladder(60, Rational(1, 10**4), logarithmic_error=Rational(1, 120))],
)

below_one, from_one = symbols("b_1 b_2")
_SLOWLY_VARYING_TAIL = x * (1 - log(x))

SUPPORT = Claim(
    "intro.support",
    And(
        NonDecreasing(_SLOWLY_VARYING_TAIL, x),
        Tends(_SLOWLY_VARYING_TAIL / x**below_one, 0, x, 0),
        Tends(_SLOWLY_VARYING_TAIL / x**from_one, oo, x, 0),
    ),
    {below_one: OPEN_UNIT, from_one: Interval(1, oo), x: Interval.Lopen(0, 1)},
    title="A support that contains 1 does not give the assumed tail",
    note=(
        "The opening sentence speaks of every prior whose support contains 1, and the results need more. "
        "With x = 1−u, this tail has such a support and fits no α and β."
    ),
    source=_SOURCE,
)

CLAIMS = (TAIL, SUPPORT)
