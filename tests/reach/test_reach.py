"""The checker decides everyday statements with no hints, and is never wrong about one."""

from collections.abc import Mapping, Sequence

from tests.reach.corpus import NEAR_MISSES, TRUE
from verify import Claim, check

_LEAST_COUNT = 60
_LEAST_SHARE = 0.9


def outcomes(corpus: Mapping[str, Sequence[Claim]]) -> dict[str, str]:
    claims = [claim for group in corpus.values() for claim in group]
    assert len({claim.id for claim in claims}) == len(claims) >= _LEAST_COUNT
    assert not any(claim.hints for claim in claims)
    return {claim.id: check(claim).outcome for claim in claims}


def test_true_statements_hold_and_none_is_refuted() -> None:
    found = outcomes(TRUE)
    missed = {name: outcome for name, outcome in found.items() if outcome != "holds"}
    assert "refuted" not in missed.values(), missed
    assert len(missed) <= (1 - _LEAST_SHARE) * len(found), missed


def test_near_misses_are_refuted_and_none_holds() -> None:
    found = outcomes(NEAR_MISSES)
    missed = {name: outcome for name, outcome in found.items() if outcome != "refuted"}
    assert "holds" not in missed.values(), missed
    assert len(missed) <= (1 - _LEAST_SHARE) * len(found), missed
