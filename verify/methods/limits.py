"""Decide an asymptotic statement: prove it and cross-check the proof, refute it by a proved limit, or follow it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from flint import arb
from sympy import Expr, Pow, Rational, Symbol
from sympy.functions.elementary.trigonometric import TrigonometricFunction

from verify.claims import Asymptotic, BigO, Eventually, Evidence, Family, Grade, Instances, Ladder, Outcome, Row, Trend
from verify.errors import InputError, Undefined
from verify.methods.algebra import Proof
from verify.methods.asymptotics import Disproof
from verify.methods.asymptotics.sums import JUMPING
from verify.methods.ladder import Climb, Standard, climb, with_onset
from verify.methods.landmarks import equations
from verify.methods.monotone import as_comparison
from verify.methods.points import describe, is_pointwise, refinements
from verify.methods.problem import Instance, Problem, Splits
from verify.methods.rungs import Approach, approaches, first_bits
from verify.methods.sampling import samples
from verify.methods.symbolic import disprove_at, prove_at
from verify.numerics.enclosure import Enclosure
from verify.terms import unfold

_CHEAP_LADDER = Ladder(320, Rational(1, 10**20))
_COSTLY_LADDER = Ladder(48, Rational(1, 10**12))
_CROSS_CHECK_DECADES = (24, 96, 384, 1536, 6, 3)
"""A proved limit may set in late. The short ladders are for sums and integrals that cannot be evaluated far out."""
_EXTREME_SAMPLES = 16


def check_limit(original: Problem, proof: Proof | None, splits: Splits, *, thorough: bool = True) -> Evidence:
    problem, text = as_comparison(original), str(original.statement)
    ladders = _stated_ladders(problem)
    # With neither a proof nor an author who chose the ladder, look harder for what a few scales would miss.
    unaided = not (proof or ladders)
    count = 4 if problem.is_costly or problem.has_sums else 6 if proof else 16
    chosen = list(samples(problem, count, splits, extremes=False))
    if unaided:
        chosen += islice((each for each in samples(problem, 200, splits) if each.extreme), _EXTREME_SAMPLES)
    trends: list[Trend] = []
    failed: Climb | None = None
    for sample, approach in ((one, each) for one in chosen for each in _approaches(problem, one.instance)):
        result = failed or (_glance(approach) if sample.extreme else _follow(approach, ladders, bool(proof)))
        # Algebra at one instance is cheap, and sees a failure that lies beyond every ladder.
        disproof = (
            disprove_at(approach.problem, approach.parameters, approach.side) if result.objection or unaided else None
        )
        if disproof and (drifting := _drifting(problem, sample.instance)):
            result = replace(result, objection=f"it fails if {drifting[0]} may move with {problem.limit_variable}")
        elif disproof and (refuted := refute_limit(original, approach, disproof)):
            return refuted
        if unaided and not result.objection:
            doubt = f"algebra finds that {disproof.reason}" if disproof else _jumps(problem) or _oscillates(approach)
            result = replace(result, objection=doubt)
        if result.objection:
            failed = result
            if not thorough or problem.has_family:
                break
        elif not sample.extreme:
            locate = thorough and isinstance(problem.statement, Eventually)
            trends.append(with_onset(approach, result.trend) if locate else result.trend)
    if failed:
        top = failed.trend.rows[-1] if failed.trend.rows else Row({})
        summary = (
            f"{'The algebra is not confirmed' if proof else 'The ladder does not bear it out'}: {failed.objection}."
        )
        witness = replace(top, at={**failed.trend.at, **top.at})
        return Evidence(text, Outcome.UNDECIDED, None, summary, trends=(failed.trend,), witness=witness)
    if not trends:
        raise InputError(f"no instance meets the domain and the hypotheses of {text}, or reaches its point")
    grade = Grade.PROVED if proof else Grade.STATISTICAL if problem.is_sampled else Grade.NUMERICAL
    steps = proof.steps if proof else ()
    return Evidence(text, Outcome.HOLDS, grade, _summary(trends, bool(proof)), steps, len(trends), trends=tuple(trends))


def _drifting(problem: Problem, instance: Instance) -> list[Symbol]:
    """The parameters that only our sampling moves with the variable, as k = n in 1, …, n. The author may mean them
    to stay fixed."""
    chosen = {*problem.tied, *equations(problem), *(s for hint in problem.hinted(Instances) for s in hint.values)}
    return [
        symbol
        for symbol, value in instance.items()
        if symbol not in chosen
        and not isinstance(problem.given[symbol], Family)
        and problem.limit_variable in value.free_symbols
    ]


def _glance(approach: Approach) -> Climb:
    """At extreme parameters a true limit may set in beyond every ladder, so only a growing error is an objection."""
    ladder = _COSTLY_LADDER if approach.problem.is_costly or approach.problem.has_sums else _CHEAP_LADDER
    trend = climb(approach, Standard(ladder, False, True)).trend
    errors = [error for error in trend.log_errors if error is not None]
    grows = len(errors) > 2 and errors[-1] > errors[-2] + 1 > errors[-3] + 2 and errors[-1] > -1
    return Climb(trend, "the sides draw apart" * grows)


def _jumps(problem: Problem) -> str:
    calls = (call for term in problem.statement.terms() for call in unfold(term).atoms(*JUMPING))
    names = sorted({type(call).__name__ for call in calls if problem.limit_variable in call.free_symbols})
    return f"a few scales cannot speak for {names[0]}, which jumps" if names and not problem.is_opaque else ""


def _oscillates(approach: Approach) -> str:
    """tan(x)/x is small on any ladder, and has a pole in every period. The rungs only alternate in parity."""
    problem, statement = approach.problem, approach.statement
    if problem.is_opaque:
        return ""

    def is_bounded(term: Expr) -> bool:
        bounded = BigO(term, 1, statement.var, statement.point)
        return prove_at(replace(problem, statement=bounded), approach.parameters) is True

    for call in sorted(
        {c for term in statement.terms() for c in unfold(term).atoms(TrigonometricFunction, Pow)}, key=str
    ):
        phase = call.exp if call.is_Pow else call.args[0]
        if statement.var not in phase.free_symbols:
            continue
        periodic = not call.is_Pow or (call.base.is_negative and phase.diff(statement.var).has(statement.var))
        if periodic and not is_bounded(phase) and not prove_at(problem, approach.parameters):
            return f"a few scales cannot speak for {call}, which oscillates"
    return ""


def _stated_ladders(problem: Problem) -> list[Ladder]:
    own = [hint for hint in problem.hinted(Ladder) if hint.var == problem.limit_variable]
    return own or [hint for hint in problem.hinted(Ladder) if hint.var is None]


def _approaches(problem: Problem, instance: Instance) -> Iterator[Approach]:
    written = problem.written_out(instance)
    if all(_hypothesis_holds(replace(written, statement=each, where=()), instance) for each in _limits_among(written)):
        yield from approaches(written, instance)


def _limits_among(problem: Problem) -> list[Asymptotic | Eventually]:
    found = [each for each in problem.where if not is_pointwise(each)]
    if not all(isinstance(each, Asymptotic | Eventually) and each.var == problem.limit_variable for each in found):
        raise InputError("a hypothesis is either a comparison or a limit in the statement's own variable")
    return [each for each in found if isinstance(each, Asymptotic | Eventually)]


def _hypothesis_holds(hypothesis: Problem, instance: Instance) -> bool:
    if (proved := prove_at(hypothesis, instance)) is not None:
        return proved
    ladders = _stated_ladders(hypothesis)
    return not any(_follow(each, ladders, False).objection for each in approaches(hypothesis, instance))


def _follow(approach: Approach, ladders: list[Ladder], proved: bool) -> Climb:
    """The first ladder that bears the statement out, or else the first that was tried."""
    default = _COSTLY_LADDER if approach.problem.is_costly or approach.problem.has_sums else _CHEAP_LADDER
    if ladders:
        standards = [Standard(ladder, True, proved) for ladder in ladders]
    elif proved:
        lengths = (8, *_CROSS_CHECK_DECADES) if approach.problem.is_costly else _CROSS_CHECK_DECADES
        standards = [Standard(replace(_COSTLY_LADDER, decades=decades), False, True) for decades in lengths]
    else:
        standards = [Standard(default, False)]
    first = None
    for standard in standards:
        result = climb(approach, standard)
        if not result.objection:
            return result
        first = first or result
    assert first is not None
    return first


def refute_limit(original: Problem, approach: Approach, disproof: Disproof) -> Evidence | None:
    """A refutation at these parameters: the hypotheses are proved, so is a contrary limit, and balls confirm that."""
    problem = approach.problem
    moving = [each for each in problem.where if problem.limit_variable in each.free_symbols]
    point = (approach.statement.var, approach.statement.point)
    needed = [Eventually(each, *point) if is_pointwise(each) else each for each in moving]
    if not all(prove_at(replace(problem, statement=each, where=()), approach.parameters) for each in needed):
        return None
    trends: tuple[Trend, ...] = ()
    if disproof.instead is None:
        if not _undefined_on_ladder(approach):
            return None
        top = Row({})
    else:
        contrary = replace(approach, problem=replace(problem, statement=disproof.instead))
        shorter = [replace(hint, error=_COSTLY_LADDER.error) for hint in _stated_ladders(problem)]
        results = (climb(contrary, Standard(ladder, False, True)) for ladder in shorter)
        result = next((each for each in results if not each.objection), None) or _follow(contrary, [], True)
        if result.objection:
            return None
        trends, top = (result.trend,), _sides_at(approach, round(result.trend.decades[-1]))
    witness = Row({**describe(approach.parameters), **top.at}, top.left, top.right, disproof.reason)
    summary = f"At the witness, {disproof.reason}. Balls confirm it."
    return Evidence(
        str(original.statement), Outcome.REFUTED, Grade.PROVED, summary, disproof.steps, 1, (), trends, witness
    )


def _finite_sides(approach: Approach) -> list[Expr]:
    statement = approach.statement
    sides = statement.statement.terms() if isinstance(statement, Eventually) else (statement.left, statement.right)
    return [side for side in sides if not side.is_infinite]


def _sides_at(approach: Approach, decades: int) -> Row:
    """The statement's own sides at the top of a ladder, since the contrary limit may be of their ratio."""
    *_, (decade, instance) = approach.rungs(decades)
    for values in refinements(approach.problem, _finite_sides(approach), instance, first_bits(decade)):
        if all(arb(value).rel_accuracy_bits() >= 40 for value in values):
            break
    variable = approach.statement.var
    left, right, *_ = (*map(Enclosure.of, values), None)
    return Row(describe({variable: instance[variable]}), left, right)


def _undefined_on_ladder(approach: Approach) -> bool:
    rungs = list(approach.rungs(3))[-3:]
    for _, instance in rungs:
        try:
            next(refinements(approach.problem, _finite_sides(approach), instance))
        except Undefined:
            continue
        return False
    return bool(rungs)


def _summary(trends: list[Trend], proved: bool) -> str:
    instances = f"{len(trends)} instance{'s' * (len(trends) != 1)}"
    reach = f"to a scale of 10^{min(trend.decades[-1] for trend in trends):.0f}"
    finals = [logs[-1] for trend in trends if (logs := [each for each in trend.log_errors if each is not None])]
    error = f", where the error is at most 10^{max(max(finals), -999) + 0.05:.1f}" if finals else ""
    if proved:
        return f"Shown by algebra on the whole domain, and balls agree at {instances}, {reach}."
    return f"Followed in balls at {instances}, {reach}{error}. That is evidence, not a proof."
