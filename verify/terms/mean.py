"""The mean of a term over a distribution on [0, 1]."""

from collections.abc import Sequence
from typing import Any, Protocol

from sympy import Expr, Rational, Symbol, sympify

GAP = Symbol("x", positive=True)
"""The distance from 1. Distributions are written in it, because their interesting mass lies where 1 − x rounds to 1."""


class Distribution(Protocol):
    """What a `Mean` needs of the value of its distribution symbol."""

    @property
    def density(self) -> Expr:
        """The density of the continuous part, in `GAP`. It is analytic on (0, 1), and may be singular at the ends."""

    @property
    def atoms(self) -> Sequence[tuple[Rational, Rational]]:
        """The point masses, as (distance from 1, probability)."""


class Mean(Expr):
    """`Mean(body, variable, distribution)`: the expectation of `body` when `variable` is drawn from `distribution`."""

    is_commutative = True

    def __new__(cls, body: Expr | int, variable: Symbol, distribution: Symbol) -> Any:
        return Expr.__new__(cls, sympify(body, strict=True), variable, distribution)

    @property
    def body(self) -> Expr:
        return self.args[0]

    @property
    def variable(self) -> Symbol:
        return self.args[1]

    @property
    def distribution(self) -> Symbol:
        return self.args[2]

    @property
    def free_symbols(self) -> set[Symbol]:
        return {*(self.body.free_symbols - {self.variable}), self.distribution}

    def _latex(self, printer: Any) -> str:
        variable, distribution, body = map(printer._print, (self.variable, self.distribution, self.body))
        return rf"\mathbb{{E}}_{{{variable} \sim {distribution}}}\left[{body}\right]"
