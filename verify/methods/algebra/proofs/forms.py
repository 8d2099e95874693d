"""Other terms with the same sign as a given one, at every point of the domain."""

from collections.abc import Iterator

from sympy import Add, Expr, Mul, atan, erf, exp, gamma, harmonic, log

from verify.methods.algebra.facts import Facts
from verify.methods.algebra.polynomials import Polynomial
from verify.methods.algebra.proofs.goal import Goal, Reduction
from verify.methods.algebra.signs import NEGATIVE, POSITIVE, raised


def core(term: Expr, facts: Facts) -> Expr:
    """The term without its factors of known strict sign."""
    form = facts.factored(term)
    kept = [form.constant / abs(form.constant) if form.constant else form.constant]
    for factor, power in form.factors:
        signs = raised(facts.irreducible_sign(factor), power)
        kept.append(min(signs) if signs in (POSITIVE, NEGATIVE) else factor.expr**power)
    return Mul(*kept)


def forms(term: Expr, facts: Facts) -> list[Expr]:
    """The term itself, and then those in which differentiation or a difference removes a function."""

    def found() -> list[Expr]:
        bare = core(term, facts)
        polynomial = facts.factored(bare).numerator
        if facts.factored(bare).denominator.degrees or not polynomial.degrees:
            return [term]
        better = [*_logarithmic(polynomial, facts), *_isolated(polynomial, facts)]
        plain = facts.normal(term) if term.has(gamma, harmonic) else term
        options = [plain, *(better or [bare])]
        distinct: list[Expr] = []
        for option in options:
            if not any(facts.factored(option / other).expr.is_Rational for other in distinct):
                distinct.append(option)
        return distinct

    return facts.remembered(("forms", term), found)


def by_logarithms(goal: Goal) -> Iterator[Reduction]:
    """Compare logarithms, in the goal and in the hypotheses."""
    facts = informed = goal.facts
    for term, signs in facts.hypotheses:
        for form in _logarithmic(facts.factored(term).numerator, facts) if term.is_Add else ():
            informed = informed if facts.factored(term).denominator.degrees else informed.constrained(form, signs)
    for form in forms(goal.term, facts):
        if informed.sign(form) <= goal.wanted:
            yield Reduction(f"{goal.term} has the sign of {form}", ())


def _logarithmic(polynomial: Polynomial, facts: Facts) -> Iterator[Expr]:
    """ln A − ln B for A − B, where A gathers the terms with one product of powers and B the others."""

    def grows(kernel: Expr) -> bool:
        return bool(kernel.free_symbols) and (
            isinstance(kernel, exp | gamma) or (kernel.is_Pow and not kernel.exp.is_Rational)
        )

    groups = [shape * rest.expr for shape, rest in polynomial.grouped(grows).items()]
    if len(groups) == 1 and len(polynomial.terms) == 2:
        groups = list(polynomial.terms)
    for group in groups[: 1 if len(groups) == 2 else 3] if len(groups) > 1 else ():
        others = Add(*groups) - group
        for side in (1, -1):
            if facts.sign(side * group) == POSITIVE and facts.sign(-side * others) == POSITIVE:
                yield facts.normal(side * (log(side * group) - log(-side * others)))
        if len(groups) == 2 and facts.sign(group) in (POSITIVE, NEGATIVE):
            facts.blocked_by(facts.normal(others))
        elif len(groups) == 2:
            facts.blocked_by(facts.normal(group))


def _isolated(polynomial: Polynomial, facts: Facts) -> Iterator[Expr]:
    """Divide by the coefficient of a function whose derivative is simpler than itself."""
    for kernel, degree in polynomial.degrees.items():
        if degree == 1 and isinstance(kernel, log | atan | erf) and kernel.free_symbols:
            coefficient = polynomial.coefficients(kernel)[1]
            if (signs := facts.sign(coefficient)) in (POSITIVE, NEGATIVE):
                yield facts.normal(min(signs) * polynomial.expr / coefficient)
            return
