"""Expand a term as t → ∞. An expansion is only ever returned for a term that is defined for all large t."""

from functools import reduce
from operator import add, mul

import sympy as sp
from sympy import Expr, S, Symbol
from sympy.core.relational import Relational
from sympy.logic.boolalg import Boolean

from verify.methods.algebra import closed_form
from verify.methods.asymptotics import special, sums
from verify.methods.asymptotics.expansion import Expansion
from verify.methods.asymptotics.scale import ONE, OutOfReach, Scale, T


class Expander:
    def __init__(self, scale: Scale, variable: Symbol, devices: list[str]) -> None:
        self.scale, self.variable, self.devices = scale, variable, devices
        self._known: dict[Expr, Expansion] = {}

    def __call__(self, term: Expr) -> Expansion:
        if term not in self._known:
            self._known[term] = self._expand(term)
        return self._known[term]

    def depends(self, term: Expr) -> bool:
        return self.variable in term.free_symbols

    def _expand(self, term: Expr) -> Expansion:
        facts = self.scale.facts
        # A constant that is defined by cases is taken apart like any other term, which splits the domain on them.
        if not self.depends(term) and (not term.has(sp.Piecewise) or term.has(*sums.BINDERS)):
            if not (term.is_Rational or facts.defined(term)):
                raise OutOfReach
            value = closed_form(term, facts) if term.has(*sums.BINDERS) else term
            return Expansion.of(self.scale, [(ONE, facts.reduce(value))])
        match term:
            case sp.Symbol():
                return Expansion(self.scale, {T: S.One})
            case sp.Add():
                return reduce(add, map(self, term.args))
            case sp.Mul():
                return reduce(mul, map(self, term.args))
            case sp.exp():
                return self(term.args[0]).exp()
            case sp.Pow() if self.depends(term.exp):
                if self(term.base).sign() <= 0:
                    raise OutOfReach
                return (self(term.exp) * self(term.base).log()).exp()
            case sp.Pow():
                return self(term.base).power(self.constant(term.exp))
            case sp.log():
                return self(term.args[0]).log()
            case sp.Sum() | sp.Integral() | sp.Product() | sp.Derivative() | sp.Subs():
                return sums.expand_binder(self, term)
        return self._function(term)

    def constant(self, term: Expr) -> Expr:
        """A term that is free of t, once it is known to be defined."""
        return self(term).terms.get(ONE, S.Zero)

    def _function(self, term: Expr) -> Expansion:
        match term:
            case sp.Abs():
                return self._absolute(self(term.args[0]))
            case sp.sign():
                return self(S(self(term.args[0]).sign()))
            case sp.Max() | sp.Min():
                way = 1 if isinstance(term, sp.Max) else -1
                return reduce(lambda a, b: (a + b + self._absolute(a - b) * way) * S.Half, map(self, term.args))
            case sp.Piecewise():
                for value, condition in term.args:
                    if self.eventually(condition):
                        return self(value)
            case sp.floor() | sp.ceiling():
                return special.rounded(type(term), self(term.args[0]))
            case sp.harmonic() if len(term.args) == 1 or term.args[1] == 1:
                return special.analytic(sp.digamma, self(term.args[0] + 1)) + self(sp.EulerGamma)
            case sp.harmonic():
                index = sp.Dummy("k")
                return sums.growing_range(self, sp.Sum(index ** -term.args[1], (index, 1, term.args[0])))
            case sp.polygamma() if term.args[0] == 0:
                return special.analytic(sp.digamma, self(term.args[1]))
            case sp.binomial() if self.scale.order == 1 and not self.depends(term.args[1]):
                # Γ of a floor is too coarse to expand, but this ratio of two of them is not.
                top, bottom = self(term.args[0]), self.constant(term.args[1])
                if top.limit() == sp.oo and self.scale.facts.nonnegative(bottom):
                    return (
                        top.power(bottom) * (top.power(S.NegativeOne).bound() + 1) * top.like(1 / sp.gamma(bottom + 1))
                    )
        if type(term) in special.ANALYTIC:
            return special.analytic(type(term), self(term.args[0]))
        if (simpler := special.as_simpler(term)) is None:
            raise OutOfReach
        return self(simpler)

    def _absolute(self, inner: Expansion) -> Expansion:
        return inner * inner.sign() if inner.pruned().terms else inner.pruned()

    def eventually(self, condition: Boolean) -> bool:
        """The truth value that a condition has for all large t."""
        if isinstance(condition, Relational):
            return bool(condition.func(self(condition.lhs - condition.rhs).sign(), 0))
        if isinstance(condition, sp.And | sp.Or | sp.Not):
            return bool(condition.func(*map(self.eventually, condition.args)))
        if condition in (sp.true, sp.false):
            return bool(condition)
        raise OutOfReach
