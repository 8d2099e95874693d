"""The three scales of the lower bound, each a root in the gap z = 1 − μ: 1 − μ_k, ε_k and z_n."""

from flint import arb, ctx, fmpq

from verify.bandit.priors import Prior
from verify.errors import Undefined
from verify.numerics.arithmetic import divide, hull
from verify.numerics.balls import Number, cached_by_precision, exact_value, precision
from verify.numerics.roots import convex_root

_GUESS_BITS = 32


@cached_by_precision
def gain(prior: Prior, k: int, gap: Number) -> arb:
    """V1(k, μ) − V2(k, μ) at μ = 1 − `gap`: the failures saved by trying exactly one more arm."""
    if gap < 0 or gap > 1:
        raise Undefined("μ lies outside [0, 1]")
    if k == 0:
        return arb(0)
    if gap == 0:
        return -arb(_fails_within(prior, k))
    if not isinstance(gap, arb):
        return _gain_and_slope(prior, k, gap)[0]
    # The gain is convex and increasing, so its tangent at the upper end bounds it across the ball, atoms or not.
    top = gap.upper().min(arb(1))
    at_top, slope = _gain_and_slope(prior, k, exact_value(top))
    return at_top.union(at_top - slope * (top - gap.lower()))


@cached_by_precision
def threshold_gap(prior: Prior, k: int) -> arb:
    """1 − μ_k, where V1(k, μ_k) = V2(k, μ_k)."""
    if k < 1:
        raise Undefined("μ_k needs k ≥ 1")
    level = _fails_within(prior, k)

    def rise(gap: arb) -> tuple[arb, arb]:
        saved, slope = _gain_and_slope(prior, k, exact_value(gap))
        return saved + level, slope

    with precision(_GUESS_BITS):
        guess = epsilon(prior, k) if k * prior.moment(1, 0) > 2 else prior.moment(0, 1)
    return convex_root(rise, level, guess)


@cached_by_precision
def epsilon(prior: Prior, k: int) -> arb:
    """ε_k, the root of Ψ(ε) = 1/k. It exists only for k ≥ 1/Eθ.

    No ball shows that k·Eθ is exactly 1, as it is at k = 2 for every symmetric prior. A tie to the working precision
    counts as defined, and the result then encloses the root of E(ε − x)⁺ = 1/k, on whichever side of 1 it lies.
    """
    reach = k * prior.moment(1, 0)
    if reach < 1:
        raise Undefined(f"ε_k needs k ≥ 1/Eθ, and k = {k} is less")
    if not reach > 1:
        return hull(1, 1 / arb(reach))
    return convex_root(lambda gap: (k * prior.shortfall(gap), k * prior.mass_below(gap)), 1, fmpq(1, 2))


@cached_by_precision
def pulls_per_failed_arm(prior: Prior, n: int) -> Number:
    """ρ_n = E min(L, n)/P(L ≤ n), where L is the pull on which a new arm first fails."""
    return divide(prior.run_length(n), _fails_within(prior, n))


@cached_by_precision
def any_policy_bound(prior: Prior, n: int) -> arb:
    """n·z_n, where n·Ψ(z_n) + ρ_n·z_n = 1. No policy has a smaller expected regret at time n."""
    if n < 1:
        raise Undefined("z_n needs n ≥ 1")
    pulls = pulls_per_failed_arm(prior, n)

    def rise(gap: arb) -> tuple[Number, Number]:
        return n * prior.shortfall(gap) + pulls * gap, n * prior.mass_below(gap) + pulls

    return n * convex_root(rise, 1, 1 / arb(pulls))


def _fails_within(prior: Prior, k: int) -> Number:
    """P(L ≤ k)."""
    chance = 1 - prior.moment(k, 0)
    if chance == 0:
        raise Undefined("no arm of this prior ever fails")
    return chance


def _gain_and_slope(prior: Prior, k: int, gap: int | fmpq) -> tuple[arb, arb]:
    """Summing over t in V2 leaves V1 − V2 = k·Ψ(z) − E[(1 − z/x)(1 − θ^k); x ≥ z], here with its slope in z.

    The gap is rational so that all the terms agree on which side of it an atom lies.
    """
    better = arb(prior.mass_below(gap))
    survival = (k * (-arb(gap)).log1p()).exp() if gap < 1 else arb(1)
    if survival < arb(2) ** -ctx.prec:
        # No arm worse than μ lasts k pulls, to this precision, so the two peaked integrals need only a bound.
        lasting = survival.union(arb(0))
        lasting_pulls = lasting / gap
    else:
        lasting, lasting_pulls = (arb(prior.partial_moment(k, power, gap, None)) for power in (0, -1))
    pulls = prior.partial_moment(0, -1, gap, None) - lasting_pulls
    return k * prior.shortfall(gap) - (1 - better - lasting) + gap * pulls, k * better + pulls
