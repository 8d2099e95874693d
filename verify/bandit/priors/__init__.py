"""Priors on an arm's mean θ, written in the gap x = 1−θ so that nothing cancels near θ = 1."""

from verify.bandit.priors.catalogue import HARD_PRIORS, STANDARD_PRIORS, discrete_prior, parse_prior
from verify.bandit.priors.prior import Prior, TailHypothesisError

__all__ = ["HARD_PRIORS", "STANDARD_PRIORS", "Prior", "TailHypothesisError", "discrete_prior", "parse_prior"]
