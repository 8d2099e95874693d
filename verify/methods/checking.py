"""The public `check`."""

from functools import partial

from verify.claims import Claim, Verdict
from verify.errors import InputError
from verify.methods.decide import decide
from verify.methods.workers import CPU_SECONDS_PER_JOB, Job, Workers
from verify.numerics.confidence import DEFAULT_SEED
from verify.terms import Quantity, unfold


def check(claim: Claim, *, seed: int = DEFAULT_SEED) -> Verdict:
    """Decide a claim. It runs in a process of its own, so a library that hangs makes it `undecided` and no more."""
    if not isinstance(claim, Claim):
        raise InputError(f"check takes a Claim, not {type(claim).__name__}")
    with Workers([job_for(claim, seed)]) as workers:
        return workers.verdict(0)


def job_for(claim: Claim, seed: int, *, thorough: bool = True) -> Job:
    """A claim about a model's own quantities may have to compile a simulation first, and gets longer."""
    modelled = any(unfold(term).has(Quantity) for each in claim.with_nested() for term in each.statement.terms())
    return Job(claim.id, partial(decide, claim, seed, thorough=thorough), CPU_SECONDS_PER_JOB * (5 if modelled else 1))
