"""Sums and products over ranges of integers, of any length.

A short range is added term by term. A long one is cut where an expansion at infinity takes over, and what lies before
the cut is added term by term or by the Euler–Maclaurin formula.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import sympy as sp
from flint import arb, ctx

from verify.errors import Undefined, Unresolved, Unsupported
from verify.numerics import elementary, monomials
from verify.numerics.arithmetic import MOST_GUARD_BITS, is_wide, multiply, tidy
from verify.numerics.balls import Number, precision
from verify.numerics.ends import DEEPEST_CUT, cut_end, expansion_length, largest_sample
from verify.numerics.euler_maclaurin import power_sum, smooth_sum
from verify.numerics.evaluation import CACHED_TERMS, Environment, along, depends, evaluate
from verify.numerics.expansions import Expansions
from verify.numerics.lifting import lift
from verify.numerics.monomials import PLAIN
from verify.numerics.rewriting import free_parts, opened, rebuilt, shifted
from verify.numerics.switches import Switch, first_switch, integer_line
from verify.numerics.work import WORK, OutOfWork

SHORT_RANGE = 4096
"""Up to this many terms, a sum of exact terms is exact while its size allows."""

MOST_TERMS = 200_000
"""Without a formula that is smooth in the index, no more terms than this are added."""

_BITS_PER_TERM = 10
_LEADING_FACTORS = 1024


def summed(term: sp.Expr, index: sp.Symbol, first: int | None, last: int | None, env: Environment) -> Number:
    """The sum from first to last, where None is infinite. An infinite sum is the limit of its partial sums."""
    with WORK.running():
        if first is not None and last is not None and last - first < SHORT_RANGE:
            return _one_by_one(term, index, first, last, env)
        if first is None:
            mirrored = shifted(term, index, sp.S.Zero, -1)
            if last is None:
                return summed(*mirrored, 1, None, env) + summed(term, index, 0, None, env)
            return summed(*mirrored, -last, None, env)
        if last is None or last - first >= MOST_TERMS:
            _one_by_one(term, index, first, first, env)  # A term with no value is the plainest answer.
            return _long_sum(opened(term, index, env), index, first, last, env)
        with suppress(Unsupported, Unresolved):
            total = _long_sum(opened(term, index, env), index, first, last, env)
            if not is_wide(arb(total)):
                return total
        return _one_by_one(term, index, first, last, env)


def multiplied(term: sp.Expr, index: sp.Symbol, first: int | None, last: int | None, env: Environment) -> Number:
    """The product from first to last. Past its leading factors, a long one must have positive ones."""
    if first is None:
        raise Unsupported("a Product from −∞")
    short = last is not None and last - first < MOST_TERMS
    end = last if short and last is not None else first + _LEADING_FACTORS
    with WORK.running():
        WORK.spend(end - first + 1)
        at = along(term, index, env)
        total: Number = 1
        with precision(ctx.prec + 24):
            for k in range(first, end + 1):
                total = multiply(total, at(k))
        if short:
            return total
        try:
            with precision(ctx.prec + (0 if last is None else min((last - first).bit_length(), MOST_GUARD_BITS))):
                return multiply(total, elementary.exp(summed(sp.log(term), index, end + 1, last, env)))
        except Undefined as error:
            raise Unsupported(f"a long Product whose logarithm meets {error}") from None


def _one_by_one(term: sp.Expr, index: sp.Symbol, first: int, last: int, env: Environment) -> Number:
    WORK.spend(max(0, last - first + 1))
    at = along(term, index, env)
    total: Number = 0
    with precision(ctx.prec + 16):
        for k in range(first, last + 1):
            total = tidy(total + at(k))
    return total


def _long_sum(term: sp.Expr, index: sp.Symbol, first: int, last: int | None, env: Environment) -> Number:
    if (switch := first_switch(term, index, env)) is not None:
        return _across(switch, term, index, first, last, env)
    if (halves := _by_parity(term, index, first, env)) is not None:
        return _in_pairs(*halves, term, index, first, last, env)
    bits = ctx.prec
    with precision(bits + 32 + min(max(abs(first), abs(last or 0)).bit_length(), MOST_GUARD_BITS)):
        return tidy(_SmoothSum(term, index, env, bits).over(first, last))


def _across(switch: Switch, term: sp.Expr, index: sp.Symbol, first: int, last: int | None, env: Environment) -> Number:
    """The terms that may lie at the switch keep their own formula."""
    root = evaluate(switch.root, env)
    lower, upper = (root.lower(), root.upper()) if isinstance(root, arb) else (root, root)
    left, right = elementary.floor(lower), elementary.ceiling(upper)
    if not (isinstance(left, int) and isinstance(right, int) and right - left < SHORT_RANGE):
        raise Unresolved("the place of a kink in a long sum")
    left, right = max(left, first), max(right, first - 1)
    if last is not None:
        left, right = min(left, last + 1), min(right, last)
    before, after = (
        summed(switch.before, index, first, left - 1, env),
        summed(switch.after, index, right + 1, last, env),
    )
    return before + _one_by_one(term, index, left, right, env) + after


def _by_parity(
    term: sp.Expr, index: sp.Symbol, first: int, env: Environment
) -> tuple[sp.Expr, sp.Expr, sp.Symbol] | None:
    """The terms at first + 2j and first + 2j + 1, and j, if that removes a power of a negative number."""
    lines = {
        part: line
        for part in _exponentials(term, index)
        if evaluate(part.base, env) < 0 and (line := integer_line(part.exp, index, env)) is not None
    }
    if not lines:
        return None
    pair = _pair_index(index)

    def half(start: int) -> sp.Expr:
        signed = {
            part: (-1) ** ((slope * start + offset) % 2) * (-part.base) ** part.exp
            for part, (slope, offset) in lines.items()
        }
        moved, offset = shifted(rebuilt(term, signed.get), index, sp.Integer(start), 2)
        return moved.xreplace({offset: pair})

    return half(first), half(first + 1), pair


@lru_cache(CACHED_TERMS)
def _pair_index(index: sp.Symbol) -> sp.Symbol:
    return sp.Dummy(f"{index.name}_pair")


@lru_cache(CACHED_TERMS)
def _exponentials(term: sp.Expr, index: sp.Symbol) -> list[sp.Pow]:
    return [
        part for part in free_parts(term) if part.is_Pow and depends(part.exp, index) and not depends(part.base, index)
    ]


def _in_pairs(
    even: sp.Expr,
    odd: sp.Expr,
    pair: sp.Symbol,
    term: sp.Expr,
    index: sp.Symbol,
    first: int,
    last: int | None,
    env: Environment,
) -> Number:
    # Left unevaluated, because SymPy would cancel two terms that have no value.
    both = sp.Add(even, odd, evaluate=False)
    if last is not None:
        pairs = (last - first + 1) // 2
        return summed(both, pair, 0, pairs - 1, env) + _one_by_one(term, index, first + 2 * pairs, last, env)
    expansions = Expansions(expansion_length(ctx.prec, 32))
    expanded = lift(even, pair, env, expansions)

    def require_vanishing(depth: int) -> arb:
        expansions.bits = depth
        expansion = expanded({(PLAIN, -1): 1})
        if all(monomials.trend(monomial) < 0 for monomial in expansion):
            return arb(0)
        if monomials.trend(expansions.leading(expansion)[1]) >= 0:
            raise Undefined("a divergent sum")
        raise Unresolved("whether the terms of a sum tend to zero")

    cut_end(require_vanishing, 8, DEEPEST_CUT, arb(0), ctx.prec)
    return summed(both, pair, 0, None, env)


@dataclass
class _SmoothSum:
    term: sp.Expr
    index: sp.Symbol
    env: Environment
    bits: int

    def over(self, first: int, last: int | None) -> Number:
        beyond = self._tail(last)
        tolerance = self._tolerance(first, last)
        shallowest = max(6, max(first, 0).bit_length())
        if last is not None:
            # Beyond a short head, a cut saves nothing over the Euler–Maclaurin formula.
            with suppress(Unresolved, Unsupported):
                deepest = min(SHORT_RANGE, last).bit_length() - 1
                depth, tail = cut_end(beyond, max(shallowest, 8), deepest, tolerance, self.bits)
                if tail.rad() <= tolerance or tail.rel_accuracy_bits() >= self.bits - 16:
                    return self._finite(first, 2**depth - 1, tolerance) + tail
            return self._finite(first, last, tolerance)
        depth, tail = cut_end(beyond, shallowest, shallowest + DEEPEST_CUT, tolerance, self.bits)
        try:
            return self._finite(first, 2**depth - 1, tolerance.max(tail.rad() / 256).mid()) + tail
        except OutOfWork:
            raise
        except Unsupported:
            # Terms that oscillate or jump get the wider ball of an early cut.
            depth = max(shallowest, SHORT_RANGE.bit_length() + 1)
            return self._finite(first, 2**depth - 1, tolerance) + beyond(depth)

    def _tolerance(self, first: int, last: int | None) -> arb:
        at = along(self.term, self.index, self.env)
        if last is None:
            size = largest_sample(lambda depth: arb(at(first + 2**depth - 1)) * 2**depth, 128)
        else:
            deepest = (last - first).bit_length() - 2
            size = largest_sample(lambda depth: arb(at(first + 2**depth - 1)) * 2**depth, deepest)
            size = size.max(largest_sample(lambda depth: arb(at(last - 2**depth + 1)) * 2**depth, deepest))
        return (size * arb(2) ** -(self.bits + 4)).mid()

    def _finite(self, first: int, last: int, tolerance: arb) -> Number:
        if last - first < 4 * max(SHORT_RANGE, self.bits) + 1:
            return _one_by_one(self.term, self.index, first, last, self.env)
        start, end = first + 2 * self.bits, last - 2 * self.bits
        rims = sum(_one_by_one(self.term, self.index, *rim, self.env) for rim in ((first, start - 1), (end + 1, last)))
        return rims + smooth_sum(self.term, self.index, start, end, self.env, tolerance, self.bits)

    def _tail(self, last: int | None) -> Callable[[int], arb]:
        """The sum from 2^depth to `last`."""
        expansions = Expansions(expansion_length(self.bits, _BITS_PER_TERM))
        expanded = lift(self.term, self.index, self.env, expansions)
        corrections = 2 * (expansions.length // 2 + 2)

        def beyond(depth: int) -> arb:
            expansions.bits = depth
            expansion = expanded({(PLAIN, -1): 1})
            if last is None:
                expansions.refuse_divergence(expansion, 1, "sum")
            terms = expansions.as_powers(expansion, 2)
            return sum((c * power_sum(a, b, 2**depth, last, corrections) for c, a, b in terms), arb(0))

        return beyond
