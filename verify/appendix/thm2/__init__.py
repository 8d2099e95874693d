"""Theorem 2: the lower bound on the regret of every policy that knows the horizon."""

from verify.appendix.thm2 import gain, monotone, oracle, scales, selection, simulated, split, value
from verify.appendix.thm2.conclusion import EPSILON_LIMIT, FINAL_ALGEBRA, THM2

CLAIMS = (
    THM2,
    *oracle.CLAIMS,
    *scales.CLAIMS,
    *gain.CLAIMS,
    *monotone.CLAIMS,
    *value.CLAIMS,
    *selection.CLAIMS,
    *split.CLAIMS,
    EPSILON_LIMIT,
    FINAL_ALGEBRA,
    *simulated.CLAIMS,
)

__all__ = ["CLAIMS", "THM2"]
