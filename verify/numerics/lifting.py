"""A term as a function of one variable in another arithmetic: complex boxes, power series or expansions at an end.

The walk over the term is shared. An arithmetic supplies a few primitives, to which all other functions reduce.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Generic, TypeVar

import sympy as sp

from verify.errors import EvaluationError, Undefined, Unresolved, Unsupported
from verify.numerics.arithmetic import whole
from verify.numerics.balls import Number
from verify.numerics.conditions import compile_condition
from verify.numerics.evaluation import CACHED_TERMS, Environment, evaluate, offset_from_one
from verify.numerics.reductions import PRIMITIVES, REDUCTIONS, WITH_ORDER
from verify.numerics.rewriting import differentiated, open_quantity, outermost, written_out
from verify.numerics.work import WORK
from verify.terms import Mean, Quantity, substitute

Value = TypeVar("Value")
_MOST_TERMS = 2000
_MOST_FACTORS = 64


class Arithmetic(ABC, Generic[Value]):
    """Every method raises `Unresolved` unless its result is certainly smooth on all that the argument stands for."""

    @abstractmethod
    def constant(self, number: Number) -> Value: ...

    @abstractmethod
    def add(self, first: Value, second: Value) -> Value: ...

    @abstractmethod
    def multiply(self, first: Value, second: Value) -> Value: ...

    @abstractmethod
    def power(self, base: Value, exponent: Number) -> Value: ...

    @abstractmethod
    def call(self, name: str, argument: Value, *orders: Number) -> Value: ...

    @abstractmethod
    def sign(self, value: Value) -> int: ...

    @abstractmethod
    def floor(self, value: Value) -> Value: ...

    def log_of_one_plus(self, offset: Value) -> Value:
        return self.call("log", self.add(self.constant(1), offset))

    def power_of_one_plus(self, offset: Value, exponent: Number) -> Value:
        return self.power(self.add(self.constant(1), offset), exponent)

    def integral(self, term: sp.Integral, lifter: "Lifter[Value]") -> Callable[[Value], Value]:
        raise Unsupported("an Integral that varies with the variable of an outer sum or improper integral")

    def subtract(self, first: Value, second: Value) -> Value:
        return self.add(first, self.multiply(self.constant(-1), second))


def lift(
    term: sp.Expr, variable: sp.Symbol, env: Environment, arithmetic: Arithmetic[Value]
) -> Callable[[Value], Value]:
    """Parts without the variable are evaluated now, at the ambient precision.

    A reduction may meet a pole that the term itself avoids, so a part that has no value proves nothing here.
    """
    try:
        return Lifter(arithmetic, env, {variable: lambda point: point}).lift(term)
    except Undefined as error:
        return _failing(error)


def _failing(error: EvaluationError) -> Callable[[Value], Value]:
    def fail(_: Value) -> Value:
        raise (Unsupported if isinstance(error, Unsupported) else Unresolved)(str(error))

    return fail


@lru_cache(CACHED_TERMS)
def _symbols(term: sp.Basic) -> frozenset[sp.Symbol]:
    return frozenset(term.free_symbols)


@lru_cache(CACHED_TERMS)
def _reduced(term: sp.Expr) -> sp.Expr:
    return REDUCTIONS[type(term), len(term.args)](*term.args)


@dataclass(frozen=True)
class Lifter(Generic[Value]):
    arithmetic: Arithmetic[Value]
    env: Environment
    variables: Mapping[sp.Symbol, Callable[[Value], Value]]

    def varies(self, term: sp.Basic) -> bool:
        return not _symbols(term).isdisjoint(self.variables)

    def lift(self, term: sp.Expr) -> Callable[[Value], Value]:
        arithmetic = self.arithmetic
        if not self.varies(term):
            constant = arithmetic.constant(evaluate(term, self.env))
            return lambda _: constant
        if isinstance(term, sp.Symbol):
            return self.variables[term]
        if isinstance(term, sp.Add | sp.Mul):
            return _folded(arithmetic.add if term.is_Add else arithmetic.multiply, [*map(self.lift, term.args)])
        if isinstance(term, sp.Pow):
            return self._power(*term.args)
        if isinstance(term, sp.Piecewise):
            return self._piecewise(term)
        if isinstance(term, Quantity):
            fixed = {symbol: value for symbol, value in self.env.items() if symbol not in self.variables}
            return self.lift(open_quantity(term, fixed, spare_integrals=False))
        if isinstance(term, sp.Sum | sp.Product):
            return self._repeated(term)
        if isinstance(term, Mean):
            return self.lift(written_out(term, self.env[term.distribution]))
        if isinstance(term, sp.Integral):
            return arithmetic.integral(term, self)
        if isinstance(term, sp.Subs | sp.Derivative):
            return self.lift(self._carried_out(term))
        return self._function(term)

    def _fixed(self, term: sp.Expr, role: str) -> Number:
        if self.varies(term):
            raise Unsupported(f"calculus in {role}")
        return evaluate(term, self.env)

    def _count(self, term: sp.Expr, role: str) -> int:
        if (count := whole(self._fixed(term, role))) is None:
            raise Unsupported(f"{role} that is not certainly an integer")
        return count

    def _carried_out(self, term: sp.Expr) -> sp.Expr:
        if isinstance(term, sp.Subs):
            return substitute(self._carried_out(term.expr), dict(zip(term.variables, term.point, strict=True)))
        if not isinstance(term, sp.Derivative):
            return term
        body = self._carried_out(term.expr)
        for variable, order in term.variable_count:
            if (count := self._count(order, "the order of a Derivative")) < 0:
                raise Unsupported("a Derivative of negative order")
            body = differentiated(body, variable, count)
        return body

    def _power(self, base: sp.Expr, exponent: sp.Expr) -> Callable[[Value], Value]:
        arithmetic = self.arithmetic
        if self.varies(exponent):
            if not self.varies(base) and evaluate(base, self.env) == 0:
                return self.lift(sp.Piecewise((0, exponent > 0)))
            logarithm = self._logarithm(base)
            return self._call("exp", _folded(arithmetic.multiply, [self.lift(exponent), logarithm]))
        times = evaluate(exponent, self.env)
        if isinstance(base, sp.gamma | sp.factorial) and exponent.is_Integer and exponent < 0:
            inverse = self._call("rgamma", self.lift(base.args[0] + int(isinstance(base, sp.factorial))))
            return lambda point: arithmetic.power(inverse(point), -times)
        if (offset := offset_from_one(base)) is not None and not abs(times) < 8:
            small = self.lift(offset)
            return lambda point: arithmetic.power_of_one_plus(small(point), times)
        lifted = self.lift(base)
        return lambda point: arithmetic.power(lifted(point), times)

    def _logarithm(self, argument: sp.Expr) -> Callable[[Value], Value]:
        if not self.varies(argument):
            return self.lift(sp.log(argument, evaluate=False))
        if (offset := offset_from_one(argument)) is None:
            return self._call("log", self.lift(argument))
        small = self.lift(offset)
        return lambda point: self.arithmetic.log_of_one_plus(small(point))

    def _call(self, name: str, argument: Callable[[Value], Value], *orders: Number) -> Callable[[Value], Value]:
        call = self.arithmetic.call
        return lambda point: call(name, argument(point), *orders)

    def _function(self, term: sp.Expr) -> Callable[[Value], Value]:
        arithmetic, kind, arguments = self.arithmetic, type(term), term.args
        if kind in PRIMITIVES and len(arguments) == 1:
            return (
                self._logarithm(*arguments) if kind is sp.log else self._call(PRIMITIVES[kind], self.lift(*arguments))
            )
        if kind in WITH_ORDER:
            order = self._fixed(arguments[0], f"the order of {kind.__name__}")
            if kind is sp.polygamma and not (isinstance(order, int) and 0 <= order <= _MOST_FACTORS):
                raise Unsupported("calculus on polygamma of this order")
            return self._call(WITH_ORDER[kind], self.lift(arguments[1]), order)
        if kind is sp.betainc:
            *orders, start = (self._fixed(each, "an order or the start of betainc") for each in arguments[:3])
            if not (start == 0 and all(order > 0 for order in orders)):
                raise Unsupported("calculus on betainc other than from 0, with positive orders")
            return self._call("beta_lower", self.lift(arguments[3]), *orders)
        if kind is sp.RisingFactorial and not self.varies(arguments[1]):
            count = whole(evaluate(arguments[1], self.env))
            if count is not None and 0 <= count <= _MOST_FACTORS:
                return self.lift(sp.Mul(*(arguments[0] + step for step in range(count))))
        if (kind, len(arguments)) in REDUCTIONS:
            return self.lift(_reduced(term))
        if kind not in (sp.sign, sp.floor, sp.Max, sp.Min):
            raise Unsupported(f"calculus on the function {kind.__name__}")
        parts = [*map(self.lift, arguments)]
        if kind is sp.sign:
            return lambda point: arithmetic.constant(arithmetic.sign(parts[0](point)))
        if kind is sp.floor:
            return lambda point: arithmetic.floor(parts[0](point))
        wanted = 1 if kind is sp.Max else -1
        return _folded(
            lambda one, other: one if arithmetic.sign(arithmetic.subtract(one, other)) == wanted else other, parts
        )

    def _piecewise(self, term: sp.Piecewise) -> Callable[[Value], Value]:
        def gap(left: sp.Expr, right: sp.Expr) -> Callable[[Value], Number]:
            if not self.varies(left) and not self.varies(right):
                return lambda _: evaluate(left, self.env) - evaluate(right, self.env)
            difference = _folded(self.arithmetic.subtract, [self._deferred(left), self._deferred(right)])
            return lambda point: self.arithmetic.sign(difference(point))

        branches = [(self._deferred(value), compile_condition(condition, gap)) for value, condition in term.args]

        def choose(point: Value) -> Value:
            for value, condition in branches:
                if (truth := condition(point)) is None:
                    break
                if truth:
                    return value(point)
            raise Unresolved("which branch of a Piecewise applies")

        return choose

    def _deferred(self, term: sp.Expr) -> Callable[[Value], Value]:
        """A branch may fail without harm, as long as it is never taken."""
        try:
            return self.lift(term)
        except EvaluationError as error:
            return _failing(error)

    def _repeated(self, term: sp.Sum | sp.Product) -> Callable[[Value], Value]:
        body, index, *limits = outermost(term)
        role = f"a limit of a {type(term).__name__}"
        if term.limits[-1].has(sp.oo, -sp.oo):
            raise Unsupported(f"calculus on an infinite {type(term).__name__}")
        first, last = (self._count(limit, role) for limit in limits)
        if not -1 <= last - first < _MOST_TERMS:
            raise Unsupported(f"calculus on a {type(term).__name__} that is reversed or has over {_MOST_TERMS} terms")
        outer = {symbol: value for symbol, value in self.variables.items() if symbol != index}
        parts = [Lifter(self.arithmetic, {**self.env, index: k}, outer).lift(body) for k in range(first, last + 1)]
        if not parts:
            return self.lift(sp.S.One if isinstance(term, sp.Product) else sp.S.Zero)
        total = _folded(self.arithmetic.multiply if isinstance(term, sp.Product) else self.arithmetic.add, parts)

        def metered(point: Value) -> Value:
            WORK.spend(len(parts))
            return total(point)

        return metered


def _folded(
    combine: Callable[[Value, Value], Value], parts: list[Callable[[Value], Value]]
) -> Callable[[Value], Value]:
    if len(parts) == 2:
        first, second = parts
        return lambda point: combine(first(point), second(point))
    return lambda point: reduce(combine, [part(point) for part in parts])
