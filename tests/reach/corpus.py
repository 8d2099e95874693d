"""Everyday statements from probability and learning-theory appendices, and false ones that are close to them.

None has a hint. They were chosen for being typical, before it was known which of them the checker decides.
"""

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
    S,
    Sum,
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
    sin,
    sqrt,
    symbols,
    tanh,
)

from verify import AtMost, BigO, Claim, Equal, Equivalent, Less, NonDecreasing, Tends

a, b, d, p, q, s, t, x, y, i, k, m, n = symbols("a b d p q s t x y i k m n")
POSITIVE, HALF_LINE, REAL = Interval.open(0, oo), Interval(0, oo), S.Reals
UNIT, OPEN_UNIT = Interval(0, 1), Interval.open(0, 1)
FROM_ZERO, FROM_ONE, FROM_TWO = S.Naturals0, S.Naturals, Range(2, oo)
HALF, TINY = S.Half, S(1) / 10**9
TWO_MEANS = {p: OPEN_UNIT, q: OPEN_UNIT}
CHOICE = {n: FROM_ONE, k: Range(1, n + 1)}
BINOMIAL_LAW = binomial(n, k) * p**k * (1 - p) ** (n - k)
GAUSSIAN_TAIL = Integral(exp(-(t**2) / 2), (t, x, oo)) / sqrt(2 * pi)
STIRLING = sqrt(2 * pi * n) * (n / E) ** n
ENTROPY = -p * log(p) - (1 - p) * log(1 - p)


def divergence(first: Expr, second: Expr) -> Expr:
    return first * log(first / second) + (1 - first) * log((1 - first) / (1 - second))


KL = divergence(p, q)

