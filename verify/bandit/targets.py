"""The two targets, as exact integers. Floating point puts the cube root of 1000 below 10."""

from functools import lru_cache

import sympy as sp
from flint import arb

from verify.bandit.priors import Prior
from verify.errors import Unresolved
from verify.numerics.arithmetic import divide, multiply, power, reciprocal
from verify.numerics.balls import precision
from verify.numerics.elementary import floor
from verify.numerics.evaluation import evaluate


def targets(prior: Prior, n: int, m: int, anytime: bool = False) -> tuple[int, int]:
    """ℓ1 and ℓ2 for the horizon n, or those of the anytime policy at pull n."""
    divisor = prior.beta if anytime else prior.beta + 1
    rate = prior.alpha / divisor
    return floor_of_root(1, rate, n, prior.beta + 2), floor_of_root(m, rate, n, prior.beta + 1)


@lru_cache(50_000)
def floor_of_root(factor: int, rate: sp.Expr, n: int, degree: sp.Expr) -> int:
    """⌊factor·(rate·n)^(1/degree)⌋. A rational root comes out of `power` exactly."""
    with precision(32):
        size = factor.bit_length() + int(float(arb(evaluate(1 / degree, {}))) * n.bit_length())
    for bits in (size + 96, 2 * size + 4096):
        with precision(bits):
            root = multiply(factor, power(multiply(evaluate(rate, {}), n), reciprocal(evaluate(degree, {}))))
            if isinstance(whole := floor(root), int):
                return whole
            nearest = int((arb(root).mid() + divide(1, 2)).floor().unique_fmpz())
    if sp.simplify(sp.Rational(nearest, factor) ** degree - rate * n) == 0:
        return nearest
    raise Unresolved(f"whether a target is {nearest} or one less")
