"""Single arms, drawn from the prior given that their first run reaches a cut-off."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev

from verify.bandit.simulation.alias import alias_table, draw_index
from verify.bandit.simulation.compiler import Floats, Integers, compiled, inlined
from verify.bandit.simulation.counts import whole
from verify.bandit.simulation.density import TERMS, RateLaw
from verify.bandit.simulation.generator import State, exponential, uniform

_CELLS_PER_PANEL = 16
_CELL_NODES = (
    np.arange(1 - _CELLS_PER_PANEL, _CELLS_PER_PANEL, 2)[:, None] + chebyshev.chebpts1(TERMS)
) / _CELLS_PER_PANEL
_TO_CELLS = np.linalg.solve(
    chebyshev.chebvander(chebyshev.chebpts1(TERMS), TERMS - 1), chebyshev.chebvander(_CELL_NODES, TERMS - 1)
)


class Arms(NamedTuple):
    """A step function above the density of the rate, for sampling by rejection.

    A row of `cells` holds a cell's least rate, its width, and a lower bound on its `shapes` row, which is the Chebyshev
    series of the density over the step. An atom is a cell of no width. `choices` holds one alias table over the cells
    for each of the `cutoffs`, end to end.
    """

    cutoffs: Integers
    cells: Floats
    shapes: Floats
    choices: Floats


def arm_tables(law: RateLaw, cutoffs: Sequence[int]) -> Arms:
    cells = [np.array([[rate, 0.0, 1.0] for rate, _ in law.atoms])]
    shapes = [np.zeros((len(law.atoms), TERMS))]
    weights = [np.array([mass for _, mass in law.atoms])]
    for panel in law.panels:
        series = _TO_CELLS @ panel.coefficients
        swing = np.abs(series[:, 1:]).sum(axis=1)
        top, width = np.abs(series[:, 0]) + swing, 2 * panel.radius / _CELLS_PER_PANEL
        least_rates = panel.middle - panel.radius + width * np.arange(_CELLS_PER_PANEL)
        cells.append(np.column_stack([least_rates, np.full_like(top, width), (series[:, 0] - swing) / top]))
        shapes.append(series / top[:, None])
        weights.append(top * width)
    all_cells, all_weights = np.concatenate(cells), np.concatenate(weights)
    # Relative to the lowest rate, and never zero there, so that some weight survives any cut-off.
    above_lowest = all_cells[:, 0] - all_cells[:, 0].min()
    choices = [alias_table((all_weights + 1e-300) * np.exp(-cutoff * above_lowest)) for cutoff in cutoffs]
    return Arms(np.array(cutoffs), all_cells, np.concatenate(shapes), np.concatenate(choices))


@inlined
def draw_arm(state: State, arms: Arms, level: int) -> tuple[float, int]:
    """The rate and the first run of an arm whose first run is at least `arms.cutoffs[level]`."""
    cutoff, size = arms.cutoffs[level], len(arms.cells)
    while True:
        cell = np.uint64(draw_index(state, arms.choices, level * size, size))
        position, height = uniform(state), uniform(state)
        excess = position * arms.cells[cell, 1]
        # The cell was chosen as if its least rate had to survive the cut-off. The rest of the rate must too, and
        # what is left of the exponential is a fresh one.
        spare = exponential(state) - cutoff * excess
        if spare >= 0 and (height < arms.cells[cell, 2] or height < _series(arms.shapes, cell, 2 * position - 1)):
            rate = arms.cells[cell, 0] + excess
            return rate, cutoff + whole(spare / rate)


@inlined
def failure_probability(rate: float) -> float:
    return -math.expm1(-rate)


@compiled
def _series(shapes: Floats, cell: np.uint64, point: float) -> float:
    """Clenshaw's recurrence."""
    last = before = 0.0
    for term in range(TERMS - 1, 0, -1):
        last, before = 2 * point * last + (shapes[cell, term] - before), last
    return float(point * last + shapes[cell, 0] - before)
