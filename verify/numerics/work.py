"""One deterministic limit on the work of an evaluation, shared by all the loops nested inside it."""

from collections.abc import Iterator
from contextlib import contextmanager

from verify.errors import Unsupported

MOST_STEPS = 1_000_000
"""A step is one value of a summand or of an integrand."""


class OutOfWork(Unsupported):
    """No other method should be tried either."""


class _Meter:
    def __init__(self) -> None:
        self._left: int | None = None

    @contextmanager
    def running(self, steps: int | None = None) -> Iterator[None]:
        """The outermost loop opens the budget, and the inner ones draw on it."""
        if self._left is not None:
            yield
            return
        try:
            self._left = steps or MOST_STEPS
            yield
        finally:
            self._left = None

    def spend(self, steps: int) -> None:
        if self._left is not None:
            self._left -= steps
            if self._left < 0:
                raise OutOfWork(f"sums or integrals that take more than {MOST_STEPS:,} steps")


WORK = _Meter()
