"""Depth-first search over the tactics, deepened one level at a time and bounded in steps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sympy import Expr, ceiling, floor

from verify.methods.algebra.closed.closing import BINDERS, close
from verify.methods.algebra.proofs import cases
from verify.methods.algebra.proofs.bisection import by_bisection
from verify.methods.algebra.proofs.envelopes import by_envelope
from verify.methods.algebra.proofs.forms import by_logarithms
from verify.methods.algebra.proofs.goal import Goal, Proof, Reduction, Tactic, all_of
from verify.methods.algebra.proofs.monotone import by_concavity, by_derivative, by_induction
from verify.methods.algebra.proofs.samples import observed_signs
from verify.methods.algebra.proofs.termwise import term_by_term
from verify.methods.algebra.signs import NEGATIVE, NONZERO, POSITIVE, ZERO, Signs

_DEEPEST = 5
_MOST_SPLITS = 7
_TACTIC_STEPS = 1500
_RELATIONS = {(-1,): "<", (-1, 0): "≤", (0,): "=", (0, 1): "≥", (1,): ">", (-1, 1): "≠"}


class _Simplified(NamedTuple):
    """A goal after closed forms and signs: finished, or still open, or not yet known to be defined."""

    steps: Proof
    finished: bool = False
    still_open: Goal | None = None
    obstacles: Mapping[Expr, Signs | None] = {}


def search(alternatives: Sequence[Reduction]) -> Proof | None:
    """A proof along any one of the reductions."""
    attempts = (_reduce(each, depth, _MOST_SPLITS) for depth in range(_DEEPEST + 1) for each in alternatives)
    return next(filter(None, attempts), None)


def _reduce(reduction: Reduction, depth: int, splits: int) -> Proof | None:
    if any(map(_looks_false, reduction.goals)):
        return None
    start = Proof((reduction.reason,) if reduction.reason else (), reduction.splits)
    return all_of(start, (_solve(goal, depth, splits) for goal in reduction.goals))


def _solve(goal: Goal, depth: int, splits: int) -> Proof | None:
    if goal.facts.contradictory:
        return Proof()
    found: list[Proof] = goal.facts.remembered(("proofs", goal.term, goal.wanted, goal.needs), list)
    if not found and (proof := next(filter(None, _attempts(goal, depth, splits)), None)):
        found.append(proof)
    return found[0] if found else None


def _attempts(goal: Goal, depth: int, splits: int) -> Iterator[Proof | None]:
    """A split that a blocked rule asks for costs no depth, and neither does merging sums."""
    facts = goal.facts
    facts.effort.spend()
    steps, finished, closed, obstacles = facts.remembered(
        ("simplified", goal.term, goal.wanted, goal.needs), lambda: _simplified(goal)
    )
    if finished:
        yield steps
    if closed and (_looks_false(closed) or not facts.sign(closed.term) & goal.wanted):
        return
    if closed:
        for summed in dict.fromkeys((closed.term, goal.term)):
            for reduction in _listed(term_by_term, replace(closed, term=summed)) if summed.has(*BINDERS) else ():
                yield all_of(steps, [_reduce(reduction, depth, splits - 1)]) if splits else None
    for reduction in _first_split(goal, obstacles) if splits else ():
        yield _reduce(reduction, depth, splits - 1)
    if closed and depth:
        for tactic in _tactics(closed):
            yield from (all_of(steps, [_reduce(each, depth - 1, splits)]) for each in _listed(tactic, closed))


def _tactics(goal: Goal) -> tuple[Tactic, ...]:
    if goal.wanted == NONZERO:
        return (_by_side,)
    if goal.term.has(*BINDERS):
        return cases.by_factors, by_induction, by_derivative, cases.at_edges
    exact = (cases.by_factors, by_logarithms, cases.by_residues, _by_integrality)
    return *exact, by_derivative, by_induction, by_concavity, by_envelope, by_bisection, cases.at_edges


def _by_side(goal: Goal) -> Iterator[Reduction]:
    for side in (POSITIVE, NEGATIVE):
        yield Reduction("", (replace(goal, wanted=side),))


def _by_integrality(goal: Goal) -> Iterator[Reduction]:
    """An integer above −1 is not negative. Bounds on a floor lose just that much."""
    if goal.term.has(floor, ceiling) and 0 in goal.wanted and goal.facts.is_integer(goal.term):
        goals = (Goal(1 - side * goal.term, POSITIVE, goal.facts) for side in (1, -1) if side not in goal.wanted)
        yield Reduction(f"use that {goal.term} is an integer", tuple(goals))


def _looks_false(goal: Goal) -> bool:
    return not goal.facts.contradictory and not observed_signs(goal.term, goal.facts) <= goal.wanted


def _simplified(goal: Goal) -> _Simplified:
    facts, steps = goal.facts, list[str]()
    with facts.effort.watching() as obstacles:
        if not all(map(facts.is_defined, goal.needs)):
            return _Simplified(Proof(), obstacles=obstacles)
        term = close(goal.term, facts, steps)
        if goal.wanted >= ZERO and facts.vanishes(term):
            steps += [] if term == 0 else [f"{term} = 0, by its normal form"]
            return _Simplified(Proof(tuple(steps)), finished=True)
        if facts.sign(term) <= goal.wanted:
            relation = _RELATIONS[tuple(sorted(goal.wanted))]
            steps += [] if term.is_Rational else [f"{term} {relation} 0, by the signs of its parts"]
            return _Simplified(Proof(tuple(steps)), finished=True)
    return _Simplified(Proof(tuple(steps)), still_open=Goal(term, goal.wanted, facts), obstacles=obstacles)


def _first_split(goal: Goal, obstacles: Mapping[Expr, Signs | None]) -> Iterator[Reduction]:
    for term, threshold in obstacles.items():
        if split := cases.on_sign(goal, term, threshold):
            yield split
            return


def _listed(tactic: Tactic, goal: Goal) -> Iterator[Reduction]:
    """The tactic's reductions, made as they are needed and kept for the next level."""
    effort = goal.facts.effort
    made, source = goal.facts.remembered(
        (tactic, goal.term, goal.wanted), lambda: (list[Reduction](), _with_split(tactic, goal))
    )
    yield from list(made)
    while reduction := effort.attempt(_TACTIC_STEPS, lambda: next(source, None)):
        made.append(reduction)
        yield reduction


def _with_split(tactic: Tactic, goal: Goal) -> Iterator[Reduction]:
    """After two of the tactics, split on what blocked them: an empty range, or a side that may be zero."""
    if tactic not in (term_by_term, by_logarithms):
        yield from tactic(goal)
        return
    with goal.facts.effort.watching() as obstacles:
        reductions = list(tactic(goal))
    yield from reductions
    yield from _first_split(goal, obstacles)
