"""Merge the sums, or the integrals, of a term into one, and look at its terms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sympy import Add, Dummy, Expr, Integral, S, Sum, oo

from verify.methods.algebra.binders import Binder
from verify.methods.algebra.facts import Facts
from verify.methods.algebra.proofs.goal import Goal, Reduction
from verify.methods.algebra.signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO

_MOST_PEELED = 4


def term_by_term(goal: Goal) -> Iterator[Reduction]:
    linear = _linear_in_binders(goal)
    if linear is None:
        return
    binders, rest = linear
    for aligned in _alignments(binders):
        if (merged := _merged(aligned, goal.facts)) is not None:
            yield from _reductions(goal, merged[0], rest + merged[1], is_new=len(binders) > 1)


def _linear_in_binders(goal: Goal) -> tuple[list[Binder], Expr] | None:
    """The term, up to a positive factor, as binders of one kind plus a rest."""
    facts, form = goal.facts, goal.facts.factored(goal.term)
    groups = form.numerator.grouped(lambda kernel: isinstance(kernel, Sum | Integral))
    if len({shape.func for shape in groups if shape != 1}) != 1:
        return None
    scale = 1 / form.denominator.expr
    if scale.has(Sum, Integral):
        signs = POSITIVE if goal.wanted in (ZERO, NONZERO) else facts.sign(scale)
        if signs not in (POSITIVE, NEGATIVE):
            return None
        scale = S(min(signs))
    index, binders = facts.remembered(("index", goal.term), lambda: Dummy("i")), []
    for shape, multiple in groups.items():
        binder = Binder.of(shape, facts) if isinstance(shape, Sum | Integral) else None
        if binder is not None and binder.is_forward(facts):
            binders.append(replace(binder, body=scale * multiple.expr * binder.at(index), variable=index))
        elif shape != 1:
            return None
    return binders, scale * groups[S.One].expr if S.One in groups else S.Zero


def _alignments(binders: Sequence[Binder]) -> Iterator[Sequence[Binder]]:
    """As written, moved to one start, and with the second one read backwards."""
    yield binders
    first, *others = binders
    if others and all(binder.lower != -oo for binder in binders):
        moved = [first, *(_moved(binder, first.lower - binder.lower) for binder in others)]
        if moved != binders:
            yield moved
        if len(others) == 1 and (last := moved[1]).is_finite:
            yield [first, replace(last, body=last.at(last.lower + last.upper - last.variable))]


def _moved(binder: Binder, distance: Expr) -> Binder:
    upper = binder.upper if binder.upper == oo else binder.upper + distance
    return replace(binder, body=binder.at(binder.variable - distance), lower=binder.lower + distance, upper=upper)


def _merged(binders: Sequence[Binder], facts: Facts) -> tuple[Binder, Expr] | None:
    """One binder over the common range, and the few terms outside it."""
    first = binders[0]
    offsets = [
        [_offset(getattr(each, end), getattr(first, end), facts) for each in binders] for end in ("lower", "upper")
    ]
    if any(offset is None or (offset and not first.is_discrete) for row in offsets for offset in row):
        return None
    starts, stops = ([offset or 0 for offset in row] for row in offsets)
    common = replace(first, lower=first.lower + max(starts), upper=first.upper + min(stops))
    if not facts.require(common.length, NONNEGATIVE):
        return None
    outside = [
        binder.at(index)
        for binder, start, stop in zip(binders, starts, stops, strict=True)
        for index in (
            *(binder.lower + step for step in range(max(starts) - start)),
            *(binder.upper - step for step in range(stop - min(stops))),
        )
    ]
    return replace(common, body=Add(*(binder.body for binder in binders))), Add(*outside)


def _offset(end: Expr, reference: Expr, facts: Facts) -> int | None:
    if end in (oo, -oo) or reference in (oo, -oo):
        return 0 if end == reference else None
    difference = facts.normal(end - reference)
    return int(difference) if difference.is_Integer and abs(difference) <= _MOST_PEELED else None


def _reductions(goal: Goal, binder: Binder, rest: Expr, *, is_new: bool) -> Iterator[Reduction]:
    facts, wanted, weak = goal.facts, goal.wanted, goal.wanted | ZERO
    inside, nonempty = binder.inside(facts), facts.sign(binder.length) == POSITIVE
    if inside.vanishes(binder.body):
        yield Reduction("cancel term by term", (Goal(rest, wanted, facts),))
        return
    if is_new:
        yield Reduction("merge the ranges", (Goal(binder.expr + rest, wanted, facts),))
    if wanted == NONZERO:
        return
    yield Reduction("compare term by term", (Goal(rest, wanted, facts), Goal(binder.body, weak, inside)))
    if nonempty and weak != wanted:
        yield Reduction("compare term by term", (Goal(rest, weak, facts), Goal(binder.body, wanted, inside)))
    if nonempty and binder.is_finite and rest != 0:
        yield Reduction("share the rest among the terms", (Goal(binder.body + rest / binder.length, wanted, inside),))
