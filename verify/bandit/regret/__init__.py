"""The expected regret of the two-target policies, in balls that contain it."""

from verify.bandit.regret.best import best_m
from verify.bandit.regret.constants import final_constant, fixed_m_constant
from verify.bandit.regret.query import Regret, expected_regret, regret

__all__ = ["Regret", "best_m", "expected_regret", "final_constant", "fixed_m_constant", "regret"]
