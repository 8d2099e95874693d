"""Find claims: the appendix's, or those of a user's file."""

import runpy
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from traceback import extract_tb

from verify import appendix
from verify.claims import Claim
from verify.errors import InputError
from verify.suite.ledger import Entry, Ledger, beneath
from verify.suite.record import Record
from verify.suite.suite import Suite

RECORD_PATH = Path(appendix.__file__).with_name("verdicts.json")


def is_claim_file(argument: str) -> bool:
    return argument.casefold().endswith(".py")


def suite_for(arguments: Sequence[str]) -> Suite:
    """What a command's arguments mean: ids in the appendix, or one file and ids in it."""
    files = [argument for argument in arguments if is_claim_file(argument)]
    names = [argument for argument in arguments if argument not in files]
    if len(files) > 1:
        raise InputError(f"give one claim file at a time, not {len(files)}")
    return file_suite(Path(files[0])).select(names) if files else appendix_suite(names)


def appendix_suite(names: Sequence[str] = ()) -> Suite:
    """The claims with these ids or in these results, or all of them. Only the modules that are needed are imported."""
    results = {name.strip().casefold().partition(".")[0] for name in names}
    record = Record.read(RECORD_PATH)
    if names and results <= set(appendix.RESULTS):
        return Suite(appendix.claims_of(results), record).select(names)
    return Suite(appendix.claims_of(appendix.RESULTS), record).select(names)


def record_verdicts(suite: Suite, *, whole: bool, on_entry: Callable[[Entry], None] | None = None) -> Ledger:
    """Check the claims and, if each has the outcome that it declares, make their verdicts the recorded ones."""
    if suite.record is None or suite.prior is not None:
        raise InputError("only the appendix's claims on their own priors have recorded verdicts")
    ledger = replace(suite, record=None).check(on_entry)
    if ledger.passed:
        fresh = Record.of((entry.claim, entry.verdict) for entry in ledger.entries)
        (fresh if whole else suite.record.updated(fresh)).write(RECORD_PATH)
    return replace(ledger, record=suite.record)


def file_suite(path: Path) -> Suite:
    """The module-level claims of a Python file, which is run as pytest would run it, and the claims they rest on."""
    if not path.is_file():
        raise InputError(f"there is no claim file {path}")
    sys.path.insert(0, str(path.resolve().parent))
    try:
        with redirect_stdout(sys.stderr):
            names = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(path)]
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(
            f"{path}{f', line {lines[-1]}' if lines else ''}: {kind}{' '.join(str(error).split())}"
        ) from None
    found = list(claims_among(names.values()))
    if not found:
        raise InputError(f"{path} holds no module-level Claim")
    return Suite(tuple(dict.fromkeys([*found, *(step for claim in found for step in beneath(claim))])), path=path)


def claims_among(values: Iterable[object]) -> Iterator[Claim]:
    """The values that are claims, and the claims in those that are lists or tuples."""
    for value in values:
        yield from (
            each for each in (value if isinstance(value, list | tuple) else (value,)) if isinstance(each, Claim)
        )
