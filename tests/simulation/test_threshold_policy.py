"""The simulated threshold policy against exact enumeration, and against the bounds that hold at long horizons."""

import math

import pytest
from flint import arb, fmpq

from verify.appendix.notation import n, u
from verify.appendix.priors import F, P
from verify.appendix.quantities.bellman import V, threshold
from verify.appendix.quantities.exploration import explored, search_time, selected_gap
from verify.bandit.bellman import value_estimate
from verify.bandit.priors import parse_prior
from verify.bandit.simulation.threshold import threshold_runs
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate


def interval(values):
    return arb(values.mean(), 4.5 * values.std() / math.sqrt(len(values)))


@pytest.mark.parametrize("name", ["beta:1,1/2", "sine", "atoms"])
def test_short_horizons_agree_with_enumeration(name):
    prior = parse_prior(name)
    played = threshold_runs(prior, 6, 0.6, 400_000, seed=1)
    exact = (explored(P, n), V(P, n, 0), search_time(P, u), selected_gap(P, u))
    for values, term in zip(played, exact, strict=True):
        with precision(96):
            assert interval(values).contains(arb(evaluate(term, {P: prior, n: 6, u: fmpq(2, 5)}))), term


@pytest.mark.parametrize("name", ["beta:1,1/2", "uniform", "sine"])
def test_a_long_horizon_agrees_with_the_bellman_value_and_stays_under_the_ceiling_on_arms(name):
    prior = parse_prior(name)
    played = threshold_runs(prior, 3000, 0.5, 100_000, seed=1)
    with precision(96):
        assert interval(played.regret).contains(value_estimate(prior, 3000))
        assert interval(played.explored).lower() < evaluate(1 / F(P, threshold(P, n)), {P: prior, n: 3000})
