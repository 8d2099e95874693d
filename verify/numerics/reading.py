"""Numbers as people type them, read exactly."""

import re
from fractions import Fraction

from verify.errors import InputError

MOST_DIGITS = 400
"""Of a numerator or a denominator. Sizes are checked before a power is taken."""

NUMERAL = r"(?:[0-9]+(?:_[0-9]+)*(?:\.(?:[0-9]+(?:_[0-9]+)*)?)?|\.[0-9]+(?:_[0-9]+)*)(?:[eE][+-]?[0-9]+)?"
_TOO_LARGE = 10**MOST_DIGITS


def quoted(text: object) -> str:
    """Input as an error message may show it: short, and on one line."""
    if isinstance(text, int | Fraction) and _height(Fraction(text)) >= _TOO_LARGE:
        return f"a number of over {MOST_DIGITS} digits"
    shown = str(text)
    return repr(shown if len(shown) <= 40 else shown[:37] + "...")


def read_number(text: str | int | Fraction) -> Fraction:
    """Read `12`, `.5`, `1e6`, `1_000`, `10^6`, `10**-3`, and products and quotients of these, such as `2*10^6`."""
    if isinstance(text, bool) or not isinstance(text, str | int | Fraction | float):
        raise InputError(f"{quoted(text)} is not a number")
    if isinstance(text, int | Fraction):
        return _bounded(Fraction(text), text)
    written = str(text).replace("**", "^").replace("−", "-")
    if len(written) > 3 * MOST_DIGITS:
        raise _oversized(text)
    first, *rest = re.split(r"([*/])", written)
    value = _tower(first, text)
    for operator, factor in zip(rest[::2], rest[1::2], strict=True):
        value = _bounded(value * _raised(_tower(factor, text), Fraction(1 if operator == "*" else -1), text), text)
    return value


def read_integer(text: str | int, name: str, least: int, most: int) -> int:
    """A whole number from `least` to `most`. `name` says in an error what the number was for."""
    wanted = f"{name} must be an integer from {_short(least)} to {_short(most)}"
    try:
        value = read_number(text)
    except InputError as error:
        raise InputError(f"{wanted}: {error}") from None
    if value.denominator != 1 or not least <= value <= most:
        raise InputError(f"{wanted}, not {quoted(text)}")
    return int(value)


def _tower(written: str, text: object) -> Fraction:
    """Powers group to the right, and bind more tightly than a sign."""
    value = Fraction(1)
    for level, part in reversed(list(enumerate(written.split("^")))):
        part = part.strip()
        if level and part.startswith("(") and part.endswith(")"):
            part = part[1:-1].strip()
        if not (match := re.fullmatch(rf"([+-]?)({NUMERAL})", part)):
            raise InputError(f"{quoted(text)} is not a number")
        digits, _, exponent = match[2].replace("_", "").lower().partition("e")
        base = Fraction(digits) * _raised(Fraction(10), Fraction(exponent or 0), text)
        value = _raised(base, value, text) * (-1 if match[1] == "-" else 1)
    return value


def _raised(base: Fraction, exponent: Fraction, text: object) -> Fraction:
    if exponent.denominator != 1:
        raise InputError(f"{quoted(text)} has an exponent that is not an integer")
    if base == 0 and exponent < 0:
        raise InputError(f"{quoted(text)} divides by zero")
    if (_height(base).bit_length() - 1) * abs(exponent) > _TOO_LARGE.bit_length():
        raise _oversized(text)
    return _bounded(base**exponent.numerator, text)


def _height(value: Fraction) -> int:
    return max(abs(value.numerator), value.denominator)


def _bounded(value: Fraction, text: object) -> Fraction:
    if _height(value) >= _TOO_LARGE:
        raise _oversized(text)
    return value


def _oversized(text: object) -> InputError:
    return InputError(f"{quoted(text)} is past the limit of {MOST_DIGITS} digits")


def _short(bound: int) -> str:
    digits = str(bound)
    return f"10^{len(digits) - 1}" if re.fullmatch("10{5,}", digits) else digits
