"""The policies' rules read plainly, one pull at a time. Only the priors and targets are shared with the simulation."""

import math
import re
from fractions import Fraction
from functools import cache

import numpy as np
from numba import njit
from sympy import lambdify

from verify.bandit.priors import parse_prior
from verify.bandit.targets import targets
from verify.terms import GAP

TWO_TARGET, ANYTIME, ONE_FAILURE, RUN, CBT = range(5)
_BETA_NAMES = {"uniform": "beta:1,1", "concentrated": "beta:100,100"}


@njit
def play(rule, n, m, first_targets, second_targets, level, means, rng, runs):
    """R_n of up to `runs` runs that take their arms from `means` in turn, and how many ended while exploring."""
    regrets, arm, exploring_at_the_end = np.zeros(runs, np.int64), 0, 0
    for run in range(runs):
        if arm + n >= len(means):
            return regrets[:run], exploring_at_the_end
        leave = True
        for t in range(1, n + 1):
            if leave:
                arm += 1
                successes = failures = first_count = second_count = 0
                exploited = leave = False
            failed = rng.random() >= means[arm]
            successes += not failed
            failures += failed
            regrets[run] += failed
            if exploited:
                leave = rule == ANYTIME and (first_count < first_targets[t] or second_count < second_targets[t])
            elif not failed:
                continue
            elif rule == ONE_FAILURE:
                leave = True
            elif rule == RUN:
                leave = successes < level
                exploited = not leave
            elif rule == CBT:
                pulls, b = successes + failures, math.log(math.log(n))
                x = failures / pulls
                leave = max(x / b, x - b * math.sqrt(x - x * x) / math.sqrt(pulls)) > level
            elif failures == 1:
                leave, first_count = successes < first_targets[t], successes
            elif failures == m:
                leave, second_count = successes < second_targets[t], successes
                exploited = not leave
        exploring_at_the_end += not exploited
    return regrets, exploring_at_the_end


def _means(prior, rng, count):
    if beta := re.fullmatch("beta:(.*),(.*)", _BETA_NAMES.get(str(prior), str(prior))):
        return rng.beta(*(float(Fraction(shape)) for shape in beta.groups()), count)
    return rng.choice(_quantiles(prior), count)


@cache
def _quantiles(prior):
    """At 2^16 midpoints, by bisection on the tail: far finer than any test here resolves."""
    tail, levels = lambdify(GAP, prior.continuous_tail, "numpy"), (np.arange(2**16) + 0.5) / 2**16
    low, high = np.zeros_like(levels), np.ones_like(levels)
    for _ in range(30):
        gap = (low + high) / 2
        below = tail(gap) + sum(float(mass) * (float(at) < gap) for at, mass in prior.atoms) < levels
        low, high = np.where(below, gap, low), np.where(below, high, gap)
    return 1 - (low + high) / 2


def regrets(prior, n, m=3, *, anytime=False, policy="two-target", runs):
    """R_n in each run, and the share of runs whose horizon fell before an arm was exploited."""
    prior, rng = parse_prior(prior), np.random.default_rng(7)
    alpha, beta = float(prior.alpha), float(prior.beta)
    by_time = (
        [targets(prior, max(t, 1), m, True) for t in range(n + 1)] if anytime else [targets(prior, n, m)] * (n + 1)
    )
    first, second = np.ascontiguousarray(np.array(by_time).T)
    rule, level = {
        "two-target": (ANYTIME if anytime else TWO_TARGET, 0.0),
        "one-failure": (ONE_FAILURE, 0.0),
        "run": (RUN, float(math.floor(n ** (1 / (beta + 1)) + 1e-9))),
        "cbt": (CBT, ((beta + 1) / (alpha * n)) ** (1 / (beta + 1))),
    }[policy]
    found, exploring = np.empty(0, np.int64), 0
    while len(found) < runs:
        more, count = play(rule, n, m, first, second, level, _means(prior, rng, 200_000), rng, runs - len(found))
        found, exploring = np.concatenate([found, more]), exploring + count
    return found, exploring / runs