TRUE = {
    "gamma and binomial identities": [
        Claim("gamma-recurrence", Equal(gamma(x + 1), x * gamma(x)), {x: POSITIVE}),
        Claim(
            "duplication", Equal(gamma(x) * gamma(x + HALF), 2 ** (1 - 2 * x) * sqrt(pi) * gamma(2 * x)), {x: POSITIVE}
        ),
        Claim("reflection", Equal(gamma(p) * gamma(1 - p), pi / sin(pi * p)), {p: OPEN_UNIT}),
        Claim("pascal", Equal(binomial(n, k), binomial(n - 1, k - 1) + binomial(n - 1, k)), CHOICE),
        Claim(
            "vandermonde",
            Equal(Sum(binomial(m, i) * binomial(n, k - i), (i, 0, k)), binomial(m + n, k)),
            {m: FROM_ZERO, n: FROM_ZERO, k: FROM_ZERO},
        ),
        Claim(
            "hockey-stick",
            Equal(Sum(binomial(i, k), (i, k, n)), binomial(n + 1, k + 1)),
            {k: FROM_ZERO, n: Range(k, oo)},
        ),
        Claim("binomial-lower", AtMost((n / k) ** k, binomial(n, k)), CHOICE),
        Claim("sauer", AtMost(Sum(binomial(n, i), (i, 0, k)), (E * n / k) ** k), CHOICE),
        Claim("robbins", AtMost(factorial(n), STIRLING * exp(1 / (12 * n))), {n: FROM_ONE}),
        Claim("wendel", AtMost(gamma(x + s) / gamma(x), x**s), {x: POSITIVE, s: UNIT}),
    ],
    "gamma and binomial asymptotics": [
        Claim("stirling", Equivalent(factorial(n), STIRLING, n, oo), {n: FROM_ONE}),
        Claim("central-binomial", Equivalent(binomial(2 * n, n), 4**n / sqrt(pi * n), n, oo), {n: FROM_ONE}),
        Claim("gamma-ratio", Equivalent(gamma(x + a) / gamma(x), x**a, x, oo), {a: POSITIVE, x: POSITIVE}),
        Claim("few-of-many", Equivalent(binomial(n, k), n**k / factorial(k), n, oo), {k: FROM_ONE, n: FROM_ONE}),
        Claim(
            "poisson-limit",
            Tends(binomial(n, k) * (a / n) ** k * (1 - a / n) ** (n - k), exp(-a) * a**k / factorial(k), n, oo),
            {a: POSITIVE, k: FROM_ZERO, n: FROM_ONE},
        ),
        Claim("factorial-root", Tends(factorial(n) ** (1 / n) / n, 1 / E, n, oo), {n: FROM_ONE}),
        Claim("gamma-pole", Tends(x * gamma(x), 1, x, 0), {x: POSITIVE}),
    ],
    "finite sums": [
        Claim("squares", Equal(Sum(k**2, (k, 1, n)), n * (n + 1) * (2 * n + 1) / 6), {n: FROM_ONE}),
        Claim("geometric", Equal(Sum(p**k, (k, 0, n - 1)), (1 - p**n) / (1 - p)), {p: OPEN_UNIT, n: FROM_ONE}),
        Claim("binomial-mean", Equal(Sum(k * BINOMIAL_LAW, (k, 0, n)), n * p), {p: UNIT, n: FROM_ONE}),
        Claim(
            "binomial-transform",
            Equal(Sum(exp(t * k) * BINOMIAL_LAW, (k, 0, n)), (1 - p + p * exp(t)) ** n),
            {p: UNIT, t: REAL, n: FROM_ONE},
        ),
        Claim(
            "inverse-moment",
            AtMost(Sum(BINOMIAL_LAW / (k + 1), (k, 0, n)), 1 / ((n + 1) * p)),
            {p: OPEN_UNIT, n: FROM_ONE},
        ),
        Claim("step-sizes", AtMost(Sum(1 / sqrt(k), (k, 1, n)), 2 * sqrt(n) - 1), {n: FROM_ONE}),
        Claim(
            "doubling-trick", AtMost(Sum(sqrt(2**k), (k, 0, n)), sqrt(2) / (sqrt(2) - 1) * sqrt(2**n)), {n: FROM_ZERO}
        ),
        Claim("birthday", AtMost(Product(1 - i / n, (i, 0, k - 1)), exp(-k * (k - 1) / (2 * n))), CHOICE),
    ],
    "infinite sums": [
        Claim("union-bound", Equal(Sum(6 * d / (pi**2 * k**2), (k, 1, oo)), d), {d: OPEN_UNIT}),
        Claim("telescoping", Equal(Sum(1 / (k * (k + 1)), (k, 1, oo)), 1)),
        Claim("geometric-mean", Equal(Sum(k * p * (1 - p) ** (k - 1), (k, 1, oo)), 1 / p), {p: OPEN_UNIT}),
        Claim(
            "poisson-variance", Equal(Sum((k - a) ** 2 * exp(-a) * a**k / factorial(k), (k, 0, oo)), a), {a: POSITIVE}
        ),
        Claim("exponential-tail", AtMost(Sum(exp(-a * k), (k, 1, oo)), 1 / a), {a: POSITIVE}),
        Claim("square-tail", AtMost(Sum(1 / k**2, (k, n + 1, oo)), 1 / n), {n: FROM_ONE}),
        Claim("zeta-bound", AtMost(Sum(k**-s, (k, 1, oo)), s / (s - 1)), {s: Interval.open(1, oo)}),
        Claim("alternating-harmonic", Equal(Sum((-1) ** (k + 1) / k, (k, 1, oo)), log(2))),
        Claim("peeling", AtMost(Sum(2**k * exp(-(2**k)), (k, 0, oo)), 1)),
    ],
    "definite integrals": [
        Claim("gaussian", Equal(Integral(exp(-(x**2) / (2 * s**2)), (x, -oo, oo)), s * sqrt(2 * pi)), {s: POSITIVE}),
        Claim(
            "gaussian-transform",
            Equal(Integral(exp(t * x - x**2 / 2), (x, -oo, oo)), sqrt(2 * pi) * exp(t**2 / 2)),
            {t: REAL},
        ),
        Claim(
            "beta-function",
            Equal(Integral(x ** (a - 1) * (1 - x) ** (b - 1), (x, 0, 1)), gamma(a) * gamma(b) / gamma(a + b)),
            {a: POSITIVE, b: POSITIVE},
        ),
        Claim(
            "exponential-moments",
            Equal(Integral(x**n * a * exp(-a * x), (x, 0, oo)), factorial(n) / a**n),
            {a: POSITIVE, n: FROM_ZERO},
        ),
        Claim("arcsine", Equal(Integral(1 / sqrt(x * (1 - x)), (x, 0, 1)), pi)),
        Claim("dudley", Equal(Integral(sqrt(log(1 / x)), (x, 0, 1)), sqrt(pi) / 2)),
        Claim("pareto-mean", Equal(Integral(a * x**-a, (x, 1, oo)), a / (a - 1)), {a: Interval.open(1, oo)}),
        Claim("maximal-inequality", Equal(Integral(Min(1, n * exp(-x)), (x, 0, oo)), 1 + log(n)), {n: FROM_ONE}),
        Claim("gaussian-tail", AtMost(GAUSSIAN_TAIL, exp(-(x**2) / 2) / 2), {x: HALF_LINE}),
        Claim("bose", Equal(Integral(x / (exp(x) - 1), (x, 0, oo)), pi**2 / 6)),
    ],
    "harmonic numbers": [
        Claim("harmonic-upper", AtMost(harmonic(n), 1 + log(n)), {n: FROM_ONE}),
        Claim("harmonic-lower", Less(log(n + 1), Sum(1 / k, (k, 1, n))), {n: FROM_ONE}),
        Claim("coupon-collector", Equal(Sum(n / (n - k + 1), (k, 1, n)), n * harmonic(n)), {n: FROM_ONE}),
        Claim("euler-constant", Tends(harmonic(n) - log(n), EulerGamma, n, oo), {n: FROM_ONE}),
        Claim(
            "exponential-maximum",
            Equal(Sum((-1) ** (k + 1) * binomial(n, k) / k, (k, 1, n)), harmonic(n)),
            {n: FROM_ONE},
        ),
        Claim("harmonic-block", Tends(harmonic(2 * n) - harmonic(n), log(2), n, oo), {n: FROM_ONE}),
    ],
    "floors": [
        Claim("halves", Equal(floor(n / 2) + ceiling(n / 2), n), {n: FROM_ZERO}),
        Claim("floor-half", AtMost(x / 2, floor(x)), {x: Interval(1, oo)}),
        Claim("ceiling-twice", AtMost(ceiling(x), 2 * x), {x: Interval(HALF, oo)}),
        Claim("batches", Equal(ceiling(n / k), floor((n + k - 1) / k)), {n: FROM_ZERO, k: FROM_ONE}),
        Claim("next-power", Less(2 ** ceiling(log(n) / log(2)), 2 * n), {n: FROM_ONE}),
        Claim("floor-root", Equivalent(floor(sqrt(n)), sqrt(n), n, oo), {n: FROM_ONE}),
    ],
    "logarithms and exponentials": [
        Claim("log-upper", AtMost(log(1 + x), x), {x: Interval.open(-1, oo)}),
        Claim("log-quadratic", AtMost(x - x**2, log(1 + x)), {x: Interval(-HALF, oo)}),
        Claim("exp-quadratic", AtMost(exp(x), 1 + x + (E - 2) * x**2), {x: Interval(-oo, 1)}),
        Claim("no-success", AtMost((1 - p) ** n, exp(-n * p)), {p: UNIT, n: FROM_ONE}),
        Claim("rademacher", AtMost(cosh(x), exp(x**2 / 2)), {x: REAL}),
        Claim("hoeffding-lemma", AtMost(log(1 - p + p * exp(t)) - t * p, t**2 / 8), {p: UNIT, t: REAL}),
        Claim("bernstein", AtMost(x**2 / (2 + 2 * x / 3), (1 + x) * log(1 + x) - x), {x: HALF_LINE}),
        Claim("chernoff", AtMost(exp(d) / (1 + d) ** (1 + d), exp(-(d**2) / 3)), {d: UNIT}),
        Claim("fenchel-young", AtMost(x * y, exp(x) + y * log(y) - y), {x: REAL, y: POSITIVE}),
        Claim("soft-maximum", AtMost(log(exp(x) + exp(y)), Max(x, y) + log(2)), {x: REAL, y: REAL}),
        Claim("learning-rate", AtMost(2 * sqrt(a * b), a / t + b * t), {a: POSITIVE, b: POSITIVE, t: POSITIVE}),
        Claim(
            "sample-size",
            AtMost(2 * exp(-2 * n * t**2), d),
            {t: POSITIVE, d: OPEN_UNIT, n: FROM_ONE},
            [AtMost(log(2 / d) / (2 * t**2), n)],
        ),
        Claim("tanh", AtMost(Abs(tanh(x)), Abs(x)), {x: REAL}),
    ],
    "divergences": [
        Claim("pinsker", AtMost(2 * (p - q) ** 2, KL), TWO_MEANS),
        Claim("chi-square", AtMost(KL, (p - q) ** 2 / (q * (1 - q))), TWO_MEANS),
        Claim("refined-pinsker", AtMost((p - q) ** 2 / (2 * Max(p, q)), KL), TWO_MEANS),
        Claim("bretagnolle-huber", AtMost(Abs(p - q), sqrt(1 - exp(-KL))), TWO_MEANS),
        Claim("hellinger", AtMost((sqrt(p) - sqrt(q)) ** 2 + (sqrt(1 - p) - sqrt(1 - q)) ** 2, KL), TWO_MEANS),
        Claim("fano-step", AtMost(p * log(1 / q) - log(2), KL), TWO_MEANS),
        Claim("entropy-bound", AtMost(ENTROPY, log(2)), {p: OPEN_UNIT}),
        Claim(
            "log-sum",
            AtMost((a + b) * log((a + b) / (x + y)), a * log(a / x) + b * log(b / y)),
            {a: POSITIVE, b: POSITIVE, x: POSITIVE, y: POSITIVE},
        ),
    ],
    "monotonicity": [
        Claim("compound-interest", NonDecreasing((1 + 1 / n) ** n, n), {n: FROM_ONE}),
        Claim("bennett-ratio", NonDecreasing((exp(x) - 1 - x) / x**2, x), {x: POSITIVE}),
        Claim("divergence-grows", NonDecreasing(KL, q), {p: OPEN_UNIT, q: Interval.Ropen(p, 1)}),
        Claim("bonus-shrinks", NonDecreasing(-log(x) / x, x), {x: Interval(E, oo)}),
        Claim("harmonic-gap", NonDecreasing(log(n) - harmonic(n), n), {n: FROM_ONE}),
        Claim(
            "binomial-tail", NonDecreasing(Sum(BINOMIAL_LAW, (k, m, n)), p), {n: FROM_ONE, m: Range(0, n + 1), p: UNIT}
        ),
    ],
    "big-O": [
        Claim("log-below-power", BigO(log(n), n**a, n, oo), {a: POSITIVE, n: FROM_ONE}),
        Claim("log-factorial", BigO(log(factorial(n)) - n * log(n) + n, log(n), n, oo), {n: FROM_ONE}),
        Claim("bonus-sum", BigO(Sum(sqrt(log(n) / k), (k, 1, n)), sqrt(n * log(n)), n, oo), {n: FROM_ONE}),
        Claim("harmonic-error", BigO(harmonic(n) - log(n) - EulerGamma, 1 / n, n, oo), {n: FROM_ONE}),
        Claim("local-divergence", BigO(divergence(HALF, HALF + d), d**2, d, 0), {d: Interval.open(0, HALF)}),
        Claim("compound-error", BigO((1 + x / n) ** n - exp(x), 1 / n, n, oo), {x: REAL, n: FROM_ONE}),
        Claim("mills-ratio", BigO(erfc(x), exp(-(x**2)) / x, x, oo), {x: POSITIVE}),
    ],
}

