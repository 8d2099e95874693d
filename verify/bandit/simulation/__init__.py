"""Compiled simulation of bandit policies. Importing this package imports Numba."""

from verify.bandit.simulation.interface import Simulation, sample_regrets, simulate

__all__ = ["Simulation", "sample_regrets", "simulate"]
