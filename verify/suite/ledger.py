"""The verdicts of one run, and what the dependency graph makes of them."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from verify.claims import Claim, Grade, Outcome, Verdict
from verify.suite.record import Record, with_nested


@dataclass(frozen=True)
class Entry:
    """`problem` says why the claim fails the run, and is None if it does not. The command `replay` reruns it."""

    claim: Claim
    verdict: Verdict
    problem: str | None
    replay: str

    def failure_text(self) -> str:
        lines = [f"{self.claim.id}: {self.problem}"]
        for claim, verdict in with_nested(self.claim, self.verdict):
            if claim is self.claim or verdict.outcome is not Outcome.HOLDS:
                lines += [f"  {verdict}", f"    statement: {claim.statement}"]
                lines += [f"    for: {claim.domain_text()}"] * bool(claim.given)
                lines += [f"    {verdict.witness}"] * bool(verdict.witness)
        return "\n".join([*lines, f"  replay: {self.replay}"])


@dataclass(frozen=True)
class Support:
    """The evidence for a step beneath a claim. For a step with a correction, it is the correction's.

    `recorded` is set if the step was not part of this run, and its status comes from the recorded verdicts.
    """

    id: str
    outcome: Outcome
    grade: Grade | None
    recorded: bool = False

    @property
    def weakness(self) -> int:
        if self.outcome is Outcome.HOLDS and self.grade:
            return self.grade.weakness
        return len(Grade) + (Outcome.OPEN, Outcome.UNDECIDED, Outcome.REFUTED).index(self.outcome)


class Reach(StrEnum):
    """How far a finding travels up the printed proof of a result, from the worst to the mildest."""

    REACHES = "reaches"
    """Every step on some path to the result is itself a finding."""
    ABSORBED = "absorbed"
    """The result rests on it, but through a step that holds as printed."""
    APART = "apart"


@dataclass(frozen=True)
class Ledger:
    entries: tuple[Entry, ...]
    record: Record | None = None

    def __getitem__(self, identifier: str) -> Entry:
        return self._by_id[identifier]

    @cached_property
    def _by_id(self) -> dict[str, Entry]:
        return {entry.claim.id: entry for entry in self.entries}

    @cached_property
    def _nested(self) -> dict[str, tuple[str, Verdict]]:
        pairs = ((entry, *pair) for entry in self.entries for pair in with_nested(entry.claim, entry.verdict))
        return {claim.id: (entry.claim.id, verdict) for entry, claim, verdict in pairs}

    @property
    def passed(self) -> bool:
        return not any(entry.problem for entry in self.entries)

    def counts(self) -> Counter[str]:
        """By status, such as "holds (proved)"."""
        return Counter(entry.verdict.status for entry in self.entries)

    def owner(self, claim: Claim) -> str:
        """The id of the listed claim that this one is, or of which it is the correction or a reading."""
        if claim.id in self._nested:
            return self._nested[claim.id][0]
        return str(self.record.entries.get(claim.id, {}).get("part_of", claim.id)) if self.record else claim.id

    def support(self, claim: Claim) -> Support:
        checked = _repaired(claim)
        if checked.id in self._nested:
            verdict = self._nested[checked.id][1]
            return Support(self.owner(claim), verdict.outcome, verdict.grade)
        status = self.record and self.record.status(checked.id)
        return Support(self.owner(claim), *(status or (Outcome.UNDECIDED, None)), recorded=bool(status))

    def weakest(self, claim: Claim) -> Support | None:
        """The weakest step at any depth beneath the claim, once every repair is made; the nearest of equals."""
        return max(map(self.support, beneath(claim, repaired=True)), key=lambda each: each.weakness, default=None)

    def dependents(self, claim: Claim) -> list[Claim]:
        return dependents(claim, [entry.claim for entry in self.entries])

    def reach(self, finding: Claim, result: Claim) -> Reach:
        if finding is result or finding in beneath(result, through_findings=True):
            return Reach.REACHES
        return Reach.ABSORBED if finding.id in map(self.owner, beneath(result)) else Reach.APART

    def as_json(self, entry: Entry, *, evidence: bool = False) -> dict[str, Any]:
        claim, verdict, weakest = entry.claim, entry.verdict, self.weakest(entry.claim)
        return {
            **_verdict_json(claim, verdict, evidence),
            "finding": claim.finding and claim.finding.kind,
            "rests_on": weakest and weakest.id,
            "weakest": weakest and asdict(weakest),
            "problem": entry.problem,
            "replay": entry.replay,
        }


def dependents(claim: Claim, claims: Sequence[Claim]) -> list[Claim]:
    """Those of `claims` that rest directly on this one or on its correction."""
    own = set(claim.with_nested())
    return [
        other
        for other in claims
        if other is not claim and any(step in own for each in other.with_nested() for step in each.rests_on)
    ]


def _repaired(claim: Claim) -> Claim:
    return claim.finding.correction if claim.finding and claim.finding.correction else claim


def beneath(claim: Claim, *, repaired: bool = False, through_findings: bool = False) -> Iterator[Claim]:
    """Every step that a claim rests on, the nearest first.

    With `repaired`, follow the corrections' own dependencies. With `through_findings`, go on only below a finding.
    """

    def steps(upper: Claim) -> Sequence[Claim]:
        if through_findings and not upper.finding:
            return ()
        return (repaired and _repaired(upper).rests_on) or upper.rests_on

    seen, waiting = {claim}, deque(steps(claim))
    while waiting:
        if (step := waiting.popleft()) not in seen:
            seen.add(step)
            waiting.extend(steps(step))
            yield step


def _verdict_json(claim: Claim, verdict: Verdict, evidence: bool) -> dict[str, Any]:
    finding = claim.finding
    correction = finding and finding.correction and verdict.correction and (finding.correction, verdict.correction)
    shown: dict[str, Any] = {
        "id": claim.id,
        "outcome": verdict.outcome,
        "grade": verdict.grade,
        "summary": verdict.summary,
        "witness": verdict.witness and asdict(verdict.witness),
        "correction": _verdict_json(*correction, evidence) if correction else None,
        "cpu_seconds": round(verdict.cpu_seconds, 3),
    }
    if evidence:
        readings = zip(finding.readings if finding else (), verdict.readings, strict=False)
        shown |= {
            "title": claim.title,
            "statement": str(claim.statement),
            "latex": claim.statement.latex(),
            "domain": claim.domain_text(),
            "source": claim.source and str(claim.source),
            "note": claim.note,
            "explanation": finding and finding.explanation,
            "depends_on": [step.id for step in claim.rests_on],
            "evidence": [asdict(each) for each in verdict.evidence],
            "readings": [_verdict_json(*pair, evidence) for pair in readings],
        }
    return shown
