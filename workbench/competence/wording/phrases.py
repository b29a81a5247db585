"""Nouns, adjuncts and deeds in words."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from workbench.competence.drafts import IT, THEM, Adjunct, Deed, Noun, Nouns, keys_of
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait
from workbench.language.en.word_classes import DIRECTIONS, PARTICLES_AFTER_OBJECT
from workbench.recipes.reading.model import Role

Inflection = Callable[[str], str]


def pronoun(nouns: Sequence[Noun]) -> Noun:
    return THEM if len(nouns) > 1 or english.is_plural(nouns[0].name) else IT


def as_one(nouns: Nouns) -> Noun:
    if len(nouns) == 1:
        return nouns[0]
    return Noun(noun_phrase(nouns), "", keys_of(nouns))


def noun_phrase(nouns: Sequence[Noun]) -> str:
    """'the flour, salt and remaining sugar': one article serves the list."""
    items, previous = [], ""
    for noun in nouns:
        is_definite = noun.article in ("the", "the remaining", "the excess")
        shares = is_definite and (previous == "the" or (previous == "the remaining" and noun.article != "the"))
        items.append(f"{noun.article.removeprefix('the') if shares else noun.article} {noun.name}".strip())
        previous = noun.article
    if len(items) > 1 and " and " in items[-1]:  # "the oil, salt and pepper"
        return ", ".join(items)
    return english.listed([item.replace(" and ", ", ") if len(items) > 1 else item for item in items])


def phrase(adjunct: Adjunct) -> str:
    return f"{adjunct.preposition} {noun_phrase(adjunct.nouns)}" if adjunct.nouns else adjunct.words


def deed(done: Deed, inflect: Inflection = english.spelled, known: Sequence[Noun] = (), stranded: str = "") -> str:
    """A pronoun stands for what is `known` already."""
    objects, event = done.nouns, done.clause.event
    if objects and is_the_same(objects, known):
        objects = (pronoun(objects),)
    elif known:
        done = done._replace(adjuncts=tuple(_with_pronoun(adjunct, known) for adjunct in done.adjuncts))
    if has_trait(event.verb, "need_let") and not event.complement:
        return _joined(done, inflect("let"), objects, event.verb, stranded)
    return _joined(done, inflect(event.verb), objects, event.complement, stranded)


def _with_pronoun(adjunct: Adjunct, known: Sequence[Noun]) -> Adjunct:
    is_known = adjunct.nouns and not adjunct.utensil and is_the_same(adjunct.nouns, known)
    return replace(adjunct, nouns=(pronoun(known),)) if is_known else adjunct


def passive(done: Deed, stranded: str = "") -> str:
    event = done.clause.event
    if event.verb in ("let", "allow"):
        return _joined(done, "left", (), f"to {english.spelled(event.sense)}", stranded)
    return _joined(done, english.participle(event.verb), (), event.complement, stranded)


def is_the_same(nouns: Sequence[Noun], others: Sequence[Noun]) -> bool:
    return noun_phrase(nouns) == noun_phrase(others)


def _joined(done: Deed, verb: str, objects: Nouns, complement: str, stranded: str) -> str:
    particle, things = done.clause.event.particle, noun_phrase(objects)
    # "Stir in the milk", but "stir the milk into the soup".
    goes_somewhere = stranded in DIRECTIONS or any(adjunct.role is Role.DESTINATION for adjunct in done.adjuncts)
    is_said_again = not objects and any(adjunct.preposition == particle for adjunct in done.adjuncts[:1])
    if particle in ("in", "on") and (goes_somewhere or is_said_again):
        particle = ""
    follows = (particle in PARTICLES_AFTER_OBJECT and len(objects) <= 2) or objects in ((IT,), (THEM,)) or complement
    words = [verb, things, complement, particle] if follows else [verb, particle, things, complement]
    adjuncts = [phrase(adjunct) for adjunct in done.adjuncts]
    words += [*adjuncts, stranded] if stranded == "with" else [stranded, *adjuncts]
    return " ".join(filter(None, words))
