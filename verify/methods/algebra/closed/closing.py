"""Replace each sum, integral, derivative and branching function by a closed form, where it is defined and has one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from sympy import Add, Derivative, Expr, Integral, Mul, Piecewise, Product, S, Subs, Sum, exp, floor, log, oo

from verify.methods.algebra.binders import Binder
from verify.methods.algebra.building import put, rebuilt
from verify.methods.algebra.calculus import varies
from verify.methods.algebra.closed import derivatives, integrals, sums
from verify.methods.algebra.closed.result import Closed
from verify.methods.algebra.linear import crossings, summands
from verify.methods.algebra.rewriting import BRANCHING, branch
from verify.methods.algebra.signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO
from verify.terms import Mean

if TYPE_CHECKING:
    from verify.methods.algebra.facts import Facts

BINDERS = (Sum, Product, Integral)
_OPEN = (*BINDERS, Derivative, Subs, *BRANCHING)
_NODE_STEPS = 1500
_MOST_WRITTEN_OUT = 64


def close(term: Expr, facts: Facts, steps: list[str] | None = None) -> Expr:
    """Equal to the term wherever that is defined. A node is replaced only if it is defined on the whole domain."""
    if not term.has(*_OPEN) or isinstance(term, Mean):
        return term
    if isinstance(term, (*BINDERS, Derivative, Subs)):
        found = closed_node(term, facts)
        if found is None:
            return term
        if steps is not None:
            steps.append(f"{term} = {found.value}, by {found.device}")
        return found.value
    if isinstance(term, BRANCHING) and facts.is_defined(term):
        node = term if isinstance(term, Piecewise) else rebuilt(term, [close(each, facts, steps) for each in term.args])
        chosen = branch(node, facts) if isinstance(node, BRANCHING) else node
        return node if chosen is None else close(chosen, facts, steps)
    if not all(isinstance(argument, Expr) for argument in term.args):
        return term
    return rebuilt(term, [close(argument, facts, steps) for argument in term.args])


def closed_node(node: Expr, facts: Facts) -> Closed | None:
    """A result also shows that the node is defined, and so that it converges."""

    def found() -> Closed | None:
        if isinstance(node, Derivative | Subs):
            return derivatives.differentiate(node, facts, close)
        binder = Binder.of(node, facts)
        if binder is None or not binder.has_defined_ends(facts):
            return None
        return _over_range(replace(binder, lower=close(binder.lower, facts), upper=close(binder.upper, facts)), facts)

    return facts.remembered(("closed", node), lambda: facts.effort.attempt(_NODE_STEPS, found))


def _over_range(binder: Binder, facts: Facts) -> Closed | None:
    """Deal with empty and reversed ranges, so that the devices need not."""
    facts.effort.spend()
    signs, nothing = facts.sign(binder.length), S.One if binder.kind is Product else S.Zero
    if signs <= ZERO:
        return Closed(nothing, "the empty range")
    if signs <= NEGATIVE | ZERO and not binder.is_discrete:
        found = _over_range(replace(binder, lower=binder.upper, upper=binder.lower), facts)
        return found and found._replace(value=-found.value)
    if not binder.is_forward(facts):
        return None
    if signs == POSITIVE:
        return _nonempty(binder, facts)
    found = _nonempty(binder, facts.constrained(binder.length, POSITIVE))
    empty = facts.constrained(binder.length, ZERO)
    if found and (empty.contradictory or (empty.is_defined(found.value) and empty.vanishes(found.value - nothing))):
        return found
    facts.blocked_by(binder.length)
    return None


def _nonempty(binder: Binder, facts: Facts) -> Closed | None:
    inside = binder.inside(facts)
    count = facts.normal(binder.length) if binder.is_discrete and binder.is_finite else S.Infinity
    if count.is_Integer and count <= _MOST_WRITTEN_OUT:
        values = [_term(binder, binder.lower + step, facts) for step in range(count)]
        if None in values:
            return None
        return Closed((Mul if binder.kind is Product else Add)(*values), "writing out the terms")
    if not inside.is_defined(binder.body):
        return None
    body = facts.reduce(close(binder.body, inside))
    binder = Binder(binder.kind, body, binder.variable, facts.reduce(binder.lower), facts.reduce(binder.upper))
    for device in _devices(binder):
        found = facts.effort.attempt(_NODE_STEPS // 2, partial(device, binder, facts))
        if found and facts.is_defined(found.value):
            tidy = facts.simplified(found.value)
            return found._replace(value=tidy) if facts.is_defined(tidy) else found
    return None


def _term(binder: Binder, index: Expr, facts: Facts) -> Expr | None:
    """One term, if it is defined. Substituting first could hide a pole."""
    if not (binder.inside(facts).is_defined(binder.body) or binder.only_at(index, facts).is_defined(binder.body)):
        return None
    return close(binder.at(index), facts)


def _devices(binder: Binder) -> tuple[Callable[[Binder, Facts], Closed | None], ...]:
    if binder.kind is Product:
        return (_constant, _through_logarithms, _in_pieces)
    if binder.kind is Sum:
        return (_constant, *sums.DEVICES, _by_linearity, _in_pieces)
    return (_constant, _in_pieces, *integrals.DEVICES, _in_halves, _by_linearity, _under_sum)


def _constant(binder: Binder, facts: Facts) -> Closed | None:
    body = binder.inside(facts).normal(binder.body)
    if body == 0:
        return Closed(S.Zero, "terms that vanish")
    if varies(body, binder.variable) or not binder.is_finite or not facts.is_defined(body):
        return None
    return Closed(
        put(body**binder.variable, {binder.variable: binder.length})
        if binder.kind is Product
        else body * binder.length,
        "constant terms",
    )


def _through_logarithms(binder: Binder, facts: Facts) -> Closed | None:
    if binder.inside(facts).sign(binder.body) != POSITIVE:
        return None
    found = _nonempty(replace(binder, kind=Sum, body=log(binder.body)), facts)
    return found and Closed(exp(found.value), f"logarithms and {found.device}")


def _total(parts: list[Binder], facts: Facts, device: str) -> Closed | None:
    found = []
    for part in parts:
        if (each := _over_range(part, facts)) is None:
            return None
        found.append(each)
    devices = dict.fromkeys([device, *(each.device for each in found if each.value != 0)])
    return Closed((Mul if parts[0].kind is Product else Add)(*(each.value for each in found)), ", ".join(devices))


def _by_linearity(binder: Binder, facts: Facts) -> Closed | None:
    inside = binder.inside(facts)
    parts = summands(binder.body, binder.variable, inside, by_powers=not binder.is_discrete)
    if len(parts) == 1 and binder.is_discrete:
        parts = sums.partial_fractions(binder.body, binder.variable, inside)
    return _total([replace(binder, body=part) for part in parts], facts, "linearity") if len(parts) > 1 else None


def _in_pieces(binder: Binder, facts: Facts) -> Closed | None:
    """Cut the range where the body changes its branch, or where a base or a binomial coefficient vanishes."""
    inside = binder.inside(facts)
    with facts.effort.watching() as obstacles:
        inside.factored(binder.body)
    for point in (point for obstacle in obstacles for point in crossings(obstacle, binder.variable, inside)):
        if not facts.is_defined(point) or (not binder.is_discrete and inside.sign(binder.variable - point) <= NONZERO):
            continue
        point = facts.normal(floor(point)) if binder.is_discrete else point
        gaps = (point - binder.lower, binder.upper - point)
        if all(gap.has(oo) or facts.require(gap, NONNEGATIVE) for gap in gaps):
            if binder.is_discrete:
                ranges = [(binder.lower, point - 1), (point, point), (point + 1, binder.upper)]
            else:
                ranges = [(binder.lower, point), (point, binder.upper)]
            return _total([replace(binder, lower=a, upper=b) for a, b in ranges], facts, "cutting the range")
    return None


def _in_halves(binder: Binder, facts: Facts) -> Closed | None:
    if (binder.lower, binder.upper) != (-oo, oo):
        return None
    centre = integrals.centre(binder, facts)
    return _total([replace(binder, upper=centre), replace(binder, lower=centre)], facts, "cutting the range")


def _under_sum(binder: Binder, facts: Facts) -> Closed | None:
    """Integrate a finite sum term by term."""
    found = [factor for factor in Mul.make_args(binder.body) if isinstance(factor, Sum)]
    inner = Binder.of(found[0], binder.inside(facts)) if len(found) == 1 else None
    if (
        inner is None
        or not inner.is_finite
        or varies(inner.lower, binder.variable)
        or varies(inner.upper, binder.variable)
    ):
        return None
    if not inner.is_forward(facts):
        return None
    each = _nonempty(replace(binder, body=binder.body / found[0] * inner.body), inner.inside(facts))
    return each and Closed(close(replace(inner, body=each.value).expr, facts), f"linearity, {each.device}")
