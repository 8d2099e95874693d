"""Where a symbol ranges: a SymPy set of reals, or a family of instances."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from sympy import (
    Complement,
    Expr,
    FiniteSet,
    Intersection,
    Interval,
    Max,
    Min,
    Range,
    S,
    Set,
    Union,
    ceiling,
    floor,
    latex,
    oo,
)

from verify.errors import InputError


@dataclass(frozen=True)
class Family:
    """A class of objects too large to cover, such as all priors, and the members on which it is tried.

    A member prints as its name. One that is a SymPy term (a sequence in k, say) is written into the statement; any
    other is handed to the quantities that take it. A claim over a family is never `proved`, except by refutation.
    """

    kind: str
    members: Sequence[Any]

    def __str__(self) -> str:
        return self.kind


Domain: TypeAlias = Set | Family


@dataclass(frozen=True)
class Span:
    """An interval of reals or of integers. Its ends may use earlier symbols; finite integer ends are always closed."""

    lower: Expr
    upper: Expr
    lower_open: bool = False
    upper_open: bool = False
    integer: bool = False

    @property
    def is_point(self) -> bool:
        return bool(self.lower == self.upper)


def spans(domain: Set) -> tuple[Span, ...]:
    """The set as a union of spans."""
    if domain in _INTEGER_SETS:
        return (_integers(_INTEGER_SETS[domain], oo),)
    match domain:
        case Interval():
            return (Span(domain.start, domain.end, bool(domain.left_open), bool(domain.right_open)),)
        case Range() if domain.step == 1:
            return (_integers(domain.start, domain.stop - 1),)
        case Range() if domain.is_finite_set and not domain.free_symbols and domain.size <= _MOST_POINTS:
            return spans(FiniteSet(*domain))
        case FiniteSet():
            return tuple(Span(point, point, integer=bool(point.is_integer)) for point in domain.args)
        case Union():
            return tuple(span for part in domain.args for span in spans(part))
        case Intersection() if len(domain.args) == 2:
            first, second = map(spans, domain.args)
            if len(first) == len(second) == 1 and first[0].integer != second[0].integer:
                whole, real = sorted((first[0], second[0]), key=lambda span: not span.integer)
                lower = floor(real.lower) + 1 if real.lower_open else ceiling(real.lower)
                upper = ceiling(real.upper) - 1 if real.upper_open else floor(real.upper)
                return (_integers(Max(whole.lower, lower), Min(whole.upper, upper)),)
        case Complement() if domain.args[0] in _INTEGER_SETS and all(hole.is_Integer for hole in domain.args[1].args):
            (rest,), pieces = spans(domain.args[0]), []
            for hole in sorted(hole for hole in domain.args[1].args if hole >= rest.lower):
                pieces.append(_integers(rest.lower, hole - 1))
                rest = replace(rest, lower=hole + 1, lower_open=False)
            if isinstance(domain.args[1], FiniteSet):
                return (*pieces, rest)
    if domain is S.EmptySet:
        return ()
    raise InputError(
        f"the domain {domain} is not supported: use intervals, integer ranges, finite sets or their unions"
    )


_INTEGER_SETS = {S.Naturals: S.One, S.Naturals0: S.Zero, S.Integers: -oo}
_MOST_POINTS = 1000


def _integers(lower: Expr, upper: Expr) -> Span:
    return Span(lower, upper, lower == -oo, upper == oo, integer=True)


def domain_text(domain: Domain) -> str:
    if isinstance(domain, Family):
        return domain.kind
    return _shown(domain, lambda end: str(end).replace("oo", "∞") if end.is_infinite else str(end), "{%s}", "…", " ∪ ")


def domain_latex(domain: Domain) -> str:
    if isinstance(domain, Family):
        return r"\text{" + re.sub(r"[^\w ,.()-]|_", " ", domain.kind) + "}"
    return _shown(domain, latex, r"\lbrace %s \rbrace", r"\dots", r" \cup ")


def _shown(domain: Set, show: Callable[[Expr], str], braces: str, dots: str, union: str) -> str:
    pieces = spans(domain)
    points = [show(span.lower) for span in pieces if span.is_point]
    shown = [braces % ", ".join(points)] if points else []
    for span in pieces:
        if span.is_point:
            continue
        if not span.integer:
            shown.append(f"{'[('[span.lower_open]}{show(span.lower)}, {show(span.upper)}{'])'[span.upper_open]}")
        elif span.lower == -oo:
            shown.append(
                braces % ", ".join([dots, *(("-1", "0", "1", dots) if span.upper == oo else (show(span.upper),))])
            )
        else:
            rest = (show(span.lower + 1), dots) if span.upper == oo else (dots, show(span.upper))
            shown.append(braces % ", ".join([show(span.lower), *rest]))
    return union.join(shown)
