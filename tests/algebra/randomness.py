"""Random domains with points of theirs, and random terms."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

import sympy as sp
from sympy import Interval, Range, S, oo

x, y, n, k, i = sp.symbols("x y n k i")
_REALS = [Fraction(each) for each in ("-40", "-2", "-1", "-1/2", "-1/1000", "0", "1/1000", "1/3", "1/2", "9/10")]
_REALS += [Fraction(each) for each in ("1", "1001/1000", "3/2", "2", "3", "17/3", "40")]
_INTEGERS = [Fraction(each) for each in (-3, -2, -1, 0, 1, 2, 3, 4, 5, 8, 13)]
_DOMAINS = {
    x: [
        S.Reals,
        Interval(0, oo),
        Interval.open(0, oo),
        Interval(0, 1),
        Interval.open(0, 1),
        Interval(-1, 2),
        Interval(1, oo),
    ],
    y: [
        S.Reals,
        Interval.open(0, oo),
        Interval.Lopen(0, 1),
        Interval(x, oo),
        Interval.open(x - 1, x),
        Interval(-oo, 0),
    ],
    n: [S.Naturals, S.Naturals0, S.Integers, Range(2, oo)],
    k: [S.Naturals0, Range(0, n + 1), Range(1, n), Range(n, oo)],
}
_UNARY = [
    sp.exp,
    sp.log,
    sp.sqrt,
    sp.Abs,
    sp.floor,
    sp.ceiling,
    sp.gamma,
    sp.atan,
    lambda term: 1 / term,
    lambda term: term**2,
    lambda term: sp.log(1 + term),
    lambda term: 1 - term,
    lambda term: term + 1,
    lambda term: term ** S("3/2"),
]
_BINARY = [sp.Add, sp.Add, sp.Mul, sp.Mul, sp.Max, sp.Min, lambda a, b: a - b, lambda a, b: a / b]


@dataclass(frozen=True)
class Region:
    given: dict[sp.Symbol, sp.Set]
    points: list[dict[sp.Symbol, Fraction]]


def region(random: Random) -> Region:
    given = {symbol: random.choice(domains) for symbol, domains in _DOMAINS.items()}
    points = []
    for _ in range(60):
        point: dict[sp.Symbol, Fraction] = {}
        for symbol, domain in given.items():
            if options := _members(domain, point):
                point[symbol] = random.choice([options[0], options[-1], *options])
        if len(point) == len(given):
            points.append(point)
    return Region(given, points)


def _members(domain: sp.Set, point: dict[sp.Symbol, Fraction]) -> list[Fraction]:
    def at(end: sp.Expr) -> Fraction | float:
        if end.is_infinite:
            return float(end)
        offset, symbol = end.as_coeff_Add()
        return Fraction(int(offset)) + (point[symbol] if symbol != 0 else 0)

    if isinstance(domain, Range):
        return [each for each in _INTEGERS if at(domain.start) <= each < at(domain.stop)]
    if not isinstance(domain, Interval):
        return [each for each in _INTEGERS if each >= at(domain.inf)]
    lower, upper = at(domain.start), at(domain.end)
    excluded = [end for end, is_open in ((lower, domain.left_open), (upper, domain.right_open)) if is_open]
    return [each for each in _REALS if lower <= each <= upper and each not in excluded]


def term(random: Random, depth: int) -> sp.Expr:
    if depth == 0:
        return random.choice([x, x, y, n, k, S(2), S.Half, S(-1)])
    kind = random.random()
    if kind < 0.35:
        return random.choice(_UNARY)(term(random, depth - 1))
    if kind < 0.5:
        return term(random, depth - 1) ** random.choice([n, k, n - 1, n - k, x, 2 * n, 1 - y, n + S.Half])
    if kind < 0.6:
        return random.choice(
            [sp.binomial(n, k), sp.binomial(n - 1, k), sp.binomial(x, k), sp.harmonic(n), sp.factorial(k)]
        )
    return random.choice(_BINARY)(term(random, depth - 1), term(random, random.randrange(depth)))


def series(random: Random) -> sp.Expr:
    """A finite sum or product of the kinds that have a closed form, often with a pole or an odd small case."""
    shapes = [x**i, (-1) ** i, 2**i, sp.binomial(n, i), sp.binomial(i, k), sp.binomial(k, n - i), (1 - x) ** (n - i)]
    shapes += [i, i + 1, n - i, (n - i) ** k, i**2, 1 / (i + 1), 1 / i, 1 / (i + x), 1 / n, sp.Min(i, k), sp.log(i + 1)]
    shapes += [sp.gamma(i + x) / sp.factorial(i), sp.binomial(n, i) * (-1) ** i, sp.binomial(n, i) * x**i]
    body = sp.Mul(*random.choices(shapes, k=random.choice((1, 2, 2, 3))))
    limits = (i, random.choice([0, 0, 0, 1, k]), random.choice([n, n, n - 1, n + 1, k]))
    return (sp.Product if random.random() < 0.1 else sp.Sum)(body, limits)
