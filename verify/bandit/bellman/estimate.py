"""V(n, 0) in floating point, at a cost that hardly grows with n. The error is estimated, not proved.

Write g_k = 1 − μ_k and D(k, z) for the slope of V(k, 1 − z) in z. Where the known arm is exploited, D(k, z) = k.
Elsewhere equation (2) gives D(k, z) = Σ_t E[θ^t·x; x ≥ z]·D(k − t − 1, z), a renewal equation for each z on its own.
A gap between g_(K+1) and g_K is exploited once K pulls are left, so V(n, 0) = n·g_n + Σ_(K<n) ∫ D(n, z) dz over
those gaps. Each D is one contour integral of its generating function, and the sum over K is interpolated.
"""

from collections.abc import Callable

import numpy as np
from flint import arb
from numpy.polynomial import chebyshev, legendre
from numpy.typing import NDArray

from verify.bandit.bellman.panels import Floats, Panels
from verify.bandit.bellman.thresholds import threshold_gap
from verify.bandit.priors import Prior
from verify.numerics.balls import cached_by_precision, precision

LONGEST_ESTIMATE = 10**6
_BITS = 96
_BLOCK_TOLERANCE = 1e-8
_LEAST_RELATIVE_RADIUS = 1e-7
_SAMPLES = 13
_GAUSS_NODES, _GAUSS_WEIGHTS = legendre.leggauss(5)
_CONTOUR_POINTS = 24
_LONGEST_ON_CIRCLE = 15
_NEWTON_STEPS = 50


@cached_by_precision
def value_estimate(prior: Prior, n: int) -> arb:
    """V(n, 0) for n up to `LONGEST_ESTIMATE`, as a ball whose radius is an estimate: never use it as a proof."""
    with precision(_BITS):
        gap = float(threshold_gap(prior, n))
        panels = Panels(prior, gap * (1 - 1e-9), 1 / n)
    total, error = _adaptive_sum(lambda left: _bands(panels, n, left), n, _BLOCK_TOLERANCE * n * gap)
    total += n * gap
    return arb(total, error + _LEAST_RELATIVE_RADIUS * total)


