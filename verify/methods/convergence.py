"""Tell from errors along a ladder of scales whether, and how fast, they fall."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

RUNGS_JUDGED = 4
_STEADY, _STEADY_LOGARITHMIC = 0.7, 0.6
"""The scales' exponents double, so a logarithmic error halves its slope at each rung, and a stalled one loses it."""
_MOST_LOGARITHMIC_RATE = 4
"""Six rungs cannot tell a higher power of the logarithm from a power of the scale that a floor makes ragged."""


@dataclass(frozen=True)
class Error:
    """log10 of a bound on the error at scale 10^`decade`. It is not `resolved` if it may as well be zero."""

    decade: float
    log10: float
    resolved: bool = True


@dataclass(frozen=True)
class Law:
    """See `Trend` for the names. `drift` is the relative change of the rate over the last rung."""

    name: str
    rate: float | None = None
    drift: float = 0.0


def law_of(errors: Sequence[Error], rungs: int = RUNGS_JUDGED) -> Law | None:
    """How the errors on the last rungs fall, or None if they stall, rise or jump about."""
    last = errors[-rungs:]
    if len(last) < rungs:
        return None
    seen = [error for error in last if error.resolved]
    if not seen:
        return Law("exact")
    if last[: len(seen)] != seen or any(error.log10 >= seen[-1].log10 for error in last[len(seen) :]):
        return None
    if len(seen) < rungs:
        # It sank out of sight. The rungs before must show it on its way down, lest one lucky zero pass.
        earlier = [error for error in errors if error.resolved][-3:]
        slopes = _slopes(earlier, [error.decade for error in earlier])
        falling = all(slope > 0 for slope in slopes) and (len(seen) < rungs - 1 or slopes)
        return Law("faster", slopes[-1] if slopes else None) if falling else None
    power = _slopes(last, [error.decade for error in last])
    if min(power) <= 0:
        return None
    if power[-1] > 3 * power[-2]:
        return Law("faster", power[-1])
    if power[-1] >= _STEADY * power[-2]:
        return Law("power", power[-1], abs(power[-1] / power[-2] - 1))
    logarithmic = _slopes(last, [math.log10(error.decade) for error in last])
    if logarithmic[-1] >= max(0.2, _STEADY_LOGARITHMIC * logarithmic[-2]):
        return Law("logarithmic", logarithmic[-1] if logarithmic[-1] <= _MOST_LOGARITHMIC_RATE else None)
    return None


def _slopes(errors: Sequence[Error], positions: Sequence[float]) -> list[float]:
    return [
        (errors[index - 1].log10 - errors[index].log10) / (positions[index] - positions[index - 1])
        for index in range(1, len(errors))
    ]


def still_falling(errors: Sequence[Error]) -> bool:
    """The weaker test that cross-checks a proved limit, which may be approached as slowly as 1/ln ln n."""
    *earlier, last = errors[-3:]
    if not last.resolved:
        return last.log10 < -6
    return bool(earlier) and last.log10 < max(error.log10 for error in earlier) + math.log10(0.97)
