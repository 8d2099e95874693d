"""Values of terms without binders."""

import random

import mpmath
import pytest
import sympy as sp
from flint import arb, fmpq

from tests.numerics.oracle import DIGITS, R, b, ball, contains, function_of, mp, n, random_term, x, y
from verify.errors import EvaluationError, Undefined, Unresolved, Unsupported
from verify.numerics.evaluation import SEED
from verify.terms import quantity


def random_point(rng):
    return {symbol: fmpq(rng.randint(-150, 400), 101) for symbol in (x, y)}


def test_random_terms_contain_mpmaths_value_and_are_narrow():
    rng, compared, narrow = random.Random(1), 0, 0
    for _ in range(400):
        term, point = random_term(rng, 3), random_point(rng)
        try:
            value = ball(term, point)
        except EvaluationError:
            continue
        if not all(abs(ball(part, point)) < 10**20 for part in sp.preorder_traversal(term) if _is_plain(part, term)):
            continue
        with mpmath.workdps(DIGITS):
            assert contains(value, mpmath.re(function_of(term)(mp(point[x]), mp(point[y])))), (term, point)
        compared += 1
        narrow += not isinstance(value, arb) or value.rel_accuracy_bits() >= 100
    assert compared > 200
    assert narrow >= 0.97 * compared


def _is_plain(part, term):
    """Sizes are screened, since mpmath has no error control. A branch that is not taken may have no value."""
    return part == term or (isinstance(part, sp.exp) and not term.has(sp.Piecewise))


def test_a_wide_ball_encloses_every_point_and_is_undefined_only_if_all_are():
    rng, enclosed, undefined = random.Random(2), 0, 0
    for _ in range(500):
        term, centre, radius = random_term(rng, 3), fmpq(rng.randint(-8, 24), 8), fmpq(1, rng.choice([1, 4, 64]))
        other = fmpq(rng.randint(1, 12), 4)
        inside = [{x: centre + radius * fmpq(k, 4), y: other} for k in (-4, -1, 0, 2, 4)]
        try:
            whole = arb(ball(term, {x: arb(centre, radius), y: other}))
        except Undefined:
            undefined += 1
            for point in inside:
                with pytest.raises(EvaluationError):
                    ball(term, point)
        except (Unresolved, Unsupported):
            continue
        else:
            enclosed += 1
            assert whole.is_finite()
            assert all(whole.overlaps(arb(ball(term, point))) for point in inside), (term, centre, radius, other)
    assert enclosed > 200
    assert undefined > 30


@pytest.mark.parametrize(
    ("term", "env", "exact"),
    [
        (x**y, {x: 0, y: 0}, 1),
        (x**y, {x: fmpq(8, 27), y: fmpq(-2, 3)}, fmpq(9, 4)),
        ((-1) ** n, {n: 10**50 + 1}, -1),
        (sp.floor(n ** R(1, 3)), {n: 1000}, 10),
        (sp.floor(n ** R(1, 3)), {n: 999}, 9),
        (sp.ceiling(sp.log(n) / sp.log(2)), {n: 2**40}, 40),
        (sp.ceiling(sp.log(n) / sp.log(2)), {n: 2**40 + 1}, 41),
        (sp.Mod(x, y), {x: 7, y: -3}, -2),
        (sp.frac(x), {x: fmpq(-1, 4)}, fmpq(3, 4)),
        (sp.sin(sp.pi * x), {x: fmpq(7, 6)}, fmpq(-1, 2)),
        (1 / sp.factorial(n), {n: -1}, 0),
        (sp.Heaviside(x) + sp.KroneckerDelta(x, y), {x: 0, y: 0}, fmpq(3, 2)),
        (sp.harmonic(n, 2), {n: 3}, fmpq(49, 36)),
        (sp.zeta(n), {n: -1}, fmpq(-1, 12)),
        (sp.beta(x, n), {x: fmpq(1, 2), n: 2}, fmpq(4, 3)),
        (sp.Piecewise((1 / x, (x > 0) & (sp.log(x) < 1)), (5, True)), {x: 0}, 5),
    ],
)
def test_exact_values(term, env, exact):
    value = ball(term, env)
    assert (type(value), value) == (type(exact), exact)


@pytest.mark.parametrize("function", [sp.binomial, sp.rf, sp.ff])
def test_conventions_at_the_integers_are_sympys(function):
    for top in (-3, -1, 0, 2, R(1, 2)):
        for bottom in (-2, -1, 0, 1, 4, 70):
            truth, env = function(top, bottom), {x: fmpq(R(top).p, R(top).q), n: bottom}
            if truth.is_finite:
                assert ball(function(x, n), env) == fmpq(truth.p, truth.q)
            else:
                with pytest.raises(Undefined):
                    ball(function(x, n), env)


