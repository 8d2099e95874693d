"""μ_k, ε_k and z_n against reference values and against their definitions in mpmath."""

import subprocess
import sys
from decimal import Decimal

import mpmath
import pytest
from flint import arb, fmpq
from sympy import Rational

from tests.bellman import oracles
from verify.bandit.bellman import any_policy_bound, epsilon, gain, threshold, threshold_gap
from verify.bandit.priors import HARD_PRIORS, STANDARD_PRIORS, discrete_prior, parse_prior
from verify.errors import InputError, Undefined
from verify.numerics.balls import precision
from verify.numerics.roots import convex_root


@pytest.fixture(autouse=True)
def _precise():
    with precision(128), mpmath.workdps(35):
        yield


def agrees(ball, reference, bits=100):
    return ball.rel_accuracy_bits() >= bits and ball.overlaps(arb(str(reference)) * arb(1, 1e-31))


@pytest.mark.parametrize(
    ("prior", "k", "mu", "scale"),
    [
        ("uniform", "10", "0.7271290180122387152037", "0.447213595499958"),
        ("uniform", "1e6", "0.998593332727998544075", "0.0014142135623731"),
        ("uniform", "10^12", "0.9999985858009065000872", "1.4142135623731e-6"),
        ("beta:1,2", 10**6, "0.9857151818754855180656", "0.0144224957030741"),
        ("beta:1,0.5", 1000, "0.9887183766591692080681", "0.0131037069710445"),
    ],
)
def test_reference_values(prior, k, mu, scale):
    found = threshold(prior, k)
    assert abs(Decimal(found.threshold.lower) - Decimal(mu)) < Decimal("1e-21")
    assert abs(Decimal(found.epsilon.upper) / Decimal(scale) - 1) < Decimal("1e-14")


@pytest.mark.parametrize("name", [*STANDARD_PRIORS, *HARD_PRIORS, "beta:1/10,1/10", "beta:1,10", "tail:1-u^3"])
@pytest.mark.parametrize("k", [1, 37, 10**30])
def test_twenty_digits_on_every_prior(name, k):
    found = threshold(name, k)
    assert (found.epsilon is None) == (k == 1)
    for enclosure in filter(None, (found.threshold, found.gap, found.epsilon)):
        assert 0 <= Decimal(enclosure.upper) - Decimal(enclosure.lower) < Decimal(enclosure.lower) / 10**21


@pytest.mark.parametrize("name", oracles.DENSITIES)
def test_roots_match_their_definitions(name):
    prior, k = parse_prior(name), 6

    def solve(function):
        return mpmath.findroot(function, (0.3, 0.4))

    run = oracles.mean(name, lambda x: sum((1 - x) ** s for s in range(k)), 0.5)
    rho = run / oracles.mean(name, lambda x: 1 - (1 - x) ** k, 0.5)
    assert agrees(threshold_gap(prior, k), solve(lambda z: oracles.gain(name, k, z)))
    assert agrees(epsilon(prior, k), solve(lambda z: k * oracles.shortfall(name, z) - 1))
    assert agrees(any_policy_bound(prior, k), k * solve(lambda z: k * oracles.shortfall(name, z) + rho * z - 1))


@pytest.mark.parametrize("name", oracles.DENSITIES)
@pytest.mark.parametrize(("k", "gap"), [(1, fmpq(1, 8)), (9, fmpq(3, 4)), (9, 1), (4, 0), (70, fmpq(7, 8))])
def test_gain_is_the_difference_of_the_printed_values(name, k, gap):
    assert agrees(gain(parse_prior(name), k, gap), oracles.gain(name, k, mpmath.mpf(float(gap))))


def test_gain_of_a_ball_across_an_atom_is_narrow_and_holds_both_ends():
    prior, radius = parse_prior("atoms"), fmpq(1, 2**60)
    found = gain(prior, 20, arb(fmpq(1, 10), radius))
    assert all(found.overlaps(gain(prior, 20, fmpq(1, 10) + step)) for step in (-radius, radius))
    assert found.rad() < 40 * radius


def test_a_googol_pulls_on_the_uniform_prior():
    """There the gain is kz²/2 − (1 − z) − z·ln z, once θ^k is negligible, and ρ_n is H_n·(n + 1)/n."""
    prior, k, unit = parse_prior("uniform"), 10**100, mpmath.mpf(10) ** -50
    gap = unit * mpmath.findroot(lambda c: c**2 / 2 - 1 + c * unit * (1 - mpmath.log(c * unit)), 1.4)
    assert agrees(threshold_gap(prior, k), gap)
    with precision(400):
        rho = arb(k + 1).digamma() + arb.const_euler()
        bound = any_policy_bound(prior, k)
        assert abs(bound - ((rho**2 + 2 * k).sqrt() - rho)) < 1e-45


def test_a_root_where_a_line_gives_way_to_a_high_power():
    prior, n = parse_prior("concentrated"), 10**100
    gap = any_policy_bound(prior, n) / n
    assert abs(n * prior.shortfall(gap) + gap * prior.run_length(n) - 1) < 1e-30


def test_a_single_atom_is_its_own_threshold():
    prior = discrete_prior({Rational(37, 100): 1})
    for found in (threshold_gap(prior, 1000), any_policy_bound(prior, 10**100) / 10**100):
        assert agrees(found, "0.63")


@pytest.mark.parametrize(("name", "first"), [("uniform", 2), ("sine", 2), ("beta:1,2", 3)])
def test_epsilon_begins_to_exist_at_exactly_one(name, first):
    assert threshold(name, first).epsilon.text(20) in ("1", "1." + 19 * "0")
    with pytest.raises(Undefined):
        epsilon(parse_prior(name), first - 1)


@pytest.mark.parametrize("k", [0, -3, "2.5", "many", 10**30 + 1])
def test_bad_k_is_refused(k):
    with pytest.raises(InputError, match="k"):
        threshold("uniform", k)


@pytest.mark.parametrize("start", [fmpq(1, 10**40), fmpq(1, 3), 1])
@pytest.mark.parametrize("slope_error", [1, fmpq(9, 10), fmpq(6, 5)])
def test_a_root_needs_neither_a_good_start_nor_a_true_slope(start, slope_error):
    root = convex_root(lambda z: (z**7 + z / 1000, slope_error * (7 * z**6 + fmpq(1, 1000))), fmpq(1, 50), start)
    assert agrees(root, mpmath.findroot(lambda z: z**7 + z / 1000 - mpmath.mpf(1) / 50, 0.5))


def test_importing_loads_no_compiler():
    code = "import sys, verify.bandit.bellman, verify.appendix.beyond; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("k", [10**12, 10**100], ids=["1e12", "1e100"])
def test_roots_just_past_the_best_atom(k):
    prior = discrete_prior({Rational(1, 3): Rational(1, 2), Rational(6, 7): Rational(1, 2)})
    assert agrees(epsilon(prior, k), mpmath.mpf(1) / 7 + mpmath.mpf(2) / k)
    assert epsilon(prior, k) - threshold_gap(prior, k) < fmpq(2, k) + fmpq(1, 10**35)
