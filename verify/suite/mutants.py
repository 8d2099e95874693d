"""Small changes to a statement, each of the kind that a slip of the pen makes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from sympy import Expr, Pow, Product, Rational, Sum, Symbol, oo, preorder_traversal

from verify.claims import (
    And,
    Asymptotic,
    AtMost,
    BigO,
    Claim,
    Comparison,
    Domain,
    Eventually,
    Family,
    Iff,
    Less,
    LiminfAtLeast,
    LimsupAtMost,
    NonDecreasing,
    Statement,
)
from verify.claims.domain import spans
from verify.errors import InputError
from verify.terms import substitute

_PERCENT = Rational(1, 100)
_ONE_SIDED = AtMost | Less | LimsupAtMost | LiminfAtLeast
_Mutation = Callable[[Statement, list[Symbol]], list[Statement]]


def mutants(claim: Claim) -> Iterator[tuple[str, Claim]]:
    """Each conjunct, changed in each way that applies. Names are `constant`, or `constant.2` in a second conjunct."""
    parts = claim.statement.conjuncts()
    for number, part in enumerate(parts, 1):
        for kind, mutation in _MUTATIONS.items():
            name = f"{kind}.{number}" if len(parts) > 1 else kind
            changed = [each for each in _inside(part, mutation, _indices(part, claim.given)) if each != part]
            try:
                mutant = changed and replace(claim, id=f"{claim.id}~{name}", statement=And(*changed), finding=None)
            except InputError:
                continue  # The change made the sides identical, or a term undefined.
            if mutant:
                yield name, mutant


def _indices(statement: Statement, given: Mapping[Symbol, Domain]) -> list[Symbol]:
    """Shifting a limit's own variable changes nothing, so it is not an index."""
    own = statement.var if isinstance(statement, Asymptotic | Eventually) else None
    return [
        symbol
        for symbol, domain in given.items()
        if symbol != own and not isinstance(domain, Family) and all(span.integer for span in spans(domain))
    ]


def _inside(statement: Statement, mutation: _Mutation, indices: list[Symbol]) -> list[Statement]:
    if isinstance(statement, Eventually):
        return [replace(statement, statement=each) for each in _inside(statement.statement, mutation, indices)]
    if isinstance(statement, Iff):
        return [replace(statement, second=each) for each in mutation(statement.second, indices)]
    return mutation(statement, indices)


def _constant(statement: Statement, _: list[Symbol]) -> list[Statement]:
    """The right side off by 1%, in the direction that tightens an inequality."""
    if (
        not isinstance(statement, Comparison | Asymptotic)
        or isinstance(statement, BigO)
        or statement.right in (oo, -oo)
    ):
        return []
    right = statement.right
    if not isinstance(statement, _ONE_SIDED):
        return [replace(statement, right=right * (1 + _PERCENT) if right != 0 else _PERCENT)]
    shift = _PERCENT * abs(right) if right != 0 and statement.left != 0 else _PERCENT
    return [replace(statement, right=right + shift if isinstance(statement, LiminfAtLeast) else right - shift)]


def _exponent(statement: Statement, _: list[Symbol]) -> list[Statement]:
    if isinstance(statement, BigO):
        small = 1 / statement.var if statement.point in (oo, -oo) else statement.var - statement.point
        return [
            replace(statement, right=statement.right * (small if statement.point == oo else abs(small)) ** _PERCENT)
        ]

    def moved(side: Expr, way: int) -> Expr:
        for node in preorder_traversal(side):
            if isinstance(node, Pow) and node.exp != -1 and not node.base.is_number:
                # A fractional power would be undefined on a negative base, and be rejected for the wrong reason.
                step = 1 if node.exp.is_Integer else _PERCENT
                return side.xreplace({node: node.base ** (node.exp + way * step)})
        return side

    return _on_one_side(statement, moved)


def _index(statement: Statement, indices: list[Symbol]) -> list[Statement]:
    def moved(side: Expr, way: int) -> Expr:
        for node in preorder_traversal(side):
            if isinstance(node, Sum | Product):
                *inner, (index, lower, upper) = node.limits
                limits = (index, lower + 1, upper) if way > 0 else (index, lower, upper - 1)
                return side.xreplace({node: node.func(node.function, *inner, limits)})
        shifted = [symbol for symbol in indices if symbol in side.free_symbols]
        return substitute(side, {shifted[-1]: shifted[-1] + way}) if shifted else side

    return _on_one_side(statement, moved)


def _on_one_side(statement: Statement, moved: Callable[[Expr, int], Expr]) -> list[Statement]:
    """Only one of the two ways tightens an inequality, so its mutant asserts both."""
    if not isinstance(statement, Comparison | Asymptotic):
        return []
    ways = (1, -1) if isinstance(statement, _ONE_SIDED) else (1,)
    if moved(statement.right, 1) != statement.right:
        return [replace(statement, right=moved(statement.right, way)) for way in ways]
    return [replace(statement, left=moved(statement.left, way)) for way in ways]


def _direction(statement: Statement, _: list[Symbol]) -> list[Statement]:
    match statement:
        case AtMost() | Less() | BigO():
            return [replace(statement, left=statement.right, right=statement.left)]
        case LimsupAtMost() | LiminfAtLeast():
            other = LiminfAtLeast if isinstance(statement, LimsupAtMost) else LimsupAtMost
            return [other(statement.left, statement.right, statement.var, statement.point)]
        case NonDecreasing():
            return [replace(statement, term=-statement.term)]
    return []


_MUTATIONS: dict[str, _Mutation] = {
    "constant": _constant,
    "exponent": _exponent,
    "index": _index,
    "direction": _direction,
}
