"""What the steps of Proposition 3 share: the targets, the enumerated process, and where each is tried."""

from sympy import Max, Rational, Symbol

from verify.appendix.notation import FROM_ONE, FROM_TWO, POSITIVE, alpha, beta, ell1, ell2, integers, m, n
from verify.appendix.priors import BETA, PRIORS, P
from verify.appendix.quantities.process import in_successes
from verify.appendix.quantities.targets import first_target, second_target
from verify.claims import Domain, Instances, Ladder, Source

PROOF = Source("B.1", "proof of Proposition 3")

FIRST, SECOND = first_target(P, n, m), second_target(P, n, m)
AT_TARGETS = (P, FIRST, SECOND, m)
"""The arguments of a quantity of `keeping` at the printed targets."""
LARGE_HORIZONS: dict[Symbol, Domain] = {P: PRIORS, m: FROM_TWO, n: FROM_ONE}
HORIZON_LADDER = Ladder(
    4, Rational(1, 1000), logarithmic_error=Rational(1, 200), var=n, stretch=Max((BETA + 2) * (BETA + 1), 25, 3 / BETA)
)
"""The errors are of order ℓ1/ℓ2 and ℓ1^−β. At β = 100 the first falls like n^(−1/10302), so n goes to 10^41208."""
HORIZON_HINTS = (Instances({m: [2, 5]}), HORIZON_LADDER)
ANY_TAIL: dict[Symbol, Domain] = {alpha: POSITIVE, beta: POSITIVE}
SCALE = alpha * n / (beta + 1)
UNROUNDED = m * SCALE ** (1 / (beta + 1))
"""ℓ2 before it is rounded down."""

PLAYED = (n, ell1, in_successes(ell2), m)
"""The last arguments of a quantity of `process`, when ℓ2 counts pulls as it does in the proof."""
ANY_TARGETS: dict[Symbol, Domain] = {m: FROM_TWO, ell1: FROM_ONE, ell2: integers(ell1), n: integers(ell2)}
SMALL_GAMES = Instances({m: [2, 4], ell1: [1, 3], ell2: [ell1 + m, 9], n: [ell2, 14]})
ON_THE_PROCESS = (
    "Checked on every reward path of the policy at small n. The proof's ℓ2 counts pulls and the policy's counts "
    "successes, so the policy is given the target ℓ2−m+1. U = 1 means that the first arm is not left by pull n."
)
