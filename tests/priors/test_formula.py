import random

import mpmath as mp
import pytest
import sympy as sp
from flint import arb, fmpq

from verify.bandit.priors import parse_prior
from verify.errors import EvaluationError, InputError
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate
from verify.numerics.formula import parse_formula

u = sp.Symbol("u", positive=True)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("(1-u)^2*(1+u)", (1 - u) ** 2 * (1 + u)),
        ("(1 − U)**2 (1 + u)", (1 - u) ** 2 * (1 + u)),
        ("-u^2", -(u**2)),
        ("u^-2", u**-2),
        ("u^2^3", u**8),
        ("1-u-u/2/3", 1 - 7 * u / 6),
        ("0.1u + 1e-2", u / 10 + sp.Rational(1, 100)),
        ("2e", 2 * sp.E),
        ("ln(u) + Cos(π u)", sp.log(u) + sp.cos(sp.pi * u)),
    ],
)
def test_formulas_as_people_type_them(text, term):
    assert parse_formula(text, u) == term


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("open('x')", "unknown name"),
        ("u.real", "expected the end"),
        ("[u][0]", "expected a number"),
        ("lambda: u", "unknown name"),
        ("u; u", "expected the end"),
        ("(u", r"expected '\)'"),
        ("sin u", r"expected '\('"),
        ("1/2u", "ambiguous"),
        ("u/0", "not a finite"),
        ("sqrt(-1)", "not a finite"),
        ("(-8)^(1/3)", "no real value"),
        ("(" * 1000 + "u" + ")" * 1000, "longer than"),
        ("(" * 100 + "u" + ")" * 100, "nested"),
        ("-" * 200 + "u", "nested"),
        ("u^" * 100 + "u", "nested"),
        ("10^10^10", "exponent"),
        ("(u^1000)^1000", "exponent"),
        ("((9u)^1000)^1000", "digits"),
        ("exp(1e20*log(2))", "exponent"),
        ("cosh(cosh(cosh(cosh(cosh(9)))))", "size"),
        ("12^(999999999/1000000000)", "degree"),
    ],
    ids=lambda text: text[:20],
)
def test_anything_else_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_formula(text, u)


def test_a_formula_that_is_python_has_no_effect(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError):
        parse_prior("tail:open('written', 'w').write('x')")
    assert not list(tmp_path.iterdir())


def test_random_tokens_give_a_real_term_or_one_line():
    rng, accepted = random.Random(7), 0
    tokens = [*"uu()()+-*/^^129.e_,'[\n ", "**", "1e99", "0", "pi", "exp(", "log(", "sqrt(", "eval(", "__class__", "é"]
    for _ in range(10_000):
        try:
            term = parse_formula("".join(rng.choices(tokens, k=rng.randint(1, 8))), u)
        except InputError as error:
            assert "\n" not in str(error)
        else:
            accepted += 1
            assert term.free_symbols <= {u} and not term.has(sp.Float, sp.I, sp.zoo, sp.nan)
    assert accepted > 250


def random_formula(rng, depth):
    """Its text, and its value as a function of an mpmath number."""
    if depth == 0:
        top, bottom = rng.randint(1, 5), rng.randint(1, 4)
        return rng.choice(
            [("u", lambda x: x), ("(1-u)", lambda x: 1 - x), (f"({top}/{bottom})", lambda x: mp.mpf(top) / bottom)]
        )
    (text, value), (other_text, other) = (random_formula(rng, rng.randrange(depth)) for _ in range(2))
    if rng.random() < 0.3:
        name = rng.choice(["exp", "log", "sqrt", "sin", "cos", "atan", "tanh", "erf"])
        return f"{name}({text})", lambda x: getattr(mp, name)(value(x))
    sign, apply = rng.choice([("+", mp.fadd), ("-", mp.fsub), ("*", mp.fmul), ("/", mp.fdiv), ("^", mp.power)])
    return f"({text}{sign}{other_text})", lambda x: apply(value(x), other(x))


def test_random_formulas_have_the_value_that_mpmath_gives():
    rng, compared = random.Random(11), 0
    with precision(128), mp.workdps(40):
        for _ in range(300):
            text, value = random_formula(rng, 3)
            try:
                found, truth = arb(evaluate(parse_formula(text, u), {u: fmpq(2, 7)})), value(mp.mpf(2) / 7)
            except (InputError, EvaluationError, ZeroDivisionError):
                continue
            compared += 1
            assert abs(found - arb(str(truth.real))) < 1e-25 * (1 + abs(found)), text
    assert compared > 200


def test_a_random_formula_that_is_accepted_as_a_tail_is_one():
    rng, accepted = random.Random(13), 0
    with precision(64), mp.workdps(120):
        for _ in range(100):
            text, value = random_formula(rng, 2)
            try:
                prior = parse_prior(f"tail:(1-u)*{text}/3")
            except InputError:
                continue
            accepted += 1
            gap = mp.mpf(10) ** -80
            points = [gap, *(mp.mpf(k) / 97 for k in range(1, 97)), 1 - gap]
            tail = [(1 - point) * value(point).real / 3 for point in points]
            assert tail == sorted(tail, reverse=True) and tail[0] <= 1 + 1e-15 and tail[-1] > 0, text
            assert abs(tail[-1] / gap ** mp.mpf(prior.beta.evalf(30)) / mp.mpf(prior.alpha.evalf(30)) - 1) < 1e-9, text
    assert accepted > 20
