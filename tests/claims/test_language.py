"""Claims refuse bad input where it is written, terms substitute without capture, and enclosures round outwards."""

from decimal import Decimal
from fractions import Fraction
from functools import reduce

import pytest
from flint import arb, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import (
    Derivative,
    FiniteSet,
    ImmutableMatrix,
    Integral,
    Interval,
    Piecewise,
    Range,
    S,
    Sum,
    Symbol,
    gamma,
    oo,
    symbols,
)

from verify import (
    AtMost,
    BigO,
    Bits,
    Claim,
    Equal,
    Erratum,
    Eventually,
    Family,
    Iff,
    InputError,
    Instances,
    Ladder,
    Less,
    Mean,
    NonDecreasing,
    Tends,
    quantity,
)
from verify.claims.domain import domain_text
from verify.numerics.enclosure import Enclosure
from verify.numerics.evaluation import evaluate
from verify.terms import substitute, unfold

k, t, x, P = symbols("k t x P")
positive = Symbol("p", positive=True)
whole, even = Symbol("n", integer=True), Symbol("m", even=True)
REALS = {x: S.Reals}


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Claim("a", AtMost(x, k), REALS), "k has no domain"),
        (lambda: Claim("a", AtMost(x, 1), REALS, where=[k > 0]), "k has no domain"),
        (lambda: Claim("a", AtMost(x, 0.5), REALS), "float 0.5"),
        (lambda: Claim("a", AtMost(x, 1), {x: Interval(0, 0.5)}), "float 0.5"),
        (lambda: Claim("a", AtMost(x, "__import__('os')"), REALS), "not a SymPy expression"),
        (lambda: Claim("a", x == x + 1, REALS), "not a statement"),
        (lambda: Claim("a", Equal((1 - x) / (1 - x), 1), REALS), "both sides are 1"),
        (lambda: Claim("a", Iff(x < 1, x < 1), REALS), "nothing to check"),
        (lambda: Claim("a", AtMost(x, 1), {x: (0, 1)}), "must be a SymPy set"),
        (lambda: Claim("a", AtMost(x, 1), {x: Interval(1, 0)}), "empty"),
        (lambda: Claim("a", AtMost(x, 1), {x: S.Complexes}), "not supported"),
        (lambda: Claim("a", AtMost(x, k), {x: Interval(0, k), k: S.Naturals}), "must come before"),
        (lambda: Claim("a", AtMost(0, positive), {positive: S.Reals}), "declared positive"),
        (lambda: Claim("a", AtMost(0, positive), {Symbol("p"): S.Reals}), "another symbol of that name"),
        (lambda: Claim("a", Tends(x + 1, x, x, oo), REALS), "use Equivalent"),
        (lambda: Claim("a", Eventually(Tends(1 / x, 0, x), x), REALS), "Eventually takes"),
        (lambda: Claim("", AtMost(x, 1), REALS), "id"),
        (lambda: Claim("a", Less(Sum(k**-2, (k, 1, oo)), oo)), "uses oo as a number"),
        (lambda: Claim("a", AtMost(0, Piecewise((oo, x <= 0), (x, True))), REALS), "uses oo as a number"),
        (lambda: Claim("a", BigO(x, oo, x), REALS), "uses oo as a number"),
        (lambda: Claim("a", AtMost(0, k), {k: S.Reals, **REALS}, [NonDecreasing(k * x, x)]), "neither a comparison"),
        (lambda: Claim("a", AtMost(k, 0), {k: S.Reals, **REALS}, [Tends(x**k, 0, x)]), "neither a comparison"),
        (lambda: Claim("a", Equal(Integral(abs(positive), (positive, -1, 1)), 0)), "declared positive"),
        (lambda: Claim("a", Equal(Integral(positive, (positive, 1, x)), 0), REALS), "declared positive"),
        (lambda: Claim("a", Equal(Sum(positive, (positive, 0, 3)), 6)), "declared positive"),
        (lambda: Claim("a", Equal(Integral(whole, (whole, 0, 1)), 1)), "declared integer"),
        (lambda: Claim("a", AtMost(0, positive), {x: S.Naturals, positive: Interval(-x, x)}), "declared positive"),
        (lambda: Claim("a", AtMost(0, even), {even: S.Naturals}), "declared even"),
        (lambda: Claim("a", AtMost(k, x), {x: S.Naturals, k: Range(0, x / 2)}), "may not be an integer"),
        (lambda: Claim("a", AtMost(x, 1), {x: FiniteSet(oo)}), "not a real number"),
        (lambda: Claim("a", AtMost(reduce(lambda term, _: 1 / (1 + term), range(40), x), 1), REALS), "nested"),
        (lambda: Claim("a", AtMost(ImmutableMatrix([[x], [1]]), 1), REALS), "not a SymPy expression"),
        (lambda: Claim("a", AtMost(x, 1), REALS, hints=Bits(60)), "`hints` must be a list"),
        (lambda: Claim("a", AtMost(x, 1), REALS, rests_on=["lemma"]), "`rests_on` must be a list"),
        (lambda: Claim("a", AtMost(x, 1), REALS, source="B.2"), "`source` must be a Source"),
        (lambda: Erratum(explanation="", witness={x: 0.5}), "float 0.5"),
        (lambda: Instances({x: [0.5]}), "float 0.5"),
        (lambda: Instances({x: 1}), "list of values"),
        (lambda: Claim("a", AtMost(x, 1), REALS, hints=[Instances({x: ["1"]})]), "not a SymPy expression"),
        (lambda: Claim("a", AtMost(x, 1), {x: Family("numbers", [0.5])}), "float 0.5"),
        (lambda: Claim("a", AtMost(Mean(k, k, x), 1), REALS), "must be a Family"),
        (lambda: Claim("a", Equal(Integral(x, x), 1), REALS), "needs both of its limits"),
        (lambda: Claim(AtMost(x, 1), REALS), "id is one line"),
        (lambda: Bits(0), "positive integer"),
        (lambda: Ladder(10, 0), "positive number"),
    ],
)
def test_a_malformed_claim_is_refused_in_one_line(build, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        build()
    assert "\n" not in str(refusal.value)


def test_assumptions_that_the_ranges_bear_out_are_accepted():
    index = Symbol("i", integer=True, positive=True)
    given = {whole: S.Naturals0, x: Interval.open(0, 1), positive: Interval(x, 1), k: Range(whole, 2**whole + 1)}
    term = Sum(index, (index, whole + 1, oo)) + Integral(positive, (positive, x, 1))
    assert Claim("a", AtMost(term, positive), given).given == given


@pytest.mark.parametrize(
    ("domain", "text"),
    [
        (Range(k, oo), "{k, k + 1, …}"),
        (Interval.Lopen(0, 1) | FiniteSet(3), "{3} ∪ (0, 1]"),
        (S.Naturals & Interval(2, oo), "{2, 3, …}"),
        (S.Integers - FiniteSet(0), "{…, -1} ∪ {1, 2, …}"),
    ],
)
def test_domains_print_as_mathematics(domain, text):
    assert domain_text(domain) == text


@pytest.mark.parametrize(
    ("term", "value"),
    [(Sum(k * t, (t, 1, 3)), 6 * 5), (Integral(k * t, (t, 0, 2)), 2 * 5), (Derivative(k**2 * t, k), 2 * 5 * 2)],
    ids=str,
)
def test_substitution_captures_nothing(term, value):
    assert arb(evaluate(substitute(term, {k: k - t}), {k: 7, t: 2})).contains(value)


def test_a_mean_binds_its_variable():
    assert substitute(Mean(x * k, x, P), {x: 1, k: x}).free_symbols == {x, P}


def test_a_quantity_is_not_mistaken_for_the_function_it_is_named_after():
    own = quantity("gamma", [k], meaning="a sum", definition=Sum(t, (t, 1, k)))
    assert not own(5).has(gamma)
    assert own(5).evalf() == own(5)
    assert evaluate(unfold(own(t)), {t: 4}) == 10


@settings(derandomize=True, max_examples=200)
@given(st.fractions(), st.integers(-400, 400), st.booleans())
def test_an_enclosure_contains_its_value_and_is_narrow(fraction, exponent, as_ball):
    value = fraction * Fraction(10) ** exponent
    exact = fmpq(value.numerator, value.denominator)
    enclosure = Enclosure.of(arb(exact) if as_ball else exact)
    lower, upper = Fraction(Decimal(enclosure.lower)), Fraction(Decimal(enclosure.upper))
    assert lower <= value <= upper
    assert upper - lower <= abs(value) / 10**14


@pytest.mark.parametrize(
    ("lower", "upper", "text"),
    [
        ("1.23449", "1.23451", "1.2345"),
        ("1.1", "1.9", "[1.1, 1.9]"),
        ("1234000", "1234400", "1.234e+6"),
        ("5", "5", "5"),
    ],
)
def test_an_enclosure_shows_only_correct_digits(lower, upper, text):
    assert str(Enclosure(lower, upper)) == text