NEAR_MISSES = {
    "a constant off by a billionth": [
        Claim(
            "duplication",
            Equal(gamma(x) * gamma(x + HALF), 2 ** (1 - 2 * x + TINY) * sqrt(pi) * gamma(2 * x)),
            {x: POSITIVE},
        ),
        Claim("stirling", Equivalent(factorial(n), (1 + TINY) * STIRLING, n, oo), {n: FROM_ONE}),
        Claim("euler-constant", Tends(harmonic(n) - log(n), EulerGamma + TINY, n, oo), {n: FROM_ONE}),
        Claim("basel", AtMost(Sum(1 / k**2, (k, 1, oo)), pi**2 / 6 - TINY)),
        Claim("gaussian", Equal(Integral(exp(-(x**2) / 2), (x, -oo, oo)), sqrt(2 * pi) + TINY)),
        Claim("dudley", Equal(Integral(sqrt(log(1 / x)), (x, 0, 1)), S(886226925) / 10**9)),
        Claim("pinsker", AtMost((2 + TINY) * (p - q) ** 2, KL), TWO_MEANS),
        Claim("tangent", AtMost(1 + (1 + TINY) * x, exp(x)), {x: REAL}),
        Claim("rademacher", AtMost(cosh(x), exp((HALF - TINY) * x**2)), {x: REAL}),
        Claim("entropy-bound", AtMost(ENTROPY, log(2) - TINY), {p: OPEN_UNIT}),
        Claim(
            "learning-rate", AtMost((2 + TINY) * sqrt(a * b), a / t + b * t), {a: POSITIVE, b: POSITIVE, t: POSITIVE}
        ),
        Claim("peak", AtMost(x * exp(-x), 1 / E - TINY), {x: HALF_LINE}),
    ],
    "a slowly growing factor": [
        Claim("iterated-logarithm", BigO(sqrt(n * log(log(n))), sqrt(n), n, oo), {n: Range(3, oo)}),
        Claim("log-log", BigO(log(n) * log(log(n)), harmonic(n), n, oo), {n: Range(3, oo)}),
        Claim("bonus-sum", BigO(Sum(sqrt(log(n) / k), (k, 1, n)), sqrt(n), n, oo), {n: FROM_ONE}),
        Claim("log-factorial", BigO(log(factorial(n)) - n * log(n) + n, 1, n, oo), {n: FROM_ONE}),
        Claim("tiny-power", BigO(n**TINY, log(n), n, oo), {n: FROM_TWO}),
        Claim("slow-series", BigO(Sum(1 / (k * log(k)), (k, 2, n)), 1, n, oo), {n: FROM_TWO}),
        Claim("slow-vanishing", Tends(log(log(n)) / log(log(log(n))), 1, n, oo), {n: Range(16, oo)}),
        Claim(
            "central-binomial",
            Equivalent(binomial(2 * n, n), 4**n / sqrt(pi * n * log(log(n))), n, oo),
            {n: Range(3, oo)},
        ),
    ],
    "false only at an edge": [
        Claim("geometric", Equal(Sum(p**k, (k, 0, n - 1)), (1 - p**n) / (1 - p)), {p: UNIT, n: FROM_ONE}),
        Claim("strict-log", Less(log(1 + x), x), {x: Interval.open(-1, oo)}),
        Claim("strict-pinsker", Less(2 * (p - q) ** 2, KL), TWO_MEANS),
        Claim("geometric-mean", Equal(Sum(k * p * (1 - p) ** (k - 1), (k, 1, oo)), 1 / p), {p: UNIT}),
        Claim("floor-step", Less(floor(x), x), {x: POSITIVE}),
        Claim("ceiling-step", Equal(ceiling(x), floor(x) + 1), {x: POSITIVE}),
        Claim("gamma-recurrence", Equal(gamma(x + 1), x * gamma(x)), {x: HALF_LINE}),
        Claim("power-vanishes", Tends(p**n, 0, n, oo), {p: UNIT, n: FROM_ONE}),
        Claim("log-below-power", BigO(log(n), n**a, n, oo), {a: HALF_LINE, n: FROM_ONE}),
        Claim("dominant-power", Tends((x**b + x) / x, 1, x, oo), {b: Interval.Lopen(0, 1), x: POSITIVE}),
        Claim("log-quadratic", AtMost(x - x**2, log(1 + x)), {x: Interval(-S(7) / 10, oo)}),
        Claim("exp-quadratic", AtMost(exp(x), 1 + x + x**2), {x: Interval(-oo, S(9) / 5)}),
    ],
    "false only at small integers": [
        Claim("squares-and-powers", AtMost(n**2, 2**n), {n: FROM_ONE}),
        Claim("factorial-beats-power", Less(2**n, factorial(n)), {n: FROM_ONE}),
        Claim("alternating-row", Equal(Sum((-1) ** k * binomial(n, k), (k, 0, n)), 0), {n: FROM_ZERO}),
        Claim(
            "alternating-squares", Equal(Sum((-1) ** k * binomial(n, k) * (n - k) ** 2, (k, 0, n)), 0), {n: FROM_ONE}
        ),
        Claim("harmonic-twice-log", AtMost(harmonic(n), 2 * log(n)), {n: FROM_TWO}),
        Claim("strict-harmonic", Less(harmonic(n), 1 + log(n)), {n: FROM_ONE}),
        Claim("root-falls", NonDecreasing(-(n ** (1 / n)), n), {n: FROM_ONE}),
        Claim("even-subsets", Equal(Sum(binomial(n, 2 * k), (k, 0, n)), 2 ** (n - 1)), {n: FROM_ZERO}),
    ],
    "false only at an extreme scale": [
        Claim("log-below-root", AtMost(log(x), 30 * x ** (S(1) / 100)), {x: POSITIVE}),
        Claim("log-log-bounded", AtMost(log(log(n)), 4), {n: FROM_TWO}),
        Claim("harmonic-bounded", AtMost(harmonic(n), 50), {n: FROM_ONE}),
        Claim("power-below-exponential", AtMost(exp(x / 10**6), 2 + x**10), {x: HALF_LINE}),
        Claim("entropy-slope", AtMost(ENTROPY, 40 * p), {p: OPEN_UNIT}),
        Claim("reverse-pinsker", AtMost(KL, 10**6 * (p - q) ** 2), TWO_MEANS),
        Claim("exponentially-close", Equal(1 + exp(-1000 - x), 1), {x: HALF_LINE}),
        Claim("compound-interest", AtMost((1 + 1 / n) ** n, E - S(1) / 10**12), {n: FROM_ONE}),
    ],
    "a slip of the pen": [
        Claim("pascal", Equal(binomial(n, k), binomial(n - 1, k - 1) + binomial(n - 1, k + 1)), CHOICE),
        Claim(
            "hockey-stick", Equal(Sum(binomial(i, k), (i, k, n)), binomial(n, k + 1)), {k: FROM_ZERO, n: Range(k, oo)}
        ),
        Claim("sauer", AtMost(Sum(binomial(n, i), (i, 0, k)), (2 * n / k) ** k), CHOICE),
        Claim("robbins", AtMost(factorial(n), STIRLING * exp(1 / (12 * n + 1))), {n: FROM_ONE}),
        Claim("wendel", AtMost(gamma(x + s) / gamma(x), x**s), {x: POSITIVE, s: Interval(0, 2)}),
        Claim("gamma-ratio", Equivalent(gamma(x + a) / gamma(x), x ** (a - 1), x, oo), {a: POSITIVE, x: POSITIVE}),
        Claim("step-sizes", AtMost(Sum(1 / sqrt(k), (k, 1, n)), 2 * sqrt(n) - S(7) / 5), {n: FROM_ONE}),
        Claim("square-tail", AtMost(Sum(1 / k**2, (k, n, oo)), 1 / n), {n: FROM_ONE}),
        Claim("exponential-tail", AtMost(Sum(exp(-a * k), (k, 0, oo)), 1 / a), {a: POSITIVE}),
        Claim(
            "beta-function",
            Equal(Integral(x**a * (1 - x) ** b, (x, 0, 1)), gamma(a + 1) * gamma(b + 1) / gamma(a + b + 1)),
            {a: POSITIVE, b: POSITIVE},
        ),
        Claim("gaussian-tail", AtMost(GAUSSIAN_TAIL, exp(-(x**2) / 2) / 2), {x: REAL}),
        Claim("singular-integral", Equal(Integral(x ** (-S(100) / 101), (x, 0, 1)), 100)),
        Claim("batches", Equal(ceiling(n / k), floor((n + k) / k)), {n: FROM_ZERO, k: FROM_ONE}),
        Claim("floor-half", AtMost(x / 2, floor(x)), {x: HALF_LINE}),
        Claim("hoeffding-lemma", AtMost(log(1 - p + p * exp(t)) - t * p, t**2 * p * (1 - p) / 2), {p: UNIT, t: REAL}),
        Claim("chernoff", AtMost(exp(d) / (1 + d) ** (1 + d), exp(-(d**2) / 3)), {d: HALF_LINE}),
        Claim("refined-pinsker", AtMost((p - q) ** 2 / (2 * q), KL), TWO_MEANS),
        Claim("symmetric-divergence", Equal(KL, divergence(q, p)), TWO_MEANS),
        Claim("root-of-square", Equal(sqrt(x**2), x), {x: REAL}),
        Claim("divergence-grows", NonDecreasing(KL, q), TWO_MEANS),
        Claim("bonus-shrinks", NonDecreasing(-log(x) / x, x), {x: Interval(S(27) / 10, oo)}),
        Claim("local-divergence", BigO(divergence(HALF, HALF + d), d**3, d, 0), {d: Interval.open(0, HALF)}),
    ],
}
