"""How far the tail rises above α(1−u)^β beyond a point c: the hypothesis on c in the proof of Lemma 3."""

from flint import arb
from sympy import Add, Max

from verify.appendix.notation import c
from verify.appendix.priors import P, powers
from verify.bandit.priors import Prior
from verify.errors import Unsupported
from verify.numerics.balls import Number
from verify.numerics.evaluation import evaluate
from verify.terms import quantity


def _enclose_supremum(prior: Prior, start: Number) -> arb:
    """The ratio tends to 1 as u → 1, and each of its terms is monotone, so it is at most the sum of their suprema."""
    terms = powers(prior)
    if terms is None:
        raise Unsupported(f"the envelope of {prior}, whose tail is not a sum of powers")
    highest = Add(
        *(Max(weight, 0) * (1 - c) ** (exponent - prior.beta) for weight, exponent in terms),
        *(mass / gap**prior.beta for gap, mass in prior.atoms),
    )
    return arb(1).union(arb(evaluate(highest / prior.alpha, {c: start})))


envelope_ratio = quantity(
    "envelope_ratio",
    [P, c],
    meaning="the supremum of F(u)/(α(1−u)^β) over c < u < 1",
    latex=r"\sup_{u \gt #2} \frac{F(u)}{\alpha (1-u)^{\beta}}",
    evaluate=_enclose_supremum,
)
