"""What a device returns."""

from typing import NamedTuple

from sympy import Expr


class Closed(NamedTuple):
    value: Expr
    device: str
