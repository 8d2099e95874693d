"""A set of claims that are checked together."""

import shlex
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from verify.claims import Claim, Erratum, Family, Instances, Outcome, Verdict
from verify.errors import InputError
from verify.methods.checking import job_for
from verify.methods.workers import Job, Workers
from verify.numerics.confidence import DEFAULT_SEED, read_seed
from verify.suite.ledger import Entry, Ledger, beneath
from verify.suite.record import Record, with_nested

PRIORS_KIND = "priors"


@dataclass(frozen=True)
class Suite:
    """The appendix's claims have a `record`, and a user's have the `path` of their file.

    With a `prior`, every family of priors has that one member, and the record does not apply.
    """

    claims: tuple[Claim, ...]
    record: Record | None = None
    path: Path | None = None
    seed: int = DEFAULT_SEED
    prior: Any = None

    def __post_init__(self) -> None:
        for identifier, count in Counter(each.id for each in set(self._nested())).items():
            if count > 1:
                raise InputError(f"{count} different claims have the id {identifier}")

    def _nested(self) -> list[Claim]:
        return [each for claim in self.claims for each in claim.with_nested()]

    def configured(self, *, seed: int | str | None = None, prior: Any = None) -> "Suite":
        """The same claims under another seed, or on one prior (text, or a `Prior`)."""
        if prior is not None:
            from verify.bandit.priors import parse_prior

            prior = parse_prior(prior)
            _ = prior.alpha  # A prior that breaks the tail hypothesis says so here, once.
        return replace(self, seed=self.seed if seed is None else read_seed(seed), prior=prior or self.prior)

    def find(self, name: str) -> Claim:
        """The claim with this id, or the one whose correction or reading has it. Case matters only where it must."""
        for same in (str, str.casefold):
            found = [c for c in self.claims if any(same(each.id) == same(name.strip()) for each in c.with_nested())]
            if exact := [claim for claim in found if claim.id == name] or found * (len(found) == 1):
                return exact[0]
        known = [claim.id for claim in self.claims]
        close = get_close_matches(name, known, 3) + [each for each in known if name.casefold() in each.casefold()][:3]
        suggestions = f": did you mean {' or '.join(list(dict.fromkeys(close))[:4])}?" if close else ""
        raise InputError(f"no claim has the id {name!r}{suggestions}")

    def select(self, names: Sequence[str]) -> "Suite":
        """The claims with these ids. The name of a result, such as lemma3, selects all its steps."""
        chosen: set[Claim] = set()
        for name in names:
            prefix = f"{name.strip().casefold()}."
            chosen.update([c for c in self.claims if f"{c.id.casefold()}.".startswith(prefix)] or [self.find(name)])
        if names and not self.record:
            # With no record to speak for them, the steps beneath have to be checked too.
            chosen.update([step for claim in chosen for step in beneath(claim, repaired=True)])
        return replace(self, claims=tuple(claim for claim in self.claims if claim in chosen)) if names else self

    def job(self, claim: Claim) -> Job:
        if self.prior is None:
            return job_for(claim, self.seed)
        job = job_for(_on_prior(claim, self.prior), self.seed)
        return replace(job, run=partial(_undecided_if_vacuous, job))

    def entry(self, claim: Claim, verdict: Verdict) -> Entry:
        problem = _unexpected(claim, verdict)
        if (
            not problem
            and self.record
            and self.prior is None
            and (difference := self.record.difference(claim, verdict))
        ):
            problem = f"{difference}. If that is meant, run `verify check --record`"
        words = ["verify", "check", *([str(self.path)] if self.path else []), claim.id]
        words += ["--prior", str(self.prior)] * (self.prior is not None)
        words += ["--seed", str(self.seed)] * (self.seed != DEFAULT_SEED)
        return Entry(claim, verdict, problem, shlex.join(words))

    def check(self, on_entry: Callable[[Entry], None] | None = None) -> Ledger:
        """Check every claim, on all cores. `on_entry` is called for each, in order."""
        entries = []
        with Workers([self.job(claim) for claim in self.claims], range(len(self.claims))) as workers:
            for index, claim in enumerate(self.claims):
                entries.append(self.entry(claim, workers.verdict(index)))
                if on_entry:
                    on_entry(entries[-1])
        return Ledger(tuple(entries), self.record)


def expected_outcome(claim: Claim) -> Outcome:
    if claim.unchecked:
        return Outcome.OPEN
    return Outcome.REFUTED if claim.finding and claim.finding.witness is not None else Outcome.HOLDS


def _unexpected(owner: Claim, its_verdict: Verdict) -> str | None:
    for claim, verdict in with_nested(owner, its_verdict):
        if verdict.outcome is not expected_outcome(claim):
            return verdict.status if claim is owner else f"{claim.id} came out {verdict.status}"
        if isinstance(claim.finding, Erratum) and (claim.finding.witness is None or not claim.finding.correction):
            return "an erratum needs a witness and a correction"
    return None


def _on_prior(claim: Claim, prior: Any) -> Claim:
    finding = claim.finding and replace(
        claim.finding,
        correction=claim.finding.correction and _on_prior(claim.finding.correction, prior),
        readings=[_on_prior(reading, prior) for reading in claim.finding.readings],
    )
    priors = [s for s, domain in claim.given.items() if isinstance(domain, Family) and domain.kind == PRIORS_KIND]
    hints = [
        Instances({symbol: (prior,) if symbol in priors else values for symbol, values in hint.values.items()})
        if isinstance(hint, Instances)
        else hint
        for hint in claim.hints
    ]
    given = {**claim.given, **dict.fromkeys(priors, Family(PRIORS_KIND, (prior,)))}
    return replace(claim, given=given, hints=hints, finding=finding)


def _undecided_if_vacuous(job: Job) -> Verdict:
    """A claim may have no instance on a reviewer's prior. That is no fault of the claim, and the rest go on."""
    try:
        return job.run()
    except InputError as error:
        return Verdict(job.id, Outcome.UNDECIDED, None, f"On this prior, {error}.")
