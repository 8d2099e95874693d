"""Runs of a `Policy`, from one failure to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numba import carray, cfunc, njit, types
from numba.core.errors import NumbaError

from verify.bandit.policies import Action, Policy
from verify.bandit.priors import Prior
from verify.bandit.simulation.arms import Arms, arm_tables, draw_arm, failure_probability
from verify.bandit.simulation.compiler import Floats, Integers, call_address, inlined, kernel
from verify.bandit.simulation.counts import binomial, geometric
from verify.bandit.simulation.density import rate_law
from verify.bandit.simulation.generator import State, restart
from verify.errors import InputError

_RULE_ARGUMENTS = (types.int64, types.int64, types.int64, types.float64[::1])
_NO_ACTION = -1


@dataclass(frozen=True)
class StepwiseSampler:
    """`rule` is a Numba function, which unlike a plain one is sent by value to other processes."""

    name: str
    rule: Callable[..., Action]
    memory: Floats
    n: int
    arms: Arms

    def fill(self, regrets: Integers, key: State, first_run: int, state: State, stop: Integers) -> None:
        address, memory = _as_c_function(self.rule).address, np.empty_like(self.memory)
        if not _fill(regrets, key, first_run, state, stop, self.n, self.arms, address, self.memory, memory):
            raise InputError(f"the policy {self.name} raised an exception, such as an index past its memory")


def stepwise_sampler(policy: Policy, prior: Prior, n: int) -> StepwiseSampler:
    if n > policy.longest_horizon:
        raise InputError(f"the policy {policy} visits every failure, so n is at most {policy.longest_horizon:.0e}")
    rule = _as_numba_function(policy.after_failure)
    try:
        rule.compile(_RULE_ARGUMENTS)
    except (NumbaError, TypeError) as error:
        cause = next((line for line in str(error).splitlines() if line and not line.startswith("Failed in")), "")
        raise InputError(f"Numba cannot compile the policy {policy}: {cause}") from error
    if getattr(rule.overloads[_RULE_ARGUMENTS].signature.return_type, "instance_class", None) is not Action:
        raise InputError(f"the policy {policy} must return an Action on every path")
    memory = np.array(policy.prepare(prior, n), dtype=np.float64).ravel()
    return StepwiseSampler(policy.name, rule, memory, n, arm_tables(rate_law(prior, n), [0]))


@lru_cache(maxsize=32)
def _as_numba_function(after_failure: Callable[..., Action]) -> Any:
    return njit(boundscheck=True)(after_failure)


@lru_cache(maxsize=32)
def _as_c_function(rule: Any) -> Any:
    def call(successes: int, failures: int, time: int, memory: Any, size: int) -> Any:
        try:
            return rule(successes, failures, time, carray(memory, size)).value
        except Exception:
            return _NO_ACTION

    return cfunc(types.int64(*_RULE_ARGUMENTS[:3], types.CPointer(types.float64), types.int64))(call)


@kernel
def _fill(
    regrets: Integers,
    key: State,
    first_run: int,
    state: State,
    stop: Integers,
    n: int,
    arms: Arms,
    rule: int,
    first_memory: Floats,
    memory: Floats,
) -> bool:
    for index in range(len(regrets)):
        restart(state, key, first_run + index)
        for slot in range(len(memory)):
            memory[slot] = first_memory[slot]
        regrets[index] = _run(state, stop, n, arms, rule, memory)
        if regrets[index] == _NO_ACTION:
            return False
    return True


@inlined
def _run(state: State, stop: Integers, n: int, arms: Arms, rule: int, memory: Floats) -> int:
    time = regret = successes = failures = 0
    rate, action = 0.0, Action.LEAVE.value
    while not stop[0]:
        if action == Action.LEAVE.value:
            rate, streak = draw_arm(state, arms, 0)
            successes = failures = 0
        elif action == Action.STAY.value:
            streak = geometric(state, rate)
        elif action == Action.KEEP.value:
            return regret + binomial(state, n - time, failure_probability(rate))
        else:
            return _NO_ACTION
        time += streak + 1
        if time > n:
            break
        successes += streak
        failures += 1
        regret += 1
        action = call_address(rule, (successes, failures, time, memory.ctypes.data, len(memory)))
    return regret
