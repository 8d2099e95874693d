"""The sizes of input that the exact regret takes."""

from verify.numerics.reading import read_integer

LONGEST_HORIZON = 10**100
LARGEST_M = 10**40


def read_horizon(n: int | str) -> int:
    return read_integer(n, "the horizon n", 1, LONGEST_HORIZON)


def read_m(m: int | str) -> int:
    return read_integer(m, "m", 2, LARGEST_M)
