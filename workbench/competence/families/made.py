"""The mixtures that have a name, for the families that ask about them."""

from collections.abc import Sequence

from workbench.competence.naming.model import Made
from workbench.competence.recipe import Recipe


def has_namesake(thing: Made, made: Sequence[Made]) -> bool:
    return any(other is not thing and f" {other.name}".endswith(f" {thing.name}") for other in made)


def sound_things(recipe: Recipe) -> list[Made]:
    """Those whose name fits nothing else, and whose contents are traced."""
    made = recipe.naming.made_things()
    return [thing for thing in made if not has_namesake(thing, made) and not thing.last.doubt]
