"""Sums of very many terms, as an integral, corrections at the two ends, and a bounded remainder.

With 2m corrections the remainder is at most |B_2m|/(2m)! times the integral of |f^(2m)|.
"""

import math

import sympy as sp
from flint import acb, arb, fmpq

from verify.errors import Unsupported
from verify.numerics.arithmetic import hull
from verify.numerics.balls import Number
from verify.numerics.evaluation import Environment
from verify.numerics.gauss_legendre import gauss_legendre
from verify.numerics.holomorphic import Holomorphic, holomorphic
from verify.numerics.monomials import log_integral
from verify.numerics.series import PowerSeries, taylor

_MOST_BOXES = 8000


def smooth_sum(
    term: sp.Expr, index: sp.Symbol, first: int, last: int, env: Environment, tolerance: arb, bits: int
) -> arb:
    """The sum of a term that is analytic within bits/2 of its range."""
    count = 2 * (bits // 8 + 2)
    function = holomorphic(term, index, env)
    remainder = _remainder(function, first, last, count, bits // 2, tolerance)
    start, end = (taylor(term, index, arb(point), env, PowerSeries(count)) for point in (first, last))
    corrections = _corrections(start, -1) + _corrections(end, 1)
    return gauss_legendre(function, first, last, tolerance, bits) + corrections + remainder


def power_sum(decay: Number, log_power: Number, first: int, last: int | None, count: int) -> arb:
    """The sum of k^−decay · (ln k)^log_power from first ≥ 3 to last, which is infinite if None. `count` is even."""
    # Row n holds f^(n)/n! as x^(−decay−n) · Σ_j row[j] · (ln x)^(log_power−j).
    rows = [[arb(1)]]
    for n in range(count):
        row = [-(decay + n) * weight for weight in rows[-1]] + [arb(0)]
        for j, weight in enumerate(rows[-1]):
            row[j + 1] += (log_power - j) * weight
        rows.append([weight / (n + 1) for weight in (row[:-1] if row[-1].is_zero() else row)])

    def corrections(point: int, side: int) -> arb:
        x, logarithm = arb(point), arb(point).log()
        size = x**-decay * logarithm**log_power
        values = [sum(weight / logarithm**j for j, weight in enumerate(row)) / x**n for n, row in enumerate(rows[:-1])]
        return size * _corrections(values, side)

    limits = arb(first).log(), None if last is None else arb(last).log()
    total = log_integral(decay - 1, log_power, *limits) + corrections(first, -1)
    slack = sum(abs(weight) / limits[0] ** j for j, weight in enumerate(rows[-1]))
    total += arb(0, 1) * fmpq.bernoulli(count) * slack * log_integral(decay + count - 1, log_power, *limits)
    return total if last is None else total + corrections(last, 1)


def _corrections(coefficients: list[Number], side: int) -> arb:
    """What one end adds, from the Taylor coefficients there."""
    odd = sum(fmpq.bernoulli(n + 1) / (n + 1) * coefficients[n] for n in range(1, len(coefficients), 2))
    return arb(coefficients[0]) / 2 + side * odd


def _remainder(function: Holomorphic, first: int, last: int, count: int, margin: int, tolerance: arb) -> arb:
    """Cauchy's estimate of the derivative, on boxes that are halved until it is small or they are `margin` wide."""
    weight = abs(arb(fmpq.bernoulli(count)))
    total, waiting = arb(0), [(first, last)]
    for _ in range(_MOST_BOXES):
        if not waiting:
            return arb(0, 1) * total
        left, right = waiting.pop()
        radius = max((right - left) // 4, margin)
        size = function(acb(hull(left - radius, right + radius), arb(0, radius)), True)
        bound = weight * (right - left) * size.abs_upper() / arb(radius) ** count
        finest = right - left <= margin
        if bound <= tolerance or (finest and bound <= tolerance * arb(2) ** (2 * margin)):
            total += bound
        elif finest:
            break
        else:
            middle = (left + right) // 2
            waiting += [(left, middle), (middle, right)]
    raise Unsupported(f"a sum of about 10^{math.log10(last - first):.0f} terms that are not smooth enough")
