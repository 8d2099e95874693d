"""Whatever is proved of a random term must hold in mpmath, at the domain's edges and small integers too."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from random import Random

import mpmath
import pytest
import sympy as sp

from tests.algebra import oracle, randomness
from tests.algebra.randomness import Region
from verify.claims import AtMost, Less
from verify.methods.algebra import Facts, closed_form, prove, prover
from verify.methods.algebra.proofs import search

SEEDS = range(4)
_SLACK = mpmath.mpf(10) ** -40


@pytest.fixture(autouse=True)
def _many_digits() -> Iterator[None]:
    with mpmath.workdps(oracle.DIGITS):
        yield


def _terms(random: Random, count: int, depth: int) -> Iterator[sp.Expr]:
    for _ in range(count):
        try:
            term = randomness.term(random, depth)
        except (ValueError, TypeError):  # SymPy refuses to order numbers that are not real.
            continue
        if term.free_symbols and not term.has(sp.I, sp.zoo, sp.nan, sp.re, sp.im) and not _towers(term):
            yield term


def _towers(term: sp.Expr) -> bool:
    """Values too large for mpmath to write down."""
    steep = [node.args[-1] for node in term.atoms(sp.exp, sp.gamma, sp.floor, sp.ceiling)]
    return any(argument.has(sp.exp, sp.gamma, sp.factorial) or _has_symbolic_power(argument) for argument in steep)


def _has_symbolic_power(term: sp.Expr) -> bool:
    return any(not power.exp.is_Integer for power in term.atoms(sp.Pow))


def _agree(first: sp.Expr, second: sp.Expr, point: dict) -> bool:
    one, other = (oracle.real(oracle.value(each, point)) for each in (first, second))
    return abs(one - other) <= _SLACK * (1 + abs(one))


def _is_defined(term: sp.Expr, point: dict) -> bool:
    try:
        oracle.value(term, point)
    except oracle.NoValue:
        return False
    return True


def check_signs_and_normal_forms(seed: int) -> int:
    random, found = Random(seed), 0
    region = randomness.region(random)
    facts = Facts.of(region.given)
    for term in _terms(random, 60, 3):
        normal, context = facts.simplified(term), (seed, term, region.given)
        for point in region.points:
            assert not _is_defined(term, point) or _agree(term, normal, point), (*context, normal, point)
        if facts.defined(term):
            values = [oracle.real(oracle.value(term, point)) for point in region.points]
            assert not facts.positive(term) or all(value > 0 for value in values), context
            assert not facts.nonnegative(-term) or all(value < _SLACK for value in values), context
            assert not facts.integer(term) or all(abs(v - mpmath.nint(v)) < _SLACK * (1 + abs(v)) for v in values), (
                context
            )
            found += 1
    return found


def check_hypotheses(seed: int) -> int:
    """Each case of a sign holds the points that have that sign, and what is proved in it holds there."""
    random, found = Random(seed), 0
    region = randomness.region(random)
    facts = Facts.of(region.given)
    for one, other in pairwise(_terms(random, 16, 1)):
        cases = {label.split()[-2]: case for label, case in facts.cases(one - other)}
        probes = [*_terms(random, 8, 1), one - 1, other, one**2 - other**2]
        for point in (point for point in region.points if _is_defined(one, point) and _is_defined(other, point)):
            gap = oracle.value(one - other, point)
            if isinstance(gap, Fraction) or abs(gap) > _SLACK:
                case = cases["<" if gap < 0 else ">" if gap > 0 else "="]
                for probe in (probe for probe in probes if case.nonnegative(probe)):
                    assert oracle.real(oracle.value(probe, point)) > -_SLACK, (seed, one - other, probe, point)
                    found += 1
    return found


def check_closed_sums(seed: int) -> int:
    random, found = Random(seed), 0
    region = randomness.region(random)
    facts = Facts.of(region.given)
    for term in (randomness.series(random) for _ in range(25)):
        closed = closed_form(term, facts)
        if not closed.has(sp.Sum, sp.Product, sp.polygamma) and all(
            len(h.args) == 1 for h in closed.atoms(sp.harmonic)
        ):
            for point in region.points:
                assert _agree(term, closed, point), (seed, term, closed, region.given, point)
            found += 1
    return found


def check_inequalities(seed: int) -> int:
    random, found = Random(seed), 0
    region = randomness.region(random)
    terms = list(_terms(random, 45, 2))
    for left, right, premise in zip(terms[::3], terms[1::3], terms[2::3], strict=False):
        where = [AtMost(premise, 1)] if random.random() < 0.3 else []
        points = _where(region, premise) if where else region.points
        statement = random.choice((AtMost, Less))(left, right)
        if prove(statement, Facts.of(region.given, where)):
            gaps = [
                oracle.value(right - left, point)
                for point in points
                if _agree(left, left, point) and _agree(right, right, point)
            ]
            least = 0 if isinstance(statement, Less) else -_SLACK
            assert all(oracle.real(gap) > least for gap in gaps), (seed, statement, where, region.given)
            found += 1
    return found


def _where(region: Region, premise: sp.Expr) -> list[dict]:
    defined = [point for point in region.points if _is_defined(premise, point)]
    return [point for point in defined if oracle.value(premise, point) <= 1]


def test_signs_and_normal_forms_hold() -> None:
    assert sum(map(check_signs_and_normal_forms, SEEDS)) >= 40


def test_what_follows_from_a_hypothesis_holds() -> None:
    assert sum(map(check_hypotheses, SEEDS[:2])) >= 100


def test_closed_sums_hold() -> None:
    assert sum(map(check_closed_sums, SEEDS)) >= 10


def test_proved_inequalities_hold(monkeypatch: pytest.MonkeyPatch) -> None:
    """The search normally drops goals that samples show to be false, which would hide a faulty tactic."""
    monkeypatch.setattr(search, "observed_signs", lambda *_: frozenset())
    monkeypatch.setattr(prover, "_PROOF_STEPS", 600)
    assert sum(map(check_inequalities, SEEDS)) >= 3
