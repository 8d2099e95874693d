"""Time the threshold and V(n, 0) against the plain ways of computing them: `python benchmarks/bellman.py`.

Times are CPU seconds on one core, the least of five. Each repetition moves k or n by one, so that nothing is
remembered, and each baseline must reach the same digits as the engine before its time counts.
"""

import time
from collections.abc import Callable

import mpmath
import numba
import numpy as np

from verify.bandit.bellman import bounds, threshold

REPETITIONS = 5
FIVE_DIGITS = 1e-5


def least_time(job: Callable[[int], object], size: int) -> float:
    def timed(argument: int) -> float:
        started = time.process_time()
        job(argument)
        return time.process_time() - started

    return min(timed(size + step) for step in range(1, REPETITIONS + 1))


def mpmath_threshold(k: int) -> mpmath.mpf:
    """μ_k for Beta(1, 2). It is given the sum over t in closed form, the kink, and a start within 2% of the root."""

    def gain(gap: mpmath.mpf) -> mpmath.mpf:
        saved = mpmath.quad(lambda x: k * (gap - x) * 2 * x, [0, gap])
        return saved - mpmath.quad(lambda x: (x - gap) * (1 - (1 - x) ** k) * 2, [gap, 1])

    with mpmath.workdps(21):
        start = mpmath.cbrt(mpmath.mpf(3) / k)
        return 1 - mpmath.findroot(gain, (start, 0.99 * start))


@numba.njit(fastmath=True)
def grid_recursion(gaps: np.ndarray, masses: np.ndarray, n: int) -> float:
    """Equation (2) on a prior of G atoms. Each known gap keeps one running sum over t for each worse new arm."""
    size = len(gaps)
    value, runs = np.zeros(size), np.zeros((size, size))
    for pulls in range(1, n + 1):
        better = 0.0
        for known in range(size):
            row, after_failure, worse = runs[known, known:], 1 + value[known], 0.0
            row_gaps, row_masses = gaps[known:], masses[known:]
            for new in range(len(row)):
                row[new] += row_gaps[new] * (after_failure - row[new])
                worse += row_masses[new] * row[new]
            value[known] = min(pulls * gaps[known], better + worse)
            better += masses[known] * row[0]
    return better


def grid_value(n: int, cells: int) -> float:
    """V(n, 0) for the uniform prior, on cells that crowd towards θ = 1, where the threshold lies."""
    edges = np.linspace(0, 1, cells + 1) ** 4
    return grid_recursion((edges[:-1] + edges[1:]) / 2, np.diff(edges), n)


def threshold_row() -> tuple[str, str, float, str]:
    k = 10**6
    with mpmath.workdps(30):
        assert abs(mpmath_threshold(k) - mpmath.mpf(threshold("beta:1,2", k).threshold.lower)) < 1e-20
    ratio = least_time(mpmath_threshold, k) / least_time(lambda pulls: threshold("beta:1,2", pulls), k)
    return "μ_k, Beta(1,2), k=10⁶, 20 digits", "mpmath `quad` and `findroot`", ratio, "≥ 10×"


def value_row() -> tuple[str, str, float, str]:
    n = 10**4
    truth = bounds("uniform", n).bellman.midpoint
    # The error oscillates with the grid, so this may stop at a lucky size, which favours the baseline.
    cells = next(size for size in range(100, 3000, 100) if abs(grid_value(n, size) / truth - 1) < FIVE_DIGITS)
    baseline = least_time(lambda horizon: grid_value(horizon, cells), n)
    ratio = baseline / least_time(lambda horizon: bounds("uniform", horizon), n)
    return "V(n, 0), n=10⁴, five digits", f"compiled O(n·G²) grid, G={cells}", ratio, "≥ 10×"


def rows() -> list[tuple[str, str, float, str]]:
    """Each job, its baseline, the baseline's time over ours, and the target."""
    return [threshold_row(), value_row()]


if __name__ == "__main__":
    for job, baseline, ratio, target in rows():
        print(f"{job} against {baseline}: {ratio:.1f}× (target {target})")
