"""A policy without a horizon that explores in bursts, and is told an arm's mean when that arm first fails.

Epochs start at the powers of `ratio`. Each sets a lower level for the gap, and opens with a burst if the best known
arm misses it: new arms are played until they fail, up to the first that meets the level or to the end of the burst's
budget. The best arm ever seen is then recalled for the rest of the epoch.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_ARMS_AT_ONCE = 32


@dataclass(frozen=True, repr=False)
class Bursts:
    """`budget` caps a burst's arms, in units of the mean number that it takes to meet the level."""

    name: str
    ratio: int
    budget: float = math.inf

    def __repr__(self) -> str:
        return self.name

    def level(self, beta: float, start: int) -> float:
        """The level that minimises the regret just after a burst, once epochs are long, for the tail x^β."""
        earlier_epochs = (self.ratio - 1) / (self.ratio ** (beta / (beta + 1)) - 1)
        return min(1.0, float(((beta + 1) / (earlier_epochs * start)) ** (1 / (beta + 1))))


def sample_burst_regrets(policy: Bursts, beta: float, n: int, runs: int, seed: int) -> NDArray[np.int64]:
    """R_n in independent runs, under the prior P(1 − θ < x) = x^β."""
    generator = np.random.default_rng(seed)
    best, failures = np.ones(runs), np.zeros(runs, dtype=np.int64)
    start = 1
    while start <= n:
        level = policy.level(beta, start)
        pulls_left = np.full(runs, min(start * policy.ratio, n + 1) - start)
        exploring, tried = np.flatnonzero(best >= level), 0
        while exploring.size and (count := math.ceil(min(_ARMS_AT_ONCE, policy.budget / level**beta - tried))) > 0:
            gaps = (1 - generator.random((exploring.size, count))) ** (1 / beta)
            runs_end = np.cumsum(1 + np.floor(generator.standard_exponential(gaps.shape) / -np.log1p(-gaps)), axis=1)
            meets = gaps < level
            started = np.cumsum(meets, axis=1) == meets
            failed = started & (runs_end <= pulls_left[exploring, None])
            failures[exploring] += failed.sum(axis=1)
            best[exploring] = np.minimum(best[exploring], np.where(failed, gaps, 1).min(axis=1))
            pulls_left[exploring] = np.maximum(pulls_left[exploring] - (runs_end * started).max(axis=1), 0)
            exploring, tried = exploring[(pulls_left[exploring] > 0) & ~meets.any(axis=1)], tried + count
        failures += generator.binomial(pulls_left, best)
        start *= policy.ratio
    return failures
