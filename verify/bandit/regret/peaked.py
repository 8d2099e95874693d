"""The second test at a large m, in a time that does not depend on m.

S_m(x) = P(Y > x) for Y ~ Beta(m, d), so each mean over the prior is the mean over Y of a partial moment that ends
at Y. Y is close to its mean, and its central moments are known, so Taylor's formula gives that mean.
"""

from typing import NamedTuple

import sympy as sp
from flint import acb, arb, ctx, fmpq

from verify.bandit.priors import Prior
from verify.numerics.balls import precision
from verify.numerics.holomorphic import holomorphic
from verify.numerics.series import PowerSeries, taylor
from verify.terms import GAP

_CENTRE, _RELATIVE, _RUN = sp.Dummy("centre"), sp.Dummy("relative"), sp.Dummy("run")
_HIGHEST_TAIL_ORDER = 600


class SecondTest(NamedTuple):
    kept: arb
    """E θ^ℓ1·S_m."""
    kept_gap: arb
    """E θ^ℓ1·x·S_m."""
    kept_with_one_more: arb
    """E θ^ℓ1·S_(m+1)."""
    late: arb
    """E θ^ℓ1·(1 − S_(m+1))/x."""


def peaked_second_test(prior: Prior, first: int, second: int, m: int) -> SecondTest | None:
    """None unless the prior is analytic around the mean of Y.

    With t = Y/E Y − 1, the law of Y for m + 1 has the density 1 + t against that for m.
    """
    size = m + second - first
    centre = fmpq(m, size)
    if 2 * centre >= 1 or any(abs(fmpq(gap.p, gap.q) / centre - 1) <= fmpq(1, 4) for gap, _ in prior.atoms):
        return None
    # On the box below, x^β is up to 2^β times its value at the centre.
    order = 2 * ((ctx.prec + int(prior.beta)) // (m.bit_length() - 7) + 4)
    moments = _central_moments(centre, size, max(order + 2, 2 * (min(m // 16, _HIGHEST_TAIL_ORDER) // 2)))
    env = {_CENTRE: centre, _RUN: first}
    slope = (_CENTRE * prior.density * (1 - GAP) ** _RUN).xreplace({GAP: _CENTRE * (1 + _RELATIVE)})
    # The rounding of 1 − x is raised to the power ℓ1.
    with precision(ctx.prec + first.bit_length()):
        bound = holomorphic(slope, _RELATIVE, env)(acb(arb(0, 0.5), arb(0, 0.5)), True)
        if not bound.is_finite():
            return None
        plain = [arb(value) for value in taylor(slope, _RELATIVE, arb(0), env, PowerSeries(order))]
    times_gap = [centre * (value + before) for value, before in zip(plain, [0, *plain], strict=False)]
    over_gap = [-plain[0] / centre]
    for value in plain[1:]:
        over_gap.append(-value / centre - over_gap[-1])

    def mean(at_centre: arb, slopes: list[arb], factor: fmpq, tilted: bool) -> arb:
        coefficients = [at_centre, *(value / (k + 1) for k, value in enumerate(slopes[:-1]))]
        return _mean(coefficients, bound.abs_upper() * factor, 1 / centre, moments, tilted)

    below, gap_below = (arb(prior.partial_moment(first, f, 0, centre)) for f in (0, 1))
    return SecondTest(
        mean(below, plain, fmpq(1), False),
        mean(gap_below, times_gap, 2 * centre, False),
        mean(below, plain, fmpq(1), True),
        mean(arb(prior.partial_moment(first, -1, centre, None)), over_gap, 2 / centre, True),
    )


def _central_moments(centre: fmpq, size: int, highest: int) -> list[arb]:
    """E t^k, by the recurrence that integration by parts gives for a Beta law."""
    spread, skew = arb((1 - centre) / centre), arb((1 - 2 * centre) / centre)
    moments = [arb(1), arb(0)]
    for k in range(1, highest):
        moments.append(k * (spread * moments[k - 1] + skew * moments[k]) / (size + k))
    return moments


def _mean(coefficients: list[arb], slope_bound: arb, ceiling: fmpq, moments: list[arb], tilted: bool) -> arb:
    """The mean of G(t), or of (1 + t)·G(t), which must be at most `ceiling` everywhere.

    G has these first Taylor coefficients, an even number K of them, and |G′| ≤ `slope_bound` for |t| ≤ 1/2. For
    |t| ≤ 1/4, Cauchy's estimate bounds the remainder by slope_bound·(2t)^K. Beyond that, the function and the
    polynomial are both at most a multiple of a high power of 4t.
    """
    order, highest = len(coefficients), len(moments) - 1
    if tilted:
        coefficients = [value + before for value, before in zip([*coefficients, 0], [0, *coefficients], strict=True)]
    near = 2 * slope_bound * 2**order * moments[order]
    far = (ceiling + sum(abs(value) / 4**k for k, value in enumerate(coefficients))) * 4**highest * moments[highest]
    return sum(map(arb.__mul__, coefficients, moments), (near + far) * arb(0, 1))
