"""The regret of policies that do not know the horizon, built to beat the constant of section C.2."""

from functools import lru_cache

from flint import arb
from sympy import Symbol

from verify.appendix.notation import m, n
from verify.appendix.priors import P
from verify.appendix.quantities.any_policy import policy
from verify.appendix.quantities.regret import regret
from verify.appendix.quantities.simulated import runs
from verify.bandit.adaptive.bursts import Bursts, sample_burst_regrets
from verify.bandit.priors import Prior
from verify.errors import Undefined, Unsupported
from verify.numerics.balls import Number
from verify.numerics.confidence import confidence_ball
from verify.terms import GAP, quantity

growth = Symbol("q")
_FIRST_EPOCH = 10**12


def _epochs(time: int, ratio: int) -> list[int]:
    """The lengths of the epochs that are over by this time."""
    if time < _FIRST_EPOCH:
        raise Undefined("the first epoch is not over")
    lengths = [_FIRST_EPOCH]
    while sum(lengths) + lengths[-1] * ratio <= time:
        lengths.append(lengths[-1] * ratio)
    return lengths


def _restarted(prior: Prior, time: int, ratio: int, failures: int) -> Number:
    assert regret.evaluator is not None
    return sum(regret.evaluator(prior, length, failures) for length in _epochs(time, ratio))


@lru_cache(maxsize=64)
def _simulated(prior: Prior, bursts: Bursts, horizon: int, count: int, *, seed: int) -> arb:
    if prior.atoms or prior.continuous_tail != GAP**prior.beta:
        raise Unsupported("bursts are simulated only where the tail is a pure power")
    regrets = sample_burst_regrets(bursts, float(prior.beta), horizon, count, seed)
    return confidence_ball(float(regrets.mean()), float(regrets.std(ddof=1)) / count**0.5)


epoch_end = quantity(
    "epoch_end",
    [n, growth],
    meaning="the last time up to n at which an epoch ends, if the first has 10^12 pulls and each is q times the last",
    latex=r"T_{#2}\left(#1\right)",
    evaluate=lambda time, ratio: sum(_epochs(time, ratio)),
)
restarted_regret = quantity(
    "restarted_regret",
    [P, n, growth, m],
    meaning="the exact expected regret at time T_q(n) of starting the known-horizon two-target policy anew each epoch",
    latex=r"\mathbb{E}\left[R^{\mathrm{restart}}_{T_{#3}\left(#2\right),#4}\right]",
    evaluate=_restarted,
)
burst_regret = quantity(
    "burst_regret",
    [P, policy, n, runs],
    meaning="the mean number of failures in n pulls of a policy π with the oracle and bursts, over r runs",
    latex=r"\widehat{\mathbb{E}}_{#2}\left[R_{#3}\right]",
    evaluate=_simulated,
    sampled=True,
)
