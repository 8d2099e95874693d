"""Ledgers for the report's tests. Their verdicts are made up, since only their presentation is under test."""

from dataclasses import replace
from html.parser import HTMLParser

from sympy import Function, Interval, S, Symbol, log, oo

from verify.claims import (
    AtMost,
    Claim,
    Erratum,
    Evidence,
    Family,
    Gap,
    Grade,
    Outcome,
    Row,
    Source,
    Trend,
    Verdict,
)
from verify.numerics.enclosure import Enclosure
from verify.suite import Entry, Ledger, appendix_suite
from verify.terms import quantity

x = Symbol("x")
POSITIVE = {x: Interval.open(0, oo)}
MARKUP = '<img src=x onerror="window.ran=1"> | **b** _i_ [l](u) `c` $m$ \\ &amp; </summary></svg> ~~s~~ {{ 7*7 }}'


def claim(identifier, **options):
    return Claim(identifier, AtMost(log(x), x), POSITIVE, **options)


def verdict_for(claim, grade=Grade.CERTIFIED, **evidence):
    finding, outcome = claim.finding, Outcome.HOLDS
    if claim.unchecked:
        return Verdict(claim.id, Outcome.OPEN, None, claim.unchecked)
    if finding and finding.witness is not None:
        outcome, grade = Outcome.REFUTED, Grade.PROVED
        evidence["witness"] = Row({"x": "1/2"}, Enclosure.of(3), Enclosure.of(2))
    return Verdict(
        claim.id,
        outcome,
        grade,
        "A summary.",
        (Evidence(str(claim.statement), outcome, grade, "A summary.", **evidence),),
        finding and finding.correction and verdict_for(finding.correction),
        tuple(map(verdict_for, finding.readings if finding else ())),
    )


def ledger_of(*checked):
    pairs = [each if isinstance(each, tuple) else (each, verdict_for(each)) for each in checked]
    return Ledger(tuple(Entry(claim, verdict, None, f"verify check {claim.id}") for claim, verdict in pairs))


def small_ledger():
    """A result that rests on a gap, which rests on an erratum. A second erratum lies below a sound step."""

    def erratum(name, cause):
        finding = Erratum(explanation="Wrong.", cause=cause, witness={x: 1}, correction=claim(f"{name}.corrected"))
        return claim(name, finding=finding)

    near, far, apart = erratum("near", "near cause"), erratum("far", "far cause"), erratum("apart", "lone cause")
    sound = claim("sound", rests_on=[far])
    gap = claim("gap", rests_on=[near], finding=Gap(explanation="Short.", cause="near cause", correction=claim("fix")))
    result = claim("Main.result", rests_on=[gap, sound], finding=Gap(explanation="Hole.", cause="near cause"))
    return ledger_of(apart, far, near, (sound, verdict_for(sound, Grade.PROVED)), gap, result)


def marked_up_ledger():
    """Every piece of text that a user controls is markup."""
    odd, member = Symbol(MARKUP), Symbol("P")
    named = quantity(MARKUP, [x], meaning=MARKUP, definition=x)
    linked = quantity("linked", [x], meaning="a link", latex=r"\href{javascript:alert(1)}{#1}", definition=x)
    quoted = quantity("quoted", [x], meaning="a tag", latex=r"\text{<img src=x>} \left|#1\right|", definition=x)
    finding = Erratum(explanation=MARKUP, cause=MARKUP, witness={x: 1}, correction=claim("1. " + MARKUP, note="- item"))
    first = claim(
        MARKUP, title=MARKUP, note=f"# {MARKUP}\n\n    {MARKUP}", source=Source(MARKUP, MARKUP), finding=finding
    )
    second = Claim("symbols", AtMost(odd, 2 * odd), {odd: S.Naturals}, [AtMost(1, odd)], rests_on=[first])
    third = Claim(
        "names",
        AtMost(named(x), Function(MARKUP)(x) + member),
        {member: Family(MARKUP, [S.One]), **POSITIVE},
        [AtMost(x, 1)],
    )
    rows = (Row({MARKUP: MARKUP}, Enclosure.of(1), Enclosure.of(2), MARKUP),)
    return ledger_of(
        first,
        (second, verdict_for(second, rows=rows, steps=(MARKUP,))),
        third,
        Claim("linked", AtMost(linked(x), 2 * x), POSITIVE),
        Claim("quoted", AtMost(quoted(x), 2 * x), POSITIVE, unchecked=MARKUP),
    )


def appendix_ledger():
    """The real claims. Lemma 2 has a ladder, one step an onset, and one simulation an interval."""
    suite = appendix_suite()
    ladder = tuple(Row({"m": f"1e{decade}"}) for decade in (6, 12))
    evidence = {
        "lemma2": {"trends": (Trend({"beta": "1/2"}, ladder, (6, 12), (-3, -6), "power", 0.5),)},
        "thm2.exp-small": {"trends": (Trend({"P": "beta:1,1/10"}, ladder, (6, 12), (None, None), onset="178e19"),)},
        "prop3.simulated": {"grade": Grade.STATISTICAL, "rows": (Row({"n": "10"}, Enclosure("1.49", "1.51")),)},
    }
    checked = [(each, verdict_for(each, **evidence.get(each.id, {}))) for each in suite.claims]
    return replace(ledger_of(*checked), record=suite.record)


def with_verdict(ledger, identifier, **changes):
    changed = (
        replace(entry, verdict=replace(entry.verdict, **changes)) if entry.claim.id == identifier else entry
        for entry in ledger.entries
    )
    return replace(ledger, entries=tuple(changed))


class Parsed(HTMLParser):
    """The elements of a page, as (tag, attributes), and its text."""

    def __init__(self, page):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data
