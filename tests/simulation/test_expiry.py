"""The anytime targets are exact integers at every pull, ties included."""

import random

import pytest
from numba import njit

from verify.bandit.priors import parse_prior
from verify.bandit.simulation import expiry as module
from verify.bandit.simulation import simulate
from verify.bandit.simulation.expiry import FIRST, SECOND, exact_expiry_address, expiry, expiry_tables
from verify.bandit.targets import targets

N = 10**18


@njit
def compiled_expiry(expiries, exact, target, count, earliest, latest):
    return expiry(expiries, exact, target, count, earliest, latest)


@pytest.mark.parametrize("target", [FIRST, SECOND])
@pytest.mark.parametrize(
    ("name", "m"),
    [("uniform", 3), ("beta:1,2", 10), ("beta:1,1/2", 2), ("beta:1,0.1", 9999), ("beta:1,10", 3), ("sine", 3)],
)
def test_a_count_expires_at_the_first_pull_whose_target_exceeds_it(name, m, target):
    prior, rng = parse_prior(name), random.Random(5)
    most = min(N, targets(prior, N, m, anytime=True)[target])
    # Round numbers and their neighbours are where the crossing is an integer, or very nearly one.
    round_counts = [m * base**power + shift for base in (2, 10) for power in range(0, 40, 2) for shift in (-2, -1, 0)]
    counts = [*range(30), *round_counts, *(int(most ** rng.random()) for _ in range(60))]
    with exact_expiry_address(prior, m) as exact:
        for count in (count for count in counts if count < most):
            time = compiled_expiry(expiry_tables(prior, m), exact, target, count, 1, N)
            assert targets(prior, time, m, anytime=True)[target] > count
            assert time == 1 or targets(prior, time - 1, m, anytime=True)[target] <= count
            for now in {max(1, time // 2), max(1, time - 1), time, 2 * time}:
                near = compiled_expiry(expiry_tables(prior, m), exact, target, count, now, now)
                assert (near <= now) == (time <= now)


def test_an_error_in_the_exact_arithmetic_is_not_lost_in_the_kernel(monkeypatch):
    def fail(*_):
        raise ZeroDivisionError

    monkeypatch.setattr(module, "exact_expiry", fail)
    with pytest.raises(ZeroDivisionError):
        simulate("beta:1,1/2", N, anytime=True, runs=10)
