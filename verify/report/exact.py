"""What the exact engines say of the standard priors: the sandwich, the best m and the threshold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from flint import arb
from sympy import Expr

from verify.bandit.bellman import Threshold, any_policy_bound, threshold, value_estimate
from verify.bandit.bellman.estimate import LONGEST_ESTIMATE
from verify.bandit.priors import STANDARD_PRIORS, Prior, parse_prior
from verify.bandit.regret import Regret, best_m, regret
from verify.bandit.regret.constants import regret_scale
from verify.numerics.balls import precision
from verify.numerics.enclosure import Enclosure

DECADES = (1, 2, 3, 4, 5, 6, 9, 12, 15, 18, 24, 30)
MARGIN = 0.1
"""The δ at which the upper bound on μ_k is drawn."""
_THRESHOLD_DECADES = (*(step / 8 for step in range(33)), *(step / 2 for step in range(9, 25)))
_BITS = 128


@dataclass(frozen=True)
class Horizon:
    """The sandwich at n = 10^`decade`, over n^p. `bellman` is a floating-point estimate, where there is one."""

    decade: int
    lower: Enclosure
    bellman: Enclosure | None
    best: Regret
    by_rule: Regret

    @property
    def width(self) -> float:
        return self.best.scaled.midpoint / self.lower.midpoint - 1

    @property
    def excess(self) -> float:
        """Of the regret at the best m over its limit."""
        return self.best.scaled.midpoint / self.best.final_constant.midpoint - 1

    @property
    def cost_of_rule(self) -> float:
        return self.by_rule.scaled.midpoint / self.best.scaled.midpoint - 1


@dataclass(frozen=True)
class Study:
    """One prior at the horizons 10^`decades`."""

    prior: Prior
    decades: Sequence[int] = DECADES

    @cached_property
    def horizons(self) -> dict[int, Horizon]:
        return {decade: _horizon(self.prior, decade) for decade in self.decades}

    @cached_property
    def thresholds(self) -> list[Threshold]:
        return [threshold(self.prior, k) for k in sorted({round(10**decade) for decade in _THRESHOLD_DECADES})]

    @property
    def growth_of_m(self) -> float:
        """The exponent of n in the best m, between the last two horizons."""
        *_, low, high = self.horizons.values()
        return math.log10(high.best.m / low.best.m) / (high.decade - low.decade)

    @property
    def growth_of_rule(self) -> Expr:
        return self.prior.beta / (2 * (self.prior.beta + 2))

    @property
    def fall_of_excess(self) -> float:
        """The exponent of 1/n in the excess, between the last two horizons."""
        *_, low, high = self.horizons.values()
        return math.log10(low.excess / high.excess) / (high.decade - low.decade)

    def limit(self, anytime: bool) -> Enclosure:
        return regret(self.prior, 1, anytime=anytime).final_constant


@cache
def standard_studies() -> tuple[Study, ...]:
    return tuple(Study(parse_prior(name)) for name in STANDARD_PRIORS)


def rule_of_thumb(prior: Prior, n: int) -> int:
    """The m that balances two parts of the regret's relative excess over its limit.

    A finite m costs about β/(2m). A share αΓ(β+1)/ℓ1^β of the arms passes the first target, and each then fails about
    m times, which costs that product over β+1.
    """
    alpha, beta = float(prior.alpha), float(prior.beta)
    first_target = (alpha * n / (beta + 1)) ** (1 / (beta + 2))
    return max(2, round(math.sqrt((beta + 1) * first_target**beta / (2 * alpha * math.gamma(beta)))))


def _horizon(prior: Prior, decade: int) -> Horizon:
    n = 10**decade

    def scaled(value: arb) -> Enclosure:
        return Enclosure.of(value / regret_scale(prior, n))

    with precision(_BITS):
        lower = scaled(any_policy_bound(prior, n))
        bellman = scaled(value_estimate(prior, n)) if n <= LONGEST_ESTIMATE else None
    best, by_rule = (regret(prior, n, m) for m in (best_m(prior, n), rule_of_thumb(prior, n)))
    return Horizon(decade, lower, bellman, best, by_rule)
