"""The m with the least regret at a known horizon."""

from collections.abc import Callable
from functools import cache, reduce

from flint import arb

from verify.bandit.priors import Prior, parse_prior
from verify.bandit.regret.known import known_horizon_regret, quick_estimate, regret_at_targets
from verify.bandit.regret.limits import read_horizon
from verify.bandit.targets import targets
from verify.errors import InputError, Unsupported
from verify.numerics.balls import precision

_LONGEST_EXHAUSTIVE = 100
_MOST_STEPS = 100
_TIE_BITS = 40
_BITS_OF_M = 30
"""A larger m is found to nine digits. Ripples aside, the later ones change the regret by about 10⁻²⁷ or less."""


def best_m(prior: Prior | str, n: int | str) -> int:
    """Up to n = 100 every m is tried. Beyond, it is a search, which does not prove that no distant m is better.

    The regret falls and then rises with m, except for ripples from the floor in ℓ2. So a golden-section search is
    followed by steps to either side, until the loss is more than a ripple could win back. A tie goes to the smaller m.
    """
    law, horizon = parse_prior(prior), read_horizon(n)

    try:
        return _search(law, horizon)
    except Unsupported as error:
        raise InputError(f"no best m, since there is no exact regret for {error}") from None


def _search(law: Prior, horizon: int) -> int:
    @cache
    def cost(m: int) -> arb:
        with precision(_bits_for(m)):
            return known_horizon_regret(law, horizon, m)

    def exceeds(m: int, level: arb) -> bool:
        """Most candidates lose by so much that the quick estimate shows it."""
        with precision(_bits_for(m)):
            return bool(quick_estimate(law, *targets(law, horizon, m), m, horizon) > level or cost(m) > level)

    def better(m: int, other: int) -> int:
        if exceeds(m, cost(other)):
            return other
        first, second = cost(m), cost(other)
        if first.overlaps(second) and min(first.rel_accuracy_bits(), second.rel_accuracy_bits()) > _TIE_BITS:
            return min(m, other)
        with precision(_bits_for(m)):
            return m if first.upper() < second.upper() else other

    if horizon <= _LONGEST_EXHAUSTIVE:
        # From m = n on, no second test comes in time to matter.
        return reduce(better, range(2, max(horizon, 2) + 1))
    best = centre = _golden_section(better)
    if centre >> _BITS_OF_M:
        return centre
    first, second = targets(law, horizon, centre)
    with precision(_bits_for(centre)):
        ripple = abs(regret_at_targets(law, first, second + 1, centre, horizon).mid() - cost(centre).mid())
        for direction in (-1, 1):
            for m in range(centre + direction, max(1, centre + direction * _MOST_STEPS), direction):
                best = better(m, best)
                if exceeds(m, cost(best) + 2 * ripple):
                    break
    return best


def _bits_for(m: int) -> int:
    """A step of s from the best m changes the regret by about s²/m³ of itself. Few values, so that rules are reused."""
    return 32 * ((72 + m.bit_length() + 2 * min(m.bit_length(), _BITS_OF_M)) // 32)


def _golden_section(better: Callable[[int, int], int]) -> int:
    lower, best, upper = 1, 2, 3
    while better(upper, best) == upper:
        lower, best, upper = best, upper, 3 * upper
    while upper - lower > 2 + (best >> _BITS_OF_M):
        far = upper if upper - best > best - lower else lower
        step = max(1, abs(far - best) * 382 // 1000)
        trial = best + step if far > best else best - step
        if better(trial, best) == trial:
            lower, best, upper = (best, trial, upper) if trial > best else (lower, trial, best)
        else:
            lower, upper = (lower, trial) if trial > best else (trial, upper)
    return best
