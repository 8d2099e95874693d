"""Choose the instances at which a statement is evaluated: where counterexamples hide, and the same on every run."""

import itertools
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sympy import Expr, Integer, Rational, Symbol, ceiling, floor, oo, sympify

from verify.claims import Family, Instances
from verify.claims.domain import Span, spans
from verify.methods.landmarks import equations, landmarks
from verify.methods.points import admissible
from verify.methods.problem import Instance, Problem, domain_symbols

_NEAR, _VERY_NEAR = Rational(1, 10**4), Rational(1, 10**30)
_FRACTIONS = [Rational(*pair) for pair in ((1, 2), (2, 7), (9, 10), (1, 10), (3, 4), (1, 3), (99, 100), (1, 100))]
_DISTANCES = [Rational(*pair) for pair in ((1, 1), (1, 2), (7, 3), (2, 1), (1, 10), (10, 1), (5, 7), (9, 2), (31, 1))]
_TRIES_PER_INSTANCE = 30


@dataclass(frozen=True)
class Candidate:
    """A value to try. An `extreme` one may be past the evaluator's limits, and is then left out and counted."""

    value: Any
    extreme: bool = False


@dataclass(frozen=True)
class Sample:
    instance: Instance
    extreme: bool = False
    hinted: bool = False


def samples(
    problem: Problem, count: int, splits: Mapping[Symbol, Sequence[Expr]] | None = None, *, extremes: bool = True
) -> Iterator[Sample]:
    """Every hinted instance and every family member, with default values of the other symbols: about `count` in all.

    A limit's own variable is left out, and so is the check of whatever depends on it: the ladder does both.
    """
    marks, tied = landmarks(problem), {**equations(problem), **problem.tied}
    symbols = [symbol for symbol in problem.given if symbol != problem.limit_variable]
    grids = [hint.values for hint in problem.hinted(Instances) if set(hint.values) & set(symbols)] or [{}]
    seen: set[tuple[Any, ...]] = set()
    for grid in grids:
        fixed: dict[Symbol, Sequence[Any]] = {}
        free: dict[Symbol, list[Candidate]] = {}
        for symbol in symbols:
            domain = problem.given[symbol]
            if isinstance(domain, Family):
                fixed[symbol] = grid.get(symbol, domain.members)
            elif symbol in tied or symbol in grid:
                fixed[symbol] = tied.get(symbol) or [sympify(value, strict=True) for value in grid[symbol]]
            else:
                special = [*(splits or {}).get(symbol, ()), *marks[symbol]]
                pool = (each for span in spans(domain) for each in _candidates(problem, span, special))
                free[symbol] = [each for each in dict.fromkeys(pool) if extremes or not each.extreme]
        share = math.ceil(count / len(grids) / max(1, math.prod(map(len, fixed.values()))))
        # At least one instance for each case boundary and its two sides, however small the share.
        share = max(share, *(3 * len(points) + 1 for symbol, points in (splits or {}).items() if symbol in free), 1)
        for turn, chosen in enumerate(itertools.product(*fixed.values())):
            found = 0
            for picks in itertools.islice(
                _combinations(list(free.values()), turn * share), share * _TRIES_PER_INSTANCE
            ):
                values = {
                    **dict(zip(fixed, chosen, strict=True)),
                    **dict(zip(free, (p.value for p in picks), strict=True)),
                }
                instance = {symbol: values[symbol] for symbol in symbols}
                key = tuple(instance.values())
                if key not in seen and admissible(problem.written_out(instance), _settled(problem, instance)):
                    seen.add(key)
                    yield Sample(instance, any(pick.extreme for pick in picks), hinted=bool(grid) and not free)
                    if (found := found + 1) == share:
                        break


def _settled(problem: Problem, instance: Instance) -> Instance:
    """The part of an instance that does not move with the limit's variable."""
    moving = {problem.limit_variable}
    for symbol, value in instance.items():
        if moving & (domain_symbols(problem.given[symbol]) | getattr(value, "free_symbols", set())):
            moving.add(symbol)
    return {symbol: value for symbol, value in instance.items() if symbol not in moving}


