"""The enumerated anytime process, against the exact regret and against direct readings of each definition."""

from itertools import product

import pytest
from flint import arb, fmpq

from verify.bandit.anytime.decomposition import PULLS, SUCCESSES, SUCCESSES_STRICTLY, Counts, counts, tightest
from verify.bandit.anytime.paths import MOST_PULLS, Arm, chance, chance_to_meet, expectation, play_all, schedule
from verify.bandit.priors import parse_prior
from verify.bandit.regret import expected_regret
from verify.errors import Unsupported

UNIFORM = parse_prior("uniform")
PRIORS = [parse_prior(name) for name in ("uniform", "beta:1,2", "beta:2,1/2", "atoms")]


def arm_of(rewards):
    arm = Arm()
    for reward in rewards:
        arm = arm.after(reward)
    return arm


def close(left, right):
    return abs(arb(left) - arb(right)) < 1e-12


@pytest.mark.parametrize("prior", PRIORS, ids=str)
@pytest.mark.parametrize("m", [2, 3])
def test_the_paths_have_total_chance_one_and_the_exact_regret(prior, m):
    paths = play_all(schedule(prior, 9, m), m)
    assert len(paths) == 2**9
    assert close(expectation(prior, paths, lambda path: 1), 1)
    regret = expectation(prior, paths, lambda path: len(path.failures))
    assert abs(arb(regret) - expected_regret(prior, 9, m, anytime=True)) < 1e-9


def test_the_regret_matches_an_independently_computed_value():
    regret = expectation(UNIFORM, play_all(schedule(UNIFORM, 10, 2), 2), lambda path: len(path.failures))
    assert abs(arb(regret) - arb("3.377326458")) < 1e-9


def test_an_exploited_arm_is_left_when_a_target_overtakes_it_even_after_a_success():
    goals = ((1, 1), (1, 1), (1, 1), (1, 2), (1, 2))
    assert play_all(goals, 2)[0b10011].arms == (arm_of([1, 0, 0, 1]), arm_of([1]))


@pytest.mark.parametrize("prior", PRIORS[:3], ids=str)
def test_every_arm_that_was_left_misses_the_current_targets(prior):
    goals = schedule(prior, 11, 2)
    for path in play_all(goals, 2):
        for arm in path.arms[:-1]:
            assert chance_to_meet(prior, arm, goals[-2], 2) == 0


def test_an_arm_that_misses_the_first_target_can_get_one_pull_after_its_last_run_and_no_more():
    goals = ((1, 1), (1, 1), (2, 2), (2, 2), (2, 2), (2, 2))
    assert play_all(goals, 2)[0b101011].arms == (arm_of([1, 0, 1, 0, 1]), arm_of([1]))


@pytest.mark.parametrize("start", [[], [1], [1, 1, 0], [0], [1, 1, 1, 1, 1], [1, 1, 0, 0], [1, 1, 0, 0, 1, 1, 0]])
def test_the_chance_to_meet_the_targets_is_a_sum_over_continuations(start):
    (first, second), m = (2, 4), 3
    finished = [arm_of([*start, *rest]) for rest in product([0, 1], repeat=second + m)]
    meeting = [arm for arm in finished if arm.successes_before(1) >= first and arm.successes_before(m) >= second]
    assert close(chance_to_meet(UNIFORM, arm_of(start), (first, second), m), sum(chance(UNIFORM, a) for a in meeting))
    with_gap = sum(UNIFORM.moment(arm.successes, arm.failures + 1) for arm in meeting)
    assert close(chance_to_meet(UNIFORM, arm_of(start), (first, second), m, gaps=1), with_gap)


def test_the_chance_to_meet_the_targets_counts_successes():
    assert close(chance_to_meet(UNIFORM, Arm(), (1, 4), 2), fmpq(3, 10))


@pytest.mark.parametrize(
    ("convention", "expected"),
    [(PULLS, Counts(2, 1, 1, 1)), (SUCCESSES, Counts(2, 1, 1, 0)), (SUCCESSES_STRICTLY, Counts(2, 1, 0, 0))],
    ids=str,
)
def test_the_counts_of_the_rewards_one_zero_zero(convention, expected):
    goals = schedule(UNIFORM, 3, 2)
    assert goals == ((1, 2), (1, 2), (1, 3))
    assert counts(play_all(goals, 2)[0b100], goals, 2, convention) == expected


def test_the_tightest_path_is_the_one_that_breaks_the_mixed_convention():
    assert tightest(schedule(UNIFORM, 3, 2), 2, SUCCESSES_STRICTLY) == Counts(2, 1, 0, 0)


@pytest.mark.parametrize("n", [0, MOST_PULLS + 1])
def test_a_horizon_that_cannot_be_enumerated_is_refused(n):
    with pytest.raises(Unsupported, match="enumerated"):
        schedule(UNIFORM, n, 2)
