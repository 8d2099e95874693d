"""Policies that go back to arms they have left, on which the lower bounds for every policy are tried."""
