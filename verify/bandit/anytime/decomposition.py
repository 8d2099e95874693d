"""The three counts by which Proposition 4 bounds the failures of one reward path."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from verify.bandit.anytime.paths import Arm, Path, Targets, play_all


@dataclass(frozen=True)
class Convention:
    """How to read "L exceeds a target", where L is the length of an arm's first run or first m runs."""

    name: str
    counts_failures: bool
    strict: bool

    def exceeds(self, arm: Arm, runs: int, target: int) -> bool:
        length = arm.successes_before(runs) + runs * self.counts_failures
        return length >= target + self.strict

    def __str__(self) -> str:
        return self.name


PULLS = Convention("L counts pulls, L > ℓ", counts_failures=True, strict=True)
SUCCESSES = Convention("L counts successes, L ≥ ℓ", counts_failures=False, strict=False)
SUCCESSES_STRICTLY = Convention("L counts successes, L > ℓ", counts_failures=False, strict=True)


class Counts(NamedTuple):
    failures: int
    arms: int
    long_first_runs: int
    """The arms k whose first run exceeds ℓ1(k)."""
    late_failures: int
    """The failures at a time t on an arm whose first m runs exceed ℓ2(t)."""


def counts(path: Path, goals: tuple[Targets, ...], m: int, convention: Convention) -> Counts:
    """Runs that the path leaves unfinished are taken at their shortest, which makes the last two counts least."""
    return Counts(
        len(path.failures),
        len(path.arms),
        sum(convention.exceeds(arm, 1, first) for arm, (first, _) in zip(path.arms, goals, strict=False)),
        sum(convention.exceeds(path.arms[index], m, goals[time - 1][1]) for time, index in path.failures),
    )


@lru_cache(maxsize=1024)
def tightest(goals: tuple[Targets, ...], m: int, convention: Convention) -> Counts:
    """The counts of a path on which the bound has the least slack, and among those the most failures."""

    def slack(path: Counts) -> tuple[int, int]:
        return path.arms + m * path.long_first_runs + path.late_failures - path.failures, -path.failures

    return min((counts(path, goals, m, convention) for path in play_all(goals, m)), key=slack)
