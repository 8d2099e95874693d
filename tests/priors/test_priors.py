"""Each prior's quantities against mpmath, from densities that are written out again here."""

import pickle
from fractions import Fraction

import mpmath as mp
import pytest
import sympy as sp
from flint import arb, fmpq

from verify.bandit.priors import HARD_PRIORS, STANDARD_PRIORS, TailHypothesisError, discrete_prior, parse_prior
from verify.bandit.priors.panels import Measure
from verify.bandit.priors.rule import fitted_rule
from verify.errors import InputError, Undefined, Unresolved
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate
from verify.terms import GAP

DENSITIES = {
    "uniform": lambda x: 1,
    "beta:1,1/2": lambda x: 1 / (2 * mp.sqrt(x)),
    "beta:5/2,3/2": lambda x: mp.sqrt(x) * (1 - x) ** 1.5 * 16 / mp.pi,
    "sine": lambda x: mp.pi / 2 * mp.sin(mp.pi * x),
    "mixture": lambda x: (3 * x**0.5 + 5 * x**1.5) / 4,
    "atoms": lambda x: 0.5,
    "logarithmic": lambda x: (3 + 1 / (1 - mp.log(x)) + 1 / (1 - mp.log(x)) ** 2) / 4,
    "tail:(1-u)^2*(1+u)": lambda x: 4 * x - 3 * x**2,
    "tail:log(2-u)": lambda x: 1 / (1 + x),
}
ATOMS = {
    "atoms": lambda: [(mp.mpf(1) / 10, 0.25), (mp.mpf(0.5), 0.25)],
    "tail:log(2-u)": lambda: [(mp.mpf(1), 1 - mp.log(2))],
}
every_prior = pytest.mark.parametrize("name", DENSITIES)


@pytest.fixture(autouse=True)
def working_precision():
    with precision(128), mp.workdps(28):
        yield


def mean(name, body, lower=0, upper=1):
    """Over lower ≤ x < upper, with x = 1 included. The substitution x = y² removes a singularity at 0."""
    smooth = mp.quad(lambda y: 2 * y * body(y * y) * DENSITIES[name](y * y), [mp.sqrt(lower), mp.sqrt(upper)])
    inside = (mass * body(x) for x, mass in ATOMS.get(name, list)() if lower <= x and (x < upper or upper == 1))
    return smooth + sum(inside)


def assert_encloses(found, truth, digits=20):
    assert arb(found).rel_accuracy_bits() >= 110
    assert abs(arb(found) / arb(mp.nstr(truth, 28)) - 1) < 10.0**-digits


@every_prior
def test_quantities_agree_with_mpmath(name):
    prior, third = parse_prior(name), mp.mpf(1) / 3
    assert_encloses(prior.moment(7, 2), mean(name, lambda x: (1 - x) ** 7 * x**2))
    assert_encloses(prior.moment(0, 1), mean(name, lambda x: x))
    assert_encloses(prior.mass_below(fmpq(1, 3)), mean(name, lambda x: 1, 0, third))
    assert_encloses(prior.shortfall(arb(2) / 3), mean(name, lambda x: 2 * third - x, 0, 2 * third))
    assert_encloses(prior.run_length(5), mean(name, lambda x: sum((1 - x) ** s for s in range(5))))
    assert_encloses(prior.partial_moment(3, -1, fmpq(1, 3), None), mean(name, lambda x: (1 - x) ** 3 / x, third))
    assert_encloses(prior.partial_moment(0, -1, arb(1) / 3, None), mean(name, lambda x: 1 / x, third))
    assert_encloses(
        prior.partial_moment(20, 1, fmpq(1, 3), fmpq(3, 4)), mean(name, lambda x: (1 - x) ** 20 * x, third, 0.75)
    )
    assert_encloses(evaluate(prior.density, {GAP: fmpq(1, 3)}), mp.mpf(DENSITIES[name](third)))


@every_prior
@pytest.mark.parametrize("s", [10**12, 10**100])
def test_peaked_moments_agree_with_mpmath_after_rescaling(name, s):
    def integrand(root):
        x = root * root / s
        return 2 * root**7 * mp.exp(s * mp.log1p(-x)) * DENSITIES[name](x) / DENSITIES[name](mp.mpf(1) / s)

    scale, prior = DENSITIES[name](mp.mpf(1) / s) / mp.mpf(s) ** 4, parse_prior(name)
    early, late = (scale * mp.quad(integrand, cuts) for cuts in ([0, 2], [2, 5, 12]))
    assert_encloses(prior.moment(s, 3), early + late)
    assert_encloses(prior.partial_moment(s, 3, 0, fmpq(4, s)), early)


@pytest.mark.parametrize("name", ["beta:1,1/2", "atoms", "sine", "logarithmic", "tail:(1-u^3)^20"])
@pytest.mark.parametrize(("s", "f", "along_successes"), [(0, 3, True), (5, 200, True), (10**9, 0, False)])
def test_a_family_of_moments_is_narrow_and_agrees_with_single_ones(name, s, f, along_successes):
    prior = parse_prior(name)
    family = prior.moments(s, f, 400, along_successes=along_successes)
    assert len(family) == 400
    assert min(moment.rel_accuracy_bits() for moment in family) >= 110
    for k in (0, 63, 64, 399):
        assert family[k].overlaps(arb(prior.moment(*((s + k, f) if along_successes else (s, f + k)))))


@pytest.mark.parametrize("bits", [8, 30])
def test_a_rule_encloses_even_the_moments_that_it_was_not_fitted_to(bits):
    exact = parse_prior("beta:3/2,1/3")
    with precision(bits):
        nodes = fitted_rule(Measure(exact.density, exact.mass_below, sp.S.One, 0), [(50.0, 2.0)])
    for s in (0, 1, 50, 300, 10**4, 10**30):
        for f in (0, 2, 9, 200):
            total = sum(node.weight * (s * node.log_theta + f * node.log_gap).exp() for node in nodes)
            assert total.is_finite() and total.contains(arb(exact.moment(s, f)))
            assert (s, f) != (50, 2) or total.rel_accuracy_bits() >= bits