@pytest.mark.parametrize(
    ("term", "env", "truth"),
    [
        (
            sp.gamma(n + R(1, 3)) / sp.gamma(n + R(2, 3)),
            {n: 10**20},
            lambda: 1 / mpmath.rf(10**20 + _third(), _third()),
        ),
        ((1 - x) ** n, {x: fmpq(1, 1000), n: 10**7}, lambda: (mpmath.mpf(999) / 1000) ** 10**7),
        ((1 + sp.pi / n) ** n, {n: 10**60}, lambda: (1 + mpmath.pi / 10**60) ** 10**60),
        (sp.factorial(n), {n: 10**20}, lambda: mpmath.factorial(10**20)),
        (sp.exp(x), {x: arb(19.418597900188196)}, lambda: mpmath.exp(19.418597900188196)),
        (sp.rf(n, b), {n: 10**30, b: fmpq(1, 3)}, lambda: mpmath.rf(10**30, _third())),
        (sp.log(1 + sp.pi / n) * n, {n: 10**70}, lambda: mpmath.log1p(mpmath.pi / 10**70) * 10**70),
        ((1 - sp.exp(-1 / n)) * n, {n: 10**70}, lambda: -mpmath.expm1(mpmath.mpf(-1) / 10**70) * 10**70),
        (sp.lowergamma(b, x), {b: fmpq(1, 3), x: 2}, lambda: mpmath.gammainc(_third(), 0, 2)),
        (sp.betainc(b, 7, 0, x), {b: fmpq(1, 3), x: fmpq(2, 3)}, lambda: mpmath.betainc(_third(), 7, 0, 2 * _third())),
        (sp.uppergamma(b, x), {b: fmpq(1, 3), x: 2}, lambda: mpmath.gammainc(_third(), 2)),
        (sp.zeta(x, b), {b: fmpq(1, 3), x: 3}, lambda: mpmath.zeta(3, _third())),
        (sp.LambertW(x, -1), {x: fmpq(-1, 3)}, lambda: mpmath.lambertw(-_third(), -1).real),
        (sp.Ei(x) + sp.erfinv(x), {x: fmpq(1, 3)}, lambda: mpmath.ei(_third()) + mpmath.erfinv(_third())),
    ],
)
def test_hard_values_keep_their_bits(term, env, truth):
    value = ball(term, env)
    with mpmath.workdps(200):
        assert contains(value, truth())
    assert value.rel_accuracy_bits() >= 120


def _third():
    return mpmath.mpf(1) / 3


@pytest.mark.parametrize(
    ("term", "value", "error"),
    [
        (1 / x, 0, Undefined),
        (sp.log(x), 0, Undefined),
        (x ** R(1, 3), -8, Undefined),
        (sp.gamma(x), -2, Undefined),
        (sp.tan(sp.pi * x), fmpq(1, 2), Undefined),
        (sp.asin(x), 2, Undefined),
        (sp.Piecewise((1, x > 0)), 0, Undefined),
        (1 / x, arb(0, 1e-9), Unresolved),
        (sp.sqrt(x), arb(0, 1e-9), Unresolved),
        (sp.sin(1 / x), arb(0, 1e-9), Unresolved),
        ((-1) ** x, arb(2, 1e-9), Unresolved),
        (sp.Piecewise((sp.log(x - 5), x > 0), (0, True)), arb(0, 1), Unresolved),
        (sp.exp(sp.exp(x)), 10**6, Unresolved),
        (x, arb.nan(), Unresolved),
        (x + sp.Float(0.5), 1, Unsupported),
        (sp.I * x, 0, Unsupported),
    ],
)
def test_undefined_means_certainly(term, value, error):
    with pytest.raises(error):
        ball(term, {x: value})


def test_an_unknown_function_is_named_and_never_mistaken_for_its_namesake():
    with pytest.raises(Unsupported, match="gamma"):
        ball(sp.Function("gamma")(x), {x: 3})


def test_wide_balls_keep_their_sign_and_their_range():
    square = ball(sp.sqrt(3 * x**2), {x: arb(0, 1e-9)})
    assert 0 <= square < 2e-9
    assert square.contains(0)
    assert 0.999 < ball(x * y, {x: arb(2, 1), y: arb(2, 1)}) < 9.001
    larger = ball(sp.Max(x, y), {x: arb(1, 1), y: arb(1.5, 0.25)})
    assert 1.249 < larger < 2.001
    assert larger.contains(2)


def test_quantities_get_integers_members_and_the_seed():
    seen = []

    def draw(member, count, seed):
        seen.append((member, type(count), seed))
        return count

    sampled = quantity("sampled", [b, n], meaning="a test", evaluate=draw, sampled=True)
    defined = quantity("defined", [b, x], meaning="a test", definition=sampled(b, 2 * x) + x)
    assert ball(defined(y, x + 1), {y: "member", x: fmpq(1, 2), SEED: 7}) == fmpq(9, 2)
    assert seen == [("member", int, 7)]
