"""Comparisons and SymPy's conditions, as constraints on the sign of a term."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

import sympy
from sympy import Basic, Expr, S

from verify.claims import AtMost, Equal, Less, Statement, Within
from verify.methods.algebra.effort import GaveUp
from verify.methods.algebra.signs import ANY, NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, ZERO, Signs

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

Constraint: TypeAlias = tuple[Expr, Signs]

_RELATIONS = {"==": ZERO, "!=": NONZERO, "<": NEGATIVE, "<=": NONPOSITIVE, ">": POSITIVE, ">=": NONNEGATIVE}


def constraint(statement: Statement) -> Constraint | None:
    """The sign that a comparison asserts. Other statements assert none."""
    match statement:
        case Equal():
            return statement.right - statement.left, ZERO
        case AtMost():
            return statement.right - statement.left, NONNEGATIVE
        case Less():
            return statement.right - statement.left, POSITIVE
        case Within():
            return statement.margin * abs(statement.right) - abs(statement.left - statement.right), NONNEGATIVE
    return None


def truth(condition: Basic, facts: Facts) -> bool | None:
    """Whether the condition holds everywhere, or fails everywhere. None if neither is known."""
    if condition in (S.true, S.false):
        return bool(condition)
    if condition.is_Relational:
        difference, asserted = condition.lhs - condition.rhs, _RELATIONS[condition.rel_op]
        signs = facts.sign(difference)
        if signs <= asserted or not signs & asserted:
            return signs <= asserted
        facts.blocked_by(difference, needing=asserted)
    elif isinstance(condition, sympy.And | sympy.Or):
        deciding = isinstance(condition, sympy.Or)
        values = {truth(part, facts) for part in condition.args}
        return deciding if deciding in values else None if None in values else not deciding
    return None


def where(condition: Basic, holds: bool, facts: Facts) -> Iterator[Facts]:
    """Subdomains that cover the points at which the condition holds, or those at which it fails."""
    if condition in (S.true, S.false):
        if bool(condition) == holds:
            yield facts
    elif condition.is_Relational:
        asserted = _RELATIONS[condition.rel_op]
        part = facts.constrained(condition.lhs - condition.rhs, asserted if holds else ANY - asserted)
        if not part.contradictory:
            yield part
    elif not isinstance(condition, sympy.And | sympy.Or):
        raise GaveUp
    elif isinstance(condition, sympy.Or) == holds:
        for option in condition.args:
            yield from where(option, holds, facts)
    else:
        first, *others = condition.args
        for part in where(first, holds, facts):
            yield from where(condition.func(*others), holds, part)
