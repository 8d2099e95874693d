"""What the prover must prove, and what it must not."""

import pytest
from sympy import (
    Abs,
    Derivative,
    FiniteSet,
    Function,
    Integral,
    Interval,
    Max,
    Piecewise,
    Product,
    Range,
    S,
    Subs,
    Sum,
    Union,
    atan,
    binomial,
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
)

from tests.algebra.statements import (
    ALTERNATING,
    FROM_ONE,
    FROM_ZERO,
    HALF_LINE,
    OPEN_UNIT,
    POSITIVE,
    PROVABLE,
    REAL,
    UNIT,
    a,
    b,
    by_id,
    i,
    j,
    k,
    m,
    n,
    p,
    u,
    x,
    y,
)
from verify.claims import Antidifference, AtMost, Claim, Equal, Iff, Less, NonDecreasing, Split, Tends
from verify.methods.algebra import Facts, Proof, closed_form, prove, prover
from verify.methods.algebra.proofs import monotone, search
from verify.terms import quantity

UNKNOWN = Function("f")
MEASURED = quantity("measured", [x], meaning="known only through its evaluator", evaluate=lambda value: value)

UNPROVABLE = by_id(
    Claim("SymPy's alternating sum", Equal(Sum(ALTERNATING * (j - i) ** 2, (i, 0, j)), 0), {j: FROM_ONE}),
    Claim("SymPy's binomial tail", Equal(Sum(binomial(100, i) / 2**100, (i, 0, 60)), 0)),
    Claim("SymPy's gamma ratio", Less(gamma(10**20 + S(1) / 3) / gamma(10**20 + S(2) / 3), S(1) / 10**8)),
    Claim("SymPy's reversed sum", Equal(Sum(k, (k, 3, n)), n * (n + 1) / 2 - 3), {n: FROM_ZERO}),
    Claim("SymPy's limit of powers", Equal(Integral((b - 1) * u ** (b - 2), (u, 1, oo)), -1), {b: POSITIVE}),
    Claim("SymPy's limit at zero", Equal(Integral(u ** (b - 2), (u, 0, 1)), 1 / (b - 1)), {b: Interval.open(0, 1)}),
    Claim(
        "a captured index",
        Equal(Sum(i * k, (i, 1, n)), Sum(i**2, (i, 1, n))),
        {n: FROM_ONE, i: FROM_ONE, k: FiniteSet(i)},
    ),
    Claim("a huge power", Less((1 - S(1) / 1000) ** n, 0), {n: FiniteSet(10**7)}),
    Claim("a huge end", Less(Integral(2**u, (u, 0, 10**10)), 0)),
    Claim("a huge base case", Less(factorial(n), 2**n), {n: Range(10**8, 10**9)}),
    Claim("a huge row", Less(Sum(binomial(10**7, k), (k, 0, 10**7)), 0)),
    Claim("a huge shift", Less(2 ** (n + 10**10), 1), {n: FROM_ONE}),
    Claim("a cancelled pole", Equal((x**2 - 1) / (x - 1), x + 1), {x: POSITIVE}),
    Claim("a pole on both sides", AtMost(1 / x, 1 + 1 / x), {x: REAL}),
    Claim("a pole at a point", Equal(1 / (1 + 1 / x), x / (x + 1)), {x: FiniteSet(0, 1)}),
    Claim("a pole in a sum", Equal(Sum(1 / (k * (k - 1)), (k, 1, n)), 1 - 1 / n), {n: FROM_ONE}),
    Claim("an empty sum", Equal(Sum(1 / n, (k, 1, n)), 1), {n: FROM_ZERO}),
    Claim("an empty product", Equal(Product(k - 1, (k, 1, n)), 0), {n: FROM_ZERO}),
    Claim("the ratio one", Equal(Sum(p**k, (k, 0, n)), (1 - p ** (n + 1)) / (1 - p)), {p: UNIT, n: FROM_ZERO}),
    Claim("a divergent series", Equal(Sum(x**k, (k, 0, oo)), 1 / (1 - x)), {x: Interval.Ropen(-1, 1)}),
    Claim("divergent halves", AtMost(Sum(1 / k, (k, 1, oo)), Sum(2 / k, (k, 1, oo)))),
    Claim("a remainder that stays", Equal(Sum(1 / (k * (k + 1)), (k, 1, oo)), S.Half)),
    Claim("zero to the zero", Equal(x**n, 0), {x: FiniteSet(0), n: FROM_ZERO}),
    Claim(
        "the degree of the difference", Equal(Sum(ALTERNATING * i**k, (i, 0, j)), 0), {j: FROM_ONE, k: Range(0, j + 1)}
    ),
    Claim("a negative base", Equal(sqrt(x * y), sqrt(x) * sqrt(y)), {x: Interval(-2, -1), y: Interval(-2, -1)}),
    Claim("a root of a power", Equal((x**2) ** a, x ** (2 * a)), {x: REAL, a: POSITIVE}),
    Claim("a logarithm of a square", Equal(log(x**2), 2 * log(x)), {x: Interval(-2, -1)}),
    Claim("a pole of gamma", Equal(gamma(x + 1), x * gamma(x)), {x: HALF_LINE}),
    Claim("a negative top", Equal(binomial(n, k), binomial(n, n - k)), {n: S.Integers, k: FROM_ZERO}),
    Claim("past the top", Less(0, binomial(n, k)), {n: FROM_ZERO, k: FROM_ZERO}),
    Claim("a pole inside an integral", Equal(Integral(u**-2, (u, -1, 1)), -2)),
    Claim("a principal value", Equal(Integral(u / (1 + u**2), (u, -oo, oo)), 0)),
    Claim("an oscillating integral", Equal(Integral(sin(u), (u, 0, oo)), 1)),
    Claim("a jump of the arctangent", Equal(atan(x) + atan(1 / x), pi / 2), {x: Union(Interval(-2, -1), POSITIVE)}),
    Claim("a corner", Equal(Derivative(Abs(x), x), 1), {x: HALF_LINE}),
    Claim("a corner at a point", Equal(Subs(Derivative(Max(x, 0), x), x, 0), 0)),
    Claim("a vertical tangent", AtMost(0, Derivative(sqrt(x), x)), {x: HALF_LINE}),
    Claim("a missing branch", AtMost(0, Piecewise((1, x > 0), (2, x < 0))), {x: REAL}),
    Claim("a gap in the domain", NonDecreasing(-1 / x, x), {x: Union(Interval.open(-oo, 0), POSITIVE)}),
    Claim("a gap by hypothesis", NonDecreasing(x**3 - 3 * x, x), {x: REAL}, [AtMost(1, x**2)]),
    Claim("a sawtooth", NonDecreasing(x - floor(x), x), {x: REAL}),
    Claim("a factor that vanishes", Iff(AtMost(p * x, p), AtMost(x, 1)), {p: UNIT, x: REAL}),
    Claim("one implication", Iff(Equal(x**2, 1), Equal(x, 1)), {x: REAL}),
    Claim("sums that cross", Iff(Equal(Sum(1 / (k**2 + x), (k, 1, n)), 1), Less(x, -1)), {n: FROM_ONE, x: HALF_LINE}),
    Claim("a tight strict bound", Less(1 + x, exp(x)), {x: REAL}),
    Claim("a slow divergence", AtMost(harmonic(n), 50), {n: FROM_ONE}),
    Claim("a failed base case", AtMost(2**n, factorial(n)), {n: Range(3, oo)}),
    Claim("an unknown function", AtMost(0, UNKNOWN(x) ** 2), {x: REAL}),
    Claim("an opaque quantity", Less(MEASURED(x), MEASURED(x) + 1), {x: REAL}),
    Claim("a limit", Tends(1 / n, 0, n, oo), {n: FROM_ONE}),
    Claim("a wrong hint", Equal(Sum(k, (k, 1, n)), n**2), {n: FROM_ONE}, hints=[Antidifference((k - 1) ** 2, k)]),
)


