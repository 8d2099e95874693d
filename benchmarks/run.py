"""Print the tables of docs/performance.md, from one run on an otherwise idle machine: python benchmarks/run.py [PART…]

The parts are commands, claims and ratios.
"""

import sys
from collections.abc import Sequence

import interfaces


def ratios() -> list[tuple[str, ...]]:
    # A child's peak memory starts from its parent's, so the engines are imported only after the commands have run.
    import bellman
    import exact_regret
    import simulation

    measured = (row for module in (simulation, exact_regret, bellman) for row in module.rows())
    return [(job, baseline, f"{ratio:,.{2 * (ratio < 10)}f}×", target) for job, baseline, ratio, target in measured]


PARTS = {
    "commands": (("command", "cold", "once compiled", "memory"), interfaces.command_rows),
    "claims": (("claim", "CPU seconds"), interfaces.slowest_claims),
    "ratios": (("job", "baseline", "measured", "target"), ratios),
}


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(*(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)), "", sep="\n", flush=True)


if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        header, rows = PARTS[part]
        print_table(header, rows())
