"""All that one report is made from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from verify.appendix import RESULTS
from verify.report.exact import Study, standard_studies
from verify.report.experiments import run_experiments
from verify.report.samples import Samples, sampled_sides, with_sides
from verify.suite import Entry, Ledger

if TYPE_CHECKING:
    from verify.report.plotting import Plot


@dataclass(frozen=True)
class Section:
    """The claims of one result, or all the claims of a user's file."""

    key: str
    name: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Contents:
    """A user's report has no `studies`."""

    ledger: Ledger
    seed: int
    studies: tuple[Study, ...]
    samples: Samples

    @classmethod
    def measure(cls, ledger: Ledger, seed: int, on_step: Callable[[str], None]) -> "Contents":
        studies = standard_studies() if ledger.record else ()
        return cls(ledger, seed, studies, Samples(run_experiments(studies, seed, on_step), sampled_sides(ledger)))

    def using(self, stored: Samples) -> "Contents":
        """The same report with the simulated values of another run."""
        samples = self.samples.updated(stored)
        return replace(self, ledger=with_sides(self.ledger, samples.sides), samples=samples)

    @cached_property
    def sections(self) -> list[Section]:
        if not self.ledger.record:
            return [Section("claims", "Claims", self.ledger.entries)]
        return [
            Section(key, name, tuple(entry for entry in self.ledger.entries if entry.claim.id.partition(".")[0] == key))
            for key, name in RESULTS.items()
        ]

    def figures(self) -> dict[str, "Plot"]:
        """By path within the report."""
        if not self.studies:
            return {}
        # Matplotlib is slow to import, and a user's report has no figure.
        from verify.report.figures import draw_all

        drawn = draw_all(self.ledger, self.studies, self.samples.estimates)
        return {f"figures/{name}.svg": figure for name, figure in drawn.items()}
