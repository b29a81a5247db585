"""One module for each family. A rule's docstring is an example, which a test runs."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from workbench.competence.drafts import Clause, Draft
from workbench.competence.families import (
    cardinality,
    elision,
    event_order,
    habitat_state,
    implicit,
    lifespan,
    location_change,
    semantic_role,
    unanswerable,
)
from workbench.competence.recipe import Recipe


class Family(NamedTuple):
    """`styles` says how it names things: False is plainly, True in dense paraphrase."""

    styles: tuple[bool, ...]
    event_rules: tuple[Callable[[Recipe, Clause], Iterator[Draft]], ...] = ()
    recipe_rules: tuple[Callable[[Recipe], Iterator[Draft]], ...] = ()


_PLAIN, _DENSE, _BOTH = (False,), (True,), (False, True)

FAMILY_RULES = {
    "semantic_role": Family(_BOTH, semantic_role.EVENT_RULES),
    "elision": Family(_BOTH, elision.EVENT_RULES),
    "implicit": Family(_BOTH, implicit.EVENT_RULES),
    "lifespan": Family(_BOTH, recipe_rules=lifespan.RECIPE_RULES),
    "cardinality": Family(_PLAIN, recipe_rules=cardinality.RECIPE_RULES),
    "location_change": Family(_DENSE, location_change.EVENT_RULES),
    "habitat_state": Family(_DENSE, habitat_state.EVENT_RULES),
    "event_order": Family(_PLAIN, recipe_rules=event_order.RECIPE_RULES),
    "unanswerable": Family(_PLAIN, recipe_rules=unanswerable.RECIPE_RULES),
}
