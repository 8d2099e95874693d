"""Constants that are off by 10⁻⁹ where the plain search cannot see it, beside true statements of the same shape."""

import pytest
from sympy import Interval, Rational, S, cos, exp, oo, sin, sqrt, symbols

from verify import AtMost, Claim, Less
from verify.methods.decide import decide

n, x, y = symbols("n x y")
TINY = Rational(1, 10**9)
PLANE = dict.fromkeys((x, y), Interval(0, oo))


@pytest.mark.parametrize(
    ("left", "supremum", "given", "where"),
    [
        (sin(n), 1, {n: S.Naturals}, []),
        (sin(n) + cos(n), sqrt(2), {n: S.Naturals}, []),
        (sin(x) + sin(sqrt(2) * x), 2, {x: Interval(0, oo)}, []),
        (x + 2 * y, sqrt(5), PLANE, [AtMost(x**2 + y**2, 1)]),
        (x + 2 * y, sqrt(5), PLANE, [Less(x**2 + y**2, 1)]),
        (exp(x + 2 * y), exp(Rational(33, 16)), PLANE, [AtMost(y + 2 * x**2, 1)]),
    ],
    ids=str,
)
def test_a_bound_just_under_the_supremum_does_not_pass(left, supremum, given, where):
    assert decide(Claim("under", AtMost(left, supremum - TINY), given, where)).outcome != "holds"
    assert decide(Claim("over", AtMost(left, supremum + TINY), given, where)).outcome == "holds"


def test_an_angle_is_free_only_far_out():
    assert decide(Claim("near", AtMost(sin(x) + sin(sqrt(2) * x), 5 * x / 2), {x: Interval(0, oo)})).outcome == "holds"
