"""The known-horizon policy played out pull by pull, over every path of rewards. No formula of the paper is used.

Paths that agree in their counts have the same probability and the same future, so they are carried together.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from verify.bandit.priors import Prior
from verify.numerics.balls import Number, cached_by_precision


class Path(NamedTuple):
    """An arm's rewards so far. `opening` counts the successes before its first failure, up to the first target."""

    successes: int = 0
    failures: int = 0
    opening: int = 0


class Rules(NamedTuple):
    """The policy at fixed targets, which count successes. An arm that survives `m` failures is kept for good."""

    first: int
    second: int
    m: int

    def pull(self, path: Path) -> Iterator[tuple[Path, bool]]:
        """The path after a success and after a failure, each with whether the arm is then left."""
        successes, failures, opening = path
        yield Path(successes + 1, failures, opening if failures else min(opening + 1, self.first)), False
        misses_first = failures == 0 and successes < self.first
        misses_second = failures == self.m - 1 and successes < self.second
        yield Path(successes, failures + 1, opening), misses_first or misses_second

    def is_safe(self, path: Path) -> bool:
        """Whether no later reward can make the policy leave this arm."""
        return path.failures >= self.m or path.successes >= max(self.first, self.second)


class Fates(NamedTuple):
    """How many reward paths end in each way. A path ends when the arm is left, is safe, or meets the horizon."""

    left: Mapping[Path, int]
    stays: Mapping[Path, int]


@lru_cache(256)
def first_arm(rules: Rules, horizon: int) -> Fates:
    """Every way in which the first arm's play can end."""
    live = Counter({Path(): 1})
    left: Counter[Path] = Counter()
    safe: Counter[Path] = Counter()
    for _ in range(horizon):
        before, live = live, Counter()
        for path, count in before.items():
            for after, is_left in rules.pull(path):
                (left if is_left else safe if rules.is_safe(after) else live)[after] += count
    return Fates(left, safe + live)


def failure_counts(pulls: int) -> Mapping[Path, int]:
    """The reward paths of an arm that is played for all these pulls, whatever it gives."""
    return first_arm(Rules(first=0, second=pulls, m=pulls + 1), pulls).stays


@cached_by_precision
def expected_failures(prior: Prior, rules: Rules, horizon: int) -> Number:
    """The regret of the whole process, in which a new arm replaces each one that is left.

    A weight is a number of paths times the chance that their arm was started when it was, so that the probability of
    the paths is their weight times a moment of the prior.
    """
    weights: dict[Path, Number] = {Path(): 1}
    total: Number = 0
    for remaining in range(horizon, 0, -1):
        before, weights = weights, {}
        for path, weight in before.items():
            fails_next = weight * prior.moment(path.successes, path.failures + 1)
            if rules.is_safe(path):
                total += remaining * fails_next
                continue
            total += fails_next
            for after, is_left in rules.pull(path):
                state, gained = (Path(), fails_next) if is_left else (after, weight)
                weights[state] = weights.get(state, 0) + gained
    return total
