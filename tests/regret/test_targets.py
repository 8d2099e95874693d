from fractions import Fraction

import pytest

from verify.bandit.priors import parse_prior
from verify.bandit.regret.schedule import passing_times
from verify.bandit.targets import targets


def test_a_target_at_an_exact_root_is_not_rounded_down():
    uniform = parse_prior("uniform")
    assert targets(uniform, 128, 3) == (4, 24)
    assert targets(uniform, 127, 3) == (3, 23)
    assert targets(uniform, 1000, 3, anytime=True)[0] == 10
    assert targets(uniform, 10**96, 7, anytime=True) == (10**32, 7 * 10**48)
    assert targets(uniform, 10**96 - 1, 7, anytime=True) == (10**32 - 1, 7 * 10**48 - 1)


def test_an_exact_root_with_an_irrational_alpha():
    # α/β = 2√2 and β + 1 = 3/2, so ℓ2(1) = m·(2√2)^(2/3) = 2m.
    assert targets(parse_prior("tail:sqrt(1-u^2)"), 1, 5, anytime=True)[1] == 10


@pytest.mark.parametrize(
    ("name", "alpha", "beta"), [("beta:2,1/2", Fraction(3, 2), Fraction(1, 2)), ("beta:3,2", 6, 2)]
)
def test_targets_are_the_floors_that_integer_powers_give(name, alpha, beta):
    for n in [*range(1, 300), 10**18, 10**100]:
        for anytime in (False, True):
            level = Fraction(alpha * n) / (beta + 1 - anytime)
            for target, factor, degree in zip(
                targets(parse_prior(name), n, 3, anytime), (1, 3), (beta + 2, beta + 1), strict=True
            ):
                low, high = (Fraction(target + step, factor) ** degree.numerator for step in (0, 1))
                assert low <= level**degree.denominator < high


@pytest.mark.parametrize("name", ["uniform", "beta:1,1/2", "sine"])
@pytest.mark.parametrize("stage", [0, 1])
def test_passing_times_invert_the_anytime_targets(name, stage):
    prior, n = parse_prior(name), 300
    by_time = [targets(prior, t, 3, anytime=True)[stage] for t in range(1, n + 1)]
    expected = [1 + sum(target <= level for target in by_time) for level in range(n)]
    assert passing_times(prior, n, 3, stage, n).tolist() == expected
