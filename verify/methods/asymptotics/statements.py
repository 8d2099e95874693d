"""Decide an asymptotic statement from the expansions of its sides, in each case of the parameters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import sympy as sp
from sympy import Dummy, Expr, S, Symbol, oo

from verify.claims import (
    Asymptotic,
    AtMost,
    BigO,
    Comparison,
    Domain,
    Equal,
    Equivalent,
    Eventually,
    Hint,
    Iff,
    Less,
    LiminfAtLeast,
    NonDecreasing,
    Statement,
    Tends,
)
from verify.claims.domain import Span, spans
from verify.methods.algebra import Facts, Proof, prove
from verify.methods.asymptotics.expander import Expander
from verify.methods.asymptotics.scale import ORDERS, Cancelled, NeverDefined, OutOfReach, Scale, Undetermined
from verify.methods.asymptotics.sums import is_smooth
from verify.methods.landmarks import zeros
from verify.methods.problem import Splits, domain_symbols
from verify.methods.solving import solutions
from verify.terms import substitute

_DEEPEST_SPLIT = 4
_LARGE = S(1000)


@dataclass(frozen=True)
class Disproof:
    """`instead` is the contrary limit that was proved, for balls to confirm. It is None if the term is undefined."""

    reason: str
    instead: Statement | None
    steps: tuple[str, ...]


@dataclass(frozen=True)
class _Found:
    """`limit` is that of the left side, or of the ratio of the sides; for `Eventually`, the sign of right − left."""

    holds: bool
    limit: Expr | None
    shown: str


@dataclass(frozen=True)
class _Path:
    """The variable as a term in t → ∞: one side of the point, or the even or the odd integers."""

    t: Symbol
    value: Expr
    integer: bool

    def __str__(self) -> str:
        return str(self.value.xreplace({self.t: Symbol("t")}))


def prove_limit(
    statement: Asymptotic | Eventually,
    given: Mapping[Symbol, Domain],
    where: Sequence[Statement],
    hints: Sequence[Hint],
    splits: Splits,
) -> Proof | None:
    variable, whole = statement.var, Facts.of(given, where)
    moving = {variable}
    for symbol, domain in given.items():
        moving |= {symbol} if domain_symbols(domain) & moving else set()
    if isinstance(statement, Eventually):
        far = _near_point(statement)
        if proof := prove(statement.statement, whole.assume(far), hints):
            return replace(proof, steps=(f"It holds wherever {far}.", *proof.steps))
    if len(moving & statement.free_symbols) > 1:
        return None
    fixed = Facts.of(
        {symbol: domain for symbol, domain in given.items() if symbol not in moving},
        [hypothesis for hypothesis in where if not hypothesis.free_symbols & moving],
    )
    steps: list[str] = []
    sides = _sides(statement, whole)
    if len(sides) > 1 and isinstance(statement, Eventually) and isinstance(statement.statement, NonDecreasing):
        return None  # −1/x rises on each side of 0, but not across it.
    for side in sides:
        for path in _paths(statement, given[variable], side):
            try:
                for labels, found in _by_cases(statement, path, fixed, steps, splits):
                    if not found.holds:
                        return None
                    case = f"where {' and '.join(labels)}, " * bool(labels)
                    steps.append(f"With {variable} = {path} and t → ∞, {case}{found.shown}.")
            except OutOfReach:
                return None
    return Proof(tuple(dict.fromkeys(steps)), splits) if steps else None


def disprove_limit(
    statement: Asymptotic | Eventually, printed: Statement, domain: Domain, side: int
) -> Disproof | None:
    """For a statement in its variable alone. `printed` is the same one before its parameters were written in."""
    for path in _paths(statement, domain, side):
        steps: list[str] = []
        try:
            ((_, found),) = _by_cases(statement, path, Facts.of({}), steps, {}, depth=0)
        except NeverDefined:
            return Disproof(f"a term is undefined for every {statement.var} near the limit", None, ())
        except OutOfReach:
            continue
        if not found.holds and found.limit is not None:
            assert isinstance(printed, Asymptotic | Eventually)
            instead = _contrary(printed, found.limit)
            if path.integer and path.value not in (path.t, -path.t):
                along = substitute(path.value, {path.t: -side * statement.var})
                instead = _along(instead, along)
            steps.append(f"With {statement.var} = {path} and t → ∞, {found.shown}.")
            return Disproof(_reason(printed, found.limit), instead, tuple(dict.fromkeys(steps)))
    return None


def _along(statement: Asymptotic | Eventually, value: Expr) -> Asymptotic | Eventually:
    """The statement along a subsequence."""

    def moved(term: Expr) -> Expr:
        return substitute(term, {statement.var: value})

    if isinstance(statement, Eventually):
        return replace(statement, statement=statement.statement.map(moved))
    return replace(statement, left=moved(statement.left))


def _contrary(statement: Asymptotic | Eventually, limit: Expr) -> Asymptotic | Eventually:
    if isinstance(statement, Eventually):
        inner = statement.statement
        assert isinstance(inner, Comparison)
        sides = (inner.left, inner.right)
        return replace(statement, statement=Less(*sides) if limit > 0 else (Less if limit else Equal)(*sides[::-1]))
    term = statement.left / statement.right if isinstance(statement, Equivalent | BigO) else statement.left
    return Tends(term, limit, statement.var, statement.point)


def _reason(statement: Asymptotic | Eventually, limit: Expr) -> str:
    if isinstance(statement, Eventually):
        return f"the left side is eventually {('above', 'equal to', 'below')[limit + 1]} the right"
    subject = "ratio of the sides" if isinstance(statement, Equivalent | BigO) else "left side"
    return f"the {subject} is proved to tend to {str(limit).replace('oo', '∞')}"


def _near_point(statement: Eventually) -> Statement:
    if statement.point in (oo, -oo):
        return AtMost(_LARGE, sp.sign(statement.point) * statement.var)
    return AtMost(statement.var, statement.point + 1 / _LARGE)


def _sides(statement: Asymptotic | Eventually, facts: Facts) -> list[int]:
    if statement.point in (oo, -oo):
        return [-1 if statement.point == oo else 1]
    offset = statement.var - statement.point
    return [side for side in (1, -1) if not facts.assume(Less(0, side * offset)).contradictory]


def _paths(statement: Asymptotic | Eventually, domain: Domain, side: int) -> list[_Path]:
    integer = all(span.integer for span in spans(domain)) and statement.point in (oo, -oo)
    t = Dummy("t", positive=True, integer=integer or None)
    if statement.point not in (oo, -oo):
        return [_Path(t, statement.point + side / t, False)]
    powers = (power for term in statement.terms() for power in term.atoms(sp.Pow))
    alternates = integer and any(power.base.is_negative and statement.var in power.exp.free_symbols for power in powers)
    return [_Path(t, -side * value, integer) for value in ((2 * t, 2 * t + 1) if alternates else (t,))]


def _by_cases(
    statement: Asymptotic | Eventually,
    path: _Path,
    facts: Facts,
    steps: list[str],
    splits: Splits,
    depth: int = _DEEPEST_SPLIT,
) -> Iterator[tuple[tuple[str, ...], _Found]]:
    for piece in facts.pieces():
        try:
            yield (), _in_one_case(statement, path, piece, steps)
        except Undetermined as split:
            if not depth or not split.term.free_symbols or split.term.free_symbols - set(piece.symbols):
                raise OutOfReach from None
            _mark(zeros(split.term, piece.symbols), splits)
            for label, case in piece.cases(split.term):
                try:
                    for labels, found in _by_cases(statement, path, case, steps, splits, depth - 1):
                        if not found.holds:
                            _mark_boundary(split.term, piece, splits)
                        yield (label, *labels), found
                except OutOfReach:
                    _mark_boundary(split.term, piece, splits)
                    raise


def _mark_boundary(term: Expr, facts: Facts, splits: Splits) -> None:
    """The statement is not proved in a case of this term's sign, so its zeros are worth a closer search."""
    _mark(solutions(term, facts.symbols), splits)


