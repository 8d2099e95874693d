"""The tables that the two-target kernel needs for one prior, horizon and m."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from verify.bandit.priors import Prior
from verify.bandit.simulation.arms import Arms, arm_tables
from verify.bandit.simulation.batches import Batches, batch_tables, block_edges
from verify.bandit.simulation.compiler import Integers
from verify.bandit.simulation.counts import ENDLESS
from verify.bandit.simulation.density import RateLaw, rate_law
from verify.bandit.simulation.expiry import FIRST, exact_expiry, exact_expiry_address, expiry_tables
from verify.bandit.simulation.generator import State
from verify.bandit.simulation.two_target_kernel import Rules, fill_two_target
from verify.bandit.targets import targets
from verify.errors import InputError

HIGHEST_CUTOFF = 2**17
"""Past this the tables leave the processor's cache, and take longer to build than they save."""

MOST_LONG_ARMS = 10**9


@dataclass(frozen=True)
class TwoTargetSampler:
    prior: Prior
    rules: Rules
    arms: Arms
    batches: Batches

    def fill(self, regrets: Integers, key: State, first_run: int, state: State, stop: Integers) -> None:
        expiries = expiry_tables(self.prior, self.rules.m)
        with exact_expiry_address(self.prior, self.rules.m) as exact:
            fill_two_target(regrets, key, first_run, state, stop, self.rules, self.arms, self.batches, expiries, exact)


@lru_cache(maxsize=8)
def two_target_sampler(prior: Prior, n: int, m: int, anytime: bool) -> TwoTargetSampler:
    law, last_targets = rate_law(prior, n), targets(prior, n, m, anytime)
    edges = block_edges(min(last_targets[FIRST], HIGHEST_CUTOFF, n), float(prior.beta))
    if (long_arms := _long_arms(law, n, m, edges[-1], *last_targets)) > MOST_LONG_ARMS:
        raise InputError(
            f"with the prior {prior} and m = {m} an arm is kept so rarely that one run would draw about"
            f" {long_arms:.0e} arms one by one, and the limit is {MOST_LONG_ARMS:.0e}: lower m or n"
        )
    level_times = [exact_expiry(prior, m, FIRST, edge - 1) if anytime and edge else 1 for edge in edges]
    first_level = level_times.count(1) - 1
    first_targets = targets(prior, 1, m, anytime) if anytime else last_targets
    first_target, second_target = (min(target, n) for target in first_targets)
    rules = Rules(n, m, anytime, first_target, second_target, first_level, np.array([*level_times, ENDLESS]))
    arms = arm_tables(law, edges[first_level:])
    return TwoTargetSampler(prior, rules, arms, batch_tables(law, edges))


def _long_arms(law: RateLaw, n: int, m: int, cutoff: int, first_target: int, second_target: int) -> float:
    """Roughly how many long arms are drawn before one is kept or time runs out. It errs on the low side."""
    rates, masses = law.quadrature()
    gaps, passing = -np.expm1(-rates), np.exp(-float(first_target) * rates)
    # Chernoff's bound on fewer than m failures during the successes that are still needed.
    needed = max(second_target - first_target, 1)
    excess = np.maximum(gaps * (needed + m) / m, 1)
    kept = np.sum(masses * passing * np.exp(m * np.log(excess) - needed * np.maximum(rates - np.log1p(m / needed), 0)))
    pulls = np.sum(masses * np.minimum((1 + m * passing) / gaps, n))
    return float(np.sum(masses * np.exp(-cutoff * rates)) / max(kept, pulls / n))
