"""What a verb needs in order to make sense, and why a clause is not fit to ask about."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from workbench.competence.drafts import Adjunct, Noun
from workbench.competence.word_lists import listed
from workbench.language.en import inflection as english
from workbench.language.en.foods import is_a_food
from workbench.language.en.lexicon import has_trait, is_food
from workbench.language.en.word_classes import CONJUNCTIONS, PRONOUNS
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.reading.model import AlignedEvent, Entity, Mood, Role

_DEBRIS = re.compile(r"[_{}|*()\[\]?]| [,.;:]| - (?=[a-z])")
_DANGLING = CONJUNCTIONS | {"the", "a", "an", "of"}
UNCLEAN = "the source's words do not make a clean phrase"
_NEEDS = {
    "need_a_shape": (Role.SHAPE, Role.SOURCE),
    "need_a_place": (Role.DESTINATION, Role.LOCATION, Role.INSTRUMENT),
    "need_an_addition": (Role.CO_PATIENT, Role.DESTINATION),
    "need_a_partner": (Role.CO_PATIENT, Role.DESTINATION),
    "need_a_source": (Role.SOURCE,),
}


def with_requirements(event: AlignedEvent, adjuncts: list[Adjunct]) -> tuple[Adjunct, ...]:
    """Mark the adjunct that completes the verb, and those whose role the sentence gives twice."""
    is_complete = event.complement or event.particle or event.kind == "tend"
    roles = next((roles for trait, roles in _NEEDS.items() if has_trait(event.verb, trait) and not is_complete), ())
    # A place that is merely where the food happens to be completes only "leave" and "keep".
    candidates = [a for a in adjuncts if a.stated or a.role is not Role.LOCATION or event.kind == "rest"]
    needed = next((adjunct for role in roles for adjunct in candidates if adjunct.role is role), None)
    times = Counter[Role](adjunct.role for adjunct in adjuncts if adjunct.stated and adjunct.role is not Role.MANNER)
    return tuple(
        replace(a, required=True) if a is needed else replace(a, usable=False) if times[a.role] > 1 else a
        for a in adjuncts
    )


def flaw(moment: Moment, objects: tuple[Noun, ...], adjuncts: tuple[Adjunct, ...]) -> str:
    event = moment.event
    is_completed = any(adjunct.required for adjunct in adjuncts)
    if event.mood is not Mood.DONE:
        return f"the step is {event.mood}"
    if has_trait(event.sense, "not_actions") or not english.verb_lemma(event.verb) or event.sense == "bring":
        return "the verb is no cooking action"
    if not objects:
        return "nothing says what the verb acts on"
    if event.sense in ("boil", "simmer") and all(english.head(noun.name) in listed("heat") for noun in objects):
        return "the object is not fully understood"
    if not all(is_clean(noun.name) and noun.name not in PRONOUNS for noun in objects):
        return UNCLEAN
    is_only_a_side = all(is_food(english.head(noun.name), "side") for noun in objects)
    if not _object_is_understood(moment) or (is_only_a_side and not is_completed):
        return "the object is not fully understood"
    if has_trait(event.verb, "need_a_place") and not (event.particle or event.complement or is_completed):
        return "the verb needs a place, and none is known"
    return ""


def slight(moment: Moment, adjuncts: tuple[Adjunct, ...]) -> str:
    """Why a person would not speak of the event apart from its sentence."""
    event = moment.event
    is_completed = event.particle == "aside" or any(adjunct.required and adjunct.stated for adjunct in adjuncts)
    if not event.kind or (event.sense in listed("vague") and not is_completed and event.kind != "adjust"):
        return "the verb means little by itself"
    if event.particle and not has_trait(event.verb, f"with_{event.particle}") and event.kind != "add":
        return "the verb's particle belongs to another phrase"
    if not all(_is_a_known_thing(entity, moment) for entity in event.objects):
        return "the object is no food or equipment"
    return ""


def _is_a_known_thing(entity: Entity, moment: Moment) -> bool:
    last = english.head(entity.name)
    if entity in moment.utensils:
        return bool(moment.utensils[entity].sort)
    is_a_food = is_a_food_word(last) or (entity in moment.referents and bool(moment.referents[entity].food.lines))
    return last in listed("heat") or (is_a_food and not is_food(last, "side"))


def is_a_food_word(word: str) -> bool:
    return is_a_food(word) or is_food(word, "made", "dish", "generic")


@lru_cache(maxsize=4096)
def is_clean(source: str) -> bool:
    """Whether words taken from the recipe are free of stray marks, a dangling word and a stutter."""
    words = source.lower().split()
    if not words or _DEBRIS.search(source) or words[-1] in _DANGLING or (' "' in source and source.count('"') % 2):
        return False
    if any(word in ("the", "with", "to", "of") and following in ("and", "or") for word, following in pairwise(words)):
        return False
    return not any(words[n : n + size] == words[n + size : n + 2 * size] for n in range(len(words)) for size in (1, 2, 3))


def _object_is_understood(moment: Moment) -> bool:
    """A noun that nobody marked must be a part of a food, the heat, or vouched for by a semantic role."""
    for phrase in moment.event.phrases:
        if phrase.role is Role.OBJECT:
            unmarked = [e for e in phrase.entities if not (e.chain or e in moment.referents or e in moment.utensils)]
            heads = [english.head(entity.name) for entity in unmarked]
            is_known = all(is_food(last, "part", "shape") or last in listed("heat") for last in heads)
            is_sound = moment.event.kind and (is_known or phrase.label in ("Patient", "Theme"))
            if not phrase.whole or (unmarked and not is_sound):
                return False
    return True
