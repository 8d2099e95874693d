"""The limit calculus and the ladder: true limits hold, near misses do not, and a grade says no more than was shown."""

import pytest
from sympy import (
    E,
    EulerGamma,
    Integral,
    Interval,
    KroneckerDelta,
    Max,
    Mod,
    Rational,
    S,
    Sum,
    binomial,
    cos,
    erfc,
    exp,
    factorial,
    floor,
    gamma,
    harmonic,
    log,
    oo,
    pi,
    sin,
    sqrt,
    symbols,
    zeta,
)

from verify import (
    AtMost,
    BigO,
    Claim,
    Equivalent,
    Erratum,
    Eventually,
    Family,
    Ladder,
    Less,
    LiminfAtLeast,
    LimsupAtMost,
    NonDecreasing,
    Tends,
    quantity,
)
from verify.errors import InputError
from verify.methods.convergence import Error, law_of
from verify.methods.decide import decide
from verify.numerics.evaluation import evaluate

b, i, j, k, m, n, x, y, e = symbols("b i j k m n x y e")
POSITIVE = Interval.open(0, oo)
DOMAINS = {b: POSITIVE, j: S.Naturals0, m: S.Naturals, n: S.Naturals, x: POSITIVE, y: S.Reals}
TINY = Rational(1, 10**9)
DIFFERENCE = Sum(binomial(j, i) * (-1) ** i / (1 - (j - i) * y) ** b, (i, 0, j))
GAMMA_SUM = Sum(gamma(b + k) / factorial(k), (k, 0, m - 1)) / m**b


def verdict_of(statement, domains=None, **options):
    given = {s: d for s, d in (DOMAINS | (domains or {})).items() if s in statement.free_symbols}
    return decide(Claim("test", statement, given, **options))


@pytest.mark.parametrize(
    "statement",
    [
        Tends(GAMMA_SUM, 1 / b, m),
        Equivalent(DIFFERENCE, gamma(b + j) / gamma(b) * y**j, y, 0),
        Equivalent(gamma(b + n) / factorial(n), n ** (b - 1), n),
        Equivalent(factorial(n), sqrt(2 * pi * n) * (n / E) ** n, n),
        Equivalent(binomial(2 * n, n), 4**n / sqrt(pi * n), n),
        Tends((1 + y / n) ** n, exp(y), n),
        Tends(harmonic(n) - log(n), EulerGamma, n),
        Tends(sin(y) / y, 1, y, 0),
        Tends((2 * x) ** (b + 1) / x, 0, x, 0),
        Tends(Sum((n / k) ** (1 / (b + 1)), (k, 1, n)) / n, (b + 1) / b, n),
        Tends(floor(n ** (1 / (b + 2))) / floor(n ** (1 / (b + 1))), 0, n),
        Tends(log(log(x + 3)), oo, x),
        Tends(1 / log(log(x + 3)), 0, x),
        Tends(n / (n + 10**50), 1, n),
        Tends((-1) ** n / n, 0, n),
        Tends((x**b + x) / (x + x**b + 1), 1, x),
        Equivalent(Sum(log(k), (k, 1, n)), n * log(n), n),
        Equivalent(Sum(k**-3, (k, n, oo)), 1 / (2 * n**2), n),
        Equivalent(erfc(x), exp(-(x**2)) / (x * sqrt(pi)), x),
        Equivalent(Integral(1 / log(y), (y, 2, x + 2)), x / log(x), x),
        Equivalent(Integral(exp(-(y**2) / 2), (y, x, oo)), exp(-(x**2) / 2) / x, x),
        Tends(Sum(n / (n**2 + k**2), (k, 1, n)), pi / 4, n),
        BigO(log(n) ** 5, n**b, n),
        BigO(n * sin(n), n, n),
        BigO(x**b + x, x ** Max(b, 1), x),
        LimsupAtMost(1 + 1 / n, 1, n),
        LiminfAtLeast(2 - 1 / n, 1, n),
        Eventually(AtMost((1 - n ** (-1 / (b + 1))) ** n, 1 / (2 * n)), n),
        Eventually(NonDecreasing(n / log(n + 1) ** 3, n), n),
    ],
    ids=str,
)
def test_true_limits_are_proved(statement):
    assert verdict_of(statement).status == "holds (proved)"


@pytest.mark.parametrize(
    "statement",
    [
        Tends(GAMMA_SUM, Rational(101, 100) / b, m),
        Tends(GAMMA_SUM, (1 + TINY) / b, m),
        Equivalent(DIFFERENCE, gamma(b + j + 1) / gamma(b) * y**j, y, 0),
        Tends((x**b + x) / x, 1, x),
        Tends(1 + exp(-1000) + 1 / n, 1, n),
        Tends(1 / n + log(log(n + 2)) / 10**30, 0, n),
        Tends(n ** (b - 200), 0, n),
        Tends(n ** (TINY - b), 0, n),
        Tends(Sum(sin(k / n), (k, 1, n)) / n, 1 - cos(1) + TINY, n),
        Tends((-1) ** n, 1, n),
        Tends(abs(y) / y, 1, y, 0),
        Equivalent(n * log(log(n + 2)), n, n),
        BigO(n * log(log(n + 2)), n, n),
        LimsupAtMost(1 + TINY - 1 / n, 1, n),
        Eventually(AtMost(log(log(n + 2)), 5), n),
        Tends(Sum((k / m) ** -S.Half, (k, 0, m - 1)) / m, 2, m),
    ],
    ids=str,
)
def test_false_limits_are_refuted(statement):
    assert verdict_of(statement).status == "refuted (proved)"


