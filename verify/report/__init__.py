"""From one ledger to REPORT.md, report.html and the figures."""

from verify.report.publishing import stale_parts, write_report

__all__ = ["stale_parts", "write_report"]
