"""Inflection, word classes and sentence splitting, with a folder for each language."""
