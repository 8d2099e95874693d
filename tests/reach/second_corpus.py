"""More everyday statements, and near misses. They were written without sight of the checker or of the first corpus."""

from sympy import (
    Abs,
    E,
    EulerGamma,
    Expr,
    Integral,
    Interval,
    Max,
    Min,
    Product,
    Range,
    Rational,
    Sum,
    beta,
    binomial,
    ceiling,
    cosh,
    erfc,
    exp,
    factorial,
    floor,
    gamma,
    harmonic,
    log,
    oo,
    pi,
    sqrt,
    symbols,
)

from tests.reach.corpus import FROM_ONE, FROM_ZERO, HALF, HALF_LINE, OPEN_UNIT, POSITIVE, REAL, divergence
from verify import AtMost, BigO, Claim, Equal, Equivalent, Less, NonDecreasing, Tends

a, b, c, d, k, m, n, p, q, r, s, t, u, x, y = symbols("a b c d k m n p q r s t u x y")


def binomial_law(trials: Expr, count: Expr, chance: Expr) -> Expr:
    return binomial(trials, count) * chance**count * (1 - chance) ** (trials - count)


TRUE = {
    "gamma functions and binomials": [
        Claim(
            "gamma-half", Equal(gamma(n + HALF), factorial(2 * n) * sqrt(pi) / (4**n * factorial(n))), {n: FROM_ZERO}
        ),
        Claim("beta-recurrence", Equal(beta(a + 1, b) + beta(a, b + 1), beta(a, b)), {a: POSITIVE, b: POSITIVE}),
        Claim("gamma-logconvex", AtMost(gamma((x + y) / 2) ** 2, gamma(x) * gamma(y)), {x: POSITIVE, y: POSITIVE}),
        Claim("binomial-upper", AtMost(binomial(n, k), (E * n / k) ** k), {n: FROM_ONE, k: Range(1, n + 1)}),
        Claim("central-lower", AtMost(4**n / (2 * sqrt(n)), binomial(2 * n, n)), {n: FROM_ONE}),
        Claim(
            "catalan",
            Equivalent(binomial(2 * n, n) / (n + 1), 4**n / (sqrt(pi) * n ** Rational(3, 2)), n),
            {n: FROM_ONE},
        ),
        Claim("three-n", Tends(log(binomial(3 * n, n)) / n, log(Rational(27, 4)), n), {n: FROM_ONE}),
        Claim("chi-mean", Tends(sqrt(2) * gamma((n + 1) / 2) / gamma(n / 2) - sqrt(n), 0, n), {n: FROM_ONE}),
        Claim(
            "ball-volume",
            Tends(sqrt(n) * (pi ** (n / 2) / gamma(n / 2 + 1)) ** (1 / n), sqrt(2 * pi * E), n),
            {n: FROM_ONE},
        ),
        Claim(
            "entropy-binomial",
            AtMost(log(binomial(n, k)), k * log(n / k) + (n - k) * log(n / (n - k))),
            {n: Range(2, oo), k: Range(1, n)},
        ),
    ],
    "finite sums": [
        Claim(
            "binomial-variance",
            Equal(Sum((k - n * p) ** 2 * binomial_law(n, k, p), (k, 0, n)), n * p * (1 - p)),
            {n: FROM_ONE, p: OPEN_UNIT},
        ),
        Claim(
            "binomial-inverse",
            Equal(Sum(binomial_law(n, k, p) / (k + 1), (k, 0, n)), (1 - (1 - p) ** (n + 1)) / ((n + 1) * p)),
            {n: FROM_ONE, p: OPEN_UNIT},
        ),
        Claim(
            "binomial-mgf",
            AtMost(Sum(exp(t * k) * binomial_law(n, k, p), (k, 0, n)), exp(n * p * (exp(t) - 1))),
            {n: FROM_ONE, p: OPEN_UNIT, t: REAL},
        ),
        Claim("log-over-k", Equivalent(Sum(log(k) / k, (k, 1, n)), log(n) ** 2 / 2, n), {n: FROM_ONE}),
        Claim(
            "hoeffding-binomial",
            AtMost(Sum(binomial(n, k), (k, m, n)) / 2**n, exp(-2 * (m - n / 2) ** 2 / n)),
            {n: FROM_ONE, m: Range(0, n + 1)},
            [AtMost(n, 2 * m)],
        ),
        Claim(
            "discounted",
            Equal(Sum(k * x**k, (k, 1, n)), x * (1 - (n + 1) * x**n + n * x ** (n + 1)) / (1 - x) ** 2),
            {n: FROM_ONE, x: OPEN_UNIT},
        ),
    ],
    "infinite sums": [
        Claim(
            "geometric-second", Equal(Sum(k**2 * p * (1 - p) ** (k - 1), (k, 1, oo)), (2 - p) / p**2), {p: OPEN_UNIT}
        ),
        Claim("poisson-third", Equal(Sum((k - a) ** 3 * exp(-a) * a**k / factorial(k), (k, 0, oo)), a), {a: POSITIVE}),
        Claim(
            "zeta-tail",
            AtMost(Sum(k ** (-s), (k, n + 1, oo)), n ** (1 - s) / (s - 1)),
            {s: Interval.open(1, oo), n: FROM_ONE},
        ),
        Claim("exp-tail", AtMost(Sum(exp(-k * d**2 / 2), (k, 1, oo)), 2 / d**2), {d: POSITIVE}),
        Claim("theta", AtMost(Sum(exp(-a * k**2), (k, 1, oo)), sqrt(pi / a) / 2), {a: POSITIVE}),
        Claim("cosh-series", Equal(Sum(x ** (2 * k) / factorial(2 * k), (k, 0, oo)), cosh(x)), {x: REAL}),
        Claim("log-squared-series", AtMost(Sum(1 / (k * log(k) ** 2), (k, 2, oo)), Rational(211, 100))),
        Claim(
            "negative-binomial-mean",
            Equal(Sum(k * binomial(k + r - 1, k) * p**r * (1 - p) ** k, (k, 0, oo)), r * (1 - p) / p),
            {r: FROM_ONE, p: OPEN_UNIT},
        ),
        Claim("leibniz", Equal(Sum((-1) ** k / (2 * k + 1), (k, 0, oo)), pi / 4)),
    ],
    "definite integrals": [
        Claim("mills", AtMost(Integral(exp(-(x**2) / 2), (x, t, oo)), exp(-(t**2) / 2) / t), {t: POSITIVE}),
        Claim("arcsine-mean", Equal(Integral(x / (pi * sqrt(x * (1 - x))), (x, 0, 1)), HALF)),
        Claim("dudley-bound", AtMost(Integral(sqrt(log(1 + 2 / x)), (x, 0, 1)), 2)),
        Claim("gumbel-mean", Equal(Integral(-log(x) * exp(-x), (x, 0, oo)), EulerGamma)),
        Claim("max-exponentials", Equal(Integral(1 - (1 - exp(-x)) ** n, (x, 0, oo)), harmonic(n)), {n: FROM_ONE}),
        Claim(
            "student",
            Equal(
                Integral((1 + x**2 / n) ** (-(n + 1) / 2), (x, -oo, oo)),
                sqrt(n * pi) * gamma(n / 2) / gamma((n + 1) / 2),
            ),
            {n: FROM_ONE},
        ),
        Claim(
            "weibull",
            Equal(Integral(exp(-((x / b) ** a)), (x, 0, oo)), b * gamma(1 + 1 / a)),
            {a: POSITIVE, b: POSITIVE},
        ),
        Claim("logistic-variance", Equal(Integral(x**2 * exp(-x) / (1 + exp(-x)) ** 2, (x, -oo, oo)), pi**2 / 3)),
        Claim(
            "laplace-variance",
            Equal(Integral(x**2 * exp(-Abs(x) / b) / (2 * b), (x, -oo, oo)), 2 * b**2),
            {b: POSITIVE},
        ),
        Claim(
            "frullani",
            Equal(Integral((exp(-a * x) - exp(-b * x)) / x, (x, 0, oo)), log(b / a)),
            {a: POSITIVE, b: POSITIVE},
        ),
    ],
    "harmonic numbers and floors": [
        Claim("harmonic-sum", Equal(Sum(harmonic(k), (k, 1, n)), (n + 1) * harmonic(n) - n), {n: FROM_ONE}),
        Claim("harmonic-young", Less(1 / (2 * (n + 1)), harmonic(n) - log(n) - EulerGamma), {n: FROM_ONE}),
        Claim(
            "secretary", Tends(floor(n / E) / n * (harmonic(n - 1) - harmonic(floor(n / E))), 1 / E, n), {n: FROM_ONE}
        ),
        Claim("nested-floor", Equal(floor(floor(x) / m), floor(x / m)), {x: REAL, m: FROM_ONE}),
    ],
    "logarithms, exponentials and divergences": [
        Claim("bretagnolle", AtMost(exp(-divergence(p, q)) / 2, p + 1 - q), {p: OPEN_UNIT, q: OPEN_UNIT}),
        Claim(
            "softmax", AtMost(log(exp(t * x) + exp(t * y)) / t, Max(x, y) + log(2) / t), {x: REAL, y: REAL, t: POSITIVE}
        ),
        Claim(
            "subexponential",
            AtMost(exp(-t) / sqrt(1 - 2 * t), exp(2 * t**2)),
            {t: Interval(Rational(-1, 4), Rational(1, 4))},
        ),
        Claim(
            "inversion",
            AtMost(x, 2 * a * log(2 * a)),
            {a: Interval(1, oo), x: Interval(1, oo)},
            [AtMost(x, a * log(x))],
        ),
        Claim(
            "entropy-root", AtMost(-p * log(p) - (1 - p) * log(1 - p), 2 * log(2) * sqrt(p * (1 - p))), {p: OPEN_UNIT}
        ),
    ],
    "monotonicity and big-O": [
        Claim("miss-monotone", NonDecreasing((1 - 1 / n) ** n, n), {n: Range(2, oo)}),
        Claim("radius-monotone", NonDecreasing(-sqrt(log(n) / n), n), {n: Range(3, oo)}),
        Claim(
            "etc",
            BigO(
                ceiling(n ** Rational(2, 3)) + n * sqrt(log(n) / ceiling(n ** Rational(2, 3))),
                n ** Rational(2, 3) * sqrt(log(n)),
                n,
            ),
            {n: Range(2, oo)},
        ),
        Claim(
            "kl-local",
            BigO(divergence(p, p + x) - x**2 / (2 * p * (1 - p)), x**3, x, 0),
            {p: OPEN_UNIT, x: Interval.open(0, 1 - p)},
        ),
        Claim("lil", BigO(sqrt(n * log(log(n))), sqrt(n * log(n)), n), {n: Range(3, oo)}),
        Claim("gauss-tail", Equivalent(erfc(x / sqrt(2)) / 2, exp(-(x**2) / 2) / (x * sqrt(2 * pi)), x), {x: POSITIVE}),
    ],
}

