from bisect import bisect_left
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial

import mpmath as mp
import pytest
from flint import arb, fmpq

from tests.regret.rules import beta_chance, enumerated_regret, power_sum_chance
from verify.bandit.priors import HARD_PRIORS, STANDARD_PRIORS, parse_prior
from verify.bandit.regret import arm, best_m, expected_regret, final_constant, fixed_m_constant, known, regret
from verify.bandit.regret.anytime import _Sweep
from verify.bandit.regret.fixed_point import quotient_coefficient
from verify.bandit.regret.peaked import peaked_second_test
from verify.bandit.regret.tables import tabulate
from verify.bandit.targets import targets
from verify.errors import InputError
from verify.numerics.balls import precision

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)
CHANCES = {
    "uniform": beta_chance(Fraction(1), Fraction(1)),
    "beta:1,1/10": beta_chance(Fraction(1), Fraction(1, 10)),
    "beta:1/2,5": beta_chance(HALF, Fraction(5)),
    "beta:20,1": beta_chance(Fraction(20), Fraction(1)),
    "concentrated": beta_chance(Fraction(100), Fraction(100)),
    "mixture": power_sum_chance({3 * HALF: HALF, 5 * HALF: HALF}, {}),
    "atoms": power_sum_chance({1: HALF}, {Fraction(9, 10): QUARTER, HALF: QUARTER}),
    "tail:(1-u)^2*(1+u)/2": power_sum_chance({2: 1, 3: -HALF}, {Fraction(0): HALF}),
}


@pytest.fixture(autouse=True)
def working_precision():
    with precision(96):
        yield


def relative_width(enclosure):
    return 1 - Decimal(enclosure.lower) / Decimal(enclosure.upper)


def by_the_rules(name, chance, n, m, anytime, one=Fraction(1)):
    prior = parse_prior(name)
    return enumerated_regret(chance, n, m, lambda t: targets(prior, t if anytime else n, m, anytime), anytime, one)


@pytest.mark.parametrize(
    ("prior", "n", "m", "anytime", "expected_targets", "value"),
    [
        ("uniform", "10", 2, False, (1, 4), "3.356165468"),
        ("uniform", "100", 3, False, (3, 21), "15.16826046"),
        ("uniform", "100", 9, False, (3, 63), "17.24363653"),
        ("uniform", "128", 3, False, (4, 24), "17.25977985"),
        ("uniform", "1e4", 3, False, (17, 212), "168.2142984"),
        ("uniform", "1e12", 100, False, (7937, 70710678), "1432461.518"),
        ("uniform", "1e30", 3, False, (7937005259, 2121320343559642), "1.649917293e15"),
        ("beta:1,2", "1e4", 3, False, (7, 44), "869.7552479"),
        ("beta:1,0.5", "1e4", 3, False, (33, 1062), "32.65240200"),
        ("beta:1,0.5", "1e18", 50, False, (13476077, 38157141418444), "1327220.829"),
        ("tail:(1-u)^2*(1+u)", "1000", 3, False, (5, 26), "142.3736841"),
        ("uniform", "10", 2, True, (2, 6), "3.377326458"),
        ("uniform", "100", 3, True, (4, 30), "16.88734104"),
        ("beta:1,2", "100", 3, True, (2, 11), "36.72333767"),
    ],
)
def test_independently_computed_values(prior, n, m, anytime, expected_targets, value):
    found = regret(prior, n, m, anytime=anytime)
    assert (found.targets, Decimal(found.regret.text(10))) == (expected_targets, Decimal(value))


@pytest.mark.parametrize("name", CHANCES)
@pytest.mark.parametrize("anytime", [False, True])
def test_the_ball_contains_the_exact_enumeration(name, anytime):
    for m in (2, 3, 7):
        for n in (1, 2, 3, 4, 7, 12, 21):
            exact = by_the_rules(name, CHANCES[name], n, m, anytime)
            found = expected_regret(parse_prior(name), n, m, anytime)
            with precision(400):
                assert found.contains(arb(fmpq(exact.numerator, exact.denominator)))
            assert found.rel_accuracy_bits() >= (40 if anytime else 85)


