"""The least expected regret over all policies, by dynamic programming over everything a policy can know.

Every arm may be pulled at every step: nothing here uses equation (2), or its rule that a run is played to its end.
"""

from functools import cache, partial, reduce
from typing import TypeVar

from verify.bandit.bellman.envelope import CELLS, Envelope, Grid, enclose
from verify.bandit.priors import Prior
from verify.errors import Unsupported
from verify.numerics.arithmetic import divide, reciprocal
from verify.numerics.balls import Number, cached_by_precision
from verify.numerics.elementary import minimum

LONGEST_HORIZON = 10
_Arm = TypeVar("_Arm")


@cached_by_precision
def optimum(prior: Prior, n: int) -> Number:
    """The least E R_n of any policy. It is exact where the prior's moments are rational."""
    _check_horizon(n)

    @cache
    def failure_chance(successes: int, failures: int) -> Number:
        return divide(prior.moment(successes, failures + 1), prior.moment(successes, failures))

    @cache
    def cost(pulls: int, arms: tuple[tuple[int, int], ...]) -> Number:
        """`arms` holds the successes and failures of each arm tried so far."""
        return minimum(*(cost_of_pulling(arm, pulls, arms) for arm in sorted({*arms, (0, 0)}))) if pulls else 0

    def cost_of_pulling(arm: tuple[int, int], pulls: int, arms: tuple[tuple[int, int], ...]) -> Number:
        successes, failures = arm
        chance, others = failure_chance(*arm), _without(arm, arms)
        outcomes = ((chance, (successes, failures + 1)), (1 - chance, (successes + 1, failures)))
        return chance + sum(
            weight * cost(pulls - 1, tuple(sorted((*others, record))))
            for weight, record in outcomes
            if not weight == 0  # noqa: SIM201 (a ball that may be zero is neither equal nor unequal to it)
        )

    return cost(n, ())


@cached_by_precision
def oracle_optimum(prior: Prior, k: int, mu: Number = 0, cells: int = CELLS) -> Number:
    """The fewest expected failures in k pulls when an arm's first failure reveals its mean, given a known arm `mu`.

    It is exact for a prior of finitely many atoms, and tight to the working precision for k ≤ 2. Otherwise the
    revealed mean is a continuous state, and the width falls like 1/`cells`².
    """
    _check_horizon(k)

    def solve(grid: Grid) -> Envelope:
        @cache
        def cost(pulls: int, runs: tuple[int, ...]) -> Envelope:
            """`runs` holds the successes of each arm that has been tried and has not failed."""
            if pulls == 0:
                return grid.known_arm(0)
            unknown_arms = map(partial(cost_of_pulling, pulls, runs), sorted({*runs, 0}))
            return reduce(grid.cheaper, unknown_arms, grid.known_arm(1) + cost(pulls - 1, runs))

        def cost_of_pulling(pulls: int, runs: tuple[int, ...], run: int) -> Envelope:
            others = _without(run, runs)
            failure = grid.after_failure(run, cost(pulls - 1, others).plus(1))
            success = cost(pulls - 1, tuple(sorted((*others, run + 1)))).times(prior.moment(run + 1, 0))
            return (failure + success).times(reciprocal(prior.moment(run, 0)))

        return cost(k, ())

    return enclose(solve, prior, k, mu, cells)


def _check_horizon(pulls: int) -> None:
    if pulls > LONGEST_HORIZON:
        raise Unsupported(f"the optimum over all policies is computed only up to {LONGEST_HORIZON} pulls")


def _without(arm: _Arm, arms: tuple[_Arm, ...]) -> tuple[_Arm, ...]:
    """The other arms. A new arm is not among `arms`."""
    index = arms.index(arm) if arm in arms else len(arms)
    return arms[:index] + arms[index + 1 :]
