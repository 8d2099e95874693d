"""SymPy rewrites terms by a symbol's assumptions as it builds them, so these must hold wherever the symbol ranges."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from sympy import Basic, Dummy, Expr, Function, Integral, Product, Range, Set, Sum, Symbol, degree, oo

from verify.claims.domain import Domain, Span, spans
from verify.errors import InputError
from verify.terms import Mean, substitute

_StandIns: TypeAlias = Mapping[Symbol, Expr]
"""For each symbol, a term of which SymPy knows only what is true on the symbol's whole range."""

_PLAINEST = ("positive", "negative", "nonnegative", "nonpositive", "even", "odd", "prime", "integer", "nonzero")


def validate_assumptions(given: Mapping[Symbol, Domain], terms: Sequence[Expr]) -> None:
    stand_ins: dict[Symbol, Expr] = {}
    for symbol, domain in given.items():
        if isinstance(domain, Set):
            _require_integer_ends(symbol, domain, stand_ins)
            values = [_stand_in(span, stand_ins) for span in spans(domain)]
            _require(symbol, values, f"its domain {domain}")
            stand_ins[symbol] = values[0] if len(values) == 1 else _shared(values)
    for term in terms:
        if any(map(_is_declared, term.atoms(Symbol))):
            _validate_bound(term, stand_ins)


def _is_declared(symbol: Symbol) -> bool:
    return len(symbol.assumptions0) > 1 or not symbol.is_commutative


def _require(symbol: Symbol, values: Sequence[Expr], place: str) -> None:
    declared = symbol.assumptions0 if _is_declared(symbol) else {}
    unmet = [
        name for name, truth in declared.items() if any(getattr(each, f"is_{name}") is not truth for each in values)
    ]
    if unmet:
        name = min(unmet, key=lambda name: (not declared[name], name not in _PLAINEST, (*_PLAINEST, name).index(name)))
        shown = name if declared[name] else f"not {name}"
        raise InputError(f"the symbol {symbol} was declared {shown}, but {place} may be wider: use a plain symbol")


def _require_integer_ends(symbol: Symbol, domain: Set, stand_ins: _StandIns) -> None:
    """Range(0, n/2) would be read as ending at n/2 − 1, which drops a point when n is odd."""
    for end in (end for part in domain.atoms(Range) for end in (part.start, part.stop) if end.free_symbols):
        if not (end.has(Function, Sum, Product) or substitute(end, stand_ins).is_integer or _is_whole(end, stand_ins)):
            raise InputError(f"the range of {symbol} ends at {end}, which may not be an integer: use floor or ceiling")


def _is_whole(end: Expr, stand_ins: _StandIns) -> bool:
    """A polynomial in one integer, such as n(n + 1)/2, is whole if it is at more consecutive points than its degree."""
    symbol, *others = end.free_symbols
    if others or not (stand_ins.get(symbol, symbol).is_integer and end.is_polynomial(symbol)):
        return False
    return all(substitute(end, {symbol: point}).is_integer for point in range(degree(end, symbol) + 1))


def _stand_in(span: Span, stand_ins: _StandIns) -> Expr:
    lower, upper = (substitute(end, stand_ins) for end in (span.lower, span.upper))
    if span.is_point:
        return lower
    if span.integer and lower.is_integer and lower.is_nonnegative:
        return lower + Dummy(integer=True, nonnegative=True)
    signs = {
        "positive": lower.is_positive or (span.lower_open and lower.is_nonnegative),
        "nonnegative": lower.is_nonnegative,
        "negative": upper.is_negative or (span.upper_open and upper.is_nonpositive),
        "nonpositive": upper.is_nonpositive,
    }
    # One sign only: a range that is empty would have two that contradict each other.
    known = [name for name, holds in signs.items() if holds][:1]
    return Dummy(**dict.fromkeys(("integer" if span.integer else "real", *known), True))


def _shared(values: Sequence[Expr]) -> Expr:
    names = ("real", "integer", "positive", "nonnegative", "negative", "nonpositive")
    return Dummy(**{name: True for name in names if all(getattr(value, f"is_{name}") for value in values)})


def _validate_bound(node: Basic, stand_ins: _StandIns) -> None:
    if isinstance(node, Mean):
        value = Dummy(nonnegative=True)
        _require(node.variable, [value], "its range [0, 1] in a Mean")
        _validate_bound(node.body, {**stand_ins, node.variable: value})
    elif isinstance(node, Sum | Product | Integral):
        for variable, *ends in (limit for limit in reversed(node.limits) if len(limit) == 3):
            for end in ends:
                _validate_bound(end, stand_ins)
            values = [_stand_in(span, stand_ins) for span in _ranges(node, ends[0], ends[1], stand_ins)]
            _require(variable, values, f"its range from {ends[0]} to {ends[1]}")
            stand_ins = {**stand_ins, variable: values[0] if len(values) == 1 else _shared(values)}
        _validate_bound(node.function, stand_ins)
    else:
        for argument in node.args:
            _validate_bound(argument, stand_ins)


def _ranges(node: Expr, lower: Expr, upper: Expr, stand_ins: _StandIns) -> list[Span]:
    """An integral's limits may be in either order, and the values at them do not count."""
    if not isinstance(node, Integral):
        return [Span(lower, upper, integer=True)]
    forward = upper == oo or lower == -oo or substitute(upper - lower, stand_ins).is_nonnegative
    return [Span(lower, upper, True, True), *([] if forward else [Span(upper, lower, True, True)])]
