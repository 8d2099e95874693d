"""One conjunct of a claim, with only what a method may see: the statement, its domain and the hints."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

from sympy import Basic, Expr, Integral, Product, Sum, Symbol, oo

from verify.claims import Asymptotic, Claim, Domain, Eventually, Family, Hint, Instances, Statement
from verify.terms import Mean, Quantity, substitute, unfold

Instance: TypeAlias = Mapping[Symbol, Any]
"""A value for each symbol, in the order of `given`: a number, a term in earlier symbols, or a family's member."""

Splits: TypeAlias = dict[Symbol, tuple[Expr, ...]]
"""The values of each symbol at which an argument changes its case."""

_Kind = TypeVar("_Kind", bound=Hint)


@dataclass(frozen=True, eq=False)
class Problem:
    """`tied` lists, for a symbol that an equation or a step fixes in terms of the others, the values it takes."""

    statement: Statement
    given: Mapping[Symbol, Domain]
    where: tuple[Statement, ...]
    hints: tuple[Hint, ...]
    seed: int
    tied: Mapping[Symbol, tuple[Expr, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, claim: Claim, statement: Statement, seed: int, *, whole: bool = False) -> "Problem":
        """`statement` over the part of the claim's domain that bears on it.

        The `whole` problem also has the unused symbols whose ranges depend on that part, and may be empty somewhere.
        """
        used = _linked(statement.free_symbols, claim)
        moving = {statement.var} if isinstance(statement, Asymptotic | Eventually) else set()
        for symbol, domain in claim.given.items() if whole else ():
            if domain_symbols(domain) & moving:
                moving.add(symbol)
            elif domain_symbols(domain) & used:
                used = _linked(used | {symbol}, claim)
        given = {symbol: domain for symbol, domain in claim.given.items() if symbol in used}
        where = tuple(hypothesis for hypothesis in claim.where if hypothesis.free_symbols <= used)
        return cls(statement, given, where, tuple(claim.hints), seed)

    def hinted(self, kind: type[_Kind]) -> list[_Kind]:
        return [hint for hint in self.hints if isinstance(hint, kind)]

    def terms(self) -> Iterator[Expr]:
        for statement in (self.statement, *self.where):
            yield from statement.terms()

    @property
    def limit_variable(self) -> Symbol | None:
        return self.statement.var if isinstance(self.statement, Asymptotic | Eventually) else None

    @property
    def has_family(self) -> bool:
        return any(isinstance(domain, Family) for domain in self.given.values())

    @property
    def is_hinted(self) -> bool:
        """Whether the author chose the instances of this problem."""
        return any(set(hint.values) & set(self.given) for hint in self.hinted(Instances))

    @cached_property
    def _unfolded(self) -> tuple[Expr, ...]:
        return tuple(map(unfold, self.terms()))

    @cached_property
    def is_sampled(self) -> bool:
        return any(call.sampled for term in self._unfolded for call in term.atoms(Quantity))

    @cached_property
    def is_opaque(self) -> bool:
        """Whether some quantity has only an evaluator, so that algebra cannot see into it."""
        return any(unfold(term).has(Quantity) for term in self.statement.terms())

    @cached_property
    def is_costly(self) -> bool:
        """Whether one evaluation takes milliseconds and not microseconds, which limits instances and precision."""
        series = (each for term in self._unfolded for each in term.atoms(Sum, Product))
        endless = any(limit.has(oo, -oo) for each in series for limit in each.limits)
        return endless or any(term.has(Quantity, Integral, Mean) for term in self._unfolded)

    @cached_property
    def has_sums(self) -> bool:
        return any(term.has(Sum, Product) for term in self._unfolded)

    def written_out(self, instance: Instance) -> "Problem":
        """The problem with the members that are terms (sequences, say) written in place of their symbols."""
        terms = {
            symbol: value
            for symbol, value in instance.items()
            if isinstance(self.given.get(symbol), Family) and isinstance(value, Basic)
        }
        if not terms:
            return self

        def write(statement: Statement) -> Statement:
            return statement.map(lambda term: substitute(term, terms))

        return replace(
            self,
            statement=write(self.statement),
            where=tuple(map(write, self.where)),
            given={symbol: domain for symbol, domain in self.given.items() if symbol not in terms},
        )


def domain_symbols(domain: Domain) -> set[Symbol]:
    """The symbols that a domain's ends, or a family's terms, use."""
    parts = domain.members if isinstance(domain, Family) else (domain,)
    return set().union(*(part.free_symbols for part in parts if isinstance(part, Basic)))


def _linked(symbols: set[Symbol], claim: Claim) -> set[Symbol]:
    """The symbols tied to these by a domain, a hypothesis or a hinted value."""
    needs = {symbol: domain_symbols(domain) for symbol, domain in claim.given.items()}
    for hint in claim.hints:
        for symbol, values in hint.values.items() if isinstance(hint, Instances) else ():
            needs[symbol] = needs.get(symbol, set()) | domain_symbols(Family("", values))
    while True:
        grown = symbols.union(
            *(needs.get(symbol, ()) for symbol in symbols),
            *(hypothesis.free_symbols for hypothesis in claim.where if hypothesis.free_symbols & symbols),
        )
        if grown == symbols:
            return symbols
        symbols = grown
