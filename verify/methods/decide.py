"""From a claim to its verdict."""

import time
from dataclasses import replace

from sympy import Basic, sympify

from verify.claims import Claim, Evidence, Family, Grade, Outcome, Verdict
from verify.errors import InputError
from verify.methods.instances import check_instances, refutation
from verify.methods.limits import check_limit, refute_limit
from verify.methods.monotone import as_comparison
from verify.methods.points import admissible, is_pointwise, read
from verify.methods.problem import Problem, Splits
from verify.methods.rungs import approaches
from verify.methods.sampling import samples
from verify.methods.symbolic import disprove_at, prove_everywhere
from verify.numerics.confidence import DEFAULT_SEED


def decide(claim: Claim, seed: int = DEFAULT_SEED, *, thorough: bool = True) -> Verdict:
    """Check a claim, its correction and its other readings in this process.

    Without `thorough`, skip what cannot change whether it holds: the onset, and a longer hunt for a refutation.
    """
    started = time.process_time()
    verdict = _as_stated(claim, seed, thorough)
    if finding := claim.finding:
        correction = decide(finding.correction, seed) if finding.correction else None
        verdict = replace(
            verdict, correction=correction, readings=tuple(decide(each, seed) for each in finding.readings)
        )
    return replace(verdict, latex=claim.latex(), cpu_seconds=time.process_time() - started)


def _as_stated(claim: Claim, seed: int, thorough: bool) -> Verdict:
    if claim.unchecked:
        return Verdict(claim.id, Outcome.OPEN, None, claim.unchecked)
    parts = claim.statement.conjuncts()
    if claim.finding and claim.finding.witness is not None:
        return _by_witness(claim, [Problem.of(claim, part, seed) for part in parts])
    evidence: list[Evidence] = []
    for problem in (Problem.of(claim, part, seed) for part in parts):
        evidence.append(_examine(problem, thorough))
        if evidence[-1].outcome is Outcome.REFUTED:
            whole = Problem.of(claim, problem.statement, seed, whole=True)
            if whole.given != problem.given:
                evidence[-1] = _examine(whole, thorough)
            _require_instances(claim, whole)
        if evidence[-1].outcome is Outcome.REFUTED or (evidence[-1].outcome is Outcome.UNDECIDED and not thorough):
            break
    order = (Outcome.HOLDS, Outcome.UNDECIDED, Outcome.REFUTED)
    worst = max(evidence, key=lambda each: (order.index(each.outcome), (each.grade or Grade.PROVED).weakness))
    return Verdict(claim.id, worst.outcome, worst.grade, worst.summary, tuple(evidence))


def _require_instances(claim: Claim, examined: Problem) -> None:
    """A witness says nothing if the hypotheses about the other symbols are never met."""
    for hypothesis in claim.where:
        if is_pointwise(hypothesis) and hypothesis not in examined.where:
            apart = Problem.of(claim, hypothesis, examined.seed)
            if not (apart.has_family or apart.is_opaque or any(samples(apart, 1))):
                raise InputError(f"no instance meets the domain and the hypothesis {hypothesis}")


def _examine(problem: Problem, thorough: bool) -> Evidence:
    splits: Splits = {}
    proof = prove_everywhere(problem, splits)
    if problem.limit_variable is None:
        return check_instances(problem, proof)
    return check_limit(problem, proof, splits, thorough=thorough)


def _by_witness(claim: Claim, problems: list[Problem]) -> Verdict:
    """A declared witness has to meet the hypotheses and break the conclusion. If it does not, nothing is decided."""
    assert claim.finding is not None and claim.finding.witness is not None
    witness, objections = claim.finding.witness, []
    for original in problems:
        problem = as_comparison(original)
        instance = {}
        for symbol, domain in problem.given.items():
            if symbol in witness:
                is_member = isinstance(domain, Family) and not isinstance(witness[symbol], Basic)
                instance[symbol] = witness[symbol] if is_member else sympify(witness[symbol], strict=True)
            elif symbol in problem.tied:
                instance[symbol] = problem.tied[symbol][0]
            elif symbol != problem.limit_variable:
                raise InputError(f"the witness gives no value to {symbol}")
        found = _refute(original, problem.written_out(instance), instance)
        if isinstance(found, Evidence):
            return Verdict(claim.id, found.outcome, found.grade, found.summary, (found,))
        objections.append(found)
    return Verdict(claim.id, Outcome.UNDECIDED, None, f"The declared witness {objections[0]}.")


def _refute(original: Problem, problem: Problem, instance: dict[Basic, object]) -> Evidence | str:
    if problem.limit_variable is None:
        if not admissible(problem, instance):
            return "is not seen to meet the domain and the hypotheses"
        reading = read(problem, problem.statement, instance)
        if reading.truth is False:
            return refutation(original, instance, reading)
        return f"does not break the statement: {reading.row(instance)}"
    parameters = {symbol: value for symbol, value in instance.items() if symbol != problem.limit_variable}
    for approach in approaches(problem, parameters):
        disproof = disprove_at(problem, parameters, approach.side) if any(approach.rungs(24)) else None
        if disproof and (evidence := refute_limit(original, approach, disproof)):
            return evidence
    return "is not shown, by a proved limit, to meet the hypotheses and break the statement"
