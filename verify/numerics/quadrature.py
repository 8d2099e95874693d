"""Definite integrals in balls.

The range is split at kinks, and each piece is measured from its two ends, so that nothing cancels there. Arb's
Gauss–Legendre rule covers what is analytic, and an expansion covers a singular end or an infinite tail.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import sympy as sp
from flint import acb, arb, ctx

from verify.errors import Undefined, Unresolved, Unsupported
from verify.numerics.arithmetic import hull, magnitude, tidy
from verify.numerics.balls import Number, precision
from verify.numerics.elementary import maximum, minimum
from verify.numerics.ends import DEEPEST_CUT, cut_end, expansion_length, largest_sample
from verify.numerics.evaluation import Environment, along, evaluate
from verify.numerics.expansions import Expansions
from verify.numerics.gauss_legendre import gauss_legendre
from verify.numerics.holomorphic import Holomorphic, holomorphic
from verify.numerics.lifting import lift
from verify.numerics.monomials import PLAIN, log_integral
from verify.numerics.rewriting import as_term, opened, shifted
from verify.numerics.switches import first_switch
from verify.numerics.work import WORK, OutOfWork

Piece = tuple[sp.Expr, sp.Expr, sp.Expr]
"""An integrand and its limits, the lower one first."""

_BITS_PER_TERM = 24
_TINY = arb(0, arb(2) ** -DEEPEST_CUT)


def integrate(
    term: sp.Expr, variable: sp.Symbol, lower: sp.Expr | Number, upper: sp.Expr | Number, env: Environment
) -> arb:
    """The integral, with its sign if the limits are reversed. They are numbers or terms, `oo` and `-oo` included."""
    scope, bits = dict(env), ctx.prec
    start, end = as_term(lower, scope), as_term(upper, scope)
    with WORK.running(), precision(bits + bits // 4 + 32):
        for limit in {start, end} - {sp.oo, -sp.oo}:
            evaluate(limit, scope)  # Only differences of limits are used below, and a pole could cancel in those.
        term = opened(term, variable, scope)
        if (direction := order(start, end, scope)) is None:
            return _sliver((term, start, end), variable, scope)
        if direction < 0:
            start, end = end, start
        total, stretches = arb(0), []
        for piece in pieces((term, start, end), variable, scope) if direction else ():
            if order(piece[1], piece[2], scope) is None:
                total += _sliver(piece, variable, scope)
            elif piece[0] != 0:
                stretches += _stretches(piece, variable, scope, bits)
        tolerance = max((stretch.tolerance() for stretch in stretches), default=arb(0))
        return tidy(direction * sum((stretch.integral(tolerance) for stretch in stretches), total))


def order(first: sp.Expr, second: sp.Expr, env: Environment) -> int | None:
    """The sign of second − first, or None if the balls cannot tell."""
    ranks = [(limit == sp.oo) - (limit == -sp.oo) for limit in (first, second)]
    gap = ranks[1] - ranks[0] if any(ranks) else evaluate(second - first, env)
    return 1 if gap > 0 else -1 if gap < 0 else 0 if gap == 0 else None


def pieces(piece: Piece, variable: sp.Symbol, scope: dict[sp.Symbol, Any]) -> Iterator[Piece]:
    """Split at every linear switch. One that may lie at a limit is clamped to a ball, which is added to the scope."""
    term, lower, upper = piece
    if (switch := first_switch(term, variable, scope)) is None:
        yield piece
        return
    root = switch.root
    above, below = order(lower, root, scope), order(root, upper, scope)
    if above in (0, -1) or below in (0, -1):
        yield from pieces((switch.after if above in (0, -1) else switch.before, lower, upper), variable, scope)
        return
    if above is None or below is None:
        place = evaluate(root, scope)
        place = maximum(place, evaluate(lower, scope)) if above is None else place
        root = as_term(arb(minimum(place, evaluate(upper, scope)) if below is None else place), scope)
    yield from pieces((switch.before, lower, root), variable, scope)
    yield from pieces((switch.after, root, upper), variable, scope)


def _sliver(piece: Piece, variable: sp.Symbol, env: Environment) -> arb:
    """An integral between limits that may coincide."""
    lower, upper = evaluate(piece[1], env), evaluate(piece[2], env)
    try:
        return arb(upper - lower) * along(piece[0], variable, env)(hull(lower, upper))
    except Undefined as error:
        raise Unresolved(f"possibly {error}") from None


@dataclass
class _Stretch:
    """The integral of a term in t from 0 to `length`, or from 1 to infinity if that is None."""

    term: sp.Expr
    t: sp.Symbol
    length: arb | None
    env: Environment
    bits: int

    @cached_property
    def _function(self) -> Holomorphic:
        return holomorphic(self.term, self.t, self.env)

    def _weighted(self, depth: int) -> arb:
        point = arb(2) ** depth if self.length is None else self.length.mid() / arb(2) ** depth
        return self._function(acb(point), False).real * point

    def tolerance(self) -> arb:
        return (largest_sample(self._weighted) * arb(2) ** -(self.bits + 8)).mid()

    def integral(self, tolerance: arb) -> arb:
        if self.length is not None and self._function(acb(_TINY, _TINY), True).is_finite():
            return gauss_legendre(self._function, 0, self.length, tolerance, self.bits)
        first = 4 if self.length is None else max(self.bits // 10, 4, 2 - magnitude(self.length.lower()))
        depth, end = cut_end(self._end(), first, first + DEEPEST_CUT, tolerance, self.bits + 4)
        tolerance = tolerance.max(end.abs_lower() * arb(2) ** -(self.bits + 8)).max(end.rad() / 256).mid()
        lower, upper = (1, 2**depth) if self.length is None else (arb(2) ** -depth, self.length)
        return end + gauss_legendre(self._function, lower, upper, tolerance, self.bits)

    def _end(self) -> Callable[[int], arb]:
        """The integral over t < 2^−depth, or over t > 2^depth."""
        expansions = Expansions(expansion_length(self.bits, _BITS_PER_TERM))
        real = along(self.term, self.t, self.env)
        expanded = cache(lambda: lift(self.term, self.t, self.env, expansions))

        def by_expansion(depth: int) -> arb:
            expansions.bits = depth
            if self.length is None:
                expansion = expansions.multiply(expanded()({(PLAIN, -1): 1}), {(PLAIN, -2): 1})
            else:
                expansion = expanded()({(PLAIN, 1): 1})
            expansions.refuse_divergence(expansion, -1, "integral")
            start = depth * arb.const_log2()
            return sum((c * log_integral(a + 1, b, start) for c, a, b in expansions.as_powers(expansion, 0)), arb(0))

        def beyond(depth: int) -> arb:
            try:
                return by_expansion(depth)
            except (Unresolved, Unsupported) as error:
                if self.length is None or isinstance(error, OutOfWork):
                    raise
                width = arb(2) ** -depth
                try:
                    return width * real(hull(0, width))
                except Unresolved:
                    raise error from None

        return beyond


def _stretches(piece: Piece, variable: sp.Symbol, env: Environment, bits: int) -> list[_Stretch]:
    term, lower, upper = piece
    if lower != -sp.oo and upper != sp.oo:
        half = arb(evaluate(upper - lower, env)) / 2
        return [_Stretch(*shifted(term, variable, *end), half, env, bits) for end in ((lower, 1), (upper, -1))]
    origin = lower if lower != -sp.oo else upper if upper != sp.oo else sp.S.Zero
    steps = [step for step, infinite in ((1, upper == sp.oo), (-1, lower == -sp.oo)) if infinite]
    return [
        _Stretch(*shifted(term, variable, origin, step), length, env, bits)
        for step in steps
        for length in (arb(1), None)
    ]
