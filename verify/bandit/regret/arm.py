"""What happens to one arm under fixed targets, averaged over the prior.

Write d = ℓ2 − ℓ1, and S_m(x) for the probability that d successes come before m failures. An arm is kept with
probability θ^ℓ1·S_m(x).
"""

from dataclasses import dataclass
from operator import mul, sub

from flint import arb, ctx, fmpq

from verify.bandit.priors import Prior
from verify.bandit.regret.peaked import SecondTest, peaked_second_test
from verify.errors import Unsupported

_LEAST_PEAKED_M = 3000
_MOST_TERMS = 200_000


@dataclass(frozen=True)
class Arm:
    kept: arb
    """P(kept)."""
    kept_gap: arb
    """E[x; kept]."""
    pulls: arb
    """E[pulls; left]."""
    failures: arb
    """E[x·pulls; left]."""


def one_arm(prior: Prior, first: int, second: int, m: int) -> Arm:
    """The sums over the pull at which an arm is left are tails of negative binomials, so they need few moments."""
    test = _second_test(prior, first, second, m)
    passed = prior.moment(first, 0)
    return Arm(
        test.kept,
        test.kept_gap,
        prior.run_length(first) - first * test.kept + m * test.late,
        1 - passed - first * test.kept_gap + m * (passed - test.kept_with_one_more),
    )


def _second_test(prior: Prior, first: int, second: int, m: int) -> SecondTest:
    if m >= _LEAST_PEAKED_M and second > first:
        test = peaked_second_test(prior, first, second, m)
        if test is not None and (m > _MOST_TERMS or test.kept_gap.rel_accuracy_bits() >= ctx.prec - 32):
            return test
    if m > _MOST_TERMS:
        raise Unsupported(f"m above {_MOST_TERMS:,} at so short a horizon under this prior")
    return summed_second_test(prior, first, second, m)


def summed_second_test(prior: Prior, first: int, second: int, m: int) -> SecondTest:
    moments = prior.moments(second, 0, m + 1, along_successes=False)
    ways = negative_binomials(second - first, m + 1)
    kept = _dot(ways[:m], moments)
    runs = prior.run_length(second) - prior.run_length(first)
    return SecondTest(kept, _dot(ways[:m], moments[1:]), kept + ways[m] * moments[m], runs - _dot(ways[1:], moments))


def waiting_law(prior: Prior, s: int, f: int, order: int, count: int) -> tuple[list[arb], list[arb]]:
    """For r < count, C(order + r − 1, r) times E θ^(s+r) x^f, and times E θ^(s+r) x^(f+1)."""
    if count == 0:
        return [], []
    ways, moments = negative_binomials(order, count), prior.moments(s, f, count + 1, along_successes=True)
    return list(map(mul, ways, moments)), list(map(mul, ways, map(sub, moments, moments[1:])))


def negative_binomials(order: int, count: int) -> list[arb]:
    """C(order + j − 1, j) for j < count."""
    ways = [arb(1)]
    for j in range(1, count):
        ways.append(ways[-1] * fmpq(order + j - 1, j))
    return ways


def _dot(first: list[arb], second: list[arb]) -> arb:
    return sum(map(mul, first, second), arb(0))
