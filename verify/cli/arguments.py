"""The commands and their options. Values stay text here: the functions behind the commands read and validate them."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path
from typing import NoReturn

from verify.errors import InputError

_DESCRIPTION = (
    "Machine checks of the appendix of Bonald and Proutière's two-target bandit paper, and of your own claims."
)
_EXAMPLES = """examples:
  verify check lemma3
  verify explain thm2.bellman
  verify check my_claims.py
  verify regret --prior beta:1,2 -n 1e30 -m 10
  verify simulate --prior 'tail:(1-u)^2*(1+u)' -n 1e9 --runs 10000

exit status: 0 all as recorded, 1 a claim failed, changed or is undecided, 2 bad input"""
_PRIOR = "uniform, beta:A,B, tail:FORMULA in u, sine, mixture, atoms, logarithmic or concentrated"
_SELECTION = "ids or results such as lemma3, or a Python file of your own claims (default: the whole appendix)"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def parser() -> ArgumentParser:
    top = _Parser(
        prog="verify", description=_DESCRIPTION, epilog=_EXAMPLES, formatter_class=RawDescriptionHelpFormatter
    )
    commands = top.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, module: str, purpose: str) -> ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        added.add_argument("--json", action="store_true", help="print one JSON object and nothing else")
        added.set_defaults(module=module)
        return added

    check = command("check", "claims", "check claims, and compare with the recorded verdicts")
    explain = command("explain", "claims", "show one claim with its evidence and its place in the proof")
    audit = command("audit", "claims", "mutate the claims that hold, to show that their checks can fail")
    report = command("report", "claims", "write REPORT.md, report.html and the figures")
    regret = command("regret", "model", "enclose the two-target policy's expected regret")
    simulate = command("simulate", "model", "estimate a policy's expected regret")
    threshold = command("threshold", "model", "enclose the Bellman threshold μ_k, and ε_k")
    bounds = command("bounds", "model", "give lower bounds on the regret of every policy")

    for each in (check, audit):
        each.add_argument("names", nargs="*", metavar="ID", help=_SELECTION)
    explain.add_argument("names", nargs="+", metavar="ID", help="a claim's id, after its file if it is your own")
    report.add_argument("names", nargs="*", metavar="FILE.py", help="your own claims (default: the appendix)")
    for each in (check, explain):
        each.add_argument("--prior", help=f"check the steps about any prior on this one: {_PRIOR}")
    check.add_argument("--record", action="store_true", help="make these verdicts the recorded ones")
    report.add_argument("--out", type=Path, default=Path(), metavar="DIR", help="where to write (default: here)")
    report.add_argument("--check", action="store_true", help="write nothing, and fail if the report is out of date")

    for each in (regret, simulate, threshold, bounds):
        each.add_argument("--prior", required=True, help=_PRIOR)
    for each in (regret, simulate, bounds):
        each.add_argument("-n", required=True, help="the horizon, such as 1000, 1e18 or 10^30")
    threshold.add_argument("-k", required=True, help="the number of pulls left")
    for each in (regret, simulate):
        each.add_argument("-m", default="3", help="the failures allowed before the second target (default: 3)")
        each.add_argument("--anytime", action="store_true", help="the policy that does not know the horizon")
    regret.add_argument("--best-m", action="store_true", help="also find the m with the least regret at this horizon")
    simulate.add_argument("--policy", default="two-target", help="two-target (default), one-failure, run or cbt")
    simulate.add_argument("--runs", default="10000", help="the number of independent runs (default: 10000)")
    simulate.add_argument("--jobs", help="the number of cores (default: all); the result does not depend on it")
    for each in (check, explain, audit, report, simulate):
        each.add_argument("--seed", help="the seed of the simulations (default: a fixed one)")
    return top
