"""Confidence intervals as balls, under one false-alarm budget for a whole run."""

from statistics import NormalDist

from flint import arb

DEFAULT_SEED = 2013
FALSE_ALARM_BUDGET = 1e-6
MOST_INTERVALS = 100
"""The budget is split evenly over this many intervals, so a verdict does not depend on which other claims run."""

STANDARD_ERRORS = -NormalDist().inv_cdf(FALSE_ALARM_BUDGET / MOST_INTERVALS / 2)


def confidence_ball(mean: float, stderr: float) -> arb:
    """The normal-approximation interval that misses the truth with one share of the budget."""
    return arb(mean, STANDARD_ERRORS * stderr)
