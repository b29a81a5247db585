"""What cannot be right in a recipe's annotation."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.corpus import Document
from workbench.corpus.sentence import chain_name, hidden_roles_in
from workbench.editing.places import Place, place_at, sentences_of, step_of, tokens_of
from workbench.language.en.inflection import content_words
from workbench.recipes.kitchen.model import UNTRACED
from workbench.recipes.kitchen.simulation import Kitchen


class Problem(NamedTuple):
    place: Place | None
    text: str


def problems_of(kitchen: Kitchen) -> list[Problem]:
    in_the_steps = [*_dangling(kitchen.document), *_too_early(kitchen.document), *_never_made(kitchen)]
    return [*sorted(dict.fromkeys(in_the_steps)), *_never_used(kitchen)]


def _dangling(document: Document) -> Iterator[Problem]:
    for number, sentence in enumerate(sentences_of(document)):
        events = {event.start for event in sentence.events}
        for position, token in enumerate(sentence.tokens):
            for link in (token.participant_of, token.result_of):
                if link is not None and link not in events:
                    text = f"“{token.form}” is linked to “{sentence.tokens[link].form}”, which is no event"
                    yield Problem(Place(number, position), text)
            if token.hidden and position not in events:
                yield Problem(Place(number, position), f"“{token.form}” has hidden roles, but is no event")


def _too_early(document: Document) -> Iterator[Problem]:
    """A food exists from the event that makes it, or else from the sentence that first names it."""
    made, named, listed, uses = dict[str, Place](), dict[str, Place](), set[str](), list[tuple[str, Place]]()
    for place, token in tokens_of(document):
        for key, chain in hidden_roles_in(token.hidden):
            if key == "Drop":
                uses.append((chain, place))
            elif key == "Result":
                made.setdefault(chain, place)
            else:
                named.setdefault(chain, place)
        if token.chain:
            named.setdefault(token.chain, Place(place.sentence, 0))
            if "EXPLICIT" in token.entity:
                listed.add(token.chain)
            if token.result_of is not None:
                made.setdefault(token.chain, Place(place.sentence, token.result_of))
            elif token.participant_of is not None:
                uses.append((token.chain, Place(place.sentence, token.participant_of)))
    for chain, place in uses:
        origin = made[chain] if chain in made and chain not in listed else named.get(chain)
        if origin is None:
            yield Problem(place, f"the {chain_name(chain)} is used here, but nothing names or makes it")
        elif place < origin or (place == origin and chain in made and chain not in listed):
            step = step_of(document, origin.sentence)
            yield Problem(place, f"the {chain_name(chain)} is used before it exists; it comes in step {step}")


def _never_made(kitchen: Kitchen) -> Iterator[Problem]:
    for moment in kitchen.done:
        for referent in moment.referents.values():
            food = referent.food
            if referent.entity.span and not food.parts and (food.doubt, food.event) == (UNTRACED, moment.event.index):
                place = place_at(kitchen.document, moment.event.span[0])
                yield Problem(place, f"the {food.name} is used before it exists; no earlier event has it as its result")


def _never_used(kitchen: Kitchen) -> Iterator[Problem]:
    """An optional step counts as a use."""
    document = kitchen.document
    used = {line for moment in kitchen.moments for line in moment.lines}
    spoken = content_words(" ".join(sentence.surface for sentence in sentences_of(document)))
    for number, (line, ingredient) in enumerate(zip(document.ingredients, kitchen.ingredients, strict=False)):
        if ingredient.is_food and number not in used and ingredient.heads.isdisjoint(spoken):
            yield Problem(None, f"“{line.surface}” is listed, and never used")
