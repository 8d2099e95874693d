"""Where a term vanishes, by undoing the functions around a symbol. These are only places to look at."""

from collections.abc import Iterable

from sympy import (
    Abs,
    Dummy,
    Expr,
    Poly,
    Pow,
    Rational,
    S,
    Symbol,
    acos,
    asin,
    cos,
    exp,
    factor,
    log,
    pi,
    roots,
    sin,
    together,
)
from sympy.polys.polyerrors import BasePolynomialError

_MOST_OPERATIONS, _MOST_FACTORED = 60, 16
_HIGHEST_DEGREE = 6
_LARGEST_EXPONENT = 100


def solutions(term: Expr, order: Iterable[Symbol]) -> list[tuple[Symbol, Expr]]:
    """Some zeros of a term in the last of its symbols. One may be no real number, or no zero."""
    symbols = [symbol for symbol in order if symbol in term.free_symbols]
    if not symbols or len(symbols) != len(term.free_symbols) or term.count_ops() > _MOST_OPERATIONS:
        return []
    if any(power.exp.is_Rational and abs(power.exp) > _LARGEST_EXPONENT for power in term.atoms(Pow)):
        return []
    try:
        found = dict.fromkeys(_solve(term, symbols[-1]) or _solve(_factored(term), symbols[-1]))
    except (BasePolynomialError, TypeError, ValueError, NotImplementedError):
        return []  # SymPy fails in these ways on a term that is odd, and nothing rests on the answer.
    return [(symbols[-1], zero) for zero in found if not zero.has(S.NaN, S.ComplexInfinity, S.ImaginaryUnit)]


def _factored(term: Expr) -> Expr:
    """SymPy takes exp(100·x) for a polynomial of degree 100 in exp(x), so only small numbers may go in."""
    small = all(max(abs(number.p), number.q) <= _LARGEST_EXPONENT for number in term.atoms(Rational))
    return factor(term) if small and len(term.free_symbols) == 1 and term.count_ops() <= _MOST_FACTORED else term


def _solve(term: Expr, symbol: Symbol) -> list[Expr]:
    numerator = together(term).as_numer_denom()[0]
    if numerator.is_Mul:
        return [zero for part in numerator.args if part.has(symbol) for zero in _solve(part, symbol)]
    kernels = _kernels(numerator, symbol)
    if len(kernels) != 1:
        return []
    kernel, unknown = kernels.pop(), Dummy()
    written = numerator.xreplace({kernel: unknown})
    if written.has(symbol) or not written.is_polynomial(unknown):
        return []
    polynomial = Poly(written, unknown)
    if not 1 <= polynomial.degree() <= _HIGHEST_DEGREE:
        return []
    # Some callers follow only the first, and a domain is more often positive than negative.
    found = roots(polynomial, cubics=False, quartics=False)
    values = sorted(found, key=lambda root: (root.could_extract_minus_sign(), str(root)))
    if kernel == symbol:
        return values
    return [zero for value in values for gap in _undone(kernel, value, symbol) for zero in _solve(gap, symbol)]


def _kernels(term: Expr, symbol: Symbol) -> set[Expr]:
    """The parts with the symbol, of which the term is a polynomial."""
    if not term.has(symbol):
        return set()
    if term.is_Add or term.is_Mul or (term.is_Pow and term.exp.is_Integer and term.exp > 0):
        return set().union(*(_kernels(argument, symbol) for argument in term.args))
    return {term}


def _undone(kernel: Expr, value: Expr, symbol: Symbol) -> list[Expr]:
    """Terms that vanish where the kernel has this value."""
    argument = kernel.args[0]
    match kernel:
        case exp():
            return [argument - log(value)]
        case log():
            return [argument - exp(value)]
        case Pow() if not kernel.exp.has(symbol) and (value == 0 or abs(kernel.exp.as_coeff_Mul()[0]) > S.One / 100):
            return [argument if value == 0 else argument - value ** (1 / kernel.exp)]
        case Pow() if not argument.has(symbol):
            return [kernel.exp - log(value) / log(argument)]
        case Abs():
            return [argument - value, argument + value]
        case sin():
            return [argument - asin(value), argument - pi + asin(value)]
        case cos():
            return [argument - acos(value), argument + acos(value)]
    return []
