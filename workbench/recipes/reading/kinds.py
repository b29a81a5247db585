"""Whether a name is an ingredient, a tool or a habitat."""

from functools import lru_cache

from workbench.language.en.dictionary import word_classes
from workbench.language.en.foods import is_a_food
from workbench.language.en.inflection import head
from workbench.language.en.lexicon import is_food, lexicon
from workbench.language.en.word_classes import MEASURES
from workbench.recipes.reading.model import Kind

_ALSO_FOODS_OR_MEASURES = ("teaspoon", "tablespoon", "finger", "scoop")


@lru_cache(maxsize=20_000)
def habitat_sort(name: str) -> str:
    """'large Dutch oven' -> 'pan'; '' for what is not known as a habitat."""
    sorts = lexicon().habitat_sorts
    return sorts.get(" ".join(name.lower().split()[-2:])) or sorts.get(head(name), "")


@lru_cache(maxsize=20_000)
def kind_of(name: str, label: str) -> Kind:
    """The kind that the annotation's label gives, unless the name shows it to be a slip: Shadow=oven."""
    lists, last, sort = lexicon().noun_lists, head(name), habitat_sort(name)
    is_tool = last in lists["tools"]
    is_heated = sort in ("pan", "burner", "chamber")
    if label in ("TOOL", "HABITAT") and not sort and not is_tool and _is_cut_short(last):
        return Kind.OTHER
    if (
        label in ("TOOL", "HABITAT")
        and not sort
        and not is_tool
        and (last == "vegetable" or is_food(last, "made", "liquid", "fat"))
    ):
        return Kind.INGREDIENT
    if label == "TOOL":
        return Kind.HABITAT if is_heated or last in ("bowl", "board", "sheet", "dish") else Kind.TOOL
    if label == "HABITAT":
        return Kind.TOOL if is_tool and not sort else Kind.HABITAT
    if (is_tool and last not in _ALSO_FOODS_OR_MEASURES) or (
        last in lists["wrappings"] | {"skewer"} and label != "RESULT"
    ):
        return Kind.TOOL
    if label and is_food(last, "made", "dish", "shape") and not is_heated:
        return Kind.INGREDIENT
    if is_heated or last in lists["always_habitats"] or (sort and not (label and is_a_food(last))):
        return Kind.HABITAT
    return Kind.INGREDIENT if label else Kind.OTHER


def _is_cut_short(last: str) -> bool:
    """'a 2-qt', 'a large non'."""
    classes = word_classes(last)
    return last in MEASURES or last in ("qt", "non", "x") or ("ADJ" in classes and "NOUN" not in classes)
