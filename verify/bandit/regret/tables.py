"""The law of one arm under the anytime policy, in doubles.

An arm has s successes before its first failure, and L before its m-th.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from flint import arb
from numpy.typing import NDArray

from verify.bandit.priors import Prior
from verify.bandit.regret.arm import negative_binomials, waiting_law
from verify.bandit.regret.schedule import least_passing, passing_times, reached
from verify.bandit.targets import targets
from verify.errors import Unresolved, Unsupported
from verify.numerics.balls import precision

LONGEST_HORIZON = 100_000
_LARGEST_TABLE = 15_000_000
_BITS = 96
_NEGLIGIBLE = 1e-140
"""Smaller probabilities are dropped, because arithmetic on subnormal numbers is slow."""

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Tables:
    n: int
    m: int
    first_target: list[int]
    """ℓ1 by time, or the last row if that is less."""
    second_target: list[int]
    least_run: list[int]
    """By the time at which an arm starts, the least s that passes the first test."""
    least_total: list[int]
    """The same for L and the second test."""
    first_failure: Floats
    """P(s)."""
    joint: Floats
    """P(s, L) and E[x; s, L], for L < n."""
    longest_total: int
    """`joint` is zero for every greater L."""
    from_run: Callable[[int], Floats]
    """`joint` summed over first runs of s or more."""
    unfinished: Floats
    """E[x; a first run of s or more, L ≥ n]."""

    @property
    def rows(self) -> int:
        return len(self.first_failure)

    @property
    def roundings(self) -> int:
        """More than lie behind any entry."""
        return 2 * self.rows + 16


def tabulate(prior: Prior, n: int, m: int) -> Tables:
    if n > LONGEST_HORIZON:
        raise Unsupported(f"the anytime policy past n = {LONGEST_HORIZON:,}")
    # Beyond n, no m brings a second test in time.
    m = min(m, n + 1)
    rows = min(targets(prior, n, m, anytime=True)[0], n - 1) + 1
    if rows * n > _LARGEST_TABLE:
        raise Unsupported(f"the anytime policy with ℓ1·n above {_LARGEST_TABLE:,}")
    first_times, second_times = passing_times(prior, n, m, 0, rows - 1), passing_times(prior, n, m, 1, n)
    joint = _joint(prior, n, m, rows)
    with precision(_BITS):
        first_failure = _floats(prior.moments(0, 1, rows, along_successes=True))
    return Tables(
        n,
        m,
        reached(first_times, n),
        reached(second_times, n),
        least_passing(first_times, 1, n),
        least_passing(second_times, m, n),
        first_failure,
        joint,
        int(np.flatnonzero(joint[0, 0]).max(initial=0)),
        lru_cache(4)(partial(_from_run, joint, m)),
        _unfinished(prior, n, m, rows),
    )


def _joint(prior: Prior, n: int, m: int, rows: int) -> Floats:
    """C(L − s + m − 2, m − 2) times E θ^L x^m, and times E θ^L x^(m+1)."""
    table = np.zeros((2, rows, n))
    with precision(_BITS):
        table[:, 0] = [_floats(row) for row in waiting_law(prior, 0, m, m - 1, n)]
    for s in range(1, rows):
        later = np.arange(1.0, n - s + 1)
        table[:, s, s:] = table[:, s - 1, s:] * (later / (later + (m - 2)))
        table[:, s][table[:, s] < _NEGLIGIBLE] = 0
    return table


def _from_run(joint: Floats, m: int, s: int) -> Floats:
    """The hockey-stick identity."""
    return joint[:, s] * ((np.arange(joint.shape[2]) + (m - 1.0 - s)) / (m - 1))


def _unfinished(prior: Prior, n: int, m: int, rows: int) -> Floats:
    """The sum over j < m of C(n − s + j − 1, j)·E θ^n x^(j+1)."""
    with precision(_BITS):
        terms = _floats(list(map(arb.__mul__, negative_binomials(n, m), prior.moments(n, 1, m, along_successes=False))))
    sums = [terms.sum()]
    for s in range(1, rows):
        terms = terms * ((n - s) / (np.arange(m) + (n - s)))
        sums.append(terms.sum())
    return np.array(sums)


def _floats(balls: list[arb]) -> Floats:
    """Each is within four roundings of the truth, or negligible."""
    values = np.array(list(map(float, balls)))
    radii = np.array([float(ball.rad()) for ball in balls])
    if not np.all(radii <= np.maximum(values * 2.0**-54, _NEGLIGIBLE * 2.0**-54)):
        raise Unresolved("a moment of the prior that is not known to the precision of a double")
    return np.where(values < _NEGLIGIBLE, 0.0, values)
