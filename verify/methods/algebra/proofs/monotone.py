"""Carry a sign from one point to the whole domain: by a derivative for a real symbol, by induction for an integer."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from sympy import Dummy, Expr, S, Symbol, factorial, gamma, harmonic, oo

from verify.claims.domain import Span
from verify.methods.algebra.bounds import ABOVE, BELOW
from verify.methods.algebra.building import put
from verify.methods.algebra.calculus import derivative, is_smooth, value_at, varies
from verify.methods.algebra.closed.closing import BINDERS
from verify.methods.algebra.facts import Facts
from verify.methods.algebra.limits import limit
from verify.methods.algebra.linear import crossings
from verify.methods.algebra.proofs.forms import forms
from verify.methods.algebra.proofs.goal import Goal, Reduction
from verify.methods.algebra.proofs.samples import observed_signs
from verify.methods.algebra.signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO, Signs, times

_STEP_STEPS = 400


def between(symbol: Symbol, lower: Expr, upper: Expr, facts: Facts, *, integer: bool) -> tuple[Symbol, Facts]:
    """A new symbol for all points between two values of `symbol`: strictly for reals, and all but the last integer.

    Where the ends are `symbol` itself and nothing else depends on it, its own bounds stand in for it. That set is
    larger, and has one symbol less to reason about.
    """

    def made() -> tuple[Symbol, Facts]:
        moving = Dummy(symbol.name)
        part = facts.within(moving, Span(-oo, oo, True, True, integer))
        tied = facts.constrains_others(symbol)
        for end, side in ((lower, BELOW), (upper, ABOVE)):
            ends = [] if end in (oo, -oo) or (end == symbol and not tied) else [end]
            ends += [bound.value for bound in facts.bounds.get(end, ()) if bound.side == side]
            for value in reversed(ends):
                part = part.constrained(side * (moving - value), NONNEGATIVE if integer and side == BELOW else POSITIVE)
        return moving, part

    return facts.remembered(("between", symbol, lower, upper, integer), made)


def _symbols(term: Expr, facts: Facts) -> list[Symbol]:
    return [symbol for symbol in reversed(facts.symbols) if varies(term, symbol)]


def _forms(goal: Goal) -> list[Expr]:
    options = [goal.term] if goal.wanted == ZERO or goal.term.has(*BINDERS) else forms(goal.term, goal.facts)
    return [goal.facts.reduce(option) for option in options]


def by_derivative(goal: Goal) -> Iterator[Reduction]:
    """The term has the sign at an anchor, and moves the right way from the anchor to every point."""
    facts = goal.facts
    for term in _forms(goal):
        for symbol in _symbols(term, facts):
            if _is_combinatorial(term, symbol, facts) or value_at(term, symbol, symbol, facts) is None:
                continue
            slope = facts.effort.attempt(_STEP_STEPS, partial(facts.normal, derivative(term, symbol)))
            for anchor in () if slope is None else _anchors(term, slope, symbol, facts):
                if _looks_right(goal, slope, symbol, anchor):
                    yield from _from_anchor(goal, term, symbol, anchor)


def _is_combinatorial(term: Expr, symbol: Symbol, facts: Facts) -> bool:
    """A step of an integer symbol simplifies these functions, and a derivative makes them worse."""
    return symbol in facts.integers and any(varies(node, symbol) for node in term.atoms(gamma, factorial, harmonic))


def _looks_right(goal: Goal, slope: Expr, symbol: Symbol, anchor: Expr) -> bool:
    outwards = slope * (symbol - anchor) if anchor not in (oo, -oo) else -slope if anchor == oo else slope
    return observed_signs(outwards, goal.facts) <= goal.wanted | ZERO


def _ends(symbol: Symbol, facts: Facts) -> list[tuple[Expr, int]]:
    """The symbol's bounds with their sides, and the later symbols that it bounds."""
    ends = [(bound.value, bound.side) for bound in facts.bounds.get(symbol, ())]
    for other, bounds in facts.bounds.items():
        for value, side, _ in bounds if other.is_Symbol else ():
            if (value - symbol).is_Rational:
                ends.append((other + symbol - value, -side))
    return ends


def _anchors(term: Expr, slope: Expr, symbol: Symbol, facts: Facts) -> list[Expr]:
    """The ends of the range, the zeros of the derivative that can be read off, and the usual points of equality."""
    ends = _ends(symbol, facts)
    usual = [S.Zero, S.One, *(other for other in _symbols(term, facts) if other != symbol)]
    anchors = [
        *(end for end, _ in ends),
        *crossings(slope, symbol, facts),
        *(point for point in usual if _vanishes_at(slope, symbol, point, facts)),
        *(-side * oo for side in (ABOVE, BELOW) if all(own != side for _, own in ends)),
    ]
    return [anchor for anchor in dict.fromkeys(anchors) if anchor in (oo, -oo) or facts.is_defined(anchor)]


