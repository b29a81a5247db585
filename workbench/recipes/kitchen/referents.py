"""Which of a turn's foods each of its nouns stands for. The search has chosen the foods; this only names them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from workbench.language.en.foods import is_a_food
from workbench.language.en.inflection import content_words, head
from workbench.language.en.lexicon import has_trait, is_food
from workbench.language.en.word_classes import POINTING_PRONOUNS
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.script import Lines, Said, Script, members
from workbench.recipes.kitchen.model import UNTRACED, VAGUE, Food, Referent
from workbench.recipes.reading.model import AlignedEvent, Entity, Kind, Origin, Role

_PLACES = (Role.DESTINATION, Role.LOCATION)


class Keys:
    """A food keeps its key through its states, and the annotation's chains point at keys."""

    def __init__(self) -> None:
        self._counter = count(1)
        self.of_chain: dict[str, int] = {}

    def new(self, chain: str = "") -> int:
        key = next(self._counter)
        self.remember(chain, key)
        return key

    def remember(self, chain: str, key: int) -> None:
        if chain:  # nouns that are in no chain have nothing to do with each other
            self.of_chain[chain] = key

    def rekeyed(self, food: Food) -> Food:
        return replace(food, key=self.new(), parts=tuple(map(self.rekeyed, food.parts)))


def inferred(food: Food) -> Referent:
    return Referent(Entity(Kind.INGREDIENT, food.name, origin=Origin.INFERRED), food, food)


