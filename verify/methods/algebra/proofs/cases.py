"""Ways to cut a domain into parts, on each of which the same goal is easier."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import lcm

from sympy import Dummy, Expr, Mod, Mul, Pow, S, Symbol, ceiling, floor, frac, oo

from verify.claims.domain import Span
from verify.methods.algebra.bounds import ABOVE, BELOW
from verify.methods.algebra.facts import Facts
from verify.methods.algebra.learning import with_solution
from verify.methods.algebra.linear import coefficients, root
from verify.methods.algebra.proofs.goal import Goal, Reduction
from verify.methods.algebra.signs import ANY, NEGATIVE, NONZERO, POSITIVE, ZERO, Signs, raised, times

_LARGEST_MODULUS = 6
_MOST_VALUES = 24


def on_sign(goal: Goal, term: Expr, threshold: Signs | None = None) -> Reduction | None:
    """Cases by the sign of a term: all three, or within and outside `threshold`."""
    facts = goal.facts
    if not term.free_symbols <= set(facts.symbols) or not facts.is_defined(term):
        return None
    cut = [NEGATIVE, ZERO, POSITIVE] if threshold in (None, ZERO, NONZERO) else [threshold, ANY - threshold]
    groups = [group & facts.sign(term) for group in cut if group & facts.sign(term)]
    if len(groups) < 2:
        return None
    parts = [facts.constrained(term, group) for group in groups]
    if any(not part.contradictory and not part.sign(term) <= group for part, group in zip(parts, groups, strict=True)):
        return None
    return Reduction(
        f"split on the sign of {term}", tuple(replace(goal, facts=part) for part in parts), _boundary(term, facts)
    )


def _boundary(term: Expr, facts: Facts) -> Mapping[Symbol, tuple[Expr, ...]]:
    for symbol in reversed(facts.symbols):
        if symbol in term.free_symbols:
            point = root(term, symbol, facts)
            return {} if point is None else {symbol: (point,)}
    return {}


def by_factors(goal: Goal) -> Iterator[Reduction]:
    """Drop factors of known weak sign, and split on the simplest of the others."""
    facts, form = goal.facts, goal.facts.factored(goal.term)
    known, unknown = facts.sign(form.constant), []
    for factor, power in form.factors:
        signs = raised(facts.irreducible_sign(factor), power)
        if signs <= NONZERO if goal.wanted == ZERO else not signs >= NONZERO:
            known = times(known, signs)
        else:
            unknown.append((factor, power))
    if len(unknown) > 1 and (split := on_sign(goal, min((each.expr for each, _ in unknown), key=Expr.count_ops))):
        yield split
    elif known >= ZERO and ZERO <= goal.wanted != ZERO and len(known) == 2:
        rest = Mul(min(known - ZERO), *(factor.expr**power for factor, power in unknown))
        yield Reduction("drop a factor of known sign", (Goal(rest, goal.wanted, facts),))


def by_residues(goal: Goal) -> Iterator[Reduction]:
    """Write a symbol under a floor or a sign (−1)^n as a multiple of a modulus plus a remainder."""
    facts, term = goal.facts, goal.facts.reduce(goal.term)
    arguments = [
        node.args[0] / (node.args[1] if isinstance(node, Mod) else 1) for node in term.atoms(floor, ceiling, frac, Mod)
    ]
    arguments += [node.exp / 2 for node in term.atoms(Pow) if node.base == -1]
    for symbol in reversed(facts.symbols):
        inner = [argument for argument in arguments if symbol in argument.free_symbols]
        lines = [coefficients(argument, symbol, facts) for argument in inner if not argument.has(floor, ceiling)]
        slopes = [slope for line in lines if line for slope in line[1:] if slope.is_Rational]
        modulus = lcm(*(slope.q for slope in slopes))
        integer = symbol in facts.integers
        if (
            not slopes
            or modulus > _LARGEST_MODULUS
            or (integer and modulus == 1)
            or (not integer and _is_confined(symbol, facts))
        ):
            continue
        quotient, remainder = Dummy("quotient"), Dummy("remainder")
        wider = facts.within(quotient, Span(-oo, oo, True, True, integer=True))
        if integer:
            parts = [with_solution(wider, symbol, modulus * quotient + rest) for rest in range(modulus)]
        else:
            wider = wider.within(remainder, Span(S.Zero, S(modulus), upper_open=True))
            parts = [with_solution(wider, symbol, modulus * quotient + remainder)]
        yield Reduction(f"take {symbol} modulo {modulus}", tuple(replace(goal, facts=part) for part in parts))
        return


def _is_confined(symbol: Symbol, facts: Facts) -> bool:
    return facts.sign(_LARGEST_MODULUS**2 - symbol**2) == POSITIVE


def at_edges(goal: Goal) -> Iterator[Reduction]:
    """Try each value of a short integer range, or treat a closed end of a range apart."""
    facts = goal.facts
    for symbol in (symbol for symbol in facts.symbols if symbol in facts.reduce(goal.term).free_symbols):
        bounds = facts.bounds.get(symbol, ())
        ends = {bound.side: bound.value for bound in bounds if bound.value.is_Integer}
        if symbol in facts.integers and len(ends) == 2 and ends[ABOVE] - ends[BELOW] < _MOST_VALUES:
            parts = [facts.constrained(symbol - value, ZERO) for value in range(ends[BELOW], ends[ABOVE] + 1)]
            yield Reduction(f"try each value of {symbol}", tuple(replace(goal, facts=part) for part in parts))
            return
        yield from filter(None, (on_sign(goal, symbol - bound.value) for bound in bounds if not bound.strict))
