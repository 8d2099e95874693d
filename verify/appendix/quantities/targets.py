"""The two targets of each policy. The definitions are the printed floors; the evaluators take exact integer roots."""

from sympy import Expr, S, floor

from verify.appendix.notation import m, n
from verify.appendix.priors import ALPHA, BETA, PRIORS, P
from verify.bandit.targets import targets
from verify.terms import Quantity, quantity


def printed_targets(scale: Expr, exponent: Expr) -> tuple[Expr, Expr]:
    """ℓ1 and ℓ2 when β is `exponent`. The `scale` is αn/(β+1) with a known horizon, and αn/β without."""
    return floor(scale ** (1 / (exponent + 2))), floor(m * scale ** (1 / (exponent + 1)))


def _target(name: str, index: int, anytime: bool) -> type[Quantity]:
    policy = "anytime policy at pull n" if anytime else "policy with known horizon n"
    return quantity(
        name,
        [P, n, m],
        meaning=f"the target ℓ{index + 1} of the {policy}",
        latex=rf"\ell_{index + 1}" + (r"\left(#2\right)" if anytime else ""),
        definition=printed_targets(ALPHA * n / (BETA if anytime else BETA + 1), BETA)[index],
        evaluate=lambda prior, horizon, failures: targets(prior, horizon, failures, anytime)[index],
        examples=[(prior, S(horizon), S(3)) for prior in PRIORS.members for horizon in (101, 10**9 + 7)],
    )


first_target = _target("first_target", 0, anytime=False)
second_target = _target("second_target", 1, anytime=False)
anytime_first_target = _target("anytime_first_target", 0, anytime=True)
anytime_second_target = _target("anytime_second_target", 1, anytime=True)
