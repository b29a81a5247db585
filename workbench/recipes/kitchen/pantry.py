"""The foods in play, where each is, and which one an entity means."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from workbench.corpus.sentence import chain_name
from workbench.language.en.inflection import content_words, head
from workbench.language.en.lexicon import lexicon
from workbench.recipes.kitchen.model import Food, Position, Referent, Utensil
from workbench.recipes.reading.listing import IngredientList
from workbench.recipes.reading.model import Entity, Kind, Origin

VAGUE = "the recipe does not say which ingredients it means"
UNTRACED = "the annotation does not show what went into it"
_NO_FOODS = ("batch", "oz", "tbs", "tbsp", "tsp", "lb", "cut")


class Pantry:
    def __init__(self, listing: IngredientList) -> None:
        self._listing = listing
        self.listed = listing.words
        self.places: dict[Food, Position] = {}  # least recently handled first
        self._key_of_chain: dict[str, int] = {}
        self._next_key = 0
        self.names: set[str] = set()  # of the things made so far

    def copy(self) -> "Pantry":
        twin = Pantry(self._listing)
        twin.places, twin._key_of_chain = dict(self.places), dict(self._key_of_chain)
        twin._next_key, twin.names = self._next_key, set(self.names)
        return twin

    def new_key(self, chain: str = "") -> int:
        self._next_key += 1
        if chain:
            self._key_of_chain[chain] = self._next_key
        return self._next_key

    def call(self, chain: str, food: Food) -> None:
        self._key_of_chain[chain] = food.key

    def key_of(self, chain: str) -> int | None:
        return self._key_of_chain.get(chain)

    def holder(self, key: int | None) -> Food | None:
        return next((food for food in self.places if key in food.keys), None)

    def contents(self, vessel: Utensil) -> list[Food]:
        return [food for food, at in self.places.items() if at.vessel and at.vessel.utensil is vessel]

    def occupied(self) -> set[Utensil]:
        return {at.vessel.utensil for at in self.places.values() if at.vessel}

    def throw_away(self, foods: Iterable[Food]) -> None:
        for food in foods:
            self.places.pop(food, None)

    def swap(self, old: Food, new: Food) -> Food:
        self.places[new] = self.places.pop(old)
        return new

    def could_be_food(self, entity: Entity) -> bool:
        """Whether an unmarked noun names a food that the recipe has."""
        last = head(entity.name)
        if (last in lexicon().foods["side"] or last in _NO_FOODS) and self.key_of(entity.chain) is None:
            return False
        if entity.kind is not Kind.OTHER or last in lexicon().foods["part"] or last == "heat":
            return entity.kind is Kind.INGREDIENT
        return last in self.listed or last == "water" or _is_made(last) or self._by_name(entity.name) is not None

    def resolve(self, entity: Entity, event: int, is_added: bool) -> Referent:
        """`is_added` says that the event brings the entity to other food."""
        key = self._key_of_chain.get(entity.chain)
        if self.holder(key) is None:
            key = self._recognise(entity, event, is_added)
        holder = self.holder(key)
        if key is None or holder is None or (is_added and _is_fresh_portion(entity, holder.find(key), holder)):
            return self._bring_in(entity, event)
        if entity.chain:
            self._key_of_chain[entity.chain] = key
        if holder.key == key and holder.parts and _names_it_better(entity, holder):
            holder = self.swap(holder, replace(holder, name=entity.name))
        return Referent(entity, holder.find(key), holder)

    def _recognise(self, entity: Entity, event: int, is_added: bool) -> int | None:
        """The food meant by a chain that has not been seen: 'the soup', 'the flour mixture'."""
        last, words = head(entity.name), content_words(entity.name)
        if (namesake := self._by_name(entity.name)) is not None:
            is_loose = namesake in self.places
            if namesake.parts or is_loose or not is_added or entity.determiner == "the":
                return namesake.key
        # "The pieces" are what was cut last.
        is_bare_shape = last in lexicon().foods["shape"] and words - {"small", "large", "thin"} == {last}
        if is_bare_shape and last not in self.listed and self.places and (not _is_made(last) or len(self.places) == 1):
            return next(reversed(self.places)).key
        return self._made(entity, event, is_added)

    def _made(self, entity: Entity, event: int, is_added: bool) -> int | None:
        last, words = head(entity.name), content_words(entity.name)
        if not _is_made(last) or (last in self.listed and last != "mixture") or last == "ingredient":
            return None
        found = self._mixture_meant(words, last, is_added)
        if found is None:
            return None
        if found.name and head(found.name) in lexicon().foods["generic"] | {last}:
            return found.key
        parts = (found,) if found.name else found.parts
        named = Food(self.new_key(), entity.name, parts, event=event, span=entity.span, doubt=found.doubt)
        return self.swap(found, named).key

    def _mixture_meant(self, words: frozenset[str], last: str, is_added: bool) -> Food | None:
        mixtures = [food for food in reversed(self.places) if len(food.ingredients) > 1]
        if last in ("dough", "batter", "cake", "cookie"):
            mixtures = [m for m in mixtures if any(f.sort in ("powder", "generic") for f in m.ingredients)]
        telling = words - lexicon().foods["generic"]
        fitting = [m for m in mixtures if any(telling & content_words(food.name) for food in m.walk())]
        # What is being added is not the thing that it is added to, which was handled last.
        if is_added and len(mixtures) > 1 and not fitting and last not in ("mixture", "dough", "batter", "soup"):
            return mixtures[1] if len(mixtures) == 2 else None
        if not fitting and telling - {last} and (single := self._by_name(min(telling - {last}))) in self.places:
            return single  # beaten eggs are "the egg mixture"
        return next(iter(fitting or mixtures), None)

    def _by_name(self, name: str) -> Food | None:
        words, last = content_words(name), head(name)
        for holder in reversed(self.places):
            for food in holder.walk():
                if head(food.name) == last and words <= content_words(food.name) | {"cooked"}:
                    return food
        return None

    def _bring_in(self, entity: Entity, event: int) -> Referent:
        last, doubt = head(entity.name), ""
        parts: tuple[Food, ...] = ()
        if last == "ingredient" and entity.span:
            parts = tuple(
                Food(self.new_key(), n, event=event, span=entity.span) for n in self._listing.meant_by(*entity.span)
            )
            doubt = "" if parts or entity.name != "ingredients" else VAGUE
        elif last in lexicon().foods["generic"] and last not in self.listed - {"ingredient", "mixture"}:
            doubt = VAGUE
        elif last not in self.listed and (_is_made(last) or (entity.origin is Origin.HIDDEN and last != "water")):
            doubt = UNTRACED
        name = entity.name
        if name in ("it", "them", "these", "this", "they"):
            name = chain_name(entity.chain)
        if last == "ingredient" and entity.portion == "remaining":
            name = f"remaining {name}"
        food = Food(self.new_key(entity.chain), name, parts, event=event, span=entity.span, doubt=doubt)
        self.places[food] = Position()
        return Referent(entity, food, food)

    def divide(self, food: Food) -> Food:
        """A portion that goes its own way, while the rest stays where it is."""
        portion = self._rekeyed(food)
        self.places[portion] = self.places[food]
        return portion

    def _rekeyed(self, food: Food) -> Food:
        return replace(food, key=self.new_key(), parts=tuple(map(self._rekeyed, food.parts)))

    def join(self, foods: Iterable[Food]) -> Food:
        """An unnamed mixture of the foods, which leave the pantry."""
        foods = list(foods)
        parts = tuple(part for food in foods for part in ((food,) if food.name else food.parts))
        unnamed = next((food for food in foods if not food.name), None)
        for food in foods:
            del self.places[food]
        doubt = next((food.doubt for food in foods if food.doubt), "")
        mixture = Food(unnamed.key if unnamed else self.new_key(), "", parts, doubt=doubt)
        self.places[mixture] = Position()
        return mixture

    def extend_name(self, holder: Food, named: Food) -> Food:
        """Soup with salt added is still the soup, once the recipe calls it so."""
        others = tuple(part for part in holder.parts if part is not named)
        return self.swap(holder, replace(named, parts=(*named.parts, *others), is_finish=False, doubt=holder.doubt))


def without(food: Food, leaves: Callable[[Food], bool]) -> Food | None:
    """The food less the parts that leave it; None if nothing remains."""
    if leaves(food):
        return None
    parts = tuple(rest for part in food.parts if (rest := without(part, leaves)))
    if food.parts and not parts:
        return None
    if not food.name and len(parts) == 1:
        return replace(parts[0], doubt=food.doubt)
    return food if parts == food.parts else replace(food, parts=parts)


def _is_made(word: str) -> bool:
    return word in lexicon().foods["made"]


def _names_it_better(entity: Entity, food: Food) -> bool:
    """The annotation's "egg mixture" is the "batter" once the text calls it that."""
    last, generic = head(entity.name), lexicon().foods["generic"]
    return entity.origin is Origin.WRITTEN and _is_made(last) and last not in generic and head(food.name) in generic


def _is_fresh_portion(entity: Entity, food: Food, holder: Food) -> bool:
    """Salt that is added a second time is more salt, not the soup that has the first."""
    means_the_mixture = _is_made(head(entity.name)) and head(entity.name) != head(food.name)
    if entity.origin is not Origin.WRITTEN or len(holder.ingredients) == 1 or means_the_mixture:
        return False
    if food.parts or food.span == entity.span:  # "Mix and sift the flour" has one flour
        return False
    return entity.portion in ("remaining", "more", "some of", "half of") or food.sort not in (
        "solid",
        "egg",
        "generic",
    )
