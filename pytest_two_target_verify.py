"""The pytest plugin: each module-level `Claim` of a test module is one item.

It loads in every project of the environment, some of which have a `verify` of their own. So it stands outside the
package, and imports from it only after a test module has done so.
"""

from __future__ import annotations

import sys
from collections import Counter
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from verify.claims import Claim
    from verify.methods.workers import Workers
    from verify.suite import Suite

_COLLECTED = pytest.StashKey[dict["Claim", None]]()
_IDS = pytest.StashKey[set[str]]()
_WORKERS = pytest.StashKey[tuple["Workers", dict["ClaimItem", int]]]()
_STATUS = "claim_status"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("two-target-verify")
    group.addoption("--verify-seed", metavar="SEED", help="the seed of the simulated claims")
    group.addoption("--verify-prior", metavar="PRIOR", help="check the steps about any prior on this one")


def _is_ours(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def pytest_pycollect_makeitem(collector: pytest.Collector, obj: object) -> list[ClaimItem] | None:
    if "verify.claims.claim" not in sys.modules or not isinstance(collector, pytest.Module):
        return None
    from verify.errors import InputError
    from verify.suite.loading import claims_among
    from verify.suite.suite import Suite

    suite = obj if isinstance(obj, Suite) else Suite(tuple(claims_among([obj])), path=collector.path)
    if not suite.claims:
        return None
    seed, prior = collector.config.getoption("verify_seed"), collector.config.getoption("verify_prior")
    suite = suite.configured(seed=seed, prior=prior)
    # A claim that is imported, or that is also in a list, is still one claim.
    collected, ids = collector.config.stash.setdefault(_COLLECTED, {}), collector.stash.setdefault(_IDS, set())
    items = []
    for claim in suite.claims:
        if claim not in collected:
            if claim.id in ids:
                raise InputError(f"two different claims have the id {claim.id}")
            collected[claim] = None
            ids.add(claim.id)
            items.append(ClaimItem.from_parent(collector, name=claim.id, claim=claim, suite=suite))
    return items


def pytest_exception_interact(call: pytest.CallInfo[Any], report: pytest.CollectReport | pytest.TestReport) -> None:
    """Bad input gets its one line, and no traceback."""
    if call.excinfo and _is_ours(call.excinfo.value, "verify.errors", "InputError") and report.when == "collect":
        report.longrepr = str(call.excinfo.value)


class ClaimItem(pytest.Item):
    def __init__(self, *, claim: Claim, suite: Suite, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.claim, self.suite = claim, suite

    def runtest(self) -> None:
        workers, places = _workers(self.session)
        entry = self.suite.entry(self.claim, workers.verdict(places[self]))
        # Properties of a report reach the xdist controller, where a global would not.
        self.user_properties.append((_STATUS, entry.verdict.status))
        if self.claim.finding:
            self.user_properties.append(("claim_finding", self.claim.finding.kind))
        if entry.problem:
            pytest.fail(entry.failure_text(), pytrace=False)
        if self.claim.unchecked:
            pytest.skip(f"open: {self.claim.unchecked}")

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if _is_ours(excinfo.value, "verify.errors", "InputError"):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, 0, self.name


def _workers(session: pytest.Session) -> tuple[Workers, dict[ClaimItem, int]]:
    """On its own, a session checks ahead on all cores. Under xdist it does not know which items it will be given."""
    if _WORKERS not in session.stash:
        from verify.methods.workers import Workers

        items = [item for item in session.items if isinstance(item, ClaimItem)]
        ahead = () if hasattr(session.config, "workerinput") else range(len(items))
        workers = Workers([item.suite.job(item.claim) for item in items], ahead)
        session.config.add_cleanup(workers.close)
        session.stash[_WORKERS] = workers, {item: place for place, item in enumerate(items)}
    return session.stash[_WORKERS]


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    reports = (report for kind in ("passed", "failed", "skipped") for report in terminalreporter.stats.get(kind, ()))
    properties = [dict(report.user_properties) for report in reports if getattr(report, "when", None) == "call"]
    statuses = Counter(each[_STATUS] for each in properties if _STATUS in each)
    findings = Counter(each["claim_finding"] for each in properties if "claim_finding" in each)
    if statuses:
        terminalreporter.section(f"{statuses.total()} claim{'s' * (statuses.total() != 1)}")
        for status, count in sorted(statuses.items()):
            terminalreporter.line(f"{count:5} {status}")
    if findings:
        terminalreporter.line("declared findings: " + ", ".join(f"{kind} {count}" for kind, count in findings.items()))
