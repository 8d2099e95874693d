"""A prior in floating point: weights at fixed nodes that give the mean of a smooth function on either side of a gap."""

from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from flint import arb
from numpy.polynomial import chebyshev
from numpy.typing import NDArray

from verify.bandit.priors import Prior
from verify.numerics.balls import exact_value
from verify.numerics.evaluation import evaluate

Floats: TypeAlias = NDArray[np.floating[Any]]

_DEGREE = 18
_TOLERANCE = 1e-11
_UNIT_NODES = chebyshev.chebpts2(_DEGREE + 1)
_TO_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(_UNIT_NODES, _DEGREE))
_DERIVATIVE = chebyshev.chebvander(_UNIT_NODES, _DEGREE - 1) @ chebyshev.chebder(_TO_COEFFICIENTS)
_ANTIDERIVATIVE = chebyshev.chebint(_TO_COEFFICIENTS, lbnd=-1)


class Panels:
    """The prior on gaps from `start` to 1. Masses far below `least_mass` are not resolved.

    The continuous part is interpolated through its distribution function, which stays bounded where a density does
    not. No panel spans more than a factor of two, so powers of θ and poles off the real axis are resolved too.
    """

    def __init__(self, prior: Prior, start: float, least_mass: float) -> None:
        panels = _resolve(prior, start, least_mass)
        self._left, self._right = (np.array([panel[end] for panel in panels]) for end in (0, 1))
        self._density = np.array([_DERIVATIVE @ panel[2] for panel in panels])
        self._whole = self._density * _ANTIDERIVATIVE.sum(axis=0)
        atoms = np.array([(gap, mass) for gap, mass in prior.atoms if gap >= start], dtype=float).reshape(-1, 2)
        self._atoms, self._atom_masses = atoms.T
        self._start = start
        self._mass_before = float(arb(prior.mass_below(arb(start))))
        self._shortfall_before = float(arb(prior.shortfall(arb(start))))
        self.nodes = np.concatenate([*(_spread(left, right) for left, right, _ in panels), self._atoms])
        self.weights = np.concatenate([self._whole.ravel(), self._atom_masses])
        self.breaks = np.union1d(self._right, self._atoms)

    def split(self, gaps: Floats) -> tuple[Floats, Floats, Floats]:
        """For each gap z: P(x < z), Ψ(z), and the weights for a mean over x ≥ z."""
        panel = np.searchsorted(self._right[:-1], gaps)
        position = 2 * (gaps - self._left[panel]) / (self._right - self._left)[panel] - 1
        powers = np.cos(np.arccos(position.clip(-1, 1))[:, None] * np.arange(_DEGREE + 2))
        continuous = self._whole * (np.arange(len(self._left)) < panel[:, None])[:, :, None]
        continuous[np.arange(len(gaps)), panel] = self._density[panel] * (powers @ _ANTIDERIVATIVE)
        below = np.hstack([continuous.reshape(len(gaps), -1), self._atom_masses * (self._atoms < gaps[:, None])])
        shortfall = self._shortfall_before + self._mass_before * (gaps - self._start)
        shortfall += np.vecdot(below, gaps[:, None] - self.nodes)
        return self._mass_before + below.sum(axis=1), shortfall, self.weights - below


def _resolve(prior: Prior, start: float, least_mass: float) -> list[tuple[float, float, Floats]]:
    """Panels in order, each with the continuous part's mass from its left end to each of its nodes."""
    atoms = [(evaluate(gap, {}), evaluate(mass, {})) for gap, mass in prior.atoms]

    def continuous_mass(gap: arb) -> arb:
        return arb(prior.mass_below(gap)) - sum(mass for atom, mass in atoms if atom < exact_value(gap))

    edges = np.geomspace(start, 1, int(-np.log2(start)) + 2)
    pending, panels = list(pairwise(edges)), []
    while pending:
        left, right = pending.pop()
        totals = [continuous_mass(arb(float(node))) for node in _spread(left, right)]
        masses = np.array([float(total - totals[0]) for total in totals])
        error = np.abs(_TO_COEFFICIENTS[-2:] @ masses).sum() * (right - left) / right
        if error > _TOLERANCE * max(float(totals[-1]), least_mass):
            pending += [(left, (left + right) / 2), ((left + right) / 2, right)]
        else:
            panels.append((left, right, masses))
    return sorted(panels, key=lambda panel: panel[0])


def _spread(left: float, right: float) -> Floats:
    return np.interp(_UNIT_NODES, (-1, 1), (left, right))
