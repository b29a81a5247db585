"""What people are shown in place of the names of families, subsets and rules."""

from workbench.corpus.question import RIVAL, Question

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
    """Of a family. Any other name only loses its underscores."""
    return _FAMILIES.get(name) or name.replace("_", " ")


def plain_rule(rule: str, family: str) -> str:
    """'hidden tool' for `implicit.tool`. Most rules go by the name of their family."""
    return _RULES.get(rule.partition("/")[0]) or plain_name(family)


def kind_of(question: Question) -> str:
    return "a person's" if question.status == "human" else plain_rule(question.rule, question.family)
