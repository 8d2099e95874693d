"""The commands about claims."""

from argparse import Namespace
from dataclasses import replace
from itertools import count

from verify import suite as suites
from verify.cli import views
from verify.cli.output import print_json, progress
from verify.errors import InputError
from verify.suite.ledger import dependents
from verify.suite.loading import is_claim_file, record_verdicts


def _checked(suite: suites.Suite, *, record: bool = False, whole: bool = False) -> suites.Ledger:
    done = count(1)
    with progress("claims") as show:

        def on_entry(_: suites.Entry) -> None:
            show(next(done), len(suite.claims))

        return record_verdicts(suite, whole=whole, on_entry=on_entry) if record else suite.check(on_entry)


def check(arguments: Namespace) -> bool:
    suite = suites.suite_for(arguments.names).configured(seed=arguments.seed, prior=arguments.prior)
    ledger = _checked(suite, record=arguments.record, whole=not arguments.names)
    if arguments.json:
        print_json({"passed": ledger.passed, "claims": [ledger.as_json(entry) for entry in ledger.entries]})
    else:
        views.show_ledger(ledger)
    return ledger.passed


def explain(arguments: Namespace) -> bool:
    names = [name for name in arguments.names if not is_claim_file(name)]
    if len(names) != 1:
        raise InputError(f"explain takes the id of one claim, not {len(names)}")
    whole = suites.suite_for(list(filter(is_claim_file, arguments.names)))
    claim = whole.find(names[0])
    alone = replace(whole, claims=(claim,)) if whole.record else whole.select([claim.id])
    ledger = _checked(alone.configured(seed=arguments.seed, prior=arguments.prior))
    entry, above = ledger[claim.id], [each.id for each in dependents(claim, whole.claims)]
    if arguments.json:
        print_json(ledger.as_json(entry, evidence=True) | {"dependents": above})
    else:
        views.show_entry(ledger, entry, above)
    return not entry.problem


def audit(arguments: Namespace) -> bool:
    suite = suites.suite_for(arguments.names).configured(seed=arguments.seed)
    with progress("mutants") as show:
        found = suites.audit(suite, show)
    if arguments.json:
        print_json(found.as_json())
    else:
        views.show_audit(found)
    return found.passed


def report(arguments: Namespace) -> bool:
    if not all(map(is_claim_file, arguments.names)):
        raise InputError("a report is of the whole appendix or of one FILE.py, and takes no ids")
    suite = suites.suite_for(arguments.names).configured(seed=arguments.seed)
    if not arguments.check:
        arguments.out.mkdir(parents=True, exist_ok=True)
    ledger, steps = _checked(suite), count(1)
    # Matplotlib is imported only now, so that the workers above do not inherit it.
    from verify.report import stale_parts, write_report

    files, stale = [], []
    if arguments.check:
        stale = stale_parts(ledger, arguments.out, seed=suite.seed)
    else:
        with progress("report") as show:
            files = write_report(ledger, arguments.out, seed=suite.seed, on_step=lambda _: show(next(steps), None))
    if arguments.json:
        print_json({"files": list(map(str, files)), "stale": stale, "passed": ledger.passed})
    else:
        print(*files, *stale, *["The report is current."] * (arguments.check and not stale), sep="\n")
        views.show_failures(ledger)
    return ledger.passed and not stale
