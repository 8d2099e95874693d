"""What a claim can say. A statement is data: the formula that is printed is the object that is checked."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from textwrap import shorten
from typing import Any, ClassVar, Self

import sympy
from sympy import Expr, Float, Symbol, latex, oo

from verify.errors import InputError

_DEEPEST_TERM = 60
"""SymPy walks a term by recursion, with several frames to a level."""


@dataclass(frozen=True)
class Statement:
    """The base of all statements. Each field is a term, a variable, a point or another statement."""

    text_form: ClassVar[str]
    latex_form: ClassVar[str]

    def __post_init__(self) -> None:
        for field in fields(self):
            convert = as_statement if field.type is Statement else as_term
            object.__setattr__(self, field.name, convert(getattr(self, field.name)))
        if not isinstance(variable := getattr(self, "var", Symbol("_")), Symbol):
            raise InputError(f"the variable of {type(self).__name__} must be a symbol, not {variable}")

    def _values(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def terms(self) -> Iterator[Expr]:
        """Every term, variable and point, those of inner statements included."""
        for value in self._values().values():
            yield from value.terms() if isinstance(value, Statement) else (value,)

    def map(self, change: Callable[[Expr], Expr]) -> Self:
        """The same statement about changed terms."""
        changed = {
            name: value.map(change) if isinstance(value, Statement) else change(value)
            for name, value in self._values().items()
        }
        return replace(self, **changed)

    def conjuncts(self) -> tuple["Statement", ...]:
        """The statements that must each hold for this one to hold."""
        return (self,)

    @property
    def free_symbols(self) -> set[Symbol]:
        """The symbols that need a domain, a limit's own variable among them."""
        return set().union(*(term.free_symbols for term in self.terms()))

    def latex(self) -> str:
        shown = {
            name: value.latex() if isinstance(value, Statement) else latex(value, ln_notation=True)
            for name, value in self._values().items()
        }
        return self.latex_form % shown

    def __str__(self) -> str:
        return self.text_form % self._values()

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex()}$"


@dataclass(frozen=True)
class Comparison(Statement):
    """A relation between two terms at every point of the domain."""

    left: Expr
    right: Expr


@dataclass(frozen=True)
class Equal(Comparison):
    text_form = "%(left)s = %(right)s"
    latex_form = "%(left)s = %(right)s"


@dataclass(frozen=True)
class AtMost(Comparison):
    text_form = "%(left)s ≤ %(right)s"
    latex_form = r"%(left)s \le %(right)s"


@dataclass(frozen=True)
class Less(Comparison):
    text_form = "%(left)s < %(right)s"
    latex_form = r"%(left)s \lt %(right)s"


@dataclass(frozen=True)
class Within(Comparison):
    """|left − right| ≤ margin·|right|: how a simulation is held to a value."""

    margin: Expr
    text_form = "%(left)s = (%(right)s)·(1 ± %(margin)s)"
    latex_form = r"%(left)s \in \left(%(right)s\right) \left(1 \pm %(margin)s\right)"


@dataclass(frozen=True)
class NonDecreasing(Statement):
    term: Expr
    var: Symbol
    text_form = "%(term)s does not decrease in %(var)s"
    latex_form = r"%(term)s \text{ does not decrease in } %(var)s"


@dataclass(frozen=True)
class Asymptotic(Statement):
    """A relation between two terms as `var` goes to `point` within its domain, the other symbols being fixed."""

    left: Expr
    right: Expr
    var: Symbol
    point: Expr = oo


@dataclass(frozen=True)
class Tends(Asymptotic):
    """The limit `right` may be infinite."""

    text_form = "%(left)s → %(right)s as %(var)s → %(point)s"
    latex_form = r"\lim_{%(var)s \to %(point)s} \left(%(left)s\right) = %(right)s"


@dataclass(frozen=True)
class Equivalent(Asymptotic):
    text_form = "%(left)s ~ %(right)s as %(var)s → %(point)s"
    latex_form = r"%(left)s \sim %(right)s \quad (%(var)s \to %(point)s)"


@dataclass(frozen=True)
class BigO(Asymptotic):
    text_form = "%(left)s = O(%(right)s) as %(var)s → %(point)s"
    latex_form = r"%(left)s = O\left(%(right)s\right) \quad (%(var)s \to %(point)s)"


