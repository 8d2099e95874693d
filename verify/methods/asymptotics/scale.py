"""Monomials in a variable t → ∞, and how they compare."""

from dataclasses import dataclass
from typing import TypeAlias

from sympy import Expr, Mul, Pow, S, cancel, expand

from verify.methods.algebra import Facts


class OutOfReach(Exception):
    """The calculus has no rule for this term."""


class Cancelled(OutOfReach):
    """The known terms cancel and leave only the error. A longer expansion may help."""


class Undetermined(OutOfReach):
    """The answer turns on the sign of a term in the parameters."""

    def __init__(self, term: Expr) -> None:
        self.term = term


class NeverDefined(OutOfReach):
    """The term has a pole for every large t."""


Atom: TypeAlias = "int | Monomial"
"""The integer d stands for the d-fold logarithm of t, and a monomial M → ∞ for exp(M)."""


@dataclass(frozen=True)
class Monomial:
    """A product of atoms raised to exponents that are free of t. It is positive for large t."""

    powers: frozenset[tuple[Atom, Expr]] = frozenset()

    @classmethod
    def of(cls, powers: dict[Atom, Expr]) -> "Monomial":
        tidy = ((atom, _canonical(S(exponent))) for atom, exponent in powers.items())
        return cls(frozenset((atom, exponent) for atom, exponent in tidy if exponent != 0))

    def __mul__(self, other: "Monomial") -> "Monomial":
        if not (self.powers and other.powers):
            return self if self.powers else other
        powers = dict(self.powers)
        for atom, exponent in other.powers:
            powers[atom] = powers.get(atom, 0) + exponent
        return Monomial.of(powers)

    def __pow__(self, exponent: Expr | int) -> "Monomial":
        return Monomial.of({atom: own * exponent for atom, own in self.powers})

    def __truediv__(self, other: "Monomial") -> "Monomial":
        return self * other**-1

    def logarithm(self) -> dict["Monomial", Expr]:
        return {atom if isinstance(atom, Monomial) else iterated_log(atom + 1): power for atom, power in self.powers}

    def exponential_atom(self) -> Atom:
        """The atom exp(self), for a monomial that tends to infinity."""
        if len(self.powers) == 1:
            ((atom, exponent),) = self.powers
            if isinstance(atom, int) and atom > 0 and exponent == 1:
                return atom - 1
        return self

    def __str__(self) -> str:
        def name(atom: Atom) -> str:
            return f"exp({atom})" if isinstance(atom, Monomial) else f"({'ln ' * atom}t)" if atom else "t"

        return "·".join(sorted(name(atom) + f"^({power})" * (power != 1) for atom, power in self.powers)) or "1"


def _canonical(exponent: Expr) -> Expr:
    if exponent.is_Rational:
        return exponent
    return expand(exponent) if exponent.is_polynomial() else cancel(exponent)


def iterated_log(depth: int) -> Monomial:
    return Monomial.of({depth: S.One})


ONE, T = Monomial(), iterated_log(0)
ORDERS = (1, 2, 3, 5, 8)


class Scale:
    """Comparisons of monomials, on one part of the parameters' domain. `order` is how long an expansion should be."""

    def __init__(self, facts: Facts, order: int) -> None:
        self.facts, self.order, self.is_last = facts, order, order == ORDERS[-1]
        self._signs: dict[Expr, int | None] = {}

    def sign(self, term: Expr) -> int:
        if term.is_Rational:
            return int(term.p > 0) - int(term.p < 0)
        if term not in self._signs:
            facts = self.facts
            self._signs[term] = 1 if facts.positive(term) else -1 if facts.positive(-term) else None
            if self._signs[term] is None and self.is_zero(term):
                self._signs[term] = 0
        if (known := self._signs[term]) is None:
            raise Undetermined(term)
        return known

    def is_zero(self, term: Expr) -> bool:
        """Coefficients are built from defined terms by defined operations, so their normal form is equal to them."""
        return bool(term == 0 or (not term.is_Rational and (self.facts.simplified(term) == 0 or self.facts.zero(term))))

    def is_nonzero(self, term: Expr) -> bool:
        """A coefficient such as (−1)^j has no one sign, and needs none."""
        if isinstance(term, Mul):
            return all(map(self.is_nonzero, term.args))
        return self.is_nonzero(term.base) if isinstance(term, Pow) else self.sign(term) != 0

    def growth(self, monomial: Monomial) -> int:
        """1 if it tends to infinity, −1 if to zero, and 0 if it is 1."""
        if all(isinstance(atom, int) for atom, _ in monomial.powers):
            signs = (self.sign(exponent) for _, exponent in sorted(monomial.powers, key=lambda power: str(power[0])))
            return next((sign for sign in signs if sign), 0)
        terms = monomial.logarithm()
        while terms:
            fastest = self.dominant(list(terms))
            if sign := self.sign(terms.pop(fastest)):
                return sign
        return 0

    def dominant(self, monomials: list[Monomial]) -> Monomial:
        """The one that outgrows all the others."""
        best, *others = sorted(self.maximal(monomials, keep_ties=True), key=str)
        if others:
            self.growth(best / others[0])  # Raises with the term to split on, unless the two are equal here.
            raise OutOfReach
        return best

    def maximal(self, monomials: list[Monomial], *, keep_ties: bool = False) -> list[Monomial]:
        """Drop each monomial that is known to be bounded by another."""
        kept: list[Monomial] = []
        beaten = (-1,) if keep_ties else (-1, 0)
        for monomial in dict.fromkeys(monomials):
            if not any(self.known_growth(monomial / other) in beaten for other in kept):
                kept = [*(other for other in kept if self.known_growth(other / monomial) not in beaten), monomial]
        return kept

    def known_growth(self, monomial: Monomial) -> int | None:
        try:
            return self.growth(monomial)
        except OutOfReach:
            return None
