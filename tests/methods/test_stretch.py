"""A ladder whose length depends on the instance."""

from sympy import Rational, S, oo, symbols

from verify import Claim, Family, Ladder, Tends
from verify.methods.decide import decide

b, n = symbols("b n")


def slow_limit(limit, **stretch):
    given = {b: Family("degrees", (S(2), S(2000))), n: S.Naturals}
    return Claim("slow", Tends(1 + n ** (-1 / b), limit, n, oo), given, hints=[Ladder(4, Rational(1, 1000), **stretch)])


def test_each_instance_climbs_as_far_as_it_needs():
    verdict = decide(slow_limit(1, stretch=b))
    short, long = verdict.evidence[0].trends
    assert verdict.outcome == "holds"
    assert (round(short.decades[-1]), round(long.decades[-1])) == (8, 8000)
    assert long.rows[-1].at["n"] == "about 1.00e+8000"


def test_the_limit_is_out_of_reach_without_the_stretch():
    assert decide(slow_limit(1)).outcome == "undecided"


def test_a_stretch_does_not_pass_a_wrong_limit():
    assert decide(slow_limit(Rational(101, 100), stretch=b)).outcome == "refuted"
