"""Decide a pointwise statement at chosen instances: to certify it, to refute it, or to cross-check its proof."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from sympy import Abs

from verify.claims import AtMost, Bits, Equal, Evidence, Grade, Outcome, Within
from verify.errors import InputError
from verify.methods.algebra import Proof
from verify.methods.beyond_samples import failure_beyond_samples
from verify.methods.monotone import as_comparison
from verify.methods.points import Reading, is_pointwise, read
from verify.methods.probes import Failure, failure_at_probes
from verify.methods.problem import Instance, Problem
from verify.methods.relaxations import failure_when_relaxed
from verify.methods.sampling import Sample, samples
from verify.methods.search import least_slack_counterexample
from verify.numerics.work import WORK

_CROSS_CHECK_BITS = 64
_CLOSER_LOOK_BITS, _CLOSER_LOOK_STEPS = 1000, 200_000
_ROWS_KEPT = 12
_Item = TypeVar("_Item")


def check_instances(original: Problem, proof: Proof | None) -> Evidence:
    problem, text = as_comparison(original), str(original.statement)
    cheap, costly = (60, 8) if proof else (400, 18)
    count = costly if problem.is_costly else cheap // (3 if problem.has_sums else 1)
    passed: list[tuple[Instance, Reading]] = []
    unsettled: tuple[Instance, Reading] | None = None
    skipped = 0
    for sample in samples(problem, count, proof.splits if proof else None):
        written = problem.written_out(sample.instance)
        reading = read(written, written.statement, sample.instance, _CROSS_CHECK_BITS if proof else None)
        if reading.truth is False:
            return refutation(original, sample.instance, reading, against_proof=bool(proof))
        if reading.truth or (proof and _overlaps_closely(reading)):
            passed.append((sample.instance, reading))
        elif _may_be_left_out(problem, sample, reading, proof):
            skipped += 1
        else:
            unsettled = unsettled or (sample.instance, reading)
            if problem.is_costly:
                break
    if not (passed or unsettled or skipped):
        raise InputError(f"no instance meets the domain and the hypotheses of {text}")
    tie = next((instance for instance, reading in passed if reading.bits is not None), None)
    if not proof and (failure := _hidden_failure(problem, tie)):
        if failure.witness:
            return refutation(original, *failure.witness)
        return Evidence(text, Outcome.UNDECIDED, None, f"{failure.reason}, and balls reach no witness.")
    if tie is not None and problem.is_costly and not (proof or problem.is_opaque or problem.hints or unsettled):
        # All instances to a thousand bits would be slow, but one is affordable.
        with WORK.running(_CLOSER_LOOK_STEPS):
            closer = read(replace(problem, hints=(Bits(_CLOSER_LOOK_BITS),)), problem.statement, tie)
        if closer.truth is False:
            return refutation(original, tie, closer)
    if unsettled or not passed:
        row = unsettled[1].row(unsettled[0]) if unsettled else None
        reason = unsettled[1].remark if unsettled else "every instance is past the evaluator's limits"
        return Evidence(text, Outcome.UNDECIDED, None, f"Balls do not settle it: {reason}.", witness=row)
    grade = Grade.PROVED if proof else Grade.STATISTICAL if problem.is_sampled else Grade.CERTIFIED
    rows = tuple(reading.row(instance) for instance, reading in spread(passed, _ROWS_KEPT))
    summary = _summary(grade, (reading for _, reading in passed), len(passed), skipped)
    return Evidence(text, Outcome.HOLDS, grade, summary, proof.steps if proof else (), len(passed), rows)


def _hidden_failure(problem: Problem, tie: Instance | None) -> Failure | None:
    """What the samples may have missed. A witness is worth more than a doubt, so a doubt does not end the hunt."""
    if isinstance(statement := problem.statement, Within) and not problem.is_sampled:
        bound = AtMost(Abs(statement.left - statement.right, evaluate=False), statement.margin * abs(statement.right))
        failure = _hidden_failure(replace(problem, statement=bound), None)
        if failure and failure.witness and (own := read(problem, statement, failure.witness[0])).truth is False:
            return replace(failure, witness=(failure.witness[0], own))
        return failure
    if (found := least_slack_counterexample(problem)) and (reading := read(problem, statement, found)).truth is False:
        return Failure("A search finds a failure", (found, reading))
    beyond = failure_beyond_samples(problem, tie)
    if beyond and beyond.witness:
        return beyond
    return failure_at_probes(problem) or beyond or failure_when_relaxed(problem)


def refutation(problem: Problem, instance: Instance, reading: Reading, *, against_proof: bool = False) -> Evidence:
    if untested := [hypothesis for hypothesis in problem.where if not is_pointwise(hypothesis)]:
        summary = f"It fails at a point where the hypothesis {untested[0]} is not checked."
        return Evidence(str(problem.statement), Outcome.UNDECIDED, None, summary, witness=reading.row(instance))
    grade = Grade.STATISTICAL if problem.is_sampled else Grade.PROVED
    summary = "It is undefined at a point of its domain." if reading.failure else "It fails at the witness."
    summary += " The witness overrules a symbolic argument." * against_proof
    return Evidence(str(problem.statement), Outcome.REFUTED, grade, summary, instances=1, witness=reading.row(instance))


def spread(items: Sequence[_Item], most: int) -> list[_Item]:
    """At most this many items, evenly spaced, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]


def _overlaps_closely(reading: Reading) -> bool:
    return reading.bits is not None and reading.bits >= _CROSS_CHECK_BITS // 2


def _may_be_left_out(problem: Problem, sample: Sample, reading: Reading, proof: Proof | None) -> bool:
    """Only our own extreme values may go unanswered, and an unproved inequality may not tie even there."""
    return sample.extreme and bool(reading.failure or proof or isinstance(problem.statement, Equal))


def _summary(grade: Grade, readings: Iterable[Reading], count: int, skipped: int) -> str:
    instances = f"{count} instance{'s' * (count != 1)}"
    left_out = f" {skipped} more, at extreme values, were past the evaluator's limits." * bool(skipped)
    if grade is Grade.PROVED:
        return f"Shown by algebra on the whole domain, and balls agree at {instances}.{left_out}"
    if grade is Grade.STATISTICAL:
        return f"The confidence intervals (normal approximations) bear it out at {instances}, and nowhere else."
    ties = [reading.bits for reading in readings if reading.bits is not None]
    how = f"{len(ties)} of them by agreement to at least {min(ties)} bits" if ties else "exactly or by separated balls"
    return f"True at {instances} ({how}), and not shown elsewhere.{left_out}"
