"""What `pytest verify` collects: one item for each claim of the appendix, held to its recorded verdict."""

from verify.suite import appendix_suite

APPENDIX = appendix_suite()
