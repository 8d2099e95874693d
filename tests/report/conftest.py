import pytest

from tests.report.ledgers import appendix_ledger
from verify.report import contents, experiments, write_report
from verify.report.exact import Study, standard_studies
from verify.report.samples import Estimate

STUDIES = tuple(Study(study.prior, (1, 2, 3, 12, 18)) for study in standard_studies())


def quicken(patch):
    """Fewer horizons for the exact engines, and a made-up value in place of each simulation."""
    patch.setattr(contents, "standard_studies", lambda: STUDIES)
    patch.setattr(experiments, "APPROACH_DECADES", (2, 18))
    patch.setattr(experiments, "RIVAL_DECADES", (2, 3))
    patch.setattr(experiments.Experiment, "run", lambda *_: Estimate(1.501, 0.005, 1000))


@pytest.fixture
def quick_engines(monkeypatch):
    quicken(monkeypatch)


@pytest.fixture(scope="session")
def appendix_report(tmp_path_factory):
    out = tmp_path_factory.mktemp("appendix")
    with pytest.MonkeyPatch.context() as patch:
        quicken(patch)
        write_report(appendix_ledger(), out, seed=1)
    return out
