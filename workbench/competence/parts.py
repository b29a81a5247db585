"""The parts that a recipe's steps announce: 'For the topping, ...', 'To make the sauce: ...'."""

import re

from workbench.language.en.inflection import head
from workbench.language.en.lexicon import is_food
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import Kitchen

_OPENING = re.compile(r"(?:for|(?:to )?(?:make|prepare)) (?:the )?(\w+(?: \w+)?)(?: ?[:,.–-]| by )", re.IGNORECASE)


def part_of_recipe(kitchen: Kitchen, moment: Moment) -> str:
    """The one that the event's step opens with; '' if none."""
    document = kitchen.document
    opening = _OPENING.match(document.text, document.step_starts[moment.event.step - 1])
    return opening[1].lower() if opening and is_food(head(opening[1]), "made", "dish", "finish") else ""
