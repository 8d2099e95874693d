"""Small policies that between them do all that the paper's oracle policy never does."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias

History: TypeAlias = tuple[tuple[int, bool], ...]
"""For each pull so far, the arm and whether it succeeded. Arms are numbered from 0 in order of first use."""
Record: TypeAlias = tuple[int, int]
"""An arm's successes and failures."""


@dataclass(frozen=True, repr=False)
class Rule:
    """`choose` names the next arm from a history that is not empty."""

    name: str
    choose: Callable[[History], int] = field(hash=False)

    def __repr__(self) -> str:
        return self.name


def records(history: History) -> tuple[Record, ...]:
    return tuple((history.count((arm, True)), history.count((arm, False))) for arm in range(_new_arm(history)))


def _new_arm(history: History) -> int:
    return max((arm for arm, _ in history), default=-1) + 1


def _first_arm(history: History) -> int:
    return 0


def _leave_after_success(history: History) -> int:
    arm, succeeded = history[-1]
    return _new_arm(history) if succeeded else arm


def _rotate_on_success(history: History) -> int:
    arm, succeeded = history[-1]
    return (arm + succeeded) % 3


def _best_of_three(history: History) -> int:
    if len(history) < 3:
        return len(history)
    scores = [Fraction(successes + 1, successes + failures + 2) for successes, failures in records(history)]
    return scores.index(max(scores))


def _oldest_failure(history: History) -> int:
    """Every other pull goes back to the arm that failed first, so the others' luck decides how long an arm is tried."""
    failed = [arm for arm, succeeded in history if not succeeded]
    return failed[0] if failed and len(history) % 2 else _new_arm(history)


def _scrambled(history: History) -> int:
    """A rule with no pattern at all: a checksum of the whole history picks among the arms and a new one."""
    return zlib.crc32(repr(history).encode()) % (_new_arm(history) + 1)


RULES = (
    Rule("one arm for ever", _first_arm),
    Rule("leave after a success", _leave_after_success),
    Rule("rotate three arms on success", _rotate_on_success),
    Rule("best of three so far", _best_of_three),
    Rule("recall the first to fail", _oldest_failure),
    Rule("scrambled", _scrambled),
)
