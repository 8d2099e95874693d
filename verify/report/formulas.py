"""Formulas for GitHub and for the offline page. Names come from users, so none is trusted to be LaTeX."""

import html
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup
from sympy import Expr, Function, Symbol, latex, preorder_traversal

from verify.claims import Claim
from verify.claims.domain import domain_text
from verify.report.text import code, escaped, in_greek
from verify.terms import Quantity

GITHUB_BUDGET = 2000
"""GitHub charges a formula 1, and 1 for each opening brace, and renders no more of a page once it has spent this."""

_PLAIN_NAME = re.compile(r"[^\W_]+(_[^\W_]+)*'*")
_LONE_TOKEN = re.compile(r"(?<!\\text)(?<!\\)\{ ?([A-Za-z0-9]|\\[A-Za-z]+) ?\}")
_BALANCED = reduce(lambda inner, _: rf"(?:[^{{}}]|\{{{inner}\}})*", range(8), "[^{}]*")
_FRACTION = re.compile(rf"\\frac\{{({_BALANCED})\}}\{{({_BALANCED})\}}")
_LAYOUT_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "scriptlevel", "linethickness", "columnalign", "accent"),
    *("stretchy", "fence", "form", "minsize", "maxsize", "movablelimits", "lspace", "rspace", "width"),
}


@dataclass
class Typesetter:
    """Writes the formulas of one page as Markdown. What is unsafe, or past the `budget`, is written as text."""

    budget: float = math.inf

    def statement(self, claim: Claim) -> Markup:
        """One displayed formula for each conjunct."""
        shown = []
        for part in claim.statement.conjuncts():
            formula = self._admitted(part.latex(), part.terms())
            shown.append(f"```math\n{formula}\n```" if formula else code(str(part)))
        return Markup("\n\n".join(shown))

    def domain(self, claim: Claim) -> Markup:
        """Ranges read well as text, which can also wrap."""
        ranges = [escaped(in_greek(f"{symbol} ∈ {domain_text(domain)}")) for symbol, domain in claim.given.items()]
        hypotheses = [self._inline(each.latex(), each.terms(), str(each)) for each in claim.where]
        return Markup(", ").join([*ranges, *hypotheses])

    def term(self, value: Expr) -> Markup:
        return self._inline(latex(value, ln_notation=True), [value], str(value))

    def _inline(self, formula: str, terms: Iterable[Expr], text: str) -> Markup:
        admitted = self._admitted(formula, terms)
        return Markup(f"$`{admitted}`$") if admitted else code(text)

    def _admitted(self, formula: str, terms: Iterable[Expr]) -> str | None:
        formula = _for_github(formula)
        if not (_has_plain_names(terms) and _is_sound(formula)):
            return None
        if self.budget < math.inf:
            formula = _with_fewer_braces(formula)
        if (cost := 1 + formula.count("{")) > self.budget:
            return None
        self.budget -= cost
        return formula


def quantities(claims: Iterable[Claim], *, deep: bool = True) -> Sequence[type[Quantity]]:
    """Those that the claims use, directly or (if `deep`) through a definition, in the order of first use."""
    found: dict[type[Quantity], None] = {}

    def visit(used: Expr) -> None:
        for kind in (type(node) for node in preorder_traversal(used) if isinstance(node, Quantity)):
            if kind not in found:
                found[kind] = None
                if deep and kind.definition is not None:
                    visit(kind.definition)

    for claim in claims:
        for used in (each for part in (claim.statement, *claim.where) for each in part.terms()):
            visit(used)
    return list(found)


def mathml(formula: str, display: bool) -> str:
    """With every piece of text escaped, and no attribute that could link, load or run anything."""
    root: Element = convert_to_element(formula, display="block" if display else "inline")
    for element in root.iter():
        element.text = element.text and html.unescape(element.text)
        element.attrib = {name: value for name, value in element.attrib.items() if name in _LAYOUT_ATTRIBUTES}
        if display and element.tag == "msub" and (element[0].text or "").startswith("lim"):
            element.tag = "munder"
    return tostring(root, encoding="unicode")


def _for_github(formula: str) -> str:
    """GitHub refuses `\\operatorname`, and reads a bar in a table as the end of a cell."""
    formula = formula.replace(r"\operatorname", r"\mathrm").replace(r"\|", r"\Vert ").replace("|", r"\vert ")
    formula = re.sub(r"\\substack\{([^{}\\]*)\}", r"\1", formula)
    return " ".join(formula.replace("<", r"\lt ").replace(">", r"\gt ").split())


def _with_fewer_braces(formula: str) -> str:
    """The same formula to TeX: one token needs no braces, and `\\over` needs one pair where `\\frac` needs two."""
    formula, found = _LONE_TOKEN.sub(r" \1 ", formula), 1
    while found:
        formula, found = _FRACTION.subn(r"{\1 \\over \2}", formula)
    return " ".join(formula.split())


def _is_sound(formula: str) -> bool:
    """A quantity's own LaTeX may be anything."""
    if re.search(r"[`$]|\\(href|url|def|let|(re)?newcommand|style|class|cssId)(?![a-zA-Z])", formula):
        return False
    try:
        convert_to_element(formula)
    except Exception:  # The converter's errors have no common base.
        return False
    return True


def _has_plain_names(terms: Iterable[Expr]) -> bool:
    names = (
        node.label if isinstance(node, Quantity) else node.name if isinstance(node, Symbol) else type(node).__name__
        for each in terms
        for node in preorder_traversal(each)
        if isinstance(node, Symbol | Function)
    )
    return all(map(_PLAIN_NAME.fullmatch, names))
