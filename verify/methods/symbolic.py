"""Hand a problem to algebra, in plain symbols and with its quantities unfolded, for a bounded time."""

from collections.abc import Mapping
from typing import Any

from sympy import Add, Basic, Dummy, Expr, Integral, Set, Sum, Symbol

from verify.claims import Asymptotic, Equal, Eventually, Statement
from verify.methods.algebra import Facts, Proof, closed_form, prove
from verify.methods.asymptotics import Disproof, disprove_limit, prove_limit
from verify.methods.budget import attempt
from verify.methods.points import exact_values, is_pointwise, sign
from verify.methods.problem import Instance, Problem, Splits
from verify.terms import GAP, Mean, Quantity, substitute, unfold

_CPU_SECONDS = 12
"""Far above what any proof here takes, so that a slower machine reaches the same verdict."""


def prove_everywhere(problem: Problem, splits: Splits) -> Proof | None:
    """A proof on the whole domain. There is none over a family, whose members are only a sample.

    `splits` receives the case boundaries of a limit even if there is no proof, since its truth often ends at one.
    """
    if problem.has_family or problem.is_opaque:
        return None
    statement = problem.statement.map(unfold)
    where = [hypothesis.map(unfold) for hypothesis in problem.where if is_pointwise(hypothesis)]
    if isinstance(statement, Asymptotic | Eventually):
        return attempt(lambda: prove_limit(statement, problem.given, where, problem.hints, splits), _CPU_SECONDS)
    return attempt(lambda: prove(statement, Facts.of(problem.given, where), problem.hints), _CPU_SECONDS)


def prove_at(problem: Problem, parameters: Instance) -> bool | None:
    """The truth of an asymptotic statement at one instance of its parameters, if algebra finds it."""

    def work() -> bool | None:
        statement = _specialised(problem, parameters)
        if statement is None:
            return None
        domain = {statement.var: _domain(problem, parameters)}
        if prove_limit(statement, domain, (), (), {}):
            return True
        sides = (1, -1) if statement.point.is_finite else (-1 if statement.point > 0 else 1,)
        disproved = all(disprove_limit(statement, problem.statement, domain[statement.var], side) for side in sides)
        return False if disproved else None

    return attempt(work, _CPU_SECONDS)


def disprove_at(problem: Problem, parameters: Instance, side: int) -> Disproof | None:
    def work() -> Disproof | None:
        statement = _specialised(problem, parameters)
        if statement is None:
            return None
        return disprove_limit(statement, problem.statement, _domain(problem, parameters), side)

    return attempt(work, _CPU_SECONDS)


def differs_at(problem: Problem, instance: Instance) -> bool:
    """Whether the sides of an equation are proved to differ at an instance."""
    assert isinstance(problem.statement, Equal)
    equation = problem.statement.map(unfold)

    def work() -> bool:
        facts = Facts.of(problem.given, problem.where)
        difference = facts.simplified(closed_form(equation.right - equation.left, facts))
        # Without a closed form this would only repeat, at great cost, what the balls have tried.
        return not (problem.is_costly and difference.has(Integral, Sum)) and sign(problem, difference, instance) != 0

    return bool(attempt(work, _CPU_SECONDS))


def _values(problem: Problem, parameters: Instance) -> tuple[dict[Symbol, Expr], dict[Symbol, Any]]:
    """The parameters that are terms, and those that are members of a family."""
    values = exact_values(parameters)
    members = {symbol: value for symbol, value in values.items() if not isinstance(value, Basic)}
    return {symbol: value for symbol, value in values.items() if symbol not in members}, members


def _domain(problem: Problem, parameters: Instance) -> Set:
    domain: Set = problem.given[problem.limit_variable]
    return domain.subs(_values(problem, parameters)[0])


def _specialised(problem: Problem, parameters: Instance) -> Asymptotic | Eventually | None:
    """The statement in its own variable alone, if every quantity has a closed form or a definition here."""
    terms, members = _values(problem, parameters)
    statement: Statement = problem.statement.map(lambda term: _closed(substitute(term, terms), members))
    assert isinstance(statement, Asymptotic | Eventually)
    opaque = statement.free_symbols != {statement.var} or any(term.has(Quantity) for term in statement.terms())
    return None if opaque else statement


def _closed(term: Expr, members: Mapping[Symbol, Any]) -> Expr:
    def write_out(node: Expr) -> Expr:
        if isinstance(node, Mean):
            distribution, gap = members[node.distribution], Dummy("x")
            body = substitute(node.body, {node.variable: 1 - gap}) * substitute(distribution.density, {GAP: gap})
            atoms = (mass * substitute(node.body, {node.variable: 1 - at}) for at, mass in distribution.atoms)
            return Add(Integral(body, (gap, 0, 1)) if body != 0 else 0, *atoms)
        form = node.closed_form and node.closed_form(*(members.get(each, each) for each in node.args))
        if form is None and node.definition is None:
            return node
        return _closed(node.unfolded() if form is None else form, members)

    return term.replace(lambda node: isinstance(node, Quantity | Mean), write_out)
