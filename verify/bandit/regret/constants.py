"""The limits of E R_n/n^p, where p = β/(β+1)."""

from flint import arb

from verify.bandit.priors import Prior
from verify.numerics.arithmetic import power
from verify.numerics.evaluation import evaluate
from verify.numerics.special import rising


def fixed_m_constant(prior: Prior, m: int, anytime: bool = False) -> arb:
    """The limit as n grows. Its two terms are the failures of the arms that are left, and of those that are kept."""
    beta = evaluate(prior.beta, {})
    return _unit(prior, anytime) * (arb(power(m, beta)) / rising(m, beta) + beta * (1 + arb(beta) / m))


def final_constant(prior: Prior, anytime: bool = False) -> arb:
    """The limit of `fixed_m_constant` as m grows."""
    return _unit(prior, anytime) * evaluate(prior.beta + 1, {})


def regret_scale(prior: Prior, n: int) -> arb:
    """n^p."""
    return arb(power(n, evaluate(prior.beta / (prior.beta + 1), {})))


def _unit(prior: Prior, anytime: bool) -> arb:
    """The limit of (ℓ2/m)^β/(α·n^p)."""
    alpha, beta = (arb(evaluate(term, {})) for term in (prior.alpha, prior.beta))
    return (alpha / (beta if anytime else beta + 1)) ** (beta / (beta + 1)) / alpha
