"""Counts, chances and means of the anytime process itself, by exact enumeration of its reward paths."""

from collections.abc import Callable

from flint import arb
from sympy import Symbol

from verify.appendix.notation import j, k, m, n, t
from verify.appendix.priors import P
from verify.appendix.quantities.enumeration import Rules, first_arm
from verify.bandit.anytime.decomposition import Convention, tightest
from verify.bandit.anytime.paths import Path, chance_to_meet, expectation, integrate, play_all, schedule
from verify.bandit.priors import Prior
from verify.bandit.targets import targets
from verify.numerics.balls import Number, cached_by_precision
from verify.terms import Quantity, quantity

C = Symbol("C")
"""A way of reading the lengths L1 and L2."""


def _on_tightest_path(count: str, meaning: str, latex: str) -> type[Quantity]:
    def evaluate(prior: Prior, horizon: int, failures: int, convention: Convention) -> int:
        return int(getattr(tightest(schedule(prior, horizon, failures), failures, convention), count))

    meaning += ", on the one among all 2^n reward paths where the decomposition of Proposition 4 has the least slack"
    return quantity(f"path_{count}", [P, n, m, C], meaning=meaning, latex=latex, evaluate=evaluate)


path_failures = _on_tightest_path("failures", "the number of failures", r"R_{#2}")
path_arms = _on_tightest_path("arms", "the number of arms played", r"K_{#2}")
path_long_first_runs = _on_tightest_path(
    "long_first_runs",
    "the number of arms k whose first run exceeds ℓ1(k)",
    r"\sum_{k \le K_{#2}} 1_{\{L_1(k) \succ \ell_1(k)\}}",
)
path_late_failures = _on_tightest_path(
    "late_failures",
    "the number of failures at a time t on an arm whose first m runs exceed ℓ2(t)",
    r"\sum_{t \le #2} (1 - X_t) 1_{\{L_2(I_t) \succ \ell_2(t)\}}",
)


def _over_paths(
    name: str, parameters: list[Symbol], meaning: str, latex: str, mean: Callable[..., Number]
) -> type[Quantity]:
    """`mean` gets the prior, the paths, the targets at each time, m, and any further arguments."""

    @cached_by_precision
    def evaluate(prior: Prior, horizon: int, failures: int, *others: int) -> Number:
        goals = schedule(prior, horizon, failures)
        return mean(prior, play_all(goals, failures), goals, failures, *others)

    meaning += ", over all reward paths of the anytime policy"
    return quantity(name, parameters, meaning=meaning, latex=latex, evaluate=evaluate)


Paths = tuple[Path, ...]
Schedule = tuple[tuple[int, int], ...]


def _long_first_runs(prior: Prior, paths: Paths, goals: Schedule, failures: int) -> Number:
    def earlier(path: Path) -> int:
        return sum(arm.failed_at[0] >= first for arm, (first, _) in zip(path.arms[:-1], goals, strict=False))

    def last(path: Path) -> Number:
        return chance_to_meet(prior, path.arms[-1], (goals[len(path.arms) - 1][0], 0), failures)

    return expectation(prior, paths, earlier) + integrate(prior, paths, last)


def _late(prior: Prior, paths: Paths, goals: Schedule, failures: int) -> Number:
    """More than ℓ2 pulls in m runs is at least ℓ2−m+1 successes, and rewards after the horizon count too."""
    least = (0, goals[-1][1] - failures + 1)
    return integrate(prior, paths, lambda path: chance_to_meet(prior, path.arms[-1], least, failures))


explored = _over_paths(
    "explored",
    [P, n, m],
    "the mean number of arms played in n pulls",
    r"\mathbb{E}\left[K_{#2}\right]",
    lambda prior, paths, goals, failures: expectation(prior, paths, lambda path: len(path.arms)),
)
explores_at_least = _over_paths(
    "explores_at_least",
    [P, n, m, k],
    "the chance that k or more arms are played in n pulls",
    r"\mathbb{P}\left(K_{#2} \ge #4\right)",
    lambda prior, paths, goals, failures, arms: expectation(prior, paths, lambda path: len(path.arms) >= arms),
)
long_first_runs = _over_paths(
    "long_first_runs",
    [P, n, m],
    "the mean number of arms k ≤ K_n whose first run takes more than ℓ1(k) pulls",
    r"\mathbb{E}\left[\sum_{k \le K_{#2}} 1_{\{L_1(k) \gt \ell_1(k)\}}\right]",
    _long_first_runs,
)
late_chance = _over_paths(
    "late_chance",
    [P, t, m],
    "the chance that the first m runs of the arm of pull t take more than ℓ2(t) pulls",
    r"\mathbb{P}\left(L_2(I_{#2}) \gt \ell_2(#2)\right)",
    _late,
)
late_failure = _over_paths(
    "late_failure",
    [P, t, m],
    "the chance that pull t fails and that the first m runs of its arm take more than ℓ2(t) pulls",
    r"\mathbb{E}\left[(1 - X_{#2}) 1_{\{L_2(I_{#2}) \gt \ell_2(#2)\}}\right]",
    lambda prior, paths, goals, failures: _late(
        prior, tuple(path for path in paths if path.ends_in_failure), goals, failures
    ),
)
settled_chance = _over_paths(
    "settled_chance",
    [P, t, m],
    "the chance that pull t is on an arm that has failed m times before and meets both targets of time t",
    r"\mathbb{P}\left(H_{#2}\right)",
    lambda prior, paths, goals, failures: expectation(
        prior, paths, lambda path: path.last_arm_before.meets(goals[-1], failures)
    ),
)
on_meeting_arm = _over_paths(
    "on_meeting_arm",
    [P, t, m, j],
    "the mean of (1−θ)^j for the arm of pull t, on the event that its runs, if played out, meet both targets of time t",
    r"\mathbb{E}\left[(1 - \theta_{I_{#2}})^{#4};\ I_{#2} \text{ meets the targets}\right]",
    lambda prior, paths, goals, failures, gaps: integrate(
        prior, paths, lambda path: chance_to_meet(prior, path.arms[-1], goals[-1], failures, gaps)
    ),
)


@cached_by_precision
def _explored_at_last_targets(prior: Prior, horizon: int, failures: int) -> arb:
    """A new arm starts after each one that is left, so the chances of a start at each pull are a renewal sequence."""
    rules = Rules(*targets(prior, horizon, failures, anytime=True), failures)
    left_at: dict[int, arb] = {}
    for path, count in first_arm(rules, horizon).left.items():
        pulls = path.successes + path.failures
        left_at[pulls] = left_at.get(pulls, arb(0)) + count * prior.moment(path.successes, path.failures)
    starts = [arb(1)]
    for time in range(1, horizon):
        starts.append(
            sum((chance * starts[time - pulls] for pulls, chance in left_at.items() if pulls <= time), arb(0))
        )
    return sum(starts)


explored_at_last_targets = quantity(
    "explored_at_last_targets",
    [P, n, m],
    meaning=(
        "the mean number of arms played in n pulls by the known-horizon policy with targets ℓ1(n) and ℓ2(n), "
        "over all reward paths"
    ),
    latex=r"\mathbb{E}\left[K'_{#2}\right]",
    evaluate=_explored_at_last_targets,
)
