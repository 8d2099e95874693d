"""Expansions of sums and integrals: by closed form, as finite differences, term by term, or by comparing with ∫."""

from __future__ import annotations

from functools import reduce
from operator import add
from typing import TYPE_CHECKING

import sympy as sp
from sympy import Dummy, Expr, Integral, S, Sum, Symbol, oo

from verify.claims.domain import Span
from verify.methods.algebra import closed_form
from verify.methods.asymptotics.expansion import Expansion
from verify.methods.asymptotics.scale import Cancelled, Monomial, NeverDefined, OutOfReach, Scale, Undetermined
from verify.terms import substitute

if TYPE_CHECKING:
    from verify.methods.asymptotics.expander import Expander

BINDERS = (Sum, Integral, sp.Product, sp.Derivative, sp.Subs)
JUMPING = (sp.floor, sp.ceiling, sp.frac, sp.Mod, sp.KroneckerDelta, sp.Piecewise, sp.Heaviside, sp.sign)
_MOST_WRITTEN_OUT = 12
_SMOOTH = (sp.exp, sp.log, sp.sin, sp.cos, sp.atan, sp.gamma, sp.erf, sp.erfc, sp.tanh, sp.sinh, sp.cosh)


def expand_binder(expand: Expander, term: Expr) -> Expansion:
    facts = expand.scale.facts
    if facts.defined(term) and not (closed := closed_form(term, facts, (), expand.devices)).has(*BINDERS):
        # A closed form may hold a function that has no expansion, where the terms themselves have one.
        try:
            return expand(closed)
        except OutOfReach as obstacle:
            if isinstance(obstacle, Cancelled | Undetermined):
                raise
    if not isinstance(term, Sum | Integral) or len(term.limits) != 1 or len(term.limits[0]) != 3:
        raise OutOfReach
    ((index, lower, upper),) = term.limits
    if isinstance(term, Sum) and not (facts.integer(lower) and (upper == oo or facts.integer(upper))):
        raise OutOfReach
    if isinstance(term, Sum) and (upper - lower).is_Integer and 0 <= upper - lower < _MOST_WRITTEN_OUT:
        return reduce(add, (expand(_at(term, lower + step)) for step in range(upper - lower + 1)))
    if expand.depends(lower) or expand.depends(upper):
        return _riemann(expand, term) or growing_range(expand, term)
    if not isinstance(term, Sum) or upper == oo or not facts.nonnegative(upper - lower):
        raise OutOfReach
    return _finite_difference(expand, term.function, index, lower, upper) or _termwise(expand, term)


def _at(term: Sum, value: Expr) -> Expr:
    summand = substitute(term.function, {term.limits[0][0]: value})
    if summand.has(sp.zoo, sp.nan):
        raise NeverDefined if summand.has(sp.zoo) else OutOfReach
    return summand


def _finite_difference(expand: Expander, summand: Expr, index: Symbol, lower: Expr, order: Expr) -> Expansion | None:
    """Σ C(j,i)(−1)^i (a + b·i)^−p is (p)_j·b^j·(a + b·ξ)^−(p+j) for some ξ in [0, j], by the mean value theorem.

    That is monotone in ξ, so the sum lies between its values at the two ends, and nothing has to cancel.
    """
    factor, rest = (summand / (sp.binomial(order, index) * S.NegativeOne**index)).as_independent(index, as_Add=False)
    base, exponent = rest.as_base_exp()
    slope = sp.expand(base).diff(index)
    if lower != 0 or not rest.has(index) or exponent.has(index) or slope.has(index):
        return None
    ends = [expand(sp.expand(substitute(base, {index: end}))) for end in (S.Zero, order)]
    if any(end.sign() <= 0 for end in ends):
        return None
    power = -expand.constant(exponent)
    rising = sp.gamma(power + order) / sp.gamma(power) if expand.scale.facts.positive(power) else sp.rf(power, order)
    first, last = (end.power(-power - order) for end in ends)
    expand.devices.append(
        f"By the mean value theorem, the finite difference in {index} is a derivative between its nodes."
    )
    return (first + (last - first).bound()) * expand(slope).power(order) * expand(factor) * first.like(rising)


def _termwise(expand: Expander, term: Sum) -> Expansion:
    """A fixed number of terms, all on the same scales: add up the coefficients."""
    ((index, lower, upper),) = term.limits
    inner = Dummy(index.name)
    facts = expand.scale.facts.within(inner, Span(lower, upper, integer=True))
    try:
        each = type(expand)(Scale(facts, expand.scale.order), expand.variable, expand.devices)(_at(term, inner))
    except Undetermined as split:
        raise OutOfReach if split.term.has(inner) else split from None
    if any(_mentions(monomial, inner) for monomial in (*each.terms, *each.errors)):
        raise OutOfReach
    totals = {monomial: Sum(value, (inner, lower, upper)) for monomial, value in each.terms.items()}
    closed = [(monomial, closed_form(total, expand.scale.facts)) for monomial, total in totals.items()]
    return Expansion.of(expand.scale, closed, each.errors)


def _mentions(monomial: Monomial, symbol: Symbol) -> bool:
    return any(
        power.has(symbol) or (isinstance(atom, Monomial) and _mentions(atom, symbol)) for atom, power in monomial.powers
    )


