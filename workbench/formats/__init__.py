"""Reading and writing files, one module for each format."""

from workbench.formats.reading import read_file

__all__ = ["read_file"]
