"""Runs of both two-target policies.

An arm is short if its first run is below a cut-off that is at most ℓ1, and long otherwise. A short arm is always left
after one failure, so only the number of them between two long arms is drawn. They wait, and their pulls are drawn in
one batch once the time could change a decision. Until then the true time lies between `time + waiting` and
`time + waiting·cutoff`.
"""

from typing import NamedTuple

from verify.bandit.simulation.arms import Arms, draw_arm, failure_probability
from verify.bandit.simulation.batches import Batches, batch_pulls
from verify.bandit.simulation.compiler import Integers, compiled, inlined, kernel
from verify.bandit.simulation.counts import ENDLESS, binomial, geometric, negative_binomial
from verify.bandit.simulation.expiry import FIRST, SECOND, Expiries, expiry
from verify.bandit.simulation.generator import State, restart

_MOST_RUNS_ONE_BY_ONE = 16


class Rules(NamedTuple):
    """The targets are those of pull 1 if `anytime`. Level k may be used from pull `level_times[k]`."""

    n: int
    m: int
    anytime: bool
    first_target: int
    second_target: int
    first_level: int
    level_times: Integers


@kernel
def fill_two_target(
    regrets: Integers,
    key: State,
    first_run: int,
    state: State,
    stop: Integers,
    rules: Rules,
    arms: Arms,
    batches: Batches,
    expiries: Expiries,
    exact: int,
) -> None:
    for index in range(len(regrets)):
        restart(state, key, first_run + index)
        regrets[index] = _run(state, stop, rules, arms, batches, expiries, exact)


@inlined
def _run(
    state: State, stop: Integers, rules: Rules, arms: Arms, batches: Batches, expiries: Expiries, exact: int
) -> int:
    n, level = rules.n, rules.first_level
    # Exact for a known horizon. Otherwise lower bounds, raised whenever a count is seen to have expired.
    first_target, second_target = rules.first_target, rules.second_target
    time = waiting = failures = 0
    while time < n and not stop[0]:
        while time + waiting + 1 >= rules.level_times[level + 1]:
            time, waiting = time + batch_pulls(state, batches, level, waiting), 0
            level += 1
        cutoff = batches.edges[level]
        short = geometric(state, batches.long_rates[level])
        rate, first = draw_arm(state, arms, level - rules.first_level)

        if float(waiting + short) * cutoff < ENDLESS and time + (waiting + short) * cutoff + first < n:
            waiting += short
        else:
            time, waiting = time + batch_pulls(state, batches, level, waiting), 0
            time, short = _short_arms_to_horizon(state, batches, level, short, time, n)
            if time + first >= n:
                return failures + short
        time += first + 1
        failures += short + 1
        if first < first_target:
            continue
        if rules.anytime:
            due = expiry(expiries, exact, FIRST, first, time + waiting, time + waiting * cutoff)
            if time + waiting < due <= time + waiting * cutoff:
                time, waiting = time + batch_pulls(state, batches, level, waiting), 0
            if due <= time + waiting:
                first_target = first + 1
                continue

        # With a known horizon an arm is as good as kept once it reaches the second target.
        second, allowed = first, rules.m - 1
        while allowed and (rules.anytime or second < second_target):
            step = allowed if allowed > _MOST_RUNS_ONE_BY_ONE and (n - time) * rate > _MOST_RUNS_ONE_BY_ONE else 1
            more = negative_binomial(state, step, rate) if step > 1 else geometric(state, rate)
            if time + waiting * cutoff + more + step > n:
                time, waiting = time + batch_pulls(state, batches, level, waiting), 0
                if time + more + step > n:
                    return failures + (_fewer_failures_than(state, step, n - time, rate) if step > 1 else 0)
            time += more + step
            failures += step
            second += more
            allowed -= step
        if second < second_target:
            continue
        leaving = n
        if rules.anytime:
            due = expiry(expiries, exact, SECOND, second, time + waiting, n)
            if due > time + waiting:
                time, waiting = time + batch_pulls(state, batches, level, waiting), 0
            if due <= time + waiting:
                second_target = second + 1
                continue
            # The arm is exploited for one pull at least, even if its first run has expired meanwhile.
            leaving = min(n, due, max(time + 1, expiry(expiries, exact, FIRST, first, time, min(n, due))))

        time, waiting = time + batch_pulls(state, batches, level, waiting), 0
        failures += binomial(state, leaving - time, failure_probability(rate))
        time = leaving
    return failures


@inlined
def _short_arms_to_horizon(
    state: State, batches: Batches, level: int, count: int, time: int, n: int
) -> tuple[int, int]:
    """The time after `count` short arms, or a time from n on if they outlast it, and their failures within n."""
    failures = 0
    while failures < count and time < n:
        fitting = min(count - failures, max(1, (n - time) // batches.edges[level]))
        time += batch_pulls(state, batches, level, fitting)
        failures += fitting
    return time, failures - (time > n)


@compiled
def _fewer_failures_than(state: State, limit: int, pulls: int, rate: float) -> int:
    """The failures in these pulls, given that they are fewer than `limit`.

    The condition is the event that led here, so over all arms the retries cost one draw each on average.
    """
    while True:
        failures = binomial(state, pulls, failure_probability(rate))
        if failures < limit:
            return failures
