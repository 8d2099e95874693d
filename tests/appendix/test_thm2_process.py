"""The enumerations behind Theorem 2, against a plain simulation of the process and against exact values."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
from flint import arb, fmpq
from sympy import Rational, S

from verify.appendix.priors import HARD, SQUARE, UNIFORM, P
from verify.appendix.quantities import exploration, new_arm
from verify.appendix.quantities.arm_sequences import arm_law, search
from verify.bandit.bellman import threshold_gap
from verify.bandit.priors import discrete_prior
from verify.errors import Undefined, Unresolved, Unsupported
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate

HORIZON, RUNS, ARMS = 8, 100_000, 40
LEVEL = Rational(2, 5)
TWO_POINT = discrete_prior({Rational(9, 20): S.Half, Rational(11, 20): S.Half})


@pytest.fixture(autouse=True)
def working_precision():
    with precision(96):
        yield


@dataclass
class Sample:
    means: np.ndarray
    starts: np.ndarray
    explored: np.ndarray

    def first_above(self, level):
        """A, T and θ_A in each run."""
        above = self.means > float(level)
        assert above.any(axis=1).all()
        index, runs = above.argmax(axis=1), np.arange(RUNS)
        return index + 1, self.starts[runs, index], self.means[runs, index]


@pytest.fixture(scope="module")
def sample():
    generator = np.random.default_rng(1)
    means = generator.beta(1, 2, (RUNS, ARMS))
    lengths = generator.geometric(1 - means)
    ends = lengths.cumsum(axis=1)
    with precision(64):
        thresholds = np.array([-1, *(1 - float(threshold_gap(SQUARE, left)) for left in range(1, HORIZON))])
    goes_on = np.maximum.accumulate(means, axis=1) <= thresholds[np.maximum(HORIZON - ends, 0)]
    return Sample(means, ends - lengths, goes_on.argmin(axis=1) + 1)


def assert_is_mean_of(term, values):
    enumerated = arb(evaluate(term, {P: SQUARE}))
    assert enumerated.rel_accuracy_bits() > 18
    assert abs(float(enumerated) - values.mean()) < 4 * values.std() / RUNS**0.5


def test_arms_explored(sample):
    assert_is_mean_of(exploration.explored(P, HORIZON), sample.explored)


def test_going_past_the_first_good_arm(sample):
    index, _, _ = sample.first_above(LEVEL)
    assert_is_mean_of(exploration.overshoot(P, HORIZON, LEVEL), sample.explored > index)


def test_a_short_search_on_which_the_policy_may_stop_early(sample):
    budget, lower = 7, Rational(39, 100)
    _, time, _ = sample.first_above(LEVEL)
    reached = sample.explored >= sample.first_above(lower)[0]
    assert ((time <= budget) & ~reached).mean() > 0.01
    assert_is_mean_of(exploration.quick(P, LEVEL, budget), time <= budget)
    assert_is_mean_of(exploration.quick_and_reached(P, HORIZON, LEVEL, budget, lower), (time <= budget) & reached)


def test_the_joint_law_of_the_selected_arm(sample):
    index, time, mean = sample.first_above(LEVEL)
    event = (index == 3) & (time <= 3)
    assert_is_mean_of(exploration.selected_at(P, LEVEL, 3, 3), event)
    assert_is_mean_of(exploration.selected_above(P, LEVEL, 3, 3, Rational(3, 5)), event & (mean > 0.6))


def test_means_over_the_search(sample):
    index, time, mean = sample.first_above(LEVEL)
    assert_is_mean_of(exploration.search_arms(P, LEVEL), index)
    assert_is_mean_of(exploration.search_time(P, LEVEL), time)
    assert_is_mean_of(exploration.selected_gap(P, LEVEL), 1 - mean)
    assert_is_mean_of(exploration.exploitation(P, HORIZON, LEVEL), (HORIZON - time) * (1 - mean))


def test_the_cut_tail_of_the_search_is_enclosed():
    found, log_two = search(UNIFORM, fmpq(1, 2)), arb(2).log()
    assert found.arms.contains(2)
    assert found.time.contains(2 * log_two)
    assert found.gap.contains(fmpq(1, 4))
    assert found.time_by_gap.contains(log_two / 2)


@pytest.mark.parametrize("prior", HARD, ids=str)
def test_the_kinds_of_arm_have_total_probability_one(prior):
    total = arb(sum(arm_law(prior, {"low": fmpq(2, 3), "high": fmpq(1, 2)}, 3).values()))
    assert total.contains(1)
    assert total.rel_accuracy_bits() > 60


def test_levels_that_cannot_be_ordered_are_refused():
    with pytest.raises(Unresolved):
        arm_law(UNIFORM, {"one": arb(1) / 3, "other": arb(1) / 3}, 2)


def test_a_search_that_cannot_end_is_undefined():
    with pytest.raises(Undefined):
        search(TWO_POINT, fmpq(1, 10))


@pytest.mark.parametrize(
    "term",
    [
        exploration.explored(P, 1000),
        exploration.quick(P, S.Half, 10**6),
        exploration.search_time(P, Rational(999, 1000)),
        exploration.quick_and_reached(P, 5, S.Half, 2, Rational(3, 4)),
        new_arm.one_more_arm(100, S.Half, S.Half),
        new_arm.loyal_optimum(P, 2, S.Half),
    ],
    ids=str,
)
def test_jobs_past_the_limits_are_refused(term):
    with pytest.raises(Unsupported):
        evaluate(term, {P: UNIFORM})


@pytest.mark.parametrize(("known", "expected"), [(S.Half, Fraction(21, 16)), (Rational(1, 10), Fraction(3, 2))])
def test_one_more_arm_switches_only_to_a_better_arm(known, expected):
    cost = evaluate(new_arm.one_more_arm(2, known, Rational(1, 4)), {})
    assert cost == fmpq(expected.numerator, expected.denominator)


def test_a_loyal_policy_explores_only_below_the_threshold():
    assert evaluate(new_arm.loyal_optimum(P, 2, Rational(509, 1000)), {P: TWO_POINT}) == fmpq(982, 1000)
    # After a first failure, the better arm is kept and the worse one is replaced by a new one.
    after_failure = (fmpq(55, 100) * fmpq(1, 2) + fmpq(45, 100) ** 2) / 2
    after_success = fmpq(45, 100) * fmpq(55, 100)
    assert evaluate(new_arm.loyal_optimum(P, 2, 0), {P: TWO_POINT}) == fmpq(1, 2) + after_failure + after_success
