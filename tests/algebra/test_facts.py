"""Signs, zeros and cases on a domain."""

import pytest
from sympy import (
    Abs,
    Expr,
    Interval,
    Range,
    S,
    Union,
    binomial,
    exp,
    factorial,
    floor,
    gamma,
    harmonic,
    log,
    oo,
    pi,
    sqrt,
)

from tests.algebra.statements import FROM_ONE, OPEN_UNIT, POSITIVE, REAL, a, b, c, k, n, x, y
from verify.claims import AtMost, Equal, Less, Statement
from verify.claims.domain import Span
from verify.methods.algebra import Facts

GIVEN = {a: POSITIVE, b: POSITIVE, c: OPEN_UNIT, x: REAL, y: Interval(0, c), n: FROM_ONE, k: Range(0, n + 1)}


@pytest.mark.parametrize(
    ("term", "is_positive"),
    [
        (1 / (b + 1) - 1 / (b + 2), True),
        (b - 1, False),
        (1 - y, True),
        (y, False),
        (c - y**2, True),
        (x**4 - 3 * x + 3, True),
        (x**4 - 3 * x + 2, False),
        (x**2 - a * x + a**2, True),
        (1 - c**b, True),
        (1 - c**x, False),
        (1 + a / 2 - sqrt(1 + a), True),
        (log(n + 1) - log(n), True),
        (log(n), False),
        (1 - y + y * exp(x), True),
        (floor(a) + 1 - a, True),
        (n - k, False),
        (1 / x**2, False),
        (pi - S(333) / 106, True),
        (pi - S(355) / 113, False),
    ],
    ids=str,
)
def test_signs(term: Expr, is_positive: bool) -> None:
    assert Facts.of(GIVEN).positive(term) == is_positive


@pytest.mark.parametrize(
    ("term", "is_zero"),
    [
        (a ** (1 / (b + 1)) / a ** (1 / (b + 2)) - a ** (1 / ((b + 1) * (b + 2))), True),
        (6**x - 2 ** (x + 1) * 3 ** (x - 1) * 3 / 2, True),
        (log(a * b**2 / 4) - log(a) - 2 * log(b / 2), True),
        (gamma(b + n + 1) / factorial(n) - (b + n) * gamma(b + n) / gamma(n) / n, True),
        (binomial(2 * n, n) - 4**n * gamma(n + S.Half) / sqrt(pi) / factorial(n), True),
        (binomial(n, k) - binomial(n, n - k), True),
        (harmonic(n + 1) - harmonic(n) - 1 / (n + 1), True),
        ((sqrt(a + 1) - 1) * (sqrt(a + 1) + 1) - a, True),
        ((-1) ** (n + 2 * k) + (-1) ** (3 * n + 1), True),
        (sqrt(x**2) - x, False),
        (y ** (b - 1) * y - y**b, False),
        (1 + exp(-1000) - 1, False),
    ],
    ids=str,
)
def test_zeros(term: Expr, is_zero: bool) -> None:
    assert Facts.of(GIVEN).zero(term) == is_zero


@pytest.mark.parametrize(
    ("hypothesis", "term"),
    [
        (Less(1, a), a ** (b + 1) - a),
        (Less(a * b, 1), 1 / a - b),
        (Less(Abs(x), 1), 1 - x),
        (AtMost(2, log(n)), n - 7),
        (Less(k, n), n - k - S.Half),
        (Equal(x, a + b), x - a),
    ],
    ids=str,
)
def test_a_hypothesis_is_used_and_needed(hypothesis: Statement, term: Expr) -> None:
    assert Facts.of(GIVEN, [hypothesis]).positive(term)
    assert not Facts.of(GIVEN).positive(term)


def test_integers() -> None:
    facts = Facts.of(GIVEN)
    assert facts.integer(n * (n + 1) / 2)
    assert not facts.integer(n * (n + 2) / 2)
    assert not facts.integer(2 ** (k - 1))


def test_a_union_is_taken_piece_by_piece() -> None:
    facts = Facts.of({b: Union(OPEN_UNIT, Interval.open(1, oo))})
    assert facts.defined(1 / (b - 1))
    assert not facts.defined(log(b - 1))


def test_cases_are_the_feasible_ones_and_solve_the_equality() -> None:
    facts = Facts.of(GIVEN)
    assert [case.reduce(b + n) for _, case in facts.cases(b - 1)] == [b + n, n + 1, b + n]
    assert [label for label, _ in facts.cases(n - 1)] == ["n - 1 = 0", "n - 1 > 0"]
    assert [label for label, _ in facts.cases(2 * n - 3)] == ["2*n - 3 < 0", "2*n - 3 > 0"]


def test_contradictions() -> None:
    facts = Facts.of(GIVEN)
    assert facts.assume(Less(c, y)).contradictory
    assert facts.within(n, Span(S(3), S(4), True, True, integer=True)).contradictory
    assert not facts.assume(AtMost(c, y)).contradictory
