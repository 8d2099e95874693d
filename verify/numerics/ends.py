"""Where to cut a singular end or an infinite tail, and how small an error is worth asking for."""

from collections.abc import Callable

from flint import arb

from verify.errors import EvaluationError, Unresolved
from verify.numerics.arithmetic import magnitude
from verify.numerics.work import OutOfWork

DEEPEST_CUT = 2048


def expansion_length(bits: int, bits_per_term: int) -> int:
    """Longer expansions allow an earlier cut, but cost the cube of their length."""
    return min(2 + bits // bits_per_term, 32)


def largest_sample(sample: Callable[[int], arb], deepest: int = DEEPEST_CUT // 2) -> arb:
    """Roughly the greatest of sample(0), …, sample(deepest), found by doubling and then by halving the step.

    It only sets a tolerance, so a missed peak costs time and a failed sample counts as zero.
    """

    def size(depth: int) -> arb:
        try:
            value = sample(depth)
        except OutOfWork:
            raise
        except EvaluationError:
            return arb(0)
        return value.abs_lower() if value.is_finite() else arb(0)

    sizes = {depth: size(depth) for depth in (0, *(2**k for k in range(deepest.bit_length())))}
    best = max(sizes, key=sizes.__getitem__)
    for k in reversed(range(best.bit_length() - 1)):
        sizes |= {depth: size(depth) for depth in (best - 2**k, best + 2**k) if depth <= deepest}
        best = max(sizes, key=sizes.__getitem__)
    return sizes[best]


def cut_end(beyond: Callable[[int], arb], first: int, last: int, tolerance: arb, bits: int) -> tuple[int, arb]:
    """A depth from `first` to `last`, and the enclosure `beyond(depth)` of all that lies past that cut.

    It is the first whose radius is within the tolerance, or within `bits` of its value, or else the narrowest.
    """
    best: tuple[int, arb] | None = None
    failure = Unresolved("an end that could not be bounded")
    depth = first
    while depth <= last:
        step = max(2, depth // 2)
        try:
            value = beyond(depth)
        except Unresolved as error:
            failure = error
        else:
            if value.is_finite():
                if value.rad() <= tolerance or value.rel_accuracy_bits() >= bits:
                    return depth, value
                if best is None or 2 * value.rad() < best[1].rad():
                    if best is not None and tolerance > 0:
                        gained = max(1, magnitude(best[1].rad() / value.rad()) - 1)
                        step = min(2 * step, 1 + magnitude(value.rad() / tolerance) * (depth - best[0]) // gained)
                    best = depth, value
        depth += step
    if best is None:
        raise failure
    return best
