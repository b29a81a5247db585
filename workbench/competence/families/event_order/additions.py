"""The order in which ingredients go in."""

from collections.abc import Iterator
from itertools import combinations

from workbench.competence.answers import things
from workbench.competence.drafts import Clause, Draft, Noun
from workbench.competence.families.common import is_named, written_foods
from workbench.competence.families.event_order.pairs import (
    EVENTS_TO_PAIR,
    best_pairs,
    has_a_fixed_time,
    is_swapped,
    order_support,
)
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.language.en import inflection as english

_NEAR = 4  # events


def added_first(recipe: Recipe) -> Iterator[Draft]:
    """Heat the [oil] in a [pot|H]. Add the [leeks]. Add the [peas].
    -> Which goes into the pot first, the peas or the leeks? the leeks
    """
    added = {clause: noun for clause in recipe.done if (noun := main_addition(recipe, clause))}
    pairs = [pair for pair in combinations(list(added)[:EVENTS_TO_PAIR], 2) if go_into_one_food(recipe, *pair)]
    for earlier, later in best_pairs(recipe, pairs, lambda earlier, later: later.index - earlier.index > _NEAR):
        nouns, vessel = [added[earlier], added[later]], _named_vessel(recipe, earlier, later)
        draft = Draft("event_order.added_first", things((nouns[0],)), order_support(recipe, earlier, later))
        draft.subset, draft.thing, draft.case = "extra", vessel, "" if vessel else "unnamed"
        draft.offer(*(reversed(nouns) if is_swapped(recipe, earlier, later) else nouns))
        yield draft


def main_addition(recipe: Recipe, clause: Clause) -> Noun | None:
    if clause.flaw or clause.event.kind not in ("add", "mix", "cook", "move") or not has_a_fixed_time(recipe, clause):
        return None
    return next((noun for noun, line in only_additions(recipe, clause) if not recipe.is_minor(line)), None)


def only_additions(recipe: Recipe, clause: Clause) -> Iterator[tuple[Noun, int]]:
    """The ingredients that go in here and nowhere else, and whose names fit no other; each with its line."""
    for noun, line in written_foods(recipe, clause.moment):
        is_whole = noun.article == "the" and not noun.also and len(recipe.history.entries(line)) == 1
        namesakes = sum(english.head(noun.name) in other.words for other in recipe.kitchen.ingredients)
        if is_whole and namesakes <= 1:
            yield noun, line


def go_into_one_food(recipe: Recipe, earlier: Clause, later: Clause) -> bool:
    are_added = later.event.kind == "add" and (earlier.event.kind == "add" or _named_vessel(recipe, earlier, later))
    are_apart = earlier.event.sentence != later.event.sentence
    return bool(are_added) and are_apart and recipe.history.leads_to(earlier.index, later.index)


def _named_vessel(recipe: Recipe, *clauses: Clause) -> Noun | None:
    """The one that they all happen in."""
    uses = [clause.moment.position.vessel for clause in clauses]
    vessel, *others = {use.utensil if use else None for use in uses}
    if others or vessel is None or not is_named(vessel) or resting_preposition(vessel.name) != "in":
        return None
    return recipe.naming.utensils.unranked(vessel)


def added_last(recipe: Recipe) -> Iterator[Draft]:
    """Fry the [leeks] in a [pot|H]. Add the [stock]. Add the [cream].
    -> What is the last ingredient to go into the pot? the cream
    """
    history = recipe.history
    joining = [clause for clause in recipe.done if history.joins(clause.index) and clause.event.kind != "serve"]
    if len(joining) < 3:
        return
    last = joining[-1]
    foods = list(written_foods(recipe, last.moment))
    if last.flaw or not history.sources[last.index]:
        return
    if not (len(foods) == len(last.objects) == 1 and history.brings_only(last.index, 1)):
        return
    ((noun, line),) = foods
    later_words = english.content_words(recipe.kitchen.document.text[last.event.sentence[1] :])
    unused = (other for n, other in enumerate(recipe.kitchen.ingredients) if n not in last.moment.lines)
    if len(history.entries(line)) == 1 and not any(other.heads & later_words for other in unused):
        support = recipe.prover.objects(last) + recipe.prover.quoted(joining[-2].moment)
        vessel = _named_vessel(recipe, last) if last.event.kind == "add" else None
        case = "vessel" if vessel else ""
        yield Draft("event_order.added_last", things((noun,)), support, thing=vessel, case=case, subset="extra")
