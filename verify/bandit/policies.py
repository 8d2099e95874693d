"""Policies that decide after each failure and never return to an arm: the interface, and three from the literature."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from sympy import S

from verify.bandit.priors import Prior
from verify.bandit.targets import floor_of_root
from verify.errors import InputError

TWO_TARGET = "two-target"


class Action(IntEnum):
    LEAVE = 1
    """Take a new arm."""
    STAY = 2
    """Play this arm until its next failure, and decide again."""
    KEEP = 3
    """Play this arm to the end."""


@dataclass(frozen=True)
class Policy:
    """A rule to simulate.

    `after_failure(successes, failures, time, memory)` gets the current arm's counts, this failure included, and the
    number of pulls so far. Numba compiles it. `memory` is an array of floats that it may read and write, and that each
    run starts with as `prepare(prior, n)` gave it. A run visits every failure, so horizons past `longest_horizon` are
    refused.
    """

    name: str
    after_failure: Callable[[int, int, int, Any], Action]
    prepare: Callable[[Prior, int], Sequence[float]] = lambda prior, n: ()
    longest_horizon: int = 10**12

    def __str__(self) -> str:
        return self.name


def _always_leave(successes: int, failures: int, time: int, memory: Any) -> Action:
    return Action.LEAVE


def _keep_a_long_run(successes: int, failures: int, time: int, memory: Any) -> Action:
    return Action.KEEP if successes >= memory[0] else Action.LEAVE


def _long_run(prior: Prior, n: int) -> tuple[int]:
    return (floor_of_root(1, S.One, n, prior.beta + 1),)


def _leave_above_confidence_bound(successes: int, failures: int, time: int, memory: Any) -> Action:
    target, width = memory[0], memory[1]
    pulls = successes + failures
    rate = failures / pulls
    bound = max(rate / width, rate - width * math.sqrt((rate - rate * rate) / pulls))
    return Action.LEAVE if bound > target else Action.STAY


def _target_and_width(prior: Prior, n: int) -> tuple[float, float]:
    if n < 3:
        raise InputError(f"cbt needs n ≥ 3, because it divides by ln ln n, and n is {n}")
    return float((((prior.beta + 1) / (prior.alpha * n)).evalf(20)) ** (1 / (prior.beta + 1))), math.log(math.log(n))


ONE_FAILURE = Policy("one-failure", _always_leave, longest_horizon=10**9)
RUN = Policy("run", _keep_a_long_run, _long_run)
"""Berry, Chen, Zame, Heath and Shepp (1997): keep the first arm whose first run reaches ⌊n^(1/(β+1))⌋."""
CBT = Policy("cbt", _leave_above_confidence_bound, _target_and_width)
"""Chan and Hu's confidence bound target (arXiv 1805.11793)."""

POLICIES = {policy.name: policy for policy in (ONE_FAILURE, RUN, CBT)}
POLICY_NAMES = (TWO_TARGET, *POLICIES)
