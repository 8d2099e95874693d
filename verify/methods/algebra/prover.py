"""From statements to goals about signs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from sympy import Dummy, Expr, S, oo

from verify.claims import Antidifference, Hint, Iff, NonDecreasing, Split, Statement
from verify.claims.domain import Span
from verify.methods.algebra.building import put
from verify.methods.algebra.calculus import derivative, is_smooth, value_at, varies
from verify.methods.algebra.closed.closing import close
from verify.methods.algebra.conditions import Constraint, constraint
from verify.methods.algebra.facts import Facts
from verify.methods.algebra.proofs.forms import forms
from verify.methods.algebra.proofs.goal import Goal, Proof, Reduction, all_of
from verify.methods.algebra.proofs.monotone import between
from verify.methods.algebra.proofs.search import search
from verify.methods.algebra.signs import ANY, NONNEGATIVE, POSITIVE, ZERO

_CLOSING_STEPS = 3000
_PROOF_STEPS = 5000
_FRESH_SYMBOL = re.compile(r"(?<!\w)_(\w+)")
"""How SymPy prints a `Dummy`. A step reads better with x′ than with _x."""


def closed_form(term: Expr, facts: Facts, hints: Sequence[Hint] = (), steps: list[str] | None = None) -> Expr:
    """The term without the sums, integrals, derivatives and branches that a checked device removes.

    The two are equal wherever the term is defined. Each closed form that is used adds a line to `steps`.
    """
    closed = facts.effort.attempt(_CLOSING_STEPS, lambda: close(term, _advised(facts, hints), steps))
    return term if closed is None else closed


def prove(statement: Statement, facts: Facts, hints: Sequence[Hint] = ()) -> Proof | None:
    """A proof that the statement is defined and true on the whole domain. None says nothing about its truth."""
    advised = _advised(facts, hints)

    def conjunct(part: Statement) -> Proof | None:
        return facts.effort.attempt(_PROOF_STEPS, lambda: all_of(Proof(), map(search, _tasks(part, advised, hints))))

    proof = all_of(Proof(), map(conjunct, statement.conjuncts()))
    if proof is None:
        return None
    known = set(facts.symbols)
    splits = {
        symbol: tuple(point for point in points if point.free_symbols <= known)
        for symbol, points in proof.splits.items()
        if symbol in known
    }
    steps = (_FRESH_SYMBOL.sub(r"\1′", step) for step in proof.steps)
    return Proof(tuple(dict.fromkeys(steps)) or ("the two sides have the same normal form",), splits)


def _advised(facts: Facts, hints: Sequence[Hint]) -> Facts:
    advice = tuple(hint for hint in hints if isinstance(hint, Antidifference))
    return replace(facts, antidifferences=advice) if advice else facts


def _tasks(statement: Statement, facts: Facts, hints: Sequence[Hint]) -> Iterator[list[Reduction]]:
    """The statement holds if, in each of these lists, one reduction succeeds."""
    parts, splits = (
        facts.pieces(),
        {hint.symbol: tuple(map(S, hint.points)) for hint in hints if isinstance(hint, Split)},
    )
    for symbol, points in splits.items():
        for gap in (symbol - point for point in points if facts.is_defined(symbol - point)):
            parts = [case for part in parts for _, case in part.cases(gap)]
    terms = tuple(statement.terms())
    if asserted := constraint(statement):
        yield from ([Reduction("", (Goal(*asserted, part, terms),), splits)] for part in parts)
    elif isinstance(statement, NonDecreasing | Iff):
        yield [Reduction("", tuple(Goal(S.Zero, ZERO, part, terms) for part in parts), splits)]
        if isinstance(statement, NonDecreasing):
            yield list(_monotone(statement, facts))
        else:
            yield from (task for part in parts for task in _equivalence(statement, part))
    else:
        yield []


def _equivalence(statement: Iff, facts: Facts) -> Iterator[list[Reduction]]:
    first, second = constraint(statement.first), constraint(statement.second)
    if first is None or second is None:
        yield []
    elif first[1] == second[1] and (same := facts.effort.attempt(_CLOSING_STEPS, lambda: _alike(first, second, facts))):
        yield [same]
    else:
        yield _implication(first, second, facts)
        yield _implication(second, first, facts)


def _alike(first: Constraint, second: Constraint, facts: Facts) -> Reduction | None:
    for one, other in product(*(forms(close(term, facts), facts) for term, _ in (first, second))):
        ratio = other if facts.vanishes(other) else facts.normal(one / other)
        if facts.sign(ratio) == POSITIVE and facts.is_defined(ratio) and facts.vanishes(one - ratio * other):
            return Reduction(f"{one} is {other} times {ratio}, which is positive", ())
    return None


def _implication(premise: Constraint, conclusion: Constraint, facts: Facts) -> list[Reduction]:
    """Directly or by contraposition. An equation that cannot be solved is the poorer hypothesis."""
    premise, conclusion = ((close(term, facts), signs) for term, signs in (premise, conclusion))
    assumed, denied = facts.constrained(*premise), facts.constrained(conclusion[0], ANY - conclusion[1])
    direct = Reduction("prove an implication", (Goal(*conclusion, assumed),))
    contrapositive = Reduction("prove an implication by contraposition", (Goal(premise[0], ANY - premise[1], denied),))
    if premise[1] == conclusion[1] == ZERO:
        return (
            [direct]
            if assumed.solved != facts.solved and len(assumed.hypotheses) <= len(facts.hypotheses)
            else [contrapositive]
        )
    return [direct, contrapositive]


def _monotone(statement: NonDecreasing, facts: Facts) -> Iterator[Reduction]:
    """Compare two points of the domain that differ in the variable alone. It may have gaps between them."""
    term, variable = statement.term, statement.var
    if variable in facts.solved or any(varies(value, variable) for value in facts.solved.values()):
        return
    integer, later = variable in facts.integers, Dummy(variable.name)
    pair = facts.within(later, Span(-oo, oo, True, True, integer))
    for condition, signs in facts.constraints:
        if varies(condition, variable):
            pair = pair.constrained(put(condition, {variable: later}), signs)
    pair = pair.constrained(later - variable, POSITIVE)
    ends = (variable, later, pair) if facts.constrains_others(variable) else (variable, variable, facts)
    moving, path = between(variable, *ends, integer=False)
    closed = close(term, facts)
    moved = put(closed, {variable: moving})
    if value_at(closed, variable, variable, facts) is not None and is_smooth(moved, moving, path):
        slope = derivative(moved, moving)
        yield Reduction(f"differentiate in {variable}", (Goal(slope, NONNEGATIVE, path, (slope,)),))
    if integer:
        moving, path = between(variable, *ends, integer=True)
        here, following = (put(term, {variable: point}) for point in (moving, moving + 1))
        step = Goal(following - here, NONNEGATIVE, path, (here, following))
        yield Reduction(f"compare consecutive values of {variable}", (step,))
    rise = put(term, {variable: later}) - term
    yield Reduction(f"compare two values of {variable}", (Goal(rise, NONNEGATIVE, pair),))
