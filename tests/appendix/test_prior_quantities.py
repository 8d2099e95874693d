"""The closed forms that witnesses rely on, and the evaluators that have no definition to be held to."""

import mpmath
import pytest
from flint import arb, fmpq
from sympy import Rational, S

from verify.appendix.priors import PRIORS, STANDARD, mass_below, moment, shortfall
from verify.appendix.quantities.envelope import envelope_ratio
from verify.appendix.quantities.gamma_sums import gamma_m, gamma_prime
from verify.appendix.quantities.runs import restricted_run
from verify.bandit.priors import parse_prior
from verify.errors import Unsupported
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate

GAPS = [(gap,) for gap in (Rational(1, 1000), Rational(1, 4), S.Half, Rational(9, 10))]


@pytest.mark.parametrize(
    ("quantity", "points"),
    [(mass_below, GAPS), (shortfall, GAPS), (restricted_run, GAPS), (moment, [(S(0), S(0)), (S(9), S(2))])],
    ids=lambda each: getattr(each, "label", ""),
)
def test_closed_forms_match_the_evaluators(quantity, points):
    with_a_form = [prior for prior in PRIORS.members if quantity.closed_form(prior, *points[0]) is not None]
    assert set(with_a_form) > set(STANDARD)
    with precision(128):
        for prior in with_a_form:
            for point in points:
                closed = evaluate(quantity.closed_form(prior, *point), {})
                direct = quantity.evaluator(prior, *(evaluate(each, {}) for each in point))
                assert abs(arb(closed) / direct - 1) < 1e-25, (prior, point)


@pytest.mark.parametrize("exponent", [fmpq(1, 10), fmpq(1), fmpq(7, 2)], ids=str)
def test_gamma_sums_keep_their_digits_at_huge_m(exponent):
    count = 10**30
    with precision(256), mpmath.workdps(150):
        for quantity, shift in ((gamma_m, 0), (gamma_prime, 1)):
            power = mpmath.mpf(int(exponent.p)) / int(exponent.q) + shift
            truth = mpmath.exp(mpmath.loggamma(count + power) - mpmath.loggamma(count)) / (power * count**power)
            assert abs(quantity.evaluator(exponent, count) - arb(str(truth))) < 1e-60


def test_a_pure_power_lies_on_its_envelope():
    assert all(envelope_ratio.evaluator(prior, fmpq(1, 2)) == 1 for prior in STANDARD)


def test_envelope_encloses_a_supremum_above_one():
    prior = parse_prior("tail:((1-u)+3*(1-u)^2)/4")
    enclosure = envelope_ratio.evaluator(prior, fmpq(1, 2))
    assert enclosure.contains(arb(fmpq(5, 2)))
    assert enclosure < 2.501
    assert envelope_ratio.evaluator(prior, fmpq(3, 4)) < 2


def test_envelope_refuses_a_tail_that_it_cannot_bound():
    with pytest.raises(Unsupported, match="not a sum of powers"):
        envelope_ratio.evaluator(parse_prior("sine"), fmpq(1, 2))
