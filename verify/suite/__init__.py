"""Sets of claims: load them, check them together, compare with the record, follow dependencies, and audit them."""

from verify.suite.audit import Audit, MutantResult, audit
from verify.suite.ledger import Entry, Ledger, Reach, Support
from verify.suite.loading import appendix_suite, file_suite, suite_for
from verify.suite.suite import Suite

__all__ = [
    "Audit",
    "Entry",
    "Ledger",
    "MutantResult",
    "Reach",
    "Suite",
    "Support",
    "appendix_suite",
    "audit",
    "file_suite",
    "suite_for",
]
