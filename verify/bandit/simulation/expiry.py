"""The anytime targets, turned round: the first pull at which a target exceeds a count of successes.

A count L is below ⌊c·(αt/β)^(1/d)⌋ exactly when t ≥ (β/α)·((L+1)/c)^d, so the ceiling of the right side is the
count's expiry. Doubles settle it wherever their error cannot matter, and the kernel calls back into ball and integer
arithmetic everywhere else.
"""

import ctypes
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

import numpy as np
from flint import arb

from verify.bandit.priors import Prior
from verify.bandit.simulation.compiler import Floats, Integers, call_address, compiled, inlined
from verify.bandit.simulation.counts import ENDLESS, whole
from verify.bandit.targets import targets
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate

FIRST, SECOND = 0, 1
_REMEMBERED_COUNTS = 2**14
_BITS = 192
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_BALLS = Lock()
"""The working precision is shared by threads."""


class Expiries(NamedTuple):
    """A row of `curves` for each target: the expiry of L is ⌈((L+1)·scale)^power⌉, to a relative `error` in doubles."""

    curves: Floats
    error: float
    remembered: Integers


@lru_cache(maxsize=32)
def expiry_tables(prior: Prior, m: int) -> Expiries:
    """One for each process. Its kernels fill in `remembered`, and any two that race write the same value."""
    curves = np.array([[float(part) for part in curve] for curve in _curves(prior, m)])
    # A few roundings of the base are magnified by the power, and one of the power by the result's logarithm.
    error = (curves[FIRST, 1] + math.log(ENDLESS)) * 2.0**-50
    return Expiries(curves, float(error), np.zeros((2, _REMEMBERED_COUNTS), np.int64))


@lru_cache(maxsize=32)
def _curves(prior: Prior, m: int) -> tuple[tuple[arb, arb], ...]:
    with _BALLS, precision(_BITS):
        alpha, beta = (arb(evaluate(term, {})) for term in (prior.alpha, prior.beta))
        return tuple(
            ((beta / alpha) ** (1 / power) / factor, power) for factor, power in ((1, beta + 2), (m, beta + 1))
        )


def exact_expiry(prior: Prior, m: int, target: int, count: int) -> int:
    scale, power = _curves(prior, m)[target]
    with _BALLS, precision(_BITS):
        crossing = ((count + 1) * scale) ** power
        if crossing > ENDLESS:
            return ENDLESS
        if (time := crossing.ceil().unique_fmpz()) is not None:
            return int(time)
        time = int(crossing.unique_fmpz())
        return time if count < targets(prior, time, m, anytime=True)[target] else time + 1


@contextmanager
def exact_expiry_address(prior: Prior, m: int) -> Iterator[int]:
    """`exact_expiry` as a C function. An exception cannot pass through the kernel, so it is raised afterwards."""
    errors: list[BaseException] = []

    def callback(target: int, count: int) -> int:
        try:
            return exact_expiry(prior, m, target, count)
        except BaseException as error:
            errors.append(error)
            return ENDLESS

    function = _CALLBACK(callback)
    yield ctypes.cast(function, ctypes.c_void_p).value or 0
    if errors:
        raise errors[0]


@inlined
def expiry(expiries: Expiries, exact: int, target: int, count: int, earliest: int, latest: int) -> int:
    """The count's expiry, or if that is outside `earliest`..`latest`, possibly another time on the same side."""
    if count >= _REMEMBERED_COUNTS:
        return _computed_expiry(expiries, exact, target, count, earliest, latest)
    if expiries.remembered[target, count] == 0:
        expiries.remembered[target, count] = _computed_expiry(expiries, exact, target, count, earliest * 0, ENDLESS)
    return int(expiries.remembered[target, count])


@compiled
def _computed_expiry(expiries: Expiries, exact: int, target: int, count: int, earliest: int, latest: int) -> int:
    crossing = math.pow((count + 1) * expiries.curves[target, 0], expiries.curves[target, 1])
    soonest, last = whole(crossing * (1 - expiries.error)) + 1, whole(crossing * (1 + expiries.error)) + 1
    if soonest == last or soonest > latest:
        return soonest
    if last < earliest:
        return last
    return int(call_address(exact, (target, count)))
