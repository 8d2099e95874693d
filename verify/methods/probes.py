"""More places to look for a counterexample to a statement without a proof, on lines through a few of its samples.

A line may lead to a point that algebra solves for, to a change of sign that bisection finds, or far towards an end of
the domain. A probe can refute a statement or cast doubt on it. One that has no answer counts for nothing.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from flint import arb
from sympy import (
    Abs,
    Dummy,
    Expr,
    Integer,
    Mod,
    Piecewise,
    Pow,
    Rational,
    Symbol,
    cos,
    cot,
    csc,
    floor,
    log,
    oo,
    sec,
    sin,
    tan,
)

from verify.claims import AtMost, Comparison, Iff, Less
from verify.claims.domain import Span, spans
from verify.errors import EvaluationError, Undefined
from verify.methods.asymptotics.sums import BINDERS
from verify.methods.landmarks import critical_terms, equations, zeros
from verify.methods.points import Reading, admissible, describe, environment, read, sympy_number
from verify.methods.problem import Instance, Problem, domain_symbols
from verify.methods.sampling import samples
from verify.methods.solving import solutions
from verify.numerics.balls import exact_value, precision
from verify.numerics.evaluation import evaluate
from verify.numerics.work import WORK, OutOfWork
from verify.terms import ROUNDING, build, substitute, unfold

_BASES = 3
_BITS, _BITS_COSTLY = 320, 96
_STEPS = 150_000
_HALVINGS = 110
_GRID = 24
_JUST_BEFORE = Rational(1, 2**210)
_MOST_CROSSINGS = 3
_MOST_LANDMARKS = 24
_DECADES = tuple(dict.fromkeys(round(1.3**step) for step in range(2, 34)))
_DECADES_COSTLY = (3, 6, 9, 14, 24, 48)


@dataclass(frozen=True)
class Failure:
    """The `reason` not to let a statement pass, and a witness if balls found one."""

    reason: str
    witness: tuple[Instance, Reading] | None = None


def failure_at_probes(problem: Problem) -> Failure | None:
    if problem.has_family or problem.is_opaque or problem.is_sampled or problem.is_hinted:
        return None
    tied = {*equations(problem), *problem.tied}
    slow = problem.is_costly or problem.has_sums
    ordinary = [sample.instance for sample in samples(problem, 12, extremes=False)]
    bases = ordinary[:: max(1, len(ordinary) // _BASES)][: 1 if len(set(problem.given) - tied) == 1 else _BASES]
    lines = [
        _Line(problem, base, symbol, span)
        for base in bases
        for symbol, domain in problem.given.items()
        for span in spans(domain)[:4]
        if symbol not in tied and not span.is_point
    ]
    landmarks = _solved_landmarks(problem)
    with suppress(OutOfWork), WORK.running(_STEPS):
        for line in lines:
            values = [each for symbol, value in landmarks if symbol == line.symbol for each in line.around(value)]
            if failure := line.failure_among([*values, *line.inner_integers()]) or line.failure_at_crossings():
                return failure
        for line in lines:
            if failure := line.failure_far_out(_DECADES_COSTLY if slow else _DECADES):
                return failure
    return None


def _solved_landmarks(problem: Problem) -> list[tuple[Symbol, Expr]]:
    """The zeros that sampling does not solve for, the jumps of floors, and where a slack is stationary."""
    terms = [term for term in _switches(problem) if not zeros(term, problem.given)]
    for call in (call for term in problem.terms() for call in unfold(term).atoms(*ROUNDING)):
        argument = call.args[0] / call.args[1] if isinstance(call, Mod) else call.args[0]
        terms += [argument - level for level in (1, 2, 0, -1)]
    if isinstance(problem.statement, AtMost | Less):
        slack = unfold(problem.statement.right - problem.statement.left)
        if not slack.has(*BINDERS):
            for symbol in sorted(slack.free_symbols, key=str):
                real = Dummy(real=True)
                terms.append(substitute(substitute(slack, {symbol: real}).diff(real), {real: symbol}))
    terms = sorted({term for term in terms if not term.has(*BINDERS)}, key=str)
    return list(dict.fromkeys(each for term in terms for each in solutions(term, problem.given)))[:_MOST_LANDMARKS]


def _switches(problem: Problem) -> list[Expr]:
    """Terms in the domain's symbols at whose zeros the statement changes character."""
    terms = {*critical_terms(problem), *_fatal(problem)}
    usable = (term for term in terms if term.free_symbols <= set(problem.given) and not term.has(*BINDERS))
    return sorted((term for term in usable if term.free_symbols), key=str)


def _fatal(problem: Problem) -> set[Expr]:
    """Terms at whose zeros a side is undefined, or a strict inequality ties. A branch or a binder may guard one."""

    def factors(term: Expr) -> Iterator[Expr]:
        if term.is_Mul or isinstance(term, Abs) or (term.is_Pow and term.exp.is_positive):
            yield from (each for part in (term.args if term.is_Mul else term.args[:1]) for each in factors(part))
        else:
            yield term

    def walk(term: Expr) -> Iterator[Expr]:
        if isinstance(term, log) or (isinstance(term, Pow) and term.exp.is_negative):
            yield from factors(term.args[0])
        elif isinstance(term, tan | sec | cot | csc):
            yield (cos if isinstance(term, tan | sec) else sin)(term.args[0])
        if not isinstance(term, (Piecewise, *BINDERS)):
            yield from (each for argument in term.args for each in walk(argument))

    statement = problem.statement.map(unfold)
    ties = factors(statement.right - statement.left) if isinstance(statement, Less) else ()
    return {*ties, *(each for term in statement.terms() for each in walk(term))}


