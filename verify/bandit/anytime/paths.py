"""Every reward path of a two-target policy at a small horizon, played pull by pull, with its probability."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import comb, prod
from typing import TypeAlias

from verify.bandit.priors import Prior
from verify.bandit.targets import targets
from verify.errors import Unsupported
from verify.numerics.balls import Number

MOST_PULLS = 16

Targets: TypeAlias = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Arm:
    """An arm's rewards so far: its number of successes, and how many of them came before each failure."""

    successes: int = 0
    failed_at: tuple[int, ...] = ()

    @property
    def failures(self) -> int:
        return len(self.failed_at)

    def after(self, success: bool) -> "Arm":
        if success:
            return Arm(self.successes + 1, self.failed_at)
        return Arm(self.successes, (*self.failed_at, self.successes))

    def successes_before(self, failure: int) -> int:
        """The successes before this failure, counted from 1. If it is still to come, the fewest that there can be."""
        return self.failed_at[failure - 1] if failure <= self.failures else self.successes

    def meets(self, goals: Targets, m: int) -> bool:
        """Whether the arm has had its m-th failure, with both targets reached."""
        return self.failures >= m and self.failed_at[0] >= goals[0] and self.failed_at[m - 1] >= goals[1]


@dataclass(frozen=True, slots=True)
class Path:
    """The arms in the order of play, and the (time, arm's index) of each failure."""

    arms: tuple[Arm, ...]
    failures: tuple[tuple[int, int], ...]
    last_arm_before: Arm
    """The arm of the last pull, as it was before that pull."""

    @property
    def ends_in_failure(self) -> bool:
        return self.arms[-1].failures > self.last_arm_before.failures


def schedule(prior: Prior, n: int, m: int) -> tuple[Targets, ...]:
    """The anytime policy's targets at the times 1 to n."""
    if not 1 <= n <= MOST_PULLS:
        raise Unsupported(f"reward paths are enumerated for 1 to {MOST_PULLS} pulls, not {n}")
    return tuple(targets(prior, time, m, anytime=True) for time in range(1, n + 1))


@lru_cache(maxsize=256)
def play_all(goals: tuple[Targets, ...], m: int) -> tuple[Path, ...]:
    """All 2^n paths, where pull t is judged by `goals[t − 1]`.

    The binary digits of a path's position are its rewards, the first pull's leading.
    """
    time = len(goals)
    starts: list[tuple[tuple[Arm, ...], tuple[tuple[int, int], ...]]]
    if time == 1:
        starts = [((Arm(),), ())]
    else:
        starts = [
            ((*path.arms, Arm()) if _leaves(path, goals[-2], m) else path.arms, path.failures)
            for path in play_all(goals[:-1], m)
        ]
    return tuple(
        Path(
            (*arms[:-1], arms[-1].after(success)),
            failures if success else (*failures, (time, len(arms) - 1)),
            arms[-1],
        )
        for arms, failures in starts
        for success in (False, True)
    )


def _leaves(path: Path, goals: Targets, m: int) -> bool:
    arm = path.arms[-1]
    if path.last_arm_before.failures >= m:
        return not arm.meets(goals, m)
    if not path.ends_in_failure:
        return False
    return (arm.failures == 1 and arm.successes < goals[0]) or (arm.failures == m and arm.successes < goals[1])


def chance(prior: Prior, arm: Arm) -> Number:
    """The probability that a new arm gives exactly these rewards."""
    return prior.moment(arm.successes, arm.failures)


def chance_to_meet(prior: Prior, arm: Arm, goals: Targets, m: int, gaps: int = 0) -> Number:
    """The mean of (1−θ)^`gaps` on the event that a new arm gives these rewards and goes on to meet both targets."""
    if arm.failures >= m:
        return prior.moment(arm.successes, arm.failures + gaps) if arm.meets(goals, m) else 0
    if arm.failures and arm.failed_at[0] < goals[0]:
        return 0
    successes = max(arm.successes, goals[0])
    missing = max(goals[1] - successes, 0)
    if not missing:
        return prior.moment(successes, arm.failures + gaps)
    return sum(
        comb(missing + more - 1, more) * prior.moment(goals[1], arm.failures + more + gaps)
        for more in range(m - arm.failures)
    )


def integrate(prior: Prior, paths: tuple[Path, ...], last_arm: Callable[[Path], Number]) -> Number:
    """The sum over paths of the earlier arms' probability times `last_arm`.

    `last_arm` is the mean of a variable on the event that the last arm gives its rewards, so the variable may depend
    on that arm's parameter and on its rewards after the horizon.
    """
    by_earlier_arms: dict[tuple[tuple[int, int], ...], Number] = {}
    for path in paths:
        counts = tuple(sorted((arm.successes, arm.failures) for arm in path.arms[:-1]))
        by_earlier_arms[counts] = by_earlier_arms.get(counts, 0) + last_arm(path)
    return sum(prod((prior.moment(*arm) for arm in counts), start=total) for counts, total in by_earlier_arms.items())


def expectation(prior: Prior, paths: tuple[Path, ...], statistic: Callable[[Path], int]) -> Number:
    """The mean of a function of the path."""
    return integrate(prior, paths, lambda path: statistic(path) * chance(prior, path.arms[-1]))
