"""The recorded verdicts: a generated, committed file, so that a weakened claim fails and then shows in a diff."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from verify.claims import Claim, Family, Grade, Hint, Outcome, Verdict
from verify.errors import InputError
from verify.files import write_whole

FORMAT = 1


@dataclass(frozen=True)
class Record:
    """Each claim's text and verdict, by id. A correction or a reading names the claim it is `part_of`."""

    entries: Mapping[str, Mapping[str, Any]]

    @classmethod
    def read(cls, path: Path) -> "Record":
        stored = json.loads(path.read_text(encoding="utf-8"))
        if stored["format"] != FORMAT:
            raise InputError(f"{path} has format {stored['format']}, and this release reads format {FORMAT}")
        return cls(stored["claims"])

    @classmethod
    def of(cls, checked: Iterable[tuple[Claim, Verdict]]) -> "Record":
        return cls(dict(entry for claim, verdict in checked for entry in _entries(claim, verdict)))

    def updated(self, fresh: "Record") -> "Record":
        """With these entries in place, and without the corrections and readings that their claims no longer have."""
        merged = {**self.entries, **fresh.entries}
        return Record({k: v for k, v in merged.items() if k in fresh.entries or v.get("part_of") not in fresh.entries})

    def write(self, path: Path) -> None:
        write_whole(path, json.dumps({"format": FORMAT, "claims": self.entries}, indent=1, ensure_ascii=False) + "\n")

    def status(self, identifier: str) -> tuple[Outcome, Grade | None] | None:
        entry = self.entries.get(identifier)
        return (Outcome(entry["outcome"]), entry["grade"] and Grade(entry["grade"])) if entry else None

    def difference(self, claim: Claim, verdict: Verdict) -> str | None:
        for identifier, now in _entries(claim, verdict):
            before = self.entries.get(identifier)
            if before is None:
                return f"{identifier} has no recorded verdict"
            for key in dict.fromkeys((*now, *before)):
                if now.get(key) != before.get(key):
                    return f"the {key} of {identifier} changed: recorded {before.get(key)}, now {now.get(key)}"
        return None


def with_nested(claim: Claim, verdict: Verdict) -> Iterator[tuple[Claim, Verdict]]:
    """A claim, its correction and its readings, each with its verdict. A check that was cut short has none for them."""
    yield claim, verdict
    if finding := claim.finding:
        if finding.correction and verdict.correction:
            yield from with_nested(finding.correction, verdict.correction)
        for reading, its_verdict in zip(finding.readings, verdict.readings, strict=False):
            yield from with_nested(reading, its_verdict)


def _entries(owner: Claim, its_verdict: Verdict) -> Iterator[tuple[str, dict[str, Any]]]:
    for claim, verdict in with_nested(owner, its_verdict):
        families = [domain for domain in claim.given.values() if isinstance(domain, Family)]
        witness = claim.finding and claim.finding.witness
        optional = {
            "part_of": owner.id if claim is not owner else None,
            "finding": claim.finding and claim.finding.kind,
            "domain": claim.domain_text(),
            "members": [f"{family.kind}: {_text(family.members)}" for family in families],
            "hints": [_hint_text(hint) for hint in claim.hints],
            "witness": witness and _text(witness),
            "rests_on": " ".join(each.id for each in claim.rests_on),
        }
        status = {"outcome": str(verdict.outcome), "grade": verdict.grade and str(verdict.grade)}
        yield claim.id, {**status, "statement": str(claim.statement), **{k: v for k, v in optional.items() if v}}


def _hint_text(hint: Hint) -> str:
    values = (getattr(hint, field.name) for field in fields(hint))
    return f"{type(hint).__name__}({', '.join(_text(value) for value in values if value is not None)})"


def _text(value: object) -> str:
    if isinstance(value, Mapping):
        return "; ".join(f"{key} = {_text(each)}" for key, each in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
