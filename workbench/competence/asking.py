"""Apart from `generation`, which the app calls, since this may load a neural model."""

from workbench.competence.generation import questions_of
from workbench.competence.masked_model import masked_model
from workbench.competence.options import Options
from workbench.competence.prepositions import PrepositionTable
from workbench.corpus import Document, Question
from workbench.recipes.kitchen.simulation import cook


def generate(document: Document, options: Options | None = None) -> list[Question]:
    """The questions of an annotated recipe: those kept, and those dropped with their reasons."""
    options = options or Options()
    prepositions = PrepositionTable() if options.prepositions == "table" else masked_model(options.masked_model)
    return questions_of(cook(document, options.models), options, prepositions)
