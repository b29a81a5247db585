"""Marking a written answer by machine: every spelling that deserves the mark, or none if that cannot be known."""
