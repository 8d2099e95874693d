"""Limits by expansion in powers, logarithms and exponentials, with exponents that may depend on parameters.

SymPy's `limit` guesses the sign of an exponent such as β − 1. Here every comparison of two scales is proved from the
domain, or the domain is split on it, and every expansion carries its error term.
"""

from verify.methods.asymptotics.statements import Disproof, disprove_limit, prove_limit

__all__ = ["Disproof", "disprove_limit", "prove_limit"]
