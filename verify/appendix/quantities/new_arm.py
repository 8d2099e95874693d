"""What playing a new arm until it fails costs or saves, counted pull by pull."""

from functools import cache
from itertools import product

from flint import fmpq
from sympy import Eq, Max, Piecewise, Rational, Sum, Symbol

from verify.appendix.notation import k, mu, t, theta
from verify.appendix.priors import PRIORS, P, mean
from verify.bandit.priors import Prior
from verify.errors import Unsupported
from verify.numerics.balls import Number
from verify.terms import GAP, quantity

L = Symbol("L")
_MOST_PULLS = 12


def _over_reward_paths(pulls: int, known: Number, new: Number) -> Number:
    if pulls > _MOST_PULLS:
        raise Unsupported(f"reward paths are enumerated only up to {_MOST_PULLS} pulls")
    better = (known + new + abs(known - new)) * fmpq(1, 2)
    total: Number = 0
    for rewards in product((0, 1), repeat=pulls):
        chance: Number = 1
        playing = new
        for reward in rewards:
            chance, playing = (chance * playing, playing) if reward else (chance * (1 - playing), better)
        total += chance * rewards.count(0)
    return total


def _loyal_optimum(prior: Prior, pulls: int, known: fmpq) -> fmpq:
    if prior.continuous_tail.has(GAP):
        raise Unsupported("the optimum over loyal policies is computed only for priors of finitely many atoms")
    masses = {1 - fmpq(gap.p, gap.q): fmpq(mass.p, mass.q) for gap, mass in prior.atoms}

    @cache
    def free(left: int, revealed: frozenset[fmpq]) -> fmpq:
        if not left:
            return fmpq(0)
        new_arm = sum(mass * bound(left, revealed, arm) for arm, mass in masses.items())
        return min(new_arm, *(1 - arm + free(left - 1, revealed) for arm in revealed))

    @cache
    def bound(left: int, revealed: frozenset[fmpq], arm: fmpq) -> fmpq:
        """The policy has no choice until this arm fails, so it gains nothing from our conditioning on its mean."""
        if not left:
            return fmpq(0)
        return arm * bound(left - 1, revealed, arm) + (1 - arm) * (1 + free(left - 1, revealed | {arm}))

    return free(pulls, frozenset({known}))


one_more_arm = quantity(
    "one_more_arm",
    [k, mu, theta],
    meaning="the failures in k pulls, averaged over every reward path, if an arm of mean θ is played until it fails"
    " and then the better of it and a known arm of mean μ",
    latex=r"\mathbb{E}\left[\text{failures in } #1 \text{ pulls} \mid #2, #3\right]",
    evaluate=_over_reward_paths,
)

loyal_optimum = quantity(
    "loyal_optimum",
    [P, k, mu],
    meaning="the fewest expected failures of the oracle policies that never leave an arm before its first failure",
    latex=r"V^{\mathrm{loyal}}\left(#2, #3\right)",
    evaluate=_loyal_optimum,
)

failures_removed = quantity(
    "failures_removed",
    [k, mu, theta, L],
    meaning="the expected failures saved in k pulls by a new arm of mean θ that first fails at pull L",
    latex=r"\Delta\left(#1, #2 \mid #3, #4\right)",
    definition=Sum(1 - mu - Piecewise((0, t < L), (1, Eq(t, L)), (1 - Max(mu, theta), True)), (t, 1, k)),
)

run_term = quantity(
    "run_term",
    [P, mu],
    meaning="the mean of L(1 − μ∨θ), where L has mean 1/(1−θ) given θ, for μ < 1",
    latex=r"\mathbb{E}\left[L \left(1 - \max\left(#2, \theta\right)\right)\right]",
    definition=mean((1 - Max(mu, theta)) / (1 - theta)),
    evaluate=lambda prior, known: (
        prior.mass_below(1 - known) + (1 - known) * prior.partial_moment(0, -1, 1 - known, None)
    ),
    examples=[(prior, Rational(5, 8)) for prior in PRIORS.members],
)
