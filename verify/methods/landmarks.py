"""The values of a symbol at which a statement changes character: case splits, poles and the edges of hypotheses."""

from collections.abc import Iterable, Iterator

from sympy import (
    Abs,
    Expr,
    Heaviside,
    KroneckerDelta,
    Max,
    Min,
    Piecewise,
    Poly,
    Pow,
    Symbol,
    gamma,
    log,
    pi,
    roots,
    sign,
    sympify,
    together,
)
from sympy.core.relational import Relational
from sympy.functions.elementary.trigonometric import TrigonometricFunction

from verify.claims import Comparison, Equal, Iff, Split
from verify.methods.problem import Problem, domain_symbols
from verify.methods.solving import solutions

_MOST_OPERATIONS = 40


def landmarks(problem: Problem) -> dict[Symbol, list[Expr]]:
    """For each symbol, values in terms of the symbols before it."""
    found: dict[Symbol, list[Expr]] = {symbol: [] for symbol in problem.given}
    for hint in problem.hinted(Split):
        found.get(hint.symbol, []).extend(sympify(point, strict=True) for point in hint.points)
    for term in sorted(set(critical_terms(problem)), key=str):
        for symbol, zero in zeros(term, problem.given):
            # A parameter stays fixed in a limit, unless its own domain moves with the variable.
            if problem.limit_variable not in zero.free_symbols - domain_symbols(problem.given[symbol]):
                found[symbol].append(zero)
    return {symbol: list(dict.fromkeys(values)) for symbol, values in found.items()}


def equations(problem: Problem) -> dict[Symbol, tuple[Expr, ...]]:
    """The symbols that a hypothesis such as p + q = 1 fixes, and their values. Sampling would never meet one."""
    gaps = (each.left - each.right for each in problem.where if isinstance(each, Equal))
    solved = (zeros(gap, problem.given) or solutions(gap, problem.given) for gap in gaps)
    return {pairs[0][0]: tuple(value for _, value in pairs) for pairs in solved if pairs}


def critical_terms(problem: Problem) -> Iterator[Expr]:
    statement = problem.statement
    for each in (*problem.where, *((statement.first, statement.second) if isinstance(statement, Iff) else ())):
        if isinstance(each, Comparison):
            yield each.left - each.right
    for term in problem.terms():
        for piecewise in term.atoms(Piecewise):
            yield from (relation.lhs - relation.rhs for relation in piecewise.atoms(Relational))
        yield from (extreme.args[0] - other for extreme in term.atoms(Max, Min) for other in extreme.args[1:])
        yield from (call.args[0] for call in term.atoms(Abs, sign, Heaviside, log, gamma))
        yield from (call.args[0] - call.args[1] for call in term.atoms(KroneckerDelta))
        yield from (call.args[0] - 1 for call in term.atoms(log))
        yield from (power.base for power in term.atoms(Pow))
        for call in term.atoms(TrigonometricFunction):
            yield from (call.args[0] - pi / 2, call.args[0] - pi)


def zeros(term: Expr, order: Iterable[Symbol]) -> list[tuple[Symbol, Expr]]:
    """The zeros of a term in the last of its symbols, where it is a rational function of that one."""
    symbols = [symbol for symbol in order if symbol in term.free_symbols]
    if not symbols or len(symbols) != len(term.free_symbols) or term.count_ops() > _MOST_OPERATIONS:
        return []
    numerator, last = together(term).as_numer_denom()[0], symbols[-1]
    if not numerator.is_polynomial(last) or any(power.exp.is_Integer and power.exp > 12 for power in term.atoms(Pow)):
        return []
    polynomial = Poly(numerator, last)
    if not 1 <= polynomial.degree() <= (12 if len(symbols) == 1 else 1):
        return []
    found = roots(polynomial, cubics=False, quartics=False)
    return [(last, zero) for zero in sorted(found, key=str) if zero.is_real is not False]
