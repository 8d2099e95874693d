"""Running claims together: isolation, the record, the dependency graph and the audit."""

import json
import os
import signal
from dataclasses import replace

import pytest
from sympy import Interval, Rational, S, Sum, exp, log, oo, symbols

from verify import AtMost, Claim, Equal, Erratum, Gap, InputError, Instances, Tends, check, quantity
from verify.methods import budget
from verify.methods.checking import job_for
from verify.methods.workers import Workers
from verify.numerics.evaluation import evaluate
from verify.suite import Ledger, Reach, Suite, audit
from verify.suite.mutants import mutants
from verify.suite.record import Record

k, n, x = symbols("k n x")
POSITIVE = {x: Interval.open(0, oo)}
square = quantity("square", [x], meaning="x²", evaluate=lambda value: evaluate(x**2, {x: value}))

PROVED = Claim("proved", AtMost(log(x), x - 1), POSITIVE)
CERTIFIED = Claim("certified", Equal(square(x), x**2), POSITIVE, rests_on=[PROVED])
FIXED = Claim("wrong.corrected", AtMost(1 + x, exp(x)), POSITIVE, rests_on=[CERTIFIED])
WRONG = Claim(
    "wrong", AtMost(2 + x, exp(x)), POSITIVE, finding=Erratum(explanation="", witness={x: 1}, correction=FIXED)
)
SOUND = Claim("sound", AtMost(2 * x, x**2 + 1), POSITIVE, rests_on=[WRONG])
HOLED = replace(
    SOUND, id="holed", finding=Gap(explanation="", correction=replace(SOUND, id="holed.repaired", rests_on=[PROVED]))
)
CLAIMS = (PROVED, CERTIFIED, WRONG, SOUND, HOLED)


@pytest.fixture(scope="module")
def ledger():
    return Suite(CLAIMS).check()


def test_each_claim_has_its_own_grade_apart_from_the_weakest_step_beneath(ledger):
    assert ledger.passed
    assert ledger["sound"].verdict.grade == "proved"
    assert [ledger.as_json(entry)["rests_on"] for entry in ledger.entries] == [
        None,
        "proved",
        "certified",
        "certified",
        "proved",
    ]


def test_a_finding_reaches_a_result_only_through_findings(ledger):
    reaches = [ledger.reach(WRONG, result) for result in (HOLED, SOUND, CERTIFIED)]
    assert reaches == [Reach.REACHES, Reach.ABSORBED, Reach.APART]


def test_an_erratum_fails_if_its_correction_does():
    broken = replace(WRONG, finding=replace(WRONG.finding, correction=replace(FIXED, statement=AtMost(3, exp(x)))))
    assert "wrong.corrected came out refuted" in Suite((broken,)).check()["wrong"].problem


def test_a_claim_that_differs_from_its_record_fails_even_if_it_holds(ledger, tmp_path):
    Record.of((entry.claim, entry.verdict) for entry in ledger.entries).write(tmp_path / "verdicts.json")
    record = Record.read(tmp_path / "verdicts.json")
    assert Suite(CLAIMS, record).check().passed
    for change in ({"statement": AtMost(log(x), x)}, {"given": {x: Interval(1, 2)}}, {"hints": [Instances({x: [2]})]}):
        assert "changed" in Suite((replace(PROVED, **change),), record).check()["proved"].problem
    alone = Ledger((ledger["sound"],), record).weakest(SOUND)
    assert (alone.id, alone.grade, alone.recorded) == ("certified", "certified", True)


def test_a_record_of_format_1_opens(tmp_path):
    stored = {"format": 1, "claims": {"a": {"outcome": "holds", "grade": "numerical", "statement": "x ≤ 1"}}}
    (tmp_path / "verdicts.json").write_text(json.dumps(stored))
    assert Record.read(tmp_path / "verdicts.json").status("a") == ("holds", "numerical")


def test_recording_a_claim_again_forgets_its_old_readings_and_no_others():
    before = Record({"a": {}, "a.old": {"part_of": "a"}, "b": {}, "b.kept": {"part_of": "b"}})
    after = before.updated(Record({"a": {}, "a.new": {"part_of": "a"}}))
    assert set(after.entries) == {"a", "a.new", "b", "b.kept"}


def test_a_duplicate_id_is_refused():
    with pytest.raises(InputError, match="id proved"):
        Suite((PROVED, replace(SOUND, id="proved")))


def spin(_):
    return sum(range(10**15))


@pytest.mark.parametrize(
    ("evaluator", "reason"),
    [(spin, "used up"), (lambda _: os.kill(os.getpid(), signal.SIGKILL), "crashed"), (lambda _: [][0], "IndexError")],
)
def test_a_claim_that_hangs_or_crashes_ends_alone(evaluator, reason):
    broken = Claim("broken", Equal(quantity("broken", [x], meaning="", evaluate=evaluator)(x), x), POSITIVE)
    jobs = [replace(job_for(broken, 1), cpu_seconds=0.5), job_for(PROVED, 1)]
    with Workers(jobs, range(2), count=1) as workers:
        first, second = workers.verdict(0), workers.verdict(1)
    assert (first.outcome, second.outcome) == ("undecided", "holds")
    assert reason in first.summary


def test_a_symbolic_attempt_is_cut_short():
    def swallow_everything():
        while True:
            try:
                sum(range(1000))
            except Exception:
                continue

    assert budget.attempt(swallow_everything, 0.05) is None


def test_an_open_claim_is_never_counted_as_holding():
    assert check(replace(PROVED, unchecked="By concavity.")).outcome == "open"


TRIANGLE = Claim("triangle", Equal(Sum(k, (k, 1, n)), (n**2 + n) / 2), {n: S.Naturals})
SLACK = Claim("slack", AtMost(square(x), 2 * x + 3), {x: Interval(0, 1)})


def test_the_audit_rejects_each_kind_of_near_miss():
    found = audit(Suite((TRIANGLE, PROVED, Claim("limit", Tends(n / (n + 1), 1, n), {n: S.Naturals}))))
    assert found.passed
    assert {each.name for each in found.results if each.rejected} == {"constant", "exponent", "index", "direction"}


def test_a_survivor_fails_the_audit_until_its_reason_is_recorded():
    assert [each.name for each in audit(Suite((SLACK,))).survivors] == ["constant"]
    assert audit(Suite((replace(SLACK, still_true={"constant": "The left side is at most 1."}),))).passed
    assert audit(Suite((replace(TRIANGLE, still_true={"constant": "Not so."}),))).stale == ("triangle~constant",)


def test_a_mutated_constant_tightens_whatever_its_sign():
    mutant = dict(mutants(Claim("negative", AtMost(x, -2), {x: Interval(-3, -2)})))["constant"]
    assert mutant.statement.conjuncts() == (AtMost(x, Rational(-202, 100)),)
