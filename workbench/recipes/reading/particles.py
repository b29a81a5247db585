"""Phrasal verbs: 'stir in the milk' has a particle, and 'stir in the pan' a preposition."""

from workbench.language.en.inflection import head
from workbench.language.en.lexicon import has_trait, is_food
from workbench.language.en.word_classes import PARTICLES, PREPOSITIONS
from workbench.recipes.reading.chunks import Chunk, Labelled
from workbench.recipes.reading.model import Entity, Kind
from workbench.recipes.reading.nouns import read_nouns
from workbench.recipes.reading.verbs import Verb
from workbench.recipes.reading.words import Words

_ADDING_KINDS = ("mix", "add", "move", "prepare", "dress")
_KIND_BY_PARTICLE = {
    **{(verb, particle): "adjust" for verb in ("turn", "switch") for particle in ("off", "on", "down", "up")},
    **{
        (verb, particle): "discard"
        for verb in ("pour", "throw", "skim", "drain", "spoon")
        for particle in ("off", "away")
    },
    **{(verb, "out"): "remove" for verb in ("scoop", "squeeze", "scrape", "press")},
    ("turn", "out"): "move",
}


def take_particle(words: Words, verb: Verb, kind: str, found: Labelled) -> tuple[str, Labelled]:
    """The verb's particle, and the phrases without it."""
    for number, (chunk, label) in enumerate(found):
        first, rest = chunk[0], chunk[1:]
        if words[first] not in PARTICLES or first < verb.start or not _is_in_reach(words, verb, first, found[:number]):
            continue
        if not rest:
            return words[first], [*found[:number], *found[number + 1 :]]
        if first == verb.end and _opens_object(words, verb, kind, chunk):
            return words[first], [*found[:number], (rest, label), *found[number + 1 :]]
    return "", found


def kind_with_particle(verb: str, kind: str, particle: str) -> str:
    if (verb, particle) in _KIND_BY_PARTICLE:
        return _KIND_BY_PARTICLE[verb, particle]
    if particle == "aside":
        return "rest"
    return "add" if particle in ("in", "on") and kind in _ADDING_KINDS else kind


def _is_in_reach(words: Words, verb: Verb, position: int, before: Labelled) -> bool:
    """A particle follows its verb, or the verb's object."""
    word = words[position]
    if words[position - 1] == "all" or (word, words[position + 1]) == ("over", "to"):
        return False
    between = [chunk[0] for chunk, _ in before if chunk[0] > verb.start and not words.is_adverb(chunk[0])]
    return word in ("aside", "together") or (len(between) <= 1 and not any(words[p] in PREPOSITIONS for p in between))


def _opens_object(words: Words, verb: Verb, kind: str, chunk: Chunk) -> bool:
    word = words[chunk[0]]
    if word not in PREPOSITIONS or word in ("out", "off"):
        is_source = word == "off" and verb.lemma in ("take", "remove")
        return words[chunk[1]] not in ("of", "with") and not is_source
    entities = read_nouns(words, chunk[1:]).entities
    if not entities or entities[0].kind in (Kind.HABITAT, Kind.TOOL):
        return False
    if word == "on":
        goes_on = has_trait(verb.lemma, "add_with_on") and entities[0].kind is Kind.INGREDIENT
        return verb.lemma == "turn" or (goes_on and not _has_elided_object(verb))
    return word == "in" and kind in _ADDING_KINDS and _is_added_in(verb, kind, entities[0])


def _is_added_in(verb: Verb, kind: str, entity: Entity) -> bool:
    last = head(entity.name)
    if last in ("batch", "two") or (
        is_food(last, "shape") and (entity.kind is not Kind.INGREDIENT or kind == "prepare")
    ):
        return False
    if kind == "prepare":
        return (
            is_food(last, "fat")
            if has_trait(verb.lemma, "cut_anything")
            else verb.lemma in ("grate", "crumble", "break", "tear")
        )
    is_medium = last in ("water", "oil") and verb.lemma in ("put", "drop", "toss") and _has_elided_object(verb)
    return not has_trait(verb.lemma, "never_add_with_in") and not is_medium


def _has_elided_object(verb: Verb) -> bool:
    return verb.event is not None and any(key == "Drop" for key, _ in verb.event.hidden)