def _mark(points: Iterable[tuple[Symbol, Expr]], splits: Splits) -> None:
    for symbol, value in points:
        splits[symbol] = tuple(dict.fromkeys((*splits.get(symbol, ()), value)))


def _in_one_case(statement: Asymptotic | Eventually, path: _Path, facts: Facts, steps: list[str]) -> _Found:
    def written(term: Expr) -> Expr:
        result = substitute(facts.reduce(term), {statement.var: path.value})
        if result.has(sp.zoo, sp.nan):
            raise OutOfReach
        return result

    with_t = facts.within(path.t, Span(_LARGE, oo, upper_open=True, integer=path.integer))
    if isinstance(statement, Eventually):
        inner = _without_monotonicity(statement.statement, statement.var, path.integer).map(written)
    for order in ORDERS:
        expand = Expander(Scale(with_t, order), path.t, steps)
        try:
            if isinstance(statement, Eventually):
                found = _eventually(expand, inner)
                return found if isinstance(statement.statement, Comparison) else replace(found, limit=None)
            return _limit(expand, statement, written(statement.left), written(statement.right))
        except Cancelled:
            continue
    raise OutOfReach


def _without_monotonicity(statement: Statement, variable: Symbol, integer: bool) -> Statement:
    if not isinstance(statement, NonDecreasing):
        return statement
    term = statement.term
    if statement.var == variable and integer:
        return AtMost(term, substitute(term, {variable: variable + 1}))
    if statement.var != variable or not is_smooth(term):
        raise OutOfReach
    # The term stays on both sides, so that it too is shown to be defined.
    return AtMost(term, term + term.diff(variable))


