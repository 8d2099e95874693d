"""A real term continued to complex boxes, in the form that Arb's quadrature asks for."""

from collections.abc import Callable

import sympy as sp
from flint import acb, arb, fmpq

from verify.errors import Undefined, Unresolved, Unsupported
from verify.numerics.arithmetic import hull, is_wide, sign
from verify.numerics.balls import Number
from verify.numerics.evaluation import Environment, along
from verify.numerics.lifting import Arithmetic, Lifter, lift
from verify.numerics.rewriting import opened, outermost
from verify.numerics.special import incomplete_beta
from verify.numerics.work import WORK

Holomorphic = Callable[[acb, bool], acb]

_NOT_FINITE = acb(arb.nan(), arb.nan())
_SMALL_POWER = 8
_HUGE_EXPONENT = 2**20
_INNER_STRIPS = 8
_RIGHT_HALF_PLANE = ("lgamma", "gamma_lower", "gamma_upper")


def holomorphic(term: sp.Expr, variable: sp.Symbol, env: Environment) -> Holomorphic:
    """A function of a box and of Arb's `analytic` flag.

    With the flag, the result is finite only if the term is analytic on the whole box. Without it, a real box gets
    its real enclosure across kinks and jumps too, and raises `Undefined` if the term has a value nowhere in it.
    Parts without the variable are evaluated once, at the precision of this call.
    """
    term = opened(term, variable, env)
    continued, real = lift(term, variable, env, _Boxes()), along(term, variable, env)

    def at(box: acb, analytic: bool) -> acb:
        WORK.spend(1)
        try:
            return continued(box)
        except (Unresolved, Undefined):
            if analytic or not box.imag.is_zero():
                return _NOT_FINITE
        try:
            return acb(real(box.real))
        except Unresolved:
            return _NOT_FINITE

    return at


def _finite(value: acb) -> acb:
    """Checked at once, because a bounded function of a pole would look finite."""
    if value.is_finite():
        return value
    raise Unresolved("a box that may hold a singularity")


def _exp(box: acb) -> acb:
    """Arb rounds the ends of a wide ball to 30 bits, which a huge exponent cannot afford."""
    real = box.real
    if real.rad() < _HUGE_EXPONENT < abs(real):
        return _finite(real.mid().exp() * (box - real.mid()).exp())
    return _finite(box.exp())


class _Boxes(Arithmetic[acb]):
    """Branch cuts are always refused, so a finite value on the real line is the term's real value."""

    def add(self, first: acb, second: acb) -> acb:
        return first + second

    def multiply(self, first: acb, second: acb) -> acb:
        return first * second

    def constant(self, number: Number) -> acb:
        return acb(number)

    def power(self, base: acb, exponent: Number) -> acb:
        if not isinstance(exponent, int):
            return _finite(base.pow(acb(exponent), analytic=True))
        if exponent < 0:
            base, exponent = _finite(1 / base), -exponent
        if exponent <= _SMALL_POWER:
            return base if exponent == 1 else base**exponent
        # Repeated squaring widens a box at every step.
        if base.real > 0:
            return _exp(base.log() * exponent)
        if base.real < 0:
            return self.power(-base, exponent) * (-1 if exponent % 2 else 1)
        disc = arb(0, 1) * base.abs_upper() ** exponent
        return _finite(acb(disc, 0 if base.imag.is_zero() else disc))

    def log_of_one_plus(self, offset: acb) -> acb:
        return offset.log1p() if offset.abs_upper() < 2**-8 else self.call("log", 1 + offset)

    def power_of_one_plus(self, offset: acb, exponent: Number) -> acb:
        if offset.abs_upper() < 2**-8:
            return _exp(offset.log1p() * exponent)
        return self.power(1 + offset, exponent)

    def call(self, name: str, argument: acb, *orders: Number) -> acb:
        if name == "exp":
            return _exp(argument)
        if name == "log":
            return _finite(argument.log(analytic=True))
        if name == "beta_lower":
            return self._incomplete_beta(argument, *orders)
        if (
            (name in _RIGHT_HALF_PLANE and not argument.real > 0)
            or (name == "lambertw" and not argument.real > -arb(-1).exp())
            or (name == "atan" and not (argument.real != 0 or abs(argument.imag) < 1))
        ):
            raise Unresolved(f"a box that may meet the branch cut of {name}")
        return _finite(getattr(argument, name)(*map(acb, orders)))

    def _incomplete_beta(self, box: acb, first: Number, second: Number) -> acb:
        """Its value at a real centre, plus the step from there times every slope on the way."""
        if not 0 < box.real < 1:
            raise Unresolved("a box that may meet the branch cuts of betainc")
        centre = box.real.mid()
        way = box.union(acb(centre))
        slope = self.power(way, first - 1) * self.power(1 - way, second - 1)
        return _finite(incomplete_beta(first, second, 0, centre) + (box - centre) * slope)

    def sign(self, value: acb) -> int:
        if value.real != 0 or value.is_zero():
            return sign(value.real)
        raise Unresolved("a box that may hold a kink")

    def floor(self, value: acb) -> acb:
        return _finite(value.real_floor(analytic=True))

    def integral(self, term: sp.Integral, lifter: Lifter[acb]) -> Callable[[acb], acb]:
        """Only a bound, which also shows analyticity. Values come from the real evaluator."""
        body, inner, *limits = outermost(term)
        if term.limits[-1].has(sp.oo, -sp.oo):
            raise Unsupported("an inner Integral over an infinite range")
        lower, upper = map(lifter.lift, limits)
        position = acb(0)
        integrand = Lifter(self, lifter.env, {**lifter.variables, inner: lambda _: position}).lift(body)
        strips = [hull(fmpq(k, _INNER_STRIPS), fmpq(k + 1, _INNER_STRIPS)) for k in range(_INNER_STRIPS)]

        def bound(box: acb) -> acb:
            nonlocal position
            if box.imag.is_zero() and not is_wide(box.real):
                raise Unresolved("a point, at which a bound is too crude")
            WORK.spend(_INNER_STRIPS)
            start, total = lower(box), acb(0)
            length = upper(box) - start
            for strip in strips:
                position = start + length * strip
                total += integrand(box)
            return total * length / _INNER_STRIPS

        return bound
