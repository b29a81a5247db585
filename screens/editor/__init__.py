"""Correcting a recipe's annotation."""
