"""Exact enumeration of the process in Theorem 2: new arms, one after another, each played until it fails.

The process asks only which of a few levels an arm's mean exceeds, and how long its first run is. So finitely many
kinds of arm cover any prior, and nothing is sampled. A level u is given by its gap 1 − u.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from operator import mul
from typing import Generic, NamedTuple, TypeVar

from flint import arb

from verify.bandit.priors import Prior
from verify.errors import Undefined, Unresolved, Unsupported
from verify.numerics.balls import Number, cached_by_precision

_State = TypeVar("_State", bound=Hashable)
_LONGEST_SEARCH = 2000
_SEARCH_BITS = 24


class Arm(NamedTuple):
    """The names of the levels that its mean exceeds, and the length of its first run with the failure."""

    above: frozenset[Hashable]
    run: int


@dataclass(frozen=True)
class Draw(Generic[_State]):
    """The event that `arm` is taken after `elapsed` pulls, from `state`."""

    elapsed: int
    state: _State
    arm: Arm
    chance: Number


def arm_law(prior: Prior, gaps: Mapping[Hashable, Number], longest: int) -> dict[Arm, Number]:
    """The probability of each kind of arm. Runs of more than `longest` pulls are lumped as one pull longer."""
    names = sorted(gaps, key=lambda name: arb(gaps[name]).mid())
    cuts = [gaps[name] for name in names]
    if not all(low <= high for low, high in pairwise([0, *cuts, 1])):
        raise Unresolved("the levels are not seen to be distinct points of [0, 1]")
    law = {}
    for run in range(1, longest + 2):
        # Differences of totals, because the prior remembers each total and other enumerations share it.
        totals = [prior.partial_moment(run - 1, int(run <= longest), 0, cut) for cut in (*cuts, None)]
        for rank, (better, so_far) in enumerate(pairwise([0, *totals])):
            law[Arm(frozenset(names[rank:]), run)] = so_far - better
    return law


def draws(
    law: Mapping[Arm, Number], start: _State, follow: Callable[[int, _State, Arm], _State | None]
) -> Iterator[Draw[_State]]:
    """Every way that an arm is taken. `follow(elapsed, state, arm)` gives the next state, or None to stop."""
    pending: dict[int, dict[_State, Number]] = defaultdict(lambda: defaultdict(int))
    pending[0][start] = 1
    while pending:
        elapsed = min(pending)
        for state, reached in pending.pop(elapsed).items():
            for arm, weight in law.items():
                chance = reached * weight
                yield Draw(elapsed, state, arm, chance)
                if (after := follow(elapsed + arm.run, state, arm)) is not None:
                    pending[elapsed + arm.run][after] += chance


@dataclass(frozen=True)
class Search:
    """Means over the search for the first arm A above a level, where T counts the pulls of the arms before it."""

    arms: arb
    time: arb
    gap: arb
    time_by_gap: arb
    """The mean of T·(1 − θ_A)."""


@cached_by_precision
def search(prior: Prior, gap: Number) -> Search:
    """Sum over the pull at which each arm starts, until the searches that are still going on hardly matter."""
    good, good_gap = arb(prior.mass_below(gap)), arb(prior.partial_moment(0, 1, 0, gap))
    if good == 0:
        raise Undefined("no arm is above the level")
    # Each pull of an arm below the level fails with a chance of `gap` or more, and the next arm may end the search.
    most_pulls_left = 1 / (gap * good)
    poor_runs: list[Number] = []
    starts, arms, times = [arb(1)], arb(1), arb(0)
    for elapsed in range(1, _LONGEST_SEARCH):
        poor_runs.append(prior.partial_moment(elapsed - 1, 1, gap, None))
        starts.append(arb(sum(map(mul, poor_runs, reversed(starts)))))
        arms, times = arms + starts[-1], times + elapsed * starts[-1]
        unfinished = arb(0).union(1 - arms * good)
        time_left = unfinished * (elapsed + most_pulls_left)
        if time_left < times * good / 2**_SEARCH_BITS:
            return Search(
                arms=arms + unfinished / good,
                time=times * good + time_left,
                gap=arms * good_gap + unfinished * gap,
                time_by_gap=times * good_gap + time_left * gap,
            )
    raise Unsupported(f"a search that may well outlast {_LONGEST_SEARCH} pulls is not enumerated")
