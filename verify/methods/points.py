"""Evaluate and compare terms at one instance, raising the precision until the answer is certain."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, Inexact
from typing import Any

from flint import arb, fmpq
from sympy import (
    Basic,
    Expr,
    Integral,
    Piecewise,
    Product,
    Rational,
    Sum,
    Symbol,
    nan,
    oo,
    zoo,
)

from verify.claims import (
    Asymptotic,
    AtMost,
    Bits,
    Comparison,
    Equal,
    Eventually,
    Family,
    Iff,
    Less,
    NonDecreasing,
    Row,
    Statement,
    Within,
)
from verify.claims.domain import Span, spans
from verify.errors import EvaluationError, Undefined, Unresolved, Unsupported
from verify.methods.algebra import Facts, prove
from verify.methods.problem import Instance, Problem
from verify.numerics.balls import Number, precision
from verify.numerics.enclosure import Enclosure
from verify.numerics.evaluation import SEED, evaluate
from verify.terms import ROUNDING, Quantity, substitute, unfold

FIRST_BITS = 128
_LONGEST_SHOWN_BITS = 10_000
_MOST_BITS_CHEAP, _MOST_BITS_COSTLY = 2**16, 2**11
_EQUAL_BITS_CHEAP, _EQUAL_BITS_COSTLY = 2000, 128
_PATIENT_BITS = 1024
_GUARDS = (Piecewise, Sum, Product, Integral)


@dataclass(frozen=True)
class Reading:
    """What the balls say at one instance. `truth` is None where they cannot tell.

    `bits` is set when the sides overlap, and says how closely they agree. `failure` is set when there is no value.
    """

    truth: bool | None
    left: Number | None = None
    right: Number | None = None
    bits: int | None = None
    remark: str = ""
    failure: EvaluationError | None = None

    def row(self, instance: Instance) -> Row:
        digits = 25
        if self.left is not None and self.right is not None and self.bits is None:
            # Show enough digits for the two sides to be seen to differ.
            digits += min(int(_agreement(self.left, self.right, self.left - self.right) * math.log10(2)), 1000)
        left, right = (None if side is None else Enclosure.of(side, digits) for side in (self.left, self.right))
        return Row(describe(instance), left, right, self.remark)


def describe(instance: Instance) -> dict[str, str]:
    return {str(symbol): _short(value) for symbol, value in instance.items()}


def _short(value: Any) -> str:
    """A value exactly, in decimal notation if that is much shorter, unless it is too long for Python to print."""
    value = sympy_number(value) if isinstance(value, int | fmpq) else value
    if isinstance(value, Rational) and max(abs(value.p), value.q).bit_length() > _LONGEST_SHOWN_BITS:
        return "about " + Enclosure.of(fmpq(value.p, value.q)).text(3)
    if isinstance(value, Rational):
        text = str(value)
        numerator, _, denominator = text.partition("/")
        context = Context(len(text) * 4, Emin=MIN_EMIN, Emax=MAX_EMAX)
        decimal = context.divide(Decimal(numerator), Decimal(denominator or 1)).normalize(context)
        short = str(decimal).replace("E", "e").replace("e+", "e")
        if not context.flags[Inexact] and len(short) + 3 < len(text):
            return short
    return str(value)


def environment(problem: Problem, instance: Instance) -> dict[Symbol, Any]:
    """The instance as numbers at the working precision."""
    values: dict[Symbol, Any] = {SEED: problem.seed}
    for symbol in problem.given:
        if symbol in instance:
            value = instance[symbol]
            values[symbol] = evaluate(value, values) if isinstance(value, Basic) else value
    return values


def refinements(
    problem: Problem, terms: Sequence[Expr], instance: Instance, first_bits: int = FIRST_BITS
) -> Iterator[list[Number]]:
    """The terms' values at doubling precisions, while that narrows them. Each is yielded at its own precision."""
    most = max(_MOST_BITS_COSTLY, 2 * first_bits) if problem.is_costly else max(_MOST_BITS_CHEAP, 4 * first_bits)
    bits, failure = first_bits, None
    radii: list[arb] | None = None
    while bits <= most:
        with precision(bits):
            try:
                scope = environment(problem, instance)
                values = [evaluate(term, scope) for term in terms]
            except Unresolved as error:
                failure = error
            else:
                before, radii = radii, [value.rad() if isinstance(value, arb) else arb(0) for value in values]
                yield values
                stalled = before is not None and not any(
                    256 * new < old for new, old in zip(radii, before, strict=True)
                )
                # A power with a 100-digit exponent stays hopelessly wide until the precision passes that length.
                patient = bits < _PATIENT_BITS and not (problem.is_costly or problem.has_sums)
                if (stalled and not patient) or all(radius == 0 for radius in radii):
                    return
        bits *= 2
    if radii is None:
        raise failure or Unresolved("no value")


