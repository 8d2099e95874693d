"""Build terms without letting SymPy write out a number such as 2**(10**10), which no timer could interrupt."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import sympy
from sympy import Expr, Pow, Symbol, postorder_traversal

from verify.methods.algebra.effort import GaveUp
from verify.terms import build, substitute

MOST_COUNTED = 2000
_COUNTING = (
    sympy.gamma,
    sympy.loggamma,
    sympy.polygamma,
    sympy.beta,
    sympy.zeta,
    sympy.factorial,
    sympy.binomial,
    sympy.harmonic,
    sympy.RisingFactorial,
    sympy.FallingFactorial,
)


def rebuilt(node: Expr, arguments: Sequence[Expr]) -> Expr:
    _refuse_large(node, arguments)
    return build(node.func, arguments)


def put(term: Expr, values: Mapping[Symbol, Expr | int]) -> Expr:
    """`substitute`, or give up."""
    for node in _steep_nodes(term) if values else ():
        if not node.free_symbols.isdisjoint(values):
            _refuse_large(node, [substitute(argument, values) for argument in node.args])
    return substitute(term, values)


@lru_cache(maxsize=5000)
def _steep_nodes(term: Expr) -> tuple[Expr, ...]:
    """The innermost first, so that each is checked before it is built as part of another."""
    nodes = dict.fromkeys(postorder_traversal(term))
    return tuple(node for node in nodes if isinstance(node, _COUNTING) or (node.is_Pow and not _is_small(node.exp)))


def _is_small(number: Expr) -> bool:
    return bool(number.is_Rational and abs(number) <= MOST_COUNTED)


def is_too_large(node: Expr, arguments: Sequence[Expr]) -> bool:
    """Whether this function of these arguments holds a number that is too long to write out."""
    if isinstance(node, Pow):
        risky = arguments[1:] if abs(arguments[0].as_coeff_Mul()[0]) not in (0, 1) or arguments[0].is_Pow else ()
    else:
        risky = arguments if isinstance(node, _COUNTING) else ()
    return any(each.is_Rational and not _is_small(each) for each in risky)


def _refuse_large(node: Expr, arguments: Sequence[Expr]) -> None:
    if is_too_large(node, arguments):
        raise GaveUp
