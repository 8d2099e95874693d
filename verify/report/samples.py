"""Every simulated number in the report, kept apart so that two reports can be compared within sampling error."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal
from statistics import NormalDist
from typing import Any

from verify.claims import Evidence, Grade, Row, Verdict
from verify.numerics.confidence import STANDARD_ERRORS
from verify.numerics.enclosure import Enclosure
from verify.suite import Ledger
from verify.suite.record import with_nested

LEVEL = 0.95
_MOST_CHANGE_IN_ERROR = 1.5


@dataclass(frozen=True)
class Estimate:
    """A simulated E R_n/n^p."""

    mean: float
    stderr: float
    runs: int

    @property
    def half_width(self) -> float:
        """Of the confidence interval at `LEVEL`."""
        return NormalDist().inv_cdf((1 + LEVEL) / 2) * self.stderr

    def agrees_with(self, other: "Estimate") -> bool:
        least, most = sorted((self.stderr, other.stderr))
        close = abs(self.mean - other.mean) <= STANDARD_ERRORS * math.hypot(least, most)
        return close and most <= _MOST_CHANGE_IN_ERROR * least


@dataclass(frozen=True)
class Samples:
    """The report's own `estimates`, and both sides of each instance of a `statistical` verdict, by name."""

    estimates: Mapping[str, Estimate] = field(default_factory=dict)
    sides: Mapping[str, Enclosure] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Samples":
        return cls(
            {name: Estimate(**each) for name, each in stored["estimates"].items()},
            {name: Enclosure(**each) for name, each in stored["sides"].items()},
        )

    def disagreements(self, fresh: "Samples") -> Iterator[str]:
        before, now = {*self.estimates, *self.sides}, {*fresh.estimates, *fresh.sides}
        yield from (f"{name} is not among the stored simulations" for name in sorted(now - before))
        yield from (f"{name} is stored, and no longer simulated" for name in sorted(before - now))
        for name, new in fresh.estimates.items():
            if not (old := self.estimates.get(name, new)).agrees_with(new):
                yield f"{name} was {old.mean:.5g} ± {old.half_width:.2g}, and is {new.mean:.5g} ± {new.half_width:.2g}"
        for name, side in fresh.sides.items():
            if not _overlap(stored := self.sides.get(name, side), side):
                yield f"{name} was {stored}, and is {side}"

    def updated(self, stored: "Samples") -> "Samples":
        """The same names, with the stored value wherever there is one."""
        return Samples(
            {name: stored.estimates.get(name, each) for name, each in self.estimates.items()},
            {name: stored.sides.get(name, each) for name, each in self.sides.items()},
        )


def sampled_sides(ledger: Ledger) -> dict[str, Enclosure]:
    verdicts = (verdict for entry in ledger.entries for _, verdict in with_nested(entry.claim, entry.verdict))
    return {
        name: side
        for verdict in verdicts
        for index, evidence in enumerate(verdict.evidence)
        if evidence.grade is Grade.STATISTICAL
        for row in (*evidence.rows, *filter(None, [evidence.witness]))
        for name, side in zip(_side_names(verdict, index, row), (row.left, row.right), strict=True)
        if side
    }


def with_sides(ledger: Ledger, sides: Mapping[str, Enclosure]) -> Ledger:
    """The ledger with these values in place of its own sampled ones."""

    def changed_evidence(verdict: Verdict, index: int, evidence: Evidence) -> Evidence:
        def changed_row(row: Row) -> Row:
            left, right = _side_names(verdict, index, row)
            return replace(row, left=sides.get(left, row.left), right=sides.get(right, row.right))

        witness = evidence.witness and changed_row(evidence.witness)
        return replace(evidence, rows=tuple(map(changed_row, evidence.rows)), witness=witness)

    def changed(verdict: Verdict) -> Verdict:
        return replace(
            verdict,
            evidence=tuple(changed_evidence(verdict, *each) for each in enumerate(verdict.evidence)),
            correction=verdict.correction and changed(verdict.correction),
            readings=tuple(map(changed, verdict.readings)),
        )

    return replace(ledger, entries=tuple(replace(entry, verdict=changed(entry.verdict)) for entry in ledger.entries))


def _side_names(verdict: Verdict, index: int, row: Row) -> list[str]:
    place = ", ".join(f"{name} = {value}" for name, value in row.at.items())
    return [f"the {side} side of {verdict.id}, part {index + 1}, at {place}" for side in ("left", "right")]


def _overlap(one: Enclosure, other: Enclosure) -> bool:
    return Decimal(one.lower) <= Decimal(other.upper) and Decimal(other.lower) <= Decimal(one.upper)
