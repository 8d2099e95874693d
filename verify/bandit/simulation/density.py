"""Any prior as piecewise polynomials, to the accuracy of a double.

The variable is an arm's rate λ = −ln θ. It keeps its digits where θ rounds to 1, and a run of successes is then just
⌊Exp(1)/λ⌋. The polynomials are data, so one compiled kernel serves every prior.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from flint import arb
from numpy.polynomial import chebyshev, legendre
from sympy import Expr

from verify.bandit.priors import Prior
from verify.bandit.priors.accuracy import accurately
from verify.bandit.simulation.compiler import Floats
from verify.errors import InputError
from verify.numerics.balls import exact_value, precision
from verify.numerics.evaluation import evaluate
from verify.terms import GAP

TERMS = 22
"""Enough Chebyshev terms for a power of λ across one octave."""

_TOLERANCE = 1e-13
_UNSEEN = 2.0**-53
_HIGHEST_RATE = 128.0
_LOWEST_RATE = 1e-200
_MOST_PANELS = 3000
_MASS_BITS = 144
_NODES = chebyshev.chebpts1(TERMS)
_TO_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(_NODES, TERMS - 1))
_GAUSS_NODES, _GAUSS_WEIGHTS = legendre.leggauss(TERMS + 2)
_AT_GAUSS_NODES = chebyshev.chebvander(_GAUSS_NODES, TERMS - 1)


@dataclass(frozen=True)
class Panel:
    """The density of λ on `middle` ± `radius`, as a Chebyshev series."""

    middle: float
    radius: float
    coefficients: Floats

    def masses(self) -> Floats:
        """The weights of its Gauss rule."""
        weights: Floats = self.radius * _GAUSS_WEIGHTS * (_AT_GAUSS_NODES @ self.coefficients)
        return weights


@dataclass(frozen=True)
class RateLaw:
    """The law of λ: `panels`, and `atoms` as (rate, probability)."""

    panels: tuple[Panel, ...]
    atoms: tuple[tuple[float, float], ...]

    def quadrature(self) -> tuple[Floats, Floats]:
        """Rates and weights that give the mean of a smooth function, such as the probability of a run's length."""
        rates = [panel.middle + panel.radius * _GAUSS_NODES for panel in self.panels]
        atom_rates, atom_masses = np.array(self.atoms).T
        masses = np.concatenate([*(panel.masses() for panel in self.panels), atom_masses])
        return np.concatenate([*rates, atom_rates]), np.maximum(masses, 0)


@lru_cache(maxsize=32)
def rate_law(prior: Prior, n: int) -> RateLaw:
    """Each end of the range becomes an atom, which n pulls could tell from it with probability under 2^−53."""
    atoms = [(_rate_of(gap), float(mass)) for gap, mass in prior.atoms]
    atoms.append((_HIGHEST_RATE, _continuous_mass(prior, _HIGHEST_RATE, math.inf)))
    panels: list[Panel] = []
    upper = _HIGHEST_RATE
    while min(upper, below := _continuous_mass(prior, 0, upper)) * n > _UNSEEN:
        for panel in _panels(prior, upper / 2, upper, _UNSEEN / n):
            panels.append(panel)
            if len(panels) > _MOST_PANELS:
                raise InputError(f"the density of the prior {prior} is too irregular to simulate")
        upper /= 2
    return RateLaw(tuple(panels), (*atoms, (upper, below)))


def _rate_of(gap: Expr) -> float:
    rate = -math.log1p(-float(gap)) if gap < 0.5 else -math.log(max(float(1 - gap), _LOWEST_RATE))
    return min(max(rate, _LOWEST_RATE), _HIGHEST_RATE)


def _panels(prior: Prior, lower: float, upper: float, negligible: float) -> Iterator[Panel]:
    mass = _continuous_mass(prior, lower, upper)
    if mass <= negligible:
        return
    middle, radius = (lower + upper) / 2, (upper - lower) / 2
    if not lower < middle < upper:
        raise InputError(f"the density of the prior {prior} is too irregular to simulate")
    values = np.array([_density(prior, middle, radius * node) for node in _NODES])
    panel = Panel(middle, radius, _TO_COEFFICIENTS @ values)
    # The mass comes from the tail itself, so a peak that falls between the nodes is noticed.
    error = max(radius * np.abs(panel.coefficients[-2:]).sum(), abs(panel.masses().sum() - mass))
    if error <= max(_TOLERANCE * mass, negligible):
        yield panel
    else:
        yield from _panels(prior, lower, middle, negligible)
        yield from _panels(prior, middle, upper, negligible)


def _density(prior: Prior, middle: float, offset: float) -> float:
    def ball() -> arb:
        rate = arb(middle) + arb(offset)
        return evaluate(prior.density, {GAP: -(-rate).expm1()}) * (-rate).exp()

    with precision(56):
        return float(accurately(ball))


def _continuous_mass(prior: Prior, lower: float, upper: float) -> float:
    with precision(_MASS_BITS):
        return float(_mass_below(prior, upper) - _mass_below(prior, lower))


@lru_cache(maxsize=4096)
def _mass_below(prior: Prior, rate: float) -> arb:
    if prior.continuous is None or rate == 0:
        return arb(0)
    if rate == math.inf:
        return arb(evaluate(prior.continuous.mass, {}))
    with precision(80 + int(2 * rate)):
        gap = exact_value(-arb(-rate).expm1())
    return arb(prior.continuous.mass_below(gap))
