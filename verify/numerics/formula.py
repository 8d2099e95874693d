"""A whitelist parser for formulas. It builds terms directly, so no input can run code.

SymPy evaluates as it builds, so every step's operands are checked for size before the step is taken.
"""

import re
from collections.abc import Callable

import sympy as sp

from verify.errors import EvaluationError, InputError
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate
from verify.numerics.reading import NUMERAL, quoted, read_number

MOST_CHARACTERS = 300
DEEPEST_NESTING = 12
MOST_DIGITS = 100
LARGEST_EXPONENT = 1000
_MOST_RADICAL_BITS = 400
"""To simplify c^(p/q), SymPy forms and factors integers as large as c^q."""
_LARGEST_BESIDE_LOG = 100
"""SymPy turns exp(k·log c) into c^k."""

_FUNCTIONS: dict[str, Callable[[sp.Expr], sp.Expr]] = {
    "sqrt": lambda argument: _power(argument, sp.S.Half),
    "exp": lambda argument: _power(sp.E, argument),
    "ln": sp.log,
    **{name: getattr(sp, name) for name in "log sin cos tan asin acos atan sinh cosh tanh erf".split()},  # noqa: SIM905
}
_CONSTANTS = {"pi": sp.pi, "π": sp.pi, "e": sp.E}
_TOKEN = re.compile(rf"{NUMERAL}|[a-z_][a-z_0-9]*|\*\*|\S")


def parse_formula(text: str, variable: sp.Symbol) -> sp.Expr:
    """Read numbers, the variable, pi, e, + − * / ^ **, brackets and elementary functions. `2u` is a product."""
    try:
        if len(text) > MOST_CHARACTERS:
            raise InputError(f"it is longer than {MOST_CHARACTERS} characters")
        return _Parser(_TOKEN.findall(text.lower().replace("−", "-")), variable).whole()
    except InputError as error:
        raise InputError(f"cannot read the formula {quoted(text)}: {error}") from None


class _Parser:
    def __init__(self, tokens: list[str], variable: sp.Symbol) -> None:
        self._tokens = ["", *reversed(tokens)]
        self._names = {variable.name: variable, **_CONSTANTS}

    def whole(self) -> sp.Expr:
        term = self._sum(0)
        self._expect("")
        return term

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._tokens[-1] in wanted else None

    def _expect(self, token: str) -> None:
        if self._take(token) is None:
            raise InputError(f"expected {_shown(token)} but found {_shown(self._tokens[-1])}")

    def _sum(self, depth: int) -> sp.Expr:
        total = self._product(depth)
        while sign := self._take("+", "-"):
            term = self._product(depth)
            total = _checked(total + term if sign == "+" else total - term)
        return total

    def _product(self, depth: int) -> sp.Expr:
        total, divided = self._factor(depth), False
        while (operator := self._take("*", "/")) or self._tokens[-1] in ("(", *self._names, *_FUNCTIONS):
            if divided and not operator:
                raise InputError("a product without * after / is ambiguous, so write the * or use brackets")
            factor, divided = self._factor(depth), operator == "/"
            total = _checked(total * (_power(factor, sp.S.NegativeOne) if divided else factor))
        return total

    def _factor(self, depth: int) -> sp.Expr:
        if depth > DEEPEST_NESTING:
            raise InputError(f"it is nested more than {DEEPEST_NESTING} deep")
        if sign := self._take("+", "-"):
            return self._factor(depth + 1) * (-1 if sign == "-" else 1)
        base = self._atom(depth)
        return _power(base, self._factor(depth + 1)) if self._take("^", "**") else base

    def _atom(self, depth: int) -> sp.Expr:
        token = self._tokens[-1]
        if self._take(*self._names):
            return self._names[token]
        if self._take(*_FUNCTIONS):
            return _checked(_FUNCTIONS[token](self._bracketed(depth)))
        if token == "(":
            return self._bracketed(depth)
        if re.fullmatch(NUMERAL, token):
            return _checked(sp.Rational(read_number(self._tokens.pop())))
        if token.isidentifier():
            raise InputError(f"unknown name {quoted(token)}; the names are {', '.join([*self._names, *_FUNCTIONS])}")
        raise InputError(f"expected a number, a name or '(' but found {_shown(token)}")

    def _bracketed(self, depth: int) -> sp.Expr:
        self._expect("(")
        term = self._sum(depth + 1)
        self._expect(")")
        return term


def _shown(token: str) -> str:
    return quoted(token) if token else "the end"


def _height(number: sp.Rational) -> int:
    return int(max(abs(number.p), number.q))


def _power(base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    _check_power(base, exponent)
    return _checked(base**exponent)


def _check_power(base: sp.Expr, exponent: sp.Expr) -> None:
    numbers = exponent.atoms(sp.Rational)
    if any(abs(number) > LARGEST_EXPONENT for number in numbers):
        raise InputError(f"an exponent holds a number above {LARGEST_EXPONENT}")
    if exponent.has(sp.log) and any(_height(number) > _LARGEST_BESIDE_LOG for number in numbers):
        raise InputError(f"an exponent with a logarithm holds a numerator or denominator above {_LARGEST_BESIDE_LOG}")
    rational_part = exponent.as_coeff_Add()[0]
    if not rational_part.is_Integer:
        for factor in sp.Mul.make_args(base.as_content_primitive()[0] if base.is_Add else base):
            radicand = factor.as_base_exp()[0]
            if radicand.is_Rational and (_height(radicand).bit_length() - 1) * rational_part.q > _MOST_RADICAL_BITS:
                raise InputError(f"a root of {quoted(radicand)} is of too high a degree, {rational_part.q}")


def _checked(term: sp.Expr) -> sp.Expr:
    if term.has(sp.zoo, sp.nan, sp.oo, -sp.oo, sp.I):
        raise InputError("a part of it is not a finite real number")
    if any(_height(number) > 10**MOST_DIGITS for number in term.atoms(sp.Rational)):
        raise InputError(f"it holds a number of over {MOST_DIGITS} digits")
    for part in term.atoms(sp.Pow, sp.exp):
        _check_power(*part.as_base_exp())
    if term.is_number and not term.is_Rational:
        try:
            with precision(1024):
                size = abs(evaluate(term, {}))
        except EvaluationError as error:
            raise InputError(f"a constant in it has no real value: {error}") from None
        if not 10**-MOST_DIGITS < size < 10**MOST_DIGITS:
            raise InputError(f"a constant in it is not between 10^-{MOST_DIGITS} and 10^{MOST_DIGITS} in size")
    return term
