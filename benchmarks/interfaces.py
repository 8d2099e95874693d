"""Wall time and peak memory of each command in a new process, and the time of the whole suite by claim."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMANDS = [
    "--help",
    "check lemma2",
    "explain thm2.bellman",
    "regret --prior beta:1,2 -n 1e30 -m 10",
    "regret --prior beta:3,0.1 -n 1e5 -m 1000",
    "regret --prior beta:1,10 -n 1e100 -m 1e4",
    "regret --prior tail:(1-u)^2*(1+u) -n 1e12 --best-m",
    "regret --prior sine -n 1e5 -m 1e4",
    "regret --prior logarithmic -n 1e100 --best-m",
    "regret --prior uniform -n 1e4 --anytime",
    "regret --prior uniform -n 1e5 --anytime",
    "threshold --prior logarithmic -k 1e30",
    "bounds --prior uniform -n 10",
    "bounds --prior sine -n 1e6",
    "simulate --prior uniform -n 1e6 --runs 1e5",
    "simulate --prior tail:(1-u)^2*(1+u) -n 1e18 -m 100 --runs 1000",
    "simulate --prior beta:7.5,9.5 -n 1e18 -m 20 --runs 20",
    "simulate --prior sine -n 1e4 --policy cbt --runs 1e4",
]

_MANY_CLAIMS = """
from sympy import Interval, Rational, S, Sum, exp, gamma, log, oo, symbols
from verify import AtMost, Claim, Equal, Equivalent, Tends
k, n, x = symbols("k n x")
def statements(c):
    yield AtMost(log(1 + c * x), c * x)
    yield Equal(Sum(c * k + 1, (k, 1, n)), c * n * (n + 1) / 2 + n)
    yield Tends((1 + c / n) ** n, exp(c), n)
    yield Equivalent(gamma(n + c) / gamma(n), n**c, n)
GIVEN = {n: S.Naturals, x: Interval(0, oo)}
STATEMENTS = [each for i in range(%d) for each in statements(Rational(7 * i + 1, 7 * i + 9))]
CLAIMS = [Claim(str(number), each, GIVEN) for number, each in enumerate(STATEMENTS)]
"""


def measure(*words: str, cold: bool = False) -> tuple[float, float, str]:
    """Seconds, the largest process's megabytes, and the output. `cold` starts without Numba's compiled code."""
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryFile("w+") as output:
        environment = os.environ | ({"NUMBA_CACHE_DIR": cache} if cold else {})
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, "-m", *words], stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            raise SystemExit(f"{' '.join(words)} failed")
        output.seek(0)
        return seconds, usage.ru_maxrss / 1024, output.read()


def command_rows() -> list[tuple[str, ...]]:
    def row(label: str, *words: str) -> tuple[str, ...]:
        first, megabytes, _ = measure(*words, cold=True)
        compiles = "simulate" in words
        if compiles:
            measure(*words)
        return f"`{label}`", f"{first:.1f} s", f"{measure(*words)[0]:.1f} s" if compiles else "", f"{megabytes:.0f} MB"

    rows = [row("pytest verify", "pytest", "verify", "-q")]
    rows += [row(f"verify {command}", "verify", *command.split()) for command in COMMANDS]
    with tempfile.TemporaryDirectory() as folder:
        for count in (100, 1000):
            (path := Path(folder, f"claims_{count}.py")).write_text(_MANY_CLAIMS % (count // 4))
            rows.append(row(f"verify check {path.name}", "verify", "check", str(path)))
        rows.append(row(f"pytest {path.name}", "pytest", "-q", str(path)))
        rows.append(row(f"verify report {path.name}", "verify", "report", str(path), "--out", folder))
    return rows


def slowest_claims(count: int = 8) -> list[tuple[str, ...]]:
    claims = json.loads(measure("verify", "check", "--json")[2])["claims"]
    ranked = sorted(((claim["cpu_seconds"], claim["id"]) for claim in claims), reverse=True)
    total = (f"all {len(claims)}", f"{sum(seconds for seconds, _ in ranked):.1f}")
    return [*((f"`{identifier}`", f"{seconds:.1f}") for seconds, identifier in ranked[:count]), total]
