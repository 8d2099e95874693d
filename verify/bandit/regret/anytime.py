"""E R_n of the anytime policy, from the probability u[t] that a new arm starts after t pulls.

The recursion has about n² terms, so it runs in doubles. It only adds and multiplies positive numbers, and a result
of k such operations is within a factor (1 ± 2⁻⁵³)^k of the truth in any order of summation. It is run twice, with
every result pushed down by that factor and then up, which encloses the truth.
"""

import math
from bisect import bisect_left, bisect_right

import numpy as np
from flint import arb

from verify.bandit.priors import Prior
from verify.bandit.regret.tables import Floats, Tables, tabulate

_ROUNDING = 1.01 * 2.0**-53
_DROPPED = 1e-100
"""A bound on the effect of all the probabilities that the tables drop or that underflow."""


def anytime_regret(prior: Prior, n: int, m: int) -> arb:
    tables = tabulate(prior, n, m)
    lower, upper = (_Sweep(tables, direction * _ROUNDING).regret() for direction in (-1, 1))
    return arb(lower).union(arb(upper)) + arb(0, _DROPPED)


class _Sweep:
    """An arm that passes both tests at pull τ is left once a target passes it, but not before pull τ + 1."""

    def __init__(self, tables: Tables, push: float) -> None:
        self.tables, self.push = tables, push
        self.starts, self.started, self.waited, self.after_exploiting = np.zeros((4, tables.n + 1))
        """By time: u, its running sum, the running sum of that, and the part of u that ends an exploitation."""
        self.failures: list[float] = []

    def regret(self) -> float:
        tables = self.tables
        self._sweep()
        for s in range(tables.first_target[tables.n - 1], tables.rows):
            self._passed_by_first_target(s, tables.n)
        self._count_exploration()
        return math.fsum(self.failures) * (1 + self.push * (3 * tables.n + tables.m + 2 * tables.roundings))

    def _sweep(self) -> None:
        tables, starts, push = self.tables, self.starts, self.push
        n, m, first_target, second_target = tables.n, tables.m, tables.first_target, tables.second_target
        first_failure_backwards = tables.first_failure[::-1].copy()
        at_second_test = np.zeros(n)
        started = waited = 0.0
        for t, (least_run, least_total) in enumerate(zip(tables.least_run, tables.least_total, strict=True)):
            if t == 0:
                start = 1.0
            else:
                if first_target[t] > first_target[t - 1]:
                    for s in range(first_target[t - 1], first_target[t]):
                        self._passed_by_first_target(s, t)
                    self._already_passed(t)
                if second_target[t] > second_target[t - 1]:
                    self._passed_by_second_target(t)
                runs = min(first_target[t], t)
                at_first_test = first_failure_backwards[tables.rows - runs :].dot(starts[t - runs : t])
                start = float(
                    at_first_test * (1 + push * (runs + 10))
                    + at_second_test[t] * (1 + push * (second_target[t] + tables.roundings))
                    + self.after_exploiting[t] * (1 + push * 2 * (t + tables.roundings))
                )
            started += start
            waited += started
            starts[t], self.started[t], self.waited[t] = start, started, waited
            if least_run < (stop := min(least_total, n - t - m)):
                at_second_test[t + m + least_run : t + m + stop] += (
                    start * tables.from_run(least_run)[0][least_run:stop]
                )

    def _passed_by_first_target(self, s: int, time: int) -> None:
        """Arms with a first run of s, which ℓ1 passes at `time`. The last row stands for longer runs too."""
        tables = self.tables
        rows = tables.from_run(s) if s == tables.rows - 1 else tables.joint[:, s]
        self._exploited_until(time, rows, tables.second_target[time - 1], tables.n)

    def _passed_by_second_target(self, time: int) -> None:
        tables = self.tables
        rows = tables.from_run(tables.first_target[time])
        self._exploited_until(time, rows, tables.second_target[time - 1], tables.second_target[time])

    def _exploited_until(self, time: int, rows: Floats, least: int, stop: int) -> None:
        """Arms with least ≤ L < stop. Each passed both tests if its m-th failure came before `time`."""
        room = time - self.tables.m
        if least < (stop := min(stop, room)):
            latest_starts = slice(room - stop, room - least)
            self.after_exploiting[time] += rows[0, least:stop].dot(self.started[latest_starts][::-1])
            self.failures.append(rows[1, least:stop].dot(self.waited[latest_starts][::-1]))

    def _already_passed(self, time: int) -> None:
        """Arms whose m-th failure comes while ℓ1 has its value at `time`, and whose first run has fallen below ℓ1."""
        tables = self.tables
        target = tables.first_target[time]
        tests = range(time, min(tables.n, bisect_right(tables.first_target, target)))
        if tests.stop - tables.m <= tables.least_total[0]:
            return
        rows = np.zeros((2, tests.stop))
        for s in reversed(range(target)):
            rows += tables.joint[:, s, : tests.stop]
            self._leave_at_once(range(bisect_left(tables.least_run, s), bisect_right(tables.least_run, s)), tests, rows)

    def _leave_at_once(self, starts: range, tests: range, rows: Floats) -> None:
        """One convolution, if the second test cuts off all these starts at the same L or none of them."""
        reach = self.tables.m + self.tables.longest_total
        starts = starts[max(0, tests.start - reach - starts.start) :]
        if not starts:
            return
        tests = tests[: starts[-1] + reach + 1 - tests.start]
        shortest, longest = tests[0] - starts[-1] - self.tables.m, tests[-1] - starts[0] - self.tables.m
        least, strictest = self.tables.least_total[starts[0]], self.tables.least_total[starts[-1]]
        if longest < least:
            return
        if least < strictest and shortest < strictest:
            self._leave_at_once(starts[: len(starts) // 2], tests, rows)
            self._leave_at_once(starts[len(starts) // 2 :], tests, rows)
            return
        kernels = np.zeros((2, longest - shortest + 1))
        kernels[:, max(least - shortest, 0) :] = rows[:, max(least, shortest) : longest + 1]
        leaving, failing = (np.convolve(kernel, self.starts[starts.start : starts.stop], "valid") for kernel in kernels)
        self.after_exploiting[tests.start + 1 : tests.stop + 1] += leaving
        self.failures.append(failing.sum())

    def _count_exploration(self) -> None:
        """Each arm's failures up to its last test, or to the horizon."""
        tables = self.tables
        for s in sorted(set(tables.least_run)):
            times = np.arange(bisect_left(tables.least_run, s), bisect_right(tables.least_run, s))
            at_least = np.cumsum(tables.from_run(s)[1][::-1])[::-1] + tables.unfinished[s]
            by_pull = np.concatenate(
                (tables.first_failure[:s], at_least[np.arange(s + 1 - tables.m, tables.n + 1 - tables.m).clip(0)])
            )
            self.failures.append(self.starts[times].dot(np.cumsum(by_pull)[tables.n - 1 - times]))
