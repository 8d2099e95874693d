"""The functions on which calculus works: a few primitives, and formulas that reduce the others to them."""

from collections.abc import Callable
from functools import partial

import sympy as sp

_gamma = partial(sp.gamma, evaluate=False)
"""Left to itself, SymPy would write out the factorial of a literal 10^12."""

PRIMITIVES = {
    sp.exp: "exp",
    sp.log: "log",
    sp.sin: "sin",
    sp.cos: "cos",
    sp.atan: "atan",
    sp.erf: "erf",
    sp.erfc: "erfc",
    sp.gamma: "gamma",
    sp.loggamma: "lgamma",
    sp.LambertW: "lambertw",
    sp.zeta: "zeta",
}
"""By their names in Arb."""

WITH_ORDER = {sp.polygamma: "polygamma", sp.lowergamma: "gamma_lower", sp.uppergamma: "gamma_upper"}

REDUCTIONS: dict[tuple[type, int], Callable[..., sp.Expr]] = {
    (sp.tan, 1): lambda x: sp.sin(x) / sp.cos(x),
    (sp.cot, 1): lambda x: sp.cos(x) / sp.sin(x),
    (sp.sec, 1): lambda x: 1 / sp.cos(x),
    (sp.csc, 1): lambda x: 1 / sp.sin(x),
    (sp.asin, 1): lambda x: 2 * sp.atan(x / (1 + sp.sqrt(1 - x**2))),
    (sp.acos, 1): lambda x: sp.pi / 2 - sp.asin(x),
    (sp.acot, 1): lambda x: sp.atan(1 / x),
    (sp.sinh, 1): lambda x: (sp.exp(x) - sp.exp(-x)) / 2,
    (sp.cosh, 1): lambda x: (sp.exp(x) + sp.exp(-x)) / 2,
    (sp.tanh, 1): lambda x: 1 - 2 / (1 + sp.exp(2 * x)),
    (sp.coth, 1): lambda x: 1 + 2 / (sp.exp(2 * x) - 1),
    (sp.sech, 1): lambda x: 1 / sp.cosh(x),
    (sp.csch, 1): lambda x: 1 / sp.sinh(x),
    (sp.asinh, 1): lambda x: sp.log(x + sp.sqrt(x**2 + 1)),
    (sp.acosh, 1): lambda x: sp.log(x + sp.sqrt(x**2 - 1)),
    (sp.atanh, 1): lambda x: (sp.log(1 + x) - sp.log(1 - x)) / 2,
    (sp.factorial, 1): lambda x: _gamma(x + 1),
    (sp.beta, 2): lambda x, y: _gamma(x) * _gamma(y) / _gamma(x + y),
    (sp.binomial, 2): lambda x, k: sp.ff(x, k, evaluate=False) / _gamma(k + 1),
    (sp.FallingFactorial, 2): lambda x, k: sp.rf(x - k + 1, k, evaluate=False),
    (sp.RisingFactorial, 2): lambda x, k: _gamma(x + k) / _gamma(x),
    (sp.harmonic, 1): lambda x: sp.polygamma(0, x + 1) + sp.EulerGamma,
    (sp.ceiling, 1): lambda x: -sp.floor(-x, evaluate=False),
    (sp.frac, 1): lambda x: x - sp.floor(x),
    (sp.Mod, 2): lambda x, y: x - y * sp.floor(x / y),
    (sp.Abs, 1): lambda x: x * sp.sign(x, evaluate=False),
    (sp.Heaviside, 2): lambda x, at_zero: sp.Piecewise((0, x < 0), (1, x > 0), (at_zero, True)),
    (sp.UnevaluatedExpr, 1): lambda x: x,
    (sp.re, 1): lambda x: x,
}
"""Each holds wherever its right side is analytic."""
