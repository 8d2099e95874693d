"""The simulation against compiled baselines, on one core and on two.

The baselines get the simulation's own generator and binomial sampler, the cheapest formula for the prior where there
is one, and targets in plain floating point. Each must also reproduce the simulated mean, or its ratio is refused.
Compilation and the tables that are built once for a job are outside the timings.
"""

import math
import time
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numba import njit

from verify.bandit.priors import HARD_PRIORS, STANDARD_PRIORS, parse_prior
from verify.bandit.simulation import simulate
from verify.bandit.simulation.arms import arm_tables, draw_arm
from verify.bandit.simulation.counts import binomial, geometric
from verify.bandit.simulation.density import rate_law
from verify.bandit.simulation.generator import exponential, key_of, restart, uniform
from verify.bandit.targets import targets

M = 3
HORIZONS = (10**2, 10**3, 10**4, 10**6)
"""For the row about every prior. The simulation's lead only widens from here on."""

tight = partial(njit, _nrt=False, error_model="numpy", forceinline=True)
Runner = Callable[[int], float]
"""Makes this many runs, and returns their mean regret."""


@tight
def _uniform_arm(state, arms):
    rate = exponential(state)
    return rate, geometric(state, rate)


@tight
def _square_root_arm(state, arms):
    rate = -math.log1p(-(uniform(state) ** 2))
    return rate, geometric(state, rate)


@tight
def _square_arm(state, arms):
    rate = -math.log1p(-math.sqrt(uniform(state)))
    return rate, geometric(state, rate)


@tight
def _tabulated_arm(state, arms):
    return draw_arm(state, arms, 0)


_FORMULAS = {
    parse_prior("uniform"): _uniform_arm,
    parse_prior("beta:1,1/2"): _square_root_arm,
    parse_prior("beta:1,2"): _square_arm,
}


@tight
def _pull_by_pull(state, n, first_target, second_target):
    regret = pulls = 0
    while True:
        gap, successes, failures = uniform(state), 0, 0
        while True:
            if pulls == n:
                return regret
            pulls += 1
            if uniform(state) >= gap:
                successes += 1
                continue
            regret += 1
            failures += 1
            if failures == M or (failures == 1 and successes < first_target):
                break
        if failures == M and successes >= second_target:
            for _ in range(n - pulls):
                regret += uniform(state) < gap
            return regret


@tight
def _pull_by_pull_total(state, key, runs, n, first_target, second_target):
    total = 0
    for run in range(runs):
        restart(state, key, run)
        total += _pull_by_pull(state, n, first_target, second_target)
    return total


@cache
def _arm_by_arm_total(new_arm, anytime):
    @tight
    def one_run(state, arms, n, first_target, second_target, growth, beta):
        regret = pulls = 0
        while True:
            rate, first = new_arm(state, arms)
            pulls += first + 1
            if pulls > n:
                return regret
            regret += 1
            # The anytime targets only rise, so they are brought up to date only for an arm that passes the old ones.
            if anytime and first >= first_target:
                first_target = int((growth * pulls) ** (1 / (beta + 2)) + 1e-9)
            if first < first_target:
                continue
            second = first
            for _ in range(M - 1):
                streak = geometric(state, rate)
                pulls += streak + 1
                if pulls > n:
                    return regret
                second += streak
                regret += 1
            if anytime and second >= second_target:
                second_target = int(M * (growth * pulls) ** (1 / (beta + 1)) + 1e-9)
            if second < second_target:
                continue
            leaving = n
            if anytime:
                due = min((first + 1.0) ** (beta + 2), ((second + 1) / M) ** (beta + 1)) / growth
                leaving = min(n, max(pulls + 1, math.ceil(min(due, n) - 1e-9)))
            regret += binomial(state, leaving - pulls, -math.expm1(-rate))
            pulls = leaving
            if pulls == n:
                return regret

    @tight
    def total(state, key, runs, arms, n, first_target, second_target, growth, beta):
        regret = 0
        for run in range(runs):
            restart(state, key, run)
            regret += one_run(state, arms, n, first_target, second_target, growth, beta)
        return regret

    return total


