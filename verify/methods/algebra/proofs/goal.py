"""What is to be shown, and the record of how it was."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from sympy import Expr, Symbol

from verify.methods.algebra.facts import Facts
from verify.methods.algebra.signs import Signs


@dataclass(frozen=True)
class Proof:
    """`splits` holds the boundaries between the proof's cases, each in terms of earlier symbols."""

    steps: tuple[str, ...] = ()
    splits: Mapping[Symbol, tuple[Expr, ...]] = field(default_factory=dict)

    def __add__(self, other: Proof) -> Proof:
        splits = {
            symbol: tuple(dict.fromkeys((*self.splits.get(symbol, ()), *other.splits.get(symbol, ()))))
            for symbol in (*self.splits, *other.splits)
        }
        return Proof((*self.steps, *other.steps), splits)


@dataclass(frozen=True)
class Goal:
    """On the whole domain the term has one of these signs. It is known to be defined there, or else `needs` are
    terms that must be shown to be, and it is defined where they are."""

    term: Expr
    wanted: Signs
    facts: Facts
    needs: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class Reduction:
    """A goal holds if all of these do."""

    reason: str
    goals: tuple[Goal, ...]
    splits: Mapping[Symbol, tuple[Expr, ...]] = field(default_factory=dict)


Tactic: TypeAlias = Callable[[Goal], Iterator[Reduction]]


def all_of(first: Proof, others: Iterable[Proof | None]) -> Proof | None:
    """Stops at the first failure."""
    for other in others:
        if other is None:
            return None
        first += other
    return first
