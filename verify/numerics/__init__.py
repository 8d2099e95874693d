"""Rigorous numerics in Arb balls. Nothing here knows of claims or of bandits."""