class Casting:
    """`inputs` begin as the foods that the turn takes up. They gain its fresh ingredients, and the names it uses."""

    def __init__(self, script: Script, turn: Turn, taken: Sequence[Food], fresh: Lines, keys: Keys) -> None:
        self._script, self._turn, self._event, self._keys = script, turn, turn.action.event, keys
        self.inputs = list(taken)
        self._fresh, self._unnamed = fresh, fresh
        self._meant: dict[Entity, int] = {}
        event = self._event
        entities = [*self._written(), *event.hidden_of(Kind.INGREDIENT), *event.implied]
        vague = [entity for entity in dict.fromkeys(entities) if not self._as_ingredient(entity)]
        vague.sort(key=lambda entity: entity not in event.entities(*_PLACES))
        for entity in sorted(vague, key=lambda entity: all(said.named_at is None for said in turn.said_of(entity))):
            self._as_mixture(entity)
        self.inputs += [self._listed(line) for line in members(self._unnamed)]

    def referents(self) -> dict[Entity, Referent]:
        holders = {entity: self._holder(key) for entity, key in self._meant.items()}
        return {e: Referent(e, holder.find(self._meant[e]), holder) for e, holder in holders.items() if holder}

    def _holder(self, key: int | None) -> Food | None:
        return next((food for food in self.inputs if key in food.keys), None)

    def _written(self) -> Iterator[Entity]:
        for phrase in self._event.phrases:
            is_a_pot_of = any(entity.kind is Kind.HABITAT for entity in phrase.entities)
            for entity in (*phrase.entities, *(phrase.inner if is_a_pot_of else ())):
                is_spoken_of = bool(self._turn.said_of(entity)) and entity.kind is Kind.OTHER
                is_a_remark = any(said.mention.clause == "remark" for said in self._turn.said_of(entity))
                is_a_side = is_a_remark or (
                    is_food(head(entity.name), "side") and entity.chain not in self._keys.of_chain
                )
                if (entity.kind is Kind.INGREDIENT or is_spoken_of) and not is_a_side and phrase.role is not Role.SHAPE:
                    yield entity

    def _listed(self, line: int) -> Food:
        """An ingredient that no noun names by itself."""
        said = [said for said in self._turn.said if said.best >> line & 1]
        span = said[0].mention.span if said else None
        return Food(
            self._keys.new(), self._script.ingredients[line].name, event=self._event.index, span=span, line=line
        )

    def _as_ingredient(self, entity: Entity) -> bool:
        """Resolve a noun that names one or more ingredients, fresh or in play."""
        said = self._turn.said_of(entity)
        key = None if entity.is_predicted else self._keys.of_chain.get(entity.chain)
        holder = self._holder(key)
        is_fresh = any(one.best & self._fresh for one in said)
        if key and holder and not is_fresh and not self._is_more(entity, holder.find(key), holder):
            self._meant[entity] = key
            return True
        is_made = any(one.is_made or one.mention.is_collective for one in said) or is_food(head(entity.name), "generic")
        if is_made and not any(self._is_bought(one) for one in said):
            return False
        lines = self._lines_of(entity, said)
        if fresh := next((found & self._fresh for found in lines if found & self._fresh), 0):
            self._bring_in(entity, fresh & self._unnamed or fresh)
            return True
        return any(self._find(entity, found) for found in lines)

    def _is_bought(self, said: Said) -> bool:
        """The cake mix of the list, and not one that is made on the way."""
        return len(said.mention.words) > 1 and any(said.fits[n].how == "head" for n in members(said.best & self._fresh))

    def _lines_of(self, entity: Entity, said: list[Said]) -> list[Lines]:
        """Those that it fits best, and then all that it fits."""
        if not said:
            words = content_words(entity.name)
            return [sum(1 << n for n, line in enumerate(self._script.ingredients) if line.heads & words)]
        return [one.best for one in reversed(said)] + [one.lines for one in reversed(said)]

    def _bring_in(self, entity: Entity, lines: Lines) -> None:
        said = self._turn.said_of(entity)
        line = next(members(lines))
        is_plural_or_a_kind = any(
            one.mention.is_plural or one.fits[line].how == "kind" for one in said if line in one.fits
        )
        is_a_group = lines.bit_count() > 1 and is_plural_or_a_kind
        parts = tuple(map(self._listed, members(lines))) if is_a_group else ()
        self._unnamed &= ~lines if is_a_group else ~(1 << line)
        for one in said if entity.alternatives else ():  # "butter or oil" is one food
            self._unnamed &= ~one.best
        name = entity.name
        if not is_a_group and not content_words(name) & self._script.ingredients[line].words and len(said) > 1:
            name = self._script.ingredients[line].name  # "a bottle of cider"
        self._add(entity, replace(self._new(entity, name), parts=parts, line=None if parts else line))

    def _new(self, entity: Entity, name: str) -> Food:
        return Food(self._keys.new(entity.chain), name, event=self._event.index, span=entity.span)

    def _add(self, entity: Entity, food: Food) -> None:
        self.inputs.append(food)
        self._meant[entity] = food.key

    def _find(self, entity: Entity, lines: Lines) -> bool:
        foods = [
            food for holder in self.inputs for food in holder.walk() if food.event != self._event.index or food.parts
        ]
        namesakes = [food for food in foods if food.parts and food.name and head(food.name) == head(entity.name)]
        leaves = [food for food in foods if food.line is not None and lines >> food.line & 1]
        leaves.sort(key=lambda leaf: head(leaf.name) != head(entity.name))
        if len(leaves) > 1 and not namesakes and head(leaves[0].name) != head(entity.name):
            return self._as_group(
                entity, [food for food in self.inputs if not food.keys.isdisjoint(f.key for f in leaves)]
            )
        food = next(iter(namesakes + leaves), None)
        if food and (holder := self._holder(food.key)) and self._is_more(entity, food, holder):
            self._add(entity, replace(self._new(entity, entity.name), line=food.line))
        elif food:
            self._meant[entity] = food.key
            self._keys.remember(entity.chain, food.key)
        return food is not None

    def _is_more(self, entity: Entity, food: Food, holder: Food) -> bool:
        """Salt that is added a second time is more salt, not the soup that has the first."""
        event = self._event
        is_added = entity in event.entities(Role.CO_PATIENT) or (entity in event.objects and brings_objects(event))
        if not is_added or food.parts or len(holder.ingredients) == 1 or food.span == entity.span:
            return False
        return bool(entity.portion) or (food.sort not in ("solid", "egg") and len(self._unclaimed()) < 2)

    def _unclaimed(self) -> list[Food]:
        claimed = set(self._meant.values())
        return [food for food in self.inputs if claimed.isdisjoint(food.keys)]

    def _as_mixture(self, entity: Entity) -> None:
        """Resolve 'the sauce', 'the dry ingredients' or 'the pieces' to what no other noun has claimed."""
        said, last = self._turn.said_of(entity), head(entity.name)
        free, is_collective = self._unclaimed(), any(one.mention.is_collective for one in said)
        is_made = (
            is_food(last, "made", "dish", "generic", "shape", "part") or last in POINTING_PRONOUNS or is_collective
        )
        is_made |= any(one.is_made for one in said) and not any(one.best for one in said)
        is_the_rest = is_collective and entity.portion == "remaining"
        if self._unnamed and (is_collective or (is_made and not free)):
            parts = tuple(map(self._listed, members(self._unnamed)))
            self._unnamed = 0
            name = f"remaining {entity.name}" if (last, entity.portion) == ("ingredient", "remaining") else entity.name
            self._add(entity, replace(self._new(entity, name), parts=parts))
        elif not is_the_rest and (food := self._mixture_meant(entity, free, is_made)):
            self._meant[entity] = self._called(entity, food).key
            self._keys.remember(entity.chain, self._meant[entity])
        elif self._takes_part(entity) and self._is_a_new_food(entity):
            doubt = VAGUE if is_collective or is_food(last, "generic") else UNTRACED if is_food(last, "made") else ""
            self._add(entity, replace(self._new(entity, entity.name), doubt=doubt))

    def _is_a_new_food(self, entity: Entity) -> bool:
        """The tagger takes many a noun for an ingredient: a dough hook, the air, a timer."""
        said, last = self._turn.said_of(entity), head(entity.name)
        is_known = is_a_food(last) or is_food(last, "made", "dish", "generic")
        is_believed = is_known or not entity.is_predicted or not self._script.listed
        is_a_food_of_its_own = not any(one.best for one in said) and not is_food(last, "part")
        return entity.kind is Kind.INGREDIENT and is_believed and is_a_food_of_its_own

    def _takes_part(self, entity: Entity) -> bool:
        event = self._event
        is_around = has_trait(event.verb, "keep_apart") or self._turn.action.is_on_a_vessel
        if event.kind in ("remove", "discard", "drain") or (is_around and entity not in event.objects):
            return False
        return entity in (*event.entities(Role.OBJECT, Role.CO_PATIENT, *_PLACES), *event.hidden)

    def _mixture_meant(self, entity: Entity, free: list[Food], is_made: bool) -> Food | None:
        last, telling = head(entity.name), content_words(entity.name)
        for holder in (*free, *self.inputs):
            if namesake := next((f for f in holder.walk() if f.parts and telling <= content_words(f.name)), None):
                return holder if not holder.name and holder in free and _stands_for(namesake, holder) else namesake
        free = [food for food in free if food.event != self._event.index or food.parts]
        if not is_made or not free:
            return None
        modifiers = telling - {last}
        fitting = [food for food in free if any(modifiers & content_words(part.name) for part in food.walk())]
        mixtures = [food for food in free if len(food.ingredients) > 1]
        candidates = fitting or mixtures or free
        is_added = entity in self._event.objects and brings_objects(self._event)
        return candidates[-1] if is_added else candidates[0]

    def _called(self, entity: Entity, food: Food) -> Food:
        """The annotation's "egg mixture" is the "batter" once the text calls it that."""
        last = head(entity.name)
        is_a_name = (
            (not is_food(last, "generic", "shape", "part") and last not in POINTING_PRONOUNS)
            or is_food(last, "made")
            or (is_food(last, "generic") and not food.name)
        )
        if food not in self.inputs or not is_a_name or last in ("everything", "ingredient", "content"):
            return food
        if not food.name:
            base = next((part for part in food.parts if part.parts and head(part.name) == last), None)
            others = tuple(part for part in food.parts if part is not base)
            named = self._new(entity, entity.name) if base is None else replace(base, is_finish=False)
            called = replace(named, parts=(*named.parts, *others), doubt=food.doubt)
        elif head(food.name) == last or is_food(last, "generic"):
            return food
        elif food.parts and is_food(head(food.name), "generic"):
            called = replace(food, name=entity.name)
        else:
            called = replace(self._new(entity, entity.name), parts=(food,), doubt=food.doubt)
        self.inputs[self.inputs.index(food)] = called
        return called

    def _as_group(self, entity: Entity, holders: list[Food]) -> bool:
        """'The vegetables' are the onion and the carrot, which were chopped apart."""
        group = holders[0]
        if len(holders) > 1:
            parts = tuple(part for food in holders for part in ((food,) if food.name else food.parts))
            group = replace(self._new(entity, entity.name), parts=parts)
            self.inputs = [food for food in self.inputs if food not in holders] + [group]
        self._meant[entity] = group.key
        return True


def _stands_for(named: Food, holder: Food) -> bool:
    """Soup with salt added is still the soup; but the sauce on a steak is not the steak."""
    mixtures = [part for part in holder.parts if len(part.ingredients) > 1]
    return mixtures[:1] == [named] and not named.is_finish


def brings_objects(event: AlignedEvent) -> bool:
    """Whether the verb takes its objects to other food."""
    if event.kind == "dress":
        return has_trait(event.verb, "put_on_top") and not event.entities(Role.CO_PATIENT)
    is_measured_out = len(event.objects) > 1 or any(entity.portion for entity in event.objects)
    goes_somewhere = event.verb == "pour" or bool(event.entities(*_PLACES))
    return event.kind == "add" or (event.kind in ("mix", "cook", "move") and (is_measured_out or goes_somewhere))
