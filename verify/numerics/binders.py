"""Terms that bind a variable: sums, products, integrals, means and derivatives."""

from functools import lru_cache

import sympy as sp
from flint import arb

from verify.errors import Unresolved, Unsupported
from verify.numerics.arithmetic import EXACT_BITS, magnitude, tidy, whole
from verify.numerics.balls import Number
from verify.numerics.differentiation import derivative
from verify.numerics.evaluation import CACHED_TERMS, Environment, evaluate
from verify.numerics.quadrature import integrate
from verify.numerics.rewriting import outermost, written_out
from verify.numerics.summation import multiplied, summed
from verify.terms import Mean


def evaluate_binder(term: sp.Expr, env: Environment) -> Number:
    if isinstance(term, Mean):
        return evaluate(written_out(term, env[term.distribution]), env)
    if isinstance(term, sp.Subs):
        point = {variable: evaluate(value, env) for variable, value in zip(term.variables, term.point, strict=True)}
        return evaluate(term.expr, {**env, **point})
    if isinstance(term, sp.Derivative):
        body, variable, count = _last_derivative(term)
        return derivative(body, variable, _integer(count, env, "the order of a Derivative"), env)
    body, variable, lower, upper = outermost(term)
    if isinstance(term, sp.Integral):
        return integrate(body, variable, lower, upper, env)
    kind = type(term).__name__
    if lower == sp.oo or upper == -sp.oo:
        raise Unsupported(f"a {kind} over a reversed range")
    first = None if lower == -sp.oo else _integer(lower, env, f"a limit of a {kind}")
    last = None if upper == sp.oo else _integer(upper, env, f"a limit of a {kind}")
    if first is not None and last is not None and last < first - 1:
        raise Unsupported(f"a {kind} over a reversed range")
    return tidy((summed if isinstance(term, sp.Sum) else multiplied)(body, variable, first, last, env))


@lru_cache(CACHED_TERMS)
def _last_derivative(term: sp.Derivative) -> tuple[sp.Expr, sp.Symbol, sp.Expr]:
    *earlier, (variable, count) = term.variable_count
    if not isinstance(variable, sp.Symbol):
        raise Unsupported("a Derivative in anything but a symbol")
    return sp.Derivative(term.expr, *earlier) if earlier else term.expr, variable, count


def _integer(term: sp.Expr, env: Environment, role: str) -> int:
    value = evaluate(term, env)
    if (count := whole(value)) is not None:
        return count
    if magnitude(value) > EXACT_BITS:
        raise Unsupported(f"{role} with more than {EXACT_BITS} bits")
    if isinstance(value, arb) and value.contains_integer():
        raise Unresolved(f"{role} that may not be an integer")
    raise Unsupported(f"{role} that is not an integer")
