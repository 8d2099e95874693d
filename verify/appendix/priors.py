"""The prior as a symbol, the priors on which a step about any prior is tried, and the quantities all results share."""

from collections.abc import Callable
from functools import lru_cache

from sympy import Add, Expr, Max, Piecewise, Rational, S, Sum, Symbol, expand, gamma

from verify.appendix.notation import ell, j, s, theta, u, x, z
from verify.bandit.priors import HARD_PRIORS, STANDARD_PRIORS, Prior, parse_prior
from verify.claims import Family
from verify.numerics.evaluation import evaluate
from verify.terms import GAP, Mean, quantity, substitute

P = Symbol("P")

STANDARD = tuple(map(parse_prior, STANDARD_PRIORS))
"""The pure powers F(u) = (1−u)^β, for β = ½, 1 and 2."""
SQUARE_ROOT, UNIFORM, SQUARE = STANDARD
SKEWED = parse_prior("beta:2,1/2")
"""β < 1 with α ≠ 1, and not a pure power."""
HARD = tuple(map(parse_prior, HARD_PRIORS))
PRIORS = Family("priors", (*STANDARD, SKEWED, *HARD))


def mean(body: Expr) -> Expr:
    """The expectation of a term in θ."""
    return Mean(body, theta, P)


def indicator(condition: Expr) -> Expr:
    return Piecewise((1, condition), (0, True))


@lru_cache
def powers(prior: Prior) -> tuple[tuple[Expr, Expr], ...] | None:
    """The continuous part of the tail as (weight, exponent) pairs, if it is a sum of powers of x."""
    terms = tuple(term.as_coeff_exponent(GAP) for term in Add.make_args(expand(prior.continuous_tail)) if term != 0)
    return None if any(weight.has(GAP) for weight, _ in terms) else terms


def termwise(prior: Prior, of_power: Callable[[Expr], Expr], of_atom: Callable[[Expr], Expr]) -> Expr | None:
    """A quantity that is linear in the prior, from its values for a tail x^exponent and for an atom at a gap.

    It is None unless the continuous part of the tail is a sum of powers of x.
    """
    terms = powers(prior)
    if terms is None:
        return None
    return Add(
        *(weight * of_power(exponent) for weight, exponent in terms),
        *(mass * of_atom(gap) for gap, mass in prior.atoms),
    )


alpha_of = quantity(
    "alpha",
    [P],
    meaning="the constant α of the prior's tail, F(u) ~ α(1−u)^β",
    latex=r"\alpha",
    evaluate=lambda prior: evaluate(prior.alpha, {}),
    closed_form=lambda prior: prior.alpha,
)
beta_of = quantity(
    "beta",
    [P],
    meaning="the exponent β of the prior's tail, F(u) ~ α(1−u)^β",
    latex=r"\beta",
    evaluate=lambda prior: evaluate(prior.beta, {}),
    closed_form=lambda prior: prior.beta,
)
ALPHA, BETA = alpha_of(P), beta_of(P)

mass_below = quantity(
    "mass_below",
    [P, x],
    meaning="P(1−θ < x), for 0 ≤ x ≤ 1",
    latex=r"\mathbb{P}\left(1 - \theta \lt #2\right)",
    evaluate=lambda prior, gap: prior.mass_below(gap),
    closed_form=lambda prior, gap: (
        substitute(prior.continuous_tail, {GAP: gap}) + Add(*(mass * indicator(at < gap) for at, mass in prior.atoms))
    ),
)
F = quantity(
    "F",
    [P, u],
    meaning="the prior's tail P(θ > u), for 0 ≤ u ≤ 1",
    latex=r"F\left(#2\right)",
    definition=mass_below(P, 1 - u),
)

shortfall = quantity(
    "Psi",
    [P, z],
    meaning="the integral of F from 1−z to 1, which is the mean of (z − (1−θ))⁺, for 0 ≤ z ≤ 1",
    latex=r"\Psi\left(#2\right)",
    definition=mean(Max(z - (1 - theta), 0)),
    evaluate=lambda prior, gap: prior.shortfall(gap),
    closed_form=lambda prior, gap: termwise(
        prior, lambda power: gap ** (power + 1) / (power + 1), lambda at: Max(gap - at, 0)
    ),
    examples=[(prior, Rational(2, 3)) for prior in PRIORS.members],
)

moment = quantity(
    "moment",
    [P, s, j],
    meaning="the mean of θ^s (1−θ)^j",
    latex=r"\mathbb{E}\left[\theta^{#2} (1-\theta)^{#3}\right]",
    definition=mean(theta**s * (1 - theta) ** j),
    evaluate=lambda prior, successes, failures: prior.moment(successes, failures),
    closed_form=lambda prior, successes, failures: termwise(
        prior,
        lambda power: power * gamma(power + failures) * gamma(successes + 1) / gamma(power + failures + successes + 1),
        lambda at: (1 - at) ** successes * at**failures,
    ),
    examples=[(prior, S(7), S(2)) for prior in PRIORS.members],
)

run_length = quantity(
    "run_length",
    [P, ell],
    meaning="the mean of min(L, ℓ), where L counts an arm's pulls up to its first failure, that one included",
    latex=r"\mathbb{E}\left[\min\left(L, #2\right)\right]",
    definition=Sum(moment(P, s, 0), (s, 0, ell - 1)),
    evaluate=lambda prior, length: prior.run_length(length),
    examples=[(prior, S(6)) for prior in PRIORS.members],
)
