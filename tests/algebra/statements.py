"""True statements that the prover must reach, by the device that each exercises."""

from sympy import (
    Abs,
    Derivative,
    E,
    FiniteSet,
    Integral,
    Interval,
    Max,
    Min,
    Piecewise,
    Product,
    Range,
    S,
    Subs,
    Sum,
    Union,
    atan,
    binomial,
    ceiling,
    cos,
    cosh,
    exp,
    factorial,
    floor,
    gamma,
    harmonic,
    log,
    oo,
    pi,
    sin,
    sqrt,
    symbols,
)

from verify.claims import AtMost, Claim, Equal, Iff, Less, NonDecreasing, Within

a, b, c, p, q, u, x, y, i, j, k, m, n = symbols("a b c p q u x y i j k m n")
POSITIVE, HALF_LINE, REAL = Interval.open(0, oo), Interval(0, oo), S.Reals
UNIT, OPEN_UNIT = Interval(0, 1), Interval.open(0, 1)
FROM_ZERO, FROM_ONE = S.Naturals0, S.Naturals
SHAPE = {a: POSITIVE, b: POSITIVE}
ALTERNATING = binomial(j, i) * (-1) ** i
DIFFERENCE = Sum(ALTERNATING / (1 - (j - i) * x) ** b, (i, 0, j))
BINOMIAL_LAW = binomial(n, k) * p**k * (1 - p) ** (n - k)
DIVERGENCE = p * log(p / q) + (1 - p) * log((1 - p) / (1 - q))
BEST = (b + 1) / b * (b / a) ** (1 / (b + 1))


def by_id(*claims: Claim) -> dict[str, Claim]:
    """Not a list, whose claims the pytest plugin would collect and put through the whole checker."""
    return {claim.id: claim for claim in claims}


