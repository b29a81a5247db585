"""Generate, inspect and score questions. Names that begin with an underscore are internal."""

__version__ = "0.1.0"
