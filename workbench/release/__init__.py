"""Kept questions in, the files of a frozen benchmark out."""
