"""The regret from the rules alone: every reward of every pull, in exact rationals."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import prod


def beta_chance(a: Fraction, b: Fraction) -> Callable[[int, int], Fraction]:
    return lambda successes, failures: (a + successes) / (a + b + successes + failures)


def power_sum_chance(powers: dict, atoms: dict) -> Callable[[int, int], Fraction]:
    """For the tail Σ weight·x^exponent, with atoms {θ: mass}."""

    @cache
    def likelihood(s: int, f: int) -> Fraction:
        smooth = sum(
            weight * b * Fraction(prod(range(1, s + 1))) / prod(b + f + i for i in range(s + 1))
            for b, weight in powers.items()
        )
        return smooth + sum(mass * theta**s * (1 - theta) ** f for theta, mass in atoms.items())

    return lambda successes, failures: likelihood(successes + 1, failures) / likelihood(successes, failures)


def enumerated_regret(chance, n: int, m: int, targets_at, anytime: bool, one=Fraction(1)):
    """`chance(s, f)` is the posterior mean, and `targets_at(t)` gives the targets in force at pull t."""
    fresh = (0, 0, None, None)
    law, regret = {fresh: one}, 0
    for t in range(1, n + 1):
        first, second = targets_at(t)
        following = defaultdict(int)
        for (successes, failures, run, total), weight in law.items():
            success = chance(successes, failures)
            regret += weight * (1 - success)
            for won, probability in ((1, success), (0, 1 - success)):
                s, f = successes + won, failures + 1 - won
                if total is not None:
                    state = fresh if anytime and (run < first or total < second) else (s, f, run, total)
                elif not won and f == 1:
                    state = fresh if s < first else (s, f, s, None)
                elif not won and f == m:
                    state = fresh if s < second else (s, f, run, s)
                else:
                    state = (s, f, run, None)
                following[state] += weight * probability
        law = following
    return regret
