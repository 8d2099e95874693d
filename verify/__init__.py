"""Machine checks of analytic claims. Each name is imported on first use, so that the command line starts at once."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from verify.claims import (
        And,
        Antidifference,
        AtMost,
        BigO,
        Bits,
        Claim,
        Conjecture,
        Equal,
        Equivalent,
        Erratum,
        Eventually,
        Family,
        Gap,
        Grade,
        Iff,
        Instances,
        Ladder,
        Less,
        LiminfAtLeast,
        LimsupAtMost,
        NonDecreasing,
        Outcome,
        Source,
        Split,
        Tends,
        Verdict,
        Within,
    )
    from verify.errors import InputError
    from verify.methods.checking import check
    from verify.terms import Mean, quantity

__all__ = [
    "And",
    "Antidifference",
    "AtMost",
    "BigO",
    "Bits",
    "Claim",
    "Conjecture",
    "Equal",
    "Equivalent",
    "Erratum",
    "Eventually",
    "Family",
    "Gap",
    "Grade",
    "Iff",
    "InputError",
    "Instances",
    "Ladder",
    "Less",
    "LiminfAtLeast",
    "LimsupAtMost",
    "Mean",
    "NonDecreasing",
    "Outcome",
    "Source",
    "Split",
    "Tends",
    "Verdict",
    "Within",
    "check",
    "quantity",
]

_HOMES = {"check": "methods.checking", "InputError": "errors", "Mean": "terms", "quantity": "terms"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'verify' has no attribute {name!r}")
    return getattr(import_module(f"verify.{_HOMES.get(name, 'claims')}"), name)
