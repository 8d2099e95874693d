"""A domain, and what can be proved about terms on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from sympy import Abs, Expr, Max, Min, Mul, S, Symbol, ceiling, floor, oo

from verify.claims import Antidifference, Domain, Family, Statement
from verify.claims.domain import Span, spans
from verify.methods.algebra import definedness, positivity
from verify.methods.algebra import signs as sign_sets
from verify.methods.algebra.bounds import ABOVE, BELOW, Bound, bounds
from verify.methods.algebra.conditions import Constraint, constraint
from verify.methods.algebra.effort import Effort, GaveUp
from verify.methods.algebra.polynomials import MOST_DEGREE, Factored, Polynomial, complexity, factorise
from verify.methods.algebra.rewriting import rewrite
from verify.methods.algebra.signs import ANY, NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO, Signs
from verify.terms import substitute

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
                learnt = self.effort.attempt(_QUESTION_STEPS, lambda: self._learn(term, signs)) or self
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
        return substitute(term, self.solved)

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
            self.effort.spend()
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
        if key not in self._memory:
            if meanwhile is not None:
                self._memory[key] = meanwhile, {}
            try:
                with self.effort.watching() as obstacles:
                    self._memory[key] = compute(), obstacles
            except BaseException:
                self._memory.pop(key, None)
                raise
            finally:
                self.effort.obstacles.update(obstacles)
        answer: _Answer = self._memory[key][0]
        self.effort.obstacles.update(self._memory[key][1])
        return answer

    def _rewritten(self, node: Expr) -> Expr:
        return self.remembered(("rewritten", node), lambda: rewrite(node, self))

    def _rank(self, generator: Expr) -> tuple[int, Any]:
        """Constants, then each symbol followed by the functions that need no later one."""
        places = (self.symbols.index(symbol) if symbol in self.symbols else -1 for symbol in generator.free_symbols)
        return max(places, default=-2), complexity(generator)

    def _learn(self, term: Expr, signs: Signs) -> Facts:
        if self.contradictory:
            return self
        possible = self.sign(term)
        if not possible & signs:
            return replace(self, contradictory=True)
        if possible <= signs and signs != ZERO:
            return self
        form, signs = self.factored(term), signs & possible
        signs, open_factors = sign_sets.times(signs, self.sign(form.constant)), []
        for factor, power in form.factors:
            own = sign_sets.raised(self.irreducible_sign(factor), power)
            if own in (POSITIVE, NEGATIVE):
                signs = sign_sets.times(signs, own)
            else:
                open_factors.append((factor, power))
        if len(open_factors) == 1:
            ((factor, power),) = open_factors
            allowed = (sign for sign in ANY if sign_sets.raised(frozenset({sign}), power) & signs)
            return self._learn_irreducible(factor, frozenset(allowed))
        facts = self
        for factor, _ in open_factors if signs <= NONZERO else ():
            facts = facts._learn(factor.expr, NONZERO)
        if signs <= NONZERO and any(facts.sign(factor.expr) in (POSITIVE, NEGATIVE) for factor, _ in open_factors):
            return facts._learn(Mul(*(factor.expr**power for factor, power in open_factors)), signs)
        product = Mul(*(factor.expr ** (2 - power % 2) for factor, power in open_factors))
        return replace(facts, hypotheses=(*facts.hypotheses, (product.expand(), signs)))

    def _learn_irreducible(self, polynomial: Polynomial, signs: Signs) -> Facts:
        signs &= self.irreducible_sign(polynomial)
        if not signs:
            return replace(self, contradictory=True)
        if signs == ZERO and (solution := self._solution(polynomial)):
            return self.with_solution(*solution)
        term, leader = polynomial.expr, polynomial.leader
        facts = replace(self, known={**self.known, term: signs})
        rest, slope, *higher = polynomial.coefficients(leader)
        bounding = not higher and self.sign(slope) in (POSITIVE, NEGATIVE)
        if not (bounding and leader.is_Symbol):
            facts = replace(facts, hypotheses=(*facts.hypotheses, (term, signs)))
        for side in (BELOW, ABOVE) if bounding else ():
            if -side not in sign_sets.times(signs, self.sign(slope)):
                facts = facts._with_bound(leader, Bound(self.normal(-rest / slope), side, 0 not in signs))
        logarithmic = positivity.logarithmic_form(polynomial, self) if len(polynomial.terms) == 2 else None
        return facts if logarithmic is None else facts._learn(logarithmic, signs)

    def _with_bound(self, kernel: Expr, bound: Bound) -> Facts:
        value, side, strict = bound
        if self.is_integer(kernel) and value.is_Rational and not value.is_Integer:
            bound = Bound(ceiling(value) if side == BELOW else floor(value), side, False)
        elif strict and self.is_integer(kernel) and self.is_integer(value):
            bound = Bound(value + side, side, False)
        others = self.bounds.get(kernel, ())
        kept = [old for old in others if old.side != side or not (old.value - bound.value).is_Rational]
        facts = replace(self, bounds={**self.bounds, kernel: (bound, *kept)})
        inherent = bounds(kernel, self) if isinstance(kernel, Abs | Max | Min | floor) else others
        for opposite in (old for old in inherent if old.side != side):
            room, is_open = (opposite.value - bound.value) * side, bound.strict or opposite.strict
            if not is_open and kernel.is_Symbol and self.vanishes(room) and _is_small(bound.value):
                return facts.with_solution(kernel, bound.value)
            facts = facts._learn(room, POSITIVE if is_open else NONNEGATIVE)
        return facts

    def _solution(self, polynomial: Polynomial) -> tuple[Symbol, Expr] | None:
        """A symbol that the equation determines. Solving for an integer would forget that it is one."""
        linear = [kernel for kernel, degree in polynomial.degrees.items() if kernel.is_Symbol and degree == 1]
        for symbol in sorted(linear, key=lambda symbol: symbol in self.integers):
            rest, slope = polynomial.coefficients(symbol)
            if not rest.has(symbol) and not slope.has(symbol) and self.sign(slope) <= NONZERO:
                value = self.normal(-rest / slope)
                if _is_small(value):
                    return symbol, value
        return None

    def with_solution(self, symbol: Symbol, value: Expr) -> Facts:
        """The part of the domain on which the symbol has this value, which is defined there."""
        if symbol in self.integers and value.is_Rational and not value.is_Integer:
            return replace(self, contradictory=True)
        solved = {other: substitute(old, {symbol: value}) for other, old in self.solved.items()} | {symbol: value}
        if any(each.has(S.NaN, S.ComplexInfinity) for each in solved.values()):
            raise GaveUp
        facts = replace(self, solved=solved, bounds={}, known={}, hypotheses=(), constraints=())
        for term, signs in self.constraints:
            facts = facts.constrained(term, signs)
        return facts


def _is_small(value: Expr) -> bool:
    """SymPy evaluates as it substitutes, and a large number in an exponent or a factorial does not return."""
    return bool(not value.is_Rational or abs(value) <= MOST_DEGREE)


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