@pytest.mark.parametrize(("a", "b", "m"), [(1, 1, 2), (9, 3, 3), (1, 0.5, 2)])
def test_the_anytime_regret_over_several_rises_of_the_first_target(a, b, m):
    name = f"beta:{a},{b}"
    enumerated = by_the_rules(name, cache(beta_chance(arb(a), arb(b))), 42, m, True, arb(1))
    assert enumerated.rel_accuracy_bits() > 70 and expected_regret(parse_prior(name), 42, m, True).contains(enumerated)


def test_skipping_totals_that_are_too_rare_for_a_double_changes_nothing():
    tables = tabulate(parse_prior("beta:1,400"), 3000, 2)
    assert tables.longest_total < 1000 and tables.first_target[-1] > 0
    skipping, whole = (_Sweep(each, 0).regret() for each in (tables, replace(tables, longest_total=tables.n)))
    assert abs(skipping / whole - 1) < 1e-14


@pytest.mark.parametrize("anytime", [False, True])
def test_a_prior_without_closed_forms_against_mpmath(anytime):
    def integrand(s, f, x):
        return (1 - x) ** s * x**f * (3 + 1 / (1 - mp.log(x)) + 1 / (1 - mp.log(x)) ** 2)

    with mp.workdps(20):
        moments = {(s, f): mp.quad(partial(integrand, s, f), [0, 1]) for s in range(10) for f in range(10 - s)}
        truth = by_the_rules("logarithmic", lambda s, f: moments[s + 1, f] / moments[s, f], 9, 2, anytime, 1)
    assert abs(expected_regret(parse_prior("logarithmic"), 9, 2, anytime) / float(truth) - 1) < 1e-13


@pytest.mark.parametrize("name", ["uniform", "beta:1,1/4", "beta:1,5", "atoms", "concentrated"])
def test_every_estimate_agrees_with_the_series(name):
    prior = parse_prior(name)
    for n, m in [(30, 2), (100, 9), (100, 200), (700, 2), (3000, 5)]:
        first, second = targets(prior, n, m)
        series = known._from_series(prior, first, second, m, n, 200)
        with precision(128):
            bracket = known._bracket(prior, first, second, m, n)
            one = arm.one_arm(prior, first, second, m)
            for estimate in (known._from_line, known._from_exponential_wait):
                assert estimate(one, n, second + m - 1).overlaps(series)
        assert bracket.contains(series) and bracket.upper() < 5 * bracket.lower()


def test_the_exponential_wait_is_narrow_while_brief_arms_are_still_explored():
    prior, n, m = parse_prior("concentrated"), 10**16, 10**3
    first, second = targets(prior, n, m)
    one = arm.one_arm(prior, first, second, m)
    wait = known._from_exponential_wait(one, n, second + m - 1)
    assert one.pulls / one.kept > n / 100
    assert wait.rel_accuracy_bits() > 35 and wait.contains(known._from_series(prior, first, second, m, n, 96))


def test_the_line_is_the_series_once_exploration_is_over():
    prior, n, m = parse_prior("mixture"), 10**6, 3
    first, second = targets(prior, n, m)
    line = known._from_line(arm.one_arm(prior, first, second, m), n, second + m - 1)
    assert line.rel_accuracy_bits() > 70 and line.overlaps(known._from_series(prior, first, second, m, n, 96))


@pytest.mark.parametrize("bits", [24, 40, 96])
def test_a_coefficient_in_fixed_point_is_enclosed_at_any_precision(bits):
    with precision(bits):
        found = quotient_coefficient([arb(1) / 3], [arb(1), arb(-2) / 3, arb(-1) / 3], 101)
    with precision(300):
        assert found.contains((1 - arb(-3) ** -102) / 4) and found.rel_accuracy_bits() > bits - 20


@pytest.mark.parametrize("name", ["beta:1,1/2", "atoms", "sine", "logarithmic", "concentrated"])
@pytest.mark.parametrize("m", [300, 6000])
def test_the_method_for_large_m_agrees_with_the_sum(name, m):
    prior = parse_prior(name)
    first, second = targets(prior, 10**14, m)
    peaked, summed = peaked_second_test(prior, first, second, m), arm.summed_second_test(prior, first, second, m)
    assert all(one.is_finite() and one.overlaps(other) for one, other in zip(peaked, summed, strict=True))
    assert m < 1000 or name == "concentrated" or min(value.rel_accuracy_bits() for value in peaked) > 50


