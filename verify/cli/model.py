"""The commands about the model. Each imports its own engine, so that none pays for another's libraries."""

from argparse import Namespace
from dataclasses import asdict

from verify.cli.output import print_json, print_table, progress
from verify.errors import InputError


def regret(arguments: Namespace) -> bool:
    from verify.bandit import regret as engine

    if arguments.best_m and arguments.anytime:
        raise InputError("--best-m is for the known horizon: the anytime policy has no n to choose m for")
    found = engine.regret(arguments.prior, arguments.n, arguments.m, anytime=arguments.anytime)
    best = (
        engine.regret(arguments.prior, found.n, engine.best_m(arguments.prior, found.n)) if arguments.best_m else None
    )
    if arguments.json:
        print_json(asdict(found) | ({"best_m": best.m, "regret_at_best_m": best.regret} if best else {}))
        return True
    rows = [
        ("targets ℓ1, ℓ2", ", ".join(map(str, found.targets))),
        ("E R_n", found.regret.text(15)),
        ("E R_n / n^p", str(found.scaled)),
        (f"its limit at m = {found.m}", str(found.fixed_m_constant)),
        ("that limit as m → ∞", str(found.final_constant)),
    ]
    print_table(rows + ([("best m", str(best.m)), ("E R_n at the best m", best.regret.text(15))] if best else []))
    return True


def simulate(arguments: Namespace) -> bool:
    from verify.bandit import simulation
    from verify.numerics.confidence import DEFAULT_SEED, with_error
    from verify.numerics.reading import read_number

    with progress("runs") as show:
        found = simulation.simulate(
            arguments.prior,
            arguments.n,
            arguments.m,
            anytime=arguments.anytime,
            policy=arguments.policy,
            runs=arguments.runs,
            seed=DEFAULT_SEED if arguments.seed is None else arguments.seed,
            jobs=arguments.jobs,
            on_progress=lambda done: show(done, int(read_number(arguments.runs))),
        )
    if arguments.json:
        print_json(found)
        return True
    print_table(
        [
            ("mean R_n", with_error(found.mean, found.stderr)),
            ("mean R_n / n^p", with_error(found.scaled, found.scaled_stderr)),
        ]
    )
    print(f"± is one standard error, from {found.runs} runs with seed {found.seed}.")
    return True


def threshold(arguments: Namespace) -> bool:
    from verify.bandit import bellman

    found = bellman.threshold(arguments.prior, arguments.k)
    if arguments.json:
        print_json(found)
        return True
    epsilon = found.epsilon.text(20) if found.epsilon else "undefined, since k < 1/Eθ"
    # A threshold near 1 starts with nines, which say nothing: twenty digits follow them.
    nines = len(found.threshold.lower[2:]) - len(found.threshold.lower[2:].lstrip("9"))
    print_table([("μ_k", found.threshold.text(20 + nines)), ("1 − μ_k", found.gap.text(20)), ("ε_k", epsilon)])
    return True


def bounds(arguments: Namespace) -> bool:
    from verify.bandit import bellman

    found = bellman.bounds(arguments.prior, arguments.n)
    if arguments.json:
        print_json(found)
        return True
    caveat = "" if found.bellman_is_rigorous else " (an estimate: its error bound is not rigorous)"
    rows = [
        ("n·z_n, below every policy's E R_n", found.any_policy, ""),
        ("V(n, 0) of equation (2)", found.bellman, caveat),
        ("the optimum with the oracle", found.oracle_optimum, ""),
        ("the optimum without it", found.optimum, ""),
    ]
    print_table((label, f"{value}{remark}") for label, value, remark in rows if value)
    return True
