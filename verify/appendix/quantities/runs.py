"""The first run of an arm that is not among the best. Its length L includes the failing pull."""

from sympy import Expr, Rational, S, log

from verify.appendix.notation import epsilon, theta
from verify.appendix.priors import PRIORS, F, P, indicator, mean, termwise
from verify.terms import quantity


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
    definition=restricted_run(P, epsilon) / (1 - F(P, 1 - epsilon)),
)
