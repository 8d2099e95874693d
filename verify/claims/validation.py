"""Refuse a malformed claim where it is written, with one line that names the cause."""

from collections.abc import Mapping, Sequence

from sympy import Interval, S, Set, Symbol, nan, oo, zoo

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
    refuse_floats,
)
from verify.errors import InputError

_SETS_OF_ASSUMPTIONS = {
    "positive": Interval.open(0, oo),
    "nonnegative": Interval(0, oo),
    "negative": Interval.open(-oo, 0),
    "nonpositive": Interval(-oo, 0),
    "integer": S.Integers,
}


def validate(identifier: str, statement: Statement, given: Mapping[Symbol, Domain], where: Sequence[Statement]) -> None:
    if not isinstance(identifier, str) or not identifier.strip() or not identifier.isprintable():
        raise InputError(f"a claim's id is one line of text, not {identifier!r}")
    try:
        _validate_domains(given)
        used = statement.free_symbols.union(*(hypothesis.free_symbols for hypothesis in where))
        for symbol in sorted(used - set(given), key=str):
            twin = " (`given` has another symbol of that name)" if str(symbol) in map(str, given) else ""
            raise InputError(f"the symbol {symbol} has no domain in `given`{twin}")
        for part in statement.conjuncts():
            _validate_shape(part)
    except InputError as error:
        raise InputError(f"claim {identifier}: {error}") from None


def _validate_domains(given: Mapping[Symbol, Domain]) -> None:
    if not isinstance(given, Mapping):
        raise InputError("`given` maps each symbol to its domain")
    earlier: set[Symbol] = set()
    for symbol, domain in given.items():
        if not isinstance(symbol, Symbol):
            raise InputError(f"`given` has the key {symbol!r}, which is not a symbol")
        if not isinstance(domain, Set | Family):
            raise InputError(f"the domain of {symbol} must be a SymPy set, such as Interval(0, 1), not {domain!r}")
        if not (domain.members if isinstance(domain, Family) else spans(domain)):
            raise InputError(f"the domain of {symbol} is empty")
        if isinstance(domain, Set):
            refuse_floats(domain)
            for later in domain.free_symbols - earlier:
                raise InputError(f"the domain of {symbol} uses {later}, which must come before it in `given`")
            _validate_assumptions(symbol, domain)
        earlier.add(symbol)


def _validate_assumptions(symbol: Symbol, domain: Set) -> None:
    """SymPy has already used a symbol's assumptions to rewrite the terms, so the domain may not be wider."""
    for name, assumed in _SETS_OF_ASSUMPTIONS.items():
        if not symbol.assumptions0.get(name):
            continue
        if assumed is S.Integers:
            wider = not all(span.integer for span in spans(domain))
        else:
            wider = not domain.free_symbols and not all(
                Interval(span.lower, span.upper, span.lower_open, span.upper_open).is_subset(assumed)
                for span in spans(domain)
            )
        if wider:
            raise InputError(f"the symbol {symbol} was declared {name}, but its domain {domain} is wider")


def _validate_shape(statement: Statement) -> None:
    if any(term.has(nan, zoo) for term in statement.terms()):
        raise InputError(f"{statement} holds a term that is undefined as written")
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
