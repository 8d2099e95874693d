"""False statements that are easy to pass, and true ones that are easy to refute."""

import pytest
from sympy import (
    Abs,
    E,
    Eq,
    FiniteSet,
    Heaviside,
    Integral,
    Interval,
    KroneckerDelta,
    LambertW,
    Max,
    Min,
    Piecewise,
    Range,
    Rational,
    S,
    Sum,
    Union,
    binomial,
    ceiling,
    cos,
    erf,
    erfinv,
    exp,
    floor,
    log,
    oo,
    pi,
    sign,
    sin,
    sqrt,
    symbols,
    tan,
)

from verify import And, AtMost, BigO, Claim, Equal, Eventually, Iff, Less, NonDecreasing, Tends, Within, quantity
from verify.errors import InputError
from verify.methods.asymptotics import prove_limit
from verify.methods.decide import decide
from verify.methods.points import read
from verify.methods.problem import Problem
from verify.terms import substitute, unfold

a, b, c, k, n, t, x, y = symbols("a b c k n t x y")
POSITIVE, REAL, HALF, TINY = Interval.open(0, oo), S.Reals, S.Half, Rational(1, 10**9)
PUNCTURED = Union(Interval.open(-oo, 0), POSITIVE)
BINOMIAL_TAIL = Sum(binomial(n, k) / 2**n, (k, 0, 60))


def each(*claims):
    return pytest.mark.parametrize("claim", claims, ids=lambda claim: claim.id)


@each(
    Claim("pole at a logarithm", AtMost(0, 1 / (exp(x) - 3) ** 2), {x: REAL}),
    Claim("pole that cancels", Equal((exp(2 * x) - 9) / (exp(x) - 3), exp(x) + 3), {x: REAL}),
    Claim("pole of a summand", Less(0, Sum(1 / (k - a) ** 2, (k, 1, 90))), {a: Interval(50 + HALF, 51 + HALF / 4)}),
    Claim("narrow gap in a domain", AtMost(log((exp(x) - 3) ** 2 - TINY), 2 * exp(x) + 3), {x: REAL}),
    Claim("tangent at e", Less(log(x), x / E), {x: POSITIVE}),
    Claim("tangent on a curve", Less(x * y, exp(x) + y * log(y) - y), {x: Interval(2, 3), y: Interval(8, 19)}),
    Claim("narrow spike", Equal(Max(0, 1 - 10**4 * Abs(x * exp(x) - 5)), 0), {x: REAL}),
    Claim("irrational jump", Equal(ceiling(x * sqrt(2)), floor(x * sqrt(2)) + 1), {x: POSITIVE}),
    Claim("tie at a jump", Less(log(x), ceiling(log(x))), {x: Interval(2, oo)}),
    Claim("close thresholds", Iff(exp(x) <= 2, x * exp(x) <= Rational(138629, 10**5)), {x: POSITIVE}),
    Claim("margin far out", Within(100 + log(log(x)), 100, Rational(1, 20)), {x: Interval(3, oo)}),
    Claim("far window", AtMost(log(x), 300 + x / 10**200), {x: POSITIVE}),
    Claim("window of a sum", AtMost(Sum(1 / (k + sqrt(k)), (k, 1, n)), 7 + (n / 10**6) ** 2), {n: S.Naturals}),
    Claim("window of an integral", AtMost(Integral(1 / (1 + t), (t, 0, x)), 12 + (x / 10**9) ** 2), {x: POSITIVE}),
    Claim("end with a dependent", AtMost(log(log(n + 2)) * k / n, 10), {n: S.Naturals, k: Range(1, n + 1)}),
    Claim("beside a closed end", AtMost(Piecewise((0, Eq(x, 0)), (log(log(3 / x)), True)), 9), {x: Interval(0, 1)}),
    Claim("fall at a late jump", NonDecreasing(n - 2 * floor(n / 1000), n), {n: S.Naturals}),
    Claim("small fall at a jump", NonDecreasing(x - floor(x / 700) / 10**6, x), {x: POSITIVE}),
    Claim("one integer", Equal(KroneckerDelta(n, 777), 0), {n: S.Naturals}),
    Claim("two close steps", Equal(Heaviside(x - 37) + Heaviside(37 + TINY - x), 1), {x: POSITIVE}),
    Claim("on a circle", AtMost(x * y, HALF - TINY), {x: POSITIVE, y: POSITIVE}, [Equal(x**2 + y**2, 1)]),
    Claim("on its lower half", AtMost(x - y, sqrt(2) - TINY), {x: REAL, y: REAL}, [Equal(x**2 + y**2, 1)]),
    Claim("one bad parameter", Tends(x ** -((exp(b) - 3) ** 2), 0, x), {b: REAL, x: POSITIVE}),
    Claim("huge parameter", Tends(n ** (log(log(b)) - 10), 0, n), {b: Interval(3, oo), n: S.Naturals}),
    Claim("fall across the point", Eventually(NonDecreasing(-1 / x, x), x, 0), {x: PUNCTURED}),
    Claim("sum that SymPy takes for 0", AtMost(Max(BINOMIAL_TAIL, HALF), HALF), {n: FiniteSet(100)}),
    Claim("divergences that cancel", Equal(Sum(1 / k, (k, 1, oo)) - Sum(1 / (k + 1), (k, 1, oo)), 1)),
    Claim("mean of Cauchy's law", Equal(Integral(x / (1 + x**2), (x, -oo, oo)), 0)),
)
def test_it_is_refuted(claim):
    assert decide(claim).status == "refuted (proved)"


