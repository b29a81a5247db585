"""From plain recipes to R2VQ's annotation, with a confidence for each prediction."""

from workbench.annotate.annotator import Annotator

__all__ = ["Annotator"]
