"""The anytime two-target policy beyond its expected regret: every reward path at small n, and bounds at any n."""
