"""docs/proofs.md and the claims beyond the paper name each other."""

import re
from pathlib import Path

from verify.appendix import beyond

ROOT = Path(__file__).parents[2]
LINKS = re.findall(r"\[([^\]]+)\]\(\.\./REPORT\.md#([^)]*)\)", (ROOT / "docs/proofs.md").read_text(encoding="utf-8"))


def test_every_link_is_a_claim_and_every_claim_is_linked():
    assert set(LINKS) == {(claim.id, claim.id.replace(".", "-").lower()) for claim in beyond.CLAIMS}


def test_the_report_has_every_anchor():
    anchors = set(re.findall(r'<a id="([^"]+)"', (ROOT / "REPORT.md").read_text(encoding="utf-8")))
    assert {anchor for _, anchor in LINKS} <= anchors
