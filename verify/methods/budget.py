"""Bound an attempt by the processor time it uses, so that a verdict does not depend on the machine's load."""

import signal
from collections.abc import Callable
from typing import NoReturn, TypeVar

_Result = TypeVar("_Result")


class _OutOfTime(BaseException):
    """Not an `Exception`, which SymPy would swallow."""


def _expire(*_: object) -> NoReturn:
    raise _OutOfTime


def attempt(work: Callable[[], _Result], cpu_seconds: float) -> _Result | None:
    """The result, or None if the time ran out or the work failed. Attempts do not nest."""
    before = signal.signal(signal.SIGPROF, _expire)
    try:
        # The timer repeats, in case the first signal lands in a finaliser that discards exceptions.
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds, 0.5)
        try:
            return work()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except (_OutOfTime, Exception):
        # SymPy fails in many ways on large or odd terms. A failed attempt proves nothing, and balls go on without it.
        return None
    finally:
        signal.signal(signal.SIGPROF, before)
