"""What `verify threshold` and `verify bounds` answer: checked input in, enclosures out."""

from collections.abc import Callable
from dataclasses import dataclass

from flint import arb

from verify.bandit.bellman.equation import value_bracket
from verify.bandit.bellman.estimate import LONGEST_ESTIMATE, value_estimate
from verify.bandit.bellman.optimal import LONGEST_HORIZON, optimum, oracle_optimum
from verify.bandit.bellman.thresholds import any_policy_bound, epsilon, threshold_gap
from verify.bandit.priors import Prior, parse_prior
from verify.errors import Undefined, Unresolved
from verify.numerics.balls import Number, precision
from verify.numerics.enclosure import Enclosure
from verify.numerics.reading import read_integer

MOST_PULLS_LEFT = 10**30
LONGEST_BOUND = 10**100
_ACCURATE_BITS = 80
_PRECISIONS = (96, 192, 384, 768)


@dataclass(frozen=True)
class Threshold:
    """With k pulls left, trying one more arm pays exactly when the best known mean is below `threshold`, μ_k.

    `gap` is 1 − μ_k, to as many digits as `epsilon`, ε_k, which is None for k < 1/Eθ.
    """

    prior: str
    k: int
    threshold: Enclosure
    gap: Enclosure
    epsilon: Enclosure | None


@dataclass(frozen=True)
class Bounds:
    """`any_policy`, n·z_n, bounds every policy's E R_n from below. `bellman` is V(n, 0) of the paper's equation (2).

    For n ≤ 10, `optimum` and `oracle_optimum` are the least E R_n of any policy without and with the oracle. Every
    enclosure is rigorous, except `bellman` where `bellman_is_rigorous` is false.
    """

    prior: str
    n: int
    bellman: Enclosure
    bellman_is_rigorous: bool
    any_policy: Enclosure
    optimum: Enclosure | None
    oracle_optimum: Enclosure | None


def threshold(prior: Prior | str, k: int | str) -> Threshold:
    """μ_k and ε_k to at least 20 digits, for k from 1 to 10^30."""
    prior, pulls = parse_prior(prior), read_integer(k, "k", 1, MOST_PULLS_LEFT)
    gap = _accurate(lambda: threshold_gap(prior, pulls))
    mean = _accurate(lambda: 1 - threshold_gap(prior, pulls))
    try:
        scale = Enclosure.of(_accurate(lambda: epsilon(prior, pulls)))
    except Undefined:
        scale = None
    return Threshold(str(prior), pulls, Enclosure.of(mean), Enclosure.of(gap), scale)


def bounds(prior: Prior | str, n: int | str) -> Bounds:
    """The lower bound on the regret and V(n, 0), for n from 1 to 10^100, and for n ≤ 10 the true optima."""
    prior, horizon = parse_prior(prior), read_integer(n, "n", 1, LONGEST_BOUND)
    estimated, small = horizon <= LONGEST_ESTIMATE, horizon <= LONGEST_HORIZON
    with precision(_PRECISIONS[0]):
        bellman = value_estimate(prior, horizon) if estimated else value_bracket(prior, horizon)
        return Bounds(
            str(prior),
            horizon,
            Enclosure.of(bellman, 10),
            not estimated,
            Enclosure.of(_accurate(lambda: any_policy_bound(prior, horizon))),
            Enclosure.of(_accurate(lambda: optimum(prior, horizon))) if small else None,
            Enclosure.of(oracle_optimum(prior, horizon), 10) if small else None,
        )


def _accurate(compute: Callable[[], Number]) -> Number:
    for bits in _PRECISIONS:
        with precision(bits):
            try:
                result = compute()
            except Unresolved:
                continue
            if arb(result).rel_accuracy_bits() >= _ACCURATE_BITS:
                return result
    raise Unresolved(f"{_PRECISIONS[-1]} bits do not give 20 digits for this prior")
