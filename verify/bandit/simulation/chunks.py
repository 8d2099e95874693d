"""Spread runs over an executor, a chunk at a time."""

import time
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import NamedTuple, Protocol

import numpy as np

from verify.bandit.simulation.compiler import Integers
from verify.bandit.simulation.generator import State

_CHUNK_SECONDS = 0.1
_LARGEST_CHUNK = 2**18
_GROWTH = 32
_CHUNKS_PER_WORKER = 2


class Sampler(Protocol):
    def fill(self, regrets: Integers, key: State, first_run: int, state: State, stop: Integers) -> None:
        """Write R_n for consecutive runs, with `state` as scratch. Give up soon after `stop[0]` is set."""


class Chunk(NamedTuple):
    first_run: int
    regrets: Integers
    seconds: float


def chunks(sampler: Sampler, key: State, runs: int, executor: Executor, workers: int) -> Generator[Chunk, None, None]:
    """Every run once, in no fixed order. Closing the generator cancels what is left.

    Chunks are sized by the clock, which is harmless because a run depends on its number alone.
    """
    stop = np.zeros(1, np.int64)
    pending: set[Future[Chunk]] = set()
    started, size = 0, 1
    try:
        while started < runs or pending:
            while started < runs and len(pending) < _CHUNKS_PER_WORKER * workers:
                # Chunks shrink towards the end, so that the workers finish together.
                count = min(size, max(size // _GROWTH, (runs - started) // (2 * workers), 1), runs - started)
                pending.add(executor.submit(_draw_chunk, sampler, key, started, count, stop))
                started += count
            finished, pending = wait(pending, return_when=FIRST_COMPLETED)
            for future in finished:
                chunk = future.result()
                suitable = int(len(chunk.regrets) * _CHUNK_SECONDS / max(chunk.seconds, 1e-6))
                size = max(1, min(suitable, _GROWTH * size, _LARGEST_CHUNK))
                yield chunk
    finally:
        stop[0] = 1
        for future in pending:
            future.cancel()


def _draw_chunk(sampler: Sampler, key: State, first_run: int, count: int, stop: Integers) -> Chunk:
    # The generator's state gets cache lines of its own: threads that share one slow each other down.
    regrets, state = np.empty(count, np.int64), np.empty(36, np.uint64)[16:20]
    start = time.perf_counter()
    sampler.fill(regrets, key, first_run, state, stop)
    return Chunk(first_run, regrets, time.perf_counter() - start)
