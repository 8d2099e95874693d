"""The enumerated and simulated policies, against the same policies played one pull at a time."""

import itertools
import math
import random
from fractions import Fraction
from statistics import fmean, variance

import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational

from verify.bandit.adaptive import paths
from verify.bandit.adaptive.bursts import Bursts, sample_burst_regrets
from verify.bandit.adaptive.rules import RULES
from verify.bandit.bellman import any_policy_bound, optimum, oracle_optimum, threshold_gap
from verify.bandit.priors import discrete_prior
from verify.numerics.balls import precision

ATOMS = {Fraction(1, 5): Fraction(2, 3), Fraction(9, 10): Fraction(1, 3)}


def plays(rule, pulls):
    """Every choice of the arms' means and of the rewards, with its probability."""
    for means in itertools.product(ATOMS, repeat=pulls):
        for rewards in itertools.product((True, False), repeat=pulls):
            history, chance = (), math.prod(ATOMS[mean] for mean in means)
            for reward in rewards:
                arm = rule.choose(history) if history else 0
                history, chance = (*history, (arm, reward)), chance * (means[arm] if reward else 1 - means[arm])
            yield means, history, chance


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_means_over_paths(rule):
    prior, pulls = discrete_prior({Rational(mean): Rational(mass) for mean, mass in ATOMS.items()}), 5
    expected = [Fraction(0)] * 5
    for means, history, chance in plays(rule, pulls):
        failed, last = {arm for arm, reward in history if not reward}, history[-1][0]
        old = (last, False) in history[:-1]
        surplus = sum(max(means[arm] - Fraction(1, 2), 0) for arm in failed)
        seen = (sum(not reward for _, reward in history), len(failed), surplus, old, old * (1 - means[last]))
        expected = [total + chance * each for total, each in zip(expected, seen, strict=True)]
    assert [fmpq(each.numerator, each.denominator) for each in expected] == [
        paths.regret(prior, rule, pulls),
        paths.failed_arms(prior, rule, pulls),
        paths.failed_surplus(prior, rule, pulls, fmpq(1, 2)),
        paths.old_pull_moment(prior, rule, pulls, 0),
        paths.old_pull_moment(prior, rule, pulls, 1),
    ]


def test_the_rules_recall_arms_and_leave_them_after_a_success():
    def does_both(history):
        moves = [t for t in range(1, len(history)) if history[t][0] != history[t - 1][0]]
        return any(history[t - 1][1] for t in moves) and any(history[t][0] in dict(history[:t]) for t in moves)

    assert sum(any(does_both(history) for _, history, _ in plays(rule, 5)) for rule in RULES) >= 4


def bursts_pull_by_pull(policy, beta, n, generator):
    best, failures, next_epoch = 1.0, 0, 1
    for t in range(1, n + 1):
        if t == next_epoch:
            level, tried, new, next_epoch = policy.level(beta, t), 0, None, t * policy.ratio
        if new is None and best >= level and tried < policy.budget / level**beta:
            new, tried = generator.random() ** (1 / beta), tried + 1
        if generator.random() < (best if new is None else new):
            best, new, failures = min(best, new or 1), None, failures + 1
    return failures


@pytest.mark.parametrize(("budget", "beta"), [(math.inf, 0.5), (1, 1), (1, 2)])
def test_bursts_have_the_mean_of_their_rules(budget, beta):
    policy, generator = Bursts("test", 3, budget), random.Random(5)
    slow = [bursts_pull_by_pull(policy, beta, 100, generator) for _ in range(6000)]
    fast = sample_burst_regrets(policy, beta, 100, 30_000, seed=5)
    assert abs(fast.mean() - fmean(slow)) < 4 * math.sqrt(variance(slow) / len(slow) + fast.var() / len(fast))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.dictionaries(st.integers(1, 99), st.sampled_from([1, 3, 30, 1000]), min_size=1, max_size=4), st.integers(1, 6)
)
def test_no_prior_of_few_atoms_breaks_the_bound(weights, n):
    """A single atom meets it with equality, so only a certain excess counts."""
    total = sum(weights.values())
    prior = discrete_prior({Rational(mean, 100): Rational(weight, total) for mean, weight in weights.items()})
    with precision(96):
        assert any_policy_bound(prior, n) < oracle_optimum(prior, n) + fmpq(1, 10**20)
        assert threshold_gap(prior, n + 1) < threshold_gap(prior, n) + fmpq(1, 10**20)
    assert oracle_optimum(prior, n) <= optimum(prior, n) <= min(paths.regret(prior, rule, n) for rule in RULES)
