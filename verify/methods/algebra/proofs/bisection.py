"""A strict sign on a compact box, by ball arithmetic on smaller and smaller boxes."""

from collections.abc import Iterator

from flint import arb, fmpq
from sympy import Derivative, Expr, Integral, Product, Sum, Symbol

from verify.errors import EvaluationError
from verify.methods.algebra.bounds import ABOVE, BELOW
from verify.methods.algebra.facts import Facts
from verify.methods.algebra.polynomials import exact
from verify.methods.algebra.proofs.goal import Goal, Reduction
from verify.methods.algebra.signs import ZERO
from verify.numerics.balls import precision
from verify.numerics.evaluation import evaluate

_MOST_SYMBOLS, _MOST_BOXES, _FINEST, _BITS = 3, 1500, 14, 64
_BOXES_PER_STEP = 8
_Box = tuple[tuple[fmpq, fmpq], ...]


def by_bisection(goal: Goal) -> Iterator[Reduction]:
    facts, term = goal.facts, goal.facts.reduce(goal.term)
    symbols = [symbol for symbol in facts.symbols if symbol in term.free_symbols]
    if len(goal.wanted - ZERO) != 1 or not 0 < len(symbols) <= _MOST_SYMBOLS:
        return
    ranges = [[_end(symbol, side, facts) for side in (BELOW, ABOVE)] for symbol in symbols]
    if term.has(Sum, Product, Integral, Derivative) or any(end is None for ends in ranges for end in ends):
        return
    signed, box = min(goal.wanted - ZERO) * term, tuple((lower, upper) for lower, upper in ranges)
    if count := facts.remembered(("bisected", signed), lambda: _boxes_needed(signed, symbols, box, facts)):
        yield Reduction(f"enclose {term} on {count} boxes that cover the domain", ())


def _end(symbol: Symbol, side: int, facts: Facts) -> fmpq | None:
    """A number beyond which the symbol does not go on this side."""
    ends = []
    for bound in (bound for bound in facts.bounds.get(symbol, ()) if bound.side == side):
        if bound.value.is_Rational:
            ends.append(exact(bound.value))
        elif bound.value.is_Symbol and (further := _end(bound.value, side, facts)) is not None:
            ends.append(further)
    return (max if side == BELOW else min)(ends, default=None)


def _boxes_needed(term: Expr, symbols: list[Symbol], whole: _Box, facts: Facts) -> int:
    """0 if the term is not shown to be positive."""
    pending, count = [(whole, 0)], 0
    while pending:
        box, depth = pending.pop()
        count += 1
        facts.effort.spend(count % _BOXES_PER_STEP == 0)
        if _is_positive(term, symbols, box):
            continue
        if depth >= _FINEST * len(box) or count > _MOST_BOXES:
            return 0
        at = depth % len(box)
        lower, upper = box[at]
        for half in ((lower, (lower + upper) / 2), ((lower + upper) / 2, upper)):
            pending.append(((*box[:at], half, *box[at + 1 :]), depth + 1))
    return (count + 1) // 2


def _is_positive(term: Expr, symbols: list[Symbol], box: _Box) -> bool:
    with precision(_BITS):
        balls = {symbol: arb(lower).union(arb(upper)) for symbol, (lower, upper) in zip(symbols, box, strict=True)}
        try:
            return bool(evaluate(term, balls) > 0)
        except EvaluationError:
            return False
