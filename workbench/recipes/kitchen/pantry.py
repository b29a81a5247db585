"""The foods in play, with their names, parts and states. It follows the heaps of the best reading."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.language.en.inflection import head
from workbench.language.en.lexicon import has_trait, is_food, lexicon
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.heaps import LEFT, Heap
from workbench.recipes.following.script import Lines, Script
from workbench.recipes.following.search import Reading
from workbench.recipes.kitchen.model import Food, Moment, Referent
from workbench.recipes.kitchen.naming import mixture_name
from workbench.recipes.kitchen.referents import Casting, Keys, inferred
from workbench.recipes.reading.model import AlignedEvent, Entity, Kind, Origin, Role


class Pantry:
    def __init__(self, script: Script) -> None:
        self._script, self._keys = script, Keys()
        self.foods: dict[Heap, Food] = {}
        self._names: set[str] = set()  # of the things made so far

    def carry_out(self, turn: Turn, reading: Reading) -> Moment:
        """The moment has only what concerns food."""
        event, move = turn.action.event, reading.move
        taken = [self.foods[heap] for heap in move.taken]
        casting = Casting(self._script, turn, taken, move.fresh, self._keys)
        referents, inputs = casting.referents(), casting.inputs
        objects, targets = _roles(turn, referents, inputs)
        changed = _with_finishes(event, inputs, objects, targets)
        if barred := self._script.lines_called(event.holds_not):  # a noun may name what a person has ruled out
            changed = [rest for food in changed if (rest := _only(food, ~barred))] or changed
        if len(reading.made) == 1 and changed:
            whole = self._joined(changed)
            changed = [_only(whole, ~move.left) or whole]
        acted_on = {referent.food.key for referent in objects}
        outputs = [self._named(_transformed(food, event, acted_on), event) for food in changed]
        before, made = self.foods, {heap: _part_for(heap, outputs) for heap in reading.made}
        self.foods = {
            heap: made.get(heap) or before.get(heap) or self._remains(heap, move.taken, before, inputs)
            for heap in reading.after.heaps
        }
        return Moment(event, objects, targets, referents, inputs=tuple(inputs), outputs=tuple(outputs))

    def _remains(self, heap: Heap, taken: Sequence[Heap], before: dict[Heap, Food], inputs: Sequence[Food]) -> Food:
        """What stayed behind keeps its keys, and the rest of a divided food gets new ones."""
        if heap.status == LEFT:
            parts = [part for food in inputs if (part := _only(food, heap.lines, keeps_unlisted=False))]
            return self._joined([replace(part, name="") if part.parts else part for part in parts] or inputs)
        source = next(other for other in taken if other.events == heap.events and other.lines == heap.lines)
        return self._keys.rekeyed(before[source])

    def _joined(self, foods: Sequence[Food]) -> Food:
        if len(foods) == 1:
            return foods[0]
        parts = tuple(part for food in foods for part in ((food,) if food.name else food.parts))
        unnamed = next((food for food in foods if not food.name), None)
        doubt = next((food.doubt for food in foods if food.doubt), "")
        return Food(unnamed.key if unnamed else self._keys.new(), "", parts, doubt=doubt)

    def _named(self, food: Food, event: AlignedEvent) -> Food:
        if not event.results:
            return food
        result, keys = event.results[0], self._keys
        is_nameless = result.name in ("mixture", "mix") and result.origin is Origin.HIDDEN
        if is_nameless and result.is_predicted and food.name and food.parts:
            return food  # a guess does not rename the sauce
        parts = (food,) if food.name else food.parts
        # A mixture that grows and is still only "the mixture", or has its old name again, is the same thing.
        same = next((part for part in parts if part.parts and part.key == keys.of_chain.get(result.chain)), None)
        if same is None and is_nameless and parts[0].name in self._names and head(parts[0].name) == "mixture":
            same = parts[0]
        if same:
            keys.remember(result.chain, same.key)
            return replace(same, parts=(*same.parts, *(part for part in parts if part is not same)), doubt=food.doubt)
        name = mixture_name(parts, taken=self._names) if is_nameless else result.name
        self._names.add(name)
        return Food(keys.new(result.chain), name, parts, event=event.index, span=result.span, doubt=food.doubt)


def _roles(
    turn: Turn, referents: dict[Entity, Referent], inputs: Sequence[Food]
) -> tuple[tuple[Referent, ...], tuple[Referent, ...]]:
    """The objects, and what they are added to. A food that no noun names is the object if the verb has none."""
    event = turn.action.event
    objects = [referents[entity] for entity in event.objects if entity in referents]
    targets = [referents[e] for e in event.entities(Role.DESTINATION, Role.LOCATION) if e in referents]
    written = {referent.holder for entity, referent in referents.items() if referent.entity.origin is Origin.WRITTEN}
    hidden = [referents[e] for e in event.hidden_of(Kind.INGREDIENT) if e in referents]
    hidden = [referent for referent in hidden if referent.holder not in written]
    if event.kind in ("bake", "rest", "serve", "prepare"):  # what is baked is the dish, not the cheese on it
        hidden = [inferred(r.holder) if r.food.is_finish and not r.entity.is_vouched else r for r in hidden]
    claimed = {referent.holder for referent in referents.values()}
    unsaid = [inferred(food) for food in inputs if food not in claimed and (food.parts or food.event != event.index)]
    has_unclear_object = any(phrase.role is Role.OBJECT and not phrase.whole for phrase in event.phrases)
    if not event.objects and not has_unclear_object:
        return tuple(hidden or unsaid), (*targets, *(unsaid if hidden else ()))
    is_in_a_named_vessel = turn.action.vessel is not None and objects
    return tuple(objects), (*targets, *hidden, *(() if is_in_a_named_vessel else unsaid))


def _with_finishes(
    event: AlignedEvent, inputs: Sequence[Food], objects: Sequence[Referent], targets: Sequence[Referent]
) -> list[Food]:
    """The food that was there comes first, and coatings are marked: a breaded fillet is still the fillet."""
    acted_on = {referent.holder for referent in objects}
    is_coated = (
        event.kind == "dip" or event.verb == "roll" or (event.kind == "dress" and event.entities(Role.CO_PATIENT))
    )
    goes_on_top = has_trait(event.verb, "put_on_top")

    def is_a_finish(food: Food) -> bool:
        if is_coated:
            return bool(objects) and food not in acted_on
        return bool(targets) and food in acted_on and (goes_on_top or is_food(head(food.name), "finish"))

    def finish(food: Food) -> Food:
        parts = food.parts if food.name else tuple(replace(part, is_finish=True) for part in food.parts)
        return replace(food, parts=parts, is_finish=bool(food.name))

    def order(food: Food) -> tuple[bool, bool]:
        is_added = food not in acted_on if is_coated or event.entities(Role.CO_PATIENT) else food in acted_on
        return is_added, food.event == event.index and not is_added

    return [finish(food) if len(inputs) > 1 and is_a_finish(food) else food for food in sorted(inputs, key=order)]


def _only(food: Food, lines: Lines, keeps_unlisted: bool = True) -> Food | None:
    """The food with only these ingredients; None if nothing remains."""
    if not food.parts:
        return food if (keeps_unlisted if food.line is None else lines >> food.line & 1) else None
    parts = tuple(rest for part in food.parts if (rest := _only(part, lines, keeps_unlisted)))
    if len(parts) == 1 and (not food.name or (len(food.parts) > 1 and food.span is None)):
        return replace(parts[0], doubt=food.doubt)
    return (food if parts == food.parts else replace(food, parts=parts)) if parts else None


def _part_for(heap: Heap, outputs: Sequence[Food]) -> Food:
    """Of foods that were worked on together and stay apart, the one that this heap is."""
    return max(outputs, key=lambda food: (food.lines & heap.lines).bit_count() - (food.lines & ~heap.lines).bit_count())


def _transformed(food: Food, event: AlignedEvent, acted_on: set[int]) -> Food:
    """Record the verb on each food that it changes in a way worth saying."""
    if event.end_state == "location_change" and event.kind != "drain":
        return food
    if food.name:
        # Baked batter is batter no more, and "the fried mixture" says nothing.
        last = head(food.name)
        stops_being_it = last in ("batter", "dough") and event.kind != "rest" and event.sense != "knead"
        reads_well = event.sense in lexicon().paraphrasing_verbs.get(food.sort, ()) and event.particle in (
            "",
            "up",
            "down",
        )
        is_changed = reads_well and (not acted_on or food.key in acted_on) and not stops_being_it
        return (
            replace(food, states=(*food.states, event.sense)) if is_changed and not is_food(last, "generic") else food
        )
    if event.kind not in ("cook", "bake", "drain", "dress", "rest"):
        return food
    changed = acted_on | {part.key for part in food.mains if food.key in acted_on and len(food.mains) <= 2}
    return replace(food, parts=tuple(_transformed(p, event, set()) if p.key in changed else p for p in food.parts))
