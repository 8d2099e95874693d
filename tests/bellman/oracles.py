"""Second opinions that follow the definitions literally, in mpmath and in fractions."""

from fractions import Fraction
from functools import cache

import mpmath
import numpy as np

DENSITIES = {
    "uniform": lambda x: 1,
    "beta:1,2": lambda x: 2 * x,
    "beta:2,3": lambda x: 12 * x**2 * (1 - x),
    "sine": lambda x: mpmath.pi / 2 * mpmath.sin(mpmath.pi * x),
    "tail:(1-u)^2*(1+u)": lambda x: 4 * x - 3 * x**2,
}
"""In x = 1 − θ."""


def mean(name, function, kink):
    return mpmath.quad(lambda x: function(x) * DENSITIES[name](x), [0, kink, 1], method="gauss-legendre")


def gain(name, k, gap):
    """V1 − V2, with V2 summed term by term."""

    def one_more_arm(x):
        return sum((1 - x) ** t * x * (1 + (k - t - 1) * min(x, gap)) for t in range(k))

    return k * gap - mean(name, one_more_arm, gap)


def shortfall(name, gap):
    return mean(name, lambda x: max(gap - x, 0), gap)


def equation_two(atoms, k, mu):
    """V(k, μ) for a prior given as {θ: mass}."""

    @cache
    def value(pulls, best):
        explore = sum(
            mass * theta**t * (1 - theta) * (1 + value(pulls - t - 1, max(best, theta)))
            for theta, mass in atoms.items()
            for t in range(pulls)
        )
        return min(pulls * (1 - best), explore)

    return value(k, mu)


def best_policy(atoms, k, mu=None):
    """The optimum over every policy, arm by arm. With `mu` there is a known arm, and a failure reveals a mean."""

    def cost(pulls, beliefs):
        if pulls == 0:
            return Fraction(0)
        beliefs = [*beliefs, atoms]
        return min(pull(pulls, beliefs[:i] + beliefs[i + 1 : -1], belief) for i, belief in enumerate(beliefs))

    def pull(pulls, others, belief):
        success = {theta: mass * theta for theta, mass in belief.items()}
        failure = {theta: mass * (1 - theta) for theta, mass in belief.items()}
        outcomes = [success, *([failure] if mu is None else ({theta: mass} for theta, mass in failure.items()))]
        total = sum(failure.values())
        for outcome in outcomes:
            if chance := sum(outcome.values()):
                total += chance * cost(pulls - 1, [*others, {theta: mass / chance for theta, mass in outcome.items()}])
        return total

    return cost(k, [] if mu is None else [{mu: Fraction(1)}])


def grid_value(gaps, masses, n):
    """V(n, 0) in floats for a prior of atoms at increasing gaps, by equation (2) over every pair of them."""
    held = np.append(gaps, 1.0)
    after = np.minimum(np.arange(len(held))[:, None], np.arange(len(gaps)))
    value, run = np.zeros(len(held)), np.zeros(after.shape)
    for pulls in range(1, n + 1):
        run = (1 - gaps) * run + gaps * (1 + value[after])
        value = np.minimum(pulls * held, run @ masses)
    return value[-1]
