"""Expected regrets estimated by simulation, as confidence intervals."""

from functools import lru_cache, partial

from flint import arb
from sympy import Symbol

from verify.appendix.notation import m, n
from verify.appendix.priors import P
from verify.bandit.policies import POLICIES, TWO_TARGET
from verify.bandit.priors import Prior
from verify.numerics.confidence import confidence_ball
from verify.terms import quantity

runs = Symbol("r")


@lru_cache(maxsize=256)
def _estimate(prior: Prior, horizon: int, failures: int, count: int, anytime: bool, policy: str, seed: int) -> arb:
    from verify.bandit.simulation import simulate  # Imports Numba, which most checks never need.

    # One job, because the checks themselves already share the cores.
    found = simulate(prior, horizon, failures, anytime=anytime, policy=policy, runs=count, seed=seed, jobs=1)
    return confidence_ball(found.mean, found.stderr)


def _two_target(anytime: bool, prior: Prior, horizon: int, failures: int, count: int, *, seed: int) -> arb:
    return _estimate(prior, int(horizon), int(failures), int(count), anytime, TWO_TARGET, seed)


def _rival(policy: str, prior: Prior, horizon: int, count: int, *, seed: int) -> arb:
    return _estimate(prior, int(horizon), 2, int(count), False, policy, seed)


simulated_regret = quantity(
    "simulated_regret",
    [P, n, m, runs],
    meaning="the mean number of failures in n pulls of the two-target policy that knows n, over r simulated runs",
    latex=r"\widehat{\mathbb{E}}\left[R_{#2}\right]",
    evaluate=partial(_two_target, False),
    sampled=True,
)
simulated_anytime_regret = quantity(
    "simulated_anytime_regret",
    [P, n, m, runs],
    meaning="the mean number of failures in n pulls of the anytime two-target policy, over r simulated runs",
    latex=r"\widehat{\mathbb{E}}\left[R^{\mathrm{any}}_{#2,#3}\right]",
    evaluate=partial(_two_target, True),
    sampled=True,
)
SIMULATED_RIVALS = {
    name: quantity(
        f"simulated_{name.replace('-', '_')}_regret",
        [P, n, runs],
        meaning=f"the mean number of failures in n pulls of the policy {name}, over r simulated runs",
        latex=rf"\widehat{{\mathbb{{E}}}}\left[R^{{\text{{{name}}}}}_{{#2}}\right]",
        evaluate=partial(_rival, name),
        sampled=True,
    )
    for name in POLICIES
}
