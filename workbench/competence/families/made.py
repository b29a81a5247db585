"""The mixtures that have a name, for the families that ask about them."""

from collections.abc import Sequence

from workbench.competence.naming.model import Made
from workbench.competence.recipe import Recipe
from workbench.recipes.kitchen.model import Moment

NAMESAKE = "ambiguous: the name fits several things, or one at several stages"


def has_namesake(thing: Made, made: Sequence[Made]) -> bool:
    return any(other is not thing and f" {other.name}".endswith(f" {thing.name}") for other in made)


def sound_things(recipe: Recipe) -> list[Made]:
    """Those whose name fits nothing else, and whose contents are traced."""
    made = recipe.naming.made_things()
    return [thing for thing in made if not has_namesake(thing, made) and not thing.last.doubt]


def made_thing_with(recipe: Recipe, moment: Moment, line: int) -> Made | None:
    """The first named mixture that the ingredient is in, once the event has brought it."""
    index, things = moment.event.index, sound_things(recipe)
    holding = [t for t in things if t.last.lines >> line & 1 and recipe.history.leads_to(index, t.last_event)]
    first = min(holding, key=lambda thing: thing.last_event, default=None)
    return first if first and recipe.history.is_settled(first.last_event) else None


def subset_of(recipe: Recipe, thing: Made) -> str:
    """Explicit only where the step itself names its result."""
    event = recipe.kitchen.moments[thing.event].event
    return "explicit" if event.results and not event.has_hidden_roles else "hidden"
