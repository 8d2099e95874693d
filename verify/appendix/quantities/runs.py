"""The first run of an arm that is not among the best. Its length L includes the failing pull."""

from sympy import Expr, Integral, Rational, S, log, symbols

from verify.appendix.notation import epsilon, theta, u
from verify.appendix.priors import PRIORS, F, P, indicator, mass_below, mean, termwise
from verify.bandit.priors import Prior
from verify.numerics.arithmetic import reciprocal
from verify.numerics.balls import Number
from verify.terms import quantity

start, end = symbols("a b")


def _for_power(power: Expr, least_gap: Expr) -> Expr:
    return -log(least_gap) if power == 1 else power * (1 - least_gap ** (power - 1)) / (power - 1)


restricted_run = quantity(
    "restricted_run",
    [P, epsilon],
    meaning="the mean of L·1{θ ≤ 1−ε}, where L has mean 1/(1−θ) given θ",
    latex=r"\mathbb{E}\left[L;\ 1 - \theta \ge #2\right]",
    definition=mean(indicator(theta <= 1 - epsilon) / (1 - theta)),
    evaluate=lambda prior, least_gap: prior.partial_moment(0, -1, least_gap, None),
    closed_form=lambda prior, least_gap: termwise(
        prior, lambda power: _for_power(power, least_gap), lambda at: indicator(least_gap <= at) / at
    ),
    examples=[(prior, gap) for prior in PRIORS.members for gap in (Rational(1, 50), S.Half)],
)

conditional_run = quantity(
    "conditional_run",
    [P, epsilon],
    meaning="the mean length of an arm's first run, its failure included, given θ ≤ 1−ε",
    latex=r"\mathbb{E}\left[L \mid 1 - \theta \ge #2\right]",
    definition=restricted_run(P, epsilon) / (1 - mass_below(P, epsilon)),
)


def _by_fubini(prior: Prior, lower: Number, upper: Number) -> Number:
    """An arm counts for as much of the range as lies below 1/(1−θ)."""
    band = (reciprocal(upper), reciprocal(lower))
    partly = prior.partial_moment(0, -1, *band) - lower * prior.partial_moment(0, 0, *band)
    return (upper - lower) * prior.mass_below(band[0]) + partly


run_tail_integral = quantity(
    "run_tail_integral",
    [P, start, end],
    meaning="the integral of F(1 − 1/u) from a to b, for 1 ≤ a ≤ b",
    latex=r"\int_{#2}^{#3} F\left(1 - \frac{1}{u}\right) du",
    definition=Integral(F(P, 1 - 1 / u), (u, start, end)),
    evaluate=_by_fubini,
    examples=[(prior, Rational(3, 2), S(12)) for prior in PRIORS.members],
)
