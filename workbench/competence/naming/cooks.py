"""A cook's names: the recipe's own as of each step, or else a description after what matters in the food."""

from collections.abc import Sequence
from functools import cache

from workbench.competence.drafts import Noun, Nouns, keys_of
from workbench.competence.naming.calls import Calls
from workbench.competence.naming.descriptions import MAX_LISTED, Descriptions
from workbench.competence.naming.ingredients import IngredientNames
from workbench.competence.naming.known import KnownNames
from workbench.competence.naming.model import Made
from workbench.competence.naming.paraphrase import article
from workbench.competence.naming.utensil_names import UtensilNames, cooks_name
from workbench.competence.word_lists import listed
from workbench.language.en.lexicon import is_food
from workbench.recipes.history import History
from workbench.recipes.kitchen.model import Food, Moment, Referent
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Entity, Mood, Origin


class CooksNames:
    is_dense = False

    def __init__(self, kitchen: Kitchen, history: History, is_known: KnownNames) -> None:
        self._kitchen, self._calls = kitchen, Calls(kitchen, is_known)
        self._ingredients = IngredientNames(kitchen, is_known)
        self._described = cache(Descriptions(kitchen, history, self._ingredients).of)
        self._written: dict[tuple[Moment, Entity], Noun] = {}
        self.utensils = UtensilNames(kitchen.utensils, lambda utensil: cooks_name(utensil.name))

    def spelled(self, words: str) -> str:
        return self._ingredients.spelled(words)

    def made_things(self) -> list[Made]:
        return self._calls.made

    def written(self, moment: Moment, entity: Entity) -> Noun:
        if (moment, entity) not in self._written:
            self._written[moment, entity] = self._as_written(moment, entity)
        return self._written[moment, entity]

    def _as_written(self, moment: Moment, entity: Entity) -> Noun:
        referent = moment.referents.get(entity)
        keys = referent.food.keys if referent else frozenset[int]()
        is_loose = referent is not None and referent.food.lines.bit_count() > 1
        is_vague = is_food(entity.name, "generic") or entity.name in listed("heaps")
        name = self._calls.name(moment, referent.holder) if referent and is_vague else ""
        name, is_vague = (name, False) if name else (entity.name, is_vague)
        return Noun(self.spelled(name), article(entity), keys, entity.alternatives, entity.span, is_loose, is_vague)

    def objects(self, moment: Moment) -> Nouns:
        nouns = self.understood(moment, moment.objects)
        is_the_dish = moment.event.kind == "serve" and len(moment.lines) > MAX_LISTED and not nouns[0].is_loose
        return (Noun("dish", keys=moment.outputs[0].keys, is_loose=True, is_vague=True),) if is_the_dish else nouns

    def understood(self, moment: Moment, referents: Sequence[Referent]) -> Nouns:
        holders = list(dict.fromkeys(referent.holder for referent in referents))
        holders = self._ingredients.noticed(holders) or holders
        nouns = tuple(noun for holder in holders for noun in self.whole(moment, holder))
        if len(nouns) > MAX_LISTED or (len(nouns) > 1 and any(noun.is_loose for noun in nouns)):
            return self._described(moment, Food(0, "", tuple(holders)))
        return nouns

    def whole(self, moment: Moment, food: Food) -> Nouns:
        if name := self._calls.name(moment, food):
            return (Noun(self.spelled(name), keys=food.keys, is_loose=True),)
        return self._described(moment, food)

    def brief(self, moment: Moment, objects: Nouns) -> Nouns:
        if len(objects) > MAX_LISTED and moment.objects:
            return self._described(moment, Food(0, "", tuple(referent.food for referent in moment.objects)))
        if moment.event.sense in ("mix", "combine") and [noun.name for noun in objects] == ["mixture"]:
            return (objects[0]._replace(name="everything", article=""),)
        return self._just_added(moment) or objects

    def _just_added(self, moment: Moment) -> Nouns:
        """'Add the garlic and cook for a minute' cooks the garlic, whatever else is in the pan."""
        event = moment.event
        earlier = [m for m in self._kitchen.moments[max(event.index - 2, 0) : event.index] if m.event.mood is Mood.DONE]
        added = next((m for m in reversed(earlier) if m.event.kind in ("add", "move")), None)
        if event.objects or event.sense not in listed("frying") or not added or added.event.sentence != event.sentence:
            return ()
        written = [r for r in added.objects if r.entity.origin is Origin.WRITTEN]
        solids = [r for r in written if self._ingredients.sort(r.food) in listed("solid")]
        if len(solids) > MAX_LISTED or self._ingredients.of_sorts([r.food for r in written], "cooking_liquid"):
            return ()
        return tuple(self.written(added, referent.entity)._replace(article="the") for referent in solids)

    def telling(self, nouns: Nouns, referents: Sequence[Referent]) -> Nouns:
        """A question may call the onions in their oil "the onions", but not a stew of eight things."""
        holders = [referent.holder for referent in referents if referent.entity.origin is not Origin.WRITTEN]
        leaves = [leaf for food in holders for leaf in food.ingredients]
        mains = self._ingredients.noticed(leaves) if self._ingredients.of_sorts(leaves, "solid") else leaves
        named = keys_of(noun for noun in nouns if noun.span or len(nouns) > 1)
        is_whole = all(noun.is_loose for noun in nouns) or len(mains) <= 1 or all(leaf.key in named for leaf in mains)
        return nouns if is_whole else tuple(noun._replace(is_vague=True) for noun in nouns)

    def contents(self, holders: Sequence[Food], depth: str) -> Nouns:
        return self._ingredients.nouns(holders)
