"""Balls as decimal text: what is stored, sent between processes and shown."""

from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal

from flint import arb, ctx, fmpq

from verify.numerics.balls import Number, precision

_WIDEST_EXPONENT = 10**17


@dataclass(frozen=True)
class Enclosure:
    """Two decimal strings, rounded outwards."""

    lower: str
    upper: str

    @classmethod
    def of(cls, value: Number, digits: int = 25) -> "Enclosure":
        down, up = (Context(digits, mode, MIN_EMIN, MAX_EMAX) for mode in (ROUND_FLOOR, ROUND_CEILING))
        if isinstance(value, arb) and not value.is_finite():
            return cls("-Infinity", "Infinity")
        with precision(max(ctx.prec, 4 * digits + 32)):
            if not isinstance(value, arb) and fmpq(value).height_bits() <= 10_000:
                top, bottom = Decimal(int(fmpq(value).p)), Decimal(int(fmpq(value).q))
                return cls(str(down.divide(top, bottom)), str(up.divide(top, bottom)))
            middle, radius, exponent = map(int, arb(value).mid_rad_10exp(digits + 5))
        return cls(_scaled(middle - radius, exponent, down), _scaled(middle + radius, exponent, up))

    @property
    def midpoint(self) -> float:
        """For plots and rough tables only."""
        return (float(self.lower) + float(self.upper)) / 2

    def text(self, digits: int = 12) -> str:
        """The digits on which both ends agree when rounded, or the two ends if they agree on fewer than three."""
        lower, upper = Decimal(self.lower), Decimal(self.upper)
        if lower == upper and len(lower.normalize(_context(len(self.lower))).as_tuple().digits) <= digits:
            return _plain(lower.normalize(_context(digits)), digits)
        for count in range(digits, min(2, digits - 1), -1):
            if (rounded := _context(count).plus(lower)) == _context(count).plus(upper):
                return _plain(rounded, count)
        down, up = _context(3, ROUND_FLOOR), _context(3, ROUND_CEILING)
        return f"[{_plain(down.plus(lower), 3)}, {_plain(up.plus(upper), 3)}]"

    def __str__(self) -> str:
        return self.text()


def _context(digits: int, rounding: str | None = None) -> Context:
    return Context(digits, rounding, MIN_EMIN, MAX_EMAX)


def _plain(value: Decimal, digits: int) -> str:
    """Positional notation, unless it would need zeros that are not known digits."""
    return f"{value:f}" if not value or -5 <= value.adjusted() < digits else f"{value:e}"


def _scaled(mantissa: int, exponent: int, context: Context) -> str:
    if abs(exponent) < _WIDEST_EXPONENT or mantissa == 0:
        return str(context.create_decimal(f"{mantissa}e{exponent if mantissa else 0}"))
    # Past the range of `Decimal`, round outwards to zero, to infinity or to the edge of the range.
    sign, away_from_zero = "-" * (mantissa < 0), (mantissa > 0) == (context.rounding == ROUND_CEILING)
    if exponent < 0:
        return f"{sign}1e-{_WIDEST_EXPONENT // 2}" if away_from_zero else "0"
    return f"{sign}Infinity" if away_from_zero else f"{sign}1e{_WIDEST_EXPONENT}"
