import shutil
from dataclasses import replace

import pytest

from tests.report.ledgers import appendix_ledger, claim, ledger_of, small_ledger, verdict_for, with_verdict
from verify.claims import Grade, Row
from verify.numerics.enclosure import Enclosure
from verify.report import experiments, publishing, stale_parts, write_report
from verify.report.samples import Estimate


def files_in(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def simulating(monkeypatch, mean):
    monkeypatch.setattr(experiments.Experiment, "run", lambda *_: Estimate(mean, 0.0051, 1100))


def test_simulations_that_moved_within_their_error_are_current(appendix_report, quick_engines, monkeypatch):
    simulating(monkeypatch, 1.51)
    assert stale_parts(appendix_ledger(), appendix_report, seed=1) == []


def test_each_kind_of_change_is_named(appendix_report, quick_engines, monkeypatch, tmp_path):
    copy = shutil.copytree(appendix_report, tmp_path / "copy")
    (copy / "figures/regions.svg").unlink()
    simulating(monkeypatch, 1.56)
    ledger = appendix_ledger()
    (evidence,) = ledger["lemma2"].verdict.evidence
    slower = replace(evidence, trends=(replace(evidence.trends[0], log_errors=(-3, -5)),))
    stale = stale_parts(with_verdict(ledger, "lemma2", grade=Grade.PROVED, evidence=(slower,)), copy, seed=1)
    assert "cbt on uniform at n = 1e2 was 1.501 ± 0.0098, and is 1.56 ± 0.01" in stale
    assert [line for line in stale if line.startswith("figures/")] == [
        "figures/lemmas.svg plots other data",
        "figures/regions.svg is missing",
    ]
    assert [line.split()[0] for line in stale if "first differs" in line] == ["REPORT.md", "report.html"]


def test_a_statistical_verdict_is_compared_by_its_interval(tmp_path):
    def sampled(lower, upper):
        step = claim("sampled")
        return ledger_of((step, verdict_for(step, Grade.STATISTICAL, rows=(Row({"n": "9"}, Enclosure(lower, upper)),))))

    write_report(sampled("1.2", "1.4"), tmp_path, seed=1)
    assert stale_parts(sampled("1.3", "1.5"), tmp_path, seed=1) == []
    (line,) = stale_parts(sampled("1.5", "1.7"), tmp_path, seed=1)
    assert line.startswith("the left side of sampled, part 1, at n = 9 was")
    (tmp_path / publishing.MEASUREMENTS).write_text("[]")
    assert stale_parts(sampled("1.2", "1.4"), tmp_path, seed=1) == ["figures/measurements.json cannot be read"]


def test_an_edited_or_missing_page_is_stale(tmp_path):
    assert stale_parts(small_ledger(), tmp_path, seed=1) == ["REPORT.md is missing", "report.html is missing"]
    markdown, _ = write_report(small_ledger(), tmp_path, seed=1)
    assert stale_parts(small_ledger(), tmp_path, seed=1) == []
    markdown.write_text(markdown.read_text("utf-8").replace("certified", "proved"), "utf-8")
    (line,) = stale_parts(small_ledger(), tmp_path, seed=1)
    assert "proved" in line and "certified" in line


def test_an_interrupted_report_leaves_the_old_one_whole(tmp_path, monkeypatch):
    write_report(small_ledger(), tmp_path, seed=1)
    before = files_in(tmp_path)

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(publishing, "html_page", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_report(ledger_of(claim("other")), tmp_path, seed=1)
    assert files_in(tmp_path) == before
