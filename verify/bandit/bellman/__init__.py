"""The lower-bound side of the model: the threshold, equation (2), the true optimum and the bound for any policy."""

from verify.bandit.bellman.equation import exploration_value, value, value_bracket
from verify.bandit.bellman.estimate import value_estimate
from verify.bandit.bellman.optimal import optimum, oracle_optimum
from verify.bandit.bellman.queries import Bounds, Threshold, bounds, threshold
from verify.bandit.bellman.thresholds import any_policy_bound, epsilon, gain, pulls_per_failed_arm, threshold_gap

__all__ = [
    "Bounds",
    "Threshold",
    "any_policy_bound",
    "bounds",
    "epsilon",
    "exploration_value",
    "gain",
    "optimum",
    "oracle_optimum",
    "pulls_per_failed_arm",
    "threshold",
    "threshold_gap",
    "value",
    "value_bracket",
    "value_estimate",
]
