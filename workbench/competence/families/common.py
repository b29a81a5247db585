"""What the families share."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from workbench.competence.drafts import Adjunct, Answer, Clause, Deed, Draft, Noun, Support
from workbench.competence.families.made import sound_things
from workbench.competence.naming.model import Made
from workbench.competence.recipe import Recipe
from workbench.language.en.inflection import head
from workbench.recipes.kitchen.model import Moment, Utensil
from workbench.recipes.reading.model import Origin, Role

UNUSUAL_TOOL = "the text never names the tool, and it is an unusual one"
UNNAMED_PLACE = "the text does not name the place"
IN_THE_SENTENCE = "its own sentence gives the answer"
UNSETTLED = "the text leaves open what has gone into the food"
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


def has_namesake(recipe: Recipe, utensil: Utensil) -> bool:
    name = recipe.name(utensil).name
    others = (other for other in recipe.kitchen.utensils if other is not utensil and not other.is_a_guess)
    return any(f" {recipe.name(other).name}".endswith(f" {name}") for other in others)


def written_foods(recipe: Recipe, moment: Moment) -> Iterator[tuple[Noun, int]]:
    """The single ingredients that the event's own words bring in from the list, each with its line."""
    fresh = recipe.history.fresh[moment.event.index]
    for entity in moment.event.entities(Role.OBJECT, Role.CO_PATIENT):
        food = moment.referents[entity].food if entity in moment.referents else None
        if food and food.line is not None and fresh >> food.line & 1 and entity.origin is Origin.WRITTEN:
            noun = recipe.naming.written(moment, entity)
            yield from [(noun, food.line)] if recipe.is_known(noun.name) else ()


def made_thing_with(recipe: Recipe, moment: Moment, line: int) -> Made | None:
    """The first named mixture that the ingredient is in, once the event has brought it."""
    index, things = moment.event.index, sound_things(recipe)
    holding = [t for t in things if t.last.lines >> line & 1 and recipe.history.leads_to(index, t.last_event)]
    first = min(holding, key=lambda thing: thing.last_event, default=None)
    return first if first and recipe.history.is_settled(first.last_event) else None


def quoted_steps(recipe: Recipe, moments: Iterable[Moment]) -> Support:
    return sum((recipe.prover.quoted(moment) for moment in moments), Support())
