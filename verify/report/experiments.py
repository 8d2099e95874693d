"""The report's own simulations: both constants on the way to n = 10^18, and the rival policies."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from verify.bandit.policies import CBT, RUN, TWO_TARGET
from verify.bandit.priors import Prior
from verify.bandit.regret import regret
from verify.numerics.confidence import STANDARD_ERRORS
from verify.numerics.enclosure import Enclosure
from verify.report.exact import Horizon, Study
from verify.report.samples import Estimate

APPROACH_DECADES = (2, 3, 4, 6, 9, 12, 18)
RIVAL_DECADES = (2, 3, 4, 5, 6)
RIVALS = (RUN.name, CBT.name)
PRECISION = 0.01
"""The largest half-width, as a share of the mean, of any interval."""
LARGEST_M = 1000
"""A larger m would gain at most β/2000, and slows the simulation."""

_LAST_EXACT_ANYTIME_DECADE = 4
_FIRST_RUNS = 14_800
"""Enough for `PRECISION` at β = 1. The regret of a run spreads less as β grows, about like β^−0.42."""
_MOST_RIVAL_RUNS, _RIVAL_WORK = 100_000, 20_000_000
"""A rival's run visits every failure, so the number of runs falls like 1/√n."""


@dataclass(frozen=True)
class Experiment:
    prior: Prior
    decade: int
    policy: str = TWO_TARGET
    m: int = 2
    anytime: bool = False

    def __str__(self) -> str:
        policy = f"{'anytime ' * self.anytime}{TWO_TARGET} with m = {self.m}"
        return f"{policy if self.policy == TWO_TARGET else self.policy} on {self.prior} at n = 1e{self.decade}"

    @property
    def exact(self) -> Enclosure | None:
        """The two-target policy's E R_n/n^p, where it can be computed."""
        if self.anytime and self.decade > _LAST_EXACT_ANYTIME_DECADE:
            return None
        return regret(self.prior, 10**self.decade, self.m, anytime=self.anytime).scaled

    @property
    def limit_at_m(self) -> Enclosure:
        return regret(self.prior, 1, self.m, anytime=self.anytime).fixed_m_constant

    def run(self, seed: int) -> Estimate:
        # Numba is slow to import, and a user's report has no use for it.
        from verify.bandit.simulation import simulate

        runs = min(_MOST_RIVAL_RUNS, round(int(_RIVAL_WORK / 10 ** (self.decade / 2)), -3))
        if self.policy == TWO_TARGET:
            runs = round(int(_FIRST_RUNS / float(self.prior.beta) ** 0.85), -2)
        while True:
            result = simulate(
                self.prior, 10**self.decade, self.m, anytime=self.anytime, policy=self.policy, runs=runs, seed=seed
            )
            estimate = Estimate(result.scaled, result.scaled_stderr, runs)
            if (shortfall := estimate.half_width / (PRECISION * estimate.mean)) <= 1:
                return estimate
            runs = round(int(1.2 * runs * shortfall**2), -2)


@dataclass(frozen=True)
class Match:
    """The two-target policy's exact regret at its best m, beside each rival's simulated one."""

    horizon: Horizon
    rivals: Mapping[str, Estimate]

    def lead_over(self, rival: str) -> int:
        """1 if two-target is ahead, −1 if it is behind, and 0 if chance can explain the difference."""
        margin = self.rivals[rival].mean - self.horizon.best.scaled.midpoint
        return int(math.copysign(abs(margin) > STANDARD_ERRORS * self.rivals[rival].stderr, margin))


def approach(study: Study, anytime: bool) -> list[Experiment]:
    """Both policies take the m that is best for a known horizon."""
    return [
        Experiment(study.prior, decade, m=min(study.horizons[decade].best.m, LARGEST_M), anytime=anytime)
        for decade in APPROACH_DECADES
    ]


def largest_excess(studies: Sequence[Study]) -> float:
    """Of the exact known-horizon regret over its limit, at the last horizon that is simulated, rounded up to 0.1%."""
    last = [(approach(study, anytime=False)[-1].exact, study.limit(anytime=False)) for study in studies]
    return math.ceil(1000 * max(abs(exact.midpoint / limit.midpoint - 1) for exact, limit in last if exact)) / 1000


def matches(study: Study, estimates: Mapping[str, Estimate]) -> list[Match]:
    return [
        Match(study.horizons[decade], {name: estimates[str(Experiment(study.prior, decade, name))] for name in RIVALS})
        for decade in RIVAL_DECADES
    ]


def run_experiments(studies: Sequence[Study], seed: int, on_step: Callable[[str], None]) -> dict[str, Estimate]:
    estimates = {}
    for study in studies:
        on_step(f"computing the exact regret on {study.prior}")
        for experiment in _experiments(study):
            on_step(f"simulating {experiment}")
            estimates[str(experiment)] = experiment.run(seed)
    return estimates


def _experiments(study: Study) -> Iterator[Experiment]:
    yield from (each for anytime in (False, True) for each in approach(study, anytime))
    yield from (Experiment(study.prior, decade, name) for decade in RIVAL_DECADES for name in RIVALS)
