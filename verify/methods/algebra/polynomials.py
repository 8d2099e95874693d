"""Exact arithmetic on rational functions of kernels: symbols, and terms that no rule takes further apart."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb, lcm
from operator import sub
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from sympy import Add, Expr, Mul, Pow, Rational, S, default_sort_key, preorder_traversal

from verify.methods.algebra.effort import GaveUp

MOST_DEGREE = 200
_MOST_TERMS = 2000
_MOST_BITS = 4000

_Quotient: TypeAlias = tuple[fmpq_mpoly, fmpq_mpoly]


class Kernel(Expr):
    """`Kernel(base, unit)` is base**unit, hidden from SymPy, which would merge 2**x * 3**x again."""

    is_commutative = True


def opaque(term: Expr) -> Expr:
    return Kernel(term, S.One)


@dataclass(frozen=True, eq=False)
class Polynomial:
    """A polynomial over the rationals. Its generators are in order of elimination, the most complex first."""

    flint: fmpq_mpoly
    generators: tuple[Expr, ...]

    @cached_property
    def terms(self) -> tuple[Expr, ...]:
        return tuple(self._term(powers, coefficient) for powers, coefficient in self.flint.terms())

    @cached_property
    def expr(self) -> Expr:
        return Add(*self.terms)

    @cached_property
    def degrees(self) -> dict[Expr, int]:
        """The degree in each generator that occurs."""
        pairs = zip(self.generators, self.flint.degrees(), strict=False)
        return {generator: int(degree) for generator, degree in pairs if degree > 0}

    @property
    def leader(self) -> Expr:
        return next(iter(self.degrees))

    def grouped(self, chosen: Callable[[Expr], bool]) -> dict[Expr, "Polynomial"]:
        """Each monomial in the chosen generators, with its coefficient in the others."""
        mask = [chosen(generator) for generator in self.generators] or [False]
        groups: dict[tuple[int, ...], dict[tuple[int, ...], fmpq]] = {}
        for powers, coefficient in self.flint.terms():
            shape = tuple(int(power) * kept for power, kept in zip(powers, mask, strict=True))
            groups.setdefault(shape, {})[tuple(map(sub, powers, shape))] = coefficient
        ring = self.flint.context()
        return {
            self._term(shape, fmpq(1)): Polynomial(ring.from_dict(rest), self.generators)
            for shape, rest in groups.items()
        }

    def coefficients(self, generator: Expr) -> list[Expr]:
        """From the constant one upwards."""
        position = self.generators.index(generator)
        groups: list[list[Expr]] = [[] for _ in range(self.degrees.get(generator, 0) + 1)]
        for powers, coefficient in self.flint.terms():
            others = (*powers[:position], 0, *powers[position + 1 :])
            groups[int(powers[position])].append(self._term(others, coefficient))
        return [Add(*group) for group in groups]

    def _term(self, powers: tuple[Any, ...], coefficient: fmpq) -> Expr:
        pairs = zip(self.generators, powers, strict=False)
        return Mul(rational(coefficient), *(generator ** int(power) for generator, power in pairs if power))


@dataclass(frozen=True, eq=False)
class Factored:
    """A quotient in lowest terms, which is also a constant times powers of irreducible polynomials."""

    numerator: Polynomial
    denominator: Polynomial

    @property
    def is_zero(self) -> bool:
        return bool(self.numerator.flint.is_zero())

    @property
    def constant(self) -> Rational:
        return self._factorisation[0]

    @property
    def factors(self) -> list[tuple[Polynomial, int]]:
        return self._factorisation[1]

    @cached_property
    def expr(self) -> Expr:
        return Mul(self.constant, *(factor.expr**power for factor, power in self.factors))

    @cached_property
    def _factorisation(self) -> tuple[Rational, list[tuple[Polynomial, int]]]:
        constant, factors = fmpq(1), []
        for part, direction in ((self.numerator, 1), (self.denominator, -1)):
            content, irreducibles = part.flint.factor()
            constant *= content**direction
            factors += [(Polynomial(factor, part.generators), direction * int(power)) for factor, power in irreducibles]
        return rational(constant), factors


def rational(number: fmpq) -> Rational:
    return Rational(int(number.p), int(number.q))


def exact(number: Rational) -> fmpq:
    return fmpq(int(number.p), int(number.q))


@lru_cache(maxsize=20_000)
def complexity(term: Expr) -> tuple[int, Any]:
    """A total order in which a term comes after its own parts."""
    return sum(1 for _ in preorder_traversal(term)), default_sort_key(term)


def factorise(term: Expr, rewrite: Callable[[Expr], Expr], rank: Callable[[Expr], Any]) -> Factored:
    """`rewrite` takes each node that is not arithmetic one step towards kernels, and `rank` orders the generators."""
    field = _Field(term, rewrite, rank)
    quotient = field.reduced(field.value(term))
    if any(coefficient.height_bits() > _MOST_BITS for part in quotient for coefficient in part.coeffs()):
        raise GaveUp
    return Factored(*(Polynomial(part, field.generators) for part in quotient))


def _is_radical(kernel: Kernel) -> bool:
    """Whether the base is itself arithmetic, so that a power of the generator gives it back."""
    base, unit = kernel.args
    return bool(unit == 1 and (base.is_Add or base.is_Mul or base.is_Rational))


class _Field:
    """The rational functions in the kernels of one term. A kernel with fractional powers is a power of its root."""

    def __init__(self, term: Expr, rewrite: Callable[[Expr], Expr], rank: Callable[[Expr], Any]) -> None:
        self._rewrite = rewrite
        self._roots: dict[Kernel, int] = {}
        self._seen: set[Expr] = set()
        self._values: dict[Expr, _Quotient] = {}
        self._collect(term)
        shown = {kernel: Pow(kernel.args[0], kernel.args[1] / root) for kernel, root in self._roots.items()}
        self._kernels = sorted(shown, key=lambda kernel: rank(shown[kernel]), reverse=True)
        self.generators = tuple(shown[kernel] for kernel in self._kernels)
        self._ring = fmpq_mpoly_ctx.get(("g", max(1, len(shown))), "lex")
        self._one = self._ring.constant(1)

    def _collect(self, node: Expr) -> None:
        if node.is_Rational or node in self._seen:
            return
        self._seen.add(node)
        base, exponent = node.args if node.is_Pow else (node, S.One)
        if isinstance(base, Kernel):
            self._roots[base] = lcm(self._roots.get(base, 1), int(exponent.q))
            if _is_radical(base):
                self._collect(base.args[0])
        elif node.is_Add or node.is_Mul:
            for argument in node.args:
                self._collect(argument)
        else:
            self._collect(base if node.is_Pow and exponent.is_Integer else self._rewrite(node))

    def value(self, node: Expr) -> _Quotient:
        if node not in self._values:
            self._values[node] = self._compute(node)
        return self._values[node]

    def _compute(self, node: Expr) -> _Quotient:
        if node.is_Rational:
            return self._ring.constant(exact(node)), self._one
        base, exponent = node.args if node.is_Pow else (node, S.One)
        if isinstance(base, Kernel):
            generator = self._ring.gen(self._kernels.index(base))
            return _power((generator, self._one), int(exponent * self._roots[base]))
        if node.is_Add or node.is_Mul:
            result, *others = map(self.value, node.args)
            for other in others:
                result = _sum(result, other) if node.is_Add else _product(result, other)
            return result
        if node.is_Pow and exponent.is_Integer:
            return _power(self.value(base), int(exponent))
        return self.value(self._rewrite(node))

    def reduced(self, quotient: _Quotient) -> _Quotient:
        """Use that a root's power is its base, and that (−1)**n squares to 1."""
        for position, kernel in enumerate(self._kernels):
            if _is_radical(kernel):
                order, value = self._roots[kernel], self.value(kernel.args[0])
            elif kernel.args[0] == -1:
                order, value = 2, (self._one, self._one)
            else:
                continue
            above, below = (self._folded(part, position, order, value) for part in quotient)
            quotient = _product(above, _power(below, -1))
        return quotient

    def _folded(self, polynomial: fmpq_mpoly, position: int, order: int, value: _Quotient) -> _Quotient:
        if polynomial.degrees()[position] < order:
            return polynomial, self._one
        high, low = divmod(polynomial, self._ring.gen(position) ** order)
        return _sum((low, self._one), _product(value, self._folded(high, position, order, value)))


def _sum(first: _Quotient, second: _Quotient) -> _Quotient:
    if first[1] == second[1]:
        return _lowest(first[0] + second[0], first[1])
    return _lowest(first[0] * second[1] + second[0] * first[1], first[1] * second[1])


def _product(first: _Quotient, second: _Quotient) -> _Quotient:
    return _lowest(first[0] * second[0], first[1] * second[1])


def _power(quotient: _Quotient, exponent: int) -> _Quotient:
    above, below = quotient if exponent >= 0 else quotient[::-1]
    size, count = max(len(above), len(below)), abs(exponent)
    if below.is_zero() or count > MOST_DEGREE or comb(size + count - 1, count) > 50 * _MOST_TERMS:
        raise GaveUp
    return _lowest(above**count, below**count)


def _lowest(above: fmpq_mpoly, below: fmpq_mpoly) -> _Quotient:
    if max(len(above), len(below)) > _MOST_TERMS or max(above.total_degree(), below.total_degree()) > 2 * MOST_DEGREE:
        raise GaveUp
    if below.is_one():
        return above, below
    common = above.gcd(below) * below.leading_coefficient()
    return above / common, below / common
