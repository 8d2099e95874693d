"""Simulated means against values that were computed by other means."""

import math

import pytest

from verify.bandit.priors import HARD_PRIORS, parse_prior
from verify.bandit.regret import expected_regret
from verify.bandit.simulation import simulate
from verify.numerics.balls import precision

STANDARD_ERRORS = 4.5


@pytest.mark.parametrize(
    ("prior", "n", "m", "anytime", "value", "runs"),
    [
        ("uniform", 10, 2, False, 3.356165468, 10**6),
        ("uniform", 100, 3, False, 15.16826046, 10**6),
        ("uniform", 100, 9, False, 17.24363653, 10**6),
        ("uniform", 128, 3, False, 17.25977985, 10**6),
        ("uniform", 10**4, 3, False, 168.2142984, 10**6),
        ("beta:1,2", 10**4, 3, False, 869.7552479, 10**6),
        ("beta:1,0.5", 10**4, 3, False, 32.652402, 10**6),
        ("tail:(1-u)^2*(1+u)", 1000, 3, False, 142.3736841, 10**6),
        ("uniform", 10, 2, True, 3.377326458, 10**6),
        ("uniform", 100, 3, True, 16.88734104, 10**6),
        ("beta:1,2", 100, 3, True, 36.72333767, 10**6),
        ("uniform", 10**12, 100, False, 1432461.518, 30_000),
        ("beta:1,0.5", 10**18, 50, False, 1327220.829, 5000),
    ],
)
def test_reference_values(prior, n, m, anytime, value, runs):
    found = simulate(prior, n, m, anytime=anytime, runs=runs)
    assert abs(found.mean - value) < STANDARD_ERRORS * found.stderr < value * 5 / math.sqrt(runs)


@pytest.mark.parametrize(
    ("prior", "n", "value", "stderr"),
    [
        ("uniform", 100, 14.56, 0.09),
        ("uniform", 1000, 51.19, 0.31),
        ("sine", 100, 24.97, 0.10),
        ("sine", 1000, 125.29, 0.52),
    ],
)
def test_cbt_agrees_with_its_authors_r_package(prior, n, value, stderr):
    found = simulate(prior, n, policy="cbt", runs=50_000)
    assert abs(found.mean - value) < 3 * math.hypot(stderr, found.stderr)


@pytest.mark.parametrize(
    ("prior", "n", "runs"),
    [
        *((prior, 10**9, 20_000) for prior in HARD_PRIORS),
        ("beta:1,0.1", 10**18, 50_000),
        ("beta:1,10", 10**18, 1000),
    ],
)
def test_exact_regret_at_long_horizons(prior, n, runs):
    with precision(128):
        exact = float(expected_regret(parse_prior(prior), n, 3))
    found = simulate(prior, n, runs=runs)
    assert abs(found.mean - exact) < STANDARD_ERRORS * found.stderr < exact / 20


def test_one_failure_at_two_pulls():
    # The second pull fails with probability 1/3 after a success, and 1/2 on a new arm.
    found = simulate("uniform", 2, policy="one-failure", runs=10**6)
    assert abs(found.mean - (1 / 2 + 1 / 6 + 1 / 4)) < STANDARD_ERRORS * found.stderr
