"""Probabilities and means of the known-horizon process itself, by exact enumeration of its reward paths.

The arguments ℓ1 and ℓ2 are the policy's own targets, which count successes. U = 1 if the first arm has not been left
by the end of pull n, and M counts its failures.
"""

from collections.abc import Callable, Mapping

from sympy import Expr

from verify.appendix.notation import ell, ell1, ell2, m, n, u
from verify.appendix.priors import P
from verify.appendix.quantities.enumeration import Path, Rules, expected_failures, failure_counts, first_arm
from verify.bandit.priors import Prior
from verify.numerics.arithmetic import power
from verify.numerics.balls import Number
from verify.terms import Quantity, quantity


def in_successes(pulls: Expr) -> Expr:
    """The second target at which the policy asks for fewer than m failures in this many pulls."""
    return pulls - m + 1


def _chance_given(mean_reward: Number, paths: Mapping[Path, int]) -> Number:
    return sum(
        count * power(mean_reward, path.successes) * power(1 - mean_reward, path.failures)
        for path, count in paths.items()
    )


def _fewer_failures(mean_reward: Number, pulls: int, bound: int) -> Number:
    paths = failure_counts(pulls)
    return _chance_given(mean_reward, {path: count for path, count in paths.items() if path.failures < bound})


def _on_first_arm(
    name: str, meaning: str, latex: str, *, stays: bool, value: Callable[[Path, Rules], int], gaps: int = 0
) -> type[Quantity]:
    """The mean of `value`·(1−θ)^`gaps` on the event that the first arm stays, or on the event that it is left."""

    def enumerated(prior: Prior, horizon: int, *targets: int) -> Number:
        rules = Rules(*targets)
        fates = first_arm(rules, horizon)
        return sum(
            count * value(path, rules) * prior.moment(path.successes, path.failures + gaps)
            for path, count in (fates.stays if stays else fates.left).items()
        )

    return quantity(name, [P, n, ell1, ell2, m], meaning=meaning + _ENUMERATED, latex=latex, evaluate=enumerated)


_ENUMERATED = ", over all reward paths of n pulls, with targets ℓ1 and ℓ2 that count successes"

fewer_failures_given = quantity(
    "fewer_failures_given",
    [u, ell, m],
    meaning="the chance that an arm with θ = u has fewer than m failures in ℓ pulls, over all its reward paths",
    latex=r"\mathbb{P}\left(N_{#2} \lt #3 \mid \theta = #1\right)",
    evaluate=_fewer_failures,
)
stays_given = quantity(
    "stays_given",
    [u, n, ell1, ell2, m],
    meaning="the chance that the first arm is never left if its θ is u" + _ENUMERATED,
    latex=r"\mathbb{P}^{#3, #4}\left(U = 1 \mid \theta = #1\right)",
    evaluate=lambda mean_reward, horizon, *targets: _chance_given(
        mean_reward, first_arm(Rules(*targets), horizon).stays
    ),
)
stays = _on_first_arm(
    "stays",
    "the chance that the first arm is never left",
    r"\mathbb{P}^{#3, #4}\left(U = 1\right)",
    stays=True,
    value=lambda path, rules: 1,
)
is_left = _on_first_arm(
    "is_left",
    "the chance that the first arm is left",
    r"\mathbb{P}^{#3, #4}\left(U = 0\right)",
    stays=False,
    value=lambda path, rules: 1,
)
gap_if_stays = _on_first_arm(
    "gap_if_stays",
    "the mean of (1−θ)·1{U = 1} for the first arm",
    r"\mathbb{E}^{#3, #4}\left[1 - \theta;\ U = 1\right]",
    stays=True,
    value=lambda path, rules: 1,
    gaps=1,
)
failures_if_left = _on_first_arm(
    "failures_if_left",
    "the mean of M·1{U = 0}, where M counts the first arm's failures",
    r"\mathbb{E}^{#3, #4}\left[M;\ U = 0\right]",
    stays=False,
    value=lambda path, rules: path.failures,
)
passes_first_and_is_left = _on_first_arm(
    "passes_first_and_is_left",
    "the chance that the first arm opens with ℓ1 successes and is left all the same",
    r"\mathbb{P}^{#3, #4}\left(N_{#3} = 0,\ U = 0\right)",
    stays=False,
    value=lambda path, rules: path.opening >= rules.first,
)
played_regret = quantity(
    "played_regret",
    [P, n, ell1, ell2, m],
    meaning="the expected number of failures of the two-target policy" + _ENUMERATED,
    latex=r"\mathbb{E}^{#3, #4}\left[R_{#2}\right]",
    evaluate=lambda prior, horizon, *targets: expected_failures(prior, Rules(*targets), horizon),
)