def read(
    problem: Problem, statement: Statement, instance: Instance, tie_bits: int | None = None, *, exactly: bool = False
) -> Reading:
    """Decide a comparison, or an `Iff` of two, at one instance.

    With `tie_bits`, stop once overlapping sides agree that closely: enough to cross-check a proof. Such a tie
    is left as it is, unless it is to be settled `exactly`.
    """
    try:
        if isinstance(statement, Iff):
            return _read_iff(problem, statement, instance, tie_bits, exactly)
        assert isinstance(statement, Comparison)
        reading = _compare(problem, statement, instance, tie_bits)
    except Undefined as error:
        return Reading(False, remark=f"undefined here: {error}", failure=error)
    except EvaluationError as error:
        reading = Reading(None, remark=obstacle(error), failure=error)
    if exactly and reading.bits is not None:
        reading = replace(reading, truth=None)
    if reading.truth is None and (exactly or not tie_bits or reading.failure):
        return _settle_exactly(statement, instance, reading)
    return reading


def obstacle(error: EvaluationError) -> str:
    return f"the evaluator does not support {error}" if isinstance(error, Unsupported) else f"no value ({error})"


def _read_iff(problem: Problem, statement: Iff, instance: Instance, tie_bits: int | None, exactly: bool) -> Reading:
    sides = (statement.first, statement.second)
    first, second = (read(problem, side, instance, tie_bits, exactly=exactly) for side in sides)
    for side in (first, second):
        if side.failure or side.truth is None:
            return side
    if first.truth != second.truth and (tied := [side for side in (first, second) if side.bits is not None]):
        return replace(tied[0], truth=None)  # Close agreement may pass for equality, but it never refutes.
    remark = f"the first comparison (shown) is {first.truth}, and the second is {second.truth}".lower()
    return replace(first, truth=first.truth == second.truth, bits=first.bits or second.bits, remark=remark)


def _compare(problem: Problem, statement: Comparison, instance: Instance, tie_bits: int | None) -> Reading:
    if isinstance(statement, Within):
        return _within(problem, statement, instance)
    stated = min((hint.count for hint in problem.hinted(Bits)), default=None)
    by_default = _EQUAL_BITS_COSTLY if problem.is_costly else _EQUAL_BITS_CHEAP
    enough = stated or tie_bits or (by_default if isinstance(statement, Equal) else None)
    first_bits = FIRST_BITS + 64 * (problem.is_costly and (enough or 0) > 100)
    for left, right in refinements(problem, (statement.left, statement.right), instance, first_bits):
        difference = right - left
        if not (difference > 0 or difference < 0 or difference == 0 or problem.is_costly):
            # SymPy cancels what the sides share, which separates 1 + exp(−10⁶) from 1 at any precision.
            difference = evaluate(statement.right - statement.left, environment(problem, instance))
        if difference == 0:
            return Reading(not isinstance(statement, Less), left, right, remark="exactly equal")
        if difference > 0 or difference < 0:
            hidden = f"right − left is {Enclosure.of(difference)}" if arb(left).overlaps(arb(right)) else ""
            return Reading(difference > 0 and not isinstance(statement, Equal), left, right, remark=hidden)
        bits = _agreement(left, right, difference)
        reading = Reading(None, left, right, bits, f"the sides overlap, and agree to {bits} bits")
        if enough and bits >= enough:
            # Agreement stands for equality only in an equation, or where the author has said so; it never refutes.
            counts = isinstance(statement, Equal) or (stated and isinstance(statement, AtMost))
            return replace(reading, truth=True) if counts else reading
    return reading


def _within(problem: Problem, statement: Within, instance: Instance) -> Reading:
    for left, right, margin in refinements(problem, (statement.left, statement.right, statement.margin), instance):
        allowed, distance = margin * abs(right), abs(left - right)
        if distance > allowed:
            return Reading(False, left, right, remark="outside the margin")
        if problem.is_sampled and not 2 * arb(left - right).rad() <= allowed:
            return Reading(
                None, left, right, remark="the margin is less than two half-widths, so passing would be luck"
            )
        if distance <= allowed:
            return Reading(True, left, right, remark="inside the margin")
    return Reading(None, left, right, remark="the interval crosses the margin")


def _agreement(left: Number, right: Number, difference: Number) -> int:
    """Bits of relative agreement; of absolute agreement where a side may be zero."""
    gap = arb(difference).abs_upper()
    if gap == 0:
        return 0
    sizes = [arb(side).abs_lower() for side in (left, right)]
    scale = sizes[0].max(sizes[1]) if any(size > 0 for size in sizes) else arb(1)
    return int(min(max(0.0, float((scale / gap).log()) / math.log(2)), 1e6))


def exact_values(instance: Instance) -> dict[Symbol, Any]:
    """The instance with earlier values written into later ones. Numbers become SymPy's."""
    values: dict[Symbol, Any] = {}
    for symbol, value in instance.items():
        if isinstance(value, int | fmpq):
            value = sympy_number(value)
        terms = {key: known for key, known in values.items() if isinstance(known, Basic)}
        values[symbol] = substitute(value, terms) if isinstance(value, Basic) else value
    return values


