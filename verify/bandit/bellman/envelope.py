"""Rigorous bounds on a cost as a function of the gap z of the best known arm.

For a fixed way of playing, the expected cost is affine and non-decreasing in z. An optimal cost is a minimum of such
lines, so it lies above its chords and below each line. Nothing here knows which ways of playing are allowed.
"""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from flint import arb, ctx, fmpq
from numpy.typing import NDArray

from verify.bandit.priors import Prior
from verify.errors import Undefined
from verify.numerics.arithmetic import divide, hull
from verify.numerics.balls import Number, exact_value
from verify.numerics.elementary import minimum

Numbers: TypeAlias = NDArray[np.object_]

CELLS = 64
_least = np.frompyfunc(minimum, 2, 1)
_midpoints = np.vectorize(float, otypes=[float])


@dataclass(frozen=True)
class Envelope:
    """At each node of a grid: a lower bound on the cost there, and a line that lies above the cost everywhere."""

    lower: Numbers
    intercept: Numbers
    slope: Numbers

    def __add__(self, other: "Envelope") -> "Envelope":
        return Envelope(self.lower + other.lower, self.intercept + other.intercept, self.slope + other.slope)

    def plus(self, constant: Number) -> "Envelope":
        return Envelope(self.lower + constant, self.intercept + constant, self.slope)

    def times(self, positive: Number) -> "Envelope":
        return Envelope(self.lower * positive, self.intercept * positive, self.slope * positive)


class Grid:
    """Gaps from 0 to `gap`, with the prior's moments between them for arms of fewer than `pulls` successes."""

    def __init__(self, prior: Prior, pulls: int, gap: fmpq, cells: int) -> None:
        points = _nodes(prior, pulls, gap, cells)
        # Only finitely many atoms make the bounds meet, so only then is exact arithmetic worth its cost.
        number = np.frompyfunc(fmpq if prior.density == 0 else arb, 1, 1)
        self._nodes = number(_array(points))
        self._mass = [
            number(_array([prior.partial_moment(successes, 1, *cell) for cell in pairwise([*points, None])]))
            for successes in range(pulls + 1)
        ]

    def known_arm(self, pulls: int) -> Envelope:
        """The cost of pulling the best known arm this many times."""
        return Envelope(self._nodes * pulls, self._nodes * 0, self._nodes * 0 + pulls)

    def cheaper(self, first: Envelope, second: Envelope) -> Envelope:
        # Either line is a valid bound, so floats may choose between them.
        excess = first.intercept - second.intercept + (first.slope - second.slope) * self._nodes
        keep = _midpoints(excess) <= 0
        return Envelope(
            _least(first.lower, second.lower),
            np.where(keep, first.intercept, second.intercept),
            np.where(keep, first.slope, second.slope),
        )

    def after_failure(self, successes: int, cost: Envelope) -> Envelope:
        """z ↦ E[θ^successes·x·cost(min(x, z))]: a new arm succeeds so often, fails, and has its mean revealed."""
        worse = np.cumsum(self._mass[successes][::-1])[::-1]
        mass = self._mass[successes][:-1]
        moment = mass - self._mass[successes + 1][:-1]
        left = self._nodes[:-1]
        chords = cost.lower[:-1] * mass + np.diff(cost.lower) / np.diff(self._nodes) * (moment - left * mass)
        lines = _least(*(cost.intercept[end] * mass + cost.slope[end] * moment for end in (np.s_[:-1], np.s_[1:])))
        return Envelope(
            _running_total(chords) + worse * cost.lower,
            _running_total(lines) + worse * cost.intercept,
            worse * cost.slope,
        )

    def at_end(self, cost: Envelope) -> Number:
        lower, upper = cost.lower[-1], cost.intercept[-1] + cost.slope[-1] * self._nodes[-1]
        return lower if lower == upper else hull(lower, upper)


def enclose(solve: Callable[[Grid], Envelope], prior: Prior, pulls: int, mu: Number, cells: int) -> Number:
    """The cost that `solve` builds for so many pulls, where the best known arm has mean `mu`."""
    if mu < 0 or mu > 1:
        raise Undefined("μ lies outside [0, 1]")
    gap = min(max(1 - _exact(mu), fmpq(0)), fmpq(1))
    # The coarsest grid is already exact where the cost is affine between the nodes that every grid has.
    for count in (0, cells):
        grid = Grid(prior, pulls, gap, count)
        cost = grid.at_end(solve(grid))
        if arb(cost).rel_accuracy_bits() > ctx.prec // 2:
            break
    return cost + pulls * arb(0, mu.rad()) if isinstance(mu, arb) else cost


def _nodes(prior: Prior, pulls: int, gap: fmpq, cells: int) -> list[fmpq]:
    """The atoms, the kinks of the last pull's cost, and more nodes where the prior's mass makes a chord's error count.

    Any nodes give valid bounds. None is spent on gaps beyond Ex, where a new arm beats the known one.
    """
    kinks = [_exact(divide(prior.moment(run, 1), prior.moment(run, 0))) for run in range(min(pulls, 2))]
    atoms = [fmpq(int(atom.p), int(atom.q)) for atom, _ in prior.atoms]
    nodes = {fmpq(0), gap, *(node for node in (*kinks, *atoms) if node < gap)}

    def ranked(left: fmpq, right: fmpq) -> tuple[float, fmpq, fmpq]:
        mass = arb(prior.mass_below(right) - prior.mass_below(left))
        return -float(mass * (right - left) ** 2), left, right

    queue = sorted(ranked(left, right) for left, right in pairwise(sorted(nodes)) if kinks and right <= kinks[0])
    while 0 < len(queue) < cells:
        _, left, right = heapq.heappop(queue)
        nodes.add(middle := (left + right) / 2)
        heapq.heappush(queue, ranked(left, middle))
        heapq.heappush(queue, ranked(middle, right))
    return sorted(nodes)


def _exact(number: Number) -> fmpq:
    return exact_value(number) if isinstance(number, arb) else fmpq(number)


def _array(numbers: list[Number]) -> Numbers:
    return np.array(numbers, dtype=object)


def _running_total(terms: Numbers) -> Numbers:
    return np.cumsum(_array([0, *terms]))
