"""μ_k does not decrease, for every k and every prior."""

from sympy import Expr, Max, Rational, Sum

from verify.appendix.beyond.setting import ANY_PRIOR, TIES
from verify.appendix.notation import FROM_ONE, FROM_TWO, UNIT, k, mu, t, theta
from verify.appendix.priors import P
from verify.appendix.quantities.bellman import V1, V2, threshold
from verify.claims import AtMost, Claim, Equal, Instances, NonDecreasing

_FOR_EACH_THETA = "It is stated for each θ, and the mean over the prior follows."


def _gain(pulls: Expr) -> Expr:
    return V1(pulls, mu) - V2(P, pulls, mu)


def _gain_given_theta(pulls: Expr) -> Expr:
    return pulls * Max(theta - mu, 0) - Max(mu - theta, 0) * Sum(theta**t, (t, 0, pulls - 1))


GAIN = Claim(
    "beyond.gain",
    Equal(
        V1(k, mu) - Sum(theta**t * (1 - theta) * (1 + V1(k - t - 1, Max(mu, theta))), (t, 0, k - 1)),
        _gain_given_theta(k),
    ),
    {k: FROM_ONE, mu: UNIT, theta: UNIT},
    title="What one more arm gains if it is better, less what it loses if it is worse",
    note=_FOR_EACH_THETA,
)

GAIN_CONVEX = Claim(
    "beyond.gain-convex",
    AtMost(2 * _gain_given_theta(k), _gain_given_theta(k - 1) + _gain_given_theta(k + 1)),
    {k: FROM_TWO, mu: UNIT, theta: UNIT},
    title="The gain is convex in k",
    note=_FOR_EACH_THETA,
    rests_on=[GAIN],
)

GAIN_PER_PULL = Claim(
    "beyond.gain-per-pull",
    AtMost(_gain(k) / k, _gain(k + 1) / (k + 1)),
    {P: ANY_PRIOR, k: FROM_ONE, mu: UNIT},
    title="The gain per pull does not decrease with k",
    rests_on=[GAIN_CONVEX],
    hints=[Instances({k: [1, 2, 30], mu: [0, Rational(1, 2), Rational(9, 10)]}), TIES],
)

THRESHOLD_MONOTONE = Claim(
    "beyond.threshold-monotone",
    NonDecreasing(threshold(P, k), k),
    {P: ANY_PRIOR, k: FROM_ONE},
    title="μ_k does not decrease, from k = 1 on",
    note="The paper shows it for large k and under its tail hypothesis. The argument needs neither.",
    rests_on=[GAIN_PER_PULL],
    hints=[Instances({k: [1, 2, 3, 10, 10**12]}), TIES],
)

CLAIMS = (GAIN, GAIN_CONVEX, GAIN_PER_PULL, THRESHOLD_MONOTONE)
