"""Pointwise statements: where counterexamples hide, and what each grade takes."""

import pytest
from flint import arb
from sympy import (
    Eq,
    FiniteSet,
    Function,
    Interval,
    Max,
    Piecewise,
    Range,
    Rational,
    S,
    Sum,
    cos,
    exp,
    floor,
    log,
    oo,
    pi,
    sin,
    sqrt,
    symbols,
)

from verify import (
    And,
    AtMost,
    Bits,
    Claim,
    Equal,
    Erratum,
    Family,
    Iff,
    Instances,
    Less,
    NonDecreasing,
    Within,
    quantity,
)
from verify.errors import InputError
from verify.methods import decide as deciding
from verify.methods.algebra import Proof
from verify.methods.decide import decide
from verify.numerics.confidence import confidence_ball
from verify.numerics.evaluation import evaluate

i, n, p, q, x, y = symbols("i n p q x y")
POSITIVE, UNIT = Interval.open(0, oo), Interval.open(0, 1)
DOMAINS = {n: S.Naturals, p: UNIT, q: UNIT, x: POSITIVE, y: S.Reals}
TINY = Rational(1, 10**9)
DIVERGENCE = p * log(p / q) + (1 - p) * log((1 - p) / (1 - q))


def verdict_of(statement, domains=None, **options):
    used = statement.free_symbols | set(domains or ())
    return decide(
        Claim("test", statement, {s: d for s, d in (DOMAINS | (domains or {})).items() if s in used}, **options)
    )


def hidden(term):
    return quantity("hidden", [x], meaning="a test function", evaluate=lambda value: evaluate(term, {x: value}))(x)


@pytest.mark.parametrize(
    "statement",
    [
        Equal(1 + exp(-1000), 1),
        Equal(x + exp(-(10**6)), x),
        Equal(sqrt(y**2), y),
        Equal((y**2 - 1) / (y - 1), y + 1),
        Equal((y**4 - 4) / (y**2 - 2), y**2 + 2),
        Less(log(x), x - 1),
        AtMost(n**2, 2**n),
        AtMost(Rational(69220062756, 10**11), x**x),
        AtMost(exp(-(10**6) * (p - Rational(37, 100) * sqrt(2)) ** 2), S.Half),
        AtMost((2 + TINY) * (p - q) ** 2, DIVERGENCE),
        AtMost(log(log(x + 3)), 10),
        AtMost(Sum(1 / i, (i, 1, n)), 20),
        NonDecreasing(n**2 - n**3 / 10**150, n),
        AtMost(-50, log(p)),
        AtMost(Piecewise((1, Eq(y, Rational(17, 3))), (0, True)), S.Half),
        AtMost(TINY, (n - 4321) ** 2),
        NonDecreasing(x - (1 + TINY) * sin(x), x),
        NonDecreasing(x - floor(x), x),
        NonDecreasing((n - 2) ** 2, n),
        Iff(Less(x, 1), AtMost(x**2, 1)),
    ],
    ids=str,
)
def test_a_hidden_counterexample_is_found(statement):
    verdict = verdict_of(statement)
    assert verdict.status == "refuted (proved)"
    assert verdict.witness is not None


@pytest.mark.parametrize(
    "statement",
    [
        AtMost(log(x), x - 1),
        AtMost(2 * (p - q) ** 2, DIVERGENCE),
        AtMost(Rational(69220062755, 10**11), x**x),
        AtMost(0, sin(pi * p) * Max(p, q)),
        NonDecreasing(x - sin(x), x),
        Iff(AtMost(x, 1), AtMost(x**2, 1)),
    ],
    ids=str,
)
def test_its_true_neighbour_holds(statement):
    assert verdict_of(statement).outcome == "holds"


@pytest.mark.parametrize(
    "statement",
    [AtMost(log(log(x + 3)), 100), Equal(sin(x) ** 2 + cos(x) ** 2, 1 + exp(-exp(20) - x))],
    ids=str,
)
def test_a_failure_that_no_ball_shows_still_does_not_pass(statement):
    assert verdict_of(statement).outcome != "holds"


def test_a_witness_overrules_a_wrong_proof(monkeypatch):
    monkeypatch.setattr(deciding, "prove_everywhere", lambda *_: Proof(("a wrong step",), {}))
    assert verdict_of(AtMost(n**2, 2**n)).outcome == "refuted"


def test_a_family_is_never_proved():
    assert verdict_of(AtMost(y, y**2 + 1), {y: Family("numbers", [S(1), S(2)])}).status == "holds (certified)"


def test_overlap_is_not_order():
    grid = Instances({x: [2]})
    assert verdict_of(AtMost(hidden(exp(x)), exp(x)), hints=[grid]).outcome == "undecided"
    assert verdict_of(AtMost(hidden(exp(x)), exp(x)), hints=[grid, Bits(60)]).status == "holds (certified)"
    assert verdict_of(Less(hidden(exp(x)), exp(x)), hints=[grid, Bits(60)]).outcome == "undecided"


def test_close_agreement_never_refutes():
    both = Iff(Equal(hidden(exp(x)), exp(x + 10 ** -S(100))), Less(1, x))
    assert verdict_of(both, hints=[Instances({x: [1]}), Bits(60)]).outcome == "undecided"


def test_a_wide_ball_is_not_an_equality():
    vague = quantity("vague", [x], meaning="about one", evaluate=lambda _: arb(1, 1e-6))
    assert verdict_of(Equal(vague(x), 1)).outcome == "undecided"


def test_an_unknown_function_is_named():
    verdict = verdict_of(AtMost(Function("mystery")(x), Function("mystery")(x) + 1))
    assert verdict.outcome == "undecided"
    assert "mystery" in verdict.summary


def test_hypotheses_are_met_even_when_they_are_equations():
    assert verdict_of(AtMost(p * q, Rational(1, 4)), where=[Eq(p + q, 1)]).outcome == "holds"
    assert verdict_of(Less(p * q, Rational(1, 4)), where=[Eq(p + q, 1)]).outcome == "refuted"


def test_a_point_where_another_range_is_empty_refutes_nothing():
    assert verdict_of(And(Less(1, n), Less(i, n)), {i: Range(1, n)}).outcome == "holds"


def test_a_claim_without_instances_is_an_error():
    with pytest.raises(InputError, match="no instance"):
        verdict_of(AtMost(x, 1), where=[x**2 < -x])


@pytest.mark.parametrize(("value", "outcome"), [(3, "refuted"), (1, "undecided"), (-1, "undecided"), (5, "undecided")])
def test_a_witness_must_meet_the_hypotheses_and_break_the_conclusion(value, outcome):
    finding = Erratum(explanation="", witness={y: value})
    verdict = verdict_of(AtMost(y**2, y), {y: FiniteSet(1, 3, 5)}, where=[y < 4], finding=finding)
    assert verdict.outcome == outcome


@pytest.mark.parametrize(
    ("mean", "stderr", "status"),
    [
        (1.001, 1e-4, "holds (statistical)"),
        (1.01, 1e-4, "refuted (statistical)"),
        (1.0049, 1e-4, "undecided"),
        (1.0, 6e-4, "undecided"),
    ],
)
def test_an_interval_must_lie_well_inside_its_margin(mean, stderr, status):
    sample = quantity("sample", [n], meaning="", evaluate=lambda _, seed: confidence_ball(mean, stderr), sampled=True)
    assert verdict_of(Within(sample(n), 1, Rational(1, 200)), hints=[Instances({n: [1]})]).status == status