NEAR_MISSES = {
    "gamma functions and binomials": [
        Claim(
            "gamma-half", Equal(gamma(n + HALF), factorial(2 * n) * sqrt(pi) / (2**n * factorial(n))), {n: FROM_ZERO}
        ),
        Claim(
            "beta-recurrence", Equal(beta(a + 1, b) + beta(a, b + 1), beta(a + 1, b + 1)), {a: POSITIVE, b: POSITIVE}
        ),
        Claim("gamma-logconvex", Less(gamma((x + y) / 2) ** 2, gamma(x) * gamma(y)), {x: POSITIVE, y: POSITIVE}),
        Claim("binomial-upper", AtMost(binomial(n, k), (2 * n / k) ** k), {n: FROM_ONE, k: Range(1, n + 1)}),
        Claim("binomial-lower", Less((n / k) ** k, binomial(n, k)), {n: FROM_ONE, k: Range(1, n + 1)}),
        Claim("sauer", AtMost(Sum(binomial(n, k), (k, 0, d)), (n / d) ** d + 1), {n: FROM_ONE, d: Range(1, n + 1)}),
        Claim("central-lower", AtMost(4**n / sqrt(pi * n), binomial(2 * n, n)), {n: FROM_ONE}),
        Claim(
            "catalan",
            Equivalent(binomial(2 * n, n) / (n + 1), 4**n / (sqrt(2 * pi) * n ** Rational(3, 2)), n),
            {n: FROM_ONE},
        ),
        Claim("three-n", Tends(log(binomial(3 * n, n)) / n, log(7), n), {n: FROM_ONE}),
        Claim("chi-mean", Tends(n * (sqrt(2) * gamma((n + 1) / 2) / gamma(n / 2) - sqrt(n)), 0, n), {n: FROM_ONE}),
        Claim(
            "poisson-limit",
            Tends(binomial(n, k) * (a / n) ** k * (1 - a / n) ** (n - k), exp(-a) * a**k / factorial(k + 1), n),
            {a: POSITIVE, k: FROM_ZERO, n: FROM_ONE},
        ),
        Claim(
            "ball-volume",
            Tends(sqrt(n) * (pi ** (n / 2) / gamma(n / 2 + 1)) ** (1 / n), sqrt(2 * pi), n),
            {n: FROM_ONE},
        ),
        Claim(
            "entropy-binomial",
            AtMost(log(binomial(n, k)), k * log(n / k) + (n - k) * log(n / (n - k)) - log(n)),
            {n: Range(2, oo), k: Range(1, n)},
        ),
    ],
    "finite sums": [
        Claim(
            "binomial-variance",
            Equal(Sum((k - n * p) ** 2 * binomial_law(n, k, p), (k, 0, n)), (n - 1) * p * (1 - p)),
            {n: FROM_ONE, p: OPEN_UNIT},
        ),
        Claim(
            "binomial-inverse",
            Equal(Sum(binomial_law(n, k, p) / (k + 1), (k, 0, n)), (1 - (1 - p) ** n) / ((n + 1) * p)),
            {n: FROM_ONE, p: OPEN_UNIT},
        ),
        Claim(
            "binomial-mgf",
            AtMost(Sum(exp(t * k) * binomial_law(n, k, p), (k, 0, n)), exp(n * p * t)),
            {n: FROM_ONE, p: OPEN_UNIT, t: REAL},
        ),
        Claim("hockey", Equal(Sum(binomial(k, r), (k, r, n)), binomial(n + 1, r)), {n: FROM_ZERO, r: Range(0, n + 1)}),
        Claim(
            "alternating-harmonic-binomial",
            Equal(Sum((-1) ** (k + 1) * binomial(n, k) / k, (k, 1, n)), harmonic(n + 1) - HALF),
            {n: FROM_ONE},
        ),
        Claim("root-sum", AtMost(Sum(1 / sqrt(k), (k, 1, n)), 2 * sqrt(n) - Rational(3, 2)), {n: FROM_ONE}),
        Claim("doubling", AtMost(Sum(sqrt(2**k), (k, 0, m)), Rational(17, 5) * sqrt(2**m)), {m: FROM_ZERO}),
        Claim("log-over-k", Equivalent(Sum(log(k) / k, (k, 1, n)), log(n) ** 2, n), {n: FROM_ONE}),
        Claim(
            "birthday",
            AtMost(Product(1 - k / n, (k, 0, m - 1)), exp(-(m**2) / (2 * n))),
            {n: FROM_ONE, m: Range(1, n + 1)},
        ),
        Claim(
            "hoeffding-binomial",
            AtMost(Sum(binomial(n, k), (k, m, n)) / 2**n, exp(-3 * (m - n / 2) ** 2 / n)),
            {n: FROM_ONE, m: Range(0, n + 1)},
            [AtMost(n, 2 * m)],
        ),
        Claim(
            "discounted",
            Equal(Sum(k * x**k, (k, 1, n)), x * (1 - n * x**n + n * x ** (n + 1)) / (1 - x) ** 2),
            {n: FROM_ONE, x: OPEN_UNIT},
        ),
    ],
    "infinite sums": [
        Claim(
            "geometric-second", Equal(Sum(k**2 * p * (1 - p) ** (k - 1), (k, 1, oo)), (1 - p) / p**2), {p: OPEN_UNIT}
        ),
        Claim(
            "poisson-third", Equal(Sum((k - a) ** 3 * exp(-a) * a**k / factorial(k), (k, 0, oo)), a**2), {a: POSITIVE}
        ),
        Claim("union-bound", AtMost(Sum(d / (2 * k ** Rational(3, 2)), (k, 1, oo)), d), {d: OPEN_UNIT}),
        Claim(
            "zeta-tail",
            AtMost(Sum(k ** (-s), (k, n, oo)), n ** (1 - s) / (s - 1)),
            {s: Interval.open(1, oo), n: FROM_ONE},
        ),
        Claim("exp-tail", AtMost(Sum(exp(-k * d**2 / 2), (k, 0, oo)), 2 / d**2), {d: POSITIVE}),
        Claim("theta", AtMost(Sum(exp(-a * k**2), (k, 0, oo)), sqrt(pi / a) / 2), {a: POSITIVE}),
        Claim("cosh-series", Equal(Sum(x ** (2 * k) / factorial(2 * k), (k, 1, oo)), cosh(x)), {x: REAL}),
        Claim("log-squared-series", AtMost(Sum(1 / (k * log(k) ** 2), (k, 2, oo)), Rational(21, 10))),
        Claim(
            "negative-binomial-mean",
            Equal(Sum(k * binomial(k + r - 1, k) * p**r * (1 - p) ** k, (k, 0, oo)), r / p),
            {r: FROM_ONE, p: OPEN_UNIT},
        ),
        Claim("leibniz", Equal(Sum((-1) ** k / (2 * k + 1), (k, 0, oo)), Rational(355, 452))),
    ],
    "definite integrals": [
        Claim("gauss-mgf", Equal(Integral(exp(t * x - x**2 / 2), (x, -oo, oo)), sqrt(2 * pi) * exp(t**2)), {t: REAL}),
        Claim("mills", AtMost(Integral(exp(-(x**2) / 2), (x, t, oo)), exp(-(t**2) / 2) / (t + 1)), {t: POSITIVE}),
        Claim("arcsine-mean", Equal(Integral(x**2 / (pi * sqrt(x * (1 - x))), (x, 0, 1)), Rational(1, 3))),
        Claim("dudley", AtMost(Integral(sqrt(log(1 / x)), (x, 0, 1)), Rational(22, 25))),
        Claim("dudley-bound", AtMost(Integral(sqrt(log(1 + 2 / x)), (x, 0, 1)), Rational(5, 4))),
        Claim("gumbel-mean", Equal(Integral(log(x) * exp(-x), (x, 0, oo)), EulerGamma)),
        Claim("max-exponentials", Equal(Integral(1 - (1 - exp(-x)) ** n, (x, 0, oo)), 1 + log(n)), {n: FROM_ONE}),
        Claim(
            "student",
            Equal(
                Integral((1 + x**2 / n) ** (-(n + 1) / 2), (x, 0, oo)), sqrt(n * pi) * gamma(n / 2) / gamma((n + 1) / 2)
            ),
            {n: FROM_ONE},
        ),
        Claim(
            "weibull", Equal(Integral(exp(-((x / b) ** a)), (x, 0, oo)), b * gamma(1 / a)), {a: POSITIVE, b: POSITIVE}
        ),
        Claim("logistic-variance", Equal(Integral(x**2 * exp(-x) / (1 + exp(-x)) ** 2, (x, -oo, oo)), pi**2 / 6)),
        Claim(
            "laplace-variance", Equal(Integral(x**2 * exp(-Abs(x) / b) / (2 * b), (x, -oo, oo)), b**2), {b: POSITIVE}
        ),
        Claim("tail-to-mean", Equal(Integral(Min(1, n * exp(-x)), (x, 0, oo)), log(n + 1)), {n: FROM_ONE}),
        Claim(
            "frullani",
            Equal(Integral((exp(-a * x) - exp(-b * x)) / x, (x, 0, oo)), log(a / b)),
            {a: POSITIVE, b: POSITIVE},
        ),
    ],
    "harmonic numbers and floors": [
        Claim("harmonic-sum", Equal(Sum(harmonic(k), (k, 1, n)), n * harmonic(n) - n + 1), {n: FROM_ONE}),
        Claim("harmonic-young", Less(1 / (2 * n), harmonic(n) - log(n) - EulerGamma), {n: FROM_ONE}),
        Claim(
            "secretary", Tends(floor(n / 2) / n * (harmonic(n - 1) - harmonic(floor(n / 2))), 1 / E, n), {n: FROM_ONE}
        ),
        Claim("half-floor", AtMost(2 * x / 3, floor(x)), {x: Interval(1, oo)}),
        Claim("epochs", AtMost(2 ** ceiling(log(n, 2)), Rational(19, 10) * n), {n: FROM_ONE}),
        Claim("nested-floor", Equal(floor(ceiling(x) / m), floor(x / m)), {x: REAL, m: FROM_ONE}),
    ],
    "logarithms, exponentials and divergences": [
        Claim("bennett-bernstein", AtMost(u**2 / (2 + u / 2), (1 + u) * log(1 + u) - u), {u: HALF_LINE}),
        Claim("kl-chi", AtMost(divergence(p, q), (p - q) ** 2 / (2 * q * (1 - q))), {p: OPEN_UNIT, q: OPEN_UNIT}),
        Claim("kl-refined", AtMost((p - q) ** 2 / (2 * Min(p, q)), divergence(p, q)), {p: OPEN_UNIT, q: OPEN_UNIT}),
        Claim("bretagnolle", AtMost(exp(-divergence(p, q)), (p + 1 - q) / 2), {p: OPEN_UNIT, q: OPEN_UNIT}),
        Claim(
            "hellinger",
            AtMost(2 * ((sqrt(p) - sqrt(q)) ** 2 + (sqrt(1 - p) - sqrt(1 - q)) ** 2), divergence(p, q)),
            {p: OPEN_UNIT, q: OPEN_UNIT},
        ),
        Claim(
            "log-sum",
            AtMost((a + b) * log((a + b) / (c + d)), a * log(a / d) + b * log(b / d)),
            {a: POSITIVE, b: POSITIVE, c: POSITIVE, d: POSITIVE},
        ),
        Claim("fenchel", AtMost(x * y, exp(x - 1) + y * log(y) - y), {x: REAL, y: POSITIVE}),
        Claim(
            "softmax",
            AtMost(log(exp(t * x) + exp(t * y)) / t, Max(x, y) + Rational(69, 100) / t),
            {x: REAL, y: REAL, t: POSITIVE},
        ),
        Claim("exp3", AtMost(exp(x), 1 + x + Rational(7, 10) * x**2), {x: Interval(-oo, 1)}),
        Claim(
            "subexponential",
            AtMost(exp(-t) / sqrt(1 - 2 * t), exp(t**2)),
            {t: Interval(Rational(-1, 4), Rational(1, 4))},
        ),
        Claim(
            "inversion", AtMost(x, a * log(a) + a), {a: Interval(1, oo), x: Interval(1, oo)}, [AtMost(x, a * log(x))]
        ),
        Claim("entropy-root", AtMost(-p * log(p) - (1 - p) * log(1 - p), 4 * log(2) * p * (1 - p)), {p: OPEN_UNIT}),
    ],
    "monotonicity and big-O": [
        Claim("bennett-monotone", NonDecreasing((exp(x) - 1 - x) / x**3, x), {x: POSITIVE}),
        Claim("miss-monotone", NonDecreasing((1 - 1 / n) ** (n - 1), n), {n: Range(2, oo)}),
        Claim("radius-monotone", NonDecreasing(-sqrt(log(n) / n), n), {n: Range(2, oo)}),
        Claim(
            "etc",
            BigO(
                ceiling(n ** Rational(2, 3)) + n * sqrt(log(n) / ceiling(n ** Rational(2, 3))),
                n ** Rational(2, 3) * log(n) ** Rational(1, 3),
                n,
            ),
            {n: Range(2, oo)},
        ),
        Claim(
            "kl-local",
            BigO(divergence(p, p + x) - x**2 / (2 * p * (1 - p)), x**4, x, 0),
            {p: OPEN_UNIT, x: Interval.open(0, 1 - p)},
        ),
        Claim("gauss-tail", Equivalent(erfc(x / sqrt(2)), exp(-(x**2) / 2) / (x * sqrt(2 * pi)), x), {x: POSITIVE}),
    ],
}