@dataclass(frozen=True)
class LimsupAtMost(Asymptotic):
    text_form = "limsup %(left)s ≤ %(right)s as %(var)s → %(point)s"
    latex_form = r"\limsup_{%(var)s \to %(point)s} \left(%(left)s\right) \le %(right)s"


@dataclass(frozen=True)
class LiminfAtLeast(Asymptotic):
    text_form = "liminf %(left)s ≥ %(right)s as %(var)s → %(point)s"
    latex_form = r"\liminf_{%(var)s \to %(point)s} \left(%(left)s\right) \ge %(right)s"


@dataclass(frozen=True)
class Eventually(Statement):
    """`statement` (comparisons, `NonDecreasing` or `Iff`) holds once `var` is close enough to `point`."""

    statement: Statement
    var: Symbol
    point: Expr = oo
    text_form = "%(statement)s eventually as %(var)s → %(point)s"
    latex_form = r"%(statement)s \quad \text{eventually as } %(var)s \to %(point)s"

    def conjuncts(self) -> tuple[Statement, ...]:
        return tuple(replace(self, statement=part) for part in self.statement.conjuncts())


@dataclass(frozen=True)
class Iff(Statement):
    """Two comparisons that are true at the same points."""

    first: Statement
    second: Statement
    text_form = "%(first)s ⟺ %(second)s"
    latex_form = r"%(first)s \iff %(second)s"


@dataclass(frozen=True, init=False)
class And(Statement):
    parts: tuple[Statement, ...]

    def __init__(self, *parts: Statement) -> None:
        if not parts:
            raise InputError("And needs at least one statement")
        object.__setattr__(self, "parts", tuple(each for part in parts for each in as_statement(part).conjuncts()))

    def terms(self) -> Iterator[Expr]:
        for part in self.parts:
            yield from part.terms()

    def map(self, change: Callable[[Expr], Expr]) -> Self:
        return type(self)(*(part.map(change) for part in self.parts))

    def conjuncts(self) -> tuple[Statement, ...]:
        return self.parts

    def latex(self) -> str:
        return r" \quad \text{and} \quad ".join(part.latex() for part in self.parts)

    def __str__(self) -> str:
        return " and ".join(map(str, self.parts))


def as_term(value: object) -> Expr:
    """A SymPy expression without floats. Strings are refused, because SymPy would run them."""
    try:
        term = sympy.sympify(value, strict=True)
    except sympy.SympifyError:
        term = None
    if not isinstance(term, Expr) or term.is_Matrix:
        raise InputError(f"{_shown(value)} is not a SymPy expression")
    level = [term]
    for _ in range(_DEEPEST_TERM):
        # By identity, because hashing a term is itself a recursion.
        level = list({id(argument): argument for part in level for argument in part.args}.values())
    if level:
        raise InputError(f"a term is nested more than {_DEEPEST_TERM} deep")
    refuse_floats(term)
    return term


def _shown(value: object) -> str:
    return shorten(repr(value), 100, placeholder=" …")


def refuse_inexact(values: Iterable[object]) -> None:
    """For values that may also be members of a family."""
    for value in values:
        if isinstance(value, float | sympy.Basic):
            refuse_floats(sympy.sympify(value))


def refuse_floats(term: sympy.Basic) -> None:
    for number in term.atoms(Float):
        raise InputError(
            f"the float {float(number)!r} is not exact: write a fraction, such as Rational(1, 2) or S(1)/2"
        )


def as_statement(value: object) -> Statement:
    """A statement, or the one that a SymPy relation such as `x < 1` means."""
    match value:
        case Statement():
            return value
        case sympy.Eq():
            return Equal(value.lhs, value.rhs)
        case sympy.Ne():
            return Less(0, abs(value.lhs - value.rhs))
        case sympy.Le() | sympy.Ge():
            return AtMost(value.lts, value.gts)
        case sympy.Lt() | sympy.Gt():
            return Less(value.lts, value.gts)
        case sympy.And():
            return And(*value.args)
        case bool() | sympy.logic.boolalg.BooleanAtom():
            raise InputError(
                f"{value} is not a statement: `==` or SymPy has already decided it, so use Equal or AtMost"
            )
    raise InputError(f"{_shown(value)} is not a statement: use Equal, AtMost, Tends or another of them")
