"""What people are shown in place of the names of families, subsets, forms and rules."""

import re
from collections.abc import Collection

from workbench.corpus.question import ASPECTS, RIVAL, Question

NO_ANSWER = "(the text does not say)"
# The lines of a passage's reasoning that give the sentence's labels, and the pattern that they match.
_NOTATION = re.compile(r"sentence \d+(, restated as .*,)? has \S+|that matches .* as the answer", re.DOTALL)
_FAMILIES = {
    "semantic_role": "stated detail",
    "elision": "unsaid food",
    "implicit": "tool or place",
    "lifespan": "mixture",
    "cardinality": "counting",
    "location_change": "where food is",
    "habitat_state": "vessel contents",
    "event_order": "order of steps",
    "unanswerable": "unanswerable",
    "syntactic": "name or number",
    "semantic": "who did what",
    "dependency": "sentence part",
    "relative": "word class",
    "discourse": "why or when",
    RIVAL: "language model",
}
_FORMS = {"true_false": "true/false"}
_SUBSETS = {
    "explicit": "stated in the step",
    "hidden": "left unsaid",
    "enhanced": "following the food",
    "extra": "order, or no answer",
    "paper": "prose, by published patterns",
    "own": "prose, by our patterns",
}
_RULES = {
    "implicit.tool": "hidden tool",
    "implicit.tool_how": "hidden tool",
    "implicit.habitat": "hidden place",
    "implicit.bakeware": "hidden place",
    "implicit.temperature": "temperature",
    "implicit.heat": "temperature",
    "implicit.variety": "kind of food",
    "implicit.medium": "cooked in what",
    "elision.amount": "unsaid amount",
}


def plain_name(name: str) -> str:
    """Of a family or a form. Any other name only loses its underscores."""
    return _FAMILIES.get(name) or _FORMS.get(name) or name.replace("_", " ")


def plain_subset(name: str) -> str:
    return _SUBSETS.get(name, name)


def subsets_explained(names: Collection[str]) -> str:
    """A note for a table that has these names; '' if none is a subset of ours."""
    meanings = [f"{name} ({meaning})" for name, meaning in _SUBSETS.items() if name in names]
    return f"A subset is a group of questions: {', '.join(meanings)}." if meanings else ""


def plain_rule(rule: str, family: str) -> str:
    """'hidden tool' for `implicit.tool`. Most rules go by the name of their family."""
    return _RULES.get(rule.partition("/")[0]) or plain_name(family)


def kind_of(question: Question) -> str:
    return "a person's" if question.status == "human" else plain_rule(question.rule, question.family)


def answer_in_words(question: Question) -> str:
    return question.answer or ("(no answer given)" if question.status == "human" else NO_ANSWER)


def why_in_words(question: Question, shows_details: bool = False) -> str:
    """The notation of a passage's patterns is a detail."""
    is_plain = shows_details or question.family not in ASPECTS
    return "; ".join(line for line in question.evidence.reasoning if is_plain or not _NOTATION.fullmatch(line))
