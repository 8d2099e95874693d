"""Lay out the dependency graph of a section in rows, each claim above the steps that it rests on."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from statistics import fmean

from verify.suite import Entry, Ledger

NODE_HEIGHT = 36
_WIDEST_ROW = 900
_CHARACTER, _PADDING, _GAP, _ROW_HEIGHT = 7, 16, 10, 68
_SHORTEST_LABEL, _LONGEST_LABEL = 15, 40
_SWEEPS = 4


@dataclass(frozen=True)
class Node:
    """A `foreign` node belongs to another section, where its own steps are drawn."""

    entry: Entry
    label: str
    foreign: bool
    x: int
    y: int
    width: int

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


@dataclass(frozen=True)
class Edge:
    """An edge of a `repair` is one that only the correction has."""

    upper: Node
    lower: Node
    repair: bool

    @property
    def path(self) -> str:
        top, bottom = self.upper.y + NODE_HEIGHT, self.lower.y
        bend = (top + bottom) // 2
        start, end = self.upper.middle, self.lower.middle
        return f"M{start} {top}C{start} {bend} {end} {bend} {end} {bottom}"


@dataclass(frozen=True)
class Graph:
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    width: int
    height: int


def layout(ledger: Ledger, entries: Sequence[Entry], prefix: str) -> Graph:
    """`prefix` is left off the labels of the section's own claims."""
    links = {(entry.claim.id, lower): repair for entry in entries for lower, repair in _steps(ledger, entry).items()}
    own = {entry.claim.id: entry.claim.id.removeprefix(prefix) for entry in entries}
    labels = {name: _clipped(label) for name, label in ({lower: lower for _, lower in links} | own).items()}
    widths = {name: _PADDING + _CHARACTER * max(len(label), _SHORTEST_LABEL) for name, label in labels.items()}
    rows = _rows([*own, *(name for name in labels if name not in own)], list(links), widths)
    total = max((_span(row, widths) for row in rows), default=0) + _GAP
    lefts = _untangled(rows, list(links), widths, total)
    nodes = {
        name: Node(ledger[name], labels[name], name not in own, lefts[name], _GAP + level * _ROW_HEIGHT, widths[name])
        for level, row in enumerate(rows)
        for name in row
    }
    edges = [Edge(nodes[upper], nodes[lower], repair) for (upper, lower), repair in links.items()]
    return Graph(list(nodes.values()), edges, total, (len(rows) - 1) * _ROW_HEIGHT + NODE_HEIGHT + 2 * _GAP)


def _steps(ledger: Ledger, entry: Entry) -> dict[str, bool]:
    claim = entry.claim
    correction = claim.finding and claim.finding.correction
    repaired = {ledger.owner(step): True for step in (correction.rests_on if correction else ())}
    steps = repaired | {ledger.owner(step): False for step in claim.rests_on}
    return {name: repair for name, repair in steps.items() if name != claim.id}


def _clipped(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def _span(row: Sequence[str], widths: Mapping[str, int]) -> int:
    return sum(widths[name] + _GAP for name in row)


def _rows(names: Sequence[str], links: Sequence[tuple[str, str]], widths: Mapping[str, int]) -> list[list[str]]:
    """Each claim takes the first row with room that lies below all that rest on it. Lone claims come last."""
    above: dict[str, list[str]] = {name: [] for name in names}
    for upper, lower in links:
        above[lower].append(upper)
    linked = {name for link in links for name in link}
    order = _from_the_top(above)
    rows: defaultdict[int, list[str]] = defaultdict(list)
    levels: dict[str, int] = {}
    for name in sorted(order, key=lambda each: each not in linked):
        level = max((levels[upper] + 1 for upper in above[name]), default=0 if name in linked else len(rows) - 1)
        level = max(level, 0)
        while _span([*rows[level], name], widths) > _WIDEST_ROW:
            level += 1
        rows[level].append(name)
        levels[name] = level
    return [rows[level] for level in sorted(rows)]


def _from_the_top(above: dict[str, list[str]]) -> list[str]:
    """A claim and its correction share a node, which can close a cycle. One link of each cycle is taken out."""
    while True:
        try:
            return list(TopologicalSorter(above).static_order())
        except CycleError as error:
            upper, lower, *_ = error.args[1]
            above[lower].remove(upper)


def _untangled(
    rows: Sequence[list[str]], links: Sequence[tuple[str, str]], widths: Mapping[str, int], total: int
) -> dict[str, int]:
    """Sort each row by where its claims' neighbours are, and return the left edges."""
    neighbours = defaultdict(list)
    for upper, lower in links:
        neighbours[upper].append(lower)
        neighbours[lower].append(upper)
    lefts = {name: left for row in rows for name, left in _spread(row, widths, total)}
    for row in [*rows, *reversed(rows)] * _SWEEPS:
        row.sort(key=lambda name: fmean(lefts[each] + widths[each] / 2 for each in neighbours[name] or [name]))
        lefts.update(_spread(row, widths, total))
    return lefts


def _spread(row: Sequence[str], widths: Mapping[str, int], total: int) -> Iterator[tuple[str, int]]:
    gap = (total - sum(widths[name] for name in row)) // (len(row) + 1)
    left = gap
    for name in row:
        yield name, left
        left += widths[name] + gap
