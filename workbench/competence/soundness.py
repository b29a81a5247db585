"""What a verb needs in order to make sense, and why a clause is not fit to ask about."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from workbench.competence.drafts import Adjunct, Noun
from workbench.competence.word_lists import listed
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait, is_food, lexicon
from workbench.language.en.word_classes import CONJUNCTIONS, PRONOUNS
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.reading.model import AlignedEvent, Entity, Mood, Role

_DEBRIS = re.compile(r"[_{}|*()\[\]?]| [,.;:]| - (?=[a-z])|\d ?°?[CF]\. [a-z]")
_DANGLING = CONJUNCTIONS | {"the", "a", "an", "of"}
UNCLEAN = "the source's words do not make a clean phrase"
_NEEDS = {
    "need_a_shape": (Role.SHAPE, Role.SOURCE),
    "need_a_place": (Role.DESTINATION, Role.LOCATION, Role.INSTRUMENT),
    "need_an_addition": (Role.CO_PATIENT, Role.DESTINATION),
    "need_a_partner": (Role.CO_PATIENT, Role.DESTINATION),
    "need_a_source": (Role.SOURCE,),
}


def is_a_pronoun(noun: Noun) -> bool:
    """Annotators mark "it" as a food, and then nothing says what it stands for."""
    return noun.name.partition(" ")[0] in ("it", "them", "they")


def with_requirements(event: AlignedEvent, adjuncts: list[Adjunct]) -> tuple[Adjunct, ...]:
    """Mark the adjunct that completes the verb, and those whose role the sentence gives twice."""
    is_complete = event.complement or event.particle or event.kind == "tend" or _is_left_for_a_time(event)
    roles = next((roles for trait, roles in _NEEDS.items() if has_trait(event.verb, trait) and not is_complete), ())
    # A place that is merely where the food happens to be completes only "leave" and "keep".
    candidates = [a for a in adjuncts if a.stated or a.role is not Role.LOCATION or event.kind == "rest"]
    needed = next((adjunct for role in roles for adjunct in candidates if adjunct.role is role), None)
    times = Counter[Role](adjunct.role for adjunct in adjuncts if adjunct.stated and adjunct.role is not Role.MANNER)
    return tuple(
        replace(a, required=True) if a is needed else replace(a, usable=False) if times[a.role] > 1 else a
        for a in adjuncts
    )


def _is_left_for_a_time(event: AlignedEvent) -> bool:
    return event.verb == "leave" and any(phrase.role is Role.TIME for phrase in event.phrases)


def flaw(moment: Moment, objects: tuple[Noun, ...], adjuncts: tuple[Adjunct, ...]) -> str:
    """Why a question about the event would be false or garbled; '' if it would not."""
    event = moment.event
    is_completed = any(adjunct.required for adjunct in adjuncts)
    heads = [english.head(noun.name) for noun in objects]
    if event.mood is not Mood.DONE:
        return f"the step is {event.mood}"
    if has_trait(event.sense, "not_actions") or not english.verb_lemma(event.verb) or event.sense == "bring":
        return "the verb is no cooking action"
    if not objects:
        return "nothing says what the verb acts on"
    if not all(is_clean(noun.name) and noun.name not in PRONOUNS and not is_a_pronoun(noun) for noun in objects):
        return UNCLEAN
    boils_the_heat = event.sense in ("boil", "simmer") and listed("heat").issuperset(heads)
    is_only_a_side = all(is_food(head, "side") for head in heads) and not is_completed
    if boils_the_heat or is_only_a_side or not _object_is_understood(moment):
        return "the object is not fully understood"
    is_placed = event.particle or event.complement or is_completed or _is_left_for_a_time(event)
    return (
        "the verb needs a place, and none is known" if has_trait(event.verb, "need_a_place") and not is_placed else ""
    )


def slight(moment: Moment, adjuncts: tuple[Adjunct, ...], is_known: Callable[[str], bool]) -> str:
    """Why a person would not speak of the event apart from its sentence; '' if they would."""
    event = moment.event
    if _means_little(event, adjuncts):
        return "the verb means little by itself"
    if event.particle and _has_a_stray_particle(moment):
        return "the verb's particle belongs to another phrase"
    if event.verb in ("line", "grease") and not event.objects and moment.objects:
        return "the verb is done to a vessel, and none is known"
    if not all(_suits_the_verb(moment, entity, is_known) for entity in event.entities(Role.OBJECT, Role.CO_PATIENT)):
        return "the step names what is no food or equipment"
    return ""


def _means_little(event: AlignedEvent, adjuncts: tuple[Adjunct, ...]) -> bool:
    if event.sense not in lexicon().verb_kinds or not event.kind:
        return True
    if event.verb in ("let", "allow") and event.sense not in listed("by_itself"):
        return True
    has_its_phrase = any(adjunct.required and adjunct.stated for adjunct in adjuncts)
    is_completed = has_its_phrase or event.particle == "aside" or _is_left_for_a_time(event)
    return event.sense in listed("vague") and event.kind != "adjust" and not is_completed


def _has_a_stray_particle(moment: Moment) -> bool:
    event, inputs = moment.event, moment.inputs
    if event.particle == "in" and len(inputs) == 1 and inputs[0].parts and inputs[0].event != event.index:
        return True  # there is nothing for it to go into
    is_of_adding = event.kind == "add" and event.particle != "together"
    return not is_of_adding and event.verb not in lexicon().verb_lists.get(f"with_{event.particle}", ())


def _suits_the_verb(moment: Moment, entity: Entity, is_known: Callable[[str], bool]) -> bool:
    event = moment.event
    if utensil := moment.utensils.get(entity):
        is_taken_for_food = (event.kind == "cook" and event.sense != "heat") or (event.kind == "add" and utensil.mixes)
        return bool(utensil.sort) and not is_taken_for_food
    if event.kind == "adjust" and english.head(entity.name) in listed("heat"):
        return True
    return is_known(entity.name) and (event.kind != "adjust" or event.sense == "reduce")


@lru_cache(maxsize=4096)
def is_clean(source: str) -> bool:
    """Whether words taken from the recipe are free of stray marks, a dangling word and a stutter."""
    words = source.lower().split()
    has_an_open_quote = ' "' in f" {source}" and source.count('"') % 2
    if not words or _DEBRIS.search(source) or words[0] in ("and", "or") or words[-1] in _DANGLING or has_an_open_quote:
        return False
    if any(word in ("the", "with", "to", "of") and following in ("and", "or") for word, following in pairwise(words)):
        return False
    return not any(
        words[n : n + size] == words[n + size : n + 2 * size] for n in range(len(words)) for size in (1, 2, 3)
    )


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
