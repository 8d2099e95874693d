"""The value of a SymPy term, exactly or as a ball that contains it.

A term is compiled once into closures that read an environment. SymPy never computes a value.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial, reduce
from typing import Any, TypeAlias

import sympy as sp
from flint import arb, fmpq

from verify.errors import Undefined, Unresolved, Unsupported
from verify.numerics import elementary, special
from verify.numerics.arithmetic import hull, multiply, power, power_of_one_plus, tidy
from verify.numerics.balls import Number
from verify.numerics.conditions import compile_condition
from verify.numerics.functions import CONSTANTS, FUNCTIONS, OF_PI_TIMES
from verify.terms import Mean, Quantity

Environment: TypeAlias = Mapping[sp.Symbol, Any]
"""Each symbol's number, or the member of a family that it stands for."""

Compiled: TypeAlias = Callable[[Any], Number]
_Compiler: TypeAlias = Callable[[sp.Expr], Compiled]

SEED = sp.Dummy("seed")
"""The key of an environment under which sampled quantities find their seed."""

CACHED_TERMS = 20_000
_REMEMBERED = sp.Dummy("remembered")


def evaluate(term: sp.Expr, env: Environment) -> Number:
    """The value at the ambient precision, valid over the whole of every ball in `env`.

    Raises `Undefined` if there is certainly no finite real value, `Unresolved` if narrower balls or more precision
    may give one, and `Unsupported` otherwise.
    """
    return compiled(term)(env)


@lru_cache(CACHED_TERMS)
def compiled(term: sp.Expr) -> Compiled:
    return _compile(sp.sympify(term, strict=True), compiled)


@lru_cache(CACHED_TERMS)
def depends(term: sp.Basic, variable: sp.Symbol) -> bool:
    return variable in term.free_symbols


def along(term: sp.Expr, variable: sp.Symbol, env: Environment) -> Callable[[Number], Number]:
    """The term as a function of one variable. Its parts without that variable are computed at most once."""
    body, scope = _compiled_along(term, variable), dict(env)
    scope[_REMEMBERED] = {}

    def at(value: Number) -> Number:
        scope[variable] = value
        return body(scope)

    return at


@lru_cache(CACHED_TERMS)
def _compiled_along(term: sp.Expr, variable: sp.Symbol) -> Compiled:
    def compile_part(part: sp.Expr) -> Compiled:
        if part.is_Atom:
            return compiled(part)
        return _compile(part, compile_part) if depends(part, variable) else _once(compiled(part))

    return compile_part(term)


def _once(part: Compiled) -> Compiled:
    def remembered(scope: Environment) -> Number:
        known = scope[_REMEMBERED]
        if part not in known:
            known[part] = part(scope)
        return known[part]

    return remembered


def _compile(term: sp.Expr, inner: _Compiler) -> Compiled:
    if isinstance(term, sp.Symbol):
        return _symbol(term)
    if isinstance(term, sp.Rational):
        number = int(term.p) if term.q == 1 else fmpq(int(term.p), int(term.q))
        return lambda _: number
    if term in CONSTANTS:
        constant = CONSTANTS[term]
        return lambda _: constant()
    if term in (sp.oo, -sp.oo, sp.zoo, sp.nan):
        return _raising(Undefined, f"{term} is not a finite number")
    if isinstance(term, sp.Add):
        return _add(term, inner)
    if isinstance(term, sp.Mul):
        return _multiply(term, inner)
    if isinstance(term, sp.Pow):
        return _power(term, inner)
    if isinstance(term, sp.Piecewise):
        return _piecewise(term, inner)
    if isinstance(term, Quantity):
        return _quantity(term, inner)
    if isinstance(term, sp.Sum | sp.Product | sp.Integral | sp.Derivative | sp.Subs | Mean):
        # Binders evaluate their bodies with this module, so they cannot be imported before it.
        from verify.numerics.binders import evaluate_binder

        return partial(evaluate_binder, term)
    return _function(term, inner)


def _raising(error: type[Exception], message: str) -> Compiled:
    """The error waits until the value is needed: the term may sit in a branch that is never taken."""

    def fail(_: Environment) -> Number:
        raise error(message)

    return fail


def _symbol(symbol: sp.Symbol) -> Compiled:
    def look_up(env: Environment) -> Any:
        try:
            value = env[symbol]
        except KeyError:
            raise Unsupported(f"the symbol {symbol}, which has no value") from None
        return tidy(value) if type(value) in (fmpq, arb) else value

    return look_up


def _call(function: Callable[..., Number], *arguments: Compiled) -> Compiled:
    if len(arguments) == 1:
        (only,) = arguments
        return lambda env: tidy(function(only(env)))
    return lambda env: tidy(function(*[argument(env) for argument in arguments]))


