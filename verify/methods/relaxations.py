"""Search two neighbours of an unproved inequality, for failures that hide from the plain search."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import Abs, Dummy, Expr, Interval, cos, oo, sin

from verify.claims import AtMost, Equal, Less
from verify.claims.domain import spans
from verify.methods.landmarks import equations
from verify.methods.points import admissible, read
from verify.methods.probes import Failure
from verify.methods.problem import Problem
from verify.methods.search import least_slack_counterexample
from verify.terms import unfold

_FAR_ANGLE = 1000
_WHOLE_TURN = Interval(0, 7)


def failure_when_relaxed(problem: Problem) -> Failure | None:
    if not isinstance(problem.statement, AtMost | Less) or problem.has_family or problem.is_hinted:
        return None
    return next(_on_edges(problem), None) or _at_free_phases(problem)


def _on_edges(problem: Problem) -> Iterator[Failure]:
    """The slack is often least where a hypothesis is tight, and a search cannot slide along that wall."""
    for bound in (each for each in problem.where if isinstance(each, AtMost | Less)):
        edge = replace(problem, where=tuple(Equal(*each.terms()) if each is bound else each for each in problem.where))
        if len(equations(edge)) > len(equations(problem)) and (found := least_slack_counterexample(edge)):
            reading = read(problem, problem.statement, found)
            confirmed = reading.truth is False and admissible(problem, found)
            yield Failure(f"It fails at the edge of the hypothesis {bound}", (found, reading) if confirmed else None)


def _at_free_phases(problem: Problem) -> Failure | None:
    """Far out, an angle at integers, or several angles, may come as close as one likes to any phases."""
    statement = problem.statement.map(unfold)
    endless = {
        symbol: span.integer
        for symbol, domain in problem.given.items()
        for span in spans(domain)
        if span.lower == -oo or span.upper == oo
    }
    arguments = {call.args[0] for term in statement.terms() for call in term.atoms(sin, cos)}
    angles = sorted(
        (each for each in arguments if each.free_symbols & set(endless) and each.free_symbols <= set(problem.given)),
        key=str,
    )
    if len(angles) < 2 and not any(endless.get(symbol) for angle in angles for symbol in angle.free_symbols):
        return None
    phases: dict[Expr, Dummy] = {angle: Dummy("phase") for angle in angles}
    freed = {wave(angle): wave(phase) for angle, phase in phases.items() for wave in (sin, cos)}
    relaxed = replace(
        problem,
        statement=statement.map(lambda term: term.xreplace(freed)),
        given={**problem.given, **dict.fromkeys(phases.values(), _WHOLE_TURN)},
        where=(*problem.where, *(AtMost(_FAR_ANGLE, Abs(angle)) for angle in angles)),
    )
    if least_slack_counterexample(relaxed):
        return Failure(f"It fails at some phases of {', '.join(map(str, angles))} that may be met far out")
    return None
