"""A claim: a statement, its domain, and its place among other claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar

from sympy import Symbol, latex

from verify.claims.domain import Domain, domain_latex, domain_text
from verify.claims.hints import Hint, Instances
from verify.claims.statements import Statement, as_statement, refuse_inexact
from verify.claims.validation import validate, validate_id, validate_values
from verify.errors import InputError


@dataclass(frozen=True)
class Source:
    """Where the paper has a claim: a section such as "B.2", and a place such as "Theorem 2, equation (3)"."""

    section: str
    place: str

    def __str__(self) -> str:
        return f"§{self.section}, {self.place}"


@dataclass(frozen=True, eq=False)
class Finding:
    """Something a reader should know about the printed step.

    Findings with the same `cause`, a short phrase, are reported together. `readings` are other fair readings of the
    text, under which the step holds.
    """

    kind: ClassVar[str]
    _: KW_ONLY
    explanation: str
    cause: str = ""
    correction: "Claim | None" = None
    witness: Mapping[Symbol, Any] | None = None
    readings: Sequence["Claim"] = ()

    def __post_init__(self) -> None:
        _require_list("readings", self.readings, Claim)
        if not isinstance(self.correction, Claim | None):
            raise InputError(f"`correction` must be a Claim, not {type(self.correction).__name__}")
        if not isinstance(self.witness, Mapping | None):
            raise InputError("`witness` maps each symbol to its value")
        refuse_inexact((self.witness or {}).values())


class Erratum(Finding):
    """False as printed: `witness` meets the hypotheses and breaks the conclusion, and `correction` holds.

    The witness gives a value to every symbol but a limit's own variable.
    """

    kind = "erratum"


class Gap(Finding):
    """The argument does not carry the step, and `correction` repairs it. A `witness` says it is also false."""

    kind = "gap"


class Conjecture(Finding):
    """The paper does not claim a proof."""

    kind = "conjecture"


@dataclass(frozen=True, eq=False, repr=False)
class Claim:
    """`statement` holds wherever the symbols lie in `given` and the hypotheses in `where` hold.

    `given` is ordered: a domain may use the symbols before it. `title` and `note` are plain text. `unchecked`
    declares the claim `open`, and is its written argument or the reason it has no machine check. `still_true` maps
    the name of a mutant that survives the audit to the reason it is true.
    """

    id: str
    statement: Statement
    given: Mapping[Symbol, Domain] = field(default_factory=dict)
    where: Sequence[Statement] = ()
    _: KW_ONLY
    title: str = ""
    note: str = ""
    source: Source | None = None
    rests_on: Sequence["Claim"] = ()
    hints: Sequence[Hint] = ()
    finding: Finding | None = None
    unchecked: str = ""
    still_true: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        validate_id(self.id)
        hypotheses = self.where if isinstance(self.where, list | tuple) else (self.where,)
        try:
            where = tuple(part for hypothesis in hypotheses for part in as_statement(hypothesis).conjuncts())
            object.__setattr__(self, "statement", as_statement(self.statement))
            object.__setattr__(self, "where", where)
            self._validate_fields()
            validate(self.statement, self.given, where, checked=not self.unchecked)
            validate_values(self.given, self._chosen_values())
        except InputError as error:
            raise InputError(f"claim {self.id}: {error}") from None

    def _chosen_values(self) -> Iterator[tuple[Symbol, Any]]:
        if self.finding and self.finding.witness:
            yield from self.finding.witness.items()
        for grid in (hint.values for hint in self.hints if isinstance(hint, Instances)):
            yield from ((symbol, value) for symbol, values in grid.items() for value in values)

    def _validate_fields(self) -> None:
        for name, kind in (("hints", Hint), ("rests_on", Claim)):
            _require_list(name, getattr(self, name), kind)
        kinds = {"title": str, "note": str, "unchecked": str, "still_true": Mapping}
        for name, expected in {**kinds, "source": Source, "finding": Finding}.items():
            value = getattr(self, name)
            if not (isinstance(value, expected) or (value is None and name not in kinds)):
                raise InputError(f"`{name}` must be a {expected.__name__}, not {type(value).__name__}")

    def with_nested(self) -> Iterator["Claim"]:
        """This claim, its correction and its other readings."""
        yield self
        if self.finding:
            for nested in filter(None, (self.finding.correction, *self.finding.readings)):
                yield from nested.with_nested()

    def domain_text(self) -> str:
        return ", ".join(
            [*(f"{symbol} ∈ {domain_text(domain)}" for symbol, domain in self.given.items()), *map(str, self.where)]
        )

    def domain_latex(self) -> str:
        ranges = [rf"{latex(symbol)} \in {domain_latex(domain)}" for symbol, domain in self.given.items()]
        return r",\ ".join([*ranges, *(hypothesis.latex() for hypothesis in self.where)])

    def __repr__(self) -> str:
        return f"Claim({self.id}: {self.statement})"

    def latex(self) -> str:
        """The statement with its domain."""
        return self.statement.latex() + (rf" \qquad \text{{for }} {self.domain_latex()}" if self.given else "")

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex()}$"


def _require_list(name: str, values: object, kind: type) -> None:
    if not (isinstance(values, list | tuple) and all(isinstance(value, kind) for value in values)):
        raise InputError(f"`{name}` must be a list, each of whose items is a {kind.__name__}")
