"""How a formula behaves as its variable falls to zero.

Rigorous expansions decide. SymPy's `limit` only names a constant that they have already enclosed, because it gives
wrong limits without warning.
"""

from dataclasses import dataclass
from itertools import product

import sympy as sp
from flint import arb, fmpq

from verify.errors import Unresolved
from verify.numerics import monomials
from verify.numerics.arithmetic import sign
from verify.numerics.balls import Number
from verify.numerics.evaluation import evaluate
from verify.numerics.expansions import Expansion, Expansions
from verify.numerics.lifting import lift

_LENGTHS = (4, 16)
_DEPTHS = (3, 6, 12, 24, 48, 96, 400, 1600)
_DEEP = 4096
_AGREEING_BITS = 100


@dataclass(frozen=True)
class Leading:
    """The slope has the sign of `coefficient` on (0, 2^−depth], and is of the order of t^power·(−ln t)^log_power."""

    coefficient: Number
    exponents: tuple[Number, Number] | None
    """(power, log_power), or None for any other order."""
    depth: int


def leading_slope(term: sp.Expr, t: sp.Symbol) -> Leading:
    """The term is expanded too, which shows that it has no jump: that of atan(tan t) is not seen in its slope."""
    slope = term.diff(t)
    for length, depth in product(_LENGTHS, _DEPTHS):
        try:
            _expanded(term, t, length, depth)
            direction = _sign(*_expanded(slope, t, length, depth))
            expansion = _expanded(slope, t, length, _DEEP)[1]
            top = monomials.largest(expansion)
            ratios = (monomials.times(order, monomials.raised(top, -1)) for order in expansion if order != top)
            if sign(expansion[top]) == direction and all(monomials.trend(ratio) < 0 for ratio in ratios):
                return Leading(expansion[top], monomials.power_and_log(top), depth)
        except Unresolved:
            continue
    raise Unresolved("its slope at an end")


def limit_at_zero(term: sp.Expr, t: sp.Symbol) -> sp.Expr | None:
    """None if the term is unbounded."""
    expansion = _expanded(term, t, _LENGTHS[0], _DEEP)[1]
    growing = [coefficient for order, coefficient in expansion.items() if monomials.trend(order) > 0]
    if not growing:
        return named_limit(term, t, expansion.get(monomials.ONE, 0))
    if all(coefficient != 0 for coefficient in growing):
        return None
    raise Unresolved("whether it is bounded at an end")


def named_limit(term: sp.Expr, t: sp.Symbol, enclosure: Number) -> sp.Expr:
    """The exact limit of a term, which is known to lie in `enclosure`."""
    if not isinstance(enclosure, arb):
        return sp.Rational(int(fmpq(enclosure).p), int(fmpq(enclosure).q))
    if not enclosure.rad() * 2**_AGREEING_BITS < (1 if enclosure.contains(0) else abs(enclosure)):
        raise Unresolved("a limit at an end, where it seems to oscillate")
    try:
        exact = sp.simplify(sp.limit(term, t, 0, "+"))
    except (NotImplementedError, sp.PoleError, ValueError):
        raise Unresolved("the exact value of a limit at an end") from None
    if not (exact.is_number and exact.is_finite and enclosure.overlaps(arb(evaluate(exact, {})))):
        raise Unresolved("a limit at an end, on which SymPy and ball arithmetic disagree")
    return exact


def _expanded(term: sp.Expr, t: sp.Symbol, length: int, depth: int) -> tuple[Expansions, Expansion]:
    arithmetic = Expansions(length)
    arithmetic.bits = depth
    return arithmetic, lift(term, t, {}, arithmetic)({(monomials.PLAIN, 1): 1})


def _sign(arithmetic: Expansions, expansion: Expansion) -> int:
    if not expansion:
        raise Unresolved("the sign of a slope that is zero")
    if all(coefficient > 0 for coefficient in expansion.values()):
        return 1
    return -1 if all(coefficient < 0 for coefficient in expansion.values()) else arithmetic.sign(expansion)
