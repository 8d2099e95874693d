"""The time of the exact regret at n = 10³⁰, against the same call at n = 10⁹."""

import time
from statistics import median

from verify.bandit.regret import regret

PRIORS = ("beta:1,1/2", "uniform", "beta:1,2")
CALLS = 200


def seconds_per_call(prior: str, n: int) -> float:
    """Each call has its own horizon and so its own second target, so that no moment is remembered from another."""
    times = []
    for call in range(CALLS):
        start = time.process_time()
        regret(prior, n + call * (n // 100))
        times.append(time.process_time() - start)
    return median(times)


def rows() -> list[tuple[str, str, float, str]]:
    """The job, the baseline, the measured ratio of their times (the worst over the priors) and its target."""
    ratio = max(seconds_per_call(prior, 10**30) / seconds_per_call(prior, 10**9) for prior in PRIORS)
    return [("exact regret, Beta prior, n=10³⁰", "the same call at n=10⁹", ratio, "at most 3× the time")]


if __name__ == "__main__":
    for job, baseline, ratio, target in rows():
        print(f"{job}: {ratio:.2f}× the time of {baseline} (target: {target})")
