"""The sine prior, with tail (1 + cos πu)/2."""

from itertools import count

import sympy as sp
from flint import arb, ctx

from verify.bandit.priors.accuracy import accurately
from verify.bandit.priors.continuous import Continuous
from verify.numerics import special
from verify.numerics.arithmetic import tidy
from verify.numerics.balls import Number
from verify.terms import GAP


class _Sine(Continuous):
    def moment(self, s: Number, f: Number) -> Number:
        return accurately(lambda: _series(s, f))

    def shortfall(self, z: Number) -> Number:
        return accurately(lambda: (z - arb(z).sin_pi() / arb.pi()) / 2)

    def run_length(self, length: int) -> Number:
        return accurately(lambda: _series(0, -1) - _series(length, -1))


def _series(s: Number, f: Number) -> arb:
    """Integrate the Taylor series of the density term by term. What is left out is at most its first term."""
    square = arb.pi() ** 2
    total, term = arb(0), square / 2 * special.beta(tidy(s + 1), tidy(f + 2))
    negligible = abs(term) / 2**ctx.prec
    for k in count(2, 2):
        total += term
        term *= -square * ((f + k) * (f + k + 1)) / (k * (k + 1) * (s + f + k + 1) * (s + f + k + 2))
        if abs(term) < negligible or k > ctx.prec:
            break
    return total + term * arb(0, 1)


SINE = _Sine(sp.sin(sp.pi * GAP / 2) ** 2, sp.pi / 2 * sp.sin(sp.pi * GAP), (sp.pi**2 / 4, sp.Integer(2)), sp.S.One)