def _combinations(pools: list[list[Candidate]], offset: int) -> Iterator[tuple[Candidate, ...]]:
    """Each candidate once, then the corners made of the first few, then the rest of the product in a seeded order."""
    if not all(pools):
        return
    longest = max(map(len, pools), default=1)
    for index in range(offset, offset + longest):
        yield tuple(pool[(index + 2 * place) % len(pool)] for place, pool in enumerate(pools))
    if len(pools) > 1:
        yield from itertools.product(*(pool[: max(2, 7 - len(pools))] for pool in pools))
        generator, size = random.Random(offset), math.prod(map(len, pools))
        for code in generator.sample(range(min(size, 2**62)), min(size, 5000)):
            picks = []
            for pool in pools:
                code, index = divmod(code, len(pool))
                picks.append(pool[index])
            yield tuple(picks)


def _candidates(problem: Problem, span: Span, special: Sequence[Expr]) -> Iterator[Candidate]:
    """Edges and case splits come first, since a costly statement gets only the first few."""
    if span.is_point:
        yield Candidate(span.lower)
        return
    ends = [(end, inward) for end, inward in ((span.lower, 1), (span.upper, -1)) if end not in (oo, -oo)]
    starts = ends or [(Integer(0), 1), (Integer(0), -1)]
    pool = _integers(problem, starts, special) if span.integer else _reals(span, starts, special)
    for candidate in pool:
        outside = candidate.value.is_Rational and any(
            end.is_Rational and (room := (candidate.value - end) * inward) <= 0 and (room < 0 or is_open)
            for end, inward, is_open in ((span.lower, 1, span.lower_open), (span.upper, -1, span.upper_open))
        )
        if not outside:
            yield candidate


def _integers(problem: Problem, starts: list[tuple[Expr, int]], special: Sequence[Expr]) -> Iterator[Candidate]:
    def steps(*distances: int, extreme: bool = False) -> Iterator[Candidate]:
        return (Candidate(start + inward * step, extreme) for step in distances for start, inward in starts)

    yield from steps(0, 1, 2)
    for point in special:
        whole = point if point.is_Symbol else floor(point)
        yield from map(Candidate, (whole, whole + 1, point - 1 if point.is_Symbol else ceiling(point) - 1))
    yield from steps(6, 3, 4, 5, 12, 7, 8, 9, 10, 11, 23, 40)
    yield from steps(100, 301, extreme=True)
    if not problem.has_sums:
        yield from steps(10**3, 10**6 + 1, 10**12, 10**30 + 1, 10**100, extreme=True)
    if len(problem.given) == 1 and not problem.is_costly:
        yield from steps(*range(13, 40 if problem.has_sums else 130))


def _reals(span: Span, starts: list[tuple[Expr, int]], special: Sequence[Expr]) -> Iterator[Candidate]:
    bounded = span.lower != -oo and span.upper != oo
    width = span.upper - span.lower if bounded else Integer(1)
    yield from (Candidate(start) for start, _ in starts)
    for point in special:
        yield from map(Candidate, (point, point + Rational(1, 8), point - Rational(1, 8)))
    if bounded:
        yield from (Candidate(span.lower + width * fraction) for fraction in _FRACTIONS)
    else:
        yield from (Candidate(start + inward * distance) for distance in _DISTANCES for start, inward in starts)
    yield from map(Candidate, map(Integer, (0, 1, -1)))
    for offset in (_NEAR, _VERY_NEAR):
        yield from (Candidate(start + inward * width * offset, True) for start, inward in starts)
        centres = [*special, span.lower + width / 2 if bounded else Integer(1)]
        yield from (Candidate(point + side * offset, True) for point in centres for side in (1, -1))
    if not bounded:
        far = (Rational(10**power * 8, 7) for power in (2, 4, 12, 30, 100))
        yield from (Candidate(start + inward * distance, True) for distance in far for start, inward in starts)
