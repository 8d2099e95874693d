"""One panel of a quadrature rule for a density, in the variable v = ln(x/θ), with its error as further nodes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

import sympy as sp
from flint import acb, arb, ctx

from verify.bandit.priors.accuracy import GUARD_BITS, accurately
from verify.numerics.arithmetic import hull
from verify.numerics.balls import Number, cached_by_precision, precision
from verify.numerics.evaluation import evaluate
from verify.numerics.holomorphic import Holomorphic, holomorphic
from verify.terms import GAP

ELLIPSE = 4
"""The sum of the semi-axes of the ellipse that bounds a panel's error, in half-widths. Each node gains 4 bits."""

_DEPTH = sp.Dummy("depth", real=True)
"""−|v|. Each half of the line is written in it, so that its exponential is at most 1."""


class Node(NamedTuple):
    """It contributes weight·exp(s·log_theta + f·log_gap) to E θ^s x^f, for any s, f ≥ 0."""

    weight: arb
    log_theta: arb
    log_gap: arb


def logarithms(v: arb) -> tuple[arb, arb]:
    """ln θ and ln x."""
    return -v.exp().log1p(), -(-v).exp().log1p()


@dataclass(frozen=True, eq=False)
class Measure:
    """The density times x^power, where power is 0 or −1."""

    density: sp.Expr
    mass_below: Callable[[Number], Number]
    mass: sp.Expr
    power: int

    @cached_property
    def _halves(self) -> dict[bool, sp.Expr]:
        """The density of v, for v ≥ 0 and for v ≤ 0. Powers and logarithms are opened, so that no cut is crossed."""
        small, large = sp.exp(_DEPTH) / (1 + sp.exp(_DEPTH)), 1 / (1 + sp.exp(_DEPTH))
        halves = {}
        for left, (gap, theta) in {True: (small, large), False: (large, small)}.items():
            term = self.density.xreplace({1 - GAP: theta, GAP - 1: -theta, GAP: gap}) * gap ** (1 + self.power) * theta
            halves[left] = sp.expand_log(sp.expand_power_base(term))
        return halves

    @cached_by_precision
    def _continued(self, left: bool) -> Holomorphic:
        return holomorphic(self._halves[left], _DEPTH, {})

    def at(self, v: arb, left: bool) -> arb:
        depth = v if left else -v
        # `v` is itself rounded at the ambient precision, so the last bits cannot be had.
        with precision(ctx.prec - GUARD_BITS // 2):
            return arb(accurately(lambda: evaluate(self._halves[left], {_DEPTH: depth})))

    def bound(self, box: acb, left: bool) -> arb:
        """Of the density's modulus on a box. It is not finite unless the density is analytic there."""
        # A density such as sin(π(1−x)) is as small as x only if 1−x is not rounded.
        with precision(64 * (2 + int(abs(float(box.real))) // 16)):
            value = self._continued(left)(box if left else -box, True)
        return value.abs_upper() if value.is_finite() else arb("inf")

    def outer_mass(self, v: arb, left: bool) -> arb:
        """The probability beyond v, on the side away from v = 0."""
        if left:
            return arb(self.mass_below((1 / (1 + (-v).exp())).upper()))
        with precision(ctx.prec + 2 * int(float(v))):
            gap = (1 / (1 + (-v).exp())).lower()
            return arb(evaluate(self.mass, {}) - self.mass_below(gap))


@dataclass
class Panel:
    """The range from `start` to `end`, on one side of v = 0. None is infinite."""

    measure: Measure
    start: arb | None
    end: arb | None
    left: bool
    _rules: dict[int, list[Node]] = field(default_factory=dict)

    @cached_property
    def crude(self) -> Node:
        """One node for the whole panel: at most its mass, at its greatest θ and x."""
        inner = self.end if self.left else self.start
        assert inner is not None
        with precision(GUARD_BITS):
            mass = self.measure.outer_mass(inner.upper() if self.left else inner.lower(), self.left)
        log_theta, least_log_gap = (arb(0), arb("-inf")) if self.start is None else logarithms(self.start)
        if self.measure.power:
            mass *= (-least_log_gap).exp()
        return Node(hull(0, mass), log_theta, arb(0) if self.end is None else logarithms(self.end)[1])

    @cached_property
    def errors(self) -> list[Node]:
        """Nodes that bound the error of Gauss's rule of n points once they are divided by ELLIPSE^2n, if there are any.

        The error is at most 64·M·h/(15(ρ−1)ρ^(2n−1)), where M bounds the integrand on the ellipse. For real v,
        ln(θ^s x^f) is concave, so it lies under its tangent at the centre, which is greatest at one of the two ends.
        An imaginary part φ multiplies both θ and x by (1 − 2xθ(1 − cos φ))^(−1/2).
        """
        if self.start is None or self.end is None:
            return []
        centre, half = (self.start + self.end) / 2, abs(self.end - self.start) / 2
        reach, height = ((half * (ELLIPSE**2 + sign) / (2 * ELLIPSE)).upper() for sign in (1, -1))
        nearest = (abs(centre) - reach).lower().max(arb(0))
        shrinking = 2 * (1 - height.cos() if height < 3 else 2) / (2 + 2 * nearest.cosh())
        size = self.measure.bound(acb(centre + arb(0, reach), arb(0, height)), self.left)
        if not (shrinking < 1 and size.is_finite()):
            return []
        weight = size * half * 64 * ELLIPSE / (15 * (ELLIPSE - 1))
        log_theta, log_gap = logarithms(centre)
        inflation = -(-shrinking).log1p() / 2
        return [
            Node(weight, log_theta - shift * log_gap.exp() + inflation, log_gap + shift * log_theta.exp() + inflation)
            for shift in (reach, -reach)
        ]

    @cached_property
    def rough(self) -> list[tuple[float, float, float]]:
        """`crude` and `errors` as logarithms in floats. They only choose the rule, which is valid whatever they say."""
        return [
            (rough_log(node.weight), float(node.log_theta), float(node.log_gap)) for node in (self.crude, *self.errors)
        ]

    def gauss(self, count: int) -> list[Node]:
        if count not in self._rules:
            assert self.start is not None and self.end is not None
            centre, half = (self.start + self.end) / 2, (self.end - self.start) / 2
            points = [(centre + half * root, half * weight) for root, weight in _legendre(count, ctx.prec)]
            error = arb(0, 1) / ELLIPSE ** (2 * count)
            self._rules[count] = [
                *(Node(weight * self.measure.at(v, self.left), *logarithms(v)) for v, weight in points),
                *(node._replace(weight=node.weight * error) for node in self.errors),
            ]
        return self._rules[count]


def rough_log(value: arb) -> float:
    size = value.abs_upper()
    return -math.inf if size == 0 else float(size.log()) if size.is_finite() else math.inf


@lru_cache(256)
def _legendre(count: int, bits: int) -> list[tuple[arb, arb]]:
    with precision(bits):
        return [arb.legendre_p_root(count, index, weight=True) for index in range(count)]
