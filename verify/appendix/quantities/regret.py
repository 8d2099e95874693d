"""The exact expected regret of the two-target policy with a known horizon."""

from verify.appendix.notation import m, n
from verify.appendix.priors import P
from verify.bandit.regret import expected_regret
from verify.numerics.balls import cached_by_precision
from verify.terms import quantity

regret = quantity(
    "regret",
    [P, n, m],
    meaning="the expected number of failures in n pulls of the two-target policy that knows n, at the printed targets",
    latex=r"\mathbb{E}\left[R_{#2}\right]",
    evaluate=cached_by_precision(expected_regret),
)
