"""What an event does to the foods that take part in it."""

from dataclasses import replace

from workbench.language.en.inflection import head
from workbench.language.en.lexicon import has_trait, is_food, lexicon
from workbench.recipes.kitchen.model import Food, Position, Referent
from workbench.recipes.kitchen.naming import mixture_name
from workbench.recipes.kitchen.pantry import Pantry
from workbench.recipes.kitchen.participants import Participants
from workbench.recipes.kitchen.separating import is_a_portion, separate
from workbench.recipes.reading.model import AlignedEvent, Kind, Origin, Role

UNCLEAR = "a step that it went through is not fully understood"
_JOINING = ("add", "mix", "cook", "dress", "bake")


def carry_out(
    event: AlignedEvent, found: Participants, position: Position, pantry: Pantry, resting: set[Food]
) -> tuple[tuple[Food, ...], tuple[Food, ...]]:
    """Change the pantry. Returns the foods that went into the event, and those that came out."""
    holders = tuple(dict.fromkeys(referent.holder for referent in (*found.targets, *found.objects, *found.additions)))
    if event.kind in ("adjust", "serve", "") and not event.results:
        return holders, holders if event.kind == "serve" else ()
    if _greases_the_vessel(event, found):
        pantry.throw_away(holders)
        return holders, ()
    objects = separate(event, found, position, pantry)
    if event.kind == "discard" or _trims(event, found):
        pantry.throw_away(objects)
        trimmed = [found.referents[e].holder for e in event.entities(Role.SOURCE) if e in found.referents]
        return holders, tuple(food for food in trimmed if food in pantry.places)
    gathered = _gather(event, found, objects, pantry)
    occupants = _occupants(event, position, pantry, resting, set(gathered))
    foods = [*occupants, *gathered]
    shares_a_vessel = event.kind == "move" and position.vessel is not None and position.vessel.utensil.mixes
    if len(foods) > 1 and (event.kind in _JOINING or event.results or shares_a_vessel or len(foods) > len(objects)):
        foods = [pantry.join(foods)]
    doubt, acted_on = found.doubt or _doubt(event, found), {referent.food.key for referent in found.objects}
    outputs = []
    for food in foods:
        changed = _transformed(food, event, acted_on)
        outputs.append(_named(replace(changed, doubt=doubt) if doubt and not food.doubt else changed, event, pantry))
        pantry.throw_away([food])
        pantry.places[outputs[-1]] = _left_at(event, position)
    return (*(food for food in occupants if food not in holders), *holders), tuple(outputs)


def _gather(event: AlignedEvent, found: Participants, objects: list[Food], pantry: Pantry) -> list[Food]:
    """The targets, objects and additions, with coatings marked: a breaded fillet is still the fillet."""

    def taken(referents: list[Referent], known: list[Food]) -> list[Food]:
        by_holder = {r.holder: r for r in referents if r.holder in pantry.places and r.holder not in known}
        return [pantry.divide(food) if _leaves_the_rest(event, r) else food for food, r in by_holder.items()]

    def finish(food: Food) -> Food:
        parts = food.parts if food.name else tuple(replace(part, is_finish=True) for part in food.parts)
        return pantry.swap(food, replace(food, parts=parts, is_finish=bool(food.name)))

    targets = taken(found.targets, objects)
    additions = taken(found.additions, objects + targets)
    if objects and (event.kind == "dip" or event.verb == "roll" or (event.kind == "dress" and additions)):
        targets, additions = list(map(finish, targets)), list(map(finish, additions))
    elif targets:
        goes_on_top = has_trait(event.verb, "put_on_top")
        objects = [finish(food) if goes_on_top or is_food(head(food.name), "finish") else food for food in objects]
    return [*targets, *objects, *additions]


def _leaves_the_rest(event: AlignedEvent, referent: Referent) -> bool:
    """Dipping takes a little of the batter."""
    is_rolled_in = event.verb in ("roll", "coat") and referent.entity in event.entities(Role.LOCATION)
    return event.kind == "dip" or is_rolled_in or is_a_portion(event, referent)


def _greases_the_vessel(event: AlignedEvent, found: Participants) -> bool:
    has_food = found.objects or found.targets or any(r.food.parts or r.food.sort == "solid" for r in found.additions)
    return has_trait(event.verb, "ready_a_vessel") and not has_food


def _trims(event: AlignedEvent, found: Participants) -> bool:
    """Bones and seeds that are removed were never an ingredient."""
    if event.verb != "remove" or not found.objects or event.entities(Role.DESTINATION):
        return False
    is_new = all(r.food.event == event.index and r.entity.origin is Origin.WRITTEN for r in found.objects)
    return is_new and not any(entity.kind is Kind.HABITAT for entity in event.entities(Role.SOURCE))


def _occupants(
    event: AlignedEvent, position: Position, pantry: Pantry, resting: set[Food], own: set[Food]
) -> list[Food]:
    """What is in the vessel already, and joins in."""
    vessel = position.vessel
    if vessel is None or not vessel.utensil.mixes or event.kind in ("remove", "drain", "discard", "dip", "prepare"):
        return []
    occupants = []
    for food in pantry.contents(vessel.utensil):
        if food in resting and food not in own and vessel.utensil.sort == "pan":
            pantry.places[food] = Position()  # set aside, and the pan is being used again
        elif food not in own:
            occupants.append(food)
    return occupants


def _left_at(event: AlignedEvent, position: Position) -> Position:
    """Food does not stay where it was dipped, drained or taken from."""
    vessel = position.vessel
    if event.kind == "remove":
        is_put_down = event.entities(Role.DESTINATION) or (
            vessel and (vessel.origin is Origin.INFERRED or event.elided_utensils or event.is_off_the_heat)
        )
        return Position(vessel) if is_put_down else Position()
    if event.kind == "drain":
        return (
            position
            if vessel and vessel.origin is Origin.WRITTEN and head(vessel.utensil.name) != "sink"
            else Position()
        )
    return Position() if event.kind == "dip" else position


def _doubt(event: AlignedEvent, found: Participants) -> str:
    if event.kind not in (*_JOINING, "move"):
        return ""
    listing = [phrase for phrase in event.phrases if phrase.role in (Role.OBJECT, Role.CO_PATIENT)]
    unplaced = [e for phrase in listing for e in phrase.entities if e.kind is Kind.OTHER and e not in found.referents]
    is_clear = all(phrase.whole for phrase in listing) and all(is_food(head(e.name), "part") for e in unplaced)
    return "" if is_clear else UNCLEAR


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


def _named(food: Food, event: AlignedEvent, pantry: Pantry) -> Food:
    if not event.results:
        return food
    result = event.results[0]
    is_nameless = result.name in ("mixture", "mix") and result.origin is Origin.HIDDEN
    parts = (food,) if food.name else food.parts
    # A mixture that grows and is still only "the mixture", or has its old name again, is the same thing.
    same = next((part for part in parts if part.parts and part.key == pantry.key_of(result.chain)), None)
    if same is None and is_nameless and parts[0].name in pantry.names and head(parts[0].name) == "mixture":
        same = parts[0]
    if same:
        pantry.call(result.chain, same)
        return replace(same, parts=(*same.parts, *(part for part in parts if part is not same)), doubt=food.doubt)
    name = mixture_name(parts, taken=pantry.names) if is_nameless else result.name
    pantry.names.add(name)
    return Food(pantry.new_key(result.chain), name, parts, event=event.index, span=result.span, doubt=food.doubt)