def pull_by_pull(n: int) -> Runner:
    state, key, goals = np.empty(4, np.uint64), key_of(1), targets(parse_prior("uniform"), n, M)
    return lambda runs: _pull_by_pull_total(state, key, runs, n, *goals) / runs


def arm_by_arm(name: str, n: int, anytime: bool) -> Runner:
    prior, state, key = parse_prior(name), np.empty(4, np.uint64), key_of(1)
    total = _arm_by_arm_total(_FORMULAS.get(prior, _tabulated_arm), anytime)
    arms, goals = arm_tables(rate_law(prior, n), [0]), (0, 0) if anytime else targets(prior, n, M)
    growth, beta = float(prior.alpha / prior.beta), float(prior.beta)
    return lambda runs: total(state, key, runs, arms, n, *goals, growth, beta) / runs


def _timed(runner: Runner, seconds: float) -> tuple[float, int, float]:
    """The least CPU time a run in three trials of about this long, the runs in a trial, and their mean regret."""

    def trial(runs: int) -> tuple[float, int, float]:
        start = time.process_time()
        mean = runner(runs)
        return (time.process_time() - start) / runs, runs, mean

    # One pause while sizing would leave so few runs that the cost of a call swamps them, so each size is tried twice.
    each, runs = 0.0, 1
    while each * runs < seconds / 10:
        each, runs, _ = min(trial(4 * runs), trial(4 * runs))
    return min(trial(max(10, round(seconds / each))) for _ in range(3))


def speed_up(baseline: Runner, prior: str, n: int, anytime: bool, seconds: float) -> float:
    simulated = partial(simulate, prior, n, M, anytime=anytime, jobs=1)
    ours, our_runs, _ = _timed(lambda runs: simulated(runs=runs).mean, seconds)
    theirs, their_runs, their_mean = _timed(baseline, seconds)
    found = simulated(runs=our_runs // 4 + 100)
    if abs(their_mean - found.mean) > 6 * found.stderr * math.sqrt(1 + found.runs / their_runs):
        raise RuntimeError(f"for {prior} at n = {n} the baseline gives {their_mean}, and the simulation {found.mean}")
    return theirs / ours


def against_arm_by_arm(prior: str, n: int, anytime: bool = False, seconds: float = 0.3) -> float:
    return speed_up(arm_by_arm(prior, n, anytime), prior, n, anytime, seconds)


def two_cores() -> float:
    """In wall-clock time, so it needs two idle cores."""

    def seconds(jobs: int) -> float:
        start = time.perf_counter()
        simulate("uniform", 10**12, M, runs=80_000, jobs=jobs)
        return time.perf_counter() - start

    one, two = map(min, zip(*((seconds(1), seconds(2)) for _ in range(3)), strict=True))
    return one / two


def rows() -> list[tuple[str, str, float, str]]:
    """The job, the baseline, the measured ratio and its target."""
    pulls, arms = "compiled pull-by-pull loop", "compiled arm-by-arm loop"
    worst, prior, n, anytime = min(
        (against_arm_by_arm(str(prior), n, anytime, seconds=0.04), prior, n, anytime)
        for prior in map(str, (*STANDARD_PRIORS, *HARD_PRIORS))
        for n in HORIZONS
        for anytime in (False, True)
    )
    closest = f"{prior}, n={n}{', anytime' * anytime}"
    return [
        ("simulate, uniform, m=3, n=10⁶", pulls, speed_up(pull_by_pull(10**6), "uniform", 10**6, False, 0.3), "≥ 500×"),
        ("simulate, uniform, m=3, n=10⁶", arms, against_arm_by_arm("uniform", 10**6), "≥ 4×"),
        ("simulate, uniform, m=3, n=10¹²", arms, against_arm_by_arm("uniform", 10**12), "≥ 100×"),
        ("anytime, uniform, m=3, n=10¹²", arms, against_arm_by_arm("uniform", 10**12, anytime=True), "≥ 20×"),
        (f"simulate, every built-in prior, n from 10² (closest: {closest})", arms, worst, "never slower"),
        ("simulate on two cores", "one core", two_cores(), "≥ 1.8×"),
    ]


if __name__ == "__main__":
    for job, baseline, ratio, target in rows():
        print(f"{job} | {baseline} | {ratio:.2f}× | {target}")
