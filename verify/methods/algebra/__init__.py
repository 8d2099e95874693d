"""The symbolic prover behind the grade `proved`."""

from verify.methods.algebra.facts import Facts
from verify.methods.algebra.proofs.goal import Proof
from verify.methods.algebra.prover import closed_form, prove

__all__ = ["Facts", "Proof", "closed_form", "prove"]
