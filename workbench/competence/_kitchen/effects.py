"""What an event does to the foods that take part in it."""

from dataclasses import replace

from workbench.competence._english import head
from workbench.competence._kitchen.model import Food, Position, Referent
from workbench.competence._kitchen.naming import mixture_name
from workbench.competence._kitchen.pantry import Pantry, without
from workbench.competence._kitchen.participants import Participants
from workbench.competence._lexicon import lexicon
from workbench.competence._reading.model import AlignedEvent, Kind, Origin, Role

_JOINING = ("add", "mix", "cook", "dress", "bake")
UNCLEAR = "a step that it went through is not fully understood"
LEFT_BEHIND = "the recipe does not say what stays behind"


def carry_out(
    event: AlignedEvent, found: Participants, position: Position, pantry: Pantry, resting: set[Food]
) -> tuple[tuple[Food, ...], tuple[Food, ...]]:
    """Change the pantry. Returns the foods that went into the event, and those that came out."""
    holders = [referent.holder for referent in (*found.targets, *found.objects, *found.additions)]
    if event.kind in ("adjust", "serve", "") and not event.results:
        return tuple(dict.fromkeys(holders)), () if event.kind != "serve" else tuple(dict.fromkeys(holders))
    if _greases_the_vessel(event, found):
        for food in holders:
            pantry.places.pop(food, None)
        return tuple(holders), ()
    objects = _separate(event, found, position, pantry)
    others = [pantry.divide(r.holder) if _uses_a_portion(event, r) else r.holder for r in found.targets + found.additions if r.holder in pantry.places]
    objects, others = _mark_finishes(event, objects, others, len(found.targets), pantry)
    occupants = _occupants(event, position, pantry, resting, {*objects, *others})
    is_target = len(found.targets)
    foods = list(dict.fromkeys([*occupants, *others[:is_target], *objects, *others[is_target:]]))
    inputs = tuple(dict.fromkeys([*occupants, *holders]))
    if event.kind == "discard" or _trims(event, found):
        for food in objects:
            del pantry.places[food]
        trimmed = [found.referents[e].holder for e in event.entities(Role.SOURCE) if e in found.referents]
        return inputs, tuple(food for food in trimmed if food in pantry.places)
    joins = event.kind in _JOINING or event.results or occupants or others
    if len(foods) > 1 and (joins or (position.vessel and position.vessel.utensil.mixes and event.kind == "move")):
        foods = [pantry.join(foods)]
    doubt = found.doubt or _doubt(event, found)
    outputs = []
    for food in foods:
        changed = _transformed(food, event, {referent.food.key for referent in found.objects})
        changed = _named(replace(changed, doubt=doubt) if doubt and not food.doubt else changed, event, pantry)
        del pantry.places[food]
        pantry.places[changed] = _left_at(event, position)
        outputs.append(changed)
    return inputs, tuple(outputs)


def _mark_finishes(event: AlignedEvent, objects: list[Food], others: list[Food], targets: int, pantry: Pantry) -> tuple[list[Food], list[Food]]:
    """A breaded fillet is still the fillet, and a dressed salad the salad."""

    def finish(food: Food) -> Food:
        parts = food.parts if food.name else tuple(replace(part, is_finish=True) for part in food.parts)
        return pantry.swap(food, replace(food, parts=parts, is_finish=bool(food.name)))

    is_coated = event.kind == "dip" or (event.kind == "dress" and bool(others[targets:])) or event.verb == "roll"
    if is_coated and objects and not set(objects) & set(others) and len(set(others)) == len(others):
        return objects, [finish(food) for food in others]
    goes_on_top = event.verb in ("sprinkle", "drizzle", "spread", "brush", "rub", "scatter", "dot")
    if others[:targets] and not set(objects) & set(others):
        return [finish(f) if goes_on_top or head(f.name) in lexicon().foods["finish"] else f for f in objects], others
    return objects, others


def _left_at(event: AlignedEvent, position: Position) -> Position:
    """Food does not stay where it was dipped, drained or taken from."""
    vessel = position.vessel
    if event.kind == "remove":
        is_put_down = event.entities(Role.DESTINATION) or (vessel and (vessel.origin is Origin.INFERRED or event.elided_utensils))
        return Position(vessel) if is_put_down else Position()
    if event.kind == "drain":
        return position if vessel and vessel.origin is Origin.WRITTEN and head(vessel.utensil.name) != "sink" else Position()
    return Position() if event.kind == "dip" else position


def _trims(event: AlignedEvent, found: Participants) -> bool:
    """Bones and seeds that are removed were never an ingredient."""
    is_waste = all(r.food.event == event.index and r.entity.origin is Origin.WRITTEN for r in found.objects)
    return event.verb == "remove" and bool(found.objects) and is_waste and not event.entities(Role.DESTINATION) and not any(e.kind is Kind.HABITAT for e in event.entities(Role.SOURCE))


