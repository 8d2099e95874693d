"""Show that the checks can fail: mutate every claim that holds, and check the mutants."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from verify.claims import Claim, Grade, Outcome, Verdict
from verify.errors import InputError
from verify.methods.checking import job_for
from verify.methods.workers import Job, Workers
from verify.suite.mutants import mutants
from verify.suite.record import with_nested
from verify.suite.suite import Suite


@dataclass(frozen=True)
class MutantResult:
    """`reason` says why a mutant that holds is still true. It is None for one that is rejected or unexplained."""

    claim: str
    name: str
    statement: str
    outcome: Outcome
    reason: str | None

    @property
    def rejected(self) -> bool:
        return self.outcome is not Outcome.HOLDS


@dataclass(frozen=True)
class Audit:
    """`unguarded` claims have no rejected mutant. `stale` reasons excuse a mutant that did not survive.

    `failing` claims do not pass as they stand, so their mutants would show nothing.
    """

    results: tuple[MutantResult, ...]
    unguarded: tuple[str, ...]
    stale: tuple[str, ...]
    failing: tuple[str, ...]

    @property
    def survivors(self) -> list[MutantResult]:
        return [each for each in self.results if not each.rejected and not each.reason]

    @property
    def passed(self) -> bool:
        return not (self.survivors or self.unguarded or self.stale or self.failing)

    def as_json(self) -> dict[str, Any]:
        def listed(results: list[MutantResult]) -> list[dict[str, Any]]:
            return [{"claim": r.claim, "mutant": r.name, "statement": r.statement, "reason": r.reason} for r in results]

        return {
            "claims": len({each.claim for each in self.results}),
            "mutants": len(self.results),
            "rejected": sum(each.rejected for each in self.results),
            "refuted": sum(each.outcome is Outcome.REFUTED for each in self.results),
            "survivors": listed(self.survivors),
            "still_true": listed([each for each in self.results if each.reason]),
            "unguarded": self.unguarded,
            "stale": self.stale,
            "failing": self.failing,
        }


def audit(suite: Suite, on_progress: Callable[[int, int], None] | None = None) -> Audit:
    """`on_progress(done, total)` is called after each mutant."""
    ledger = replace(suite, record=None).check()
    pairs = (pair for entry in ledger.entries for pair in with_nested(entry.claim, entry.verdict))
    holding = list(dict.fromkeys(claim for claim, verdict in pairs if verdict.outcome is Outcome.HOLDS))
    planned = [(claim, name, mutant) for claim in holding for name, mutant in mutants(claim)]
    jobs = [job_for(mutant, suite.seed, thorough=False) for _, _, mutant in planned]
    results = []
    with Workers([replace(job, run=partial(_or_open, job)) for job in jobs], range(len(jobs))) as workers:
        for index, (claim, name, mutant) in enumerate(planned):
            verdict = workers.verdict(index)
            if verdict.outcome is not Outcome.OPEN:
                reason = _reason(claim, name, verdict)
                results.append(MutantResult(claim.id, name, str(mutant.statement), verdict.outcome, reason))
            if on_progress:
                on_progress(index + 1, len(planned))
    guarded = {each.claim for each in results if each.rejected}
    survived = {(each.claim, each.name) for each in results if not each.rejected}
    return Audit(
        tuple(results),
        tuple(claim.id for claim in holding if claim.id not in guarded),
        tuple(
            f"{claim.id}~{name}" for claim in holding for name in claim.still_true if (claim.id, name) not in survived
        ),
        tuple(entry.claim.id for entry in ledger.entries if entry.problem),
    )


def _or_open(job: Job) -> Verdict:
    """A mutant with no admissible instance was not tested, and must not count as rejected."""
    try:
        return job.run()
    except InputError as error:
        return Verdict(job.id, Outcome.OPEN, None, str(error))


def _reason(claim: Claim, name: str, verdict: Verdict) -> str | None:
    if verdict.outcome is not Outcome.HOLDS:
        return None
    return "The mutant is itself proved." if verdict.grade is Grade.PROVED else claim.still_true.get(name)
