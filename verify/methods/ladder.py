"""Follow an asymptotic statement in balls along a ladder of scales, for one instance of its parameters.

Finite data never proves such a statement and never refutes it: the ladder either bears it out or does not.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from flint import arb
from sympy import Basic, Integer, Rational, oo

from verify.claims import (
    Asymptotic,
    AtMost,
    BigO,
    Equivalent,
    Eventually,
    Ladder,
    Less,
    LiminfAtLeast,
    LimsupAtMost,
    Row,
    Statement,
    Tends,
    Trend,
)
from verify.errors import EvaluationError, Unresolved
from verify.methods.convergence import RUNGS_JUDGED, Error, Law, law_of, still_falling
from verify.methods.points import Reading, describe, exact_values, obstacle, read, refinements
from verify.methods.problem import Instance
from verify.methods.rungs import Approach, first_bits, log10
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate
from verify.terms import substitute

_UNSEEN_DIGITS_COSTLY, _UNSEEN_DIGITS_CHEAP = 12, 600
"""An error this many digits below the stated one is not pursued further."""


@dataclass(frozen=True)
class Standard:
    """What the ladder must show. With `proved`, only that the balls do not contradict the proof."""

    ladder: Ladder
    stated: bool
    proved: bool = False


@dataclass(frozen=True)
class Climb:
    """`objection` is empty if the ladder bears the statement out."""

    trend: Trend
    objection: str = ""


@dataclass(frozen=True)
class _Rung:
    decade: float
    row: Row
    value: arb
    truth: bool | None = None


def climb(approach: Approach, standard: Standard) -> Climb:
    statement = approach.statement
    try:
        match statement:
            case Tends() | Equivalent():
                return _limit(approach, standard)
            case BigO():
                return _bounded(approach, standard)
            case LimsupAtMost() | LiminfAtLeast():
                return _one_sided(approach, standard, statement)
        return _eventually(approach, standard)
    except EvaluationError as error:
        return Climb(Trend(describe(approach.parameters), (), (), ()), obstacle(error))


def _one_sided(approach: Approach, standard: Standard, statement: Asymptotic) -> Climb:
    """The term either tends to the bound or stays on the right side of it."""

    def climb_instead(other: Statement) -> Climb:
        return climb(replace(approach, problem=replace(approach.problem, statement=other)), standard)

    sides = (statement.left, statement.right)
    tends = climb_instead(Tends(*sides, statement.var, statement.point))
    if not tends.objection:
        return tends
    inequality = AtMost(*sides) if isinstance(statement, LimsupAtMost) else AtMost(*reversed(sides))
    stays = climb_instead(Eventually(inequality, statement.var, statement.point))
    return tends if stays.objection else stays


def _measure(approach: Approach, standard: Standard, at: Callable[[float, Instance], _Rung]) -> list[_Rung]:
    """Low rungs may be undefined or past the evaluator's limits. The rungs that are judged may not."""
    rungs: list[_Rung] = []
    ladder = list(approach.rungs(round(standard.ladder.decades * _stretch(approach, standard))))
    for index, (decade, instance) in enumerate(ladder):
        try:
            rungs.append(at(decade, instance))
        except EvaluationError:
            if index >= len(ladder) - RUNGS_JUDGED:
                raise
            rungs.clear()
    if len(rungs) < RUNGS_JUDGED:
        raise Unresolved("too few scales on the ladder meet the domain and the hypotheses")
    return rungs


def _stretch(approach: Approach, standard: Standard) -> float:
    values = exact_values(approach.parameters)
    terms = {symbol: value for symbol, value in values.items() if isinstance(value, Basic)}
    return float(arb(evaluate(substitute(standard.ladder.stretch, terms), values)))


def _first_bits(approach: Approach, standard: Standard, decade: float) -> int:
    return first_bits(decade / _stretch(approach, standard))


def _unseen(approach: Approach, standard: Standard) -> float:
    costly = approach.problem.is_costly or approach.problem.has_sums or standard.proved
    return math.log10(standard.ladder.error) - (_UNSEEN_DIGITS_COSTLY if costly else _UNSEEN_DIGITS_CHEAP)


