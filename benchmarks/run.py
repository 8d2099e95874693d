"""Print the tables of docs/performance.md, from one run on an otherwise idle machine: python benchmarks/run.py [PART…]

The parts are ratios, commands and claims.
"""

import sys
from collections.abc import Sequence

import bellman
import exact_regret
import interfaces
import simulation


def ratios() -> list[tuple[str, ...]]:
    measured = (row for module in (simulation, exact_regret, bellman) for row in module.rows())
    return [(job, baseline, f"{ratio:,.{2 * (ratio < 10)}f}×", target) for job, baseline, ratio, target in measured]


PARTS = {
    "ratios": (("job", "baseline", "measured", "target"), ratios),
    "commands": (("command", "cold", "once compiled", "memory"), interfaces.command_rows),
    "claims": (("claim", "CPU seconds"), interfaces.slowest_claims),
}


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(*(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)), "", sep="\n", flush=True)


if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        header, rows = PARTS[part]
        print_table(header, rows())
