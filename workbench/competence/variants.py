"""Section 7's adjunct variants: which of the ways to ask one thing are asked."""

from typing import NamedTuple

from workbench.competence.disambiguation import Choice
from workbench.competence.drafts import Adjunct, Draft
from workbench.competence.styles import Style
from workbench.competence.word_lists import listed
from workbench.competence.wording.questions import question
from workbench.recipes.reading.model import Role

_MAX_WORDS = 20
_MAX_ADJUNCTS = 2
_SPOILERS = {"result": (Role.TIME, Role.FREQUENCY, Role.MANNER), "time": (Role.UNTIL,)}


class Variant(NamedTuple):
    text: str
    choice: Choice


def variants(draft: Draft, choices: list[Choice], mode: str, style: Style) -> list[Variant]:
    """The first choice has the fewest adjuncts; the rest are there for variety."""
    varied = [choice for choice in choices[1:] if mode != "fewest" and _flows(draft, choice.adjuncts)]
    first, *rest = [Variant(question(draft, *choice, style), choice) for choice in (choices[0], *varied)]
    rest = [variant for variant in rest if variant.text.count(" ") < _MAX_WORDS]
    if mode == "every" or not rest:
        return [first, *rest]
    most = max(rest, key=lambda variant: len(variant.choice.adjuncts))
    return [most] if mode == "most" else [first, most]


def _flows(draft: Draft, adjuncts: tuple[Adjunct, ...]) -> bool:
    """No 'with the salt with the mixer', and no heap of phrases."""
    prepositions = [adjunct.preposition for adjunct in adjuncts if adjunct.preposition]
    is_light = len(adjuncts) <= _MAX_ADJUNCTS and len(set(prepositions)) == len(prepositions)
    tools = [adjunct.utensil.name for adjunct in adjuncts if adjunct.utensil and not adjunct.stated]
    if any(tool in adjunct.words for tool in tools for adjunct in adjuncts if adjunct.stated):
        return False  # "with the teaspoon by teaspoonfuls"
    return is_light and all(_adds_variety(adjunct, draft) for adjunct in adjuncts)


def _adds_variety(adjunct: Adjunct, draft: Draft) -> bool:
    if adjunct in draft.fixed:
        return True
    # An end point and a duration each half answer a question about the other.
    if draft.rule == "location_change.during" or adjunct.role in _SPOILERS.get(draft.topic, ()):
        return False
    if not adjunct.stated and draft.clause is not None:
        event = draft.clause.event
        # An event with nothing hidden stays in the explicit subset, and nobody puts a thing "with your hands".
        if not event.has_hidden_roles or (adjunct.role is Role.INSTRUMENT and event.verb in listed("handling")):
            return False
    # "Where do you mix it well?" gains nothing by its adverb.
    is_filler = adjunct.words.rpartition(" ")[2] in listed("fillers") and draft.topic != "object"
    is_aside = adjunct.role is Role.PURPOSE and (adjunct.words.count(" ") > 1 or draft.topic not in ("place", "source"))
    return not (is_filler or is_aside)