def _eventually(expand: Expander, statement: Statement) -> _Found:
    if isinstance(statement, Iff):
        first, second = (_eventually(expand, side) for side in (statement.first, statement.second))
        return _Found(first.holds == second.holds, None, f"{first.shown}; {second.shown}")
    if not isinstance(statement, AtMost | Less | Equal):
        raise OutOfReach
    # Each side is expanded for its definedness, and the difference as a term so that shared parts cancel exactly.
    expand(statement.left), expand(statement.right)
    difference = expand(statement.right - statement.left)
    sign = difference.sign()
    holds = sign in {AtMost: (0, 1), Less: (1,), Equal: (0,)}[type(statement)]
    return _Found(holds, S(sign), f"right − left is {difference.pruned()}")


def _limit(expand: Expander, statement: Asymptotic, left: Expr, right: Expr) -> _Found:
    scale = expand.scale
    if isinstance(statement, Equivalent | BigO):
        ratio = expand(left) * expand(right).power(S.NegativeOne)
        shown = f"the ratio of the sides is {ratio.pruned()}"
        if isinstance(statement, BigO) and ratio.is_bounded():
            return _Found(True, None, shown)
        limit = ratio.limit()
        if isinstance(statement, BigO):
            return _Found(limit not in (oo, -oo), limit, shown)
        return _Found(limit not in (oo, -oo) and scale.sign(limit - 1) == 0, limit, shown)
    limit, shown = expand(left).limit(), f"the left side is {expand(left).pruned()}"
    claimed = right if right in (oo, -oo) else expand.constant(right)
    if {limit, claimed} & {oo, -oo}:
        excess = 0 if limit == claimed else 1 if limit == oo or claimed == -oo else -1
    else:
        excess = scale.sign(limit - claimed)
    allowed = (0,) if isinstance(statement, Tends) else (0, 1) if isinstance(statement, LiminfAtLeast) else (-1, 0)
    return _Found(excess in allowed, limit, shown)
