"""When the anytime targets rise."""

import numpy as np
from flint import arb
from numpy.typing import NDArray

from verify.bandit.priors import Prior
from verify.bandit.targets import targets
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate

Times = NDArray[np.int64]


def passing_times(prior: Prior, n: int, m: int, stage: int, count: int) -> Times:
    """For each L < count, the first pull at which target `stage` (0 or 1) exceeds L, or n + 1 if that is later."""
    times = np.full(count, n + 1, dtype=np.int64)
    with precision(96):
        rate, degree = (arb(evaluate(term, {})) for term in (prior.alpha / prior.beta, prior.beta + 2 - stage))
        for level in range(min(count, targets(prior, n, m, anytime=True)[stage])):
            moment = (arb(level + 1) / m**stage) ** degree / rate
            time = max(1, int(moment.lower().ceil().unique_fmpz()))
            if not moment <= time and targets(prior, time, m, anytime=True)[stage] <= level:
                time += 1
            times[level] = time
    return times


def least_passing(times: Times, lag: int, n: int) -> list[int]:
    """For an arm that starts after t < n pulls, the least L that passes a test held at pull t + L + lag.

    A target is a concave power of the time, so every greater L passes too. An L whose test comes after pull n may
    count either way.
    """
    failing_from = np.maximum.accumulate(times - np.arange(len(times)) - lag)
    return reached(failing_from, n)


def reached(times: Times, n: int) -> list[int]:
    """For each t < n, how many of these rising times are at most t."""
    counts: list[int] = np.searchsorted(times, np.arange(n), side="right").tolist()
    return counts
