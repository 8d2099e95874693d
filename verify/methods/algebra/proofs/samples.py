"""A few points of a domain. They only steer the search away from false goals, and prove nothing."""

from collections.abc import Iterator
from random import Random
from typing import Any

from flint import arb, fmpq
from sympy import Derivative, Expr, Integral, Product, Sum, Symbol, oo

from verify.errors import EvaluationError
from verify.methods.algebra.bounds import ABOVE, BELOW
from verify.methods.algebra.facts import Facts
from verify.methods.algebra.signs import ANY, NEGATIVE, POSITIVE, ZERO, Signs
from verify.numerics.balls import Number, exact_value, precision
from verify.numerics.evaluation import evaluate
from verify.terms import Mean, Quantity

_POINTS, _TRIES, _BITS = 14, 40, 96
_DISTANCES = [fmpq(1, 53), fmpq(2, 7), fmpq(5, 7), fmpq(8, 7), fmpq(17, 7), fmpq(41, 7), fmpq(131, 7)]
_SHARES = [fmpq(1, 53), fmpq(1, 7), fmpq(3, 8), fmpq(4, 7), fmpq(6, 7), fmpq(52, 53)]
_COUNTS = [0, 0, 1, 2, 3, 5, 12]
_LONGEST_SUM = 100


def observed_signs(term: Expr, facts: Facts) -> Signs:
    """The signs that the term certainly takes at the sample points."""

    def observed() -> Signs:
        if _is_slow(term):
            return frozenset()
        facts.effort.spend(3)
        points = facts.remembered("samples", lambda: list(_points(facts)))
        short = [point for point in points if not term.has(Sum, Product) or _is_small(point)]
        return frozenset().union(*(signs for point in short if len(signs := _sign_at(term, point)) == 1))

    return facts.remembered(("observed", term), observed)


def _is_slow(term: Expr) -> bool:
    return bool(term.has(Integral, Derivative, Mean, Quantity, oo))


def _is_small(point: dict[Symbol, Any]) -> bool:
    return all(abs(value) <= _LONGEST_SUM for value in point.values() if isinstance(value, int))


def _value(term: Expr, point: dict[Symbol, Any]) -> Number | None:
    try:
        with precision(_BITS):
            return evaluate(term, point)
    except EvaluationError:
        return None


def _sign_at(term: Expr, point: dict[Symbol, Any]) -> Signs:
    value = None if _is_slow(term) else _value(term, point)
    if value is None:
        return ANY
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else ZERO if value == 0 else ANY


def _points(facts: Facts) -> Iterator[dict[Symbol, Any]]:
    random, found = Random(0), 0
    for _ in range(_TRIES):
        facts.effort.spend()
        point = _point(facts, random)
        if point is not None and all(_admits(term, signs, point) for term, signs in facts.constraints):
            yield point
            found += 1
            if found == _POINTS or not point:
                return


def _admits(term: Expr, signs: Signs, point: dict[Symbol, Any]) -> bool:
    seen = _sign_at(term, point)
    return seen <= signs or (seen == ANY and signs == ZERO and _value(term, point) is not None)


def _point(facts: Facts, random: Random) -> dict[Symbol, Any] | None:
    point: dict[Symbol, Any] = {}
    for symbol in (symbol for symbol in facts.symbols if symbol not in facts.solved):
        ends: dict[int, list[fmpq]] = {BELOW: [], ABOVE: []}
        for bound in facts.bounds.get(symbol, ()):
            if (end := _value(bound.value, point)) is not None and arb(end).is_finite() and abs(arb(end)) < 1e30:
                ends[bound.side].append(exact_value(end) if isinstance(end, arb) else fmpq(end))
        lower, upper = max(ends[BELOW], default=None), min(ends[ABOVE], default=None)
        point[symbol] = (_integer if symbol in facts.integers else _real)(lower, upper, random)
    for symbol, term in facts.solved.items():
        point[symbol] = value = _value(term, point)
        if value is None or (symbol in facts.integers and not isinstance(value, int)):
            return None
    return point


def _real(lower: fmpq | None, upper: fmpq | None, random: Random) -> fmpq:
    if lower is not None and upper is not None:
        return lower + (upper - lower) * random.choice(_SHARES)
    distance = random.choice(_DISTANCES)
    return (
        lower + distance
        if lower is not None
        else upper - distance
        if upper is not None
        else distance * random.choice((1, -1))
    )


def _integer(lower: fmpq | None, upper: fmpq | None, random: Random) -> int:
    count = random.choice(_COUNTS)
    if lower is None:
        return count * random.choice((1, -1)) if upper is None else int(upper.floor()) - count
    least = int(lower.ceil())
    return least + count if upper is None else least + count % max(1, int(upper.floor()) - least + 1)
