"""The regret for one prior, horizon and m."""

from dataclasses import dataclass

from flint import arb

from verify.bandit.priors import Prior, parse_prior
from verify.bandit.regret.constants import final_constant, fixed_m_constant, regret_scale
from verify.bandit.regret.known import known_horizon_regret
from verify.bandit.regret.limits import read_horizon, read_m
from verify.bandit.targets import targets
from verify.errors import InputError, Unsupported
from verify.numerics.balls import precision
from verify.numerics.enclosure import Enclosure

_BITS = 96


@dataclass(frozen=True)
class Regret:
    prior: str
    n: int
    m: int
    anytime: bool
    targets: tuple[int, int]
    """ℓ1 and ℓ2, at pull n for the anytime policy."""
    regret: Enclosure
    """E R_n."""
    scaled: Enclosure
    """E R_n/n^p."""
    fixed_m_constant: Enclosure
    final_constant: Enclosure


def expected_regret(prior: Prior, n: int, m: int, anytime: bool = False) -> arb:
    """E R_n at the ambient precision, as far as the method for this size allows. `Unsupported` past its limits."""
    if not anytime:
        return known_horizon_regret(prior, n, m)
    # Only this needs NumPy.
    from verify.bandit.regret.anytime import anytime_regret

    return anytime_regret(prior, n, m)


def regret(prior: Prior | str, n: int | str, m: int | str = 3, *, anytime: bool = False) -> Regret:
    """A rigorous enclosure of the two-target policy's expected regret, beside its limits."""
    law, horizon, failures = parse_prior(prior), read_horizon(n), read_m(m)
    with precision(_BITS):
        try:
            value = expected_regret(law, horizon, failures, anytime)
        except Unsupported as error:
            raise InputError(f"no exact regret for {error}: `verify simulate` estimates it") from None
        return Regret(
            law.name,
            horizon,
            failures,
            anytime,
            targets(law, horizon, failures, anytime),
            Enclosure.of(value),
            Enclosure.of(value / regret_scale(law, horizon)),
            Enclosure.of(fixed_m_constant(law, failures, anytime)),
            Enclosure.of(final_constant(law, anytime)),
        )
