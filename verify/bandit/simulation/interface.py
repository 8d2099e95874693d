"""`simulate` and `sample_regrets`: read the request, draw the runs, and sum them up."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numba import config

from verify.bandit.policies import POLICIES, POLICY_NAMES, TWO_TARGET, Policy
from verify.bandit.priors import Prior, parse_prior
from verify.bandit.simulation.chunks import Chunk, Sampler, chunks
from verify.bandit.simulation.compiler import Integers
from verify.bandit.simulation.generator import key_of
from verify.bandit.simulation.stepwise import stepwise_sampler
from verify.bandit.simulation.two_target import two_target_sampler
from verify.errors import InputError
from verify.numerics.confidence import DEFAULT_SEED, read_seed
from verify.numerics.reading import read_integer

LONGEST_HORIZON = 10**18
LARGEST_M = 10**4
MOST_RUNS = 10**12
MOST_KEPT_RUNS = 10**7
MOST_JOBS = 1024
_LIMB_BITS = 21


@dataclass(frozen=True)
class Simulation:
    """The mean of R_n over the runs, and its standard error. `scaled` and `scaled_stderr` are the two over n^p."""

    prior: str
    policy: str
    n: int
    m: int | None
    anytime: bool
    runs: int
    seed: int
    mean: float
    stderr: float
    scaled: float
    scaled_stderr: float


def simulate(
    prior: Prior | str,
    n: int | str,
    m: int | str = 3,
    *,
    anytime: bool = False,
    policy: Policy | str = TWO_TARGET,
    runs: int | str,
    seed: int | str = DEFAULT_SEED,
    jobs: int | str | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Estimate E R_n. `m` and `anytime` belong to the two-target policy.

    The runs go to `jobs` threads, one for each core by default, or to `executor`, which is then taken to have `jobs`
    workers. The result depends on neither. `on_progress` gets the number of runs done so far.
    """
    request = _Request.read(prior, n, m, anytime, policy, seed)
    runs = read_integer(runs, "the number of runs", 2, MOST_RUNS)
    scale = request.n ** float(request.prior.beta / (request.prior.beta + 1))
    done = total = squares = 0
    with request.drawing(runs, jobs, executor) as drawn:
        for chunk in drawn:
            chunk_total, chunk_squares = _exact_sums(chunk.regrets)
            done, total, squares = done + len(chunk.regrets), total + chunk_total, squares + chunk_squares
            if on_progress:
                on_progress(done)
    mean, stderr = total / runs, math.sqrt(Fraction(runs * squares - total**2, runs**2 * (runs - 1)))
    return Simulation(
        prior=str(request.prior),
        policy=str(request.policy or TWO_TARGET),
        n=request.n,
        m=None if request.policy else request.m,
        anytime=request.anytime,
        runs=runs,
        seed=request.seed,
        mean=mean,
        stderr=stderr,
        scaled=mean / scale,
        scaled_stderr=stderr / scale,
    )


def sample_regrets(
    prior: Prior | str,
    n: int | str,
    m: int | str = 3,
    *,
    anytime: bool = False,
    policy: Policy | str = TWO_TARGET,
    runs: int | str,
    seed: int | str = DEFAULT_SEED,
    jobs: int | str | None = None,
    executor: Executor | None = None,
) -> Integers:
    """R_n in each of the runs that `simulate` averages."""
    request = _Request.read(prior, n, m, anytime, policy, seed)
    regrets = np.empty(read_integer(runs, "the number of runs", 1, MOST_KEPT_RUNS), np.int64)
    with request.drawing(len(regrets), jobs, executor) as drawn:
        for chunk in drawn:
            regrets[chunk.first_run : chunk.first_run + len(chunk.regrets)] = chunk.regrets
    return regrets


@dataclass(frozen=True)
class _Request:
    """`policy` is None for the two-target policies."""

    prior: Prior
    n: int
    m: int
    anytime: bool
    policy: Policy | None
    seed: int

    @classmethod
    def read(
        cls, prior: Prior | str, n: int | str, m: int | str, anytime: bool, policy: Policy | str, seed: int | str
    ) -> "_Request":
        chosen = policy if isinstance(policy, Policy) else _named_policy(policy)
        if chosen and anytime:
            raise InputError(f"only the two-target policy has an anytime form, and the policy is {chosen}")
        n, m = read_integer(n, "n", 1, LONGEST_HORIZON), read_integer(m, "m", 2, LARGEST_M)
        return cls(parse_prior(prior), n, m, bool(anytime), chosen, read_seed(seed))

    def sampler(self) -> Sampler:
        if self.policy:
            return stepwise_sampler(self.policy, self.prior, self.n)
        return two_target_sampler(self.prior, self.n, self.m, self.anytime)

    @contextmanager
    def drawing(self, runs: int, jobs: int | str | None, executor: Executor | None) -> Iterator[Iterator[Chunk]]:
        workers = config.NUMBA_DEFAULT_NUM_THREADS if jobs is None else read_integer(jobs, "jobs", 1, MOST_JOBS)
        sampler = self.sampler()
        # Even one job gets a thread, which leaves this one free to receive Ctrl-C.
        with (
            nullcontext(executor) if executor else ThreadPoolExecutor(workers) as pool,
            closing(chunks(sampler, key_of(self.seed), runs, pool, workers)) as drawn,
        ):
            yield drawn


def _named_policy(text: str) -> Policy | None:
    name = str(text).strip().lower().replace("_", "-")
    if name not in POLICY_NAMES:
        raise InputError(f"unknown policy {text!r}: use one of {', '.join(POLICY_NAMES)}")
    return POLICIES.get(name)


def _exact_sums(regrets: Integers) -> tuple[int, int]:
    """The sum and the sum of squares as integers, so that no order of addition can change the result."""
    shifts = range(0, int(regrets.max()).bit_length(), _LIMB_BITS)
    limbs = [((regrets >> shift) & (2**_LIMB_BITS - 1), shift) for shift in shifts]
    total = sum(int(limb.sum()) << shift for limb, shift in limbs)
    return total, sum(int(one @ other) << (shift + other_shift) for one, shift in limbs for other, other_shift in limbs)
