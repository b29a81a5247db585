"""A cook's names: the recipe's own as of each step, or else a description after what matters in the food."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from workbench.competence.drafts import Noun, Nouns
from workbench.competence.naming.calls import Calls
from workbench.competence.naming.model import Made
from workbench.competence.naming.paraphrase import article
from workbench.competence.naming.utensil_names import UtensilNames, cooks_name
from workbench.competence.soundness import is_a_known_name
from workbench.competence.word_lists import listed, ordered
from workbench.language.en import foods
from workbench.language.en import inflection as english
from workbench.language.en.dictionary import word_classes
from workbench.language.en.lexicon import is_food
from workbench.recipes.history import History
from workbench.recipes.kitchen.model import Food, Moment, Referent
from workbench.recipes.kitchen.naming import short_food_name
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.listing import listed_words
from workbench.recipes.reading.model import Entity, Mood, Origin
from workbench.recipes.reading.quantities import tidied

_MAX_LISTED = 3
_WORD = re.compile(r"[^\W\d_]+")


class CooksNames:
    is_dense = False

    def __init__(self, kitchen: Kitchen, history: History) -> None:
        self._kitchen, self._history, self._calls = kitchen, history, Calls(kitchen)
        self._capitals, self._listed_words = _capitals(kitchen.document.text), listed_words(kitchen.document)
        self.utensils = UtensilNames(kitchen.utensils, lambda utensil: cooks_name(utensil.name))

    def spelled(self, words: str) -> str:
        words = tidied(words)
        return _WORD.sub(lambda word: self._capitals.get(word[0], word[0]), words) if self._capitals else words

    def made_things(self) -> list[Made]:
        return self._calls.made

    def written(self, moment: Moment, entity: Entity) -> Noun:
        referent = moment.referents.get(entity)
        keys = referent.food.keys if referent else frozenset[int]()
        is_loose = referent is not None and referent.food.lines.bit_count() > 1
        is_vague = is_food(entity.name, "generic") or entity.name in listed("heaps")
        name = self._calls.name(moment, referent.holder) if referent and is_vague else ""
        name, is_vague = (name, False) if name else (entity.name, is_vague)
        return Noun(self.spelled(name), article(entity), keys, entity.alternatives, entity.span, is_loose, is_vague)

    def objects(self, moment: Moment) -> Nouns:
        nouns = self.understood(moment, moment.objects)
        is_the_dish = moment.event.kind == "serve" and len(moment.lines) > _MAX_LISTED and not nouns[0].is_loose
        return (Noun("dish", keys=moment.outputs[0].keys, is_loose=True, is_vague=True),) if is_the_dish else nouns

    def understood(self, moment: Moment, referents: Sequence[Referent]) -> Nouns:
        holders = list(dict.fromkeys(referent.holder for referent in referents))
        holders = [food for food in holders if food.parts or self._sort(food) not in listed("unnoticed")] or holders
        nouns = tuple(noun for holder in holders for noun in self.whole(moment, holder))
        if len(nouns) > _MAX_LISTED or (len(nouns) > 1 and any(noun.is_loose for noun in nouns)):
            return self._described(moment, Food(0, "", tuple(holders)))
        return nouns

    def whole(self, moment: Moment, food: Food) -> Nouns:
        if name := self._calls.name(moment, food):
            return (Noun(self.spelled(name), keys=food.keys, is_loose=True),)
        return self._described(moment, food)

    def brief(self, moment: Moment, objects: Nouns) -> Nouns:
        if len(objects) > _MAX_LISTED and moment.objects:
            return self._described(moment, Food(0, "", tuple(referent.food for referent in moment.objects)))
        if moment.event.sense in ("mix", "combine") and [noun.name for noun in objects] == ["mixture"]:
            return (replace(objects[0], name="everything", article=""),)
        return self._just_added(moment) or objects

    def _just_added(self, moment: Moment) -> Nouns:
        """'Add the garlic and cook for a minute' cooks the garlic, whatever else is in the pan."""
        event = moment.event
        earlier = [m for m in self._kitchen.moments[max(event.index - 2, 0) : event.index] if m.event.mood is Mood.DONE]
        added = next((m for m in reversed(earlier) if m.event.kind in ("add", "move")), None)
        if event.objects or event.sense not in listed("frying") or not added or added.event.sentence != event.sentence:
            return ()
        written = [r for r in added.objects if r.entity.origin is Origin.WRITTEN]
        solids = [r for r in written if self._sort(r.food) in listed("solid")]
        if len(solids) > _MAX_LISTED or any(self._sort(r.food) in listed("cooking_liquid") for r in written):
            return ()
        return tuple(replace(self.written(added, referent.entity), article="the") for referent in solids)

    def telling(self, nouns: Nouns, referents: Sequence[Referent]) -> Nouns:
        """A question may call the onions in their oil "the onions", but not a stew of eight things."""
        holders = [referent.holder for referent in referents if referent.entity.origin is not Origin.WRITTEN]
        keys = frozenset().union(*(noun.keys for noun in nouns if noun.span or len(nouns) > 1))
        mains = [leaf for food in holders for leaf in food.ingredients if self._sort(leaf) not in listed("unnoticed")]
        mains = mains if any(self._sort(leaf) in listed("solid") for leaf in mains) else [leaf for food in holders for leaf in food.ingredients]
        is_whole = all(noun.is_loose for noun in nouns) or len(mains) <= 1 or all(leaf.key in keys for leaf in mains)
        return nouns if is_whole else tuple(replace(noun, is_vague=True) for noun in nouns)

    def contents(self, holders: Sequence[Food], depth: str) -> Nouns:
        leaves = [leaf for food in holders for leaf in food.ingredients]
        by_line = {leaf.name if leaf.line is None else leaf.line: leaf for leaf in reversed(leaves)}
        nouns = [self._ingredient(leaf) for leaf in leaves if leaf in by_line.values()]
        return tuple({english.content_words(noun.name): noun for noun in nouns}.values())

    def _ingredient(self, food: Food) -> Noun:
        """As the steps call it, if that is a name of its own, and not the vegetables' or the meat's."""
        name = food.name
        if food.line is not None:
            line = self._kitchen.ingredients[food.line]
            said = english.content_words(name)
            others = [other for other in self._kitchen.ingredients if other is not line and other.words != line.words]
            is_its_own = english.head(name) in line.heads and not any(said <= other.words for other in others)
            is_its_own = is_its_own and (" " in name or not is_food(english.head(name), "piece", "shape"))
            name = name if is_its_own and said <= line.words | line.remarks else line.name
            name = english.plural(name) if english.is_plural(line.name) and english.head(name) == english.head(line.name) else name
        name = plain_name(name)
        is_garbled = not is_a_known_name(name, self._listed_words)
        return Noun(self.spelled(name), keys=food.keys, span=food.span, is_garbled=is_garbled)

    def _sort(self, food: Food) -> str:
        return "" if food.line is None else self._kitchen.script.sorts[food.line]

    def _described(self, moment: Moment, food: Food) -> Nouns:
        """By the few ingredients that matter, or else after the one that matters most."""
        leaves = [leaf for part in food.parts if not part.is_finish for leaf in part.ingredients] or [*food.ingredients]
        solids = [leaf for leaf in leaves if self._sort(leaf) in listed("solid")]
        noticed = [leaf for leaf in leaves if self._sort(leaf) not in listed("unnoticed")]
        unseasoned = [leaf for leaf in leaves if self._sort(leaf) not in ("salt", "spice")]
        sorts = {self._sort(leaf) for leaf in noticed}
        is_in_liquid = len(solids) == 1 and (
            sorts - {self._sort(solids[0])} <= listed("cooking_liquid") or self._sort(solids[0]) in ("meat", "seafood")
        )
        is_seasoned = solids and sorts.isdisjoint(listed("blending"))
        named = self.contents(solids if is_in_liquid or is_seasoned else unseasoned or leaves, "raw")
        is_cooked = moment.event.kind in ("bake", "rest") or moment.event.sense in listed("methods")
        meats = [leaf for leaf in solids if self._sort(leaf) in ("meat", "seafood")]
        has_a_side = any(self._sort(leaf) in listed("substantial") for leaf in solids if leaf not in meats)
        is_settled = self._history.is_settled(moment.event.index)
        if len(named) > _MAX_LISTED - is_cooked and len(meats) == 1 and not has_a_side and is_cooked and "ground" not in meats[0].name:
            named = self.contents(meats, "raw")  # the pork in its sauce is the pork
        if len(named) == 1:
            return (replace(named[0], keys=food.keys),)
        if is_settled and len(named) <= (_MAX_LISTED if is_seasoned else 2) and not any(n.is_garbled for n in named):
            return named
        name = self._mixture(moment, solids, leaves) if is_settled else self._nameless(moment, leaves)
        return (Noun(name, keys=food.keys, is_loose=True, is_vague=True),)

    def _mixture(self, moment: Moment, solids: list[Food], leaves: list[Food]) -> str:
        kinds = [self._kitchen.ingredients[leaf.line].kinds for leaf in solids if leaf.line is not None]
        sorts = {self._sort(leaf) for leaf in leaves}
        if len(kinds) > 1 and all("vegetable" in kind for kind in kinds) and sorts.isdisjoint(listed("blending")):
            return "vegetables"
        leads = [leaf for sort in ordered("leading") for leaf in leaves if self._sort(leaf) == sort]
        nameless = self._nameless(moment, leaves)
        has_changed = any(m.event.kind in ("cook", "bake", "prepare") and len(m.lines) > 2 for m in self._history.lineage(moment.event.index))
        is_outweighed = len(leads) > 1 or len(solids) > 2 or has_changed
        if not leads or is_outweighed or nameless != "mixture":
            return nameless
        name = self._ingredient(leads[0]).name
        kind = next((word for word in name.split()[:-1] if word in foods.kinds(english.head(name))), "")  # beef chuck
        return f"{self.spelled(kind or short_food_name(name))} mixture".lstrip()

    def _nameless(self, moment: Moment, leaves: list[Food]) -> str:
        """What any mixture may be called, by what is done to it."""
        senses = {earlier.event.sense for earlier in self._history.lineage(moment.event.index)}
        has_flour = any(self._sort(leaf) == "flour" for leaf in leaves)
        is_raw = not any(m.event.kind in ("cook", "bake") and len(m.lines) > 2 for m in self._history.lineage(moment.event.index)[:-1])
        is_moist = any(self._sort(leaf) in ("fat", "egg", "milk", "water", "dairy") for leaf in leaves)
        if has_flour and is_moist and is_raw and not any(self._sort(leaf) in ("meat", "seafood", "onion") for leaf in leaves):
            ever = {m.event.sense for m in self._kitchen.done if self._history.leads_to(moment.event.index, m.event.index)} | senses
            for name in ("dough", "batter"):
                if not ever.isdisjoint(listed(f"of_{name}")) and ("bake" in ever or "knead" in ever):
                    return name
        return "dish" if "bake" in senses - {moment.event.sense} or moment.event.kind == "serve" else "mixture"


def plain_name(name: str) -> str:
    """'finely chopped fresh dill' -> 'dill'."""
    *modifiers, last = name.replace('"', "").split() or [""]
    return " ".join([*dropwhile(lambda word: word in listed("descriptions") or _is_prepared(word) or len(word) == 1, modifiers), last])


def _is_prepared(word: str) -> bool:
    """'chopped' and 'melted', but not the 'ground' of ground beef, or 'dried'."""
    return english.is_participle(word) and english.verb_lemma(word) in listed("preparing")


def _capitals(text: str) -> dict[str, str]:
    """The words that are no English, and that the text always writes with capitals, even inside a sentence."""
    forms: dict[str, set[str]] = defaultdict(set)
    inside = set()
    for sentence in re.split(r"[.:\n]", text):
        words = _WORD.findall(sentence)
        for word in words:
            forms[word.lower()].add(word)
        if any(word.islower() and len(word) > 3 for word in words):
            inside.update(word.lower() for word in words[1:])
    return {
        word: min(forms[word])
        for word in inside
        if len(forms[word]) == 1 and word not in forms[word] and len(word) > 2 and not word_classes(word) and not foods.is_a_food(english.singular(word))
    }
