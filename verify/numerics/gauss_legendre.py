"""Arb's adaptive quadrature, made safe for integrands that raise."""

from flint import acb, arb

from verify.errors import Unresolved
from verify.numerics.balls import Number
from verify.numerics.ends import DEEPEST_CUT
from verify.numerics.holomorphic import Holomorphic

_VALUES_PER_BIT = 400


def gauss_legendre(function: Holomorphic, lower: Number, upper: Number, tolerance: arb, bits: int) -> arb:
    """The integral to `tolerance` or to `bits` bits, or a wider ball if the work runs out.

    python-flint keeps calling an integrand that has raised, and buries the exception under `SystemError`s. So any
    exception, an interrupt included, is held while zeros bring Arb to a quick end, and is then raised again.
    """
    held: list[BaseException] = []

    def holding(box: acb, analytic: bool) -> acb:
        try:
            return acb(0) if held else function(box, analytic)
        except BaseException as error:
            held.append(error)
            return acb(0)

    try:
        value = acb.integral(
            holding,
            acb(lower),
            acb(upper),
            rel_tol=arb(2) ** -(bits + 8),
            abs_tol=tolerance,
            eval_limit=_VALUES_PER_BIT * bits,
            depth_limit=4 * DEEPEST_CUT,
            use_heap=True,
        )
    except SystemError as error:  # An interrupt can arrive just before the inner `try`.
        held.append(error)
    if held:
        cause = held[0]
        while isinstance(cause, SystemError) and cause.__cause__ is not None:
            cause = cause.__cause__
        raise cause
    if not value.is_finite():
        raise Unresolved("an integrand that may be singular inside its range")
    return value.real