def _adaptive_sum(terms: Callable[[Floats], Floats], n: int, tolerance: float) -> tuple[float, float]:
    """The sum of `terms` over 1 ≤ K < n and its estimated error, in blocks that lengthen away from n."""
    blocks, stop, length = [], n, _SAMPLES
    while stop > 1:
        blocks.append((max(1, stop - length), stop))
        stop, length = stop - length, max(4 * length, 5 * _SAMPLES)
    total = error = 0.0
    while blocks:
        start, stop = blocks.pop()
        if stop - start < 5 * _SAMPLES:
            total += terms(np.arange(start, stop, dtype=float)).sum()
            continue
        points = np.rint(np.interp(chebyshev.chebpts2(_SAMPLES), (-1, 1), (start, stop - 1)))
        samples = terms(points)
        fine, coarse = (_interpolated_sum(points[::step], samples[::step]) for step in (1, 2))
        if abs(fine - coarse) > tolerance:
            blocks += [(start, (start + stop) // 2), ((start + stop) // 2, stop)]
        else:
            total, error = total + fine, error + abs(fine - coarse)
    return total, error


def _interpolated_sum(points: Floats, samples: Floats) -> float:
    """The sum over all integers from the first point to the last of the polynomial through the samples."""

    def basis(at: Floats) -> Floats:
        return chebyshev.chebvander(np.interp(at, (points[0], points[-1] + 1), (-1, 1)), len(points))[:, 1:]

    before, after = basis(points), basis(points + 1)
    return float((after[-1] - before[0]) @ np.linalg.solve(after - before, samples))


def _bands(panels: Panels, n: int, left: Floats) -> Floats:
    """For each K in `left`, the integral of D(n, z) from g_(K+1) to g_K."""
    highs, lows = _thresholds(panels, np.concatenate([left, left + 1])).reshape(2, -1)
    cuts = np.append(0, panels.breaks).clip(lows[:, None], highs[:, None])
    band, piece = np.nonzero(np.diff(cuts) > 0)
    half_widths = np.diff(cuts)[band, piece] / 2
    gaps = cuts[band, piece, None] + half_widths[:, None] * (1 + _GAUSS_NODES)
    pieces = half_widths * (_slopes(panels, n, left[band], gaps) @ _GAUSS_WEIGHTS)
    return np.bincount(band, pieces, len(left)).astype(float)


def _thresholds(panels: Panels, pulls: Floats) -> Floats:
    """g_k for each k in `pulls`. The gain is convex in z, so Newton's method falls to its root from the right."""
    run = _run_lengths(panels, pulls)
    _, shortfall, weights = panels.split(panels.breaks)
    gains = pulls[:, None] * shortfall - run @ (weights * (panels.nodes - panels.breaks[:, None])).T
    gains[:, -1] = 1
    gaps: Floats = panels.breaks[np.argmax(gains > 0, axis=1)]
    for _ in range(_NEWTON_STEPS):
        better, shortfall, weights = panels.split(gaps)
        weights *= run
        gains = pulls * shortfall - np.vecdot(weights, panels.nodes - gaps[:, None])
        step = gains / (pulls * better + weights.sum(axis=1))
        gaps = gaps - step
        if np.all(np.abs(step) < 1e-11 * gaps):
            break
    return gaps


def _run_lengths(panels: Panels, pulls: Floats) -> Floats:
    """E[min(L, k) | x] at every node, for each k in `pulls`."""
    with np.errstate(divide="ignore"):
        return -np.expm1(pulls[:, None] * np.log1p(-panels.nodes)) / panels.nodes


def _slopes(panels: Panels, n: int, left: Floats, gaps: Floats) -> Floats:
    """D(n, z) for each row of `gaps`, whose gaps are exploited once that row's K pulls are left.

    Σ_m D(K + 1 + m, z)/(1 + s)^(m+1) = E[h/(x + s); x ≥ z]/(P(x < z) + s·E[1/(x + s); x ≥ z]), where h is the mean
    number of pulls that are left, out of K + 1, after the first failure.
    """
    better, _, weights = panels.split(gaps.ravel())
    weights = weights.reshape(*gaps.shape, len(panels.nodes))
    remaining = left[:, None] + 1 - _run_lengths(panels, left + 1)
    shifts, factors = _contours(n - left - 1)
    resolvent = 1 / (panels.nodes[:, None] + shifts[:, None, :])
    numerator = (weights * remaining[:, None, :]) @ resolvent
    denominator = better.reshape(*gaps.shape, 1) + shifts[:, None, :] * (weights @ resolvent)
    return np.asarray((factors[:, None, :] * numerator / denominator).real.sum(axis=2))


def _contours(indices: Floats) -> tuple[NDArray[np.complex128], NDArray[np.complex128]]:
    """Points s on the upper half of a contour around [−1, 0], and the factors that extract each coefficient.

    A low coefficient comes from a circle. A high one comes from Talbot's contour in log(1 + s), with the parameters
    of Trefethen, Weideman and Schmelzer.
    """
    angles = np.pi * np.arange(1, _CONTOUR_POINTS, 2) / _CONTOUR_POINTS
    cotangent = 1 / np.tan(0.6407 * angles)
    talbot = 0.5017 * angles * cotangent - 0.6122 + 0.2645j * angles
    tangent = 0.5017 * (cotangent - 0.6407 * angles * (1 + cotangent**2)) + 0.2645j
    powers = indices[:, None] + 1
    on_circle = powers <= _LONGEST_ON_CIRCLE
    logs = np.where(on_circle, 1 + 1j * angles, _CONTOUR_POINTS / powers * talbot)
    speeds = np.where(on_circle, 1j, _CONTOUR_POINTS / powers * tangent)
    return np.expm1(logs), np.exp(powers * logs) * speeds * 2 / (1j * _CONTOUR_POINTS)
