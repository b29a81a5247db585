"""Rule-based wh-questions over prose, in Portuguese and English (Leite and Lopes Cardoso, CSEDU 2023)."""

from workbench.wh.generation import generate

__all__ = ["generate"]
