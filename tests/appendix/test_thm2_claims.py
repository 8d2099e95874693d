"""What the claims of Theorem 2 report, and the bounds that their notes appeal to."""

import mpmath
import pytest
from flint import fmpq
from sympy import Rational

from verify.appendix.notation import epsilon, n
from verify.appendix.priors import PRIORS, UNIFORM, F, P
from verify.appendix.quantities.bellman import V, epsilon_k, threshold
from verify.appendix.quantities.exploration import explored, overshoot
from verify.appendix.thm2 import monotone
from verify.appendix.thm2.setting import THETA_BAR
from verify.methods.decide import decide
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate


@pytest.fixture(autouse=True)
def working_precision():
    with precision(96):
        yield


@pytest.mark.parametrize(("exponent", "near"), [("1/2", 6e2), ("1/4", 8e6), ("1/10", 1.7e21)])
def test_the_late_onset_is_where_the_two_sides_cross(exponent, near):
    beta = mpmath.mpf(Rational(exponent))

    def log_ratio(log_k):
        k = mpmath.exp(log_k)
        return k * mpmath.log1p(-(((beta + 1) / (2 * k)) ** (1 / (beta + 1)))) + mpmath.log(2 * k)

    crossing = float(mpmath.exp(mpmath.findroot(log_ratio, mpmath.log(near))))
    onsets = {trend.at["P"]: trend.onset for trend in decide(monotone.EXPONENTIALLY_SMALL).evidence[0].trends}
    assert crossing <= float(onsets[f"beta:1,{exponent}"]) <= 1.03 * crossing


def test_the_printed_premise_does_not_stop_the_policy_at_the_first_good_arm():
    at = {P: UNIFORM, n: 10, epsilon: fmpq(1, 10)}
    assert evaluate(THETA_BAR - (1 - epsilon_k(P, n)), at) > 0
    assert evaluate(overshoot(P, n, THETA_BAR), at) > 0.1


@pytest.mark.parametrize("prior", PRIORS.members, ids=str)
def test_the_bounds_that_stand_in_for_the_arms_explored_and_the_regret(prior):
    def value(term):
        return evaluate(term, {P: prior, n: 6})

    assert value(explored(P, n)) < value(1 / F(P, threshold(P, n)))
    assert value(n * (1 - threshold(P, n))) < value(V(P, n, 0))