def _add(term: sp.Add, inner: _Compiler) -> Compiled:
    if len(term.args) == 2 and term.args[0] in (1, -1):
        unit, other = term.args
        if isinstance(growth := -unit * other, sp.exp):
            direction = -int(unit)
            return _call(lambda x: direction * elementary.expm1(x), inner(growth.args[0]))
    first, *others = map(inner, term.args)

    def add(env: Environment) -> Number:
        total = first(env)
        for other in others:
            total = total + other(env)
        return tidy(total)

    return add


def _multiply(term: sp.Mul, inner: _Compiler) -> Compiled:
    factors = list(term.args)
    above = [factor for factor in factors if _is_logarithm(factor)]
    below = [factor for factor in factors if factor.is_Pow and factor.exp == -1 and _is_logarithm(factor.base)]
    ratio = []
    if above and below:
        factors.remove(above[0])
        factors.remove(below[0])
        logarithms = (above[0], below[0].base)
        ratio = [_call(elementary.log_ratio, *map(inner, (*logarithms, *(part.args[0] for part in logarithms))))]
    first, *others = *ratio, *map(inner, factors)

    def product(env: Environment) -> Number:
        total = first(env)
        for other in others:
            total = multiply(total, other(env))
        return total

    return product


def _is_logarithm(term: sp.Expr) -> bool:
    return isinstance(term, sp.log) and len(term.args) == 1


@lru_cache(CACHED_TERMS)
def offset_from_one(term: sp.Expr) -> sp.Expr | None:
    """x, if the term is written 1 + x."""
    if isinstance(term, sp.Add) and term.args[0] == 1:
        return sp.Add(*term.args[1:], evaluate=False)
    return None


def _power(term: sp.Pow, inner: _Compiler) -> Compiled:
    base, exponent = term.args
    if isinstance(base, sp.gamma | sp.factorial) and exponent.is_Integer and exponent < 0:
        shift, count = int(isinstance(base, sp.factorial)), -int(exponent)
        return _call(lambda x: power(special.reciprocal_gamma(x + shift), count), inner(base.args[0]))
    if (offset := offset_from_one(base)) is not None and not (exponent.is_Rational and abs(exponent) < 8):
        return _call(power_of_one_plus, inner(offset), inner(exponent))
    return _call(power, inner(base), inner(exponent))


def _function(term: sp.Expr, inner: _Compiler) -> Compiled:
    kind = type(term)
    if kind not in FUNCTIONS:
        return _raising(Unsupported, f"the function {kind.__name__}" if term.args else f"the constant {term}")
    if kind is sp.log and len(term.args) == 2:
        return inner(sp.log(term.args[0]) / sp.log(term.args[1]))
    if kind is sp.log and (offset := offset_from_one(term.args[0])) is not None:
        return _call(elementary.log1p, inner(offset))
    if kind in OF_PI_TIMES and sp.pi in (factors := sp.Mul.make_args(term.args[0])):
        others = list(factors)
        others.remove(sp.pi)
        return _call(OF_PI_TIMES[kind], inner(sp.Mul(*others, evaluate=False)))
    return _call(FUNCTIONS[kind], *map(inner, term.args))


def _piecewise(term: sp.Piecewise, inner: _Compiler) -> Compiled:
    def gap(left: sp.Expr, right: sp.Expr) -> Compiled:
        return _call(lambda first, second: first - second, inner(left), inner(right))

    try:
        branches = [(inner(value), compile_condition(condition, gap)) for value, condition in term.args]
    except Unsupported as error:
        return _raising(Unsupported, str(error))

    def choose(env: Environment) -> Number:
        possible: list[Number] = []
        in_doubt = False
        try:
            for value, condition in branches:
                truth = condition(env)
                in_doubt |= truth is None
                if truth is not False:
                    possible.append(value(env))
                if truth:
                    return reduce(hull, possible)
            raise Undefined("a Piecewise in which no condition holds")
        except Undefined as error:
            if in_doubt:
                raise Unresolved(f"possibly {error}") from None
            raise

    return choose


def _quantity(term: Quantity, inner: _Compiler) -> Compiled:
    arguments = [inner(argument) for argument in term.args]
    evaluator, definition, parameters = type(term).evaluator, term.definition, term.parameters

    def call(env: Environment) -> Number:
        values = [argument(env) for argument in arguments]
        if evaluator is not None:
            return tidy(evaluator(*values, seed=env[SEED]) if term.sampled else evaluator(*values))
        scope = dict(zip(parameters, values, strict=True))
        if SEED in env:
            scope[SEED] = env[SEED]
        return evaluate(definition, scope)

    return call
