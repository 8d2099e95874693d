"""The total time of many arms that are all left at their first failure, without visiting each.

The lengths of their first runs are cut into blocks, and `edges[level]` is the cut-off of a level. Binomial draws split
a batch between the blocks, and between the lengths of a crowded block. A sparse block is drawn arm by arm. Below a low
cut-off, the total of a whole group of arms is one look-up in a table of its law.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from verify.bandit.simulation.alias import alias_table, draw_index
from verify.bandit.simulation.compiler import Floats, Integers, compiled, inlined
from verify.bandit.simulation.counts import binomial
from verify.bandit.simulation.density import RateLaw
from verify.bandit.simulation.generator import State

_LOOKUPS_PER_BINOMIAL = 16
_GROUP_TABLE_ENTRIES = 4096
_TINY = 1e-300


class Batches(NamedTuple):
    """The law of a first run, below the highest cut-off.

    `long_rates[level]` is −ln P(run < cut-off). `block_shares[level]` is the probability of the level's last block,
    given a run below its cut-off. `length_shares[s]` is the probability of length s, given a run in its block and at
    most s. `block_tables` holds an alias table for each block. `group_tables` holds one for the sum of k runs below a
    cut-off, from `group_starts[level, k]` to the next start, for k up to `largest_groups[level]`.
    """

    edges: Integers
    long_rates: Floats
    block_shares: Floats
    length_shares: Floats
    block_tables: Floats
    largest_groups: Integers
    group_starts: Integers
    group_tables: Floats


def block_edges(cutoff: int, beta: float) -> list[int]:
    """From 0 to the cut-off, in steps over which the chance of a longer run falls by at most about half."""
    edges = [0]
    while edges[-1] < cutoff:
        edges.append(min(cutoff, max(edges[-1] + 1, int(edges[-1] * 2 ** min(1, 1 / beta)))))
    return edges


def batch_tables(law: RateLaw, edges: list[int]) -> Batches:
    rates, masses = law.quadrature()
    lengths = _length_probabilities(rates, masses, edges[-1]) + _TINY
    blocks = [lengths[start:end] for start, end in pairwise(edges)]
    block_masses = np.array([block.sum() for block in blocks])
    long_masses = [float(np.sum(masses * np.exp(-edge * rates))) for edge in edges[1:]]
    long_rates = [
        -math.log1p(-long) if long < short else -math.log(short)
        for long, short in zip(long_masses, block_masses.cumsum(), strict=True)
    ]
    largest_groups, group_starts, group_tables = _group_tables(lengths, edges)
    nothing = np.empty(0)
    return Batches(
        edges=np.array(edges),
        long_rates=np.array([math.inf, *long_rates]),
        block_shares=np.array([0.0, *(block_masses / block_masses.cumsum())]),
        length_shares=np.concatenate([nothing, *(block / block.cumsum() for block in blocks)]),
        block_tables=np.concatenate([nothing, *map(alias_table, blocks)]),
        largest_groups=largest_groups,
        group_starts=group_starts,
        group_tables=group_tables,
    )


def _group_tables(lengths: Floats, edges: list[int]) -> tuple[Integers, Integers, Floats]:
    largest = [math.isqrt(2 * _GROUP_TABLE_ENTRIES // edge) if edge > 1 else 0 for edge in edges]
    starts, tables, end = np.zeros((len(edges), max(largest) + 2), np.int64), [np.empty(0)], 0
    for level, edge in enumerate(edges):
        group_law = np.ones(1)
        for size in range(largest[level] + 1):
            if size:
                group_law = np.convolve(group_law, lengths[:edge] / lengths[:edge].sum())
            tables.append(alias_table(group_law))
            starts[level, size : size + 2] = end, end + len(group_law)
            end += len(group_law)
    return np.array(largest), starts, np.concatenate(tables)


def _length_probabilities(rates: Floats, masses: Floats, count: int) -> Floats:
    """E θ^s (1−θ) for s < count. Writing s = a + b takes 2√count exponentials for each rate."""
    steps = np.arange(math.isqrt(count) + 1)
    coarse = np.exp(-np.outer(steps * len(steps), rates)) * (-masses * np.expm1(-rates))
    fine = np.exp(-np.outer(steps, rates))
    # Products that underflow are very slow. And `einsum`, unlike `@`, starts no threads.
    coarse[coarse < 1e-150], fine[fine < 1e-150] = 0, 0
    probabilities: Floats = np.einsum("ar,br->ab", coarse, fine).ravel()[:count]
    return probabilities


@inlined
def batch_pulls(state: State, batches: Batches, level: int, count: int) -> int:
    """The pulls of `count` arms whose first runs are below the cut-off of `level`, each up to its first failure."""
    if count <= batches.largest_groups[level]:
        return count + _group_successes(state, batches, level, count)
    return count + _batch_successes(state, batches, level, count)


@inlined
def _group_successes(state: State, batches: Batches, level: int, count: int) -> int:
    start = batches.group_starts[level, count]
    return draw_index(state, batches.group_tables, start, batches.group_starts[level, count + 1] - start)


@compiled
def _batch_successes(state: State, batches: Batches, level: int, count: int) -> int:
    successes = 0
    while count > 0 and batches.edges[level] > 1:
        group = batches.largest_groups[level]
        if count <= _LOOKUPS_PER_BINOMIAL * level * group:
            while count > 0:
                successes += _group_successes(state, batches, level, min(count, group))
                count -= group
            break
        start, end = batches.edges[level - 1], batches.edges[level]
        inside = binomial(state, count, batches.block_shares[level])
        successes += inside * start + _beyond_block_start(state, batches, start, end - start, inside)
        count -= inside
        level -= 1
    return successes


@inlined
def _beyond_block_start(state: State, batches: Batches, start: int, size: int, count: int) -> int:
    total = 0
    if count < _LOOKUPS_PER_BINOMIAL * (size - 1):
        for _ in range(count):
            total += draw_index(state, batches.block_tables, start, size)
        return total
    for offset in range(size - 1, 0, -1):
        here = binomial(state, count, batches.length_shares[start + offset])
        total += here * offset
        count -= here
    return total
