"""Ask algebra about an unproved pointwise statement where no sample reaches: at the ends of its domain.

ln ln x ≤ 10 is true at every point that anyone would try. If algebra shows that a statement fails, balls are asked
for a witness. Without one it is not refuted, but it may not pass either.
"""

from collections.abc import Iterator
from dataclasses import replace

from sympy import Expr, Integer, Piecewise, Symbol, oo

from verify.claims import AtMost, Equal, Eventually, Family, Less
from verify.claims.domain import spans
from verify.methods.landmarks import equations
from verify.methods.points import Reading, describe, read
from verify.methods.probes import Failure
from verify.methods.problem import Instance, Problem
from verify.methods.rungs import Approach, approaches
from verify.methods.sampling import samples
from verify.methods.symbolic import differs_at, disprove_at
from verify.terms import unfold

_PARAMETER_SAMPLES = 3
_FARTHEST_DOUBLING = 15
_FAR = Integer(10) ** 24


def failure_beyond_samples(problem: Problem, tie: Instance | None) -> Failure | None:
    """`tie` is an instance at which the sides overlapped."""
    if problem.has_family or problem.is_opaque or not isinstance(problem.statement, AtMost | Less | Equal):
        return None
    if tie is not None and isinstance(problem.statement, Equal) and differs_at(problem, tie):
        return Failure("Algebra finds that the sides differ, by less than the balls resolve")
    for approach in _approaches_to_ends(problem):
        if approach.at(_FAR) and disprove_at(approach.problem, approach.parameters, approach.side):
            fixed = "".join(f", at {name} = {value}" for name, value in describe(approach.parameters).items())
            end = f"{approach.statement.var} → {approach.statement.point}"
            return Failure(f"Algebra finds that it fails as {end}{fixed}", _witness(problem, approach))
    return None


def _approaches_to_ends(problem: Problem) -> Iterator[Approach]:
    for symbol, point in _ends(problem):
        limit = replace(problem, statement=Eventually(problem.statement, symbol, point))
        limit = replace(limit, tied={tied: values[:1] for tied, values in problem.tied.items()})
        for sample in samples(limit, _PARAMETER_SAMPLES, extremes=False):
            yield from approaches(limit, sample.instance)


def _ends(problem: Problem) -> Iterator[tuple[Symbol, Expr]]:
    """The open ends of each symbol, and the closed ones too if a term may jump there."""
    jumps = any(term.has(Piecewise) for term in map(unfold, problem.statement.terms()))
    tied = {*equations(problem), *problem.tied}
    for symbol, domain in problem.given.items():
        if symbol not in tied and not isinstance(domain, Family):
            for span in spans(domain):
                ends = ((span.lower, span.lower_open), (span.upper, span.upper_open))
                yield from ((symbol, end) for end, is_open in ends if is_open or jumps or end in (oo, -oo))


def _witness(problem: Problem, approach: Approach) -> tuple[Instance, Reading] | None:
    for doubling in range(_FARTHEST_DOUBLING + 1):
        if instance := approach.at(Integer(10) ** 2**doubling):
            reading = read(problem, problem.statement, instance)
            if reading.truth is False:
                return instance, reading
            if reading.truth is None:
                break
    return None