@dataclass(frozen=True)
class _Line:
    """The instances that differ from `base` in one symbol, which stays in one span of its domain."""

    problem: Problem
    base: Instance
    symbol: Symbol
    span: Span

    def _at(self, value: Expr) -> Instance:
        return {**self.base, self.symbol: value}

    def _value(self, term: Expr, value: Expr, *passed_on: type[EvaluationError]) -> arb | None:
        """At one modest precision, since most probes lead nowhere."""
        with precision(_BITS_COSTLY if self.problem.is_costly else _BITS):
            try:
                return arb(evaluate(term, environment(self.problem, self._at(value))))
            except EvaluationError as error:
                if isinstance(error, (OutOfWork, *passed_on)):
                    raise
                return None

    def _sign(self, term: Expr, value: Expr) -> int:
        """0 if it is not known."""
        number = self._value(term, value)
        return 0 if number is None else int(number > 0) - int(number < 0)

    def failure_among(self, values: list[Expr]) -> Failure | None:
        for instance in map(self._at, values):
            if admissible(self.problem, instance):
                reading = read(self.problem, self.problem.statement, instance, tie_bits=128, exactly=True)
                if reading.truth is False:
                    return Failure("A probe finds a failure", (instance, reading))
        return None

    def _ends(self) -> list[tuple[Expr, int]]:
        """Each end, and the direction from it into the span."""
        return [(self.span.lower, 1), (self.span.upper, -1)]

    def around(self, landmark: Expr) -> list[Expr]:
        """A monotone statement compares a point with a later one, and so has to start just before a jump."""
        if self.span.integer:
            return [build(floor, [landmark]) + step for step in (0, -1, 1)]
        return [landmark, landmark - _JUST_BEFORE] if self.problem.tied else [landmark]

    def inner_integers(self) -> list[Expr]:
        """Where a summand such as 1/(k − a) has its poles."""
        if self.span.integer:
            return []
        return [inward * (floor(inward * end) + 1) for end, inward in self._ends() if end.is_Rational]

    def _grid(self) -> list[Expr]:
        lower, upper = self.span.lower, self.span.upper
        steps = [Rational(round(10**4 * 1.9 ** (step - _GRID // 2)), 10**4) for step in range(_GRID + 1)]
        if lower != -oo and upper != oo:
            shares = [Rational(1, 10**6), *(Rational(step, 23) for step in range(1, 23)), 1 - Rational(1, 10**6)]
            points = [lower + (upper - lower) * share for share in shares]
        elif lower != -oo or upper != oo:
            points = [lower + step for step in steps] if upper == oo else [upper - step for step in steps[::-1]]
        else:
            points = [*(-step for step in steps[::-1]), *steps]
        values = ((point, self._value(point, self.base[self.symbol])) for point in points)
        return [p if p.is_Rational else sympy_number(exact_value(value)) for p, value in values if value is not None]

    def failure_at_crossings(self) -> Failure | None:
        """Bisect where a switch changes sign, and look on both sides of the place."""
        if self.span.integer or self.problem.is_costly:
            return None
        fatal, grid = _fatal(self.problem), self._grid()
        for term in (term for term in _switches(self.problem) if self.symbol in term.free_symbols):
            signs = [(point, sign) for point in grid if (sign := self._sign(term, point))]
            changes = [(low, high) for low, high in pairwise(signs) if low[1] != high[1]]
            for (low, first), (high, _) in changes[:_MOST_CROSSINGS]:
                for _ in range(_HALVINGS):
                    if not (sign := self._sign(term, middle := (low + high) / 2)):
                        low = high = middle
                        break
                    low, high = (middle, high) if sign == first else (low, middle)
                if failure := self.failure_among([low, high]):
                    return failure
                if term in fatal and self._vanishes_in_domain(term, low, high):
                    at = describe({**self.base, self.symbol: Rational(f"{float(low):.6g}")})
                    place = ", ".join(f"{name} = {value}" for name, value in at.items())
                    return Failure(f"It has a pole or a tie near {place}, where {term} changes sign")
        return None

    def _vanishes_in_domain(self, term: Expr, low: Expr, high: Expr) -> bool:
        """The sign may also change at a jump, and a hypothesis or a later domain may leave out the one point."""
        problem = self.problem
        excluding = [each.free_symbols for each in problem.where] + [*map(domain_symbols, problem.given.values())]
        if any(symbols & term.free_symbols for symbols in excluding):
            return False
        values = [self._value(term, end) for end in (low, high)]
        small = all(value is not None and abs(value) < arb(2) ** (-_HALVINGS // 2) for value in values)
        return small and all(admissible(problem, self._at(end)) for end in (low, high))

    def failure_far_out(self, decades: tuple[int, ...]) -> Failure | None:
        """A failure may begin and end between two of the extreme samples, or past them all."""
        for end, inward in self._ends():
            if end in (oo, -oo) or not self.span.integer:
                for decade in decades:
                    scale = Integer(10) ** decade + 3
                    value = -inward * scale if end in (oo, -oo) else end + inward / scale
                    if (passes := self._passes(value)) is None:
                        break
                    if not passes and (failure := self.failure_among([value])):
                        return failure
        return None

    def _passes(self, value: Expr) -> bool | None:
        """False if it seems to fail, and None if there is no value. Sides that overlap are no sign of failure."""
        statement = self.problem.statement
        parts = (statement.first, statement.second) if isinstance(statement, Iff) else (statement,)
        truths = []
        for part in parts:
            assert isinstance(part, Comparison)
            try:
                gap = self._value(part.right - part.left, value, Undefined)
            except Undefined:
                return False
            if gap is None:
                return None
            if gap.contains(0):
                return True
            truths.append(isinstance(part, AtMost | Less) and gap > 0)
        return truths[0] == truths[1] if isinstance(statement, Iff) else truths[0]
