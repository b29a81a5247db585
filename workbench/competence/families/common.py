"""What the families share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from workbench.competence.answers import Equipment, Quoted, Things, things
from workbench.competence.drafts import Adjunct, Answer, Clause, Deed, Draft, Noun, Support
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.language.en.inflection import head
from workbench.recipes.kitchen.model import Moment, Utensil
from workbench.recipes.reading.model import Origin, Role

UNUSUAL_TOOL = "the text never names the tool, and it is an unusual one"
UNNAMED_PLACE = "the text does not name the place"
IN_THE_SENTENCE = "its own sentence gives the answer"
UNSETTLED = "the text leaves open what has gone into the food"
NO_NAME = "the food has no name"
TOO_LONG = "the answer would be most of the list"
PLACES = (Role.LOCATION, Role.DESTINATION)

# Whether the paper words a family plainly, in dense paraphrase, or both ways.
PLAIN, DENSE, BOTH = (False,), (True,), (False, True)


class Family(NamedTuple):
    paraphrased: tuple[bool, ...]
    event_rules: tuple[Callable[[Recipe, Clause], Iterator[Draft]], ...] = ()
    recipe_rules: tuple[Callable[[Recipe], Iterator[Draft]], ...] = ()


def about(
    clause: Clause,
    rule: str,
    answer: Answer,
    support: Support,
    topic: str,
    without: Iterable[Role] = (),
    showing: Iterable[Adjunct] = (),
) -> Draft:
    """A draft about one event. It leaves out the adjuncts in the roles `without`, but for those `showing`."""
    hidden, shown = set(without), list(showing)
    fixed = tuple(a for a in clause.adjuncts if a in shown or (a.required and a.role not in hidden))
    optional = tuple(a for a in clause.adjuncts if a.usable and a.role not in hidden and a not in fixed)
    draft = Draft(rule, answer, support, clause, fixed, optional, topic=topic, flaw=clause.flaw, slight=clause.slight)
    draft.unsound_if(not all(adjunct.usable for adjunct in fixed), "a phrase that it needs is not fully understood")
    return draft


def at_landmark(rule: str, mark: Deed, answer: Answer, support: Support, subset: str = "hidden") -> Draft:
    """A draft that points at an event by words that fit no other."""
    return Draft(rule, answer, support, mark.clause, mark.adjuncts, subset=subset, inferred=True)


def first_flaw(*checks: tuple[object, str]) -> str:
    """The reason of the first (condition, reason) pair whose condition holds, or ''."""
    return next((reason for condition, reason in checks if condition), "")


def is_named(utensil: Utensil) -> bool:
    """Whether a question may speak of it: the text names it, or a person has."""
    return not utensil.is_a_guess and bool(utensil.sort) and head(utensil.name) not in ("mixer", "bath")


def written_foods(recipe: Recipe, moment: Moment, *also: Role) -> Iterator[tuple[Noun, int]]:
    """The single ingredients that the event's own words bring in from the list, each with its line."""
    fresh = recipe.history.fresh[moment.event.index]
    for entity in moment.event.entities(Role.OBJECT, Role.CO_PATIENT, *also):
        food = moment.referents[entity].food if entity in moment.referents else None
        if food is None or food.line is None or entity.origin is not Origin.WRITTEN:
            continue
        if fresh >> food.line & 1 or entity.portion == "remaining":
            noun = recipe.naming.written(moment, entity)
            if recipe.is_known(noun.name):
                yield noun, food.line


def quoted_steps(recipe: Recipe, moments: Iterable[Moment]) -> Support:
    return sum((recipe.prover.quoted(moment) for moment in moments), Support())


def listing(moments: list[Moment]) -> Support:
    events = [moment.event for moment in moments]
    lines = tuple(f"{number}. “{event.verb}” (step {event.step})" for number, event in enumerate(events, 1))
    return Support(tuple(event.index for event in events), tuple(event.span for event in events), lines)


def place_answer(recipe: Recipe, clause: Clause, asked: Adjunct, shown: list[Adjunct]) -> Answer:
    """The place, and then whatever else is a true answer to the same "where?"."""
    moment, utensil = clause.moment, asked.utensil
    best: Answer = things(asked.nouns, preposition=asked.preposition)
    if utensil and len(asked.nouns) == 1:
        is_new = utensil.event == moment.event.index and not utensil.is_appliance and utensil.sort != "station"
        place = Equipment(asked.nouns[0], asked.preposition, is_new)
        contents = moment.contents_before(utensil)
        present = [food for food in contents if all(referent.holder is not food for referent in moment.objects)]
        if utensil in recipe.naming.utensils.unclear and present and not shown:
            place = replace(place, holding=recipe.naming.whole(moment, present[0]))
        elif utensil in recipe.naming.utensils.unclear and not contents:
            place = replace(place, is_new=True)
        best = (place,)
    answer = [*best, *([Quoted(asked.words)] if asked.words else [])]
    for other in clause.of(*PLACES):
        if other is not asked and other not in shown:
            answer.append(Things(other.nouns, other.preposition) if other.nouns else Quoted(other.words))
    for use in moment.position.uses:
        if all(adjunct.utensil is not use.utensil for adjunct in clause.adjuncts):
            answer.append(Things((recipe.name(use.utensil),), resting_preposition(use.utensil.name)))
    return tuple(answer)