def test_a_long_run_length_by_quadrature_agrees_with_the_series():
    by_rule, by_series = (parse_prior(name).run_length(10**20) for name in ("tail:(1+cos(pi*u))/2", "sine"))
    assert by_rule.overlaps(by_series) and by_rule.rel_accuracy_bits() >= 110


def test_a_steep_density_whose_mass_lies_far_from_the_middle():
    truth = 1000 * (mp.log(1000) - mp.fsum((mp.mpf(999) / 1000) ** j / j for j in range(1, 1000)))
    assert_encloses(parse_prior("beta:1000,1").partial_moment(0, -1, fmpq(1, 1000), None), truth)


def test_the_concentrated_prior_against_a_binomial_sum():
    below = sum(fmpq(int(sp.binomial(199, k)) * 2 ** (199 - k), 3**199) for k in range(100, 200))
    prior = parse_prior("concentrated")
    for found in (prior.mass_below(fmpq(1, 3)), 1 - prior.mass_below(fmpq(2, 3))):
        assert abs(found / below - 1) < 1e-30


def test_a_moment_that_mpmath_quad_gets_wrong():
    found = parse_prior("uniform").moment(10**12, fmpq(9, 2))
    assert abs(found / (arb(5.5).gamma() / 10**66) - 1) < 1e-10


def test_a_tail_mass_that_mpmath_betainc_makes_negative():
    assert parse_prior("beta:1,20").mass_below(fmpq(1, 10)) / 20 == fmpq(5, 10**22)


def test_a_singular_density_that_mpmath_quad_underestimates():
    assert parse_prior("tail:1-u^(1/101)").partial_moment(0, 0, fmpq(1, 2), None).overlaps(arb(2) ** -fmpq(1, 101))


def test_a_gamma_ratio_that_sympy_gets_wrong():
    ratio = parse_prior("beta:1,1/3").moment(10**20 - fmpq(2, 3), 0) / arb.gamma_fmpq(fmpq(4, 3))
    assert abs(ratio / arb(10) ** fmpq(-20, 3) - 1) < 1e-19


def test_an_atom_belongs_to_the_range_that_starts_at_it():
    prior, tenth = parse_prior("atoms"), fmpq(1, 10)
    assert prior.mass_below(tenth) == fmpq(1, 20)
    assert prior.partial_moment(0, 0, tenth, None) == fmpq(19, 20)
    assert prior.partial_moment(0, 0, 0, tenth) == fmpq(1, 20)
    for found in (prior.mass_below(arb(tenth)), prior.partial_moment(0, 0, 0, arb(tenth))):
        assert found.contains(fmpq(1, 20)) and found.contains(fmpq(3, 10))


@pytest.mark.parametrize("name", ["beta:1,1/2", "logarithmic"])
def test_a_wide_ball_gives_the_whole_range(name):
    prior = parse_prior(name)
    for quantity in (prior.mass_below, prior.shortfall, lambda x: prior.partial_moment(4, 1, x, None)):
        whole = quantity(arb(0.25, 0.25))
        assert whole.rad() < 1
        assert all(whole.contains(arb(quantity(fmpq(k, 8)))) for k in range(1, 4))


def test_a_negligible_range_is_bounded():
    found = parse_prior("uniform").partial_moment(10**6, 0, fmpq(1, 100), None)
    assert found.contains(arb(fmpq(99, 100)) ** (10**6 + 1) / (10**6 + 1)) and found < arb(10) ** -4000


def test_a_mean_is_undefined_only_where_it_certainly_diverges():
    prior = parse_prior("beta:1,1/10")
    with pytest.raises(Undefined):
        prior.partial_moment(0, -1, 0, None)
    with pytest.raises(Unresolved):
        prior.partial_moment(0, -1, arb(0, 1e-38), None)
    assert parse_prior("beta:1,2").partial_moment(0, -1, 0, None) == 2


def test_a_discrete_prior_is_exact_and_has_no_tail():
    prior = discrete_prior({Fraction(9, 20): "1/2", 1: Fraction(1, 2)})
    assert prior.moment(2, 0) == fmpq(481, 800)
    assert prior.run_length(2) == fmpq(69, 40)
    assert prior.shortfall(fmpq(3, 4)) == fmpq(19, 40)
    with pytest.raises(TailHypothesisError):
        _ = prior.alpha
    with pytest.raises(InputError):
        discrete_prior({1: "1/2"})


@pytest.mark.parametrize("name", STANDARD_PRIORS + HARD_PRIORS)
def test_a_built_in_prior_has_its_stated_tail_and_survives_pickling(name):
    prior, gap = parse_prior(name), fmpq(1, 10**300)
    assert abs(prior.mass_below(gap) / arb(evaluate(prior.alpha * GAP**prior.beta, {GAP: gap})) - 1) < 1e-3
    assert arb(prior.partial_moment(0, 0, 0, None)).contains(1)
    copy = pickle.loads(pickle.dumps(prior))
    assert (copy, hash(copy), str(copy)) == (prior, hash(prior), name)


def test_a_moment_of_a_huge_inexact_order_is_as_narrow_as_the_order():
    with precision(128):
        order = arb(10) ** 220 * arb("1 +/- 1e-15")
        moment = parse_prior("beta:1,1/10").moment(order, 0)
        assert moment.contains(arb.gamma_fmpq(fmpq(11, 10)) / 10**22)
    assert moment.rel_accuracy_bits() > 45
