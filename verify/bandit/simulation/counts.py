"""Geometric, binomial, Poisson and negative binomial draws that stay right for counts up to 10^18.

The rejection samplers are Hörmann's BTRS and PTRS, and Marsaglia and Tsang's for the gamma law. Their usual
acceptance tests subtract logarithms of factorials, which leaves no correct digit at these sizes, so here every test
is written in the offset from the mode.
"""

import math

import numpy as np

from verify.bandit.simulation.compiler import compiled, inlined
from verify.bandit.simulation.generator import State, exponential, uniform

ENDLESS = 2 * 10**18
"""Stands for every count past any horizon. Four of them can be added in 64 bits."""

_LEAST_MEAN_FOR_REJECTION = 10.0
_SMALL_STIRLING_ERRORS = np.array(
    [math.lgamma(k + 1) - (k + 0.5) * math.log(k + 1) + k + 1 - math.log(math.tau) / 2 for k in range(64)]
)


@inlined
def whole(value: float) -> int:
    """The floor of a non-negative value, or `ENDLESS`."""
    return int(value) if value < ENDLESS else ENDLESS


@inlined
def geometric(state: State, rate: float) -> int:
    """The successes before a failure, when a success has probability exp(−rate)."""
    return whole(exponential(state) / rate)


@compiled
def binomial(state: State, trials: int, probability: float) -> int:
    p = min(probability, 1.0 - probability)
    if trials * p < _LEAST_MEAN_FOR_REJECTION:
        rarer = _binomial_by_inversion(state, trials, p)
    else:
        rarer = _binomial_by_rejection(state, trials, p)
    return rarer if probability <= 0.5 else trials - rarer


@inlined
def _binomial_by_inversion(state: State, trials: int, p: float) -> int:
    mass, odds = math.exp(trials * math.log1p(-p)), p / (1.0 - p)
    rest, count = uniform(state) - mass, 0
    while rest >= 0 and count < trials and mass > 0:
        mass *= odds * (trials - count) / (count + 1)
        rest -= mass
        count += 1
    return count


@inlined
def _binomial_by_rejection(state: State, trials: int, p: float) -> int:
    mean = trials * p
    deviation = math.sqrt(mean * (1.0 - p))
    b = 1.15 + 2.53 * deviation
    a = -0.0873 + 0.0248 * b + 0.01 * p
    mode = int(mean + p)
    while True:
        u, v = uniform(state) - 0.5, uniform(state)
        edge = 0.5 - abs(u)
        position = (2 * a / edge + b) * u + (mean - mode) + 0.5
        if not -mode <= position < trials - mode + 1:
            continue
        offset = math.floor(position)
        if edge >= 0.07 and v * b <= 0.92 * b - 4.2:
            return mode + offset
        tilt = math.log(p * (trials - mode + 1) / ((1.0 - p) * (mode + 1)))
        log_ratio = offset * tilt - _log_factorial_excess(mode, offset) - _log_factorial_excess(trials - mode, -offset)
        if math.log(v * (2.83 + 5.1 / b) * deviation / (a / (edge * edge) + b)) <= log_ratio:
            return mode + offset


@compiled
def poisson(state: State, mean: float) -> int:
    if not mean < ENDLESS:
        return ENDLESS
    if mean < _LEAST_MEAN_FOR_REJECTION:
        count, product, least = 0, uniform(state), math.exp(-mean)
        while product > least:
            product *= uniform(state)
            count += 1
        return count
    b = 0.931 + 2.53 * math.sqrt(mean)
    a = -0.059 + 0.02483 * b
    mode = int(mean)
    while True:
        u, v = uniform(state) - 0.5, uniform(state)
        edge = 0.5 - abs(u)
        position = (2 * a / edge + b) * u + (mean - mode) + 0.43
        if not -mode <= position < ENDLESS:
            continue
        offset = math.floor(position)
        if edge >= 0.07 and v <= 0.9277 - 3.6224 / (b - 2):
            return mode + offset
        log_mass = (
            (mode + offset) * math.log1p((mean - mode - 1) / (mode + 1))
            - (mean - mode - 1)
            - math.log(math.tau * (mode + 1)) / 2
            - _stirling_error(mode)
            - _log_factorial_excess(mode, offset)
        )
        if math.log(v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b)) <= log_mass:
            return mode + offset


@compiled
def negative_binomial(state: State, failures: int, rate: float) -> int:
    """The successes before this many failures, when a success has probability exp(−rate)."""
    return poisson(state, _gamma(state, failures) / math.expm1(rate))


@inlined
def _gamma(state: State, shape: int) -> float:
    d = shape - 1 / 3
    while True:
        normal = math.sqrt(2 * exponential(state)) * math.cos(math.tau * uniform(state))
        root = 1 + normal / math.sqrt(9 * d)
        cube, square, u = root * root * root, normal * normal, uniform(state)
        if root > 0 and (
            u < 1 - 0.0331 * square * square or math.log(u) < square / 2 + d * (1 - cube + math.log(cube))
        ):
            return d * cube


@compiled
def _log_factorial_excess(start: int, offset: int) -> float:
    """ln((start + offset)!/start!) − offset·ln(start + 1), which is of order 1 where the two terms are huge."""
    leading = (start + offset + 0.5) * math.log1p(offset / (start + 1)) - offset
    return leading + _stirling_error(start + offset) - _stirling_error(start)


@inlined
def _stirling_error(k: int) -> float:
    """ln k! − ((k + ½)·ln(k + 1) − (k + 1) + ½·ln 2π)."""
    if k < len(_SMALL_STIRLING_ERRORS):
        return float(_SMALL_STIRLING_ERRORS[k])
    inverse = 1 / (k + 1)
    return inverse * (1 / 12 - inverse * inverse * (1 / 360 - inverse * inverse / 1260))
