"""What the ledger says of the main results, and its findings by root cause."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from verify.claims import Claim, Erratum, Gap, Grade, Outcome, Verdict
from verify.suite import Entry, Ledger, Reach, Support
from verify.suite.ledger import beneath
from verify.suite.record import with_nested


@dataclass(frozen=True)
class Cause:
    """Errata and gaps with one root. `results` are those to which it travels as far as `reach`."""

    text: str
    entries: tuple[Entry, ...]
    reach: Reach
    results: tuple[Claim, ...]

    @property
    def kinds(self) -> Counter[str]:
        return kinds_of(self.entries)

    @property
    def weakest_repair(self) -> Verdict | None:
        """None if some step has no repair."""
        repairs = [entry.verdict.correction for entry in self.entries]
        if None in repairs:
            return None
        return max(filter(None, repairs), key=_weakness)


@dataclass(frozen=True)
class MainResult:
    """`steps` is the evidence for each step beneath it, once every repair is made. `trials` rest on it."""

    entry: Entry
    steps: tuple[Support, ...]
    weakest: Support | None
    trials: tuple[Entry, ...]
    causes: dict[Reach, list[Cause]]

    @property
    def stands(self) -> bool:
        verdicts = filter(None, (self.entry.verdict, self.entry.verdict.correction))
        outcomes = [*(verdict.outcome for verdict in verdicts), *(step.outcome for step in self.steps)]
        return all(outcome is Outcome.HOLDS for outcome in outcomes) and not any(each.problem for each in self.trials)

    @property
    def is_proved(self) -> bool:
        return self.stands and self.entry.verdict.grade is Grade.PROVED

    @property
    def proved_steps(self) -> int:
        return sum(step.outcome is Outcome.HOLDS and step.grade is Grade.PROVED for step in self.steps)


def ranked_causes(ledger: Ledger, results: Sequence[Claim]) -> list[Cause]:
    """Those that reach a result come first, then those of more steps, and then the ledger's order decides."""
    groups: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in ledger.entries:
        if isinstance(finding := entry.claim.finding, Erratum | Gap):
            groups[finding.cause or entry.claim.title or entry.claim.id].append(entry)
    causes = []
    for text, entries in groups.items():
        reaches = {result: _furthest(ledger, entries, result) for result in results}
        reach = min(reaches.values(), key=list(Reach).index, default=Reach.APART)
        touched = tuple(result for result in results if reaches[result] is reach is not Reach.APART)
        causes.append(Cause(text, tuple(entries), reach, touched))
    return sorted(causes, key=lambda cause: (list(Reach).index(cause.reach), -len(cause.entries)))


def main_result(ledger: Ledger, claim: Claim, causes: Sequence[Cause]) -> MainResult:
    steps = {support.id: support for support in map(ledger.support, beneath(claim, repaired=True))}
    by_reach = {reach: [each for each in causes if _furthest(ledger, each.entries, claim) is reach] for reach in Reach}
    trials = tuple(ledger[each.id] for each in ledger.dependents(claim))
    return MainResult(ledger[claim.id], tuple(steps.values()), ledger.weakest(claim), trials, by_reach)


def cause_numbers(causes: Iterable[Cause]) -> dict[Claim, int]:
    """For each faulty step and each checked correction, the rank of its cause."""
    return {
        claim: number
        for number, cause in enumerate(causes, 1)
        for entry in cause.entries
        for claim in (entry.claim, entry.verdict.correction and entry.claim.finding and entry.claim.finding.correction)
        if claim
    }


def unrepaired(causes: Iterable[Cause]) -> list[Claim]:
    repairs = {entry.claim: entry.verdict.correction for cause in causes for entry in cause.entries}
    return [claim for claim, repair in repairs.items() if not (repair and repair.outcome is Outcome.HOLDS)]


def kinds_of(entries: Iterable[Entry]) -> Counter[str]:
    return Counter(entry.claim.finding.kind for entry in entries if entry.claim.finding)


def nested_verdicts(entries: Iterable[Entry]) -> list[Verdict]:
    """Those of the corrections and the other readings."""
    pairs = ((entry, *pair) for entry in entries for pair in with_nested(entry.claim, entry.verdict))
    return [verdict for entry, claim, verdict in pairs if claim is not entry.claim]


def tally(*columns: Sequence[Verdict]) -> list[tuple[Verdict, list[int]]]:
    """For each status that occurs, from the strongest down: a verdict that has it, and its count in each column."""
    examples = {verdict.status: verdict for column in columns for verdict in column}
    counts = [Counter(verdict.status for verdict in column) for column in columns]
    ordered = sorted(examples.values(), key=lambda each: (list(Outcome).index(each.outcome), _grade_rank(each)))
    return [(verdict, [count[verdict.status] for count in counts]) for verdict in ordered]


def _grade_rank(verdict: Verdict) -> int:
    return verdict.grade.weakness if verdict.grade else 0


def _weakness(verdict: Verdict) -> int:
    return Support(verdict.id, verdict.outcome, verdict.grade).weakness


def _furthest(ledger: Ledger, entries: Iterable[Entry], result: Claim) -> Reach:
    return min((ledger.reach(entry.claim, result) for entry in entries), key=list(Reach).index)
