"""Balls check that a term does not decrease by comparing it at a point and a step further on."""

from dataclasses import replace

from sympy import Expr, Rational, S, Symbol, oo

from verify.claims import AtMost, Eventually, Less, NonDecreasing, Statement
from verify.claims.domain import spans
from verify.methods.problem import Problem, domain_symbols
from verify.terms import substitute


def as_comparison(problem: Problem) -> Problem:
    """A `NonDecreasing` problem, also under `Eventually`, as an `AtMost` with one more symbol. Others are unchanged."""
    outer = problem.statement
    inner = outer.statement if isinstance(outer, Eventually) else outer
    if not isinstance(inner, NonDecreasing):
        return problem
    variable, later = inner.var, Symbol(f"{inner.var}′")

    def at_later(term: Expr) -> Expr:
        return substitute(term, {variable: later})

    where: list[Statement] = [each.map(at_later) for each in problem.where if variable in each.free_symbols]
    for symbol, domain in problem.given.items():
        # A symbol whose range moves with the variable has to lie in it at both points.
        for span in spans(domain) if variable in domain_symbols(domain) else ():
            sides = ((span.lower, symbol, span.lower_open), (symbol, span.upper, span.upper_open))
            bounds = [(Less if strict else AtMost)(low, high) for low, high, strict in sides]
            where.extend(bound.map(at_later) for bound in bounds if variable in bound.free_symbols)
    comparison = AtMost(inner.term, at_later(inner.term))
    return replace(
        problem,
        statement=replace(outer, statement=comparison) if isinstance(outer, Eventually) else comparison,
        given={**problem.given, later: problem.given[variable]},
        where=(*problem.where, *where),
        tied={later: _steps_near(outer, problem) if _nears_point(outer, variable) else _steps(problem, variable)},
    )


def _nears_point(statement: Statement, variable: Symbol) -> bool:
    return isinstance(statement, Eventually) and statement.var == variable and statement.point != oo


def _steps_near(statement: Statement, problem: Problem) -> tuple[Expr, ...]:
    """Both points have to near the limit, so a step is a share of the distance from it. The last one crosses it."""
    assert isinstance(statement, Eventually)
    variable = statement.var
    if statement.point == -oo:
        whole = all(span.integer for span in spans(problem.given[variable]))
        return (variable + 1,) if whole else (variable + Rational(1, 2**40), variable + 1, variable / 2)
    return tuple(variable + abs(variable - statement.point) * share for share in (Rational(1, 2**40), S.Half, 2))


def _steps(problem: Problem, variable: Symbol) -> tuple[Expr, ...]:
    """The first step is the shortest: the search follows it, and so looks for a negative slope."""
    pieces = spans(problem.given[variable])
    jumps = [span.lower for span in pieces[1:] if not span.lower_open]
    across = tuple(variable + abs(start - variable) for start in jumps)
    if all(span.integer for span in pieces):
        return (variable + 1, *across)
    if problem.is_costly:
        return (variable + (abs(variable) + 1) / 2**20, variable + Rational(1, 7), *across)
    slope = variable + abs(variable) / 2**40 + Rational(1, 2**200)
    return (slope, variable + Rational(1, 7), variable + 1, variable + 2 * abs(variable) + 3, *across)
