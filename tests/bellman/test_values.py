"""V of equation (2) and the two true optima."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from flint import arb, fmpq
from sympy import Rational

from tests.bellman import oracles
from verify.bandit.bellman import (
    bounds,
    exploration_value,
    optimum,
    oracle_optimum,
    threshold_gap,
    value,
    value_bracket,
    value_estimate,
)
from verify.bandit.priors import HARD_PRIORS, STANDARD_PRIORS, discrete_prior, parse_prior
from verify.errors import InputError, Unsupported
from verify.numerics.balls import exact_value, precision

CLOSE_PAIR = {Fraction(45, 100): Fraction(1, 2), Fraction(55, 100): Fraction(1, 2)}
SPREAD = {Fraction(0): Fraction(1, 5), Fraction(3, 5): Fraction(1, 2), Fraction(19, 20): Fraction(3, 10)}
EVERY_PRIOR = [*STANDARD_PRIORS, *HARD_PRIORS, "beta:1/2,1/2", "tail:(1-u)^2*(1+u)"]


@pytest.fixture(autouse=True)
def _precise():
    with precision(96):
        yield


def as_prior(atoms):
    return discrete_prior({Rational(theta): Rational(mass) for theta, mass in atoms.items()})


def exact(fraction):
    return fmpq(fraction.numerator, fraction.denominator)


@pytest.mark.parametrize(
    ("prior", "n", "bellman", "any_policy"),
    [
        ("uniform", "2", "0.89583", "0.760398644698"),
        ("uniform", "1e3", "42.099", "37.8517720787"),
        ("beta:1,2", 1000, "134.93", "130.418199088"),
        ("beta:1,0.5", 1000, "11.777", "8.47369837235"),
    ],
)
def test_reference_values(prior, n, bellman, any_policy):
    found = bounds(prior, n)
    assert (found.bellman.text(5), found.any_policy.text(12)) == (bellman, any_policy)
    assert not found.bellman_is_rigorous


@pytest.mark.parametrize("atoms", [CLOSE_PAIR, SPREAD])
@pytest.mark.parametrize("mu", [Fraction(0), Fraction(509, 1000), Fraction(7, 10), Fraction(1)])
@pytest.mark.parametrize("k", [0, 1, 2, 4])
def test_atoms_give_exact_values(atoms, mu, k):
    prior = as_prior(atoms)
    assert value(prior, 3 * k, exact(mu)) == exact(oracles.equation_two(atoms, 3 * k, mu))
    assert oracle_optimum(prior, k, exact(mu)) == exact(oracles.best_policy(atoms, k, mu))


@pytest.mark.parametrize("atoms", [CLOSE_PAIR, SPREAD, {Fraction(0): Fraction(1, 2), Fraction(1): Fraction(1, 2)}])
def test_optimum_is_the_best_of_all_policies(atoms):
    assert optimum(as_prior(atoms), 5) == exact(oracles.best_policy(atoms, 5))


def test_the_oracle_can_do_better_than_equation_two():
    prior, mu = as_prior(CLOSE_PAIR), fmpq(509, 1000)
    assert (value(prior, 2, mu), oracle_optimum(prior, 2, mu)) == (fmpq(982, 1000), fmpq(981775, 10**6))
    prior, mu = parse_prior("beta:100,100"), fmpq(504, 1000)
    assert abs(value(prior, 2, mu) - arb("0.991233")) < 1e-6
    assert abs(oracle_optimum(prior, 2, mu) - arb("0.990477")) < 1e-6


def test_a_finer_grid_stays_inside_the_oracles_enclosure():
    coarse, fine = (oracle_optimum(parse_prior("beta:25,28"), 5, 0, cells) for cells in (8, 128))
    assert coarse.contains(fine)
    assert 0 < fine.rad() < coarse.rad() / 100


@pytest.mark.parametrize("name", EVERY_PRIOR)
def test_the_recursion_finds_the_threshold_by_itself(name):
    prior, step = parse_prior(name), fmpq(1, 10**15)
    mu = 1 - exact_value(threshold_gap(prior, 7))
    assert value(prior, 7, mu + step) == 7 * (1 - mu - step)
    assert value(prior, 7, mu - step) < 7 * (1 - mu + step)


def test_a_ball_for_mu_holds_the_values_at_its_ends():
    prior, radius = parse_prior("uniform"), fmpq(1, 1000)
    found = exploration_value(prior, 3, arb(fmpq(7, 10), radius))
    assert all(found.contains(exploration_value(prior, 3, fmpq(7, 10) + step)) for step in (-radius, radius))


@pytest.mark.parametrize("name", EVERY_PRIOR)
@pytest.mark.parametrize("n", [1, 2, 18])
def test_the_estimate_meets_the_rigorous_enclosure(name, n):
    estimate, rigorous = value_estimate(parse_prior(name), n), arb(value(parse_prior(name), n, 0))
    assert estimate.overlaps(rigorous)
    assert rigorous.rad() < rigorous / 5000


@pytest.mark.parametrize("n", [70, 900, 20_000])
def test_the_estimate_on_atoms_at_every_scale(n):
    gaps = [Rational(2, 3) ** index for index in range(20, -1, -1)]
    masses = [gap / sum(gaps) for gap in gaps]
    prior = discrete_prior({1 - gap: mass for gap, mass in zip(gaps, masses, strict=True)})
    assert value_estimate(prior, n).contains(oracles.grid_value(np.array(gaps, float), np.array(masses, float), n))


@pytest.mark.parametrize("beta", ["1/2", "2"])
def test_the_estimate_against_a_plain_grid(beta):
    power, edges = float(Fraction(beta)), np.linspace(0, 1, 301) ** (2 / min(float(Fraction(beta)), 1))
    masses = np.diff(edges**power)
    gaps = np.diff(edges ** (power + 1)) * power / (power + 1) / masses
    found = float(value_estimate(parse_prior(f"beta:1,{beta}"), 300))
    assert found == pytest.approx(oracles.grid_value(gaps, masses, 300), rel=1e-4)


@pytest.mark.parametrize("name", [*EVERY_PRIOR, "beta:1,1/10", "beta:1/10,10", "beta:1000,1000"])
def test_five_digits_at_a_million_inside_the_bracket(name):
    estimate = value_estimate(parse_prior(name), 10**6)
    assert estimate.rad() < estimate / 10**6
    assert value_bracket(parse_prior(name), 10**6).overlaps(estimate)


def test_bounds_are_in_order_at_ten_pulls():
    found = bounds("uniform", 10)
    shown = [each.text(4) for each in (found.any_policy, found.bellman, found.optimum)]
    assert shown == ["2.290", "2.946", "3.286"]
    assert Decimal(found.any_policy.upper) < Decimal(found.oracle_optimum.lower) < Decimal(found.bellman.upper)


def test_past_a_million_the_bracket_is_rigorous():
    found = bounds("uniform", "1e12")
    assert (found.bellman_is_rigorous, found.optimum, found.oracle_optimum) == (True, None, None)
    assert (found.any_policy.text(7), found.bellman.text(5)) == ("1414185", "1.4142e+6")


@pytest.mark.parametrize("n", [0, "1.5", 10**100 + 1])
def test_bad_n_is_refused(n):
    with pytest.raises(InputError, match="n"):
        bounds("uniform", n)


@pytest.mark.parametrize(
    "call", [lambda p: optimum(p, 11), lambda p: oracle_optimum(p, 11), lambda p: value(p, 101, 0)]
)
def test_long_recursions_are_refused(call):
    with pytest.raises(Unsupported):
        call(parse_prior("uniform"))
