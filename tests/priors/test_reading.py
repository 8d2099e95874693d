from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.errors import InputError
from verify.numerics.reading import read_integer, read_number


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (10**6, ["1e6", "10^6", "10**6", "1_000_000", " 1E+6 ", "10 ^ (6)", "0.1e7", "1*10^6", "1000000.", 10**6]),
        (Fraction(1, 2), ["0.5", ".5", "1/2", "1 / 2", "2^-1", "5e-1", "+.50", Fraction(1, 2)]),
        (Fraction(1, 10), ["0.1", 0.1]),
        (10**23, ["1e23", 1e23]),
        (512, ["2^3^2"]),
        (-4, ["-2^2", "−4"]),
    ],
)
def test_spellings_give_one_number(value, spellings):
    assert {read_number(text) for text in spellings} == {value}


@pytest.mark.parametrize(
    "text",
    ["", "ten", "1,000", "1__0", "1/0", "0^-1", "2^.5", "nan", "1 2", "1\n2", "0x10", "--1", True, None, float("inf")],
)
def test_other_text_is_refused_in_one_line(text):
    with pytest.raises(InputError) as refusal:
        read_number(text)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    ["10^10^10", "1e99999999999", "1e-99999999999", "9" * 10**6, "1e300*1e300", "2^" * 500 + "2", 10**5000],
    ids=range(7),
)
def test_an_oversized_number_is_refused_before_it_is_formed(text):
    with pytest.raises(InputError, match="limit of 400 digits") as refusal:
        read_integer(text, "n", 1, 10**100)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("text", ["0", "-3", "2.5", "1e101", "x"])
def test_a_refused_integer_is_named_with_its_range(text):
    with pytest.raises(InputError, match=r"^the horizon must be an integer from 1 to 10\^100"):
        read_integer(text, "the horizon", 1, 10**100)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text("0123456789.e_+-*/^() ", max_size=12) | st.text(max_size=6))
def test_any_text_is_read_or_refused(text):
    try:
        value = read_number(text)
    except InputError:
        return
    assert read_number(str(value)) == value
