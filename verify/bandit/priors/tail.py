"""A prior from a formula for its tail, which is first shown to be one."""

import sympy as sp
from flint import arb, fmpq

from verify.bandit.priors.beta import LEAST_SHAPE, MOST_SHAPE, BetaSum
from verify.bandit.priors.continuous import Continuous
from verify.bandit.priors.ends import Leading, leading_slope, limit_at_zero, named_limit
from verify.bandit.priors.prior import Prior, TailHypothesisError
from verify.bandit.priors.shapes import beta_terms, small_polynomial, tidied
from verify.errors import EvaluationError, InputError, Undefined, Unresolved
from verify.numerics.arithmetic import divide, hull, tidy
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate
from verify.numerics.formula import parse_formula
from verify.numerics.reading import quoted
from verify.numerics.series import PowerSeries, taylor
from verify.terms import GAP

_U = sp.Symbol("u", positive=True)
_BITS = 512
_MOST_PIECES = 3000
_FINEST_BITS = 100
_TAYLOR_TERMS = 6
_SAMPLES = 16


class _NotATail(Exception):
    pass


def tail_prior(text: str) -> Prior:
    """The prior whose P(θ > u) is this formula in u, for 0 < u < 1. What F(0) lacks of 1 is an atom at θ = 0."""
    formula = parse_formula(text, _U)
    try:
        with precision(_BITS):
            part = _continuous_part(formula)
    except (_NotATail, Undefined) as error:
        raise InputError(f"{quoted(text)} is not a tail P(θ > u): {error}") from None
    except TailHypothesisError as error:
        raise TailHypothesisError(f"the tail {quoted(text)} fits no α(1−u)^β as u → 1: {error}") from None
    except EvaluationError as error:
        raise InputError(f"{quoted(text)} could not be shown to be a tail; unsettled: {error}") from None
    beta = part.leading_term[1]
    if not LEAST_SHAPE <= beta <= MOST_SHAPE:
        raise InputError(f"the tail {quoted(text)} has β = {float(beta):.6g}, outside {LEAST_SHAPE} to {MOST_SHAPE}")
    return Prior("tail:" + "".join(text.split()), part, () if part.mass == 1 else ((sp.S.One, 1 - part.mass),))


def _continuous_part(formula: sp.Expr) -> Continuous:
    _check_samples(formula)
    if formula.has(sp.Abs, sp.sign):
        raise Unresolved("a kink, where a formula has to be analytic for 0 < u < 1")
    tail, from_zero = tidied(formula.xreplace({_U: 1 - GAP}), GAP), tidied(formula, _U)
    if (at_one := limit_at_zero(tail, GAP)) != 0:
        raise _NotATail(f"it tends to {'infinity' if at_one is None else at_one} at u = 1, not to 0")
    mass = limit_at_zero(from_zero, _U)
    if mass is None or evaluate(mass, {}) > 1:
        raise _NotATail("it exceeds 1 near u = 0")
    if mass == 0:
        raise _NotATail("it is 0 at both ends")
    if not evaluate(mass, {}) <= 1:
        raise Unresolved("whether it exceeds 1 near u = 0")
    density = tail.diff(GAP)
    near_one = leading_slope(tail, GAP)
    if (polynomial := small_polynomial(tail, GAP)) is not None:
        _check_polynomial(polynomial.diff(), near_one)
    else:
        _check_half(tail, GAP, near_one)
        _check_half(-from_zero, _U, leading_slope(-from_zero, _U))
    fields = tail, density, _leading_term(tail, density, near_one), mass
    return Continuous(*fields) if (terms := beta_terms(formula, _U)) is None else BetaSum(*fields, terms)


def _check_samples(formula: sp.Expr) -> None:
    """The common mistakes, found quickly and named plainly."""
    previous = None
    for index in range(1, _SAMPLES):
        point = fmpq(index, _SAMPLES)
        value = evaluate(formula, {_U: point})
        if value < 0 or value > 1:
            raise _NotATail(f"it is {'negative' if value < 0 else 'above 1'} at u = {point}")
        if previous is not None and value > previous:
            raise _NotATail(f"it rises between u = {point - fmpq(1, _SAMPLES)} and u = {point}")
        previous = value


def _check_polynomial(density: sp.Poly, near_one: Leading) -> None:
    """Exact, so the density may touch zero."""
    crossings = sum(
        factor.count_roots(0, 1) - (factor.eval(0) == 0) - (factor.eval(1) == 0)
        for factor, multiplicity in density.sqf_list()[1]
        if multiplicity % 2
    )
    if crossings or near_one.coefficient < 0:
        raise _NotATail("it rises somewhere between u = 0 and u = 1")


def _check_half(term: sp.Expr, t: sp.Symbol, near_end: Leading) -> None:
    """Show that the term rises for 0 < t ≤ 1/2: by its leading term near 0, and by bisection from there."""

    def rises_at(point: fmpq) -> _NotATail:
        return _NotATail(f"it rises near u = {float(point if t == _U else 1 - point):.6g}")

    if near_end.coefficient < 0:
        raise rises_at(fmpq(0))
    slope = term.diff(t)
    pieces = [(fmpq(1, 2 ** (k + 1)), fmpq(1, 2**k)) for k in range(1, near_end.depth)]
    for start, end in pieces:
        if _rises(term, slope, t, start, end):
            continue
        middle = (start + end) / 2
        if evaluate(slope, {t: arb(middle)}) < 0:
            raise rises_at(middle)
        if len(pieces) > _MOST_PIECES or (end - start) * 2**_FINEST_BITS < end:
            raise Unresolved(f"its slope near u = {float(middle if t == _U else 1 - middle):.6g}")
        pieces += [(start, middle), (middle, end)]


def _rises(term: sp.Expr, slope: sp.Expr, t: sp.Symbol, start: fmpq, end: fmpq) -> bool:
    """By the slope's range, or by Taylor's formula, in which cancelling terms do cancel."""
    piece, middle, series = hull(start, end), arb((start + end) / 2), PowerSeries(_TAYLOR_TERMS)
    try:
        evaluate(term, {t: piece})  # Unresolved at a jump.
        if evaluate(slope, {t: piece}) > 0:
            return True
        value, *others = [*taylor(slope, t, middle, {}, series)[:-1], taylor(slope, t, piece, {}, series)[-1]]
    except Unresolved:
        return False
    return bool(value > sum(abs(other) * ((end - start) / 2) ** k for k, other in enumerate(others, 1)))


def _leading_term(tail: sp.Expr, density: sp.Expr, near_one: Leading) -> tuple[sp.Expr, sp.Expr]:
    """A density that is equivalent to c·x^(β−1) has α = c/β."""
    if near_one.exponents is None:
        raise TailHypothesisError("it is not of the order of any power of 1−u")
    power, log_power = near_one.exponents
    if not log_power == 0:
        raise TailHypothesisError("its leading term holds a power of ln(1−u)")
    beta = named_limit(GAP * density / tail, GAP, tidy(power + 1))
    return named_limit(tail / GAP**beta, GAP, divide(near_one.coefficient, tidy(power + 1))), beta
