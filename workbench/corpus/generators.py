"""Who made a question: our rules, a person, or a language model as their rival."""

from workbench.corpus.question import ASPECTS, RIVAL, Question
from workbench.corpus.references import REFERENCE

OURS = ("competence", "wh", "person")
GENERATOR_NAMES = (*OURS, RIVAL)


def generator_of(question: Question) -> str:
    if question.is_rival:
        return RIVAL
    if question.status == "human" or question.family == REFERENCE:
        return "person"
    return generator_of_family(question.family)


def generator_of_family(family: str) -> str:
    """Of a question by our rules."""
    return "wh" if family in ASPECTS else "competence"


def rival_name(model: str) -> str:
    """'llm:qwen3': the rule of that model's questions, and its name in a filter and in a study."""
    return f"{RIVAL}:{model}"


def names_a_rival(name: str) -> bool:
    return name.partition(":")[0] == RIVAL
