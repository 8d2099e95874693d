"""A prior: a continuous part and finitely many atoms."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import sympy as sp
from flint import arb, ctx, fmpq

from verify.bandit.priors.accuracy import over_ends
from verify.bandit.priors.continuous import Continuous
from verify.errors import InputError, Unresolved, Unsupported
from verify.numerics.arithmetic import hull, multiply, power, power_of_one_plus, tidy
from verify.numerics.balls import Number, cached_by_precision
from verify.numerics.elementary import maximum, require, step
from verify.numerics.evaluation import evaluate

_NEGLIGIBLE_DECAY = 8
"""Once s·lower is this many times the precision, θ^s is far below rounding error over the whole range."""


class TailHypothesisError(InputError):
    """A valid tail that is not equivalent to α(1−u)^β for any α, β > 0."""


@dataclass(frozen=True, repr=False)
class Prior:
    """The law of x = 1−θ. Its methods work at the ambient precision, and are exact where that is cheap."""

    name: str
    continuous: Continuous | None = field(hash=False)
    atoms: tuple[tuple[sp.Rational, sp.Expr], ...] = field(default=(), hash=False)
    """Pairs (x, probability)."""

    def __repr__(self) -> str:
        return self.name

    @property
    def density(self) -> sp.Expr:
        return self.continuous.density if self.continuous else sp.S.Zero

    @property
    def continuous_tail(self) -> sp.Expr:
        """The continuous part's P(1−θ < x), as a term in `GAP`."""
        return self.continuous.tail if self.continuous else sp.S.Zero

    @property
    def alpha(self) -> sp.Expr:
        return self._leading_term[0]

    @property
    def beta(self) -> sp.Expr:
        return self._leading_term[1]

    @property
    def _leading_term(self) -> tuple[sp.Expr, sp.Expr]:
        if self.continuous is None:
            raise TailHypothesisError(f"the prior {self} has only atoms, so it fits no (α, β)")
        return self.continuous.leading_term

    @cached_by_precision
    def mass_below(self, x: Number) -> Number:
        """F(1−x) = P(1−θ < x)."""
        return over_ends(self._mass_below, x)

    def _mass_below(self, x: Number) -> Number:
        total: Number = sum(multiply(mass, step(x - gap, 0, 0, 1)) for gap, mass in self._numeric_atoms())
        if x >= 1:
            return tidy(1 - sum(mass for gap, mass in self._numeric_atoms()) + total)
        if self.continuous and x > 0:
            total += self.continuous.mass_below(x)
        return tidy(total)

    @cached_by_precision
    def shortfall(self, z: Number) -> Number:
        """Ψ(z) = E(z − x)⁺, which is the integral of F from 1−z to 1."""
        return over_ends(self._shortfall, z)

    def _shortfall(self, z: Number) -> Number:
        if z >= 1:
            return tidy(z - self.moment(0, 1))
        total: Number = sum(mass * maximum(z - gap, 0) for gap, mass in self._numeric_atoms())
        if self.continuous and z > 0:
            total += self.continuous.shortfall(z)
        return tidy(total)

    @cached_by_precision
    def moment(self, s: Number, f: Number) -> Number:
        """E θ^s x^f, for s ≥ 0 and f ≥ 0."""
        if not (s >= 0 and f >= 0):
            raise (Unsupported if s < 0 or f < 0 else Unresolved)("a moment of negative order")
        if s == 0 and f == 0:
            return 1
        if isinstance(s, arb) and not s.is_exact():
            # A ratio of Γ functions would lose as many bits as s has before the point.
            return over_ends(lambda end: self.moment(end, f), s)
        total: Number = sum(mass * _at_atom(gap, s, f) for gap, mass in self._numeric_atoms())
        return tidy(total + self.continuous.moment(s, f) if self.continuous else total)

    def moments(self, s: int, f: int, count: int, *, along_successes: bool) -> list[arb]:
        """`count` moments from E θ^s x^f on, in which s or f rises by one each time. Far faster than one by one."""
        totals = self.continuous.moments(s, f, count, along_successes) if self.continuous else [arb(0)] * count
        for gap, mass in self._numeric_atoms():
            term, ratio = arb(mass * _at_atom(gap, s, f)), arb(1 - gap if along_successes else gap)
            for index in range(count):
                totals[index] += term
                term *= ratio
        return totals

    @cached_by_precision
    def partial_moment(self, s: Number, f: Number, lower: Number, upper: Number | None) -> Number:
        """E[θ^s x^f; lower ≤ x < upper], for s ≥ 0 and f ≥ −1. An `upper` of None includes x = 1.

        Where θ^s is negligible over the whole range, the result is a ball from zero to a bound.
        """
        if lower > 0 and s * lower > _NEGLIGIBLE_DECAY * ctx.prec and lower < 1:
            least = arb(lower).lower()
            return hull(0, multiply(power_of_one_plus(-least, s), power(least, -1) if not f >= 0 else 1))
        total: Number = 0
        for gap, mass in self._numeric_atoms():
            inside = multiply(step(gap - lower, 0, 1, 1), 1 if upper is None else step(upper - gap, 0, 0, 1))
            if not inside == 0:  # noqa: SIM201 (`!=` is false of a ball that may be zero)
                require(gap > 0 or f >= 0, inside == 1 and f < 0 and gap == 0, "an atom at θ = 1 in a mean of 1/(1−θ)")
                total += multiply(inside, mass * _at_atom(gap, s, f))
        if self.continuous:
            total += self.continuous.between(s, f, lower, 1 if upper is None else upper)
        return tidy(total)

    @cached_by_precision
    def run_length(self, length: int) -> Number:
        """The sum of E θ^s over s < length."""
        if length <= 1:
            return max(length, 0)
        total: Number = sum(
            mass * ((1 - _at_atom(gap, length, 0)) / gap if gap else length) for gap, mass in self._numeric_atoms()
        )
        return tidy(total + self.continuous.run_length(length) if self.continuous else total)

    def _numeric_atoms(self) -> Iterator[tuple[fmpq, Number]]:
        return ((fmpq(gap.p, gap.q), evaluate(mass, {})) for gap, mass in self.atoms)


def _at_atom(gap: fmpq, s: Number, f: Number) -> Number:
    return multiply(power(tidy(1 - gap), s), power(tidy(gap), f))