PROVABLE = by_id(
    Claim(
        "symbolic exponents",
        Equal(
            (a / (b + 1)) ** (b / (b + 1)) / a + b / (b + 1) * ((b + 1) / a) ** (1 / (b + 1)),
            ((b + 1) / a) ** (1 / (b + 1)),
        ),
        SHAPE,
    ),
    Claim("minimum", AtMost(BEST, c**b / a + 1 / c), {**SHAPE, c: POSITIVE}),
    Claim("argmin", Iff(Equal(c**b / a + 1 / c, BEST), Equal(c, (a / b) ** (1 / (b + 1)))), {**SHAPE, c: POSITIVE}),
    Claim(
        "derivative of symbolic order",
        Equal(
            Subs(Derivative(DIFFERENCE, (x, k)), x, 0),
            gamma(b + k) / gamma(b) * Sum(ALTERNATING * (j - i) ** k, (i, 0, j - 1)),
        ),
        {b: POSITIVE, j: FROM_ZERO, k: FROM_ONE},
    ),
    Claim(
        "low derivatives vanish",
        Equal(Subs(Derivative(DIFFERENCE, (x, k)), x, 0), 0),
        {b: POSITIVE, j: FROM_ONE, k: Range(0, j)},
    ),
    Claim(
        "top derivative",
        Equal(Subs(Derivative(DIFFERENCE, (x, j)), x, 0), factorial(j) * gamma(b + j) / gamma(b)),
        {b: POSITIVE, j: FROM_ZERO},
    ),
    Claim(
        "derivative of a branch",
        Equal(Derivative(Sum(p**i * Max(p, q), (i, 0, k)), q), Piecewise((Sum(p**i, (i, 0, k)), p < q), (0, True))),
        {p: UNIT, q: UNIT, k: FROM_ZERO},
        [Less(0, Abs(p - q))],
    ),
    Claim("low difference", Equal(Sum(ALTERNATING * (j - i) ** k, (i, 0, j - 1)), 0), {j: FROM_ONE, k: Range(1, j)}),
    Claim("top difference", Equal(Sum(ALTERNATING * (j - i) ** j, (i, 0, j - 1)), factorial(j)), {j: FROM_ONE}),
    Claim(
        "difference with small cases",
        Equal(Sum(ALTERNATING * (j - i) ** 2, (i, 0, j)), Piecewise((j, j <= 2), (0, True))),
        {j: FROM_ZERO},
    ),
    Claim("absorption", Equal(binomial(j, i) * (j - i), j * binomial(j - 1, i)), {j: FROM_ONE, i: Range(0, j + 1)}),
    Claim(
        "absorption in a sum",
        Equal(
            Sum(ALTERNATING * (j - i) ** k, (i, 0, j - 1)),
            j * Sum(binomial(j - 1, i) * (-1) ** i * (j - i) ** (k - 1), (i, 0, j - 1)),
        ),
        {j: FROM_ONE, k: FROM_ONE},
    ),
    Claim(
        "gamma sum",
        Equal(Sum(gamma(b + j) / factorial(j), (j, 0, m - 1)), gamma(b + m) / (b * gamma(m))),
        {b: POSITIVE, m: FROM_ONE},
    ),
    Claim("geometric", Equal((1 - x) * Sum(x**k, (k, 0, n - 1)), 1 - x**n), {x: REAL, n: FROM_ZERO}),
    Claim("geometric mean", Equal(Sum(k * p ** (k - 1) * (1 - p), (k, 1, oo)), 1 / (1 - p)), {p: Interval.Ropen(0, 1)}),
    Claim(
        "geometric square", Equal(Sum(k**2 * x**k, (k, 0, oo)), x * (1 + x) / (1 - x) ** 3), {x: Interval.open(-1, 1)}
    ),
    Claim(
        "arithmetico-geometric",
        Equal(Sum(p**i * (1 - p) * (k - i - 1), (i, 0, k - 1)), k - Sum(p**i, (i, 0, k - 1))),
        {p: UNIT, k: FROM_ONE},
    ),
    Claim(
        "binomial expansion",
        Equal(p ** (n - j) * (1 - p) ** j, Sum(ALTERNATING * p ** (n - j + i), (i, 0, j))),
        {p: UNIT, j: FROM_ZERO, n: Range(j, oo)},
    ),
    Claim(
        "binomial theorem",
        Equal(Sum(binomial(n, k) * x**k * y ** (n - k), (k, 0, n)), (x + y) ** n),
        {x: REAL, y: REAL, n: FROM_ZERO},
    ),
    Claim(
        "binomial variance",
        Equal(Sum((k - n * p) ** 2 * BINOMIAL_LAW, (k, 0, n)), n * p * (1 - p)),
        {p: UNIT, n: FROM_ONE},
    ),
    Claim(
        "shifted binomial",
        Equal(Sum(binomial(n, k) / (k + 1), (k, 0, n)), (2 ** (n + 1) - 1) / (n + 1)),
        {n: FROM_ZERO},
    ),
    Claim("central binomial", Equal(Sum(binomial(n, k) ** 2, (k, 0, n)), binomial(2 * n, n)), {n: FROM_ZERO}),
    Claim(
        "Vandermonde",
        Equal(Sum(binomial(m, i) * binomial(n, k - i), (i, 0, k)), binomial(m + n, k)),
        {m: FROM_ZERO, n: FROM_ZERO, k: FROM_ZERO},
    ),
    Claim(
        "hockey stick", Equal(Sum(binomial(i, k), (i, k, n)), binomial(n + 1, k + 1)), {k: FROM_ZERO, n: Range(k, oo)}
    ),
    Claim(
        "WZ pair",
        Equal(Sum((-1) ** k * binomial(n, k) / (k + b), (k, 0, n)), factorial(n) * gamma(b) / gamma(n + b + 1)),
        {b: POSITIVE, n: FROM_ZERO},
    ),
    Claim("Poisson moment", Equal(Sum(k**2 * a**k * exp(-a) / factorial(k), (k, 0, oo)), a + a**2), {a: POSITIVE}),
    Claim(
        "negative binomial",
        Equal(Sum(binomial(k + m - 1, k) * p**k, (k, 0, oo)), (1 - p) ** -m),
        {p: OPEN_UNIT, m: FROM_ONE},
    ),
    Claim("logarithmic series", Equal(Sum(p**k / k, (k, 1, oo)), -log(1 - p)), {p: OPEN_UNIT}),
    Claim("Basel", Equal(Sum(1 / k**2, (k, 1, oo)), pi**2 / 6)),
    Claim("rational series", Equal(Sum(1 / (k * (2 * k + 1)), (k, 1, oo)), 2 - 2 * log(2))),
    Claim("telescoping series", Equal(Sum(1 / (k * (k + 1)), (k, n, oo)), 1 / n), {n: FROM_ONE}),
    Claim("cubes", Equal(Sum(k**3, (k, 1, n)), (n * (n + 1) / 2) ** 2), {n: FROM_ZERO}),
    Claim("double sum", Equal(Sum(j, (j, 1, k), (k, 1, n)), binomial(n + 2, 3)), {n: FROM_ZERO}),
    Claim("product", Equal(Product(1 - 1 / k**2, (k, 2, n)), (n + 1) / (2 * n)), {n: FROM_ONE}),
    Claim("sum of harmonics", Equal(Sum(harmonic(k), (k, 1, n)), (n + 1) * harmonic(n) - n), {n: FROM_ZERO}),
    Claim("coupons", Equal(Sum(n / (n - k), (k, 0, n - 1)), n * harmonic(n)), {n: FROM_ONE}),
    Claim("harmonic bound", AtMost(harmonic(n), 1 + log(n)), {n: FROM_ONE}),
    Claim("sum of roots", AtMost(Sum(1 / sqrt(k), (k, 1, n)), 2 * sqrt(n)), {n: FROM_ONE}),
    Claim("sum of powers", AtMost(Sum(k**-p, (k, 1, n)), n ** (1 - p) / (1 - p)), {p: OPEN_UNIT, n: FROM_ONE}),
    Claim("inverse squares", Less(Sum(1 / k**2, (k, 1, n)), 2), {n: FROM_ONE}),
    Claim("sum of minima", Equal(Sum(Min(k, m), (k, 1, n)), m * n - m * (m - 1) / 2), {m: FROM_ONE, n: Range(m, oo)}),
    Claim(
        "termwise",
        AtMost(Sum(log(1 + x / k), (k, 1, n)), Sum(x * exp(1 / k) / k, (k, 1, n))),
        {x: HALF_LINE, n: FROM_ONE},
    ),
    Claim("power integral", Equal(Integral(u ** (-1 / (b + 1)), (u, 0, 1)), (b + 1) / b), {b: POSITIVE}),
    Claim("gamma integral", Equal(Integral(u ** (a - 1) * exp(-b * u), (u, 0, oo)), gamma(a) / b**a), SHAPE),
    Claim("logarithmic gamma integral", Equal(Integral((-log(u)) ** (a - 1), (u, 0, 1)), gamma(a)), {a: POSITIVE}),
    Claim(
        "beta integral",
        Equal(Integral(u ** (a - 1) * (1 - u) ** (b - 1), (u, 0, 1)), gamma(a) * gamma(b) / gamma(a + b)),
        SHAPE,
    ),
    Claim(
        "symbolic limits",
        Equal(Integral(u**-b, (u, 1 / (1 - c), 1 / q)), (q ** (b - 1) - (1 - c) ** (b - 1)) / (1 - b)),
        {b: Union(OPEN_UNIT, Interval.open(1, oo)), c: OPEN_UNIT, q: Interval.open(0, 1 - c)},
    ),
    Claim(
        "integral bound",
        AtMost(Integral(u**-b, (u, 1 / (1 - c), 1 / q)), (1 - c) ** (b - 1) / (b - 1)),
        {b: Interval.open(1, oo), c: OPEN_UNIT, q: Interval.open(0, 1 - c)},
    ),
    Claim("either orientation", Equal(Integral(1 / u, (u, a, b)), log(b / a)), SHAPE),
    Claim(
        "Gaussian",
        Equal(Integral(exp(x * u - u**2 / (2 * a)), (u, -oo, oo)), sqrt(2 * pi * a) * exp(a * x**2 / 2)),
        {a: POSITIVE, x: REAL},
    ),
    Claim("Cauchy", Equal(Integral(1 / (1 + u**2), (u, -oo, oo)), pi)),
    Claim("entropy integral", Equal(Integral(u * log(u), (u, 0, 1)), -S(1) / 4)),
    Claim("damped sine", Equal(Integral(exp(-a * u) * sin(u), (u, 0, oo)), 1 / (1 + a**2)), {a: POSITIVE}),
    Claim("rational integral", Equal(Integral(1 / ((u + 1) * (u + 2)), (u, 0, oo)), log(2))),
    Claim("integral of a maximum", Equal(Integral(Max(u, p), (u, 0, 1)), (1 + p**2) / 2), {p: UNIT}),
    Claim(
        "termwise integral",
        AtMost(Integral(u**u, (u, 1, 2)), Integral(u**2, (u, 1, 2)) + Integral(exp(u**2) / 9, (u, 1, 2))),
    ),
    Claim("Mills", AtMost(Integral(exp(-(u**2) / 2), (u, x, oo)), exp(-(x**2) / 2) / x), {x: POSITIVE}),
    Claim("maximum", Equal(Max(x, y), (x + y + Abs(x - y)) / 2), {x: REAL, y: REAL}),
    Claim("triangle", AtMost(Abs(x + y), Abs(x) + Abs(y)), {x: REAL, y: REAL}),
    Claim(
        "piecewise",
        Less(
            Piecewise((1 / (1 + b / 2), b <= 1), (b / (b + S.Half), True)),
            Piecewise((1 / (1 + b / 3), b <= 1), (b / (b + S(1) / 3), True)),
        ),
        {b: POSITIVE},
    ),
    Claim("halves", Equal(floor(n / 2) + ceiling(n / 2), n), {n: S.Integers}),
    Claim("Hermite", Equal(floor(x) + floor(x + S.Half), floor(2 * x)), {x: REAL}),
    Claim("floors add", AtMost(floor(x) + floor(y), floor(x + y)), {x: REAL, y: REAL}),
    Claim("half the floor", Less(x / 2, floor(x)), {x: Interval(1, oo)}),
    Claim("sum of floors", Equal(Sum(floor(k / 2), (k, 1, n)), floor(n**2 / 4)), {n: FROM_ZERO}),
    Claim(
        "rearranged",
        Iff(AtMost(x, (1 - p) * (a + x) + p * b), AtMost(x, (1 - p) * a / p + b)),
        {**SHAPE, p: OPEN_UNIT, x: REAL},
    ),
    Claim("root", Iff(Less(x ** (b + 1), a), Less(x, a ** (1 / (b + 1)))), {**SHAPE, x: HALF_LINE}),
    Claim(
        "sample size",
        AtMost(exp(-2 * n * a**2), p),
        {a: POSITIVE, p: OPEN_UNIT, n: FROM_ONE},
        [AtMost(log(1 / p) / (2 * a**2), n)],
    ),
    Claim("compound interest", NonDecreasing((1 + 1 / n) ** n, n), {n: FROM_ONE}),
    Claim("growing sum", NonDecreasing(Sum(p**k, (k, 0, n)), p), {n: FROM_ZERO, p: UNIT}),
    Claim("growing range", NonDecreasing(Sum(1 / (k**2 + 1), (k, 0, n)), n), {n: FROM_ZERO}),
    Claim("growing maximum", NonDecreasing(Max(x, y) + floor(x), x), {x: REAL, y: REAL}),
    Claim("tangent", AtMost(1 + x, exp(x)), {x: REAL}),
    Claim("logarithm", AtMost(2 * x / (2 + x), log(1 + x)), {x: HALF_LINE}),
    Claim("exponential bound", AtMost((1 - p) ** n, exp(-n * p)), {p: UNIT, n: FROM_ZERO}),
    Claim("Bernoulli", AtMost(1 + n * x, (1 + x) ** n), {x: Interval(-1, oo), n: FROM_ZERO}),
    Claim("Pinsker", AtMost(2 * (p - q) ** 2, DIVERGENCE), {p: OPEN_UNIT, q: OPEN_UNIT}),
    Claim("chi-square", AtMost(DIVERGENCE, (p - q) ** 2 / (q * (1 - q))), {p: OPEN_UNIT, q: OPEN_UNIT}),
    Claim("Hoeffding", AtMost(1 - p + p * exp(x), exp(p * x + x**2 / 8)), {p: UNIT, x: REAL}),
    Claim("Bennett", AtMost(x**2 / (2 + 2 * x / 3), (1 + x) * log(1 + x) - x), {x: HALF_LINE}),
    Claim("cosh", AtMost(cosh(x), exp(x**2 / 2)), {x: REAL}),
    Claim("Young", AtMost(a**p * b ** (1 - p), p * a + (1 - p) * b), {**SHAPE, p: UNIT}),
    Claim("subadditive root", AtMost(sqrt(x + y), sqrt(x) + sqrt(y)), {x: HALF_LINE, y: HALF_LINE}),
    Claim("cosine", AtMost(1 - x**2 / 2, cos(x)), {x: REAL}),
    Claim("arctangent", Equal(atan(x) + atan(1 / x), pi / 2), {x: POSITIVE}),
    Claim("Stirling", AtMost(sqrt(2 * pi * n) * (n / E) ** n, factorial(n)), {n: FROM_ONE}),
    Claim("central bound", AtMost(binomial(2 * n, n), 4**n), {n: FROM_ZERO}),
    Claim("squares and powers", AtMost(n**2, 2**n), {n: Range(4, oo)}),
    Claim("boxes", Less(sin(3 * x) * exp(x) + cos(x * y), 3), {x: UNIT, y: UNIT}),
    Claim("margin", Within(n / (n + 1), 1, S(1) / 100), {n: Range(99, oo)}),
    Claim("points", Equal(x**3, x), {x: FiniteSet(-1, 0, 1)}),
)
