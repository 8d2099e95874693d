"""Rigorous enclosures of V, the solution of the paper's equation (2)."""

from functools import reduce
from operator import add

from flint import arb

from verify.bandit.bellman.envelope import CELLS, Envelope, Grid, enclose
from verify.bandit.bellman.thresholds import epsilon, threshold_gap
from verify.bandit.priors import Prior
from verify.errors import Unsupported
from verify.numerics.balls import Number, cached_by_precision
from verify.numerics.elementary import minimum

MOST_PULLS = 100


def value(prior: Prior, k: int, mu: Number, cells: int = CELLS) -> Number:
    """V(k, μ) by the recursion as printed, with no use of μ_k. It is exact where V1 is certainly the smaller branch."""
    return minimum(k * (1 - mu), exploration_value(prior, k, mu, cells))


@cached_by_precision
def exploration_value(prior: Prior, k: int, mu: Number, cells: int = CELLS) -> Number:
    """The second branch of equation (2). Its width falls like 1/`cells`², and its cost grows like k²·`cells`."""
    if k > MOST_PULLS:
        raise Unsupported(f"equation (2) is enclosed step by step only up to k = {MOST_PULLS}")

    def solve(grid: Grid) -> Envelope:
        explore = grid.known_arm(0)
        failure_and_rest = [explore.plus(1)]
        for pulls in range(1, k + 1):
            explore = reduce(add, (grid.after_failure(t, failure_and_rest[pulls - t - 1]) for t in range(pulls)))
            failure_and_rest.append(grid.cheaper(grid.known_arm(pulls), explore).plus(1))
        return explore

    return enclose(solve, prior, k, mu, cells)


def value_bracket(prior: Prior, n: int) -> arb:
    """V(n, 0) at any n, between n(1 − μ_n) and n·ε_n.

    V does not increase with μ, which gives the lower end. Trying arms until one has a gap below z, and keeping it,
    costs at most nz + (1 − nΨ(z))/P(x < z), which at z = ε_n is the upper end.
    """
    upper = epsilon(prior, n) if n * prior.moment(1, 0) > 1 else arb(1)
    return n * threshold_gap(prior, n).union(upper)
