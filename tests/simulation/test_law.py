"""Whole distributions of R_n against the pull-by-pull oracle."""

from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import pytest

from tests.simulation import oracle
from tests.simulation.goodness import ALARM, agreement
from verify.bandit.priors import HARD_PRIORS
from verify.bandit.simulation import batches, sample_regrets, two_target
from verify.bandit.simulation.expiry import Expiries

BOTH_HORIZONS = pytest.mark.parametrize("anytime", [False, True], ids=["known", "anytime"])


def compare(prior, n, m=3, *, runs=None, **rule):
    """The p-value, and the share of the oracle's runs that ended during exploration."""
    runs = runs or min(200_000, 10**7 // n)
    expected, exploring = oracle.regrets(prior, n, m, runs=runs, **rule)
    return agreement(sample_regrets(prior, n, m, runs=4 * runs, jobs=1, **rule), expected), exploring


@BOTH_HORIZONS
@pytest.mark.parametrize(
    ("prior", "n", "m"),
    [
        *(("uniform", n, 2) for n in (1, 2, 3, 5, 10)),
        ("uniform", 128, 3),
        ("uniform", 2000, 3),
        ("beta:1,1/2", 300, 2),
        ("beta:1,1/10", 300, 4),
        ("beta:1/2,2", 1000, 3),
        ("tail:(1-u)^2*(1+u)", 300, 3),
        *((prior, 200, 3) for prior in HARD_PRIORS),
    ],
)
def test_two_target(prior, n, m, anytime):
    assert compare(prior, n, m, anytime=anytime)[0] > ALARM


@BOTH_HORIZONS
@pytest.mark.parametrize(
    ("prior", "n", "m"),
    [("uniform", 16, 4), ("uniform", 60, 9), ("uniform", 200, 24), ("beta:1,2", 400, 40), ("beta:1,8", 1500, 12)],
)
def test_horizons_that_fall_during_exploration(prior, n, m, anytime):
    p_value, exploring = compare(prior, n, m, anytime=anytime)
    assert exploring > 0.3
    assert p_value > ALARM


@contextmanager
def setting(module, name, value):
    two_target.two_target_sampler.cache_clear()
    with patch.object(module, name, value):
        yield
    two_target.two_target_sampler.cache_clear()


@BOTH_HORIZONS
@pytest.mark.parametrize(
    "change",
    [(two_target, "HIGHEST_CUTOFF", 3), (batches, "_GROUP_TABLE_ENTRIES", 0)],
    ids=["cut-off below the target", "no group tables"],
)
def test_the_routes_that_only_large_horizons_take(change, anytime):
    with setting(*change):
        p_value, _ = compare("uniform", 1500, 20, anytime=anytime)
    assert p_value > ALARM


@BOTH_HORIZONS
@pytest.mark.parametrize(
    ("prior", "n", "m"), [("beta:1,1/2", 10**9, 20), ("uniform", 10**6, 40), ("beta:1,2", 10**5, 3)]
)
def test_batches_change_nothing_at_horizons_past_the_oracle(prior, n, m, anytime):
    with setting(two_target, "HIGHEST_CUTOFF", 0):
        arm_by_arm = sample_regrets(prior, n, m, anytime=anytime, runs=10_000, seed=1)
    assert agreement(sample_regrets(prior, n, m, anytime=anytime, runs=40_000), arm_by_arm) > ALARM


@pytest.mark.parametrize(
    ("prior", "n", "m", "schedule"),
    [
        ("beta:1/4,1/4", 5, 2, lambda t: (t // 2, 0)),
        ("uniform", 40, 2, lambda t: (8 if t < 14 else 30, 0)),
        ("uniform", 60, 8, lambda t: (4 + t // 3, t // 2)),
    ],
)
def test_targets_that_move_much_faster_than_the_real_ones(monkeypatch, prior, n, m, schedule):
    """With the real targets, a decision taken a few pulls early or late shifts the law too little to be seen."""

    def exact_expiry(prior, m, target, count):
        return next((t for t in range(1, n + 1) if schedule(t)[target] > count), n + 1)

    remembered = np.array([[exact_expiry(prior, m, target, count) for count in range(n)] for target in (0, 1)])
    monkeypatch.setattr(two_target, "expiry_tables", lambda *_: Expiries(np.ones((2, 2)), 0.0, remembered))
    monkeypatch.setattr(two_target, "exact_expiry", exact_expiry)
    monkeypatch.setattr(oracle, "targets", lambda prior, t, m, anytime: schedule(t))
    with setting(two_target, "targets", oracle.targets):
        p_value, _ = compare(prior, n, m, anytime=True, runs=400_000)
    assert p_value > ALARM


@pytest.mark.parametrize("policy", ["one-failure", "run", "cbt"])
@pytest.mark.parametrize(("prior", "n"), [("uniform", 4), ("uniform", 100), ("beta:1,2", 125), ("atoms", 60)])
def test_other_policies(policy, prior, n):
    assert compare(prior, n, policy=policy)[0] > ALARM


@pytest.mark.parametrize("near_miss", [{"n": 31}, {"m": 4}, {"anytime": True}, {"prior": "beta:1,1.03"}])
def test_the_comparison_rejects_a_near_miss(near_miss):
    job = {"prior": "uniform", "n": 30, "m": 3, "runs": 200_000}
    assert agreement(sample_regrets(**job | near_miss), oracle.regrets(**job)[0]) < ALARM
