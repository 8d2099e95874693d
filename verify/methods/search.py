"""Look for a counterexample where an inequality has the least slack. The search only proposes: balls confirm."""

import math
import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from flint import arb, fmpq
from sympy import Symbol, oo

from verify.claims import AtMost, Less
from verify.claims.domain import Span, spans
from verify.errors import EvaluationError
from verify.methods.landmarks import equations
from verify.methods.points import admissible, is_pointwise
from verify.methods.problem import Instance, Problem
from verify.numerics.balls import exact_value, precision
from verify.numerics.evaluation import SEED, evaluate

_FARTHEST = 120.0
"""Coordinates are logarithmic, so this reaches e^±120 of an edge."""

_NOWHERE = 1e300


class _Found(Exception):
    def __init__(self, instance: Instance) -> None:
        self.instance = instance


def least_slack_counterexample(problem: Problem) -> Instance | None:
    """An admissible instance at which the inequality fails, if minimising its slack leads to one."""
    if not isinstance(problem.statement, AtMost | Less) or problem.has_family or problem.is_sampled:
        return None
    solved = equations(problem)
    tied = {**solved, **problem.tied}
    free = [symbol for symbol in problem.given if symbol not in tied]
    if not free or (problem.is_costly and problem.is_hinted):
        return None
    scan, steps = (12, 20) if problem.is_costly else (60, 60) if problem.has_sums else (160, 110)
    generator = random.Random(0)
    pieces = max(map(len, [*(spans(problem.given[symbol]) for symbol in free), *solved.values()]))
    try:
        with precision(128 if problem.is_costly else 320):
            for piece in range(min(pieces, 4)):
                branch = {symbol: (values[piece % len(values)],) for symbol, values in solved.items()}
                slacks = _slacks(problem, free, {**branch, **problem.tied}, piece)
                starts = [[generator.gauss(0, generator.choice((1, 3, 12))) for _ in free] for _ in range(scan)]
                scanned = [(slacks(start), start) for start in starts]
                for measure in (0, 1):
                    _descend(slacks, measure, scanned, steps * len(free), 1 if problem.is_costly else 3)
    except _Found as found:
        return found.instance
    return None


def _descend(
    slacks: Callable[[Sequence[float]], tuple[float, float]],
    measure: int,
    scanned: list[tuple[tuple[float, float], list[float]]],
    steps: int,
    attempts: int,
) -> None:
    from scipy.optimize import minimize

    ranked = sorted((slack[measure], start) for slack, start in scanned if slack[measure] < _NOWHERE)
    for start in _valleys(ranked)[:attempts]:
        simplex = [start, *([x + 0.3 * (axis == place) for place, x in enumerate(start)] for axis in range(len(start)))]
        options = {"maxfev": steps, "xatol": 1e-12, "fatol": 0, "initial_simplex": simplex}
        minimize(lambda point: slacks(point)[measure], start, method="Nelder-Mead", options=options)


def _valleys(ranked: list[tuple[float, list[float]]]) -> list[list[float]]:
    """The points lower than their neighbours. The lowest overall often all run to one edge where the sides meet."""
    points = [point for _, point in ranked]
    valleys = []
    for rank, point in enumerate(points):
        nearest = sorted(range(len(points)), key=lambda other: math.dist(point, points[other]))[: 2 * len(point) + 3]
        if min(nearest) == rank:
            valleys.append(point)
    return sorted(valleys, key=lambda point: max(map(abs, point)) > 12)


def _slacks(
    problem: Problem, free: list[Symbol], tied: dict[Symbol, Any], piece: int
) -> Callable[[Sequence[float]], tuple[float, float]]:
    """From coordinates to the relative and the absolute slack, raising `_Found` at a counterexample."""
    statement = problem.statement
    assert isinstance(statement, AtMost | Less)
    ranges = {symbol: (each := spans(problem.given[symbol]))[piece % len(each)] for symbol in free}
    bounds = [each for each in problem.where if is_pointwise(each) and isinstance(each, AtMost | Less)]
    widest = 5.0 if problem.has_sums or problem.is_costly else _FARTHEST

    def slacks(coordinates: Sequence[float]) -> tuple[float, float]:
        scope: dict[Symbol, Any] = {SEED: problem.seed}
        position = dict(zip(free, coordinates, strict=True))
        try:
            for symbol in problem.given:
                scope[symbol] = (
                    evaluate(tied[symbol][0], scope)
                    if symbol in tied
                    else _place(ranges[symbol], max(-widest, min(widest, position[symbol])), scope)
                )
            if any(evaluate(bound.left, scope) > evaluate(bound.right, scope) for bound in bounds):
                return _NOWHERE, _NOWHERE
            left, right = arb(evaluate(statement.left, scope)), arb(evaluate(statement.right, scope))
        except EvaluationError:
            return _NOWHERE, _NOWHERE
        if left > right:
            instance = {symbol: tied[symbol][0] if symbol in tied else scope[symbol] for symbol in problem.given}
            if admissible(problem, instance):
                raise _Found(instance)
        if not left < right:
            return _NOWHERE, _NOWHERE
        ratio = abs((right / left).log()) if left * right > 0 else right - left + 1000
        return _logarithm(ratio), _logarithm(right - left)

    return slacks


def _logarithm(value: arb) -> float:
    return max(-_NOWHERE, min(_NOWHERE, float(value.abs_upper().log())))


def _place(span: Span, coordinate: float, scope: dict[Symbol, Any]) -> int | fmpq:
    """Map the real line onto a span, logarithmically near its ends."""
    lower, upper = (None if end in (oo, -oo) else _rational(evaluate(end, scope)) for end in (span.lower, span.upper))
    stretch = _rational(math.exp(coordinate))
    if lower is not None and upper is not None:
        value = lower + (upper - lower) * stretch / (1 + stretch)
    elif lower is not None or upper is not None:
        value = upper - stretch if lower is None else lower + stretch
    else:
        value = _rational(math.sinh(coordinate))
    return int((value + fmpq(1, 2)).floor()) if span.integer or value.q == 1 else value


def _rational(value: Any) -> fmpq:
    if isinstance(value, float):
        # Thirteen digits keep a witness readable, and still find a minimum to 10⁻²⁶.
        return fmpq(*Fraction(f"{value:.12e}").as_integer_ratio())
    return exact_value(value) if isinstance(value, arb) else fmpq(value)
