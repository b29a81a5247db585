"""The data that every other part shares: documents, their annotation, and questions."""

from workbench.corpus.document import LAYERS, Document, Paragraph, Reference
from workbench.corpus.errors import InputError, WorkbenchError
from workbench.corpus.question import ASPECTS, FAMILIES, SUBSETS, Evidence, Question, Span
from workbench.corpus.sentence import Argument, Event, Mention, Predicate, Prediction, Sentence, Token, Word

__all__ = [
    "ASPECTS",
    "FAMILIES",
    "LAYERS",
    "SUBSETS",
    "Argument",
    "Document",
    "Event",
    "Evidence",
    "InputError",
    "Mention",
    "Paragraph",
    "Predicate",
    "Prediction",
    "Question",
    "Reference",
    "Sentence",
    "Span",
    "Token",
    "Word",
    "WorkbenchError",
]
