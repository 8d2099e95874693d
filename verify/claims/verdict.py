"""What checking a claim found. Everything here is plain data that can be pickled and written as JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from verify.numerics.enclosure import Enclosure


class Outcome(StrEnum):
    HOLDS = "holds"
    REFUTED = "refuted"
    UNDECIDED = "undecided"
    OPEN = "open"


class Grade(StrEnum):
    """From the strongest to the weakest."""

    PROVED = "proved"
    CERTIFIED = "certified"
    NUMERICAL = "numerical"
    STATISTICAL = "statistical"

    @property
    def weakness(self) -> int:
        return list(Grade).index(self)


@dataclass(frozen=True)
class Row:
    """Both sides at one instance."""

    at: Mapping[str, str]
    left: Enclosure | None = None
    right: Enclosure | None = None
    remark: str = ""

    def __str__(self) -> str:
        place = ", ".join(f"{name} = {value}" for name, value in self.at.items()) or "the only instance"
        sides = [
            f"{name} in [{side.lower}, {side.upper}]" for name in ("left", "right") if (side := getattr(self, name))
        ]
        return f"at {place}: " + "; ".join(filter(None, (*sides, self.remark)))


@dataclass(frozen=True)
class Trend:
    """One instance of the parameters, followed along a ladder of scales.

    `decades[i]` is log10 of the scale at `rows[i]`, and `log_errors[i]` is log10 of an upper bound on the error there
    (None where it is exactly zero or has no meaning). With `law` "power" the error falls like scale^−`rate`, and with
    "logarithmic" like (ln scale)^−`rate`, if it has a steady rate. With "faster" it speeds up or sinks below what the
    balls resolve, and `rate` is the last power that was seen, if any. "exact" is no visible error.
    `onset` is where a statement that holds eventually was seen to start holding.
    """

    at: Mapping[str, str]
    rows: tuple[Row, ...]
    decades: tuple[float, ...]
    log_errors: tuple[float | None, ...]
    law: str = ""
    rate: float | None = None
    onset: str | None = None


@dataclass(frozen=True)
class Evidence:
    """What was found for one conjunct. `steps` tell the algebra, and `rows` are some of the `instances` tried."""

    statement: str
    outcome: Outcome
    grade: Grade | None
    summary: str
    steps: tuple[str, ...] = ()
    instances: int = 0
    rows: tuple[Row, ...] = ()
    trends: tuple[Trend, ...] = ()
    witness: Row | None = None


@dataclass(frozen=True)
class Verdict:
    """The outcome of the claim as stated, and apart from it those of its correction and its other readings."""

    id: str
    outcome: Outcome
    grade: Grade | None
    summary: str
    evidence: tuple[Evidence, ...] = ()
    correction: "Verdict | None" = None
    readings: tuple["Verdict", ...] = ()
    latex: str = field(default="", repr=False)
    cpu_seconds: float = field(default=0.0, compare=False, repr=False)

    @property
    def witness(self) -> Row | None:
        """The instance that refutes the claim, or at which it could not be decided."""
        return next((each.witness for each in self.evidence if each.witness and each.outcome == self.outcome), None)

    @property
    def status(self) -> str:
        return f"{self.outcome} ({self.grade})" if self.grade else str(self.outcome)

    def __str__(self) -> str:
        return f"{self.id}: {self.status}. {self.summary}"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex} \qquad \textbf{{{self.status}}}$"
