"""Kinks and jumps whose place can be solved for, because they switch on the sign of a linear function."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import sympy as sp
from sympy.core.relational import Relational

from verify.numerics.evaluation import CACHED_TERMS, Environment, depends, evaluate
from verify.numerics.rewriting import free_parts, rebuilt


@dataclass(frozen=True)
class Switch:
    """A term equals `before` to the left of `root`, and `after` to its right."""

    root: sp.Expr
    before: sp.Expr
    after: sp.Expr


def first_switch(term: sp.Expr, variable: sp.Symbol, env: Environment) -> Switch | None:
    if (found := _linear_switch(term, variable)) is None:
        return None
    slope, root, negative, positive = found
    steepness = evaluate(slope, env)
    if steepness > 0:
        return Switch(root, negative, positive)
    return Switch(root, positive, negative) if steepness < 0 else None


@lru_cache(CACHED_TERMS)
def _linear_switch(term: sp.Expr, variable: sp.Symbol) -> tuple[sp.Expr, sp.Expr, sp.Expr, sp.Expr] | None:
    for part in free_parts(term):
        for argument, *outcomes in _choices(part):
            if (line := _line(argument, variable)) is not None and line[0] != 0:
                slope, offset = line
                negative, positive = (rebuilt(term, {part: outcome}.get) for outcome in outcomes)
                return slope, -offset / slope, negative, positive
    return None


def _choices(part: sp.Basic) -> list[tuple[sp.Expr, sp.Basic, sp.Basic]]:
    """For each argument on whose sign the part switches, what the part is when that is negative and positive."""
    if isinstance(part, Relational) and not part.has(sp.oo, -sp.oo):
        return [(part.lhs - part.rhs, part.func(-1, 0), part.func(1, 0))]
    if isinstance(part, sp.Abs):
        return [(part.args[0], -part.args[0], part.args[0])]
    if isinstance(part, sp.sign | sp.Heaviside):
        return [(part.args[0], part.func(-1), part.func(1))]
    if isinstance(part, sp.KroneckerDelta):
        return [(part.args[0] - part.args[1], sp.S.Zero, sp.S.Zero)]
    if not isinstance(part, sp.Max | sp.Min):
        return []

    def without(loser: sp.Expr) -> sp.Expr:
        return part.func(*(argument for argument in part.args if argument != loser), evaluate=False)

    direction = 1 if isinstance(part, sp.Max) else -1
    return [(direction * (one - other), without(one), without(other)) for one, other in combinations(part.args, 2)]


def _line(term: sp.Expr, variable: sp.Symbol) -> tuple[sp.Expr, sp.Expr] | None:
    """The slope and the offset, if the term is written as a linear function."""
    if not depends(term, variable):
        return sp.S.Zero, term
    if term == variable:
        return sp.S.One, sp.S.Zero
    if isinstance(term, sp.Add):
        lines = [line for argument in term.args if (line := _line(argument, variable)) is not None]
        if len(lines) == len(term.args):
            return sp.Add(*(slope for slope, _ in lines)), sp.Add(*(offset for _, offset in lines))
    if isinstance(term, sp.Mul):
        varying = [factor for factor in term.args if depends(factor, variable)]
        if len(varying) == 1 and (line := _line(varying[0], variable)) is not None:
            weight = sp.Mul(*(factor for factor in term.args if not depends(factor, variable)))
            return weight * line[0], weight * line[1]
    return None


def integer_line(term: sp.Expr, variable: sp.Symbol, env: Environment) -> tuple[int, int] | None:
    """The slope and the offset, if the term is linear with integer ones."""
    if (line := _line(term, variable)) is None:
        return None
    slope, offset = (evaluate(coefficient, env) for coefficient in line)
    return (slope, offset) if isinstance(slope, int) and isinstance(offset, int) else None
