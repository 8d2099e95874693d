"""The upper bound on the anytime regret is above the truth, and close to it at long horizons."""

from itertools import pairwise

import pytest
from flint import arb

from verify.bandit.anytime.ceiling import block_ends, regret_ceiling
from verify.bandit.anytime.paths import Arm, chance_to_meet
from verify.bandit.priors import HARD_PRIORS, STANDARD_PRIORS, parse_prior
from verify.bandit.regret import expected_regret
from verify.bandit.simulation import simulate
from verify.numerics.confidence import STANDARD_ERRORS

STANDARD = [parse_prior(name) for name in STANDARD_PRIORS]
ALL = [*STANDARD, *map(parse_prior, HARD_PRIORS)]


@pytest.mark.parametrize("prior", STANDARD, ids=str)
@pytest.mark.parametrize("blocks", [1, 500])
def test_it_is_above_the_exact_regret(prior, blocks):
    for n in (1, 2, 30, 2000):
        assert regret_ceiling(prior, n, 3, blocks) > expected_regret(prior, n, 3, anytime=True)


@pytest.mark.parametrize("name", ["sine", "mixture", "atoms"])
def test_it_is_just_above_the_simulated_regret_at_a_long_horizon(name):
    prior, n = parse_prior(name), 10**9
    ceiling = float(regret_ceiling(prior, n, 3, 1000))
    found = simulate(prior, n, 3, anytime=True, runs=20_000, jobs=1)
    noise = STANDARD_ERRORS * found.stderr
    assert noise < ceiling / 30
    assert 0.98 * ceiling - noise < found.mean < ceiling + noise


def test_it_nears_the_uniform_constant_as_the_blocks_narrow():
    scaled = [regret_ceiling(STANDARD[1], 10**40, 4, blocks) / 10**20 for blocks in (100, 1000)]
    assert 2.25 < scaled[1] < 2.25 * 1.0015 < scaled[0] < 2.25 * 1.015


@pytest.mark.parametrize("prior", ALL, ids=str)
def test_raising_a_target_never_raises_the_failure_rate(prior):
    def rate(*goals):
        return arb(chance_to_meet(prior, Arm(), goals, 3, gaps=1)) / chance_to_meet(prior, Arm(), goals, 3)

    for first, second in [(0, 1), (1, 2), (2, 9), (5, 40)]:
        assert rate(first + 1, second) < rate(first, second)
        assert rate(first, second + 1) < rate(first, second)


@pytest.mark.parametrize("n", [1, 2, 1000, 10**100])
@pytest.mark.parametrize("exponent", [0.1, 1.0, 100.0])
def test_the_blocks_cover_the_horizon_and_are_few(n, exponent):
    ends = block_ends(n, exponent, 200)
    assert (ends[0], ends[-1]) == (0, n)
    assert all(start < end for start, end in pairwise(ends))
    assert len(ends) < 300
