"""Correcting what is in an event's food. The search takes a ruling as given, and the rest of the recipe follows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from workbench.corpus import Document
from workbench.corpus.sentence import HOLDS, HOLDS_NOT
from workbench.editing.chains import new_chain, set_hidden
from workbench.editing.mentions import as_event
from workbench.editing.places import Place, sentences_of
from workbench.editing.revising import rule
from workbench.recipes.following.script import line_id, members
from workbench.recipes.kitchen.model import Food, Moment
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Origin
from workbench.recipes.reading.verbs import ruled_ingredients, rulings_on

_MAX_NAMES = 4


class Ruling(NamedTuple):
    """That these ingredients are in the food, or are not."""

    name: str
    lines: tuple[int, ...]
    is_in: bool
    note: str = ""


def rulings_for(kitchen: Kitchen, moment: Moment) -> list[Ruling]:
    """All that would change the event's food: whole foods first, and then single ingredients."""
    inside = set(moment.lines)
    wholes, singles = [], []
    for food in (*moment.inputs, *reversed(moment.before)):
        lines = set(members(food.lines))
        is_taken = food in moment.inputs
        changed = lines & inside if is_taken else lines - inside
        if changed and changed != inside:
            wholes.append(Ruling(_described(food), tuple(sorted(changed)), not is_taken, _whereabouts(moment, food)))
    for line, ingredient in enumerate(kitchen.ingredients):
        if ingredient.is_food and (ingredient.is_listed or line in inside):
            singles.append(Ruling(ingredient.name, (line,), line not in inside, _first_use(kitchen, line)))
    unique = {(ruling.lines, ruling.is_in): ruling for ruling in reversed((*wholes, *singles))}
    return list(reversed(unique.values()))


def _described(food: Food) -> str:
    names = list(dict.fromkeys(leaf.name for leaf in food.ingredients))
    contents = ", ".join(names[:_MAX_NAMES]) + ("…" if len(names) > _MAX_NAMES else "")
    return f"{food.name} ({contents})" if food.name and food.parts else contents


def _whereabouts(moment: Moment, food: Food) -> str:
    at = moment.before.get(food)
    return f"was in the {at.habitat.utensil.name}" if at and at.habitat else ""


def _first_use(kitchen: Kitchen, line: int) -> str:
    first = next((moment.event for moment in kitchen.moments if line in moment.lines), None)
    return f"from step {first.step}, “{first.sense}”" if first else "never used"


def with_ruling(kitchen: Kitchen, place: Place, ruling: Ruling) -> Document:
    ruled = set(_ids(kitchen, ruling.lines))
    document = as_event(kitchen.document, place)
    sentence = sentences_of(document)[place.sentence]
    holds, holds_not = (set(ruled_ingredients(sentence, place.token, prefix)) for prefix in (HOLDS, HOLDS_NOT))
    if ruling.is_in:
        return _ruled(document, place, holds | ruled, holds_not - ruled)
    return _ruled(document, place, holds - ruled, holds_not | ruled)


def confirmed(kitchen: Kitchen, place: Place, moment: Moment) -> Document:
    """The food holds just what the kitchen says."""
    others = set(range(len(kitchen.document.ingredients))) - set(moment.lines)
    return _ruled(as_event(kitchen.document, place), place, _ids(kitchen, moment.lines), _ids(kitchen, others))


def with_inferred_confirmed(document: Document, place: Place, moment: Moment, key: str) -> Document:
    """The tools or habitats that the kitchen inferred become hidden roles that a person has set."""
    document = as_event(document, place)
    uses = moment.tools if key == "Tool" else (moment.position.vessel, moment.position.appliance)
    for use in uses:
        if use and use.origin is Origin.INFERRED:
            chain = min(use.utensil.chains, default="") or new_chain(document, place, use.utensil.name)
            document = set_hidden(document, place, key, "", chain)
    return document


def unruled(document: Document, place: Place) -> Document:
    return _ruled(document, place, (), ())


def _ids(kitchen: Kitchen, lines: Iterable[int]) -> Iterator[str]:
    return (line_id(line, kitchen.ingredients[line]) for line in lines)


def _ruled(document: Document, place: Place, holds: Iterable[str], holds_not: Iterable[str]) -> Document:
    for prefix, ids in ((HOLDS, sorted(holds)), (HOLDS_NOT, sorted(holds_not))):
        earlier = [r for r in rulings_on(sentences_of(document)[place.sentence], place.token) if r.startswith(prefix)]
        document = rule(document, place, prefix + ",".join(ids) if ids else "", instead_of=earlier)
    return document


def released(edited: Document, verified: Document) -> Document:
    """An edit to a verified recipe frees its labels from the edited sentence on, so that the rest can follow."""
    pairs = zip(edited.step_sentences(), sentences_of(verified), strict=True)
    first = next((offset for (_, offset, new), old in pairs if new != old), len(edited.text))
    return replace(edited, states=tuple(state for at, state in edited.state_at.items() if at < first))
