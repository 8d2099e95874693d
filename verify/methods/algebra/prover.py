"""From statements to goals about signs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from sympy import Dummy, Expr, oo

from verify.claims import Antidifference, Hint, Iff, NonDecreasing, Split, Statement
from verify.claims.domain import Span
from verify.methods.algebra.calculus import derivative, is_smooth, value_at, varies
from verify.methods.algebra.closed.closing import close
from verify.methods.algebra.conditions import constraint
from verify.methods.algebra.facts import Facts
from verify.methods.algebra.proofs.forms import forms
from verify.methods.algebra.proofs.goal import Goal, Proof, Reduction, all_of
from verify.methods.algebra.proofs.monotone import between
from verify.methods.algebra.proofs.search import search
from verify.methods.algebra.signs import ANY, NONNEGATIVE, POSITIVE, ZERO
from verify.terms import substitute

_CLOSING_STEPS = 3000
_PROOF_STEPS = 5000


def closed_form(term: Expr, facts: Facts, hints: Sequence[Hint] = (), steps: list[str] | None = None) -> Expr:
    """The term without the sums, integrals, derivatives and branches that a checked device removes.

    The two are equal wherever the term is defined. Each closed form that is used adds a line to `steps`.
    """
    closed = facts.effort.attempt(_CLOSING_STEPS, lambda: close(term, _advised(facts, hints), steps))
    return term if closed is None else closed


def prove(statement: Statement, facts: Facts, hints: Sequence[Hint] = ()) -> Proof | None:
    """A proof that the statement is defined and true on the whole domain. None says nothing about its truth."""
    facts = _advised(facts, hints)
    return all_of(Proof(), (_conjunct(part, facts, hints) for part in statement.conjuncts()))


def _advised(facts: Facts, hints: Sequence[Hint]) -> Facts:
    advice = tuple(hint for hint in hints if isinstance(hint, Antidifference))
    return replace(facts, antidifferences=advice) if advice else facts


def _conjunct(statement: Statement, facts: Facts, hints: Sequence[Hint]) -> Proof | None:
    def attempt(reduction: Reduction) -> Proof | None:
        start = Proof((reduction.reason,) if reduction.reason else (), reduction.splits)
        return facts.effort.attempt(_PROOF_STEPS, lambda: all_of(start, map(search, reduction.goals)))

    def first() -> Proof | None:
        return next(filter(None, map(attempt, _reductions(statement, facts, hints))), None)

    proof = facts.effort.attempt(_PROOF_STEPS * 3 // 2, first)
    if proof is None:
        return None
    known = set(facts.symbols)
    splits = {
        symbol: tuple(point for point in points if point.free_symbols <= known)
        for symbol, points in proof.splits.items()
        if symbol in known
    }
    return Proof(tuple(dict.fromkeys(proof.steps)) or ("the two sides have the same normal form",), splits)


def _reductions(statement: Statement, facts: Facts, hints: Sequence[Hint]) -> Iterator[Reduction]:
    if isinstance(statement, NonDecreasing):
        yield from _monotone(statement, facts)
    elif isinstance(statement, Iff):
        yield from _equivalence(statement, facts)
    elif asserted := constraint(statement):
        parts, splits = facts.pieces(), {hint.symbol: tuple(hint.points) for hint in hints if isinstance(hint, Split)}
        for symbol, points in splits.items():
            for gap in (symbol - point for point in points if facts.is_defined(symbol - point)):
                parts = [case for part in parts for _, case in part.cases(gap)]
        yield Reduction("", tuple(Goal(*asserted, part, tuple(statement.terms())) for part in parts), splits)


def _equivalence(statement: Iff, facts: Facts) -> Iterator[Reduction]:
    first, second = constraint(statement.first), constraint(statement.second)
    if first is None or second is None:
        return
    parts, terms = facts.pieces(), tuple(statement.terms())
    defined = tuple(Goal(0 * terms[0], ZERO, part, terms) for part in parts)
    if first[1] == second[1] and all(map(facts.is_defined, terms)):
        options = [
            facts.effort.attempt(_CLOSING_STEPS, lambda t=t: forms(close(t, facts), facts)) for t, _ in (first, second)
        ]  # type: ignore[misc]
        for one, other in product(*(option or () for option in options)):
            ratio = facts.simplified(one / other) if other != 0 else other
            if facts.positive(ratio) and facts.vanishes(one - ratio * other):
                yield Reduction(f"{one} is {other} times {ratio}, which is positive", ())
    forwards = tuple(Goal(*second, part.constrained(*first)) for part in parts)
    backwards = tuple(Goal(*first, part.constrained(*second)) for part in parts)
    yield Reduction("prove both implications", (*defined, *forwards, *backwards))
    inverse = tuple(Goal(second[0], ANY - second[1], part.constrained(first[0], ANY - first[1])) for part in parts)
    yield Reduction("prove one implication and its inverse", (*defined, *forwards, *inverse))


def _monotone(statement: NonDecreasing, facts: Facts) -> Iterator[Reduction]:
    """Compare two points of the domain that differ in the variable alone. It may have gaps between them."""
    term, variable = statement.term, statement.var
    if variable in facts.solved or any(varies(value, variable) for value in facts.solved.values()):
        return
    integer, later = variable in facts.integers, Dummy(variable.name)
    pair = facts.within(later, Span(-oo, oo, True, True, integer))
    for condition, signs in facts.constraints:
        if varies(condition, variable):
            pair = pair.constrained(substitute(condition, {variable: later}), signs)
    pair = pair.constrained(later - variable, POSITIVE)
    defined = Goal(0 * variable, ZERO, facts, (term,))
    if integer:
        moving, path = between(variable, variable, later, pair, integer=True)
        here, following = (substitute(term, {variable: point}) for point in (moving, moving + 1))
        step = Goal(following - here, NONNEGATIVE, path, (here, following))
        yield Reduction(f"compare consecutive values of {variable}", (defined, step))
    closed = close(term, facts)
    moving, path = between(variable, variable, later, pair, integer=False)
    moved = substitute(closed, {variable: moving})
    if value_at(closed, variable, variable, facts) is not None and is_smooth(moved, moving, path):
        slope = derivative(moved, moving)
        yield Reduction(f"differentiate in {variable}", (defined, Goal(slope, NONNEGATIVE, path, (slope,))))
    rise = substitute(term, {variable: later}) - term
    yield Reduction(f"compare two values of {variable}", (defined, Goal(rise, NONNEGATIVE, pair)))