def _greases_the_vessel(event: AlignedEvent, found: Participants) -> bool:
    is_bakeware = event.verb in ("grease", "butter", "spray", "oil", "flour", "line", "brush", "dust", "coat", "moisten")
    has_food = found.objects or found.targets or any(r.food.parts or r.food.sort == "solid" for r in found.additions)
    return is_bakeware and not has_food


def _uses_a_portion(event: AlignedEvent, referent: Referent) -> bool:
    """Dipping takes a little of the batter, and leaves the rest."""
    coats = event.kind == "dip" or (event.verb in ("roll", "coat") and referent.entity in event.entities(Role.LOCATION))
    return coats or (referent.entity.portion in ("some of", "half of") and referent.food.event != event.index)


def _separate(event: AlignedEvent, found: Participants, position: Position, pantry: Pantry) -> list[Food]:
    """The foods that the verb acts on, taken out of their mixtures if that is what it does."""
    objects: list[Food] = []
    targets = {referent.holder for referent in found.targets}
    for holder in dict.fromkeys(referent.holder for referent in found.objects):
        own = [referent for referent in found.objects if referent.holder is holder]
        stays = event.kind == "remove" and position.vessel is not None and position.vessel.origin is Origin.INFERRED
        if holder in targets or stays:
            objects.append(holder)
        elif own[0].entity.portion in ("some of", "half of") and own[0].food.event != event.index and event.kind != "prepare":
            objects.append(pantry.divide(holder))
        elif event.kind == "drain" or (event.kind == "discard" and own[0].food.sort in ("liquid", "fat")):
            objects += _drain(holder, own, event, pantry)
        elif event.kind in ("remove", "discard", "move", "prepare") or event.particle == "aside":
            objects += _take_out(holder, own, event, pantry)
        else:
            objects.append(holder)
    return objects


def _drain(holder: Food, own: list[Referent], event: AlignedEvent, pantry: Pantry) -> list[Food]:
    if event.verb != "drain" and event.kind == "drain":
        return [pantry.swap(holder, replace(holder, doubt=LEFT_BEHIND) if holder.parts else holder)]
    rest = without(holder, lambda food: food.sort in ("liquid", "fat") and not food.parts) or holder
    pantry.swap(holder, rest)
    return [] if event.kind == "discard" else [rest]


def _take_out(holder: Food, own: list[Referent], event: AlignedEvent, pantry: Pantry) -> list[Food]:
    keys = {referent.food.key for referent in own}
    at = pantry.places[holder]
    in_pan = at.vessel is not None and at.vessel.utensil.sort == "pan"
    is_named_so = all(head(r.entity.name) == head(r.food.name) for r in own)
    lifted = event.kind in ("remove", "discard") or (in_pan and event.verb != "pour")
    if holder.key in keys or not lifted or not is_named_so or len(holder.ingredients) == 1:
        return [holder]
    if own[0].entity.origin is not Origin.WRITTEN and event.kind != "remove":
        keys |= {part.key for part in holder.parts if not part.is_minor}
    rest = without(holder, lambda food: food.key in keys)
    if rest is None or not any(leaf.is_medium or not leaf.is_minor for leaf in rest.ingredients):
        return [holder]
    pantry.swap(holder, rest)
    if all(leaf.is_minor for leaf in rest.ingredients):
        del pantry.places[rest]  # cooking water or fat: the recipe names it again if it is used again
    taken = [holder.find(key) for key in sorted(keys)]
    taken = [food for food in taken if not any(food is not other and food.key in other.keys for other in taken)]
    pantry.places.update(dict.fromkeys(taken, at))
    return taken


def _occupants(event: AlignedEvent, position: Position, pantry: Pantry, resting: set[Food], own: set[Food]) -> list[Food]:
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


def _doubt(event: AlignedEvent, found: Participants) -> str:
    if event.kind not in (*_JOINING, "move"):
        return ""
    listing = [p for p in event.phrases if p.role in (Role.OBJECT, Role.CO_PATIENT)]
    unknown = any(e.kind is Kind.OTHER and e not in found.referents and head(e.name) not in lexicon().foods["part"] for p in listing for e in p.entities)
    return UNCLEAR if unknown or not all(phrase.whole for phrase in listing) else ""


def _transformed(food: Food, event: AlignedEvent, acted_on: set[int]) -> Food:
    """Record the verb on each food that it changes in a way worth saying."""
    stops_being_it = event.kind != "rest" and head(food.name) in ("batter", "dough") and event.sense != "knead"
    if stops_being_it or head(food.name) in lexicon().foods["generic"]:
        return food
    if event.sense in lexicon().paraphrasing_verbs.get(food.sort, ()) and food.name and event.particle in ("", "up", "down"):
        is_object = not acted_on or food.key in acted_on
        return replace(food, states=(*food.states, event.sense)) if is_object else food
    if food.name or event.kind not in ("cook", "bake", "drain", "dress", "rest"):
        return food
    mains = [part for part in food.parts if not part.is_minor]
    whole = food.key in acted_on and len(mains) <= 2
    parts = [_transformed(p, event, set()) if p.key in acted_on or (whole and p in mains) else p for p in food.parts]
    return replace(food, parts=tuple(parts))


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
