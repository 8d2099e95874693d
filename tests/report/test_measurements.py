import pytest

from verify.bandit.priors import parse_prior
from verify.report import experiments
from verify.report.exact import Study, rule_of_thumb
from verify.report.experiments import Experiment, Match
from verify.report.samples import Estimate


@pytest.mark.parametrize("name", ["uniform", "beta:1,1/2", "beta:2,3", "sine"])
def test_the_rule_of_thumb_is_near_the_best_m(name):
    horizon = Study(parse_prior(name), (18,)).horizons[18]
    assert horizon.by_rule.m == pytest.approx(horizon.best.m, rel=0.1)
    assert 0 <= horizon.cost_of_rule < 1e-4


def test_the_rule_for_the_uniform_prior_is_the_printed_one():
    assert rule_of_thumb(parse_prior("uniform"), 2 * 50**6) == 50


def test_the_observed_rates_for_the_uniform_prior():
    study = Study(parse_prior("uniform"), (18, 24))
    assert (study.growth_of_m, study.fall_of_excess) == pytest.approx((1 / 6, 1 / 6), abs=1e-3)


def test_an_experiment_runs_until_its_interval_is_narrow(monkeypatch):
    monkeypatch.setattr(experiments, "_FIRST_RUNS", 500)
    experiment = Experiment(parse_prior("uniform"), 2, m=3)
    estimate = experiment.run(seed=1)
    assert experiment.exact.midpoint == pytest.approx(1.516826046)
    assert 0.008 < estimate.half_width / estimate.mean <= 0.01
    assert abs(estimate.mean - 1.516826046) < 4 * estimate.stderr


@pytest.mark.parametrize(("mean", "lead"), [(1.40, -1), (1.48, 0), (1.51, 0), (1.60, 1)])
def test_a_lead_has_to_exceed_the_error(mean, lead):
    horizon = Study(parse_prior("uniform"), (2,)).horizons[2]
    assert Match(horizon, {"cbt": Estimate(mean, 0.01, 100)}).lead_over("cbt") == lead


def test_an_estimate_from_far_fewer_runs_does_not_agree():
    assert Estimate(1, 0.01, 100).agrees_with(Estimate(1.02, 0.011, 100))
    assert not Estimate(1, 0.01, 100).agrees_with(Estimate(1, 0.1, 1))
