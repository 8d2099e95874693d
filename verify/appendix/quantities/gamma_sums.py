"""The sums of Lemma 2, which the regret constants are written in."""

from flint import arb
from sympy import Rational, S, Sum, factorial, gamma

from verify.appendix.notation import beta, j, m
from verify.numerics.balls import Number
from verify.numerics.special import rising
from verify.terms import quantity


def _telescoped(exponent: Number, count: Number) -> arb:
    """Γ(β+m)/(βΓ(m)m^β), as `lemma2.closed-form` has it, in a form that keeps its bits at any m."""
    return arb(rising(count, exponent)) / arb(count) ** exponent / exponent


_EXAMPLES = [(exponent, S(count)) for exponent in (Rational(1, 3), S.One, Rational(5, 2)) for count in (1, 2, 40)]

gamma_m = quantity(
    "gamma_m",
    [beta, m],
    meaning="γ(m), the normalised sum of Lemma 2",
    latex=r"\gamma_{#1}\left(#2\right)",
    definition=Sum(gamma(beta + j) / factorial(j), (j, 0, m - 1)) / m**beta,
    evaluate=_telescoped,
    examples=_EXAMPLES,
)
gamma_prime = quantity(
    "gamma_prime",
    [beta, m],
    meaning="γ′(m), the normalised sum of Lemma 2 with β+1 in place of β",
    latex=r"\gamma'_{#1}\left(#2\right)",
    definition=Sum(gamma(beta + j + 1) / factorial(j), (j, 0, m - 1)) / m ** (beta + 1),
    evaluate=lambda exponent, count: _telescoped(exponent + 1, count),
    examples=_EXAMPLES,
)
