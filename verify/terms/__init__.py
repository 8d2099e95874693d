"""Our additions to SymPy's terms: named quantities, means over a distribution, and substitution without capture."""

from verify.terms.mean import GAP, Distribution, Mean
from verify.terms.quantity import Quantity, quantity, unfold
from verify.terms.substitution import ROUNDING, build, substitute

__all__ = ["GAP", "ROUNDING", "Distribution", "Mean", "Quantity", "build", "quantity", "substitute", "unfold"]
