"""Confidence intervals as balls, under one false-alarm budget for a whole run."""

import math
from statistics import NormalDist

from flint import arb

from verify.numerics.reading import read_integer

DEFAULT_SEED = 2013
FALSE_ALARM_BUDGET = 1e-6
MOST_INTERVALS = 100
"""The budget is split evenly over this many intervals, so a verdict does not depend on which other claims run."""

STANDARD_ERRORS = -NormalDist().inv_cdf(FALSE_ALARM_BUDGET / MOST_INTERVALS / 2)


def confidence_ball(mean: float, stderr: float) -> arb:
    """The normal-approximation interval that misses the truth with one share of the budget."""
    return arb(mean, STANDARD_ERRORS * stderr)


def read_seed(seed: int | str) -> int:
    return read_integer(seed, "the seed", 0, 2**128)


def with_error(mean: float, error: float) -> str:
    """An estimate, to the second digit of its error."""
    if not error:
        return f"{mean:g} ± 0"
    places = 1 - math.floor(math.log10(error))
    return f"{round(mean, places):.{max(places, 0)}f} ± {round(error, places):.{max(places, 0)}f}"