def _riemann(expand: Expander, term: Sum | Integral) -> Expansion | None:
    """Σ f(k/t) over k up to t is t·∫f + O(1), if f has a derivative on all of [0, 1]."""
    ((index, lower, upper),), t = term.limits, expand.variable
    if not isinstance(term, Sum) or lower not in (0, 1) or upper not in (t, t - 1):
        return None
    share = Dummy("u", positive=True)
    factor, body = sp.factor_terms(substitute(term.function, {index: t * share})).as_independent(share, as_Add=False)
    if not expand.depends(term.function) or expand.depends(body) or not is_smooth(body):
        return None
    u = Dummy("u")
    profile, facts = substitute(body, {share: u}), expand.scale.facts
    unit = facts.within(u, Span(S.Zero, S.One))
    # The summand itself too: writing k as t·u with u > 0 may have cancelled a pole at k = 0.
    if not (facts.defined(term) and unit.defined(profile) and unit.defined(profile.diff(u))):
        return None
    expand.devices.append(f"The sum over {index} is a Riemann sum of a smooth function.")
    area = closed_form(Integral(profile, (u, 0, 1)), facts)
    return (expand(t) * expand(t).like(area) + expand(S.One).bound()) * expand(factor)


def is_smooth(term: Expr) -> bool:
    """Whether it is made only of functions that are analytic wherever they and their derivatives are defined."""
    return all(isinstance(call, _SMOOTH) for call in term.atoms(sp.Function)) and not term.has(*BINDERS, sp.Max, sp.Min)


def growing_range(expand: Expander, term: Sum | Integral) -> Expansion:
    """Σ or ∫ of f(t)·h(k) over a range with an end that grows: expand h, and integrate its terms."""
    ((index, lower, upper),) = term.limits
    facts, is_sum = expand.scale.facts, isinstance(term, Sum)
    if is_sum and lower == 0 and upper != oo and expand(upper).limit() == oo:
        return expand(_at(term, S.Zero)) + expand(Sum(term.function, (index, 1, upper)))
    if not (expand(lower).limit() == oo if expand.depends(lower) else facts.positive(lower)):
        raise OutOfReach
    if upper != oo and expand(upper).limit() != oo:
        raise OutOfReach
    inner = Dummy(index.name, positive=True)
    written = sp.expand_power_base(sp.factor_terms(substitute(term.function, {index: inner})))
    factor, body = written.as_independent(inner, as_Add=False)
    start = S(1000) if expand.depends(lower) else lower
    on_range = facts.within(inner, Span(start, oo, upper_open=True, integer=is_sum))
    if expand.depends(body) or not on_range.defined(body):
        raise OutOfReach
    if not is_sum and (body.has(*JUMPING) or any(power.base == 0 for power in body.atoms(sp.Pow))):
        raise OutOfReach  # With a jump, being defined everywhere no longer makes it integrable.
    summand = type(expand)(Scale(on_range, expand.scale.order), inner, expand.devices)(body).pruned()

    def primitive(end: Expr) -> Expansion:
        return _primitive(summand, expand(end), is_sum)

    converges = all(expand.scale.sign(_exponents(size)[0] + 1) < 0 for size in summand.sizes())
    if upper == oo and not converges:
        raise OutOfReach
    if upper != oo and expand.depends(lower) and expand(upper - lower).sign() < 0:
        raise OutOfReach
    total = expand(S.Zero) if upper == oo else primitive(upper)
    if expand.depends(lower):
        total -= primitive(lower - int(is_sum))
    else:
        total += closed_form(term.func(body, (inner, lower, oo)), facts) if converges else total.like(1).bound()
    expand.devices.append(f"The terms in {index} are expanded, and their total is compared with an integral.")
    return total * expand(factor)


def _exponents(monomial: Monomial) -> tuple[Expr, Expr]:
    """(a, b) of k^a·(ln k)^b."""
    powers = dict(monomial.powers)
    if not set(powers) <= {0, 1}:
        raise OutOfReach
    return powers.get(0, S.Zero), powers.get(1, S.Zero)


def _primitive(summand: Expansion, end: Expansion, is_sum: bool) -> Expansion:
    """The total up to `end`, less a constant that does not depend on `end`."""

    def logs(power: Expr) -> Expansion:
        return end.log().power(power) if power != 0 else end.like(1)

    def of_monomial(monomial: Monomial) -> Expansion:
        a, b = _exponents(monomial)
        if end.scale.sign(a + 1) == 0:
            total = end.log().log() if end.scale.sign(b + 1) == 0 else logs(b + 1) * (1 / (b + 1))
        else:
            # Integration by parts, which ends when b is a small natural number.
            series, weight = end.like(0), 1 / (a + 1)
            for step in range(end.scale.order):
                series += logs(b - step) * weight
                weight *= -(b - step) / (a + 1)
            total = end.power(a + 1) * (series + (logs(b - end.scale.order).bound() if weight != 0 else 0))
        return total + (end.power(a) * logs(b)).bound() if is_sum else total

    known = (of_monomial(monomial) * value for monomial, value in summand.terms.items())
    return reduce(add, (*known, *(of_monomial(error).bound() for error in summand.errors)), end.like(0))
