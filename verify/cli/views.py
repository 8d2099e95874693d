"""Verdicts as they read in a terminal."""

from collections.abc import Sequence

from verify.claims import Claim, Evidence, Outcome, Row, Trend, Verdict
from verify.cli.output import Cell, print_heading, print_table
from verify.suite import Audit, Entry, Ledger

_STYLES = {Outcome.HOLDS: "green", Outcome.REFUTED: "magenta", Outcome.UNDECIDED: "bold red", Outcome.OPEN: "yellow"}


def _status(verdict: Verdict) -> Cell:
    return verdict.status, _STYLES[verdict.outcome]


def _weakest(ledger: Ledger, claim: Claim) -> str:
    step = ledger.weakest(claim)
    if step is None:
        return ""
    return (
        f"{step.id}: {step.grade if step.outcome is Outcome.HOLDS else step.outcome}{', as recorded' * step.recorded}"
    )


def _finding(entry: Entry) -> str:
    finding, correction = entry.claim.finding, entry.verdict.correction
    return f"{finding.kind}{f'; corrected, {correction.status}' if correction else ''}" if finding else ""


def show_ledger(ledger: Ledger) -> None:
    rows = [
        (
            (each.claim.id, "bold red" if each.problem else ""),
            _status(each.verdict),
            _finding(each),
            _weakest(ledger, each.claim),
        )
        for each in ledger.entries
    ]
    header = ("claim", "as stated", "finding", "weakest step beneath")
    shown = [column for column in range(len(header)) if any(row[column] for row in rows)]
    print_table(([row[column] for column in shown] for row in rows), [header[column] for column in shown])
    show_failures(ledger)
    failed = sum(bool(entry.problem) for entry in ledger.entries)
    print("\n" + ", ".join(f"{count} {status}" for status, count in sorted(ledger.counts().items())) + ".")
    print(f"{failed} of {len(ledger.entries)} FAILED." if failed else "Every claim has the outcome that it declares.")


def show_failures(ledger: Ledger) -> None:
    for entry in ledger.entries:
        if entry.problem:
            print(f"\nFAILED {entry.failure_text()}")


def show_entry(ledger: Ledger, entry: Entry, dependents: Sequence[str]) -> None:
    claim, verdict, finding = entry.claim, entry.verdict, entry.claim.finding
    graph = [
        ("finding", f"{finding.kind}: {finding.explanation}" if finding else ""),
        ("root cause", finding.cause if finding else ""),
        ("weakest beneath", _weakest(ledger, claim)),
        ("carries", ", ".join(dependents)),
        ("FAILED", entry.problem or ""),
        ("replay", entry.replay),
    ]
    _show_claim("Claim", claim, verdict, graph)
    if finding and finding.correction and verdict.correction:
        _show_claim("Correction", finding.correction, verdict.correction, [])
    for reading, its_verdict in zip(finding.readings if finding else (), verdict.readings, strict=False):
        _show_claim("Another reading", reading, its_verdict, [])


def _show_claim(role: str, claim: Claim, verdict: Verdict, more: list[tuple[str, str]]) -> None:
    print_heading(f"{role} {claim.id}{f': {claim.title}' * bool(claim.title)}")
    rows: list[tuple[str, Cell]] = [
        ("statement", "\nand ".join(map(str, claim.statement.conjuncts()))),
        ("for", claim.domain_text()),
        ("in the paper", str(claim.source or "")),
        ("note", claim.note),
        ("verdict", _status(verdict)),
        ("because", verdict.summary if len(verdict.evidence) != 1 else ""),
        ("rests on", ", ".join(step.id for step in claim.rests_on)),
        *more,
    ]
    print_table(row for row in rows if row[1])
    for evidence in verdict.evidence:
        _show_evidence(evidence, named=len(claim.statement.conjuncts()) > 1)


def _show_evidence(evidence: Evidence, *, named: bool) -> None:
    print_heading(f"Evidence for {evidence.statement}" if named else "Evidence")
    print(evidence.summary, *(f"  {step}" for step in evidence.steps), sep="\n")
    if evidence.witness:
        print(f"Witness {evidence.witness}")
    if evidence.rows:
        print_table(map(_row, evidence.rows), ("at", "left", "right", ""))
    if evidence.trends:
        print_table(map(_trend, evidence.trends), ("parameters", "top of the ladder", "left", "right", "observed"))


def _place(row: Row | Trend) -> str:
    return ", ".join(f"{name} = {value}" for name, value in row.at.items())


def _row(row: Row) -> tuple[str, str, str, str]:
    return _place(row), str(row.left or ""), str(row.right or ""), row.remark


def _trend(trend: Trend) -> tuple[str, ...]:
    errors = [error for error in trend.log_errors if error is not None]
    laws = {
        "power": f"falling like scale^−{trend.rate or 0:.3g}",
        "logarithmic": f"falling like (ln scale)^−{trend.rate:.3g}" if trend.rate else "falling unsteadily",
        "faster": f"last seen falling like scale^−{trend.rate:.3g}" if trend.rate else "soon too small to see",
        "exact": "none visible",
    }
    observed = [
        f"error about 10^{errors[-1]:.3g}" if errors else "",
        laws.get(trend.law, ""),
        f"holds from about {trend.onset}" if trend.onset else "",
    ]
    return _place(trend), *_row(trend.rows[-1] if trend.rows else Row({}))[:3], ", ".join(filter(None, observed))


def show_audit(audit: Audit) -> None:
    totals = audit.as_json()
    print(
        f"{totals['mutants']} mutants of {totals['claims']} claims: {totals['rejected']} rejected "
        f"({totals['refuted']} refuted, the rest undecided), {len(totals['still_true'])} still true for a recorded "
        f"reason, {len(audit.survivors)} unexplained."
    )
    for survivor in audit.survivors:
        print(f"FAILED {survivor.claim}: its mutant `{survivor.name}` holds: {survivor.statement}")
    for identifier in audit.unguarded:
        print(f"FAILED {identifier}: no mutant of it is rejected")
    for identifier in audit.stale:
        print(f"FAILED {identifier}: `still_true` excuses a mutant that does not survive")
    for identifier in audit.failing:
        print(f"FAILED {identifier}: it does not pass as it stands")
