"""Proposition 4: the regret of the two-target policy that does not know the horizon."""

from verify.appendix.prop4 import constants, decomposition, exploitation, exploration
from verify.appendix.prop4.constants import FIXED_M, PROP4

CLAIMS = (PROP4, *decomposition.CLAIMS, *exploration.CLAIMS, *exploitation.CLAIMS, *constants.CLAIMS)

__all__ = ["CLAIMS", "FIXED_M", "PROP4"]
