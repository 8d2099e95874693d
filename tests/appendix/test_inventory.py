"""What must be true of the appendix as a whole. The verdicts themselves are checked by `pytest verify`."""

import math
from collections import Counter
from pathlib import Path

import pytest
from flint import arb
from sympy import Basic

from verify.methods.problem import Problem
from verify.methods.sampling import samples
from verify.numerics.balls import precision
from verify.numerics.confidence import MOST_INTERVALS
from verify.numerics.evaluation import evaluate
from verify.suite import appendix_suite
from verify.terms import Quantity, unfold

ASSERTIONS = Path(__file__).with_name("assertions.txt").read_text().split()
SUITE = appendix_suite()
TIED = sorted(
    (each for each in Quantity.__subclasses__() if each.definition is not None and each.evaluator),
    key=lambda each: each.label,
)


def test_the_121_assertions_are_all_there_and_none_is_undecided():
    assert len(set(ASSERTIONS)) == 121
    assert set(ASSERTIONS) <= {claim.id for claim in SUITE.claims}
    statuses = [SUITE.record.status(identifier) for identifier in ASSERTIONS]
    outcomes = Counter(outcome for outcome, _ in statuses)
    assert outcomes["undecided"] == 0
    assert outcomes["open"] <= 8
    assert sum(grade == "proved" for _, grade in statuses) >= 50


def test_the_record_holds_these_claims_and_no_others():
    assert set(SUITE.record.entries) == {each.id for claim in SUITE.claims for each in claim.with_nested()}


def test_every_step_that_is_relied_on_is_checked():
    nested = {each for claim in SUITE.claims for each in claim.with_nested()}
    assert [step.id for claim in nested for step in claim.rests_on if step not in nested] == []


def test_every_erratum_and_gap_has_a_correction():
    findings = [claim for claim in SUITE.claims if claim.finding and claim.finding.kind != "conjecture"]
    assert [claim.id for claim in findings if not (claim.finding.correction and claim.finding.cause)] == []


def test_a_printed_formula_hides_no_argument_that_changes_its_meaning():
    terms = (t for c in SUITE.claims for each in c.with_nested() for t in each.statement.terms())
    hidden = {
        (call.label, str(argument))
        for call in set().union(*(term.atoms(Quantity) for term in terms))
        for slot, (parameter, argument) in enumerate(zip(call.parameters, call.args, strict=True), 1)
        if f"#{slot}" not in call.template and argument != parameter and not call.sampled
    }
    assert hidden == set()


def test_the_intervals_of_a_run_fit_the_false_alarm_budget():
    intervals = 0
    for claim in (each for listed in SUITE.claims for each in listed.with_nested() if not each.unchecked):
        for part in claim.statement.conjuncts():
            calls = {call for term in part.terms() for call in unfold(term).atoms(Quantity) if call.sampled}
            if calls:
                problem = Problem.of(claim, part, seed=0)
                rungs = 6 if problem.limit_variable else 1
                intervals += len(calls) * rungs * len(list(samples(problem, 18)))
    assert 0 < intervals <= MOST_INTERVALS


@pytest.mark.parametrize("quantity", TIED, ids=lambda each: each.label)
def test_a_fast_evaluator_agrees_with_its_definition(quantity):
    for example in quantity.examples:
        with precision(96):
            arguments = [evaluate(each, {}) if isinstance(each, Basic) else each for each in example]
            fast = arb(quantity.evaluator(*arguments))
            defined = arb(evaluate(quantity.definition, dict(zip(quantity.parameters, arguments, strict=True))))
        assert fast.overlaps(defined), example
        assert all(math.isfinite(ball.rad()) and ball.rad() <= abs(ball).upper() / 2**30 for ball in (fast, defined)), (
            example
        )


def test_the_readme_counts_the_recorded_findings():
    findings = Counter(entry.get("finding") for entry in SUITE.record.entries.values())
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    assert f"{findings['erratum']} errata and {findings['gap']} gaps" in readme
