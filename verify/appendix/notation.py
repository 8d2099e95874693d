"""The appendix's symbols and their usual domains. The symbols are plain: a claim's `given` says all that is assumed."""

from sympy import Expr, Interval, Range, S, Set, oo, symbols

alpha, beta = symbols("alpha beta")
"""The tail's constants as free numbers. A claim about a prior derives its own: see `priors.ALPHA` and `priors.BETA`."""

theta, mu, u, x, z = symbols("theta mu u x z")
c, delta, epsilon = symbols("c delta epsilon")
i, j, k, m, n, s, t = symbols("i j k m n s t")
ell, ell1, ell2 = symbols("ell ell_1 ell_2")

POSITIVE = Interval.open(0, oo)
NONNEGATIVE = Interval(0, oo)
UNIT = Interval(0, 1)
OPEN_UNIT = Interval.open(0, 1)
FROM_ZERO = S.Naturals0
FROM_ONE = S.Naturals
FROM_TWO = Range(2, oo)


def integers(least: Expr | int, most: Expr | int = oo) -> Set:
    """The integers from `least` to `most`, both included. The ends may use earlier symbols."""
    return Range(least, most + 1)
