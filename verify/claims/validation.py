"""Refuse a malformed claim where it is written, with one line that names the cause."""

from collections.abc import Iterable, Mapping, Sequence

from sympy import Add, Basic, Expr, Function, Integral, Mul, Piecewise, Pow, Product, Set, Sum, Symbol, nan, oo, zoo

from verify.claims.assumptions import validate_assumptions
from verify.claims.domain import Domain, Family, spans
from verify.claims.statements import (
    Asymptotic,
    BigO,
    Comparison,
    Equivalent,
    Eventually,
    Iff,
    NonDecreasing,
    Statement,
    as_term,
    refuse_floats,
    refuse_inexact,
)
from verify.errors import InputError
from verify.terms import Mean


def validate_id(identifier: object) -> None:
    if not isinstance(identifier, str) or not identifier.strip() or not identifier.isprintable():
        raise InputError(f"a claim's id is one line of text, not {identifier!r}")


def validate(
    statement: Statement, given: Mapping[Symbol, Domain], where: Sequence[Statement], *, checked: bool
) -> None:
    """A claim that is not `checked` may have hypotheses that no method could use."""
    _validate_domains(given)
    used = statement.free_symbols.union(*(hypothesis.free_symbols for hypothesis in where))
    for symbol in sorted(used - set(given), key=str):
        twin = " (`given` has another symbol of that name)" if str(symbol) in map(str, given) else ""
        raise InputError(f"the symbol {symbol} has no domain in `given`{twin}")
    for part in statement.conjuncts():
        _validate_shape(part)
    for hypothesis in where if checked else ():
        _validate_hypothesis(hypothesis, statement)
    for part in (*statement.conjuncts(), *where):
        _validate_terms(part)
    terms = [term for part in (statement, *where) for term in part.terms()]
    for binder in (binder for term in terms for binder in term.atoms(Integral, Mean)):
        if isinstance(binder, Mean) and not isinstance(given.get(binder.distribution), Family):
            raise InputError(f"{binder.distribution} is the distribution of a Mean, so its domain must be a Family")
        if isinstance(binder, Integral) and any(len(limits) != 3 for limits in binder.limits):
            raise InputError(f"{binder} needs both of its limits")
    validate_assumptions(given, terms)


def validate_values(given: Mapping[Symbol, Domain], values: Iterable[tuple[Symbol, object]]) -> None:
    """Those of a hint or a witness. Only a family's member may be something other than a term."""
    for symbol, value in values:
        if isinstance(given.get(symbol), Set):
            as_term(value)


def _validate_domains(given: Mapping[Symbol, Domain]) -> None:
    if not isinstance(given, Mapping):
        raise InputError("`given` maps each symbol to its domain")
    earlier: set[Symbol] = set()
    for symbol, domain in given.items():
        if not isinstance(symbol, Symbol):
            raise InputError(f"`given` has the key {symbol!r}, which is not a symbol")
        if not isinstance(domain, Set | Family):
            raise InputError(f"the domain of {symbol} must be a SymPy set, such as Interval(0, 1), not {domain!r}")
        if isinstance(domain, Family) and not isinstance(domain.members, Sequence):
            raise InputError(f"the members of the family of {symbol} must be a list")
        if not (domain.members if isinstance(domain, Family) else spans(domain)):
            raise InputError(f"the domain of {symbol} is empty")
        if isinstance(domain, Family):
            refuse_inexact(domain.members)
        else:
            refuse_floats(domain)
            for later in domain.free_symbols - earlier:
                raise InputError(f"the domain of {symbol} uses {later}, which must come before it in `given`")
            for point in (span.lower for span in spans(domain) if span.is_point):
                if not isinstance(point, Expr) or point.is_real is False or point is nan:
                    raise InputError(f"the domain of {symbol} holds {point}, which is not a real number")
        earlier.add(symbol)


def _validate_hypothesis(hypothesis: Statement, statement: Statement) -> None:
    """One that no method can test at an instance would be passed over, and a true claim refuted."""
    variables = {part.var for part in statement.conjuncts() if isinstance(part, Asymptotic | Eventually)}
    is_own_limit = isinstance(hypothesis, Asymptotic | Eventually) and hypothesis.var in variables
    if not (is_own_limit or isinstance(hypothesis, Comparison | Iff)):
        raise InputError(f"the hypothesis {hypothesis} is neither a comparison nor a limit in the statement's variable")


def _validate_terms(statement: Statement) -> None:
    if any(term.has(nan, zoo) for term in statement.terms()):
        raise InputError(f"{statement} holds a term that is undefined as written")
    values = list(statement.terms())
    if isinstance(statement, Asymptotic | Eventually):
        values.remove(statement.point)
    if isinstance(statement, Asymptotic) and not isinstance(statement, Equivalent | BigO):
        values = [statement.left, *([] if statement.right in (oo, -oo) else [statement.right])]
    if any(map(_takes_infinity, values)):
        raise InputError(f"{statement} uses oo as a number: state a finite bound, or a limit with Tends")


def _takes_infinity(term: Basic) -> bool:
    """As a value, and not as the end of a range or in a condition."""
    if isinstance(term, Sum | Product | Integral):
        return _takes_infinity(term.function)
    if isinstance(term, Piecewise):
        return any(_takes_infinity(value) for value, _ in term.args)
    if isinstance(term, Add | Mul | Pow | Function):
        return any(map(_takes_infinity, term.args))
    return term in (oo, -oo)


def _validate_shape(statement: Statement) -> None:
    match statement:
        case Comparison() | Asymptotic() if statement.left == statement.right:
            raise InputError(f"both sides are {statement.left} once SymPy has built them, so there is nothing to check")
        case Asymptotic() | Eventually() if statement.var in statement.point.free_symbols:
            raise InputError(f"the point of the limit uses its own variable {statement.var}")
        case Asymptotic() if not isinstance(statement, Equivalent | BigO):
            if statement.var in statement.right.free_symbols:
                raise InputError(f"the limit {statement.right} uses the variable {statement.var}: use Equivalent")
        case Iff():
            if not (isinstance(statement.first, Comparison) and isinstance(statement.second, Comparison)):
                raise InputError("Iff takes two comparisons")
            if statement.first == statement.second:
                raise InputError("both sides of Iff are the same, so there is nothing to check")
        case Eventually():
            if not isinstance(statement.statement, Comparison | NonDecreasing | Iff):
                raise InputError("Eventually takes comparisons, NonDecreasing or Iff")
            _validate_shape(statement.statement)
