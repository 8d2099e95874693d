"""Replace a function by a classical bound on it."""

from collections.abc import Iterable, Iterator

import sympy
from sympy import EulerGamma, Expr, S, gamma, log, pi, zeta

from verify.methods.algebra.bounds import ABOVE, BELOW, Bound, bounds
from verify.methods.algebra.facts import Facts
from verify.methods.algebra.proofs.forms import forms
from verify.methods.algebra.proofs.goal import Goal, Reduction
from verify.methods.algebra.signs import NONNEGATIVE, NONPOSITIVE, POSITIVE, ZERO, times


def by_envelope(goal: Goal) -> Iterator[Reduction]:
    """For a term that is linear in a kernel, with a coefficient of known sign."""
    facts = goal.facts
    for term in forms(goal.term, facts)[:2] if goal.wanted != ZERO else ():
        form = facts.factored(term)
        above, below = form.numerator, form.denominator
        for kernel, degree in above.degrees.items():
            if degree > 1 or kernel.is_Symbol or not kernel.free_symbols:
                continue
            rest, slope = above.coefficients(kernel)
            for value, side, strict in _envelopes(kernel, above.degrees, facts):
                gain = times(facts.sign(slope / below.expr), frozenset({side} if strict else {side, 0}))
                if gain <= goal.wanted | ZERO:
                    wanted = goal.wanted if 0 in gain else goal.wanted | ZERO
                    reason = f"bound {kernel} from {'below' if side == BELOW else 'above'} by {value}"
                    yield Reduction(reason, (Goal((rest + slope * value) / below.expr, wanted, facts),))


def _envelopes(kernel: Expr, others: Iterable[Expr], facts: Facts) -> Iterable[Bound]:
    relative = (bound for other in others for bound in _relative(kernel, other, facts))
    symbolic = (bound for bound in bounds(kernel, facts) if not bound.value.is_Rational)
    return dict.fromkeys((*relative, *_classical(kernel, facts), *symbolic))


def _relative(kernel: Expr, other: Expr, facts: Facts) -> Iterator[Bound]:
    """By another value of the same function: the tangent there for a logarithm, and otherwise by monotonicity."""
    if kernel.func != other.func or kernel == other or (len(kernel.args), len(other.args)) != (1, 1):
        return
    here, there = kernel.args[0], other.args[0]
    if isinstance(kernel, log) and here.free_symbols & there.free_symbols and not (here * there).has(gamma):
        yield from (Bound(other + here / there - 1, ABOVE, False), Bound(other + 1 - there / here, BELOW, False))
    elif isinstance(kernel, sympy.floor | sympy.erf | sympy.atan | sympy.harmonic):
        yield from (Bound(other, side, False) for side in (BELOW, ABOVE) if -side not in facts.sign(here - there))


def _classical(kernel: Expr, facts: Facts) -> Iterator[Bound]:
    argument = kernel.args[0] if kernel.args else kernel
    match kernel:
        case log() if isinstance(argument, gamma) and facts.sign(x := argument.args[0]) == POSITIVE:
            stirling = (x - S.Half) * log(x) - x + log(2 * pi) / 2
            yield from _enveloping(stirling, 1 / (12 * x), -1 / (360 * x**3))
        case log():
            yield from (Bound(argument - 1, ABOVE, False), Bound(1 - 1 / argument, BELOW, False))
        case sympy.exp():
            yield Bound(1 + argument, BELOW, False)
        case sympy.Pow() if facts.sign(kernel.base) <= NONNEGATIVE and facts.sign(kernel.exp) <= NONNEGATIVE:
            convexity = facts.sign(kernel.exp - 1)
            if convexity <= NONNEGATIVE or convexity <= NONPOSITIVE:
                yield Bound(1 + kernel.exp * (kernel.base - 1), BELOW if convexity <= NONNEGATIVE else ABOVE, False)
        case sympy.harmonic() if facts.sign(x := argument + 1) == POSITIVE:
            order = (*kernel.args, S.One)[1]
            if order == 1:
                yield from _enveloping(EulerGamma + log(x) - 1 / x, 1 / (2 * x), -1 / (12 * x**2))
                if facts.sign(x - S.Half) == POSITIVE:
                    yield Bound(EulerGamma + log(x - S.Half), BELOW, True)
            elif order.is_Integer and order > 1:
                whole = zeta(order) - x ** (1 - order) / (order - 1) - x**-order
                yield from _enveloping(whole, x**-order / 2, -order * x ** (-order - 1) / 12)
        case sympy.erf() if facts.sign(argument) == POSITIVE:
            tail = sympy.exp(-(argument**2)) / (argument * sympy.sqrt(pi))
            yield from _enveloping(1 - tail, tail / (2 * argument**2))


def _enveloping(start: Expr, *corrections: Expr) -> Iterator[Bound]:
    """The partial sums of a series that lie strictly below and above its function in turn."""
    for count in range(len(corrections) + 1):
        yield Bound(start + sum(corrections[:count]), ABOVE if count % 2 else BELOW, True)
