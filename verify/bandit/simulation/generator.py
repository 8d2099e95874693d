"""Random bits: Blackman and Vigna's xoshiro256++, restarted for every run from the seed and the run's number.

So a run's draws do not depend on which worker makes them, or on how the runs are cut into chunks. NumPy's generators
take microseconds to seed, which is longer than a whole run takes at small horizons.
"""

import math

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from verify.bandit.simulation.compiler import inlined

State = NDArray[np.uint64]


def key_of(seed: int) -> State:
    return np.asarray(np.random.SeedSequence(seed).generate_state(4, uint64), uint64)


@inlined
def restart(state: State, key: State, run: int) -> None:
    """Each word of the state is the `run`-th output of a SplitMix64 stream that starts at that word of the key."""
    for index in range(4):
        word = key[index] + uint64(run) * uint64(0x9E3779B97F4A7C15)
        word = (word ^ (word >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
        word = (word ^ (word >> uint64(27))) * uint64(0x94D049BB133111EB)
        state[index] = word ^ (word >> uint64(31))


@inlined
def uniform(state: State) -> float:
    """A multiple of 2^−53 in [0, 1)."""
    a, b, c, d = state[0], state[1], state[2], state[3]
    total = a + d
    word = ((total << uint64(23)) | (total >> uint64(41))) + a
    c ^= a
    d ^= b
    state[0] = a ^ d
    state[1] = b ^ c
    state[2] = c ^ (b << uint64(17))
    state[3] = (d << uint64(45)) | (d >> uint64(19))
    return float(np.int64(word >> uint64(11))) * 2.0**-53


@inlined
def exponential(state: State) -> float:
    return -math.log(1.0 - uniform(state))
