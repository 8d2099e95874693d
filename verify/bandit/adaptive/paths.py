"""Means under a rule, exactly, over all 2^t sequences of rewards.

The arms are independent, so a sequence has the probability Π E θ^s x^f over the arms' records (s, f). A pull is *old*
if its arm has failed before.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from math import prod

from verify.bandit.adaptive.rules import History, Record, Rule, records
from verify.bandit.priors import Prior
from verify.errors import Unsupported
from verify.numerics.balls import Number, cached_by_precision

MOST_PULLS = 12


@cached_by_precision
def regret(prior: Prior, rule: Rule, n: int) -> Number:
    """E R_n."""
    return _over_arms(prior, rule, n, lambda successes, failures: failures * prior.moment(successes, failures))


@cached_by_precision
def failed_arms(prior: Prior, rule: Rule, t: int) -> Number:
    """k_t, the expected number of arms that have failed in t pulls."""
    return _over_arms(prior, rule, t, lambda successes, failures: prior.moment(successes, failures) if failures else 0)


@cached_by_precision
def failed_surplus(prior: Prior, rule: Rule, t: int, z: Number) -> Number:
    """The mean of Σ (z − x)⁺ over the arms that have failed in t pulls."""
    return _over_arms(
        prior, rule, t, lambda successes, failures: surplus(prior, successes, failures, z) if failures else 0
    )


@cached_by_precision
def old_pull_moment(prior: Prior, rule: Rule, t: int, power: int) -> Number:
    """E[x^power; pull t is old], for the x of the arm that is pulled: w_t for the power 0, and e_t for 1."""
    return sum(
        count * _chance(prior, others) * prior.moment(successes, failures + power)
        for ((successes, failures), others), count in _next_pulls(rule, t).items()
        if failures
    )


def over_allowances(prior: Prior, rule: Rule, t: int, function: Callable[[int], Number]) -> Number:
    """Σ_i E f(τ_i), for an f with f(0) = 0. τ_i counts arm i's share of t pulls when it is made never to fail."""
    return sum(
        count * _chance(prior, others) * function(pulls) for (pulls, others), count in _allowances(rule, t).items()
    )


@cached_by_precision
def surplus(prior: Prior, successes: int, failures: int, z: Number) -> Number:
    """E[(z − x)⁺ θ^s x^f]."""
    return z * prior.partial_moment(successes, failures, 0, z) - prior.partial_moment(successes, failures + 1, 0, z)


def _over_arms(prior: Prior, rule: Rule, t: int, weighted: Callable[[int, int], Number]) -> Number:
    """The mean of a sum over the arms. `weighted` is an arm's term times the chance of its own record."""
    return sum(count * _chance(prior, others) * weighted(*own) for (own, others), count in _each_arm(rule, t).items())


@cached_by_precision
def _chance(prior: Prior, arms: Iterable[Record]) -> Number:
    return prod(prior.moment(*record) for record in arms)


@cache
def _each_arm(rule: Rule, t: int) -> Counter[tuple[Record, tuple[Record, ...]]]:
    return Counter(_apart(history, arm) for history in _histories(rule, t) for arm in range(len(records(history))))


@cache
def _next_pulls(rule: Rule, t: int) -> Counter[tuple[Record, tuple[Record, ...]]]:
    return Counter(_apart(history, _next_arm(rule, history)) for history in _histories(rule, t - 1))


@cache
def _allowances(rule: Rule, t: int) -> Counter[tuple[int, tuple[Record, ...]]]:
    seen = (_apart(history, arm) for arm in range(t) for history in _histories(rule, t, infallible=arm))
    return Counter((successes, others) for (successes, _), others in seen)


def _apart(history: History, arm: int) -> tuple[Record, tuple[Record, ...]]:
    """One arm's record, and those of all the others."""
    arms = records(history)
    return arms[arm] if arm < len(arms) else (0, 0), tuple(sorted(arms[:arm] + arms[arm + 1 :]))


def _histories(rule: Rule, t: int, infallible: int | None = None) -> list[History]:
    if t > MOST_PULLS:
        raise Unsupported(f"reward sequences are enumerated only up to {MOST_PULLS} pulls")
    histories: list[History] = [()]
    for _ in range(t):
        pulls = [(history, _next_arm(rule, history)) for history in histories]
        histories = [
            (*history, (arm, succeeded))
            for history, arm in pulls
            for succeeded in (True, False)
            if succeeded or arm != infallible
        ]
    return histories


def _next_arm(rule: Rule, history: History) -> int:
    return rule.choose(history) if history else 0
