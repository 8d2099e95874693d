"""Policies that a user writes."""

import numpy as np
import pytest

from tests.simulation import oracle
from tests.simulation.goodness import ALARM, agreement
from verify.bandit.policies import Action, Policy
from verify.bandit.simulation import sample_regrets, simulate
from verify.bandit.targets import targets
from verify.errors import InputError


def two_targets(successes, failures, time, memory):
    if failures == 1:
        return Action.STAY if successes >= memory[0] else Action.LEAVE
    if failures == 3:
        return Action.KEEP if successes >= memory[1] else Action.LEAVE
    return Action.STAY


def test_the_two_target_rule_written_on_the_interface_has_the_same_law():
    policy = Policy("mine", two_targets, lambda prior, n: targets(prior, n, 3))
    mine = sample_regrets("uniform", 50, policy=policy, runs=200_000)
    assert agreement(mine, oracle.regrets("uniform", 50, runs=100_000)[0]) > ALARM
    mine = sample_regrets("uniform", 10**6, policy=policy, runs=20_000)
    assert agreement(mine, sample_regrets("uniform", 10**6, runs=200_000)) > ALARM


def test_memory_is_fresh_in_each_run_and_time_counts_pulls():
    def count_pulls(successes, failures, time, memory):
        memory[0] += successes + failures
        return Action.LEAVE if memory[0] == time else Action.KEEP

    job = {"prior": "uniform", "n": 200, "runs": 500}
    counted = sample_regrets(**job, policy=Policy("counter", count_pulls, lambda prior, n: [0]))
    assert np.array_equal(counted, sample_regrets(**job, policy="one-failure"))


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (lambda successes, failures, time, memory: open("file"), "cannot compile.*open"),  # noqa: SIM115
        (lambda successes, failures: Action.KEEP, "cannot compile"),
        (lambda successes, failures, time, memory: True, "must return an Action"),
        (lambda successes, failures, time, memory: Action.KEEP if memory[3] else Action.STAY, "raised an exception"),
    ],
)
def test_a_broken_policy_is_named(rule, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        simulate("uniform", 100, policy=Policy("broken", rule), runs=10)
    assert "broken" in str(refusal.value)
    assert "\n" not in str(refusal.value)