def _vanishes_at(slope: Expr, symbol: Symbol, point: Expr, facts: Facts) -> bool:
    value = None if facts.sign(symbol - point) <= NONZERO else value_at(slope, symbol, point, facts)
    return value is not None and facts.vanishes(value)


def _from_anchor(goal: Goal, term: Expr, symbol: Symbol, anchor: Expr) -> Iterator[Reduction]:
    facts = goal.facts
    sides = NEGATIVE if anchor == oo else POSITIVE if anchor == -oo else facts.sign(symbol - anchor)
    starts, slopes = [], []
    for side in sorted(sides - ZERO):
        part = facts if sides == {side} else facts.constrained(symbol - anchor, frozenset({side}))
        moving, path = between(symbol, *((anchor, symbol) if side > 0 else (symbol, anchor)), part, integer=False)
        moved = put(term, {symbol: moving})
        start = limit(moved, moving, anchor, side, facts) if is_smooth(moved, moving, path) else None
        if start is None:
            return
        starts.append(start)
        slopes.append((side * derivative(moved, moving), path))
    if sides >= ZERO:
        starts.append(value_at(term, symbol, anchor, facts))
    if None in starts:
        return
    weak = goal.wanted | ZERO
    for at_start, on_path in [(goal.wanted, weak)] + [(weak, goal.wanted)] * (weak != goal.wanted and 0 not in sides):
        goals = [Goal(start, at_start, facts) for start in dict.fromkeys(starts)]
        goals += [Goal(slope, on_path, path, (slope,)) for slope, path in slopes]
        splits = {symbol: (anchor,)} if len(sides - ZERO) == 2 and facts.precedes(anchor, symbol) else {}
        yield Reduction(f"follow the derivative of {term} in {symbol} from {anchor}", tuple(goals), splits)


def by_concavity(goal: Goal) -> Iterator[Reduction]:
    """A concave term is least at an end of the range, and a convex one is greatest there."""
    facts = goal.facts
    for term, symbol in product(_forms(goal), _symbols(facts.reduce(goal.term), facts)):
        ends = [[end for end, own in _ends(symbol, facts) if own == side] for side in (BELOW, ABOVE)]
        if not all(ends) or goal.wanted == ZERO or value_at(term, symbol, symbol, facts) is None:
            continue
        lower, upper = ends[0][0], ends[1][0]
        moving, path = between(symbol, lower, upper, facts, integer=False)
        moved = put(term, {symbol: moving})
        if is_smooth(moved, moving, path):
            values = [limit(moved, moving, end, side, facts) for end, side in ((lower, 1), (upper, -1))]
            if None not in values:
                bend = -derivative(derivative(moved, moving), moving)
                goals = (
                    *(Goal(value, goal.wanted, facts) for value in values),
                    Goal(bend, goal.wanted | ZERO, path, (bend,)),
                )
                yield Reduction(f"compare {term} with its chord in {symbol}", goals)


def by_induction(goal: Goal) -> Iterator[Reduction]:
    """The term has the sign at an end of an integer range, and each step away from that end keeps it."""
    facts = goal.facts
    for term in _forms(goal):
        for symbol in (symbol for symbol in _symbols(term, facts) if symbol in facts.integers):
            for end, side in _ends(symbol, facts):
                step = (term - put(term, {symbol: symbol - side})) * side * (symbol - end)
                if facts.is_integer(end) and (term.has(*BINDERS) or observed_signs(step, facts) <= goal.wanted | ZERO):
                    yield from _steps(goal, term, symbol, end, side)


def _steps(goal: Goal, term: Expr, symbol: Symbol, end: Expr, side: int) -> Iterator[Reduction]:
    facts = goal.facts
    if not facts.within(start := Dummy(symbol.name), Span(end, end, integer=True)).is_defined(
        put(term, {symbol: start})
    ):
        return
    moving, path = between(symbol, *((end, symbol) if side == BELOW else (symbol, end)), facts, integer=True)
    lower, upper = (put(term, {symbol: point}) for point in (moving, moving + 1))
    old, new = (lower, upper) if side == BELOW else (upper, lower)
    base = Goal(put(term, {symbol: end}), goal.wanted, facts)
    for multiple in _multiples(old, new, goal.wanted, path):
        step = Goal(new - multiple * old, goal.wanted | ZERO, path, (old, new, multiple))
        yield Reduction(f"use induction on {symbol} from {end}", (base, step))


def _multiples(old: Expr, new: Expr, wanted: Signs, facts: Facts) -> Iterator[Expr]:
    """1, and the ratio by which the part without a sum grows. The second makes the step a WZ pair."""
    yield S.One
    plain = [term.as_independent(*BINDERS, as_Add=True)[0] for term in (old, new)] if old.has(*BINDERS) else [S.Zero]
    if all(facts.sign(term) <= NONZERO for term in plain):
        ratio = facts.effort.attempt(_STEP_STEPS, lambda: facts.normal(plain[1] / plain[0]))
        if ratio not in (None, 1) and times(facts.sign(ratio), wanted) <= wanted:
            yield ratio
