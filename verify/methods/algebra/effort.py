"""Giving up by counting steps, so that an answer never depends on the machine's load."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from typing import TypeVar

from sympy import Expr

from verify.methods.algebra.signs import Signs

_Result = TypeVar("_Result")


class GaveUp(Exception):
    """This attempt is over: its steps are spent, or a term is too large or not a real number."""


@dataclass
class Effort:
    """The state that a domain shares with all its subdomains."""

    spent: int = 0
    limit: float = inf
    depth: int = 0
    obstacles: dict[Expr, Signs | None] = field(default_factory=dict)
    """Terms whose unknown sign has blocked a rule, with the signs that it needed. A case split on one may help."""

    @contextmanager
    def watching(self) -> Iterator[dict[Expr, Signs | None]]:
        """Collect the obstacles of one job. The jobs around it do not see them."""
        outer, self.obstacles = self.obstacles, {}
        try:
            yield self.obstacles
        finally:
            self.obstacles = outer

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self.limit:
            raise GaveUp

    def attempt(self, steps: int, job: Callable[[], _Result]) -> _Result | None:
        """The job's result, or None if it gives up. Its steps also count against every attempt around it."""
        outer, depth = self.limit, self.depth
        self.limit = min(outer, self.spent + steps)
        try:
            return job()
        except (GaveUp, RecursionError):
            if self.spent > outer:
                raise GaveUp from None
            return None
        finally:
            self.limit, self.depth = outer, depth
