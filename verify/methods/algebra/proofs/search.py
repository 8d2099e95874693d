"""Depth-first search over the tactics, deepened one level at a time and bounded in steps."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import Expr

from verify.methods.algebra.closed.closing import close
from verify.methods.algebra.proofs import cases
from verify.methods.algebra.proofs.bisection import by_bisection
from verify.methods.algebra.proofs.envelopes import by_envelope
from verify.methods.algebra.proofs.forms import forms
from verify.methods.algebra.proofs.goal import Goal, Proof, Reduction, Tactic, all_of
from verify.methods.algebra.proofs.monotone import by_derivative, by_induction
from verify.methods.algebra.proofs.samples import observed_signs
from verify.methods.algebra.proofs.termwise import term_by_term
from verify.methods.algebra.signs import NEGATIVE, NONZERO, POSITIVE, ZERO, Signs

_DEEPEST = 5
_MOST_SPLITS = 7
_TACTIC_STEPS = 1500
_RELATIONS = {(-1,): "<", (-1, 0): "≤", (0,): "=", (0, 1): "≥", (1,): ">", (-1, 1): "≠"}


def _by_side(goal: Goal) -> Iterator[Reduction]:
    for side in (POSITIVE, NEGATIVE):
        yield Reduction("find the sign", (replace(goal, wanted=side),))


_TACTICS: tuple[Tactic, ...] = (
    term_by_term,
    cases.by_factors,
    cases.by_residues,
    by_derivative,
    by_induction,
    by_envelope,
    by_bisection,
    cases.at_edges,
)


def search(goal: Goal) -> Proof | None:
    return next(filter(None, (_solve(goal, depth, _MOST_SPLITS) for depth in range(_DEEPEST + 1))), None)


def _solve(goal: Goal, depth: int, splits: int) -> Proof | None:
    """A split that a blocked rule asks for costs no depth."""
    if goal.facts.contradictory:
        return Proof()
    goal.facts.effort.spend()
    if _looks_false(goal):
        return None
    key = (goal.term, goal.wanted, goal.needs)
    closed, proof, obstacles = goal.facts.remembered(("direct", *key), lambda: _directly(goal))
    if closed is None or _looks_false(closed):
        return proof if closed is None and proof else _split(goal, obstacles, depth, splits) if closed is None else None
    if found := _split(goal, obstacles, depth, splits):
        return found
    for tactic in () if depth == 0 else (_by_side,) if goal.wanted == NONZERO else _TACTICS:
        for reduction in _reductions(tactic, closed):
            if found := _reduce(reduction, depth - 1, splits):
                return (proof or Proof()) + found
    return None


def _looks_false(goal: Goal) -> bool:
    return not observed_signs(goal.term, goal.facts) <= goal.wanted


def _directly(goal: Goal) -> tuple[Goal | None, Proof | None, dict[Expr, Signs | None]]:
    """The goal with closed forms written in, if it is defined and still open; the steps so far; what blocked them."""
    facts, steps = goal.facts, list[str]()
    with facts.effort.watching() as obstacles:
        if not all(map(facts.is_defined, goal.needs)):
            return None, None, obstacles
        term = close(goal.term, facts, steps)
        if facts.vanishes(term) and ZERO <= goal.wanted:
            return None, Proof((*steps, f"{term} = 0, by its normal form") if term != 0 else tuple(steps)), {}
        if facts.sign(term) <= goal.wanted:
            relation = _RELATIONS[tuple(sorted(goal.wanted))]
            return None, Proof((*steps, f"{term} {relation} 0, by the signs of its parts")), {}
        if facts.factored_if_small(term) is None:
            return None, None, obstacles
    return Goal(term, goal.wanted, facts), Proof(tuple(steps)), obstacles


def _split(goal: Goal, obstacles: dict[Expr, Signs | None], depth: int, splits: int) -> Proof | None:
    def first() -> Reduction | None:
        return next(filter(None, (cases.on_sign(goal, *obstacle) for obstacle in obstacles.items())), None)

    reduction = goal.facts.remembered(("split", goal.term, goal.wanted, goal.needs), first) if splits else None
    return reduction and _reduce(reduction, depth, splits - 1)


def _reductions(tactic: Tactic, goal: Goal) -> list[Reduction]:
    """The tactic's plausible reductions, and then a split on whatever blocked it."""

    def listed() -> list[Reduction]:
        found: list[Reduction] = []
        with goal.facts.effort.watching() as obstacles:
            if tactic is cases.by_factors and goal.wanted != ZERO:
                goal.facts.effort.attempt(_TACTIC_STEPS, lambda: forms(goal.term, goal.facts))
            goal.facts.effort.attempt(_TACTIC_STEPS, lambda: found.extend(filter(_is_plausible, tactic(goal))))
        if tactic in (term_by_term, cases.by_factors):
            found += [*filter(None, (cases.on_sign(goal, *obstacle) for obstacle in obstacles.items()))][:1]
        return found

    return goal.facts.remembered((tactic, goal.term, goal.wanted), listed)


def _is_plausible(reduction: Reduction) -> bool:
    return not any(map(_looks_false, reduction.goals))


def _reduce(reduction: Reduction, depth: int, splits: int) -> Proof | None:
    return all_of(
        Proof((reduction.reason,), reduction.splits), (_solve(goal, depth, splits) for goal in reduction.goals)
    )
