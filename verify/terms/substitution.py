"""Substitution that respects binders. SymPy's `subs` lets a sum's own index capture a symbol of the replacement."""

from collections.abc import Mapping, Sequence

import sympy
from sympy import Add, Basic, Derivative, Dummy, Expr, Integral, Product, Subs, Sum, Symbol, Tuple, sympify
from sympy.core.relational import Relational

from verify.terms.mean import Mean

ROUNDING = (sympy.floor, sympy.ceiling, sympy.frac, sympy.Mod)
_COMPARING = (
    Relational,
    sympy.Piecewise,
    sympy.And,
    sympy.Or,
    sympy.Max,
    sympy.Min,
    sympy.Abs,
    sympy.sign,
    sympy.Heaviside,
)
_BADLY_EVALUATED = (Sum, Product, Integral, sympy.gamma, sympy.factorial, sympy.binomial, sympy.beta, sympy.betainc)


def substitute(term: Expr, values: Mapping[Symbol, Expr | int]) -> Expr:
    """Replace free symbols all at once. SymPy evaluates as it rebuilds, so keep large numbers out of exponents."""
    live = {symbol: sympify(value, strict=True) for symbol, value in values.items() if term.has(symbol)}
    if not live:
        return term
    if isinstance(term, Symbol):
        return live[term]
    if isinstance(term, Sum | Product | Integral) and len(term.limits[-1]) == 3:
        *inner, (variable, lower, upper) = term.limits
        body = term.func(term.function, *inner) if inner else term.function
        body, variable = _under_binder(body, variable, live)
        return term.func(body, (variable, substitute(lower, live), substitute(upper, live)))
    if isinstance(term, Mean):
        return Mean(*_under_binder(term.body, term.variable, live), substitute(term.distribution, live))
    if isinstance(term, Subs) and len(term.variables) == 1:
        return Subs(*_under_binder(term.expr, term.variables[0], live), substitute(term.point[0], live))
    if isinstance(term, Derivative):
        return _in_derivative(term, live)
    return build(term.func, [substitute(argument, live) for argument in term.args])


def build(function: type, arguments: Sequence[Basic]) -> Basic:
    """The function of these arguments, without a decision that SymPy would take from floating-point values.

    It makes floor(erf(100)) 1, and the larger of 1/2 and a sum that is 0.98 comes out as 1/2.
    """
    if issubclass(function, ROUNDING):
        parts = (part for argument in arguments for part in Add.make_args(argument))
        guessed = any(part.is_number and not part.is_Rational and not part.is_Atom for part in parts)
    else:
        guessed = issubclass(function, _COMPARING) and any(
            call.is_number for argument in arguments for call in argument.atoms(*_BADLY_EVALUATED)
        )
    return function(*arguments, evaluate=False) if guessed else function(*arguments)


def _under_binder(body: Expr, variable: Symbol, values: Mapping[Symbol, Basic]) -> tuple[Expr, Symbol]:
    inside = {symbol: value for symbol, value in values.items() if symbol != variable}
    if any(value.has(variable) for value in inside.values()):
        inside[variable] = Dummy(variable.name, **variable.assumptions0)
    return substitute(body, inside), inside.get(variable, variable)


def _in_derivative(term: Derivative, values: Mapping[Symbol, Basic]) -> Expr:
    """A variable of differentiation is both bound and free: differentiate in a fresh one, then go to the point."""
    touched = [
        variable
        for variable in dict(term.variable_count)
        if variable in values or any(value.has(variable) for value in values.values())
    ]
    fresh = {variable: Dummy(variable.name, **variable.assumptions0) for variable in touched}
    orders = [
        Tuple(fresh.get(variable, variable), substitute(order, values)) for variable, order in term.variable_count
    ]
    result = Derivative(substitute(term.expr, {**values, **fresh}), *orders)
    for variable, dummy in fresh.items():
        result = Subs(result, dummy, values.get(variable, variable))
    return result
