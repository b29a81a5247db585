"""Describing a food that the text has no name for: 'the onions and peppers', 'the egg mixture', 'the dough'."""

from workbench.competence.drafts import Noun, Nouns
from workbench.competence.naming.ingredients import IngredientNames
from workbench.competence.word_lists import listed, ordered
from workbench.language.en import foods
from workbench.language.en.inflection import head
from workbench.recipes.history import History
from workbench.recipes.kitchen.model import Food, Moment
from workbench.recipes.kitchen.naming import short_food_name
from workbench.recipes.kitchen.simulation import Kitchen

MAX_LISTED = 3
_MANY, _MOST = 7, 0.7


class Descriptions:
    def __init__(self, kitchen: Kitchen, history: History, ingredients: IngredientNames) -> None:
        self._kitchen, self._history, self._ingredients = kitchen, history, ingredients

    def of(self, moment: Moment, food: Food) -> Nouns:
        """By the few ingredients that matter, or else after the one that matters most."""
        leaves = [leaf for part in food.parts if not part.is_finish for leaf in part.ingredients] or [*food.ingredients]
        is_seasoned = self._is_only_seasoned(leaves)
        named = self._mains(moment, leaves, is_seasoned)
        if self._is_the_dish(moment, food, leaves):
            return (Noun("dish", keys=food.keys, is_loose=True, is_vague=True),)
        if len(named) == 1 and not self._is_lost_among(named[0], leaves):
            return (named[0]._replace(keys=food.keys),)
        is_settled = self._history.is_settled(moment.event.index)
        are_names = not any(noun.is_garbled or noun.name in listed("heaps") for noun in named)
        are_names &= len(named) > 1 and len(leaves) < _MANY
        if is_settled and len(named) <= (MAX_LISTED if is_seasoned else 2) and are_names:
            return named
        name = self._mixture(moment, leaves) if is_settled else self._by_treatment(moment, leaves)
        return (Noun(name, keys=food.keys, is_loose=True, is_vague=True),)

    def _is_the_dish(self, moment: Moment, food: Food, leaves: list[Food]) -> bool:
        """Several solids that go into the oven together, with most of the list."""
        everything = self._kitchen.script.listed
        is_most = (food.lines & everything).bit_count() >= _MOST * everything.bit_count() > 0
        is_assembled = len(self._ingredients.of_sorts(leaves, "substantial")) > 1 and not self._is_wetted_flour(leaves)
        return moment.event.kind == "bake" and is_most and is_assembled and len(leaves) > MAX_LISTED

    def _is_lost_among(self, noun: Noun, leaves: list[Food]) -> bool:
        """The chorizo is no name for a pot of lentils."""
        others = [leaf for leaf in self._ingredients.of_sorts(leaves, "solid") if leaf.key not in noun.keys]
        return len(leaves) >= _MANY and len(others) > 2

    def _is_only_seasoned(self, leaves: list[Food]) -> bool:
        """Whether it has solids that can still be told apart."""
        return bool(self._ingredients.of_sorts(leaves, "solid")) and not self._ingredients.of_sorts(leaves, "blending")

    def _mains(self, moment: Moment, leaves: list[Food], is_seasoned: bool) -> Nouns:
        names, event = self._ingredients, moment.event
        solids, meats = names.of_sorts(leaves, "solid"), names.of_sorts(leaves, "flesh")
        others = [leaf for leaf in names.noticed(leaves) if leaf not in solids]
        is_in_liquid = len(solids) == 1 and (bool(meats) or others == names.of_sorts(others, "cooking_liquid"))
        unseasoned = [leaf for leaf in leaves if names.sort(leaf) not in listed("seasoning")]
        named = names.nouns(solids if is_in_liquid or is_seasoned else unseasoned or leaves)
        is_cooked = event.kind in ("bake", "rest") or event.sense in listed("methods")
        is_the_only_body = len(meats) == 1 and names.of_sorts(solids, "substantial") == meats
        if is_cooked and len(named) >= MAX_LISTED and is_the_only_body and "ground" not in meats[0].name:
            return names.nouns(meats)  # the pork in its sauce is the pork
        is_only_its_fat = len(named) == 1 < len(leaves) and not names.noticed(leaves) and event.kind in ("cook", "mix")
        return () if is_only_its_fat else named

    def _mixture(self, moment: Moment, leaves: list[Food]) -> str:
        names = self._ingredients
        solids = names.of_sorts(leaves, "solid")
        kinds = [self._kitchen.ingredients[leaf.line].kinds for leaf in solids if leaf.line is not None]
        if len(kinds) > 1 and all("vegetable" in kind for kind in kinds) and self._is_only_seasoned(leaves):
            return "vegetables"
        leads = [leaf for sort in ordered("leading") for leaf in leaves if names.sort(leaf) == sort]
        general = self._by_treatment(moment, leaves)
        has_changed = _is_worked_on(self._history.lineage(moment.event.index), "cook", "bake", "prepare")
        if len(leads) != 1 or len(solids) > 2 or has_changed or general != "mixture":
            return general
        name = names.noun(leads[0]).name
        kind = next((word for word in name.split()[:-1] if word in foods.kinds(head(name))), "")  # beef chuck
        return f"{names.spelled(kind or short_food_name(name))} mixture".lstrip()

    def _by_treatment(self, moment: Moment, leaves: list[Food]) -> str:
        """What any mixture may be called, by what is done to it."""
        index, lineage = moment.event.index, self._history.lineage(moment.event.index)
        so_far = {earlier.event.sense for earlier in lineage}
        if self._is_wetted_flour(leaves) and not _is_worked_on(lineage[:-1], "cook", "bake"):
            ever = so_far | {m.event.sense for m in self._kitchen.done if self._history.leads_to(index, m.event.index)}
            for name in ("dough", "batter"):
                is_fluid = name == "batter" and (so_far & {"simmer", "boil", "cook"} or "knead" in ever)
                if ever & listed(f"of_{name}") and ever & {"bake", "knead"} and not is_fluid:
                    return name
        return "dish" if "bake" in so_far - {moment.event.sense} or moment.event.kind == "serve" else "mixture"

    def _is_wetted_flour(self, leaves: list[Food]) -> bool:
        sorts = set(map(self._ingredients.sort, leaves))
        return "flour" in sorts and bool(sorts & listed("moistening")) and sorts.isdisjoint(listed("savoury"))


def _is_worked_on(moments: list[Moment], *kinds: str) -> bool:
    """Whether one of these is done to a mixture."""
    return any(moment.event.kind in kinds and len(moment.lines) > 2 for moment in moments)
