"""The end of the proof of Lemma 3: the integral of u^−β, for β below, at and above 1."""

from sympy import Expr, Integral, Interval, Rational, S, log, oo

from verify.appendix.notation import OPEN_UNIT, POSITIVE, beta, c, epsilon, u
from verify.claims import And, AtMost, Claim, Equal, Erratum, Instances, Source, Tends

PROOF = Source("B.2", "proof of Lemma 3")

LOWER = 1 / (1 - c)
PRINTED_UPPER = 1 / (1 - epsilon)
UPPER = 1 / epsilon
WRONG_LIMIT = "a wrong limit of integration in Lemma 3"

C_AND_EPSILON = {c: Interval.Ropen(0, 1), epsilon: Interval.open(0, 1 - c)}
"""The proof takes c < 1 and 1−ε > c. F is defined from 0 on, so c is not negative."""
WITNESS = {c: S.Half, epsilon: Rational(1, 100)}

_PRIMITIVE = (epsilon ** (beta - 1) - (1 - c) ** (beta - 1)) / (1 - beta)
_LOGARITHMS = -log(epsilon) + log(1 - c)
_EXPLANATION = (
    "The right side is the integral up to 1/ε, and the printed upper limit is 1/(1−ε). The case β > 1 prints 1/ε, "
    "so this may be a slip of the pen or of the conversion."
)


def _integral(exponent: Expr, upper: Expr) -> Expr:
    return Integral(1 / u**exponent, (u, LOWER, upper))


BELOW_ONE_CORRECTED = Claim(
    "lemma3.case-lt1.corrected",
    Equal(_integral(beta, UPPER), _PRIMITIVE),
    {beta: OPEN_UNIT, **C_AND_EPSILON},
    title="The integral for β < 1, up to 1/ε",
    source=PROOF,
)

BELOW_ONE = Claim(
    "lemma3.case-lt1",
    Equal(_integral(beta, PRINTED_UPPER), _PRIMITIVE),
    {beta: OPEN_UNIT, **C_AND_EPSILON},
    title="The integral for β < 1",
    source=PROOF,
    finding=Erratum(
        explanation=_EXPLANATION, cause=WRONG_LIMIT, witness={beta: S.Half, **WITNESS}, correction=BELOW_ONE_CORRECTED
    ),
)

BELOW_ONE_BOUND = Claim(
    "lemma3.case-lt1-bound",
    AtMost(_PRIMITIVE, epsilon ** (beta - 1) / (1 - beta)),
    {beta: OPEN_UNIT, **C_AND_EPSILON},
    title="Its bound for β < 1",
    source=PROOF,
)

AT_ONE_CORRECTED = Claim(
    "lemma3.case-eq1.corrected",
    Equal(_integral(S.One, UPPER), _LOGARITHMS),
    C_AND_EPSILON,
    title="The integral for β = 1, up to 1/ε",
    source=PROOF,
)

AT_ONE = Claim(
    "lemma3.case-eq1",
    Equal(_integral(S.One, PRINTED_UPPER), _LOGARITHMS),
    C_AND_EPSILON,
    title="The integral for β = 1",
    source=PROOF,
    finding=Erratum(explanation=_EXPLANATION, cause=WRONG_LIMIT, witness=WITNESS, correction=AT_ONE_CORRECTED),
)

AT_ONE_BOUND = Claim(
    "lemma3.case-eq1-bound",
    AtMost(_LOGARITHMS, -log(epsilon)),
    C_AND_EPSILON,
    title="Its bound for β = 1",
    source=PROOF,
)

ABOVE_ONE = Claim(
    "lemma3.case-gt1",
    And(Equal(_integral(beta, UPPER), _PRIMITIVE), AtMost(_PRIMITIVE, (1 - c) ** (beta - 1) / (beta - 1))),
    {beta: Interval.open(1, oo), **C_AND_EPSILON},
    title="The integral for β > 1, and its bound",
    source=PROOF,
)

VANISH = Claim(
    "lemma3.cases-vanish",
    Tends(epsilon * _integral(beta, UPPER), 0, epsilon, 0),
    {beta: POSITIVE, **C_AND_EPSILON},
    title="In all three cases ε times the integral tends to 0",
    note="The proof leaves this step from its three cases to its second statement unwritten.",
    source=PROOF,
    rests_on=[BELOW_ONE, BELOW_ONE_BOUND, AT_ONE, AT_ONE_BOUND, ABOVE_ONE],
    hints=[Instances({beta: [Rational(1, 200), S.Half, 1, 2], c: [S.Half]})],
)

CLAIMS = (BELOW_ONE, BELOW_ONE_BOUND, AT_ONE, AT_ONE_BOUND, ABOVE_ONE, VANISH)
