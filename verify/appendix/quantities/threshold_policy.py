"""The random variables at the end of Theorem 2, simulated on the process at a long horizon."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from flint import arb

from verify.appendix.notation import n, s, u
from verify.appendix.priors import P
from verify.appendix.quantities.simulated import runs
from verify.bandit.priors import Prior
from verify.numerics.balls import Number
from verify.numerics.confidence import confidence_ball
from verify.terms import Quantity, quantity

if TYPE_CHECKING:
    from verify.bandit.simulation.threshold import ThresholdRuns

_SIMULATED = ", over r simulated runs of the threshold policy and of the search for the first arm A above u"


@lru_cache(maxsize=8)
def _played(prior: Prior, horizon: int, level_gap: float, count: int, seed: int) -> "ThresholdRuns":
    from verify.bandit.simulation.threshold import threshold_runs  # Imports Numba, which most checks never need.

    return threshold_runs(prior, horizon, level_gap, count, seed)


def _sample_mean(name: str, meaning: str, latex: str, of_runs: Callable[["ThresholdRuns", int], Any]) -> type[Quantity]:
    def estimate(prior: Prior, horizon: int, level: Number, count: int, *, seed: int) -> arb:
        values = of_runs(_played(prior, horizon, float(1 - level), count, seed), horizon)
        return confidence_ball(values.mean(), values.std(ddof=1) / math.sqrt(count))

    return quantity(name, [P, n, u, runs], meaning=meaning + _SIMULATED, latex=latex, evaluate=estimate, sampled=True)


def _quick_share(prior: Prior, horizon: int, level: Number, count: int, budget: Number, *, seed: int) -> arb:
    """A share near 1 says little of its own variance, so this takes the largest that a share can have."""
    times = _played(prior, horizon, float(1 - level), count, seed).search_time
    return confidence_ball(float((times <= float(budget)).mean()), 1 / (2 * math.sqrt(count)))


simulated_explored = _sample_mean(
    "simulated_explored",
    "the mean number K_n of arms taken",
    r"\widehat{\mathbb{E}} K_{#2}",
    lambda played, horizon: played.explored,
)
simulated_failures = _sample_mean(
    "simulated_failures",
    "the mean number of failures",
    r"\widehat{\mathbb{E}} R_{#2}",
    lambda played, horizon: played.regret,
)
simulated_search_time = _sample_mean(
    "simulated_search_time",
    "the mean of T = L(1) + … + L(A − 1)",
    r"\widehat{\mathbb{E}} T\left(#3\right)",
    lambda played, horizon: played.search_time,
)
simulated_split = _sample_mean(
    "simulated_split",
    "the mean of K_n + (n − T)(1 − θ_A)",
    r"\widehat{\mathbb{E}}\left[K_{#2} + \left(#2 - T\right)\left(1 - \theta_{A\left(#3\right)}\right)\right]",
    lambda played, horizon: played.explored + (horizon - played.search_time) * played.selected_gap,
)
simulated_quick = quantity(
    "simulated_quick",
    [P, n, u, runs, s],
    meaning="the share of runs with T ≤ s" + _SIMULATED,
    latex=r"\widehat{\mathbb{P}}\left(T\left(#3\right) \le #5\right)",
    evaluate=_quick_share,
    sampled=True,
)
