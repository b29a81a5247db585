"""What a verb needs in order to make sense, and why a clause is not fit to ask about."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from workbench.competence.drafts import Adjunct, Noun
from workbench.competence.word_lists import listed
from workbench.language.en import inflection as english
from workbench.language.en.dictionary import word_classes
from workbench.language.en.foods import is_a_food, term
from workbench.language.en.lexicon import has_trait, is_food, lexicon
from workbench.language.en.word_classes import CONJUNCTIONS, PRONOUNS
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.reading.model import AlignedEvent, Mood, Role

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
    if has_trait(event.verb, "need_a_place") and not (event.particle or event.complement or is_completed or _is_left_for_a_time(event)):
        return "the verb needs a place, and none is known"
    return ""


def slight(moment: Moment, adjuncts: tuple[Adjunct, ...], listed_words: frozenset[str]) -> str:
    """Why a person would not speak of the event apart from its sentence."""
    event = moment.event
    is_completed = event.particle == "aside" or _is_left_for_a_time(event) or any(adjunct.required and adjunct.stated for adjunct in adjuncts)
    is_listed = event.sense in lexicon().verb_kinds
    if not is_listed or not event.kind or (event.sense in listed("vague") and not is_completed and event.kind != "adjust"):
        return "the verb means little by itself"
    if event.particle and (event.kind != "add" or event.particle == "together") and event.verb not in lexicon().verb_lists.get(f"with_{event.particle}", ()):
        return "the verb's particle belongs to another phrase"
    if event.particle == "in" and len(moment.inputs) == 1 and moment.inputs[0].parts and moment.inputs[0].event != event.index:
        return "the verb's particle belongs to another phrase"
    if event.verb in ("line", "grease") and not event.objects and moment.objects:
        return "the verb is done to a vessel, and none is known"
    if event.verb in ("let", "allow") and event.sense not in listed("by_itself"):
        return "the verb means little by itself"
    for entity in event.entities(Role.OBJECT, Role.CO_PATIENT):
        if entity in moment.utensils:
            is_known = bool(moment.utensils[entity].sort) and (event.kind != "cook" or event.sense == "heat")
        elif event.kind == "adjust":
            is_known = english.head(entity.name) in listed("heat")
        else:
            is_known = is_a_known_name(entity.name, listed_words)
        if not is_known:
            return "the step names what is no food or equipment"
    return ""


def is_a_known_name(name: str, listed_words: frozenset[str]) -> bool:
    """Whether it is a food's, with no stray word in it. A listed word that no dictionary has is taken for one."""
    last, words = english.head(name), english.content_words(name)
    is_foreign = last in listed_words and len(last) > 3 and not word_classes(last)
    is_of_a_food = (last in listed_words or is_food(last, "shape", "part")) and any(map(is_a_food, words - {last}))
    is_of_a_food |= is_a_food(term(name.lower().split() or [""]))
    is_a_shape = (is_food(last, "shape") and english.is_plural(name)) or last in listed("shapes")
    if not (is_a_food(last) or is_food(last, "made", "dish", "generic", "piece") or is_foreign or is_of_a_food or is_a_shape):
        return False
    is_equipment = is_food(last, "side") or last in lexicon().noun_lists["wrappings"] and last not in listed_words
    has_an_amount = not words.isdisjoint(lexicon().noun_lists["unit_words"]) or any(map(str.isdigit, name))
    lacks_a_comma = any(english.is_plural(word) and following not in ("or", "of", "and") for word, following in pairwise(name.split()))
    if is_equipment or has_an_amount or lacks_a_comma or not is_clean(name) or '"' in name or "/" in name:
        return False
    parts = words - {"or", last}
    return all(word in listed_words or is_a_food(word) or is_food(word, "part", "piece") or _describes(word) for word in parts)


def _describes(word: str) -> bool:
    return english.is_participle(word) or word in ("boiling", "cooking", "frying", "baking") or not word_classes(word).isdisjoint(("ADJ", "ADV"))


@lru_cache(maxsize=4096)
def is_clean(source: str) -> bool:
    """Whether words taken from the recipe are free of stray marks, a dangling word and a stutter."""
    words = source.lower().split()
    if not words or _DEBRIS.search(source) or words[-1] in _DANGLING or (' "' in f" {source}" and source.count('"') % 2):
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
