"""Lemma 3: the mean length of the first run of an arm that is not among the best."""

from verify.appendix.lemma3 import cases, integral_bound
from verify.appendix.lemma3.conclusions import DENOMINATOR, RATES, RATES_CORRECTED, VANISHING
from verify.appendix.lemma3.integral_bound import MEAN

CLAIMS = (RATES, VANISHING, *integral_bound.CLAIMS, *cases.CLAIMS, DENOMINATOR)

__all__ = ["CLAIMS", "MEAN", "RATES", "RATES_CORRECTED", "VANISHING"]
