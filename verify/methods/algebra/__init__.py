"""The symbolic prover behind the grade `proved`."""

from verify.methods.algebra.facts import Facts

__all__ = ["Facts"]