def sympy_number(value: int | fmpq) -> Expr:
    return Rational(int(fmpq(value).p), int(fmpq(value).q))


def _settle_exactly(statement: Statement, instance: Instance, reading: Reading) -> Reading:
    """Balls never resolve sin π ≥ 0 or the pole of 1/(x² − 2) at √2, but algebra at the one point can."""
    values = exact_values(instance)
    if not isinstance(statement, AtMost | Less | Equal) or not all(map(_is_modest, values.values())):
        return reading
    left, right = (substitute(unfold(side), values) for side in (statement.left, statement.right))
    if _is_pole(left) or _is_pole(right):
        return Reading(False, remark="undefined here: a pole", failure=Undefined("a pole"))
    if left.has(zoo, nan) or right.has(zoo, nan):
        return reading
    if reading.failure is None and (left == right or prove(Equal(left, right), Facts.of({}))):
        return replace(reading, truth=not isinstance(statement, Less), bits=None, remark="equal, by algebra")
    if any(side.has(*ROUNDING) for side in statement.terms()) and not (left - right).has(*_GUARDS, Quantity):
        # A ball at the very place of a jump holds both of its values, and substitution has picked the right one.
        with suppress(EvaluationError), precision(4 * FIRST_BITS):
            first, second = evaluate(left, {}), evaluate(right, {})
            if first < second or first > second:
                return Reading(first < second and not isinstance(statement, Equal), first, second)
    return reading


def _is_pole(term: Basic) -> bool:
    """An empty range, or a branch that is not taken, may hold a pole without harm."""
    return term in (zoo, nan) or (not isinstance(term, _GUARDS) and any(map(_is_pole, term.args)))


def _is_modest(value: Any) -> bool:
    """SymPy computes powers and factorials in full as it substitutes, so only small integers may go in."""
    return isinstance(value, Basic) and all(abs(number) <= 1000 for number in value.atoms() if number.is_Rational)


def admissible(problem: Problem, instance: Instance) -> bool:
    """Whether the instance certainly lies in the domain and meets the hypotheses that speak of single points."""
    for symbol, value in instance.items():
        domain = problem.given.get(symbol)
        if domain is None or isinstance(domain, Family):
            continue
        term = value if isinstance(value, Basic) else sympy_number(value)
        if not any(_in_span(problem, term, span, instance) for span in spans(domain)):
            return False
    pointwise = (each for each in problem.where if is_pointwise(each) and each.free_symbols <= set(instance))
    return all(_certainly(problem, hypothesis, instance) for hypothesis in pointwise)


def is_pointwise(hypothesis: Statement) -> bool:
    return not isinstance(hypothesis, Asymptotic | Eventually | NonDecreasing)


def _certainly(problem: Problem, hypothesis: Statement, instance: Instance) -> bool:
    if problem.is_costly and _is_met_identically(hypothesis, instance):
        return not isinstance(hypothesis, Less)
    reading = read(problem, hypothesis, instance, tie_bits=256)
    if reading.bits is not None:
        if _is_met_identically(hypothesis, instance):
            return not isinstance(hypothesis, Less)
        reading = _settle_exactly(hypothesis, instance, replace(reading, truth=None))
    return reading.truth is True


def _is_met_identically(hypothesis: Statement, instance: Instance) -> bool:
    """A value given as the very term that bounds it (μ = μ_k) meets the bound exactly, though no ball shows it."""
    terms = {key: value for key, value in instance.items() if isinstance(value, Basic) and not value.is_number}
    if not (terms and isinstance(hypothesis, AtMost | Less | Equal)):
        return False
    gap = substitute(hypothesis.right - hypothesis.left, terms)
    return bool(gap == 0 or (isinstance(hypothesis, Equal) and gap.is_polynomial() and gap.expand() == 0))


def _in_span(problem: Problem, value: Expr, span: Span, instance: Instance) -> bool:
    ends = [(value - span.lower, span.lower_open), (span.upper - value, span.upper_open)]
    try:
        if span.integer and not value.is_Integer:
            (number,) = next(refinements(problem, (value,), instance))
            if isinstance(number, arb) or fmpq(number).q != 1:
                return False
        elif not (value.is_Rational or value.has(Quantity)):
            # The landmark 1/y is no number at y = 0, though its distance from an end may be one.
            next(refinements(problem, (value,), instance))
        return all(sign(problem, room, instance) >= is_open for room, is_open in ends)
    except EvaluationError:
        return False


def sign(problem: Problem, term: Expr, instance: Instance) -> int:
    """−1, 0 or 1, with certainty."""
    if term.is_Rational or term in (oo, -oo):
        return 1 if term.is_extended_positive else -1 if term.is_extended_negative else 0
    if term.has(oo, -oo) and term.is_Add and (infinite := [each for each in term.args if each in (oo, -oo)]):
        return sign(problem, infinite[0], instance)
    for (value,) in refinements(problem, (term,), instance):
        if value > 0 or value < 0 or value == 0:
            return int(value > 0) - int(value < 0)
    raise Unresolved(f"the sign of {term}")
