"""Correcting what is in an event's food. The search takes a ruling as given, and the rest of the recipe follows."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from workbench.corpus import Document, WorkbenchError
from workbench.corpus.sentence import HOLDS, HOLDS_NOT
from workbench.editing.chains import name_in, new_chain, set_hidden
from workbench.editing.mentions import as_event
from workbench.editing.places import Place, sentences_of
from workbench.editing.revising import rule
from workbench.language.en.foods import is_a_food
from workbench.language.en.inflection import listed
from workbench.recipes.following.script import line_id, members
from workbench.recipes.kitchen.model import Food, Moment
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.verbs import rulings_on


class Tickable(NamedTuple):
    """An ingredient, or a food of several, that an event's food may be said to hold."""

    name: str
    lines: frozenset[int]
    note: str = ""


def tickables(kitchen: Kitchen, moment: Moment) -> list[Tickable]:
    """Each ingredient, and then the mixtures that are in the kitchen by then, the latest first."""
    singles = [
        Tickable(kitchen.ingredients[line].name, frozenset({line}), _use_of(kitchen, moment, line))
        for line in _in_reach(kitchen, moment)
        if kitchen.ingredients[line].is_food or line in moment.lines
    ]
    mixtures = {frozenset(members(food.lines)): food for food in reversed(moment.before) if food.lines.bit_count() > 1}
    wholes = [
        Tickable(f"all of: {in_words(kitchen, lines)}", lines, _whereabouts(moment, food))
        for lines, food in mixtures.items()
    ]
    return [*singles, *wholes]


def _in_reach(kitchen: Kitchen, moment: Moment) -> list[int]:
    """The lines of the list, and the foods that only the steps name, once they have come."""
    come = {line for earlier in kitchen.moments[: moment.event.index + 1] for line in earlier.lines}
    return [line for line, ingredient in enumerate(kitchen.ingredients) if ingredient.is_listed or line in come]


def _whereabouts(moment: Moment, food: Food) -> str:
    at = moment.before.get(food)
    return f"was in the {at.habitat.utensil.name}" if at and at.habitat else ""


def _use_of(kitchen: Kitchen, moment: Moment, line: int) -> str:
    """What tells two lines of one name apart: the line as it is listed, and where it first goes."""
    first = next((other.event for other in kitchen.moments if line in other.lines), None)
    use = "never used" if first is None else "first used here" if first is moment.event else f"from step {first.step}"
    if not kitchen.ingredients[line].is_listed:
        return f"{use}; not in the list"
    return f"{use}; {kitchen.document.ingredients[line].surface}"


def in_words(kitchen: Kitchen, lines: Iterable[int], others: Iterable[str] = ()) -> str:
    return listed(list(dict.fromkeys([*(kitchen.ingredients[line].name for line in sorted(lines)), *others])))


def foods_named(text: str) -> list[str]:
    """'salt and pepper' is two, and 'half and half' or 'sweet and sour sauce' one."""
    names = []
    for item in text.lower().strip(", ").split(","):
        parts = [name_in(part) for part in re.split(r" (?:and|&) ", item) if part.strip()] or [name_in(item)]
        are_foods = all(is_a_food(part.split()[-1]) for part in parts) and len(set(parts)) == len(parts)
        names += parts if are_foods else [name_in(" and ".join(parts))]
    if any(name.isdigit() for name in names):  # which a ruling would take for a line of the list
        raise WorkbenchError("Give the food's name, not a number.")
    return list(dict.fromkeys(names))


def lines_named(kitchen: Kitchen, moment: Moment, names: Iterable[str]) -> tuple[set[int], list[str]]:
    """The lines with these names, and the names that are new to the recipe."""
    known = {line.name.lower(): n for n, line in reversed(list(enumerate(kitchen.ingredients)))}
    known |= {kitchen.ingredients[line].name.lower(): line for line in moment.lines}
    return {known[name] for name in names if name in known}, [name for name in names if name not in known]


def change_in_words(kitchen: Kitchen, moment: Moment, lines: Collection[int], new: Collection[str] = ()) -> str:
    """'only eggs', or 'with mint, without oil' where that is shorter; '' if the food holds just those already."""
    added, removed = set(lines) - set(moment.lines), set(moment.lines) - set(lines)
    if len(lines) <= len(added) + len(removed):
        return f"only {in_words(kitchen, lines, new)}"
    changes = [f"with {in_words(kitchen, added, new)}"] if added or new else []
    return ", ".join([*changes, f"without {in_words(kitchen, removed)}"] if removed else changes)


def holding(
    kitchen: Kitchen, place: Place, moment: Moment, lines: Collection[int], new: Collection[str] = ()
) -> Document:
    """The food holds these ingredients, and no others. The `new` ones are foods that the recipe never names."""
    if not lines and not new:
        raise WorkbenchError("Tick at least one ingredient.")
    others = set(_in_reach(kitchen, moment)) - set(lines)
    return _ruled(as_event(kitchen.document, place), place, [*_ids(kitchen, lines), *new], _ids(kitchen, others))


def with_inferred_confirmed(document: Document, place: Place, moment: Moment, key: str) -> Document:
    """The tools or habitats that the kitchen inferred become hidden roles that a person has set."""
    document = as_event(document, place)
    for use in moment.inferred_tools if key == "Tool" else moment.inferred_places:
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