def _sides(
    approach: Approach, standard: Standard, measure: Callable[[arb, arb], arb], accuracy: int
) -> Callable[[float, Instance], _Rung]:
    """Evaluate until `measure(left, right)` has this many correct bits or is too small to matter."""
    statement = approach.statement
    assert isinstance(statement, Asymptotic)
    infinite = statement.right in (oo, -oo)
    terms = (statement.left, Integer(1 if statement.right == oo else -1) if infinite else statement.right)

    def at(decade: float, instance: Instance) -> _Rung:
        for left, right in refinements(approach.problem, terms, instance, _first_bits(approach, standard, decade)):
            value = measure(arb(left), arb(right))
            if value.is_finite() and (
                value.rel_accuracy_bits() >= accuracy or log10(value) < _unseen(approach, standard)
            ):
                break
        if not value.is_finite():
            raise Unresolved("a side that must not vanish may be zero, or has the wrong sign")
        row = Reading(None, left, None if infinite else right, bits=0).row({statement.var: instance[statement.var]})
        return _Rung(decade, row, value)

    return at


def _limit(approach: Approach, standard: Standard) -> Climb:
    statement = approach.statement
    assert isinstance(statement, Asymptotic)

    def error(left: arb, right: arb) -> arb:
        if statement.right in (oo, -oo):
            return right / left if left * right > 0 else arb(10)
        return left if isinstance(statement, Tends) and right.contains(0) else left / right - 1

    rungs = _measure(approach, standard, _sides(approach, standard, error, accuracy=6))
    errors = [_error(rung.decade, rung.value) for rung in rungs]
    law = law_of(errors)
    if standard.proved and not standard.stated:
        objection = "" if still_falling(errors) else "the error does not fall"
    else:
        objection = _objection(law, errors[-1], standard.ladder)
    return Climb(_trend(approach, rungs, errors, law), objection)


def _bounded(approach: Approach, standard: Standard) -> Climb:
    """A ratio that merely stays small may be ln ln n, so it has to settle."""
    accuracy = 6 if standard.proved else 24 - int(math.log2(standard.ladder.error))
    rungs = _measure(approach, standard, _sides(approach, standard, lambda left, right: abs(left / right), accuracy))
    ratios = [rung.value for rung in rungs]
    errors = _increments(rungs, _largest(ratios))
    law = law_of(errors, RUNGS_JUDGED - 1)
    if standard.proved:
        objection = "the ratio grows" if ratios[-1] > _largest(ratios[:-1]) * 1.5 else ""
    elif standard.stated and all(later < earlier for earlier, later in itertools.pairwise(ratios[-RUNGS_JUDGED:])):
        objection = "" if law else "the ratio of the sides falls, but does not settle"
    else:
        objection = _objection(law, errors[-1], standard.ladder, "the change in the ratio of the sides")
    return Climb(_trend(approach, rungs, errors, law), objection)


def _eventually(approach: Approach, standard: Standard) -> Climb:
    statement = approach.statement
    assert isinstance(statement, Eventually)
    inner = statement.statement

    def at(decade: float, instance: Instance) -> _Rung:
        bits = _first_bits(approach, standard, decade)
        reading = read(approach.problem, inner, instance, 64 + bits if standard.proved else None)
        if reading.failure:
            raise reading.failure
        margin = arb(1)
        if isinstance(inner, AtMost | Less) and reading.bits is None and not standard.proved:
            for left, right in refinements(approach.problem, (inner.left, inner.right), instance, bits):
                # Against zero, or across it, the relative margin is always 1 and would hide a closing gap.
                margin = arb(right - left) / (abs(arb(left)) + abs(arb(right)) if left * right > 0 else 1)
                if margin.rel_accuracy_bits() >= 40:
                    break
        truth = reading.truth or (standard.proved and reading.truth is None)
        return _Rung(decade, reading.row({statement.var: instance[statement.var]}), margin, truth)

    rungs = _measure(approach, standard, at)
    trend = _trend(approach, rungs, [], None)
    if not all(rung.truth for rung in rungs[-2:]):
        return Climb(trend, "it is not seen to hold at the top of the ladder")
    if not (standard.proved or _margin_is_safe(rungs, standard)):
        return Climb(trend, "it holds at the top of the ladder, but its margin may yet close")
    return Climb(trend)


