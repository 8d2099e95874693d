"""The ways of deciding a statement. Each sees only the statement, its domain and its hints."""