@each(
    Claim("pole with no formula", AtMost(0, 1 / (cos(x) - x) ** 2), {x: REAL}),
    Claim("tie with no formula", Less(0, (cos(x) - x) ** 2), {x: REAL}),
    Claim("floor that SymPy rounds up", Equal(floor(erf(n)), 1), {n: FiniteSet(300)}),
    Claim("the same in a limit", Tends(floor(erf(a)) + 1 / n, 1, n), {a: FiniteSet(300), n: S.Naturals}),
    Claim("poles in every period", Tends(tan(x) / x, 0, x), {x: POSITIVE}),
    Claim("narrowing spikes", Tends(exp(-x * sin(x) ** 2), 0, x), {x: POSITIVE}),
    Claim("multiples of seven", Tends(1 / (n * sin(pi * n / 7) ** 2 + 1), 0, n), {n: S.Naturals}),
    Claim("recurring zeros", Eventually(AtMost(1, x * sin(x) ** 2), x), {x: POSITIVE}),
)
def test_it_does_not_hold(claim):
    assert decide(claim).outcome != "holds"


@each(
    Claim("landmark with a pole", AtMost(0, (x * y - 1) ** 2), {y: REAL, x: REAL}),
    Claim("end with a pole", AtMost(0, x**2 + y**2), {y: REAL, x: Interval(1 / y, 1 / y + 1)}),
    Claim("empty unused range", Tends(n ** (1 - b), 0, n), {b: POSITIVE, c: Interval.open(1, b), n: S.Naturals}),
    Claim("empty range two steps on", Less(1, a), {a: POSITIVE, b: Interval(0, a), c: Interval.open(1, b)}),
    Claim("rise near a point", Eventually(NonDecreasing(LambertW(x) - 100 * x**2, x), x, 0), {x: POSITIVE}),
    Claim("rise near −∞", Eventually(NonDecreasing(erfinv(1 / (2 + x**2)), x), x, -oo), {x: REAL}),
    Claim("pole left out", AtMost(0, 1 / (cos(x) - x) ** 2), {x: REAL}, [Less(0, Abs(cos(x) - x))]),
    Claim("huge exponent", AtMost(binomial(n, k), (E * n / k) ** k), {n: S.Naturals, k: Range(1, n + 1)}),
    Claim("SymPy's re and im", Less(Abs(exp(-(x**2))), 2), {x: REAL}),
    Claim("on a circle", AtMost(x * y, HALF), {x: POSITIVE, y: POSITIVE}, [Equal(x**2 + y**2, 1)]),
    Claim("triangular range", AtMost(k, n**2), {n: S.Naturals, k: Range(0, n * (n + 1) / 2)}),
    Claim("bounded phase", Tends(LambertW(sin(1 / x)), 0, x), {x: POSITIVE}),
)
def test_it_holds(claim):
    assert decide(claim).outcome == "holds"


def test_a_pole_in_an_empty_sum_refutes_nothing():
    statement = AtMost(Sum(1 / n, (k, 1, n)) + log(6), log(2) + log(3))
    problem = Problem.of(Claim("empty", statement, {n: S.Naturals0}), statement, 0)
    assert read(problem, statement, {n: S.Zero}).truth is not False


def test_a_hypothesis_that_is_not_checked_bars_a_refutation():
    statement = And(Less(b, 1), BigO(n**b, n, n))
    claim = Claim("mixed", statement, {b: POSITIVE, n: S.Naturals}, [Tends(n ** (b - 1), 0, n)])
    assert decide(claim).outcome != "refuted"


def test_a_limit_that_fails_only_for_a_moving_parameter_is_undecided():
    given = {n: S.Naturals, k: Range(1, n + 1)}
    assert "may move" in decide(Claim("fixed", Tends(k / n, 0, n), given)).summary
    assert decide(Claim("false", Tends(k / n, 1, n), given)).outcome == "refuted"


def test_an_impossible_hypothesis_on_another_symbol_is_an_error():
    with pytest.raises(InputError, match="no instance"):
        decide(Claim("vacuous", AtMost(x, x**2), {x: POSITIVE, y: POSITIVE}, [y < 0]))


@pytest.mark.parametrize(
    ("statement", "domain"),
    [
        (Eventually(NonDecreasing(-1 / x, x), x, 0), PUNCTURED),
        (BigO(Integral(1 / (Abs(t - 2) + 1 - sign(t - 2) ** 2), (t, 1, x)), log(x), x), POSITIVE),
    ],
    ids=str,
)
def test_the_limit_calculus_alone_does_not_prove_it(statement, domain):
    assert prove_limit(statement, {x: domain}, (), (), {}) is None


@pytest.mark.parametrize(
    "term",
    [
        floor(erf(n)),
        ceiling(1 / erf(n)),
        floor(BINOMIAL_TAIL + HALF),
        Min(BINOMIAL_TAIL, HALF),
        Piecewise((1, BINOMIAL_TAIL > HALF), (0, True)),
        Piecewise((1, (BINOMIAL_TAIL > HALF) & (x > 0)), (0, True)),
    ],
    ids=str,
)
def test_substitution_takes_no_decision_from_floats(term):
    assert substitute(term, {n: 100}).func is term.func


def test_neither_does_unfolding():
    error = quantity("error", [x], meaning="erf", definition=erf(x))
    assert isinstance(unfold(floor(error(100), evaluate=False)), floor)
