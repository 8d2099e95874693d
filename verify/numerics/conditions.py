"""The conditions of a Piecewise, in three-valued logic: true, false, or None where the balls cannot tell."""

from collections.abc import Callable
from typing import TypeVar

import sympy as sp
from sympy.core.relational import Relational

from verify.errors import Undefined, Unresolved, Unsupported
from verify.numerics.balls import Number

_Point = TypeVar("_Point")
Truth = bool | None

_RELATIONS: dict[str, Callable[[Number], tuple[bool, bool]]] = {
    "==": lambda gap: (gap == 0, gap != 0),
    "!=": lambda gap: (gap != 0, gap == 0),
    "<": lambda gap: (gap < 0, gap >= 0),
    "<=": lambda gap: (gap <= 0, gap > 0),
    ">": lambda gap: (gap > 0, gap <= 0),
    ">=": lambda gap: (gap >= 0, gap < 0),
}
"""Whether a relation certainly holds, and whether it certainly fails, from the difference of its sides."""


def compile_condition(
    condition: sp.Basic, compile_gap: Callable[[sp.Expr, sp.Expr], Callable[[_Point], Number]]
) -> Callable[[_Point], Truth]:
    """`compile_gap(left, right)` gives a function whose value has the sign of left − right."""
    if condition in (sp.true, sp.false):
        return lambda _: bool(condition)
    if isinstance(condition, Relational):
        return _relation(condition, compile_gap)
    if isinstance(condition, sp.Xor | sp.Implies | sp.Equivalent | sp.ITE):
        return compile_condition(condition.to_nnf(simplify=False), compile_gap)
    if not isinstance(condition, sp.And | sp.Or | sp.Not):
        raise Unsupported(f"the condition {type(condition).__name__}")
    parts = [compile_condition(part, compile_gap) for part in condition.args]
    if isinstance(condition, sp.Not):
        return lambda point: None if (truth := parts[0](point)) is None else not truth
    return _junction(parts, decisive=isinstance(condition, sp.Or))


def _relation(
    relation: Relational, compile_gap: Callable[[sp.Expr, sp.Expr], Callable[[_Point], Number]]
) -> Callable[[_Point], Truth]:
    test = _RELATIONS[relation.rel_op]
    left, right = ((side == sp.oo) - (side == -sp.oo) for side in relation.args)
    gap = (lambda _: left - right) if left or right else compile_gap(relation.lhs, relation.rhs)

    def decide(point: _Point) -> Truth:
        holds, fails = test(gap(point))
        return True if holds else False if fails else None

    return decide


def _junction(parts: list[Callable[[_Point], Truth]], decisive: bool) -> Callable[[_Point], Truth]:
    """SymPy reorders the parts, so one that guards another, as in x > 0 and log x < 1, may come second."""

    def decide(point: _Point) -> Truth:
        unknown, undefined = False, None
        for part in parts:
            try:
                truth = part(point)
            except Undefined as error:
                undefined = error
                continue
            if truth is decisive:
                return decisive
            unknown |= truth is None
        if undefined:
            raise Unresolved(f"possibly {undefined}") if unknown else undefined
        return None if unknown else not decisive

    return decide
