import re
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from tests.report.ledgers import (
    MARKUP,
    Parsed,
    appendix_ledger,
    claim,
    ledger_of,
    marked_up_ledger,
    small_ledger,
    with_verdict,
    x,
)
from verify.claims import Gap, Outcome
from verify.report import findings, graph, text, write_report
from verify.report.contents import Contents
from verify.report.formulas import GITHUB_BUDGET, Typesetter
from verify.report.pages import markdown_page
from verify.suite import Reach

FORMULA = re.compile(r"^```math\n(.*)\n```|\$`(.*?)`\$", re.MULTILINE)


def rendered(markdown):
    return Parsed(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))


def pages_of(ledger, out):
    markdown, page = (path.read_text(encoding="utf-8") for path in write_report(ledger, out, seed=1))
    return markdown, page


def markdown_of(ledger):
    return markdown_page(Contents.measure(ledger, 1, lambda _: None))


def cost_on_github(markdown):
    return sum(1 + found[0].count("{") for found in FORMULA.finditer(markdown))


@pytest.fixture
def markdown(appendix_report):
    return (appendix_report / "REPORT.md").read_text(encoding="utf-8")


def test_causes_are_ranked_by_how_far_they_travel():
    ledger = small_ledger()
    causes = findings.ranked_causes(ledger, [ledger["Main.result"].claim])
    assert [(each.text, each.reach, len(each.entries)) for each in causes] == [
        ("near cause", Reach.REACHES, 3),
        ("far cause", Reach.ABSORBED, 1),
        ("lone cause", Reach.APART, 1),
    ]
    assert [each.id for each in findings.unrepaired(causes)] == ["Main.result"]


def test_the_first_screen_does_not_overstate(markdown):
    first_screen = markdown.partition("\n## ")[0]
    assert "All 3 main results hold in every check" in first_screen
    assert "None is machine-proved as a whole" in first_screen
    assert "**reaches Theorem 2**" in first_screen
    assert "reaches Proposition" not in first_screen
    assert re.search(r"\| holds \(certified\) \|.*\| Not a proof", first_screen)
    assert markdown.count("conversion of the PDF") == 1


def test_the_first_screen_follows_the_verdicts(quick_engines):
    ledger = with_verdict(appendix_ledger(), "prop4.m-limit", outcome=Outcome.UNDECIDED, grade=None)
    first_screen = markdown_of(ledger).partition("\n## ")[0]
    assert "Not every check bears out Proposition 4." in first_screen
    assert "hold in every check" not in first_screen
    assert "(#prop4-m-limit) undecided" in first_screen
    assert "| undecided | 1 | 0 | 0 |" in first_screen


def test_a_failed_simulation_puts_its_result_in_doubt():
    ledger = appendix_ledger()
    failed = [
        replace(each, problem="refuted") if each.claim.id == "prop3.simulated" else each for each in ledger.entries
    ]
    assert findings.main_result(ledger, ledger["prop3"].claim, []).stands
    assert not findings.main_result(replace(ledger, entries=tuple(failed)), ledger["prop3"].claim, []).stands


def test_a_formula_keeps_its_meaning_with_fewer_braces():
    term = (x + 1) / (x**2 + (x - 1) / (x + 12)) + x**12
    assert Typesetter(100).term(term) == r"$`x^{12} + {x + 1 \over x^ 2 + {x - 1 \over x + 12}}`$"


def test_rates_and_onsets_come_from_the_trends(markdown):
    assert "| [`lemma2`](#lemma2) | m | s<sup>−0.5</sup> |  |  |  |" in markdown
    assert "| 1.78e21 (beta:1,1/10) |" in markdown


def test_the_sandwich_at_a_known_point(markdown):
    assert "| 10¹² | 1.414185 |  | 1.432377 | +1.3% | 90 | 89 |" in markdown


@pytest.mark.parametrize("name", ["REPORT.md", "report.html"])
def test_every_claim_has_one_anchor_and_every_link_a_target(appendix_report, name):
    page = (appendix_report / name).read_text(encoding="utf-8")
    elements = (rendered(page) if name.endswith(".md") else Parsed(page)).elements
    anchors = [attributes["id"] for _, attributes in elements if "id" in attributes]
    claims = [each for entry in appendix_ledger().entries for each in entry.claim.with_nested()]
    assert len(anchors) == len(set(anchors))
    assert {each.id.lower().replace(".", "-") for each in claims} <= set(anchors)
    links = {attributes.get("href", "") for _, attributes in elements}
    assert {link[1:] for link in links if link.startswith("#")} <= set(anchors)