@pytest.mark.parametrize("name", STANDARD_PRIORS + HARD_PRIORS)
def test_the_promised_widths(name):
    for n, m in [(1000, 10**4), (10**4, 30), (10**30, 2), (10**30, 10**4), (10**100, 3)]:
        assert relative_width(regret(name, n, m).regret) < 1e-12
    assert relative_width(regret(name, 10**4, anytime=True).regret) < 1e-9


@pytest.mark.parametrize("m", [100, 10**4])
def test_the_promised_width_while_exploration_lasts_to_the_horizon(m):
    assert relative_width(regret("uniform", 10**5, m).regret) < 1e-12


@pytest.mark.parametrize("name", ["beta:1,1/10", "uniform", "beta:1,10"])
@pytest.mark.parametrize("m", [2, 10**4])
def test_the_promised_width_from_the_first_horizon_with_short_exploration(name, m):
    prior = parse_prior(name)

    def exploration(n):
        first, second = targets(prior, n, m)
        with precision(500):
            one = arm.one_arm(prior, first, second, m)
        return one.pulls / one.kept + second

    digits = bisect_left(range(101), True, lo=5, key=lambda digits: 100 * exploration(10**digits) < 10**digits)
    assert relative_width(regret(prior, 10**digits, m).regret) < 1e-12


def test_the_constants_of_the_uniform_prior():
    uniform, root = parse_prior("uniform"), arb(2).sqrt()
    assert abs(fixed_m_constant(uniform, 5) - (root + 1 / (5 * root))) < 1e-25
    assert abs(fixed_m_constant(uniform, 5, True) - fmpq(11, 5)) < 1e-25
    assert abs(final_constant(uniform) - root) < 1e-25
    assert abs(final_constant(uniform, True) - 2) < 1e-25


@pytest.mark.parametrize("name", ["beta:2,1/2", "sine", "mixture"])
def test_the_scaled_regret_reaches_the_constants(name):
    small, large = regret(name, "1e100", 4), regret(name, "1e100", 10**7)
    assert abs(small.scaled.midpoint / small.fixed_m_constant.midpoint - 1) < 1e-8
    assert abs(large.scaled.midpoint / large.final_constant.midpoint - 1) < 1e-6


@pytest.mark.parametrize(
    ("name", "n"),
    [("uniform", 1), ("beta:1,10", 50), ("uniform", 300), ("atoms", 1000), ("beta:1,2", 10**8), ("beta:1,10", 10**6)],
)
def test_the_best_m_is_that_of_an_exhaustive_search(name, n):
    prior = parse_prior(name)
    assert best_m(name, n) == min(range(2, 110), key=lambda m: expected_regret(prior, n, m).mid())


def test_the_best_m_at_a_huge_horizon_beats_its_neighbours_and_distant_ones():
    prior, n = parse_prior("beta:1,2"), 10**30
    best = best_m(prior, n)
    with precision(140):
        least = expected_regret(prior, n, best)
        others = [*range(best - 120, best), *range(best + 1, best + 120), best // 2, 2 * best]
        assert best > 10**7 and all(least < expected_regret(prior, n, m) for m in others)


def test_a_best_m_of_many_digits_has_its_first_eight_right():
    prior, n = parse_prior("beta:1,2"), 10**100
    best = best_m(prior, n)
    with precision(256):
        least = expected_regret(prior, n, best)
        assert all(least < expected_regret(prior, n, best + sign * (best // 10**8)) for sign in (-1, 1))


def test_the_method_for_large_m_loses_no_bits_to_a_huge_first_target():
    prior, m = parse_prior("sine"), 10**5
    with precision(128):
        found = peaked_second_test(prior, *targets(prior, 10**100, m), m)
    assert min(value.rel_accuracy_bits() for value in found) > 110


@pytest.mark.parametrize(
    ("n", "m", "anytime", "cause"),
    [
        (0, 3, False, "horizon"),
        ("2.5", 3, False, "horizon"),
        ("10^10^10", 3, False, "horizon"),
        (10**100 + 1, 3, False, "horizon"),
        (10, 1, False, "m must"),
        (10**5 + 1, 3, True, "simulate"),
    ],
)
def test_bad_or_oversized_input_is_refused(n, m, anytime, cause):
    with pytest.raises(InputError, match=cause):
        regret("uniform", n, m, anytime=anytime)
