"""A name for a mixture that has none, as a cook would give it: 'the flour mixture'."""

from collections.abc import Collection, Sequence

from workbench.language.en.inflection import head, singular
from workbench.language.en.lexicon import lexicon
from workbench.recipes.kitchen.model import Food

_NEEDS_ITS_MODIFIER = ("powder", "sauce", "juice")
_PIECES = frozenset({"spear", "leaf", "breast", "white", "chip", "seed", "clove", "fillet", "flake", "belly", "thigh"})


def mixture_name(parts: Sequence[Food], taken: Collection[str] = ()) -> str:
    """After the first part that is more than a seasoning or a liquid."""
    finishes = {leaf for part in parts for food in part.walk() if food.is_finish for leaf in food.ingredients}
    leaves = [leaf for part in parts for leaf in part.ingredients if leaf.sort != "generic"]
    leaves = [leaf for leaf in leaves if head(leaf.name) not in ("ice", "water")] or leaves
    leaves.sort(key=lambda leaf: (leaf in finishes, leaf.sort == "seasoning", leaf.is_medium, leaf.sort == "liquid"))
    names = (f"{short_food_name(leaf.name)} mixture" for leaf in leaves if short_food_name(leaf.name))
    return next((name for name in names if name not in taken), "mixture")


def short_food_name(name: str) -> str:
    """'chopped red onions' -> 'onion'; 'asparagus spears' -> 'asparagus'."""
    words = name.split(" or ")[-1].split(" of ")[0].split()
    while words and singular(words[-1]) in (lexicon().foods["part"] | lexicon().foods["shape"]) - {"powder"}:
        words.pop()
    if len(words) > 1 and singular(words[-1]) in _PIECES:
        words.pop()
    if not words:
        return ""
    last = words[-1] if words[-1] in ("greens", "oats") else singular(words[-1])
    return " ".join([*words[-2:-1], last]) if last in _NEEDS_ITS_MODIFIER else last
