"""Lemma 2: the sum of Γ(β+j)/j! over j < m grows like m^β/β."""

from sympy import Expr, Integral, Interval, Rational, S, Sum, factorial, gamma, oo

from verify.appendix.notation import FROM_ONE, POSITIVE, beta, j, m, u
from verify.claims import And, Claim, Equal, Equivalent, Erratum, Instances, Ladder, Source, Statement, Tends

_PROOF = Source("A", "proof of Lemma 2")

_SUMMAND = gamma(beta + j) / factorial(j)
_SUM = Sum(_SUMMAND, (j, 0, m - 1))
_SHORT_LADDER = Ladder(6, Rational(1, 300))
_INTEGRAL = Integral(u ** (beta - 1), (u, 0, 1))

TERM = Claim(
    "lemma2.term",
    Equivalent(_SUMMAND, j ** (beta - 1), j, oo),
    {beta: POSITIVE, j: FROM_ONE},
    title="The summand grows like a power",
    source=_PROOF,
)


def _as_riemann_sum(first: Expr) -> Statement:
    riemann_sum = Sum((j / m) ** (beta - 1), (j, first, m - 1)) / m
    return And(Equivalent(_SUM / m**beta, riemann_sum, m, oo), Tends(riemann_sum, _INTEGRAL, m, oo))


RIEMANN_CORRECTED = Claim(
    "lemma2.riemann.corrected",
    _as_riemann_sum(S.One),
    {beta: POSITIVE, m: FROM_ONE},
    title="The Riemann sum, started at j = 1",
    source=_PROOF,
    rests_on=[TERM],
    hints=[Instances({beta: [S.Half, 1, 2]}), _SHORT_LADDER],
)

RIEMANN = Claim(
    "lemma2.riemann",
    _as_riemann_sum(S.Zero),
    {beta: POSITIVE, m: FROM_ONE},
    title="The sum has the limit of a Riemann sum",
    source=_PROOF,
    rests_on=[TERM],
    finding=Erratum(
        explanation="For β < 1 the term j = 0 of the Riemann sum is infinite at every m. Leaving it out costs nothing.",
        cause="a Riemann sum that starts at a pole",
        witness={beta: S.Half},
        correction=RIEMANN_CORRECTED,
        readings=[
            Claim(
                "lemma2.riemann.reading-bounded",
                _as_riemann_sum(S.Zero),
                {beta: Interval(1, oo), m: FROM_ONE},
                title="The printed step for β ≥ 1, with 0⁰ = 1",
                source=_PROOF,
                rests_on=[TERM],
                hints=[Instances({beta: [1, 2]}), _SHORT_LADDER],
            )
        ],
    ),
)

INTEGRAL = Claim(
    "lemma2.integral",
    Equal(_INTEGRAL, 1 / beta),
    {beta: POSITIVE},
    title="The limiting integral",
    source=_PROOF,
)

CLOSED_FORM = Claim(
    "lemma2.closed-form",
    Equal(_SUM, gamma(beta + m) / (beta * gamma(m))),
    {beta: POSITIVE, m: FROM_ONE},
    title="The sum telescopes",
    note="Not in the paper. It gives the lemma without a Riemann sum, and it is how γ(m) is evaluated at large m.",
    source=Source("A", "Lemma 2"),
)

LEMMA2 = Claim(
    "lemma2",
    Tends(_SUM / m**beta, 1 / beta, m, oo),
    {beta: POSITIVE, m: FROM_ONE},
    title="Lemma 2: the limit of the Γ sum",
    source=Source("A", "Lemma 2"),
    rests_on=[TERM, RIEMANN, INTEGRAL],
    hints=[Instances({beta: [Rational(1, 3), 1, Rational(5, 2)]}), Ladder(30, Rational(1, 10**9))],
)

CLAIMS = (LEMMA2, CLOSED_FORM, TERM, RIEMANN, INTEGRAL)
