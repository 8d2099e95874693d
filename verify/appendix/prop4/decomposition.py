"""The bound on the failures of each reward path, from which the proof starts."""

from sympy import FiniteSet

from verify.appendix.notation import m, n
from verify.appendix.priors import UNIFORM, P
from verify.appendix.prop4.setting import EVERY_SMALL_HORIZON, PROOF, SMALL_HORIZONS
from verify.appendix.quantities.anytime_process import (
    C,
    path_arms,
    path_failures,
    path_late_failures,
    path_long_first_runs,
)
from verify.bandit.anytime.decomposition import PULLS, SUCCESSES, SUCCESSES_STRICTLY
from verify.claims import AtMost, Claim, Equal, Family

_PATH = (P, n, m, C)
_BOUND = path_arms(*_PATH) + m * path_long_first_runs(*_PATH) + path_late_failures(*_PATH)

DECOMPOSITION = Claim(
    "prop4.decomposition",
    AtMost(path_failures(*_PATH), _BOUND),
    {C: Family("conventions", (PULLS, SUCCESSES)), **SMALL_HORIZONS},
    title="The failures of a path fall into three groups",
    note=(
        "All 2^n reward paths are played, and the sides are shown on one with the least slack. A run that the horizon "
        "cuts short is taken at its shortest. The sign ≻ is the printed > when L counts pulls, as it does in Lemma 3, "
        "and is ≥ when L counts successes, as it does in the policy."
    ),
    source=PROOF,
    hints=[EVERY_SMALL_HORIZON],
)

MIXED_CONVENTIONS = Claim(
    "prop4.mixed-conventions",
    Equal(path_failures(*_PATH), _BOUND + 1),
    {
        C: Family("conventions", (SUCCESSES_STRICTLY,)),
        P: Family("witness priors", (UNIFORM,)),
        m: FiniteSet(2),
        n: FiniteSet(3),
    },
    title="The decomposition fails if L counts successes and the inequalities stay strict",
    note=(
        "Not an erratum, since the appendix counts pulls. On the rewards 1, 0, 0 the first arm meets ℓ1 = 1 without "
        "exceeding it, and its second failure is in none of the three groups."
    ),
    source=PROOF,
)

CLAIMS = (DECOMPOSITION, MIXED_CONVENTIONS)
