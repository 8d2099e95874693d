"""Run checks in forked workers, so that all cores work and a check that hangs or crashes a library ends alone.

A claim holds functions and cannot be pickled. A forked worker inherits the list of jobs and is sent only indices.
"""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Self, cast

from verify.claims import Outcome, Verdict
from verify.errors import InputError

CPU_SECONDS_PER_JOB = 40
_WALL_SECONDS_PER_CPU_SECOND = 20
"""Only a job that sleeps meets the wall-clock limit."""


@dataclass(frozen=True)
class Job:
    id: str
    run: Callable[[], Verdict]
    cpu_seconds: float = CPU_SECONDS_PER_JOB


@dataclass
class _Worker:
    process: BaseProcess
    job: int | None = None


class Workers:
    """Give `verdict(index)` on demand, while idle workers go ahead with the jobs in `ahead`."""

    def __init__(self, jobs: Sequence[Job], ahead: Iterable[int] = (), count: int | None = None) -> None:
        self._jobs, self._waiting, self._count = jobs, deque(ahead), count or os.cpu_count() or 1
        self._workers: dict[Connection, _Worker] = {}
        self._results: dict[int, Verdict | InputError] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for connection in list(self._workers):
            self._dismiss(connection)

    def verdict(self, index: int) -> Verdict:
        running = (worker.job for worker in self._workers.values())
        if index not in self._results and index not in running and index not in self._waiting:
            self._waiting.appendleft(index)
        while index not in self._results:
            self._dispatch()
            for connection in wait([each for each, worker in self._workers.items() if worker.job is not None]):
                self._collect(cast(Connection, connection))
        self._dispatch()
        result = self._results[index]
        if isinstance(result, InputError):
            raise result
        return result

    def _dispatch(self) -> None:
        while self._waiting:
            idle = next((each for each, worker in self._workers.items() if worker.job is None), None)
            if idle is None and len(self._workers) >= self._count:
                return
            connection = idle or self._hire()
            self._workers[connection].job = index = self._waiting.popleft()
            connection.send(index)

    def _hire(self) -> Connection:
        context = multiprocessing.get_context("fork")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(self._jobs, theirs, [ours, *self._workers]), daemon=True)
        process.start()
        theirs.close()
        self._workers[ours] = _Worker(process)
        return ours

    def _collect(self, connection: Connection) -> None:
        worker = self._workers[connection]
        index, worker.job = cast(int, worker.job), None
        try:
            self._results[index] = connection.recv()
        except EOFError:
            worker.process.join()
            job, code = self._jobs[index], worker.process.exitcode
            timed_out = code in (-signal.SIGVTALRM, -signal.SIGALRM)
            reason = f"used up its {job.cpu_seconds:g} s" if timed_out else f"crashed a library (exit status {code})"
            self._results[index] = Verdict(job.id, Outcome.UNDECIDED, None, f"The check {reason}.")
            self._dismiss(connection)

    def _dismiss(self, connection: Connection) -> None:
        process = self._workers.pop(connection).process
        process.kill()
        process.join()
        connection.close()


def _serve(jobs: Sequence[Job], connection: Connection, parent_ends: list[Connection]) -> None:
    for end in parent_ends:
        end.close()  # Otherwise a worker would never see its parent go.
    os.dup2(2, 1)  # Whatever a library prints must not land in the parent's JSON.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The default action of both timers ends the process, which works inside compiled code too.
    signal.signal(signal.SIGVTALRM, signal.SIG_DFL)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    while True:
        try:
            job = jobs[connection.recv()]
        except EOFError:
            return
        signal.setitimer(signal.ITIMER_VIRTUAL, job.cpu_seconds)
        signal.setitimer(signal.ITIMER_REAL, job.cpu_seconds * _WALL_SECONDS_PER_CPU_SECOND)
        result = _result(job)
        signal.setitimer(signal.ITIMER_REAL, 0)
        connection.send(result)


def _result(job: Job) -> Verdict | InputError:
    try:
        return job.run()
    except InputError as error:
        return InputError(f"claim {job.id}: {error}")
    except Exception as error:
        return Verdict(job.id, Outcome.UNDECIDED, None, f"The check failed with {type(error).__name__}: {error}")
