"""From plain recipes to R2VQ's annotation, with a confidence for each prediction."""

from workbench.annotate._annotator import Annotator

__all__ = ["Annotator"]
