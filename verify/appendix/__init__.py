"""The appendix as claims: one module for each result, each exporting `CLAIMS` in the paper's order."""

from collections.abc import Collection
from importlib import import_module

from verify.claims import Claim

RESULTS = {
    "intro": "The standing hypothesis",
    "lemma1": "Lemma 1",
    "lemma2": "Lemma 2",
    "prop3": "Proposition 3",
    "lemma3": "Lemma 3",
    "thm2": "Theorem 2",
    "prop4": "Proposition 4",
    "conj": "The conjecture",
    "beyond": "Beyond the paper",
}
"""The first part of each id, and the name of its result."""

MAIN_RESULTS = ("prop3", "thm2", "prop4")

_CONFIRMED_BY_SIMULATION = {"prop3", "prop4"}


def claims_of(results: Collection[str]) -> tuple[Claim, ...]:
    """The claims of these results, in the paper's order. Each result's simulation follows its proof."""
    modules = [*results, *["confirmation"] * bool(_CONFIRMED_BY_SIMULATION.intersection(results))]
    found = [claim for name in modules for claim in import_module(f"verify.appendix.{name}").CLAIMS]
    return tuple(
        claim for result in RESULTS if result in results for claim in found if claim.id.partition(".")[0] == result
    )
