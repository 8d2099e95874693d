"""Asymptotic expansions with their error terms, and arithmetic on them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sympy import Add, Expr, S, exp, factorial, ff, log, oo

from verify.methods.asymptotics.scale import ONE, Cancelled, Monomial, NeverDefined, OutOfReach, Scale, Undetermined

_MOST_TERMS = 60
_MOST_MULTIPLIED_OUT = 6


@dataclass(frozen=True)
class Expansion:
    """Σ coefficient·monomial + Σ O(error), for fixed parameters and all large t."""

    scale: Scale
    terms: dict[Monomial, Expr]
    errors: tuple[Monomial, ...] = ()

    @classmethod
    def of(cls, scale: Scale, terms: Iterable[tuple[Monomial, Expr]], errors: Iterable[Monomial] = ()) -> "Expansion":
        bounds = tuple(scale.maximal(list(errors)))
        collected = defaultdict(list)
        for monomial, coefficient in terms:
            collected[monomial].append(coefficient)
        kept = {
            monomial: total
            for monomial, coefficients in collected.items()
            if not any(scale.known_growth(monomial / bound) in (-1, 0) for bound in bounds)
            and (total := Add(*coefficients)) != 0
        }
        if len(kept) > _MOST_TERMS:
            raise OutOfReach
        return cls(scale, kept, bounds)

    def like(self, coefficient: Expr | int, monomial: Monomial = ONE) -> "Expansion":
        return Expansion.of(self.scale, [(monomial, S(coefficient))])

    def __add__(self, other: "Expansion | Expr | int") -> "Expansion":
        other = other if isinstance(other, Expansion) else self.like(other)
        return Expansion.of(self.scale, [*self.terms.items(), *other.terms.items()], self.errors + other.errors)

    def __sub__(self, other: "Expansion | Expr | int") -> "Expansion":
        return self + other * -1

    def __mul__(self, other: "Expansion | Expr | int") -> "Expansion":
        other = other if isinstance(other, Expansion) else self.like(other)
        errors = [a * b for a in self.errors for b in other.sizes()] + [
            a * b for a in self.sizes() for b in other.errors
        ]
        products = ((a * b, x * y) for a, x in self.terms.items() for b, y in other.terms.items())
        return Expansion.of(self.scale, products, errors)

    def sizes(self) -> list[Monomial]:
        """Monomials whose sum bounds the whole, up to a constant."""
        return self.scale.maximal([*self.terms, *self.errors])

    def bound(self, power: int = 1) -> "Expansion":
        """O(|self|^power)."""
        return Expansion.of(self.scale, (), (size**power for size in self.sizes()))

    def pruned(self) -> "Expansion":
        """Without the terms whose coefficients are zero in disguise."""
        terms = {monomial: value for monomial, value in self.terms.items() if not self.scale.is_zero(value)}
        return Expansion(self.scale, terms, self.errors)

    def leading(self) -> tuple[Expr, Monomial, "Expansion"] | None:
        """(c, M, u) such that this is c·M·(1 + u) with c ≠ 0 and u → 0, or None if this is exactly zero."""
        terms = dict(self.terms)
        while terms:
            monomial = self.scale.dominant(list(terms))
            coefficient = terms.pop(monomial)
            if self.scale.is_zero(coefficient):
                continue
            if any(self.scale.growth(error / monomial) >= 0 for error in self.errors):
                raise Cancelled
            if self.scale.is_nonzero(coefficient):
                return (
                    coefficient,
                    monomial,
                    Expansion(self.scale, terms, self.errors) * self.like(1 / coefficient, ONE / monomial),
                )
        if self.errors:
            raise Cancelled
        return None

    def sign(self) -> int:
        """The sign for all large t."""
        leading = self.leading()
        return self.scale.sign(leading[0]) if leading else 0

    def parts(self) -> tuple["Expansion", Expr, "Expansion"]:
        """The terms that grow, the constant, and the rest, which tends to zero."""
        if any(self.scale.growth(error) >= 0 for error in self.errors):
            raise Cancelled
        groups: dict[int, dict[Monomial, Expr]] = {-1: {}, 0: {}, 1: {}}
        for monomial, coefficient in self.terms.items():
            if self.scale.known_growth(monomial) == -1 or not self.scale.is_zero(coefficient):
                groups[self.scale.growth(monomial)][monomial] = coefficient
        return (
            Expansion(self.scale, groups[1]),
            Add(*groups[0].values()),
            Expansion(self.scale, groups[-1], self.errors),
        )

    def limit(self) -> Expr:
        pruned = self.pruned()
        if any(self.scale.growth(monomial) > 0 for monomial in pruned.terms):
            leading = pruned.leading()
            if leading and self.scale.growth(leading[1]) > 0:
                return self.scale.sign(leading[0]) * oo
        growing, constant, _ = pruned.parts()
        if growing.leading():
            raise OutOfReach
        return constant

    def is_bounded(self) -> bool:
        return all(self.scale.growth(size) <= 0 for size in self.pruned().sizes())

    def taylor(self, coefficient: Callable[[int], Expr]) -> "Expansion":
        """Σ coefficient(k)·self^k with its remainder, for an expansion that tends to zero and an analytic series."""
        total, power = self.bound(self.scale.order) + self.like(coefficient(0)), self.like(1)
        for degree in range(1, self.scale.order):
            power = power * self + self.bound(self.scale.order)
            total += power * self.like(coefficient(degree))
        return total

    def power(self, exponent: Expr) -> "Expansion":
        """For an exponent that is free of t."""
        if exponent.is_Integer and 0 < exponent <= _MOST_MULTIPLIED_OUT:
            return self if exponent == 1 else self * self.power(exponent - 1)
        if not self.terms and self.errors and exponent.is_Integer and exponent > 0:
            return self.bound(exponent)
        leading = self.leading()
        if leading is None:
            sign = self.scale.sign(exponent)
            if sign < 0:
                raise NeverDefined
            return self.like(int(sign == 0))
        coefficient, monomial, small = leading
        if not (self.scale.facts.integer(exponent) or self.scale.sign(coefficient) > 0):
            raise OutOfReach
        binomials = small.taylor(lambda degree: ff(exponent, degree) / factorial(degree))
        return binomials * self.like(coefficient**exponent, monomial**exponent)

    def log(self) -> "Expansion":
        leading = self.leading()
        if leading is None or self.scale.sign(leading[0]) < 0:
            raise NeverDefined
        coefficient, monomial, small = leading
        mercator = small.taylor(lambda degree: S((-1) ** (degree + 1)) / degree if degree else log(coefficient))
        return mercator + Expansion.of(self.scale, monomial.logarithm().items())

    def exp(self) -> "Expansion":
        try:
            growing, constant, small = self.parts()
        except (Cancelled, Undetermined) as obstacle:
            # If it goes to zero a bound often does, so a split of the domain waits for the last attempt.
            leading = self.leading()
            settles = isinstance(obstacle, Cancelled) or not self.scale.is_last
            if not (settles and leading and self.scale.growth(leading[1]) > 0 and self.scale.sign(leading[0]) < 0):
                raise
            return self.like(leading[0] / 2, leading[1]).exp().bound()
        monomial = Monomial.of({each.exponential_atom(): value for each, value in growing.terms.items()})
        return small.taylor(lambda degree: 1 / factorial(degree)) * self.like(exp(constant), monomial)

    def __str__(self) -> str:
        terms = [f"({value})·{monomial}" if monomial != ONE else str(value) for monomial, value in self.terms.items()]
        return " + ".join([*terms, *(f"O({error})" for error in self.errors)]) or "0"
