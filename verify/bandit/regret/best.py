"""The m with the least regret at a known horizon."""

from functools import cache

from flint import arb

from verify.bandit.priors import Prior, parse_prior
from verify.bandit.regret.known import known_horizon_regret
from verify.bandit.regret.limits import read_horizon
from verify.numerics.balls import precision

_PATIENCE = 8


def best_m(prior: Prior | str, n: int | str) -> int:
    """Found by a search on enclosures of E R_n, which does not prove that no distant m is better.

    The regret falls and then rises with m, except for ripples from the floor in ℓ2. So a golden-section search is
    followed by steps to either side, until several in a row bring no gain. A tie goes to the smaller m.
    """
    law, horizon = parse_prior(prior), read_horizon(n)

    @cache
    def cost(m: int) -> arb:
        return known_horizon_regret(law, horizon, m)

    def better(m: int, other: int) -> bool:
        if cost(m).overlaps(cost(other)) and min(cost(m).rel_accuracy_bits(), cost(other).rel_accuracy_bits()) > 40:
            return m < other
        return bool(cost(m).upper() < cost(other).upper())

    with precision(56 + 3 * horizon.bit_length() // 4):
        lower, best, upper = 1, 2, 4
        while better(upper, best):
            lower, best, upper = best, upper, 3 * upper
        while upper - lower > 2:
            far = upper if upper - best > best - lower else lower
            step = max(1, abs(far - best) * 382 // 1000)
            trial = best + step if far > best else best - step
            if better(trial, best):
                lower, best, upper = (best, trial, upper) if trial > best else (lower, trial, best)
            else:
                lower, upper = (lower, trial) if trial > best else (trial, upper)
        while True:
            nearby = range(max(2, best - _PATIENCE), best + _PATIENCE + 1)
            if (gain := next((m for m in nearby if better(m, best)), None)) is None:
                return best
            best = gain
