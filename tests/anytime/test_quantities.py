"""The quantities of Proposition 4 against second methods: a plain simulation, full sums and constant targets."""

from typing import NamedTuple

import numpy as np
import pytest
from flint import arb

from verify.appendix.notation import k, m, t
from verify.appendix.priors import SQUARE, SQUARE_ROOT, UNIFORM, P
from verify.appendix.quantities import anytime, anytime_process
from verify.bandit.anytime.paths import Arm, chance_to_meet, expectation, play_all
from verify.bandit.targets import targets
from verify.numerics.confidence import STANDARD_ERRORS
from verify.numerics.evaluation import evaluate

FAILURES = 2


def value(quantity, prior, time):
    return float(arb(evaluate(quantity(P, t, m), {P: prior, t: time, m: FAILURES})))


class AtPull(NamedTuple):
    """One entry a run: the arm of the last pull, and the arms before it."""

    arms: np.ndarray
    long_first_runs: np.ndarray
    late: np.ndarray
    settled: np.ndarray
    fails: np.ndarray
    """Whether the pull fails, or its chance of failing if the first m runs are over."""


def play(time, runs):
    """The anytime policy with the uniform prior and m = 2, one arm after another for all runs at once."""
    generator = np.random.default_rng(4)
    times = np.arange(time + 1)
    first_targets = np.searchsorted(np.arange(1, 1000) ** 3, times, side="right")
    second_targets = np.searchsorted(np.arange(1, 10_000) ** 2, 4 * times, side="right")
    result = AtPull(*np.zeros((5, runs)))
    live, start, index = np.arange(runs), np.zeros(runs, dtype=np.int64), 0
    while live.size:
        index += 1
        gap = 1 - generator.random(live.size)
        first = generator.geometric(gap) - 1
        second = first + generator.geometric(gap) - 1
        first_failure, second_failure = start + first + 1, start + second + 2
        first_expiry = np.searchsorted(first_targets, first, side="right")
        second_expiry = np.searchsorted(second_targets, second, side="right")
        end = np.select(
            [first_expiry <= first_failure, second_expiry <= second_failure],
            [first_failure, second_failure],
            np.maximum(np.minimum(first_expiry, second_expiry), second_failure + 1),
        )
        result.arms[live] = index
        result.long_first_runs[live] += first >= first_targets[index]
        result.late[live] = second + 2 > second_targets[time]
        result.settled[live] = (second_failure < time) & (np.minimum(first_expiry, second_expiry) > time)
        result.fails[live] = np.where(second_failure < time, gap, (first_failure == time) | (second_failure == time))
        live, start = live[end < time], end[end < time]
    return result


def agrees(samples, expected):
    return abs(samples.mean() - expected) < STANDARD_ERRORS * samples.std() / np.sqrt(samples.size)


def test_the_enumerated_means_agree_with_a_simulation():
    found = play(9, 400_000)
    assert agrees(found.arms, value(anytime_process.explored, UNIFORM, 9))
    assert agrees(found.long_first_runs, value(anytime_process.long_first_runs, UNIFORM, 9))
    assert agrees(found.late, value(anytime_process.late_chance, UNIFORM, 9))
    assert agrees(found.late * found.fails, value(anytime_process.late_failure, UNIFORM, 9))
    assert agrees(found.settled, value(anytime_process.settled_chance, UNIFORM, 9))


def test_at_a_late_pull_the_process_is_settled_and_fails_at_the_rate_of_the_first_arm_that_meets_the_targets():
    time = 300_000
    found = play(time, 30_000)
    assert 1 - found.settled.mean() < value(anytime.unsettled_bound, UNIFORM, time) < 1
    given_settled = found.fails[found.settled > 0]
    assert given_settled.mean() == pytest.approx(value(anytime.meeting_gap, UNIFORM, time), rel=0.04)
    assert found.arms.mean() == pytest.approx(1 / value(anytime.meeting_chance, UNIFORM, time), rel=0.04)


@pytest.mark.parametrize("prior", [SQUARE_ROOT, UNIFORM, SQUARE], ids=str)
def test_the_known_horizon_count_is_that_of_constant_targets(prior):
    paths = play_all((targets(prior, 10, FAILURES, True),) * 10, FAILURES)
    arms = float(arb(expectation(prior, paths, lambda path: len(path.arms))))
    assert value(anytime_process.explored_at_last_targets, prior, 10) == pytest.approx(arms, rel=1e-12)


@pytest.mark.parametrize("time", [1, 7, 10**9])
def test_equation_one_at_the_shifted_target_gives_the_chances_that_the_ceiling_uses(time):
    goals = targets(SQUARE, time, FAILURES, True)
    chance, with_gap = (float(arb(chance_to_meet(SQUARE, Arm(), goals, FAILURES, gaps))) for gaps in (0, 1))
    assert value(anytime.meeting_chance, SQUARE, time) == pytest.approx(chance, rel=1e-9, abs=0)
    assert value(anytime.meeting_gap, SQUARE, time) == pytest.approx(with_gap / chance, rel=1e-9, abs=0)


@pytest.mark.parametrize("arms", [1, 99, 100, 12_345])
def test_the_blocks_bound_the_sum_of_first_target_chances(arms):
    full = sum(1 / (targets(UNIFORM, arm, FAILURES, True)[0] + 1) for arm in range(1, arms + 1))
    bound = float(arb(evaluate(anytime.first_target_chances(P, k, m), {P: UNIFORM, k: arms, m: FAILURES})))
    assert full * (1 - 1e-12) <= bound < 4 * full
