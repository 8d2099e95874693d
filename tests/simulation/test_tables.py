"""Arms and batches against the priors' own enclosures, at scales that no oracle reaches."""

import math

import numpy as np
import pytest
from flint import arb
from numba import njit
from scipy import signal, stats

from tests.simulation.goodness import ALARM, fit
from verify.bandit.priors import HARD_PRIORS, parse_prior
from verify.bandit.simulation.arms import arm_tables, draw_arm
from verify.bandit.simulation.batches import batch_pulls, batch_tables, block_edges
from verify.bandit.simulation.density import rate_law
from verify.bandit.simulation.generator import key_of, restart
from verify.numerics.balls import exact_value, precision

PRIORS = ["uniform", "beta:1,0.1", "beta:1/10,3", "beta:1,10", "tail:(1-u)^2*(1+u)", *HARD_PRIORS]

N = 10**18


@pytest.fixture
def prior(request):
    return parse_prior(request.param)


@njit
def _fill_arms(rates, firsts, state, key, arms):
    restart(state, key, 0)
    for index in range(len(rates)):
        rates[index], firsts[index] = draw_arm(state, arms, 0)


@njit
def _fill_batches(pulls, state, key, batches, count):
    restart(state, key, 0)
    for index in range(len(pulls)):
        pulls[index] = batch_pulls(state, batches, len(batches.edges) - 1, count)


def draw_arms(prior, cutoff, count=300_000):
    rates, firsts = np.empty(count), np.empty(count, np.int64)
    _fill_arms(rates, firsts, np.empty(4, np.uint64), key_of(2), arm_tables(rate_law(prior, N), [cutoff]))
    return rates, firsts


def draw_batches(prior, cutoff, count, draws):
    pulls, tables = np.empty(draws, np.int64), batch_tables(rate_law(prior, N), block_edges(cutoff, float(prior.beta)))
    _fill_batches(pulls, np.empty(4, np.uint64), key_of(3), tables, count)
    return pulls


def moment(prior, s, f):
    with precision(96):
        return float(arb(prior.moment(int(s), f)))


@pytest.mark.parametrize("prior", PRIORS, indirect=True)
def test_the_polynomials_hold_the_moments_of_the_prior(prior):
    rates, masses = rate_law(prior, N).quadrature()
    for s, f in [(0, 0), (0, 1), (7, 0), (40, 1), (10**5, 1), (10**12, 0)]:
        found = np.sum(masses * np.exp(-s * rates) * (-np.expm1(-rates)) ** f)
        assert found == pytest.approx(moment(prior, s, f), rel=1e-12, abs=1e-30)


@pytest.mark.parametrize("prior", PRIORS, indirect=True)
def test_first_runs_given_a_cutoff(prior):
    cutoff = 20 if prior.beta > 3 else 10**5
    firsts = draw_arms(prior, cutoff)[1]
    cuts = np.quantile(firsts, [0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 0.995], method="lower").clip(0, N)
    assert firsts.min() >= cutoff
    assert fit(firsts, cuts, lambda s: 1 - moment(prior, s + 1, 0) / moment(prior, cutoff, 0)) > ALARM


@pytest.mark.parametrize("prior", PRIORS, indirect=True)
def test_gaps_follow_the_tail(prior):
    def below(rate):
        with precision(256):
            return float(arb(prior.mass_below(exact_value(-arb(-rate).expm1()))))

    rates = draw_arms(prior, 0)[0]
    cuts = np.quantile(rates, np.linspace(0.002, 0.998, 40)).clip(1e-30) * (1 + 1e-9)
    assert fit(rates, cuts, below) > ALARM


def test_no_gap_rounds_to_zero_where_numpy_returns_a_mean_of_one():
    rates = draw_arms(parse_prior("beta:1,0.1"), 0)[0]
    assert rates.min() > 0
    assert np.mean(rates < 1e-20) == pytest.approx(0.01, rel=0.1)


@pytest.mark.parametrize(("cutoff", "count"), [(2, 3), (2, 5000), (13, 1), (13, 700), (13, 20_000), (5000, 60)])
def test_the_pulls_of_a_batch(cutoff, count):
    lengths = np.array([1 / ((s + 1) * (s + 2)) for s in range(cutoff)])
    law, doubled = np.ones(1), lengths / lengths.sum()
    for bit in reversed(f"{count:b}"):
        law = signal.fftconvolve(law, doubled) if bit == "1" else law
        doubled = signal.fftconvolve(doubled, doubled)
    pulls, cdf = draw_batches(parse_prior("uniform"), cutoff, count, 100_000), law.cumsum()
    cuts = np.searchsorted(cdf, np.linspace(0.002, 0.998, 40))
    assert fit(pulls - count, cuts[cuts < len(cdf) - 1], cdf.__getitem__) > ALARM


def test_a_batch_of_a_trillion_arms_has_the_right_mean_and_spread():
    cutoff, count = 2000, 10**12
    s = np.arange(cutoff)
    lengths = 4 / ((s + 1.0) * (s + 2) * (s + 3))
    mean = np.average(s + 1, weights=lengths)
    deviation = math.sqrt(count * np.average((s + 1 - mean) ** 2, weights=lengths))
    scores = (draw_batches(parse_prior("beta:1,2"), cutoff, count, 5000) - count * mean) / deviation
    assert stats.kstest(scores, "norm").pvalue > ALARM
