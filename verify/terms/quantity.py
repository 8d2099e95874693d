"""Named functions of a model, such as a threshold or an expected regret, as SymPy terms."""

import re
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from sympy import Expr, Function, Symbol

from verify.terms.substitution import build, substitute


class Quantity(Function):
    """A call of a named function. Make one with `quantity`."""

    label: ClassVar[str]
    parameters: ClassVar[tuple[Symbol, ...]]
    template: ClassVar[str]
    meaning: ClassVar[str]
    definition: ClassVar[Expr | None]
    evaluator: ClassVar[Callable[..., Any] | None]
    closed_form: ClassVar[Callable[..., Expr | None] | None]
    examples: ClassVar[tuple[tuple[Any, ...], ...]]
    sampled: ClassVar[bool]

    def unfolded(self) -> Expr:
        """The definition at these arguments."""
        assert self.definition is not None
        return substitute(self.definition, dict(zip(self.parameters, self.args, strict=True)))

    def _eval_evalf(self, prec: int) -> None:
        """SymPy must never guess a value: it would look the class up in mpmath by name."""

    def _sympystr(self, printer: Any) -> str:
        return f"{self.label}({printer.stringify(self.args, ', ')})"

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        shown = re.sub(r"#(\d)", lambda slot: printer._print(self.args[int(slot[1]) - 1]), self.template)
        return shown if exp is None else rf"{{{shown}}}^{{{exp}}}"


def quantity(
    name: str,
    parameters: Sequence[Symbol],
    *,
    meaning: str,
    latex: str | None = None,
    definition: Expr | None = None,
    evaluate: Callable[..., Any] | None = None,
    closed_form: Callable[..., Expr | None] | None = None,
    examples: Sequence[Sequence[Any]] = (),
    sampled: bool = False,
) -> type[Quantity]:
    """Declare a named function.

    `meaning` defines it in words, and `definition`, where there is one, as a term in `parameters`. Algebra unfolds
    a definition, and treats a quantity without one as unknown. `latex` marks the arguments as #1, #2, ….

    `evaluate` gets each argument as an `int`, an `fmpq`, an `arb` or a family's member, and returns one of the first
    three, at the working precision. Beside a `definition` it is only a faster route, and `examples` lists arguments
    (SymPy numbers and members) at which a test holds the two together. A `sampled` quantity is a simulation: its
    `evaluate` also takes `seed=`, returns a `confidence_ball`, and makes its claims `statistical`.

    `closed_form` gets SymPy terms and members, and returns a term, or None where that member has none. It lets
    algebra take the limit in a witness, and is cross-checked in balls each time.
    """
    if definition is None and evaluate is None:
        raise TypeError(f"quantity {name} needs a definition or an evaluator")
    if definition is not None and evaluate is not None and not examples:
        raise TypeError(f"quantity {name} needs examples that tie its evaluator to its definition")
    if definition is not None and (unbound := definition.free_symbols - set(parameters)):
        raise TypeError(f"the definition of {name} uses {unbound}, which are not its parameters")
    slots = ", ".join(f"#{index + 1}" for index in range(len(parameters)))
    attributes = {
        "nargs": len(parameters),
        "label": name,
        "parameters": tuple(parameters),
        "template": latex or r"\operatorname{" + name.replace("_", r"\_") + rf"}}\left({slots}\right)",
        "meaning": meaning,
        "definition": definition,
        "evaluator": evaluate and staticmethod(evaluate),
        "closed_form": closed_form and staticmethod(closed_form),
        "examples": tuple(map(tuple, examples)),
        "sampled": sampled,
    }
    # The prefix keeps SymPy's printers, which dispatch on the class name, from taking `gamma` for Γ.
    return type(f"Quantity_{name}", (Quantity,), attributes)


def unfold(term: Expr) -> Expr:
    """Replace every quantity that has a definition by it, all the way down."""
    if not term.has(Quantity):
        return term
    arguments = tuple(map(unfold, term.args))
    node = term if arguments == term.args else build(term.func, arguments)
    return unfold(node.unfolded()) if isinstance(node, Quantity) and node.definition is not None else node
