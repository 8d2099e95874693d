"""Symbolic steps that prepare a term for calculus. Each is an identity, and none computes a value."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

import sympy as sp
from flint import arb, fmpq
from sympy.core.relational import Relational

from verify.errors import Unsupported
from verify.numerics.balls import Number
from verify.numerics.evaluation import CACHED_TERMS, Environment, depends
from verify.terms import GAP, Distribution, Mean, Quantity, build, substitute

BINDERS = (sp.Sum, sp.Product, sp.Integral, sp.Derivative, sp.Subs, Mean)
_NOT_SMOOTH = (Relational, sp.Abs, sp.sign, sp.Heaviside, sp.Max, sp.Min, sp.floor, sp.ceiling, sp.frac, sp.Mod)
_LARGEST_LITERAL_EXPONENT = 100
_HIGHEST_SYMBOLIC_ORDER = 8


def as_term(value: sp.Expr | Number, scope: dict[sp.Symbol, Any]) -> sp.Expr:
    """A term with this value. A ball gets a fresh symbol, which is added to the scope."""
    if isinstance(value, sp.Expr):
        return value
    if not isinstance(value, arb):
        return sp.Rational(int(fmpq(value).p), int(fmpq(value).q))
    name = sp.Dummy("ball")
    scope[name] = value
    return name


def rebuilt(term: sp.Basic, rule: Callable[[sp.Basic], sp.Basic | None]) -> sp.Basic:
    """Replace the outermost parts for which the rule gives a term. Under a binder, symbols may mean something else."""
    if (replacement := rule(term)) is not None:
        return replacement
    if isinstance(term, BINDERS):
        return term
    arguments = tuple(rebuilt(argument, rule) for argument in term.args)
    return term if arguments == term.args else build(term.func, arguments)


def free_parts(term: sp.Basic) -> list[sp.Basic]:
    """The parts outside all binders, innermost first."""
    inside = [] if isinstance(term, BINDERS) else [part for argument in term.args for part in free_parts(argument)]
    return [*inside, term]


@lru_cache(CACHED_TERMS)
def outermost(term: sp.Expr) -> tuple[sp.Expr, sp.Symbol, sp.Expr, sp.Expr]:
    """The body, variable and limits of the outermost level of a sum, product or integral."""
    *inner, limits = term.limits
    if len(limits) != 3:
        raise Unsupported("an Integral without both limits")
    return (term.func(term.function, *inner) if inner else term.function, *limits)


@lru_cache(CACHED_TERMS)
def shifted(term: sp.Expr, variable: sp.Symbol, origin: sp.Expr, step: int) -> tuple[sp.Expr, sp.Symbol]:
    """The term at origin + step·t, and t. SymPy cancels origin − (origin − t), which balls would round away."""
    offset = sp.Dummy("t")
    moved = substitute(_with_exponents_held(term), {variable: origin + step * offset})

    def reduce_angle(part: sp.Basic) -> sp.Basic | None:
        circular = isinstance(part, sp.sin | sp.cos | sp.tan | sp.cot) and part.has(sp.pi)
        return part.func(sp.expand_mul(part.args[0])) if circular else None

    return rebuilt(moved, reduce_angle), offset


def _with_exponents_held(term: sp.Expr) -> sp.Expr:
    """SymPy would take 2^(10^12) out of (2t)^(10^12), and never return."""
    return term.replace(
        lambda part: part.is_Pow and part.exp.is_Rational and abs(part.exp) > _LARGEST_LITERAL_EXPONENT,
        lambda part: part.base ** sp.UnevaluatedExpr(part.exp),
    )


@lru_cache(CACHED_TERMS)
def written_out(mean: Mean, distribution: Distribution) -> sp.Expr:
    """A mean as its atoms plus an integral over the gap 1 − θ."""
    body, gap = shifted(mean.body, mean.variable, sp.S.One, -1)
    parts = [mass * sp.Subs(body, gap, at) for at, mass in distribution.atoms]
    if distribution.density != 0:
        parts.append(sp.Integral(body * substitute(distribution.density, {GAP: gap}), (gap, 0, 1)))
    return sp.Add(*parts)


def opened(term: sp.Expr, variable: sp.Symbol, env: Environment) -> sp.Expr:
    """Write out the quantities that vary with the variable. A closed form is taken if it spares a nested integral."""

    def open_part(part: sp.Basic) -> sp.Basic | None:
        if not isinstance(part, Quantity) or not depends(part, variable):
            return None
        return opened(open_quantity(part, env, spare_integrals=True), variable, env)

    return rebuilt(term, open_part) if _has_quantity(term) else term


@lru_cache(CACHED_TERMS)
def _has_quantity(term: sp.Expr) -> bool:
    return bool(term.has(Quantity))


def open_quantity(call: Quantity, env: Environment, *, spare_integrals: bool) -> sp.Expr:
    """An evaluator gives values only, and calculus needs a formula."""
    arguments = tuple(
        argument if isinstance(value := env.get(argument, 0), Number) else value for argument in call.args
    )
    return _formula(call, arguments, spare_integrals)


@lru_cache(CACHED_TERMS)
def _formula(call: Quantity, arguments: tuple[Hashable, ...], spare_integrals: bool) -> sp.Expr:
    definition, closed_form = call.definition, type(call).closed_form
    wanted = definition is None or (spare_integrals and definition.has(Mean, sp.Integral))
    if wanted and closed_form is not None and (formula := closed_form(*arguments)) is not None:
        return sp.sympify(formula, strict=True)
    if definition is None:
        raise Unsupported(f"calculus on the quantity {call.label}, which has no formula")
    return call.unfolded()


@lru_cache(CACHED_TERMS)
def differentiated(term: sp.Expr, variable: sp.Symbol, order: int) -> sp.Expr:
    """The derivative by the chain rule, which is refused wherever it could miss a kink or a jump."""
    for part in free_parts(term):
        if isinstance(part, (*_NOT_SMOOTH, *BINDERS, sp.KroneckerDelta, Quantity)) and depends(part, variable):
            raise Unsupported(f"a derivative of {type(part).__name__} under another derivative, sum or integral")
    if order > _HIGHEST_SYMBOLIC_ORDER:
        raise Unsupported(f"a derivative of order above {_HIGHEST_SYMBOLIC_ORDER} under another one or an integral")
    return differentiated(term, variable, order - 1).diff(variable) if order else term