@pytest.mark.parametrize(
    "statement",
    [
        BigO(n ** (1 + TINY), n * log(n + 1), n),
        BigO(n**b * zeta(2 + 1 / n), n**100, n),
        Tends(KroneckerDelta(Mod(n, 101), 17) + 1 / n, 0, n),
        Eventually(AtMost(log(log(n + 2)), 100), n),
        Eventually(Less(n + log(log(n + 2)), n + 100), n),
    ],
    ids=str,
)
def test_a_failure_beyond_every_ladder_never_passes(statement):
    assert verdict_of(statement).outcome != "holds"


def test_a_limit_that_sympy_gets_wrong_for_one_case():
    term = (x ** (b - 1) - 1) / (1 - b)
    assert verdict_of(Tends(term, 1 / (b - 1), x, 0), {b: Interval.open(1, oo)}).status == "holds (proved)"
    assert verdict_of(Tends(term, 1 / (b - 1), x, 0), {b: Interval.open(0, 1)}).outcome == "refuted"


def hidden(term):
    """The same values behind an evaluator, so that only the ladder can speak."""
    return quantity("hidden", [n], meaning="a test sequence", evaluate=lambda value: evaluate(term, {n: value}))(n)


@pytest.mark.parametrize(
    "statement",
    [
        Tends(hidden(1 + 1 / sqrt(n)), 1, n),
        Equivalent(hidden(n + log(n)), n, n),
        BigO(hidden(3 * n + 7), n, n),
        Eventually(AtMost(hidden(1000 / n), 1), n),
        LimsupAtMost(hidden(1 + 1 / n), 1, n),
    ],
    ids=str,
)
def test_finite_data_is_only_numerical(statement):
    assert verdict_of(statement).status == "holds (numerical)"


@pytest.mark.parametrize(
    "statement",
    [
        Tends(hidden(1 + TINY + 1 / n), 1, n),
        Tends(hidden(1 + TINY**2 + 1 / n), 1, n),
        Tends(hidden(1 + 1 / log(n + 1)), 1, n),
        Tends(hidden(sin(pi * n / 10)), 0, n),
        Tends(hidden((-1) ** n), 1, n),
        BigO(hidden(n * log(log(n + 2))), n, n),
        BigO(hidden(n + TINY * n * log(log(n + 2))), n, n),
        Eventually(AtMost(hidden(log(log(n + 2))), 100), n),
        Eventually(AtMost(0, hidden(100 - log(log(n + 2)))), n),
        Eventually(AtMost(hidden(n + log(log(n + 2))), n + 100), n),
    ],
    ids=str,
)
def test_the_ladder_leaves_a_stall_or_a_slow_drift_undecided(statement):
    assert verdict_of(statement).outcome == "undecided"


def test_a_logarithmic_rate_passes_only_where_it_is_stated():
    statement = Tends(hidden(1 + 1 / log(n + 1)), 1, n)
    (trend,) = verdict_of(statement, hints=[Ladder(100, TINY, Rational(1, 200))]).evidence[0].trends
    assert (trend.law, round(trend.rate, 2)) == ("logarithmic", 1)
    assert verdict_of(statement, hints=[Ladder(100, Rational(1, 200))]).outcome == "undecided"


def test_a_power_that_sinks_below_the_precision_keeps_the_rate_that_was_seen():
    errors = [Error(decade, -decade * 2 / 3) for decade in (6, 12, 24, 48)]
    assert law_of([*errors, Error(96, -42, resolved=False)]).rate == pytest.approx(2 / 3)


def test_a_ragged_power_is_given_no_logarithmic_rate():
    assert law_of([Error(6, -1), Error(12, -2), Error(24, -5), Error(48, -9)]).rate is None


def test_the_rate_and_the_onset_are_measured():
    assert verdict_of(Tends(hidden(1 + 1 / sqrt(n)), 1, n)).evidence[0].trends[0].rate == pytest.approx(0.5)
    onset = verdict_of(Eventually(AtMost(hidden(5000 / n), 1), n)).evidence[0].trends[0].onset
    assert onset in ("5000", "5010")


def test_a_witness_must_meet_an_asymptotic_hypothesis():
    def with_witness(sequence):
        finding = Erratum(explanation="", witness={e: sequence})
        given = {n: S.Naturals, e: Family("sequences", [1 / n])}
        return decide(Claim("test", BigO(1 / e, n, n), given, [Tends(e, 0, n)], finding=finding)).outcome

    assert with_witness(exp(-n)) == "refuted"
    assert with_witness(1 / n) == "undecided"
    assert with_witness(-n) == "undecided"


def test_a_point_that_the_domain_does_not_reach_is_an_error():
    with pytest.raises(InputError, match="no instance"):
        verdict_of(Tends(1 / x, 0, x), {x: Interval(1, 2)})