def proof_of(claim: Claim) -> Proof | None:
    return prove(claim.statement, Facts.of(claim.given, claim.where), claim.hints)


@pytest.mark.parametrize("claim", PROVABLE.values(), ids=lambda claim: claim.id)
def test_a_true_statement_is_proved(claim: Claim) -> None:
    proof = proof_of(claim)
    assert proof is not None
    assert proof.steps


@pytest.mark.parametrize("claim", UNPROVABLE.values(), ids=lambda claim: claim.id)
def test_a_false_or_undefined_statement_is_not_proved(claim: Claim, monkeypatch: pytest.MonkeyPatch) -> None:
    """Without the sample points, which would turn most of these away before any tactic saw them."""
    for module in (search, monotone):
        monkeypatch.setattr(module, "observed_signs", lambda *_: frozenset())
    monkeypatch.setattr(prover, "_PROOF_STEPS", 1000)
    assert proof_of(claim) is None


def test_the_gamma_sum_has_its_closed_form() -> None:
    steps: list[str] = []
    facts = Facts.of({b: POSITIVE, m: FROM_ONE})
    closed = closed_form(Sum(gamma(b + j) / factorial(j), (j, 0, m - 1)), facts, steps=steps)
    assert closed == gamma(b + m) / (b * gamma(m))
    assert steps[0].endswith("by telescoping")


def test_a_closed_form_waits_for_its_condition() -> None:
    series = Sum(x**k, (k, 0, oo))
    assert closed_form(series, Facts.of({x: POSITIVE})) == series
    assert closed_form(series, Facts.of({x: OPEN_UNIT})).equals(1 / (1 - x))


def test_a_checked_hint_closes_a_sum() -> None:
    total, facts = Sum(harmonic(k), (k, 1, n)), Facts.of({n: FROM_ONE})
    assert closed_form(total, facts) == total
    assert closed_form(total, facts, [Antidifference(k * harmonic(k) - k, k)]).subs(n, 3) == S(13) / 3


def test_a_proof_reports_where_it_split() -> None:
    found = prove(Equal(Max(x, 2), (x + 2 + Abs(x - 2)) / 2), Facts.of({x: REAL}), [Split(x, [5])])
    assert found is not None
    assert set(found.splits[x]) == {2, 5}


def test_giving_up_takes_the_same_steps_each_time() -> None:
    def steps_spent() -> int:
        facts = Facts.of({x: POSITIVE})
        assert prove(AtMost(log(x), 30 * x ** (S(1) / 100)), facts) is None
        return facts.effort.spent

    assert steps_spent() == steps_spent()
