"""E R_n with a known horizon. Each new arm is a renewal, and after S pulls an arm is kept for good."""

from collections.abc import Iterator

from flint import arb, arb_poly, ctx

from verify.bandit.priors import Prior
from verify.bandit.regret.arm import Arm, one_arm, waiting_law
from verify.bandit.regret.fixed_point import quotient_coefficient
from verify.bandit.targets import targets
from verify.numerics.arithmetic import hull
from verify.numerics.balls import cached_by_precision, precision

_PROMISED_BITS = 44
"""A relative width of 10⁻¹², with room to spare."""
_CHEAP_WORK, _MOST_WORK = 5_000, 600_000
"""In coefficients of polynomial products."""


def known_horizon_regret(prior: Prior, n: int, m: int) -> arb:
    return regret_at_targets(prior, *targets(prior, n, m), m, n)


def regret_at_targets(prior: Prior, first: int, second: int, m: int, n: int) -> arb:
    estimate = quick_estimate(prior, first, second, m, n)
    degree = min(n, second + m - 1)
    work = degree * (2 + n.bit_length() - degree.bit_length())
    wanted = ctx.prec - 8 if work <= _CHEAP_WORK else _PROMISED_BITS
    if estimate.rel_accuracy_bits() >= wanted:
        return estimate
    if work <= _MOST_WORK:
        return _from_series(prior, first, second, m, n, wanted)
    with precision(_guarded_bits(m)):
        return _bracket(prior, first, second, m, n).intersection(estimate)


@cached_by_precision
def quick_estimate(prior: Prior, first: int, second: int, m: int, n: int) -> arb:
    """An enclosure in a time that does not depend on n. It is narrow once single arms are brief beside n."""
    if second == 0:
        return arb(n * prior.moment(0, 1))
    if (longest := second + m - 1) >= n:
        return hull(0, n)
    with precision(_guarded_bits(m)):
        arm = one_arm(prior, first, second, m)
        return _from_line(arm, n, longest).intersection(_from_exponential_wait(arm, n, longest))


def _guarded_bits(m: int) -> int:
    return int(ctx.prec) + 32 + m.bit_length()


def _from_line(arm: Arm, n: int, longest: int) -> arb:
    """The line that E R_n approaches at fixed targets, and a Chernoff bound on what exploration past n takes from it.

    Against the line, each pull from n + 1 to S adds the kept arm's mean gap and takes away its own. An arm is left
    within `longest` pulls, so by convexity E[e^(rate·pulls); left] ≤ 1 − P(kept)/10 at this rate.
    """
    gap = arm.kept_gap / arm.kept
    line = n * gap + (arm.failures - gap * arm.pulls) / arm.kept
    rate = ((9 * arm.kept * longest / (10 * arm.pulls)).log1p() / longest).lower()
    decay = 10 * (-rate * n).exp()
    overrun = decay / rate
    overrun_failures = overrun.min(decay * (rate * longest).exp() * arm.failures / arm.kept)
    value = line + hull(-overrun_failures.upper(), (gap * overrun).upper())
    return value if value.is_finite() else hull(0, n)


def _from_exponential_wait(arm: Arm, n: int, longest: int) -> arb:
    """Narrow when single arms are brief beside n, however long exploration takes.

    Let E[e^(rate·pulls); left] = 1. Convexity brackets that rate, and induction on the renewal equation puts
    P(S > t) between e^(−rate·(t + longest)) and e^(−rate·(t + 1)). In k pulls, P(S < k)/P(kept) arms start on average.
    """
    fast = arm.kept / arm.pulls
    slow = (fast * longest).log1p() / longest

    def total(rate: arb, delay: int, starts_by: int) -> arb:
        exploring = (-rate * delay).exp() * (-rate * n).expm1() / (-rate).expm1()
        return (-arm.failures * (-rate * starts_by).expm1() + arm.kept_gap * (n - exploring)) / arm.kept

    value = hull(total(slow, 1, n - longest), total(fast, longest, n + longest))
    return value if value.is_finite() else hull(0, n)


def _from_series(prior: Prior, first: int, second: int, m: int, n: int, wanted: int) -> arb:
    """The coefficient of z^n in z(E x − B)/((1−z)²(1 − A)). A generates the pull at which an arm is left, and B
    does the same with one more factor x."""
    extra = 16 + 5 * n.bit_length()
    for bits in (wanted + extra, wanted + 3 * extra, wanted + 9 * extra):
        with precision(bits):
            left, weighted = _leaving(prior, first, second, m, n)
            top = (arb(prior.moment(0, 1)) - weighted).left_shift(1)
            bottom = 1 - left
            for _ in range(2):
                bottom -= bottom.left_shift(1)
            value = quotient_coefficient(top.coeffs(), bottom.coeffs(), n)
        if value.rel_accuracy_bits() >= wanted:
            break
    return value


def _leaving(prior: Prior, first: int, second: int, m: int, n: int) -> Iterator[arb_poly]:
    """A and B, up to z^n."""
    early = waiting_law(prior, 0, 1, 1, min(first, n))
    late = waiting_law(prior, first, m, m, max(0, min(second, n - m + 1) - first))
    for at_first_test, at_second_test in zip(early, late, strict=True):
        yield arb_poly(at_first_test).left_shift(1) + arb_poly(at_second_test).left_shift(min(first + m, n))


def _bracket(prior: Prior, first: int, second: int, m: int, n: int) -> arb:
    """Within a small factor at any n. If an arm takes T pulls, Wald's identity puts the mean number of arms started in
    k pulls between k/E min(T, k) and twice that. Each has E[x·min(T, k)] failures in its first k pulls."""

    def failures_per_pull(k: int) -> arb:
        if k <= first + m:
            # In so few pulls only the first test can end an arm's turn, and with equal targets m has no effect.
            arm = one_arm(prior, min(first, k), min(first, k), 2)
        else:
            arm = one_arm(prior, first, min(second, k - m + 1), m)
        return (arm.failures + k * arm.kept_gap) / (arm.pulls + k * arm.kept)

    return hull((n // 2 * failures_per_pull(n // 2)).lower(), (2 * n * failures_per_pull(n)).upper().min(arb(n)))
