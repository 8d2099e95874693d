"""The search for a proof that a term has a wanted sign."""
