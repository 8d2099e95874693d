"""The quantities of the lower bound for every policy. A pull is old if its arm has failed before, and x = 1−θ."""

from collections.abc import Callable

from sympy import Expr, Max, S, Symbol

from verify.appendix.notation import n, t, theta, z
from verify.appendix.priors import PRIORS, P, mean, moment, run_length
from verify.bandit import bellman
from verify.bandit.adaptive import paths
from verify.bandit.adaptive.rules import RULES, Rule
from verify.bandit.priors import Prior
from verify.claims import Family
from verify.numerics.balls import Number
from verify.terms import Quantity, quantity

policy = Symbol("pi")
POLICIES = Family("policies", RULES)
_ENUMERATED = ", over all sequences of rewards under the policy π"
_ALLOWANCE = ", where τ_i counts arm i's share of the first t pulls when all its rewards are replaced by successes"

rho = quantity(
    "rho",
    [P, n],
    meaning="the mean of min(L, n) over the chance that L ≤ n, where L is the pull on which a new arm first fails",
    latex=r"\rho_{#2}",
    definition=run_length(P, n) / (1 - moment(P, n, 0)),
    evaluate=bellman.pulls_per_failed_arm,
    examples=[(prior, S(5)) for prior in PRIORS.members],
)
bound_gap = quantity(
    "z_n",
    [P, n],
    meaning="the z at which nΨ(z) + zρ_n = 1",
    latex=r"z_{#2}",
    evaluate=lambda prior, horizon: bellman.any_policy_bound(prior, horizon) / horizon,
)
failing_surplus = quantity(
    "failing_surplus",
    [P, t, z],
    meaning="the mean of (z − x)⁺ on the event that a new arm fails within t pulls",
    latex=r"\mathbb{E}\left[\left(#3 - x\right)^+ \left(1 - \theta^{#2}\right)\right]",
    definition=mean(Max(z - (1 - theta), 0) * (1 - theta**t)),
    evaluate=lambda prior, pulls, level: _failing_surplus(prior, pulls, level),
    examples=[(prior, S(3), S(2) / 5) for prior in PRIORS.members],
)

policy_regret = quantity(
    "policy_regret",
    [P, policy, n],
    meaning="the expected number of failures in n pulls" + _ENUMERATED,
    latex=r"\mathbb{E}_{#2}\left[R_{#3}\right]",
    evaluate=paths.regret,
)
failed_arms = quantity(
    "failed_arms",
    [P, policy, t],
    meaning="the expected number of arms that have failed in the first t pulls" + _ENUMERATED,
    latex=r"k_{#3}",
    evaluate=paths.failed_arms,
)
old_chance = quantity(
    "old_chance",
    [P, policy, t],
    meaning="the chance that pull t is of an arm that has failed before" + _ENUMERATED,
    latex=r"w_{#3}",
    evaluate=lambda prior, rule, pull: paths.old_pull_moment(prior, rule, pull, 0),
)
old_cost = quantity(
    "old_cost",
    [P, policy, t],
    meaning="the mean of 1−θ for the arm of pull t, on the event that this arm has failed before" + _ENUMERATED,
    latex=r"e_{#3}",
    evaluate=lambda prior, rule, pull: paths.old_pull_moment(prior, rule, pull, 1),
)
failed_surplus = quantity(
    "failed_surplus",
    [P, policy, t, z],
    meaning="the mean of the sum of (z − x)⁺ over the arms that have failed in the first t pulls" + _ENUMERATED,
    latex=r"S_{#3}\left(#4\right)",
    evaluate=paths.failed_surplus,
)


def _failing_surplus(prior: Prior, pulls: int, level: Number) -> Number:
    return prior.shortfall(level) - paths.surplus(prior, pulls, 0, level) if pulls else 0


def _over_allowances(name: str, meaning: str, latex: str, term: Callable[..., Number], *more: Expr) -> type[Quantity]:
    def summed(prior: Prior, rule: Rule, pulls: int, *others: Number) -> Number:
        return paths.over_allowances(prior, rule, pulls, lambda allowance: term(prior, allowance, *others))

    return quantity(
        name,
        [P, policy, t, *more],
        meaning=f"the sum over arms i of the mean of {meaning} for an independent θ{_ALLOWANCE}",
        latex=rf"\sum_i \mathbb{{E}}\left[{latex}\right]",
        evaluate=summed,
    )


allowed_failures = _over_allowances(
    "allowed_failures", "1 − θ^τ_i", r"1 - \theta^{\tau_i(#3)}", lambda prior, pulls: 1 - prior.moment(pulls, 0)
)
allowed_pulls = _over_allowances(
    "allowed_pulls", "min(L, τ_i)", r"\min\left(L, \tau_i(#3)\right)", lambda prior, pulls: prior.run_length(pulls)
)
allowed_surplus = _over_allowances(
    "allowed_surplus",
    "(z − x)⁺(1 − θ^τ_i)",
    r"\left(#4 - x\right)^+ \left(1 - \theta^{\tau_i(#3)}\right)",
    _failing_surplus,
    z,
)
