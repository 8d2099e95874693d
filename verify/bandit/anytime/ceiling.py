"""An upper bound on the anytime policy's expected regret, at any horizon.

Let A(t) be the first arm whose first run and first m runs meet the targets of time t, q(t) the chance that an arm
does, and d(t) the mean of 1−θ for an arm that does. Targets only rise, so an arm that was left by time t misses those
of time t, and the policy has not gone past A(t) at pull t+1. Every failure is then of one of three kinds.

1. An arm's first. There are at most A(n) of them, with mean 1/q(n).
2. The second to the m-th of an arm that passed its first target, or one on the pull that follows the m-th. An arm
   beyond A(t) starts after time t, and passes with chance at most E θ^ℓ1(t). Wald's identity counts these arms.
3. One at a later pull t. The arm was kept after pull t−1, so it is A(t−1), and fails with mean chance d(t−1).

Raising either target tilts the law of θ upwards, so d does not increase, and a block of times is bounded by its start.
"""

import math
from itertools import pairwise

from flint import arb

from verify.bandit.anytime.paths import Arm, chance_to_meet
from verify.bandit.priors import Prior
from verify.bandit.targets import targets
from verify.numerics.balls import cached_by_precision, precision

_BITS = 40
"""The blocks cost far more accuracy than this, so the bound is computed at one low precision and rounded up."""


@cached_by_precision
def regret_ceiling(prior: Prior, n: int, m: int, blocks: int) -> arb:
    """An exact number that is at least E R_n. Its excess over E R_n tends to a share of about 2/((β+1)·`blocks`)."""
    with precision(_BITS):
        total, arms_before = arb(0), arb(0)
        first_passes, gap = arb(1), arb(prior.moment(0, 1))
        for start, end in pairwise(block_ends(n, float(prior.beta), blocks)):
            goals = targets(prior, end, m, anytime=True)
            arms = 1 / arb(chance_to_meet(prior, Arm(), goals, m))
            total += m * first_passes * (arms - arms_before) + (end - start) * gap
            arms_before, first_passes = arms, arb(prior.moment(goals[0], 0))
            gap = arms * chance_to_meet(prior, Arm(), goals, m, gaps=1)
        return (total + arms_before).upper()


def block_ends(n: int, exponent: float, blocks: int) -> list[int]:
    """About `blocks` increasing times from 0 to n. Any such times give a valid bound, so floats may choose them.

    A block at t = n·e^−depth has a share e^(−p·depth) of the regret. The widths make all blocks lose equally, until
    they are so wide that d would change by more than their share can pay for.
    """
    power = exponent / (exponent + 1)
    narrowest, depth, ends = 2 / (power * blocks), 0.0, [n]
    while ends[-1]:
        widest = max(narrowest, min(exponent, 4) * depth / 4)
        width = math.exp(min(math.log(narrowest) + power * depth / 2, math.log(widest)))
        depth += width
        halvings, rest = divmod(width / math.log(2), 1)
        shrink, scale = (2**-rest).as_integer_ratio()
        ends.append(min((ends[-1] * shrink // scale) >> int(halvings), ends[-1] - 1))
    return ends[::-1]
