"""Terms that bind a variable: sums, products, integrals, means and derivatives."""

import sympy as sp

from verify.errors import Unsupported
from verify.numerics.arithmetic import multiply, tidy, whole
from verify.numerics.evaluation import Compiled, along, evaluate


def compile_binder(term: sp.Expr) -> Compiled:
    def run(env):
        if not isinstance(term, sp.Sum | sp.Product):
            raise Unsupported(type(term).__name__)
        *inner, (index, lower, upper) = term.limits
        if term.limits[-1].has(sp.oo):
            raise Unsupported("an infinite range")
        first, last = whole(evaluate(lower, env)), whole(evaluate(upper, env))
        if first is None or last is None or not -1 <= last - first < 200_000:
            raise Unsupported("this range")
        at = along(term.func(term.function, *inner) if inner else term.function, index, env)
        total = int(isinstance(term, sp.Product))
        for k in range(first, last + 1):
            total = multiply(total, at(k)) if isinstance(term, sp.Product) else tidy(total + at(k))
        return total

    return run
