"""Formulas for GitHub and for the offline page. Names come from users, so none is trusted to be LaTeX."""

import html
import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup
from sympy import Basic, Expr, Function, Symbol, latex

from verify.claims import Claim, Family
from verify.report.text import code, symbol_name
from verify.terms import Quantity

_PLAIN_NAME = re.compile(r"[^\W_]+(_[^\W_]+)*'*")
_PLAIN_KIND = re.compile(r"([^\W_]|[ ,.()-])*")
"""What `Claim.domain_latex` keeps of a family's kind."""
_LAYOUT_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "scriptlevel", "linethickness", "columnalign", "accent"),
    *("stretchy", "fence", "form", "minsize", "maxsize", "movablelimits", "lspace", "rspace", "width"),
}


def statement(claim: Claim) -> Markup:
    """One displayed formula for each conjunct. A claim with a name that is not plain is shown as text."""
    parts = claim.statement.conjuncts()
    formulas = [part.latex() for part in parts]
    if not (_has_plain_names(claim.statement.terms()) and all(map(_is_sound, formulas))):
        return Markup("\n\n".join(code(str(part)) for part in parts))
    return Markup("\n\n".join(map(displayed, formulas)))


def domain(claim: Claim) -> Markup:
    kinds = (each.kind for each in claim.given.values() if isinstance(each, Family))
    terms = [*claim.given, *(term for hypothesis in claim.where for term in hypothesis.terms())]
    formula = claim.domain_latex()
    if _has_plain_names(terms) and all(map(_PLAIN_KIND.fullmatch, kinds)) and _is_sound(formula):
        return inline(formula)
    return code(claim.domain_text())


def term(value: Expr) -> Markup:
    formula = latex(value, ln_notation=True)
    return inline(formula) if _has_plain_names([value]) and _is_sound(formula) else code(str(value))


def inline(formula: str) -> Markup:
    return Markup(f"$`{_for_github(formula)}`$")


def displayed(formula: str) -> Markup:
    return Markup(f"```math\n{_for_github(formula)}\n```")


def quantities(claims: Iterable[Claim]) -> list[type[Quantity]]:
    """Those that the claims use, directly or through a definition, in the order of first use."""
    found: dict[type[Quantity], None] = {}

    def visit(used: Expr) -> None:
        for kind in (type(node) for node in _nodes(used) if isinstance(node, Quantity)):
            if kind not in found:
                found[kind] = None
                if kind.definition is not None:
                    visit(kind.definition)

    for claim in claims:
        for used in (each for part in (claim.statement, *claim.where) for each in part.terms()):
            visit(used)
    return list(found)


def signature(kind: type[Quantity]) -> str:
    return f"{kind.label}({', '.join(symbol_name(str(parameter)) for parameter in kind.parameters)})"


def mathml(formula: str, display: bool) -> str:
    """With every piece of text escaped, and no attribute that could link, load or run anything."""
    root: Element = convert_to_element(formula, display="block" if display else "inline")
    for element in root.iter():
        element.text = element.text and html.unescape(element.text)
        element.attrib = {name: value for name, value in element.attrib.items() if name in _LAYOUT_ATTRIBUTES}
    return tostring(root, encoding="unicode")


def _for_github(formula: str) -> str:
    """GitHub refuses `\\operatorname`, and reads a bar in a table as the end of a cell."""
    formula = formula.replace(r"\operatorname", r"\mathrm").replace(r"\|", r"\Vert ").replace("|", r"\vert ")
    return " ".join(formula.replace("<", r"\lt ").replace(">", r"\gt ").split())


def _is_sound(formula: str) -> bool:
    """A quantity's own LaTeX may be anything."""
    if re.search(r"[`$]|\\(href|url|def|let|(re)?newcommand|style|class|cssId)(?![a-zA-Z])", formula):
        return False
    try:
        convert_to_element(_for_github(formula))
    except Exception:  # The converter's errors have no common base.
        return False
    return True


def _has_plain_names(terms: Iterable[Expr]) -> bool:
    names = (
        node.label if isinstance(node, Quantity) else node.name if isinstance(node, Symbol) else type(node).__name__
        for each in terms
        for node in _nodes(each)
        if isinstance(node, Symbol | Function)
    )
    return all(map(_PLAIN_NAME.fullmatch, names))


def _nodes(value: Basic) -> Iterator[Basic]:
    yield value
    for argument in value.args:
        yield from _nodes(argument)
