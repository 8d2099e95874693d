"""Walker's alias tables: a draw from a finite law for one uniform and one look-up."""

import numpy as np

from verify.bandit.simulation.compiler import Floats, inlined
from verify.bandit.simulation.generator import State, uniform


def alias_table(weights: Floats) -> Floats:
    """Entry i holds its alias in the integer part, and the probability of keeping i in the fraction."""
    shares: list[float] = (weights * (len(weights) / weights.sum())).tolist()
    aliases, kept = list(range(len(shares))), [0.0] * len(shares)
    poor = [index for index, share in enumerate(shares) if share < 1]
    rich = [index for index, share in enumerate(shares) if share >= 1]
    while poor and rich:
        taker, giver = poor.pop(), rich[-1]
        aliases[taker], kept[taker] = giver, shares[taker]
        shares[giver] -= 1 - shares[taker]
        if shares[giver] < 1:
            poor.append(rich.pop())
    whole_parts = np.array(aliases, dtype=np.float64)
    return np.minimum(whole_parts + kept, np.nextafter(whole_parts + 1, 0))


@inlined
def draw_index(state: State, tables: Floats, start: int, size: int) -> int:
    """A draw from the table that is stored at `tables[start : start + size]`."""
    position = uniform(state) * size
    index = int(position)
    entry = tables[np.uint64(start + index)]
    alias = int(entry)
    return index if position - index < entry - alias else alias
