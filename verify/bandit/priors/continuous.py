"""The continuous part of a prior, for any tail: each quantity comes from a quadrature rule."""

import math
from dataclasses import dataclass
from functools import cached_property

import sympy as sp
from flint import arb, arb_mat

from verify.bandit.priors.accuracy import accurately, ends
from verify.bandit.priors.panels import Measure, Node
from verify.bandit.priors.rule import Order, fitted_rule, working_bits
from verify.errors import Unsupported
from verify.numerics.arithmetic import hull, multiply
from verify.numerics.balls import Number, precision
from verify.numerics.elementary import maximum, minimum, require
from verify.numerics.evaluation import evaluate
from verify.terms import GAP


@dataclass(frozen=True)
class Continuous:
    """Subclasses replace the methods for which they have a closed form."""

    tail: sp.Expr
    """P(1−θ < x), in `GAP`."""
    density: sp.Expr
    leading_term: tuple[sp.Expr, sp.Expr]
    """(α, β)."""
    mass: sp.Expr

    @cached_property
    def _measures(self) -> dict[int, Measure]:
        return {power: Measure(self.density, self.mass_below, self.mass, power) for power in (0, -1)}

    def mass_below(self, x: Number) -> Number:
        return accurately(lambda: evaluate(self.tail, {GAP: x}))

    def shortfall(self, z: Number) -> Number:
        with precision(working_bits()):
            return multiply(z, self.mass_below(z)) - self.within(0, 1, 0, z)

    def moment(self, s: Number, f: Number) -> Number:
        return self.within(s, f, 0, 1)

    def run_length(self, length: int) -> Number:
        orders = [(0.0, 0.0), *((length / 16**k, 0.0) for k in range(length.bit_length() // 4 + 1))]
        nodes = fitted_rule(self._measures[0], orders)
        with precision(working_bits()):
            return sum(node.weight * _geometric_sum(node.log_theta, length) for node in nodes)

    def moments(self, s: int, f: int, count: int, along_successes: bool) -> list[arb]:
        """Each rule serves a stretch in which the rising order grows fourfold, which keeps it short."""
        found: list[arb] = []
        while len(found) < count:
            rising = (s if along_successes else f) + len(found)
            start = (rising, f) if along_successes else (s, rising)
            length = min(count - len(found), 3 * rising + 64)
            nodes = fitted_rule(self._measures[0], _probes(*start, length, along_successes))
            with precision(working_bits()):
                ratios = [(node.log_theta if along_successes else node.log_gap).exp() for node in nodes]
                found += _power_sums([_term(node, *start) for node in nodes], ratios, length)
        return found

    def between(self, s: Number, f: Number, lower: Number, upper: Number) -> Number:
        """E[θ^s x^f; lower ≤ x ≤ upper], for any balls as limits."""
        if not (f >= 0 or lower > 0 or upper <= 0 or (order := evaluate(self.leading_term[1], {}) + f) > 0):
            require(False, lower <= 0 and upper > 0 and order <= 0, "a mean of 1/(1−θ) that is infinite")
        if lower <= 0 and upper >= 1:
            return self.moment(s, f)
        if isinstance(lower, arb) or isinstance(upper, arb):
            # A rational is rounded when it meets a ball, and then two ends might not compare.
            lower, upper = arb(lower), arb(upper)
        starts, stops = ([minimum(maximum(end, 0), 1) for end in ends(limit)] for limit in (lower, upper))
        most = self.within(s, f, starts[0], stops[1]) if starts[0] < stops[1] else 0
        if starts[0] == starts[1] and stops[0] == stops[1]:
            return most
        return hull(self.within(s, f, starts[1], stops[0]) if starts[1] < stops[0] else 0, most)

    def within(self, s: Number, f: Number, lower: Number, upper: Number) -> Number:
        """`between`, for exact limits with 0 ≤ lower < upper ≤ 1."""
        power = 0 if f >= 0 else -1
        if power and lower == 0:
            raise Unsupported("the mean of 1/(1−θ) up to θ = 1 under this prior")
        nodes = fitted_rule(self._measures[power], [(float(arb(s)), float(arb(f)) - power)], lower, upper)
        with precision(working_bits()):
            successes, failures = arb(s), arb(f - power)
            return sum(_term(node, successes, failures) for node in nodes)


def _term(node: Node, s: Number, f: Number) -> arb:
    return node.weight * (s * node.log_theta + f * node.log_gap).exp()


def _geometric_sum(log_ratio: arb, length: int) -> Number:
    return length if log_ratio == 0 else (length * log_ratio).expm1() / log_ratio.expm1()


def _probes(s: int, f: int, length: int, along_successes: bool) -> list[Order]:
    """Members of a family, so close together that the peaks of neighbours overlap."""
    first, fixed = (s, f) if along_successes else (f, s)
    last = first + length - 1
    rising = [float(first)]
    while rising[-1] < last:
        rising.append(min(last, rising[-1] + 2 * (1 + rising[-1]) / math.sqrt(1 + min(rising[-1], fixed))))
    return [(order, fixed) if along_successes else (fixed, order) for order in rising]


def _power_sums(weights: list[arb], ratios: list[arb], count: int) -> list[arb]:
    """Σ weight·ratio^k for each k < count, as one product of matrices that have √count powers each."""
    side = math.isqrt(count - 1) + 1
    low, high = [[arb(1)] * len(ratios)], [weights]
    strides = [ratio**side for ratio in ratios]
    for _ in range(side - 1):
        low.append([value * ratio for value, ratio in zip(low[-1], ratios, strict=True)])
        high.append([value * stride for value, stride in zip(high[-1], strides, strict=True)])
    return list((arb_mat(high) * arb_mat(low).transpose()).entries())[:count]
