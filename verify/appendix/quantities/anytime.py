"""The anytime policy at any horizon: its regret, and what is known of the first arm that meets the targets of time t.

Lengths count successes, as in the policy. Equation (1) counts pulls, so it is given the second target ℓ2+m−1.
"""

from itertools import pairwise

from flint import arb
from sympy import Expr, Min, Sum, binomial, ceiling, floor, log, sqrt

from verify.appendix.notation import j, k, m, n, t
from verify.appendix.priors import P, moment
from verify.appendix.quantities.keeping import keep_probability, posterior_gap
from verify.appendix.quantities.targets import anytime_first_target, anytime_second_target
from verify.bandit.anytime import ceiling as bound
from verify.bandit.priors import Prior
from verify.bandit.regret import expected_regret
from verify.bandit.targets import targets
from verify.numerics.balls import Number, cached_by_precision, exact_value
from verify.terms import quantity


def first_at(time: Expr) -> Expr:
    return anytime_first_target(P, time, m)


def second_at(time: Expr) -> Expr:
    return anytime_second_target(P, time, m)


def _meeting_chance(first: Expr, second: Expr) -> Expr:
    return keep_probability(P, first, second + m - 1, m)


def _search_time(first: Expr, second: Expr) -> Expr:
    short = floor(sqrt(first))
    return (short + first * moment(P, short, 0) + (second + m) * moment(P, first, 0)) / _meeting_chance(first, second)


def _at_least(count: Number) -> int:
    """A count of thousands of digits arrives as a ball. A bound on a rising sum may be taken at its upper end."""
    return count if isinstance(count, int) else int(exact_value(arb(count).upper()).ceil())


anytime_regret = quantity(
    "anytime_regret",
    [P, n, m],
    meaning="the expected number of failures in the first n pulls of the anytime two-target policy",
    latex=r"\mathbb{E}\left[R_{#2}\right]",
    evaluate=cached_by_precision(lambda prior, horizon, failures: expected_regret(prior, horizon, failures, True)),
)

regret_ceiling = quantity(
    "regret_ceiling",
    [P, n, m, k],
    meaning=(
        "an upper bound on the anytime policy's E R_n: 1/q(n), plus m for each arm that can pass its first target, "
        "plus the sum of d(t) over t < n, with time cut into about k blocks that are each bounded by their start"
    ),
    latex=r"\overline{R}_{#2}^{\,(#4)}",
    evaluate=bound.regret_ceiling,
)

meeting_chance = quantity(
    "meeting_chance",
    [P, t, m],
    meaning="q(t): the chance that an arm has ℓ1(t) successes before its first failure and ℓ2(t) before its m-th",
    latex=r"q\left(#2\right)",
    definition=_meeting_chance(first_at(t), second_at(t)),
)

meeting_gap = quantity(
    "meeting_gap",
    [P, t, m],
    meaning="d(t): the mean of 1−θ for an arm that meets both targets of time t",
    latex=r"d\left(#2\right)",
    definition=posterior_gap(P, first_at(t), second_at(t) + m - 1, m),
)

search_time = quantity(
    "search_time",
    [P, t, m],
    meaning=(
        "a bound on the mean number of pulls that the targets of time t need to reject all arms before the first that "
        "meets them: an arm takes at most ⌊√ℓ1⌋ pulls, ℓ1 more if they all succeed, and ℓ2+m more if it passes ℓ1"
    ),
    latex=r"T\left(#2\right)",
    definition=_search_time(first_at(t), second_at(t)),
)

second_moment = quantity(
    "second_moment",
    [P, t, m],
    meaning=(
        "the mean sum of (1−θ)² over the arms, up to the first that meets the targets of time t, whose first m runs "
        "take more than ℓ2(t) pulls"
    ),
    latex=r"v\left(#2\right)",
    definition=Sum(binomial(second_at(t), j) * moment(P, second_at(t) - j, j + 2), (j, 0, Min(m - 1, second_at(t))))
    / meeting_chance(P, t, m),
)

window = quantity(
    "window",
    [P, t, m],
    meaning="h(t): a power of two near the geometric mean of t and the search time T(t), or ⌊t/4⌋ if that is less",
    latex=r"h\left(#2\right)",
    definition=Min(2 ** floor(log(t * search_time(P, t, m), 4)), floor(t / 4)),
)

_WINDOW = window(P, t, m)
# A time of thousands of digits, once computed, is a ball. The printed floors accept one, and the exact roots do not.
_EARLIER_TARGETS = [target(t - 3 * _WINDOW).unfolded() for target in (first_at, second_at)]

unsettled_bound = quantity(
    "unsettled_bound",
    [P, t, m],
    meaning=(
        "a bound on the chance that pull t does not exploit the first arm A that meets the targets of time t. With "
        "h = h(t) it does, unless another arm came first at time t−3h, or the first m runs of an arm "
        "up to A take h pulls, or the arms before A take h pulls to reject"
    ),
    latex=r"u\left(#2\right)",
    definition=1
    - (meeting_chance(P, t, m) - keep_probability(P, 0, _WINDOW - 1, m)) / _meeting_chance(*_EARLIER_TARGETS)
    + _search_time(*_EARLIER_TARGETS) / _WINDOW,
)


def _first_target_chances(prior: Prior, arms: Number, failures: int) -> arb:
    """The terms fall like i^(−β/(β+2)), as d(t) would if β were 2/β. Only the order matters, so few blocks do."""
    ends = bound.block_ends(_at_least(arms), 2 / float(prior.beta), blocks=2)
    return sum(
        (end - start) * arb(prior.moment(targets(prior, start + 1, failures, anytime=True)[0], 0))
        for start, end in pairwise(ends)
    )


first_target_chances = quantity(
    "first_target_chances",
    [P, k, m],
    meaning="an upper bound on the sum of E θ^ℓ1(i) over i ≤ k, in blocks that are each bounded by their first term",
    latex=r"\overline{S}\left(#2\right)",
    evaluate=_first_target_chances,
)

MOST_ARMS = ceiling(1 / meeting_chance(P, n, m))
"""A whole number that is at least the mean number of arms explored by time n."""
