"""The random variables at the end of Theorem 2, enumerated on the process and never taken from a formula.

The policy takes a new arm while the best known mean is at most μ_k, and K_n counts the arms that it takes. A is the
first arm whose mean exceeds a level u, which the paper sets to θ̄_n, and T is L(1) + … + L(A − 1).
"""

from collections.abc import Hashable
from typing import TypeAlias

from sympy import Symbol

from verify.appendix.notation import j, n, s, u
from verify.appendix.priors import P
from verify.appendix.quantities.arm_sequences import Arm, arm_law, draws, search
from verify.bandit.bellman import threshold_gap
from verify.bandit.priors import Prior
from verify.errors import Unsupported
from verify.numerics.balls import Number, cached_by_precision
from verify.terms import quantity

v = Symbol("v")
_Levels: TypeAlias = frozenset[Hashable]
_LONGEST_HORIZON = 20
_U, _V = "u", "v"


def _check_length(pulls: int) -> None:
    if pulls > _LONGEST_HORIZON:
        raise Unsupported(f"the sequences of arms are enumerated only up to {_LONGEST_HORIZON} pulls")


def _law_with_thresholds(prior: Prior, horizon: int, levels: dict[Hashable, Number]) -> dict[Arm, Number]:
    """The level μ_k is named k."""
    _check_length(horizon)
    gaps: dict[Hashable, Number] = {left: threshold_gap(prior, left) for left in range(1, horizon)}
    return arm_law(prior, gaps | {name: 1 - level for name, level in levels.items()}, horizon)


def _explores(pulls_left: int, best: _Levels) -> bool:
    return pulls_left > 0 and pulls_left not in best


@cached_by_precision
def _explored(prior: Prior, horizon: int) -> Number:
    def follow(elapsed: int, best: _Levels, arm: Arm) -> _Levels | None:
        return best | arm.above if _explores(horizon - elapsed, best | arm.above) else None

    return sum(draw.chance for draw in draws(_law_with_thresholds(prior, horizon, {}), _Levels(), follow))


@cached_by_precision
def _overshoot(prior: Prior, horizon: int, level: Number) -> Number:
    def follow(elapsed: int, best: _Levels, arm: Arm) -> _Levels | None:
        return best | arm.above if _U not in best and _explores(horizon - elapsed, best | arm.above) else None

    law = _law_with_thresholds(prior, horizon, {_U: level})
    return sum(draw.chance for draw in draws(law, _Levels(), follow) if _U in draw.state)


@cached_by_precision
def _quick_and_reached(prior: Prior, horizon: int, level: Number, budget: int, lower_level: Number) -> Number:
    if not lower_level <= level:
        raise Unsupported("A′ is enumerated only where it cannot come after A")

    def follow(elapsed: int, state: tuple[_Levels, bool], arm: Arm) -> tuple[_Levels, bool] | None:
        best, exploring = state
        if _U in arm.above or elapsed > budget:
            return None
        return (best | arm.above, _explores(horizon - elapsed, best | arm.above)) if exploring else state

    law = _law_with_thresholds(prior, max(horizon, budget), {_U: level, _V: lower_level})
    ends = (draw for draw in draws(law, (_Levels(), True), follow) if _U in draw.arm.above)
    return sum(draw.chance for draw in ends if _V in draw.state[0] or draw.state[1])


def _selections(prior: Prior, level: Number, budget: int, higher_level: Number = 1) -> list[tuple[int, Arm, Number]]:
    """The index A, the arm itself and the chance, for each way that the search ends with T ≤ `budget`."""
    _check_length(budget)

    def follow(elapsed: int, index: int, arm: Arm) -> int | None:
        return None if _U in arm.above or elapsed > budget else index + 1

    law = arm_law(prior, {_U: 1 - level, _V: 1 - higher_level}, budget)
    return [(draw.state, draw.arm, draw.chance) for draw in draws(law, 1, follow) if _U in draw.arm.above]


def _exploitation(prior: Prior, horizon: int, level: Number) -> Number:
    found = search(prior, 1 - level)
    return horizon * found.gap - found.time_by_gap


explored = quantity(
    "explored",
    [P, n],
    meaning="the mean number K_n of arms that the threshold policy takes in n pulls",
    latex=r"\mathbb{E} K_{#2}",
    evaluate=_explored,
)
overshoot = quantity(
    "overshoot",
    [P, n, u],
    meaning="the probability that the threshold policy goes on past the first arm A whose mean exceeds u",
    latex=r"\mathbb{P}\left(K_{#2} \gt A\left(#3\right)\right)",
    evaluate=_overshoot,
)
quick_and_reached = quantity(
    "quick_and_reached",
    [P, n, u, s, v],
    meaning="the probability that T ≤ s and that the threshold policy takes the first arm whose mean exceeds v ≤ u",
    latex=r"\mathbb{P}\left(T\left(#3\right) \le #4,\ K_{#2} \ge A\left(#5\right)\right)",
    evaluate=_quick_and_reached,
)
quick = quantity(
    "quick",
    [P, u, s],
    meaning="the probability that the arms before the first one above u take T ≤ s pulls",
    latex=r"\mathbb{P}\left(T\left(#2\right) \le #3\right)",
    evaluate=lambda prior, level, budget: sum(chance for _, _, chance in _selections(prior, level, budget)),
)
selected_at = quantity(
    "selected_at",
    [P, u, s, j],
    meaning="the probability that arm j is the first above u, and that the arms before it take T ≤ s pulls",
    latex=r"\mathbb{P}\left(A\left(#2\right) = #4,\ T \le #3\right)",
    evaluate=lambda prior, level, budget, wanted: sum(
        chance for index, _, chance in _selections(prior, level, budget) if index == wanted
    ),
)
selected_above = quantity(
    "selected_above",
    [P, u, s, j, v],
    meaning="the probability that arm j is the first above u, that its mean exceeds v too, and that T ≤ s",
    latex=r"\mathbb{P}\left(A\left(#2\right) = #4,\ T \le #3,\ \theta_A \gt #5\right)",
    evaluate=lambda prior, level, budget, wanted, higher: sum(
        chance
        for index, arm, chance in _selections(prior, level, budget, higher)
        if index == wanted and _V in arm.above
    ),
)
search_arms = quantity(
    "search_arms",
    [P, u],
    meaning="the mean index A of the first arm whose mean exceeds u",
    latex=r"\mathbb{E} A\left(#2\right)",
    evaluate=lambda prior, level: search(prior, 1 - level).arms,
)
search_time = quantity(
    "search_time",
    [P, u],
    meaning="the mean of T = L(1) + … + L(A − 1), the first runs of the arms before the first one above u",
    latex=r"\mathbb{E} T\left(#2\right)",
    evaluate=lambda prior, level: search(prior, 1 - level).time,
)
selected_gap = quantity(
    "selected_gap",
    [P, u],
    meaning="the mean of 1 − θ_A, where A is the first arm whose mean exceeds u",
    latex=r"\mathbb{E}\left[1 - \theta_{A\left(#2\right)}\right]",
    evaluate=lambda prior, level: search(prior, 1 - level).gap,
)
exploitation = quantity(
    "exploitation",
    [P, n, u],
    meaning="the mean of (n − T)(1 − θ_A), where A is the first arm above u and T counts the pulls before it",
    latex=r"\mathbb{E}\left[\left(#2 - T\right)\left(1 - \theta_{A\left(#3\right)}\right)\right]",
    evaluate=_exploitation,
)