def test_github_can_render_the_whole_report(appendix_report, markdown):
    assert len(markdown.encode()) < 400_000
    assert cost_on_github(markdown) < GITHUB_BUDGET
    assert not re.search(r"^`[^`]*`$", markdown, re.MULTILINE), "a statement fell back to text"
    assert not any(re.search(r"operatorname|[|<>]", found[0]) for found in FORMULA.finditer(markdown))
    for table in re.findall(r"(?:^\|.*\n)+", markdown, re.MULTILINE):
        assert len({line.count("|") for line in table.splitlines()}) == 1, table[:200]
    images = re.findall(r"!\[.*\]\((.*)\)", markdown)
    assert sorted(appendix_report / path for path in images) == sorted(appendix_report.glob("figures/*.svg"))


def test_formulas_past_the_budget_become_text():
    markdown = markdown_of(ledger_of(*(claim(f"c{index}") for index in range(1000))))
    assert GITHUB_BUDGET - 100 < cost_on_github(markdown) < GITHUB_BUDGET
    assert markdown.count("```math") + markdown.count("`log(x) ≤ x`") == 1000


def test_a_users_report_has_none_of_the_papers_sections(tmp_path):
    markdown, page = pages_of(small_ledger(), tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["REPORT.md", "report.html"]
    assert re.findall(r"^## .*>(.*)", markdown, re.MULTILINE) == ["Ledger"]
    assert not re.search("two-target|Theorem", markdown + page, re.IGNORECASE)
    assert "the left side is 3 and the right side is 2" in markdown


def test_a_users_text_stays_text(tmp_path):
    markdown, page = pages_of(marked_up_ledger(), tmp_path)
    for parsed, least in ((rendered(markdown), 12), (Parsed(page), 16)):
        tags = [tag for tag, _ in parsed.elements]
        assert not {"img", "s"} & set(tags)
        assert tags.count("ul") == 1, "only the quantities are a list"
        assert (tags.count("h1"), tags.count("script")) == (1, "svg" in tags)
        assert not [each for _, each in parsed.elements if not each.get("href", "#").startswith(("#", "report.html"))]
        assert parsed.text.count(MARKUP) == parsed.text.count("7*7") >= least
    assert not any("onerror" in found[0] or "href" in found[0] for found in FORMULA.finditer(markdown))


@pytest.mark.parametrize(
    "words", ["1. one", " 2) two", "- a", " + b", "---", "===", "> c", "_a_", "a_b_", ":smile:", "https://a.b", "$a$"]
)
def test_no_text_starts_markdown(words):
    parsed = rendered(f"x\n{text.escaped(words)}")
    assert {tag for tag, _ in parsed.elements} <= {"p", "span"}
    assert parsed.text.split() == ["x", *words.split()]


def test_ids_that_differ_only_in_marks_get_different_anchors():
    assert text.anchors(["a.B", "a-b", "a b", "a-b-2"]) == {
        "a.B": "a-b",
        "a-b": "a-b-2",
        "a b": "a-b-3",
        "a-b-2": "a-b-2-2",
    }


def test_a_graph_puts_each_claim_above_its_steps_and_no_box_on_another():
    ledger = appendix_ledger()
    entries = [entry for entry in ledger.entries if entry.claim.id.startswith("thm2")]
    drawn = graph.layout(ledger, entries, "thm2.")
    assert all(edge.upper.y < edge.lower.y for edge in drawn.edges)
    assert ("thm2", "beyond.any-policy-bound") in {(e.upper.label, e.lower.label) for e in drawn.edges if e.repair}
    for node in drawn.nodes:
        to_the_right = [
            other.x for other in drawn.nodes if other.y == node.y and other.x >= node.x and other is not node
        ]
        assert node.x + node.width <= min(to_the_right, default=drawn.width)


def test_a_step_may_rest_on_the_correction_of_a_claim_above_it():
    repair = claim("repair")
    step = claim("step", rests_on=[repair])
    ledger = ledger_of(claim("top", rests_on=[step], finding=Gap(explanation="", correction=repair)), step)
    assert len(graph.layout(ledger, ledger.entries, "").edges) == 2
