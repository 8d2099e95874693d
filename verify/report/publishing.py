"""Write the report's files, and say where a written report is out of date."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from verify.files import write_whole
from verify.report.contents import Contents
from verify.report.pages import html_page, markdown_page
from verify.report.samples import Samples
from verify.suite import Ledger

MARKDOWN, HTML, MEASUREMENTS = "REPORT.md", "report.html", "figures/measurements.json"
_QUOTED_CHARACTERS = 60


@dataclass(frozen=True)
class _Measurements:
    """What a written report was made from: its simulated values, and a digest of what each figure plots."""

    samples: Samples
    figures: Mapping[str, str]

    @classmethod
    def read(cls, path: Path) -> "_Measurements":
        stored = json.loads(path.read_text(encoding="utf-8"))
        return cls(Samples.from_json(stored), dict(stored["figures"]))

    def text(self) -> str:
        return json.dumps({**self.samples.as_json(), "figures": self.figures}, indent=1, ensure_ascii=False) + "\n"


def write_report(ledger: Ledger, out: Path, *, seed: int, on_step: Callable[[str], None] | None = None) -> list[Path]:
    """Write the appendix's report if the ledger has a record, and otherwise one of a user's claims.

    Nothing is written until all of it is computed. `on_step` is told what is about to be done.
    """
    announce = on_step or (lambda _: None)
    contents = Contents.measure(ledger, seed, announce)
    announce("drawing the figures")
    figures = contents.figures()
    images = {path: figure.svg() for path, figure in figures.items()}
    announce("writing the pages")
    files = {**_pages(contents, images), **images}
    if figures or contents.samples.sides:
        digests = {path: figure.fingerprint() for path, figure in figures.items()}
        files[MEASUREMENTS] = _Measurements(contents.samples, digests).text()
    for path in reversed(files):
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        write_whole(out / path, files[path])
    return [out / path for path in files]


def stale_parts(ledger: Ledger, directory: Path, *, seed: int) -> list[str]:
    """One line for each way in which the report in `directory` is out of date.

    Fresh simulations are held to the stored ones within their error. The pages and the figures' data are then made
    again from the stored ones, and have to match exactly.
    """
    if missing := [f"{name} is missing" for name in (MARKDOWN, HTML) if not (directory / name).is_file()]:
        return missing
    try:
        stored = _Measurements.read(directory / MEASUREMENTS)
    except FileNotFoundError:
        stored = _Measurements(Samples(), {})
    except (ValueError, KeyError, TypeError, AttributeError):
        return [f"{MEASUREMENTS} cannot be read"]
    fresh = Contents.measure(ledger, seed, lambda _: None)
    return [*stored.samples.disagreements(fresh.samples), *_changes(fresh.using(stored.samples), stored, directory)]


def _changes(contents: Contents, stored: _Measurements, directory: Path) -> Iterator[str]:
    images = {}
    for path, figure in contents.figures().items():
        images[path] = _text_of(directory / path)
        if not images[path]:
            yield f"{path} is missing"
        elif stored.figures.get(path) != figure.fingerprint():
            yield f"{path} plots other data"
    for path, text in _pages(contents, images).items():
        lines = zip_longest(_text_of(directory / path).split("\n"), text.split("\n"), fillvalue="(the end)")
        if changed := next(((number, *pair) for number, pair in enumerate(lines, 1) if pair[0] != pair[1]), None):
            number, old, new = changed
            same = next(index for index, (one, other) in enumerate(zip_longest(old, new)) if one != other)
            start = max(0, same - _QUOTED_CHARACTERS // 3)
            old, new = (line[start : start + _QUOTED_CHARACTERS] for line in (old, new))
            yield f"{path} first differs at line {number}: it has {old!r}, and should have {new!r}"


def _pages(contents: Contents, images: Mapping[str, str]) -> dict[str, str]:
    return {MARKDOWN: markdown_page(contents), HTML: html_page(contents, images)}


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
