import pytest
from flint import arb
from sympy import E, Rational, binomial, log, pi, simplify, sqrt

from verify.bandit.priors import TailHypothesisError, parse_prior
from verify.bandit.priors.ends import named_limit
from verify.errors import InputError, Unresolved
from verify.numerics.balls import precision
from verify.terms import GAP


@pytest.mark.parametrize(
    "spellings",
    [
        ["beta:1,2", "Beta(1, 2)", "BETA:1, 2", " beta : 1.0 , 4/2 "],
        ["beta:1,1/2", "beta:1,0.5", "beta(1,.5)", "beta:1,5e-1"],
        ["uniform", "Uniform", "beta:1,1"],
    ],
)
def test_spellings_give_one_prior(spellings):
    assert len({parse_prior(text) for text in spellings}) == 1
    assert str(parse_prior(spellings[-1])) == spellings[0]


@pytest.mark.parametrize(
    ("text", "alpha", "beta"),
    [
        ("beta:1,2", 1, 2),
        ("beta:2,1", 2, 1),
        ("beta:1/2,1/2", 2 / pi, Rational(1, 2)),
        ("beta:1/2,3", Rational(5, 16), 3),
        ("concentrated", binomial(199, 100), 100),
        ("tail:(1-u)^2*(1+u)", 2, 2),
        ("TAIL: (1 - u)**2 (1 + u)", 2, 2),
        ("tail:(1+cos(pi*u))/2", pi**2 / 4, 2),
        ("tail:(1-u)*(3+1/(1-ln(1-u)))/4", Rational(3, 4), 1),
        ("tail:sqrt(1-u^2)", sqrt(2), Rational(1, 2)),
        ("tail:(1-u)^pi", 1, pi),
        ("tail:(e-e^u)/(e-1)", E / (E - 1), 1),
        ("tail:1-u+u*log(u)", Rational(1, 2), 2),
        ("tail:1-u+sin(2pi*u)/(2pi)", 2 * pi**2 / 3, 3),
        ("tail:log(2-u)/log(2)", 1 / log(2), 1),
        ("tail:(1-u)^(1+u)", 1, 2),
        ("tail:1/2-4(u-1/2)^3", 3, 1),
        # The term that leads in the limit is the smaller one at any gap that a double can hold.
        ("tail:(1-u)^.5/10+.9(1-u)^.501", Rational(1, 10), Rational(1, 2)),
        # SymPy's limit of (x^b + x)/x^c is wrong for a symbolic b: all three cases of b against 1.
        ("tail:((1-u)^(1/2)+(1-u))/2", Rational(1, 2), Rational(1, 2)),
        ("tail:((1-u)^1+(1-u))/2", 1, 1),
        ("tail:((1-u)^2+(1-u))/2", Rational(1, 2), 1),
    ],
)
def test_alpha_and_beta_are_derived_exactly(text, alpha, beta):
    prior = parse_prior(text)
    assert (simplify(prior.alpha - alpha), prior.beta) == (0, beta)


def test_a_limit_from_sympy_is_refused_unless_the_enclosure_agrees():
    with precision(256):
        assert named_limit(pi + GAP, GAP, arb.pi()) == pi
        with pytest.raises(Unresolved, match="disagree"):
            named_limit(pi + GAP, GAP, arb.pi() + arb(10) ** -50)


def test_a_tail_that_starts_below_one_has_an_atom_at_zero():
    assert parse_prior("tail:(1-u)/3").atoms == ((1, Rational(2, 3)),)
    assert parse_prior("tail:1-u").atoms == ()


@pytest.mark.parametrize("formula", ["(1-u)*(1-log(1-u))", "exp(-u/(1-u))", "1/(1-log(1-u))"])
def test_a_tail_that_fits_no_power_is_named_so(formula):
    with pytest.raises(TailHypothesisError, match="fits no"):
        parse_prior(f"tail:{formula}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "unknown prior"),
        ("gauss\nian", "unknown prior"),
        (None, "as text"),
        ("beta:1", "two parameters"),
        ("beta()", "two parameters"),
        ("beta:1,x", "not a number"),
        ("beta:0,1", "must lie"),
        ("beta:1,-2", "must lie"),
        ("beta:1,1e9", "must lie"),
        ("beta:1,10^10^10", "limit"),
        ("tail:", "expected a number"),
        ("tail:1-x", "unknown name 'x'"),
        ("tail:u", "rises"),
        ("tail:0", "is 0"),
        ("tail:1", "not to 0"),
        ("tail:1-u+1e-40", "not to 0"),
        ("tail:2-2u", "above 1"),
        ("tail:(1-u)*(1+1e-30)", "exceeds 1"),
        ("tail:log(u)", "negative"),
        ("tail:sqrt(u-2)", "not a tail"),
        ("tail:(1-u)*(1+1.000001u)", "rises"),
        ("tail:1-u+sin(100pi*u)/(99pi)", "rises"),
        ("tail:(1-u)/2+(1-u)*exp(-1000*1000*(u-.3)^2)/1000", "exponent"),
        ("tail:(1-u)/2+(1-u)*1e-9/(1+1e20*(u-.3)^2)", "rises near u = 0.3"),
        ("tail:(1-u)*(1+1e-30/(u-1/3))", "could not be shown"),
        ("tail:(1-u)/2+atan(tan(16pi*(1-u)))/1000", "could not be shown"),
        ("tail:(1-u)*(4+sin(log(1-u)))/4", "oscillate"),
        ("tail:(1-u)^(1/1000)", "outside"),
    ],
)
def test_a_bad_prior_is_refused_in_one_line(text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        parse_prior(text)
    assert "\n" not in str(refusal.value) and not isinstance(refusal.value, TailHypothesisError)
