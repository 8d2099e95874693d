"""Fill the templates. Both pages are written as Markdown, so that each sentence exists once."""

import base64
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from verify.appendix import MAIN_RESULTS
from verify.claims import Grade, Outcome
from verify.numerics import confidence
from verify.report import exact, experiments, findings, formulas, graph, samples, text, trends
from verify.report.contents import Contents
from verify.suite import Reach
from verify.suite.record import with_nested

_MARKDOWN_BUDGET = formulas.GITHUB_BUDGET - 50
"""The rest is for the formulas that the templates themselves hold."""

_TEMPLATES = Environment(
    loader=PackageLoader("verify.report"),
    autoescape=True,
    finalize=text.escaped,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.globals |= {
    "confidence": confidence,
    "exact": exact,
    "experiments": experiments,
    "findings": findings,
    "formulas": formulas,
    "graph": graph,
    "samples": samples,
    "trends": trends,
    "Grade": Grade,
    "Outcome": Outcome,
    "Reach": Reach,
    "with_nested": with_nested,
    "zip": zip,
}
_TEMPLATES.filters |= {
    function.__name__: function
    for function in (
        *(text.code, text.counted, text.listed, text.percent, text.place, text.power_of_ten),
        *(text.sentence_case, text.short, text.sides, text.plain, text.small_percent),
    )
}


def markdown_page(contents: Contents) -> str:
    return _markdown(contents, html=False, image=Markup, typeset=formulas.Typesetter(_MARKDOWN_BUDGET))


def html_page(contents: Contents, images: Mapping[str, str]) -> str:
    """One file that needs no other: `images` are the figures' SVG texts, by path."""

    def embedded(path: str) -> Markup:
        return Markup(f"data:image/svg+xml;base64,{base64.b64encode(images[path].encode()).decode()}")

    body = Markup(_to_html(_markdown(contents, html=True, image=embedded, typeset=formulas.Typesetter())))
    return _TEMPLATES.get_template("page.html.jinja").render(body=body, is_appendix=bool(contents.studies))


def _markdown(contents: Contents, **options: Any) -> str:
    ledger = contents.ledger
    claims = [claim for entry in ledger.entries for claim in entry.claim.with_nested()]
    results = [ledger[name].claim for name in MAIN_RESULTS] if contents.studies else []
    causes = findings.ranked_causes(ledger, results)
    page = _TEMPLATES.get_template("appendix.md.jinja" if contents.studies else "claims.md.jinja").render(
        contents=contents,
        ledger=ledger,
        estimates=contents.samples.estimates,
        anchors={name: Markup(anchor) for name, anchor in text.anchors(claim.id for claim in claims).items()},
        causes=causes,
        shown_above={} if options["html"] or not results else findings.cause_numbers(causes),
        main_results=list(map(partial(findings.main_result, ledger, causes=causes), results)),
        quantities=formulas.quantities(claims),
        **options,
    )
    return text.without_spare_lines(page)


def _to_html(markdown: str) -> str:
    """CommonMark, with the tables and the two forms of formula that GitHub adds to it."""
    parser = MarkdownIt("commonmark").enable("table")
    parser.inline.ruler.before("backticks", "formula", _read_inline_formula)

    def formula(_: object, tokens: Sequence[Token], index: int, *rest: object) -> str:
        token = tokens[index]
        tag = "div" if token.block else "span"
        return f'<{tag} class="formula">{formulas.mathml(token.content, token.block)}</{tag}>' + "\n" * token.block

    parser.add_render_rule("formula", formula)
    parser.add_render_rule("fence", formula)
    parser.add_render_rule("table_open", lambda *_: '<div class="scrolls"><table>\n')
    parser.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return str(parser.render(markdown))


def _read_inline_formula(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("$`", state.pos):
        return False
    end = state.src.index("`$", state.pos + 2)
    if not silent:
        state.push("formula", "", 0).content = state.src[state.pos + 2 : end]
    state.pos = end + 2
    return True
