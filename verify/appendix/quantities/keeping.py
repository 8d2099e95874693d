"""The arm that is kept, by the sums that Proposition 3 derives from its equation (1).

The targets count pulls here: U = 1 means no failure in the first ℓ1 pulls, and fewer than m in the first ℓ2.
"""

from sympy import Sum, binomial

from verify.appendix.notation import ell1, ell2, j, m
from verify.appendix.priors import P, moment
from verify.terms import quantity

keep_probability = quantity(
    "keep_probability",
    [P, ell1, ell2, m],
    meaning="P(U = 1): the chance that an arm has no failure in its first ℓ1 pulls and fewer than m in its first ℓ2",
    latex=r"\mathbb{P}_{#2, #3}\left(U = 1\right)",
    definition=Sum(binomial(ell2 - ell1, j) * moment(P, ell2 - j, j), (j, 0, m - 1)),
)
kept_gap = quantity(
    "kept_gap",
    [P, ell1, ell2, m],
    meaning="the mean of (1−θ)·1{U = 1}, with targets that count pulls",
    latex=r"\mathbb{E}_{#2, #3}\left[1 - \theta;\ U = 1\right]",
    definition=Sum(binomial(ell2 - ell1, j) * moment(P, ell2 - j, j + 1), (j, 0, m - 1)),
)
posterior_gap = quantity(
    "posterior_gap",
    [P, ell1, ell2, m],
    meaning="the mean of 1−θ given U = 1, with targets that count pulls",
    latex=r"\mathbb{E}_{#2, #3}\left[1 - \theta \mid U = 1\right]",
    definition=kept_gap(P, ell1, ell2, m) / keep_probability(P, ell1, ell2, m),
)
