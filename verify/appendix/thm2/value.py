"""The solution of equation (2) is V1 from the threshold on."""

from sympy import Interval, Rational, S, Symbol

from verify.appendix.notation import FROM_ONE, UNIT, integers, k, mu, s, t
from verify.appendix.priors import PRIORS, UNIFORM, P
from verify.appendix.quantities.bellman import V1, V, threshold
from verify.appendix.thm2.gain import THRESHOLD_LOWER
from verify.appendix.thm2.monotone import THRESHOLD_MONOTONE
from verify.appendix.thm2.oracle import BELLMAN, EXPLORING
from verify.appendix.thm2.scales import EPSILON_ASYMPTOTIC, THRESHOLD_EXISTS
from verify.appendix.thm2.setting import ANY_STATE, EXPLOIT, EXPLORE, MU_K, PROOF, SHORT_LADDER, threshold_scaled
from verify.claims import And, AtMost, Bits, Claim, Equal, Erratum, Eventually, Iff, Instances, Ladder, Less

lam = Symbol("lambda")
_VALUE = V(P, k, mu)
_JUST_ABOVE, _JUST_BELOW = threshold_scaled(1 - Rational(1, 10**5), 1 + Rational(1, 10**5))
_SOLUTION = (
    "V is the solution of equation (2), which the paper takes for the oracle's optimum: see thm2.bellman. It comes "
    "from the recursion, with no use of μ_k, so k cannot pass 100."
)

BELOW_THRESHOLD = Claim(
    "thm2.below-threshold",
    And(AtMost(_VALUE, EXPLORE), Less(EXPLORE, EXPLOIT)),
    {P: PRIORS, k: FROM_ONE, mu: Interval.Ropen(0, MU_K)},
    title="Below the threshold, V is less than V1",
    note=_SOLUTION,
    source=PROOF,
    rests_on=[BELLMAN, EXPLORING, THRESHOLD_EXISTS],
    hints=[Instances({k: [1, 5], mu: [0]}), Instances({k: [5], mu: [_JUST_BELOW]}), Bits(40)],
)

LARGEST_SO_FAR = Claim(
    "thm2.k2",
    Eventually(AtMost(threshold(P, s), MU_K), k),
    {P: PRIORS, k: FROM_ONE, s: integers(1, k)},
    title="For large k, μ_k is the largest threshold so far",
    source=PROOF,
    rests_on=[THRESHOLD_MONOTONE, THRESHOLD_LOWER, EPSILON_ASYMPTOTIC],
    hints=[Instances({s: [1, k - 1, k]}), Bits(100), SHORT_LADDER],
)

INDUCTION = Claim(
    "thm2.induction",
    Equal(V(P, t, lam), V1(t, lam)),
    {P: PRIORS, k: FROM_ONE, t: integers(1, k), lam: Interval(MU_K, 1)},
    title="From the threshold on, V is V1 at every later pull",
    note=_SOLUTION,
    source=PROOF,
    rests_on=[BELLMAN, LARGEST_SO_FAR, THRESHOLD_EXISTS],
    hints=[Instances({k: [5], t: [1, 3, 5], lam: [_JUST_ABOVE, 1]}), Bits(60)],
)

VALUE_IFF = Claim(
    "thm2.value-iff",
    Eventually(Iff(Equal(_VALUE, EXPLOIT), AtMost(MU_K, mu)), k),
    ANY_STATE,
    title="V is V1 exactly from the threshold on",
    note=_SOLUTION,
    source=PROOF,
    rests_on=[BELOW_THRESHOLD, INDUCTION],
    hints=[Instances({mu: [_JUST_ABOVE, _JUST_BELOW]}), Bits(60), Ladder(2, S.One)],
)

DIRECTION_CORRECTED = Claim(
    "thm2.explore-direction.corrected",
    Iff(Less(_VALUE, EXPLOIT), Less(mu, MU_K)),
    ANY_STATE,
    title="A new arm must be tried exactly when μ is below the threshold",
    note=_SOLUTION,
    source=PROOF,
    rests_on=[VALUE_IFF],
    hints=[
        Instances({k: [1, 5], mu: [0, Rational(99, 100)]}),
        Instances({P: [UNIFORM], k: [2], mu: [Rational(564, 1000), Rational(565, 1000)]}),
    ],
)

DIRECTION = Claim(
    "thm2.explore-direction",
    Iff(Less(_VALUE, EXPLOIT), AtMost(MU_K, mu)),
    {P: PRIORS, k: FROM_ONE, mu: UNIT},
    title="When a new arm must be tried",
    note="The printed k₂ may be taken as 1, because μ_k never decreases.",
    source=PROOF,
    rests_on=[VALUE_IFF],
    finding=Erratum(
        explanation="The inequality is reversed, so it fails at every k. The rest of the proof uses the right one.",
        cause="an inequality is reversed",
        witness={P: UNIFORM, k: 20, mu: S.Half},
        correction=DIRECTION_CORRECTED,
    ),
)

CLAIMS = (VALUE_IFF, BELOW_THRESHOLD, LARGEST_SO_FAR, INDUCTION, DIRECTION)