def _margin_is_safe(rungs: list[_Rung], standard: Standard) -> bool:
    """The margin settles above zero, or is a steady power of the scale, or (on a stated ladder) widens."""
    margins = [rung.value for rung in rungs]
    if standard.stated and not any(later < earlier for earlier, later in itertools.pairwise(margins[-3:])):
        return True
    changes = _increments(rungs, margins[-1].abs_upper())
    laws = ["exact", "power", "faster", *["logarithmic"] * (standard.ladder.logarithmic_error is not None)]
    settles = law_of(changes, RUNGS_JUDGED - 1)
    if settles and settles.name in laws and changes[-1].log10 < (-0.5 if standard.stated else -9):
        return True
    if not all(margin > 0 for margin in margins[-3:]):
        return all(margin == 0 for margin in margins[-3:])
    steady = (law_of([Error(rung.decade, way * log10(rung.value)) for rung in rungs], 3) for way in (1, -1))
    return any(law and law.name in laws and (standard.stated or law.drift < 1e-6) for law in steady)


def with_onset(approach: Approach, trend: Trend) -> Trend:
    """Walk down from the top of the ladder to a scale where the statement fails, and bisect to three digits."""
    statement = approach.statement
    assert isinstance(statement, Eventually)

    def scale_of(decade: float) -> Rational:
        scale = Rational(f"{10 ** (decade % 1):.2f}") * Integer(10) ** math.floor(decade)
        return Integer(round(scale)) if approach.is_integer else scale

    def holds(decade: float) -> bool:
        instance = approach.at(scale_of(decade))
        return instance is not None and read(approach.problem, statement.statement, instance).truth is True

    descent = sorted(
        {*trend.decades[:-1], *(low for low in (1.0, 0.5, 0.3, 0.0) if low < trend.decades[0])}, reverse=True
    )
    good = trend.decades[-1]
    for bad in descent:
        if not holds(bad):
            while scale_of(middle := (good + bad) / 2) not in (scale_of(good), scale_of(bad)):
                good, bad = (middle, bad) if holds(middle) else (good, middle)
            break
        good = bad
    return replace(trend, onset=describe({statement.var: approach.value_at(scale_of(good))})[str(statement.var)])


def _error(decade: float, value: arb) -> Error:
    return Error(decade, log10(value), value.rel_accuracy_bits() >= 1 and not value.contains(0))


def _largest(values: Sequence[arb]) -> arb:
    return max(value.abs_upper() for value in values)  # Upper bounds are exact, so they do compare.


def _increments(rungs: list[_Rung], scale: arb) -> list[Error]:
    """The change to the next rung stands in for the error at this one, when the limit is not known."""
    with precision(4096):
        changes = [(low.decade, high.value - low.value) for low, high in itertools.pairwise(rungs)]
        return [_error(decade, change / scale if scale > 0 else change) for decade, change in changes]


def _objection(law: Law | None, last: Error, ladder: Ladder, subject: str = "the error") -> str:
    size = f"{subject} is about 10^{last.log10:.3g} at the top of the ladder"
    if law is None:
        return f"{size} and does not fall at a stable rate"
    allowed = ladder.logarithmic_error if law.name == "logarithmic" else ladder.error
    if allowed is None:
        return f"{size} and falls only like a power of the logarithm"
    return "" if last.log10 <= math.log10(allowed) else f"{size}, above the stated {float(allowed):.3g}"


def _trend(approach: Approach, rungs: list[_Rung], errors: list[Error], law: Law | None) -> Trend:
    logs = [error.log10 if error.log10 > -1e300 else None for error in errors]
    return Trend(
        describe(approach.parameters),
        tuple(rung.row for rung in rungs),
        tuple(rung.decade for rung in rungs),
        (*logs, *[None] * (len(rungs) - len(logs))),
        law.name if law else "",
        law.rate if law else None,
    )
