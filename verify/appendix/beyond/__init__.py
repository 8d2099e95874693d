"""Three results that the paper lacks. `docs/proofs.md` has the arguments, and each of their steps is a claim here."""

from verify.appendix.beyond import any_policy, anytime, growth, monotone, steps
from verify.appendix.beyond.any_policy import ANY_POLICY_BOUND
from verify.appendix.beyond.anytime import ANYTIME_LOWER_BOUND
from verify.appendix.beyond.growth import BOUND_LIMIT
from verify.appendix.beyond.monotone import THRESHOLD_MONOTONE

CLAIMS = (*monotone.CLAIMS, *steps.CLAIMS, *any_policy.CLAIMS, *growth.CLAIMS, *anytime.CLAIMS)

__all__ = ["ANYTIME_LOWER_BOUND", "ANY_POLICY_BOUND", "BOUND_LIMIT", "CLAIMS", "THRESHOLD_MONOTONE"]
