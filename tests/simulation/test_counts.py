"""The samplers of counts, at ordinary parameters and at those where NumPy's and Numba's go wrong."""

import math

import numpy as np
import pytest
from numba import njit
from scipy import stats

from tests.simulation.goodness import ALARM, fit
from verify.bandit.simulation.alias import alias_table
from verify.bandit.simulation.counts import ENDLESS, binomial, geometric, negative_binomial, poisson
from verify.bandit.simulation.generator import key_of, restart, uniform

DRAWS = 400_000
LEVELS = np.array([0.0002, 0.002, *np.linspace(0.02, 0.98, 49), 0.998, 0.9998])
BINOMIAL, POISSON, GEOMETRIC, NEGATIVE_BINOMIAL, UNIFORM = range(5)


@njit
def _fill(sample, state, key, law, count, parameter):
    for run in range(len(sample)):
        restart(state, key, run)
        if law == BINOMIAL:
            sample[run] = binomial(state, count, parameter)
        elif law == POISSON:
            sample[run] = poisson(state, parameter)
        elif law == GEOMETRIC:
            sample[run] = geometric(state, parameter)
        elif law == NEGATIVE_BINOMIAL:
            sample[run] = negative_binomial(state, count, parameter)
        else:
            sample[run] = int(uniform(state) * count)


def draws(law, count, parameter):
    sample = np.empty(DRAWS, np.int64)
    _fill(sample, np.empty(4, np.uint64), key_of(1), law, count, float(parameter))
    return sample


def follows(sample, law):
    return fit(sample, law.ppf(LEVELS), law.cdf) > ALARM


def test_the_generator_gives_the_published_xoshiro256_plus_plus_outputs():
    state = np.array([1, 2, 3, 4], np.uint64)
    words = [41943041, 58720359, 3588806011781223, 3591011842654386, 9228616714210784205, 9973669472204895162]
    with np.errstate(over="ignore"):
        assert [uniform(state) for _ in words] == [(word >> 11) / 2**53 for word in words]


def test_consecutive_runs_start_independently():
    digits = draws(UNIFORM, 16, 0)
    assert follows(16 * digits[::2] + digits[1::2], stats.randint(0, 256))


@pytest.mark.parametrize(
    ("trials", "p"), [(1, 0.3), (19, 0.5), (20, 0.5), (30, 0.97), (101, 0.1), (1000, 0.9), (10**6, 0.003), (10**9, 0.4)]
)
def test_binomial(trials, p):
    assert follows(draws(BINOMIAL, trials, p), stats.binom(trials, p))


@pytest.mark.parametrize(("trials", "p"), [(10**17, 5e-17), (10**15, 1e-14), (10**18, 3e-17), (10**18, 1e-12)])
def test_binomial_with_vast_trials_and_tiny_probability(trials, p):
    # The two laws are within p of each other in total variation.
    assert follows(draws(BINOMIAL, trials, p), stats.poisson(trials * p))


@pytest.mark.parametrize(
    ("law", "count", "parameter", "variance"), [(BINOMIAL, 10**18, 0.5, 2.5e17), (POISSON, 0, 5e17, 5e17)]
)
def test_counts_past_the_precision_of_a_double_are_normal_and_keep_their_last_digits(law, count, parameter, variance):
    sample = draws(law, count, parameter)
    assert follows((sample - 5 * 10**17) / math.sqrt(variance), stats.norm())
    assert follows(sample % 128, stats.randint(0, 128))


@pytest.mark.parametrize(("trials", "p", "only"), [(0, 0.3, 0), (10**18, 0.0, 0), (10**18, 1.0, 10**18)])
def test_certain_binomials(trials, p, only):
    assert set(draws(BINOMIAL, trials, p)) == {only}


@pytest.mark.parametrize("mean", [0.01, 9.9, 10, 10.7, 63.5, 10**4])
def test_poisson(mean):
    assert follows(draws(POISSON, 0, mean), stats.poisson(mean))


@pytest.mark.parametrize(("failures", "x"), [(1, 0.9), (2, 0.01), (8, 0.3), (9, 0.3), (9, 0.99), (9999, 0.001)])
def test_negative_binomial(failures, x):
    assert follows(draws(NEGATIVE_BINOMIAL, failures, -math.log1p(-x)), stats.nbinom(failures, x))


@pytest.mark.parametrize(
    ("law", "failures", "rate"),
    [(GEOMETRIC, 1, 1e-17), (GEOMETRIC, 1, 1e-20), (NEGATIVE_BINOMIAL, 8, 4e-18), (NEGATIVE_BINOMIAL, 100, 5e-17)],
)
def test_vast_run_lengths_are_right_up_to_every_horizon(law, failures, rate):
    limit = stats.gamma(failures, scale=1 / rate)
    assert fit(draws(law, failures, rate), np.minimum(limit.ppf(LEVELS), 0.999 * ENDLESS), limit.cdf) > ALARM


@pytest.mark.parametrize(("failures", "rate"), [(100, 1e-18), (8, 1e-200), (100, 1e-200)])
def test_run_lengths_past_64_bits_do_not_wrap(failures, rate):
    assert set(draws(NEGATIVE_BINOMIAL, failures, rate)) == {ENDLESS}


def test_an_alias_table_holds_exactly_its_weights():
    weights = np.concatenate([np.arange(1.0, 5000) ** -2, [0, 0]])
    kept, aliases = np.modf(alias_table(weights))
    held = (kept + np.bincount(aliases.astype(int), 1 - kept, len(weights))) / len(weights)
    np.testing.assert_allclose(held, weights / weights.sum(), rtol=1e-11, atol=1e-15)
