"""A domain, and what can be proved about terms on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from sympy import Expr, S, Symbol, oo

from verify.claims import Antidifference, Domain, Family, Statement
from verify.claims.domain import Span, spans
from verify.methods.algebra import definedness, positivity
from verify.methods.algebra.bounds import Bound
from verify.methods.algebra.building import put
from verify.methods.algebra.conditions import Constraint, constraint
from verify.methods.algebra.effort import Effort
from verify.methods.algebra.learning import learn
from verify.methods.algebra.polynomials import Factored, Polynomial, complexity, factorise
from verify.methods.algebra.rewriting import rewrite
from verify.methods.algebra.signs import ANY, NEGATIVE, NONNEGATIVE, POSITIVE, ZERO, Signs

_Answer = TypeVar("_Answer")
_QUESTION_STEPS = 600
_DEEPEST = 12
_MOST_PIECES = 64


@dataclass(eq=False, repr=False)
class Facts:
    """A set of points, described from outside: it may forget a hypothesis, but never invents one.

    `positive`, `nonnegative`, `zero`, `integer` and `defined` answer True only with a proof, which includes that the
    term is defined everywhere. The other questions are for the devices of this package: they speak of the points at
    which the term is defined, and may raise `GaveUp`.
    """

    symbols: tuple[Symbol, ...] = ()
    integers: frozenset[Symbol] = frozenset()
    unions: Mapping[Symbol, tuple[Span, ...]] = field(default_factory=dict)
    constraints: tuple[Constraint, ...] = ()
    solved: Mapping[Symbol, Expr] = field(default_factory=dict)
    bounds: Mapping[Expr, tuple[Bound, ...]] = field(default_factory=dict)
    known: Mapping[Expr, Signs] = field(default_factory=dict)
    hypotheses: tuple[Constraint, ...] = ()
    """The constraints that are not a bound on one symbol."""
    contradictory: bool = False
    antidifferences: tuple[Antidifference, ...] = ()
    effort: Effort = field(default_factory=Effort)
    _memory: dict[Any, Any] = field(default_factory=dict, init=False)

    @staticmethod
    def of(given: Mapping[Symbol, Domain], where: Iterable[Statement] = ()) -> Facts:
        facts = Facts()
        for symbol, domain in given.items():
            if isinstance(domain, Family):
                continue
            pieces = spans(domain)
            if len(pieces) == 1:
                facts = facts.within(symbol, pieces[0])
            else:
                facts = replace(facts.within(symbol, _hull(pieces)), unions={**facts.unions, symbol: pieces})
        return facts.assume(*where)

    def assume(self, *statements: Statement) -> Facts:
        """The part of the domain on which these hold. Only comparisons are used."""
        facts = self
        for part in (part for statement in statements for part in statement.conjuncts()):
            if asserted := constraint(part):
                facts = facts.constrained(*asserted)
        return facts

    def within(self, symbol: Symbol, span: Span) -> Facts:
        """Add a symbol, or cut the range of one that is there."""

        def narrowed() -> Facts:
            symbols = self.symbols if symbol in self.symbols else (*self.symbols, symbol)
            facts = replace(self, symbols=symbols, integers=self.integers | ({symbol} if span.integer else set()))
            if span.is_point and not (span.lower_open or span.upper_open):
                return facts.constrained(symbol - span.lower, ZERO)
            for gap, is_open in ((symbol - span.lower, span.lower_open), (span.upper - symbol, span.upper_open)):
                if not gap.has(oo, -oo):
                    facts = facts.constrained(gap, POSITIVE if is_open else NONNEGATIVE)
            return facts

        return self.remembered(("within", symbol, span), narrowed)

    def constrained(self, term: Expr, signs: Signs) -> Facts:
        """The part of the domain on which the term is defined and has one of these signs."""

        def narrowed() -> Facts:
            with self.effort.watching():
                learnt = self.effort.attempt(_QUESTION_STEPS, lambda: learn(self, term, signs)) or self
            new = sorted(term.free_symbols - set(self.symbols), key=complexity)
            return replace(learnt, symbols=(*self.symbols, *new), constraints=(*self.constraints, (term, signs)))

        return self.remembered(("constrained", term, signs), narrowed)

    def pieces(self) -> list[Facts]:
        """Subdomains that cover this one, in each of which a symbol has one span, as far as their number allows."""
        pieces = [replace(self, unions={})] if self.unions else [self]
        for symbol, union in self.unions.items():
            if len(pieces) * len(union) <= _MOST_PIECES:
                pieces = [piece.within(symbol, span) for piece in pieces for span in union]
        return [piece for piece in pieces if not piece.contradictory]

    def cases(self, term: Expr) -> list[tuple[str, Facts]]:
        """Those of term < 0, term = 0 and term > 0 that may occur. They cover the points at which it is defined."""
        possible = self.effort.attempt(_QUESTION_STEPS, lambda: self.sign(term)) or ANY
        labelled = ((f"{term} {'<=>'[sign + 1]} 0", frozenset({sign})) for sign in sorted(possible))
        parts = [(label, self.constrained(term, signs)) for label, signs in labelled]
        return [(label, part) for label, part in parts if not part.contradictory]

    def reduce(self, term: Expr) -> Expr:
        """The term with the solved equalities written in."""
        return put(term, self.solved)

    def positive(self, term: Expr) -> bool:
        return self._proves(term, lambda facts: facts.sign(S(term)) <= POSITIVE)

    def nonnegative(self, term: Expr) -> bool:
        return self._proves(term, lambda facts: facts.sign(S(term)) <= NONNEGATIVE)

    def zero(self, term: Expr) -> bool:
        return self._proves(term, lambda facts: facts.vanishes(S(term)) or facts.sign(S(term)) <= ZERO)

    def integer(self, term: Expr) -> bool:
        return self._proves(term, lambda facts: facts.is_integer(S(term)))

    def defined(self, term: Expr) -> bool:
        return self._proves(term, lambda _: True)

    def simplified(self, term: Expr) -> Expr:
        """The normal form, or the term itself if that is out of reach. They are equal wherever the term is defined."""
        normal = self.effort.attempt(_QUESTION_STEPS, lambda: self.normal(term))
        return term if normal is None else normal

    def _proves(self, term: Expr, question: Callable[[Facts], bool]) -> bool:
        def everywhere() -> bool:
            return all(
                question(piece) and piece.is_defined(S(term)) for piece in self.remembered("pieces", self.pieces)
            )

        return bool(self.effort.attempt(_QUESTION_STEPS, everywhere))

    def sign(self, term: Expr) -> Signs:
        if term.is_Rational:
            return POSITIVE if term.p > 0 else NEGATIVE if term.p else ZERO
        if term in (oo, -oo):
            return POSITIVE if term == oo else NEGATIVE
        return self.remembered(("sign", term), lambda: positivity.term_sign(term, self), meanwhile=ANY)

    def normal_sign(self, term: Expr) -> Signs:
        """The sign, for a term whose written structure says nothing."""
        form = None if term.is_Rational else self.factored_if_small(term)
        return self.sign(term) if form is None else positivity.factored_sign(form, self)

    def irreducible_sign(self, polynomial: Polynomial) -> Signs:
        def computed() -> Signs:
            self.effort.spend(1 + len(polynomial.flint) // 3)
            self.effort.depth += 1
            try:
                with self.effort.watching():
                    return positivity.polynomial_sign(polynomial, self) if self.effort.depth <= _DEEPEST else ANY
            finally:
                self.effort.depth -= 1

        # The generators matter: x + 1 is positive as a polynomial in √x.
        return self.remembered(("irreducible", polynomial.expr, *polynomial.degrees), computed, meanwhile=ANY)

    def factored(self, term: Expr) -> Factored:
        def computed() -> Factored:
            self.effort.spend()
            form = factorise(term, self._rewritten, self._rank)
            self.effort.spend((len(form.numerator.flint) + len(form.denominator.flint)) // 4)
            return form

        return self.remembered(("factored", term), computed)

    def factored_if_small(self, term: Expr) -> Factored | None:
        return self.effort.attempt(10 * _QUESTION_STEPS, lambda: self.factored(term))

    def normal(self, term: Expr) -> Expr:
        return term if term.is_Rational else self.factored(term).expr

    def vanishes(self, term: Expr) -> bool:
        form = self.factored_if_small(term)
        return form is not None and form.is_zero

    def is_integer(self, term: Expr) -> bool:
        return self.remembered(("integer", term), lambda: definedness.is_integer(term, self), meanwhile=False)

    def is_defined(self, term: Expr) -> bool:
        return self.contradictory or self.remembered(("defined", term), lambda: definedness.is_defined(term, self))

    def blocked_by(self, *terms: Expr, needing: Signs | None = None) -> None:
        for term in terms:
            self.effort.obstacles.setdefault(term, needing)

    def require(self, term: Expr, signs: Signs) -> bool:
        """Whether the term has one of these signs. If that is not known, it is an obstacle."""
        if self.sign(term) <= signs:
            return True
        self.blocked_by(term, needing=signs)
        return False

    def constrains_others(self, symbol: Symbol) -> bool:
        """Whether more is known of the symbol than its own bounds."""
        values = (bound.value for each in self.bounds.values() for bound in each)
        return any(symbol in term.free_symbols for term in (*values, *(term for term, _ in self.hypotheses)))

    def precedes(self, term: Expr, symbol: Symbol) -> bool:
        return bool(term.free_symbols <= set(self.symbols[: self.symbols.index(symbol)]))

    def remembered(self, key: Any, compute: Callable[[], _Answer], meanwhile: _Answer | None = None) -> _Answer:
        """`meanwhile` answers a question that comes up again while it is being worked on."""
        effort, entry = self.effort, self._memory.get(key)
        if entry is not None:
            effort.obstacles.update(entry[1])
        else:
            outer, effort.obstacles = effort.obstacles, {}
            try:
                if meanwhile is not None:
                    self._memory[key] = meanwhile, {}
                entry = self._memory[key] = compute(), effort.obstacles
            finally:
                if entry is None:
                    self._memory.pop(key, None)
                outer.update(effort.obstacles)
                effort.obstacles = outer
        answer: _Answer = entry[0]
        return answer

    def _rewritten(self, node: Expr) -> Expr:
        return self.remembered(("rewritten", node), lambda: rewrite(node, self))

    def _rank(self, generator: Expr) -> tuple[int, Any]:
        """Constants, then each symbol followed by the functions that need no later one."""
        places = (self.symbols.index(symbol) if symbol in self.symbols else -1 for symbol in generator.free_symbols)
        return max(places, default=-2), complexity(generator)


def _hull(pieces: Sequence[Span]) -> Span:
    lowers, uppers = [piece.lower for piece in pieces], [piece.upper for piece in pieces]
    numeric = all(end.is_Rational or end in (oo, -oo) for end in lowers + uppers)
    lower, upper = (min(lowers), max(uppers)) if numeric else (-oo, oo)
    return Span(
        lower,
        upper,
        all(piece.lower_open for piece in pieces if piece.lower == lower),
        all(piece.upper_open for piece in pieces if piece.upper == upper),
        all(piece.integer for piece in pieces),
    )
