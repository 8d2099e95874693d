"""The checker decides everyday statements with no hints, and is never wrong about one."""

from collections.abc import Mapping, Sequence
from types import ModuleType

import pytest

from tests.reach import corpus, second_corpus
from verify import Claim, check

_LEAST_SHARE = 0.9
each_corpus = pytest.mark.parametrize("source", [corpus, second_corpus], ids=["first", "second"])


def outcomes(groups: Mapping[str, Sequence[Claim]]) -> dict[str, str]:
    claims = [claim for group in groups.values() for claim in group]
    assert len({claim.id for claim in claims}) == len(claims)
    assert not any(claim.hints for claim in claims)
    return {claim.id: check(claim).outcome for claim in claims}


def test_there_are_enough_statements() -> None:
    assert all(sum(map(len, groups.values())) >= 60 for groups in (corpus.TRUE, corpus.NEAR_MISSES))


@each_corpus
def test_true_statements_hold_and_none_is_refuted(source: ModuleType) -> None:
    found = outcomes(source.TRUE)
    missed = {name: outcome for name, outcome in found.items() if outcome != "holds"}
    assert "refuted" not in missed.values(), missed
    assert len(missed) <= (1 - _LEAST_SHARE) * len(found), missed


@each_corpus
def test_near_misses_are_refuted_and_none_holds(source: ModuleType) -> None:
    found = outcomes(source.NEAR_MISSES)
    missed = {name: outcome for name, outcome in found.items() if outcome != "refuted"}
    assert "holds" not in missed.values(), missed
    assert len(missed) <= (1 - _LEAST_SHARE) * len(found), missed
