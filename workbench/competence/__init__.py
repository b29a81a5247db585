"""Competence-based questions over annotated recipes (Tu, Rim and Pustejovsky, COLING 2022)."""

from workbench.competence._asking import generate
from workbench.competence._options import Options

__all__ = ["Options", "generate"]
