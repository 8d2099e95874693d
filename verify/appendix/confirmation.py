"""The first link in each constant's chain: simulation agrees with the exact regret at a finite horizon.

The two sides share only the prior and the targets. The other links are the propositions themselves: the finite-horizon
value tends to the constant at a fixed m, and that tends to the final one.
"""

from sympy import Rational

from verify.appendix.notation import FROM_ONE, FROM_TWO, m, n
from verify.appendix.priors import BETA, SQUARE, SQUARE_ROOT, UNIFORM, P
from verify.appendix.prop3 import PROP3
from verify.appendix.prop4 import PROP4
from verify.appendix.quantities.anytime import anytime_regret
from verify.appendix.quantities.regret import regret
from verify.appendix.quantities.simulated import runs, simulated_anytime_regret, simulated_regret
from verify.bandit.priors import parse_prior
from verify.claims import Claim, Family, Instances, Source, Within

MARGIN = Rational(1, 200)
"""The runs below keep each half-width under half of this. So any seed passes, and any seed refutes an error of 1%."""

_SINE = parse_prior("sine")
_GIVEN = {
    P: Family("simulated priors", (SQUARE_ROOT, UNIFORM, SQUARE, _SINE)),
    runs: FROM_TWO,
    n: FROM_ONE,
    m: FROM_TWO,
}
_SCALE = n ** (BETA / (BETA + 1))
_NOTE = (
    "Not in the paper. The simulation has no bias to allow for, and its interval is a normal approximation. "
    "The listed numbers of runs are part of the statement."
)

PROP3_SIMULATED = Claim(
    "prop3.simulated",
    Within(simulated_regret(P, n, m, runs) / _SCALE, regret(P, n, m) / _SCALE, MARGIN),
    _GIVEN,
    title="Simulation agrees with the exact regret, with a known horizon",
    note=_NOTE,
    source=Source("B.1", "Proposition 3"),
    rests_on=[PROP3],
    hints=[
        Instances({P: [SQUARE_ROOT], n: [10**4], m: [3], runs: [3_800_000]}),
        Instances({P: [UNIFORM], n: [10**6], m: [3], runs: [2_500_000]}),
        Instances({P: [SQUARE], n: [10**6], m: [5], runs: [1_400_000]}),
        Instances({P: [_SINE], n: [10**4], m: [3], runs: [1_500_000]}),
    ],
)

PROP4_SIMULATED = Claim(
    "prop4.simulated",
    Within(simulated_anytime_regret(P, n, m, runs) / _SCALE, anytime_regret(P, n, m) / _SCALE, MARGIN),
    _GIVEN,
    title="Simulation agrees with the exact regret, without a known horizon",
    note=_NOTE,
    source=Source("C.1", "Proposition 4"),
    rests_on=[PROP4],
    hints=[
        Instances({P: [SQUARE_ROOT], n: [10**3], m: [3], runs: [3_500_000]}),
        Instances({P: [UNIFORM], n: [10**3], m: [3], runs: [2_200_000]}),
        Instances({P: [SQUARE], n: [10**3], m: [5], runs: [1_100_000]}),
        Instances({P: [_SINE], n: [10**4], m: [3], runs: [1_100_000]}),
    ],
)

CLAIMS = (PROP3_SIMULATED, PROP4_SIMULATED)
