"""Sums, products and integrals, opened at their outermost variable."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sympy import Dummy, Expr, Integral, S, Symbol, oo

from verify.claims.domain import Span
from verify.methods.algebra.building import put
from verify.methods.algebra.signs import NONNEGATIVE

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts


@dataclass(frozen=True)
class Binder:
    """Its variable is none of the domain's symbols, and does not occur in its limits."""

    kind: type[Expr]
    body: Expr
    variable: Symbol
    lower: Expr
    upper: Expr

    @staticmethod
    def of(node: Expr, facts: Facts) -> Binder | None:
        """None for an indefinite integral, or a sum whose limits may not be integers."""
        *inner, outer = node.limits
        if len(outer) != 3:
            return None
        variable, lower, upper = outer
        ends = [end for end in (lower, upper) if end not in (oo, -oo)]
        if lower == oo or upper == -oo or not (isinstance(node, Integral) or all(map(facts.is_integer, ends))):
            return None
        body = node.func(node.function, *inner) if inner else node.function
        # A device may shift the range, and then SymPy must not believe that the variable is, say, positive.
        if variable in facts.symbols or lower.has(variable) or upper.has(variable) or len(variable.assumptions0) > 1:
            fresh = Dummy(variable.name)
            body, variable = put(body, {variable: fresh}), fresh
        return Binder(node.func, body, variable, lower, upper)

    @property
    def is_discrete(self) -> bool:
        return self.kind is not Integral

    @property
    def is_finite(self) -> bool:
        return bool(self.lower != -oo and self.upper != oo)

    @property
    def length(self) -> Expr:
        """The number of terms, or the width of the range."""
        return self.upper - self.lower + int(self.is_discrete) if self.is_finite else S.Infinity

    @property
    def expr(self) -> Expr:
        return self.kind(self.body, (self.variable, self.lower, self.upper))

    def at(self, point: Expr) -> Expr:
        return put(self.body, {self.variable: point})

    def is_forward(self, facts: Facts) -> bool:
        """Whether the range is never reversed. It may be empty."""
        return facts.require(self.length, NONNEGATIVE)

    def has_defined_ends(self, facts: Facts) -> bool:
        return all(facts.is_defined(end) for end in (self.lower, self.upper) if end not in (oo, -oo))

    def only_at(self, point: Expr, facts: Facts) -> Facts:
        return facts.within(self.variable, Span(point, point, integer=self.is_discrete))

    def inside(self, facts: Facts) -> Facts:
        """The domain of the body. An integral's ends are left out."""
        is_open = not self.is_discrete
        return facts.within(self.variable, Span(self.lower, self.upper, is_open, is_open, self.is_discrete))
