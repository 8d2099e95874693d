"""The enumerated known-horizon process, against reward strings taken one at a time and against the exact engine."""

from fractions import Fraction
from itertools import product
from math import factorial

import pytest
from flint import arb, fmpq

from verify.appendix.priors import PRIORS, UNIFORM
from verify.appendix.quantities import process
from verify.appendix.quantities.enumeration import Rules, expected_failures, first_arm
from verify.bandit.regret import expected_regret
from verify.bandit.targets import targets
from verify.numerics.balls import precision

RULES = [Rules(0, 0, 2), Rules(1, 4, 2), Rules(2, 3, 3), Rules(3, 1, 2), Rules(2, 20, 2)]
HORIZON = 8


def arms_of(rewards, rules):
    """The rewards cut into arms, by the policy's rules. The last arm is the one in hand at the horizon."""
    arms = [[]]
    for reward in rewards:
        arm = arms[-1]
        arm.append(reward)
        target = {1: rules.first, rules.m: rules.second}.get(arm.count(0), 0)
        if reward == 0 and sum(arm) < target:
            arms.append([])
    return arms


def uniform_moment(successes, failures):
    return Fraction(factorial(successes) * factorial(failures), factorial(successes + failures + 1))


def uniform_mean(rules, value):
    total = Fraction(0)
    for rewards in product((0, 1), repeat=HORIZON):
        arms, chance = arms_of(rewards, rules), Fraction(1)
        for arm in arms:
            chance *= uniform_moment(sum(arm), arm.count(0))
        total += chance * value(arms, rules)
    return fmpq(total.numerator, total.denominator)


def assert_is(found, truth):
    assert arb(found).overlaps(arb(truth))
    assert arb(found).rad() < 1e-25


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize(
    ("quantity", "value"),
    [
        (process.stays, lambda arms, _: len(arms) == 1),
        (process.is_left, lambda arms, _: len(arms) > 1),
        (process.failures_if_left, lambda arms, _: (len(arms) > 1) * arms[0].count(0)),
        (process.passes_first_and_is_left, lambda arms, rules: len(arms) > 1 and all(arms[0][: rules.first])),
        (process.gap_if_stays, lambda arms, _: (len(arms) == 1) * Fraction(arms[0].count(0) + 1, HORIZON + 2)),
        (process.played_regret, lambda arms, _: sum(arm.count(0) for arm in arms)),
    ],
    ids=lambda each: getattr(each, "label", ""),
)
def test_quantities_match_every_reward_string(quantity, value, rules):
    with precision(128):
        assert_is(quantity.evaluator(UNIFORM, HORIZON, *rules), uniform_mean(rules, value))


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_every_reward_string_has_one_fate(rules):
    fates = first_arm(rules, HORIZON)
    ends = [*fates.left.items(), *fates.stays.items()]
    assert sum(count * 2 ** (HORIZON - path.successes - path.failures) for path, count in ends) == 2**HORIZON


def test_chances_given_the_mean():
    third = fmpq(1, 3)
    assert process.fewer_failures_given.evaluator(third, 3, 2) == fmpq(7, 27)
    assert process.fewer_failures_given.evaluator(third, 3, 4) == 1
    assert process.stays_given.evaluator(third, 5, 1, 2, 2) == third**2 + third * (1 - third) * third


def test_the_two_conventions_differ_at_finite_targets():
    with precision(128):
        assert_is(process.stays.evaluator(UNIFORM, 10, 1, 4, 2), fmpq(30, 100))
        assert_is(process.stays.evaluator(UNIFORM, 10, 1, process.in_successes(4).subs("m", 2).p, 2), fmpq(35, 100))


@pytest.mark.parametrize("prior", PRIORS.members, ids=str)
def test_played_regret_matches_the_exact_engine(prior):
    with precision(128):
        played = arb(expected_failures(prior, Rules(*targets(prior, 40, 3), 3), 40))
        exact = expected_regret(prior, 40, 3)
    assert played.overlaps(exact)
    assert played.rad() + exact.rad() < 1e-10
