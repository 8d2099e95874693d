"""One coefficient of a quotient of long polynomials.

Coefficients are integers in units of 2^−precision, with one bound for the sum of all their errors. Products of
`arb_poly`, which bounds each coefficient apart, take several times as long.
"""

from collections.abc import Sequence
from typing import NamedTuple

from flint import arb, ctx, fmpz, fmpz_poly


class _Rounded(NamedTuple):
    coefficients: list[fmpz]
    error: arb

    @classmethod
    def of(cls, balls: Sequence[arb]) -> "_Rounded":
        unit = arb(2) ** ctx.prec
        scaled = [ball * unit for ball in balls]
        return cls([ball.mid().floor().unique_fmpz() for ball in scaled], sum(map(arb.rad, scaled), arb(len(balls))))

    def halves(self) -> tuple[fmpz_poly, fmpz_poly]:
        return fmpz_poly(self.coefficients[::2]), fmpz_poly(self.coefficients[1::2])

    def size(self) -> arb:
        return sum(map(abs, self.coefficients)) + self.error


def quotient_coefficient(top: Sequence[arb], bottom: Sequence[arb], index: int) -> arb:
    """Of z^index in top/bottom, where bottom(0) = 1.

    Multiplying both by bottom(−z) makes the bottom even, which halves the index (the method of Bostan and Mori).
    """
    upper, lower = _Rounded.of(top[: index + 1]), _Rounded.of(bottom[: index + 1])
    while index:
        (upper_even, upper_odd), (even, odd) = upper.halves(), lower.halves()
        if index % 2:
            product = upper_odd * even - upper_even * odd
        else:
            product = upper_even * even - (upper_odd * odd).left_shift(1)
        index //= 2
        size = lower.size()
        upper = _rescaled(product, index, upper.size() * lower.error + upper.error * size)
        lower = _rescaled(even * even - (odd * odd).left_shift(1), index, 2 * size * lower.error)
    return (sum(upper.coefficients) + upper.error * arb(0, 1)) / 2**ctx.prec


def _rescaled(product: fmpz_poly, degree: int, error: arb) -> _Rounded:
    bits = ctx.prec
    coefficients = [value >> bits for value in product.coeffs()[: degree + 1]]
    return _Rounded(coefficients, (error / 2**bits + len(coefficients)).upper())
