"""The value functions and thresholds of Theorem 2. k pulls remain, and the best known arm has mean μ."""

from sympy import Expr, Max, Rational, S, Sum

from verify.appendix.notation import k, mu, t, theta
from verify.appendix.priors import PRIORS, P, mean
from verify.bandit import bellman
from verify.bandit.priors import Prior
from verify.terms import GAP, quantity

_EXAMPLES = [(prior, S(4), Rational(5, 8)) for prior in PRIORS.members]


def _pure_power_epsilon(prior: Prior, pulls: Expr) -> Expr | None:
    """Ψ(z) = z^(β+1)/(β+1) can be inverted. No other tail's can in general."""
    if prior.atoms or prior.continuous_tail != GAP**prior.beta:
        return None
    return ((prior.beta + 1) / pulls) ** (1 / (prior.beta + 1))


V1 = quantity(
    "V1",
    [k, mu],
    meaning="the expected failures in k pulls of an arm with mean μ",
    latex=r"V_1\left(#1, #2\right)",
    definition=k * (1 - mu),
)

V2 = quantity(
    "V2",
    [P, k, mu],
    meaning="the expected failures in k pulls if one new arm is played until it fails, and then the better of the two",
    latex=r"V_2\left(#2, #3\right)",
    definition=mean(Sum(theta**t * (1 - theta) * (1 + V1(k - t - 1, Max(mu, theta))), (t, 0, k - 1))),
    evaluate=lambda prior, pulls, known: pulls * (1 - known) - bellman.gain(prior, pulls, 1 - known),
    examples=_EXAMPLES,
)

V = quantity(
    "V",
    [P, k, mu],
    meaning="the solution of equation (2): the fewest expected failures if every new arm is played until it fails",
    latex=r"V\left(#2, #3\right)",
    evaluate=bellman.value,
)

threshold = quantity(
    "mu_k",
    [P, k],
    meaning="the μ at which V1(k, μ) = V2(k, μ)",
    latex=r"\mu_{#2}",
    evaluate=lambda prior, pulls: 1 - bellman.threshold_gap(prior, pulls),
)

epsilon_k = quantity(
    "epsilon_k",
    [P, k],
    meaning="the ε at which the integral of F from 1−ε to 1 is 1/k, for k ≥ 1/Eθ",
    latex=r"\epsilon_{#2}",
    evaluate=bellman.epsilon,
    closed_form=_pure_power_epsilon,
)

oracle_optimum = quantity(
    "oracle_optimum",
    [P, k, mu],
    meaning="the fewest expected failures of any policy that is told an arm's mean when that arm first fails",
    latex=r"V^{\ast}\left(#2, #3\right)",
    evaluate=bellman.oracle_optimum,
)

optimum = quantity(
    "optimum",
    [P, k],
    meaning="the least expected regret of any policy with k pulls and no oracle",
    latex=r"\min_{\pi} \mathbb{E} R_{#2}",
    evaluate=bellman.optimum,
)
