"""Competence-based questions over annotated recipes (Tu, Rim and Pustejovsky, COLING 2022)."""

from workbench.competence.asking import generate
from workbench.competence.options import Options

__all__ = ["Options", "generate"]
