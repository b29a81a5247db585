"""Lexicons, templates and sample documents."""
