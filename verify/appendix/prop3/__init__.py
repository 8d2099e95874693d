"""Proposition 3: the regret of the two-target policy with a known horizon."""

from verify.appendix.prop3 import constants, first_arm, keeping, moments, renewal
from verify.appendix.prop3.constants import FIXED_M, GAMMA_LIMITS, PROP3
from verify.appendix.prop3.first_arm import POSTERIOR_MEAN
from verify.appendix.prop3.keeping import KEEP_ASYMPTOTIC
from verify.appendix.prop3.moments import FIRST_TARGET_ASYMPTOTIC, MOMENT_EQUIVALENT

CLAIMS = (
    PROP3,
    *renewal.CLAIMS,
    moments.FIRST_TARGET,
    FIRST_TARGET_ASYMPTOTIC,
    moments.FIRST_TARGET_INTEGRAL,
    moments.GAMMA_INTEGRAL,
    keeping.SECOND_TARGET,
    keeping.EQUATION_1,
    keeping.KEEP_PROBABILITY,
    keeping.CONVENTIONS,
    moments.MOMENT_EXPANSION,
    MOMENT_EQUIVALENT,
    moments.EQUIVALENTS_CANCEL,
    moments.DOMINATED_LIMIT,
    moments.MOMENT_LEMMA1,
    keeping.BINOMIAL_EQUIVALENT,
    keeping.KEEP_SUM,
    KEEP_ASYMPTOTIC,
    first_arm.FAILURES_IDENTITY,
    first_arm.FAILURES_BOUND,
    first_arm.FAILURES_LIMIT,
    first_arm.POSTERIOR_FORMULA,
    moments.MOMENT_NEXT,
    first_arm.POSTERIOR_SUM,
    first_arm.POSTERIOR_NUMERATOR,
    POSTERIOR_MEAN,
    *constants.CLAIMS,
)

__all__ = [
    "CLAIMS",
    "FIRST_TARGET_ASYMPTOTIC",
    "FIXED_M",
    "GAMMA_LIMITS",
    "KEEP_ASYMPTOTIC",
    "MOMENT_EQUIVALENT",
    "POSTERIOR_MEAN",
    "PROP3",
]
