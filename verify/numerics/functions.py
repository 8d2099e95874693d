"""Which SymPy constants and functions have values, and where each is computed."""

from collections.abc import Callable

import sympy as sp
from flint import arb

from verify.numerics import elementary, special
from verify.numerics.arithmetic import absolute, divide, reciprocal
from verify.numerics.balls import Number

CONSTANTS: dict[sp.Expr, Callable[[], arb]] = {
    sp.pi: arb.pi,
    sp.E: arb.const_e,
    sp.EulerGamma: arb.const_euler,
    sp.Catalan: arb.const_catalan,
    sp.GoldenRatio: lambda: (1 + arb(5).sqrt()) / 2,
}


def _circular(sin: elementary.Unary, cos: elementary.Unary) -> dict[type, Callable[..., Number]]:
    return {
        sp.sin: sin,
        sp.cos: cos,
        sp.tan: lambda x: divide(sin(x), cos(x)),
        sp.cot: lambda x: divide(cos(x), sin(x)),
        sp.sec: lambda x: reciprocal(cos(x)),
        sp.csc: lambda x: reciprocal(sin(x)),
    }


OF_PI_TIMES = _circular(elementary.sin_pi, elementary.cos_pi)
"""The circular functions of π·x, as functions of x."""

FUNCTIONS: dict[type, Callable[..., Number]] = {
    **_circular(elementary.sin, elementary.cos),
    sp.exp: elementary.exp,
    sp.log: elementary.log,
    sp.asin: elementary.asin,
    sp.acos: elementary.acos,
    sp.atan: elementary.atan,
    sp.acot: elementary.acot,
    sp.sinh: elementary.sinh,
    sp.cosh: elementary.cosh,
    sp.tanh: elementary.tanh,
    sp.coth: lambda x: reciprocal(elementary.tanh(x)),
    sp.sech: lambda x: reciprocal(elementary.cosh(x)),
    sp.csch: lambda x: reciprocal(elementary.sinh(x)),
    sp.asinh: elementary.asinh,
    sp.acosh: elementary.acosh,
    sp.atanh: elementary.atanh,
    sp.acoth: lambda x: elementary.atanh(reciprocal(x)),
    sp.erf: elementary.erf,
    sp.erfc: elementary.erfc,
    sp.erfinv: elementary.erfinv,
    sp.floor: elementary.floor,
    sp.ceiling: elementary.ceiling,
    sp.frac: elementary.frac,
    sp.Mod: elementary.modulo,
    sp.Abs: absolute,
    sp.sign: lambda x: elementary.step(x, -1, 0, 1),
    sp.Heaviside: lambda x, at_zero: elementary.step(x, 0, at_zero, 1),
    sp.KroneckerDelta: lambda x, y: elementary.step(x - y, 0, 1, 0),
    sp.Max: elementary.maximum,
    sp.Min: elementary.minimum,
    sp.gamma: special.gamma,
    sp.loggamma: special.loggamma,
    sp.factorial: lambda x: special.gamma(x + 1),
    sp.binomial: special.binomial,
    sp.RisingFactorial: special.rising,
    sp.FallingFactorial: special.falling,
    sp.beta: special.beta,
    sp.betainc: special.incomplete_beta,
    sp.lowergamma: special.lower_gamma,
    sp.uppergamma: special.upper_gamma,
    sp.polygamma: special.polygamma,
    sp.zeta: special.zeta,
    sp.harmonic: special.harmonic,
    sp.LambertW: special.lambert_w,
    sp.Ei: special.exponential_integral,
    sp.re: lambda x: x,
    sp.im: lambda _: 0,
    sp.UnevaluatedExpr: lambda x: x,
}
