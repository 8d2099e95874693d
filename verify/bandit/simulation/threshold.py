"""Runs of the oracle's threshold policy from the proof of Theorem 2, arm by arm.

The policy plays each new arm until it fails and is then told its mean. With k pulls left it keeps the best known arm
if that arm's mean exceeds μ_k. The same arms also give the search for the first arm A above a fixed level.
"""

import math
from typing import NamedTuple

import numpy as np

from verify.bandit.bellman import threshold_gap
from verify.bandit.priors import Prior
from verify.bandit.simulation.arms import Arms, arm_tables, draw_arm, failure_probability
from verify.bandit.simulation.compiler import Floats, compiled, kernel
from verify.bandit.simulation.counts import binomial
from verify.bandit.simulation.density import rate_law
from verify.bandit.simulation.generator import State, key_of, restart
from verify.numerics.balls import precision

_SOLVED_THRESHOLDS = 40
"""Between these, log(1 − μ_k) is taken to be linear in log k, as it is in the limit."""


class ThresholdRuns(NamedTuple):
    """For each run: K_n, R_n, the pulls T of the arms before A, and 1 − θ_A."""

    explored: Floats
    regret: Floats
    search_time: Floats
    selected_gap: Floats


def threshold_runs(prior: Prior, n: int, level_gap: float, runs: int, seed: int) -> ThresholdRuns:
    """A is the first arm with 1 − θ < `level_gap`. A run costs one draw for each arm up to K_n or A."""
    pulls = np.unique(np.rint(np.geomspace(1, n, _SOLVED_THRESHOLDS)))
    with precision(64):
        gaps = np.array([float(threshold_gap(prior, int(left))) for left in pulls])
    results, arms = np.empty((len(ThresholdRuns._fields), runs)), arm_tables(rate_law(prior, n), [0])
    _fill(results, key_of(seed), np.empty(4, np.uint64), n, -math.log1p(-level_gap), arms, pulls, gaps)
    return ThresholdRuns(*results)


@compiled
def _kept_with(gap: float, pulls: Floats, gaps: Floats) -> float:
    """The most pulls left at which an arm with this gap is kept."""
    if gap >= gaps[0]:
        return 0.0
    for node in range(1, len(gaps)):
        if gap >= gaps[node]:
            share = math.log(gaps[node - 1] / gap) / math.log(gaps[node - 1] / gaps[node])
            return float(pulls[node - 1] * (pulls[node] / pulls[node - 1]) ** share)
    return float(pulls[-1])


@kernel
def _fill(
    results: Floats, key: State, state: State, n: int, level_rate: float, arms: Arms, pulls: Floats, gaps: Floats
) -> None:
    for run in range(results.shape[1]):
        restart(state, key, run)
        time = taken = 0
        best, kept_with, exploring, searching = math.inf, 0.0, True, True
        while exploring or searching:
            rate, streak = draw_arm(state, arms, 0)
            if searching and rate < level_rate:
                searching, results[2, run], results[3, run] = False, time, failure_probability(rate)
            time, taken = time + streak + 1, taken + 1
            if rate < best:
                best, kept_with = rate, _kept_with(failure_probability(rate), pulls, gaps)
            if exploring and n - time <= kept_with:
                later = binomial(state, n - time, failure_probability(best)) if time <= n else -1
                exploring, results[0, run], results[1, run] = False, taken, taken + later
