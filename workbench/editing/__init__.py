"""Correcting a recipe's annotation: the edits, what to choose from, what cannot be right, and what an edit changed."""
