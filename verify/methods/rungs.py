"""The scales at which a limit is followed, and the values of a statement's sides on them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from flint import arb
from sympy import Expr, Integer, Rational, oo

from verify.claims import Asymptotic, Eventually
from verify.claims.domain import spans
from verify.errors import EvaluationError
from verify.methods.points import admissible, sign
from verify.methods.problem import Instance, Problem

_RUNGS = 6
_JITTER = (Rational(1), Rational(108, 107), Rational(104, 103), Rational(114, 113), Rational(102, 101), Rational(1))
"""Round numbers would hide an oscillation such as sin(πx) or (−1)ⁿ."""


@dataclass(frozen=True)
class Approach:
    """One instance of the parameters, and one side (+1 above, −1 below) from which the variable nears its point."""

    problem: Problem
    parameters: Instance
    side: int

    @property
    def statement(self) -> Asymptotic | Eventually:
        assert isinstance(self.problem.statement, Asymptotic | Eventually)
        return self.problem.statement

    @property
    def is_integer(self) -> bool:
        return all(span.integer for span in spans(self.problem.given[self.statement.var]))

    def value_at(self, scale: Expr) -> Expr:
        point = self.statement.point
        return -self.side * scale if point in (oo, -oo) else point + self.side / scale

    def at(self, scale: Expr) -> Instance | None:
        """The full instance at this scale, if it is admissible."""
        values = {**self.parameters, self.statement.var: self.value_at(scale)}
        instance = {symbol: values[symbol] for symbol in self.problem.given}
        return instance if admissible(self.problem, instance) else None

    def rungs(self, decades: int) -> Iterator[tuple[float, Instance]]:
        """The admissible rungs up to exactly 10^`decades`, each with the logarithm of its scale."""
        # A short ladder cannot halve its exponent five times, and so takes smaller steps.
        ratio = min(2.0, decades ** (1 / (_RUNGS - 1)) if decades >= 16 else (2 * decades) ** (1 / (_RUNGS - 1)))
        exponents = {step: decades / ratio**step for step in reversed(range(_RUNGS))}
        for step, exponent in exponents.items():
            whole, fraction = divmod(exponent, 1)
            scale = Integer(10) ** int(whole) * Rational(round(100 * 10**fraction), 100) * _JITTER[step]
            if self.is_integer:
                scale = Integer(scale.p // scale.q)
                scale += (scale + step) % 2
            if instance := self.at(scale):
                yield math.log10(scale.p) - math.log10(scale.q), instance


def approaches(problem: Problem, parameters: Instance) -> Iterator[Approach]:
    """Each side from which the variable's domain reaches the point."""
    statement = problem.statement
    assert isinstance(statement, Asymptotic | Eventually)
    point, pieces = statement.point, spans(problem.given[statement.var])
    for side in (1, -1):
        if point in (oo, -oo):
            reaches = point == -side * oo and any(point in (span.lower, span.upper) for span in pieces)
        else:
            try:
                reaches = any(
                    not span.integer
                    and sign(problem, point - span.lower, parameters) >= (side < 0)
                    and sign(problem, span.upper - point, parameters) >= (side > 0)
                    for span in pieces
                )
            except EvaluationError:
                reaches = False
        if reaches:
            yield Approach(problem, parameters, side)


def first_bits(decade: float) -> int:
    """Enough to see an error of one part in the scale. Few distinct values, so that remembered results are reused."""
    return 64 * math.ceil((72 + decade * math.log2(10)) / 64)


def log10(value: arb) -> float:
    """Of an upper bound on the size, kept within the range of a float."""
    size = value.abs_upper()
    return -1e300 if size == 0 else max(-1e300, min(1e300, float(size.log()) / math.log(10)))
