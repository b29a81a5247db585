"""What a verb needs in order to make sense, and why a clause is not fit to ask about."""

from collections import Counter
from dataclasses import replace

from workbench.competence.drafts import Adjunct, Noun
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait, is_food
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.reading.model import AlignedEvent, Mood, Role

_HEAT = ("heat", "flame", "temperature")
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
    if event.sense in ("boil", "simmer") and all(english.head(noun.name) in _HEAT for noun in objects):
        return "the object is not fully understood"
    is_only_a_side = all(is_food(english.head(noun.name), "side") for noun in objects)
    if not _object_is_understood(moment) or (is_only_a_side and not is_completed):
        return "the object is not fully understood"
    if has_trait(event.verb, "need_a_place") and not (event.particle or event.complement or is_completed):
        return "the verb needs a place, and none is known"
    return ""


def _object_is_understood(moment: Moment) -> bool:
    """A noun that nobody marked must be a part of a food, the heat, or vouched for by a semantic role."""
    for phrase in moment.event.phrases:
        if phrase.role is Role.OBJECT:
            unmarked = [e for e in phrase.entities if not (e.chain or e in moment.referents or e in moment.utensils)]
            heads = [english.head(entity.name) for entity in unmarked]
            is_known = all(is_food(last, "part", "shape") or last in _HEAT for last in heads)
            is_sound = moment.event.kind and (is_known or phrase.label in ("Patient", "Theme"))
            if not phrase.whole or (unmarked and not is_sound):
                return False
    return True
